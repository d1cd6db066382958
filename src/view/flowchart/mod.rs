//! Flowcharts, laid out from the program's structure.
//!
//! `layout` turns each routine into a figure, `geometry` places shapes and lines, and `svg` draws them.

pub(super) mod geometry;
mod layout;
mod svg;

use self::geometry::Figure;
use super::WellFormed;
use super::format::format;
use crate::diagnostic::Diagnostic;
use crate::limits::with_deep_stack;
use crate::source::Source;

pub(crate) use svg::draw;

/// The flowchart of one routine.
pub(crate) struct Chart {
    pub name: String,
    pub is_main: bool,
    pub(super) figure: Figure,
}

/// The main block's chart, if it has statements, then each subprogram's.
pub(crate) fn charts(source: &Source) -> Result<Vec<Chart>, Vec<Diagnostic>> {
    // Shapes quote the program, so they look best in the course's style.
    let source = Source::new(source.name(), format(source, "←")?);
    let tree = WellFormed::of(&source)?.tree;
    let mut charts = Vec::new();
    let main = &tree[tree.main];
    with_deep_stack(|| {
        if !main.body.is_empty() || tree.subprograms().next().is_none() {
            let name = tree.title.as_ref().map_or("principal", |title| &title.written).to_owned();
            charts.push(Chart {
                name,
                is_main: true,
                figure: layout::routine(&source, &tree, main),
            });
        }
        for (routine, signature) in tree.subprograms() {
            let figure = layout::routine(&source, &tree, &tree[routine]);
            charts.push(Chart { name: signature.name.written.clone(), is_main: false, figure });
        }
    });
    Ok(charts)
}
