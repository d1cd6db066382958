//! The longer lessons. `docs/erros.md` is their one source: the manual's page is what `explicar` prints.

const PAGE: &str = include_str!("../../docs/erros.md");

#[derive(Debug, Clone, Copy, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Lesson {
    pub code: &'static str,
    pub title: &'static str,
    /// Markdown: prose, and examples in fences.
    pub body: &'static str,
}

pub(crate) fn all() -> impl Iterator<Item = Lesson> {
    PAGE.split("\n## ").filter_map(|section| {
        let (heading, body) = section.split_once('\n')?;
        let (code, title) = heading.trim_end().split_once(": ")?;
        Some(Lesson { code, title, body: body.trim() })
    })
}

/// Takes `P301`, `p301` or `301`.
pub(crate) fn find(code: &str) -> Option<Lesson> {
    let number = code.trim().trim_start_matches(['P', 'p']);
    all().find(|lesson| lesson.code.strip_prefix('P') == Some(number))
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
            super::all().map(|lesson| lesson.code.to_owned()).collect::<Vec<_>>(),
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
