//! Properties of runs, on generated programs that mix all the types in loops.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{Options, Program, Script, ScriptHost, compile};
use crate::fuzzing::assert_runs_agree;
use crate::runtime::{Cause, Fault};
use crate::tree::Site;

const SUBPROGRAMS: &str = "variáveis públicas\ng, w[]\n\
    função f(entradas: n)\ninício\ng ← g + 1\nse n > 3 então\nretorne n - 1\nfim se\nresultado ← n * 2\nfim\n\
    procedimento troca(saídas: a, b)\ninício\nt ← a\na ← b\nb ← t\nfim\n";
const START: &str = "a ← 1\nb ← 2\nk ← 3\nx ← 0.5\ng ← 2\nok ← falso\nc ← 'a'\ns ← 'abc' + 'd'\nleia z\n\
    para i ← 1 até 4 faça\nv[i] ← i\nw[i] ← 5 - i\nr[i] ← i / 2.0\nu[i] ← i > 2\nm[i, 1] ← i\nm[i, 3] ← 0.5\npróximo\n";
const END: &str = "imprima [a, b, k, x, g, ok, c, s, v, w, r, u, m]";

fn one_of(choices: &'static str) -> impl Strategy<Value = String> + Clone {
    select(choices.split('|').collect::<Vec<_>>()).prop_map(String::from)
}

fn index() -> impl Strategy<Value = String> + Clone {
    one_of("1|3|5|i|i|k|k|k - 1|i + 1|abs(a) mod 4 + 1|tamanho(v) + 1|g|40")
}

fn number() -> impl Strategy<Value = String> + Clone {
    let leaf = prop_oneof![
        10 => one_of("a|b|k|i|g|x|0|1|2|2|7|-3|0.5|2.0|tamanho(s)|tamanho(v)"),
        4 => (one_of("v|v|w|r"), index()).prop_map(|(name, at)| format!("{name}[{at}]")),
        1 => (index(), index()).prop_map(|(row, column)| format!("m[{row}, {column}]")),
        1 => one_of("z|9223372036854775807|4294967296|1E308|ord(c)|randint(1, 3)|f(k)|c"),
    ];
    leaf.prop_recursive(3, 8, 2, |inner| {
        prop_oneof![
            8 => (inner.clone(), one_of("+|+|+|-|-|-|*|*|/"), inner.clone()).prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            2 => (one_of("a|b|k|i|v[k]"), one_of("mod|div|/|^"), one_of("2|3|k|-2")).prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            1 => (one_of("-|abs|trunca|arredonda|raiz|f"), inner).prop_map(|(name, a)| format!("{name}({a})")),
        ]
    })
}

fn condition() -> impl Strategy<Value = String> + Clone {
    let simple = prop_oneof![
        4 => (number(), one_of("<|<=|=|<>|>|>="), number()).prop_map(|(a, op, b)| format!("{a} {op} {b}")),
        1 => one_of("ok|u[k]|ok = u[1]|ok <> verdadeiro|s[k] = c|c < 'b'|s = 'abc'|ok < u[1]|v = w"),
    ];
    simple.prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            (inner.clone(), one_of("e|ou"), inner.clone())
                .prop_map(|(a, op, b)| format!("({a}) {op} ({b})")),
            inner.prop_map(|a| format!("não ({a})")),
        ]
    })
}

fn block() -> impl Strategy<Value = String> {
    let simple = prop_oneof![
        4 => (one_of("a|b|x|g"), number()).prop_map(|(name, value)| format!("{name} ← {value}")),
        3 => (one_of("v|w|r|u"), index(), number()).prop_map(|(name, at, value)| format!("{name}[{at}] ← {value}")),
        1 => (index(), index(), number()).prop_map(|(row, column, value)| format!("m[{row}, {column}] ← {value}")),
        1 => (one_of("ok|u[k]|u[i + 1]"), condition()).prop_map(|(name, value)| format!("{name} ← {value}")),
        1 => number().prop_map(|value| format!("imprimaln {value}")),
        4 => one_of(
            "k ← k mod 4 + 1|a ← a + 1|b ← 3 - b|s ← s + c|s ← s + s[k]|c ← chr(97 + k)|w ← v|m[2] ← r|t ← s\ns ← s + 'x'\nc ← t[1]|\
            troca(a, b)|troca(v[k], w[1])|troca(v, w)|a ← s|s[k] ← c"
        ),
    ];
    let lines = prop::collection::vec(simple, 1..4).prop_map(|lines| lines.join("\n") + "\n");
    lines.prop_recursive(3, 12, 3, |inner| {
        let exit = prop_oneof![
            Just(String::new()),
            condition().prop_map(|c| format!("se {c} então\ninterrompa\nfim se\n"))
        ];
        let branches =
            prop::collection::vec((condition(), inner.clone()), 1..6).prop_map(|branches| {
                let each = branches.iter().map(|(c, block)| format!("se {c} então\n{block}"));
                Vec::from_iter(each).join("senão ")
            });
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(|blocks| blocks.concat()),
            (branches, inner.clone())
                .prop_map(|(branches, last)| format!("{branches}senão\n{last}fim se\n")),
            (condition(), inner.clone(), exit.clone()).prop_map(|(c, body, exit)| format!(
                "enquanto {c} faça\n{body}{exit}fim enquanto\n"
            )),
            (condition(), inner.clone()).prop_map(|(c, body)| format!("repita\n{body}até {c}\n")),
            (one_of("1 até 4|4 até 1 passo -1|1 até k"), inner, exit).prop_map(
                |(range, body, exit)| format!("para i ← {range} faça\n{body}{exit}próximo\n")
            ),
        ]
    })
}

/// All of it is in a loop, as only there does the main block have shortcuts.
fn program() -> impl Strategy<Value = String> {
    block().prop_map(|body| {
        format!("{SUBPROGRAMS}início\n{START}para j ← 1 até 3 faça\n{body}próximo j\n{END}\nfim")
    })
}

fn script() -> Script {
    Script::typing(["07"])
}

fn fault_of(program: &Program, options: &Options) -> Option<Box<Fault>> {
    program.run_on(&mut ScriptHost::new(&script()), options).fault
}

fn limited(steps: u64, stops_endless_loops: bool) -> Options {
    Options { max_steps: Some(steps), stops_endless_loops, ..Options::default() }
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_fast_run_and_the_observed_one_agree(text in program(), steps in prop_oneof![50..200_u64, 200..6_000_u64], stops: bool) {
        let program = compile("p", &text, &limited(steps, stops)).unwrap();
        assert_runs_agree(&program, &script());
    }

    #[test]
    fn a_loop_that_is_proved_endless_is_never_left(text in program()) {
        let program = compile("p", &text, &Options::default()).unwrap();
        let cause = fault_of(&program, &limited(5_000, true)).map(|fault| fault.cause);
        if let Some(Cause::Endless(endless)) = cause {
            let fault = fault_of(&program, &limited(50_000, false));
            let looping = fault.and_then(|fault| fault.busiest_loop).map(|busiest| busiest.header);
            prop_assert_eq!(looping, Some(Site::Statement(endless.statement)));
        }
    }
}
