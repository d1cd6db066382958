//! Generating cases, and grading a large class.

use std::fs;

use crate::answers;
use crate::measure::{PETEQS, in_project, measure, own_part};

pub fn report() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for game in ["dados", "bolinhas", "velha"] {
        let exercise = folder.path().join("exercicios").join(game);
        fs::create_dir_all(&exercise).expect("a temporary folder");
        for file in ["exercicio.toml", &format!("../../{game}.peteqs")] {
            fs::copy(in_project("programs/exercicios").join(game).join(file), exercise.join(file))
                .expect("the exercise");
        }
        println!(
            "`gerar` for {game}: {:.1} s",
            measure(1, &[&PETEQS, &"gerar", &exercise]).seconds
        );
    }

    let (right, wrong) = (answers::right("dados"), answers::wrong("dados"));
    let [small, large] = [1_000, 10_000].map(|size| {
        let class = folder.path().join(size.to_string());
        fs::create_dir(&class).expect("a temporary folder");
        for student in 0..size {
            let pool = if student % 3 == 0 { &right } else { &wrong };
            fs::write(
                class.join(format!("{student}.peteqs")),
                pool[student % pool.len()].1.clone() + &own_part(student),
            )
            .expect("a temporary file");
        }
        let graded = measure(
            1,
            &[&PETEQS, &"corrigir", &class, &"--com", &in_project("programs/exercicios/dados")],
        );
        let summary =
            String::from_utf8_lossy(&graded.stdout).lines().last().unwrap_or_default().to_owned();
        assert!(
            summary.replace('.', "").contains(&format!(" {} aprovadas", size.div_ceil(3))),
            "{summary}"
        );
        println!(
            "Grading {size}: {:.1} s, {:.0} MiB ({summary})",
            graded.seconds, graded.mebibytes
        );
        graded.seconds
    });
    println!("Ten times the class takes {:.1} times as long", large / small);
}
