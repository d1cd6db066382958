//! What the text around a program says of it.

use crate::source::fold;

/// A text's words and numbers, folded. `Questão01` is two.
pub(super) fn words(text: &str) -> Vec<String> {
    let folded: Vec<char> = fold(text).chars().collect();
    let class = |c: &char| (c.is_ascii_digit(), c.is_alphanumeric());
    let runs = folded.chunk_by(|a, b| class(a) == class(b));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

/// Whether some word starts one of these phrases, whose own last word may be only a word's start.
fn mentions(text: &str, phrases: &[&str]) -> bool {
    let spaced = format!(" {} ", words(text).join(" "));
    phrases.iter().any(|phrase| spaced.contains(&format!(" {phrase}")))
}

fn starts_with(text: &str, starts: &[&str]) -> bool {
    let spaced = words(text).join(" ") + " ";
    starts.iter().any(|start| spaced.starts_with(&format!("{start} ")))
}

/// `Resposta:`, with which the statement ends.
pub(super) fn announces_answer(text: &str) -> bool {
    const STARTS: &[&str] = &[
        "resposta",
        "resp",
        "r",
        "solucao",
        "resolucao",
        "minha resposta",
        "minha solucao",
        "meu programa",
        "meu algoritmo",
        "meu codigo",
    ];
    starts_with(text, STARTS)
}

pub(super) fn announces_example(text: &str) -> bool {
    const CUES: &[&str] =
        &["exemplo", "considere", "trecho", "modelo", "dica", "lembre", "enunciado"];
    mentions(text, CUES) && !mentions(text, &["versao", "tentativa", "resposta", "solucao"])
}

pub(super) fn gives_up(text: &str) -> bool {
    const PHRASES: &[&str] = &[
        "nao consegui",
        "nao fiz",
        "nao sei ",
        "nao soube",
        "nao deu tempo",
        "nao tive tempo",
        "nao entendi",
        "nao respond",
        "nao resolvi",
        "nao foi feit",
        "nao feit",
        "em branco",
        "sem resposta",
        "faltou tempo",
        "pulei",
    ];
    mentions(text, PHRASES)
}

/// `Escreva um algoritmo que…`, in words that may not be those of the exercise's statement.
pub(super) fn sets_task(text: &str) -> bool {
    let verbs = ["escreva", "faca", "elabore", "crie", "desenvolva", "implemente", "construa"];
    let things = ["algoritmo", "programa", "funcao", "procedimento"];
    words(text).windows(3).any(|three| verbs.contains(&&*three[0]) && things.contains(&&*three[2]))
}

/// `Nome: …` and the like, at the top of a hand-in.
pub(super) fn is_field(text: &str) -> bool {
    const FIELDS: &[&str] = &[
        "nome",
        "aluno",
        "aluna",
        "matricula",
        "polo",
        "curso",
        "disciplina",
        "turma",
        "data",
        "professor",
        "professora",
        "tutor",
        "tutora",
    ];
    let name = text.split_once(':').map_or("", |(name, _)| name);
    starts_with(name, FIELDS)
}

/// `Página 2`, `pág. 2 de 3`.
pub(super) fn numbers_page(text: &str) -> bool {
    let words = words(text);
    let is_number = |word: &String| word.starts_with(|c: char| c.is_ascii_digit());
    let names_page = |word: &String| ["pagina", "pag", "page", "folha"].contains(&word.as_str());
    match &words[..] {
        [.., page, number] if names_page(page) => is_number(number),
        [.., page, number, _, total] if names_page(page) => is_number(number) && is_number(total),
        [.., page, number, total] if names_page(page) => is_number(number) && is_number(total),
        _ => false,
    }
}

/// Whether a line ends as a sentence does, or as one that introduces something.
pub(super) fn ends_sentence(text: &str) -> bool {
    text.trim_end().trim_end_matches(')').ends_with(['.', ':', '!', '?'])
}
