//! The format of `tests/verdicts`: an exercise and its answers in one file, each under `=== PATH`.

/// Each section's heading and text.
pub fn of(file: &str) -> Vec<(&str, String)> {
    let mut sections: Vec<(&str, String)> = Vec::new();
    for line in file.lines() {
        match (line.strip_prefix("=== "), sections.last_mut()) {
            (Some(heading), _) => sections.push((heading, String::new())),
            (None, Some((_, text))) => text.extend([line, "\n"]),
            (None, None) => {}
        }
    }
    sections
}

/// The verdict that an answer's heading calls for; nothing for a file of the exercise.
pub fn verdict_of(heading: &str) -> Option<&'static str> {
    match heading.split('/').next() {
        Some("unclear") => Some("conferir"),
        _ if heading.ends_with(" (conferir)") => Some("conferir"),
        Some("right") => Some("aprovado"),
        Some("wrong") => Some("reprovado"),
        _ => None,
    }
}
