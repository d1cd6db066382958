//! The scripts of a VPL kit: `prepare.sh`, then the script's own part, then a file as base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use sha2::{Digest, Sha256};

use crate::exercise::{Assignment, Exercise, Task};

const HEADING: &str = "#!/bin/bash\n# Gravado por `peteqs vpl`, formato 1.";
/// Of what each line of base64 encodes. VPL shows the scripts in an editor.
const LINE_BYTES: usize = 90;

pub(super) fn is_ours(script: &[u8]) -> bool {
    script.starts_with(HEADING.as_bytes())
}

pub(super) fn evaluate(executable: &[u8], exercise: &[u8]) -> String {
    script(executable, "", include_str!("evaluate.sh"), exercise)
}

/// It doesn't know which question a file answers, so it passes on only what they all agree on.
pub(super) fn run(executable: &[u8], assignment: &Assignment) -> String {
    let options = agreed(assignment, |own| own.settings.options.as_arguments().join(" "));
    let provided = agreed(assignment, |own| own.teachers.provided.as_ref().map(|file| file.text()));
    let settings = format!("options=({})\n", options.unwrap_or_default());
    script(
        executable,
        &settings,
        include_str!("run.sh"),
        provided.flatten().unwrap_or("").as_bytes(),
    )
}

fn agreed<'a, T: PartialEq>(
    assignment: &'a Assignment,
    of: impl Fn(&'a Exercise) -> T,
) -> Option<T> {
    let exercises = assignment.questions.iter().map(|question| &question.exercise);
    let mut values = exercises.filter(|own| matches!(own.task, Task::Program(_))).map(of);
    let first = values.next()?;
    values.all(|other| other == first).then_some(first)
}

fn script(executable: &[u8], settings: &str, body: &str, attachment: &[u8]) -> String {
    let digest: String =
        Sha256::digest(executable).iter().map(|byte| format!("{byte:02x}")).collect();
    let lines: String =
        attachment.chunks(LINE_BYTES).map(|chunk| BASE64.encode(chunk) + "\n").collect();
    format!(
        "{HEADING} Para mudar algo, mude o exercício e grave-o de novo.\n\
         digest={digest}\n{settings}{}\n{body}exit\nATTACHMENT\n{lines}",
        include_str!("prepare.sh")
    )
}
