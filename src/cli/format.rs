//! `peteqs formatar`.

use std::path::{Path, PathBuf};

use super::{CommandResult, Status, console, disk};
use crate::files;
use crate::limits::SOURCE_BYTES;
use crate::program::load;
use crate::view::format::format;

#[derive(clap::Args)]
pub(super) struct FormatArguments {
    /// Os programas; `-` lê da entrada e escreve na saída
    #[arg(value_name = "ARQUIVO", required = true)]
    files: Vec<PathBuf>,
    /// Só diz quais arquivos mudariam
    #[arg(long, alias = "check")]
    conferir: bool,
    /// Escreve a seta como <-
    #[arg(long)]
    ascii: bool,
}

pub(super) fn execute(arguments: &FormatArguments) -> CommandResult {
    let statuses = arguments
        .files
        .iter()
        .map(|path| one_file(path, arguments).unwrap_or_else(|failure| failure.report()));
    Ok(statuses.max().unwrap_or(Status::Success))
}

fn one_file(path: &Path, arguments: &FormatArguments) -> CommandResult {
    let is_stdin = path == Path::new("-");
    let (name, contents) = match is_stdin {
        true => (
            "entrada".to_owned(),
            files::read_all(std::io::stdin(), SOURCE_BYTES)
                .map_err(|error| disk::cannot("ler", path, &error))?,
        ),
        false => (files::shown(path), disk::read_program(path)?),
    };
    let loaded = load(&name, &contents);
    let formatted = loaded.and_then(|(source, encoding)| {
        Ok((format(&source, if arguments.ascii { "<-" } else { "←" })?, source, encoding))
    });
    let Ok((text, source, encoding)) = formatted.inspect_err(|errors| console::report(errors))
    else {
        console::say(&format!("{name} tem erros e ficou como estava.\n"));
        return Ok(Status::ProgramFault);
    };
    match (text == source.text(), arguments.conferir) {
        (false, true) => {
            console::say(&format!("{name} não está formatado.\n"));
            return Ok(Status::ProgramFault);
        }
        (_, false) if is_stdin => console::write(&text)?,
        (false, false) if encoding.encode(source.text()) != Some(contents) => {
            return Err(disk::damaged(&name));
        }
        // Windows-1252 has no `←`, so such a file becomes UTF-8.
        (false, false) => {
            console::save(path, &encoding.encode(&text).unwrap_or_else(|| text.into_bytes()))?
        }
        (true, _) => {}
    }
    Ok(Status::Success)
}
