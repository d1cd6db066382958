//! An exercise that is ready to grade with.
//!
//! Whatever would make a whole class's grades wrong is refused here, before any answer is run: no
//! cases, a case that the solution itself fails, nothing to compare, or no weight at all.

use serde::{Deserialize, Serialize};

use super::folder::{CASES, NamedCase};
use super::generate::is_generated;
use super::requirements::Construct;
use super::settings::AnswerKind;
use super::{CaseSettings, ExerciseFolder, Settings, Trial};
use crate::builtins::Builtin;
use crate::check::{Case, CaseError, Exam, Expected, WrittenKey, resolve};
use crate::diagnostic::closest;
use crate::files::{Failure, shown};
use crate::portuguese::list;
use crate::program::{Program, Script};
use crate::source::{TeacherFiles, fold};

/// What reports call the one case of an answer that is not a program.
const WHOLE_ANSWER: &str = "resposta";

pub(crate) struct Exercise {
    pub title: String,
    pub settings: Settings,
    pub statement: String,
    pub teachers: TeacherFiles,
    /// There is at least one.
    pub cases: Vec<GradedCase>,
    pub task: Task,
}

/// How an answer is judged.
pub(crate) enum Task {
    Program(Box<Trial>),
    Written(WrittenKey),
    /// By the teacher alone.
    Manual,
}

/// What a case is called, what it is worth and who may see it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct GradedCase {
    pub name: String,
    pub settings: CaseSettings,
    /// Of its inputs, as [`Case::size`] gives it.
    pub size: (usize, usize, u64),
}

impl GradedCase {
    /// One that is in no file, and has the usual weight.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

impl Exercise {
    /// Reads the cases and, if there is a solution, makes sure that it passes them.
    pub fn new(folder: ExerciseFolder) -> Result<Self, Failure> {
        let (cases, task) = match folder.settings.kind {
            AnswerKind::Program => program_task(&folder)?,
            AnswerKind::Written => {
                (vec![GradedCase::named(WHOLE_ANSWER)], Task::Written(written_key(&folder)?))
            }
            AnswerKind::Manual => (vec![GradedCase::named(WHOLE_ANSWER)], Task::Manual),
        };
        let ExerciseFolder { settings, statement, teachers, .. } = folder;
        Ok(Self { title: settings.title(), settings, statement, teachers, cases, task })
    }
}

fn program_task(folder: &ExerciseFolder) -> Result<(Vec<GradedCase>, Task), Failure> {
    let (settings, solution) = (&folder.settings, folder.compile_solution()?);
    let named_cases = folder.read_cases(|_| true)?;
    if named_cases.is_empty() {
        let advice = match solution {
            Some(_) => "Crie-os com `peteqs gerar` ou `peteqs gravar`.",
            None => "Ponha ali as execuções esperadas, uma em cada arquivo.",
        };
        return Err(Failure(format!("não há nenhum caso em `{}`. {advice}", shown(&folder.cases))));
    }
    check_case_sections(settings, &named_cases)?;
    if let Some(solution) = &solution {
        check_required_names(settings, solution)?;
    }

    let (mut graded, mut cases) = (Vec::new(), Vec::new());
    for named in named_cases {
        let section = settings.cases.iter().find(|(key, _)| names_case(&key.value, &named.name));
        let own_settings = section.map(|(_, settings)| settings.clone()).unwrap_or_default();
        let (name, parts) = (named.name.clone(), resolved(named, settings, solution.as_ref())?);
        for (number, part) in (1..).zip(&parts) {
            let name = if parts.len() == 1 { name.clone() } else { format!("{name}-{number}") };
            graded.push(GradedCase { name, settings: own_settings.clone(), size: part.size() });
        }
        cases.extend(parts);
    }
    let trial = match solution {
        Some(solution) => Trial::of_solution(solution, settings, cases),
        None => Trial::of_transcripts(Exam::new(expected(cases, settings), &settings.rules)),
    };
    trial.stored.require_something_to_compare()?;
    if let Some((first_section, _)) = settings.cases.first()
        && graded.iter().all(|case| case.settings.weight == 0.0)
    {
        let message = "todos os casos têm peso zero, e assim não há nota.";
        return Err(settings.error_at(first_section.line, message).into());
    }
    Ok((graded, Task::Program(Box::new(trial))))
}

fn expected(cases: Vec<Case>, settings: &Settings) -> Vec<Expected> {
    cases.into_iter().map(|case| Expected::new(case, &settings.rules)).collect()
}

/// The answer is what the solution prints: by itself, or else on the inputs of the cases.
fn written_key(folder: &ExerciseFolder) -> Result<WrittenKey, Failure> {
    let (settings, solution) = (&folder.settings, folder.compile_solution()?);
    let unaided = Script { draws: Some(Vec::new()), ..Script::default() };
    let mut cases = Vec::from_iter(
        solution.as_ref().and_then(|solution| solution.recorded_case(WHOLE_ANSWER, &unaided)),
    );
    if cases.is_empty() {
        for named in folder.read_cases(|name| !is_generated(name))? {
            cases.extend(resolved(named, settings, solution.as_ref())?);
        }
    }
    let key = WrittenKey::new(solution.as_ref(), &expected(cases, settings), &settings.rules);
    if key.is_empty() {
        let message = "uma questão `escrita` precisa de um gabarito que imprima a resposta e chegue ao fim. Se ele lê ou sorteia algo, grave a execução do enunciado com `peteqs gravar`, na pasta casos.";
        return Err(settings.error_at(1, message).into());
    }
    Ok(key)
}

/// Whether `[casos.key]` is about the case with this name.
fn names_case(key: &str, name: &str) -> bool {
    fold(key.trim_end_matches(".txt")) == fold(name)
}

/// Every `[casos.nome]` section has its case.
fn check_case_sections(settings: &Settings, cases: &[NamedCase]) -> Result<(), CaseError> {
    for (key, _) in &settings.cases {
        if cases.iter().any(|case| names_case(&key.value, &case.name)) {
            continue;
        }
        let mut message = format!("não existe o caso `{}` na pasta {CASES}.", key.value);
        if let Some(meant) = closest(&key.value, cases.iter().map(|case| case.name.as_str())) {
            message += &format!(" Você quis dizer `{meant}`?");
        }
        return Err(settings.error_at(key.line, message));
    }
    Ok(())
}

/// A misspelt name in `exige` would fail every student.
fn check_required_names(settings: &Settings, solution: &Program) -> Result<(), CaseError> {
    let names: Vec<&str> =
        solution.tree.subprograms().map(|(_, signature)| signature.name.written.as_str()).collect();
    for required in &settings.requirements.required {
        let construct = Construct::named(required);
        let Construct::Named(name) = &construct else { continue };
        if Builtin::named(name).is_some()
            || names.iter().any(|known| Construct::named(known) == construct)
        {
            continue;
        }
        let advice = match closest(required, names.iter().copied()) {
            Some(meant) => format!("Você quis dizer `{meant}`?"),
            None => format!(
                "Use o nome de um subprograma do gabarito, ou {}.",
                list(Construct::keywords(), "ou")
            ),
        };
        return Err(settings.error_at(
            settings.required_line,
            format!("não sei o que é `{required}`, em `exige`. {advice}"),
        ));
    }
    Ok(())
}

/// A file's cases as the solution runs them, if there is one.
pub(super) fn resolved(
    named: NamedCase,
    settings: &Settings,
    solution: Option<&Program>,
) -> Result<Vec<Case>, Failure> {
    let Some(solution) = solution else { return Ok(vec![named.case]) };
    let file = named.case.name.clone();
    let advice = if is_generated(&named.name) {
        "Se você mudou o gabarito, use `peteqs gerar` de novo"
    } else {
        "Corrija um dos dois"
    };
    resolve(named.case, &settings.rules, solution).map_err(|report| {
        Failure(format!("o próprio gabarito não passa no caso `{file}`. {advice}.\n\n{report}"))
    })
}
