//! What each built-in function computes. Their signatures are in `crate::builtins`.

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::fault::{Attempt, Refusal};
use super::ledger::Costly;
use super::text::{self, TextOrigin};
use super::value::Value;
use super::{arithmetic, cells, decimal, ledger, typed};
use crate::builtins::Builtin;
use crate::diagnostic::Problem;
use crate::diagnostic::phrases::{Operation, Requirement, Wanted};
use crate::limits::INTEGER_DIGITS;
use crate::tree::Site;

/// How a built-in function gets its result.
#[derive(Clone, Copy)]
pub(super) enum Body {
    /// From its arguments alone.
    Pure(Function),
    /// By asking the host.
    Draw,
}

pub(super) type Function = fn(&Arguments) -> Attempt<Value>;

pub(super) fn body(builtin: Builtin) -> Body {
    Body::Pure(match builtin {
        Builtin::Randint => return Body::Draw,
        Builtin::Length => length,
        Builtin::Ord | Builtin::OrdInFull => code_of,
        Builtin::Chr | Builtin::ChrInFull => char_with,
        Builtin::CharAt => |call| cells::char_at(&call.text(0)?, &call.values[1]),
        Builtin::Substring => substring,
        Builtin::Concat => |call| text::join(&call.text(0)?, &call.text(1)?, call.seam_at),
        Builtin::Find => find_in_text,
        Builtin::Abs => absolute,
        Builtin::SquareRoot => {
            |call| call.real_function(libm::sqrt, Requirement::RootOfNonNegative)
        }
        Builtin::Truncate => |call| call.to_whole(libm::trunc),
        Builtin::Round => round,
        Builtin::Format => format,
        Builtin::Sine => |call| call.costly_function(libm::sin, Requirement::FiniteResult),
        Builtin::Cosine => |call| call.costly_function(libm::cos, Requirement::FiniteResult),
        Builtin::Logarithm => {
            |call| call.costly_function(libm::log, Requirement::LogarithmOfPositive)
        }
        Builtin::Exponential => |call| call.costly_function(libm::exp, Requirement::FiniteResult),
        Builtin::UpperCase => |call| computed_text(&call.string(0)?.to_uppercase()),
        Builtin::LowerCase => |call| computed_text(&call.string(0)?.to_lowercase()),
        Builtin::ToText => |call| call.values[0].to_text().or_else(|_| call.values[0].printed()),
        Builtin::ToNumber => to_number,
        Builtin::TypeOf => |call| computed_text(call.values[0].value_type().name()),
    })
}

/// One call's values. The analysis has already checked how many there are.
pub(super) struct Arguments<'a> {
    pub builtin: Builtin,
    pub values: &'a [Value],
    /// In strict mode a number doesn't pass for a text.
    pub is_strict: bool,
    /// What a joined text is to remember, as in [`text::join`].
    pub seam_at: Option<Site>,
}

impl Arguments<'_> {
    fn operation(&self) -> Operation {
        Operation::Named { name: self.builtin.name() }
    }

    fn refuse(&self, requirement: Requirement) -> Refusal {
        let values: Vec<String> = self.values.iter().map(Value::preview).collect();
        Problem::BadArgument {
            call: format!("{}({})", self.builtin.name(), values.join(", ")),
            requirement,
        }
        .into()
    }

    /// The argument at this index, as a text. A number passes for its digits.
    fn text(&self, at: usize) -> Attempt<Value> {
        match &self.values[at] {
            number if number.is_number() && self.is_strict => Err(Refusal::number_as_text()),
            value if value.is_text() || value.is_number() => value.to_text(),
            other => Err(Refusal::wrong_kind(self.operation(), Wanted::Text, other)),
        }
    }

    fn string(&self, at: usize) -> Attempt<String> {
        let mut string = String::new();
        self.text(at)?.print(&mut string)?;
        Ok(string)
    }

    fn real(&self, at: usize) -> Attempt<f64> {
        self.values[at].to_real().ok_or_else(|| {
            Refusal::needs_number(self.operation(), Wanted::Number, &self.values[at])
        })
    }

    fn whole(&self, at: usize) -> Attempt<i64> {
        self.values[at].to_whole().ok_or_else(|| {
            Refusal::needs_number(self.operation(), Wanted::Integer, &self.values[at])
        })
    }

    fn real_function(&self, function: fn(f64) -> f64, requirement: Requirement) -> Attempt<Value> {
        let x = self.real(0)?;
        Value::finite(function(x)).ok_or_else(|| {
            self.refuse(if x.is_finite() { requirement } else { Requirement::FiniteResult })
        })
    }

    fn costly_function(
        &self,
        function: fn(f64) -> f64,
        requirement: Requirement,
    ) -> Attempt<Value> {
        ledger::surcharge(Costly::RealFunction);
        self.real_function(function, requirement)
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
        if decimals < 0 {
            return Err(self.refuse(Requirement::NonNegativeDecimals));
        }
        Ok(usize::try_from(decimals).unwrap_or(usize::MAX))
    }

    /// The bounds of a `randint`.
    pub fn range(&self) -> Attempt<(i64, i64)> {
        let (low, high) = (self.whole(0)?, self.whole(1)?);
        let saturated = |value: &Value| {
            !matches!(value.plain(), Value::Int(_))
                && value.to_real().is_some_and(|x| x.abs() > 9e18)
        };
        if self.values.iter().any(saturated) {
            return Err(self.refuse(Requirement::SmallerBounds));
        }
        if low <= high { Ok((low, high)) } else { Err(self.refuse(Requirement::OrderedBounds)) }
    }
}

fn computed_text(text: &str) -> Attempt<Value> {
    Value::text(text, TextOrigin::Computed)
}

fn length(arguments: &Arguments) -> Attempt<Value> {
    match &arguments.values[0] {
        Value::Vector(vector) => Ok(Value::Int(vector.len() as i64)),
        Value::Text(text) => Ok(Value::count(text.len())),
        other @ Value::Logical(_) => {
            Err(Refusal::wrong_kind(arguments.operation(), Wanted::TextOrVector, other))
        }
        _ => Ok(Value::count(arguments.text(0)?.text_len())),
    }
}

fn code_of(arguments: &Arguments) -> Attempt<Value> {
    let c =
        arguments.text(0)?.to_char().ok_or_else(|| arguments.refuse(Requirement::OneCharacter))?;
    Ok(Value::Int(u32::from(c).into()))
}

fn char_with(arguments: &Arguments) -> Attempt<Value> {
    let c = u32::try_from(arguments.whole(0)?).ok().and_then(char::from_u32);
    c.map(Value::char).ok_or_else(|| arguments.refuse(Requirement::CharacterCode))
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
    ledger::surcharge(Costly::Digits);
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
        return Err(arguments.refuse(Requirement::FewerDecimals { most: INTEGER_DIGITS }));
    }
    let mut digits = String::new();
    match arguments.values[0].plain() {
        Value::Real(_) => digits = x.to_string(),
        integer => integer.print(&mut digits)?,
    }
    ledger::work(16);
    ledger::surcharge(Costly::Digits);
    computed_text(&decimal::round(&digits, decimals))
}

fn to_number(arguments: &Arguments) -> Attempt<Value> {
    match arguments.values[0].plain() {
        number if number.is_number() => Ok(number.clone()),
        text => typed::number(&arguments.string(0)?)?.ok_or_else(|| {
            Refusal::mistyped(text).unwrap_or_else(|| arguments.refuse(Requirement::OnlyANumber))
        }),
    }
}
