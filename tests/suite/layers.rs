//! The source keeps to the layers that `docs/architecture.md` lists.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::*;

/// One line of the library, outside comments and tests.
struct CodeLine {
    /// The top-level module that it is in.
    module: String,
    /// How many `super::` lead from its file to the crate's root.
    depth: usize,
    place: String,
    text: String,
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

fn code_lines() -> Vec<CodeLine> {
    let source = root().join("src");
    let mut lines = Vec::new();
    for path in rust_files(&source) {
        let relative = path.strip_prefix(&source).unwrap().with_extension("");
        let parts: Vec<&str> = relative
            .iter()
            .map(|part| part.to_str().unwrap())
            .filter(|part| *part != "mod")
            .collect();
        if matches!(parts[..], ["lib" | "main"] | [.., "tests" | "typescript"]) {
            continue;
        }
        let text = read(&path);
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for (number, line) in (1..).zip(before_tests.lines()) {
            if !line.trim_start().starts_with("//") {
                let place = format!("{}:{number}", path.display());
                lines.push(CodeLine {
                    module: parts[0].to_owned(),
                    depth: parts.len(),
                    place,
                    text: line.to_owned(),
                });
            }
        }
    }
    lines
}

/// Each module's layer, from the rows of the manual's table: `| 3 | `syntax` | … |`.
fn layers() -> HashMap<String, usize> {
    let mut layers = HashMap::new();
    for row in read("docs/architecture.md").lines() {
        if let ["", number, modules, ..] = row.split('|').map(str::trim).collect::<Vec<_>>()[..]
            && let Ok(layer) = number.parse()
        {
            layers.extend(
                modules.split('`').skip(1).step_by(2).map(|module| (module.to_owned(), layer)),
            );
        }
    }
    layers
}

#[test]
fn a_module_imports_only_from_lower_layers() {
    let layers = layers();
    for CodeLine { module, depth, place, text } in code_lines() {
        let own = layers
            .get(&module)
            .unwrap_or_else(|| panic!("docs/architecture.md gives `{module}` no layer"));
        let from_root = text.replace(&"super::".repeat(depth), "crate::");
        for path in from_root.split("crate::").skip(1) {
            let used: String =
                path.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
            let theirs = layers
                .get(&used)
                .unwrap_or_else(|| panic!("{place}: name the module after `crate::`"));
            assert!(used == module || theirs < own, "{place}: `{module}` may not use `{used}`");
        }
    }
}

#[test]
fn only_the_command_touches_files_threads_and_the_terminal() {
    const EFFECTS: &[&str] = &[
        "std::fs",
        "std::thread",
        "std::env",
        "std::process",
        "std::time",
        "std::net",
        "rayon",
        "tempfile",
        "stdin()",
        "stdout()",
        "stderr()",
        "println!",
        ".exists()",
        ".is_dir()",
        ".is_file()",
        ".is_symlink()",
        ".metadata()",
        ".read_dir()",
        ".canonicalize()",
    ];
    for line in code_lines().iter().filter(|line| line.module != "cli") {
        let effect = EFFECTS.iter().find(|effect| line.text.contains(*effect));
        assert_eq!(effect, None, "{}", line.place);
    }
}

/// Keywords, synonyms and a panic's reason are the only texts that the phases have.
#[test]
fn the_phases_leave_their_wording_to_the_catalogue() {
    const PHASES: &[&str] = &["syntax", "tree", "analysis", "runtime", "program"];
    for line in code_lines().iter().filter(|line| PHASES.contains(&line.module.as_str())) {
        if line.text.contains("expect(")
            || line.text.contains("unreachable!")
            || line.text.contains("'\"'")
        {
            continue;
        }
        for literal in line.text.split('"').skip(1).step_by(2) {
            let words = literal.split(' ').filter(|word| word.starts_with(char::is_alphabetic));
            assert!(words.count() <= 2, "{}: move {literal:?} to src/diagnostic", line.place);
        }
    }
}
