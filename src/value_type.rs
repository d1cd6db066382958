//! The five types that a PETEQS value can have.

/// A value's type. Variables have none: it is known only while the program runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueType {
    Integer,
    Real,
    Logical,
    Text,
    Vector,
}

impl ValueType {
    /// The word that `tipo(x)` gives.
    pub fn name(self) -> &'static str {
        match self {
            Self::Integer => "inteiro",
            Self::Real => "real",
            Self::Logical => "lógico",
            Self::Text => "texto",
            Self::Vector => "vetor",
        }
    }
}
