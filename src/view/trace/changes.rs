//! How a variable's new value is shown in its column.

use crate::runtime::Value;

/// A vector longer than this, in characters, shows only the cells that changed.
const WHOLE_VECTOR: usize = 24;
const CELLS_SHOWN: usize = 6;

pub(crate) fn is_same(old: &Value, new: &Value) -> bool {
    old.is_set() && old.value_type() == new.value_type() && old.equals(new)
}

/// The sides of a comparison in full, if they differ in numbers that print alike: `0.1 + 0.2` and `0.3`.
pub(super) fn told_apart(sides: [&Value; 2]) -> Option<[String; 2]> {
    let [left, right] = sides.map(numbers_shown);
    let is_misleading = !left.is_empty() && left == right && !sides[0].equals(sides[1]);
    is_misleading.then(|| sides.map(Value::unrounded_preview))
}

/// What a reader sees of a number, or of the numbers in a vector.
fn numbers_shown(value: &Value) -> Vec<f64> {
    if value.is_text() {
        return Vec::new();
    }
    value.preview().split(['[', ']', ',']).filter_map(|cell| cell.trim().parse().ok()).collect()
}

/// The whole value or, of a long vector, the few cells that changed: `[3] = 7`.
pub(super) fn describe_change(old: &Value, new: &Value) -> String {
    let whole = new.preview();
    let mut cells = Vec::new();
    if whole.chars().count() > WHOLE_VECTOR && matches!(old, Value::Vector(_)) {
        changed_cells(old, new, "", &mut cells);
    }
    if cells.is_empty() || cells.len() > CELLS_SHOWN { whole } else { cells.join(", ") }
}

/// `path` has the indexes that lead to these values.
fn changed_cells(old: &Value, new: &Value, path: &str, cells: &mut Vec<String>) {
    let Value::Vector(vector) = new else {
        return cells.push(format!("[{path}] = {}", new.preview()));
    };
    for (position, cell) in vector.assigned() {
        let before = if let Value::Vector(old) = old { old.get(position) } else { Value::Unset };
        if cells.len() <= CELLS_SHOWN && !(before.is_set() && is_same(&before, &cell)) {
            let path =
                if path.is_empty() { position.to_string() } else { format!("{path}, {position}") };
            changed_cells(&before, &cell, &path, cells);
        }
    }
}
