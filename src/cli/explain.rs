//! `peteqs explicar`.

use super::{CommandResult, Failure, Status, console};
use crate::diagnostic::lesson::{self, Lesson};
use crate::source::{FrontEnd, printable};

#[derive(clap::Args)]
pub(super) struct ExplainArguments {
    /// O código que aparece no erro, como P301; sem ele, mostra a lista
    #[arg(value_name = "CÓDIGO")]
    code: Option<String>,
}

pub(super) fn execute(arguments: &ExplainArguments) -> CommandResult {
    let text = match &arguments.code {
        None => lesson::all(FrontEnd::Terminal)
            .map(|lesson| format!("{}  {}\n", lesson.code, lesson.title))
            .collect(),
        Some(code) => match lesson::find(code) {
            Some(lesson) => plain_text(lesson),
            None => {
                let code = printable(code);
                return Err(Failure(format!(
                    "não existe o código `{code}`. Para ver a lista: peteqs explicar"
                )));
            }
        },
    };
    console::write(&text)?;
    Ok(Status::Success)
}

/// The lesson with its examples indented instead of fenced.
fn plain_text(lesson: Lesson) -> String {
    let mut text = format!("{}: {}\n\n", lesson.code, lesson.title);
    let mut in_example = false;
    for line in lesson.body.lines() {
        if line.starts_with("```") {
            in_example = !in_example;
        } else {
            text.extend([if in_example && !line.is_empty() { "    " } else { "" }, line, "\n"]);
        }
    }
    text
}
