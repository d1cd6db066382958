//! An answer beside its repair, line by line.

use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, group_diff_ops};

use super::Repair;
use crate::source::unix_lines;

/// Lines that stay, around each that changes.
const CONTEXT: usize = 1;

/// One line of a diff.
#[derive(Debug, Clone)]
pub(crate) struct DiffLine {
    pub change: LineChange,
    /// In the answer. A new line has none.
    pub number: Option<usize>,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineChange {
    Kept,
    Removed,
    Added,
    /// It stands for lines that are left out.
    Gap,
}

impl LineChange {
    pub fn sign(self) -> char {
        match self {
            Self::Kept => ' ',
            Self::Removed => '-',
            Self::Added => '+',
            Self::Gap => '⋮',
        }
    }
}

fn lines(text: &str) -> Vec<String> {
    unix_lines(text).lines().map(str::to_owned).collect()
}

fn differences(old: &[String], new: &[String]) -> Vec<DiffOp> {
    capture_diff_slices(Algorithm::Myers, old, new)
}

impl Repair {
    pub fn diff(&self) -> Vec<DiffLine> {
        let (old, new) = (lines(&self.original), lines(&self.repaired));
        let mut shown = Vec::new();
        for group in group_diff_ops(differences(&old, &new), CONTEXT) {
            if !shown.is_empty() {
                shown.push(DiffLine { change: LineChange::Gap, number: None, text: String::new() });
            }
            for (tag, in_old, in_new) in group.iter().map(DiffOp::as_tag_tuple) {
                let change =
                    if tag == DiffTag::Equal { LineChange::Kept } else { LineChange::Removed };
                let is_worth_showing =
                    |&at: &usize| tag != DiffTag::Equal || !old[at].trim().is_empty();
                for at in in_old.filter(is_worth_showing) {
                    shown.push(DiffLine { change, number: Some(at + 1), text: old[at].clone() });
                }
                for text in new[in_new].iter().filter(|_| tag != DiffTag::Equal).cloned() {
                    shown.push(DiffLine { change: LineChange::Added, number: None, text });
                }
            }
        }
        shown
    }
}

/// The number of the first line that differs, and each text from there to the last that does.
pub(super) fn changed_lines(old: &str, new: &str) -> (usize, String, String) {
    let (old, new) = (lines(old), lines(new));
    let same_start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[same_start..], &new[same_start..]);
    let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let middle = |lines: &[String]| lines[..lines.len() - same_end].join("\n");
    (same_start + 1, middle(old), middle(new))
}

/// The line of `original` that became this one of `edited`, or that it was put before.
pub(super) fn line_in_original(original: &str, edited: &str, line: usize) -> usize {
    let (old, new) = (lines(original), lines(edited));
    for (_, in_old, in_new) in differences(&old, &new).iter().map(DiffOp::as_tag_tuple) {
        if in_new.contains(&(line - 1)) {
            return in_old.start
                + 1
                + (line - 1 - in_new.start).min(in_old.len().saturating_sub(1));
        }
    }
    old.len() + 1
}
