//! Small mistakes to plant in the solution: an operator, a constant, a dropped line.

use crate::program::Program;
use crate::source::{Edit, Source, Span, apply_edits, clip};
use crate::syntax::ast::{Arithmetic, BinaryOp, Comparison, Expr, ExprKind};

const MOST_MUTANTS: usize = 400;

pub(super) struct Mutant {
    edit: Edit,
    pub description: String,
}

impl Mutant {
    pub fn source(&self, solution: &Source) -> Source {
        Source::new(solution.name(), apply_edits(solution.text(), solution.whole(), [&self.edit]))
    }
}

/// `file` is the solution's own text, with which the program's source starts.
pub(super) fn of(solution: &Program, file: &Source) -> Vec<Mutant> {
    let mut all = Vec::new();
    solution.syntax.walk(&mut |statement| {
        if !file.whole().contains(statement.span) {
            return;
        }
        let quoted = |span: Span, edits: &[Edit]| clip(&apply_edits(file.text(), span, edits), 50);
        if statement.blocks().is_empty() {
            let description = format!(
                "linha {}: sem `{}`",
                file.line_number(statement.span),
                quoted(statement.span, &[])
            );
            all.push(Mutant { edit: Edit::delete(statement.span), description });
        }
        for outer in statement.expressions() {
            outer.walk(&mut |expr| {
                all.extend(changes(expr).into_iter().map(|edit| {
                    let around = if outer.span.len() < 50 { outer.span } else { expr.span };
                    let (before, after) =
                        (quoted(around, &[]), quoted(around, std::slice::from_ref(&edit)));
                    Mutant {
                        description: format!(
                            "linha {}: `{after}` em vez de `{before}`",
                            file.line_number(edit.span)
                        ),
                        edit,
                    }
                }));
            });
        }
    });
    // Compiling each costs by the size of the file.
    let most = MOST_MUTANTS.min(20_000_000 / (file.text().len() + 1)).max(1);
    let stride = all.len().div_ceil(most).max(1);
    all.into_iter().step_by(stride).collect()
}

fn changes(expr: &Expr) -> Vec<Edit> {
    let (span, others): (Span, Vec<String>) = match &expr.kind {
        ExprKind::Integer(n) => (expr.span, vec![(n + 1_u8).to_string(), (n - 1_u8).to_string()]),
        // Writing `2` for `2.0` makes a division whole.
        ExprKind::Real(x) => (expr.span, vec![format!("{:?}", x + 1.0), format!("{}", x.trunc())]),
        ExprKind::Logical(truth) => {
            (expr.span, vec![if *truth { "falso" } else { "verdadeiro" }.into()])
        }
        ExprKind::Binary(binary) => {
            (binary.op_span, other_operators(binary.op).iter().map(|&other| other.into()).collect())
        }
        _ => return Vec::new(),
    };
    others.into_iter().map(|other| Edit::replace(span, other)).collect()
}

fn other_operators(op: BinaryOp) -> &'static [&'static str] {
    match op {
        BinaryOp::And => &["ou"],
        BinaryOp::Or => &["e"],
        BinaryOp::Comparison(Comparison::Equal) => &["<>"],
        BinaryOp::Comparison(Comparison::NotEqual) => &["="],
        BinaryOp::Comparison(Comparison::Less) => &["<=", ">"],
        BinaryOp::Comparison(Comparison::LessOrEqual) => &["<", "="],
        BinaryOp::Comparison(Comparison::Greater) => &[">=", "<"],
        BinaryOp::Comparison(Comparison::GreaterOrEqual) => &[">", "="],
        BinaryOp::Arithmetic(Arithmetic::Add) => &["-"],
        BinaryOp::Arithmetic(Arithmetic::Subtract | Arithmetic::Multiply) => &["+"],
        BinaryOp::Arithmetic(Arithmetic::Divide | Arithmetic::Div | Arithmetic::Power) => &["*"],
        BinaryOp::Arithmetic(Arithmetic::Mod) => &["/"],
    }
}
