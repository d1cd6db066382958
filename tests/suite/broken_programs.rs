//! Breaks the bundled programs one edit at a time, and measures where our messages land.

use peteqs::{Options, Severity, compile};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::slips::{self, Slip};
use crate::support::*;

/// The line, from 0, where the first message belongs: the slip's own, or that of the block left open.
fn right_line(lines: &[&str], slip: &Slip) -> usize {
    if slip.kind != "closer" {
        return slip.line;
    }
    let indent = |line: &str| line.len() - line.trim_start().len();
    let opens = |at: &usize| {
        let first = lines[*at].split_whitespace().next().unwrap_or_default();
        indent(lines[*at]) == indent(lines[slip.line])
            && ["se", "enquanto", "para", "início"].contains(&first)
    };
    let opener = (0..slip.line).rfind(opens).unwrap();
    opener - usize::from(lines[opener] == "início" && !lines[opener - 1].starts_with("programa"))
}

#[test]
fn one_edit_gets_one_message_in_the_right_place() {
    let mut random = ChaCha8Rng::seed_from_u64(2026);
    let (mut broken, mut well_placed, mut single) = (0, 0, 0);
    for source in bundled().iter().map(read) {
        let lines: Vec<&str> = source.lines().collect();
        for slip in slips::of(&lines, &mut random) {
            // Renaming the program, or swapping two equal letters, breaks nothing.
            if slip.new_text == lines[slip.line]
                || (slip.new_text.starts_with("programa ") && slip.kind == "spelling")
            {
                continue;
            }
            let compiled = compile("p", slip.made_in(&lines), &Options::default());
            let messages =
                compiled.map_or_else(|errors| errors, |program| program.warnings().to_vec());
            let errors =
                messages.iter().filter(|message| message.severity() == Severity::Error).count();
            let is_well_placed =
                messages.first().is_some_and(|first| first.line() - 1 == right_line(&lines, &slip));
            broken += 1;
            well_placed += usize::from(is_well_placed);
            single += usize::from(messages.len() == 1);
            if !is_well_placed || messages.len() != 1 {
                let found: Vec<_> =
                    messages.iter().map(|message| (message.line(), message.code())).collect();
                println!(
                    "{} on line {}: {:?} gave {found:?}, {errors} errors",
                    slip.kind,
                    slip.line + 1,
                    slip.new_text.trim()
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
