//! Grading a class whose hand-ins are documents with three questions each.

use std::fs;
use std::path::PathBuf;

use crate::measure::{PETEQS, in_project, measure};

const CLASS: usize = 300;
/// Where `.ci/release` leaves it.
const STATIC_BUILD: &str = "target/x86_64-unknown-linux-musl/release/peteqs";

pub fn report() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let assignment = folder.path().join("ad");
    for question in ["q1", "q2", "q3"] {
        fs::create_dir_all(assignment.join(question)).expect("a temporary folder");
        for file in ["exercicio.toml", "enunciado.md", "gabarito.peteqs", "../trabalho.toml"] {
            let original = in_project("tests/handins/ad").join(question).join(file);
            fs::copy(original, assignment.join(question).join(file)).expect("the assignment");
        }
    }
    measure(1, &[&PETEQS, &"gerar", &assignment]);

    let entries = fs::read_dir(in_project("tests/handins/class")).expect("the hand-ins");
    let mut documents: Vec<PathBuf> =
        entries.map(|entry| entry.expect("a hand-in").path()).collect();
    documents.retain(|path| {
        path.extension()
            .is_some_and(|own| ["pdf", "docx", "odt", "rtf"].iter().any(|kind| own == *kind))
    });
    documents.sort();
    let [small, large] = [CLASS, 10 * CLASS].map(|size| {
        let class = folder.path().join(size.to_string());
        fs::create_dir(&class).expect("a temporary folder");
        for (student, document) in documents.iter().cycle().take(size).enumerate() {
            fs::copy(document, class.join(student.to_string())).expect("a temporary file");
        }
        let graded = measure(1, &[&PETEQS, &"corrigir", &class, &"--com", &assignment]);
        let table = String::from_utf8_lossy(&graded.stdout);
        let summary = table.lines().last().unwrap_or_default();
        println!(
            "Grading {size} documents: {:.1} s, {:.0} MiB ({summary})",
            graded.seconds, graded.mebibytes
        );
        graded.seconds
    });
    println!("Ten times the class takes {:.1} times as long", large / small);

    if in_project(STATIC_BUILD).exists() {
        let class = folder.path().join(CLASS.to_string());
        let [own, download] = [PathBuf::from(PETEQS), in_project(STATIC_BUILD)]
            .map(|command| measure(5, &[&command, &"corrigir", &class, &"--com", &assignment]));
        println!(
            "The static download takes {:.2} of this build's time, and {:.2} of its memory",
            download.seconds / own.seconds,
            download.mebibytes / own.mebibytes
        );
    }
}
