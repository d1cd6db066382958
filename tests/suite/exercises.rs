//! Exercise folders and `gerar`.

use crate::answers;
use crate::support::*;

/// A copy of a bundled exercise with no generated cases, and the folder that it is in.
fn game(name: &str) -> (Desk, String) {
    let folder = format!("exercicios/{name}");
    let own = [
        format!("{name}.peteqs"),
        format!("{folder}/exercicio.toml"),
        format!("{folder}/enunciado.md"),
    ];
    (
        own.iter()
            .fold(Desk::new(), |desk, file| desk.with(file, read(format!("programs/{file}")))),
        folder,
    )
}

fn generated_cases_sort_the_answers(name: &str, extra_right: &[String]) -> String {
    let (mut desk, folder) = game(name);
    assert_eq!(desk.run(&format!("gerar {folder}")).expect(0, &[]).stderr, "");
    let cases = |folder: &std::path::Path| -> Vec<String> {
        files_in(folder.join("casos").to_str().unwrap(), "txt")
            .iter()
            .filter(|path| path.to_str().unwrap().contains("gerado-"))
            .map(read)
            .collect()
    };
    let generated = cases(&desk.path(&folder));
    assert!(
        generated == cases(&root().join("programs").join(&folder)),
        "run `peteqs gerar programs/{folder}`"
    );

    let extra = extra_right.iter().map(|source| ("extra".to_owned(), source.clone()));
    for (kind, answers) in [
        ("right", answers::right(name).into_iter().chain(extra).collect()),
        ("wrong", answers::wrong(name)),
    ] {
        desk = answers
            .iter()
            .fold(desk, |desk, (file, source)| desk.with(&format!("{kind}/{file}.peteqs"), source));
    }
    desk.run(&format!("corrigir right --com {folder}")).expect(0, &[]);
    let wrong = grades(&desk.run(&format!("corrigir wrong --com {folder} --json")).expect(1, &[]));
    assert!(wrong.values().all(|(verdict, _)| verdict == "reprovado"), "{wrong:?}");
    generated.concat()
}

#[test]
fn the_dice_cases() {
    let cases = generated_cases_sort_the_answers("dados", &[]);
    for reached in [
        "acertou 3 dado",
        "tem 10 fichas.\nEm qual",
        "quer apostar? {{10}}\n{{#sorteio",
        "fichas acabaram",
    ] {
        assert!(cases.contains(reached), "{reached}");
    }
}

#[test]
fn the_marble_cases() {
    generated_cases_sort_the_answers("bolinhas", &[]);
}

#[test]
fn the_tic_tac_toe_cases() {
    assert!(
        !generated_cases_sort_the_answers(
            "velha",
            &[crate::games::tic_tac_toe_with_one_diagonal()]
        )
        .contains("secundária")
    );
}

#[test]
fn a_new_exercise_works_and_gerar_touches_only_its_own_files() {
    let mut desk = Desk::new();
    desk.run("novo m").expect(0, &["peteqs gerar m"]);
    desk.run("novo m").expect(2, &["já existe"]);
    desk.run("corrigir m/gabarito.peteqs --com m").expect(0, &["13 de 13"]);
    desk = desk
        .with("m/casos/gerado-98.txt", "{{")
        .with("m/casos/gerado-meu.txt", "{{1}}\n{{1}}\n1 reprovado");
    insta::assert_snapshot!(desk.run("gerar m").expect(0, &[]).stdout.replace('\\', "/"));
    assert!(
        !desk.path("m/casos/gerado-98.txt").exists()
            && desk.path("m/casos/gerado-meu.txt").exists()
    );
    for (answers, status, result) in [
        (answers::right("media"), 0, "Resultado: aprovado"),
        (answers::wrong("media"), 1, "Resultado: reprovado"),
    ] {
        for (_, source) in answers {
            desk = desk.with("aluno", source);
            desk.run("corrigir aluno --com m").expect(status, &[result]);
        }
    }
}

#[test]
fn gerar_keeps_order_and_warns_of_what_students_cant_know() {
    let solution =
        "para i ← 1 até 3 faça\nleia v[i]\npróximo\nimprimaln 'Razão: ', v[3] / v[1], ' pronto'";
    let desk =
        Desk::new().with("e/gabarito.peteqs", solution).with("e/enunciado.md", "Escreva `razão`.");
    desk.run("gerar e").expect(2, &["gabarito.peteqs:2: falta dizer o que `leia v`"]);
    let desk = desk.with("e/exercicio.toml", "[entradas]\nv = \"0..20 crescente\"");
    let run = desk
        .run("gerar e")
        .expect(0, &["o texto 'pronto' (linha 4)", "por zero", "o valor 0 nunca foi usado"]);
    assert!(!run.stderr.contains("Razão"));
    for case in files_in(desk.path("e/casos").to_str().unwrap(), "txt") {
        assert!(
            read(case)
                .lines()
                .take(3)
                .map(|line| line.trim_matches(['{', '}']).parse::<u8>().unwrap())
                .is_sorted()
        );
    }
}

#[test]
fn mistakes_in_the_settings_are_reported_at_their_line() {
    let settings = [
        "formato = 2",
        "titulo = Média",
        "\n\ncomparacão = \"valor\"",
        "nota_maxma = 10",
        "nota_maxima = 7,5",
        "nota_maxima = 0",
        "estrito = sim",
        "estrito = 1",
        "titulo = “a”",
        "palavras = \"sim\"",
        "linhas = [\"?\"]",
        "gabarito = \"falta\"",
        "titulo = \"a\"\ntitulo = \"b\"",
        "[entradas]\nn = \"9..1\"",
        "[entradas]\nn = 1..9",
        "[entradas]\nestrito = true",
        "[casos.um]\npezo = 2",
        "[casos.un]\npeso = 2",
        "[casos.um]\npeso = 0",
        "cor = 1",
        "tipo = \"texto\"",
        "ordem = \"qualquer\"",
        "execucoes = -1",
        "proibe = [\"vetores\"]",
        "exige = [\"laço para\"]",
        "fornecido = \"casos/um.txt\"",
    ];
    let report = |text: &str| {
        let desk = Desk::new()
            .with("p", "imprima 1")
            .with("e/casos/um.txt", "1")
            .with("e/exercicio.toml", text);
        format!(
            "{text:?}\n{}",
            desk.run("corrigir p --com e").expect(2, &[]).stderr.replace('\\', "/")
        )
    };
    insta::assert_snapshot!(settings.map(report).join("\n"));
}

#[test]
fn the_solution_resolves_plain_cases_and_must_pass_them() {
    let solution = "imprima 'Lados? '\nleia n\nimprimaln 'Saiu ', randint(1, n)";
    let desk =
        Desk::new().with("e/gabarito.peteqs", solution).with("e/casos/a.txt", "Lados? 6\nSaiu 4");
    let desk = desk
        .with("certo", "leia n\nimprima randint(1, n)")
        .with("sorte", "leia n\nimprima randint(0, n)");
    desk.run("corrigir certo --com e --comparacao valores").expect(0, &[]);
    desk.run("corrigir sorte --com e --comparacao valores")
        .expect(1, &["Resultado: reprovado", "Sorteios: 0", "nenhum sorteio do gabarito"]);
    desk.with("e/casos/b.txt", "Lados? 6\nSaiu 7")
        .run("corrigir certo --com e")
        .expect(2, &["o próprio gabarito", "b.txt"]);
}

#[test]
fn draws_that_are_not_compared_give_no_room_for_luck() {
    let game = |test: &str| {
        format!(
            "a ← randint(1, 6)\nb ← randint(1, 6)\nimprimaln a, ' ', b\nse {test} então\nimprimaln 'VENCEU'\nfim se"
        )
    };
    let desk = Desk::new()
        .with("e/gabarito.peteqs", game("a + b = 7"))
        .with("e/casos/a.txt", "3 4\nVENCEU")
        .with("de_novo", game("randint(1, 6) + randint(1, 6) = 7"))
        .with("moeda", "se randint(1, 6) = 1 então\nimprimaln 'VENCEU'\nfim se");
    desk.run("corrigir e/gabarito.peteqs --com e --linhas VENCEU").expect(0, &[]);
    desk.run("corrigir de_novo --com e --linhas VENCEU").expect(1, &["conferir", "4 sorteios"]);
    desk.run("corrigir moeda --com e --linhas VENCEU").expect(1, &["conferir", "precisa de 2"]);
}

#[test]
fn generated_cases_expose_a_maximum_that_starts_from_zero() {
    let largest = |start: &str| {
        format!(
            "para i ← 1 até 4 faça\nleia v[i]\npróximo\nm ← {start}\npara i ← 1 até 4 faça\nse v[i] > m então\nm ← v[i]\nfim se\npróximo\nimprima m"
        )
    };
    let desk = Desk::new()
        .with("e/gabarito.peteqs", largest("v[1]"))
        .with("e/exercicio.toml", "[entradas]\nv = \"-20..60\"")
        .with("p", largest("0"));
    desk.run("gerar e").expect(0, &[]);
    desk.run("corrigir p --com e").expect(1, &["reprovado"]);
}

#[test]
fn weights_hints_and_hidden_cases() {
    let settings = "nota_maxima = 100\n[casos.a]\npeso = 3\n[casos.três]\noculto = true\ndica = \"E os grandes?\"";
    let desk = Desk::new()
        .with("e/exercicio.toml", settings)
        .with("e/casos/a.txt", "{{2}}\n4")
        .with("e/casos/três.txt", "{{4321}}\n8642");
    let desk = desk.with("p", "leia n\nimprima n * n");
    for option in ["", "--json", "--vpl"] {
        let run =
            desk.run(&format!("corrigir p --com e --html h --csv c {option}")).expect(1, &["75"]);
        let everything = [run.stdout, desk.read("h"), desk.read("c")].concat();
        assert!(
            everything.contains("E os grandes?")
                && !everything.contains("4321")
                && !everything.contains("8642")
        );
    }
}

#[test]
fn the_teachers_main_block_runs_the_students_subprograms() {
    let function = |body: &str| {
        format!(
            "variáveis públicas\nchamadas\nfunção dobro(entradas: n)\ninício\nresultado ← {body}\nfim\n"
        )
    };
    let desk = Desk::new()
        .with(
            "e/exercicio.toml",
            "principal = \"teste.peteqs\"\nestrito = true\n[entradas]\nnúmero = \"-3..3\"",
        )
        .with(
            "e/teste.peteqs",
            "variáveis públicas\nk\ninício\nk ← 2 ^ 1\nleia número\nimprimaln dobro(número)\nfim",
        )
        .with("e/gabarito.peteqs", function("2 * n"))
        .with("certo", function("k * n") + "início\nimprma 'meu teste'\nfim")
        .with("errado", function("n / 0"))
        .with("outro", function("2 * n").replace("dobro", "duplica"));
    desk.run("gerar e").expect(0, &[]);
    desk.run("corrigir certo --com e").expect(0, &[]);
    desk.run("corrigir errado --com e").expect(1, &["errado:5:13"]);
    desk.run("corrigir outro --com e").expect(1, &["teste.peteqs:6:11"]);
}

#[test]
fn a_line_of_the_teachers_main_block_is_never_passed_off_as_the_answers() {
    let functions = |body: &str| {
        format!(
            "função f(entradas: n)\ninício\nresultado ← g(n)\nfim\nfunção g(entradas: n)\ninício\nresultado ← {body}\nfim\n"
        )
    };
    let desk = Desk::new()
        .with("e/exercicio.toml", "principal = \"teste.peteqs\"\n[entradas]\nn = \"0..3\"")
        .with("e/teste.peteqs", "leia n\nimprimaln f(6 / n)")
        .with("e/gabarito.peteqs", functions("n"))
        .with("errado", functions("n / 0"));
    desk.run("gerar e").expect(0, &["para na linha 2 do programa de teste:"]);
    desk.run("corrigir errado --com e").expect(
        1,
        &["`g`, chamado na linha 3\n", "`f`, chamado na linha 2 do programa de teste\n"],
    );
}

#[test]
fn a_mistake_in_the_ignored_main_block_never_hides_one_in_a_subprogram() {
    let function =
        |line: &str| format!("função dobro(entradas: n)\ninício\nresultado ← 2 * n\n{line}\nfim\n");
    let desk = Desk::new()
        .with("e/exercicio.toml", "principal = \"teste.peteqs\"")
        .with("e/teste.peteqs", "imprima dobro(4)")
        .with("e/casos/um.txt", "8")
        .with(
            "comentário",
            function("resultado ← n + * 3") + "início\nimprima dobro(2) { teste\nfim",
        )
        .with("repetido", "início\nse ← 1\nfim\n".to_owned() + &function("se ← 2"))
        .with("inofensivo", "início\nse ← 1\nfim\n".to_owned() + &function(""));
    desk.run("corrigir comentário --com e").expect(1, &["P105", "reprovado"]);
    desk.run("corrigir repetido --com e").expect(1, &["P210", "reprovado"]);
    desk.run("corrigir inofensivo --com e").expect(0, &["aprovado"]);
}

#[test]
fn a_broken_main_block_is_the_teachers_mistake_and_fails_no_student() {
    Desk::new()
        .with("e/exercicio.toml", "principal = \"teste.peteqs\"")
        .with("e/teste.peteqs", "imprima dobro(4")
        .with("e/casos/um.txt", "8")
        .with("certo", "função dobro(entradas: n)\ninício\nresultado ← 2 * n\nfim")
        .run("corrigir certo --com e")
        .expect(2, &["o programa principal do exercício tem um erro", "teste.peteqs:1:14"]);
}
