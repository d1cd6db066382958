//! Fuzzes the lexer, the parser, the analysis, the messages and a step-limited run.

#![no_main]

use peteqs::{Options, Script, compile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = Options::default();
    options.max_steps = Some(2_000);
    let diagnostics = match compile("p", bytes, &options) {
        Ok(program) => {
            let error = program.run(&Script::typing(["3", "abc", "0101", "1,5", "2 4"])).error;
            program.warnings().iter().cloned().chain(error).collect()
        }
        Err(errors) => errors,
    };
    for diagnostic in diagnostics.iter().take(8) {
        assert!(diagnostic.to_string().contains(&diagnostic.code()));
    }
});
