//! Follows a run through the expected atoms.
//!
//! Some output can be read in two ways: `3` then `2` may be one number or two, and a quoted number
//! may count or not. So the matcher keeps every position that is still possible, and fails when none is.

use super::Mode;
use super::expected::{Atom, Expected, Item};
use super::number::{agrees, could_become, is_zero};
use super::scan::Sign;

/// More than any honest output needs. It keeps a hostile one from taking quadratic time.
const MOST_STATES: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// The next atom.
    at: usize,
    /// Where in `digits` an unfinished number starts.
    open: Option<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Matcher<'e> {
    expected: &'e Expected,
    states: Vec<State>,
    /// The digits and points printed since any other character, and whether a minus came before them.
    digits: String,
    pub is_negative: bool,
    /// An `imprima` ended after the last of `digits`.
    is_after_boundary: bool,
    pub skips_prompts: bool,
    /// How many lines the run has read.
    pub reads: usize,
    /// While set, only atoms that come after the same number of reads can match.
    pub in_step: bool,
    /// The furthest atom that any state has reached.
    pub furthest: usize,
}

impl<'e> Matcher<'e> {
    pub fn new(expected: &'e Expected, skips_prompts: bool) -> Self {
        let states = vec![State { at: 0, open: None }];
        let skips_prompts = skips_prompts || expected.rules.mode == Mode::Values;
        Self {
            expected,
            states,
            digits: String::new(),
            is_negative: false,
            is_after_boundary: false,
            skips_prompts,
            reads: 0,
            in_step: false,
            furthest: 0,
        }
    }

    pub fn is_alive(&self) -> bool {
        !self.states.is_empty()
    }

    /// The atoms that could be matched next from `at`: that one, and those past a prompt that is skipped.
    fn candidates(&self, at: usize) -> impl Iterator<Item = (usize, &'e Atom)> + use<'e> {
        let atoms = &self.expected.atoms;
        let Self { skips_prompts, in_step, reads, .. } = *self;
        let is_reachable =
            move |&next: &usize| next == at || (skips_prompts && atoms[next - 1].in_prompt);
        let is_timely = move |atom: &Atom| {
            let is_tied_to_its_read = in_step || (skips_prompts && atom.in_prompt);
            !is_tied_to_its_read || atom.reads_before == Some(reads)
        };
        let reachable =
            (at..atoms.len()).take_while(is_reachable).map(move |next| (next, &atoms[next]));
        reachable.filter(move |(_, atom)| is_timely(atom))
    }

    /// Replaces each state by those that `step` adds.
    fn advance(&mut self, step: impl Fn(&Self, State, &mut Vec<State>)) {
        let mut states = std::mem::take(&mut self.states);
        let count = states.len();
        for at in 0..count {
            step(self, states[at], &mut states);
        }
        states.drain(..count);
        self.settle(states);
    }

    fn settle(&mut self, mut states: Vec<State>) {
        if states.len() > 1 {
            states.sort_unstable();
            states.dedup();
            states.drain(..states.len().saturating_sub(MOST_STATES));
        }
        self.furthest = self.furthest.max(states.last().map_or(0, |state| state.at));
        self.states = states;
    }

    /// Takes anything but a number.
    #[inline]
    pub fn item(&mut self, item: &Item) {
        self.end_number();
        if let [only] = &mut self.states[..]
            && !self.skips_prompts
        {
            if self.expected.atoms.get(only.at).is_some_and(|atom| atom.item == *item) {
                only.at += 1;
                self.furthest = self.furthest.max(only.at);
            } else {
                self.states.clear();
            }
            return;
        }
        self.advance(|matcher, state, next| {
            let matching = matcher.candidates(state.at).filter(|(_, atom)| atom.item == *item);
            next.extend(matching.map(|(at, _)| State { at: at + 1, open: None }));
        });
    }

    /// Takes a digit or a point.
    pub fn numeric(&mut self, c: char) {
        if c == '.' && self.digits.is_empty() {
            return;
        }
        self.advance(|matcher, state, next| match state.open {
            None if c != '.' => next.push(State { open: Some(matcher.digits.len()), ..state }),
            Some(start) if c == '.' && matcher.digits[start..].contains('.') => {
                matcher.close(state, next)
            }
            _ => next.push(state),
        });
        self.digits.push(c);
        // Only a number that the case spells that way may span two `imprima`: three zeros are not `0 0`.
        if std::mem::take(&mut self.is_after_boundary) && c != '.' {
            self.advance(|matcher, state, next| {
                let is_new = state.open == Some(matcher.digits.len() - 1);
                if is_new || matcher.may_go_on(state) {
                    next.push(state);
                }
            });
        }
    }

    /// Whether the state's unfinished number is the start of one that is expected.
    fn may_go_on(&self, state: State) -> bool {
        let Some(printed) = state.open.map(|start| &self.digits[start..]) else { return false };
        self.candidates(state.at).any(|(_, atom)| {
            let Item::Number(number) = &atom.item else { return false };
            [Some(&number.digits), number.with_decimal_comma.as_ref()]
                .into_iter()
                .flatten()
                .any(|digits| could_become(printed, digits))
        })
    }

    /// Adds the states that follow if the unfinished number ends here.
    fn close(&self, state: State, next: &mut Vec<State>) {
        let Some(start) = state.open else { return next.push(state) };
        let (printed, tolerance) =
            (self.digits[start..].trim_end_matches('.'), self.expected.rules.tolerance);
        let is_negative = self.is_negative && start == 0;
        for (at, atom) in self.candidates(state.at) {
            let Item::Number(number) = &atom.item else { continue };
            let signs_agree = matches!(number.sign, Sign::Unclear(_))
                || (number.sign == Sign::Minus) == is_negative
                || is_zero(printed);
            if !signs_agree {
                continue;
            }
            if agrees(&number.digits, printed, tolerance) {
                next.push(State { at: at + 1, open: None });
            }
            // `7,5` is two atoms.
            if let Some(digits) = &number.with_decimal_comma
                && agrees(digits, printed, tolerance)
            {
                next.push(State { at: at + 2, open: None });
            }
        }
    }

    /// Something that is neither a digit nor a point was printed.
    #[inline]
    pub fn end_number(&mut self) {
        if !self.digits.is_empty() {
            self.advance(Self::close);
            self.digits.clear();
            self.is_negative = false;
        }
    }

    /// An `imprima` ended. A number may end here, or go on in the next one.
    pub fn boundary(&mut self) {
        if self.digits.is_empty() {
            return;
        }
        self.advance(|matcher, state, next| {
            matcher.close(state, next);
            if matcher.may_go_on(state) {
                next.push(state);
            }
        });
        self.is_after_boundary = true;
    }

    /// Takes output that may count or be skipped.
    pub fn optionally(&mut self, take: impl FnOnce(&mut Self)) {
        let mut states = self.states.clone();
        take(self);
        states.append(&mut self.states);
        self.settle(states);
    }

    /// The furthest atom that the run may be at now.
    pub fn position(&self) -> Option<usize> {
        self.states.last().map(|state| state.at)
    }

    pub fn jump_to(&mut self, at: usize) {
        self.settle(vec![State { at, open: None }]);
    }

    pub fn is_complete(&self) -> bool {
        let atoms = &self.expected.atoms;
        self.states
            .iter()
            .any(|state| atoms[state.at..].iter().all(|atom| self.skips_prompts && atom.in_prompt))
    }
}
