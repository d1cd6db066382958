//! Looks for the fewest edits that make an answer pass.
//!
//! Every edit of the answer is tried first, the most natural and the most suspect before the others.
//! Those that do better on some failing run are then edited in turn, the nearest first. So are the
//! usual edits that do no good alone, as two mistakes can hide each other.

use std::collections::HashSet;
use std::rc::Rc;

use super::mend::{Mend, Origin};
use super::probes::{Aim, Effect, Probes};
use super::survey::Survey;
use super::{Repairer, syntax};
use crate::check::{Exam, Verdict, fingerprint};
use crate::diagnostic::Diagnostic;
use crate::edits::{self, Frequency, TreeEdit};
use crate::program::Program;
use crate::source::{Source, Sources};

pub(super) const MOST_EDITS: usize = 3;
/// All that one answer may be given.
const BUDGET: u64 = 80_000_000;
/// By when the search leaves the drafts with each number of edits, in percent of the budget.
const DEADLINES: [u64; MOST_EDITS] = [45, 70, 100];

/// What other work costs in steps, for each byte of the text.
const PARSING: u64 = 40;
const PARSING_ERRORS: u64 = 150;
const BUILDING: u64 = 5;
/// And for each edit that is proposed, and each full trial.
const PROPOSING: u64 = 40;
const TRYING: u64 = 3_000_000;

/// A program that is approved, and the way to it.
pub(super) struct Found {
    pub mends: Vec<Mend>,
    pub program: Program,
    /// The answer passed some run, once it compiled.
    pub had_a_pass: bool,
}

/// The answer after some edits, waiting to be edited again.
struct Draft {
    mends: Vec<Mend>,
    /// The greater goes first.
    promise: f32,
    /// Its last edit did no good by itself.
    is_blind: bool,
}

struct Search<'s> {
    repairer: &'s Repairer<'s>,
    answer: &'s Source,
    exam: &'s Exam,
    spent: u64,
    /// By how many edits they have.
    drafts: [Vec<Draft>; MOST_EDITS],
    /// The fingerprints of the texts that have had a trial.
    tried: HashSet<u32>,
    had_a_pass: Option<bool>,
}

pub(super) fn find(repairer: &Repairer, answer: &Source) -> Option<Found> {
    let mut search = Search::new(repairer, answer);
    search.drafts[0].push(Draft { mends: Vec::new(), promise: 0.0, is_blind: false });
    // What the later edits leave of the budget goes back to the earlier.
    for deadlines in [DEADLINES, [100; MOST_EDITS]] {
        for (edits, percent) in deadlines.into_iter().enumerate() {
            let deadline = BUDGET / 100 * percent;
            while search.spent < deadline
                && let Some(draft) = search.take_best(edits)
            {
                if let Some(found) = search.edit(&draft, deadline) {
                    return Some(found);
                }
            }
        }
    }
    None
}

impl<'s> Search<'s> {
    fn new(repairer: &'s Repairer<'s>, answer: &'s Source) -> Self {
        Self {
            repairer,
            answer,
            exam: repairer.trial.widest(),
            spent: 0,
            drafts: Default::default(),
            tried: HashSet::from([fingerprint(answer.text())]),
            had_a_pass: None,
        }
    }

    /// The first, among equals.
    fn take_best(&mut self, edits: usize) -> Option<Draft> {
        let drafts = &mut self.drafts[edits];
        let by_promise = |&a: &usize, &b: &usize| drafts[a].promise.total_cmp(&drafts[b].promise);
        let best = (0..drafts.len()).rev().max_by(by_promise)?;
        Some(drafts.remove(best))
    }

    fn keep(&mut self, mends: Vec<Mend>, promise: f32, is_blind: bool) {
        if let Some(drafts) = self.drafts.get_mut(mends.len()) {
            drafts.push(Draft { mends, promise, is_blind });
        }
    }

    fn source_after(&self, mends: &[Mend]) -> Source {
        mends.last().map_or_else(|| self.answer.clone(), |last| self.answer.with_text(last.text()))
    }

    fn compile(&mut self, source: Source) -> Result<Program, Vec<Diagnostic>> {
        let Repairer { teachers, settings, .. } = self.repairer;
        let sources = Sources::new(source, teachers);
        let bytes = bytes_in(&sources);
        let compiled = Program::compile(sources, &settings.options);
        self.spent += bytes * if compiled.is_ok() { PARSING } else { PARSING_ERRORS };
        compiled.map_err(|all| all.into_iter().filter(Diagnostic::is_error).collect())
    }

    fn survey(&mut self, program: &mut Program) -> Survey<'s> {
        let survey = Survey::of(program, self.exam, self.repairer.run_steps);
        self.spent += survey.cost;
        self.had_a_pass.get_or_insert_with(|| survey.takes.iter().any(|take| !take.has_failed()));
        survey
    }

    /// Grades a program that came from a text, as any answer is graded. No text is graded twice.
    fn is_approved(&mut self, program: &Program, survey: &Survey) -> bool {
        if !survey.may_pass() || !self.tried.insert(fingerprint(program.sources.own.text())) {
            return false;
        }
        let Ok(assessment) = self.repairer.trial.assess(program, self.repairer.settings) else {
            return false;
        };
        self.spent += TRYING + survey.cost + assessment.steps;
        assessment.extra.is_empty()
            && assessment.stored.iter().all(|report| report.verdict() == Verdict::Approved)
    }

    fn found(&self, mends: Vec<Mend>, program: Program) -> Option<Found> {
        Some(Found { mends, program, had_a_pass: self.had_a_pass == Some(true) })
    }

    /// Tries one more edit on a draft.
    fn edit(&mut self, draft: &Draft, deadline: u64) -> Option<Found> {
        let source = Rc::new(self.source_after(&draft.mends));
        match self.compile(Source::clone(&source)) {
            Ok(program) => self.edit_logic(draft, &source, program, deadline),
            Err(errors) => self.edit_syntax(draft, &source, &errors, deadline),
        }
    }

    fn edit_syntax(
        &mut self,
        draft: &Draft,
        source: &Rc<Source>,
        errors: &[Diagnostic],
        deadline: u64,
    ) -> Option<Found> {
        let mut texts = HashSet::new();
        let mut has_helped = false;
        for (rank, mend) in syntax::mends(source, errors).enumerate() {
            let is_guess = matches!(mend.origin, Origin::Guess(_));
            if self.spent >= deadline || (is_guess && has_helped && errors.len() > 1) {
                break;
            } else if !texts.insert(fingerprint(mend.text())) {
                continue;
            }
            let mends = [&draft.mends[..], &[mend]].concat();
            // Of two that do equally well, the likelier goes first.
            let likeliness = -(rank as f32) / 10_000.0 - if is_guess { 0.05 } else { 0.0 };
            match self.compile(self.source_after(&mends)) {
                Ok(mut program) => {
                    let survey = self.survey(&mut program);
                    if self.is_approved(&program, &survey) {
                        return self.found(mends, program);
                    }
                    self.keep(mends, 1.0 + survey.nearness() + likeliness, false);
                    has_helped = true;
                }
                Err(left) if syntax::is_progress(errors, &left) => {
                    self.keep(mends, 1.0 / left.len() as f32 + likeliness, false);
                    has_helped = true;
                }
                Err(_) => {}
            }
        }
        None
    }

    fn edit_logic(
        &mut self,
        draft: &Draft,
        source: &Rc<Source>,
        mut program: Program,
        deadline: u64,
    ) -> Option<Found> {
        let survey = self.survey(&mut program);
        if self.is_approved(&program, &survey) {
            return self.found(draft.mends.clone(), program);
        }
        let mut probes = Probes::choose(&program, self.exam, &survey, self.repairer.run_steps);
        let is_last = draft.mends.len() + 1 == MOST_EDITS;
        let aim = if is_last || draft.is_blind { Aim::Finish } else { Aim::Advance };
        let after = |mend: Mend| [&draft.mends[..], &[mend]].concat();

        let script = probes.first_failure()?.script();
        for mend in syntax::mends_of_warnings(source, &program, &script, &probes.options) {
            if let Some(found) = self.follow(after(mend), &mut probes, 0.0) {
                return Some(found);
            }
        }
        let mut effects = HashSet::new();
        let building = BUILDING * bytes_in(&program.sources);
        for edit in self.edits_in_order(&program, &probes, draft, aim) {
            if self.spent >= deadline {
                break;
            }
            let edited = program.changed(&edit.changes, &probes.options);
            let effect = probes.try_out(&edited, &edit.lines, aim);
            self.spent += building + std::mem::take(&mut probes.cost);
            let mends = || {
                let (edits, origin) =
                    (edit.in_text(&program.tree, source), Origin::Catalogue(edit.kind));
                after(Mend { source: Rc::clone(source), edits, focus: edit.focus, origin })
            };
            let oddness = 0.01 * edit.frequency as u8 as f32;
            match effect {
                Effect::PassesAll => {
                    if let Some(found) = self.follow(mends(), &mut probes, oddness) {
                        return Some(found);
                    }
                }
                Effect::Helps { nearness, fingerprint } if effects.insert(fingerprint) => {
                    self.keep(mends(), nearness - oddness, false)
                }
                _ if aim == Aim::Advance && edit.frequency <= Frequency::Occasional => {
                    self.keep(mends(), survey.nearness() - 0.1 - oddness, true)
                }
                _ => {}
            }
        }
        None
    }

    /// Takes an edit to all the runs, and to a trial if it passes them.
    fn follow(&mut self, mends: Vec<Mend>, probes: &mut Probes, oddness: f32) -> Option<Found> {
        let mut program = self.compile(self.source_after(&mends)).ok()?;
        let survey = self.survey(&mut program);
        if self.is_approved(&program, &survey) {
            return self.found(mends, program);
        }
        probes.learn_from(&survey);
        self.keep(mends, survey.nearness() - oddness, false);
        None
    }

    fn edits_in_order(
        &mut self,
        program: &Program,
        probes: &Probes,
        draft: &Draft,
        aim: Aim,
    ) -> Vec<TreeEdit> {
        let rarest = if draft.is_blind { Frequency::Occasional } else { Frequency::Remote };
        let proposed = edits::propose(program, &self.repairer.constants, rarest);
        self.spent += PROPOSING * proposed.len() as u64;
        let rank = |edit: TreeEdit| {
            Some((edit.frequency as u8 as f32 - probes.suspicion(&edit.lines, aim)?, edit))
        };
        let mut ranked: Vec<(f32, TreeEdit)> = proposed.into_iter().filter_map(rank).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|(_, edit)| edit).collect()
    }
}

fn bytes_in(sources: &Sources) -> u64 {
    sources.all().map(|file| file.text().trim_start().len() as u64 + 100).sum()
}
