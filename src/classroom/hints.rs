//! An answer's hints, for the command and for Moodle.

use super::gradebook::{Answer, Graded, IGNORES_INPUT};
use super::repairs::diff_line;
use crate::exercise::{Assignment, Question};
use crate::repair::Hint;
use crate::source::{clip, printable};

const LINE_WIDTH: usize = 300;

/// What went wrong, and with which input. Nothing for an approval, or if the teacher gave the grade.
pub(super) fn first(question: &Question, answer: &Answer) -> Option<Hint> {
    let untouched = answer.repair().map_or(&[][..], |repair| &repair.untouched_cases);
    let problem = answer.marks.first_problem_outside(&question.exercise, untouched);
    let (case, result) = problem.filter(|_| !answer.is_decided())?;
    let reason = if answer.marks.ignores_input {
        format!("o programa {IGNORES_INPUT}")
    } else {
        result.reason.clone()
    };
    let mut details = result.brief.clone();
    // The line that showed the wrong value is rarely the mistake, and a repair knows better.
    details.extend(result.quoted_line.clone().filter(|_| later(question, answer).is_empty()));
    if answer.marks.obstacle().is_none() {
        details.extend(case.settings.hint.iter().map(|hint| format!("Dica: {hint}")));
    }
    Some(Hint { details, ..Hint::saying(format!("{}.", reason.trim_end_matches('.'))) })
}

/// Those that come from its repair.
pub(super) fn later(question: &Question, answer: &Answer) -> Vec<Hint> {
    let repair = answer.repair().filter(|_| !answer.is_decided());
    repair.map(|repair| repair.hints(&question.exercise.settings)).unwrap_or_default()
}

/// Its text after `lead`, and then its other lines after `indent`.
pub(super) fn lines(lead: &str, hint: &Hint, indent: &str) -> Vec<String> {
    let rest = hint.details.iter().cloned().chain(hint.diff.iter().map(diff_line));
    let all = std::iter::once(format!("{lead}{}", hint.text))
        .chain(rest.map(|line| format!("{indent}{line}")));
    all.map(|line| printable(&clip(&line, LINE_WIDTH))).collect()
}

/// The first `wanted` hints for each question.
pub(crate) fn up_to(wanted: usize, graded: &Graded, assignment: &Assignment) -> String {
    let (mut parts, mut has_more) = (Vec::new(), false);
    for (question, answer) in graded.by_question(assignment) {
        let mut text = if assignment.is_listed { question.banner() + "\n" } else { String::new() };
        match (first(question, answer), answer.verdict()) {
            (None, _) if answer.is_decided() => text += "A nota foi dada pelo professor.\n",
            (None, _) => text += "A resposta foi aprovada, e não precisa de dica.\n",
            (Some(hint), _) if answer.has_failed_program(question) => {
                let mut all = [vec![hint], later(question, answer)].concat();
                let compiles = answer.marks.obstacle().is_none();
                all.extend(answer.repair().is_none().then(|| Hint::of_no_repair(compiles)));
                has_more |= all.len() > wanted;
                let numbered = (1..).zip(&all).take(wanted);
                let shown = numbered.map(|(number, hint)| {
                    lines(&format!("Dica {number} de {}: ", all.len()), hint, "  ").join("\n")
                        + "\n"
                });
                text += &shown.collect::<Vec<_>>().join("\n");
            }
            (Some(hint), verdict) => {
                text += &(lines(&format!("{}: ", verdict.word()), &hint, "  ").join("\n") + "\n")
            }
        }
        parts.push(text);
    }
    if has_more {
        parts
            .push(format!("Tente resolver. Se precisar de mais uma, use --dica {}.\n", wanted + 1));
    }
    parts.join("\n")
}
