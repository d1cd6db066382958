//! Other ways to see a program: formatted, as a trace table, as a flowchart.
//!
//! The command and the editor share these, and each only lays out what it gets.

pub(crate) mod flowchart;
pub(crate) mod format;
#[cfg(test)]
mod tests;
pub(crate) mod trace;

use crate::analysis::{Strictness, analyse};
use crate::diagnostic::{Category, Diagnostic, Finding, FixConfidence};
use crate::limits::with_deep_stack;
use crate::source::{Source, Span, composed, printable};
use crate::syntax::lexer::tokenize;
use crate::syntax::token::Token;
use crate::syntax::{Layout, Parsed, parse};
use crate::tree::Tree;

/// A file with no syntax errors. Other mistakes, such as a missing subprogram, don't hinder a view.
struct WellFormed {
    tree: Tree,
    /// Every token, comments included.
    tokens: Vec<Token>,
    layout: Vec<Layout>,
    /// The slips that only their author can mend, in order.
    doubtful: Vec<Span>,
}

impl WellFormed {
    fn of(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        with_deep_stack(|| {
            let Parsed { tree, findings, tokens, layout, .. } = parse(source);
            if findings.iter().any(Finding::is_error) {
                return Err(analyse(source.clone().into(), Strictness::Lenient).diagnostics);
            }
            let is_doubtful = |finding: &&Finding| {
                finding.category() == Category::Slip
                    && finding.problem.fix_confidence() == FixConfidence::NoFix
            };
            let mut doubtful: Vec<Span> =
                findings.iter().filter(is_doubtful).filter_map(|finding| finding.span).collect();
            doubtful.sort_unstable();
            Ok(Self { tree: Tree::lower(tree), tokens, layout, doubtful })
        })
    }
}

/// The code in `span` on one line, without its comments.
fn one_line(source: &Source, span: Span) -> String {
    let mut text = String::new();
    let mut end = span.start();
    for (kind, token) in tokenize(source.text(), span) {
        if kind.is_layout() {
            continue;
        }
        if token.start() > end {
            text.push(' ');
        }
        text += source.slice(token);
        end = token.end();
    }
    if end < span.end() {
        text.push(' ');
    }
    printable(&composed(&text))
}

/// `text` in lines of at most `width` columns.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}
