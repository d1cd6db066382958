//! Makes changes on the text, and keeps its names, comments and layout.

use super::{Change, Gap, NewLine, Term};
use crate::source::{Edit, Source, Span};
use crate::syntax::line::BlockKind;
use crate::syntax::respell;
use crate::syntax::token::Word;
use crate::tree::{Branch, ExprId, LineId, StatementId, StatementKind, Tree};

impl Change {
    /// The same change, on the `file` that its nodes came from.
    pub fn edits(&self, tree: &Tree, file: &Source) -> Vec<Edit> {
        let writer = TextChanger { tree, file };
        match *self {
            Self::Replace(expr, ref term) => vec![writer.replace(expr, term)],
            Self::Operator(expr, op) => {
                let span = tree.as_binary(expr).map_or(tree[expr].span, |binary| binary.op_span);
                let edit = respell(file.text(), span, &writer.cased_like(span, op.symbol()));
                vec![writer.kept_from_arrow(edit)]
            }
            Self::Parenthesise { first, last } => {
                Edit::around(tree[first].span.to(tree[last].span), "(", ")").to_vec()
            }
            Self::Rename(place, variable) => {
                vec![Edit::replace(tree[place].name.span, &tree[variable].name.written)]
            }
            Self::Index(place, ref term) => {
                vec![Edit::after(tree[place].name.span, format!("[{}]", writer.term(term, '\'')))]
            }
            Self::Remove(statement) => vec![file.deletion(tree.extent(statement))],
            Self::Move(statement, gap) => writer.moved(statement, gap),
            Self::Swap(one, other) => {
                let (one, other) = (tree[one].span, tree[other].span);
                vec![Edit::replace(one, file.slice(other)), Edit::replace(other, file.slice(one))]
            }
            Self::Insert(ref line, gap) => {
                vec![writer.insert(&writer.line(line, gap.neighbour()), gap)]
            }
            Self::Rewrite(statement, ref line) => {
                vec![Edit::replace(tree[statement].span, writer.line(line, statement))]
            }
            Self::AppendItem(statement, ref term) => {
                let (last, item) = (tree.outer_exprs(statement).pop(), writer.term(term, '\''));
                Vec::from_iter(last.map(|last| Edit::after(tree[last].span, format!(", {item}"))))
            }
            Self::ToggleLineEnd(statement) => {
                let ends =
                    matches!(tree[statement].kind, StatementKind::Print { ends_line: true, .. });
                let word = if ends { Word::Print } else { Word::PrintLine };
                vec![writer.reword(writer.first_word(tree[statement].span), word.spelling())]
            }
            Self::Join { first, second } => {
                let otherwise = writer.cased_like(tree[second].span, "senão ");
                let closer = tree[first].landmarks.closer.map(|closer| file.deletion(closer));
                closer.into_iter().chain([Edit::before(tree[second].span, otherwise)]).collect()
            }
            Self::Split(line) => writer.split(line),
            Self::LastToOtherwise(statement) => {
                let last = writer.branches(statement).last();
                Vec::from_iter(last.map(|last| writer.reword(last.line, "senão")))
            }
            Self::TakeAsOtherwise { decision, count } => writer.take_as_otherwise(decision, count),
            Self::KeepAside { first, second } => {
                let StatementKind::Assign { value, .. } = tree[second].kind else {
                    return Vec::new();
                };
                let (name, value) = (tree.unused_name(tree[first].routine), tree[value].span);
                let line = format!("{name} {} {}", file.arrow(), file.slice(value));
                vec![writer.insert(&line, Gap::Before(first)), Edit::replace(value, name)]
            }
            Self::IfToWhile(statement) => writer.as_while(statement),
            Self::TestAtOtherEnd(statement, ref term) => writer.test_at_other_end(statement, term),
            Self::CountDown(statement) => {
                let last_bound = tree.outer_exprs(statement).pop();
                let step = writer.cased_like(tree[statement].span, " passo -1");
                Vec::from_iter(last_bound.map(|end| Edit::after(tree[end].span, step)))
            }
        }
    }
}

struct TextChanger<'w> {
    tree: &'w Tree,
    file: &'w Source,
}

impl TextChanger<'_> {
    fn replace(&self, expr: ExprId, term: &Term) -> Edit {
        let span = self.tree[expr].span;
        let quote = if self.file.slice(span).starts_with('"') { '"' } else { '\'' };
        let (before, after) = (&self.file.text()[..span.start()], &self.file.text()[span.end()..]);
        let space = |is_glued: bool| if is_glued { " " } else { "" };
        let text = format!(
            "{}{}{}",
            space(before.ends_with(char::is_alphanumeric)),
            self.term(term, quote),
            space(after.starts_with(char::is_alphanumeric))
        );
        self.kept_from_arrow(Edit::replace(span, text))
    }

    /// `x<-1` would be read as an assignment.
    fn kept_from_arrow(&self, Edit { span, mut text }: Edit) -> Edit {
        if text.starts_with('-') && self.file.text()[..span.start()].ends_with('<') {
            text.insert(0, ' ');
        }
        if text.ends_with('<') && self.file.text()[span.end()..].starts_with('-') {
            text.push(' ');
        }
        Edit { span, text }
    }

    fn term(&self, term: &Term, quote: char) -> String {
        let write = |inner: &Term| self.term(inner, quote);
        match *term {
            Term::Written(expr) => self.file.slice(self.tree[expr].span).to_owned(),
            Term::Place(place) => self.file.slice(self.tree[place].span).to_owned(),
            Term::Integer(ref number) => number.to_string(),
            Term::Real(number) => format!("{number:?}"),
            Term::Logical(truth) => Word::logical(truth).spelling().to_owned(),
            Term::Text(ref text) => {
                let quote = [quote, '\''].into_iter().find(|&own| !text.contains(own));
                format!("{0}{text}{0}", quote.unwrap_or('"'))
            }
            Term::Variable(variable) => self.tree[variable].name.written.clone(),
            Term::Cell(variable, ref index) => {
                format!("{}[{}]", self.tree[variable].name.written, write(index))
            }
            Term::Call(builtin, ref argument) => format!("{}({})", builtin.name(), write(argument)),
            Term::Not(ref operand) => format!("não {}", write(operand)),
            Term::Parenthesised(ref inner) => format!("({})", write(inner)),
            Term::Binary(ref left, op, ref right) => {
                format!("{} {} {}", write(left), op.symbol(), write(right))
            }
        }
    }

    fn line(&self, line: &NewLine, model: StatementId) -> String {
        let word = |word: &str| self.cased_like(self.tree[model].span, word);
        match *line {
            NewLine::Assign(variable, ref value) => {
                let name = &self.tree[variable].name.written;
                format!("{name} {} {}", self.file.arrow(), self.term(value, '\''))
            }
            NewLine::Read(variable) => {
                format!("{} {}", word("leia"), self.tree[variable].name.written)
            }
            NewLine::Print(variable) => {
                format!("{} {}", word("imprimaln"), self.tree[variable].name.written)
            }
            NewLine::EndLine => word("imprimaln"),
            NewLine::Break => word("interrompa"),
        }
    }

    /// `words` in capitals, if `model` starts with a word that is.
    fn cased_like(&self, model: Span, words: &str) -> String {
        let start = self.file.slice(self.first_word(model));
        let is_upper = !start.is_empty() && start.chars().all(char::is_uppercase);
        if is_upper && (start.len() > 1 || model.len() == 1) {
            words.to_uppercase()
        } else {
            words.to_owned()
        }
    }

    fn reword(&self, span: Span, words: &str) -> Edit {
        Edit::replace(span, self.cased_like(span, words))
    }

    fn first_word(&self, span: Span) -> Span {
        let text = self.file.slice(span);
        span.part(0..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
    }

    fn insert(&self, text: &str, gap: Gap) -> Edit {
        let extent = self.tree.extent(gap.neighbour());
        let line_break = self.file.line_break_like(extent);
        match gap {
            Gap::Before(_) => Edit::before(extent, format!("{text}{line_break}")),
            Gap::After(_) => Edit::after(self.file.end_of_line(extent), line_break + text),
        }
    }

    /// A comment on its last line goes with it.
    fn moved(&self, statement: StatementId, gap: Gap) -> Vec<Edit> {
        let extent = self.tree.extent(statement);
        let line_end = self.file.end_of_line(extent);
        let rest = self.file.slice(extent.gap_to(line_end)).trim_start();
        let whole = if rest.starts_with(['/', '{', '#']) { extent.to(line_end) } else { extent };
        let indented = |span: Span| format!("\n{}", self.file.indentation(span));
        let (old, new) = (indented(extent), indented(self.tree[gap.neighbour()].span));
        vec![
            self.file.deletion(whole),
            self.insert(&self.file.slice(whole).replace(&old, &new), gap),
        ]
    }

    fn branches(&self, statement: StatementId) -> &[Branch] {
        match &self.tree[statement].kind {
            StatementKind::If { branches, .. } => branches,
            _ => &[],
        }
    }

    fn split(&self, LineId { statement, branch }: LineId) -> Vec<Edit> {
        let Some(Branch { line, condition, .. }) = self.branches(statement).get(branch) else {
            return Vec::new();
        };
        let text = format!("{}{}se ", BlockKind::If.closer(), self.file.line_break_like(*line));
        vec![self.reword(line.to(self.tree[*condition].span.start_point()), &text)]
    }

    fn take_as_otherwise(&self, decision: StatementId, count: usize) -> Vec<Edit> {
        let (tree, file) = (self.tree, self.file);
        let Some(closer) = tree[decision].landmarks.closer else { return Vec::new() };
        let last = tree.statements_after(decision)[count - 1];
        let inner = self.branches(decision).iter().find_map(|branch| branch.body.first());
        let inner = inner.map_or("", |&inner| file.indentation(tree[inner].span));
        let step = inner.strip_prefix(file.indentation(closer)).unwrap_or_default();
        let taken = closer.gap_to(tree.extent(last).end_point());
        let lines =
            file.lines().filter(|line| taken.contains(line.start_point()) && line.len() > 0);
        let mut edits = Vec::from_iter(lines.map(|line| Edit::before(line, step)));
        let new_closer = file.line_break_like(closer) + file.slice(closer);
        edits.extend([
            self.reword(closer, "senão"),
            Edit::after(file.end_of_line(taken), new_closer),
        ]);
        edits
    }

    fn test_at_other_end(&self, statement: StatementId, condition: &Term) -> Vec<Edit> {
        let (head, condition) = (self.tree[statement].span, self.term(condition, '\''));
        let word = |word: &str| self.cased_like(head, word);
        let (opener, end, closer) = match self.tree[statement].kind {
            StatementKind::Repeat { until_line, .. } => {
                let opener = format!("{} {condition} {}", word("enquanto"), word("faça"));
                (opener, Some(until_line), word(BlockKind::While.closer()))
            }
            _ => (
                word("repita"),
                self.tree[statement].landmarks.closer,
                format!("{} {condition}", word("até")),
            ),
        };
        end.into_iter()
            .flat_map(|end| [Edit::replace(head, &opener), Edit::replace(end, &closer)])
            .collect()
    }

    fn as_while(&self, statement: StatementId) -> Vec<Edit> {
        let ([Branch { line, condition, .. }], Some(closer)) =
            (self.branches(statement), self.tree[statement].landmarks.closer)
        else {
            return Vec::new();
        };
        let after_condition = self.tree[*condition].span.end_point().to(*line);
        vec![
            self.reword(self.first_word(*line), "enquanto"),
            Edit::replace(after_condition, self.cased_like(*line, " faça")),
            self.reword(closer, BlockKind::While.closer()),
        ]
    }
}
