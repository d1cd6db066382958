use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use peteqs::{Options, Program, compile};
use proptest::test_runner::{Config, RngSeed};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

pub fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        entries.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    files.sort();
    assert!(!files.is_empty(), "no .{extension} files in {folder}");
    files
}

pub fn bundled() -> Vec<PathBuf> {
    [files_in("programs", "peteqs"), files_in("programs/exemplos", "peteqs")].concat()
}

pub fn program(source: &str) -> Program {
    compile("teste.peteqs", source, &Options::default())
        .unwrap_or_else(|errors| panic!("{}\n{source}", errors[0]))
}

pub fn step_limited(steps: u64) -> Options {
    let mut options = Options::default();
    options.max_steps = Some(steps);
    options
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

pub fn windows_1252(text: &str) -> Vec<u8> {
    encoding_rs::WINDOWS_1252.encode(&text.replace('\n', "\r\n")).0.into_owned()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Asserts the status, and that stdout or stderr has each of `texts`.
    #[track_caller]
    pub fn expect(self, status: i32, texts: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{all}");
        for text in texts {
            assert!(all.contains(text), "no {text:?} in:\n{all}");
        }
        self
    }
}

/// An empty folder in which to run the real binary.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_peteqs"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.typing("", arguments)
    }

    pub fn typing(&self, input: impl AsRef<[u8]>, arguments: &str) -> Run {
        finish(self.command(arguments), input.as_ref())
    }
}

pub fn finish(mut command: Command, input: &[u8]) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may end without reading it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().expect("killed by a signal"),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// The rest of each line of `source` that starts with `marker`, as lines.
pub fn marked(source: &str, marker: &str) -> String {
    let rests = source.lines().filter_map(|line| line.strip_prefix(marker));
    rests.map(|rest| format!("{}\n", rest.strip_prefix(' ').unwrap_or(rest))).collect()
}

/// Runs a program as its `// digite:` and `// opções:` comments say.
pub fn run_as_commented(source: &str) -> Run {
    let arguments = format!("teste.peteqs {}", marked(source, "// opções:"));
    let limit = if arguments.contains("--max-passos") { "" } else { " --max-passos 50000000" };
    Desk::new()
        .with("teste.peteqs", source)
        .typing(marked(source, "// digite:"), &(arguments + limit))
}

/// Each submission's verdict and grade in a class's JSON report, by the student's name.
pub fn grades(run: &Run) -> BTreeMap<String, (String, Option<f64>)> {
    let report: serde_json::Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    let entries = report["entregas"].as_array().unwrap().iter();
    entries
        .map(|entry| (text(&entry["aluno"]), (text(&entry["veredito"]), entry["nota"].as_f64())))
        .collect()
}

/// A desk with the exercise `e`. In the solution, ` ; ` ends a line.
pub fn exercise(settings: &str, solution: &str) -> Desk {
    Desk::new()
        .with("e/exercicio.toml", settings)
        .with("e/gabarito.peteqs", solution.replace(" ; ", "\n"))
}

impl Desk {
    /// Grades one answer with the exercise `e`. In it, ` ; ` ends a line.
    pub fn grade(&self, answer: &str) -> Run {
        fs::write(self.path("aluno"), answer.replace(" ; ", "\n")).unwrap();
        self.run("corrigir aluno --com e")
    }

    pub fn generated(self) -> Self {
        self.run("gerar e").expect(0, &[]);
        self
    }
}
