//! Assignments of several questions, and finding each one's answer in a text.

use serde_json::Value;

use crate::support::*;

pub const DOUBLE: &str = "leia n\nimprimaln 2 * n";
pub const SUM: &str = "leia a\nleia b\nimprimaln a + b";
/// Right on one of the two cases of its question.
pub const SQUARE: &str = "leia n\nimprimaln n * n";

/// `ad`, whose questions are worth 4 and 6.
pub fn assignment() -> Desk {
    let listing = "titulo = \"AD1\"\n[[questoes]]\npasta = \"q1\"\nvalor = 4\n[[questões]]\npasta = \"q2\"\nvalor = 6";
    Desk::new()
        .with("ad/trabalho.toml", listing)
        .with("ad/q1/enunciado.md", "Mostre o dobro do número. O trecho abaixo mostra o triplo:\n```\nleia x\nimprimaln 3 * x\n```")
        .with("ad/q1/casos/a.txt", "{{2}}\n4")
        .with("ad/q1/casos/b.txt", "{{3}}\n6")
        .with("ad/q2/casos/a.txt", "{{2}}\n{{5}}\n7")
}

pub fn submissions(run: &Run) -> Vec<Value> {
    let report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    report["entregas"].as_array().unwrap().clone()
}

/// Each question's grade; `?` if it is open, and `-` if the answer is missing.
pub fn marks(submission: &Value) -> String {
    let mark = |question: &Value| match question["nota"].as_f64() {
        None => "?".to_owned(),
        Some(0.0) if question["ausente"] == true => "-".to_owned(),
        Some(grade) => grade.to_string(),
    };
    submission["questoes"].as_array().unwrap().iter().map(mark).collect::<Vec<_>>().join(" ")
}

fn graded(desk: Desk, text: &str) -> Value {
    submissions(&desk.with("a.txt", text).run("corrigir a.txt --com ad --json")).remove(0)
}

#[test]
fn answers_are_found_by_heading_or_by_the_cases_that_they_fit() {
    let statement =
        "Mostre o dobro do número. O trecho abaixo mostra o triplo:\nleia x\nimprimaln 3 * x\n";
    let texts = [
        ("4 6", format!("Aluno 07\n****QUESTÃO 1****\n{DOUBLE}\n****QUESTÃO 2****\n{SUM}")),
        ("2 6", format!("// Questão 2\n{SUM}\n// Questão 1\n{SQUARE}")),
        ("4 6", format!("{SUM}\n\n{DOUBLE}")),
        ("4 6", format!("Questão 1\n{statement}\n{DOUBLE}\nQuestão 2\n{SUM}")),
        ("4 6", format!("Questão 1\n{DOUBLE}\nA outra:\n{SUM}")),
        ("4 0", format!("{DOUBLE}\n\nAgora a soma.\n\nleia a, b\nse a então\nimprimaln a")),
        ("4 6", format!("1)\nleia n\nPágina 1 de 2\nimprimaln 2 * n\n2)\n{SUM}")),
        ("- 6", format!("Questão 1\n{statement}\nQuestão 2\n{SUM}")),
        ("4 -", format!("1) {DOUBLE}\n2) Não consegui fazer esta questão a tempo.")),
        ("4 -", DOUBLE.to_owned()),
        ("2 6", format!("{SQUARE}\n{SUM}")),
        ("4 6", format!("Questão 1\nQuestão 2\n{DOUBLE}\n\n{SUM}")),
        (
            "4 6",
            format!("Questão 1\n{statement}\nQuestão 2\nSome.\nRESPOSTAS\n1.\n{DOUBLE}\n2.\n{SUM}"),
        ),
        (
            "4 6",
            format!(
                "Questão 1\nLeio o número:\nleia n\n\nE mostro o dobro:\nimprimaln 2 * n\nQuestão 2\n{SUM}"
            ),
        ),
    ];
    for (expected, text) in texts {
        assert_eq!(marks(&graded(assignment(), &text)), expected, "{text}");
    }
}

#[test]
fn what_only_a_person_can_tell_is_left_open_with_its_reason() {
    let texts = [
        (
            "? 6",
            "mais de uma versão",
            format!("Questão 1\n{SQUARE}\nOu então:\n{DOUBLE}\nQuestão 2\n{SUM}"),
        ),
        ("? ?", "pôs na questão 2", format!("Questão 1\n{SUM}\nQuestão 2\n{DOUBLE}")),
        (
            "? 6",
            "não é um comando",
            format!("Questão 1\nleia n\nagora vem a conta\nimprimaln 2 * n\nQuestão 2\n{SUM}"),
        ),
        (
            "? 6",
            "não um programa",
            format!("Questão 1\nn = int(input())\nprint(2 * n)\nQuestão 2\n{SUM}"),
        ),
        ("? ?", "sem título que não passa", "leia n\nx ← (n\nimprimaln x".to_owned()),
        (
            "? 6",
            "texto no meio",
            format!("Questão 1\nLeio um valor:\nleia x\n\nDepois:\n{DOUBLE}\nQuestão 2\n{SUM}"),
        ),
        (
            "? 6",
            "pode estar aqui",
            format!("Questão 2\n{SUM}\nA outra está em https://example.org/q1"),
        ),
        ("? ?", "nenhum programa", "Segue o meu trabalho.".to_owned()),
    ];
    for (expected, reason, text) in texts {
        let submission = graded(assignment(), &text);
        assert_eq!(marks(&submission), expected, "{text}");
        assert!(
            submission["questoes"][0]["motivo"].as_str().unwrap().contains(reason),
            "{submission}"
        );
    }
}

#[test]
fn a_report_shows_each_version_where_it_is() {
    let text = format!(
        "Aluno 07\nQuestão 1\n{SQUARE}\nOu então:\n{DOUBLE}\nQuestão 2\nleia a, b\nimprimaln a - b\n"
    );
    let desk = assignment().with("a.txt", &text);
    insta::assert_snapshot!(desk.run("corrigir a.txt --com ad").expect(1, &[]).stdout);
    let question = &graded(desk, &text)["questoes"][0];
    assert_eq!(
        [&question["versoes"][0]["texto"], &question["versoes"][1]["texto"]],
        [SQUARE, DOUBLE]
    );
}

#[test]
fn a_question_may_have_a_file_of_its_own() {
    let desk = assignment()
        .with("t/ana/Questao 2.txt", SUM)
        .with("t/ana/Questao 1.txt", "leia n\nimprimaln n +")
        .with("t/bia/q1.txt", DOUBLE)
        .with("t/bia/q2.png", b"\x89PNG")
        .with("t/caio/q1.txt", DOUBLE)
        .with("t/caio/q1.png", b"\x89PNG")
        .with("t/davi_q1.txt", SQUARE)
        .with("t/davi_q2.txt", SUM);
    let class = submissions(&desk.run("corrigir t --com ad --json"));
    assert_eq!(class.iter().map(marks).collect::<Vec<_>>(), ["0 6", "4 ?", "4 -", "2 6"]);
    assert_eq!(class[0]["questoes"][1]["arquivo"], "t/ana/Questao 2.txt");
    assert_eq!(marks(&submissions(&desk.run("corrigir t/ana --com ad --json"))[0]), "0 6");
}

#[test]
fn one_exercise_finds_its_answer_too() {
    let desk = assignment()
        .with("t/named.txt", format!("Aluno 07\nPolo Centro\n\n{DOUBLE}"))
        .with("t/both.txt", format!("Questão 1\n{SQUARE}\nQuestão 2\n{SUM}"))
        .with("t/slip.txt", "Aluno 08\n\nleia n\nimprimaln 2 *");
    let class = submissions(&desk.run("corrigir t --com ad/q1 --json"));
    assert_eq!(class.iter().map(marks).collect::<Vec<_>>(), ["5", "10", "0"]);
    assert_eq!(class[2]["casos"][0]["linha"], 4);
}

#[test]
fn a_valid_program_is_not_cut_at_its_comments() {
    for (first, second) in [("// 1", "// 2"), ("// Questão 1", "// Questão 2")] {
        let desk = assignment().with("a", format!("{first}\nleia n\n\n{second}\nimprimaln 2 * n"));
        desk.run("corrigir a --com ad/q1").expect(0, &[]);
    }
}

#[test]
fn a_hand_in_full_of_endless_programs_is_given_up() {
    let desk = assignment().with(
        "a",
        "Outra:\nleia n\nenquanto n > 0 faça\nn ← n + 1\nfim enquanto\nimprima n\n".repeat(30),
    );
    desk.run("corrigir a --com ad").expect(1, &["parei de executá-los"]);
}

#[test]
fn written_and_manual_answers_are_the_text_under_their_heading() {
    let desk = || {
        assignment()
            .with("ad/q1/exercicio.toml", "tipo = \"escrita\"")
            .with("ad/q1/gabarito.peteqs", "imprimaln 6 * 7")
            .with("ad/q2/exercicio.toml", "tipo = \"manual\"")
    };
    let submission =
        graded(desk(), "Nome: Aluno 07\n1ª questão (valor 4,0): 42\n2ª questão\nPorque sim.");
    assert_eq!(
        (marks(&submission).as_str(), &submission["questoes"][1]["texto"]),
        ("4 ?", &"Porque sim.".into())
    );
    assert_eq!(marks(&graded(desk(), "Questão 1\nResposta: 41\nQuestão 2\n")), "0 -");
    let excuses = "Questão 1\nNão sei bem, mas deu 42 aqui.\nQuestão 2\nNão consegui lembrar o nome, mas o para conta.";
    assert_eq!(marks(&graded(desk(), excuses)), "? ?");
    assert_eq!(marks(&graded(desk(), "Questão 1\nNão consegui.\nQuestão 2\nNão sei.")), "- -");
    let only_function = assignment()
        .with("ad/q1/exercicio.toml", "principal = \"p.peteqs\"")
        .with("ad/q1/p.peteqs", "leia n\nimprimaln f(n)")
        .with("ad/q2/exercicio.toml", "tipo = \"manual\"");
    let answer = "Questão 1\nfunção f(entradas: n)\ninício\nresultado ← 2 * n\nfim";
    assert_eq!(marks(&graded(only_function, answer)), "4 -");
    assert_eq!(marks(&graded(desk(), "42\nPorque sim.")), "? ?");
}

#[test]
fn a_student_tries_the_file_that_they_will_send() {
    let desk = Desk::new()
        .with("ad.txt", format!("Aluno 07\nQuestão 1\n{DOUBLE}\nQuestão 3\nimprima (1\nimprima 2"));
    assert_eq!(desk.run("ad.txt --questao 1 -e 4").expect(0, &[]).stdout, "4\n8\n");
    desk.run("ad.txt").expect(2, &["--questao 1: de «leia n» a «imprimaln 2 * n»", "--questao 3"]);
    desk.run("ad.txt --questao 2").expect(2, &["questões 1 e 3"]);
    desk.run("verificar ad.txt --consertar")
        .expect(1, &["questão 1: nenhum problema", "ad.txt:6", "não mexe"]);
    desk.run("verificar ad.txt --json").expect(1, &["\"questao\": 3"]);
    desk.run("fluxograma ad.txt --questao 1").expect(0, &["<svg"]);
}

#[test]
fn an_assignment_works_wherever_an_exercise_does() {
    let desk = Desk::new();
    desk.run("novo ad --questoes 3").expect(0, &["peteqs gerar ad"]);
    assert!(desk.read("ad/trabalho.toml").ends_with("pasta = \"q3\"\nvalor = 4\n"));
    desk.run("gerar ad").expect(0, &["Questão 3", "q3"]);
    let links =
        desk.run("link ad/trabalho.toml --base p.html").expect(0, &["Questão 2: p.html#v1."]);
    assert_eq!(links.stdout.lines().count(), 3);
    let solution = desk.read("ad/q1/gabarito.peteqs");
    assert_eq!(graded(desk, &solution.repeat(3))["nota"], 10.0);
}

#[test]
fn mistakes_in_the_listing_are_reported_at_their_line() {
    let listings = [
        "formato = 2",
        "titulo = \"AD\"",
        "[questoes]\npasta = \"q1\"",
        "[[questoes]]\nvalor = 3",
        "[[questoes]]\npasta = \"q1\"\nvalor = 3\n[[questoes]]\npasta = \"q2\"",
        "[[questoes]]\npasta = \"q9\"",
        "[[questoes]]\npasta = \"q1\"\nvalor = 2,5",
        "[[questoes]]\npasta = \"q1\"\nvalr = 2",
        "[[questoes]]\npasta = \"q1\"\nvalor = -1",
        "[[questoes]]\npasta = \"q1\"\n[[questoes]]\npasta = \"q1/\"",
    ];
    let said = listings.map(|text| {
        assignment().with("ad/trabalho.toml", text).run("gerar ad").expect(2, &[]).stderr
    });
    insta::assert_snapshot!(said.concat().replace('\\', "/"));
}

#[test]
fn a_zip_of_the_folder_serves_as_the_folder_does() {
    let desk = assignment().with("a.txt", format!("{SQUARE}\n{SUM}"));
    let expected = desk.run("corrigir a.txt --com ad --json").stdout;
    let names =
        ["trabalho.toml", "q1/enunciado.md", "q1/casos/a.txt", "q1/casos/b.txt", "q2/casos/a.txt"];
    let zip = |wrapper: &str, names: &[&str]| {
        let mut files: Vec<(String, String)> = names
            .iter()
            .map(|name| (format!("{wrapper}{name}"), desk.read(&format!("ad/{name}"))))
            .collect();
        files.push(("__MACOSX/x/exercicio.toml".into(), "?".into()));
        crate::classes::zip(&Vec::from_iter(
            files.iter().map(|(name, text)| (&**name, text.as_bytes())),
        ))
    };
    let zips = [
        ("flat.zip", zip("", &names)),
        ("deep.ZIP", zip("2026\\AD 1/", &names)),
        ("unlisted.zip", zip("", &names[1..])),
        ("incomplete.zip", zip("ad/", &names[..4])),
        ("other.zip", zip("", &names[1..2])),
        ("cut.zip", zip("", &names)[..200].to_vec()),
    ];
    let desk = zips.into_iter().fold(desk, |desk, (name, bytes)| desk.with(name, bytes));
    for name in ["flat.zip", "deep.ZIP"] {
        assert_eq!(desk.run(&format!("corrigir a.txt --com {name} --json")).stdout, expected);
    }
    desk.run("link flat.zip --base p.html").expect(0, &["Questão 2: p.html#v1."]);
    desk.run("gerar flat.zip").expect(2, &["Descompacte-o"]);
    desk.run("corrigir a.txt --com flat.zip --csv flat.zip").expect(2, &["seria perdido"]);
    for (name, why) in [
        ("unlisted.zip", "mais de um exercício"),
        ("incomplete.zip", "não encontrei a pasta `incomplete.zip/ad/q2`"),
        ("other.zip", "não tem um trabalho"),
        ("cut.zip", "não é um zip válido"),
    ] {
        desk.run(&format!("corrigir a.txt --com {name}")).expect(2, &[why]);
    }
}
