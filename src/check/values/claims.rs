//! Checks the listed words that a choice leaves over, and the wording that it takes for them.
//!
//! A title may name every outcome. A program that says `aprovado` and also `reprovado` is wrong.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};

use super::attempts::{Attempt, FittedRun, Hunt, Tracks, View};
use super::labels::{Label, wording};
use super::marking::{Mark, Marks, Remark};
use super::shown::Shown;
use super::taken::said_backwards;
use super::words::Word;
use crate::portuguese::list;
use crate::source::fold;

const MEANINGS_SHOWN: usize = 4;
const MOST_CLAIMS_READ: usize = 10;
/// A word's verdict is looked for among this many others on each side.
const NEIGHBOURS: usize = 4;
/// A listed word that one of these ties to a verdict is no second verdict.
const PREPOSITIONS: &[&str] = &["que", "de", "do", "da", "a", "por", "com", "sem", "para", "pra"];
const CONJUNCTIONS: &[&str] = &["ou", "e", "nem", "mas", "tambem"];

pub(super) fn check(hunt: Hunt, attempt: Attempt, runs: &[FittedRun], marks: &mut Marks) {
    let usual = LazyCell::new(|| wording_of_verdicts(runs));
    for run in runs {
        for (shown, word) in contradictions(hunt, run).take(MOST_CLAIMS_READ) {
            let spelt = hunt.answer.key.scanner.words.spell(word);
            let is_repeated = run.taken().any(|(_, wanted)| wanted.shown.word() == Some(word));
            // In the words of the answer's own verdicts, it is one more of them.
            if !is_repeated
                && !is_in_verdicts_sentence(run, shown)
                && usual.with(&Label::of("não")).includes(&wording_around(run, shown))
            {
                let reason = format!("o programa também diz «{spelt}», que não é o resultado");
                let remark =
                    Remark { signature: format!("+{spelt}"), ..Remark::about(shown, reason) };
                marks.worsen(run.number, Mark::Wrong(Some(remark)));
            } else {
                let reason = format!(
                    "além dos resultados, o programa diz «{spelt}» numa frase que pode ou não contradizê-los"
                );
                marks.worsen(run.number, Mark::Doubt(Remark::about(shown, reason)));
            }
        }
        if let Some(remark) = said_backwards(hunt, run) {
            marks.worsen(run.number, Mark::Doubt(remark));
        }
        if attempt.tracks == Tracks::ByRole && !hunt.answer.key.pins_slots {
            marks.worsen(
                run.number,
                Mark::Doubt(Remark::general("as palavras esperadas vêm em outra ordem")),
            );
        }
    }
    if let View::Messages(_) = attempt.view {
        doubt_messages(hunt, runs, &usual, marks);
    }
}

/// The listed words that a run has besides its results, and that don't merely repeat one.
fn contradictions<'s>(hunt: Hunt, run: &FittedRun<'s>) -> impl Iterator<Item = (&'s Shown, Word)> {
    let answer = hunt.answer;
    let said: HashSet<Word> = run.taken().filter_map(|(_, wanted)| wanted.shown.word()).collect();
    // In a list, one more of the same is one too many.
    let is_list = run.taken().nth(said.len()).is_some();
    run.skipped().filter_map(move |shown| {
        let word = shown.word()?;
        let is_news = if said.contains(&word) {
            is_list
        } else {
            answer.key.scanner.words.has(word) || said.contains(&word.opposite())
        };
        let is_claim =
            is_news && shown.is_plain_result() && !run.screen.is_before_reading(shown.range.start);
        let says_something = is_claim && !answer.is_fixed(shown) && !answer.is_echo(shown);
        if says_something && !explains_verdict(run, shown) { Some((shown, word)) } else { None }
    })
}

/// A verdict that the same `imprima` gave on the line of another listed word, and the text between the two.
fn verdict_beside<'s>(run: &FittedRun<'s>, shown: &Shown) -> Option<(&'s Shown, &'s str)> {
    let at = run.pairings.partition_point(|(other, _)| other.range.start < shown.range.start);
    let (before, after) = run.pairings.split_at(at);
    let nearby = before.iter().rev().take(NEIGHBOURS).chain(after.iter().take(NEIGHBOURS));
    let mut verdicts = nearby.filter(|(other, wanted)| wanted.is_some() && other.word().is_some());
    verdicts.find_map(|&(verdict, _)| {
        let (first, second) = if verdict.range.start < shown.range.start {
            (verdict, shown)
        } else {
            (shown, verdict)
        };
        let both = run.screen.stretch(first.range.start..second.range.end);
        let is_one_print = !both.pieces.iter().skip(1).any(|piece| piece.starts_print);
        let between = &run.screen.text[first.range.end..second.range.start.max(first.range.end)];
        (is_one_print && !between.contains('\n')).then_some((verdict, between))
    })
}

/// `Positivo (maior que zero)`, `Aprovado sem exame`, `Não é par, é ímpar`.
fn explains_verdict(run: &FittedRun, shown: &Shown) -> bool {
    verdict_beside(run, shown).is_some_and(|(verdict, between)| {
        let between = fold(between);
        let says = |words: &[&str]| {
            between.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
        };
        let is_object = says(PREPOSITIONS) && !says(CONJUNCTIONS);
        verdict.word() == shown.word() || (is_object && verdict.range.start < shown.range.start)
    })
}

/// Whether words or a stop part it from a verdict, as they don't in `aprovado ou reprovado`.
fn is_in_verdicts_sentence(run: &FittedRun, shown: &Shown) -> bool {
    verdict_beside(run, shown).is_some_and(|(_, between)| {
        !Label::of(between).is_empty() || between.contains(['.', ':', '!'])
    })
}

/// The quoted words on the line of a listed one, less any listed ones.
fn wording_around(run: &FittedRun, shown: &Shown) -> Label {
    let line = run.screen.line_at(shown.range.start);
    let first = run.pairings.partition_point(|(other, _)| other.range.start < line.start);
    let on_line =
        run.pairings[first..].iter().take_while(|(other, _)| other.range.start < line.end);
    let (mut text, mut copied) = (String::new(), line.start);
    for (other, _) in on_line.filter(|(other, _)| other.word().is_some()) {
        text += &wording(run.screen, copied..other.range.start.max(copied));
        text.push(' ');
        copied = other.range.end.clamp(copied, line.end);
    }
    Label::of(&(text + &wording(run.screen, copied..line.end)))
}

/// All the words with which the answer gives its verdicts.
fn wording_of_verdicts(runs: &[FittedRun]) -> Label {
    let mut seen = HashSet::new();
    let mut usual = Label::default();
    for run in runs {
        let listed = run.taken().filter(|(shown, _)| shown.word().is_some());
        for (shown, _) in listed.filter(|(shown, _)| seen.insert((shown.spot, shown.word()))) {
            usual = usual.with(&wording_around(run, shown));
        }
    }
    usual
}

/// Only a person can say that `Passou!` means `aprovado`, and not the opposite.
fn doubt_messages(hunt: Hunt, runs: &[FittedRun], usual: &Label, marks: &mut Marks) {
    let mut meanings = BTreeMap::new();
    for run in runs {
        for (shown, wanted) in run.taken().filter(|(shown, _)| shown.word().is_none()) {
            meanings
                .entry((wanted.shown.word(), shown.spot))
                .or_insert_with(|| shown.spelling(run.screen));
        }
    }
    let words = &hunt.answer.key.scanner.words;
    let meanings = meanings.into_iter().filter_map(|((word, _), text)| {
        Some(format!("«{text}» parece ser «{}»", words.spell(word?)))
    });
    let reason =
        format!("o programa usa palavras próprias: {}", list(meanings.take(MEANINGS_SHOWN), "e"));
    // Any two messages agree with half of the runs.
    let is_by_chance = 3 * runs.len() < 2 * marks.0.len();
    for run in runs {
        if let Some((shown, _)) = run.taken().find(|(shown, _)| shown.word().is_none()) {
            let doubt = Mark::Doubt(Remark::about(shown, reason.clone()));
            // `Resposta: `, where other runs have `Resposta: B`, lacks its word and is no other.
            let is_blank = !usual.is_empty()
                && usual.includes(&Label::of(&run.screen.text[shown.range.clone()]));
            marks.worsen(
                run.number,
                if is_by_chance || is_blank { Mark::Wrong(None) } else { doubt },
            );
        }
    }
}
