//! `peteqs verificar`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use similar::{ChangeTag, TextDiff};

use super::answer::{self, Opened, Picked, QuestionChoice};
use super::arguments::Provided;
use super::destination::ResultFile;
use super::{CommandResult, Failure, Status, console, disk, wildcards};
use crate::analysis::{Strictness, analyse};
use crate::diagnostic::{Diagnostic, most_important};
use crate::document::may_be_document;
use crate::files;
use crate::portuguese::count;
use crate::program::{apply_certain_fixes, load};
use crate::source::{Encoding, Sources, TeacherFiles, decode, printable};

/// Past this, some lines that did not change are shown too.
const DIFF_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(super) struct LintArguments {
    /// Os programas: textos, ou documentos PDF, DOCX, ODT ou RTF
    #[arg(value_name = "ARQUIVO", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    question: QuestionChoice,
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
    #[command(flatten)]
    saida: ResultFile,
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
    /// Only for an answer in a file that holds more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pagina: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    questao: Option<usize>,
}

pub(super) fn execute(arguments: &LintArguments) -> CommandResult {
    let mut status = Status::Success;
    let mut report = JsonReport { diagnosticos: Vec::new(), formato: 1 };
    let teachers = arguments.provided.files()?;
    let paths = wildcards::expand(&arguments.files);
    arguments.saida.check(&Vec::from_iter(paths.iter().chain(&arguments.provided.fornecido)))?;
    if arguments.saida.path.is_some() && !arguments.json {
        return Err(Failure("em `verificar`, --saida grava o JSON. Acrescente --json.".into()));
    }
    for path in &paths {
        let programs = diagnose(path, &teachers, arguments).unwrap_or_else(|failure| {
            status = status.max(failure.report());
            Vec::new()
        });
        for (answer, diagnostics) in programs {
            if diagnostics.iter().any(Diagnostic::is_error) {
                status = status.max(Status::ProgramFault);
            }
            if arguments.json {
                let entry = |diagnostic| JsonDiagnostic::of(diagnostic, answer.as_ref());
                report.diagnosticos.extend(most_important(&diagnostics).into_iter().map(entry));
                continue;
            }
            answer.iter().for_each(Picked::announce);
            console::report(&diagnostics);
            let question =
                answer.map(|answer| format!(", questão {}", answer.number)).unwrap_or_default();
            console::say(&format!("{}{question}: {}.\n", files::shown(path), tally(&diagnostics)));
        }
    }
    if arguments.json {
        let json =
            serde_json::to_string_pretty(&report).expect("texts and numbers always serialise");
        arguments.saida.write(&format!("{json}\n"))?;
    }
    Ok(status)
}

/// A program's diagnostics, and where it is if its file holds more.
type Diagnosed = (Option<Picked>, Vec<Diagnostic>);

fn diagnose(
    path: &Path,
    teachers: &TeacherFiles,
    arguments: &LintArguments,
) -> Result<Vec<Diagnosed>, Failure> {
    let (name, mut contents) = (files::shown(path), answer::read(path)?);
    let mut opened = arguments.question.answers_in(&name, &contents)?;
    if arguments.consertar && matches!(opened, Opened::Answers(_)) {
        let what = if may_be_document(&contents) {
            "um documento"
        } else {
            "um texto com mais do que o programa"
        };
        console::warn(&format!(
            "`{name}` é {what}, e --consertar não mexe nele. Faça as correções no seu editor."
        ));
    } else if arguments.consertar {
        contents = fix(path, contents)?;
        opened = arguments.question.answers_in(&name, &contents)?;
    }
    opened.warn_if_garbled(&name, &contents);
    let strictness = if arguments.estrito { Strictness::Strict } else { Strictness::Lenient };
    let diagnostics = |source| analyse(Sources::new(source, teachers), strictness).diagnostics;
    Ok(match opened {
        Opened::Whole(source) => vec![(None, source.map_or_else(|refusal| refusal, diagnostics))],
        Opened::Answers(answers) => {
            let of_answer = |answer: Picked| {
                let found = diagnostics(answer.source.clone());
                (Some(answer), found)
            };
            answers.into_iter().map(of_answer).collect()
        }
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
    if fixed == 0 && encoding != Encoding::Garbled {
        return Ok(contents);
    }
    let is_lossless = encoding.is_lossless(source.text(), &contents);
    let new_contents = match encoding.encode(&text) {
        Some(bytes) if is_lossless && decode(&bytes).0 == text => bytes,
        _ => return Err(disk::damaged(&name)),
    };
    disk::replace(path, &new_contents)?;
    if encoding == Encoding::Garbled {
        console::say(&format!("{name}: acentos consertados.\n"));
    }
    if fixed > 0 {
        let slips = count(fixed, "deslize consertado", "deslizes consertados");
        console::say(&format!("{name}: {slips}.\n{}", changed_lines(source.text(), &text)));
    }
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
    fn of(diagnostic: &Diagnostic, answer: Option<&Picked>) -> Self {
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
            pagina: answer.and_then(|answer| answer.excerpt.page),
            questao: answer.map(|answer| answer.number),
        }
    }
}
