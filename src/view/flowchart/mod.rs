//! Flowcharts, laid out from the program's structure.

pub(super) mod geometry;
mod layout;
mod svg;

use self::geometry::Figure;
use super::format::format;
use super::parse_whole;
use crate::diagnostic::Diagnostic;
use crate::limits::with_deep_stack;
use crate::source::Source;

pub(crate) use svg::draw;

pub(crate) struct Chart {
    pub name: String,
    pub is_main: bool,
    pub(super) figure: Figure,
}

/// The main block's chart, if it has statements, then each subprogram's.
pub(crate) fn charts(source: &Source) -> Result<Vec<Chart>, Vec<Diagnostic>> {
    // Shapes quote the program, so they look best in the course's style.
    let source = Source::new(source.name(), format(source, "←")?);
    let tree = parse_whole(&source)?.tree;
    with_deep_stack(|| {
        let main = (!tree.main.is_empty() || tree.subprograms.is_empty()).then(|| Chart {
            name: tree.title.as_ref().map_or("principal".to_owned(), |title| title.written.clone()),
            is_main: true,
            figure: layout::routine(&source, &tree, None, &tree.main),
        });
        let subprograms = tree.subprograms.iter().map(|subprogram| Chart {
            name: subprogram.signature.name.written.clone(),
            is_main: false,
            figure: layout::routine(&source, &tree, Some(subprogram), &subprogram.body),
        });
        Ok(main.into_iter().chain(subprograms).collect())
    })
}
