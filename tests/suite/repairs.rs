//! Repairs, as teachers and students meet them: diffs, hints and credit.

use serde_json::{Value, json};

use crate::support::*;

const MEAN: &str = "leia a, b ; m ← (a + b) / 2.0 ; imprimaln m ; se m >= 6 então ; imprimaln 'aprovado' ; senão ; imprimaln 'reprovado' ; fim se";

/// `novo`'s exercise as `e`, with `mostrar_conserto` set so.
fn mean_exercise(shows_repair: bool) -> Desk {
    let desk = Desk::new();
    desk.run("novo e").expect(0, &[]);
    let settings = desk.read("e/exercicio.toml").replace("= false", &format!("= {shows_repair}"));
    desk.with("e/exercicio.toml", settings)
}

fn mean_with(edits: &[(&str, &str)]) -> String {
    edits
        .iter()
        .fold(MEAN.to_owned(), |text, (old, new)| text.replacen(old, new, 1))
        .replace(" ; ", "\n")
}

fn entry(desk: &Desk, answer: &str, flags: &str) -> Value {
    std::fs::write(desk.path("aluno"), answer.replace(" ; ", "\n")).unwrap();
    let run = desk.run(&format!("corrigir aluno --com e --json {flags}"));
    serde_json::from_str::<Value>(&run.stdout).expect(&run.stderr)["entregas"][0].clone()
}

fn summaries(entry: &Value) -> Vec<&str> {
    let edits = entry["conserto"]["edicoes"].as_array().into_iter().flatten();
    edits.map(|edit| edit["resumo"].as_str().unwrap()).collect()
}

#[test]
fn a_repair_keeps_the_students_text_and_names_their_lines() {
    let answer = "// minha\r\nLEIA A, B\r\nM<-A+B/2.0 { média }\r\nIMPRIMALN M\r\nSE M>6 ENTÃO\r\n\tIMPRIMALN 'aprovado'\r\nSENÃO\r\n\tIMPRIMALN 'reprovado'\r\nFIM SE\r\n";
    let entry = entry(&mean_exercise(false), answer, "--consertos");
    let repair = &entry["conserto"];
    assert_eq!(
        repair["programa"],
        answer.replace("A+B", "(A+B)").replace("M>6", "M>=6").replace('\r', "")
    );
    let edit =
        |at: usize| ["linha", "antes", "depois"].map(|key| repair["edicoes"][at][key].clone());
    assert_eq!(edit(0), [json!(3), json!("M<-A+B/2.0 { média }"), json!("M<-(A+B)/2.0 { média }")]);
    assert_eq!(edit(1), [json!(5), json!("SE M>6 ENTÃO"), json!("SE M>=6 ENTÃO")]);
    assert_eq!((&entry["veredito"], &entry["nota"]), (&json!("reprovado"), &json!(8.0)));
    assert_eq!(entry["questoes"][0]["conserto"], *repair);
}

#[test]
fn each_kind_of_mistake_is_one_edit() {
    let settings = "comparacao = \"valores\"\n[entradas]\nn = \"1..5\"\nx = \"-9..9\"";
    let solution = "leia n ; soma ← 0 ; para i ← 1 até n faça ; leia x ; soma ← soma + x ; se (i = 1) ou (x > maior) então ; maior ← x ; fim se ; próximo i ; imprimaln 'Soma: ', soma ; imprimaln 'Maior: ', maior";
    let desk = exercise(settings, solution).generated();
    for (old, new, summary) in [
        ("x > maior", "x < maior", "`<` deveria ser `>`"),
        (") ou (", ") e (", "`e` deveria ser `ou`"),
        ("soma + x", "soma - x", "`-` deveria ser `+`"),
        ("soma + x", "soma + i", "uma variável está no lugar de outro valor"),
        ("soma + x", "x", "o valor é trocado em vez de acumulado"),
        ("soma ← 0", "soma ← 1", "o valor inicial `1` deveria ser `0`"),
        ("até n", "até n - 1", "o laço começa ou termina no lugar errado"),
        ("leia x ; soma ← soma + x", "soma ← soma + x ; leia x", "os comandos estão fora de ordem"),
        ("; soma ← soma + x", "; soma ← 0 ; soma ← soma + x", "há um comando a mais"),
        ("maior ← x", "x ← maior", "dois valores estão trocados"),
        (
            "; soma ← soma + x ; se (i = 1) ou (x > maior) então",
            "; se (i = 1) ou (x > maior) então ; soma ← soma + x",
            "um comando está no bloco errado",
        ),
    ] {
        assert_eq!(summaries(&entry(&desk, &solution.replace(old, new), "--consertos")), [summary]);
    }
    let from_zero = solution
        .replace("(i = 1) ou (x > maior)", "x > maior")
        .replace("leia n", "leia n ; maior ← 0");
    assert_eq!(
        summaries(&entry(&desk, &from_zero, "--consertos")),
        ["o valor inicial está errado ou falta"]
    );
}

#[test]
fn a_forgotten_line_or_a_repeated_slip_is_one_edit_and_earns_credit() {
    let digits = "leia n ; s ← 0 ; enquanto n > 0 faça ; s ← s + n mod 10 ; n ← n / 10 ; fim enquanto ; imprimaln 'Soma: ', s";
    let least = "leia n ; leia b ; leia c ; m ← n ; se b < m então ; m ← b ; fim se ; se c < m então ; m ← c ; fim se ; imprimaln m";
    let function = "função soma(entradas: k) ; início ; t ← 0 ; para i ← 1 até k faça ; t ← t + i ; próximo i ; resultado ← t ; fim ; início ; leia n ; imprimaln soma(n) ; fim";
    let cells = "para i ← 1 até 3 faça ; leia n[i] ; próximo i ; imprimaln (n[1] + n[3]) / 5.0";
    let grades = "leia n ; se n > 30 então ; imprimaln 'A' ; senão se n > 20 então ; imprimaln 'B' ; senão ; imprimaln 'C' ; fim se";
    let leap = "leia n ; se ((n mod 2 = 0) e (n mod 4 <> 0)) ou (n mod 16 = 0) então ; imprimaln 'A' ; senão ; imprimaln 'B' ; fim se";
    let lowest = "para i ← 1 até 4 faça ; leia n[i] ; próximo i ; m ← 99 ; para j ← 1 até 4 faça ; se n[j] < m então ; m ← n[j] ; fim se ; próximo j ; imprimaln m";
    let sums = "leia n ; f[1] ← 1 ; f[2] ← 2 ; para i ← 3 até n + 2 faça ; f[i] ← f[i - 1] + f[i - 2] ; próximo i ; imprimaln f[n + 2]";
    let pairs = "leia n ; a ← 2 ; b ← 5 ; para i ← 1 até n faça ; c ← a + b ; a ← b ; b ← c ; próximo i ; imprimaln a";
    let fare = "leia n ; se n <= 10 então ; imprimaln n * 3 + 7 ; senão se (n > 10) e (n <= 20) então ; imprimaln n * 4 + 7 ; senão ; imprimaln n * 6 + 7 ; fim se";
    type Slip<'s> = (&'s [(&'s str, &'s str)], &'s str);
    let slips: [(&str, &[Slip]); 10] = [
        (
            digits,
            &[
                (&[("n ← n / 10 ; ", "")], "falta o comando que faz o laço avançar"),
                (&[("', s", "s'")], "uma variável ficou dentro das aspas"),
            ],
        ),
        (
            least,
            &[
                (&[("leia c ; ", "")], "falta um `leia`"),
                (&[(" ; imprimaln m", "")], "falta imprimir um resultado"),
                (&[("m ← b", "b ← m"), ("m ← c", "c ← m")], "dois valores estão trocados"),
            ],
        ),
        (
            function,
            &[
                (&[("resultado ← t ; ", "")], "a função não entrega o seu `resultado`"),
                (&[("resultado ←", "imprimaln")], "a função não entrega o seu `resultado`"),
                (&[("função soma", "função total")], "erro P401"),
            ],
        ),
        (
            cells,
            &[(&[("[", "("), ("]", ")")], "erro P201"), (&[("5.0", "2")], "`2` deveria ser `5.0`")],
        ),
        (
            grades,
            &[
                (&[("'", "")], "um texto ficou sem aspas"),
                (
                    &[
                        ("30 então ; imprimaln 'A'", "20 então ; imprimaln  'B'"),
                        ("20 então ; imprimaln 'B'", "30 então ; imprimaln 'A'"),
                    ],
                    "os casos do `se` estão fora de ordem",
                ),
            ],
        ),
        (
            lowest,
            &[
                (&[("leia n[i]", "leia n")], "falta a posição, entre colchetes"),
                (&[("m ← n[j]", "n[j] ← m")], "dois valores estão trocados"),
                (&[("n[j]", "n[i]")], "uma variável está no lugar de outro valor"),
            ],
        ),
        (sums, &[(&[("f[i - 1] + f[i - 2]", "f[i] - 1 + f[i] - 2")], "a posição usada não")]),
        (pairs, &[(&[("c ← a + b ; ", ""), ("b ← c", "b ← a + b")], "a troca de valores")]),
        (
            fare,
            &[
                (&[(" + 7", "")], "falta um termo numa conta"),
                (&[(") e (", ") ou (")], "`ou` deveria ser `e`"),
            ],
        ),
        (leap, &[(&[(" ou (n mod 16 = 0)", "")], "uma condição deixa um caso de fora")]),
    ];
    for (solution, slips) in slips {
        let words = if solution.contains("'A'") { "palavras = [\"A\", \"B\", \"C\"]" } else { "" };
        let more = if solution == least { "b = \"1..40\"\nc = \"1..40\"" } else { "" };
        let settings = format!(
            "comparacao = \"valores\"\ndesconto_por_conserto = 1\n{words}\n[entradas]\nn = \"1..40\"\n{more}"
        );
        let desk = exercise(&settings, solution).generated();
        for (changes, summary) in slips {
            let answer =
                changes.iter().fold(solution.to_owned(), |text, (old, new)| text.replace(old, new));
            let entry = entry(&desk, &answer, "");
            assert!(
                matches!(summaries(&entry)[..], [only] if only.starts_with(summary)),
                "{answer}: {entry}"
            );
            assert_eq!(entry["nota_pelo_conserto"], 9.0, "{answer}");
        }
    }
}

#[test]
fn a_typo_is_mended_from_a_visible_case() {
    let desk = Desk::new()
        .with("e/exercicio.toml", "desconto_por_conserto = 1")
        .with("e/casos/a.txt", "{{3}}\nPerímetro: 12");
    let entry = entry(&desk, "leia l ; imprimaln 'Perimeto: ', 4 * l", "");
    assert_eq!(entry["conserto"]["edicoes"][0]["depois"], "imprimaln 'Perímetro: ', 4 * l");
    assert_eq!(entry["nota"], 9.0);
}

#[test]
fn of_two_repairs_of_one_size_the_plainer_wins() {
    let entry =
        entry(&mean_exercise(false), &mean_with(&[("(a + b) / 2.0", "a + b / 2"), ("6", "7")]), "");
    assert_eq!(entry["conserto"]["programa"], mean_with(&[]));
    assert!(summaries(&entry).contains(&"faltam parênteses"), "{entry}");
    assert_eq!(entry["nota"], 7.0);
}

#[test]
fn two_slips_in_a_short_program_earn_credit_and_another_exercises_answer_does_not() {
    let settings = "comparacao = \"valores\"\ndesconto_por_conserto = 1\n[entradas]\nn = \"3..12\"";
    let solution = "leia n ; f ← 1 ; para i ← 1 até n faça ; f ← f * i ; próximo i ; imprimaln f";
    let desk = exercise(settings, solution).generated();
    let from_zero = solution.replace("f ← 1", "f ← 0");
    assert_eq!(entry(&desk, &from_zero.replace("f * i", "f * n"), "")["nota"], 8.0);
    assert_eq!(entry(&desk, &from_zero.replace('*', "+"), "").get("nota_pelo_conserto"), None);
}

#[test]
fn a_hint_quotes_the_line_as_the_student_wrote_it() {
    let desk = mean_exercise(false).with("aluno", mean_with(&[("(a + b) / 2.0", "(a - b / 2.0")]));
    let hints = desk.run("corrigir aluno --com e --dica 9").expect(1, &["2 │ m ← (a - b / 2.0\n"]);
    assert!(!hints.stdout.contains("não é a única"), "{}", hints.stdout);
}

#[test]
fn a_summary_lists_the_edits_from_the_top_down() {
    // The closer is mended first, since nothing runs without it.
    let desk = mean_exercise(false);
    entry(&desk, &mean_with(&[(">=", ">"), (" ; fim se", "")]), "");
    desk.run("corrigir aluno --com e --consertos")
        .expect(1, &["Conserto (linha 4: `>` deveria ser `>=`; linha 7: "]);
}

#[test]
fn a_slip_in_a_line_may_hide_one_in_the_blocks() {
    let answer = mean_with(&[(">=", "=>"), (" ; fim se", "")]);
    let entry = entry(&mean_exercise(false), &answer, "");
    assert_eq!(entry["conserto"]["programa"].as_str().unwrap().trim_end(), mean_with(&[]));
}

#[test]
fn a_count_is_mended_to_add_one_and_its_missing_start_is_shown_where_it_is_used() {
    let solution = "leia n ; c ← 0 ; para i ← 1 até n faça ; leia x ; se x > 5 então ; c ← c + 1 ; fim se ; próximo i ; imprimaln c";
    let settings = "comparacao = \"valores\"\n[entradas]\nn = \"1..5\"\nx = \"1..9\"";
    let desk = exercise(settings, solution).generated();
    let repair = &entry(&desk, &solution.replace("c + 1", "c + x"), "--consertos")["conserto"];
    assert_eq!(repair["edicoes"][0]["depois"], "c ← c + 1");
    entry(&desk, &solution.replace("c ← 0 ; ", ""), "");
    desk.run("corrigir aluno --com e --dica 2").expect(1, &["olhe a linha 5"]);
}

#[test]
fn the_runs_decide_where_a_closer_goes() {
    let solution =
        "leia n ; se n < 0 então ; n ← -n ; imprimaln 'troquei' ; fim se ; n ← n + 1 ; imprimaln n";
    let desk =
        exercise("desconto_por_conserto = 1\n[entradas]\nn = \"-9..9\"", solution).generated();
    let entry = entry(&desk, &solution.replace("fim se ; ", ""), "");
    assert_eq!(entry["conserto"]["programa"], solution.replace(" ; ", "\n"));
    assert_eq!((&entry["nota_pelos_casos"], &entry["nota"]), (&json!(0.0), &json!(9.0)));
    desk.run("corrigir aluno --com e --dica 3")
        .expect(1, &["P301", "olhe a linha 4", "ainda faz parte do bloco"]);
}

#[test]
fn credit_is_the_greater_grade_and_is_off_unless_set() {
    let desk = mean_exercise(false);
    let three = mean_with(&[("a, b", "a b"), ("2.0", "2"), (">=", ">")]);
    desk.grade(&three).expect(
        1,
        &[
            "Nota pelos casos: 0. Pelo conserto, com 3 mudanças: 10 − 3 × 1 = 7.",
            "reprovado (0 de 13 casos). Nota: 7 ",
        ],
    );
    let four = three.replace("a + b", "a - b");
    assert_eq!(entry(&desk, &four, "--consertos")["conserto"], Value::Null);

    let settings = desk.read("e/exercicio.toml");
    let desk = desk.with("e/exercicio.toml", settings.replace("conserto = 1", "conserto = 9"));
    let boundary = entry(&desk, &mean_with(&[(">=", ">")]), "");
    assert_eq!(
        (&boundary["nota"], &boundary["nota_pelo_conserto"]),
        (&boundary["nota_pelos_casos"], &json!(1.0))
    );

    let desk = desk.with("e/exercicio.toml", settings.replace("desconto_por", "# "));
    assert_eq!(entry(&desk, &three, "--consertos")["nota"], 0.0);
    assert!(entry(&desk, &three, "").get("conserto").is_none());
    let desk = desk.with("e/exercicio.toml", settings.replace("conserto = 1", "conserto = 0"));
    desk.grade(MEAN).expect(2, &["apague a linha"]);
}

#[test]
fn an_empty_or_unrelated_program_earns_nothing_however_short_the_exercise() {
    let settings = "comparacao = \"valores\"\ndesconto_por_conserto = 1\nmostrar_conserto = true\n[entradas]\nn = \"3..99\"";
    let desk = exercise(settings, "leia n ; imprimaln 2 * n").generated();
    for answer in [
        "",
        "início ; fim",
        "imprimaln 'Olá'",
        "leia n ; imprimaln n",
        "leia n ; imprimaln 0",
        "leia n ; imprimaln n * n",
        "leia c ; imprimaln c * 9 / 5 + 32",
        "leia n ; x ← 1 + 2 * 3 - 4 * 5 + 6 - 7 + 8 ; imprimaln n + 1",
        "leia n ; imprimaln (n + 1",
    ] {
        let entry = entry(&desk, answer, "--consertos");
        assert!(entry["nota"] == 0.0 || entry["nota"].is_null(), "{answer}: {entry}");
        assert!(entry.get("nota_pelo_conserto").is_none(), "{answer}");
    }
    desk.grade("leia n ; imprimaln n").expect(1, &["boa parte da solução"]);
    let hints = desk.run("corrigir aluno --com e --dica 9").stdout;
    assert!(!hints.contains("assim o programa passa"), "{hints}");
    desk.grade("leia n ; imprimaln 'Dobro: ' 2 * n").expect(1, &["Nota: 9 "]);
}

#[test]
fn a_repair_must_keep_to_the_exercises_rules() {
    let settings = "comparacao = \"valores\"\ndesconto_por_conserto = 1\nexige = [\"para\"]\n[entradas]\nn = \"1..30\"";
    let solution = "leia n ; s ← 0 ; para i ← 1 até n faça ; s ← s + i ; próximo i ; imprimaln s";
    let desk = exercise(settings, solution).generated();
    assert_eq!(
        entry(&desk, "leia n ; imprimaln n * (n - 1) / 2", "--consertos")["conserto"],
        Value::Null
    );
}

#[test]
fn hints_come_one_at_a_time_and_show_the_edit_only_if_allowed() {
    let wrong = mean_with(&[(">=", ">")]);
    let desk = mean_exercise(false).with("aluno", &wrong);
    let first = desk
        .run("corrigir aluno --com e --dica")
        .expect(1, &["Dica 1 de 3", "Entradas: ", "--dica 2"]);
    assert!(
        !first.stdout.contains("inha 4") && !first.stdout.contains("Dica 2"),
        "{}",
        first.stdout
    );
    for flags in ["", "--dica 9", "--vpl", "--vpl --consertos"] {
        let run = desk.run(&format!("corrigir aluno --com e {flags}")).expect(1, &[]);
        assert!(!run.stdout.contains(">= 6"), "{flags}: {}", run.stdout);
    }
    let sheet = "Identificador,Nota,Nota máxima,Comentários de feedback\nParticipante7,,100,\n";
    let desk = desk.with("t/Ana_7_assignsubmission_file/a.txt", &wrong).with("p.csv", sheet);
    desk.run("corrigir t --com e --consertos --moodle p.csv --saida n.csv").expect(1, &[">= 6"]);
    let comment = desk.read("n.csv");
    assert!(
        comment.contains("100 − 1 × 10 = 90") && comment.contains("Dica 2: em `m &gt; 6`"),
        "{comment}"
    );
    assert!(!comment.contains("&gt;="), "{comment}");

    let desk = mean_exercise(true).with("aluno", &wrong).with("certo", mean_with(&[]));
    insta::assert_snapshot!(
        ["--dica 4", "--vpl"]
            .map(|flags| desk.run(&format!("corrigir aluno --com e {flags}")).stdout)
            .join("\n")
    );
    desk.run("corrigir certo --com e --dica").expect(0, &["não precisa de dica"]);
    desk.run("corrigir certo aluno --com e --dica").expect(2, &["uma entrega de cada vez"]);
    desk.run("corrigir --dica aluno --com e").expect(2, &["antes de --dica"]);
}

#[test]
fn a_hint_gives_away_neither_a_hidden_case_nor_the_solution() {
    let settings = "comparacao = \"valores\"\nexecucoes = 0\n[casos.segredo]\noculto = true\n[entradas]\nn = \"0..9\"";
    let desk =
        exercise(settings, "leia n ; se n > 4321 então ; n ← n - 777 ; fim se ; imprimaln n")
            .with("e/casos/a.txt", "{{1}}\n1")
            .with("e/casos/segredo.txt", "{{98765}}\n97988")
            .with("aluno", "leia n\nse n > 4321 então\nn ← n - 700\nfim se\nimprimaln n");
    for flags in ["--dica 9", "--vpl"] {
        let run = desk.run(&format!("corrigir aluno --com e {flags}"));
        let run = run.expect(1, &["caso oculto", "linha 3", "palpite"]);
        assert!(
            ["98765", "97988", "777"].iter().all(|secret| !run.stdout.contains(secret)),
            "{}",
            run.stdout
        );
    }

    // Even a teacher who shows the edits has not shown what only a hidden case has.
    let desk = desk.with("e/exercicio.toml", format!("mostrar_conserto = true\n{settings}"));
    desk.run("corrigir aluno --com e --dica 9").expect(1, &["n ← n - 777"]);
    let desk = desk.with("e/casos/segredo.txt", "{{4321}}\n4321");
    let desk = desk.with("aluno", "leia n\nse n > 4000 então\nn ← n - 777\nfim se\nimprimaln n");
    let desk = desk.with("e/casos/b.txt", "{{4322}}\n3545");
    let run = desk.run("corrigir aluno --com e --dica 9").expect(1, &["linha 2"]);
    assert!(!run.stdout.contains("4321"), "{}", run.stdout);
}

#[test]
fn a_class_is_grouped_by_repair_in_every_output() {
    let desk = mean_exercise(false)
        .with("t/Ana", mean_with(&[(">=", ">")]))
        .with(
            "t/Bia",
            mean_with(&[(">=", ">"), ("2.0", "2")]).replace("imprimaln m", "imprimaln '<b>', m"),
        )
        .with("t/Caio", mean_with(&[(" ; fim se", "")]))
        .with("t/Davi", "imprima 'não sei'")
        .with("t/Eva", mean_with(&[]));
    let run = desk.run("corrigir t --com e --consertos --html h --csv c").expect(1, &[]);
    insta::assert_snapshot!(run.stdout);
    let page = desk.read("h");
    assert!(
        page.contains("<b>2 alunos</b>: <code>&#62;</code> deveria ser <code>&#62;=</code>")
            && !page.contains("'<b>'"),
        "{page}"
    );
    let sheet = desk.read("c");
    assert!(
        sheet.contains(";Conserto\r\n") && sheet.contains(";linha 4: `>` deveria ser `>=`\r\n"),
        "{sheet}"
    );
}

#[test]
fn in_an_assignment_the_discount_follows_the_questions_worth() {
    let hand_in = format!(
        "Fulano\n\nQuestão 1\n{}\n\nQuestão 2\n{}",
        mean_with(&[]),
        mean_with(&[(">=", "<")])
    );
    let desk = Desk::new().with("aluno", &hand_in);
    desk.run("novo e --questoes 2").expect(0, &[]);
    let entry = entry(&desk, &hand_in, "--consertos");
    let repair = &entry["questoes"][1]["conserto"];
    assert_eq!((&entry["nota"], &repair["edicoes"][0]["linha"]), (&json!(9.5), &json!(17)));
    assert_eq!(repair["programa"].as_str().unwrap().trim_end(), mean_with(&[]));
    assert_eq!(entry["questoes"][0]["conserto"], Value::Null);
}
