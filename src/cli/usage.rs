//! Makes clap speak Portuguese, in help and in errors.

use std::error::Error as _;
use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches};

use super::arguments::{Cli, Command};
use super::{Failure, console};
use crate::diagnostic::closest;
use crate::source::printable;

const TEMPLATE: &str = "{about}\n\nUso: {usage}\n\n{all-args}{after-help}";

fn definition() -> clap::Command {
    let version = Arg::new("versao")
        .long("versao")
        .aliases(["version", "versão"])
        .short('V')
        .action(ArgAction::Version)
        .help("Mostra a versão");
    let root =
        Cli::command().version(env!("CARGO_PKG_VERSION")).disable_version_flag(true).arg(version);
    localised(root)
        .override_usage("peteqs ARQUIVO [OPÇÕES]\n     peteqs COMANDO [OPÇÕES]")
        .subcommand_help_heading("Comandos")
        .disable_help_subcommand(true)
        .mut_subcommands(|command| {
            let mut usage = format!("peteqs {}", command.get_name());
            for arg in command.get_arguments() {
                if arg.is_positional() || arg.is_required_set() {
                    usage += &format!(" {}", form(arg));
                }
            }
            localised(command).override_usage(usage + " [OPÇÕES]")
        })
}

/// How an argument is shown in the line of usage.
fn form(arg: &Arg) -> String {
    let value =
        arg.get_value_names().and_then(<[_]>::first).map(ToString::to_string).unwrap_or_default();
    match (arg.get_long(), arg.get_action()) {
        (Some(long), _) => format!("--{long} {value}"),
        (None, ArgAction::Append) if arg.is_required_set() => format!("{value}..."),
        (None, ArgAction::Append) => format!("[{value}...]"),
        _ if arg.is_required_set() => value,
        _ => format!("[{value}]"),
    }
}

fn localised(command: clap::Command) -> clap::Command {
    let help = Arg::new("ajuda")
        .long("ajuda")
        .alias("help")
        .short('h')
        .action(ArgAction::Help)
        .help("Mostra esta ajuda");
    command.disable_help_flag(true).arg(help).help_template(TEMPLATE).mut_args(|arg| {
        let heading = if arg.is_positional() { "Argumentos" } else { "Opções" };
        let takes_value = arg.get_action().takes_values();
        arg.help_heading(heading).hide_default_value(takes_value).hide_possible_values(takes_value)
    })
}

/// The command to run; nothing if the call only asked for help, which is then shown.
pub(super) fn parse(mut words: Vec<OsString>) -> Result<Option<Command>, Failure> {
    let mut definition = definition();
    if cfg!(windows) {
        words.iter_mut().try_for_each(drop_stray_quote)?;
    }
    let first = words.get(1).map(|word| word.to_string_lossy().into_owned());
    match first.as_deref() {
        None => words.push("--ajuda".into()),
        Some("ajuda" | "help") => {
            words.remove(1);
            words.push("--ajuda".into());
        }
        Some("-h" | "--ajuda" | "--help" | "-V" | "--versao" | "--versão" | "--version") => {}
        // A file of such a name ran before these were commands, and still does. `--menu` is never a file.
        Some(word @ ("menu" | "vpl")) if Path::new(word).is_file() => {
            words.insert(1, "executar".into())
        }
        Some("--menu") => words[1] = "menu".into(),
        Some(word) if definition.find_subcommand(word).is_some() => {}
        Some(word) => {
            let commands = definition.get_subcommands().map(clap::Command::get_name);
            if let Some(meant) = closest(word, commands).filter(|_| !Path::new(word).exists()) {
                return Err(Failure(format!(
                    "não existe arquivo nem comando `{}`. Você quis dizer `peteqs {meant}`?",
                    printable(word)
                )));
            }
            words.insert(1, "executar".into());
        }
    }
    let command = words[1].to_string_lossy().into_owned();
    match definition
        .try_get_matches_from_mut(words)
        .and_then(|matches| Cli::from_arg_matches(&matches))
    {
        Ok(cli) => Ok(Some(cli.command)),
        Err(shown) if !shown.use_stderr() => console::write(&shown.to_string()).map(|()| None),
        Err(error) => Err(Failure(format!(
            "{}\nPara ver como usar: peteqs {command} --ajuda",
            printable(&describe(&error))
        ))),
    }
}

/// Windows reads the `\"` that ends `"minha turma\"` as a quote, and goes on into the next arguments.
/// PowerShell 5 writes just that when Tab completes a folder's name.
fn drop_stray_quote(word: &mut OsString) -> Result<(), Failure> {
    match word.to_str().and_then(|word| word.split_once('"')) {
        Some((folder, _)) if !Path::new(folder).is_dir() => {}
        Some((folder, "")) => *word = folder.into(),
        Some((folder, _)) => {
            return Err(Failure(format!(
                "a `\\` no fim de `{}\\` fez o Windows juntar esse nome ao resto do comando. Repita o comando sem ela.",
                printable(folder)
            )));
        }
        None => {}
    }
    Ok(())
}

fn describe(error: &clap::Error) -> String {
    let context =
        |kind| error.get(kind).map(ToString::to_string).unwrap_or_default().replace(['<', '>'], "");
    let (argument, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    let option = argument.split(' ').next().unwrap_or_default();
    match error.kind() {
        ErrorKind::UnknownArgument if argument.starts_with('-') => {
            match context(ContextKind::SuggestedArg) {
                meant if meant.is_empty() => format!("a opção `{argument}` não existe."),
                meant => format!("a opção `{argument}` não existe. Você quis dizer `{meant}`?"),
            }
        }
        ErrorKind::UnknownArgument => format!(
            "`{argument}` está sobrando. Se o nome de um arquivo tem espaços, ponha-o entre aspas duplas."
        ),
        ErrorKind::MissingRequiredArgument => format!("falta informar {argument}."),
        ErrorKind::InvalidValue if value.is_empty() => format!("falta o valor de {option}."),
        ErrorKind::InvalidValue => format!(
            "`{value}` não serve para {option}. Use um destes: {}.",
            context(ContextKind::ValidValue)
        ),
        ErrorKind::ValueValidation => {
            format!(
                "`{value}` não serve para {option}: {}.",
                error.source().map(ToString::to_string).unwrap_or_default()
            )
        }
        ErrorKind::ArgumentConflict if context(ContextKind::PriorArg) == argument => {
            format!("{option} aparece mais de uma vez.")
        }
        ErrorKind::ArgumentConflict => {
            format!("não dá para usar {argument} junto com {}.", context(ContextKind::PriorArg))
        }
        ErrorKind::TooManyValues => format!("{option} não leva valor."),
        ErrorKind::InvalidUtf8 => "um dos argumentos tem caracteres inválidos.".to_owned(),
        _ => "não entendi o comando.".to_owned(),
    }
}
