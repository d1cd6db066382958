//! Plurals, lists and numbers as Brazilians write them.

/// `1 valor`, `3 valores`.
pub(crate) fn count(n: usize, one: &str, many: &str) -> String {
    format!("{} {}", thousands(n as u64), if n == 1 { one } else { many })
}

/// `10.000`.
pub(crate) fn thousands(n: u64) -> String {
    match n {
        0..1000 => n.to_string(),
        _ => format!("{}.{:03}", thousands(n / 1000), n % 1000),
    }
}

/// `7,5`: at most two decimals, and none that is zero.
pub(crate) fn decimal(x: f64) -> String {
    format!("{x:.2}").trim_end_matches('0').trim_end_matches('.').replace('.', ",")
}

/// `a, b e c`, or with another word before the last item.
pub(crate) fn list<T: ToString>(items: impl IntoIterator<Item = T>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_word} {last}", items.join(", ")) }
}

/// With its first letter a capital.
pub(crate) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
