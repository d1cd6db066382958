//! The finished table, as text in rows and columns.

#[derive(Debug, serde::Serialize)]
pub(crate) struct Table {
    /// The line, the statement, each variable, then input and output if there was any.
    pub heading: Vec<String>,
    pub rows: Vec<Vec<String>>,
    pub variables: std::ops::Range<usize>,
    /// The run went on past the last row.
    pub is_cut: bool,
}

impl Table {
    pub fn markdown(&self) -> String {
        let escaped = |text: &String| {
            let starts_markup = |at: usize| !text[at + 1..].starts_with([' ', '=', '>', '-']);
            let needs_escape =
                |at: usize, c: char| "\\`*_[]|~&$".contains(c) || (c == '<' && starts_markup(at));
            text.char_indices()
                .flat_map(|(at, c)| needs_escape(at, c).then_some('\\').into_iter().chain([c]))
                .collect::<String>()
        };
        let line = |row: &Vec<String>| {
            format!("| {} |\n", row.iter().map(escaped).collect::<Vec<_>>().join(" | "))
        };
        format!(
            "{}|--:|{}\n{}",
            line(&self.heading),
            "---|".repeat(self.heading.len() - 1),
            self.rows.iter().map(line).collect::<String>()
        )
    }
}
