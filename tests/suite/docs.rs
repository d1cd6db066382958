//! The examples in the docs run, and do what the pages say.

use crate::support::*;

/// Each fenced block of a page, with its language.
fn fences(page: &str) -> Vec<(&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

#[test]
fn each_lesson_has_a_wrong_example_that_shows_its_code_and_a_right_one() {
    for lesson in read("docs/erros.md").split("\n## ").skip(1) {
        let (code, examples) = (&lesson[..4], fences(lesson));
        let [(_, wrong), (_, right)] = examples[..] else { panic!("{code} needs two examples") };
        let wrong = if code == "P603" {
            format!("// opções: --max-passos 99\n{wrong}")
        } else {
            wrong.to_owned()
        };
        let stderr = run_as_commented(&wrong).stderr;
        assert_eq!(stderr.split_whitespace().nth(1), Some(format!("{code}:").as_str()), "{stderr}");
        let run = run_as_commented(right);
        assert!(
            run.status == 0 && !run.stderr.contains("peteqs explicar"),
            "{code}: {}",
            run.stderr
        );
        Desk::new().run(&format!("explicar {code}")).expect(0, &["Errado:", "Certo:"]);
    }
}

/// A `peteqs` block must run cleanly. A `saída` block right after it is what the terminal shows.
#[test]
fn the_manuals_programs_run() {
    for path in files_in("docs", "md").into_iter().filter(|path| !path.ends_with("erros.md")) {
        let page = read(&path);
        let blocks = fences(&page);
        for (at, (_, source)) in blocks.iter().enumerate().filter(|(_, block)| block.0 == "peteqs")
        {
            let run = run_as_commented(&format!("{source}// opções: --eco"));
            assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{path:?}\n{source}");
            match blocks.get(at + 1) {
                Some(("saída", shown)) => assert_eq!(run.stdout, *shown, "{path:?}"),
                Some(("mesa", shown)) => assert_eq!(
                    Desk::new().with("p", source).run("mesa p --formato markdown").stdout,
                    *shown
                ),
                _ => {}
            }
        }
    }
}

#[test]
fn the_teachers_walkthrough_works() {
    let solution = read("programs/exercicios/media/gabarito.peteqs");
    let answers: String = (1..=3).map(|number| format!("Questão {number}\n{solution}")).collect();
    let class = crate::classes::zip(&[
        ("Aluno 07_7_assignsubmission_file/ad1.txt", answers.as_bytes()),
        ("Aluno 08_8_assignsubmission_file/foto.png", b"\x89PNG"),
    ]);
    let mut desk = Desk::new()
        .with("aluno.peteqs", &solution)
        .with("execucao.txt", read("programs/exercicios/media/casos/exemplo.txt"))
        .with("turma.zip", class)
        .with(
            "planilha.csv",
            "Identificador,Nota,Nota máxima\nParticipante7,,100\nParticipante8,,100\n",
        );
    for (language, block) in fences(&read("docs/professores.md")) {
        match (language, block.strip_prefix("peteqs ")) {
            ("toml", _) => desk = desk.with("ad1/q1/exercicio.toml", block),
            ("csv", _) => {
                assert_eq!(desk.read("decisoes.csv").lines().count(), block.lines().count());
                desk = desk.with("decisoes.csv", block);
            }
            // It needs the command built for Linux, and `vpl.rs` tests it.
            ("sh", Some(command))
                if command.starts_with("vpl")
                    && !cfg!(all(target_os = "linux", target_arch = "x86_64")) => {}
            // A class is not all approved.
            ("sh", Some(command)) => {
                drop(desk.run(command).expect(command.contains("turma.zip").into(), &[]))
            }
            _ => panic!("{block}"),
        }
    }
    assert!(
        desk.read("notas.csv").ends_with("7,\"100,00\",100\r\nParticipante8,\"95,00\",100\r\n")
    );
}

#[test]
fn the_example_of_a_hand_in_gets_the_full_grade() {
    let page = read("docs/turmas.md");
    let [("toml", listing), ("entrega", hand_in)] = fences(&page)[..] else { panic!("{page}") };
    let desk =
        crate::assignments::assignment().with("ad/trabalho.toml", listing).with("a", hand_in);
    desk.run("corrigir a --com ad").expect(0, &["Total: aprovado. Nota: 10"]);
}

/// A `toml` block and a `gabarito` make an exercise. The blocks after them are answers, named by their verdict.
#[test]
fn the_examples_of_grading_get_their_verdicts() {
    let (mut desk, mut answers) = (Desk::new(), 0);
    for (language, block) in fences(&read("docs/correcao.md")) {
        match language {
            "toml" => desk = Desk::new().with("e/exercicio.toml", block),
            "gabarito" => desk = desk.with("e/gabarito.peteqs", block).generated(),
            "text" => {}
            verdict => {
                desk.grade(block)
                    .expect(i32::from(verdict != "aprovado"), &[&format!("Resultado: {verdict}")]);
                answers += 1;
            }
        }
    }
    assert_eq!(answers, 7);
}

/// Each `console` block is a command and the end of what it prints.
#[test]
fn the_examples_of_hints_and_repairs_print_what_the_page_shows() {
    let page = read("docs/consertos.md");
    let [("resposta", answer), commands @ ..] = &fences(&page)[..] else { panic!("{page}") };
    let desk = Desk::new().with("aluno.peteqs", answer);
    desk.run("novo media").expect(0, &[]);
    assert_eq!(commands.len(), 2);
    for (_, block) in commands {
        let (command, shown) = block.strip_prefix("$ peteqs ").unwrap().split_once('\n').unwrap();
        let (printed, shown) = (desk.run(command).stdout, shown.trim_start_matches("…\n"));
        assert!(!shown.is_empty() && printed.ends_with(shown), "{printed}");
    }
}

#[test]
fn links_lead_somewhere() {
    for path in [files_in("docs", "md"), vec![root().join("README.md")]].concat() {
        for link in
            read(&path).split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(
                link.starts_with("http") || path.with_file_name(link).exists() || link.is_empty(),
                "{path:?}: {link}"
            );
        }
    }
}

#[test]
fn the_source_files_that_the_docs_name_exist() {
    for path in files_in("docs", "md") {
        for quoted in read(&path).split('`') {
            let is_source = quoted.starts_with("src/")
                || quoted.starts_with("web/src/")
                || quoted.starts_with("tests/suite");
            assert!(!is_source || root().join(quoted).exists(), "{path:?}: {quoted}");
        }
    }
}
