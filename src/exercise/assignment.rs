//! An assignment: several exercises, each worth a part of the grade, listed in `trabalho.toml`.
//!
//! A lone exercise is an assignment of one question, so that a class is graded in one way only.

use std::path::Path;

use super::entries::{Entry, SettingsFile};
use super::settings::Located;
use super::{Exercise, ExerciseFolder};
use crate::check::CaseError;
use crate::files::{Failure, Files, name_of, shown};
use crate::limits::SOURCE_BYTES;
use crate::source::{decode, fold, printable};

pub(crate) const ASSIGNMENT_SETTINGS: &str = "trabalho.toml";
pub(crate) const MOST_QUESTIONS: usize = 30;
const KEYS: &[&str] = &["formato", "titulo", "questoes"];
const QUESTION_KEYS: &[&str] = &["pasta", "valor"];

/// With its exercises ready to grade with or, in an [`AssignmentFolder`], as they were read.
pub(crate) struct Assignment<E = Exercise> {
    pub title: String,
    /// There is at least one.
    pub questions: Vec<Question<E>>,
    /// It has a `trabalho.toml`, and so its questions have names that students know.
    pub is_listed: bool,
}

pub(crate) type AssignmentFolder<'f> = Assignment<ExerciseFolder<'f>>;

pub(crate) struct Question<E = Exercise> {
    /// Its folder.
    pub name: String,
    /// What students' headings call it. A lone exercise has one only if its folder is named so.
    pub number: Option<usize>,
    pub worth: f64,
    pub exercise: E,
}

/// What `trabalho.toml` says.
#[derive(Default)]
pub(crate) struct Listing {
    pub title: Option<String>,
    /// Each one's folder and worth.
    pub questions: Vec<(Located<String>, Option<f64>)>,
}

impl<'f> AssignmentFolder<'f> {
    /// `path` is an assignment, or anything that [`ExerciseFolder::open`] takes.
    pub fn open(files: &'f dyn Files, path: &Path) -> Result<Self, Failure> {
        let root = match path.parent() {
            Some(folder) if name_of(path).ends_with(".toml") => folder,
            _ => path,
        };
        let settings = root.join(ASSIGNMENT_SETTINGS);
        if !files.has(&settings) || (root != path && name_of(path) != ASSIGNMENT_SETTINGS) {
            return Ok(Self::of_one(name_of(root), ExerciseFolder::open(files, path)?));
        }
        let name = shown(&settings);
        let listing = Listing::parse(&name, &decode(&files.read(&settings, SOURCE_BYTES)?).0)?;
        let are_numbered = listing.questions.iter().all(|(own, _)| number_in(&own.value).is_some());
        let mut questions = Vec::new();
        for (position, (folder, worth)) in (1..).zip(listing.questions) {
            let path = root.join(&folder.value);
            if !files.has_folder(&path) {
                let message = format!("não encontrei a pasta `{}`.", shown(&path));
                return Err(CaseError::at(&name, folder.line, message).into());
            }
            let exercise = ExerciseFolder::open(files, &path)?;
            let number = if are_numbered { number_in(&folder.value) } else { Some(position) };
            let worth = worth.unwrap_or(exercise.settings.top_grade);
            questions.push(Question { name: folder.value, number, worth, exercise });
        }
        let title = listing.title.unwrap_or_else(|| "Trabalho".to_owned());
        Ok(Self { title, questions, is_listed: true })
    }

    fn of_one(name: String, exercise: ExerciseFolder<'f>) -> Self {
        let (title, worth) = (exercise.settings.title(), exercise.settings.top_grade);
        let question = Question { number: number_in(&name), name, worth, exercise };
        Self { title, questions: vec![question], is_listed: false }
    }

    pub fn ready(self) -> Result<Assignment, Failure> {
        let mut questions = Vec::new();
        for Question { name, number, worth, exercise } in self.questions {
            questions.push(Question { name, number, worth, exercise: Exercise::new(exercise)? });
        }
        Ok(Assignment { title: self.title, questions, is_listed: self.is_listed })
    }
}

impl Assignment {
    pub fn top_grade(&self) -> f64 {
        self.questions.iter().map(|question| question.worth).sum()
    }
}

impl<E> Question<E> {
    /// The line that starts its part of a report.
    pub fn banner(&self) -> String {
        format!("═══ {} ═══", printable(&self.caption()))
    }

    /// `Questão 2`, with its name if that says more.
    pub fn caption(&self) -> String {
        match self.number {
            Some(number)
                if number_in(&self.name).is_some() && self.name.ends_with(char::is_numeric) =>
            {
                format!("Questão {number}")
            }
            Some(number) => format!("Questão {number} ({})", self.name),
            None => self.name.clone(),
        }
    }
}

/// The number in a folder's name such as `q2`, `questao-02` or `q2b`.
fn number_in(name: &str) -> Option<usize> {
    let name = fold(&name_of(Path::new(name)));
    let (word, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let digits = rest.strip_suffix(|c: char| c.is_ascii_alphabetic()).unwrap_or(rest);
    let is_question =
        ["", "q", "questao", "ex", "exercicio"].contains(&word.trim_end_matches([' ', '-', '_']));
    digits.parse().ok().filter(|_| is_question)
}

impl Listing {
    pub fn parse(name: &str, text: &str) -> Result<Self, CaseError> {
        let mut listing = Self::default();
        SettingsFile::read(name, text, |entry| listing.take(entry))?;
        if listing.questions.iter().all(|(_, worth)| *worth == Some(0.0)) {
            let message = "o trabalho precisa de uma questão que valha algo: uma seção [[questoes]], com `pasta` e `valor`.";
            return Err(CaseError::at(name, 1, message));
        }
        // Its default would change every other question's share.
        if listing.questions.iter().any(|(_, worth)| worth.is_some())
            && let Some((folder, _)) = listing.questions.iter().find(|(_, worth)| worth.is_none())
        {
            return Err(CaseError::at(
                name,
                folder.line,
                format!("falta o `valor` de `{}`.", folder.value),
            ));
        }
        Ok(listing)
    }

    fn take(&mut self, entry: &Entry) -> Result<(), CaseError> {
        match fold(entry.key).as_str() {
            "formato" => entry.format()?,
            "titulo" => self.title = Some(entry.text()?),
            "questoes" => {
                for section in entry.tables("[[questoes]]")? {
                    self.take_question(&section)?;
                }
            }
            _ => return Err(entry.unknown(KEYS)),
        }
        Ok(())
    }

    fn take_question(&mut self, section: &Entry) -> Result<(), CaseError> {
        let (mut folder, mut worth) = (None, None);
        for entry in section.table()? {
            match fold(entry.key).as_str() {
                "pasta" => folder = Some(entry.path()?),
                "valor" => worth = Some(entry.weight()?),
                _ => return Err(entry.unknown(QUESTION_KEYS)),
            }
        }
        let Some(folder) = folder.filter(|folder| !folder.value.is_empty()) else {
            return Err(
                section.error("falta dizer a pasta desta questão, como em `pasta = \"q1\"`.")
            );
        };
        if self.questions.iter().any(|(other, _)| fold(&other.value) == fold(&folder.value)) {
            return Err(section.error(format!("a pasta `{}` já é de outra questão.", folder.value)));
        }
        if self.questions.len() == MOST_QUESTIONS {
            return Err(
                section.error(format!("um trabalho pode ter até {MOST_QUESTIONS} questões."))
            );
        }
        self.questions.push((folder, worth));
        Ok(())
    }
}
