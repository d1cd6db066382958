//! The grades as JSON. Its keys are promised: they may be added to, and never renamed.

use serde::Serialize;

use super::candidate::Attempt;
use super::copies::CopyPair;
use super::decisions::fingerprint_text;
use super::gradebook::{Answer, Decision, Grade, Graded, distinct_names, rounded};
use crate::exercise::{Assignment, Question};
use crate::repair::RepairStep;

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct SubmissionEntry<'e> {
    aluno: &'e str,
    arquivo: &'e str,
    /// Those of every question. In an assignment, each name starts with its question's.
    casos: Vec<CaseEntry<'e>>,
    /// Only for a lone exercise.
    #[serde(flatten)]
    repair: RepairKeys<'e>,
    decisao: Option<DecisionEntry<'e>>,
    id_moodle: Option<u64>,
    #[serde(flatten)]
    grade: GradeEntry,
    questoes: Vec<QuestionEntry<'e>>,
    veredito: &'static str,
}

#[derive(Serialize)]
struct GradeEntry {
    /// Nothing while the grade is open.
    nota: Option<f64>,
    nota_entre: [f64; 2],
}

#[derive(Serialize)]
struct QuestionEntry<'e> {
    nome: &'e str,
    veredito: &'static str,
    #[serde(flatten)]
    grade: GradeEntry,
    valor: f64,
    motivo: Option<String>,
    ausente: bool,
    decisao: Option<DecisionEntry<'e>>,
    impressao: String,
    #[serde(flatten)]
    repair: RepairKeys<'e>,
    #[serde(flatten)]
    text: TextEntry<'e>,
    /// Every version, if there are several.
    versoes: Vec<VersionEntry<'e>>,
    casos: Vec<CaseEntry<'e>>,
}

/// An answer as it was read, and where from.
#[derive(Serialize, Default)]
struct TextEntry<'e> {
    arquivo: Option<&'e str>,
    pagina: Option<usize>,
    /// The number that the cases' `linha` gives the first line of `texto`.
    primeira_linha: Option<usize>,
    texto: Option<&'e str>,
    avisos: &'e [String],
}

#[derive(Serialize)]
struct VersionEntry<'e> {
    veredito: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    conserto: Option<RepairEntry<'e>>,
    #[serde(flatten)]
    text: TextEntry<'e>,
}

#[derive(Serialize, Default, Clone)]
struct RepairKeys<'e> {
    /// Left out unless repairs are shown, and then `null` if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    conserto: Option<Option<RepairEntry<'e>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nota_pelos_casos: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nota_pelo_conserto: Option<f64>,
}

#[derive(Serialize, Clone)]
struct RepairEntry<'e> {
    edicoes: Vec<EditEntry<'e>>,
    programa: &'e str,
}

#[derive(Serialize, Clone)]
struct EditEntry<'e> {
    linha: usize,
    antes: &'e str,
    depois: &'e str,
    resumo: &'e str,
}

#[derive(Serialize)]
struct DecisionEntry<'e> {
    nota: Option<f64>,
    comentario: &'e str,
}

#[derive(Serialize, Clone)]
struct CaseEntry<'e> {
    linha: Option<usize>,
    motivo: Option<&'e str>,
    nome: String,
    veredito: &'static str,
}

#[derive(Serialize)]
struct CopyEntry<'e> {
    alunos: [&'e str; 2],
    questao: &'e str,
    semelhanca: f64,
    indicios: &'e [String],
}

/// The key `copias` is there only if they were sought.
pub(crate) fn report(
    class: &[Graded],
    assignment: &Assignment,
    copies: Option<&[CopyPair]>,
) -> String {
    // One submission a line, which keeps a large class easy to search and to diff.
    let entries: Vec<String> =
        class.iter().map(|graded| to_json(&submission(graded, assignment))).collect();
    let top_grade = to_json(&assignment.top_grade());
    format!(
        "{{\"formato\":{FORMAT},\"nota_maxima\":{top_grade},\"entregas\":[\n{}\n]{}}}\n",
        entries.join(",\n"),
        copies.map(|pairs| copies_key(pairs, class, assignment)).unwrap_or_default()
    )
}

fn copies_key(pairs: &[CopyPair], class: &[Graded], assignment: &Assignment) -> String {
    let names = distinct_names(class);
    let entry = |CopyPair { students, question, likeness }: &CopyPair| {
        to_json(&CopyEntry {
            alunos: students.map(|student| names[student].as_str()),
            questao: &assignment.questions[*question].name,
            semelhanca: rounded(likeness.similarity),
            indicios: &likeness.evidence,
        })
    };
    format!(",\"copias\":[\n{}\n]", Vec::from_iter(pairs.iter().map(entry)).join(",\n"))
}

fn submission<'e>(graded: &'e Graded, assignment: &'e Assignment) -> SubmissionEntry<'e> {
    let questions: Vec<QuestionEntry> = graded.by_question(assignment).map(question).collect();
    let mut cases = Vec::new();
    for question in &questions {
        let prefix =
            if assignment.is_listed { format!("{}/", question.nome) } else { String::new() };
        cases.extend(
            question
                .casos
                .iter()
                .map(|case| CaseEntry { nome: format!("{prefix}{}", case.nome), ..*case }),
        );
    }
    SubmissionEntry {
        aluno: &graded.student.name,
        arquivo: &graded.file,
        casos: cases,
        repair: if assignment.is_listed {
            RepairKeys::default()
        } else {
            questions[0].repair.clone()
        },
        decisao: graded.decision.as_ref().map(decision),
        id_moodle: graded.student.moodle_id,
        grade: grade(graded.grade()),
        questoes: questions,
        veredito: graded.verdict().word(),
    }
}

fn question<'e>((question, answer): (&'e Question, &'e Answer)) -> QuestionEntry<'e> {
    let mut cases = Vec::new();
    for (case, result) in answer.marks.results(&question.exercise) {
        cases.push(CaseEntry {
            linha: result.line,
            motivo: if result.reason.is_empty() { None } else { Some(&result.reason) },
            nome: case.name.clone(),
            veredito: result.verdict.word(),
        });
    }
    let version = |own: &'e Attempt| VersionEntry {
        veredito: own.marks.verdict.word(),
        conserto: repair(own).filter(|_| answer.are_repairs_revealed),
        text: text(own),
    };
    QuestionEntry {
        nome: &question.name,
        veredito: answer.verdict().word(),
        grade: grade(answer.grade()),
        valor: question.worth,
        motivo: Some(answer.reason(question)).filter(|reason| !reason.is_empty()),
        ausente: answer.is_missing,
        decisao: answer.decision.as_ref().map(decision),
        impressao: fingerprint_text(answer.fingerprint),
        repair: RepairKeys {
            conserto: answer
                .shows_repairs_to_teacher()
                .then(|| answer.versions.first().and_then(repair)),
            nota_pelos_casos: answer.credit.map(|_| rounded(answer.grade_by_cases().lowest)),
            nota_pelo_conserto: answer.credit.map(|credit| rounded(credit.grade)),
        },
        text: answer.versions.first().map(text).unwrap_or_default(),
        versoes: answer
            .versions
            .iter()
            .filter(|_| answer.versions.len() > 1)
            .map(version)
            .collect(),
        casos: cases,
    }
}

fn text(Attempt { file, excerpt, .. }: &Attempt) -> TextEntry<'_> {
    TextEntry {
        arquivo: Some(file),
        pagina: excerpt.page,
        primeira_linha: Some(excerpt.lines_above + 1),
        texto: Some(&excerpt.text),
        avisos: &excerpt.notes,
    }
}

fn repair<'e>(attempt: &'e Attempt) -> Option<RepairEntry<'e>> {
    let repair = attempt.repair.as_ref()?;
    let edit = |step: &'e RepairStep| EditEntry {
        linha: step.line,
        antes: &step.before,
        depois: &step.after,
        resumo: &step.summary,
    };
    // The text was compiled with a blank line for each that comes before it in its file.
    let programa = repair.repaired.get(attempt.excerpt.lines_above..).unwrap_or_default();
    Some(RepairEntry { edicoes: repair.steps.iter().map(edit).collect(), programa })
}

fn grade(grade: Grade) -> GradeEntry {
    GradeEntry {
        nota: grade.value().map(rounded),
        nota_entre: [grade.lowest, grade.highest].map(rounded),
    }
}

fn decision(decision: &Decision) -> DecisionEntry<'_> {
    DecisionEntry { nota: decision.grade, comentario: &decision.comment }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("texts and numbers always serialise")
}
