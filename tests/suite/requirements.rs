//! `exige`, `proibe` and `fornecido`.

use crate::support::*;

const LOOP: &str = "leia n ; s ← 0 ; para i ← 1 até n faça ; s ← s + i ; próximo i ; imprimaln s";
const FORMULA: &str = "leia n ; imprimaln n * (n + 1) / 2";
const RECURSIVE: &str = "função soma(entradas: n) ; início ; resultado ← 0 ; se n > 0 então ; resultado ← n + soma(n - 1) ; fim se ; fim";

fn sum_exercise(rule: &str) -> Desk {
    let solution = format!("{RECURSIVE} ; início ; leia n ; imprimaln soma(n) ; fim");
    exercise(rule, &solution).with("e/casos/um.txt", "{{4}}\n10")
}

#[test]
fn what_is_required_must_run() {
    let desk = sum_exercise("exige = [\"para\"]");
    desk.grade(LOOP).expect(0, &["1 de 1"]);
    desk.grade(FORMULA).expect(1, &["Caso exige para: reprovado", "não usa", "1 de 2", "Nota: 5 "]);
    desk.grade(&format!("{FORMULA} ; para i ← 1 até 0 faça ; próximo i"))
        .expect(1, &["linha 3 nunca chega a ser executado"]);

    let desk = sum_exercise("exige = [\"Recursao\", \"função\", \"soma\"]");
    desk.grade(&format!("{RECURSIVE} ; início ; leia n ; imprimaln soma(n) ; fim")).expect(0, &[]);
    desk.grade(&format!("{RECURSIVE} ; início ; {FORMULA} ; fim")).expect(1, &["1 de 4"]);
    sum_exercise("exige = [\"somma\"]").grade(LOOP).expect(2, &["Você quis dizer `soma`?"]);
}

#[test]
fn what_is_forbidden_is_named_with_its_line() {
    let desk = sum_exercise("proibe = [\"para\", \"vetor\", \"abs\", \"recursão\"]");
    desk.grade(FORMULA).expect(0, &[]);
    desk.grade(LOOP).expect(1, &["proíbe `para`, e o programa usa na linha 3"]);
    desk.grade(&format!("{FORMULA} ; v[1] ← abs(n)"))
        .expect(1, &["proíbe `vetor`", "proíbe `abs`", "1 de 3"]);
    desk.grade(&format!("{RECURSIVE} ; início ; leia n ; imprimaln soma(n) ; fim"))
        .expect(1, &["proíbe `recursão`"]);
    // A text is no vector, and to write one's own `abs` is not to use ours.
    desk.grade(&format!("função abs(x) ; início ; resultado ← x ; fim ; início ; t ← 'ab' ; t[1] ← t[abs(2)] ; {FORMULA} ; fim")).expect(0, &[]);
}

#[test]
fn provided_subprograms_serve_until_the_answer_has_its_own() {
    let provided = "função dobro(entradas: x)\ninício\nresultado ← 2 * x\nfim\nprocedimento escreva(entradas: x)\ninício\nimprimaln 6 / x\nfim";
    let desk = exercise("fornecido = \"prontos.peteqs\"", "leia n ; imprimaln dobro(n)")
        .with("e/prontos.peteqs", provided)
        .with("e/casos/um.txt", "{{4}}\n8");
    desk.grade("leia n ; imprimaln dobro(n)").expect(0, &[]);
    let own = "função dobro(entradas: x) ; início ; resultado ← x ; fim ; início ; leia n ; imprimaln dobro(n) ; fim";
    desk.grade(own).expect(1, &["imprimiu algo diferente", "-e 4 --fornecido"]);

    let desk = desk.with("p", "escreva(dobro(1))\nescreva(0)");
    desk.run("verificar p").expect(1, &["dobro"]);
    desk.run("verificar p --fornecido e/prontos.peteqs").expect(0, &["nenhum problema"]);
    assert_eq!(
        desk.run("p --fornecido e/prontos.peteqs").expect(1, &["prontos.peteqs:7"]).stdout,
        "3\n"
    );
    desk.run("mesa p --formato markdown --fornecido e/prontos.peteqs")
        .expect(1, &["|  | · resultado ← 2 \\* x"]);
    desk.with("e/prontos.peteqs", provided.replace("2 * x", "2 *"))
        .grade("leia n")
        .expect(2, &["fornecidos tem um erro"]);
}
