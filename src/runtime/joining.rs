//! The slip `'Total: ' + n`: which `+` may join a text and another value, and how.

use std::collections::HashMap;

use super::fault::Attempt;
use super::text::TextOrigin;
use super::value::Value;
use crate::tree::{ExprId, Tree};

/// How the other value becomes a text. It is what the slip's fix would do, so the fix changes nothing.
#[derive(Debug, Clone, Copy)]
pub(super) enum Joining {
    /// As an item of `imprima`.
    AsPrinted,
    /// As `texto(…)`.
    AsText,
}

/// Each `+` of a chain that holds a quoted text.
pub(super) fn joining_sums(tree: &Tree) -> HashMap<ExprId, Joining> {
    let mut sums = HashMap::new();
    for chain in tree.all_chains().iter().filter(|chain| tree.holds_quoted_text(chain)) {
        let joining = if chain.is_printed { Joining::AsPrinted } else { Joining::AsText };
        sums.extend(chain.links.iter().filter(|link| link.adds).map(|link| (link.so_far, joining)));
    }
    sums
}

/// A typed word beside a number is a typing mistake, and no message.
pub(super) fn can_join(left: &Value, right: &Value) -> bool {
    let is_message =
        |side: &Value| side.is_text() && !matches!(side.origin(), TextOrigin::Typed(_));
    is_message(left) || is_message(right)
}

impl Joining {
    pub fn text_of(self, value: &Value) -> Attempt<Value> {
        match self {
            _ if value.is_text() => Ok(value.clone()),
            Self::AsText if value.is_number() => value.to_text(),
            _ => value.printed(),
        }
    }
}
