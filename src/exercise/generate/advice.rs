//! What the teacher should know about the comparison: what counts as a result, and which texts
//! count or fail to in a way that may not be meant.

use std::collections::HashSet;

use super::cases::Candidate;
use crate::check::{Aside, Decisions, Mode, Rules, essence};
use crate::diagnostic::phrases::LineName;
use crate::portuguese::list;
use crate::program::Program;
use crate::source::{Span, clip};
use crate::tree::{ExprKind, StatementKind, Tree};

pub(super) const UNLABELLED_RESULTS: &str = "o gabarito imprime vários resultados sem dizer o que é cada um. Uma resposta com os valores na mesma ordem \
    será aprovada mesmo que troque os rótulos. Para conferi-los, dê um rótulo a cada resultado, como em `imprimaln 'Horas: ', h`.";

/// What the solution's printed items were taken for, as a line each.
#[derive(Default)]
pub(crate) struct ResultList {
    pub results: Vec<String>,
    pub asides: Vec<String>,
}

pub(super) fn result_list(solution: &Program, decisions: &Decisions) -> ResultList {
    let mut items: Vec<(Span, Option<Aside>)> = Vec::new();
    for (&(statement, expr), &aside) in decisions {
        let (print, item) = (solution.tree[statement].span, solution.tree[expr].span);
        // A text that was put together earlier is named where it is printed.
        items.push((if print.contains(item) { item } else { print }, aside));
    }
    items.sort();
    items.dedup_by_key(|(span, _)| *span);
    let mut listed = ResultList::default();
    for (span, aside) in items {
        let item = format!(
            "{}: `{}`",
            LineName::of(&solution.sources, span),
            clip(solution.sources.slice(span), 50)
        );
        match aside {
            None => listed.results.push(item),
            Some(Aside::Prompt) => listed.asides.push(format!("{item} está numa pergunta")),
            Some(Aside::Echo) => listed.asides.push(format!("{item} só repete uma entrada")),
            Some(Aside::Counter) => listed.asides.push(format!("{item} só numera as rodadas")),
            Some(Aside::Fixed) => {
                listed.asides.push(format!("{item} é sempre igual, e serve de rótulo"))
            }
        }
    }
    listed
}

/// In `valores`, a warning of the messages that tell outcomes apart and yet are not compared.
pub(super) fn unlisted_outcomes(
    solution: &Program,
    decisions: &Decisions,
    cases: &[Candidate],
) -> Option<String> {
    let tree = &solution.tree;
    let mut texts = Vec::new();
    for id in tree.all_statements() {
        let exprs = tree.exprs_in_statement(id);
        let is_message = matches!(
            tree[id].kind,
            StatementKind::Print { .. } | StatementKind::Assign { .. } | StatementKind::Return(_)
        );
        if !is_message
            || decisions
                .iter()
                .any(|(&(print, _), &aside)| print == id && aside != Some(Aside::Echo))
        {
            continue;
        }
        for expr in exprs {
            let ExprKind::Text(text) = &tree[expr].kind else { continue };
            let has_it = |case: &&Candidate| {
                case.expected.case.text.lines().any(|line| {
                    line.contains(text.as_str()) && case.expected.keeps(line, &mut String::new())
                })
            };
            let is_compared = |case: &Candidate| {
                case.expected.case.model.as_ref().is_some_and(|model| model.has_result_in(text))
            };
            let with_it = cases.iter().filter(has_it).count();
            let is_question = text.trim_end().ends_with([':', '?']);
            if text.chars().filter(|c| c.is_alphabetic()).count() > 1
                && !is_question
                && (1..cases.len()).contains(&with_it)
                && !cases.iter().any(is_compared)
            {
                texts.push(format!("'{}'", clip(text.trim(), 40)));
            }
        }
    }
    texts.dedup();
    texts.truncate(6);
    let (verb, they) = if texts.len() == 1 {
        ("aparece", "não é comparado")
    } else {
        ("aparecem", "não são comparados")
    };
    if texts.is_empty() {
        return None;
    }
    Some(format!(
        "{} só {verb} em alguns casos, mas {they}. Se isso faz parte da resposta, ponha a palavra em `palavras`, ou imprima o número fora das aspas.",
        list(texts, "e")
    ))
}

/// A warning for each text that is compared although students have no way of knowing it.
pub(super) fn untold_texts(
    solution: &Program,
    rules: &Rules,
    cases: &[Candidate],
    told: &str,
) -> Vec<String> {
    let mut compared = String::new();
    for Candidate { expected, .. } in cases {
        for line in expected.case.text.lines() {
            if expected.keeps(line, &mut String::new()) {
                compared += &essence(line);
                compared.push('\n');
            }
        }
    }
    let texts = match rules.mode {
        Mode::Values => rules.words.iter().map(|word| (word.as_str(), None)).collect(),
        Mode::Text | Mode::Exact | Mode::Drawing => quoted_texts(&solution.tree),
    };

    let told = essence(told);
    let mut seen = HashSet::new();
    let mut warnings = Vec::new();
    for (text, span) in texts {
        let key = essence(text);
        if !key.is_empty() && compared.contains(&key) && !told.contains(&key) && seen.insert(key) {
            let place = match span {
                Some(span) => format!(" (linha {})", solution.sources.line_number(span)),
                None => String::new(),
            };
            warnings.push(format!(
                "o texto '{}'{place} é comparado, mas não está em enunciado.md nem num caso escrito por você. Os alunos não têm como saber.",
                text.trim()
            ));
        }
    }
    warnings
}

/// The texts in the solution's own file, with their places.
fn quoted_texts(tree: &Tree) -> Vec<(&str, Option<Span>)> {
    let mut texts = Vec::new();
    for statement in tree.all_statements() {
        for expr in tree.exprs_in_statement(statement) {
            if let ExprKind::Text(text) = &tree[expr].kind
                && tree[expr].span.is_in_own_file()
            {
                texts.push((text.as_str(), Some(tree[expr].span)));
            }
        }
    }
    texts
}
