//! `peteqs verificar`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{CommandResult, Failure, Status, console, disk};
use crate::analysis::{Strictness, analyse};
use crate::diagnostic::{Diagnostic, Severity, most_important};
use crate::files;
use crate::portuguese::count;
use crate::program::{apply_certain_fixes, load};
use crate::source::decode;

#[derive(clap::Args)]
pub(super) struct LintArguments {
    /// Os programas
    #[arg(value_name = "ARQUIVO", required = true)]
    files: Vec<PathBuf>,
    /// Corrige no arquivo os deslizes que só têm um sentido possível
    #[arg(long, alias = "fix")]
    consertar: bool,
    /// Escreve o resultado em JSON
    #[arg(long)]
    json: bool,
    /// Aceita só o que as provas do curso usam
    #[arg(long, alias = "strict")]
    estrito: bool,
}

pub(super) fn execute(arguments: &LintArguments) -> CommandResult {
    let mut status = Status::Success;
    let mut entries = Vec::new();
    for path in &arguments.files {
        status = status
            .max(check(path, arguments, &mut entries).unwrap_or_else(|failure| failure.report()));
    }
    if arguments.json {
        console::write(&format!("{:#}\n", json!({ "formato": 1, "diagnosticos": entries })))?;
    }
    Ok(status)
}

fn check(
    path: &Path,
    arguments: &LintArguments,
    entries: &mut Vec<serde_json::Value>,
) -> CommandResult {
    let name = files::shown(path);
    let mut contents = disk::read_program(path)?;
    if arguments.consertar {
        contents = fix(path, contents)?;
    }
    let strictness = if arguments.estrito { Strictness::Strict } else { Strictness::Lenient };
    let diagnostics = &match load(&name, &contents) {
        Ok((source, _)) => analyse(source.into(), strictness).diagnostics,
        Err(refusal) => refusal,
    };
    if arguments.json {
        entries.extend(most_important(diagnostics).into_iter().map(as_json));
    } else {
        console::report(diagnostics);
        let errors = diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.severity() == Severity::Error)
            .count();
        console::say(&match (errors, diagnostics.len() - errors) {
            (0, 0) => format!("{name}: nenhum problema encontrado.\n"),
            (_, warnings) => format!(
                "{name}: {} e {}.\n",
                count(errors, "erro", "erros"),
                count(warnings, "aviso", "avisos")
            ),
        });
    }
    Ok(if diagnostics.iter().any(Diagnostic::is_error) {
        Status::ProgramFault
    } else {
        Status::Success
    })
}

/// Rewrites the file in its own encoding, and gives its new contents.
fn fix(path: &Path, contents: Vec<u8>) -> Result<Vec<u8>, Failure> {
    let name = files::shown(path);
    let Ok((source, encoding)) = load(&name, &contents) else { return Ok(contents) };
    let (text, fixed) = apply_certain_fixes(&source, |_| true);
    if fixed == 0 {
        return Ok(contents);
    }
    let is_lossless = encoding.encode(source.text()).as_ref() == Some(&contents);
    let new_contents = encoding
        .encode(&text)
        .filter(|bytes| is_lossless && decode(bytes).0 == text)
        .ok_or_else(|| disk::damaged(&name))?;
    disk::replace(path, &new_contents)?;
    console::say(&format!(
        "{name}: {}.\n",
        count(fixed, "deslize consertado", "deslizes consertados")
    ));
    Ok(new_contents)
}

fn as_json(diagnostic: &Diagnostic) -> serde_json::Value {
    let (source, finding) = (&diagnostic.sources, &diagnostic.finding);
    let (start, end) =
        (source.position(diagnostic.span()), source.position(diagnostic.span().end_point()));
    json!({
        "arquivo": start.file,
        "codigo": diagnostic.code(),
        "gravidade": if finding.is_error() { "erro" } else { "aviso" },
        "mensagem": diagnostic.message(),
        "ajuda": finding.problem.wording().help,
        "linha": start.line,
        "coluna": start.column,
        "linha_final": end.line,
        "coluna_final": end.column,
        "correcao": diagnostic.corrected_lines(),
        "consertavel": finding.has_certain_fix(),
    })
}
