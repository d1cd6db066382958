//! The hundreds of runs that an answer is tried on, `gerar`'s share of them, and what is reported.

use crate::support::*;

const LARGEST: &str = "leia n ; leia m ; para i ← 2 até n faça ; leia x ; se x > m então ; m ← x ; fim se ; próximo i ; imprimaln m";
const LIST: &str =
    "comparacao = \"valores\"\n[entradas]\nn = \"1..9\"\nm = \"-900..900\"\nx = \"-900..900\"";

fn case_count(desk: &Desk) -> usize {
    std::fs::read_dir(desk.path("e/casos")).unwrap().count()
}

/// The one stored case is of no help.
fn largest(settings: &str) -> Desk {
    exercise(&format!("{settings}\n{LIST}"), LARGEST)
        .with("e/casos/um.txt", "{{2}}\n{{3}}\n{{8}}\n8")
}

#[test]
fn a_failure_in_the_pool_is_shrunk_and_counts_as_one_more_case() {
    let from_zero = LARGEST.replace("leia m", "m ← 0").replace("← 2 até", "← 1 até");
    insta::assert_snapshot!(largest("").grade(&from_zero).expect(1, &[]).stdout);
    largest("execucoes = 0").grade(&from_zero).expect(0, &["1 de 1"]);
}

#[test]
fn the_pool_has_the_inputs_where_beginners_go_wrong() {
    let desk = exercise(
        "[entradas]\na = \"-99999..99999\"\nb = \"-99999..99999\"",
        "leia a, b ; imprimaln a + b - 365 * 0",
    )
    .with("e/casos/um.txt", "{{12345}}\n{{6789}}\n19134");
    let rare = [
        "a = b",
        "a = b + 1",
        "a = 0",
        "b = -99999",
        "(a < 0) e (a > -10)",
        "(a = 1000) ou (b = 1000)",
        "(a > 365) e (a mod 365 = 0)",
        "(a > 1000) e (a mod 1111 = 0)",
        "(b > 9) e (a > b) e (a mod b = 0)",
    ];
    for condition in rare {
        let answer =
            format!("leia a, b ; se {condition} então ; a ← a + 1 ; fim se ; imprimaln a + b");
        desk.grade(&answer).expect(1, &["Caso contraexemplo: reprovado", "Nota: 5 "]);
    }
}

#[test]
fn a_small_domain_is_tried_whole_but_for_what_is_avoided() {
    let solution = "leia a, b ; se a * b = 12 então ; imprimaln 'doze' ; fim se ; imprimaln a * b";
    let desk = exercise("evitar = [\"doze\"]\n[entradas]\na = \"1..17\"\nb = \"1..17\"", solution)
        .with("e/casos/um.txt", "{{1}}\n{{1}}\n1");
    desk.grade("leia a, b ; imprimaln a * b").expect(0, &[]);
    desk.grade("leia a, b ; se (a = 14) e (b = 6) então ; b ← 7 ; fim se ; imprimaln a * b")
        .expect(1, &["Entradas: 14, 6"]);
}

#[test]
fn rounding_and_slowness_fail_no_right_answer_but_an_endless_loop_does() {
    let grade = |mean: &str| {
        format!(
            "leia a, b ; se {mean} >= 6 então ; imprimaln 'sim' ; senão ; imprimaln 'não' ; fim se"
        )
    };
    let desk =
        exercise("[entradas]\na = \"0..10\"\nb = \"0..10\"", &grade("(3 * a + 7 * b) / 10.0"))
            .with("e/casos/um.txt", "{{9}}\n{{9}}\nsim");
    desk.grade(&grade("0.1 * a + 0.2 * a + 0.7 * b")).expect(0, &[]);

    let desk =
        exercise("max_passos = 100_000\n[entradas]\nn = \"0..900000\"", "leia n ; imprimaln 2 * n")
            .with("e/casos/um.txt", "{{9000}}\n18000");
    desk.grade("leia n ; s ← 0 ; para i ← 1 até n faça ; s ← s + 2 ; próximo i ; imprimaln s")
        .expect(0, &[]);
    desk.grade("leia n ; enquanto n = 100 faça ; fim enquanto ; imprimaln 2 * n")
        .expect(1, &["Entradas: 100", "P712"]);
}

#[test]
fn the_same_result_for_every_input_earns_nothing() {
    let solution = "leia n ; se n mod 2 = 0 então ; imprimaln n, ' é par' ; senão ; imprimaln n, ' é ímpar' ; fim se";
    for mode in ["texto", "valores"] {
        let desk = exercise(&format!("comparacao = \"{mode}\"\npalavras = [\"par\", \"ímpar\"]\n[entradas]\nn = \"0..99\""), solution).generated();
        desk.grade("leia n ; imprimaln n, ' é par'")
            .expect(1, &["sempre o mesmo resultado", "Nota: 0 "]);
        let slip = desk
            .grade(&solution.replace("n mod 2 = 0", "(n > 0) e (n mod 2 = 0)"))
            .expect(1, &["Nota: 9,17"]);
        assert!(!slip.stdout.contains("sempre"));
    }
    let desk =
        exercise("comparacao = \"valores\"\n[entradas]\nn = \"1..10\"", "leia n ; imprimaln 2 * n")
            .generated();
    let numbers: String = (1..=20).map(|n| format!(" {n}")).collect();
    desk.grade(&format!("leia n ; imprimaln 'Resposta:{numbers}'"))
        .expect(1, &["Resultado: reprovado", "Nota: 0 "]);
}

#[test]
fn one_die_too_few_is_failed_and_too_many_draws_are_named() {
    let rolls = |count: u32| {
        format!(
            "s ← 0 ; para i ← 1 até {count} faça ; se randint(1, 6) = 6 então ; s ← s + 1 ; fim se ; próximo i ; imprimaln s"
        )
    };
    for settings in ["", "comparacao = \"valores\""] {
        let desk = exercise(settings, &rolls(300)).generated();
        desk.grade(&rolls(300).replace("(1, 6) = 6", "(0, 5) = 5")).expect(0, &[]);
        desk.grade(&rolls(299)).expect(1, &["Resultado: reprovado", "299 sorteios"]);
    }
    exercise("", &rolls(3_000)).run("gerar e").expect(2, &["limite de 2.500 sorteios"]);
}

#[test]
fn gerar_writes_twelve_cases_or_as_many_as_asked() {
    let desk = exercise(
        "[entradas]\nn = \"1..30000\"",
        "leia n ; para i ← 1 até n faça ; imprimaln i, ' ', i * i ; próximo i",
    );
    desk.run("gerar e").expect(0, &["limite de 256 KiB"]);
    assert_eq!(case_count(&desk), 12);

    let desk = exercise("[entradas]\nn = \"10..999999\"", "leia n ; imprimaln n > 500");
    for (option, cases) in [("", 12), ("--casos 120", 120), ("--casos 3", 3)] {
        desk.run(&format!("gerar e {option}")).expect(0, &[]);
        assert_eq!(case_count(&desk), cases);
    }
    desk.run("gerar e --casos 0").expect(2, &["de 1 a 999"]);
    desk.run("link e --base x").expect(0, &["só 3 casos"]);

    let desk = exercise("[entradas]\nn = \"1..4\"", "leia n ; imprimaln n > 2");
    desk.run("gerar e --casos 9").expect(0, &["4 casos gravados", "não achei mais"]);
    assert_eq!(desk.run("link e --base x").stderr, "");
    desk.run("link e --base x/mod/resource/view.php?id=7").expect(0, &["Exibir para Abrir"]);
}

#[test]
fn the_stored_cases_alone_have_zero_and_both_signs_whatever_the_domains_size() {
    for range in ["-20..20", "-100..100", "-5000..5000"] {
        let settings = format!("execucoes = 0\n[entradas]\nn = \"{range}\"");
        let desk = exercise(&settings, "leia n ; imprimaln 4 * n").generated();
        for slip in ["n = 0", "(n > 0) e (n < 10)", "(n < 0) e (n > -10)"] {
            desk.grade(&format!("leia n ; se {slip} então ; n ← 50 ; fim se ; imprimaln 4 * n"))
                .expect(1, &["Resultado: reprovado"]);
        }
    }
}

#[test]
fn gerar_warns_of_results_that_only_their_order_tells_apart() {
    let table = [
        ("imprimaln n / 60, ':', n mod 60", true),
        ("imprimaln n / 60, ' horas e ', n mod 60, ' minutos'", false),
        ("imprimaln 0 ; para i ← 1 até 3 faça ; imprimaln n * i ; próximo i", false),
    ];
    for (printing, warns) in table {
        let settings = "comparacao = \"valores\"\n[entradas]\nn = \"1..900\"";
        let run = exercise(settings, &format!("leia n ; {printing}")).run("gerar e");
        assert_eq!(run.expect(0, &[]).stderr.contains("troque os rótulos"), warns, "{printing}");
    }
}

#[test]
fn gerar_lists_the_results_and_the_outcomes_that_are_not_compared() {
    let solution = "leia n ; s ← 0 ; para i ← 1 até n faça ; imprimaln 'Item ', i ; imprima 'Preço (até agora, ', s, '): ' ; leia p ; s ← s + p ; \
        imprimaln 'Parcial: ', s ; próximo i ; imprimaln n, ' itens custam ', s ; se s > 10 então ; imprimaln 'Frete grátis' ; fim se";
    let run = exercise(
        "comparacao = \"valores\"\nignorar = [\"parcial\"]\n[entradas]\nn = \"1..3\"\np = \"1..9\"",
        solution,
    )
    .run("gerar e");
    let listed = run.stdout.split("\n\n").nth(1).unwrap();
    insta::assert_snapshot!(format!("{listed}\n{}", run.stderr));
}

#[test]
fn a_class_is_grouped_by_its_wrong_results_and_not_by_its_wording() {
    let mut desk = Desk::new();
    desk.run("novo e").expect(0, &[]);
    let ways =
        ["m", "'Média: ', m", "'A média de ', a, ' e ', b, ' é ', m", "formata(m, 2), ' de média'"];
    for (number, way) in ways.iter().enumerate() {
        let answer = |mean: &str, test: &str| {
            format!(
                "leia a, b\nm ← {mean}\nimprimaln {way}\nse {test} então\nimprimaln 'Aprovado'\nsenão\nimprimaln 'Reprovado {number}'\nfim se"
            )
        };
        desk = desk.with(&format!("turma/inteira{number}"), answer("(a + b) / 2", "m >= 6"));
        desk = desk.with(&format!("turma/maior{number}"), answer("(a + b) / 2.0", "m > 6"));
    }
    desk.run("corrigir turma --com e --html h").expect(
        1,
        &[
            "4 alunos: imprimiu 0 em vez de 0.5",
            "4 alunos: imprimiu «reprovado» em vez de «aprovado»",
        ],
    );
    let page = desk.read("h");
    let (by_results, by_repairs) = page.split_once("onsertos mais comuns").unwrap();
    assert_eq!(
        [by_results, by_repairs].map(|part| part.matches("class=\"group\"").count()),
        [2, 2]
    );
    insta::assert_snapshot!(desk.run("corrigir turma/inteira2 --com e").stdout.replace('\\', "/"));
}

#[test]
fn the_teacher_is_told_when_most_fail_on_the_pool_alone() {
    let last_of_ties = "leia a, b ; se a > b então ; imprimaln 1 ; senão ; imprimaln 2 ; fim se";
    let first_of_ties = last_of_ties.replace('>', ">=").replace(" ; ", "\n");
    let desk = exercise("[entradas]\na = \"1..99\"\nb = \"1..99\"", last_of_ties)
        .with("e/casos/um.txt", "{{2}}\n{{1}}\n1")
        .with("turma/a", last_of_ties.replace(" ; ", "\n"))
        .with("turma/b", &first_of_ties);
    assert_eq!(desk.run("corrigir turma --com e").stderr, "");
    let desk = desk.with("turma/c", &first_of_ties).with("turma/d", &first_of_ties);
    desk.run("corrigir turma --com e --html h")
        .expect(1, &["3 entregas passam em todos os casos gravados", "com 1, 1"]);
    assert!(desk.read("h").contains("O enunciado ou o gabarito pode estar errado"));
}

#[test]
fn hidden_cases_are_shown_on_request_but_never_in_the_worksheet() {
    let desk = exercise("[casos.segredo]\noculto = true", "leia n ; imprimaln 2 * n")
        .with("e/casos/segredo.txt", "{{4321}}\n8642")
        .with("turma/Ana", "leia n\nimprimaln n")
        .with("p.csv", "Identificador,Nome completo,Nota,Nota máxima,Comentários de feedback\nParticipante7,Ana,,10,\n");
    desk.run("corrigir turma --com e --mostrar-ocultos --html h --moodle p.csv --saida s.csv")
        .expect(1, &["8642"]);
    assert!(desk.read("h").contains("Entradas: 4321"));
    assert!(desk.read("s.csv").contains("caso oculto") && !desk.read("s.csv").contains("4321"));
    desk.run("corrigir turma/Ana --com e --mostrar-ocultos --vpl").expect(2, &["não dá para usar"]);
}

#[test]
fn the_solution_resolves_examples_that_give_only_values() {
    let desk = exercise("", "imprima 'Lado: ' ; leia l ; imprimaln 'Área: ', l * l")
        .with("e/casos/ex.txt", "Entrada: 3\nSaída: 9\n\nEntrada: 4\nSaída: 16");
    desk.grade("imprima 'Lado: ' ; leia l ; imprimaln 'Área: ', l + 6")
        .expect(1, &["Caso ex-2: reprovado", "Caso ex-1: aprovado"]);
    desk.with("e/casos/ex.txt", "Entrada: 3\nSaída: 8")
        .grade("leia l")
        .expect(2, &["o próprio gabarito"]);
}
