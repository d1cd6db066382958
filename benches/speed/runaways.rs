//! What answers that never end cost, at the default limit on steps.

use std::fs;
use std::path::Path;

use crate::measure::{Measured, PETEQS, in_project, measure, own_part, write};
use crate::runaway_answers::{SUM, SUM_SETTINGS, each_kind};

const CLASS_SIZE: usize = 300;

/// An exercise, a right answer to it, and answers that run away.
struct Subject {
    name: &'static str,
    right: String,
    runaways: Vec<(&'static str, String)>,
}

pub fn report() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let folder = folder.path();
    let subjects = [sum(folder), dice(folder)];

    println!("| Kind | A sum, CPU s | Dice, CPU s |\n|---|--:|--:|");
    for (kind, (name, _)) in subjects[0].runaways.iter().enumerate() {
        let [sum, dice] = subjects.each_ref().map(|subject| {
            write(&folder.join("aluno.peteqs"), &subject.runaways[kind].1);
            let graded = grade(3, 1, &folder.join("aluno.peteqs"), &folder.join(subject.name));
            let report = String::from_utf8_lossy(&graded.stdout);
            let has_met_limit =
                ["erro P71", "imprimiu mais de"].iter().any(|words| report.contains(words));
            assert!(has_met_limit, "{name}: {report}");
            graded.cpu_seconds
        });
        println!("| {name} | {sum:.2} | {dice:.2} |");
    }

    println!(
        "\n| Class of {CLASS_SIZE} | Threads | Time, s | Peak memory, MiB |\n|---|--:|--:|--:|"
    );
    for Subject { name, right, runaways } in &subjects {
        let class = folder.join(format!("turma-{name}"));
        for student in 0..CLASS_SIZE {
            let text =
                if student % 3 == 0 { &runaways[student / 3 % runaways.len()].1 } else { right };
            write(&class.join(format!("{student}.peteqs")), &(text.clone() + &own_part(student)));
        }
        for threads in [2, 8] {
            let graded = grade(1, threads, &class, &folder.join(name));
            let summary = String::from_utf8_lossy(&graded.stdout);
            assert!(summary.contains(&format!(" {} aprovadas", CLASS_SIZE / 3 * 2)), "{summary}");
            println!("| {name} | {threads} | {:.1} | {:.0} |", graded.seconds, graded.mebibytes);
        }
    }
}

fn grade(runs: usize, threads: usize, submissions: &Path, exercise: &Path) -> Measured {
    let threads = format!("RAYON_NUM_THREADS={threads}");
    measure(runs, &[&"env", &threads, &PETEQS, &"corrigir", &submissions, &"--com", &exercise])
}

fn sum(folder: &Path) -> Subject {
    write(&folder.join("sum/exercicio.toml"), SUM_SETTINGS);
    write(&folder.join("sum/gabarito.peteqs"), SUM);
    for n in (1..=12).map(|case| case * case) {
        let transcript = format!("{{{{{n}}}}}\nSoma: {}\n", n * (n + 1) / 2);
        write(&folder.join(format!("sum/casos/{n}.txt")), &transcript);
    }
    Subject { name: "sum", right: SUM.to_owned(), runaways: each_kind(SUM, "leia n") }
}

/// The bundled exercise, less its own lower limit.
fn dice(folder: &Path) -> Subject {
    let bundled = in_project("programs/exercicios/dados");
    let read = |path: &Path| fs::read_to_string(path).expect("the exercise");
    let settings = read(&bundled.join("exercicio.toml"));
    let is_kept = |line: &&str| !line.starts_with("max_passos") && !line.starts_with("gabarito");
    write(
        &folder.join("dice/exercicio.toml"),
        &Vec::from_iter(settings.lines().filter(is_kept)).join("\n"),
    );
    let right = read(&in_project("programs/dados.peteqs"));
    write(&folder.join("dice/gabarito.peteqs"), &right);
    for case in fs::read_dir(bundled.join("casos")).expect("the cases").flatten() {
        write(&folder.join("dice/casos").join(case.file_name()), &read(&case.path()));
    }
    let rolled = "n ← face[1]";
    let with_n = right.replace("    próximo i\n", &format!("    próximo i\n{rolled}\n"));
    Subject { name: "dice", runaways: each_kind(&with_n, rolled), right }
}
