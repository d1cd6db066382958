//! A fix keeps what the student wrote, and where several are possible none is chosen for them.

use crate::support::*;

/// The file after `verificar --consertar`.
fn mended(source: &str) -> String {
    let desk = Desk::new().with("p.peteqs", source);
    desk.run("verificar --consertar p.peteqs");
    desk.read("p.peteqs")
}

#[test]
fn the_command_shows_the_lines_that_it_changed() {
    let desk = Desk::new().with("p.peteqs", "x ← leia('?')\r\nimprimaln x\r\nimprimaln x % 2\r\n");
    let changes = "-   1 │ x ← leia('?')\n+   1 │ imprima '?'\n+   2 │ leia x\n\
        -   3 │ imprimaln x % 2\n+   4 │ imprimaln x mod 2\n";
    desk.run("verificar --consertar p.peteqs").expect(0, &[changes]);
}

#[test]
fn no_fix_loses_a_comment() {
    for (source, expected) in [
        ("x ← leia {c} ('?')\n", "imprima '?'\nleia x {c}\n"),
        ("x {a} ← {a} leia('?' {a}, '!') // d\n", "imprima '?' {a}, '!'\nleia x {a} {a} // d\n"),
        ("x ← leia /* c */\n", "leia x { c }\n"),
        ("  x ← leia( // c\n'?') { d\n}\n", "  // c\n  imprima '?'\n  leia x { d\n}\n"),
        ("x ← leia('a', // c\n'b')\n", "imprima ('a', // c\n'b')\nleia x\n"),
        ("{ a\n} x ← leia( # c\n'?')\n", "{ a\n} x ← leia( # c\n'?')\n"),
    ] {
        assert_eq!(mended(source), expected);
    }
}

/// The likeliest fix of the program's first message, and all of its fixes.
fn fixes_of(source: &str) -> (Option<String>, Vec<String>) {
    let run = Desk::new().with("p.peteqs", source).run("verificar --json p.peteqs");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let [first, ..] = &report["diagnosticos"].as_array().unwrap()[..] else { panic!("{report:#}") };
    let all = serde_json::from_value(first["correcoes"].clone()).unwrap();
    (first["correcao"].as_str().map(str::to_owned), all)
}

#[test]
fn only_indentation_tells_where_a_block_ends() {
    let flat = "leia n\ns ← 0\nse n < 0 então\nn ← 0\ns ← s + n\nimprimaln s\n";
    let places = ["n ← 0\nfim se", "s ← s + n\nfim se", "imprimaln s\nfim se"];
    assert_eq!(fixes_of(flat), (None, places.map(String::from).to_vec()));
    assert_eq!(mended(flat), flat);

    let (likeliest, all) = fixes_of(&flat.replace("\nn ← 0", "\n  n ← 0"));
    assert_eq!((likeliest.unwrap().as_str(), all.len()), ("  n ← 0\nfim se", 3));

    let one_place = "para i ← 1 até 2 faça\nse i > 1 então\nimprima i { c\n}\npróximo i\n";
    assert_eq!(fixes_of(one_place).0.unwrap(), "imprima i\nfim se { c");
}

#[test]
fn either_of_two_blocks_may_be_the_open_one() {
    let source = "leia a\nse a > 0 então\na ← 1\nse a > 1 então\na ← 2\na ← 3\nfim se\na ← 4\n";
    let after: Vec<String> =
        fixes_of(source).1.iter().map(|fix| fix.replace("\nfim se", "")).collect();
    assert_eq!(after, ["a ← 1", "a ← 2", "a ← 3", "a ← 4"]);
}

#[test]
fn a_missing_bracket_gets_each_place_that_means_something_else() {
    let cases: [(&str, &[&str]); 13] = [
        ("imprima (a + b / 2.0", &["imprima (a + b) / 2.0", "imprima (a + b / 2.0)"]),
        ("imprima a + b) / 2.0", &["imprima (a + b) / 2.0", "imprima a + b / 2.0"]),
        ("imprima raiz(a + b", &["imprima raiz(a) + b", "imprima raiz(a + b)"]),
        ("imprima 2 * (a + b + 1", &["imprima 2 * (a + b) + 1", "imprima 2 * (a + b + 1)"]),
        ("imprima 2 * (a + b", &["imprima 2 * (a + b)"]),
        ("imprima raiz a + b)", &["imprima raiz(a + b)"]),
        ("a ← abs a)", &["a ← abs(a)"]),
        ("imprima a > 1) e (b > 2)", &["imprima (a > 1) e (b > 2)"]),
        ("imprima (a > 1) e b > 2)", &["imprima (a > 1) e (b > 2)"]),
        ("imprima(a, b", &["imprima(a, b)"]),
        ("imprima (a + b))", &["imprima (a + b)"]),
        ("imprima (a > b + 1", &["imprima (a > b + 1)"]),
        ("imprima (a > 1 e (b < 2)", &["imprima (a > 1) e (b < 2)"]),
    ];
    for (line, expected) in cases {
        let (likeliest, all) = fixes_of(&format!("leia a, b\n{line}\n"));
        assert_eq!(all, expected, "{line}");
        assert_eq!(likeliest.is_some(), expected.len() == 1, "{line}");
    }
}

#[test]
fn a_plus_beside_a_quoted_text_joins_and_its_fix_prints_the_same() {
    let start = "// digite: 007\n// digite: Ana\nleia t, nome\nn ← 2\nx ← t * 1.5\ns ← 'a'\n";
    for (line, fixed, output) in [
        ("imprima 'Total: ' + n", "imprima 'Total: ', n", "Total: 2"),
        ("imprima('x='+x+'!')", "imprima('x=', x, '!')", "x=10.5!"),
        ("imprima n + x + ' reais'", "imprima n + x, ' reais'", "12.5 reais"),
        ("imprima s + n + '.'", "imprima s, n, '.'", "a2."),
        ("imprima nome + ': ' + n * 2", "imprima nome, ': ', n * 2", "Ana: 4"),
        ("imprima 't' + t", "imprima 't', t", "t7"),
        ("imprima 'a' {c} + (n + 1)", "imprima 'a' {c} , (n + 1)", "a3"),
        ("imprima tamanho('t' + t)", "imprima tamanho('t' + texto(t))", "4"),
        ("imprima ('n' + n) + s", "imprima ('n' + texto(n)) + s", "n2a"),
    ] {
        let source = format!("{start}{line}\n");
        let (before, after) = (run_as_commented(&source), mended(&source));
        assert_eq!((before.status, before.stdout.as_str()), (0, output), "{line}");
        assert_eq!(before.stderr.matches("Aviso P510").count(), 1, "{line}");
        assert_eq!(after, format!("{start}{fixed}\n"));
        assert_eq!(run_as_commented(&after).expect(0, &[]).stdout, output, "{fixed}");
    }
}

#[test]
fn a_plus_that_is_no_slip_stays_what_it_was() {
    let typed = "// digite: dez\n// digite: 5\nleia a, b\n";
    run_as_commented(&format!("{typed}imprima a + 1")).expect(1, &["P703"]);
    run_as_commented(&format!("{typed}imprima a + b + ' anos'")).expect(1, &["P703"]);
    run_as_commented(&format!("// opções: --estrito\n{typed}imprima 'b' + b")).expect(1, &["P701"]);
    assert_eq!(run_as_commented(&format!("{typed}imprima 'Olá, ' + a")).stderr, "");
    let ambiguous = "a ← 3\nimprima 'Soma: ' + a + 4\n";
    assert_eq!(mended(ambiguous), ambiguous);
}

#[test]
fn words_for_calling_and_returning_are_slips_and_still_names() {
    let start = "procedimento p()\ninício\nimprima 1\nfim\n";
    for call in ["chame p()", "Chamar p()", "chama procedimento p()", "chame p();"] {
        let source = format!("{start}{call}\n");
        assert_eq!(run_as_commented(&source).expect(0, &["P511"]).stdout, "1");
        assert_eq!(mended(&source), format!("{start}p()\n"));
    }
    assert_eq!(mended(&format!("{start}chame {{c}} p\n")), format!("{start}{{c}} p\n"));
    run_as_commented("chame nada").expect(1, &["P401", "`nada`"]);
    let function = "função f()\ninício\nretornar(2)\nfim\n";
    assert_eq!(mended(function), function.replace("retornar", "retorne"));
    assert_eq!(fixes_of(&format!("{start}execute p()")).0.unwrap(), "p()");

    let names = "procedimento retorna(entradas: chama)\ninício\nimprima chama\nfim\nchame ← 2\nretorna(chame)\n";
    let run = run_as_commented(names);
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("2", ""));
}

#[test]
fn each_of_several_open_blocks_gets_its_places() {
    let source =
        "leia a\nse a > 0 então\nimprima 1\nse a < 0 então\nimprima 2\nse a = 0 então\nimprima 3\n";
    assert_eq!(fixes_of(source).1, ["imprima 1\nfim se"]);
}

#[test]
fn a_join_is_mended_unasked_only_when_that_hides_nothing() {
    assert_eq!(mended("leia n\nimprima 'Total: ' + n"), "leia n\nimprima 'Total: ', n");
    for (source, first) in
        [("x ← '5' + 3", "x ← 5 + 3"), ("imprima 'Maior: ' + 3 > 2", "imprima 'Maior: ', 3 > 2")]
    {
        assert_eq!(mended(source), source);
        assert_eq!(fixes_of(source).1[0], first);
    }
}

#[test]
fn a_misspelt_name_gets_each_variable_that_it_resembles() {
    assert_eq!(
        fixes_of("leia nota1, nota2\nimprima nota1, nota2\nimprima nota").1,
        ["imprima nota1", "imprima nota2"]
    );
}
