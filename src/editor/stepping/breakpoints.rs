//! A breakpoint may be put on any line, and each must stop the run somewhere.

use std::collections::HashSet;

use crate::program::Program;
use crate::source::Span;

/// The lines at which these breakpoints stop: for one on a comment or a blank line, the next that runs.
pub(super) fn resolve(Program { tree, sources, .. }: &Program, lines: &[usize]) -> HashSet<usize> {
    let statements = tree.all_statements();
    let landmarks = tree.routines().map(|(_, routine)| routine.landmarks);
    let landmarks = landmarks.chain(statements.iter().map(|&statement| tree[statement].landmarks));
    let mut stops: Vec<Span> = landmarks
        .flat_map(|marks| [marks.opener, marks.otherwise, marks.closer])
        .flatten()
        .collect();
    stops.extend(tree.subprograms().map(|(_, signature)| signature.span));
    stops.extend(
        statements.iter().flat_map(|&id| tree.lines_of(id)).map(|line| tree.span_of_line(line)),
    );
    stops.retain(|stop| stop.is_in_own_file());
    stops.sort();
    let stop_for = |&line: &usize| {
        stops.get(stops.partition_point(|stop| sources.line_number(stop.end_point()) < line))
    };
    lines.iter().filter_map(stop_for).map(|&stop| sources.line_number(stop)).collect()
}
