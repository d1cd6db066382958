//! The built-in functions' signatures: their names, parameters and summaries.
//!
//! This one table feeds name resolution, suggestions, the manual's test and the editor.
//! What each function computes is in `runtime::builtins`.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::source::fold;

/// Who put a function in the language. `--estrito` accepts only the course's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Provenance {
    Course,
    Ours,
}

/// How a built-in function is called and described.
pub(crate) struct BuiltinSignature {
    pub name: &'static str,
    pub provenance: Provenance,
    required: &'static [&'static str],
    /// Parameters at the end that a call may leave out.
    optional: &'static [&'static str],
    /// One line for the manual and the editor.
    pub summary: &'static str,
}

/// Each entry is `Variant: Provenance "name" (parameters) [optional parameters] "summary";`.
macro_rules! builtins {
    ($($variant:ident: $provenance:ident $name:literal ($($required:ident),*) $([$($optional:ident),+])? $summary:literal;)+) => {
        /// A function that every program has without declaring it.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Builtin {
            $($variant),+
        }

        impl Builtin {
            /// In the order of the manual.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn signature(self) -> &'static BuiltinSignature {
                match self {
                    $(Self::$variant => &BuiltinSignature {
                        name: $name,
                        provenance: Provenance::$provenance,
                        required: &[$(stringify!($required)),*],
                        optional: &[$($(stringify!($optional)),+)?],
                        summary: $summary,
                    }),+
                }
            }
        }
    };
}

builtins! {
    Length: Course "tamanho" (x) "Quantos caracteres tem um texto, ou a maior posição preenchida de um vetor";
    Ord: Course "ord" (c) "O código de um caractere";
    OrdInFull: Course "ordem" (c) "O mesmo que `ord`";
    Chr: Course "chr" (n) "O caractere que tem o código `n`";
    ChrInFull: Course "caractere" (n) "O mesmo que `chr`";
    CharAt: Course "charAt" (s, p) "O caractere na posição `p`, como `s[p]`";
    Substring: Course "substring" (s, i, f) "O trecho da posição `i` à posição `f`, incluindo as duas";
    Concat: Course "concat" (a, b) "Os dois textos, juntos";
    Find: Course "find" (s, trecho) "A posição em que o trecho aparece primeiro, ou -1";
    Abs: Course "abs" (x) "O número sem o sinal";
    Randint: Course "randint" (inf, sup) "Um inteiro sorteado de `inf` a `sup`, incluindo os dois";
    SquareRoot: Ours "raiz" (x) "A raiz quadrada";
    Truncate: Ours "trunca" (x) "A parte inteira";
    Round: Ours "arredonda" (x) [casas] "O inteiro mais próximo ou, com `casas`, o real com essas casas decimais";
    Format: Ours "formata" (x, casas) "Um texto com exatamente essas casas decimais";
    Sine: Ours "sen" (x) "O seno, com `x` em radianos";
    Cosine: Ours "cos" (x) "O cosseno, com `x` em radianos";
    Logarithm: Ours "ln" (x) "O logaritmo natural";
    Exponential: Ours "exp" (x) "O número de Euler elevado a `x`";
    UpperCase: Ours "maiúsculas" (s) "O texto em letras maiúsculas";
    LowerCase: Ours "minúsculas" (s) "O texto em letras minúsculas";
    ToText: Ours "texto" (x) "Qualquer valor, transformado em texto";
    ToNumber: Ours "número" (s) "O número que está escrito num texto";
    TypeOf: Ours "tipo" (x) "`'inteiro'`, `'real'`, `'lógico'`, `'texto'` ou `'vetor'`";
}

impl Builtin {
    /// Built-in names ignore accents as well as case.
    pub fn named(name: &str) -> Option<Self> {
        static FOLDED_NAMES: LazyLock<Vec<String>> =
            LazyLock::new(|| Builtin::ALL.iter().map(|builtin| fold(builtin.name())).collect());
        let name = fold(name);
        let index = FOLDED_NAMES.iter().position(|folded| *folded == name)?;
        Some(Self::ALL[index])
    }

    pub fn name(self) -> &'static str {
        self.signature().name
    }

    /// Whether the same arguments always give the same result.
    pub fn is_pure(self) -> bool {
        self != Self::Randint
    }
}

impl BuiltinSignature {
    /// How many values a call may pass.
    pub fn argument_counts(&self) -> RangeInclusive<usize> {
        self.required.len()..=self.required.len() + self.optional.len()
    }

    /// A model call, such as `substring(s, i, f)`.
    pub fn form(&self) -> String {
        format!("{}({})", self.name, [self.required, self.optional].concat().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::{Builtin, Provenance};

    #[test]
    fn the_manual_lists_every_function_as_the_table_has_it() {
        let mut table = String::new();
        for signature in Builtin::ALL.iter().map(|builtin| builtin.signature()) {
            let mark = if signature.provenance == Provenance::Ours { " ✚" } else { "" };
            table += &format!("| `{}`{mark} | {} |\n", signature.form(), signature.summary);
        }
        assert!(
            include_str!("../docs/linguagem.md").contains(&table),
            "docs/linguagem.md should have:\n{table}"
        );
    }
}
