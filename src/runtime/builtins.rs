//! The built-in functions. This one table feeds the resolver, suggestions, the docs' test and the editor.

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::fault::{Attempt, Refusal};
use super::text::{self, TextOrigin};
use super::value::Value;
use super::{arithmetic, cells, decimal, ledger, typed};
use crate::diagnostic::Problem;
use crate::limits::INTEGER_DIGITS;
use crate::source::fold;

pub(crate) struct Builtin {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    /// How many parameters at the end may be left out.
    pub optional: usize,
    /// Whether the course's exams use it.
    pub in_course: bool,
    pub summary: &'static str,
    pub(super) body: Body,
}

pub(super) enum Body {
    Pure(fn(&Arguments) -> Attempt<Value>),
    /// Asks the host.
    Draw,
}

const fn course(
    name: &'static str,
    parameters: &'static [&'static str],
    summary: &'static str,
    run: fn(&Arguments) -> Attempt<Value>,
) -> Builtin {
    Builtin { name, parameters, optional: 0, in_course: true, summary, body: Body::Pure(run) }
}

const fn ours(
    name: &'static str,
    parameters: &'static [&'static str],
    summary: &'static str,
    run: fn(&Arguments) -> Attempt<Value>,
) -> Builtin {
    Builtin { in_course: false, ..course(name, parameters, summary, run) }
}

#[rustfmt::skip]
pub(crate) static ALL: &[Builtin] = &[
    course("tamanho", &["x"], "Quantos caracteres tem um texto, ou a maior posição preenchida de um vetor", length),
    course("ord", &["c"], "O código de um caractere", code_of),
    course("ordem", &["c"], "O mesmo que `ord`", code_of),
    course("chr", &["n"], "O caractere que tem o código `n`", char_with),
    course("caractere", &["n"], "O mesmo que `chr`", char_with),
    course("charAt", &["s", "p"], "O caractere na posição `p`, como `s[p]`", |a| cells::char_at(&a.text(0)?, &a.values[1])),
    course("substring", &["s", "i", "f"], "O trecho da posição `i` à posição `f`, incluindo as duas", substring),
    course("concat", &["a", "b"], "Os dois textos, juntos", |a| text::join(&a.text(0)?, &a.text(1)?)),
    course("find", &["s", "trecho"], "A posição em que o trecho aparece primeiro, ou -1", find_in_text),
    course("abs", &["x"], "O número sem o sinal", absolute),
    Builtin { name: "randint", parameters: &["inf", "sup"], optional: 0, in_course: true, summary: "Um inteiro sorteado de `inf` a `sup`, incluindo os dois", body: Body::Draw },
    ours("raiz", &["x"], "A raiz quadrada", |a| a.real_function(libm::sqrt, "não existe raiz quadrada de número negativo")),
    ours("trunca", &["x"], "A parte inteira", |a| a.to_whole(libm::trunc)),
    Builtin { optional: 1, ..ours("arredonda", &["x", "casas"], "O inteiro mais próximo ou, com `casas`, o real com essas casas decimais", round) },
    ours("formata", &["x", "casas"], "Um texto com exatamente essas casas decimais", format),
    ours("sen", &["x"], "O seno, com `x` em radianos", |a| a.real_function(libm::sin, FINITE)),
    ours("cos", &["x"], "O cosseno, com `x` em radianos", |a| a.real_function(libm::cos, FINITE)),
    ours("ln", &["x"], "O logaritmo natural", |a| a.real_function(libm::log, "só números maiores que zero têm logaritmo")),
    ours("exp", &["x"], "O número de Euler elevado a `x`", |a| a.real_function(libm::exp, FINITE)),
    ours("maiúsculas", &["s"], "O texto em letras maiúsculas", |a| Value::text(&a.string(0)?.to_uppercase(), TextOrigin::Computed)),
    ours("minúsculas", &["s"], "O texto em letras minúsculas", |a| Value::text(&a.string(0)?.to_lowercase(), TextOrigin::Computed)),
    ours("texto", &["x"], "Qualquer valor, transformado em texto", |a| a.values[0].to_text().or_else(|_| a.values[0].printed())),
    ours("número", &["s"], "O número que está escrito num texto", to_number),
    ours("tipo", &["x"], "`'inteiro'`, `'real'`, `'lógico'`, `'texto'` ou `'vetor'`", |a| Value::text(a.values[0].kind(), TextOrigin::Computed)),
];

const FINITE: &str = "o resultado precisa caber num número real";

/// Built-in names ignore accents as well as case.
pub(crate) fn find(name: &str) -> Option<&'static Builtin> {
    static FOLDED: std::sync::LazyLock<Vec<String>> =
        std::sync::LazyLock::new(|| ALL.iter().map(|builtin| fold(builtin.name)).collect());
    let name = fold(name);
    FOLDED.iter().position(|folded| *folded == name).map(|at| &ALL[at])
}

impl Builtin {
    pub fn form(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    pub fn draws(&self) -> bool {
        matches!(self.body, Body::Draw)
    }
}

/// One call's values. The analysis has already checked how many there are.
pub(super) struct Arguments<'a> {
    pub name: &'static str,
    pub values: &'a [Value],
    /// In strict mode a number doesn't pass for a text.
    pub is_strict: bool,
}

impl Arguments<'_> {
    fn user(&self) -> String {
        format!("`{}`", self.name)
    }

    fn refuse(&self, rule: &'static str) -> Refusal {
        let values: Vec<String> = self.values.iter().map(Value::preview).collect();
        Problem::BadArgument { call: format!("{}({})", self.name, values.join(", ")), rule }.into()
    }

    fn text(&self, at: usize) -> Attempt<Value> {
        match &self.values[at] {
            number if number.is_number() && self.is_strict => Err(Refusal::number_as_text()),
            value if value.is_text() || value.is_number() => value.to_text(),
            other => Err(Refusal::wrong_kind(&self.user(), "um texto", other)),
        }
    }

    fn string(&self, at: usize) -> Attempt<String> {
        let mut string = String::new();
        self.text(at)?.print(&mut string)?;
        Ok(string)
    }

    fn real(&self, at: usize) -> Attempt<f64> {
        self.values[at]
            .to_real()
            .ok_or_else(|| Refusal::needs_number(&self.user(), "um número", &self.values[at]))
    }

    fn whole(&self, at: usize) -> Attempt<i64> {
        self.values[at].to_whole().ok_or_else(|| {
            Refusal::needs_number(&self.user(), "um número inteiro", &self.values[at])
        })
    }

    fn real_function(&self, function: fn(f64) -> f64, rule: &'static str) -> Attempt<Value> {
        let x = self.real(0)?;
        Value::finite(function(x))
            .ok_or_else(|| self.refuse(if x.is_finite() { rule } else { FINITE }))
    }

    fn to_whole(&self, rounding: fn(f64) -> f64) -> Attempt<Value> {
        match (self.values[0].plain(), rounding(self.real(0)?)) {
            (Value::Real(_), whole) if whole.abs() < 9e18 => Ok(Value::Int(whole as i64)),
            (Value::Real(_), whole) => Value::integer(BigInt::from_f64(whole).unwrap_or_default()),
            (integer, _) => Ok(integer.clone()),
        }
    }

    fn decimals(&self) -> Attempt<usize> {
        let decimals = self.whole(1)?;
        (decimals >= 0)
            .then(|| usize::try_from(decimals).unwrap_or(usize::MAX))
            .ok_or_else(|| self.refuse("o número de casas não pode ser negativo"))
    }

    /// The bounds of a `randint`.
    pub fn range(&self) -> Attempt<(i64, i64)> {
        let (low, high) = (self.whole(0)?, self.whole(1)?);
        let saturated = |value: &Value| {
            !matches!(value.plain(), Value::Int(_))
                && value.to_real().is_some_and(|x| x.abs() > 9e18)
        };
        if self.values.iter().any(saturated) {
            return Err(self.refuse("os limites de um sorteio podem ter até 18 algarismos"));
        }
        if low <= high {
            Ok((low, high))
        } else {
            Err(self.refuse("o primeiro limite não pode ser maior que o segundo"))
        }
    }
}

fn length(arguments: &Arguments) -> Attempt<Value> {
    match &arguments.values[0] {
        Value::Vector(vector) => Ok(Value::Int(vector.len() as i64)),
        Value::Text(text) => Ok(Value::count(text.len())),
        other @ Value::Logical(_) => {
            Err(Refusal::wrong_kind("`tamanho`", "um texto ou um vetor", other))
        }
        _ => Ok(Value::count(arguments.text(0)?.text_len())),
    }
}

fn code_of(arguments: &Arguments) -> Attempt<Value> {
    let c = arguments
        .text(0)?
        .to_char()
        .ok_or_else(|| arguments.refuse("o texto deve ter um único caractere"))?;
    Ok(Value::Int(u32::from(c).into()))
}

fn char_with(arguments: &Arguments) -> Attempt<Value> {
    let c = u32::try_from(arguments.whole(0)?).ok().and_then(char::from_u32);
    c.map(Value::char).ok_or_else(|| arguments.refuse("nenhum caractere tem esse código"))
}

fn substring(arguments: &Arguments) -> Attempt<Value> {
    let (text, first, last) = (arguments.text(0)?, arguments.whole(1)?, arguments.whole(2)?);
    // An empty stretch may sit at either end, as in `substring(s, 2, tamanho(s))` on one character.
    if last < first && last >= 0 && first <= text.text_len() as i64 + 1 {
        return Value::from_chars(&[]);
    }
    let first = cells::index_in_text(&text, &arguments.values[1])?;
    let last = cells::index_in_text(&text, &arguments.values[2])?;
    text.with_chars(|chars| Value::from_chars(chars.get(first..=last).unwrap_or_default()))
}

fn find_in_text(arguments: &Arguments) -> Attempt<Value> {
    let (text, sought) = (arguments.string(0)?, arguments.string(1)?);
    ledger::touch(text.len());
    Ok(text.find(&sought).map_or(Value::Int(-1), |at| Value::count(text[..at].chars().count() + 1)))
}

fn absolute(arguments: &Arguments) -> Attempt<Value> {
    arguments.real(0)?;
    let number = arguments.values[0].plain();
    if arithmetic::is_negative(number) { arithmetic::negate(number) } else { Ok(number.clone()) }
}

fn round(arguments: &Arguments) -> Attempt<Value> {
    if arguments.values.len() == 1 {
        return arguments.to_whole(libm::round);
    }
    let (x, decimals) = (arguments.real(0)?, arguments.decimals()?);
    ledger::work(16);
    match arguments.values[0].plain() {
        // No real has more decimals than this.
        Value::Real(_) if decimals < 400 => {
            Value::real(decimal::round(&x.to_string(), decimals).parse().unwrap_or(x))
        }
        unchanged => Ok(unchanged.clone()),
    }
}

fn format(arguments: &Arguments) -> Attempt<Value> {
    let (x, decimals) = (arguments.real(0)?, arguments.decimals()?);
    if decimals > INTEGER_DIGITS {
        return Err(arguments.refuse("o limite é de 100.000 casas"));
    }
    let mut digits = String::new();
    match arguments.values[0].plain() {
        Value::Real(_) => digits = x.to_string(),
        integer => integer.print(&mut digits)?,
    }
    ledger::work(16);
    Value::text(&decimal::round(&digits, decimals), TextOrigin::Computed)
}

fn to_number(arguments: &Arguments) -> Attempt<Value> {
    match arguments.values[0].plain() {
        number if number.is_number() => Ok(number.clone()),
        text => typed::number(&arguments.string(0)?)?.ok_or_else(|| match text.origin() {
            TextOrigin::Typed(_) => Refusal::needs_number("", "", text),
            _ => arguments.refuse("o texto deve conter só um número, como '7' ou '7.5'"),
        }),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_every_function_as_the_table_has_it() {
        let row = |builtin: &super::Builtin| {
            format!(
                "| `{}`{} | {} |\n",
                builtin.form(),
                if builtin.in_course { "" } else { " ✚" },
                builtin.summary
            )
        };
        let table: String = super::ALL.iter().map(row).collect();
        assert!(
            include_str!("../../docs/linguagem.md").contains(&table),
            "docs/linguagem.md should have:\n{table}"
        );
    }
}
