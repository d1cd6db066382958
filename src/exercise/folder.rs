//! Loads what submissions are checked against: a transcript, a folder of them, or an exercise.

use std::path::{Path, PathBuf};

use crate::check::{Case, Expected};
use crate::diagnostic::{Diagnostic, closest};
use crate::exercise::{CaseSettings, Settings};
use crate::files::{self, Failure};
use crate::limits::{SOURCE_BYTES, TRANSCRIPT_BYTES};
use crate::program::{Options, Program, load};
use crate::source::{Source, Sources, decode, fold};

const SETTINGS: &str = "exercicio.toml";
const SOLUTION: &str = "gabarito.peteqs";
const STATEMENT: &str = "enunciado.md";
const CASES: &str = "casos";

/// An exercise's files, or loose transcripts with the default settings.
pub(crate) struct ExerciseFolder {
    pub settings: Settings,
    pub statement: String,
    pub solution: Option<Source>,
    pub main: Option<Source>,
    /// A folder of cases, or one case's file.
    pub cases: PathBuf,
    /// Every file read so far.
    pub inputs: Vec<PathBuf>,
}

pub(crate) struct Exercise {
    pub title: String,
    pub settings: Settings,
    pub statement: String,
    pub main: Option<Source>,
    pub cases: Vec<GradedCase>,
    pub inputs: Vec<PathBuf>,
}

pub(crate) struct GradedCase {
    pub name: String,
    pub expected: Expected,
    pub settings: CaseSettings,
}

fn unusable(role: &str, errors: &[Diagnostic]) -> Failure {
    let first =
        errors.iter().find(|error| error.is_error()).map(ToString::to_string).unwrap_or_default();
    Failure(format!("{role} tem um erro.\n\n{first}"))
}

impl ExerciseFolder {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if !path.exists() {
            return Err(crate::cli::disk::missing(path));
        }
        let path = path.parent().filter(|_| files::name_of(path) == SETTINGS).unwrap_or(path);
        let settings = Settings::empty(&files::shown(&path.join(SETTINGS)));
        let mut folder = Self {
            settings,
            statement: String::new(),
            solution: None,
            main: None,
            cases: path.to_owned(),
            inputs: Vec::new(),
        };
        if path.join(CASES).is_dir()
            || [SETTINGS, SOLUTION].iter().any(|name| path.join(name).exists())
        {
            folder.read_exercise(path)?;
        }
        Ok(folder)
    }

    fn read_exercise(&mut self, root: &Path) -> Result<(), Failure> {
        self.cases = root.join(CASES);
        if let Some(text) = self.optional_text(&root.join(SETTINGS))? {
            self.settings = Settings::parse(&self.settings.name, &text)?;
        }
        self.statement = self.optional_text(&root.join(STATEMENT))?.unwrap_or_default();
        let default = root.join(SOLUTION).exists().then(|| (SOLUTION.to_owned(), 1));
        let solution =
            self.settings.solution.clone().map(|named| (named.value, named.line)).or(default);
        let main = self.settings.main.clone().map(|named| (named.value, named.line));
        self.solution =
            solution.map(|(name, line)| self.program(&root.join(name), line)).transpose()?;
        self.main = main.map(|(name, line)| self.program(&root.join(name), line)).transpose()?;
        Ok(())
    }

    fn read(&mut self, path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
        self.inputs.push(path.to_owned());
        crate::cli::disk::read(path, limit)
    }

    fn optional_text(&mut self, path: &Path) -> Result<Option<String>, Failure> {
        path.exists()
            .then(|| self.read(path, SOURCE_BYTES).map(|bytes| decode(&bytes).0))
            .transpose()
    }

    /// A program that the settings name at `line`.
    fn program(&mut self, path: &Path, line: usize) -> Result<Source, Failure> {
        let bytes = self
            .read(path, SOURCE_BYTES)
            .map_err(|failure| self.settings.error_at(line, failure.0))?;
        load(&files::shown(path), &bytes)
            .map(|loaded| loaded.0)
            .map_err(|errors| unusable("o exercício", &errors))
    }

    /// `estrito` is for students: the teacher may use the whole language.
    pub fn compile_solution(&self) -> Result<Option<Program>, Failure> {
        let options = Options { strict: false, ..self.settings.options.clone() };
        let compile = |solution: &Source| {
            Program::compile(Sources::new(solution.clone(), self.main.as_ref()), &options)
        };
        self.solution
            .as_ref()
            .map(compile)
            .transpose()
            .map_err(|errors| unusable("o gabarito", &errors))
    }

    /// The cases that `wanted` picks by name, in order.
    pub fn read_cases(
        &mut self,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<(String, Case)>, Failure> {
        let extension =
            |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let paths = match &self.cases {
            folder if folder.is_dir() => {
                let mut paths = crate::cli::disk::entries(folder)?;
                paths.retain(|path| {
                    path.is_file() && !["md", "toml", "peteqs"].contains(&extension(path).as_str())
                });
                paths
                    .retain(|path| extension(path) != "in" || !path.with_extension("out").exists());
                paths
            }
            file => Vec::from_iter(file.exists().then(|| file.clone())),
        };
        let mut cases: Vec<(String, Case)> = Vec::new();
        for path in paths {
            let stem = files::name_of(&path.with_extension(""));
            if !wanted(&stem) {
                continue;
            }
            let case = match extension(&path).as_str() {
                "in" | "out" => {
                    let (input, output) = (
                        path.with_extension("in"),
                        if extension(&path) == "in" {
                            path.with_extension("out")
                        } else {
                            path.clone()
                        },
                    );
                    let typed =
                        input.exists().then(|| self.read(&input, TRANSCRIPT_BYTES)).transpose()?;
                    Case::from_pair(
                        &files::shown(&output),
                        typed.unwrap_or_default(),
                        self.read(&output, TRANSCRIPT_BYTES)?,
                    )?
                }
                _ => Case::from_transcript(
                    &files::shown(&path),
                    self.read(&path, TRANSCRIPT_BYTES)?,
                )?,
            };
            cases.push((
                if cases.iter().any(|other| other.0 == stem) {
                    files::name_of(&path)
                } else {
                    stem
                },
                case,
            ));
        }
        Ok(cases)
    }

    /// Reads the cases and, if there is a solution, makes sure that it passes them.
    pub fn into_exercise(mut self) -> Result<Exercise, Failure> {
        let solution = self.compile_solution()?;
        let loaded = self.read_cases(|_| true)?;
        if loaded.is_empty() {
            let advice = if solution.is_some() {
                "Crie-os com `peteqs gerar` ou `peteqs gravar`."
            } else {
                "Ponha ali as execuções esperadas, uma em cada arquivo."
            };
            return Err(Failure(format!(
                "não há nenhum caso em `{}`. {advice}",
                files::shown(&self.cases)
            )));
        }
        let settings = self.settings;
        let is_named = |key: &str, name: &str| fold(key.trim_end_matches(".txt")) == fold(name);
        if let Some((key, _)) = settings
            .cases
            .iter()
            .find(|(key, _)| !loaded.iter().any(|case| is_named(&key.value, &case.0)))
        {
            let advice = closest(&key.value, loaded.iter().map(|case| case.0.as_str()))
                .map(|meant| format!(" Você quis dizer `{meant}`?"));
            return Err(settings
                .error_at(
                    key.line,
                    format!(
                        "não existe o caso `{}` na pasta {CASES}.{}",
                        key.value,
                        advice.unwrap_or_default()
                    ),
                )
                .into());
        }

        let mut cases = Vec::new();
        for (name, case) in loaded {
            let file = case.name.clone();
            let expected = match &solution {
                None => Expected::new(case, &settings.rules),
                Some(solution) => Expected::resolved_by(case, &settings.rules, solution)
                    .map_err(|report| Failure(format!("o próprio gabarito não passa no caso `{file}`. Corrija um dos dois.\n\n{report}")))?,
            };
            let settings = settings
                .cases
                .iter()
                .find(|(key, _)| is_named(&key.value, &name))
                .map(|entry| entry.1.clone())
                .unwrap_or_default();
            cases.push(GradedCase { name, expected, settings });
        }
        if !cases.iter().any(|case| case.expected.has_something_to_compare()) {
            cases[0].expected.require_something_to_compare()?;
        }
        if cases.iter().all(|case| case.settings.weight == 0.0) {
            return Err(settings
                .error_at(
                    settings.cases[0].0.line,
                    "todos os casos têm peso zero, e assim não há nota.",
                )
                .into());
        }
        let title = settings.title.clone().unwrap_or_else(|| "Exercício".to_owned());
        Ok(Exercise {
            title,
            settings,
            statement: self.statement,
            main: self.main,
            cases,
            inputs: self.inputs,
        })
    }
}
