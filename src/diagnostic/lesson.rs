//! The longer lessons. `docs/erros.md` is their one source: the manual's page is what `explicar` prints.
//!
//! A paragraph that starts with "No terminal" or "No editor" is shown only there.

use crate::source::FrontEnd;

const PAGE: &str = include_str!("../../docs/erros.md");

#[derive(Debug, Clone, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Lesson {
    pub code: &'static str,
    pub title: &'static str,
    /// Markdown: prose, and examples in fences.
    pub body: String,
}

pub(crate) fn all(front_end: FrontEnd) -> impl Iterator<Item = Lesson> {
    PAGE.split("\n## ").filter_map(move |section| {
        let (heading, body) = section.split_once('\n')?;
        let (code, title) = heading.trim_end().split_once(": ")?;
        Some(Lesson { code, title, body: worded_for(front_end, body.trim()) })
    })
}

/// For the terminal. Takes `P301`, `p301` or `301`.
pub(crate) fn find(code: &str) -> Option<Lesson> {
    let number = code.trim().trim_start_matches(['P', 'p']);
    all(FrontEnd::Terminal).find(|lesson| lesson.code.strip_prefix('P') == Some(number))
}

fn worded_for(front_end: FrontEnd, body: &str) -> String {
    let elsewhere = if front_end == FrontEnd::Page { "No terminal" } else { "No editor" };
    let paragraphs = body.split("\n\n").filter(|paragraph| !paragraph.starts_with(elsewhere));
    let body = paragraphs.collect::<Vec<_>>().join("\n\n");
    match front_end {
        FrontEnd::Terminal => body,
        FrontEnd::Page => body.lines().filter_map(without_flags).collect::<Vec<_>>().join("\n"),
    }
}

/// An example's `// opções:` line in the editor's own terms, if it has any for it.
fn without_flags(line: &str) -> Option<String> {
    match line.strip_prefix("// opções: --") {
        None => Some(line.to_owned()),
        Some("estrito") => Some("// aceitando só o que as provas usam".to_owned()),
        Some(flag) => {
            flag.strip_prefix("sorteios ").map(|draws| format!("// sorteios escolhidos: {draws}"))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::diagnostic::Problem;

    #[test]
    fn the_lessons_and_the_catalogue_have_the_same_codes() {
        let catalogued: BTreeSet<String> =
            Problem::ALL.iter().map(|(number, ..)| format!("P{number}")).collect();
        assert_eq!(
            super::all(super::FrontEnd::Terminal)
                .map(|lesson| lesson.code.to_owned())
                .collect::<Vec<_>>(),
            Vec::from_iter(catalogued)
        );
    }

    #[test]
    fn every_problem_is_in_a_snapshot() {
        let folder =
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/diagnostics")).unwrap();
        let snapshots: String =
            folder.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
        // Only a browser's engine can cause this one, so the command can't show it.
        let source = crate::source::Source::new("teste.peteqs", String::new());
        let overflow =
            crate::diagnostic::Diagnostic::about_file(source, Problem::BrowserStack).to_string();
        insta::with_settings!({ snapshot_path => "../../tests/diagnostics", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!("browser_stack", format!("(a recursion that overflows a browser's stack)\n----- status 1\n{overflow}"));
        });
        for (number, name, template) in Problem::ALL {
            let template = template.split('"').nth(1).unwrap();
            let fixed_parts: Vec<&str> = template.split(['{', '}']).step_by(2).collect();
            let is_shown = |line: &str| {
                line.contains(&format!(" P{number}: "))
                    && fixed_parts.iter().all(|part| line.contains(part))
            };
            assert!(snapshots.lines().any(is_shown), "{name} has no snapshot");
        }
    }
}
