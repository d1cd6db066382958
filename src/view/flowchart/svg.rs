//! Figures as one self-contained SVG.

use html_escape::encode_text;

use super::Chart;
use super::geometry::{CHAR_WIDTH, Edge, FONT_SIZE, GAP, LINE_HEIGHT, SLANT, Shape, ShapeKind};
use crate::source::clip;

const INK: &str = "#2f3a48";
const MARGIN: i32 = 32;
const TITLE_HEIGHT: i32 = 12;

/// Charts fill columns as tall as the tallest of them.
pub(crate) fn draw(charts: &[Chart]) -> String {
    let title = |chart: &Chart| {
        if chart.is_main { "Programa principal".to_owned() } else { clip(&chart.name, 40) }
    };
    let height_of = |chart: &Chart| TITLE_HEIGHT + chart.figure.height + MARGIN + GAP;
    let height = MARGIN
        + charts
            .iter()
            .map(height_of)
            .max()
            .unwrap_or(0)
            .max((charts.len() as f64).sqrt() as i32 * 300 - 300);
    let mut columns: Vec<(i32, Vec<(i32, &Chart)>)> = Vec::new();
    for chart in charts {
        let at = columns
            .iter()
            .position(|(used, _)| used + height_of(chart) <= height)
            .unwrap_or(columns.len());
        columns.resize_with(columns.len().max(at + 1), || (MARGIN, Vec::new()));
        let (used, column) = &mut columns[at];
        column.push((*used, chart));
        *used += height_of(chart);
    }

    let (mut width, mut body) = (MARGIN, String::new());
    for (_, column) in columns {
        let extent = |side: fn(&Chart) -> i32| {
            column
                .iter()
                .map(|(_, chart)| side(chart).max(title(chart).chars().count() as i32 * 5))
                .max()
                .unwrap_or(0)
        };
        let axis = width + extent(|chart| chart.figure.left);
        width = axis + extent(|chart| chart.figure.right) + MARGIN;
        for (top, chart) in column {
            body += &format!("<g transform=\"translate({axis} {})\">\n", top + TITLE_HEIGHT);
            body += &format!(
                "<text y=\"4\" font-size=\"15\" font-weight=\"bold\">{}</text>\n",
                encode_text(&title(chart))
            );
            body.extend(
                chart.figure.edges.iter().map(edge).chain(chart.figure.shapes.iter().map(shape)),
            );
            body += "</g>\n";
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
    let label = edge
        .label
        .map(|label| format!("<text x=\"{x}\" y=\"{y}\" font-size=\"12\">{label}</text>"))
        .unwrap_or_default();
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
    let first_baseline = y - LINE_HEIGHT * (shape.lines.len() as i32 - 1) / 2
        + if shape.kind == ShapeKind::Output { 1 } else { 4 };
    let text = |(at, line): (i32, &String)| {
        format!(
            "<text x=\"{x}\" y=\"{}\">{}</text>",
            first_baseline + at * LINE_HEIGHT,
            encode_text(line)
        )
    };
    format!(
        "<path d=\"{outline}\" fill=\"{fill}\"/>{}\n",
        (0..).zip(&shape.lines).map(text).collect::<String>()
    )
}
