//! Habits from other languages and keyboards. Each gets one message, however it is spelt.

use crate::support::*;

/// Checks that the program's one message has this code, and gives the lines as its fix leaves them.
fn only_message(source: &str, code: &str) -> String {
    let run = Desk::new().with("p.peteqs", source).run("verificar --json p.peteqs");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let [only] = &report["diagnosticos"].as_array().unwrap()[..] else {
        panic!("{source}\n{report:#}")
    };
    assert_eq!(only["codigo"], code, "{source}");
    only["correcao"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn accents_for_quotes() {
    for (line, fixed) in [
        ("imprima ¨Olá, mundo!¨", r#"imprima "Olá, mundo!""#),
        ("imprima(¨a: ¨, 1, ¨ e b¨)", r#"imprima("a: ", 1, " e b")"#),
        ("imprima ¨d'água¨", r#"imprima "d'água""#),
        ("imprima \"Olá¨", r#"imprima "Olá""#),
        ("imprima ¨Olá\"", r#"imprima "Olá""#),
        ("imprima ´´Olá´´", "imprima 'Olá'"),
        ("imprima «se não»", "imprima 'se não'"),
    ] {
        assert_eq!(only_message(line, "P103"), fixed);
    }
    assert_eq!(only_message("imprima 'd´água", "P104"), "imprima 'd´água'");
}

#[test]
fn repeating_a_number_of_times() {
    for header in ["repita 3 vezes", "Repita 3x", "repetir 3 vezes:", "faça 3 vezes", "repita 3"] {
        for closer in ["fim repita", "fimrepita", "fim", "próximo", "até i = 3", ""] {
            let source = format!("início\ni ← 1\n{header}\n  imprima i\n{closer}\nfim\n");
            assert!(only_message(&source, "P214").starts_with("para j ← 1 até 3 faça"), "{source}");
        }
    }
    only_message("repita 3 vezes imprimaln 'oi'", "P214");
    run_as_commented("repita 3 vezes\nrepita 2 vezes\nfim\nfim")
        .expect(1, &["para i ← 1 até 3", "para j ← 1 até 2"]);
    let fixed = only_message("leia n\nrepita n + 1 vezes\nimprima n\nfim_repita", "P214");
    assert_eq!(fixed, "para i ← 1 até n + 1 faça\nimprima n\npróximo i");
}

#[test]
fn codes_for_a_line_break() {
    for (line, fixed) in [
        (r"imprima \n", "imprimaln"),
        (r"imprima /n", "imprimaln"),
        (r"\n", "imprimaln"),
        (r"imprima x \n", "imprimaln x"),
        (r"imprima x /n", "imprimaln x"),
        (r"imprima('a' /n)", "imprimaln 'a'"),
        (r"imprima 'a', /n, x", "imprimaln 'a'\nimprima x"),
        (r"imprima 'a' + \n + 'b'", "imprimaln 'a'\nimprima 'b'"),
        (r"imprima \n'a'\n\n", "imprimaln\nimprimaln 'a'\nimprimaln"),
        (r#"imprimaln "a\nb: ", abs(x)"#, "imprimaln \"a\"\nimprimaln \"b: \", abs(x)"),
        (r"imprima('Total:\n', x, '\n')", "imprimaln 'Total:'\nimprimaln x"),
        (r"x ← 'a\n'", ""),
    ] {
        assert_eq!(only_message(&format!("leia x\n{line}"), "P215"), fixed, "{line}");
    }
    only_message("leia n\nimprima 'a' /n, n", "P215");
    only_message("leia x\nimprimaln x /n", "P404");
    let quiet = r"n ← 2.0
imprima 8 /n, 8/n, 'Outra? (s\n)', '(s/n)', 'C:\notas', '/\n\_'";
    assert_eq!(run_as_commented(quiet).stderr, "");
}

#[test]
fn a_name_that_cant_be_gets_one_message_and_one_fix() {
    let programs = [
        "leia N\nx ← (N + 1) / 2.0\nse N > x então\nimprimaln 'a', N\nfim se",
        "N ← 1\npara i ← 1 até N faça\nN ← N * i\npróximo i\nimprima N",
        "N ← 1\nenquanto (N < 9) e (0 < N) faça\nleia N\nfim enquanto",
        "para N ← 1 até 3 faça\nv[N] ← N\npróximo N",
        "N[1] ← 2\nimprima N[1]",
        "leia(x, N)\nimprima x - N",
        "função f(entradas: N saídas: y)\ninício\ny ← N\nresultado ← N\nfim",
    ];
    for (name, meant) in [
        ("1nota", "nota1"),
        ("1ªnota", "nota1"),
        ("nota-final", "nota_final"),
        ("valorR$", "valorR"),
        ("proximo", "proximo1"),
        ("Próximo", "Próximo1"),
    ] {
        for program in programs {
            let source = program.replace('N', name);
            let fixed = only_message(&source, "P210");
            assert!(program.replace('N', meant).contains(&fixed), "{source}\n{fixed}");
            assert_eq!(fixed.matches(meant).count(), program.matches('N').count(), "{source}");
        }
    }
    let spaced = only_message("nota final ← 1\nimprima nota final + 1", "P210");
    assert_eq!(spaced, "nota_final ← 1\nimprima nota_final + 1");
}

#[test]
fn a_bare_end_that_closed_the_loop() {
    for indent in ["", "    "] {
        for opener in ["para i ← 1 até 3 faça", "enquanto i < 3 faça"] {
            let source = format!("início\nleia i\n{opener}\n{indent}leia i\nfim\nimprima i\n");
            assert_eq!(only_message(&source, "P301"), "imprima i\nfim");
        }
    }
}

#[test]
fn two_values_on_one_line_for_two_reads() {
    for typed in ["3 4", "3, 4", "3;4", "7,5 8,5"] {
        let program = "leia a\nleia b\nimprima a + b";
        run_as_commented(&format!("// digite: {typed}\n{program}")).expect(1, &["na mesma linha"]);
        run_as_commented(&format!("// digite: {typed}\n// digite: 4\n{program}"))
            .expect(1, &["um valor por linha"]);
        run_as_commented(&format!("// digite: {typed}\n// digite: {typed}\n{program}"))
            .expect(0, &["Aviso P703"]);
        assert_eq!(
            run_as_commented(&format!("// digite: {typed}\nleia a\nimprima 'a' + a")).stderr,
            ""
        );
    }
}

#[test]
fn a_percentage_is_never_mended_into_a_remainder() {
    for sum in [
        "s * 10% + s",
        "s + 10% - 5",
        "s + 10%-5",
        "10% s",
        "20%(s)",
        "7.5 % s",
        "'%d' % s",
        "10% (s + 1)",
        "s * s % - 1",
        "s - 10 % s",
        "s+15%S",
        "s - (10 % s)",
        "s - 10 % (s)",
        "v[s] - 10 % v[s]",
        "v[s] + (5 % v[s]) + 1",
    ] {
        let source = format!("leia s\nv ← [s]\nimprimaln {sum}\nimprimaln v\n");
        assert_eq!(only_message(&source, "P503"), "", "{sum}");
        let desk = Desk::new().with("p.peteqs", &source);
        desk.run("verificar --consertar p.peteqs").expect(0, &["porcentagem"]);
        desk.run("formatar p.peteqs");
        assert_eq!(only_message(&desk.read("p.peteqs"), "P503"), "", "{sum}");
    }
    for sum in ["s % 2", "s%2", "10%s", "10 % s", "17% 5", "s % -3", "s - s % 10", "1 + 10 % s"] {
        assert!(only_message(&format!("leia s\nimprimaln {sum}"), "P503").contains("mod"), "{sum}");
    }
    for sum in ["(m + n % m) % m", "(m - (n % m)) % m", "(m + n % m) mod m"] {
        let desk = Desk::new().with("p.peteqs", format!("leia m\nleia n\nimprimaln {sum}\n"));
        desk.run("verificar --consertar p.peteqs");
        assert!(desk.read("p.peteqs").contains(&sum.replace('%', "mod")), "{sum}");
    }
}

#[test]
fn braces_around_a_block_or_a_vector() {
    for block in [
        "se x = 2 então {\n  imprimaln 'dois'\n}\nfim se",
        "se x = 1 {\n  imprimaln 'a'\n}\nimprimaln 'b'",
        "se (x = 1)\n{\n  imprimaln 'a';\n}\nsenão\n{\n  imprimaln 'b';\n}",
        "se x = 1 { imprimaln 'a' }",
        "para i ← 1 até 3 faça {\n  x += i\n}\npróximo i",
        "enquanto x < 3 faça {\n  x ← x + 1\n  se x = 2 {\n    imprimaln x\n  }\n}",
    ] {
        assert_eq!(only_message(&format!("leia x\n{block}\n"), "P105"), "");
    }
    assert_eq!(only_message("v ← {1, 2, 3}\nimprima v", "P105"), "v ← [1, 2, 3]");
    for comment in [
        "{ imprima o valor }\n",
        "{ como em C++ }\n",
        "{\ncaso positivo;\n}\nimprima x\n",
        "{ leia x }\nimprima x\n",
        "\n{\nimprima 1\n}\nimprima x\n",
    ] {
        let source = format!("leia x\nse x = 1 então {comment}fim se\n");
        Desk::new().with("p", source).run("verificar p").expect(0, &["nenhum problema"]);
    }
}

#[test]
fn a_block_in_a_comment_hides_no_other_blocks_mistake() {
    run_as_commented(
        "x ← 1\nse x > 5 então\n{ imprima x }\nfim se\nenquanto x < 3 faça\nx ← x + 1",
    )
    .expect(1, &["falta o `fim enquanto`"]);
}

#[test]
fn a_loop_that_ends_in_enquanto() {
    let looping = |opener, closer| format!("x ← 0\n{opener}\n  x ← x + 1\n{closer}\nimprimaln x\n");
    assert_eq!(only_message(&looping("repita", "enquanto x < 3"), "P302"), "até x >= 3");
    assert_eq!(
        only_message(&looping("faça", "enquanto(x < 3) e (x <> 2)"), "P302"),
        "repita\n  x ← x + 1\naté não ((x < 3) e (x <> 2))"
    );
    assert_eq!(
        only_message(&looping("repita", "enquanto texto(x < 3)"), "P302"),
        "até não (texto(x < 3))"
    );
    only_message("x ← 0\nrepita\nenquanto x < 3\nx ← x + 1\nfim enquanto\naté x = 3", "P506");
}

#[test]
fn variables_assigned_after_a_semicolon_are_no_prose() {
    run_as_commented("x ← 3; y ← 4\nimprimaln x y").expect(1, &["imprimaln x, y"]);
}

#[test]
fn a_fix_never_removes_the_only_clue() {
    for (lines, code) in [
        ("a = b = 0", "P502"),
        ("a =+ 2", "P502"),
        ("se a > 0 faça\na ← a - 1\nfim enquanto", "P302"),
        ("a =- b", "P502"),
        ("a = a // 7", "P503"),
        ("a = (a + b) // 2", "P503"),
        ("a = 100 - {2 * b} + 5", "P105"),
        ("para i ← 1 até a faça\npara i ← 1 até b faça\nimprima i\npróximo j\npróximo i", "P608"),
    ] {
        let desk = Desk::new().with("p.peteqs", format!("leia a, b\n{lines}\nimprima a, b\n"));
        for command in ["verificar --consertar p.peteqs", "formatar p.peteqs"] {
            desk.run(command);
            only_message(&desk.read("p.peteqs"), code);
        }
    }
    for line in ["a=-2", "a = -b", "a = b == 0", "a = b // 7", "a = b // cópia", "a = {novo} -b"] {
        let desk = Desk::new().with("p.peteqs", format!("leia a, b\n{line}\nimprima a, b\n"));
        desk.run("verificar --consertar p.peteqs").expect(0, &["nenhum problema"]);
    }
}
