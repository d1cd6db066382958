//! The finished table, as text in rows and columns.

#[derive(Debug, Default, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Table {
    /// The line, the statement, each variable, then input and output if there was any.
    pub heading: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Which columns are variables.
    #[serde(skip)]
    pub variables: std::ops::Range<usize>,
    /// The run went on past the last row.
    pub is_cut: bool,
    /// Why it stops short of the program's end, if it does. It goes wherever the table does.
    pub caveat: Option<String>,
}

impl Table {
    pub(super) fn add_column(
        &mut self,
        heading: &str,
        cells: impl ExactSizeIterator<Item = String>,
    ) {
        self.heading.push(heading.to_owned());
        self.rows.resize_with(cells.len(), Vec::new);
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.push(cell);
        }
    }

    pub fn markdown(&self) -> String {
        let mut text = markdown_row(&self.heading);
        text += &format!("|--:|{}\n", "---|".repeat(self.heading.len() - 1));
        for row in &self.rows {
            text += &markdown_row(row);
        }
        if let Some(caveat) = &self.caveat {
            text += &format!("\n{}\n", escaped(&caveat.replace('`', "")));
        }
        text
    }
}

fn markdown_row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| escaped(cell)).collect();
    format!("| {} |\n", cells.join(" | "))
}

/// Keeps a program's text from being taken as Markdown or HTML.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let starts_tag = c == '<' && !text[at + 1..].starts_with([' ', '=', '>', '-']);
        if starts_tag || "\\`*_[]|~&$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
