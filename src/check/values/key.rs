//! The answer key: each case's results, what they are called, and how the listed words relate.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::labels::{self, Label};
use super::model::{Model, Pick};
use super::scanner::{Glue, Scanner, note_rounding};
use super::shown::{Channel, Datum, Shown, Spot, Standing};
use super::words::{Word, WordList};
use crate::check::expected::Expected;
use crate::check::print_facts::Rounding;
use crate::check::screen::{Piece, Screen};
use crate::check::{ResultOrder, Rules};
use crate::runtime::Origin;
use crate::source::fold;

/// With fewer different runs than this, a slot may give the results by chance.
const PINNING_RUNS: usize = 3;
/// In a transcript, the numbers of a line from this one on are a list.
const LONGEST_ROW: usize = 8;
/// A solution that computes more different texts than this has none that an answer could quote.
const MOST_QUOTABLE_TEXTS: usize = 64;

const LOGICALS: [&str; 2] = ["verdadeiro", "falso"];

/// One result of one case.
#[derive(Debug, Clone)]
pub(in crate::check) struct Wanted {
    pub shown: Shown,
    /// Results that go by the same label have the same role. For a listed word, it is its family.
    pub(super) role: usize,
    /// The number of the solution's slot.
    pub(super) source: usize,
}

impl Wanted {
    pub fn is_word(&self) -> bool {
        self.shown.word().is_some()
    }
}

/// One way to read the cases.
#[derive(Debug)]
pub(super) struct KeyReading {
    /// For each case, its results in order.
    pub cases: Vec<Vec<Wanted>>,
    /// Each role's label.
    pub roles: Vec<Label>,
    pub pick: Pick,
}

#[derive(Debug)]
pub(in crate::check) struct Key {
    pub(super) scanner: Scanner,
    pub(super) tolerance: f64,
    pub(super) order: ResultOrder,
    /// Each case's screen.
    pub(super) screens: Vec<Screen>,
    /// For each case that has no number among its results, those that its message quotes.
    spoken: Vec<Vec<f64>>,
    /// The likeliest first.
    pub(super) readings: Vec<KeyReading>,
    /// The listed words that the solution prints whatever the outcome.
    pub(super) label_words: Vec<Word>,
    /// A solution told the results from the wording. Otherwise there are only transcripts.
    pub(super) is_from_solution: bool,
    /// There are enough runs to tell which of an answer's slots give the results.
    pub(super) pins_slots: bool,
    /// The solution itself shows an input or a counter with no word for it.
    pub(super) has_bare_asides: bool,
}

impl Key {
    pub fn of(cases: &[Expected], rules: &Rules) -> Self {
        let scanner = Scanner::of(rules);
        let model = |Expected { case, .. }: &Expected| {
            case.model.clone().unwrap_or_else(|| Model::of_transcript(case, &scanner))
        };
        let every: Vec<Model> = cases.iter().map(model).collect();
        let scripts: HashSet<_> = cases.iter().map(|expected| expected.case.script()).collect();
        let mut key = Self {
            scanner,
            tolerance: rules.tolerance,
            order: rules.order,
            screens: Vec::new(),
            spoken: Vec::new(),
            readings: Vec::new(),
            label_words: Vec::new(),
            is_from_solution: cases.iter().all(|expected| expected.case.model.is_some()),
            pins_slots: scripts.len() >= PINNING_RUNS,
            has_bare_asides: false,
        };
        if every.iter().all(|model| key.logical_results(model) == 1) {
            // So that an answer may say them in words of its own.
            let listed = rules.words.iter().map(String::as_str).chain(LOGICALS).map(str::to_owned);
            key.scanner.words = WordList::of(&listed.collect::<Vec<_>>());
        }
        key.learn_vocabulary(&every);
        // A transcript's `7,5` is a real before it is two numbers.
        let glues = if key.is_from_solution {
            [Glue::Apart, Glue::Joined]
        } else {
            [Glue::Joined, Glue::Apart]
        };
        for glue in glues {
            key.add_reading(&every, glue, Pick::Every);
        }
        if !key.is_from_solution || every.iter().any(|model| !model.doubtful.is_empty()) {
            key.add_reading(&every, glues[0], Pick::Essential);
        }
        if key.is_from_solution {
            key.spoken = every
                .iter()
                .enumerate()
                .map(|(case, model)| key.numbers_in_message(case, model))
                .collect();
        }
        key.screens = every.into_iter().map(|model| model.screen).collect();
        key
    }

    /// The results of a case, as they are likeliest read.
    pub fn results(&self, case: usize) -> &[Wanted] {
        &self.readings[0].cases[case]
    }

    pub(super) fn is_label_word(&self, shown: &Shown) -> bool {
        shown
            .word()
            .is_some_and(|word| self.label_words.iter().any(|label| label.core == word.core))
    }

    /// What the teacher's main block prints must come from there, and nothing else may.
    pub(super) fn is_from_right_block(&self, wanted: &Wanted, shown: &Shown) -> bool {
        !self.is_from_solution || wanted.shown.is_from_main_block == shown.is_from_main_block
    }

    /// Whether every case has several different numbers that only their order tells apart.
    pub fn has_unlabelled_record(&self) -> bool {
        let KeyReading { cases, roles, .. } = &self.readings[0];
        let is_record = |results: &Vec<Wanted>| {
            let bare = results
                .iter()
                .filter(|wanted| wanted.shown.is_number() && roles[wanted.role].is_empty());
            let sources: HashSet<usize> = bare.clone().map(|wanted| wanted.source).collect();
            sources.len() > 1 && sources.len() == bare.count()
        };
        self.order == ResultOrder::Fixed && cases.iter().all(is_record)
    }

    pub fn pins_slots(&self) -> bool {
        self.pins_slots
    }

    /// Whether the solution says this number in a message, where it has none to give: `Nenhum par`, `Há 1 par`.
    pub(super) fn is_spoken(&self, case: usize, shown: &Shown) -> bool {
        shown.number().is_some_and(|number| {
            self.spoken.get(case).is_some_and(|spoken| spoken.contains(&number))
        })
    }

    fn numbers_in_message(&self, case: usize, model: &Model) -> Vec<f64> {
        if self.results(case).iter().any(|wanted| wanted.shown.is_number()) {
            return Vec::new();
        }
        let (shown, screen) =
            (Scanner::of(&Rules::default()).scan(&model.screen, Glue::Joined), &model.screen);
        let is_said = |shown: &&Shown| {
            shown.origin == Origin::Quoted
                && (shown.standing != Standing::Spelt || shown.is_zero())
                && screen.reads_before(shown.range.start) == screen.typed.len()
        };
        shown.iter().filter(is_said).filter_map(Shown::number).collect()
    }

    /// How many of a model's results are a logical value that is not listed.
    fn logical_results(&self, model: &Model) -> usize {
        let is_logical = |piece: &&Piece| {
            let text = &model.screen.text[piece.range.clone()];
            piece.origin == Origin::Computed
                && LOGICALS.contains(&text)
                && self.scanner.words.find(text, &[]).is_empty()
        };
        model
            .screen
            .pieces
            .iter()
            .filter(is_logical)
            .filter(|piece| model.has_result_at(&piece.range))
            .count()
    }

    fn learn_vocabulary(&mut self, models: &[Model]) {
        let (mut asides, mut outcomes): (HashSet<usize>, Vec<Vec<Word>>) = Default::default();
        let mut texts = HashMap::new();
        for model in models {
            let mut words = Vec::new();
            for shown in self.scanner.scan(&model.screen, Glue::Apart) {
                match (model.has_result_at(&shown.range), shown.word()) {
                    (true, Some(word)) if shown.standing == Standing::Firm => words.push(word),
                    (false, Some(word)) if shown.is_plain_result() => _ = asides.insert(word.core),
                    (true, None)
                        if shown.channel() == Channel::Chars
                            && shown.range.start == shown.whole.start
                            && texts.len() <= MOST_QUOTABLE_TEXTS =>
                    {
                        let text = &model.screen.text[shown.whole];
                        texts.insert(fold(text), text.to_owned());
                    }
                    (false, None) if shown.is_plain_result() && !self.has_bare_asides => {
                        let mut quotes = model.screen.line_at(shown.range.start).quotes();
                        self.has_bare_asides =
                            !quotes.any(|quote| quote.contains(char::is_alphabetic));
                    }
                    _ => {}
                }
            }
            outcomes.push(words);
        }
        if texts.len() <= MOST_QUOTABLE_TEXTS {
            self.scanner.texts = texts;
        }
        let is_label = |word: &Word| {
            asides.contains(&word.core)
                && !outcomes.iter().flatten().any(|outcome| outcome.core == word.core)
        };
        let (labels, listed): (Vec<Word>, Vec<Word>) =
            self.scanner.words.listed().partition(is_label);
        self.label_words = labels;
        if let [one, other] = listed[..]
            && one.core != other.core
            && !one.is_denied
            && !other.is_denied
            && exclude_each_other(&outcomes)
        {
            self.scanner.words.alternatives = Some([one.core, other.core]);
        }
    }

    fn add_reading(&mut self, models: &[Model], glue: Glue, pick: Pick) {
        let mut cases: Vec<Vec<Shown>> = Vec::new();
        for model in models {
            let mut shown = self.scanner.scan(&model.screen, glue);
            shown.retain(|shown| {
                let counts = match shown.channel() {
                    Channel::Numbers => shown.standing != Standing::Spelt,
                    Channel::Words => shown.standing == Standing::Firm,
                    Channel::Chars => {
                        shown.origin == Origin::Computed
                            || (self.is_from_solution
                                && model.screen.piece_at(shown.range.start).range == shown.range)
                    }
                };
                counts && model.asks_for(shown, pick)
            });
            cases.push(shown);
        }
        if self.is_from_solution {
            note_rounding(
                models.first().map_or(Rounding::Never, |model| model.rounding),
                cases.iter_mut().flatten(),
            );
        } else {
            cases.iter_mut().flatten().for_each(|shown| read_as_transcribed(shown, pick));
        }
        let is_like = |reading: &KeyReading| {
            let ranges = |case: &Vec<Wanted>| {
                case.iter().map(|wanted| wanted.shown.range.clone()).collect::<Vec<_>>()
            };
            reading.cases.iter().zip(&cases).all(|(known, new)| {
                ranges(known).into_iter().eq(new.iter().map(|shown| shown.range.clone()))
            })
        };
        if pick == Pick::Essential || !self.readings.iter().any(is_like) {
            self.readings.push(KeyReading::new(models, cases, pick));
        }
    }
}

/// Whoever wrote a transcript may have cut its reals short. With one decimal, that is only a guess.
fn read_as_transcribed(shown: &mut Shown, pick: Pick) {
    shown.spot.nth = shown.spot.nth.min(2 * LONGEST_ROW);
    if let Datum::Number(numeral) = &mut shown.datum {
        match numeral.decimals {
            1 if pick == Pick::Essential => numeral.round_to(Rounding::ToNearest, 1),
            0 | 1 => {}
            decimals => numeral.round_to(Rounding::MayCut, decimals),
        }
    }
}

/// Whether to deny one of two words is to say the other: not so for `positivo` and `negativo`, if
/// zero gets neither, nor for `múltiplo de 3` and `múltiplo de 5`.
fn exclude_each_other(outcomes: &[Vec<Word>]) -> bool {
    let repeats = |words: &Vec<Word>| {
        words.iter().map(|word| word.core).collect::<HashSet<_>>().len() < words.len()
    };
    outcomes.iter().any(repeats) || outcomes.iter().all(|words| words.len() == 1)
}

/// The ranges of the values among `shown`: a number, or all the characters that make a text.
pub(super) fn value_ranges<'s>(shown: impl IntoIterator<Item = &'s Shown>) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> =
        shown.into_iter().map(|shown| shown.whole.clone()).collect();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup();
    ranges
}

/// The labels of some values of one screen.
pub(super) struct Labelled {
    ranges: Vec<Range<usize>>,
    labels: Vec<Label>,
}

impl Labelled {
    pub fn new<'s>(screen: &Screen, values: impl IntoIterator<Item = &'s Shown>) -> Self {
        let ranges = value_ranges(values);
        Self { labels: labels::of_values(screen, &ranges), ranges }
    }

    /// `shown` is one of the values.
    pub fn label_of(&self, shown: &Shown) -> &Label {
        &self.labels[self.ranges.partition_point(|range| range.start < shown.whole.start)]
    }
}

impl KeyReading {
    fn new(models: &[Model], cases: Vec<Vec<Shown>>, pick: Pick) -> Self {
        let families = families(&cases);
        let mut reading = Self { cases: Vec::new(), roles: Vec::new(), pick };
        let mut roles: HashMap<(Label, Channel), usize> = HashMap::new();
        // Each slot's number, and its role by the label that it first has.
        let mut slots: HashMap<Spot, (usize, usize)> = HashMap::new();
        for (model, results) in models.iter().zip(cases) {
            for channel in [Channel::Numbers, Channel::Chars] {
                let values = || results.iter().filter(move |shown| shown.channel() == channel);
                if values().all(|shown| slots.contains_key(&shown.spot)) {
                    continue;
                }
                let labelled = Labelled::new(&model.screen, values());
                for shown in values() {
                    let (label, source) = (labelled.label_of(shown), slots.len());
                    slots.entry(shown.spot).or_insert_with(|| {
                        let role =
                            *roles.entry((label.clone(), channel)).or_insert(reading.roles.len());
                        if role == reading.roles.len() {
                            reading.roles.push(label.clone());
                        }
                        (source, role)
                    });
                }
            }
            let wanted = |shown: Shown| {
                let (source, role) = match shown.word() {
                    Some(word) => (0, families[&word.core]),
                    None => slots[&shown.spot],
                };
                Wanted { shown, role, source }
            };
            reading.cases.push(results.into_iter().map(wanted).collect());
        }
        reading
    }
}

/// Groups the listed words whose order says something: those that the cases have both ways round.
/// If `par` always comes before `positivo`, an answer may as well say them the other way.
fn families(cases: &[Vec<Shown>]) -> HashMap<usize, usize> {
    let mut precedes: HashSet<(usize, usize)> = HashSet::new();
    let mut family: HashMap<usize, usize> = HashMap::new();
    for results in cases {
        let mut earlier: HashSet<usize> = HashSet::new();
        for word in results.iter().filter_map(Shown::word) {
            precedes.extend(earlier.iter().map(|&core| (core, word.core)));
            earlier.insert(word.core);
            family.insert(word.core, word.core);
        }
    }
    let mut cores: Vec<usize> = family.keys().copied().collect();
    cores.sort_unstable();
    let meet = |one: usize, other: usize| {
        precedes.contains(&(one, other)) || precedes.contains(&(other, one))
    };
    for &one in &cores {
        for &other in &cores {
            let members = |of: usize| {
                cores.iter().copied().filter(|core| family[core] == family[&of]).collect::<Vec<_>>()
            };
            // Words that never meet are alternatives, and one slot may print them all.
            let are_alternatives =
                !members(one).iter().any(|&a| members(other).iter().any(|&b| meet(a, b)));
            if are_alternatives
                || (precedes.contains(&(one, other)) && precedes.contains(&(other, one)))
            {
                let (kept, merged) = (family[&one], family[&other]);
                family.values_mut().filter(|of| **of == merged).for_each(|of| *of = kept);
            }
        }
    }
    family
}
