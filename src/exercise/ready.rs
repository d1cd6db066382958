//! An exercise that is ready to grade with.
//!
//! Whatever would make a whole class's grades wrong is refused here, before any answer is run: no
//! cases, a case that the solution itself fails, nothing to compare, or no weight at all.

use super::folder::{CASES, NamedCase};
use super::{CaseSettings, ExerciseFolder, Settings};
use crate::check::{Case, CaseError, Expected};
use crate::diagnostic::closest;
use crate::files::{Failure, shown};
use crate::program::Program;
use crate::source::{TeacherFiles, fold};

pub(crate) struct Exercise {
    pub title: String,
    pub settings: Settings,
    pub statement: String,
    pub teachers: TeacherFiles,
    /// There is at least one.
    pub cases: Vec<GradedCase>,
}

/// A case, with what it is worth and who may see it.
pub(crate) struct GradedCase {
    pub name: String,
    pub expected: Expected,
    pub settings: CaseSettings,
}

impl Exercise {
    /// Reads the cases and, if there is a solution, makes sure that it passes them.
    pub fn new(folder: ExerciseFolder) -> Result<Self, Failure> {
        let solution = folder.compile_solution()?;
        let named_cases = folder.read_cases(|_| true)?;
        if named_cases.is_empty() {
            let advice = match solution {
                Some(_) => "Crie-os com `peteqs gerar` ou `peteqs gravar`.",
                None => "Ponha ali as execuções esperadas, uma em cada arquivo.",
            };
            return Err(Failure(format!(
                "não há nenhum caso em `{}`. {advice}",
                shown(&folder.cases)
            )));
        }
        let ExerciseFolder { settings, statement, teachers, .. } = folder;
        check_case_sections(&settings, &named_cases)?;

        let mut cases = Vec::new();
        for NamedCase { name, case } in named_cases {
            let expected = expected_of(case, &settings, solution.as_ref())?;
            let section = settings.cases.iter().find(|(key, _)| names_case(&key.value, &name));
            let settings = section.map(|(_, settings)| settings.clone()).unwrap_or_default();
            cases.push(GradedCase { name, expected, settings });
        }
        if !cases.iter().any(|case| case.expected.has_something_to_compare()) {
            cases[0].expected.require_something_to_compare()?;
        }
        if let Some((first_section, _)) = settings.cases.first()
            && cases.iter().all(|case| case.settings.weight == 0.0)
        {
            let message = "todos os casos têm peso zero, e assim não há nota.";
            return Err(settings.error_at(first_section.line, message).into());
        }
        let title = settings.title.clone().unwrap_or_else(|| "Exercício".to_owned());
        Ok(Self { title, settings, statement, teachers, cases })
    }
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

fn expected_of(
    case: Case,
    settings: &Settings,
    solution: Option<&Program>,
) -> Result<Expected, Failure> {
    let Some(solution) = solution else { return Ok(Expected::new(case, &settings.rules)) };
    let file = case.name.clone();
    Expected::resolved_by(case, &settings.rules, solution).map_err(|report| {
        Failure(format!(
            "o próprio gabarito não passa no caso `{file}`. Corrija um dos dois.\n\n{report}"
        ))
    })
}
