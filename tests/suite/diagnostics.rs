//! Each file in `tests/diagnostics` is a mistake. Its snapshot shows the source and all that we say about it.

use std::fs;

use crate::support::*;

fn snapshot(name: &str, shown_source: &str, run: &Run) {
    let report =
        format!("{shown_source}\n----- status {}\n{}{}", run.status, run.stdout, run.stderr);
    insta::with_settings!({ snapshot_path => "../diagnostics", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, report);
    });
}

#[test]
fn mistakes() {
    for path in files_in("tests/diagnostics", "peteqs") {
        let source = read(&path);
        let run = run_as_commented(&source);
        assert!(!run.stderr.is_empty(), "{path:?} gets no message");
        snapshot(path.file_stem().unwrap().to_str().unwrap(), &source, &run);
    }
}

#[test]
fn mistakes_too_large_to_keep_as_files() {
    let sources = [
        ("source_too_large", "(700,000 lines)", "x←1\n".repeat(700_000)),
        (
            "brackets_too_deep",
            "(201 nested parentheses)",
            format!("x ← {}1{}", "(".repeat(201), ")".repeat(201)),
        ),
        (
            "blocks_too_deep",
            "(201 nested blocks)",
            "se verdadeiro então\n".repeat(201) + &"fim se\n".repeat(201),
        ),
        (
            "too_many_operators",
            "(a sum of 200,000 terms)",
            format!("x ← 1{}", "+1".repeat(200_000)),
        ),
        (
            "input_line_too_long",
            "leia x (typing 1 MiB and a letter)",
            format!("// digite: {}\nleia x", "a".repeat((1 << 20) + 1)),
        ),
    ];
    for (name, description, source) in sources {
        snapshot(name, description, &run_as_commented(&source));
    }
}

#[test]
fn an_endless_recording() {
    let source = "enquanto verdadeiro faça\n    x ← randint(1, 6)\nfim enquanto\n";
    snapshot(
        "recording_too_long",
        source,
        &Desk::new()
            .with("teste.peteqs", source)
            .run("gravar teste.peteqs --semente 1 --saida caso.txt"),
    );
}

/// Runs a program that starts by printing `ok`, and presses Ctrl-C with its input still open.
#[cfg(unix)]
fn interrupted(source: &str) -> Run {
    use std::io::Read;

    let desk = Desk::new().with("teste.peteqs", source);
    let mut child = desk.command("teste.peteqs").spawn().unwrap();
    let _open_input = child.stdin.take();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 2]).unwrap();
    let kill = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    Run { status: output.status.code().unwrap(), stdout: String::new(), stderr }
}

#[cfg(unix)]
#[test]
fn ctrl_c_says_where_the_program_was() {
    let source = "imprima 'ok'\nx ← 1\nenquanto x > 0 faça\n    x ← x + 1\nfim enquanto\n";
    let run = interrupted(source);
    let (before, rest) = run.stderr.split_once("dado ").unwrap();
    let (between, after) = rest.split_once(" voltas").unwrap().1.split_once("x = ").unwrap();
    let after = after.trim_start_matches(|c: char| c.is_ascii_digit());
    let stderr = format!("{before}dado N voltas{between}x = N{after}");
    snapshot("interrupted", source, &Run { stderr, ..run });

    let source = "imprima 'ok'\nleia x\n";
    snapshot("interrupted_reading", source, &interrupted(source));
}

#[cfg(unix)]
#[test]
fn unreadable_input() {
    let desk = Desk::new().with("lê.peteqs", "leia x");
    let output =
        desk.command("lê.peteqs").stdin(fs::File::open(desk.path("")).unwrap()).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    snapshot(
        "input_failed",
        "leia x (with a folder as input)",
        &Run { status: output.status.code().unwrap(), stdout: String::new(), stderr },
    );
}

#[test]
fn no_message_holds_an_english_word() {
    const ENGLISH: &[&str] = &[
        "error",
        "warning",
        "help",
        "note",
        "expected",
        "found",
        "token",
        "the",
        "of",
        "is",
        "not",
        "line",
        "unknown",
        "invalid",
        "identificador",
    ];
    for path in files_in("tests/diagnostics", "snap") {
        let snapshot = fs::read_to_string(&path).unwrap();
        let messages = snapshot.split("----- status").nth(1).unwrap().to_lowercase();
        let english =
            messages.split(|c: char| !c.is_alphabetic()).find(|word| ENGLISH.contains(word));
        assert_eq!(english, None, "{path:?}");
    }
}
