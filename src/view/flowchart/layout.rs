//! A figure for each kind of statement. Each keeps to its own box and routes its lines around the
//! boxes inside it, which is why nothing ever overlaps.

use super::geometry::{Figure, GAP, Shape, ShapeKind};
use crate::source::{Source, Span};
use crate::syntax::ast::{
    Block, Branch, Counting, Expr, ExprKind, Statement, StatementKind, Subprogram, Tree, UnaryOp,
};
use crate::view::one_line;

const YES: &str = "Sim";
const NO: &str = "Não";
/// Room for a label beside a decision's corner.
const LABEL: i32 = 40;

pub(super) fn routine(
    source: &Source,
    tree: &Tree,
    subprogram: Option<&Subprogram>,
    body: &Block,
) -> Figure {
    let mut drafter = Drafter { source, tree, connectors: 0, exit: None };
    let start = subprogram.map_or("Início".to_owned(), |subprogram| {
        drafter.text(subprogram.signature.name.span.to(subprogram.header))
    });
    let is_function = subprogram.is_some_and(|subprogram| subprogram.signature.is_function);

    let mut figure = Figure { is_dead_end: true, ..Figure::default() };
    figure.add_shape(Shape::new(ShapeKind::Terminal, &start));
    figure.append(drafter.block(body));
    if !figure.is_dead_end {
        figure.add_shape(Shape::new(
            ShapeKind::Terminal,
            if is_function { "Fim: devolve resultado" } else { "Fim" },
        ));
    }
    figure
}

struct Drafter<'d> {
    source: &'d Source,
    tree: &'d Tree,
    connectors: u32,
    /// The connector by which `interrompa` leaves the innermost loop, once one needs it.
    exit: Option<String>,
}

impl Drafter<'_> {
    fn text(&self, span: Span) -> String {
        one_line(self.source, span)
    }

    fn question(&self, condition: &Expr) -> Shape {
        Shape::new(
            ShapeKind::Decision,
            &format!("{}?", self.text(condition.without_parentheses().span)),
        )
    }

    fn block(&mut self, block: &Block) -> Figure {
        let mut figure = Figure::default();
        block.iter().for_each(|statement| self.statement(statement, &mut figure));
        figure
    }

    fn statement(&mut self, statement: &Statement, figure: &mut Figure) {
        let is_own = |call: &&crate::syntax::ast::Call| {
            self.tree
                .subprograms
                .iter()
                .take(1_000)
                .any(|own| own.signature.name.key == call.name.key)
        };
        let (kind, text) = match &statement.kind {
            StatementKind::If { branches, otherwise } => {
                return figure.append(self.decision(branches, otherwise));
            }
            StatementKind::While { .. }
            | StatementKind::Repeat { .. }
            | StatementKind::For { .. } => return self.any_loop(statement, figure),
            StatementKind::Break => (ShapeKind::Connector, self.exit_letter()),
            StatementKind::Return(_) => (ShapeKind::Terminal, self.text(statement.span)),
            StatementKind::Read { .. } => (ShapeKind::Input, self.text(statement.span)),
            StatementKind::Print { .. } => (ShapeKind::Output, self.text(statement.span)),
            StatementKind::Call(_) => (ShapeKind::Call, self.text(statement.span)),
            _ => (
                if statement.calls().iter().any(is_own) {
                    ShapeKind::Call
                } else {
                    ShapeKind::Process
                },
                self.text(statement.span),
            ),
        };
        figure.add_shape(Shape::new(kind, &text));
        figure.is_dead_end = matches!(kind, ShapeKind::Connector | ShapeKind::Terminal);
    }

    fn exit_letter(&mut self) -> String {
        let letter = self.exit.get_or_insert_with(|| {
            self.connectors += 1;
            char::from_u32(64 + self.connectors)
                .filter(char::is_ascii_uppercase)
                .map_or_else(|| self.connectors.to_string(), String::from)
        });
        letter.clone()
    }

    fn decision(&mut self, branches: &[Branch], otherwise: &Block) -> Figure {
        let mut arms: Vec<(Shape, Figure)> = branches
            .iter()
            .map(|branch| (self.question(&branch.condition), self.block(&branch.body)))
            .collect();
        let otherwise = self.block(otherwise);
        match arms.pop_if(|_| branches.len() == 1) {
            Some((question, then)) if otherwise.height == 0 => bypass(question, then),
            Some((question, then)) => fork(question, then, otherwise),
            None => ladder(arms, otherwise),
        }
    }

    fn any_loop(&mut self, statement: &Statement, figure: &mut Figure) {
        let outer_exit = self.exit.take();
        let mut body = self.block(statement.blocks()[0]);
        let exit = std::mem::replace(&mut self.exit, outer_exit);
        match &statement.kind {
            StatementKind::Repeat { until, .. } => {
                figure.append(test_last(body, self.question(until)))
            }
            StatementKind::While { condition, .. } => {
                figure.append(test_first(self.question(condition), body))
            }
            StatementKind::For { range, .. } => {
                let (start, test, step) = self.counting(range);
                figure.add_shape(Shape::new(ShapeKind::Process, &start));
                if !body.is_dead_end {
                    body.add_shape(Shape::new(ShapeKind::Process, &step));
                }
                figure.append(test_first(Shape::new(ShapeKind::Decision, &test), body));
            }
            _ => {}
        }
        if let Some(letter) = exit {
            figure.add_shape(Shape::new(ShapeKind::Connector, &letter));
        }
    }

    /// A `para` as textbooks spell it out: its start, its test and its step.
    fn counting(&self, range: &Counting) -> (String, String, String) {
        let (counter, end) = (&range.counter.written, self.text(range.end.span));
        let is_number = |expr: &Expr| matches!(expr.kind, ExprKind::Integer(_) | ExprKind::Real(_));
        let (test, step) = match &range.step {
            None if matches!(range.start.kind, ExprKind::Text(_)) => {
                (format!("<= {end}"), format!("chr(ord({counter}) + 1)"))
            }
            None => (format!("<= {end}"), format!("{counter} + 1")),
            Some(Expr { kind: ExprKind::Unary(UnaryOp::Minus, size), .. }) if is_number(size) => {
                (format!(">= {end}"), format!("{counter} - {}", self.text(size.span)))
            }
            Some(step) => (
                format!("{} {end}", if is_number(step) { "<=" } else { "não passou de" }),
                format!("{counter} + {}", self.text(step.span)),
            ),
        };
        (
            format!("{counter} ← {}", self.text(range.start.span)),
            format!("{counter} {test}?"),
            format!("{counter} ← {step}"),
        )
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
    let x = arms
        .iter()
        .map(|(question, arm)| {
            (question.reach.0 + LABEL)
                .max(arm.left + LABEL + GAP / 2)
                .max(question.reach.0 + arm.left / 2)
        })
        .max()
        .unwrap_or(0);
    let rail =
        arms.iter().map(|(_, arm)| x + arm.right).max().unwrap_or(0).max(otherwise.right) + GAP;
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
    let (back, out, bottom) = (
        -figure.left - GAP,
        (figure.right + GAP).max(reach.0 + LABEL),
        figure.height + 2 * GAP / 3,
    );
    if !figure.is_dead_end {
        figure.arrow([(0, figure.height), (0, bottom), (back, bottom), (back, GAP), (0, GAP)]);
    }
    figure
        .line([(reach.0, y), (out, y), (out, bottom + 2 * GAP / 3), (0, bottom + 2 * GAP / 3)])
        .label = Some(NO);
    Figure { height: bottom + 2 * GAP / 3, is_dead_end: false, ..figure }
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
