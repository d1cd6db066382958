//! What it costs to try every answer on hundreds of runs.

use std::fs;
use std::path::Path;

use crate::measure::{Measured, PETEQS, in_project, measure, own_part, write};
use crate::sections;

const CLASS_SIZE: usize = 1_000;
/// Two reads and a verdict; a vector; a table of ten lines.
const EXERCISES: [&str; 3] = ["media_e_situacao", "maior_posicao", "tabuada"];

pub fn report() {
    println!("| Exercise | Answers | Time, s | Time / without the pool |\n|---|---|--:|--:|");
    for name in EXERCISES {
        let text = fs::read_to_string(in_project(&format!("tests/verdicts/{name}.txt")))
            .expect("the exercise");
        let all = sections::of(&text);
        for (kind, only) in [("all right", Some("aprovado")), ("right and wrong", None)] {
            let folder = tempfile::tempdir().expect("a temporary folder");
            write_class(folder.path(), &all, only);
            let with_pool = grade(folder.path());
            let summary = String::from_utf8_lossy(&with_pool.stdout).replace('.', "");
            assert!(only.is_none() || summary.contains(&format!(" {CLASS_SIZE} aprovadas")));

            let settings = folder.path().join("e/exercicio.toml");
            let usual = fs::read_to_string(&settings).expect("the settings");
            write(&settings, &format!("execucoes = 0\n{usual}"));
            let ratio = with_pool.seconds / grade(folder.path()).seconds;
            println!("| {name} | {kind} | {:.1} | {ratio:.1} |", with_pool.seconds);
        }
    }

    let [few, many] = [400, 4_000].map(numbered_prompts);
    println!("\nTen times the numbered prompts take {:.1} times as long", many / few);
}

/// The exercise, with its cases, and answers that all differ. They may be `only` those due one verdict.
fn write_class(folder: &Path, all: &[(&str, String)], only: Option<&str>) {
    let mut answers = Vec::new();
    for (heading, text) in all {
        match sections::verdict_of(heading) {
            None => write(&folder.join("e").join(heading), text),
            Some(verdict) if only.is_none_or(|only| only == verdict) => answers.push(text),
            Some(_) => {}
        }
    }
    for (student, answer) in answers.iter().cycle().take(CLASS_SIZE).enumerate() {
        let signed = format!("{answer}{}", own_part(student));
        write(&folder.join(format!("turma/{student}.peteqs")), &signed);
    }
    measure(1, &[&PETEQS, &"gerar", &folder.join("e")]);
}

fn grade(folder: &Path) -> Measured {
    measure(1, &[&PETEQS, &"corrigir", &folder.join("turma"), &"--com", &folder.join("e")])
}

/// The seconds it takes to grade 100 answers that ask for each of `count` values by its number.
fn numbered_prompts(count: usize) -> f64 {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = |name: &str| folder.path().join(name);
    let sum = |prompt: &str| {
        format!(
            "s ← 0\npara i ← 1 até {count} faça\nimprima '{prompt} ', i, ': '\nleia x\ns ← s + x\npróximo i\nimprimaln 'Soma: ', s"
        )
    };
    write(&path("e/exercicio.toml"), "comparacao = \"valores\"");
    write(&path("e/gabarito.peteqs"), &sum("Número"));
    for value in 2..5 {
        let typed: String = (1..=count).map(|i| format!("Número {i}: {{{{{value}}}}}\n")).collect();
        write(&path(&format!("e/casos/{value}.txt")), &format!("{typed}Soma: {}", value * count));
    }
    for student in 0..100 {
        write(&path(&format!("turma/{student}.peteqs")), &sum(&format!("Aluno {student}, valor")));
    }
    let graded = grade(folder.path());
    assert!(String::from_utf8_lossy(&graded.stdout).contains(" 100 aprovadas"));
    graded.seconds
}
