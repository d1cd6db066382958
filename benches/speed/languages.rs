//! The same classroom programs in PETEQS, Lua 5.4, LuaJIT and CPython.

use std::ffi::OsStr;
use std::fs;
use std::hint::black_box;
use std::process::{Command, Stdio};

use peteqs::{Options, Script, compile};

use crate::measure::{Measured, PETEQS, in_project, measure, median};

const RUNS: usize = 15;
const PROGRAMS: [&str; 9] = [
    "recursion",
    "integer_loops",
    "reals",
    "sieve",
    "swap_sort",
    "search_by_value",
    "matrix_product",
    "accented_text",
    "printing",
];

/// The interpreter itself: `python3` is often a slow wrapper script.
fn python() -> String {
    let output = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable)"])
        .output()
        .expect("python3");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

pub fn compare() {
    println!(
        "| Program | Lua, s | Time / Lua | Time / CPython | LuaJIT / Lua | Memory / Lua | Memory / CPython |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut computing: Vec<[f64; 3]> = Vec::new();
    for name in PROGRAMS {
        let file = |extension: &str| in_project(&format!("benches/programs/{name}.{extension}"));
        let [ours, lua, luajit] = fastest_in_turns([
            &[&PETEQS, &file("peteqs")],
            &[&"lua5.4", &file("lua")],
            &[&"luajit", &"-e", &for_luajit(name)],
        ]);
        let cpython = measure(2, &[&python(), &file("py")]);
        let agrees = |other: &&Measured| other.stdout == ours.stdout;
        assert!(!ours.stdout.is_empty() && [&lua, &luajit, &cpython].iter().all(agrees), "{name}");
        let times = [
            ours.seconds / lua.seconds,
            ours.seconds / cpython.seconds,
            luajit.seconds / lua.seconds,
        ];
        let [memory, python_memory] =
            [&lua, &cpython].map(|other| ours.mebibytes / other.mebibytes);
        println!(
            "| {name} | {:.2} | {} | {memory:.2} | {python_memory:.2} |",
            lua.seconds,
            cells(times)
        );
        if name != "printing" {
            computing.push(times);
        }
    }
    let mean = |column: usize| {
        let product: f64 = computing.iter().map(|times| times[column]).product();
        product.powf(1.0 / computing.len() as f64)
    };
    println!("| **Geometric mean, less printing** | | {} | | |", cells([0, 1, 2].map(mean)));
}

/// LuaJIT speaks Lua 5.1, which has no `//`. A program that needs more than that has a file of its own.
fn for_luajit(name: &str) -> String {
    let read = |extension: &str| {
        fs::read_to_string(in_project(&format!("benches/programs/{name}.{extension}")))
    };
    let source = read("jit.lua").or_else(|_| read("lua")).expect("the program");
    let halved = ["n", "(low + high)"].into_iter();
    halved.fold(source, |source, x| {
        source.replace(&format!("{x} // 2"), &format!("math.floor({x} / 2)"))
    })
}

fn cells(ratios: [f64; 3]) -> String {
    ratios.map(|ratio| format!("{ratio:.2}")).join(" | ")
}

/// Each command's best run. They take turns, so that a busy spell of the machine slows them alike.
fn fastest_in_turns(commands: [&[&dyn AsRef<OsStr>]; 3]) -> [Measured; 3] {
    let mut fastest = commands.map(|command| measure(1, command));
    for _ in 1..RUNS {
        for (best, command) in fastest.iter_mut().zip(commands) {
            let run = measure(1, command);
            if run.seconds < best.seconds {
                *best = run;
            }
        }
    }
    fastest
}

pub fn startup() {
    let start = |program: &str, arguments: &[&str]| {
        median(101, || {
            assert!(
                Command::new(program)
                    .args(arguments)
                    .stdout(Stdio::null())
                    .status()
                    .is_ok_and(|status| status.success())
            )
        })
    };
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("oi.peteqs");
    fs::write(&file, "imprima 'oi'").expect("a temporary file");
    let (ours, pythons) =
        (start(PETEQS, &[&file.to_string_lossy()]), start(&python(), &["-c", "pass"]));
    println!(
        "A one-line program: {:.2} ms, {:.2} of `python3 -c pass`",
        ours * 1e3,
        ours / pythons
    );

    let dice = compile("dados", include_str!("../../programs/dados.peteqs"), &Options::default())
        .expect("the dice game");
    let mut script = Script::typing([1, 11, 1, 1, 1, 1, 0]);
    script.draws = Some(vec![1, 3, 4, 3, 3, 2]);
    println!(
        "Replaying the dice sample: {:.1} µs",
        1e6 * median(20_001, || assert!(black_box(dice.run(&script)).error.is_none()))
    );
}
