//! The grades as JSON. Its keys are promised: they may be added to, and never renamed.

use serde::Serialize;

use super::Graded;
use super::outputs::rounded;
use crate::exercise::Exercise;

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct SubmissionEntry<'e> {
    aluno: &'e str,
    arquivo: &'e str,
    casos: Vec<CaseEntry<'e>>,
    id_moodle: Option<u64>,
    /// Nothing while the grade is open.
    nota: Option<f64>,
    nota_entre: [f64; 2],
    veredito: &'static str,
}

#[derive(Serialize)]
struct CaseEntry<'e> {
    linha: Option<usize>,
    motivo: Option<&'e str>,
    nome: &'e str,
    veredito: &'static str,
}

pub(crate) fn report(class: &[Graded], exercise: &Exercise) -> String {
    // One submission a line, which keeps a large class easy to search and to diff.
    let entries: Vec<String> =
        class.iter().map(|graded| to_json(&entry(graded, exercise))).collect();
    let top_grade = to_json(&exercise.settings.top_grade);
    format!(
        "{{\"formato\":{FORMAT},\"nota_maxima\":{top_grade},\"entregas\":[\n{}\n]}}\n",
        entries.join(",\n")
    )
}

fn entry<'e>(graded: &'e Graded, exercise: &'e Exercise) -> SubmissionEntry<'e> {
    let mut cases = Vec::new();
    for (case, result) in graded.results(exercise) {
        cases.push(CaseEntry {
            linha: result.line,
            motivo: if result.reason.is_empty() { None } else { Some(&result.reason) },
            nome: &case.name,
            veredito: result.verdict.word(),
        });
    }
    SubmissionEntry {
        aluno: &graded.submission.student,
        arquivo: &graded.submission.file,
        casos: cases,
        id_moodle: graded.submission.moodle_id,
        nota: graded.grade().map(rounded),
        nota_entre: [rounded(graded.lowest), rounded(graded.highest)],
        veredito: graded.verdict.word(),
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("texts and numbers always serialise")
}
