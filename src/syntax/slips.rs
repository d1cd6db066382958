//! Forms that the grammar accepts although an exam would mark them wrong. Each comes with a certain fix.

use super::ast::{ExprSyntax, StatementForm};
use super::line::LineKind;
use super::lines::{after_target, span_of};
use super::token::{Kind, Token, Word};
use crate::diagnostic::{Finding, Problem};
use crate::source::{Edit, Source, Span, fold};

pub(super) fn in_comments(text: &str, tokens: &[Token]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for &(kind, span) in tokens {
        let comment = span.of(text);
        if kind != Kind::Comment || !comment.starts_with("/*") {
            continue;
        }
        let (opener, closer) = (span.part(0..2), span.part(span.len() - 2..span.len()));
        let mut finding = Problem::ForeignComment.warning(opener);
        // A `}` inside would end the new comment early.
        if !comment.contains('}') {
            finding = finding.fixed_by([Edit::replace(opener, "{"), Edit::replace(closer, "}")]);
        }
        findings.push(finding);
    }
    findings
}

/// The slips of a line that parses as `kind`.
pub(super) fn in_line(source: &Source, mut tokens: &[Token], kind: &LineKind) -> Vec<Finding> {
    let mut slips = Slips { source, found: Vec::new() };
    if let [statement @ .., (Kind::Semicolon, span)] = tokens {
        slips.found.push(Problem::Semicolon.warning(*span).fixed_by([Edit::delete(*span)]));
        tokens = statement;
    }
    // Which token stands for the arrow.
    let mut assignment = None;
    match kind {
        LineKind::Simple(StatementForm::Read { prompt, targets })
            if tokens[0].0 != Kind::Word(Word::Read) =>
        {
            slips.read_as_function(span_of(tokens), prompt, targets[0].span);
            return slips.found;
        }
        LineKind::Simple(StatementForm::Assign { .. }) => {
            assignment = after_target(tokens);
            slips.found.extend(floor_division(source, tokens));
        }
        LineKind::Simple(StatementForm::Print { .. }) => slips.print_word(tokens[0]),
        LineKind::Simple(StatementForm::Return(_)) => slips.return_word(tokens[0]),
        LineKind::Simple(StatementForm::Call(call)) => slips.call_word(tokens[0].1, call.span),
        LineKind::If(_) | LineKind::ElseIf(_) => slips.last_word(tokens, Word::If),
        LineKind::While(_) => slips.last_word(tokens, Word::While),
        LineKind::For(_) => {
            assignment = Some(2);
            slips.last_word(tokens, Word::For);
        }
        _ => {}
    }
    for (at, &token) in tokens.iter().enumerate() {
        if Some(at) == assignment {
            slips.assignment(token, &tokens[at + 1..]);
        } else if is_percentage(source, tokens, at) {
            slips.found.push(Problem::PercentSign.warning(token.1));
        } else {
            slips.operator(token);
        }
    }
    slips.found
}

/// In `se … faça` closed by `fim enquanto`, the slip may be the `se`, and then `então` is no fix.
pub(super) fn drop_doubtful_words(findings: &mut Vec<Finding>) {
    let misclosed =
        findings.iter().filter(|found| matches!(found.problem, Problem::WrongCloser { .. }));
    let headers: Vec<Span> =
        misclosed.flat_map(|found| &found.related).map(|related| related.0).collect();
    findings.retain(|found| {
        !matches!(found.problem, Problem::WrongHeaderWord { .. })
            || !found.span.is_some_and(|span| headers.iter().any(|header| header.contains(span)))
    });
}

/// Whether the token `at` is a `%` that nobody means as `mod`: `10% + s`, `10% preço`, `7.5 % p`.
fn is_percentage(source: &Source, tokens: &[Token], at: usize) -> bool {
    let [before @ .., left] = &tokens[..at] else { return false };
    let [percent @ (Kind::Percent, _), right, rest @ ..] = &tokens[at..] else { return false };
    if [left, right].iter().any(|side| matches!(side.0, Kind::Text | Kind::Real))
        || is_share(source, before, &tokens[at + 1..])
    {
        return true;
    }
    let ends_number = left.0.is_number() && touch(left, percent);
    match right.0 {
        Kind::Plus => true,
        Kind::Minus => ends_number || rest.first().is_some_and(|next| !touch(right, next)),
        Kind::OpenParen => ends_number,
        kind => ends_number && !touch(percent, right) && !kind.is_number(),
    }
}

/// Whether what stands `before` a rate and `after` its `%` is as in `p - 10 % p`: a share of `p` taken from it, or added.
fn is_share(source: &Source, before: &[Token], after: &[Token]) -> bool {
    let is_paren = |token: &&Token| token.0 == Kind::OpenParen;
    let mut backwards = before.iter().rev().skip_while(is_paren);
    let after = &after[after.iter().take_while(is_paren).count()..];
    let (base, rest) = after.split_at(after_target(after).unwrap_or(after.len()));
    // `(m + n % m) % m` is how a remainder is kept positive.
    let next = rest.iter().find(|token| token.0 != Kind::CloseParen);
    if matches!(next, Some((Kind::Percent | Kind::Word(Word::Mod), _))) {
        return false;
    }
    let spelling = |token: &Token| fold(source.slice(token.1));
    matches!(backwards.next(), Some((Kind::Plus | Kind::Minus, _)))
        && base.first().is_some_and(|first| first.0.is_name())
        && backwards.take(base.len()).map(spelling).eq(base.iter().rev().map(spelling))
}

fn touch(first: &Token, second: &Token) -> bool {
    first.1.end() == second.1.start()
}

/// The `// 10` of `n ← n // 10`. Only the usual divisors count, unless the line would do nothing.
fn floor_division(source: &Source, tokens: &[Token]) -> Option<Finding> {
    let (&(last, last_span), value) = tokens.get(after_target(tokens)? + 1..)?.split_last()?;
    let is_one_operand = (value.is_empty() && last.is_name())
        || (value.first()?.0 == Kind::OpenParen && last == Kind::CloseParen);
    if !is_one_operand {
        return None;
    }
    let rest = last_span.end_point().to(source.line_of(last_span).end_point());
    let comment = source.slice(rest).trim_start();
    let divisor = comment.strip_prefix("//")?.trim();
    let does_nothing = value.is_empty() && source.slice(last_span) == source.slice(tokens[0].1);
    let is_divisor = ["2", "10", "100"].contains(&divisor)
        || (does_nothing && !divisor.is_empty() && !divisor.contains(' '));
    let slashes = rest.part(rest.len() - comment.len()..rest.len() - comment.len() + 2);
    is_divisor.then(|| {
        Problem::FloorDivision.warning(slashes).fixed_by([respell(source.text(), slashes, "div")])
    })
}

struct Slips<'s> {
    source: &'s Source,
    found: Vec<Finding>,
}

impl Slips<'_> {
    fn written(&self, span: Span) -> String {
        self.source.slice(span).to_owned()
    }

    fn replace(&mut self, problem: Problem, span: Span, meant: &str) {
        self.found.push(problem.warning(span).fixed_by([respell(self.source.text(), span, meant)]));
    }

    fn assignment(&mut self, (kind, span): Token, value: &[Token]) {
        // An arrow would make these look right, and they don't do what was meant.
        match (kind, value) {
            (Kind::Equal, [name, (Kind::Equal, second), ..])
                if name.0.is_name() && second.len() == 1 =>
            {
                return self.found.push(Problem::ChainedAssignment.warning(*second));
            }
            (Kind::Equal, [sign @ (Kind::Plus | Kind::Minus, _), next, ..])
                if touch(&(kind, span), sign) && (sign.0 == Kind::Plus || !touch(sign, next)) =>
            {
                let problem = Problem::SignAfterEquals { sign: self.written(sign.1) };
                return self.found.push(problem.warning(span.to(sign.1)));
            }
            _ => {}
        }
        let written = self.written(span);
        let problem = match kind {
            Kind::Arrow => return,
            Kind::Word(_) => Problem::WrongHeaderWord { opener: "para", written, meant: "←" },
            _ => Problem::AssignmentSymbol { written },
        };
        self.replace(problem, span, self.source.arrow());
    }

    fn operator(&mut self, (kind, span): Token) {
        let meant = match (kind, self.source.slice(span)) {
            (Kind::Equal, "==") => "=",
            (Kind::NotEqual, "!=") => "<>",
            (Kind::Percent, _) => "mod",
            (Kind::AndAnd, _) => "e",
            (Kind::OrOr, _) => "ou",
            _ => return,
        };
        self.replace(Problem::ForeignOperator { written: self.written(span), meant }, span, meant);
    }

    fn print_word(&mut self, (kind, span): Token) {
        let meant = match kind {
            Kind::Word(Word::Write) => "imprima",
            Kind::Word(Word::WriteLine) => "imprimaln",
            _ => return,
        };
        self.replace(Problem::ForeignPrint { written: self.written(span), meant }, span, meant);
    }

    fn return_word(&mut self, (kind, span): Token) {
        if kind == Kind::Word(Word::Returns) {
            let problem = Problem::ReturnWord { written: self.written(span) };
            self.replace(problem, span, Word::Return.spelling());
        }
    }

    fn call_word(&mut self, first: Span, call: Span) {
        if first.start() < call.start() {
            let problem = Problem::CallWord { written: self.written(first) };
            let fix = Edit::delete(first.to(call.start_point()));
            self.found.push(problem.warning(first).fixed_by([fix]));
        }
    }

    /// `se` may end in `então`; loops must end in `faça`.
    fn last_word(&mut self, tokens: &[Token], opener: Word) {
        let Some(&(last, span)) = tokens.last() else { return };
        let (right, wrong) =
            if opener == Word::If { (Word::Then, Word::Do) } else { (Word::Do, Word::Then) };
        let (opener, meant) = (opener.spelling(), right.spelling());
        if last == Kind::Word(wrong) {
            self.replace(
                Problem::WrongHeaderWord { opener, written: self.written(span), meant },
                span,
                meant,
            );
        } else if right == Word::Do && last != Kind::Word(right) {
            let fix = Edit::after(span, " faça");
            self.found
                .push(Problem::MissingDo { opener }.warning(span.end_point()).fixed_by([fix]));
        }
    }

    fn read_as_function(&mut self, statement: Span, prompt: &[ExprSyntax], target: Span) {
        let source = self.source;
        let mut meant = format!("leia {}", source.slice(target));
        if let (Some(first), Some(last)) = (prompt.first(), prompt.last()) {
            let mut question = source.slice(first.span.to(last.span)).to_owned();
            // Only inside parentheses may a statement go on in the next line.
            if question.contains(['\r', '\n']) {
                question = format!("({question})");
            }
            meant = format!("imprima {question}{}{meant}", source.line_break_like(statement));
        }
        self.found.push(
            Problem::ReadAsFunction.warning(statement).fixed_by([Edit::replace(statement, meant)]),
        );
    }
}

/// Puts `meant` in place of `span`, with spaces where a word would otherwise stick to its neighbours.
pub(crate) fn respell(text: &str, span: Span, meant: &str) -> Edit {
    let is_word = meant.starts_with(char::is_alphabetic);
    let is_symbol_now = !span.of(text).starts_with(char::is_alphabetic);
    let space = |neighbour: Option<char>| match neighbour {
        Some(c) if is_word && is_symbol_now && !c.is_whitespace() => " ",
        _ => "",
    };
    let (before, after) =
        (text[..span.start()].chars().next_back(), text[span.end()..].chars().next());
    Edit::replace(span, format!("{}{meant}{}", space(before), space(after)))
}
