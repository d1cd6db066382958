//! Writes `exercicio.toml` and `trabalho.toml`.

use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use super::draft::AssignmentDraft;
use crate::exercise::{Setting, SettingsTable};

const FORMAT: &str = "formato";
/// The file is easier to read with these first.
const LEADING_KEYS: [&str; 3] = [FORMAT, "titulo", "tipo"];

pub(super) fn of_exercise(settings: &SettingsTable) -> String {
    let mut settings = settings.clone();
    settings.entry(FORMAT.to_owned()).or_insert(Setting::Number(1.0));
    let mut text = String::new();
    for key in LEADING_KEYS {
        text.extend(settings.shift_remove(key).and_then(|value| line(key, &value)));
    }
    write_table(&mut text, "", &settings);
    text
}

pub(super) fn of_assignment(draft: &AssignmentDraft) -> String {
    let mut text = format!("{FORMAT} = 1\n");
    if !draft.title.is_empty() {
        text += &format!("titulo = {}\n", quoted(&draft.title));
    }
    for question in &draft.questions {
        let (folder, worth) = (quoted(&question.folder), question.worth);
        text += &format!("\n[[questoes]]\npasta = {folder}\nvalor = {worth}\n");
    }
    text
}

fn write_table(text: &mut String, name: &str, table: &SettingsTable) {
    let lines: String = table.iter().filter_map(|(key, value)| line(key, value)).collect();
    if !name.is_empty() && !lines.is_empty() {
        *text += &format!("\n[{name}]\n");
    }
    *text += &lines;
    for (key, value) in table {
        if let Setting::Table(inner) = value {
            let dot = if name.is_empty() { "" } else { "." };
            write_table(text, &format!("{name}{dot}{}", key.to_toml_key()), inner);
        }
    }
}

/// Nothing for a table, which is a section.
fn line(key: &str, value: &Setting) -> Option<String> {
    let value = match value {
        Setting::Flag(flag) => flag.to_string(),
        Setting::Number(number) => number.to_string(),
        Setting::Text(text) => quoted(text),
        Setting::List(texts) => {
            format!("[{}]", Vec::from_iter(texts.iter().map(|text| quoted(text))).join(", "))
        }
        Setting::Table(_) => return None,
    };
    Some(format!("{} = {value}\n", key.to_toml_key()))
}

/// On one line, whatever it holds.
fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}
