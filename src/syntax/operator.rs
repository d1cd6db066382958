//! The operators: how each is written and how tightly it binds.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Minus,
    Plus,
    Not,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Arithmetic(Arithmetic),
    Comparison(Comparison),
    And,
    Or,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// `/`: whole for two integers, and real otherwise.
    Divide,
    /// `div`: only for integers.
    Div,
    Mod,
    Power,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// How tightly operators bind, the loosest first.
///
/// The course puts `e` with `*` and `ou` with `+`. Logicals and numbers never mix, so these usual
/// levels differ from it only around a bare comparison, which is the slip that we mean to accept.
pub(crate) mod precedence {
    pub const OR: u16 = 1;
    pub const AND: u16 = 2;
    pub const NOT: u16 = 3;
    pub const COMPARISON: u16 = 4;
    pub const SUM: u16 = 5;
    pub const PRODUCT: u16 = 6;
    pub const SIGN: u16 = 7;
    /// The only level that groups from the right.
    pub const POWER: u16 = 8;
}

impl UnaryOp {
    pub fn precedence(self) -> u16 {
        match self {
            Self::Not => precedence::NOT,
            Self::Minus | Self::Plus => precedence::SIGN,
        }
    }
}

impl BinaryOp {
    pub fn precedence(self) -> u16 {
        match self {
            Self::Or => precedence::OR,
            Self::And => precedence::AND,
            Self::Comparison(_) => precedence::COMPARISON,
            Self::Arithmetic(Arithmetic::Add | Arithmetic::Subtract) => precedence::SUM,
            Self::Arithmetic(Arithmetic::Power) => precedence::POWER,
            Self::Arithmetic(_) => precedence::PRODUCT,
        }
    }

    /// As the course writes it.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "ou",
            Self::And => "e",
            Self::Comparison(comparison) => comparison.symbol(),
            Self::Arithmetic(arithmetic) => arithmetic.symbol(),
        }
    }

    /// Whether this is `e` or `ou`, whose right side may never be evaluated.
    pub fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Or)
    }
}

impl Arithmetic {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Div => "div",
            Self::Mod => "mod",
            Self::Power => "^",
        }
    }
}

impl Comparison {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "<>",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
        }
    }

    /// Whether it is true of two values in this order.
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        }
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }
}
