//! `peteqs formatar`.

use std::path::{Path, PathBuf};

use super::destination::ResultFile;
use super::{CommandResult, Failure, Status, console, disk, wildcards};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::limits::SOURCE_BYTES;
use crate::program::load;
use crate::source::Encoding;
use crate::view::format::format;

#[derive(clap::Args)]
pub(super) struct FormatArguments {
    /// Os programas; `-` lê da entrada e escreve na saída
    #[arg(value_name = "ARQUIVO", required = true)]
    files: Vec<PathBuf>,
    /// Só diz quais arquivos mudariam
    #[arg(long, alias = "check", conflicts_with = "saida")]
    conferir: bool,
    /// Escreve a seta como <-
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    saida: ResultFile,
}

pub(super) fn execute(arguments: &FormatArguments) -> CommandResult {
    let mut worst = Status::Success;
    let paths = wildcards::expand(&arguments.files);
    if arguments.saida.path.is_some() && paths.len() > 1 {
        return Err(Failure("--saida vale para um programa de cada vez.".into()));
    }
    arguments.saida.check(&paths)?;
    for path in &paths {
        worst = worst.max(one_file(path, arguments).unwrap_or_else(|failure| failure.report()));
    }
    Ok(worst)
}

fn one_file(path: &Path, arguments: &FormatArguments) -> CommandResult {
    let is_stdin = path == Path::new("-");
    let (name, contents) = if is_stdin {
        let contents = files::read_all(std::io::stdin(), SOURCE_BYTES);
        ("entrada".to_owned(), contents.map_err(|error| disk::cannot("ler", path, &error))?)
    } else {
        (files::shown(path), disk::read_program(path)?)
    };
    let left_alone = |errors: Vec<Diagnostic>| {
        console::report(&errors);
        console::say(&format!("{name} tem erros e ficou como estava.\n"));
        Ok(Status::ProgramFault)
    };
    let (source, encoding) = match load(&name, &contents) {
        Ok(loaded) => loaded,
        Err(errors) => return left_alone(errors),
    };
    let text = match format(&source, if arguments.ascii { "<-" } else { "←" }) {
        Ok(text) => text,
        Err(errors) => return left_alone(errors),
    };

    let is_changed = text != source.text() || encoding == Encoding::Garbled;
    if arguments.conferir {
        if is_changed {
            console::say(&format!("{name} não está formatado.\n"));
            return Ok(Status::ProgramFault);
        }
    } else if is_stdin || arguments.saida.path.is_some() {
        arguments.saida.write(&text)?;
    } else if is_changed {
        if !encoding.is_lossless(source.text(), &contents) {
            return Err(disk::damaged(&name));
        }
        // A code page has no `←`, so such a file becomes UTF-8.
        console::save(path, &encoding.encode(&text).unwrap_or_else(|| text.into_bytes()))?;
    }
    Ok(Status::Success)
}
