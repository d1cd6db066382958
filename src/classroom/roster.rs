//! Finds the rows of Moodle's worksheet that a submission's grade goes to.
//!
//! | The zip's name | Its number is | The grade goes to |
//! |---|---|---|
//! | `Ana Lima_7_…` | the student's | her row |
//! | `Grupo A-Ana Lima_7_…`, in Moodle 3 | the student's | her row |
//! | `Grupo A_12_…` or `Grupo padrão_…`, in Moodle 4 | the group's, or none | every row of that group |

use std::collections::HashMap;

use crate::source::fold;

pub(super) struct Roster {
    rows: Vec<Person>,
    by_id: HashMap<u64, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
    by_group: HashMap<String, Vec<usize>>,
}

/// Each name as [`key`] gives it.
struct Person {
    name: String,
    words: Vec<String>,
    group: String,
    group_as_written: String,
}

/// Moodle drops some punctuation from the names of files, and turns `_` into a space.
fn key(name: &str) -> String {
    fold(&html_escape::decode_html_entities(name)).replace(|c: char| !c.is_alphanumeric(), "")
}

fn words(name: &str) -> Vec<String> {
    name.split([' ', '-']).map(key).filter(|word| word.len() > 2).collect()
}

impl Roster {
    /// Each row gives its identifier, its name and its group.
    pub fn new<'r>(rows: impl Iterator<Item = [&'r str; 3]>) -> Self {
        let (by_id, by_name, by_group) = Default::default();
        let mut roster = Self { rows: Vec::new(), by_id, by_name, by_group };
        for (at, [identifier, name, group]) in rows.enumerate() {
            if let Ok(id) = identifier.replace(|c: char| !c.is_ascii_digit(), "").parse() {
                roster.by_id.entry(id).or_default().push(at);
            }
            let person = Person {
                name: key(name),
                words: words(name),
                group: key(group),
                group_as_written: group.to_owned(),
            };
            roster.by_name.entry(person.name.clone()).or_default().push(at);
            roster.by_group.entry(person.group.clone()).or_default().push(at);
            roster.rows.push(person);
        }
        roster.by_name.remove("");
        roster.by_group.remove("");
        roster
    }

    /// Fails with the end of a sentence that starts with the name.
    pub fn rows_of(&self, name: &str, moodle_id: Option<u64>) -> Result<Vec<usize>, &'static str> {
        if let Some(members) = self.by_group.get(&key(name)) {
            let written = |&at: &usize| self.rows[at].group_as_written.as_str();
            let exact: Vec<usize> = members
                .iter()
                .copied()
                .filter(|at| written(at).replace('_', " ") == name)
                .collect();
            return match exact.is_empty() {
                false => Ok(exact),
                true if members.iter().all(|at| written(at) == written(&members[0])) => {
                    Ok(members.clone())
                }
                true => Err("pode ser mais de um grupo da planilha; a nota não foi preenchida"),
            };
        }
        let rows = match moodle_id {
            Some(id) => self.by_id.get(&id),
            None => self.by_name.get(&key(name)),
        };
        match rows.map(Vec::as_slice) {
            Some(&[only]) if moodle_id.is_none() || self.rows[only].may_be(name) => Ok(vec![only]),
            Some([_]) => Err(
                "tem no zip o número que a planilha dá a outra pessoa; a nota não foi preenchida. Se a tarefa é em grupo, a planilha precisa ter esse grupo na coluna `Grupo`",
            ),
            Some(_) => Err("aparece mais de uma vez na planilha; a nota não foi preenchida"),
            None if self.by_name.contains_key(&key(name)) => Err(
                "tem um número no zip e outro na planilha; a nota não foi preenchida. A planilha é desta tarefa?",
            ),
            None => Err("está nas entregas, mas não na planilha"),
        }
    }

    /// The row with a submission's number and another name, unless that may be a group's number.
    pub fn row_by_id_alone(&self, name: &str, moodle_id: Option<u64>) -> Option<usize> {
        let is_group =
            ["grupo", "group", "equipe", "dupla"].iter().any(|word| key(name).starts_with(word));
        match self.by_id.get(&moodle_id?)?[..] {
            [only] if !is_group && self.by_group.is_empty() => Some(only),
            _ => None,
        }
    }
}

impl Person {
    /// Whether a name in the zip can be theirs. If not, the number beside it is a group's.
    fn may_be(&self, name: &str) -> bool {
        let own = key(name);
        let unnumbered = own.trim_end_matches(char::is_numeric);
        let is_blind = unnumbered.ends_with("participante") || unnumbered.ends_with("participant");
        let shares_word = words(name).iter().any(|word| self.words.contains(word));
        let has_name = !self.name.is_empty() && own.ends_with(&self.name);
        match self.group.as_str() {
            _ if is_blind || has_name => true,
            "" => shares_word || self.words.is_empty(),
            group => {
                own.starts_with(group)
                    && (shares_word || (self.name.is_empty() && name.contains('-')))
            }
        }
    }
}
