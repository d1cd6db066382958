//! `mesa`, `fluxograma` and `formatar`. Their properties are tested beside them, in `src/view`.

use crate::support::*;

fn trace(source: &str, options: &str, columns: usize) -> Run {
    let desk = Desk::new().with("p", source);
    let mut command = desk.command(&format!("mesa p {options}"));
    command.env("COLUMNS", columns.to_string());
    finish(command, b"")
}

fn lesson(name: &str) -> String {
    read(format!("programs/exemplos/{name}.peteqs"))
}

#[test]
fn trace_tables() {
    let sum = "leia n\nsoma ← 0\ni ← 1\nenquanto i <= n faça\n    soma ← soma + i\n    i ← i + 1\nfim enquanto\nimprimaln 'soma: ', soma";
    let vector = "v ← [5, 3]\npara i ← 1 até 2 faça\n    se (v[i] > 4) ou (i = 9) então\n        v[12] ← v[i]\n    fim se\npróximo i";
    insta::assert_snapshot!("trace_loop", trace(sum, "-e 2", 120).expect(0, &[]).stdout);
    insta::assert_snapshot!("trace_vector", trace(vector, "", 120).stdout);
    insta::assert_snapshot!("trace_recursion", trace(&lesson("recursao"), "-e 2", 140).stdout);
    insta::assert_snapshot!(
        "trace_outputs",
        trace(&lesson("subprogramas"), "--variaveis h,m,total,horas", 160).stdout
    );
}

#[test]
fn a_trace_fits_the_screen_and_says_where_it_was_cut() {
    for columns in [60, 80, 100] {
        let table = trace(&read("programs/dados.peteqs"), "-e 1 -e 1 -e 0 --semente 1", columns)
            .expect(0, &["sorteio"])
            .stdout;
        assert!(table.lines().all(|line| line.chars().count() <= columns), "{table}");
    }
    let endless = trace("enquanto verdadeiro faça\nfim enquanto", "", 80);
    assert_eq!(endless.expect(0, &["laço infinito"]).stdout.matches("enquanto").count(), 200);
    let long = "para i ← 1 até 1000 faça\npróximo";
    trace(long, "", 80).expect(0, &["cortada em 200 linhas"]);
    trace(long, "--max-linhas 3", 80).expect(0, &["cortada em 3 linhas"]);
    trace("x ← 7\ny ← x / 0", "", 80).expect(1, &["x ← 7", "P705"]);
    trace("soma ← 7", "--variaveis sona", 80).expect(2, &["`soma`"]);
}

#[test]
fn traces_for_handouts_keep_text_as_text() {
    let source = "x ← -2.5 * 1\nimprima '=1+1 | <b>'";
    let [markdown, csv] =
        ["markdown", "csv"].map(|format| trace(source, &format!("--formato {format}"), 80).stdout);
    insta::assert_snapshot!(markdown + &csv.replace('\u{feff}', "\n(BOM)"));
}

#[test]
fn the_flowcharts_in_the_docs_are_current() {
    for game in ["dados", "bolinhas", "velha"] {
        let svg = Desk::new()
            .with("p", read(format!("programs/{game}.peteqs")))
            .run("fluxograma p")
            .stdout;
        assert!(
            svg == read(format!("docs/img/{game}.svg")),
            "run `peteqs fluxograma programs/{game}.peteqs --saida docs/img/{game}.svg`"
        );
    }
}

#[test]
fn a_flowchart_escapes_text_and_can_show_one_module() {
    let desk =
        Desk::new().with("p", "procedimento mostra\ninício\nimprima '</text>&\u{1}'\nfim\nmostra");
    let svg =
        desk.run("fluxograma p --modulo MOSTRA").expect(0, &["&lt;/text&gt;&amp;\u{fffd}"]).stdout;
    assert!(!svg.contains("Programa principal"));
    desk.run("fluxograma p --modulo outro").expect(2, &["principal e mostra"]);
    desk.run("fluxograma p --saida p").expect(2, &["seria perdido"]);
}

#[test]
fn the_formatter_gives_the_courses_style() {
    let pasted = "FUNCAO Meio(inicio,fim): // média\nINICIO\nresultado=(inicio+fim)/2;\nFIM funcao\n\n\n\ninicio\nv\u{f0ac}[1,\n–2\n]\n\
        para i de 1 ate 2\nse v[i]<-1 && nao falso\n{ negativo }\nescreva(“a  b”,Meio(i,-i))\n// nada\nsenao\nfimse\nfim para\nfim";
    let desk = Desk::new().with("p", pasted);
    desk.run("formatar --conferir p").expect(1, &["não está formatado"]);
    assert_eq!(desk.read("p"), pasted);
    desk.run("formatar p").expect(0, &[]);
    insta::assert_snapshot!(desk.read("p"));
    assert_eq!(desk.typing(pasted, "fmt --ascii -").stdout, desk.read("p").replace('←', "<-"));
}

#[test]
fn a_file_with_syntax_errors_is_left_untouched() {
    let desk = Desk::new().with("a", "se 1>0\nimprima 1").with("b", windows_1252("x<-'é'\n"));
    desk.run("formatar a b").expect(1, &["P301"]);
    assert_eq!([desk.read("a"), desk.read("b")], ["se 1>0\nimprima 1", "x ← 'é'\r\n"]);
}

#[test]
fn the_bundled_programs_are_formatted() {
    for path in
        bundled().into_iter().chain([root().join("programs/exercicios/media/gabarito.peteqs")])
    {
        assert_eq!(Desk::new().typing(read(&path), "formatar -").stdout, read(&path));
    }
}

#[test]
fn a_trace_tells_apart_reals_that_print_alike() {
    let source = "x ← 0.1 + 0.2\nse (x = 0.3) ou (0.1 + 0.2 = 0.3) então\nfim se\npara i ← 0.1 até 0.3 passo 0.1 faça\nfim\nse x > 0 então\nfim se";
    Desk::new().with("p", source).run("mesa p --formato markdown").expect(
        0,
        &[
            "→ (0.30000000000000004 = 0.3) ou (0.30000000000000004 = 0.3) → falso",
            "→ 0.30000000000000004 <= 0.3 → falso",
            "→ 0.3 > 0 → verdadeiro",
        ],
    );
}

#[test]
fn a_trace_tells_apart_vectors_that_print_alike() {
    let source = "v ← [1, 0.1 + 0.2]\nw ← [1, 0.3]\nse v = w então\nfim se\nw ← [2, 0.3]\nse v = w então\nfim se";
    Desk::new().with("p", source).run("mesa p --formato markdown").expect(
        0,
        &[
            r"→ \[1, 0.30000000000000004\] = \[1, 0.3\] → falso",
            r"→ \[1, 0.3\] = \[2, 0.3\] → falso",
        ],
    );
}

#[test]
fn a_trace_for_a_handout_says_when_it_is_unfinished() {
    let desk = Desk::new().with("p", "x ← 0\nx ← 0\nimprima 1 / x");
    let last_line = |options: &str| {
        desk.run(&format!("mesa p --formato markdown {options}"))
            .stdout
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert!(
        last_line("")
            .starts_with("Tabela incompleta: o programa parou na linha 3, com o erro P705")
    );
    assert!(last_line("--max-linhas 1").ends_with("a tabela foi cortada em 1 linha."));
}
