//! One program against transcripts.

use peteqs::{Case, Mode, Report, Rules, Script, Verdict, compile};
use proptest::prelude::*;
use proptest::sample::select;

use crate::answers;
use crate::support::*;

use Verdict::{Approved, Failed, Review};

fn rules(mode: Mode, words: &[&str], lines: &[&str]) -> Rules {
    let mut rules = Rules::default();
    let owned = |texts: &[&str]| texts.iter().map(ToString::to_string).collect();
    (rules.mode, rules.words, rules.lines) = (mode, owned(words), owned(lines));
    rules
}

pub fn check(source: &str, transcript: &str, rules: &Rules) -> Report {
    let program = compile("p", source.replace(" ; ", "\n"), &step_limited(300_000))
        .unwrap_or_else(|errors| panic!("{}", errors[0]));
    program.check(&Case::from_transcript("caso", transcript).unwrap(), rules).unwrap()
}

#[track_caller]
pub fn verdicts(rules: &Rules, table: &[(&str, &str, Verdict)]) {
    for (source, transcript, verdict) in table {
        let report = check(source, transcript, rules);
        assert_eq!(report.verdict(), *verdict, "{source}\n{transcript}\n{report}");
    }
}

#[test]
fn the_untouched_handout_is_enough() {
    let sample = read("tests/data/dados-execucao.txt");
    for bytes in [sample.clone().into_bytes(), windows_1252(&sample), utf16(&sample)] {
        let desk = Desk::new()
            .with("dados.peteqs", read("programs/dados.peteqs"))
            .with("execucao.txt", bytes);
        desk.run("corrigir dados.peteqs --com execucao.txt")
            .expect(0, &["aprovado", "1, 11, 1, 1, 1, 1, 0", "1, 3, 4, 3, 3, 2"]);
    }
    for (name, source) in answers::right("dados").iter().filter(|answer| answer.0 != "own_chatter")
    {
        assert_eq!(check(source, &sample, &Rules::default()).verdict(), Approved, "{name}");
    }
}

#[test]
fn text_mode() {
    verdicts(
        &Rules::default(),
        &[
            ("imprima 'MEDIA = [', 15.0, ']!'", "Média:\n15", Approved),
            ("imprima 164", "4", Failed),
            ("imprima 32", "3 2", Failed),
            ("imprima 3, 2", "3 2", Failed),
            ("imprima 3, ' ', 2", "32", Failed),
            ("imprima 3 ; imprima 2", "3 2", Approved),
            ("imprima 3 ; imprima 2", "32", Approved),
            ("imprima 3 ; imprima '.' ; imprima 25", "3.25", Approved),
            ("para i ← 1 até 3 ; imprima 0 ; fim", "0 0", Failed),
            ("imprima 7.5", "7,5", Approved),
            ("imprima 7, ' ', 5", "7,5", Review),
            ("imprima 75", "7,5", Failed),
            ("imprima 'R$ ', 1250.5", "R$ 1.250,50", Approved),
            ("imprima 20 / 3.0", "6,67", Approved),
            ("imprima 20 / 3.0", "6.7", Failed),
            ("imprima -5", "5", Failed),
            ("imprima -5, ' fim'", "–5 ﬁm", Approved),
            ("imprima 'x ', -0.0", "x 0", Approved),
            ("imprima 'a' ; imprima 'b'", "a", Review),
            ("imprimaln '== Título ==' ; imprima 'A soma é: ', 5", "Soma: 5", Review),
            ("imprimaln '== Título ==' ; imprima 'A soma é: ', 6", "Soma: 5", Failed),
            ("imprima 'a', 1", "a", Failed),
            ("imprima 'não aprovado'", "aprovado", Failed),
            ("imprima 'não ' ; imprima 'aprovado'", "aprovado", Failed),
            ("para i ← 1 até 3 ; imprima '*' ; fim", "**", Failed),
            ("imprima 3, ' > ', 2", "3 >= 2", Failed),
            ("imprima 3, ' >= ', 2", "3 > 2", Failed),
            ("imprima 3, '>=', 2", "3 ≥ 2", Approved),
            ("imprima 'a'", "a b", Failed),
            ("imprima 'a' ; x ← 1 / 0", "a", Failed),
            ("imprima 'a' ; enquanto verdadeiro ; fim", "a", Failed),
            (
                "imprima 'a' ; enquanto verdadeiro ; imprima '                    ' ; fim",
                "a",
                Failed,
            ),
        ],
    );
}

#[test]
fn reading() {
    verdicts(
        &Rules::default(),
        &[
            ("imprima 'n? ' ; leia n ; imprima n + 1", "n? {{2}}\n3", Approved),
            ("leia n ; imprima 'n? ', n + 1", "n? {{2}}\n3", Review),
            ("imprima 'Número: ' ; leia n ; imprima n + 1", "n? {{2}}\n3", Review),
            ("leia n ; imprima n + 1", "n? {{2}}\n3", Review),
            ("imprima 'Número: ' ; leia n ; imprima n + 2", "n? {{2}}\n3", Failed),
            ("leia a, b ; imprima 3", "{{2}}\n3", Failed),
            ("leia a ; imprima 3", "{{2}}\n3\n{{4}}", Failed),
            (
                "imprima '?' ; leia a ; imprima '?' ; leia b ; imprima a + b",
                "? .5\n?\n\n-2\n-1.5",
                Approved,
            ),
            (
                "imprima 'Nome' ; leia n ; imprima 'Oi, ', n, ' tudo bem'",
                "Nome: Zé Lu\nOi, Zé Lu, tudo bem?",
                Approved,
            ),
            ("imprima 'n' ; leia n ; leia resposta", "n? 2\nO dobro é 4", Review),
            (
                "imprima 'n' ; leia n ; imprima 'Dobro' ; leia d ; imprima 'Fim'",
                "n? 2\nDobro: 4\nFim",
                Review,
            ),
            ("leia a, b ; imprima 4", "Digite um número: 2\nO dobro é\n4", Review),
        ],
    );
}

#[test]
fn draws() {
    let one = "{{#sorteio 1..6: 4}}\ndado 4";
    verdicts(
        &Rules::default(),
        &[
            ("imprima 'dado ', randint(0, 5) + 1", one, Approved),
            ("x ← randint(1, 99) ; imprima 'dado ', 7 - randint(1, 6)", one, Approved),
            ("imprima 'dado ', randint(0, 6)", one, Review),
            ("imprima 'dado ', randint(1, 6) + randint(1, 6)", one, Review),
            ("imprima 'dado ', randint(5, 10)", one, Failed),
            ("imprima 'dado ', 10 * randint(1, 1000000000000)", one, Review),
            ("imprima randint(1, 1000000000) - 1", "123456", Approved),
            (
                "para i ← 1 até 8 ; v[i] ← randint(0, 99) + 1 ; fim ; imprima v",
                "[71, 3, 100, 3, 58, 12, 9, 40]",
                Approved,
            ),
            (
                "a ← randint(1, 60) ; repita ; b ← randint(1, 60) ; até a <> b ; imprima 'de 1 a 60: ', a, ' ', b",
                "de 1 a 60: 7 52",
                Approved,
            ),
            ("para i ← 1 até 30 ; x ← randint(1, 6) ; fim ; imprima 'a'", "b", Failed),
        ],
    );
    assert!(
        check("imprima randint(0, 6)", "4", &Rules::default()).to_string().contains("de 0 a 6")
    );
}

#[test]
fn values_mode() {
    let case = "Nota 1: {{4}}\n8 é par";
    verdicts(
        &rules(Mode::Values, &["par", "ímpar", "não primo", "primo"], &[]),
        &[
            (
                "imprimaln 'De 1 a 9, par ou ímpar?' ; leia n ; imprimaln 'Vezes 2: ', 2 * n ; imprima 'PAR'",
                case,
                Approved,
            ),
            (
                "i ← 1 ; imprima 'Valor ', i, ': ' ; leia n ; imprima 2 * n, ' é parte par'",
                case,
                Approved,
            ),
            (
                "i ← 7 ; imprimaln 'Digite a nota ', i ; leia n ; imprima 2 * n, ' par'",
                case,
                Review,
            ),
            ("i ← 7 ; imprimaln i ; leia n ; imprima 2 * n, ' par'", case, Review),
            ("leia n ; imprima 2 * n, ' impar'", case, Failed),
            ("leia n ; imprima n, ' ', 2 * n, ' par'", case, Review),
            ("leia n ; imprima 'O dobro de ', n, ' é ', 2 * n, ', par'", case, Review),
            ("leia n ; imprima 'Resposta: 6 7 8 9, par'", case, Review),
            ("leia n ; imprima -2 * n, ' par'", case, Failed),
            ("leia n ; imprimaln '2' ; imprima 2 * n, ' par'", case, Review),
            ("leia n ; imprima 'vezes 2: ', 2 * n, ' par'", case, Approved),
            ("leia n ; imprima 'par: ', 2 * n", case, Approved),
            ("leia n ; imprima 'par'", "{{14}}\n14 é par", Review),
            ("imprima 7.5", "Média: 7,5", Approved),
            ("imprima 7", "Média: 7,5", Failed),
            ("i ← 8 ; imprima 'Valor ', i, ' par? ' ; leia n", case, Failed),
            ("imprima 'primo'", "não primo", Failed),
            ("imprima 'par' ; imprima 'par' ; imprima 1 ; imprima -2", "par par 1 -2", Approved),
            ("imprima 'Total ', 5, '. Mais? ' ; leia r", "Total: 5\nDe novo? {{n}}", Approved),
        ],
    );
}

#[test]
fn exact_mode_and_lines() {
    verdicts(
        &rules(Mode::Exact, &[], &[]),
        &[
            ("imprimaln 'é 1  ' ; imprimaln ; imprimaln", "e\u{301} 1\r\n", Approved),
            ("imprima 'a  b'", "a b", Failed),
            ("imprima 1.0", "1", Failed),
            ("imprimaln ; imprima 'a'", "a", Failed),
            (
                "imprima 'n: ' ; leia n ; imprimaln n, '!' ; imprima 'fim do programa'",
                "n: 4\n4!\nfim do programa",
                Approved,
            ),
        ],
    );
    verdicts(
        &rules(Mode::Text, &[], &["VENCEU"]),
        &[
            (
                "leia a ; imprimaln '#|#' ; imprima 'Jogador ' ; imprima 1, ' venceu'",
                "? {{1}}\nx 0 x\nJogador 1 VENCEU!",
                Approved,
            ),
            ("leia a ; imprima 'Jogador 2 venceu'", "{{1}}\nJogador 1 VENCEU!", Failed),
            ("imprima 'Jogador 1 venceu'", "{{1}}\nJogador 1 VENCEU!", Failed),
            ("leia a ; imprima 'Jogador 1 venceu'", "Casa? 1\nJogador 1 VENCEU!\nTchau", Review),
        ],
    );
}

#[test]
fn drawing_mode() {
    let case = "Altura? {{2}}\n *\n***\n";
    let figure = "imprimaln ' * ' ; imprimaln '***'";
    verdicts(
        &rules(Mode::Drawing, &[], &[]),
        &[
            (&format!("leia n ; {figure}"), case, Approved),
            (
                &format!("imprimaln 'Digite a altura' ; leia n ; imprimaln ; {figure} ; imprimaln"),
                case,
                Approved,
            ),
            (&format!("imprima 'n = ' ; leia n ; {figure}"), "Altura: 2\n\n *\n***", Approved),
            (&format!("leia n ; {figure} ; imprima 'Até logo'"), case, Review),
            ("leia n ; imprimaln '*' ; imprimaln '***'", case, Failed),
            ("leia n ; imprimaln '***' ; imprimaln ' *'", case, Failed),
            ("leia n ; imprimaln ' *' ; imprimaln ; imprimaln '***'", case, Failed),
            (&format!("leia n ; {figure} ; imprimaln '*****'"), case, Failed),
        ],
    );
}

#[test]
fn examples_under_their_headings_work_as_pasted() {
    let sum = "imprima 'a? ' ; leia a ; imprimaln 'Digite o segundo' ; leia b ; imprima a + b";
    let two = "Exemplo 1\nEntradas:\n2\n3\nSaídas:\n5\n\nExemplo 2:\nENTRADA: a = 2, b = 2,5\nSaida esperada: 4,5";
    for mode in [Mode::Text, Mode::Values] {
        verdicts(
            &rules(mode, &[], &[]),
            &[
                (sum, "Entradas: 2 3\nSaídas: 5", Approved),
                (sum, "Entrada: 2 e 3    Saída: 5", Approved),
                (sum, two, Approved),
                ("leia a, b ; imprima 5", two, Failed),
                (
                    "imprima 'Entrada: ' ; leia a ; imprima 'Saída: ', 2 * a",
                    "Entrada: 4\nSaída: 8",
                    Approved,
                ),
            ],
        );
    }
}

fn recorded(source: &str, input: &str, draws: &[i64]) -> String {
    let mut script = Script::typing(input.split(' '));
    script.draws = Some(draws.to_vec());
    program(source).record(&script).unwrap()
}

/// With single transcripts, all that can be said of these is that their draws are suspect, or too many to search.
const ODD_DRAWS: [&str; 6] = [
    "die_0_to_6",
    "range_too_wide",
    "draws_every_round",
    "rolls_again_to_score",
    "hints_swapped",
    "stops_when_too_high",
];

fn sorts_right_from_wrong(exercise: &str, cases: &[String], rules: &Rules) {
    let verdict =
        |source: &str| cases.iter().map(|case| check(source, case, rules).verdict()).max().unwrap();
    for (name, source) in answers::right(exercise).iter().filter(|answer| answer.0 != "own_chatter")
    {
        assert_eq!(verdict(source), Approved, "{exercise}: {name}");
    }
    for (name, source) in answers::wrong(exercise) {
        let due = if ODD_DRAWS.contains(&name.as_str()) { Review } else { Failed };
        assert_eq!(verdict(&source), due, "{exercise}: {name}");
    }
}

#[test]
fn marked_cases_sort_right_answers_from_wrong_ones() {
    let dice = read("programs/dados.peteqs");
    let cases = [
        recorded(&dice, "1 11 1 1 6 2 0", &[1, 3, 4, 2, 6, 6]),
        recorded(&dice, "5 10 2 3 -1", &[5, 5, 5, 1, 6, 3]),
    ];
    // The assignment doesn't word these refusals and this ending, so answers differ in them.
    let lines = rules(Mode::Text, &[], &["ainda tem", "faces", "dado(s)", "suficientes", "deixou"]);
    let more = [
        recorded(&dice, "7 3 0 3 -1 3 10", &[1, 2, 4]),
        recorded(&dice, "4 1 4 1 0", &[4, 2, 4, 4, 4, 1]),
    ];
    sorts_right_from_wrong("dados", &[&cases[..], &more].concat(), &lines);
    for (name, source) in answers::right("dados").iter().filter(|answer| answer.0 != "own_chatter")
    {
        assert!(
            cases.iter().all(|case| check(source, case, &Rules::default()).verdict() == Approved),
            "{name}"
        );
    }

    let mean = read("programs/exercicios/media/gabarito.peteqs");
    let cases = ["7 8", "6 6", "5,5 4.8"].map(|input| recorded(&mean, input, &[]));
    sorts_right_from_wrong("media", &cases, &rules(Mode::Values, &["aprovado", "reprovado"], &[]));

    let vowels = read("tests/answers/vogais/solution.peteqs");
    sorts_right_from_wrong(
        "vogais",
        &["urubu", "psst", "trem"].map(|word| recorded(&vowels, word, &[])),
        &Rules::default(),
    );

    let guess = read("tests/answers/adivinha/solution.peteqs");
    let cases =
        [recorded(&guess, "500000 750000 731337", &[731_337]), recorded(&guess, "2 1", &[1])];
    sorts_right_from_wrong("adivinha", &cases, &Rules::default());
    // A hundred secrets, unlike a million, can all be tried.
    let to_100 = |source: &str| source.replace("1000000", "100").replace("999999", "99");
    let case = recorded(&to_100(&guess), "50 75 73", &[73]);
    for (name, source) in answers::wrong("adivinha") {
        if ["hints_swapped", "stops_when_too_high"].contains(&name.as_str()) {
            assert_eq!(
                check(&to_100(&source), &case, &Rules::default()).verdict(),
                Failed,
                "{name}"
            );
        }
    }
}

#[test]
fn a_failure_report_shows_the_way_and_its_command_replays_the_run() {
    let wrong = read("programs/dados.peteqs").replace("2 * aposta", "3 * aposta");
    let desk = Desk::new()
        .with("aluno.peteqs", wrong)
        .with("execucao.txt", read("tests/data/dados-execucao.txt"));
    let mut report = desk.run("corrigir aluno.peteqs --com execucao.txt").expect(1, &[]).stdout;
    if cfg!(windows) {
        report = report.replace("--sorteios \"1,3,4\"", "--sorteios 1,3,4");
    }
    let command = report.lines().find_map(|line| line.trim().strip_prefix("peteqs ")).unwrap();
    desk.run(command).expect(1, &["Você ainda tem 12 fichas."]);
    insta::assert_snapshot!(report);
}

#[test]
fn other_failure_reports() {
    let exact = rules(Mode::Exact, &[], &[]);
    let reports = [
        check("imprima 'a\u{a0} b'", "a b", &exact),
        check("i ← 1 ; enquanto i > 0 faça ; i ← i + 1 ; fim", "oi", &Rules::default()),
        check("leia a ; leia b ; imprima a", "{{a b}}\na b", &Rules::default()),
        check("imprimaln 'um'", "um\ndois", &Rules::default()),
    ];
    insta::assert_snapshot!(reports.map(|report| report.to_string()).join("\n"));
}

#[test]
fn a_folder_mixes_every_kind_of_case() {
    let desk = Desk::new()
        .with("p", "leia n\nimprimaln 'dobro: ', 2 * n")
        .with("c/a.in", "2\r\n\r\n")
        .with("c/a.out", "dobro: 4");
    let desk = desk.with("c/b.txt", "3\ndobro: 6").with("c/.DS_Store", [0]);
    desk.typing("5\n", "gravar p --saida c/c.txt").expect(0, &["dobro: 10"]);
    assert_eq!(desk.read("c/c.txt"), "{{5}}\ndobro: 10\n");
    desk.typing("x\n", "gravar p --saida c/c.txt").expect(1, &["nada foi gravado"]);
    desk.typing("5\n", "gravar p --saida p").expect(2, &["seria perdido"]);
    desk.run("corrigir p --com c").expect(0, &["3 de 3"]);
    desk.run("grade p --com c/a.in --comparacao exato").expect(0, &["1 de 1"]);
    insta::assert_snapshot!(desk.run("corrigir p --com c --json").stdout);
}

#[test]
fn a_bad_transcript_is_the_calls_fault() {
    let refused = |transcript: &str, options: &str, message: &str| {
        Desk::new()
            .with("p", "leia x\nimprima x")
            .with("t", transcript)
            .run(&format!("corrigir p --com t {options}"))
            .expect(2, &[message]);
    };
    refused(" \n", "", "t:1: o arquivo está vazio");
    refused("%PDF-1.7", "", "é um PDF");
    refused("a\nb {{1}\n", "", "t:2: falta fechar");
    refused("a\n\n{{#sorteio 1..6: 9}}", "", "t:3: o valor 9");
    refused("{{#sorteo 1..6: 2}}", "", "t:1: não conheço");
    refused("{{#formato 2}}\na", "", "Atualize");
    refused("n? {{1}}\nsim", "--comparacao valores", "nada para comparar");
    refused("n? {{1}}\n1", "--linhas total", "nada para comparar");
    refused("n? 1\n1", "--comparacao valores", "sem marcas");
    Desk::new().with("p", "").run("corrigir p --com t").expect(2, &["não encontrei"]);
}

fn awkward_text() -> impl Strategy<Value = String> {
    let pieces =
        "{|}|{{|}}|\\|#| |\t|1|0|7,5|.|-|,|?|:|é|e\u{301}|ﬁ|par|a|≠|\u{a0}|\u{feff}|%PDF|␀|\u{0}|[";
    prop::collection::vec(select(pieces.split('|').collect::<Vec<_>>()), 0..5)
        .prop_map(|pieces| pieces.concat())
}

fn statement() -> impl Strategy<Value = String> {
    let computed = select(vec![
        "x",
        "-3",
        "2.50",
        "randint(-2, 40)",
        "chr(10)",
        "chr(13)",
        "chr(0)",
        "chr(769)",
        "[1, 2]",
    ]);
    let item = prop_oneof![
        awkward_text().prop_map(|text| format!("'{}'", text.replace('\0', ""))),
        computed.prop_map(String::from)
    ];
    let print =
        (select(vec!["imprima", "imprima", "imprimaln"]), prop::collection::vec(item, 1..3));
    prop_oneof![4 => print.prop_map(|(word, items)| format!("{word} {}", items.join(", "))), 1 => Just("leia x".to_owned())]
}

proptest! {
    #![proptest_config(seeded(4_000))]

    #[test]
    fn a_run_is_approved_against_its_own_recording(statements in prop::collection::vec(statement(), 1..8), typed in prop::collection::vec(awkward_text(), 8), seed: u64) {
        let program = program(&format!("x ← 12\n{}", statements.join("\n")));
        let mut script = Script::typing(typed);
        script.seed = seed;
        let transcript = program.record(&script).unwrap();
        let case = Case::from_transcript("caso", &transcript).unwrap();
        for mode in [Mode::Text, Mode::Values, Mode::Exact, Mode::Drawing] {
            for lines in [&[][..], &["a", "1"]] {
                match program.check(&case, &rules(mode, &["par", "a 1"], lines)) {
                    Ok(report) => prop_assert_eq!(report.verdict(), Approved, "{:?} {:?}\n{:?}\n{}", mode, lines, transcript, report),
                    Err(error) => prop_assert!(error.to_string().contains("nada para comparar")),
                }
            }
        }
    }
}
