//! A breakpoint may be put on any line, and each must stop the run somewhere.

use std::collections::HashSet;

use crate::program::Program;
use crate::source::Span;

/// A line at which a run can stop.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Stop {
    span: Span,
    /// A `senão`, a `senão se` or a closer, which a run may reach without going through the block above.
    ends_block: bool,
}

/// The lines at which these breakpoints stop. One on a comment or a blank line goes to the next line of
/// its block, or else to the last.
pub(super) fn resolve(program: &Program, lines: &[usize]) -> HashSet<usize> {
    let stops = stops_of(program);
    let number = |span: Span| program.sources.line_number(span);
    let stop_for = |&line: &usize| {
        let next = stops.partition_point(|stop| number(stop.span.end_point()) < line);
        let Stop { span, ends_block } = *stops.get(next)?;
        let is_last_in_block = ends_block && number(span) > line;
        Some(number(stops[next.saturating_sub(usize::from(is_last_in_block))].span))
    };
    lines.iter().filter_map(stop_for).collect()
}

/// In the order of the text.
fn stops_of(Program { tree, .. }: &Program) -> Vec<Stop> {
    let statements = tree.all_statements();
    let of_routines = tree.routines().map(|(_, routine)| routine.landmarks);
    let mut stops = Vec::new();
    let mut add = |span: Option<Span>, ends_block| {
        stops.extend(
            span.filter(|span| span.is_in_own_file()).map(|span| Stop { span, ends_block }),
        );
    };
    for landmarks in of_routines.chain(statements.iter().map(|&id| tree[id].landmarks)) {
        add(landmarks.opener, false);
        add(landmarks.otherwise, true);
        add(landmarks.closer, true);
    }
    for (_, signature) in tree.subprograms() {
        add(Some(signature.span), false);
    }
    for line in statements.iter().flat_map(|&id| tree.lines_of(id)) {
        add(Some(tree.span_of_line(line)), line.branch > 0);
    }
    stops.sort();
    stops
}
