//! The catalogue's smaller pieces: labels, notes, and the phrases that fill the gaps in a message.
//!
//! The phases say what happened with these enums, and so hold no Portuguese of their own.

use std::fmt;

use crate::portuguese::{count, list, thousands};
use crate::source::{BinaryKind, FileId, Sources, Span};
use crate::value_type::ValueType;

/// Declares enums that display as Portuguese. Each variant is `Name { fields } => (text);`, with
/// the text as `format!` takes it.
macro_rules! phrases {
    ($($(#[$doc:meta])* enum $name:ident {
        $($variant:ident $({ $($field:ident: $kind:ty),+ })? => $text:tt;)+
    })+) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq)]
        pub(crate) enum $name {
            $($variant $({ $($field: $kind),+ })?),+
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant $({ $($field),+ })? => f.write_fmt(format_args! $text)),+
                }
            }
        }
    )+};
}

phrases! {
    /// What a second place has to do with a problem.
    enum Related {
        OpenBlock => ("o bloco que está aberto começa aqui");
        LastCloser => ("o último desses blocos foi fechado aqui");
        LineAfterBlock => ("deveria ter sido fechado antes desta linha");
        LoopBeingClosed => ("o `para` que está sendo fechado");
        FirstDefinition => ("este é o primeiro");
        CalledHere => ("aqui ele é chamado");
        Header { name: String } => ("`{name}` foi escrito assim");
        OtherSpelling { name: String } => ("aqui está escrito `{name}`");
        LeftWithoutValue { name: String } => ("por isso `{name}` chega aqui sem valor");
        LaterAssignment => ("ela só recebe um valor aqui");
        SkippedAssignment => ("esta linha não chegou a ser executada");
        Namesake => ("esta é outra variável, com o mesmo nome");
        GetsValue { name: String, value: i64 } => ("aqui `{name}` recebe {value}");
        ReadWholeLine => ("este `leia` levou a linha inteira");
        ReadHere => ("o valor foi lido aqui");
    }

    /// A line of its own under the excerpt.
    enum Remark {
        BracesAreComments => ("O que está entre `{{` e `}}` é um comentário. Para agrupar uma conta, use parênteses.");
        NoPercentSign => ("Não existe sinal de porcentagem: 10% se escreve `10 / 100.0`.");
        OneArrowPerLine => ("Cada linha guarda um valor numa variável só. Use uma linha para cada seta.");
        SquareRootSign => ("A raiz quadrada se escreve `raiz(x)`.");
        CommaSeparatesValues => ("No programa, a vírgula separa valores; números reais se escrevem com ponto, como 7.5.");
        JoinsInsteadOfAdding => ("Depois de um texto, cada `+` junta em vez de somar: 3 e 4 viram 34. O primeiro conserto soma; o segundo junta.");
        EndClosedInnerBlock { line: usize } => ("O `fim` da linha {line} fecha um bloco de dentro. Ainda falta outro, para terminar o programa ou o subprograma.");
        EndMayBeThisBlocks { line: usize } => ("Se o `fim` da linha {line} era para fechar este bloco, o que falta é o `fim` do programa ou do subprograma, depois dele.");
        TypedTogether { typed: String } => ("Cada `leia` lê uma linha inteira, e {typed} foi todo para uma variável só. Aperte Enter depois de cada valor.");
        SeveralEnds { after_lines: Vec<usize> } =>
            ("Sem recuo, só você sabe onde o bloco acaba: pode ser depois da linha {}. Cada lugar dá um programa diferente.", list(after_lines, "ou"));
        Values { values: Vec<String> } => ("Valores nesse momento: {}", values.join(", "));
        LastingValues { values: Vec<String> } => ("Ao fim de cada volta, sempre: {}", values.join(", "));
        NeverEnds { repetition: Repetition } => ("É um laço infinito{repetition}.");
        ShortLimit => ("Este caso teve menos passos, porque o programa já tinha passado do limite em outro.");
        InsideCall { name: String, line: LineName } => ("Dentro de `{name}`, chamado na {line}");
        InsideRepeatedCall { name: String, line: LineName, times: usize } =>
            ("Dentro de `{name}`, chamado na {line} ({} vezes)", thousands(*times as u64));
        MoreCalls { hidden: usize } => ("(mais {})", count(*hidden, "chamada", "chamadas"));
    }

    /// A line as a sentence names it. A bare number is taken for a line of the program's own file.
    enum LineName {
        Own { number: usize } => ("linha {number}");
        InMainBlock { number: usize } => ("linha {number} do programa de teste");
        InProvided { number: usize } => ("linha {number} dos subprogramas fornecidos");
    }

    /// What can go one inside another, up to a limit.
    enum Nestable {
        Brackets => ("parênteses ou colchetes");
        Blocks => ("blocos");
    }

    /// A right line of the kind that the student was trying to write.
    enum Model {
        If => ("se x > 0 então");
        ElseIf => ("senão se x > 0 então");
        While => ("enquanto x > 0 faça");
        For => ("para i ← 1 até 10 faça");
        Next => ("próximo i");
        Read => ("leia x");
        Print => ("imprima 'O total é ', total");
        Assignment => ("total ← a + b");
        Function => ("função nome(entradas: a, b)");
        Procedure => ("procedimento nome(entradas: a, b saídas: c)");
        End => ("fim se, fim enquanto, ou apenas fim");
        Program => ("programa MeuPrograma");
        Publics => ("variáveis públicas");
    }

    /// How many values a subprogram takes.
    enum Arity {
        Exactly { values: usize } => ("{}", count(*values, "valor", "valores"));
        Either { fewest: usize, most: usize } => ("{fewest} ou {most} valores");
    }

    /// Whom a variable belongs to, after "pertence".
    enum BelongsTo {
        Main => ("ao programa principal");
        Subprogram { name: String } => ("a `{name}`");
    }

    /// Something that we accept and the course's exams don't.
    enum Extension {
        Word { word: &'static str } => ("`{word}`");
        Function { name: &'static str } => ("a função `{name}`");
        Matrices => ("o uso de matrizes");
        NumberAsText => ("usar um número como texto");
    }

    /// What was given a value of the wrong type.
    enum Operation {
        Named { name: &'static str } => ("`{name}`");
        Sign { sign: char } => ("o sinal `{sign}`");
        Indexing => ("a posição entre `[ ]`");
        ReplacingCharacter => ("uma posição de um texto");
        Counting => ("o `para`");
        Stepping => ("o `passo`");
        Unnamed => ("esta operação");
    }

    /// What an operation needs, after "precisa de".
    enum Wanted {
        Number => ("um número");
        Numbers => ("números");
        Integer => ("um número inteiro");
        Integers => ("números inteiros");
        Text => ("um texto");
        TextOrVector => ("um texto ou um vetor");
        OneCharacter => ("um único caractere");
        NumbersOrTexts => ("dois números ou de dois textos");
        NumbersOrCharacters => ("dois números ou de dois caracteres");
    }

    /// What a calculation asks of its values, beyond their types.
    enum Requirement {
        FiniteResult => ("o resultado precisa caber num número real");
        RootOfNonNegative => ("não existe raiz quadrada de número negativo");
        LogarithmOfPositive => ("só números maiores que zero têm logaritmo");
        RealPower => ("zero não aceita expoente negativo, e uma base negativa só aceita expoente inteiro");
        NonNegativeDecimals => ("o número de casas não pode ser negativo");
        FewerDecimals { most: usize } => ("o limite é de {} casas", thousands(*most as u64));
        SmallerBounds => ("os limites de um sorteio podem ter até 18 algarismos");
        OrderedBounds => ("o primeiro limite não pode ser maior que o segundo");
        OneCharacter => ("o texto deve ter um único caractere");
        CharacterCode => ("nenhum caractere tem esse código");
        OnlyANumber => ("o texto deve conter só um número, como '7' ou '7.5'");
    }

    /// What a division was meant to give.
    enum Quotient {
        Mean => ("média");
        Percentage => ("porcentagem");
    }

    /// What a program was doing when it was stopped.
    enum Whereabouts {
        Looping { rounds: u64 } => ("este laço já tinha dado {}", count(*rounds as usize, "volta", "voltas"));
        Recursing { name: String } => ("`{name}` continuava chamando a si mesmo");
        Elsewhere => ("a execução estava aqui");
    }

    /// Why a loop never ends, after "laço infinito".
    enum Repetition {
        Unchanging { names: Vec<String> } => (", em que {} não {} mais", code_list(names), by_number(names, "muda", "mudam"));
        Restored { names: Vec<String> } =>
            (", em que {} {}", code_list(names), by_number(names, "termina toda volta com o mesmo valor", "terminam toda volta com os mesmos valores"));
        Cyclic { names: Vec<String>, rounds: u64 } =>
            (", em que {} {} a cada {} voltas", code_list(names), by_number(names, "repete o seu valor", "repetem os seus valores"), thousands(*rounds));
        NoWayOut => (", que não tem saída");
    }

    /// Why a trace table stops short of the program's end.
    enum Unfinished {
        Cut { rows: usize } => ("Tabela incompleta: a execução continua, mas a tabela foi cortada em {}.", count(*rows, "linha", "linhas"));
        Endless { line: LineName, repetition: Repetition } => ("Tabela incompleta: na {line} começa um laço infinito{repetition}.");
        Waiting { line: LineName } => ("Tabela incompleta: o `leia` da {line} ainda espera um valor.");
        Failed { line: LineName, code: String, message: String } => ("Tabela incompleta: o programa parou na {line}, com o erro {code}: {message}.");
    }

    /// Words that stand in for something that can't be quoted.
    enum StandIn {
        MainBlock => ("programa principal");
        EmptyLine => ("só Enter");
        HugeInteger { digits: u64 } => ("(cerca de {digits} algarismos)");
        CharacterAfter { character: String } => ("o caractere depois de {character}");
    }
}

fn code_list(names: &[String]) -> String {
    list(names.iter().map(|name| format!("`{name}`")), "e")
}

fn by_number(names: &[String], one: &'static str, many: &'static str) -> &'static str {
    if names.len() == 1 { one } else { many }
}

impl fmt::Display for BinaryKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pdf => "um PDF",
            Self::LibreOffice => "um documento do LibreOffice",
            Self::Excel => "uma planilha do Excel",
            Self::Zip => "um arquivo compactado (zip) ou um documento do Word",
            Self::Archive => "um arquivo compactado",
            Self::Rtf => "um documento RTF (do Word ou do WordPad)",
            Self::Image => "uma imagem",
            Self::Other => "um arquivo binário",
            Self::Word => "um documento do Word",
        })
    }
}

/// A value in the middle of a sentence: `o texto 'abc'`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Described {
    pub value_type: ValueType,
    /// As a program would write it, cut short if long.
    pub preview: String,
}

impl fmt::Display for Described {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.value_type {
            ValueType::Integer => "número",
            ValueType::Real => "número real",
            ValueType::Logical => "valor lógico",
            ValueType::Text => "texto",
            ValueType::Vector => "vetor",
        };
        write!(f, "o {noun} {}", self.preview)
    }
}

impl LineName {
    pub fn of(sources: &Sources, span: Span) -> Self {
        let number = sources.line_number(span);
        match span.file() {
            FileId::Own => Self::Own { number },
            FileId::MainBlock => Self::InMainBlock { number },
            FileId::Provided => Self::InProvided { number },
        }
    }
}
