//! `peteqs exemplos`.

use super::arguments::RunOptions;
use super::destination::ResultFile;
use super::{CommandResult, Failure, Status, run};
use crate::diagnostic::closest;
use crate::examples::{self, ALL};
use crate::program::compile;
use crate::source::printable;

#[derive(clap::Args)]
pub(super) struct ExamplesArguments {
    /// O exemplo a executar; sem ele, mostra a lista
    #[arg(value_name = "NOME")]
    name: Option<String>,
    /// Mostra o programa em vez de executá-lo
    #[arg(long, alias = "source", requires = "name")]
    fonte: bool,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    saida: ResultFile,
}

pub(super) fn execute(arguments: &ExamplesArguments) -> CommandResult {
    let saida = &arguments.saida;
    saida.check(&[""; 0])?;
    let Some(name) = &arguments.name else {
        let rows: String = ALL
            .iter()
            .map(|example| format!("  {:<14}{}\n", example.name, example.summary()))
            .collect();
        let list = format!(
            "Exemplos:\n{rows}\nPara executar: peteqs exemplos NOME\nPara ler:      peteqs exemplos NOME --fonte\n"
        );
        return saida.write(&list).map(|()| Status::Success);
    };
    let example = examples::find(name).ok_or_else(|| {
        let advice = match closest(name, ALL.iter().map(|example| example.name)) {
            Some(meant) => format!("Você quis dizer `{meant}`?"),
            None => "Para ver a lista: peteqs exemplos".to_owned(),
        };
        Failure(format!("não existe o exemplo `{}`. {advice}", printable(name)))
    })?;
    if arguments.fonte {
        return saida.write(example.text).map(|()| Status::Success);
    }
    let name = format!("{}.peteqs", example.name);
    let program = run::reported(compile(&name, example.text, &arguments.run.options()));
    run::play(program, &arguments.run, saida)
}
