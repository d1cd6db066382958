//! `\n` and `/n`, which end a line in other languages. Here that is what `imprimaln` does.

use super::lexer::unquoted;
use super::lines::{Vocabulary, net_depth, span_of};
use super::token::{Kind, Token, Word};
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Source, Span};

const CODE: &str = r"\n";
/// A longer statement gets the message without a fix.
const MOST_TOKENS: usize = 200;

/// The error for the first such code outside quotes in an `imprima`, or else the warning for one inside.
pub(super) fn in_line(
    source: &Source,
    tokens: &[Token],
    vocabulary: &Vocabulary,
) -> Option<Finding> {
    let whole = span_of(tokens);
    if let written @ (CODE | "/n") = source.slice(whole) {
        let fix = Edit::replace(whole, Word::PrintLine.spelling());
        return Some(
            Problem::LineBreakCode { written: written.to_owned() }.error(whole).fixed_by([fix]),
        );
    }
    let line = Printing { source, vocabulary, tokens };
    let outside = (1..tokens.len()).find_map(|at| line.code_outside(at));
    let finding = match outside {
        Some(span) if line.tokens[0].0.prints() => {
            Problem::LineBreakCode { written: source.slice(span).to_owned() }.error(span)
        }
        _ => Problem::LineBreakInText
            .warning(tokens.iter().find_map(|&token| line.code_inside(token))?),
    };
    let fix = line.split().map(|lines| Edit::replace(span_of(tokens), lines));
    Some(finding.fixed_by(fix))
}

struct Printing<'p> {
    source: &'p Source,
    vocabulary: &'p Vocabulary,
    tokens: &'p [Token],
}

impl Printing<'_> {
    /// The code that starts at this token. `soma /n` is a division if the program has an `n`.
    fn code_outside(&self, at: usize) -> Option<Span> {
        let [before, slash, letter] = *self.tokens.get(at - 1..at + 2)? else { return None };
        let span = slash.1.to(letter.1);
        let follows_number =
            at > 1 && (before.0.is_name() || before.0.is_number() || before.0.closes());
        // `imprimaln` already ends its line, so there an unknown `n` is likelier a variable never given a value.
        let may_divide = self.vocabulary.knows("n")
            || before.1.end() == span.start()
            || matches!(self.tokens[0].0, Kind::Word(Word::PrintLine | Word::WriteLine));
        match self.source.slice(span) {
            CODE => Some(span),
            "/n" if !follows_number || !may_divide => Some(span),
            _ => None,
        }
    }

    /// `(s\n)` and `C:\notas` mean something else.
    fn code_inside(&self, (kind, span): Token) -> Option<Span> {
        let text = Some(self.source.slice(span)).filter(|_| kind == Kind::Text)?;
        let (before, after) = text.split_once(CODE)?;
        let last_word = before.rsplit(|c: char| !c.is_alphanumeric() && c != ':').next()?;
        let is_choice = matches!(last_word, "s" | "S" | "y" | "Y") || after.starts_with("ão");
        let is_drive = matches!(last_word, "c:" | "C:" | "d:" | "D:");
        let has_other_codes =
            text.matches('\\').count() > text.matches(CODE).count() + text.matches(r"\t").count();
        let is_path = has_other_codes
            || (is_drive && (!before.contains(' ') || after.starts_with(char::is_alphabetic)));
        (!is_choice && !is_path).then(|| span.part(before.len()..before.len() + CODE.len()))
    }

    /// The statement as one `imprimaln` for each line that it was meant to end. Nothing if a code is
    /// inside a calculation.
    fn split(&self) -> Option<String> {
        let mut lines: Vec<Vec<String>> = vec![Vec::new()];
        for item in self.items()? {
            match item {
                Item::Break => lines.push(Vec::new()),
                Item::Value(&[token]) if self.code_inside(token).is_some() => {
                    let literal = self.source.slice(token.1);
                    let (opener, closer) = (literal.chars().next()?, literal.chars().next_back()?);
                    for (at, part) in unquoted(literal).split(CODE).enumerate() {
                        lines.extend((at > 0).then(Vec::new));
                        lines
                            .last_mut()?
                            .extend((!part.is_empty()).then(|| format!("{opener}{part}{closer}")));
                    }
                }
                Item::Value(tokens)
                    if tokens.iter().any(|&token| self.code_inside(token).is_some()) =>
                {
                    return None;
                }
                Item::Value(tokens) => {
                    lines.last_mut()?.push(self.source.slice(span_of(tokens)).to_owned())
                }
            }
        }
        let statement = |word: &str, items: &[String]| {
            format!("{word} {}", items.join(", ")).trim_end().to_owned()
        };
        let rest = lines.pop()?;
        let mut statements: Vec<String> =
            lines.iter().map(|items| statement("imprimaln", items)).collect();
        if matches!(self.tokens[0].0, Kind::Word(Word::PrintLine | Word::WriteLine)) {
            statements.push(statement("imprimaln", &rest));
        } else if !rest.is_empty() {
            statements.push(statement("imprima", &rest));
        }
        Some(statements.join(&self.source.line_break_like(self.tokens[0].1)))
    }

    /// What is between the commas and the codes.
    fn items(&self) -> Option<Vec<Item<'_>>> {
        let (mut start, mut end) = (1, self.tokens.len());
        end -= usize::from(self.tokens[end - 1].0 == Kind::Semicolon);
        let closes_first = |&at: &usize| net_depth(&self.tokens[1..=at]) == 0;
        if !self.tokens[0].0.prints() || end > MOST_TOKENS {
            return None;
        } else if self.tokens[1].0 == Kind::OpenParen
            && (1..end).find(closes_first) == Some(end - 1)
        {
            (start, end) = (2, end - 1);
        }
        let (mut items, mut at) = (Vec::new(), start);
        while at <= end {
            let is_code = self.code_outside(at).is_some();
            let is_outermost = net_depth(&self.tokens[start..at]) == 0;
            if is_code && !is_outermost {
                return None;
            }
            if at == end || is_code || (is_outermost && self.tokens[at].0 == Kind::Comma) {
                let mut value = &self.tokens[start..at];
                // In `'a' + \n + 'b'`, the signs only held the code on.
                while let [(Kind::Plus, _), rest @ ..] | [rest @ .., (Kind::Plus, _)] = value {
                    value = rest;
                }
                items.extend((!value.is_empty()).then_some(Item::Value(value)));
                items.extend(is_code.then_some(Item::Break));
                at += usize::from(is_code);
                start = at + 1;
            }
            at += 1;
        }
        Some(items)
    }
}

enum Item<'t> {
    Value(&'t [Token]),
    Break,
}
