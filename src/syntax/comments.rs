//! No fix loses a comment. One that stood in the text that a fix replaces is written again beside it.

use super::token::{Kind, Token};
use crate::diagnostic::Finding;
use crate::source::{Edit, Source, Span};

/// `tokens` are all of the file's.
pub(super) fn keep_in_fixes(source: &Source, tokens: &[Token], findings: &mut [Finding]) {
    let comments = tokens.iter().filter(|token| token.0 == Kind::Comment).map(|token| token.1);
    let keeper = Keeper { source, comments: comments.collect() };
    for finding in findings {
        finding.fix = keeper.keeping(std::mem::take(&mut finding.fix)).unwrap_or_default();
        let others = std::mem::take(&mut finding.other_fixes).into_iter();
        finding.other_fixes = others.filter_map(|fix| keeper.keeping(fix)).collect();
    }
}

struct Keeper<'s> {
    source: &'s Source,
    /// In the order of the text.
    comments: Vec<Span>,
}

impl Keeper<'_> {
    /// Nothing if a comment has no safe place to go.
    fn keeping(&self, fix: Vec<Edit>) -> Option<Vec<Edit>> {
        let mut kept = Vec::new();
        for mut edit in fix {
            for comment in self.lost_by(&edit) {
                if comment.starts_with('{') || comment.starts_with("/*") {
                    let is_deletion = edit.text.trim().is_empty();
                    edit.text +=
                        &if is_deletion { format!("{comment} ") } else { format!(" {comment}") };
                } else {
                    kept.push(self.on_line_above(edit.span, comment)?);
                }
            }
            kept.push(edit);
        }
        Some(kept)
    }

    fn lost_by(&self, edit: &Edit) -> Vec<&str> {
        let first = self.comments.partition_point(|comment| comment.start() < edit.span.start());
        let replaced = self.comments[first..].iter().take_while(|&&span| edit.span.contains(span));
        // Those that the edit copies keep their order, so each is looked for after the last.
        let mut rest = edit.text.as_str();
        let mut lost = Vec::new();
        for comment in replaced.map(|&span| self.source.slice(span).trim_end()) {
            match rest.split_once(comment) {
                Some((_, after)) => rest = after,
                None => lost.push(comment),
            }
        }
        lost
    }

    /// A comment that runs to the end of its line would swallow whatever came after it.
    fn on_line_above(&self, edited: Span, comment: &str) -> Option<Edit> {
        let start = self.source.line_of(edited).start_point();
        let earlier = self.comments.partition_point(|comment| comment.start() < start.start());
        if self.comments[..earlier].last().is_some_and(|last| last.end() > start.start()) {
            return None;
        }
        let (indentation, ending) = (self.source.indentation(edited), self.source.line_ending());
        Some(Edit::before(start, format!("{indentation}{comment}{ending}")))
    }
}
