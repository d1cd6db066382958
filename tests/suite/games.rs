//! The three games, played through their real programs.

use peteqs::{Program, Script};

use crate::support::*;

fn play(game: &str, input: &str, options: &str) -> String {
    let lines =
        input.split(' ').map(|line| format!("{}\n", line.replace('_', ""))).collect::<String>();
    let run = Desk::new().typing(lines, &format!("exemplos {game} --eco {options}"));
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    run.stdout
}

#[test]
fn dice_reproduces_the_assignments_sample_run() {
    let sample = read("tests/data/dados-execucao.txt");
    let played = play("dados", "1 11 1 1 1 1 0", "--sorteios 1,3,4,3,3,2");
    assert_eq!(
        played.lines().collect::<Vec<_>>(),
        sample.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>()
    );
    insta::assert_snapshot!(played);
}

#[test]
fn dice_rules_and_endings() {
    insta::assert_snapshot!(
        "dice_payouts",
        play("dados", "2 1 2 1 2 1 -3", "--sorteios 2,1,1,2,2,1,2,2,2")
    );
    insta::assert_snapshot!(
        "dice_refusals",
        play("dados", "7 um 1,5 _ 1 0 1 -1 1 tudo 1 2.5 1 _ 0", "")
    );
    insta::assert_snapshot!("dice_ruin", play("dados", "6 10", "--sorteios 1,2,3"));
}

#[test]
fn marble_rules_and_endings() {
    insta::assert_snapshot!("marbles_two_matches", play("bolinhas", "0 1 2 1 0 s 2 2 2 2 2 N", ""));
    let refusals = play("bolinhas", "3 -1 x 0,5 _ 0 0 0 0 0 talvez 1 _ S 1 1 1 1 1 n", "");
    insta::assert_snapshot!(
        "marbles_refusals",
        refusals
            .lines()
            .filter(|line| !line.starts_with(' ') && !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n")
    );
}

fn marble_score(entries: &[u32]) -> u32 {
    let [mut a, mut b, mut c, mut d] = [true; 4];
    let goes_left = |switch: &mut bool| std::mem::replace(switch, !*switch);
    let drop_marble = |&entry: &u32| {
        let reaches_a = entry == 0 || (entry == 1 && goes_left(&mut b));
        let exits_left = if reaches_a {
            goes_left(&mut a) || goes_left(&mut d)
        } else {
            goes_left(&mut c) && goes_left(&mut d)
        };
        if exits_left { 10 } else { 20 }
    };
    entries.iter().map(drop_marble).sum()
}

#[test]
fn all_243_marble_matches_agree_with_a_model() {
    assert_eq!(
        [[0; 5], [1; 5], [2; 5], [0, 1, 2, 1, 0]].map(|entries| marble_score(&entries)),
        [60, 70, 80, 70]
    );
    let game = program(&read("programs/bolinhas.peteqs"));
    for code in 0..243 {
        let entries: Vec<u32> = (0..5).map(|place| code / 3_u32.pow(place) % 3).collect();
        let outcome =
            game.run(&Script::typing(entries.iter().map(u32::to_string).chain(["n".into()])));
        assert!(outcome.error.is_none());
        assert!(
            outcome.output.contains(&format!("Pontos da partida: {}\n", marble_score(&entries))),
            "{entries:?}"
        );
    }
}

#[test]
fn tic_tac_toe_rules_and_endings() {
    insta::assert_snapshot!(
        "tic_tac_toe_row_after_refusals",
        play("velha", "1 1 1 1 0 1 1 4 a 1 1,5 _ 2 1 1 2 2 2 1 3", "")
    );
    let ending =
        |moves: &str| play("velha", moves, "").rsplit("coluna: ").next().unwrap().to_owned();
    let games = [
        "1 1 1 2 2 1 2 2 3 3 3 2",
        "1 1 1 2 2 2 1 3 3 3",
        "1 3 1 2 2 2 1 1 3 1",
        "1 1 1 2 1 3 2 2 2 1 2 3 3 2 3 1 3 3",
        "1 1 1 2 1 3 2 1 2 2 2 3 3 2 3 1 3 3",
    ];
    insta::assert_snapshot!("tic_tac_toe_endings", games.map(ending).join("\n"));
}

pub fn tic_tac_toe_with_one_diagonal() -> String {
    read("programs/velha.peteqs")
        .replace("valeDiagonalSecundária ← verdadeiro", "valeDiagonalSecundária ← falso")
}

#[test]
fn the_literal_rule_ignores_the_other_diagonal() {
    let game = program(&tic_tac_toe_with_one_diagonal());
    let outcome = |moves: &str| game.run(&Script::typing(moves.split(' ')));
    assert_eq!(outcome("1 3 1 2 2 2 1 1 3 1").error.unwrap().code(), "P709");
    assert!(outcome("1 1 1 2 2 2 1 3 3 3").output.ends_with("Jogador 1, VOCE VENCEU!!!\n"));
}

/// Plays every continuation of `moves`. Only the program says when a game is over.
fn count_endings(game: &Program, moves: &mut Vec<u8>, totals: &mut [u32; 3]) {
    let outcome =
        game.run(&Script::typing(moves.iter().flat_map(|cell| [cell / 3 + 1, cell % 3 + 1])));
    if outcome.error.is_none() {
        let endings =
            ["Jogador 1, VOCE VENCEU!!!", "Jogador 2, VOCE VENCEU!!!", "PARTIDA EMPATADA"];
        totals[endings
            .iter()
            .position(|ending| outcome.output.lines().last() == Some(ending))
            .unwrap()] += 1;
        return;
    }
    for cell in 0..9 {
        if !moves.contains(&cell) {
            moves.push(cell);
            count_endings(game, moves, totals);
            moves.pop();
        }
    }
}

#[test]
fn all_255168_games_give_the_known_totals() {
    let game = &program(&read("programs/velha.peteqs"));
    let totals = std::thread::scope(|scope| {
        let opening = |first: u8| {
            let count = move || {
                let mut totals = [0; 3];
                count_endings(game, &mut vec![first], &mut totals);
                totals
            };
            std::thread::Builder::new().stack_size(64 << 20).spawn_scoped(scope, count).unwrap()
        };
        let threads: Vec<_> = (0..9).map(opening).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap())
            .fold([0; 3], |a, b| [0, 1, 2].map(|at| a[at] + b[at]))
    });
    assert_eq!(totals, [131_184, 77_904, 46_080]);
}
