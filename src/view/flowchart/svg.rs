//! Figures as one self-contained SVG.

use html_escape::encode_text;

use super::Chart;
use super::geometry::{CHAR_WIDTH, Edge, FONT_SIZE, GAP, LINE_HEIGHT, SLANT, Shape, ShapeKind};
use crate::source::clip;

const INK: &str = "#2f3a48";
const MARGIN: i32 = 32;
const TITLE_HEIGHT: i32 = 12;

/// Charts that stand one above another.
struct Column<'c> {
    /// Each with the height at which it starts.
    charts: Vec<(i32, &'c Chart)>,
    bottom: i32,
}

fn title(chart: &Chart) -> String {
    if chart.is_main { "Programa principal".to_owned() } else { clip(&chart.name, 40) }
}

fn height_of(chart: &Chart) -> i32 {
    TITLE_HEIGHT + chart.figure.height + MARGIN + GAP
}

/// Puts each chart in the first column that has room for it.
fn into_columns(charts: &[Chart], height: i32) -> Vec<Column<'_>> {
    let mut columns: Vec<Column> = Vec::new();
    for chart in charts {
        let column =
            match columns.iter().position(|column| column.bottom + height_of(chart) <= height) {
                Some(roomy) => &mut columns[roomy],
                None => columns.push_mut(Column { charts: Vec::new(), bottom: MARGIN }),
            };
        column.charts.push((column.bottom, chart));
        column.bottom += height_of(chart);
    }
    columns
}

fn group(chart: &Chart, axis: i32, top: i32) -> String {
    let mut svg = format!("<g transform=\"translate({axis} {})\">\n", top + TITLE_HEIGHT);
    svg += &format!(
        "<text y=\"4\" font-size=\"15\" font-weight=\"bold\">{}</text>\n",
        encode_text(&title(chart))
    );
    svg.extend(chart.figure.edges.iter().map(edge));
    svg.extend(chart.figure.shapes.iter().map(shape));
    svg + "</g>\n"
}

/// Charts fill columns as tall as the tallest of them.
pub(crate) fn draw(charts: &[Chart]) -> String {
    let tallest = charts.iter().map(height_of).max().unwrap_or(0);
    // Very many small charts make a square rather than one long row.
    let square = (charts.len().isqrt() as i32 - 1) * 300;
    let height = MARGIN + tallest.max(square);

    let (mut width, mut body) = (MARGIN, String::new());
    for column in into_columns(charts, height) {
        let (mut left, mut right) = (0, 0);
        for (_, chart) in &column.charts {
            let half_title = title(chart).chars().count() as i32 * 5;
            left = left.max(chart.figure.left).max(half_title);
            right = right.max(chart.figure.right).max(half_title);
        }
        let axis = width + left;
        width = axis + right + MARGIN;
        for (top, chart) in column.charts {
            body += &group(chart, axis, top);
        }
    }
    let name = charts.first().map(|chart| encode_text(&chart.name)).unwrap_or_default();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" xml:space=\"preserve\" \
         font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\" font-size=\"{FONT_SIZE}\" text-anchor=\"middle\" fill=\"#161b22\">\n\
         <title>Fluxograma: {name}</title>\n\
         <style>path{{stroke:{INK};stroke-width:1.3;stroke-linejoin:round}}text{{white-space:pre}}</style>\n\
         <marker id=\"seta\" viewBox=\"0 0 10 8\" refX=\"10\" refY=\"4\" markerWidth=\"7\" markerHeight=\"6\" orient=\"auto\">\
         <polygon points=\"0,0 10,4 0,8\" fill=\"{INK}\"/></marker>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}

fn edge(edge: &Edge) -> String {
    let points: Vec<String> = edge.points.iter().map(|(x, y)| format!("{x} {y}")).collect();
    let arrow = if edge.has_arrow { " marker-end=\"url(#seta)\"" } else { "" };
    let ((x, y), next) = (edge.points[0], edge.points[1]);
    let offset = 3 * CHAR_WIDTH / 2 + 7;
    let (x, y) = if next.0 == x {
        (x + offset, y + 14)
    } else {
        (x + offset * (next.0 - x).signum(), y - 6)
    };
    let label = match edge.label {
        Some(label) => format!("<text x=\"{x}\" y=\"{y}\" font-size=\"12\">{label}</text>"),
        None => String::new(),
    };
    format!("<path d=\"M{}\" fill=\"none\"{arrow}/>{label}\n", points.join("L"))
}

fn shape(shape: &Shape) -> String {
    let ((x, y), (reach, rise)) = (shape.centre, shape.reach);
    let (left, right, top, bottom) = (x - reach, x + reach, y - rise, y + rise);
    let rectangle = format!("M{left} {top}H{right}V{bottom}H{left}Z");
    let radius = rise.min(reach);
    let rounded = format!(
        "M{} {top}H{}A{radius} {rise} 0 0 1 {1} {bottom}H{0}A{radius} {rise} 0 0 1 {0} {top}Z",
        left + radius,
        right - radius
    );
    let (outline, fill) = match shape.kind {
        ShapeKind::Terminal => (rounded, "#e3e8ee"),
        ShapeKind::Connector => (rounded, "#fff"),
        ShapeKind::Process => (rectangle, "#fff"),
        ShapeKind::Call => (
            format!("{rectangle}M{} {top}V{bottom}M{} {top}V{bottom}", left + 8, right - 8),
            "#f1ebfa",
        ),
        ShapeKind::Decision => {
            (format!("M{x} {top}L{right} {y}L{x} {bottom}L{left} {y}Z"), "#fff4d1")
        }
        ShapeKind::Input => (
            format!("M{} {top}H{right}L{} {bottom}H{left}Z", left + SLANT, right - SLANT),
            "#e1f3e5",
        ),
        // A torn sheet of paper. Its wave meets the axis at the bottom, where the next arrow starts.
        ShapeKind::Output => (
            format!(
                "M{left} {top}H{right}V{}Q{} {} {x} {bottom}T{left} {}Z",
                bottom - 5,
                x + reach / 2,
                bottom - 11,
                bottom - 3
            ),
            "#e2eefc",
        ),
    };
    let nudge = if shape.kind == ShapeKind::Output { 1 } else { 4 };
    let mut baseline = y - LINE_HEIGHT * (shape.lines.len() as i32 - 1) / 2 + nudge;
    let mut svg = format!("<path d=\"{outline}\" fill=\"{fill}\"/>");
    for line in &shape.lines {
        svg += &format!("<text x=\"{x}\" y=\"{baseline}\">{}</text>", encode_text(line));
        baseline += LINE_HEIGHT;
    }
    svg + "\n"
}
