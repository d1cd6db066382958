//! What one `leia` of the solution may receive.

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Domain {
    /// The numbers from `low` to `high`, in units of the last decimal.
    Range { low: i64, high: i64, decimals: u32, order: Option<Order> },
    /// The lines that may be typed.
    List(Vec<String>),
}

/// How one variable's values must follow each other within a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Ascending,
    Descending,
}

impl Domain {
    /// Reads `-1..7`, `0.0..10.0` or `0..20 crescente`.
    pub fn range(text: &str) -> Result<Self, &'static str> {
        const FORM: &str = "use uma faixa, como \"1..10\", \"0.0..10.0\" ou \"0..20 crescente\", ou uma lista, como [\"S\", \"N\"]";
        let (text, order) = match text.trim().rsplit_once(' ') {
            Some((range, "crescente")) => (range, Some(Order::Ascending)),
            Some((range, "decrescente")) => (range, Some(Order::Descending)),
            _ => (text, None),
        };
        let (low, high) = text.split_once("..").ok_or(FORM)?;
        let (low, high) = (whole_and_fraction(low), whole_and_fraction(high));
        let decimals = low.1.len().max(high.1.len());
        let (low, high) =
            (in_units(low, decimals).ok_or(FORM)?, in_units(high, decimals).ok_or(FORM)?);
        if low > high {
            return Err("o começo da faixa não pode ser maior que o fim");
        }
        Ok(Self::Range { low, high, decimals: decimals as u32, order })
    }

    /// Values are known by a whole number between these, both included.
    pub fn bounds(&self) -> (i64, i64) {
        match self {
            Self::Range { low, high, .. } => (*low, *high),
            Self::List(values) => (0, values.len() as i64 - 1),
        }
    }

    /// How many of those numbers make 1.
    pub fn scale(&self) -> i64 {
        match self {
            Self::Range { decimals, .. } => 10_i64.pow(*decimals),
            Self::List(_) => 1,
        }
    }

    /// The line to type.
    pub fn spell(&self, units: i64) -> String {
        match self {
            Self::List(values) => values[units as usize].clone(),
            Self::Range { decimals: 0, .. } => units.to_string(),
            Self::Range { decimals, .. } => {
                let sign = if units < 0 { "-" } else { "" };
                let (whole, fraction) = (units.abs() / self.scale(), units.abs() % self.scale());
                format!("{sign}{whole}.{fraction:0width$}", width = *decimals as usize)
            }
        }
    }
}

fn whole_and_fraction(number: &str) -> (&str, &str) {
    number.trim().split_once(['.', ',']).unwrap_or((number.trim(), ""))
}

/// 7.5 with two decimals is 750. Nothing if it is no number, or too large to do sums with.
fn in_units((whole, fraction): (&str, &str), decimals: usize) -> Option<i64> {
    if whole.is_empty() || decimals >= 10 {
        return None;
    }
    let units: i64 = format!("{whole}{fraction:0<decimals$}").parse().ok()?;
    if units.unsigned_abs() < 1 << 62 { Some(units) } else { None }
}
