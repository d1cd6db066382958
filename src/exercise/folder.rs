//! Reads what submissions are checked against: a transcript, a folder of them, or an exercise.
//!
//! ```text
//! media/
//!     exercicio.toml     the settings; every file here is optional
//!     enunciado.md       the statement
//!     gabarito.peteqs    the teacher's solution
//!     casos/             transcripts, or a judge's .in and .out files
//! ```

use std::path::{Path, PathBuf};

use super::Settings;
use super::generate::{Generated, OwnWork, generate, is_generated};
use super::ready::resolved;
use super::settings::Located;
use crate::analysis::{Strictness, analyse};
use crate::check::Case;
use crate::diagnostic::{Category, Diagnostic};
use crate::files::{EntryKind, Failure, Files, name_of, shown};
use crate::limits::{SOURCE_BYTES, TRANSCRIPT_BYTES};
use crate::program::{Options, Program, load};
use crate::source::{Source, Sources, TeacherFiles, decode, printable};

pub(crate) const EXERCISE_SETTINGS: &str = "exercicio.toml";
pub(crate) const SOLUTION: &str = "gabarito.peteqs";
pub(crate) const STATEMENT: &str = "enunciado.md";
const PROVIDED: &str = "o arquivo de subprogramas fornecidos";
pub(crate) const CASES: &str = "casos";

/// An exercise's files, or loose transcripts with the default settings.
pub(crate) struct ExerciseFolder<'f> {
    files: &'f dyn Files,
    /// As the teacher gave it.
    path: PathBuf,
    pub settings: Settings,
    pub(super) statement: String,
    solution: Option<Source>,
    pub teachers: TeacherFiles,
    /// A folder of cases, or one case's file.
    pub cases: PathBuf,
}

/// A case, and what settings and reports call it.
pub(super) struct NamedCase {
    pub name: String,
    pub case: Case,
}

impl<'f> ExerciseFolder<'f> {
    pub fn open(files: &'f dyn Files, path: &Path) -> Result<Self, Failure> {
        let root = match path.parent() {
            Some(folder) if name_of(path) == EXERCISE_SETTINGS => folder,
            _ => path,
        };
        let mut folder = Self {
            files,
            path: path.to_owned(),
            settings: Settings::empty(&shown(&root.join(EXERCISE_SETTINGS))),
            statement: String::new(),
            solution: None,
            teachers: TeacherFiles::default(),
            cases: root.to_owned(),
        };
        if files.has_folder(&root.join(CASES))
            || files.has(&root.join(EXERCISE_SETTINGS))
            || files.has(&root.join(SOLUTION))
        {
            folder.read_exercise(root)?;
        }
        Ok(folder)
    }

    fn read_exercise(&mut self, root: &Path) -> Result<(), Failure> {
        self.cases = root.join(CASES);
        if let Some(text) = self.optional_text(&root.join(EXERCISE_SETTINGS))? {
            self.settings = Settings::parse(&self.settings.name, &text)?;
        }
        self.statement = self.optional_text(&root.join(STATEMENT))?.unwrap_or_default();
        if let Some(named) = &self.settings.solution {
            self.solution = Some(self.program(root, named)?);
        } else if self.files.has(&root.join(SOLUTION)) {
            self.solution =
                Some(self.program(root, &Located { value: SOLUTION.to_owned(), line: 1 })?);
        }
        if let Some(named) = &self.settings.main {
            self.teachers.main_block = Some(self.program(root, named)?);
        }
        if let Some(named) = &self.settings.provided {
            self.teachers.provided = Some(checked_provided(self.program(root, named)?)?);
        }
        Ok(())
    }

    fn optional_text(&self, path: &Path) -> Result<Option<String>, Failure> {
        if !self.files.has(path) {
            return Ok(None);
        }
        let (text, _) = decode(&self.files.read(path, SOURCE_BYTES)?);
        Ok(Some(text))
    }

    /// A program that the settings name.
    fn program(&self, root: &Path, name: &Located<String>) -> Result<Source, Failure> {
        let path = root.join(&name.value);
        let bytes = self
            .files
            .read(&path, SOURCE_BYTES)
            .map_err(|failure| self.settings.error_at(name.line, failure.0))?;
        let (source, _) =
            load(&shown(&path), &bytes).map_err(|errors| unusable("o exercício", &errors))?;
        Ok(source)
    }

    /// `estrito` is for students: the teacher may use the whole language.
    pub(super) fn compile_solution(&self) -> Result<Option<Program>, Failure> {
        let Some(solution) = &self.solution else {
            self.check_main_block()?;
            return Ok(None);
        };
        let options = Options { strict: false, ..self.settings.options.clone() };
        match Program::compile(Sources::new(solution.clone(), &self.teachers), &options) {
            Ok(program) => Ok(Some(program)),
            Err(errors) => Err(unusable("o gabarito", &errors)),
        }
    }

    /// With no solution to show it, a mistake in the main block would fail every student.
    fn check_main_block(&self) -> Result<(), Failure> {
        let Some(main) = &self.teachers.main_block else { return Ok(()) };
        let mut errors = analyse(main.clone().into(), Strictness::Lenient).diagnostics;
        // Its calls are to subprograms that students have yet to write.
        errors.retain(|error| {
            error.is_error()
                && !matches!(
                    error.finding.category(),
                    Category::UnknownCallee | Category::Subprogram
                )
        });
        if errors.is_empty() {
            Ok(())
        } else {
            Err(unusable("o programa principal do exercício", &errors))
        }
    }

    /// New cases from the solution. Storing them is up to the caller.
    pub fn generate(&self, count: Option<usize>) -> Result<Generated, Failure> {
        let Some(solution) = self.compile_solution()? else {
            return Err(Failure(format!(
                "`{}` não tem um gabarito.peteqs. Para criar um exercício, use `peteqs novo`.",
                shown(&self.path)
            )));
        };
        let mut own = OwnWork { cases: Vec::new(), told: self.statement.clone() };
        for named in self.read_cases(|name| !is_generated(name))? {
            let mut sections = self.settings.cases.iter();
            if !sections.any(|(key, settings)| key.value == named.name && settings.is_hidden) {
                own.told += &named.case.text;
            }
            // One that the solution fails is reported once the others are written.
            own.cases.extend(resolved(named, &self.settings, Some(&solution)).unwrap_or_default());
        }
        Ok(generate(&solution, &self.settings, &own, count)?)
    }

    /// The cases that `wanted` picks by name, in order.
    pub(super) fn read_cases(
        &self,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<NamedCase>, Failure> {
        let mut cases: Vec<NamedCase> = Vec::new();
        for path in self.case_files()? {
            let stem = name_of(&path.with_extension(""));
            if wanted(&stem) {
                let is_taken = cases.iter().any(|other| other.name == stem);
                let name = if is_taken { name_of(&path) } else { stem };
                cases.push(NamedCase { name, case: self.read_case(&path)? });
            }
        }
        Ok(cases)
    }

    /// One file for each case. A judge's pair is known by its `.out`.
    fn case_files(&self) -> Result<Vec<PathBuf>, Failure> {
        if !self.files.has(&self.cases) {
            return Ok(Vec::new());
        }
        if !self.files.has_folder(&self.cases) {
            return Ok(vec![self.cases.clone()]);
        }
        let mut paths = self.files.entries(&self.cases)?;
        paths.retain(|path| match extension(path).as_str() {
            "md" | "toml" | "peteqs" => false,
            "in" if self.files.has(&path.with_extension("out")) => false,
            _ => self.files.kind(path) == Some(EntryKind::File),
        });
        Ok(paths)
    }

    fn read_case(&self, path: &Path) -> Result<Case, Failure> {
        let read = |path: &Path| self.files.read(path, TRANSCRIPT_BYTES);
        let output = match extension(path).as_str() {
            "in" => path.with_extension("out"),
            "out" => path.to_owned(),
            _ => return Ok(Case::from_transcript(&shown(path), read(path)?)?),
        };
        let input = path.with_extension("in");
        let typed = if self.files.has(&input) { read(&input)? } else { Vec::new() };
        Ok(Case::from_pair(&shown(&output), typed, read(&output)?)?)
    }
}

/// The subprograms that answers may assume, from a file's contents.
pub(crate) fn read_provided(name: &str, contents: &[u8]) -> Result<Source, Failure> {
    let (source, _) = load(name, contents).map_err(|errors| unusable(PROVIDED, &errors))?;
    checked_provided(source)
}

/// A mistake here would fail every student.
fn checked_provided(source: Source) -> Result<Source, Failure> {
    let analysis = analyse(source.clone().into(), Strictness::Lenient);
    if analysis.has_errors() {
        return Err(unusable(PROVIDED, &analysis.diagnostics));
    }
    if analysis.tree.subprograms().next().is_none() {
        let name = printable(source.name());
        return Err(Failure(format!(
            "`{name}` não tem nenhuma função nem procedimento a fornecer."
        )));
    }
    Ok(source)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn unusable(what: &str, diagnostics: &[Diagnostic]) -> Failure {
    let first_error = diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    Failure(format!(
        "{what} tem um erro.\n\n{}",
        first_error.map(ToString::to_string).unwrap_or_default()
    ))
}
