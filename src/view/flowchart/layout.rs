//! A figure for each kind of statement. Each keeps to its own box and routes its lines around the
//! boxes inside it, which is why nothing ever overlaps.

use super::geometry::{Figure, GAP, Shape, ShapeKind};
use crate::source::{Source, Span};
use crate::tree::{
    Block, Branch, Callee, Counting, ExprId, ExprKind, Routine, StatementId, StatementKind, Tree,
    UnaryOp,
};
use crate::view::one_line;

const YES: &str = "Sim";
const NO: &str = "Não";
/// Room for a label beside a decision's corner.
const LABEL: i32 = 40;

pub(super) fn routine(source: &Source, tree: &Tree, routine: &Routine) -> Figure {
    let mut builder = FigureBuilder { source, tree, connectors: 0, exit: None };
    let start = match &routine.signature {
        Some(signature) => builder.text(signature.name.span.to(signature.span)),
        None => "Início".to_owned(),
    };
    let end = if routine.is_function() { "Fim: devolve resultado" } else { "Fim" };

    let mut figure = Figure { is_dead_end: true, ..Figure::default() };
    figure.add_shape(Shape::new(ShapeKind::Terminal, &start));
    figure.append(builder.block(&routine.body));
    if !figure.is_dead_end {
        figure.add_shape(Shape::new(ShapeKind::Terminal, end));
    }
    figure
}

struct FigureBuilder<'d> {
    source: &'d Source,
    tree: &'d Tree,
    /// How many connectors have been given a letter.
    connectors: u32,
    /// The connector by which `interrompa` leaves the innermost loop, once one needs it.
    exit: Option<String>,
}

/// A `para` as textbooks spell it out.
struct SpeltOutCounting {
    start: String,
    test: String,
    step: String,
}

impl FigureBuilder<'_> {
    fn text(&self, span: Span) -> String {
        one_line(self.source, span)
    }

    fn expr_text(&self, expr: ExprId) -> String {
        self.text(self.tree[expr].span)
    }

    fn question(&self, condition: ExprId) -> Shape {
        let condition = self.expr_text(self.tree.without_parentheses(condition));
        Shape::new(ShapeKind::Decision, &format!("{condition}?"))
    }

    fn block(&mut self, block: &Block) -> Figure {
        let mut figure = Figure::default();
        for &statement in block {
            self.statement(statement, &mut figure);
        }
        figure
    }

    fn statement(&mut self, id: StatementId, figure: &mut Figure) {
        let statement = &self.tree[id];
        let mut add_line = |kind: ShapeKind| {
            figure.add_shape(Shape::new(kind, &self.text(statement.span)));
            figure.is_dead_end = kind == ShapeKind::Terminal;
        };
        match &statement.kind {
            StatementKind::Read { .. } => add_line(ShapeKind::Input),
            StatementKind::Print { .. } => add_line(ShapeKind::Output),
            StatementKind::Call(_) => add_line(ShapeKind::Call),
            StatementKind::Assign { .. } if self.calls_subprogram(id) => add_line(ShapeKind::Call),
            StatementKind::Assign { .. } | StatementKind::Broken(_) => add_line(ShapeKind::Process),
            StatementKind::Return(_) => add_line(ShapeKind::Terminal),
            StatementKind::Break => {
                figure.add_shape(Shape::new(ShapeKind::Connector, &self.exit_letter()));
                figure.is_dead_end = true;
            }
            StatementKind::If { branches, otherwise } => {
                figure.append(self.decision(branches, otherwise))
            }
            StatementKind::While { condition, body } => {
                let (body, exit) = self.loop_body(body);
                figure.append(test_first(self.question(*condition), body));
                add_exit(figure, exit);
            }
            StatementKind::Repeat { body, until, .. } => {
                let (body, exit) = self.loop_body(body);
                figure.append(test_last(body, self.question(*until)));
                add_exit(figure, exit);
            }
            StatementKind::For { range, body } => {
                let (mut body, exit) = self.loop_body(body);
                let SpeltOutCounting { start, test, step } = self.spell_out(range);
                figure.add_shape(Shape::new(ShapeKind::Process, &start));
                if !body.is_dead_end {
                    body.add_shape(Shape::new(ShapeKind::Process, &step));
                }
                figure.append(test_first(Shape::new(ShapeKind::Decision, &test), body));
                add_exit(figure, exit);
            }
        }
    }

    fn calls_subprogram(&self, statement: StatementId) -> bool {
        let calls = self.tree.calls_in_statement(statement);
        calls.into_iter().any(|call| matches!(self.tree[call].callee, Callee::Subprogram(_)))
    }

    /// A loop's body, and the letter of the connector by which it is left, if it has an `interrompa`.
    fn loop_body(&mut self, body: &Block) -> (Figure, Option<String>) {
        let outer_exit = self.exit.take();
        let body = self.block(body);
        (body, std::mem::replace(&mut self.exit, outer_exit))
    }

    /// A to Z, and then numbers.
    fn exit_letter(&mut self) -> String {
        let letter = self.exit.get_or_insert_with(|| {
            self.connectors += 1;
            match ('A'..='Z').nth(self.connectors as usize - 1) {
                Some(letter) => letter.to_string(),
                None => self.connectors.to_string(),
            }
        });
        letter.clone()
    }

    fn decision(&mut self, branches: &[Branch], otherwise: &Block) -> Figure {
        let mut arms = Vec::new();
        for branch in branches {
            arms.push((self.question(branch.condition), self.block(&branch.body)));
        }
        let otherwise = self.block(otherwise);
        match <[_; 1]>::try_from(arms) {
            Ok([(question, then)]) if otherwise.height == 0 => bypass(question, then),
            Ok([(question, then)]) => fork(question, then, otherwise),
            Err(several) => ladder(several, otherwise),
        }
    }

    fn spell_out(&self, range: &Counting) -> SpeltOutCounting {
        let tree = self.tree;
        let counter = &range.counter.written;
        let is_number =
            |expr: ExprId| matches!(tree[expr].kind, ExprKind::Integer(_) | ExprKind::Real(_));
        let (relation, next) = match range.step {
            None if let ExprKind::Text(_) = tree[range.start].kind => {
                ("<=", format!("chr(ord({counter}) + 1)"))
            }
            None => ("<=", format!("{counter} + 1")),
            Some(step) => match tree[step].kind {
                ExprKind::Unary(UnaryOp::Minus, size) if is_number(size) => {
                    (">=", format!("{counter} - {}", self.expr_text(size)))
                }
                _ if is_number(step) => ("<=", format!("{counter} + {}", self.expr_text(step))),
                // Its sign is known only while running.
                _ => ("não passou de", format!("{counter} + {}", self.expr_text(step))),
            },
        };
        SpeltOutCounting {
            start: format!("{counter} ← {}", self.expr_text(range.start)),
            test: format!("{counter} {relation} {}?", self.expr_text(range.end)),
            step: format!("{counter} ← {next}"),
        }
    }
}

/// Below a loop, the connector that its `interrompa` leads to.
fn add_exit(figure: &mut Figure, letter: Option<String>) {
    if let Some(letter) = letter {
        figure.add_shape(Shape::new(ShapeKind::Connector, &letter));
    }
}

/// `se` alone: `Sim` goes down, and `Não` around.
fn bypass(question: Shape, then: Figure) -> Figure {
    let mut figure = Figure::default();
    let (y, reach) = figure.add_shape(question);
    figure.leave_down(YES);
    figure.append(then);
    figure.extend_to(figure.height + GAP);
    let rail = (figure.right + GAP).max(reach.0 + LABEL);
    figure.arrow([(reach.0, y), (rail, y), (rail, figure.height), (0, figure.height)]).label =
        Some(NO);
    Figure { is_dead_end: false, ..figure }
}

/// `se` and `senão`, side by side.
fn fork(question: Shape, then: Figure, otherwise: Figure) -> Figure {
    let mut figure = Figure::default();
    let (y, reach) = figure.add_shape(question);
    let top = figure.height - GAP / 2;
    figure.height = top + then.height.max(otherwise.height).max(GAP) + GAP;
    figure.is_dead_end = then.is_dead_end && otherwise.is_dead_end;
    for (side, inner_extent, label, arm) in
        [(-1, then.right, YES, then), (1, otherwise.left, NO, otherwise)]
    {
        let x = side * (inner_extent + GAP / 2).max(reach.0 + LABEL);
        figure.line([(side * reach.0, y), (x, y), (x, top)]).label = Some(label);
        if !arm.is_dead_end {
            figure.line([(x, top + arm.height), (x, figure.height), (0, figure.height)]);
        }
        figure.place(arm, (x, top));
    }
    figure
}

/// A chain of `senão se`: the questions go down the axis, and each answer stands to the right of its own.
fn ladder(arms: Vec<(Shape, Figure)>, otherwise: Figure) -> Figure {
    let mut figure = Figure::default();
    // The answers share one axis, far enough right for all of them, and their flows join on one rail.
    let mut x = 0;
    for (question, arm) in &arms {
        x = x.max(question.reach.0 + LABEL.max(arm.left / 2)).max(arm.left + LABEL + GAP / 2);
    }
    let widest = arms.iter().map(|(_, arm)| x + arm.right).max().unwrap_or(0);
    let rail = widest.max(otherwise.right) + GAP;
    let mut first_exit = None;
    for (question, arm) in arms {
        let (y, reach) = figure.add_shape(question);
        // An answer that is clear of its question can start level with it.
        let top = if x - arm.left >= reach.0 + GAP / 2 { y } else { figure.height - GAP / 2 };
        let bottom = (top + arm.height).max(figure.height) + GAP / 2;
        figure.line([(reach.0, y), (x, y), (x, top)]).label = Some(YES);
        if !arm.is_dead_end {
            figure.line([(x, top + arm.height), (x, bottom), (rail, bottom)]);
            first_exit.get_or_insert(bottom);
        }
        figure.place(arm, (x, top));
        figure.leave_down(NO);
        figure.extend_to(bottom);
    }
    figure.append(otherwise);
    figure.extend_to(figure.height + GAP);
    if let Some(y) = first_exit {
        figure.arrow([(rail, y), (rail, figure.height), (0, figure.height)]);
        figure.is_dead_end = false;
    }
    figure
}

/// `enquanto`: the way back is on the left, and the way out on the right.
fn test_first(question: Shape, body: Figure) -> Figure {
    let mut figure = Figure::default();
    figure.extend_to(GAP);
    let (y, reach) = figure.add_shape(question);
    figure.leave_down(YES);
    figure.append(body);
    let back = -figure.left - GAP;
    let out = (figure.right + GAP).max(reach.0 + LABEL);
    let bottom = figure.height + 2 * GAP / 3;
    if !figure.is_dead_end {
        figure.arrow([(0, figure.height), (0, bottom), (back, bottom), (back, GAP), (0, GAP)]);
    }
    let height = bottom + 2 * GAP / 3;
    figure.line([(reach.0, y), (out, y), (out, height), (0, height)]).label = Some(NO);
    Figure { height, is_dead_end: false, ..figure }
}

/// `repita`.
fn test_last(body: Figure, question: Shape) -> Figure {
    let mut figure = Figure::default();
    figure.extend_to(GAP);
    figure.append(body);
    let (y, reach) = figure.add_shape(question);
    let back = (-figure.left - GAP).min(-reach.0 - LABEL);
    figure.arrow([(-reach.0, y), (back, y), (back, GAP), (0, GAP)]).label = Some(NO);
    figure.leave_down(YES);
    figure
}
