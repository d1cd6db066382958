//! `peteqs menu`: what a double click opens, and where a file dropped on the program runs.
//!
//! Each choice is a process of its own, so that the window outlives Ctrl-C and anything else that ends a run.

use std::env;
use std::ffi::OsString;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::answer::question_numbers;
use super::arguments::{Dialect, Provided};
use super::{CommandResult, Failure, Status, console, disk, interrupt, wildcards};
use crate::diagnostic::lesson;
use crate::files;
use crate::limits::INPUT_LINE_BYTES;
use crate::portuguese::list;
use crate::program::Options;
use crate::source::{decode, printable};

#[derive(clap::Args)]
pub(super) struct MenuArguments {
    /// Programas a executar no lugar do menu, com uma pausa no fim
    #[arg(value_name = "ARQUIVO")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    dialect: Dialect,
    #[command(flatten)]
    provided: Provided,
}

#[derive(Clone, Copy)]
enum Choice {
    /// A file beside the program.
    Page(&'static str),
    Game(&'static str),
    Terminal,
}

const CHOICES: [(&str, Choice); 6] = [
    ("Escrever programas no editor (abre no navegador)", Choice::Page("peteqs.html")),
    ("Jogar dados", Choice::Game("dados")),
    ("Jogar o brinquedo das bolinhas", Choice::Game("bolinhas")),
    ("Jogar o jogo da velha", Choice::Game("velha")),
    ("Abrir a página dos professores", Choice::Page("professor.html")),
    ("Usar o terminal, com o comando peteqs já pronto", Choice::Terminal),
];

/// Whether Windows opened a window just for us, with these files dropped on the program or none.
/// That window closes as soon as we end.
pub(super) fn is_wanted_for(arguments: &[OsString]) -> bool {
    is_alone_in_console()
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && arguments
            .iter()
            .map(Path::new)
            .all(|path| path.is_file() || (path.is_absolute() && path.is_dir()))
}

#[cfg(windows)]
fn is_alone_in_console() -> bool {
    // The list comes padded with zeros.
    win32console::console::WinConsole::get_process_list()
        .is_ok_and(|processes| processes.iter().filter(|&&id| id != 0).count() == 1)
}

#[cfg(not(windows))]
fn is_alone_in_console() -> bool {
    false
}

pub(super) fn execute(arguments: &MenuArguments) -> CommandResult {
    let program = disk::own_program()?;
    let options = arguments.dialect.over(Options::default()).as_arguments();
    let mut options = Vec::from_iter(options.into_iter().map(OsString::from));
    if let Some(path) = &arguments.provided.fornecido {
        options.extend(["--fornecido".into(), path.into()]);
    }
    let menu = Menu { program, options };
    match &wildcards::expand(&arguments.files)[..] {
        [] => menu.offer_choices().map(|()| Status::Success),
        [path] => menu.run_until_done(path, "sair"),
        paths => menu.offer_files(paths).map(|()| Status::Success),
    }
}

struct Menu {
    /// Our own executable.
    program: PathBuf,
    /// For running the user's files.
    options: Vec<OsString>,
}

impl Menu {
    fn offer_choices(&self) -> Result<(), Failure> {
        let rows: String = (1..)
            .zip(CHOICES)
            .map(|(number, (label, _))| format!("  {number}  {label}\n"))
            .collect();
        let question = format!(
            "\nPETEQS {}\n\n{rows}  0  Sair\n\n\
             Para executar um programa seu, arraste o arquivo para esta janela e aperte Enter.\n\
             Digite um número e aperte Enter: ",
            env!("CARGO_PKG_VERSION")
        );
        while let Some(reply) = ask(&question)? {
            let chosen = (1..).zip(CHOICES).find(|(number, _)| reply.parse() == Ok(*number));
            let done = match chosen {
                Some((_, (_, choice))) => self.carry_out(choice),
                None if reply == "0" || reply.eq_ignore_ascii_case("sair") => break,
                None if let Some(path) = dropped_file(&reply) => {
                    self.run_until_done(&path, "voltar").map(drop)
                }
                None if reply.is_empty() => Ok(()),
                None => Err(Failure(format!(
                    "isso não é um número de 0 a {} nem o nome de um arquivo. Arraste um de cada vez.",
                    CHOICES.len()
                ))),
            };
            if let Err(failure) = done {
                failure.report();
            }
        }
        Ok(())
    }

    fn offer_files(&self, paths: &[PathBuf]) -> Result<(), Failure> {
        let numbers = Vec::from_iter(1..=paths.len());
        let row =
            |(number, path): (&usize, &PathBuf)| format!("  {number}  {}\n", files::shown(path));
        let rows: String = numbers.iter().zip(paths).map(row).collect();
        let question =
            format!("\n{rows}\nDigite o número de um programa, ou só aperte Enter para sair: ");
        while let Some(number) = ask_among(&question, &numbers)? {
            self.run_until_done(&paths[number - 1], "voltar")?;
        }
        Ok(())
    }

    fn carry_out(&self, choice: Choice) -> Result<(), Failure> {
        match choice {
            Choice::Page(name) => open_page(&self.program.with_file_name(name)),
            Choice::Game(name) => {
                console::write("\nPara parar no meio do jogo, aperte Ctrl-C.\n\n")?;
                // To a player, Ctrl-C is no error to be explained.
                wait_for(
                    Command::new(&self.program).args(["exemplos", name]).stderr(Stdio::null()),
                )?;
                ask("\nAperte Enter para voltar ao menu. ").map(drop)
            }
            Choice::Terminal => self.open_terminal(),
        }
    }

    /// On Windows it is `cmd`, which garbles nothing.
    fn open_terminal(&self) -> Result<(), Failure> {
        let (variable, usual) = if cfg!(windows) { ("COMSPEC", "cmd") } else { ("SHELL", "sh") };
        let mut folders = vec![disk::folder_of(&self.program).to_owned()];
        folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        let mut shell = Command::new(env::var_os(variable).unwrap_or(usual.into()));
        if let Ok(path) = env::join_paths(folders) {
            shell.env("PATH", path);
        }
        console::write("\nExperimente: peteqs exemplos\nPara voltar ao menu: exit\n\n")?;
        wait_for(&mut shell).map(drop)
    }

    /// The student can change the file and run it again, or have an error explained.
    fn run_until_done(&self, path: &Path, leaving: &str) -> CommandResult {
        let mut status = self.run(path)?;
        loop {
            let offer = match status {
                Status::ProgramFault => "Para entender um erro, digite o código dele, como P301.\n",
                _ => "",
            };
            let question = format!(
                "\n{offer}Digite D para executar de novo, ou só aperte Enter para {leaving}: "
            );
            match ask(&question)? {
                Some(reply) if reply.eq_ignore_ascii_case("d") => status = self.run(path)?,
                Some(reply)
                    if let Some(lesson) = reply.rsplit(' ').next().and_then(lesson::find) =>
                {
                    wait_for(Command::new(&self.program).args(["explicar", lesson.code]))?;
                }
                Some(reply) if !reply.is_empty() => {}
                _ => return Ok(status),
            }
        }
    }

    fn run(&self, path: &Path) -> CommandResult {
        console::write(&format!("\n── {} ──\n", printable(&files::name_of(path))))?;
        let mut command = Command::new(&self.program);
        command.arg("executar").args(&self.options);
        let numbers = question_numbers(path);
        if numbers.len() > 1 {
            let question = format!("Qual questão você quer executar: {}? ", list(&numbers, "ou"));
            let Some(number) = ask_among(&question, &numbers)? else { return Ok(Status::Success) };
            command.args(["--questao", &number.to_string()]);
        }
        wait_for(command.arg("--").arg(path))
    }
}

/// Nothing at the end of the input.
fn ask(question: &str) -> Result<Option<String>, Failure> {
    console::write(question)?;
    let mut line = Vec::new();
    let read = io::stdin().lock().take(INPUT_LINE_BYTES as u64).read_until(b'\n', &mut line);
    Ok(read.is_ok_and(|length| length > 0).then(|| decode(&line).0.trim().to_owned()))
}

/// Nothing for an empty reply.
fn ask_among(question: &str, numbers: &[usize]) -> Result<Option<usize>, Failure> {
    while let Some(reply) = ask(question)?.filter(|reply| !reply.is_empty()) {
        if let Some(number) = reply.parse().ok().filter(|number| numbers.contains(number)) {
            return Ok(Some(number));
        }
    }
    Ok(None)
}

/// Terminals put quotes around a dropped file's name, or a `\` before each space.
fn dropped_file(reply: &str) -> Option<PathBuf> {
    let spellings = [reply, reply.trim_matches(['"', '\'']), &reply.replace('\\', "")];
    spellings.into_iter().map(PathBuf::from).find(|path| path.is_file())
}

fn open_page(page: &Path) -> Result<(), Failure> {
    let name = files::name_of(page);
    if !page.is_file() {
        return Err(Failure(format!(
            "não encontrei `{name}` na pasta do peteqs. Se você o abriu de dentro do zip, feche esta janela, \
             clique no zip com o botão direito, escolha \"Extrair tudo\" e abra-o da pasta nova."
        )));
    }
    open::that_detached(page).map_err(|_| {
        Failure(format!(
            "não consegui chamar o navegador. Abra nele o arquivo `{}`.",
            files::shown(page)
        ))
    })?;
    console::write(&format!(
        "\nAbri {name} no navegador. Dois cliques nesse arquivo fazem o mesmo.\n"
    ))
}

fn wait_for(command: &mut Command) -> CommandResult {
    let ending = interrupt::leave_to_child(|| command.status())
        .map_err(|error| disk::cannot("executar", Path::new(command.get_program()), &error))?;
    let known = [Status::Success, Status::ProgramFault, Status::CallFault];
    Ok(known
        .into_iter()
        .find(|&status| ending.code() == Some(status as i32))
        .unwrap_or(Status::Interrupted))
}
