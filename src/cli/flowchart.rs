//! `peteqs fluxograma`.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::answer::QuestionChoice;
use super::destination::ResultFile;
use super::{CommandResult, Failure, Status, console, wildcards};
use crate::portuguese::list;
use crate::source::{fold, printable};
use crate::view::flowchart::{Chart, charts, draw};

const NAMES_SHOWN: usize = 30;

#[derive(clap::Args)]
pub(super) struct FlowchartArguments {
    /// O programa
    #[arg(value_name = "ARQUIVO", value_parser = wildcards::single())]
    file: PathBuf,
    #[command(flatten)]
    question: QuestionChoice,
    /// Desenha só este subprograma, ou só o `principal`
    #[arg(long, aliases = ["módulo", "module"], value_name = "NOME")]
    modulo: Option<String>,
    #[command(flatten)]
    saida: ResultFile,
}

pub(super) fn execute(
    FlowchartArguments { file, question, modulo, saida }: &FlowchartArguments,
) -> CommandResult {
    saida.check(&[file])?;
    let charts = match question.open(file)?.and_then(|source| charts(&source)) {
        Ok(charts) => charts,
        Err(errors) => {
            console::report(&errors);
            return Ok(Status::ProgramFault);
        }
    };
    let svg = draw(match modulo {
        Some(name) => std::slice::from_ref(named(&charts, name)?),
        None => &charts,
    });
    saida.write(&svg)?;
    if saida.path.is_none() && std::io::stdout().is_terminal() {
        console::say(
            "\nIsso é uma imagem SVG. Para vê-la, acrescente --saida fluxograma.svg e abra o arquivo no navegador.\n",
        );
    }
    Ok(Status::Success)
}

fn named<'c>(charts: &'c [Chart], name: &str) -> Result<&'c Chart, Failure> {
    // A subprogram goes before a main block of the same name, which `principal` always finds.
    let wanted = fold(name);
    if let Some(chart) = charts.iter().rfind(|chart| fold(&chart.name) == wanted) {
        return Ok(chart);
    }
    if wanted == "principal"
        && let Some(main) = charts.iter().find(|chart| chart.is_main)
    {
        return Ok(main);
    }
    let names = charts
        .iter()
        .take(NAMES_SHOWN)
        .map(|chart| if chart.is_main { "principal" } else { &chart.name });
    Err(Failure(format!(
        "o programa não tem o módulo `{}`. Ele tem: {}.",
        printable(name),
        list(names, "e")
    )))
}
