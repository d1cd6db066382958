//! How the search for copies grows with the class.

use std::fs;

use crate::measure::{PETEQS, in_project, measure};
use crate::sections;

const CLASS: usize = 500;

pub fn report() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    // Nothing is run for a manual question, so nearly all the time that `--copias` adds is its own.
    let exercise = folder.path().join("exercicio.toml");
    fs::write(&exercise, "tipo = \"manual\"").expect("a temporary file");
    let file = fs::read_to_string(in_project("tests/copies/q2.txt")).expect("the class");
    let mut answers = sections::of(&file);
    answers.retain(|(heading, _)| heading.starts_with("aluno"));

    let [small, large] = [CLASS, 10 * CLASS].map(|size| {
        let class = folder.path().join(size.to_string());
        fs::create_dir(&class).expect("a temporary folder");
        for (student, (_, text)) in answers.iter().cycle().take(size).enumerate() {
            // Each round of the class has a number of its own, so that much stays rare at any size.
            let text = text.replace(" 0", &format!(" {}", 100 + student / answers.len()));
            fs::write(class.join(student.to_string()), text).expect("a temporary file");
        }
        let plain = measure(3, &[&PETEQS, &"corrigir", &class, &"--com", &exercise]);
        let sought = measure(3, &[&PETEQS, &"corrigir", &class, &"--com", &exercise, &"--copias"]);
        let seconds = sought.seconds - plain.seconds;
        println!("Comparing {size} answers: {seconds:.2} s, {:.0} MiB", sought.mebibytes);
        seconds
    });
    println!("Ten times the class takes {:.1} times as long", large / small);
}
