//! The program under analysis, and the questions that several checks ask of it.

use crate::source::{Sources, Span};
use crate::tree::{Mention, StatementId, Tree};

/// How far into the text a spelling is counted.
const WORDS_COUNTED: usize = 20_000;

/// A tree, with the text that it came from.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'s> {
    pub sources: &'s Sources,
    pub tree: &'s Tree,
}

impl<'s> Subject<'s> {
    pub(super) fn text(self, span: Span) -> &'s str {
        self.sources.slice(span)
    }

    pub(super) fn starts_line(self, span: Span) -> bool {
        let line = self.sources.file(span).line_of(span);
        self.text(line.to(span.start_point())).trim().is_empty()
    }

    /// What is the same in every spelling of this name.
    pub(super) fn key(self, name: &Mention) -> &'s str {
        &self.tree[name.variable].name.key
    }

    /// Every variable that the statement itself may change.
    pub(super) fn changed_by(self, statement: StatementId) -> Vec<&'s Mention> {
        let tree = self.tree;
        let mut changed = tree.assigned_by(statement);
        for call in tree.calls_in_statement(statement) {
            changed.extend(tree.outputs_of(call).into_iter().map(|output| &tree[output].name));
        }
        changed
    }

    /// Of two spellings of one name, the typo is the one that the text has less often, comments included.
    pub(super) fn is_rarer(self, spelling: &str, other: &str) -> bool {
        self.times_written(spelling) < self.times_written(other)
    }

    fn times_written(self, spelling: &str) -> usize {
        let ends_word = |c: char| !c.is_alphanumeric() && c != '_';
        let words = self.sources.all().flat_map(|file| file.text().split(ends_word));
        words.take(WORDS_COUNTED).filter(|word| *word == spelling).count()
    }
}
