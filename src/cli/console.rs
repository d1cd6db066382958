//! Writing to the user. Results go to stdout and everything else to stderr.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::LazyLock;

use super::{Failure, disk};
use crate::diagnostic::{BOLD_RED, Diagnostic, Styling, most_important};
use crate::files;
use crate::limits::DIAGNOSTICS_SHOWN;
use crate::portuguese::count;
use crate::source::printable;

static STDERR_STYLING: LazyLock<Styling> = LazyLock::new(|| {
    let takes_colour = io::stderr().is_terminal()
        && !anstyle_query::no_color()
        && anstyle_query::windows::enable_ansi_colors().unwrap_or(true);
    if takes_colour { Styling::Coloured } else { Styling::Plain }
});

pub(super) fn paint_error(text: &str) -> String {
    STDERR_STYLING.paint(BOLD_RED, text)
}

/// To stderr.
pub(super) fn say(text: &str) {
    // There is nowhere left to report that stderr failed.
    io::stderr().write_all(text.as_bytes()).ok();
}

/// Advice for a person at a terminal, which a script has no use for.
pub(super) fn invite(text: &str) {
    if io::stderr().is_terminal() {
        say(&format!("{text}\n"));
    }
}

pub(super) fn warn(text: &str) {
    warn_at_length(&printable(text));
}

/// For our own text of several lines.
pub(super) fn warn_at_length(text: &str) {
    say(&format!("Aviso: {text}\n"));
}

pub(super) fn save(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    disk::replace(path, contents)?;
    say(&format!("Gravado: {}\n", files::shown(path)));
    Ok(())
}

/// To stdout.
pub(super) fn write(text: &str) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    if let Err(error) = written
        && let Some(failure) = output_failure(&error)
    {
        return Err(failure);
    }
    Ok(())
}

/// A closed pipe is no failure: whoever was reading has had enough.
pub(super) fn output_failure(error: &io::Error) -> Option<Failure> {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return None;
    }
    Some(Failure(format!("não consegui escrever a saída: {}.", disk::reason(error))))
}

pub(super) fn report(diagnostics: &[Diagnostic]) {
    for diagnostic in most_important(diagnostics) {
        say(&(diagnostic.render(*STDERR_STYLING) + "\n"));
    }
    let hidden = diagnostics.len().saturating_sub(DIAGNOSTICS_SHOWN);
    if hidden > 0 {
        say(&format!(
            "Há mais {}. Corrija os de cima e tente de novo.\n",
            count(hidden, "problema", "problemas")
        ));
    }
}
