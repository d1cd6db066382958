//! Model-written answers to the exercises, written without sight of the cases.
//!
//! Right ones are files. Wrong ones are edits of those, one to a line of `wrong.txt`: `name | file | old | new`.

use std::fs;
use std::path::{Path, PathBuf};

fn folder(exercise: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/answers").join(exercise)
}

pub fn right(exercise: &str) -> Vec<(String, String)> {
    let files =
        fs::read_dir(folder(exercise).join("right")).unwrap().map(|entry| entry.unwrap().path());
    let mut answers: Vec<_> = files
        .map(|path| {
            (
                path.file_stem().unwrap().to_str().unwrap().to_owned(),
                fs::read_to_string(&path).unwrap(),
            )
        })
        .collect();
    answers.sort();
    answers
}

pub fn wrong(exercise: &str) -> Vec<(String, String)> {
    let right = right(exercise);
    let edited = |line: &str| {
        let [name, base, old, new] = line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("malformed: {line}")
        };
        let source = &right.iter().find(|answer| answer.0 == base).unwrap().1;
        assert_eq!(source.matches(old).count(), 1, "{line}");
        (name.to_owned(), source.replace(old, &new.replace("\\n", "\n")))
    };
    fs::read_to_string(folder(exercise).join("wrong.txt")).unwrap().lines().map(edited).collect()
}
