//! Proves that a loop will never end, by catching it in a state that it has been in before.
//!
//! Each time that a loop's rounds double, its variables are kept, and compared at each of the next
//! few rounds. That finds a cycle of any length in the end, for a few percent of the loop's time.
//!
//! The variables that steer the loop are enough for the proof. Such a loop may still print, or meet
//! an error, so the run may go on. If nothing at all changes or shows, it is stopped.

use std::sync::OnceLock;

use super::fault::Halt;
use super::host::Variables;
use super::ledger;
use super::machine::{Exchanges, Frame, Machine};
use super::snapshot::Snapshot;
use crate::analysis::Steering;
use crate::tree::{StatementId, Tree, VariableId};

/// Looking starts after this many rounds or this many steps, which most loops never reach.
const MANY_ROUNDS: u64 = 256;
const MANY_STEPS: u64 = 4_096;
/// Nor does it start before this round. By then a value that keeps doubling has met its own limit,
/// which is the better lesson.
pub(super) const FIRST_LOOK: u64 = 64;
/// A snapshot is compared in this many rounds, and one more for each so many that have gone by.
const FEWEST_COMPARISONS: u64 = 4;
const ROUNDS_PER_COMPARISON: u64 = 64;
/// It may spell out so many words, and one more for each so many of the loop's steps.
const FEWEST_WORDS: u64 = 512;
const MOST_WORDS: u64 = 1 << 22;
const STEPS_PER_WORD: u64 = 8;
const VARIABLES_SHOWN: usize = 6;

/// A loop that has been proved never to end.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct EndlessLoop {
    pub statement: StatementId,
    /// After how many rounds it repeats itself.
    pub period: u64,
    pub prints: bool,
    /// The first of the variables that steer it.
    pub variables: Vec<StuckVariable>,
    /// How many draws the run had made when the loop began, if no later one can make it end.
    pub earlier_draws: Option<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct StuckVariable {
    pub variable: VariableId,
    /// It is in the loop's own condition.
    pub is_tested: bool,
    /// Several statements change it, so one may undo another's work.
    pub is_rewritten: bool,
    /// A preview, if it is the same at the end of every round.
    pub lasting_value: Option<String>,
}

/// Watches one loop, from its start to its end.
pub(super) struct Watch {
    pub steps_before: u64,
    draws_before: usize,
    /// Most loops end before they need any.
    findings: Option<Box<Findings>>,
}

#[derive(Default)]
struct Findings {
    window: Option<Window>,
    proof: Option<EndlessLoop>,
}

/// A snapshot, and the rounds in which it is compared.
struct Window {
    snapshot: Snapshot,
    first_round: u64,
    exchanges: Exchanges,
}

/// A loop at the end of a round.
pub(super) struct Look<'l> {
    pub statement: StatementId,
    pub rounds: u64,
    pub frame: &'l Frame,
    pub steering: &'l OnceLock<Steering>,
}

/// The round of a look that never comes.
const NEVER: u64 = u64::MAX;

impl Watch {
    #[inline(always)]
    pub fn new(machine: &Machine) -> Self {
        Self {
            steps_before: machine.steps(),
            draws_before: machine.exchanges.draws,
            findings: None,
        }
    }

    /// Gives the round at which to look again.
    #[cold]
    #[inline(never)]
    pub fn look(&mut self, look: &Look, machine: &mut Machine) -> Result<u64, Halt> {
        let steps = machine.steps() - self.steps_before;
        if look.rounds < MANY_ROUNDS && steps < MANY_STEPS {
            return Ok(2 * look.rounds);
        }
        let tree = machine.tree;
        let steering = look.steering.get_or_init(|| Steering::of(tree, look.statement));
        let allowance = (FEWEST_WORDS + steps / STEPS_PER_WORD).min(MOST_WORDS) as usize;
        let findings = self.findings.get_or_insert_default();
        let variables = machine.variables(tree[look.statement].routine, look.frame);
        let Some(mut window) = findings.window.take() else {
            return findings.open_window(look, steering, allowance, machine);
        };

        let (then, now) = (window.exchanges, machine.exchanges);
        let is_undisturbed =
            now.reads == then.reads && (now.draws == then.draws || !steering.is_left_to_chance);
        let matches = window.snapshot.matches(tree, variables).filter(|_| is_undisturbed);
        ledger::forget_work();
        let period = look.rounds - window.first_round;
        match (matches, findings.proof.take()) {
            (Some(true), Some(proof)) if now == then => Err(machine.stop_in(proof)),
            (Some(true), None) => {
                let proof = EndlessLoop {
                    statement: look.statement,
                    period,
                    prints: now.prints != then.prints,
                    variables: stuck_variables(steering, &window.snapshot, tree, variables),
                    earlier_draws: Some(self.draws_before).filter(|_| !steering.is_left_to_chance),
                };
                if machine.settings.stops_endless_loops {
                    return Err(machine.stop_in(proof));
                }
                if now != then {
                    return machine.warn_of(proof).map(|()| NEVER);
                }
                findings.proof = Some(proof);
                findings.open_window(look, steering, allowance, machine)
            }
            (Some(_), proof)
                if period < FEWEST_COMPARISONS + window.first_round / ROUNDS_PER_COMPARISON =>
            {
                **findings = Findings { window: Some(window), proof };
                Ok(look.rounds + 1)
            }
            (_, proof) => {
                findings.proof = proof;
                findings.wait(look, machine)
            }
        }
    }
}

impl Findings {
    /// Until there is a proof, only the variables that steer are kept. Afterwards, all are.
    fn open_window(
        &mut self,
        look: &Look,
        steering: &Steering,
        allowance: usize,
        machine: &mut Machine,
    ) -> Result<u64, Halt> {
        let kept = steering.changed.iter().copied();
        let kept =
            kept.filter(|variable| self.proof.is_some() || steering.steering.contains(variable));
        let variables = machine.variables(machine.tree[look.statement].routine, look.frame);
        let snapshot = Snapshot::take(kept, machine.tree, variables, allowance);
        ledger::forget_work();
        let Some(snapshot) = snapshot else { return self.wait(look, machine) };
        self.window =
            Some(Window { snapshot, first_round: look.rounds, exchanges: machine.exchanges });
        Ok(look.rounds + 1)
    }

    /// A window has shown no reason to stop, so any proof is now a warning.
    fn wait(&self, look: &Look, machine: &mut Machine) -> Result<u64, Halt> {
        if let Some(proof) = self.proof.clone().filter(|_| machine.endless.is_none()) {
            machine.warn_of(proof)?;
        }
        Ok((look.rounds + 1).next_power_of_two())
    }
}

fn stuck_variables(
    steering: &Steering,
    snapshot: &Snapshot,
    tree: &Tree,
    variables: Variables,
) -> Vec<StuckVariable> {
    let stuck = |&variable: &VariableId| {
        let value = variables.value_of(&tree[variable])?;
        let changes = snapshot.differed().any(|other| other == variable);
        Some(StuckVariable {
            variable,
            is_tested: steering.tested.contains(&variable),
            is_rewritten: steering.rewritten.contains(&variable),
            lasting_value: if changes { None } else { Some(value.preview()) },
        })
    };
    steering.steering.iter().filter_map(stuck).take(VARIABLES_SHOWN).collect()
}
