//! `peteqs fluxograma`.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::{CommandResult, Failure, Status, console, disk};
use crate::files;
use crate::portuguese::list;
use crate::program::load;
use crate::source::{fold, printable};
use crate::view::flowchart::{Chart, charts, draw};

#[derive(clap::Args)]
pub(super) struct FlowchartArguments {
    /// O programa
    #[arg(value_name = "ARQUIVO")]
    file: PathBuf,
    /// Desenha só este subprograma, ou só o `principal`
    #[arg(long, aliases = ["módulo", "module"], value_name = "NOME")]
    modulo: Option<String>,
    /// Onde gravar a imagem SVG
    #[arg(long, aliases = ["saída", "output"], value_name = "ARQUIVO")]
    saida: Option<PathBuf>,
}

pub(super) fn execute(
    FlowchartArguments { file, modulo, saida }: &FlowchartArguments,
) -> CommandResult {
    if let Some(output) = saida {
        disk::protect(&[file], output)?;
    }
    let loaded = load(&files::shown(file), &disk::read_program(file)?);
    let Ok(charts) = loaded
        .and_then(|(source, _)| charts(&source))
        .inspect_err(|errors| console::report(errors))
    else {
        return Ok(Status::ProgramFault);
    };
    let svg = draw(match modulo {
        Some(name) => std::slice::from_ref(named(&charts, name)?),
        None => &charts,
    });
    match saida {
        Some(path) => console::save(path, svg.as_bytes())?,
        None => console::write(&svg)?,
    }
    if saida.is_none() && std::io::stdout().is_terminal() {
        console::say(
            "\nIsso é uma imagem SVG. Para vê-la, acrescente --saida fluxograma.svg e abra o arquivo no navegador.\n",
        );
    }
    Ok(Status::Success)
}

fn named<'c>(charts: &'c [Chart], name: &str) -> Result<&'c Chart, Failure> {
    // A subprogram goes before a main block of the same name, which `principal` always finds.
    let found = charts
        .iter()
        .rfind(|chart| fold(&chart.name) == fold(name))
        .or(charts.iter().find(|chart| chart.is_main && fold(name) == "principal"));
    let names = || {
        list(
            charts
                .iter()
                .take(30)
                .map(|chart| if chart.is_main { "principal" } else { &chart.name }),
            "e",
        )
    };
    found.ok_or_else(|| {
        Failure(format!("o programa não tem o módulo `{}`. Ele tem: {}.", printable(name), names()))
    })
}
