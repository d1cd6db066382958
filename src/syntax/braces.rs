//! Braces as other languages use them, around a block or a list. Here they make a comment of it.

use super::grammar::{Grammar, LineContext};
use super::lexer::tokenize;
use super::lines::{logical_lines, past_limits};
use super::parse::Parsed;
use super::token::{Kind, Token, Word};
use crate::diagnostic::{Category, Finding, Problem};
use crate::source::{Edit, Span};

/// Puts a word on the braces in place of the messages that are only their effect.
pub(super) fn explain(text: &str, parsed: &mut Parsed) {
    for finding in &mut parsed.findings {
        if let Some(list) = list_after(text, &parsed.tokens, finding) {
            *finding = Problem::BracedVector.error(list).fixed_by(rebracketed(list, "[", "]"));
        }
    }
    parsed.findings.extend(parsed.tokens.windows(3).filter_map(|three| braced_value(text, three)));
    let Some((header, block)) = first_braced_block(text, &parsed.tokens) else { return };
    let is_effect = |finding: &Finding| {
        let is_open_block = finding.category() == Category::Blocks
            && finding.span.is_some_and(|span| span.contains(header));
        let is_on_brace = finding.span.is_some_and(|span| span.of(text) == "}");
        finding.is_error() && (is_open_block || is_on_brace)
    };
    if parsed.findings.iter().any(is_effect) {
        parsed.findings = vec![Problem::BracedBlock.error(block.part(0..1))];
        parsed.has_hidden_code = true;
    } else {
        parsed.findings.push(Problem::BracedBlock.warning(block.part(0..1)));
    }
}

fn rebracketed(braced: Span, opener: &str, closer: &str) -> [Edit; 2] {
    let last = braced.len() - 1;
    [Edit::replace(braced.part(0..1), opener), Edit::replace(braced.part(last..last + 1), closer)]
}

/// `100 - {2 * x} + 5` parses, with the `+` as a sign.
fn braced_value(text: &str, tokens: &[Token]) -> Option<Finding> {
    let &[(before, _), (Kind::Comment, braced), (Kind::Plus | Kind::Minus, _)] = tokens else {
        return None;
    };
    let wants_value =
        before == Kind::Arrow || before.prints() || (before.is_operator() && !before.is_name());
    let inside = tokenize(text, inside_braces(text, braced)?);
    let is_sum = inside.iter().any(|token| token.0.is_operator() && !token.0.is_word());
    (wants_value && is_sum)
        .then(|| Problem::BracedValue.warning(braced).fixed_by(rebracketed(braced, "(", ")")))
}

/// The `{1, 2}` of `v ← {1, 2}`, if the finding is that the arrow has no value.
fn list_after(text: &str, tokens: &[Token], finding: &Finding) -> Option<Span> {
    let Problem::MissingValue { .. } = finding.problem else { return None };
    let missing = finding.span?.end();
    let next = tokens.partition_point(|token| token.1.start() < missing);
    let [(Kind::Arrow | Kind::Equal | Kind::ColonEquals, _), (Kind::Comment, list)] =
        *tokens.get(next.checked_sub(1)?..=next)?
    else {
        return None;
    };
    let items = tokenize(text, inside_braces(text, list)?);
    items.iter().any(|token| token.0 == Kind::Comma).then_some(list)
}

/// A comment of commands that is all there is to a block, or that opens as `então {` does, after
/// the block's first word.
fn first_braced_block(text: &str, tokens: &[Token]) -> Option<(Span, Span)> {
    let (mut line_start, mut is_new_line) = (None, true);
    for (at, token) in tokens.iter().enumerate() {
        if !token.0.is_layout() && std::mem::take(&mut is_new_line) {
            line_start = Some(*token);
        }
        is_new_line |= token.0 == Kind::Newline;
        let Some(inside) = inside_braces(text, token.1) else { continue };
        let Some((_, header)) = line_start.take().filter(|first| opens_block(first.0)) else {
            continue;
        };
        let ends_header = !tokens[at - 1].0.is_layout()
            && inside.of(text).trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
        let next = tokens[at..].iter().find(|token| !token.0.is_layout());
        let is_whole_block = next.is_none_or(|next| ends_block(next.0));
        if (ends_header || is_whole_block) && starts_with_command(inside.of(text)) {
            return Some((header, token.1));
        }
    }
    None
}

fn inside_braces(text: &str, comment: Span) -> Option<Span> {
    let inside = comment.of(text).strip_prefix('{')?.strip_suffix('}')?;
    Some(comment.part(1..1 + inside.len()))
}

fn opens_block(first: Kind) -> bool {
    use Word::*;
    matches!(first, Kind::Word(If | Else | While | For | Repeat | Function | Procedure | Program))
}

fn ends_block(first: Kind) -> bool {
    use Word::*;
    matches!(first, Kind::Word(Else | End | EndIf | EndWhile | EndFor | Next | To))
}

/// Whether the first line is one. A comment that lacks its `}` has commands too, after its prose.
fn starts_with_command(comment: &str) -> bool {
    let line = comment.trim_start().split(['\r', '\n', '{']).next().unwrap_or_default();
    let tokens =
        logical_lines(line, &tokenize(line, Span::covering(line))).pop().unwrap_or_default();
    let is_from_c = matches!(
        tokens[..],
        [
            (Kind::Name, _),
            (Kind::Plus | Kind::Minus | Kind::Times, _),
            (Kind::Plus | Kind::Minus | Kind::Equal, _),
            ..
        ]
    );
    // Any lone word parses, as a call.
    is_from_c
        || (tokens.len() > 1
            && past_limits(&tokens).is_none()
            && Grammar::new(line).read(&tokens, LineContext::Statements).stop.is_none())
}
