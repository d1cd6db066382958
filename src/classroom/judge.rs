//! Gives one question its answer, from the programs and the text that a hand-in has for it.
//!
//! A failure stands only if we are sure of what the student wrote, and a question is missing only if
//! nothing could be its answer. Anything else is left to the teacher, with the reason.

use super::candidate::{Attempt, Candidate};
use super::gradebook::Answer;
use super::hand_in::{HandIn, ReadFile};
use super::marks::Marks;
use super::matching::Matching;
use crate::answers::{Excerpt, Quotes, Section, Standing};
use crate::check::{CaseError, Mode, Verdict};
use crate::exercise::{Question, Task};
use crate::portuguese::list;
use crate::source::{clip, other_language};

/// With more words than this, "não sei" is part of an answer.
const EXCUSE_WORDS: usize = 15;
const BARE_EXCUSE_WORDS: usize = 4;
const MISSING: &str = "não encontrei a resposta desta questão";

pub(super) struct Judge<'j> {
    pub hand_in: &'j HandIn,
    pub matching: &'j Matching<'j>,
    pub question: &'j Question,
    /// Of the question.
    pub index: usize,
    /// It is one of an assignment's, and no lone exercise.
    pub is_listed: bool,
}

impl Judge<'_> {
    pub fn answer(&self) -> Result<Answer, CaseError> {
        match self.question.exercise.task {
            Task::Program(_) => self.program(),
            Task::Written(_) | Task::Manual => self.text(),
        }
    }

    fn in_doubt(&self, why: String, versions: Vec<Attempt>) -> Result<Answer, CaseError> {
        Ok(Answer::in_doubt(self.question, why, versions))
    }

    fn program(&self) -> Result<Answer, CaseError> {
        let versions = self.versions()?;
        let mut attempts = Vec::new();
        for version in &versions {
            attempts.push((version.attempt(self.index)?, *version));
        }
        let Some(&(best, candidate)) =
            attempts.iter().max_by_key(|(attempt, _)| attempt.marks.rank())
        else {
            return self.unanswered();
        };
        // In the order in which they were written, as the last may be the one that counts.
        let is_shown =
            |own: &&Attempt| std::ptr::eq(*own, best) || !own.marks.agree_with(&best.marks);
        let shown: Vec<Attempt> =
            attempts.iter().map(|&(own, _)| own).filter(is_shown).cloned().collect();
        if shown.len() > 1 {
            let each = (1..).zip(&shown).map(|(number, own)| {
                format!("a {number}ª em {} ({})", own.place(), own.marks.verdict.word())
            });
            return self.in_doubt(
                format!("há mais de uma versão, com resultados diferentes: {}", list(each, "e")),
                shown,
            );
        }
        if best.marks.verdict == Verdict::Approved && candidate.found.standing != Standing::Given {
            return Ok(self.sure(best, &versions));
        }
        if let Some(answer) = self.claimed(&shown)? {
            return Ok(answer);
        }
        for version in &versions {
            if let Some(better) = version.better_reading(self.index)? {
                let outcome = if better.marks.verdict == Verdict::Approved {
                    "passa"
                } else {
                    "acerta mais casos"
                };
                let why = format!(
                    "o programa {outcome} numa outra leitura, em que {}",
                    better.excerpt.notes[0]
                );
                return self
                    .in_doubt(why, vec![version.attempt(self.index)?.clone(), better.clone()]);
            }
        }
        // Versions that agree may all be wrong only as we read them.
        for &(attempt, version) in &attempts {
            if let Some(why) = self.doubt_about(version, attempt) {
                return self.in_doubt(why, vec![attempt.clone()]);
            }
        }
        if candidate.found.standing == Standing::Given {
            self.unanswered()
        } else {
            Ok(self.sure(best, &versions))
        }
    }

    /// It tells of the student's other files, and of other code under the same heading, which was not graded.
    fn sure(&self, attempt: &Attempt, versions: &[&Candidate]) -> Answer {
        let mut attempt = attempt.clone();
        for other in versions.iter().filter(|other| other.file.shown != attempt.file) {
            let note = format!("há outra versão em {}, que dá a mesma nota", other.file.name);
            if !attempt.excerpt.notes.contains(&note) {
                attempt.excerpt.notes.push(note);
            }
        }
        for other in
            self.matching.at_home(self.index).filter(|own| own.found.standing != Standing::Given)
        {
            if !versions.iter().any(|version| std::ptr::eq(version.found, other.found)) {
                let start =
                    clip(other.found.excerpt.text.lines().next().unwrap_or_default().trim(), 50);
                attempt.excerpt.notes.push(format!(
                    "o trecho que começa em «{start}» foi tomado como exemplo, e ficou de fora"
                ));
            }
        }
        Answer::sure(self.question, attempt)
    }

    /// The programs that the student may have meant. Examples and scraps count only if there is nothing else.
    fn versions(&self) -> Result<Vec<&Candidate<'_>>, CaseError> {
        let wants_subprograms = self.question.exercise.teachers.main_block.is_some();
        let least = if wants_subprograms { Standing::Subprograms } else { Standing::Own };
        let at_home = || self.matching.at_home(self.index);
        let least =
            at_home().map(|own| own.found.standing).min().map_or(least, |best| best.max(least));
        let mut versions = Vec::new();
        for candidate in at_home() {
            let standing = candidate.found.standing;
            if standing <= least || (standing != Standing::Given && candidate.fits(self.index)?) {
                versions.push(candidate);
            }
        }
        Ok(versions)
    }

    /// Why an answer that isn't approved may not be all that the student meant.
    fn doubt_about(&self, candidate: &Candidate, attempt: &Attempt) -> Option<String> {
        let (marks, standing) = (&attempt.marks, candidate.found.standing);
        if standing == Standing::Given {
            let why = "o único programa é o do próprio enunciado";
            return (marks.verdict == Verdict::Approved).then(|| why.to_owned());
        }
        let about_place = if marks.fits() { None } else { self.doubt_about_place(candidate) };
        let about_text = || {
            self.doubt_about_text(candidate, attempt)
                .map(|why| format!("o programa não passou, mas {why}"))
        };
        about_place.or_else(about_text)
    }

    /// Why a program that gets nothing right may not be the answer at all.
    fn doubt_about_place(&self, candidate: &Candidate) -> Option<String> {
        let Candidate { found, file, label, .. } = candidate;
        let is_among_others = !self.is_listed
            && self.hand_in.has_explicit_labels()
            && self.matching.candidates.len() < file.contents.sections.len().saturating_sub(1);
        let is_foreign = |text: &str| {
            other_language(text).filter(|_| self.is_listed || !found.excerpt.is_whole_file)
        };
        let around =
            file.contents.sections.get(found.section).map_or("", |section| &section.text.text);
        if (found.standing > Standing::Subprograms || is_among_others)
            && let Some((_, why)) = self.hand_in.hiding_place(self.question)
        {
            Some(why)
        } else if let Some(language) = is_foreign(&format!("{around}\n{}", found.excerpt.text)) {
            Some(format!("a resposta parece estar em {language}"))
        } else if self.matching.is_claimed(candidate) {
            Some("o programa que está nesta questão parece responder a outra".to_owned())
        } else if self.is_listed && label.is_none() && !found.parts.is_empty() {
            Some(
                "o programa não passou, mas pode ser mais de uma resposta, sem nada que as separe"
                    .to_owned(),
            )
        } else {
            None
        }
    }

    fn doubt_about_text(
        &self,
        candidate: &Candidate,
        Attempt { excerpt, marks, .. }: &Attempt,
    ) -> Option<String> {
        let do_quotes_matter = match self.question.exercise.settings.rules.mode {
            Mode::Values => false,
            Mode::Text => excerpt.quotes == Quotes::Corrected,
            Mode::Exact | Mode::Drawing => excerpt.quotes != Quotes::AsTyped,
        };
        if let Some(guess) = &excerpt.guess {
            return Some(format!("posso tê-lo lido mal: {guess}"));
        } else if do_quotes_matter && marks.obstacle().is_none() {
            return Some(
                "o documento pode ter mudado um espaço ou um traço entre aspas".to_owned(),
            );
        }
        let is_twin = |file: &&ReadFile| file.label.is_some() && file.label == candidate.label;
        let twin = self
            .hand_in
            .files
            .iter()
            .filter(is_twin)
            .find(|file| file.document.is_err() && !file.is_picture_or_empty())?;
        Some(format!("não consegui ler `{}`, que pode ser outra versão", twin.name))
    }

    /// The doubt about a program that is elsewhere, and may be this question's.
    fn claimed(&self, own: &[Attempt]) -> Result<Option<Answer>, CaseError> {
        let Some(at) = self.matching.claims[self.index] else { return Ok(None) };
        let candidate = &self.matching.candidates[at];
        let attempt = candidate.attempt(self.index)?;
        let why = match candidate.label.filter(|_| attempt.marks.fits()) {
            Some(label) => format!(
                "o programa que o aluno pôs na questão {} parece responder a esta",
                label.number
            ),
            None => "há um programa sem título que não passa em nada, e pode ser a resposta desta questão"
                .to_owned(),
        };
        self.in_doubt(why, [std::slice::from_ref(attempt), own].concat()).map(Some)
    }

    fn unanswered(&self) -> Result<Answer, CaseError> {
        if let Some(answer) = self.claimed(&[])? {
            return Ok(answer);
        }
        if let Some((file, why)) = self.hand_in.hiding_place(self.question) {
            let text = self
                .hand_in
                .sections_of(self.question)
                .map(|(_, section)| section.text.clone())
                .next();
            let marks =
                Marks::without_running(&self.question.exercise, Verdict::Review, why.clone());
            return self
                .in_doubt(why, vec![Attempt::marked(file, &text.unwrap_or_default(), marks)]);
        }
        if !self.hand_in.sections_of(self.question).any(|(_, section)| section.gives_up)
            && let Some(spare) = self.matching.spare(self.index)?
        {
            let why = "há um programa a mais na entrega, que pode ser a resposta desta questão";
            return self.in_doubt(why.to_owned(), vec![spare.attempt(self.index)?.clone()]);
        }
        if !self.is_listed && self.hand_in.sections_of(self.question).next().is_none() {
            return self.in_doubt("não achei nenhum programa na entrega".to_owned(), Vec::new());
        }
        Ok(Answer::missing(self.question, MISSING))
    }

    /// For a question whose answer is no program: all that the student wrote under its heading.
    fn text(&self) -> Result<Answer, CaseError> {
        let mut sections: Vec<_> = self.hand_in.sections_of(self.question).collect();
        if !self.is_listed {
            if let [only] = &self.matching.candidates[..]
                && only.found.excerpt.is_whole_file
            {
                return Ok(Answer::sure(self.question, only.attempt(self.index)?.clone()));
            } else if sections.is_empty() {
                sections = self.hand_in.sections().collect();
            }
        }
        let programs = self.matching.at_home(self.index).map(|own| own.found);
        let programs: Vec<&Excerpt> = programs
            .filter(|found| found.standing != Standing::Given)
            .map(|found| &found.excerpt)
            .collect();
        let is_manual = matches!(self.question.exercise.task, Task::Manual);
        let is_blank = |section: &Section| {
            // An excuse may go on to an answer, which a person must then read.
            let may_answer = is_manual || section.text.text.contains(|c: char| c.is_ascii_digit());
            let most_words = if may_answer { BARE_EXCUSE_WORDS } else { EXCUSE_WORDS };
            section.loose_words == 0
                || (section.gives_up && self.is_listed && section.loose_words < most_words)
        };
        let mut texts: Vec<&Excerpt> = sections
            .iter()
            .filter(|(_, section)| !is_blank(section))
            .map(|(_, section)| &section.text)
            .collect();
        texts.extend(programs.iter().filter(|_| is_manual));
        let (Some(&(file, _)), Some(first)) = (sections.first(), texts.first()) else {
            let is_lost = !programs.is_empty()
                || (sections.is_empty() && !self.hand_in.has_explicit_labels());
            if is_lost && self.hand_in.hiding_place(self.question).is_none() {
                return self.in_doubt(
                    "não achei onde está a resposta desta questão".to_owned(),
                    Vec::new(),
                );
            }
            return self.unanswered();
        };

        let text = texts.iter().map(|excerpt| excerpt.text.as_str()).collect::<Vec<_>>().join("\n");
        let excerpt = Excerpt { text, page: first.page, ..Excerpt::default() };
        let attempt = Attempt::of(file, &excerpt, 1, &self.question.exercise)?;
        let has_more = texts.len() > 1
            || !programs.is_empty()
            || sections.iter().any(|(_, section)| section.has_picture);
        if attempt.marks.verdict == Verdict::Failed && (has_more || file.contents.may_cut_a_list())
        {
            let why =
                "os valores não são os esperados, mas não sei bem onde a resposta começa e acaba";
            return self.in_doubt(why.to_owned(), vec![attempt]);
        }
        Ok(Answer::sure(self.question, attempt))
    }
}
