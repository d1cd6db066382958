//! `peteqs verificar`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use super::arguments::Provided;
use super::{CommandResult, Failure, Status, console, disk};
use crate::analysis::{Strictness, analyse};
use crate::diagnostic::{Diagnostic, most_important};
use crate::files;
use crate::portuguese::count;
use crate::program::{apply_certain_fixes, load};
use crate::source::{Sources, TeacherFiles, decode, printable};

/// Past this, some lines that did not change are shown too.
const DIFF_TIME: Duration = Duration::from_secs(1);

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
    #[command(flatten)]
    provided: Provided,
}

/// What `--json` writes. Its keys are promised: they may be added to, and never renamed.
#[derive(Serialize)]
struct JsonReport {
    diagnosticos: Vec<JsonDiagnostic>,
    formato: u32,
}

#[derive(Serialize)]
struct JsonDiagnostic {
    ajuda: String,
    arquivo: String,
    codigo: String,
    coluna: usize,
    coluna_final: usize,
    /// Whether `--consertar` would mend it.
    consertavel: bool,
    /// The lines as the likeliest fix would leave them, if one is.
    correcao: Option<String>,
    /// The same for every possible fix.
    correcoes: Vec<String>,
    gravidade: &'static str,
    linha: usize,
    linha_final: usize,
    mensagem: String,
}

pub(super) fn execute(arguments: &LintArguments) -> CommandResult {
    let mut status = Status::Success;
    let mut report = JsonReport { diagnosticos: Vec::new(), formato: 1 };
    let teachers = arguments.provided.files()?;
    for path in &arguments.files {
        let diagnostics = match diagnose(path, &teachers, arguments) {
            Ok(diagnostics) => diagnostics,
            Err(failure) => {
                status = status.max(failure.report());
                continue;
            }
        };
        if diagnostics.iter().any(Diagnostic::is_error) {
            status = status.max(Status::ProgramFault);
        }
        if arguments.json {
            report
                .diagnosticos
                .extend(most_important(&diagnostics).into_iter().map(JsonDiagnostic::of));
        } else {
            console::report(&diagnostics);
            console::say(&format!("{}: {}.\n", files::shown(path), tally(&diagnostics)));
        }
    }
    if arguments.json {
        let json =
            serde_json::to_string_pretty(&report).expect("texts and numbers always serialise");
        console::write(&format!("{json}\n"))?;
    }
    Ok(status)
}

fn diagnose(
    path: &Path,
    teachers: &TeacherFiles,
    arguments: &LintArguments,
) -> Result<Vec<Diagnostic>, Failure> {
    let mut contents = disk::read_program(path)?;
    if arguments.consertar {
        contents = fix(path, contents)?;
    }
    let strictness = if arguments.estrito { Strictness::Strict } else { Strictness::Lenient };
    Ok(match load(&files::shown(path), &contents) {
        Ok((source, _)) => analyse(Sources::new(source, teachers), strictness).diagnostics,
        Err(refusal) => refusal,
    })
}

fn tally(diagnostics: &[Diagnostic]) -> String {
    if diagnostics.is_empty() {
        return "nenhum problema encontrado".to_owned();
    }
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    format!(
        "{} e {}",
        count(errors, "erro", "erros"),
        count(diagnostics.len() - errors, "aviso", "avisos")
    )
}

/// Rewrites the file in its own encoding, and gives its new contents.
fn fix(path: &Path, contents: Vec<u8>) -> Result<Vec<u8>, Failure> {
    let name = files::shown(path);
    let Ok((source, encoding)) = load(&name, &contents) else { return Ok(contents) };
    let (text, fixed) = apply_certain_fixes(&source, |_| true);
    if fixed == 0 {
        return Ok(contents);
    }
    let is_lossless = encoding.encode(source.text()) == Some(contents);
    let new_contents = match encoding.encode(&text) {
        Some(bytes) if is_lossless && decode(&bytes).0 == text => bytes,
        _ => return Err(disk::damaged(&name)),
    };
    disk::replace(path, &new_contents)?;
    console::say(&format!(
        "{name}: {}.\n",
        count(fixed, "deslize consertado", "deslizes consertados")
    ));
    console::say(&changed_lines(source.text(), &text));
    Ok(new_contents)
}

/// Each line that went and each that came, with its number.
fn changed_lines(before: &str, after: &str) -> String {
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(before, after);
    let shown = diff.iter_all_changes().filter_map(|change| {
        let (sign, index) = match change.tag() {
            ChangeTag::Delete => ('-', change.old_index()?),
            ChangeTag::Insert => ('+', change.new_index()?),
            ChangeTag::Equal => return None,
        };
        let line = printable(&change.value().trim_end().replace('\t', "    "));
        Some(format!("{sign} {:>3} │ {line}\n", index + 1))
    });
    shown.collect()
}

impl JsonDiagnostic {
    fn of(diagnostic: &Diagnostic) -> Self {
        let wording = diagnostic.finding.problem.wording();
        let start = diagnostic.sources.position(diagnostic.span());
        let end = diagnostic.sources.position(diagnostic.span().end_point());
        let fixes = diagnostic.finding.fixes();
        Self {
            ajuda: wording.help,
            arquivo: start.file.to_owned(),
            codigo: diagnostic.code(),
            coluna: start.column,
            coluna_final: end.column,
            consertavel: diagnostic.finding.has_certain_fix(),
            correcao: diagnostic.corrected_lines(&diagnostic.finding.fix),
            correcoes: fixes.filter_map(|fix| diagnostic.corrected_lines(fix)).collect(),
            gravidade: if diagnostic.is_error() { "erro" } else { "aviso" },
            linha: start.line,
            linha_final: end.line,
            mensagem: wording.message,
        }
    }
}
