//! Any bytes as a program: the lexer, the parser, the analysis, the messages and a short run.

#![no_main]

use peteqs::fuzzing::assert_runs_agree;
use peteqs::{Options, Script, compile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::default();
    options.max_steps = Some(1_000);
    let diagnostics = match compile("p", bytes, &options) {
        Ok(program) => {
            assert_runs_agree(&program, &Script::typing(["3", "abc", "0101", "1,5", "2 4"]));
            program.warnings().to_vec()
        }
        Err(errors) => errors,
    };
    // Drawing is slow, so one is drawn, and which one changes with the input.
    if let Some(diagnostic) = diagnostics.get(bytes.len() % diagnostics.len().max(1)) {
        assert!(diagnostic.to_string().contains(&diagnostic.code()));
    }
});
