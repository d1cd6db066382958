//! Breaks the bundled programs one edit at a time, and measures where our messages land.

use peteqs::{Options, Severity, compile};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::*;

struct Breakage {
    kind: &'static str,
    line: usize,
    new_text: String,
    /// The lines, from 0, where the first message belongs.
    right_lines: Vec<usize>,
}

fn breakages(lines: &[&str], random: &mut ChaCha8Rng) -> Vec<Breakage> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut all = Vec::new();
    for (line, text) in lines.iter().enumerate() {
        let mut add = |kind, new_text: String, right_lines| {
            all.push(Breakage { kind, line, new_text, right_lines })
        };
        if matches!(text.split_whitespace().next(), Some("fim" | "próximo")) {
            let opens = |at: &usize| {
                let first = lines[*at].split_whitespace().next().unwrap_or_default();
                indent(lines[*at]) == indent(text)
                    && ["se", "enquanto", "para", "início"].contains(&first)
            };
            let opener = (0..line).rfind(opens).unwrap();
            let header = opener
                - usize::from(
                    lines[opener] == "início" && !lines[opener - 1].starts_with("programa"),
                );
            add("closer", String::new(), vec![header]);
        }
        let code = text.split("//").next().unwrap();
        let (mut in_text, mut word_start) = (false, None);
        for (at, c) in code.char_indices().chain([(code.len(), ' ')]) {
            let without = || format!("{}{}", &text[..at], &text[at + 1..]);
            match (c.is_alphanumeric() && !in_text, word_start) {
                (true, None) => word_start = Some(at),
                (false, Some(start)) => {
                    word_start = None;
                    let mut letters: Vec<char> = text[start..at].chars().collect();
                    if letters.len() > 1 && letters[0].is_alphabetic() {
                        let place = random.random_range(0..letters.len() as u32 - 1) as usize;
                        match random.random_range(0..3) {
                            0 => drop(letters.remove(place + 1)),
                            1 => letters.insert(place, letters[place]),
                            _ => letters.swap(place, place + 1),
                        }
                        add(
                            "spelling",
                            format!(
                                "{}{}{}",
                                &text[..start],
                                String::from_iter(letters),
                                &text[at..]
                            ),
                            vec![line],
                        );
                    }
                }
                _ => {}
            }
            match c {
                '\'' => {
                    in_text = !in_text;
                    add("quote", without(), vec![line]);
                }
                ',' if !in_text => add("comma", without(), vec![line]),
                _ => {}
            }
        }
    }
    all
}

#[test]
fn one_edit_gets_one_message_in_the_right_place() {
    let mut random = ChaCha8Rng::seed_from_u64(2026);
    let (mut broken, mut well_placed, mut single) = (0, 0, 0);
    for source in bundled().iter().map(read) {
        let lines: Vec<&str> = source.lines().collect();
        for breakage in breakages(&lines, &mut random) {
            let mut edited = lines.clone();
            edited[breakage.line] = &breakage.new_text;
            // Renaming the program, or swapping two equal letters, breaks nothing.
            if edited == lines
                || (breakage.new_text.starts_with("programa ") && breakage.kind == "spelling")
            {
                continue;
            }
            let compiled = compile("p", edited.join("\n"), &Options::default());
            let messages =
                compiled.map_or_else(|errors| errors, |program| program.warnings().to_vec());
            let errors =
                messages.iter().filter(|message| message.severity() == Severity::Error).count();
            let is_well_placed = messages
                .first()
                .is_some_and(|first| breakage.right_lines.contains(&(first.line() - 1)));
            broken += 1;
            well_placed += usize::from(is_well_placed);
            single += usize::from(messages.len() == 1);
            if !is_well_placed || messages.len() != 1 {
                let found: Vec<_> =
                    messages.iter().map(|message| (message.line(), message.code())).collect();
                println!(
                    "{} on line {}: {:?} gave {found:?}, {errors} errors",
                    breakage.kind,
                    breakage.line + 1,
                    breakage.new_text.trim()
                );
            }
        }
    }
    let percent = |count: usize| 100.0 * count as f64 / broken as f64;
    let figures = format!(
        "{broken} broken programs: {:.1}% well placed, {:.1}% with exactly one message",
        percent(well_placed),
        percent(single)
    );
    assert!(percent(well_placed) >= 95.0 && percent(single) >= 90.0, "{figures}");
    assert!(read("docs/architecture.md").contains(&figures), "the docs should say: {figures}");
}
