//! Other ways to see a program: formatted, as a trace table, as a flowchart.

pub(crate) mod flowchart;
pub(crate) mod format;
#[cfg(test)]
mod tests;
pub(crate) mod trace;

use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::limits::with_deep_stack;
use crate::program::{Options, Program};
use crate::source::{Source, Span, composed, printable};
use crate::syntax::lexer::tokenize;
use crate::syntax::token::Kind;
use crate::syntax::{Parsed, parse};

/// The tree of a file with no syntax errors. Other mistakes, such as a missing subprogram, don't hinder a view.
fn parse_whole(source: &Source) -> Result<Parsed, Vec<Diagnostic>> {
    let parsed = with_deep_stack(|| parse(source));
    match parsed.findings.iter().find(|finding| finding.is_error()) {
        None => Ok(parsed),
        Some(first) => {
            let alone = || vec![Diagnostic::new(&Arc::new(source.clone().into()), first.clone())];
            Err(Program::new(source.clone(), &Options::default()).err().unwrap_or_else(alone))
        }
    }
}

/// The code in `span` on one line, without its comments.
fn one_line(source: &Source, span: Span) -> String {
    let mut text = String::new();
    let mut end = span.start();
    for (_, token) in tokenize(source.text(), span)
        .into_iter()
        .filter(|token| !matches!(token.0, Kind::Comment | Kind::Newline))
    {
        text.extend([if token.start() > end { " " } else { "" }, source.slice(token)]);
        end = token.end();
    }
    printable(&composed(&text)) + if end < span.end() { " " } else { "" }
}

/// `text` in lines of at most `width` columns.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}
