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
