//! Weighs one pair of answers, and says what they have in common.

use super::profile::{Aspect, Feature, Profile};
use super::rarity::Rarity;
use crate::portuguese::{count, list};
use crate::source::clip;

/// A pair stands out if it shares this part of what is rare in it and a margin besides, and more than chance would give.
const PART: f64 = 0.46;
const MARGIN: f64 = 1.3;
/// A feature that is at least this rare is shown as evidence.
const TELLING: f64 = 0.45;
const ENOUGH_LINES: usize = 17;
const QUOTATIONS_SHOWN: usize = 4;

/// What these share only adds to a likeness: they are easy to change, so a difference in them says nothing.
const WORDS: [(Aspect, f64, &str); 3] = [
    (Aspect::Wording, 1.0, "Os mesmos textos incomuns"),
    (Aspect::Comment, 1.0, "Os mesmos comentários"),
    (Aspect::Name, 0.5, "Os mesmos nomes incomuns"),
];

const SAME_MISTAKE: &str = "O mesmo erro, que poucos cometeram";

pub(crate) struct Likeness {
    /// From 0 to 1: how much of what is rare in the two is in both.
    pub similarity: f64,
    /// Sentences for a teacher.
    pub evidence: Vec<String>,
    /// In each answer, the numbers of the lines that have something rare in common.
    pub shared_lines: [Vec<usize>; 2],
}

/// One answer, seen against the other.
struct Side<'s> {
    own: &'s Profile,
    other: &'s Profile,
    rarity: &'s Rarity,
}

impl Likeness {
    /// Nothing if chance explains it.
    pub(super) fn of([first, second]: [&Profile; 2], rarity: &Rarity) -> Option<Self> {
        let sides = [
            Side { own: first, other: second, rarity },
            Side { own: second, other: first, rarity },
        ];
        let [a, b] = &sides;
        let shared = |aspect| a.shared(aspect).min(b.shared(aspect));
        let all = |aspect| (a.all(aspect) + b.all(aspect)) / 2.0;
        let words: f64 = WORDS.iter().map(|&(aspect, weight, _)| weight * shared(aspect)).sum();
        // The lines that make a mistake are counted already, so it is left out of the similarity.
        let mistake = shared(Aspect::Mistake);
        let shared = shared(Aspect::Logic) + shared(Aspect::Style) + words;
        let all = all(Aspect::Logic) + all(Aspect::Style) + words;
        let lines = a.features(Aspect::Logic).count().min(b.features(Aspect::Logic).count());
        // Two beginners hit on one structure far more easily than on the same odd words.
        let is_beyond_chance = shared + 2.0 * words + mistake >= chance(rarity.class_size, lines);
        if shared < PART * all + MARGIN || !is_beyond_chance {
            return None;
        }
        let shared_lines = sides.each_ref().map(Side::telling_lines);
        Some(Self { similarity: shared / all, evidence: a.evidence(), shared_lines })
    }
}

/// About how much two answers may share by accident. A small class can't show what is common, a large
/// one has many more pairs, and a short answer has few ways to be written.
fn chance(class_size: usize, lines: usize) -> f64 {
    let size = class_size as f64;
    let for_class = 12.0 / size + 2.5 * libm::log(size / 50.0).max(0.0);
    3.4 + for_class + 0.2 * ENOUGH_LINES.saturating_sub(lines) as f64
}

impl Side<'_> {
    fn features(&self, aspect: Aspect) -> impl Iterator<Item = &Feature> {
        self.own
            .features
            .iter()
            .filter(move |own| own.aspect == aspect && !self.rarity.is_given(own))
    }

    fn mean_rarity(&self, feature: &Feature, counts: impl Fn(u32) -> bool) -> f64 {
        let counted = feature.keys.iter().filter(|&&key| counts(key));
        counted.map(|&key| self.rarity.of(key)).sum::<f64>() / feature.keys.len() as f64
    }

    fn all(&self, aspect: Aspect) -> f64 {
        self.features(aspect).map(|own| self.mean_rarity(own, |_| true)).sum()
    }

    fn shared(&self, aspect: Aspect) -> f64 {
        self.features(aspect).map(|own| self.mean_rarity(own, |key| self.other.has(key))).sum()
    }

    fn telling(&self, aspect: Aspect) -> impl Iterator<Item = &Feature> {
        let is_telling = |&key: &u32| self.other.has(key) && self.rarity.of(key) >= TELLING;
        self.features(aspect).filter(move |own| own.keys.iter().any(is_telling))
    }

    fn telling_lines(&self) -> Vec<usize> {
        let aspects = [Aspect::Logic, Aspect::Style, Aspect::Wording, Aspect::Comment];
        let mut lines = Vec::from_iter(
            aspects.into_iter().flat_map(|own| self.telling(own)).map(|own| own.line),
        );
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    fn evidence(&self) -> Vec<String> {
        let is_shared = |own: &&Feature| own.keys.iter().any(|&key| self.other.has(key));
        let (all, alike) = (
            self.features(Aspect::Logic).count(),
            self.features(Aspect::Logic).filter(is_shared).count(),
        );
        let mut evidence = vec![format!(
            "A mesma lógica, fora os nomes, em {alike} de {}.",
            count(all, "passo", "passos")
        )];
        let rare = self.telling_lines().len();
        if rare > 0 {
            let lines = count(rare, "linha tem", "linhas têm");
            evidence.push(format!("{lines} uma forma ou uma ordem que poucos na turma usaram."));
        }
        let leads = WORDS.map(|(aspect, _, lead)| (aspect, lead));
        for (aspect, lead) in [(Aspect::Mistake, SAME_MISTAKE)].into_iter().chain(leads) {
            let quotations = self.telling(aspect).take(QUOTATIONS_SHOWN);
            let quoted = list(quotations.map(|own| format!("«{}»", clip(&own.quotation, 70))), "e");
            if !quoted.is_empty() {
                evidence.push(format!("{lead}: {quoted}."));
            }
        }
        evidence
    }
}
