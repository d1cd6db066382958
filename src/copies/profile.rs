//! What an answer has that another may share with it.

use std::collections::{BTreeMap, HashMap};

use super::Entry;
use super::spelling::{Grain, Sign, Speller, SpeltLine, hash};
use crate::analysis::{Analysis, Strictness, analyse};
use crate::builtins::Builtin;
use crate::check::{essence, fingerprint};
use crate::limits::with_deep_stack;
use crate::source::{Source, Span, fold, name_key};
use crate::syntax::lexer::{tokenize, unquoted};
use crate::syntax::token::Kind;
use crate::tree::{Routine, VariableId};

/// A line is known by itself, and together with up to this many before it.
const CONTEXT: usize = 2;

/// What kind of thing a feature is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Aspect {
    /// A line, as [`Grain::Coarse`] spells it.
    Logic,
    /// A line, as [`Grain::Fine`] spells it.
    Style,
    /// A quoted text.
    Wording,
    Comment,
    Name,
    /// How the answer fails.
    Mistake,
}

/// One thing in an answer.
#[derive(Debug)]
pub(super) struct Feature {
    pub aspect: Aspect,
    pub line: usize,
    /// The ways to know it again. A line has several, the last of which is by its variables' roles.
    pub keys: Vec<u32>,
    /// For a text, a comment, a name or a mistake.
    pub quotation: String,
}

#[derive(Debug, Default)]
pub(super) struct Profile {
    pub features: Vec<Feature>,
    /// Those of all the features, each once and in order.
    pub keys: Vec<u32>,
}

impl Feature {
    /// Its keys, but for the last one of a line.
    pub fn in_context(&self) -> &[u32] {
        &self.keys[..(self.keys.len() - 1).max(1)]
    }
}

impl Profile {
    pub fn of(Entry { source, mistake }: Entry) -> Self {
        let analysis = analyse(source.into(), Strictness::Lenient);
        let mut features = Vec::new();
        for (_, routine) in analysis.tree.routines() {
            for grain in [Grain::Coarse, Grain::Fine] {
                features.extend(with_deep_stack(|| lines_of(routine, grain, &analysis)));
            }
        }
        features.extend(words_of(&analysis.sources.own));
        features.extend(mistake.map(|(kind, quotation)| {
            let aspect = Aspect::Mistake;
            Feature { aspect, line: 0, keys: vec![key(aspect, "", kind)], quotation }
        }));
        let mut keys =
            Vec::from_iter(features.iter().flat_map(|feature| feature.keys.iter().copied()));
        keys.sort_unstable();
        keys.dedup();
        Self { features, keys }
    }

    pub fn has(&self, key: u32) -> bool {
        self.keys.binary_search(&key).is_ok()
    }
}

fn key(aspect: Aspect, way: &str, parts: impl std::fmt::Debug) -> u32 {
    fingerprint(format!("{aspect:?} {way} {parts:?}"))
}

fn lines_of(
    routine: &Routine,
    grain: Grain,
    Analysis { tree, sources, .. }: &Analysis,
) -> Vec<Feature> {
    let aspect = if grain == Grain::Fine { Aspect::Style } else { Aspect::Logic };
    let mut lines = Vec::new();
    Speller { tree, sources, grain }.block(&routine.body, 0, &mut lines);
    let roles = roles_in(&lines);
    let mut features = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let mut keys = Vec::new();
        for first in (at.saturating_sub(CONTEXT)..=at).rev() {
            let run = &lines[first..=at];
            let steps = run.windows(2).map(|pair| pair[1].depth.cmp(&pair[0].depth));
            let signs = hash(run.iter().flat_map(|line| &line.signs));
            keys.push(key(aspect, "run", (signs, Vec::from_iter(steps))));
        }
        // This one holds when lines are swapped, or an idle one is put between them.
        let used = variables_in(line).map(|variable| roles[&variable]);
        keys.push(key(aspect, "roles", (hash(&line.signs), Vec::from_iter(used))));
        let line = sources.line_number(line.span);
        features.push(Feature { aspect, line, keys, quotation: String::new() });
    }
    features
}

fn variables_in(line: &SpeltLine) -> impl Iterator<Item = VariableId> {
    line.signs.iter().filter_map(|sign| match sign {
        Sign::Variable(variable) => Some(*variable),
        Sign::Fixed(_) => None,
    })
}

/// Each variable, by all the lines that it is in, whatever their order.
fn roles_in(lines: &[SpeltLine]) -> HashMap<VariableId, u32> {
    let mut roles: HashMap<VariableId, u32> = HashMap::new();
    for line in lines {
        let shape = hash(&line.signs);
        for variable in variables_in(line) {
            let role = roles.entry(variable).or_default();
            *role = role.wrapping_add(shape);
        }
    }
    roles
}

/// Each text, comment and name, once.
fn words_of(source: &Source) -> impl Iterator<Item = Feature> {
    let mut features: BTreeMap<u32, (Span, Feature)> = BTreeMap::new();
    for (kind, span) in tokenize(source.text(), source.whole()) {
        let written = source.slice(span);
        let (aspect, quotation) = match kind {
            Kind::Text => (Aspect::Wording, unquoted(written).trim()),
            Kind::Comment => {
                (Aspect::Comment, written.trim_matches(['/', '#', '{', '}', '*', ' ']))
            }
            Kind::Name if Builtin::named(&name_key(written)).is_none() => (Aspect::Name, written),
            _ => continue,
        };
        let plain = if aspect == Aspect::Name { fold(quotation) } else { essence(quotation) };
        if plain.chars().filter(|c| c.is_alphabetic()).count() >= 3 {
            let (keys, quotation) = (vec![key(aspect, "", plain)], quotation.to_owned());
            let feature = Feature { aspect, line: source.line_number(span), keys, quotation };
            features.entry(feature.keys[0]).or_insert((span, feature));
        }
    }
    let mut in_order = Vec::from_iter(features.into_values());
    in_order.sort_by_key(|&(span, _)| span);
    in_order.into_iter().map(|(_, feature)| feature)
}
