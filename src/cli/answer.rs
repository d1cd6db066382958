//! Opens the program that a command is about: a file's text, or an answer in a hand-in.

use std::collections::BTreeSet;
use std::path::Path;

use super::disk::{self, Disk};
use super::{Failure, console};
use crate::analysis::{Strictness, analyse};
use crate::answers::{self, Excerpt, Statements};
use crate::classroom::read_if_usable;
use crate::diagnostic::{Diagnostic, Problem};
use crate::document::{self, Document, Unreadable, may_be_document};
use crate::files::{self, Files};
use crate::portuguese::list;
use crate::program::load;
use crate::shell::CommandLine;
use crate::source::{Encoding, Source, clip, decode, printable};

/// A text with questions has its first heading within this many lines.
const HEADING_LINES: usize = 200;

#[derive(clap::Args)]
pub(super) struct QuestionChoice {
    /// Num documento ou texto com várias respostas, usa a desta questão
    #[arg(long, aliases = ["questão", "question"], value_name = "N", value_parser = question_number, allow_negative_numbers = true)]
    pub questao: Option<usize>,
}

fn question_number(text: &str) -> Result<usize, &'static str> {
    let label = answers::label_in_name(text);
    label.map(|(label, _)| label.number).ok_or("use o número da questão, como 2")
}

/// What a file turns out to hold.
pub(super) enum Opened {
    /// It is all one program, or is refused as one.
    Whole(Result<Source, Vec<Diagnostic>>),
    /// There is at least one.
    Answers(Vec<Picked>),
}

/// An answer in a file that holds more.
pub(super) struct Picked {
    pub number: usize,
    pub excerpt: Excerpt,
    pub source: Source,
}

/// A text file or a document.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    if path.is_dir() {
        return disk::read_program(path);
    }
    read_if_usable(Disk::default().open(path)?).map_err(|error| disk::cannot("ler", path, &error))
}

/// The questions that a file answers. None if it is one program, or can't be read.
pub(super) fn question_numbers(path: &Path) -> Vec<usize> {
    let any = QuestionChoice { questao: None };
    match read(path).and_then(|contents| any.answers_in(&files::shown(path), &contents)) {
        Ok(Opened::Answers(answers)) => {
            Vec::from_iter(BTreeSet::from_iter(answers.iter().map(|answer| answer.number)))
        }
        _ => Vec::new(),
    }
}

impl Opened {
    /// We read through it, but the student sees it in the editor.
    pub fn warn_if_garbled(&self, name: &str, contents: &[u8]) {
        if matches!(self, Self::Whole(Ok(_))) && decode(contents).1 == Encoding::Garbled {
            console::warn_at_length(&format!(
                "os acentos de `{name}` estão embaralhados, como em `in├¡cio`. É o que o `>` do PowerShell faz; no lugar dele, use --saida.\n\
                 Corrigi os acentos ao ler, e o arquivo não mudou. Para consertar o arquivo:\n  {}",
                CommandLine::of(["verificar", name, "--consertar"])
            ));
        }
    }
}

impl QuestionChoice {
    pub fn answers_in(&self, name: &str, contents: &[u8]) -> Result<Opened, Failure> {
        let refuse = |why: String| {
            let file = Source::new(name, String::new());
            Opened::Whole(Err(vec![Diagnostic::about_file(
                file,
                Problem::UnreadableDocument { why },
            )]))
        };
        let whole = load(name, contents).map(|(source, _)| source);
        let document = match &whole {
            Ok(source) if self.questao.is_some() || has_heading_and_errors(source) => {
                Document::plain(source.text())
            }
            Err(_) if may_be_document(contents) => match document::read(contents) {
                Ok(document) => document,
                Err(Unreadable::Kind(_)) => return Ok(Opened::Whole(whole)),
                Err(why) => return Ok(refuse(why.to_string())),
            },
            _ => return Ok(Opened::Whole(whole)),
        };
        let found = answers::find(&document, &Statements::default());
        let mut numbered = found.numbered();
        let is_one_program =
            numbered.iter().all(|(_, own)| own.excerpt.is_whole_file && own.label.is_none());
        let headed = numbered.iter().filter(|(_, own)| own.label.is_some()).count();
        let has_questions = headed > usize::from(!found.has_explicit_headings());
        if whole.is_ok() && (is_one_program || (self.questao.is_none() && !has_questions)) {
            return Ok(Opened::Whole(whole));
        } else if numbered.is_empty() {
            return Ok(refuse("não achei nenhum programa no documento".to_owned()));
        }
        let stem = files::name_of(&Path::new(name).with_extension(""));
        if let ([(number, _)], 0, Some((label, _))) =
            (&mut numbered[..], headed, answers::label_in_name(&stem))
        {
            *number = label.number;
        }
        if let Some(wanted) = self.questao {
            let mut numbers: Vec<usize> = numbered.iter().map(|&(number, _)| number).collect();
            numbered.retain(|&(number, _)| number == wanted);
            if numbered.is_empty() {
                numbers.sort_unstable();
                numbers.dedup();
                let which = if numbers.len() == 1 { "o da questão" } else { "os das questões" };
                return Err(Failure(format!(
                    "não achei o programa da questão {wanted} em `{name}`. Achei só {which} {}.",
                    list(numbers, "e")
                )));
            }
        }
        let pick = |(number, own): (usize, &answers::Found)| Picked {
            number,
            source: own.excerpt.source(name, number),
            excerpt: own.excerpt.clone(),
        };
        Ok(Opened::Answers(numbered.into_iter().map(pick).collect()))
    }

    /// The one program that is meant. The user is told where it was found.
    pub fn open(&self, path: &Path) -> Result<Result<Source, Vec<Diagnostic>>, Failure> {
        let (name, contents) = (files::shown(path), read(path)?);
        let opened = self.answers_in(&name, &contents)?;
        opened.warn_if_garbled(&name, &contents);
        let mut answers = match opened {
            Opened::Whole(source) => return Ok(source),
            Opened::Answers(answers) => answers,
        };
        if answers.iter().any(|answer| answer.number != answers[0].number) {
            let each: String = answers
                .iter()
                .map(|answer| format!("\n  --questao {}: {}", answer.number, answer.extent()))
                .collect();
            return Err(Failure(format!(
                "`{name}` tem mais de uma resposta. Acrescente uma destas opções:{each}"
            )));
        }
        let last = answers.remove(answers.len() - 1);
        if !answers.is_empty() {
            console::warn(&format!(
                "há {} programas na questão {}, e vou usar o último. Se um deles não é do enunciado, entregue só o que vale.",
                answers.len() + 1,
                last.number
            ));
        }
        last.announce();
        Ok(Ok(last.source))
    }
}

/// A valid program is never searched for answers, so that it runs as it always has.
fn has_heading_and_errors(source: &Source) -> bool {
    let lines = source.text().split(['\r', '\n']).take(HEADING_LINES);
    lines.map(|line| clip(line, 80)).any(|start| answers::is_heading(&start))
        && analyse(source.clone().into(), Strictness::Lenient).has_errors()
}

impl Picked {
    /// `página 2, de «início» a «fim»`.
    fn extent(&self) -> String {
        let quoted = |line: Option<&str>| printable(&clip(line.unwrap_or_default().trim(), 40));
        let mut lines = self.excerpt.text.lines();
        let page = self.excerpt.page.map(|page| format!("página {page}, ")).unwrap_or_default();
        format!("{page}de «{}» a «{}»", quoted(lines.clone().next()), quoted(lines.next_back()))
    }

    pub fn announce(&self) {
        console::say(&format!("Questão {}: {}.\n", self.number, self.extent()));
        for note in &self.excerpt.notes {
            console::say(&format!("  Na leitura: {}.\n", printable(note)));
        }
    }
}
