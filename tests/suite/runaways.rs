//! Answers that never end fail at little cost, and those that are only slow keep what they earn.

use crate::runaway_answers::{SUM, SUM_SETTINGS, each_kind};
use crate::support::*;

/// The sum of 1 to `n`, with a case for each of these.
fn sum(settings: &str, inputs: &[u64]) -> Desk {
    let case = |desk: Desk, n: &u64| {
        desk.with(&format!("e/casos/{n}.txt"), format!("{{{{{n}}}}}\nSoma: {}\n", n * (n + 1) / 2))
    };
    inputs.iter().fold(exercise(settings, "leia n ; imprimaln 'Soma: ', n * (n + 1) / 2"), case)
}

#[test]
fn every_kind_fails_even_if_only_the_pool_reaches_it() {
    let only_large = SUM.replace("leia n\n", "leia n\nse n > 500 então\nn ← n + 0\nfim se\n");
    for mode in ["valores", "texto"] {
        let settings = format!(
            "max_passos = 50_000\nexecucoes = 20\n{}",
            SUM_SETTINGS.replace("valores", mode)
        );
        let mut desk = sum(&settings, &[1, 2, 3]);
        let answers =
            each_kind(SUM, "leia n").into_iter().chain(each_kind(&only_large, "n ← n + 0"));
        for (at, (_, answer)) in answers.enumerate() {
            desk = desk.with(&format!("turma/{at}.peteqs"), answer);
        }
        let grades = grades(&desk.run("corrigir turma --com e --json"));
        assert_eq!(grades.len(), 30);
        assert!(grades.values().all(|(verdict, _)| verdict == "reprovado"), "{mode}: {grades:?}");
    }
}

#[test]
fn the_whole_limit_is_paid_on_the_smallest_and_the_largest_case() {
    for mode in ["valores", "texto"] {
        let report = sum(&format!("comparacao = \"{mode}\""), &[1, 2, 3, 4, 5])
            .with("aluno", "leia n\nenquanto n <> 0 faça\nn ← n + 1\nfim")
            .run("corrigir aluno --com e --json");
        let report: serde_json::Value = serde_json::from_str(&report.stdout).unwrap();
        let cases = report["entregas"][0]["casos"].as_array().unwrap();
        let limits = ["10.000.000", "3.300.000", "3.300.000", "3.300.000", "10.000.000"];
        assert_eq!(cases.len(), limits.len());
        for (case, limit) in cases.iter().zip(limits) {
            assert!(
                case["motivo"].as_str().unwrap().contains(&format!("em {limit} passos")),
                "{case}"
            );
        }
    }
}

#[test]
fn a_slow_answer_keeps_every_case_that_it_finishes() {
    let stuck_at_zero =
        "leia n ; s ← 0 ; repita ; s ← s + n ; n ← n - 1 ; até n = 0 ; imprimaln 'Soma: ', s";
    let stuck_elsewhere =
        format!("{SUM}enquanto (n < 2) ou (n > 300000) faça ; n ← n * 2 mod 2 - abs(n) - 1 ; fim");
    let stuck_if_odd = "leia n ; s ← 0 ; i ← 0 ; enquanto i <> n faça ; s ← s + 2 * i + 3 ; i ← i + 2 ; fim ; imprimaln 'Soma: ', s";
    let with_texts = stuck_at_zero.replace("n ← n - 1", "n ← n - 1 ; t ← texto(n) + '.'");
    for (answer, inputs, grade) in [
        (stuck_if_odd, &[1, 200_000, 400_000, 400_001][..], 5.0),
        (stuck_if_odd, &[1, 20_000, 5_000_000, 5_000_001], 5.0),
        (stuck_if_odd, &[1, 2, 3, 5, 7, 9, 2_000_000, 2_000_001], 2.5),
        (stuck_if_odd, &[1, 2, 3, 5, 7, 9, 11, 13, 6_000_000, 6_000_001], 2.0),
        (&with_texts, &[0, 2, 900_000, 1_000_000], 7.5),
        (SUM, &[1, 100_000, 300_000, 1_000_000], 10.0),
        (SUM, &[1, 100_000, 300_000, 90_000_000], 7.5),
        (stuck_at_zero, &[0, 100_000, 200_000, 300_000], 7.5),
        (&stuck_elsewhere, &[1, 100_000, 200_000, 400_000], 5.0),
    ] {
        let desk =
            sum("comparacao = \"valores\"", inputs).with("aluno", answer.replace(" ; ", "\n"));
        let grades = grades(&desk.run("corrigir aluno --com e --json"));
        assert_eq!(grades["aluno"].1, Some(grade), "{answer}");
    }
}

#[test]
fn a_proved_loop_fails_with_its_lesson() {
    sum("", &[3])
        .grade("leia n ; i ← 1 ; s ← 0 ; enquanto i <= n faça ; s ← s + i ; fim ; imprimaln 'Soma: ', s")
        .expect(1, &["o programa está num laço infinito, em que `i` e `n` não mudam mais (erro P712)", "i = 1, n = 3"]);
}

#[test]
fn a_right_answer_that_draws_until_two_dice_agree_is_not_taken_for_endless() {
    let answer =
        "leia n ; repita ; até randint(1, 6) = randint(1, 6) ; imprimaln 'Soma: ', n * (n + 1) / 2";
    sum(SUM_SETTINGS, &[3, 4]).grade(answer).expect(0, &[]);
}

#[test]
fn costly_steps_shorten_only_the_runs_that_follow_one_that_ran_away() {
    let formats = SUM.replace("s ← s + i", "s ← s + i\nt ← formata(i / 7.0, 2)");
    let desk = sum("comparacao = \"valores\"\nmax_passos = 3_000_000", &[1, 130_000]);
    desk.grade(&formats).expect(0, &[]);
    let endless = formats.replace("até n", "até 1000000000");
    let report = sum("", &[1, 2]).with("aluno", endless).run("corrigir aluno --com e --json");
    report.expect(1, &["em 10.000.000 passos", "em 3.300.000 passos", "o limite foi reduzido"]);
}

#[test]
fn a_slow_answer_is_not_excused_for_running_away_on_a_small_input() {
    let settings = "comparacao = \"valores\"\nmax_passos = 100_000\n[entradas]\nn = \"0..9000\"\n";
    let counts_down =
        "leia n ; s ← 0 ; repita ; s ← s + n ; n ← n - 1 ; até n = 0 ; imprimaln 'Soma: ', s";
    sum(settings, &[5, 8_000])
        .grade(counts_down)
        .expect(1, &["conferir", "embora termine com outras maiores"]);
    sum(&settings.replace("9000", "900000"), &[5, 8_000]).grade(SUM).expect(0, &[]);
}

#[test]
fn an_answer_that_hangs_on_some_draws_is_not_saved_by_others() {
    let right = "a ← randint(1, 6) ; b ← randint(1, 6) ; enquanto b = a faça ; b ← randint(1, 6) ; fim ; imprimaln 'Saíram ', a, ' e ', b";
    let in_loop = |body: &str| right.replace("faça ; b ← randint(1, 6)", &format!("faça ; {body}"));
    for mode in ["valores", "texto"] {
        let desk = exercise(&format!("comparacao = \"{mode}\""), right).generated();
        desk.grade(right).expect(0, &[]);
        desk.grade(&in_loop("c ← randint(1, 6)")).expect(1, &["laço infinito"]);
        let unproved = desk.grade(&in_loop("a ← a + 1 ; b ← b + 1"));
        assert!(unproved.stdout.contains("não termin") && !unproved.stdout.contains("aprovado:"));
    }
}

#[test]
fn a_die_with_a_face_too_many_fails_if_that_face_hangs() {
    let right = "x ← randint(1, 6) ; imprimaln 'Saiu ', x";
    let answer = "x ← randint(1, 7) ; enquanto x = 7 faça ; y ← 1 ; fim ; imprimaln 'Saiu ', x";
    for mode in ["valores", "texto"] {
        let desk = exercise(&format!("comparacao = \"{mode}\""), right).generated();
        desk.grade(answer).expect(1, &["reprovado", "laço infinito"]);
    }
}

#[test]
fn groups_with_one_symptom_are_told_apart_by_how_many_cases_they_fail() {
    let mut desk = sum("execucoes = 0", &[1, 2, 3]);
    for (student, bound) in [1, 1, 3, 3].into_iter().enumerate() {
        let answer = format!("{SUM}enquanto n <= {bound} faça\ns ← {student}\nfim");
        desk = desk.with(&format!("turma/{student}.peteqs"), answer);
    }
    desk.run("corrigir turma --com e").expect(1, &["(caso 1)\n", "(caso 1 e mais 2)\n"]);
}
