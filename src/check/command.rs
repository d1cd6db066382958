//! The command line that shows a student the very run that failed.

use super::case::Roll;
use super::search::TakenInput;
use crate::program::Options;
use crate::source::{FrontEnd, Sources, printable};

/// Nobody would copy a command of more bytes than this.
const LONGEST_COMMAND: usize = 2_000;

pub(super) fn replay_command(
    sources: &Sources,
    options: &Options,
    inputs: &[TakenInput],
    rolls: &[Roll],
) -> Option<String> {
    // An answer under a teacher's main block has no one file to run.
    if sources.main_block().is_some() || sources.front_end() == FrontEnd::Page {
        return None;
    }
    let mut command = format!("peteqs {}", shell_word(sources.own.name()));
    if let Some(number) = sources.own.question {
        command += &format!(" --questao {number}");
    }
    for input in inputs {
        command += &format!(" -e {}", shell_word(input.line));
    }
    if !rolls.is_empty() {
        let values: Vec<String> =
            rolls.iter().take(LONGEST_COMMAND).map(|roll| roll.value.to_string()).collect();
        command += &format!(" --sorteios {}", values.join(","));
    }
    if let Some(provided) = sources.provided() {
        command += &format!(" --fornecido {}", shell_word(provided.name()));
    }
    if options.strict {
        command += " --estrito";
    }
    if options.values_on_line {
        command += " --valores-na-linha";
    }
    if options.break_lines {
        command += " --quebrar-linhas";
    }
    if let Some(steps) = options.max_steps {
        command += &format!(" --max-passos {steps}");
    }
    let command = printable(&command);
    if command.len() < LONGEST_COMMAND { Some(command) } else { None }
}

/// Quoted so as to mean the same in a Unix shell and, as far as one spelling can, on Windows.
fn shell_word(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "._-/+".contains(c)) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '!']) || word.ends_with('\\') || word.contains("\\\\") {
        format!("'{}'", word.replace('\'', "'\\''"))
    } else {
        format!("\"{word}\"")
    }
}
