//! The same classroom programs in PETEQS, Lua 5.4 and CPython.

use std::hint::black_box;
use std::process::{Command, Stdio};

use peteqs::{Options, Script, compile};

use crate::measure::{PETEQS, in_project, measure, median};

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
        "| Program | Lua, s | Time / Lua | Time / CPython | Memory / Lua | Memory / CPython |\n|---|--:|--:|--:|--:|--:|"
    );
    let mut products = [1.0; 2];
    for name in PROGRAMS {
        let file = |extension: &str| in_project(&format!("benches/programs/{name}.{extension}"));
        let ours = measure(5, &[&PETEQS, &file("peteqs")]);
        let others =
            [measure(5, &[&"lua5.4", &file("lua")]), measure(2, &[&python(), &file("py")])];
        assert!(
            !ours.stdout.is_empty() && others.iter().all(|other| other.stdout == ours.stdout),
            "{name}: the results differ"
        );
        let time = others.each_ref().map(|other| ours.seconds / other.seconds);
        let memory = others.each_ref().map(|other| ours.mebibytes / other.mebibytes);
        products = [products[0] * time[0], products[1] * time[1]];
        println!(
            "| {name} | {:.2} | {:.2} | {:.2} | {:.2} | {:.2} |",
            others[0].seconds, time[0], time[1], memory[0], memory[1]
        );
    }
    let [lua, cpython] = products.map(|product: f64| product.powf(1.0 / PROGRAMS.len() as f64));
    println!("| **Geometric mean** | | **{lua:.2}** | **{cpython:.2}** | | |");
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
    std::fs::write(&file, "imprima 'oi'").expect("a temporary file");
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
