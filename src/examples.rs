//! The programs that ship inside the binary and the browser editor.

use crate::source::fold;

pub(crate) struct Example {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($($folder:literal $name:literal),+ $(,)?) => {
        &[$(Example { name: $name, text: include_str!(concat!("../programs/", $folder, $name, ".peteqs")) }),+]
    };
}

/// The lessons in the order that they are meant to be read, then the games.
pub(crate) const ALL: &[Example] = examples![
    "exemplos/" "ola",
    "exemplos/" "media",
    "exemplos/" "decisao",
    "exemplos/" "tabuada",
    "exemplos/" "adivinha",
    "exemplos/" "vetor",
    "exemplos/" "texto",
    "exemplos/" "subprogramas",
    "exemplos/" "recursao",
    "" "dados",
    "" "bolinhas",
    "" "velha",
];

/// An exercise's files, by name, but for its generated cases.
pub(crate) type ExerciseFiles = &'static [(&'static str, &'static str)];

macro_rules! exercise {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../programs/exercicios/", $folder, "/", $name)))),+]
    };
}

/// What a new exercise starts as.
pub(crate) const FIRST_EXERCISE: ExerciseFiles =
    exercise!("media": "exercicio.toml", "enunciado.md", "gabarito.peteqs", "casos/exemplo.txt");

/// By folder. A game's solution is the program of that name, two folders up.
pub(crate) const EXERCISES: &[(&str, ExerciseFiles)] = &[
    ("media", FIRST_EXERCISE),
    ("dados", exercise!("dados": "exercicio.toml", "enunciado.md", "casos/exemplo.txt")),
    ("bolinhas", exercise!("bolinhas": "exercicio.toml", "enunciado.md")),
    ("velha", exercise!("velha": "exercicio.toml", "enunciado.md")),
];

impl Example {
    /// Every example's first line is a comment that says what it is.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches(['/', ' '])
    }
}

pub(crate) fn find(name: &str) -> Option<&'static Example> {
    let name = fold(name);
    ALL.iter().find(|example| example.name == name.trim_end_matches(".peteqs"))
}
