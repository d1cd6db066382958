//! Any bytes as a transcript, against which a program is checked. The first byte picks the mode and the program.

#![no_main]

use std::sync::LazyLock;

use peteqs::{Case, Mode, Options, Program, Rules, compile};

const MODES: [Mode; 4] = [Mode::Text, Mode::Values, Mode::Exact, Mode::Drawing];
const SOURCES: [&str; 3] = [
    "imprima 'Nota: '\nleia a, b\nimprimaln 'Média: ', (a + b) / 2.0",
    "leia n\npara i ← 1 até n faça\nimprima i, ' '\npróximo\nimprimaln 'fim'",
    "imprima 'Nome? '\nleia nome\nimprimaln nome, ' tirou ', randint(1, 6)",
];

static PROGRAMS: LazyLock<[Program; 3]> = LazyLock::new(|| {
    let mut options = Options::default();
    options.max_steps = Some(300);
    SOURCES.map(|source| compile("p", source, &options).expect("a valid program"))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, transcript)) = bytes.split_first() else { return };
    let choice = usize::from(choice);
    let mut rules = Rules::default();
    rules.mode = MODES[choice % MODES.len()];
    if choice & 4 != 0 {
        (rules.lines, rules.words) = (vec!["média".into(), "tirou".into()], vec!["fim".into()]);
    }
    let case = match transcript.iter().position(|&byte| byte == b'\x0c') {
        Some(at) => Case::from_pair("c", &transcript[..at], &transcript[at + 1..]),
        None => Case::from_transcript("c", transcript),
    };
    let program = &PROGRAMS[choice / 8 % SOURCES.len()];
    match case.and_then(|case| program.check(&case, &rules)) {
        Ok(report) => assert!(report.to_string().starts_with(report.verdict().word())),
        Err(error) => assert!(error.to_string().starts_with("c:")),
    }
});
