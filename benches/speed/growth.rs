//! Ten times the size should take about ten times as long.

use std::fs;

use crate::measure::{PETEQS, measure};

fn repeated(before: &str, body: &str, n: usize) -> String {
    format!("{before}\nn ← {n}\npara i ← 1 até n faça\n{body}\npróximo i")
}

type Workload = (&'static str, usize, fn(usize) -> String);

const WORKLOADS: [Workload; 9] = [
    ("Passing a vector as `entradas`", 500_000, |n| {
        repeated("função f(v, i)\ninício\nresultado ← v[i]\nfim", "v[i] ← i\nx ← f(v, i)", n)
    }),
    ("Passing a vector as `saídas`", 500_000, |n| {
        repeated("procedimento p(i saídas: v[])\ninício\nv[i] ← i\nfim", "p(i, v)", n)
    }),
    ("Appending to a text", 1_000_000, |n| repeated("s ← ''", "s ← s + 'ã'", n)),
    ("Appending to and indexing accented text", 1_000_000, |n| {
        repeated("s ← ''", "s ← s + 'ã'\nc ← s[i]\nc ← s[i / 2 + 1]", n)
    }),
    ("Filling a vector from its end", 500_000, |n| repeated("", "v[n + 1 - i] ← i", n)),
    ("Source lines, all correct", 5_000, |n| {
        (0..n / 5)
            .map(|i| {
                format!("x{i} ← {i}\nse x{i} > 1 então\n    y ← x{i} * 2\n    y ← y + 1\nfim se\n")
            })
            .collect()
    }),
    ("Source lines, as subprograms", 5_000, |n| {
        (0..n / 5)
            .map(|i| format!("função f{i}(a)\ninício\nresultado ← a\nfim\nx ← f{i}(1)\n"))
            .collect()
    }),
    ("Source lines, each a slip", 5_000, |n| (0..n).map(|i| format!("x{i} = {i}\n")).collect()),
    ("Source lines, each an error", 5_000, |n| {
        (0..n).map(|i| ["imprma 'a'\n", "fim se\n", "x ← (1\n", "y ← z w\n"][i % 4]).collect()
    }),
];

pub fn report() {
    println!("| Work | Size | Time at 10× | Memory at 10× |\n|---|--:|--:|--:|");
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("p.peteqs");
    for (name, size, source) in WORKLOADS {
        let [small, large] = [size, 10 * size].map(|size| {
            fs::write(&file, source(size)).expect("a temporary file");
            measure(3, &[&PETEQS, &file])
        });
        println!(
            "| {name} | {size} | {:.1} | {:.1} |",
            large.seconds / small.seconds,
            large.mebibytes / small.mebibytes
        );
    }
}
