//! Recognises files that are not PETEQS at all.

use super::{fold, utf16_of};

/// A kind of file that is not plain text. The catalogue has their names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BinaryKind {
    Pdf,
    Word,
    LibreOffice,
    Excel,
    Rtf,
    /// A zip whose start doesn't say what it holds.
    Zip,
    /// Any other compressed file.
    Archive,
    Image,
    Other,
}

/// What kind of file `bytes` is, if it isn't plain text.
pub(crate) fn binary_kind(bytes: &[u8]) -> Option<BinaryKind> {
    let head = &bytes[..bytes.len().min(8192)];
    let holds =
        |needle: &[u8]| bytes.windows(needle.len()).take(1 << 21).any(|window| window == needle);
    Some(match bytes {
        _ if utf16_of(bytes).is_some() => return None,
        [b'%', b'P', b'D', b'F', ..] => BinaryKind::Pdf,
        [b'P', b'K', 3, 4, ..] if holds(b"word/") => BinaryKind::Word,
        [b'P', b'K', 3, 4, ..] if holds(b"opendocument") => BinaryKind::LibreOffice,
        [b'P', b'K', 3, 4, ..] if holds(b"xl/workbook") => BinaryKind::Excel,
        [b'P', b'K', 3, 4, ..] => BinaryKind::Zip,
        [b'R', b'a', b'r', b'!', ..] | [b'7', b'z', 0xBC, ..] | [0x1F, 0x8B, ..] => {
            BinaryKind::Archive
        }
        [0xD0, 0xCF, 0x11, 0xE0, ..] => BinaryKind::Word,
        [b'{', b'\\', b'r', b't', b'f', ..] => BinaryKind::Rtf,
        [0x89, b'P', b'N', b'G', ..]
        | [0xFF, 0xD8, 0xFF, ..]
        | [b'G', b'I', b'F', b'8', _, b'a', ..] => BinaryKind::Image,
        _ if head.contains(&0) => BinaryKind::Other,
        _ => return None,
    })
}

/// How lines start in each language, with spaces dropped, and how much each start tells (of 4).
const TELLS: &[(&str, &[(&str, usize)])] = &[
    ("VisuAlg", &[("algoritmo\"", 4), ("algoritmo“", 4), ("fimalgoritmo", 4)]),
    ("Portugol Studio", &[("funcaoinicio(", 4), ("programa{", 3), ("incluabiblioteca", 4)]),
    ("Java", &[("publicclass", 4), ("publicstaticvoid", 4), ("importjava", 4), ("system.out.", 2)]),
    ("C", &[("#include<", 4), ("intmain(", 4), ("voidmain(", 4), ("printf(", 2), ("scanf(", 2)]),
    ("Pascal", &[("program", 1), ("begin", 1), ("end.", 3), ("writeln(", 1), ("readln(", 1)]),
    ("HTML", &[("<!doctypehtml", 4), ("<html", 4)]),
];

/// The language of a text that failed to parse as PETEQS, where its looks leave little doubt.
pub(crate) fn other_language(text: &str) -> Option<&'static str> {
    let lines: Vec<String> = text
        .split(['\n', '\r'])
        .take(2000)
        .map(|line| fold(line).split_whitespace().collect())
        .collect();
    let starts = |start: &str| lines.iter().any(|line| line.starts_with(start));
    let weight = |tells: &[(&str, usize)]| -> usize {
        tells.iter().filter(|(start, _)| starts(start)).map(|(_, weight)| weight).sum()
    };
    if let Some((language, _)) = TELLS.iter().find(|(_, tells)| weight(tells) >= 4) {
        return Some(language);
    }
    let has_peteqs = ["imprima", "leia", "inicio", "fim", "escreva"].into_iter().any(starts);
    let python_block = |line: &String| {
        line.ends_with(':')
            && ["def", "for", "while", "if", "else"].iter().any(|word| line.starts_with(word))
    };
    let has_python =
        starts("print(") || lines.iter().any(|line| line.contains("input(") || python_block(line));
    let has_arrow = text.contains('←') || text.contains("<- ");
    if has_python && !has_peteqs && !has_arrow { Some("Python") } else { None }
}
