//! Right answers with a piece of `tests/answers/runaways.txt` in them.

use crate::sections;

const RUNAWAYS: &str = include_str!("../answers/runaways.txt");

pub const SUM_SETTINGS: &str = "comparacao = \"valores\"\n[entradas]\nn = \"1..1000\"\n";
pub const SUM: &str =
    "leia n\ns ← 0\npara i ← 1 até n faça\n    s ← s + i\npróximo i\nimprimaln 'Soma: ', s\n";

/// Each kind's name, and `right` with that kind after the line that has `reading`, which leaves a number in `n`.
pub fn each_kind(right: &str, reading: &str) -> Vec<(&'static str, String)> {
    assert_eq!(right.matches(reading).count(), 1);
    let broken = |(name, text): (&'static str, String)| {
        let (piece, subprograms) = text.split_once("--- subprograms\n").unwrap_or((&text, ""));
        (name, subprograms.to_owned() + &right.replace(reading, &format!("{reading}\n{piece}")))
    };
    sections::of(RUNAWAYS).into_iter().map(broken).collect()
}
