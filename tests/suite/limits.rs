//! Just inside each limit a program runs; past it, it gets a short message.

use peteqs::{Script, compile};

use crate::support::*;

fn output(source: &str) -> String {
    let outcome = program(source).run(&Script::default());
    assert!(outcome.error.is_none(), "{}", outcome.error.unwrap());
    outcome.output
}

#[track_caller]
fn assert_refused(source: &str, code: &str) {
    let error = match compile("p", source, &step_limited(2_000_000_000)) {
        Ok(program) => program.run(&Script::default()).error.expect("it ran"),
        Err(mut errors) => errors.remove(0),
    };
    assert_eq!(error.code(), code, "{error}");
    assert!(error.to_string().len() < 4_000);
}

fn recursion(depth: usize, padding: &str) -> String {
    format!(
        "função f(n)\ninício\nresultado ← 1\nse n > 1 então\nresultado ← f(n - 1){padding} + 1\nfim se\nfim\nimprima f({depth})"
    )
}

#[test]
fn the_deepest_programs_run_on_a_small_thread() {
    let deepest = || {
        assert_eq!(output(&format!("imprima {}1{}", "(-".repeat(200), ")".repeat(200))), "1");
        assert_eq!(output(&format!("imprima 1{}", "+1".repeat(2_000))), "2001");
        assert_eq!(output(&format!("imprima {}1", "-".repeat(2_000))), "1");
        assert_eq!(
            output(&format!("{}imprima 1\n{}", "se verdadeiro\n".repeat(200), "fim\n".repeat(200))),
            "1"
        );
        assert_eq!(
            output(&format!(
                "se falso\n{}senão\nimprima 1\nfim se",
                "senão se falso\n".repeat(5_000)
            )),
            "1"
        );
        assert_eq!(
            output("v ← 1\npara i ← 1 até 200 faça\nv ← [v]\npróximo\nimprima v").len(),
            401
        );
        assert_eq!(output(&recursion(10_000, "")), "10000");
        assert_eq!(output(&recursion(10_000, &" + 0".repeat(100))), "10000");
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(deepest).unwrap().join().unwrap();
}

#[test]
fn calls_past_the_limits_are_refused() {
    assert_refused(&recursion(10_001, ""), "P711");
    assert_refused(&recursion(10_000, &" + 0".repeat(1_900)), "P713");
}

#[test]
fn sizes_are_checked_before_computing() {
    assert_refused("imprima 10 ^ 100000", "P713");
    assert_refused(&format!("imprima {}", "9".repeat(100_001)), "P713");
    assert_refused("imprima formata(1, 10 ^ 10)", "P707");
    assert_refused("v ← [1]\npara i ← 1 até 100 faça\nv ← [v, v]\npróximo\nimprima v", "P713");
    assert_refused("para x ← 1E17 até 1E18 faça\npróximo", "P706");
}

#[test]
fn memory_hogs_are_refused() {
    assert_refused("s ← 'ab'\nenquanto verdadeiro faça\ns ← s + s\nfim", "P713");
    assert_refused("para i ← 1 até 100000 faça\nv[i] ← i\nm[i] ← v\npróximo", "P713");
}

#[test]
fn memory_that_is_let_go_is_not_counted() {
    let source = "s ← 'ab'\npara i ← 1 até 20 faça\ns ← s + s\npróximo\npara i ← 1 até 100 faça\nt ← 'x' + s\npróximo\nimprima tamanho(t)";
    assert_eq!(output(source), "2097153");
    assert_eq!(
        output(
            "para i ← 1 até 500 faça\nv[1] ← w()\nv[1] ← 0\nv ← [v]\nv[1] ← 0\npróximo\nimprima v\nfunção w()\ninício\nresultado ← [1]\nfim"
        ),
        "[0]"
    );
}

#[test]
fn shared_rows_are_compared_once() {
    assert_eq!(
        output(
            "a ← [1]\nb ← [1]\npara i ← 1 até 150 faça\na ← [a, a]\nb ← [b, b]\npróximo\nimprima a = b"
        ),
        "verdadeiro"
    );
}

/// Steps count work by size, so they show a hidden copy without any timing.
#[test]
fn vectors_and_texts_are_not_copied_behind_the_scenes() {
    let source = "variáveis públicas\ng\n\
        função lê(entradas: v, i)\ninício\nresultado ← v[i]\nfim\n\
        função com(entradas: v, i)\ninício\nv[i] ← 1\nresultado ← v\nfim\n\
        procedimento põe(entradas: i saídas: v[])\ninício\nv[i] ← i\nfim\n\
        início\nn ← 20000\ns ← ''\nu ← []\npara i ← 1 até n faça\n\
        põe(i, v)\npõe(i, g)\npõe(i, m[1])\nx ← lê(v, i)\nu ← com(u, i)\ns ← s + 'é' + 'ã'\nc ← s[i]\ns[i] ← c\nw[n + 1 - i] ← i\npróximo\nfim";
    let outcome = compile("p", source, &step_limited(20_000 * 60)).unwrap().run(&Script::default());
    assert!(outcome.error.is_none(), "{}", outcome.error.unwrap());
}

#[test]
fn at_most_fifty_diagnostics_are_shown() {
    let run = Desk::new()
        .with("p", "x = 1\n".repeat(60) + "x ← \n")
        .run("p")
        .expect(1, &["Há mais 11 problemas", "Erro P201"]);
    assert_eq!(run.stderr.matches("Para saber mais").count(), 50);
}

/// A limit on steps that an exercise was written with must go on meaning the same.
#[test]
fn step_totals_stay_as_they_are() {
    for (source, steps) in [
        (
            "para i ← 1 até 100 faça ; v[i] ← i * i ; próximo ; w ← v ; w[1] ← 0.5 ; imprima v = w",
            289,
        ),
        ("s ← '' ; enquanto tamanho(s) < 300 faça ; s ← s + 'é' ; fim ; imprima s + s", 1069),
        ("f ← 1 ; para i ← 1 até 200 faça ; f ← f * i ; próximo ; imprima f mod 1000003", 1648),
        (
            "para i ← 1 até 50 faça ; imprimaln formata(randint(1, 6) / 7.0, 2), ' ', sen(i) ^ 3 ; próximo",
            1401,
        ),
        (
            "para i ← 1 até 20 faça ; para j ← 20 até 1 passo -1 faça ; m[i, j] ← i < j ; próximo ; próximo",
            970,
        ),
        (
            "função f(n) ; início ; se n < 2 então ; retorne n ; senão se n = 2 então ; retorne 1 ; fim se ; retorne f(n - 1) + f(n - 2) ; fim ; imprima f(12)",
            575,
        ),
    ] {
        let ends_within = |steps| {
            let program = compile("p", source.replace(" ; ", "\n"), &step_limited(steps)).unwrap();
            program.run(&Script::default()).error.is_none()
        };
        assert!(ends_within(steps) && !ends_within(steps - 1), "{source}");
    }
}

#[test]
fn costly_operations_take_no_more_steps_in_a_long_run() {
    let ends_within = |draws: u64, steps| {
        let source = format!("para i ← 1 até {draws} faça\nx ← randint(1, 6)\npróximo");
        compile("p", source, &step_limited(steps)).unwrap().run(&Script::default()).error.is_none()
    };
    assert!(ends_within(1_500_000, 3_000_001) && !ends_within(1_500_000, 3_000_000));
}
