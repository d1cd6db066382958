//! Questions whose answer is not a program.

use crate::support::*;

#[track_caller]
fn verdicts(desk: &Desk, table: &[(&str, &str)]) {
    for (answer, verdict) in table {
        let said = desk.grade(answer).stdout;
        assert!(said.contains(&format!("Resultado: {verdict}")), "{answer}\n{said}");
    }
}

#[test]
fn a_written_answer_is_judged_by_its_values() {
    let desk =
        exercise("tipo = \"escrita\"", "imprimaln 'x = ', 3, ' y = ', -5 ; imprimaln 10 / 3.0");
    verdicts(
        &desk,
        &[
            ("x = 3 y = -5 ; 3.333333333", "aprovado"),
            ("Nome: Fulana 2 ; Questão 4 ; Ele imprime 3, –5 e depois 3,33.", "aprovado"),
            ("1) 3 ; 2) -5 ; 3) 3.3", "aprovado"),
            ("Resposta: 3 5 3.33", "reprovado"),
            ("x = 3 y = -5 ; 3", "reprovado"),
            ("3 -5", "reprovado"),
            ("y = 3 x = -5 ; 3.33", "conferir"),
            ("Não imprime 3, -5 e 3.33", "conferir"),
            ("Como 10 dividido por 3 dá 3.33, sai 3 e -5", "conferir"),
            ("três, menos cinco e um terço de dez", "conferir"),
        ],
    );
    assert!(!desk.grade("1").stdout.contains("-5"));
    desk.run("link e --base x").expect(0, &["só leva o enunciado"]);
}

#[test]
fn the_message_that_is_printed_is_a_value_too() {
    let solution = "leia n ; se n > 2 então ; imprimaln 'grande ', n > 9 ; senão ; imprimaln 'pequeno' ; fim se";
    let desk = exercise("tipo = \"escrita\"", solution);
    desk.grade("grande").expect(2, &["grave a execução do enunciado"]);
    verdicts(
        &desk.with("e/casos/enunciado.txt", "{{5}}\ngrande falso"),
        &[
            ("Grande FALSO", "aprovado"),
            ("grande F", "aprovado"),
            ("pequeno falso", "reprovado"),
            ("grande verdadeiro", "reprovado"),
        ],
    );
}

#[test]
fn a_manual_question_always_goes_to_the_teacher() {
    let desk = Desk::new().with("e/exercicio.toml", "tipo = \"manual\"").generated();
    desk.grade("Porque sim.").expect(1, &["corrigida pelo professor", "em aberto, de 0 a 10"]);
}
