//! Checks the listed words that a choice leaves over, and the wording that it takes for them.
//!
//! A title may name every outcome. A program that says `aprovado` and also `reprovado` is wrong.

use std::collections::{BTreeMap, HashSet};

use super::attempts::{Attempt, FittedRun, Hunt, Tracks, View};
use super::labels::Label;
use super::marking::{Mark, Marks, Remark};
use super::shown::Shown;
use super::words::Word;
use crate::portuguese::list;

const MEANINGS_SHOWN: usize = 4;

pub(super) fn check(hunt: Hunt, attempt: Attempt, runs: &[FittedRun], marks: &mut Marks) {
    let key = hunt.answer.key;
    let mut usual_wording = None;
    for run in runs {
        let said: HashSet<Word> =
            run.taken().filter_map(|(_, wanted)| wanted.shown.word()).collect();
        let first_read = run.screen.typed.first().map_or(0, |typed| typed.at);
        let is_claim = |shown: &&Shown| {
            shown.is_plain_result()
                && shown.range.start >= first_read
                && !hunt.answer.is_fixed(shown)
        };
        for shown in run.skipped().filter(is_claim) {
            let Some(word) = shown.word() else { continue };
            let is_outcome = key.scanner.words.listed().any(|listed| listed == word);
            let is_in_list = run.taken().nth(said.len()).is_some();
            if (said.contains(&word) && !is_in_list)
                || !(is_outcome || said.contains(&word.opposite()))
            {
                continue;
            }
            let usual = usual_wording.get_or_insert_with(|| wording_of_verdicts(runs));
            let spelt = key.scanner.words.spell(word);
            let is_verdict = usual.includes(&wording_around(run, shown));
            let mark = if is_verdict && !said.contains(&word) {
                let reason = format!("o programa também diz «{spelt}», que não é o resultado");
                let signature = format!("+{spelt}");
                Mark::Wrong(Some(Remark { signature, ..Remark::about(shown, reason) }))
            } else {
                let reason = format!(
                    "além dos resultados, o programa diz «{spelt}» numa frase que pode ou não contradizê-los"
                );
                Mark::Doubt(Remark::about(shown, reason))
            };
            marks.worsen(run.number, mark);
            if is_verdict {
                break;
            }
        }
        if attempt.tracks == Tracks::ByRole && !key.pins_slots {
            marks.worsen(
                run.number,
                Mark::Doubt(Remark::general("as palavras esperadas vêm em outra ordem")),
            );
        }
    }
    if let View::Messages(_) = attempt.view {
        doubt_messages(hunt, runs, marks);
    }
}

/// The words of the quoted text that holds a listed one, less any listed ones.
fn wording_around(run: &FittedRun, shown: &Shown) -> Label {
    let piece = run.screen.piece_at(shown.range.start).range.clone();
    let first = run.pairings.partition_point(|(other, _)| other.range.start < piece.start);
    let (mut text, mut copied) = (String::new(), piece.start);
    for (other, _) in
        run.pairings[first..].iter().take_while(|(other, _)| other.range.start < piece.end)
    {
        text.extend([&run.screen.text[copied..other.range.start.max(copied)], " "]);
        copied = other.range.end.clamp(copied, piece.end);
    }
    Label::of(&(text + &run.screen.text[copied..piece.end]))
}

/// All the words with which the answer gives its verdicts.
fn wording_of_verdicts(runs: &[FittedRun]) -> Label {
    let mut seen = HashSet::new();
    let mut wording = Label::of("não");
    for run in runs {
        for (shown, _) in run.taken().filter(|(shown, _)| seen.insert((shown.spot, shown.word()))) {
            wording = wording.with(&wording_around(run, shown));
        }
    }
    wording
}

/// Only a person can say that `Passou!` means `aprovado`, and not the opposite.
fn doubt_messages(hunt: Hunt, runs: &[FittedRun], marks: &mut Marks) {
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
            marks.worsen(run.number, if is_by_chance { Mark::Wrong(None) } else { doubt });
        }
    }
}
