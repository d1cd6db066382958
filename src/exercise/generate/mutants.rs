//! Small mistakes to plant in the solution: an operator, a constant, a dropped line.
//!
//! Cases that tell every such mutant from the solution are likely to catch students' slips too.

use crate::program::Program;
use crate::source::{Span, apply_edits, clip};
use crate::tree::{
    Arithmetic, BinaryOp, Change, Comparison, ExprId, ExprKind, StatementKind, Term, Tree,
};

const MOST_MUTANTS: usize = 400;
/// Building a mutant costs by the size of the solution, so this many bytes are built in all.
const MOST_BYTES_BUILT: usize = 20_000_000;
/// How much of the program a description quotes.
const QUOTED_LENGTH: usize = 50;

pub(super) struct Mutant {
    pub change: Change,
    /// The code that a description quotes.
    context: Span,
}

impl Mutant {
    /// Whether it drops an `imprima` that has only quoted text.
    pub fn drops_wording(&self, tree: &Tree) -> bool {
        let Change::Remove(statement) = self.change else { return false };
        let StatementKind::Print { items, .. } = &tree[statement].kind else { return false };
        items.iter().all(|&item| matches!(tree[item].kind, ExprKind::Text(_)))
    }

    /// ``linha 3: `n > 0` em vez de `n >= 0` ``.
    pub fn describe(&self, solution: &Program) -> String {
        let file = &solution.sources.own;
        let edits = self.change.edits(&solution.tree, file);
        let line = file.line_number(edits[0].span);
        let before = clip(file.slice(self.context), QUOTED_LENGTH);
        if let Change::Remove(_) = self.change {
            return format!("linha {line}: sem `{before}`");
        }
        let after = clip(&apply_edits(file.text(), self.context, &edits), QUOTED_LENGTH);
        format!("linha {line}: `{after}` em vez de `{before}`")
    }
}

/// The mutants of the solution's own file. If there are too many, an even sample of them.
pub(super) fn of(solution: &Program) -> Vec<Mutant> {
    let tree = &solution.tree;
    let mut all = Vec::new();
    for id in tree.all_statements() {
        let statement = &tree[id];
        if !statement.span.is_in_own_file() {
            continue;
        }
        if statement.is_simple() {
            all.push(Mutant { change: Change::Remove(id), context: statement.span });
        }
        for outer in tree.outer_exprs(id) {
            for part in tree.expr_and_descendants(outer) {
                let quoted = if tree[outer].span.len() < QUOTED_LENGTH { outer } else { part };
                for change in changes(part, &tree[part].kind) {
                    all.push(Mutant { change, context: tree[quoted].span });
                }
            }
        }
    }
    let most = (MOST_BYTES_BUILT / (solution.sources.own.text().len() + 1)).clamp(1, MOST_MUTANTS);
    let stride = all.len().div_ceil(most).max(1);
    all.into_iter().step_by(stride).collect()
}

fn changes(expr: ExprId, kind: &ExprKind) -> Vec<Change> {
    match kind {
        ExprKind::Integer(n) => {
            vec![
                Change::Replace(expr, Term::Integer(n + 1_u8)),
                Change::Replace(expr, Term::Integer(n - 1_u8)),
            ]
        }
        // Writing `2` for `2.0` makes a division whole.
        ExprKind::Real(x) if let Ok(whole) = x.trunc().to_string().parse() => {
            vec![
                Change::Replace(expr, Term::Real(x + 1.0)),
                Change::Replace(expr, Term::Integer(whole)),
            ]
        }
        ExprKind::Logical(truth) => vec![Change::Replace(expr, Term::Logical(!truth))],
        ExprKind::Binary(binary) => {
            mistaken_for(binary.op).into_iter().map(|other| Change::Operator(expr, other)).collect()
        }
        _ => Vec::new(),
    }
}

/// The operators that a beginner might write in place of this one.
fn mistaken_for(op: BinaryOp) -> Vec<BinaryOp> {
    use Arithmetic::{Add, Div, Divide, Mod, Multiply, Power, Subtract};
    use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};

    match op {
        BinaryOp::And => vec![BinaryOp::Or],
        BinaryOp::Or => vec![BinaryOp::And],
        BinaryOp::Comparison(comparison) => {
            let others = match comparison {
                Equal => vec![NotEqual],
                NotEqual => vec![Equal],
                Less => vec![LessOrEqual, Greater],
                LessOrEqual => vec![Less, Equal],
                Greater => vec![GreaterOrEqual, Less],
                GreaterOrEqual => vec![Greater, Equal],
            };
            others.into_iter().map(BinaryOp::Comparison).collect()
        }
        BinaryOp::Arithmetic(arithmetic) => vec![BinaryOp::Arithmetic(match arithmetic {
            Add => Subtract,
            Subtract | Multiply => Add,
            Divide | Div | Power => Multiply,
            Mod => Divide,
        })],
    }
}

#[cfg(test)]
mod tests {
    use crate::program::{Options, Program, Script, compile};
    use crate::source::{Span, apply_edits};

    /// Every operator beside every other that binds differently, with signs, brackets and blocks.
    const PRECEDENCES: &str = "\
        leia a, b, c
        imprimaln a - b * c, ' ', a * b - c, ' ', a / b ^ 2 * c, ' ', -a ^ 2 * b, ' ', 2 ^ b ^ 2
        imprimaln 0 ^ 2, ' ', a - 0 * b, ' ', 2 ^ -a * b, ' ', 100 - (a - b * c) * abs(a - b mod c)
        imprimaln (a > b) ou (b > c) e não (a = c) ou falso, verdadeiro ou falso e falso e não verdadeiro
        p ← a > b
        imprimaln p&&falso||p, a%b
        para i ← 0 até 2 faça
            se i * 2 + 1 <= a - b * 1 então
                imprimaln 7 / 2.0 * i
            senão
                imprimaln 90 div 7 div 2
            fim se
        próximo i";

    fn behaviour(program: &Program) -> (String, Option<String>) {
        let outcome = program.run(&Script::typing([7, 3, 2, 1, 5, 9, 4, 6, 8]));
        (outcome.output, outcome.error.map(|error| error.code()))
    }

    #[test]
    fn a_changed_tree_behaves_as_its_edited_text_does() {
        let options = Options { max_steps: Some(20_000), ..Options::default() };
        let examples = crate::examples::ALL.iter().map(|example| example.text);
        for text in examples.chain([PRECEDENCES]) {
            let solution = compile("p", text, &options).unwrap();
            let mutants = super::of(&solution);
            assert!(!mutants.is_empty());
            for mutant in mutants {
                let edited = apply_edits(
                    text,
                    Span::covering(text),
                    &mutant.change.edits(&solution.tree, &solution.sources.own),
                );
                assert_eq!(
                    behaviour(&solution.changed(std::slice::from_ref(&mutant.change), &options)),
                    behaviour(&compile("p", &edited, &options).unwrap()),
                    "{}",
                    mutant.describe(&solution)
                );
            }
        }
    }
}
