//! Decides which question each of a hand-in's programs answers: by its label, or else by the cases that it fits.

use super::candidate::Candidate;
use super::hand_in::HandIn;
use crate::answers::Standing;
use crate::check::CaseError;
use crate::exercise::{Assignment, Task};

/// A program for another question may pass up to this share of the cases.
const LUCKY_SHARE: f64 = 0.2;

/// The programs for each question.
pub(super) struct Matching<'h> {
    assignment: &'h Assignment,
    pub candidates: Vec<Candidate<'h>>,
    /// For each candidate, the index of its question.
    pub homes: Vec<Option<usize>>,
    /// For each question, a candidate that may be its answer although it says otherwise, or fits nothing.
    pub claims: Vec<Option<usize>>,
}

impl<'h> Matching<'h> {
    pub fn of(
        candidates: Vec<Candidate<'h>>,
        hand_in: &HandIn,
        assignment: &'h Assignment,
    ) -> Result<Self, CaseError> {
        let claims = vec![None; assignment.questions.len()];
        let mut matching = Self { assignment, candidates: Vec::new(), homes: Vec::new(), claims };
        for candidate in candidates {
            let parts = matching.parts_if_several(&candidate)?;
            matching.candidates.extend(parts.unwrap_or_else(|| vec![candidate]));
        }
        matching.homes = vec![None; matching.candidates.len()];
        if assignment.is_listed {
            matching.by_label()?;
            matching.by_fit()?;
            matching.by_elimination();
        } else {
            matching.for_one_exercise(hand_in)?;
        }
        Ok(matching)
    }

    /// The indexes of the questions whose answer is a program.
    fn questions(&self) -> impl Iterator<Item = usize> + use<'h> {
        let questions = &self.assignment.questions;
        (0..questions.len()).filter(|&at| matches!(questions[at].exercise.task, Task::Program(_)))
    }

    /// A program that could be the answer to this question, which has none.
    pub fn spare(&self, question: usize) -> Result<Option<&Candidate<'h>>, CaseError> {
        let has_headings =
            self.candidates.iter().any(|own| own.label.is_some_and(|label| label.is_explicit));
        // Anything fits a question that only a person can grade.
        let is_run = self.questions().any(|own| own == question);
        for (candidate, &home) in self.candidates.iter().zip(&self.homes) {
            let is_other_answer = |other: &Candidate| {
                other.found.standing == Standing::Own
                    && !other.resembles(candidate)
                    && !std::ptr::eq(other, candidate)
            };
            let is_spare = match (home, candidate.found.standing) {
                (Some(home), Standing::Own | Standing::Subprograms)
                    if self.questions().any(|own| own == home) =>
                {
                    let may_be_several =
                        !candidate.found.parts.is_empty() && !candidate.is_right(home)?;
                    // Where only subprograms are asked for, a main block is ignored.
                    let wants_subprograms = |question: usize| {
                        self.assignment.questions[question].exercise.teachers.main_block.is_some()
                    };
                    let has_uncalled = candidate
                        .found
                        .parts
                        .iter()
                        .any(|part| part.standing == Standing::Subprograms);
                    let is_there_by_luck = candidate.label.is_none()
                        && candidate.attempt(home)?.marks.highest < LUCKY_SHARE
                        && candidate.fits(home)?;
                    may_be_several
                        || is_there_by_luck
                        || (wants_subprograms(home) && is_run && candidate.fits(question)?)
                        || (wants_subprograms(question) && has_uncalled)
                        || (self.at_home(home).any(is_other_answer) && !candidate.fits(home)?)
                }
                (None, Standing::Example) => !has_headings,
                _ => false,
            };
            if is_spare {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// The indexes of the questions with the number that a candidate gives.
    fn named_by(&self, candidate: &Candidate) -> Vec<usize> {
        let (questions, number) =
            (&self.assignment.questions, candidate.label.map(|label| label.number));
        (0..questions.len())
            .filter(|&at| number.is_some() && questions[at].number == number)
            .collect()
    }

    pub fn at_home(&self, question: usize) -> impl Iterator<Item = &Candidate<'h>> {
        let homes = self.candidates.iter().zip(&self.homes);
        homes.filter(move |(_, home)| **home == Some(question)).map(|(candidate, _)| candidate)
    }

    pub fn is_claimed(&self, candidate: &Candidate) -> bool {
        self.claims
            .iter()
            .flatten()
            .any(|&at| std::ptr::eq(self.candidates[at].found, candidate.found))
    }

    /// Whether it has a program that was meant as its answer.
    fn is_answered(&self, question: usize) -> bool {
        self.at_home(question).any(|own| own.found.standing <= Standing::Subprograms)
    }

    /// A program is taken apart if its parts answer more questions than it does, or one is right where it isn't.
    fn parts_if_several(
        &self,
        whole: &Candidate<'h>,
    ) -> Result<Option<Vec<Candidate<'h>>>, CaseError> {
        let parts = whole.parts();
        // Leaving out a subprogram that nothing calls would hide its mistakes.
        let mains = parts.iter().filter(|part| part.found.standing == Standing::Own).count();
        if parts.is_empty()
            || (self.assignment.questions.len() == 1 && (mains <= 1 || whole.is_right(0)?))
        {
            return Ok(None);
        }
        let (mut fitted, mut has_right_part, mut is_right) = (0, false, false);
        for question in self.questions() {
            let mut fits = false;
            for part in &parts {
                fits |= part.fits(question)?;
                has_right_part |= part.is_right(question)? && part.found.standing == Standing::Own;
            }
            fitted += usize::from(fits);
            is_right |= whole.is_right(question)?;
        }
        let is_several = fitted > 1 || (mains > 1 && has_right_part && !is_right);
        Ok(if is_several { Some(parts) } else { None })
    }

    /// Of these questions, the one that a candidate does best on. A case or two may pass by luck, so
    /// among those that it only fits, one that is unanswered and in its turn goes first.
    fn best_of(&self, at: usize, questions: &[usize]) -> Result<Option<usize>, CaseError> {
        let (candidate, mut ranked) = (&self.candidates[at], Vec::new());
        for &question in questions.iter().rev() {
            let fit = (candidate.is_right(question)?, candidate.fits(question)?);
            let turn = (!self.is_answered(question), self.is_in_turn(at, question));
            ranked.push(((fit, turn, candidate.attempt(question)?.marks.rank()), question));
        }
        Ok(ranked.into_iter().max_by(|a, b| a.0.cmp(&b.0)).map(|(_, question)| question))
    }

    /// Whether a question comes between those of the candidates on each side of this one.
    fn is_in_turn(&self, at: usize, question: usize) -> bool {
        let before = self.homes[..at].iter().rev().find_map(|&home| home);
        let after = self.homes[at + 1..].iter().find_map(|&home| home);
        Some(question) > before && after.is_none_or(|after| question < after)
    }

    fn by_label(&mut self) -> Result<(), CaseError> {
        for at in 0..self.candidates.len() {
            let candidate = &self.candidates[at];
            let named = self.named_by(candidate);
            let runnable: Vec<usize> =
                self.questions().filter(|question| named.contains(question)).collect();
            self.homes[at] = match runnable[..] {
                [] => named.first().copied(),
                [only] => Some(only),
                _ => self.best_of(at, &runnable)?,
            };
        }
        Ok(())
    }

    /// For programs with no label, and for those that aren't right where their label puts them.
    fn by_fit(&mut self) -> Result<(), CaseError> {
        let all: Vec<usize> = self.questions().collect();
        // The right ones go first, so that a lucky case can't take their place.
        for wants_right in [true, false] {
            for at in 0..self.candidates.len() {
                let (candidate, home) = (&self.candidates[at], self.homes[at]);
                let is_settled = match home.filter(|home| all.contains(home)) {
                    Some(home) => {
                        candidate.is_right(home)? || (!wants_right && candidate.fits(home)?)
                    }
                    None => false,
                };
                if is_settled || candidate.found.standing == Standing::Given {
                    continue;
                }
                let mut open = Vec::new();
                for &question in all.iter().filter(|&&question| Some(question) != home) {
                    if candidate.label.is_none() || !self.has_fitting(question)? {
                        open.push(question);
                    }
                }
                let Some(best) = self.best_of(at, &open)? else { continue };
                let belongs = match wants_right {
                    true => candidate.is_right(best)?,
                    false => {
                        let is_meant = candidate.found.standing <= Standing::Subprograms;
                        candidate.fits(best)?
                            && (candidate.label.is_none() || !self.is_answered(best))
                            && (is_meant || candidate.label.is_none())
                    }
                };
                if belongs {
                    self.move_or_claim(at, best);
                }
            }
        }
        Ok(())
    }

    fn has_fitting(&self, question: usize) -> Result<bool, CaseError> {
        for candidate in self.at_home(question) {
            if candidate.found.standing <= Standing::Subprograms && candidate.fits(question)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A student who writes "Questão 2" is taken at their word, unless the heading has another program too.
    fn move_or_claim(&mut self, at: usize, question: usize) {
        let is_explicit = self.candidates[at].label.is_some_and(|label| label.is_explicit);
        let is_meant = |other: &&Candidate| other.found.standing <= Standing::Subprograms;
        let shares_heading =
            self.homes[at].is_some_and(|home| self.at_home(home).filter(is_meant).count() > 1);
        if !is_explicit || (shares_heading && !self.is_answered(question)) {
            self.homes[at] = Some(question);
        } else {
            self.claims[question].get_or_insert(at);
        }
    }

    /// What is left fits no question, and so earns nothing wherever it goes. It still tells a wrong answer from a missing one.
    fn by_elimination(&mut self) {
        let mut left = Vec::new();
        for at in
            (0..self.candidates.len()).filter(|&at| self.homes[at].is_none()).collect::<Vec<_>>()
        {
            let candidate = &self.candidates[at];
            let mut placed =
                self.candidates.iter().zip(&self.homes).filter(|(_, home)| home.is_some());
            if candidate.label.is_some_and(|label| label.is_explicit)
                || candidate.found.standing > Standing::Subprograms
            {
                continue;
            }
            match placed.find(|(other, _)| candidate.resembles(other)) {
                Some((_, &home)) => self.homes[at] = home,
                None => left.push(at),
            }
        }
        let open: Vec<usize> =
            self.questions().filter(|&question| !self.is_answered(question)).collect();
        if left.len() == open.len() {
            left.iter().zip(open).for_each(|(&at, question)| self.homes[at] = Some(question));
            return;
        }
        for at in left {
            match open.iter().filter(|&&question| self.is_in_turn(at, question)).collect::<Vec<_>>()
                [..]
            {
                [&only] => self.homes[at] = Some(only),
                _ => open.iter().for_each(|&question| _ = self.claims[question].get_or_insert(at)),
            }
        }
    }

    /// The hand-in may answer other questions too, of which we know nothing.
    fn for_one_exercise(&mut self, hand_in: &HandIn) -> Result<(), CaseError> {
        let number_of = |candidate: &Candidate| candidate.label.map(|label| label.number);
        let (mut numbers, own_number) = (Vec::new(), self.assignment.questions[0].number);
        for candidate in self.candidates.iter().filter(|own| own.found.standing != Standing::Given)
        {
            if candidate.fits(0)? {
                numbers.push(number_of(candidate));
            }
        }
        let has_own = hand_in.sections_of(&self.assignment.questions[0]).next().is_some();
        if has_own {
            numbers.push(own_number);
        }
        for (candidate, home) in self.candidates.iter().zip(&mut self.homes) {
            let number = number_of(candidate);
            let is_another =
                has_own && number.is_some() && number != own_number && !candidate.is_right(0)?;
            let is_unclaimed = number.is_none() && !hand_in.has_explicit_labels();
            if (numbers.is_empty() || numbers.contains(&number) || is_unclaimed) && !is_another {
                *home = Some(0);
            }
        }
        Ok(())
    }
}
