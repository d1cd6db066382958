//! Word's DOCX. Headers, footers and comments are in parts of their own, which are not read.

use std::collections::HashMap;

use super::flow::Flow;
use super::numbering::{Counters, LEVELS, Level, Numerals};
use super::symbols::{in_symbol_font, is_symbol_font};
use super::xml::{Element, Package};
use super::{Line, PICTURE, UNKNOWN, Unreadable};

/// The name of the part with the text, if this is a DOCX. Word on the web writes the second.
pub(super) fn body_part(package: &Package) -> Option<String> {
    let names = ["word/document.xml", "word/document2.xml"];
    names.into_iter().find(|name| package.has(name)).map(str::to_owned)
}

pub(super) fn read(package: &mut Package, body_part: &str) -> Result<Vec<Line>, Unreadable> {
    let (body, styles) = (package.part(body_part)?, package.part("word/styles.xml")?);
    let numbering = package.part("word/numbering.xml")?;
    let mut reader = Reader {
        flow: Flow::default(),
        styles: by_id(&styles, "style", "styleId"),
        lists: lists_in(&numbering),
        counters: HashMap::new(),
    };
    reader.children(&body);
    reader.flow.finish()
}

struct Reader<'x> {
    flow: Flow,
    styles: HashMap<&'x str, &'x Element>,
    lists: HashMap<&'x str, List<'x>>,
    /// By the id of a list's definition: the lists that share one count together.
    counters: HashMap<&'x str, Counters>,
}

struct List<'x> {
    definition: &'x str,
    levels: Vec<Level>,
    /// The levels that start again at this list's first item, each with its number.
    restarts: Vec<(usize, usize)>,
}

fn by_id<'x>(root: &'x Element, name: &str, id: &str) -> HashMap<&'x str, &'x Element> {
    root.all(name)
        .into_iter()
        .filter_map(|element| Some((element.attribute(id)?, element)))
        .collect()
}

/// Word writes a property as `<w:name w:val="…"/>`.
fn property<'x>(properties: &'x Element, name: &str) -> Option<&'x str> {
    properties.child(name)?.attribute("val")
}

fn is_on(properties: &Element, name: &str) -> bool {
    properties.child(name).is_some() && !matches!(property(properties, name), Some("0" | "false"))
}

fn lists_in(numbering: &Element) -> HashMap<&str, List<'_>> {
    let mut definitions = HashMap::new();
    for (id, definition) in by_id(numbering, "abstractNum", "abstractNumId") {
        let levels = definition.all("lvl").into_iter().take(LEVELS);
        definitions.insert(id, levels.map(level).collect::<Vec<_>>());
    }
    let mut lists = HashMap::new();
    for (id, list) in by_id(numbering, "num", "numId") {
        let definition = property(list, "abstractNumId").unwrap_or_default();
        let mut levels = definitions.get(definition).cloned().unwrap_or_default();
        let mut restarts = Vec::new();
        for change in list.all("lvlOverride") {
            let depth = change.number("ilvl").unwrap_or(0);
            if let (Some(old), Some(new)) = (levels.get_mut(depth), change.child("lvl")) {
                *old = level(new);
            }
            let start = change.child("startOverride").and_then(|start| start.number("val"));
            restarts.extend(start.map(|start| (depth, start)));
        }
        lists.insert(id, List { definition, levels, restarts });
    }
    lists
}

fn level(level: &Element) -> Level {
    let numerals = match property(level, "numFmt") {
        Some("bullet") => return Level::default(),
        Some("lowerLetter" | "upperLetter") => Numerals::Letters,
        Some("lowerRoman" | "upperRoman") => Numerals::Roman,
        Some("ordinal" | "ordinalText") => Numerals::Ordinal,
        _ => Numerals::Arabic,
    };
    let start = level.child("start").and_then(|start| start.number("val"));
    Level::new(property(level, "lvlText").unwrap_or_default(), numerals, start)
}

impl Reader<'_> {
    fn children(&mut self, element: &Element) {
        element.children().for_each(|child| self.element(child));
    }

    fn element(&mut self, element: &Element) {
        match element.name.as_str() {
            "p" => self.paragraph(element),
            "r" => self.run(element),
            "t" => self.flow.push(&element.text()),
            "tab" => self.flow.push("\t"),
            "noBreakHyphen" => self.flow.push("-"),
            "br" if element.attribute("type") == Some("page") => {
                self.flow.start_line();
                self.flow.turn_page();
            }
            "br" | "cr" => self.flow.end_line(),
            "lastRenderedPageBreak" => self.flow.turn_page(),
            "sym" | "symEx" => {
                let code = element.attribute("char").and_then(|c| u32::from_str_radix(c, 16).ok());
                self.flow.push_char(code.map_or(UNKNOWN, in_symbol_font));
            }
            // It says the same in several ways, for programs of several ages.
            "AlternateContent" => element.children().take(1).for_each(|way| self.children(way)),
            "drawing" | "pict" | "object" | "altChunk" | "contentPart" => self.drawing(element),
            "d" | "f" | "sSup" => self.formula(element),
            "rad" | "nary" | "sSub" => self.flow.push_char(PICTURE),
            "del" | "moveFrom" | "pPr" | "rPr" => {}
            _ => self.children(element),
        }
    }

    fn paragraph(&mut self, paragraph: &Element) {
        let plain = Element::default();
        let properties = paragraph.child("pPr").unwrap_or(&plain);
        if is_on(properties, "pageBreakBefore") {
            self.flow.turn_page();
        }
        // With its mark deleted, a paragraph runs into the next.
        let is_deleted = properties.child("rPr").is_some_and(|mark| mark.child("del").is_some());
        if !is_deleted && let Some(label) = self.label(properties) {
            self.flow.push(&label);
        }
        self.children(paragraph);
        if !is_deleted {
            self.flow.end_line();
        }
    }

    /// The numbering may be the paragraph's own, its style's, or that of a style behind that one.
    fn label(&mut self, properties: &Element) -> Option<String> {
        let style = |id: Option<&str>| self.styles.get(id?).copied();
        let styles = std::iter::successors(style(property(properties, "pStyle")), |&inner| {
            style(property(inner, "basedOn"))
        });
        let inherited = styles.take(LEVELS).filter_map(|style| style.child("pPr"));
        let numberings: Vec<&Element> = [properties]
            .into_iter()
            .chain(inherited)
            .filter_map(|own| own.child("numPr"))
            .collect();
        let setting = |name| numberings.iter().find_map(|numbering| property(numbering, name));
        let list = self.lists.get_mut(setting("numId")?)?;
        let counters = self.counters.entry(list.definition).or_default();
        for (depth, number) in list.restarts.drain(..) {
            counters.restart(depth, number);
        }
        Some(counters.next(&list.levels, setting("ilvl").unwrap_or("0").parse().ok()?))
    }

    fn run(&mut self, run: &Element) {
        let Some(properties) = run.child("rPr") else { return self.children(run) };
        if ["vanish", "strike", "dstrike"].iter().any(|name| is_on(properties, name)) {
            return;
        }
        let font = properties.child("rFonts").and_then(|fonts| fonts.attribute("hAnsi"));
        for child in run.children() {
            if child.name == "t" && font.is_some_and(is_symbol_font) {
                child.text().chars().for_each(|c| self.flow.push_char(in_symbol_font(c.into())));
            } else {
                self.element(child);
            }
        }
    }

    fn drawing(&mut self, drawing: &Element) {
        let text_boxes = drawing.all("txbxContent");
        let is_rule = drawing.child("rect").is_some_and(|shape| shape.attribute("hr").is_some());
        if text_boxes.is_empty() && !is_rule {
            self.flow.push_char(PICTURE);
        }
        for text_box in text_boxes {
            self.flow.open_box();
            self.children(text_box);
            self.flow.close_box();
        }
    }

    /// Brackets, a fraction or a power. Their text alone would be another calculation.
    fn formula(&mut self, formula: &Element) {
        let (opener, between, closer) = match formula.name.as_str() {
            "f" => ("((", ") / (", "))"),
            "sSup" => ("(", ") ^ (", ")"),
            _ => {
                let bracket = |name| formula.child("dPr").and_then(|own| property(own, name));
                (bracket("begChr").unwrap_or("("), ", ", bracket("endChr").unwrap_or(")"))
            }
        };
        for (at, part) in formula.children().filter(|part| !part.name.ends_with("Pr")).enumerate() {
            self.flow.push(if at == 0 { opener } else { between });
            self.children(part);
        }
        self.flow.push(closer);
    }
}
