//! A student's files once they are read: the programs in them, and whatever else might be an answer.

use wildmatch::WildMatch;

use super::archive::NO_FILES;
use super::submissions::HandedFile;
use crate::answers::{self, Contents, Found, Label, Section, Standing, Statements};
use crate::document::{self, Document, Format, Unreadable};
use crate::exercise::{Assignment, Question};
use crate::portuguese::list;
use crate::source::{BinaryKind, clip, fold, other_language};

/// How many of a student's files a message names.
const NAMES_SHOWN: usize = 8;
/// Under a heading, fewer words than this are no answer; with no heading, the second.
const ANSWER_WORDS: usize = 4;
const UNHEADED_ANSWER_WORDS: usize = 120;

pub(super) struct HandIn {
    pub files: Vec<ReadFile>,
    /// Why none of them may be the answer, whatever it holds.
    pub doubt: Option<String>,
}

pub(super) struct ReadFile {
    pub shown: String,
    /// As the student knows it.
    pub name: String,
    /// The question that its name gives.
    pub label: Option<Label>,
    /// Or why it gives no text.
    pub document: Result<Document, String>,
    pub contents: Contents,
    is_empty: bool,
}

impl HandIn {
    pub fn read(
        mut files: Vec<HandedFile>,
        assignment: &Assignment,
        statements: &Statements,
    ) -> Self {
        let doubt = match &assignment.questions[0].exercise.settings.file_pattern {
            _ if files.is_empty() => Some(NO_FILES.to_owned()),
            Some(pattern) if !assignment.is_listed => pick(&mut files, pattern).err(),
            _ => None,
        };
        let read = |file: HandedFile| {
            let by_pattern = assignment.questions.iter().find(|question| {
                let pattern = question.exercise.settings.file_pattern.as_deref();
                pattern.is_some_and(|pattern| matches(&file, pattern))
            });
            let by_folder = assignment.questions.iter().find(|question| {
                !file.is_submission
                    && file.name.as_deref().is_some_and(|name| {
                        fold(name).starts_with(&fold(&format!("{}.", question.name)))
                    })
            });
            let number = by_pattern.or(by_folder).and_then(|question| question.number);
            let label = number.map(|number| Label { number, is_explicit: true }).or(file.label());
            ReadFile::new(file, label, statements)
        };
        Self { files: files.into_iter().map(read).collect(), doubt }
    }

    /// The parts of its files that say they answer this question.
    pub fn sections_of<'h>(
        &'h self,
        question: &Question,
    ) -> impl Iterator<Item = (&'h ReadFile, &'h Section)> {
        let number = question.number;
        self.sections().filter(move |(file, section)| {
            section
                .label
                .or(file.label.filter(|_| !file.contents.has_explicit_headings()))
                .is_some_and(|label| Some(label.number) == number)
        })
    }

    pub fn sections(&self) -> impl Iterator<Item = (&ReadFile, &Section)> {
        self.files
            .iter()
            .flat_map(|file| file.contents.sections.iter().map(move |section| (file, section)))
    }

    pub fn has_explicit_labels(&self) -> bool {
        let is_named = |file: &ReadFile| file.label.is_some_and(|label| label.is_explicit);
        self.files.iter().any(|file| is_named(file) || file.contents.has_explicit_headings())
    }

    /// Why a question's answer may be here although it wasn't found, and in which file.
    pub fn hiding_place(&self, question: &Question) -> Option<(&ReadFile, String)> {
        let is_for_another = |file: &ReadFile| {
            file.label.is_some_and(|label| {
                label.is_explicit && question.number.is_some_and(|own| own != label.number)
            })
        };
        let has_given_up =
            self.sections_of(question).any(|(_, section)| section.gives_up && !section.has_picture);
        for file in &self.files {
            if let Err(why) = &file.document
                && (self.files.len() == 1
                    || !(is_for_another(file) || file.is_empty || has_given_up))
            {
                let name = if self.files.len() == 1 {
                    String::new()
                } else {
                    format!("`{}`: ", file.name)
                };
                return Some((file, format!("{name}{why}")));
            }
        }
        if has_given_up {
            return None;
        }
        for (file, section) in self.sections_of(question) {
            if section.has_picture {
                return Some((file, "a resposta parece ser uma imagem".to_owned()));
            } else if section.loose_words >= ANSWER_WORDS {
                let text = section.text.text.split_whitespace().collect::<Vec<_>>().join(" ");
                return Some((
                    file,
                    format!("há um texto, mas não um programa: «{}»", clip(&text, 80)),
                ));
            }
        }
        // A heading with nothing under it says where the answer would be.
        if self.sections_of(question).any(|(file, section)| {
            section.label.or(file.label).is_some_and(|label| label.is_explicit)
        }) {
            return None;
        }
        self.sections().filter(|(file, _)| !is_for_another(file)).find_map(|(file, section)| {
            let is_unmarked = !file.contents.has_headings();
            if let Some(line) = question.number.and_then(|number| section.line_about(number)) {
                return Some((
                    file,
                    format!("a resposta pode estar aqui: «{}»", clip(line.trim(), 100)),
                ));
            }
            let why = if section.has_picture {
                "há uma imagem, que pode ser a resposta"
            } else if other_language(&section.text.text).is_some() {
                "há um programa em outra linguagem, que pode ser a resposta"
            } else if is_unmarked && file.contents.programs.is_empty() && self.has_no_programs() {
                "não achei nenhum programa no arquivo"
            } else if is_unmarked
                && !section.gives_up
                && section.loose_words >= UNHEADED_ANSWER_WORDS
            {
                "há um texto longo, que pode ser a resposta"
            } else {
                return None;
            };
            Some((file, why.to_owned()))
        })
    }

    pub fn has_no_programs(&self) -> bool {
        let mut programs = self.files.iter().flat_map(|file| &file.contents.programs);
        programs.all(|found| found.standing >= Standing::Fragment)
    }
}

impl ReadFile {
    fn new(file: HandedFile, label: Option<Label>, statements: &Statements) -> Self {
        let read = file.contents.map(|bytes| document::read(&bytes));
        let is_empty = matches!(read, Ok(Err(Unreadable::Empty)));
        let document = read.and_then(|read| read.map_err(|why| why.to_string()));
        let contents = document
            .as_ref()
            .map(|document| answers::find(document, statements))
            .unwrap_or_default();
        let name = file.name.unwrap_or_else(|| "o texto online".to_owned());
        Self { shown: file.shown, name, label, document, contents, is_empty }
    }

    /// Whether it is plainly no document: a photo of a run, or an empty file.
    pub fn is_picture_or_empty(&self) -> bool {
        let picture = Unreadable::Kind(BinaryKind::Image).to_string();
        self.is_empty || self.document.as_ref().is_err_and(|why| *why == picture)
    }

    /// A text file as one program, whatever it holds.
    pub fn whole_text(&self) -> Option<Found> {
        self.document
            .as_ref()
            .ok()
            .filter(|document| document.format == Format::Plain)
            .map(Found::whole)
    }

    /// The question that one of its programs says it answers. A heading counts for more than the file's name.
    pub fn label_of(&self, found: &Found) -> Option<Label> {
        match (found.label, self.label) {
            (Some(heading), Some(name)) if heading.number != name.number && name.is_explicit => {
                let is_alone =
                    self.contents.sections.len() <= 2 || !self.contents.has_explicit_headings();
                let is_doubtful = heading.is_explicit && is_alone;
                Some(if is_alone { Label { is_explicit: !is_doubtful, ..name } } else { heading })
            }
            (Some(heading), Some(name)) if name.is_explicit => {
                Some(Label { is_explicit: true, ..heading })
            }
            (heading, name) => heading.or(name),
        }
    }
}

fn matches(file: &HandedFile, pattern: &str) -> bool {
    let name = file.name.as_ref().filter(|_| !file.is_submission);
    name.is_some_and(|name| WildMatch::new(&fold(pattern)).matches(&fold(name)))
}

/// Keeps the files that `arquivo` picks or, if there are none, those with no name of their own.
fn pick(files: &mut Vec<HandedFile>, pattern: &str) -> Result<(), String> {
    let is_nameless = |file: &HandedFile| file.name.is_none() || file.is_submission;
    if files.iter().any(|file| matches(file, pattern)) {
        files.retain(|file| matches(file, pattern));
    } else if files.iter().any(is_nameless) {
        files.retain(is_nameless);
    } else {
        let names = list(files.iter().take(NAMES_SHOWN).filter_map(|file| file.name.as_ref()), "e");
        return Err(format!("nenhum arquivo combina com `{pattern}`; foram entregues: {names}"));
    }
    Ok(())
}
