//! Shapes and lines, in whole pixels. A figure is entered at (0, 0) and left at (0, height).

use unicode_width::UnicodeWidthStr;

use crate::source::{Edit, Span, apply_edits, clip};
use crate::syntax::lexer::tokenize;
use crate::syntax::token::Kind;
use crate::view::wrap;

/// Text is set in a monospaced font, so its width is known without measuring it.
pub const FONT_SIZE: i32 = 13;
pub const CHAR_WIDTH: i32 = 8;
pub const LINE_HEIGHT: i32 = 17;
/// The length of an arrow, and the clearance between any line and a shape.
pub const GAP: i32 = 24;
/// How far a parallelogram leans.
pub const SLANT: i32 = 10;
const LONGEST_TEXT: usize = 1_500;
/// A space at which no line breaks.
const GLUE: &str = "\u{a0}";

pub type Point = (i32, i32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShapeKind {
    Terminal,
    Process,
    Decision,
    Input,
    Output,
    Call,
    /// A lettered circle: the flow goes on at the other one with the same letter.
    Connector,
}

#[derive(Debug)]
pub struct Shape {
    pub kind: ShapeKind,
    pub lines: Vec<String>,
    pub centre: Point,
    /// Half its width and half its height.
    pub reach: Point,
}

#[derive(Debug)]
pub struct Edge {
    pub points: Vec<Point>,
    pub has_arrow: bool,
    /// `Sim` or `Não`, beside its start.
    pub label: Option<&'static str>,
}

#[derive(Debug, Default)]
pub struct Figure {
    pub shapes: Vec<Shape>,
    pub edges: Vec<Edge>,
    /// How far it extends to each side of its axis.
    pub left: i32,
    pub right: i32,
    pub height: i32,
    /// No flow leaves it at the bottom.
    pub is_dead_end: bool,
}

/// Breaks between the parts of a condition or a header where it can, and between words where it must.
fn break_into_lines(text: &str, width: usize) -> Vec<String> {
    let glued = glue(text, width);
    let width =
        glued.split(' ').map(UnicodeWidthStr::width).max().unwrap_or(0).clamp(width, width + 12);
    let marked = glued
        .replace(") e ", ")\ne ")
        .replace(") ou ", ")\nou ")
        .replace(" saídas: ", "\nsaídas: ");
    let mut lines: Vec<String> = Vec::new();
    for part in marked.split('\n') {
        match lines.last_mut() {
            Some(last) if last.width() + 1 + part.width() <= width => *last += &format!(" {part}"),
            _ => lines.extend(wrap(part, width)),
        }
    }
    lines.into_iter().map(|line| line.replace(GLUE, " ")).collect()
}

/// Makes the spaces unbreakable inside short texts and after the comma of `m[i, j]`.
fn glue(text: &str, width: usize) -> String {
    let tokens = tokenize(text, Span::covering(text));
    let mut spans = Vec::new();
    for &(kind, span) in &tokens {
        if kind == Kind::Text && span.of(text).width() < 2 * width / 3 {
            spans.push(span);
        }
    }
    for window in tokens.windows(5) {
        if let [(Kind::OpenBracket, first), _, (Kind::Comma, _), _, (Kind::CloseBracket, last)] =
            *window
        {
            spans.push(first.to(last));
        }
    }
    let edits: Vec<Edit> = spans
        .into_iter()
        .map(|span| Edit::replace(span, span.of(text).replace(' ', GLUE)))
        .collect();
    apply_edits(text, Span::covering(text), &edits)
}

impl Shape {
    pub fn new(kind: ShapeKind, text: &str) -> Self {
        let columns = if kind == ShapeKind::Decision { 27 } else { 36 };
        let lines = break_into_lines(&clip(text, LONGEST_TEXT), columns);
        let widest = lines.iter().map(|line| line.width().max(line.chars().count())).max();
        let width = CHAR_WIDTH * widest.unwrap_or(0) as i32;
        let height = LINE_HEIGHT * lines.len() as i32;
        let (width, height) = match kind {
            // The text's corners must stay inside the diamond.
            ShapeKind::Decision => {
                ((width * (2 * height + 22) / (height + 22) + 20).max(100), 2 * height + 22)
            }
            ShapeKind::Connector => (width + 22, 30),
            ShapeKind::Terminal => ((width + height + 24).max(96), height + 16),
            ShapeKind::Output => ((width + 28).max(96), height + 24),
            ShapeKind::Process => ((width + 28).max(96), height + 18),
            ShapeKind::Input | ShapeKind::Call => ((width + 24 + 2 * SLANT).max(96), height + 18),
        };
        Self { kind, lines, centre: (0, 0), reach: ((width + 1) / 2, (height + 1) / 2) }
    }
}

impl Figure {
    /// Adds a shape on the axis, below all else, with the arrow that leads into it. Gives its centre's height and its reach.
    pub fn add_shape(&mut self, mut shape: Shape) -> (i32, Point) {
        if !self.is_dead_end {
            self.arrow([(0, self.height), (0, self.height + GAP)]);
        }
        shape.centre = (0, self.height + GAP + shape.reach.1);
        let placed = (shape.centre.1, shape.reach);
        self.include((-shape.reach.0, 0));
        self.include((shape.reach.0, 0));
        (self.height, self.is_dead_end) = (shape.centre.1 + shape.reach.1, false);
        self.shapes.push(shape);
        placed
    }

    /// Adds another figure on the axis, below all else.
    pub fn append(&mut self, other: Figure) {
        if other.height > 0 {
            self.is_dead_end = other.is_dead_end;
        }
        let top = self.height;
        self.height += other.height;
        self.place(other, (0, top));
    }

    /// Takes in another figure's shapes and lines, with its entry at this point.
    pub fn place(&mut self, other: Figure, (x, y): Point) {
        self.include((x - other.left, y));
        self.include((x + other.right, y));
        let moved = |point: Point| (point.0 + x, point.1 + y);
        for shape in other.shapes {
            self.shapes.push(Shape { centre: moved(shape.centre), ..shape });
        }
        for edge in other.edges {
            self.edges.push(Edge { points: edge.points.into_iter().map(moved).collect(), ..edge });
        }
    }

    pub fn line(&mut self, points: impl Into<Vec<Point>>) -> &mut Edge {
        let points: Vec<Point> = points.into();
        for &point in &points {
            self.include(point);
        }
        self.edges.push_mut(Edge { points, has_arrow: false, label: None })
    }

    pub fn arrow(&mut self, points: impl Into<Vec<Point>>) -> &mut Edge {
        let edge = self.line(points);
        edge.has_arrow = true;
        edge
    }

    /// Runs the axis down to `y`, unless the flow has ended.
    pub fn extend_to(&mut self, y: i32) {
        if !self.is_dead_end {
            self.line([(0, self.height), (0, y)]);
        }
        self.height = y;
    }

    /// Starts the way down from a decision.
    pub fn leave_down(&mut self, label: &'static str) {
        self.line([(0, self.height), (0, self.height + GAP / 3)]).label = Some(label);
        self.height += GAP / 3;
    }

    /// Widens the figure to hold this point.
    fn include(&mut self, (x, _): Point) {
        (self.left, self.right) = (self.left.max(-x), self.right.max(x));
    }
}
