//! Moodle's "download all submissions": its names, and its online texts.

/// What Moodle puts in a file's or folder's name.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Label<'n> {
    pub student: String,
    /// A student's is also in the grading worksheet. Moodle 4 gives a group's in its place, and none
    /// for those who are in no group.
    pub id: Option<u64>,
    pub is_online_text: bool,
    /// In the flat form, the file's own name.
    pub file: &'n str,
}

/// Reads `Ana Souza_7_assignsubmission_file_q1.txt`.
pub(super) fn label(name: &str) -> Option<Label<'_>> {
    let (who, what) = name.split_once("_assignsubmission_")?;
    let numbered = who.rsplit_once('_').and_then(|(student, id)| Some((student, id.parse().ok()?)));
    let student = match numbered {
        Some((blind @ ("Participante" | "Participant"), id)) => format!("{blind} {id}"),
        Some((student, _)) => student.to_owned(),
        None => who.to_owned(),
    };
    let (plugin, file) = what.split_once('_').unwrap_or((what, ""));
    let (id, is_online_text) = (numbered.map(|(_, id)| id), plugin == "onlinetext");
    Some(Label { student, id, is_online_text, file })
}

/// An HTML tag or comment, and the text on each side of it.
struct Tag<'t> {
    before: &'t str,
    inside: &'t str,
    after: &'t str,
}

fn next_tag(html: &str) -> Option<Tag<'_>> {
    // A `<` that no letter follows is the student's own, as in `x <- 1`.
    let starts_tag = |&at: &usize| {
        html[at + 1..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '/' || c == '!')
    };
    let start = html.match_indices('<').map(|(at, _)| at).find(starts_tag)?;
    let closer = if html[start..].starts_with("<!--") { "-->" } else { ">" };
    let (inside, after) = html[start + 1..].split_once(closer)?;
    Some(Tag { before: &html[..start], inside, after })
}

/// Of the list that this tag opens.
fn first_number(tag: &str) -> usize {
    let start = tag.split_once("start=\"").and_then(|(_, rest)| rest.split('"').next());
    start.and_then(|start| start.parse::<u16>().ok()).unwrap_or(1).into()
}

/// The program that a student typed into Moodle's text editor.
pub(super) fn text_of_html(html: &str) -> String {
    let (mut text, mut rest) = (String::new(), html);
    let mut is_hidden = false;
    // The element that strikes its text out, and how many of that name are open.
    let mut struck: Option<(String, usize)> = None;
    // For each list that is open, the number of its next item. One with bullets has none.
    let mut lists: Vec<Option<usize>> = Vec::new();
    while let Some(Tag { before, inside, after }) = next_tag(rest) {
        if !is_hidden && struck.is_none() {
            text += before;
        }
        let name = inside
            .trim_start_matches('/')
            .split(|c: char| !c.is_ascii_alphanumeric())
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let is_closer = inside.starts_with('/');
        struck = match struck {
            Some((own, 1)) if own == name && is_closer => None,
            Some((own, open)) if own == name => {
                Some((own, if is_closer { open - 1 } else { open + 1 }))
            }
            None if !is_closer
                && (matches!(&*name, "s" | "strike" | "del")
                    || inside.contains("line-through")) =>
            {
                Some((name.clone(), 1))
            }
            struck => struck,
        };
        match name.as_str() {
            "ol" | "ul" if is_closer => drop(lists.pop()),
            "ol" | "ul" => lists.push(Some(first_number(inside)).filter(|_| name == "ol")),
            "style" | "script" | "title" => is_hidden = !is_closer,
            "br" => text.push('\n'),
            "p" | "div" | "li" | "tr" | "pre" | "h1" | "h2" | "h3" | "h4" | "h5"
                if !text.is_empty() && !text.ends_with('\n') =>
            {
                text.push('\n')
            }
            _ => {}
        }
        if let ("li", false, Some(Some(number))) = (&*name, is_closer, lists.last_mut()) {
            text += &format!("{number}. ");
            *number += 1;
        }
        rest = after;
    }
    html_escape::decode_html_entities(&(text + rest)).replace('\u{a0}', " ")
}
