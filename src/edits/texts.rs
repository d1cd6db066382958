//! Edits to quoted texts.

use std::collections::HashSet;
use std::ops::Range;

use super::Frequency::{Rare, Remote};
use super::constants::{LONGEST_TEXT, MOST_CONSTANTS, is_short};
use super::outline::Role;
use super::{Constants, EditKind, Frequency, Proposals};
use crate::diagnostic::closest;
use crate::source::fold;
use crate::tree::{Change, ExprId, ExprKind, Term};

/// A long text may become one of this many that are most like it.
const LIKE_TEXTS: usize = 4;
/// In words and the gaps between them.
const LONGEST_PHRASE: usize = 7;
/// A shorter word that is one letter away from another is as likely to be a different word.
const SHORTEST_TYPO: usize = 4;
const MOST_SPELLINGS: usize = 300;

pub(super) fn propose(all: &mut Proposals, own: &Constants, borrowed: &Constants) {
    if all.rarest < Rare {
        return;
    }
    for &expr in &all.outline.exprs {
        let ExprKind::Text(text) = &all.tree[expr].kind else { continue };
        for (other, frequency) in other_texts(text, own, borrowed) {
            all.at_expr(
                expr,
                EditKind::Wording,
                frequency,
                Change::Replace(expr, Term::Text(other)),
            );
        }
        if let Some(right) = respelt(text, borrowed) {
            all.at_expr(expr, EditKind::Spelling, Rare, Change::Replace(expr, Term::Text(right)));
        }
    }
    recase_compared(all);
}

/// With the exercise's spelling for each word that seems a typo, if there is one.
fn respelt(text: &str, borrowed: &Constants) -> Option<String> {
    let is_word = |word: &&str| word.chars().all(char::is_alphabetic);
    let known =
        || borrowed.spellings.iter().map(String::as_str).filter(is_word).take(MOST_SPELLINGS);
    let respell = |part: &str| {
        let word = part.trim_end_matches(|c: char| !c.is_alphabetic());
        let may_be_typo =
            word.chars().count() >= SHORTEST_TYPO && !borrowed.spellings.contains(word);
        let meant = may_be_typo.then(|| closest(word, known())).flatten();
        meant.unwrap_or(word).to_owned() + &part[word.len()..]
    };
    let is_plain = text.len() <= LONGEST_TEXT && !text.contains(['\'', '"', '\\', '\n']);
    let parts = text.split_inclusive(|c: char| !c.is_alphabetic());
    is_plain.then(|| parts.map(respell).collect()).filter(|right| right != text)
}

/// Every letter that a condition compares with, in the other case.
fn recase_compared(all: &mut Proposals) {
    let (tree, outline) = (all.tree, all.outline);
    let recased = |&expr: &ExprId| {
        let ExprKind::Text(text) = &tree[expr].kind else { return None };
        let other =
            [text.to_lowercase(), text.to_uppercase()].into_iter().find(|own| own != text)?;
        let is_compared = outline.site(expr).role == Role::Condition && is_short(text);
        is_compared.then_some((expr, Change::Replace(expr, Term::Text(other))))
    };
    let letters: Vec<(ExprId, Change)> = outline.exprs.iter().filter_map(recased).collect();
    let statement = |own: &(ExprId, Change)| outline.site(own.0).line.statement;
    for same in letters.chunk_by(|a, b| statement(a) == statement(b)).filter(|own| own.len() > 1) {
        all.at_exprs(EditKind::Wording, Rare, same.to_vec());
    }
}

fn other_texts(written: &str, own: &Constants, borrowed: &Constants) -> Vec<(String, Frequency)> {
    let mut others: Vec<(String, Frequency)> = Vec::new();
    if written.len() > LONGEST_TEXT {
        return others;
    }
    others.extend(with_other_words(written, &borrowed.words).into_iter().map(|text| (text, Rare)));
    if is_short(written) {
        let cases = [written.to_uppercase(), written.to_lowercase(), String::new(), " ".to_owned()];
        let known = cases.into_iter().chain(borrowed.characters()).chain(own.characters());
        others.extend(known.filter(|text| text != written).map(|text| (text, Rare)));
    } else {
        let known = borrowed.texts.iter().chain(&own.texts);
        let known = known.filter(|text| *text != written && !is_short(text));
        let folded = fold(written);
        let likeness = |text: &str| strsim::sorensen_dice(&folded, &fold(text));
        let mut ranked: Vec<(f64, &String)> = known.map(|text| (likeness(text), text)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (likeness, text) in ranked.into_iter().take(LIKE_TEXTS) {
            others.push((text.clone(), if likeness > 0.5 { Rare } else { Remote }));
        }
    }
    let mut seen = HashSet::new();
    others.retain(|(text, _)| seen.insert(text.clone()));
    others
}

/// `'Conceito C'` with each other word in place of its `C`.
fn with_other_words(text: &str, words: &[String]) -> Vec<String> {
    let Some(said) = last_listed_word(text, words) else { return Vec::new() };
    let (before, written, after) = (&text[..said.start], &text[said.clone()], &text[said.end..]);
    let cased_alike = |word: &String| {
        let capitals = written.chars().take(2).take_while(|c| c.is_uppercase()).count();
        let cut = match capitals {
            2 => word.len(),
            _ => word.char_indices().nth(capitals).map_or(word.len(), |(at, _)| at),
        };
        format!("{before}{}{}{after}", word[..cut].to_uppercase(), &word[cut..])
    };
    let is_other = |word: &&String| fold(word) != fold(written) && !word.contains(['\'', '"']);
    words.iter().filter(is_other).take(MOST_CONSTANTS).map(cased_alike).collect()
}

/// The longest, of those that end last. A lone capital counts as one, as `E` may stand for `F`.
fn last_listed_word(text: &str, words: &[String]) -> Option<Range<usize>> {
    let is_edge = |&at: &usize| {
        !(text[..at].ends_with(char::is_alphanumeric)
            && text[at..].starts_with(char::is_alphanumeric))
    };
    let edges: Vec<usize> =
        text.char_indices().map(|(at, _)| at).chain([text.len()]).filter(is_edge).collect();
    let folded: Vec<String> = words.iter().take(MOST_CONSTANTS).map(|word| fold(word)).collect();
    let has_letters = words.iter().any(|word| is_short(word));
    let is_listed = |range: &Range<usize>| {
        let part = &text[range.clone()];
        match is_short(part) && part.starts_with(char::is_alphabetic) {
            true => has_letters && part.starts_with(char::is_uppercase),
            false => folded.contains(&fold(part)),
        }
    };
    let starts_for = |end: usize| {
        edges[end.saturating_sub(LONGEST_PHRASE)..end].iter().map(move |&start| (start, end))
    };
    let pairs = (0..edges.len()).rev().flat_map(starts_for);
    pairs.map(|(start, end)| start..edges[end]).find(is_listed)
}
