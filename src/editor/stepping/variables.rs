//! The variables at one step. Of a large vector, one page of cells is shown at a time.

use std::collections::HashMap;

use crate::editor::protocol::{CellWindows, ShownCell, ShownGrid, ShownValue, ShownVariable};
use crate::runtime::{Value, Variables};
use crate::tree::{Owner, Tree, VariableId};
use crate::view::trace::is_same;

const VARIABLES_SHOWN: usize = 200;
/// Rows and columns on one page.
const VECTOR_PAGE: [u64; 2] = [1, 60];
const MATRIX_PAGE: [u64; 2] = [20, 20];
const VALUE_WIDTH: usize = 120;
/// A real that prints with fewer characters looks exact, whether or not it is.
const LOOKS_EXACT: usize = 9;

pub(super) fn shown(
    tree: &Tree,
    variables: &Variables,
    before: &HashMap<VariableId, Value>,
    windows: &CellWindows,
) -> Vec<ShownVariable> {
    let shown = |(id, value): (VariableId, &Value)| {
        let (name, old) = (tree[id].name.written.clone(), before.get(&id).unwrap_or(&Value::Unset));
        let value = match length(value) {
            0 => ShownValue::Cell(cell(value, old)),
            _ => ShownValue::Grid(grid(
                value,
                old,
                windows.corners.get(&name),
                windows.follows_changes,
            )),
        };
        ShownVariable { name, is_public: tree[id].owner == Owner::Public, value }
    };
    variables.with_values(tree).take(VARIABLES_SHOWN).map(shown).collect()
}

fn cell(value: &Value, old: &Value) -> ShownCell {
    let mut text = value.preview_within(VALUE_WIDTH);
    if let Some(digits) = value.unrounded().filter(|_| text.len() < LOOKS_EXACT) {
        text += &format!(" ({digits})");
    }
    ShownCell { text, is_changed: value.is_set() && !is_same(old, value) }
}

/// The page that has the cell that changed, or else the one that has `wanted`.
fn grid(value: &Value, old: &Value, wanted: Option<&[u64; 2]>, follows_changes: bool) -> ShownGrid {
    let widest_row = assigned(value).map(|(_, row)| length(&row)).max().unwrap_or(0);
    let is_matrix = widest_row > 0;
    let (size, page) = if is_matrix {
        ([length(value), widest_row], MATRIX_PAGE)
    } else {
        ([1, length(value)], VECTOR_PAGE)
    };
    let row_of = |whole: &Value, row: u64| if is_matrix { at(whole, row) } else { whole.clone() };

    let changed_row = if is_matrix { first_change(value, old) } else { Some(1) };
    let changed = changed_row
        .and_then(|row| Some([row, first_change(&row_of(value, row), &row_of(old, row))?]));
    let focus = changed.filter(|_| follows_changes).or(wanted.copied()).unwrap_or([1, 1]);
    let corner =
        [0, 1].map(|axis| (focus[axis].clamp(1, size[axis]) - 1) / page[axis] * page[axis] + 1);

    let on_page = |axis: usize, last: u64| corner[axis]..=last.min(corner[axis] + page[axis] - 1);
    let cells_of = |row: u64| {
        let (new, old) = (row_of(value, row), row_of(old, row));
        match new {
            Value::Vector(_) => on_page(1, length(&new))
                .map(|column| cell(&at(&new, column), &at(&old, column)))
                .collect(),
            _ => on_page(1, 1).map(|_| cell(&new, &old)).collect(),
        }
    };
    ShownGrid { is_matrix, size, page, corner, rows: on_page(0, size[0]).map(cells_of).collect() }
}

fn first_change(value: &Value, old: &Value) -> Option<u64> {
    assigned(value)
        .find(|(position, cell)| !is_same(&at(old, *position), cell))
        .map(|(position, _)| position)
}

fn length(value: &Value) -> u64 {
    if let Value::Vector(vector) = value { vector.len() } else { 0 }
}

fn at(value: &Value, position: u64) -> Value {
    if let Value::Vector(vector) = value { vector.get(position) } else { Value::Unset }
}

fn assigned(value: &Value) -> impl Iterator<Item = (u64, Value)> {
    let cells = if let Value::Vector(vector) = value { Some(vector.assigned()) } else { None };
    cells.into_iter().flatten()
}
