//! In `valores`, how an answer words its results never changes its verdict.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

const SETTINGS: &str = "comparacao = \"valores\"\npalavras = [\"par\", \"ímpar\"]\n[entradas]\na = \"-50..50\"\nb = \"-50..50\"\nc = \"-50..50\"";
const WORKING: &str = "soma ← a + b + c
maior ← a
se b > maior então
maior ← b
fim se
se c > maior então
maior ← c
fim se
média ← soma / 3.0
paridade ← 'ímpar'
se soma mod 2 = 0 então
paridade ← 'par'
fim se";
const RESULTS: [(&str, &str); 3] = [("soma", "Soma"), ("maior", "Maior"), ("média", "Média")];

/// Each replaces a part of the working.
const MISTAKES: [(&str, &str); 7] = [
    ("/ 3.0", "/ 3"),
    ("maior ← a", "maior ← 0"),
    ("se c > maior", "se c > b"),
    ("a + b + c", "a + b + abs(c)"),
    ("se b > maior", "se (b > a) e (b <> c) e (b > maior + 1)"),
    (
        "paridade ← 'ímpar'\nse soma mod 2 = 0 então\nparidade ← 'par'",
        "paridade ← 'par'\nse soma mod 2 = 1 então\nparidade ← 'ímpar'",
    ),
    ("soma mod 2 = 0", "maior mod 2 = 0"),
];

/// `LABEL` and `VALUE` stand for a result's.
const SENTENCES: [&str; 9] = [
    "imprimaln 'LABEL: ', VALUE",
    "imprimaln 'LABEL = ', formata(VALUE, 2), '.'",
    "imprimaln VALUE, ' é o valor de LABEL'",
    "imprimaln 'LABEL de ', a, ', ', b, ' e ', c, ': ', VALUE",
    "imprimaln '1) LABEL dos 3 números: ', VALUE",
    "imprimaln 'LABEL:'\nimprimaln VALUE",
    "frase ← 'LABEL -> ' + texto(VALUE)\nimprimaln frase",
    "imprima 'Resultado (LABEL): '\nimprima VALUE\nimprimaln",
    "mostra('LABEL', VALUE)",
];
const VERDICTS: [&str; 4] = [
    "imprimaln paridade",
    "imprimaln 'O total deu um número ' + paridade + '!'",
    "imprimaln 'Par ou ímpar? ', maiúsculas(paridade)",
    "se paridade = 'par' então\nimprimaln 'É par'\nsenão\nimprimaln 'Não é par'\nfim se",
];
const READINGS: [&str; 4] = [
    "leia a, b, c",
    "imprimaln '*** Questão 2: soma, maior e média; par ou ímpar ***'\nleia a, b, c",
    "para i ← 1 até 3 faça\nimprima 'Número ', i, ' de 3: '\nleia v[i]\npróximo i\na ← v[1]\nb ← v[2]\nc ← v[3]",
    "leia a\nimprimaln 'Li ', a\nleia b, c\nimprimaln 'Você digitou ', a, ', ', b, ' e ', c",
];
const ENDINGS: [&str; 3] =
    ["", "imprimaln 'Fim. Volte em 2027!'", "imprimaln 'Curiosidade: o produto é ', a * b * c"];
const HELPER: &str =
    "procedimento mostra(entradas: nome, valor)\ninício\nimprimaln nome, ': ', valor\nfim";

#[derive(Debug, Clone, Copy)]
enum Fault {
    None,
    InWorking(usize),
    /// This result and the next have each other's labels.
    SwappedLabels(usize),
}

fn answer() -> impl Strategy<Value = (Fault, String)> {
    let fault = prop_oneof![
        3 => Just(Fault::None),
        2 => (0..MISTAKES.len()).prop_map(Fault::InWorking),
        1 => (0..RESULTS.len()).prop_map(Fault::SwappedLabels),
    ];
    let order = Just(vec![0, 1, 2, 3]).prop_shuffle();
    let sentences = prop::array::uniform3(select(&SENTENCES[..]));
    (fault, order, sentences, select(&VERDICTS[..]), select(&READINGS[..]), select(&ENDINGS[..]))
        .prop_map(|(fault, order, sentences, verdict, reading, ending)| {
            let mut labels = RESULTS.map(|(_, label)| label);
            let mut working = WORKING.to_owned();
            match fault {
                Fault::None => {}
                Fault::InWorking(at) => {
                    working = working.replacen(MISTAKES[at].0, MISTAKES[at].1, 1)
                }
                Fault::SwappedLabels(at) => labels.swap(at, (at + 1) % RESULTS.len()),
            }
            let line = |at: usize| match sentences.get(at) {
                Some(sentence) => {
                    sentence.replace("LABEL", labels[at]).replace("VALUE", RESULTS[at].0)
                }
                None => verdict.to_owned(),
            };
            let output: Vec<String> = order.into_iter().map(line).collect();
            (
                fault,
                format!(
                    "{HELPER}\ninício\n{reading}\n{working}\n{}\n{ending}\nfim",
                    output.join("\n")
                ),
            )
        })
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(1) })]

    #[test]
    fn rewording_echoing_and_reordering_change_no_verdict(answers in prop::collection::vec(answer(), 400)) {
        let output = RESULTS.map(|(value, label)| format!("imprimaln '{label}: ', {value}")).join("\n");
        let mut desk = exercise(SETTINGS, &format!("leia a, b, c\n{WORKING}\n{output}\nimprimaln paridade")).generated();
        for (number, (_, source)) in answers.iter().enumerate() {
            desk = desk.with(&format!("turma/{number}"), source);
        }
        let graded = grades(&desk.run("corrigir turma --com e --json"));
        for (number, (fault, source)) in answers.iter().enumerate() {
            let due = if let Fault::None = fault { "aprovado" } else { "reprovado" };
            assert_eq!(graded[&number.to_string()].0, due, "{fault:?}\n{source}\n{}", desk.grade(source).stdout);
        }
    }
}

#[test]
fn of_two_results_with_one_value_the_missing_one_is_blamed() {
    let settings = "comparacao = \"valores\"";
    let desk =
        exercise(settings, "leia a, b\nimprimaln 'Soma: ', a + b\nimprimaln 'Produto: ', a * b")
            .with("e/casos/a.txt", "{{2}}\n{{2}}\nSoma: 4\nProduto: 4");
    for (printed, missing) in [
        ("'O produto dá ', a * b", "em «Soma: 4»"),
        ("'A soma dá ', a + b", "em «Produto: 4»"),
        ("a + b", "em «Produto: 4»"),
    ] {
        desk.grade(&format!("leia a, b\nimprimaln {printed}")).expect(1, &[missing]);
    }
}
