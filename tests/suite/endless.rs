//! Loops that are proved never to end, and those that only look so.

use peteqs::{Script, compile};

use crate::support::*;

/// In `source`, ` ; ` ends a line.
fn run(source: &str) -> Run {
    Desk::new().with("p", source.replace(" ; ", "\n")).run("p --max-passos 400000 --semente 1")
}

#[test]
fn a_loop_in_which_nothing_changes_is_stopped() {
    for (source, why) in [
        (
            "i ← 1 ; n ← 3 ; enquanto i <= n faça ; se i > 1 então ; i ← i + 1 ; fim se ; fim",
            "`i` e `n` não mudam mais",
        ),
        (
            "x ← 0 ; repita ; x ← (x + 2) mod 10 ; até x = 5",
            "`x` repete o seu valor a cada 5 voltas",
        ),
        (
            "x ← 0 ; repita ; x ← (x + 2) mod 200 ; até x = 5",
            "`x` repete o seu valor a cada 100 voltas",
        ),
        ("enquanto verdadeiro faça ; fim", "que não tem saída"),
        (
            "v ← [2, 1] ; enquanto v[1] < 5 faça ; v ← [v[2], v[1]] ; fim",
            "`v` repete o seu valor a cada 2",
        ),
        (
            "s ← 'ab' ; t ← 0 ; enquanto s <> '' faça ; s ← substring(s, 1, 2) ; t ← 1 - t ; fim",
            "`s` não muda mais",
        ),
        (
            "i ← 1 ; enquanto i <= 9 faça ; i ← 1 ; i ← i + 1 ; fim",
            "`i` termina toda volta com o mesmo valor",
        ),
        ("n ← 10 ^ 30 ; enquanto n > 0 faça ; n ← n + 0 ; fim", "`n` não muda mais"),
    ] {
        let run = run(source).expect(1, &["Erro P712: o programa está num laço infinito", why]);
        assert!(!run.stderr.contains("Aviso P712"), "{}", run.stderr);
    }
}

#[test]
fn a_loop_that_prints_or_counts_goes_on_with_a_warning() {
    for body in ["imprimaln i", "soma ← soma + i", "v[i] ← randint(1, 6)"] {
        let run = run(&format!("i ← 1 ; soma ← 0 ; enquanto i <= 3 faça ; {body} ; fim")).expect(
            1,
            &["não terminou em 400.000 passos", "É um laço infinito, em que `i` não muda mais."],
        );
        assert_eq!(run.stderr.matches("Aviso P712").count(), 1, "{}", run.stderr);
    }
    run("i ← 1 ; n ← 900 ; enquanto i > 0 faça ; n ← n - 1 ; x ← 1 / n ; fim")
        .expect(1, &["Aviso P712", "Erro P705"]);
}

#[test]
fn a_loop_that_ends_is_left_alone_wherever_its_progress_hides() {
    let counting = "variáveis públicas ; n ; função conta() ; início ; n ← n + 1 ; resultado ← n > 3000 ; fim ; \
        procedimento soma(saídas: k) ; início ; k ← k + 1 ; fim ; início ; n ← 0 ; k ← 0 ; ok ← falso";
    for looping in [
        "enquanto não conta() faça ; fim",
        "enquanto não ok faça ; ok ← conta() ; fim",
        "enquanto n < 3000 faça ; x ← conta() ; fim",
        "enquanto n < 1 faça ; k ← k + 1 ; x ← (k > 3000) e conta() ; fim",
        "enquanto não ok faça ; soma(k) ; ok ← k > 3000 ; fim",
        "enquanto verdadeiro faça ; k ← k + 1 ; se k > 3000 então ; interrompa ; fim se ; fim",
        "a ← 0 ; repita ; ok ← a > 3 ; a ← k / 1000 ; k ← k + 1 ; até ok",
        "v[1] ← 0 ; repita ; k ← k + 1 ; v[k / 1000 + 1] ← 0 ; até tamanho(v) > 3",
        "m[1, 1] ← 0 ; repita ; m[1, 1] ← m[1, 1] + 1 ; até m[1, 1] > 3000",
        "repita ; k ← k + 1 ; para i ← 3000 até k faça ; ok ← verdadeiro ; próximo ; até ok",
        "s ← '' ; repita ; s ← s + 'a' ; até tamanho(s) > 3000",
        "x ← 1.0 ; repita ; x ← x + 1E-15 ; até x > 1 + 3E-12",
        "b ← 10 ^ 30 ; repita ; b ← b + 1 ; até b > 10 ^ 30 + 3000",
        "repita ; até randint(1, 20000) = 1",
        "repita ; ok ← randint(1, 20000) = 1 ; até ok",
    ] {
        let run = run(&format!("{counting} ; {looping} ; fim")).expect(0, &[]);
        assert!(!run.stderr.contains("P712"), "{looping}\n{}", run.stderr);
    }
}

#[test]
fn a_loop_that_reads_is_never_called_endless() {
    let program = compile("p", "repita\nleia x\naté x = 0", &step_limited(100_000)).unwrap();
    let typed = std::iter::repeat_n(1, 3_000).chain([0]);
    assert!(program.run(&Script::typing(typed)).error.is_none());
}

#[test]
fn a_trace_table_that_is_cut_says_whether_more_rows_would_reach_the_end() {
    let source = "leia n\ni ← 1\nenquanto i <= n faça\nimprimaln i\nfim";
    let desk = Desk::new().with("p", source).with("q", source.replace("imprimaln i", "i ← i + 1"));
    desk.run("mesa p -e 500").expect(0, &["na linha 3 começa um laço infinito, em que `i` e `n`"]);
    desk.run("mesa q -e 500").expect(0, &["Para ver mais, use --max-linhas"]);
}
