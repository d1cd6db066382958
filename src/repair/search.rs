//! Looks for the fewest edits that make an answer pass.
//!
//! Every edit of the answer is tried first, the most natural and the most suspect before the others.
//! Those that do better on some failing run are then edited in turn, the nearest first. So are the
//! usual edits that do no good alone, as two mistakes can hide each other. A repair of odd edits is
//! kept only if no plainer one of as many turns up soon.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::mend::{Mend, Motive, oddness};
use super::probes::{Aim, EditEffect, Probes};
use super::survey::RunSurvey;
use super::{RepairFinder, syntax};
use crate::check::{Exam, Verdict, fingerprint};
use crate::diagnostic::Diagnostic;
use crate::edits::{self, EditKind, Frequency, TreeEdit};
use crate::program::Program;
use crate::source::{Source, Sources};

pub(super) const MOST_EDITS: usize = 3;
/// All that one answer may be given.
const BUDGET: u64 = 80_000_000;
/// What the drafts with each number of edits may spend, in percent of what is left.
const SHARES: [u64; MOST_EDITS] = [70, 55, 100];
/// What may be spent besides on a plainer repair, once one is found that is at least this odd.
const SECOND_THOUGHTS: u64 = 10_000_000;
const ODD: u8 = 3;

/// What other work costs in steps, for each byte of the text.
const PARSING: u64 = 50;
const PARSING_ERRORS: u64 = 150;
const BUILDING: u64 = 4;
/// And for each edit that is proposed, and each full trial.
const PROPOSING: u64 = 70;
const TRYING: u64 = 2_000_000;

/// A program that is approved, and the way to it.
pub(super) struct Repaired {
    pub mends: Vec<Mend>,
    pub program: Program,
    /// The answer passed some run, once it compiled.
    pub had_a_pass: bool,
    idle_lines: usize,
}

/// The answer after some edits, waiting to be edited again.
struct Draft {
    mends: Vec<Mend>,
    /// The greater goes first.
    promise: f32,
    /// Its last edit did no good by itself.
    is_blind: bool,
}

struct RepairSearch<'s> {
    finder: &'s RepairFinder<'s>,
    answer: &'s Source,
    exam: &'s Exam,
    spent: u64,
    /// By how many edits they have.
    drafts: [Vec<Draft>; MOST_EDITS],
    /// The texts that have had a trial, and whether each was approved.
    tried: HashMap<String, bool>,
    had_a_pass: Option<bool>,
    /// Only a repair that is less odd than this is wanted.
    too_odd: u8,
}

pub(super) fn find(finder: &RepairFinder, answer: &Source) -> Option<Repaired> {
    let mut search = RepairSearch::new(finder, answer);
    search.drafts[0].push(Draft { mends: Vec::new(), promise: 0.0, is_blind: false });
    // What the later edits leave of the budget goes back to the earlier.
    for shares in [SHARES, [100; MOST_EDITS]] {
        for (edits, percent) in shares.into_iter().enumerate() {
            let deadline = search.spent + BUDGET.saturating_sub(search.spent) / 100 * percent;
            while search.spent < deadline
                && let Some(draft) = search.take_best(edits)
            {
                if let Some(found) = search.edit(&draft, deadline) {
                    return Some(search.plainest(found, edits));
                } else if draft.is_blind {
                    // It has had only the likelier edits. The rest wait until nothing else does.
                    search.keep(draft.mends, draft.promise - 1.0, false);
                }
            }
        }
    }
    None
}

impl<'s> RepairSearch<'s> {
    fn new(finder: &'s RepairFinder<'s>, answer: &'s Source) -> Self {
        Self {
            finder,
            answer,
            exam: finder.trial.widest(),
            spent: 0,
            drafts: Default::default(),
            tried: HashMap::from([(answer.text().to_owned(), false)]),
            had_a_pass: None,
            too_odd: u8::MAX,
        }
    }

    /// `best`, or a less odd repair from another draft with this many edits.
    fn plainest(&mut self, mut best: Repaired, edits: usize) -> Repaired {
        let deadline = self.spent + SECOND_THOUGHTS;
        loop {
            self.too_odd = oddness(&best.mends);
            if self.too_odd < ODD || self.spent >= deadline {
                return best;
            }
            let Some(draft) = self.take_best(edits) else { return best };
            if oddness(&draft.mends) < self.too_odd
                && let Some(found) = self.edit(&draft, deadline)
                && oddness(&found.mends) < self.too_odd
            {
                best = found;
            }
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
        let RepairFinder { teachers, settings, .. } = self.finder;
        let sources = Sources::new(source, teachers);
        let bytes = bytes_in(&sources);
        let compiled = Program::compile(sources, &settings.options);
        self.spent += bytes * if compiled.is_ok() { PARSING } else { PARSING_ERRORS };
        compiled.map_err(|all| all.into_iter().filter(Diagnostic::is_error).collect())
    }

    fn survey(&mut self, program: &mut Program) -> RunSurvey<'s> {
        let survey = RunSurvey::of(program, self.exam, self.finder.run_steps);
        self.spent += survey.cost;
        self.had_a_pass.get_or_insert_with(|| survey.takes.iter().any(|take| !take.has_failed()));
        survey
    }

    /// Grades a program that came from a text, as any answer is graded. No text is graded twice.
    fn is_approved(&mut self, program: &Program, survey: &RunSurvey) -> bool {
        let text = program.sources.own.text();
        if !survey.may_pass() {
            return false;
        } else if let Some(&is_approved) = self.tried.get(text) {
            return is_approved;
        }
        let Ok(assessment) = self.finder.trial.assess(program, self.finder.settings) else {
            return false;
        };
        self.spent += TRYING + survey.cost + assessment.steps;
        let is_approved = assessment.extra.is_empty()
            && assessment.stored.iter().all(|report| report.verdict() == Verdict::Approved);
        self.tried.insert(text.to_owned(), is_approved);
        is_approved
    }

    fn found(&self, mends: Vec<Mend>, program: Program, survey: &RunSurvey) -> Option<Repaired> {
        Some(Repaired {
            mends,
            idle_lines: survey.idle_lines(&program),
            program,
            had_a_pass: self.had_a_pass == Some(true),
        })
    }

    /// Tries one more edit on a draft.
    fn edit(&mut self, draft: &Draft, deadline: u64) -> Option<Repaired> {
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
    ) -> Option<Repaired> {
        let mut texts = HashSet::new();
        let mut has_fix_helped = false;
        for (rank, mend) in syntax::mends(source, errors).enumerate() {
            let is_guess = matches!(mend.motive, Motive::Guess(_));
            if self.spent >= deadline || (is_guess && has_fix_helped && errors.len() > 1) {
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
                        return self.found(mends, program, &survey);
                    }
                    self.keep(mends, 1.0 + survey.nearness() + likeliness, false);
                    has_fix_helped |= !is_guess;
                }
                Err(left) if syntax::is_progress(errors, &left) => {
                    self.keep(mends, 1.0 / left.len() as f32 + likeliness, false);
                    has_fix_helped |= !is_guess;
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
    ) -> Option<Repaired> {
        let survey = self.survey(&mut program);
        if self.is_approved(&program, &survey) {
            return self.found(draft.mends.clone(), program, &survey);
        }
        let mut probes = Probes::choose(&program, self.exam, &survey, self.finder.run_steps);
        let is_last = draft.mends.len() + 1 == MOST_EDITS;
        let aim = if is_last || draft.is_blind { Aim::Finish } else { Aim::Advance };
        let after = |mend: Mend| [&draft.mends[..], &[mend]].concat();

        let script = probes.first_failure()?.script();
        for mend in syntax::mends_of_warnings(source, &program, &script, &probes.options) {
            if let Some(found) = self.follow(after(mend), &mut probes, 0.0) {
                return Some(found);
            }
        }
        // A repair that works by cutting some lines off is kept only until a plainer one turns up.
        let mut awkward = None;
        let building = BUILDING * bytes_in(&program.sources);
        for edit in self.edits_in_order(&program, &probes, draft, aim) {
            if self.spent >= deadline {
                break;
            }
            let edited = program.changed(&edit.changes, &probes.options);
            let effect = probes.try_out(&edited, &edit.lines, aim);
            self.spent += building + std::mem::take(&mut probes.cost);
            let mends = || {
                let (edits, motive) = (
                    edit.in_text(&program.tree, source),
                    Motive::Catalogue(edit.kind, edit.frequency),
                );
                after(Mend { source: Rc::clone(source), edits, focus: edit.focus, motive })
            };
            let rarity = 0.01 * edit.frequency as u8 as f32;
            match effect {
                EditEffect::PassesAll => match self.follow(mends(), &mut probes, rarity) {
                    Some(found) if found.idle_lines <= survey.idle_lines(&program) => {
                        return Some(found);
                    }
                    found => awkward = awkward.or(found),
                },
                EditEffect::Helps(nearness) => self.keep(mends(), nearness - rarity, false),
                _ if aim == Aim::Advance && edit.frequency <= Frequency::Occasional => {
                    self.keep(mends(), survey.nearness() - 0.1 - rarity, true)
                }
                _ => {}
            }
        }
        awkward
    }

    /// Takes an edit to all the runs, and to a trial if it passes them.
    fn follow(&mut self, mends: Vec<Mend>, probes: &mut Probes, rarity: f32) -> Option<Repaired> {
        let mut program = self.compile(self.source_after(&mends)).ok()?;
        let survey = self.survey(&mut program);
        if self.is_approved(&program, &survey) {
            return self.found(mends, program, &survey);
        }
        probes.learn_from(&survey);
        self.keep(mends, survey.nearness() - rarity, false);
        None
    }

    fn edits_in_order(
        &mut self,
        program: &Program,
        probes: &Probes,
        draft: &Draft,
        aim: Aim,
    ) -> Vec<TreeEdit> {
        let rarest = if draft.is_blind { Frequency::Rare } else { Frequency::Remote };
        let mut proposed = edits::propose(program, &self.finder.constants, rarest);
        self.spent += PROPOSING * proposed.len() as u64;
        let allowed = self.too_odd.saturating_sub(oddness(&draft.mends));
        proposed.retain(|edit| (edit.frequency as u8) < allowed);
        if let Some(last) = draft.mends.last().filter(|_| draft.is_blind) {
            let (line, file) = (last.source.line_number(last.focus), &program.sources.own);
            proposed.retain(|edit| edit.frequency < rarest || file.line_number(edit.focus) == line);
        }
        let rank = |edit: TreeEdit| {
            // Turning one side of a wrong `ou` round often works too, but is not what was meant.
            let head_start = if edit.kind == EditKind::Connective { 0.001 } else { 0.0 };
            let suspicion = probes.suspicion(&edit.lines, aim)?;
            Some((edit.frequency as u8 as f32 - suspicion - head_start, edit))
        };
        let mut ranked: Vec<(f32, TreeEdit)> = proposed.into_iter().filter_map(rank).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|(_, edit)| edit).collect()
    }
}

fn bytes_in(sources: &Sources) -> u64 {
    sources.all().map(|file| file.text().trim_start().len() as u64 + 100).sum()
}
