//! LibreOffice's ODT. Headers and footers are among the styles, whose text is not read.

use std::collections::HashMap;

use super::flow::Flow;
use super::numbering::{Counters, LEVELS, Level, Numerals};
use super::symbols::{in_symbol_font, is_symbol_font};
use super::xml::{Element, Node, Package};
use super::{Line, PICTURE, Unreadable};

pub(super) const BODY: &str = "content.xml";
const MOST_SPACES: usize = 200;

pub(super) fn read(package: &mut Package) -> Result<Vec<Line>, Unreadable> {
    if !package.part("META-INF/manifest.xml")?.all("encryption-data").is_empty() {
        return Err(Unreadable::Password);
    }
    let (content, styles) = (package.part(BODY)?, package.part("styles.xml")?);
    let mut reader = Reader::default();
    for root in [&styles, &content] {
        for style in root.all("style") {
            reader.looks.insert(style.attribute("name").unwrap_or_default(), Look::of(style));
        }
        for style in root.all("list-style") {
            reader.list_styles.insert(style.attribute("name").unwrap_or_default(), levels(style));
        }
    }
    reader.outline = styles.all("outline-style").into_iter().flat_map(levels).collect();
    reader.children(content.child("body").ok_or(Unreadable::Corrupt)?, Look::default());
    reader.flow.finish()
}

#[derive(Default)]
struct Reader<'x> {
    flow: Flow,
    looks: HashMap<&'x str, Look>,
    list_styles: HashMap<&'x str, Vec<Level>>,
    /// How headings are numbered, and how far they have got.
    outline: Vec<Level>,
    outline_counters: Counters,
    /// Where each list stopped, by its id and by its style, as another may go on from there.
    stopped: HashMap<&'x str, Counters>,
    list: Option<OpenList<'x>>,
    /// For the paragraph that comes next.
    label: Option<String>,
}

struct OpenList<'x> {
    style: &'x str,
    depth: usize,
    counters: Counters,
}

/// What a style does that matters to the text.
#[derive(Debug, Clone, Copy, Default)]
struct Look {
    /// Hidden or struck out.
    is_left_out: bool,
    has_symbol_font: bool,
    starts_page: bool,
    is_in_paragraph: bool,
}

impl Look {
    fn of(style: &Element) -> Self {
        let property = |name| style.children().find_map(|properties| properties.attribute(name));
        Self {
            is_left_out: property("display") == Some("none")
                || property("text-line-through-style").is_some_and(|line| line != "none"),
            has_symbol_font: property("font-name").is_some_and(is_symbol_font),
            starts_page: property("break-before") == Some("page"),
            is_in_paragraph: false,
        }
    }
}

fn levels(style: &Element) -> Vec<Level> {
    let mut levels = vec![Level::default(); LEVELS];
    for level in style.children() {
        let numerals = match level.attribute("num-format").unwrap_or_default() {
            "" => continue,
            "a" | "A" => Numerals::Letters,
            "i" | "I" => Numerals::Roman,
            _ => Numerals::Arabic,
        };
        let place = level.number("level").unwrap_or(1).clamp(1, LEVELS);
        let shown = level.number("display-levels").unwrap_or(1).clamp(1, place);
        let numbers: Vec<String> = (place + 1 - shown..=place).map(|n| format!("%{n}")).collect();
        let affix = |name| level.attribute(name).unwrap_or_default();
        let pattern = [affix("num-prefix"), &numbers.join("."), affix("num-suffix")].concat();
        levels[place - 1] = Level::new(&pattern, numerals, level.number("start-value"));
    }
    levels
}

impl<'x> Reader<'x> {
    fn children(&mut self, element: &'x Element, look: Look) {
        for node in &element.nodes {
            match node {
                Node::Element(child) => self.element(child, look),
                Node::Text(text) => self.text(text, look),
            }
        }
    }

    fn text(&mut self, text: &str, look: Look) {
        if look.is_left_out || !look.is_in_paragraph {
            return;
        }
        for c in text.chars() {
            self.flow.push_char(if look.has_symbol_font { in_symbol_font(c.into()) } else { c });
        }
    }

    fn element(&mut self, element: &'x Element, outer: Look) {
        let own = element.attribute("style-name").and_then(|name| self.looks.get(name));
        let own = own.copied().unwrap_or_default();
        let look = Look { is_left_out: outer.is_left_out || own.is_left_out, ..own };
        match element.name.as_str() {
            "p" | "h" => self.paragraph(element, look),
            "span" | "a" => self.children(element, Look { is_in_paragraph: true, ..look }),
            "s" => self.flow.push(&" ".repeat(element.number("c").unwrap_or(1).min(MOST_SPACES))),
            "tab" => self.flow.push("\t"),
            "line-break" => self.flow.end_line(),
            "soft-page-break" => self.flow.turn_page(),
            "list" => self.list(element),
            "image" | "object" | "object-ole" => self.flow.push_char(PICTURE),
            "frame" => self.children(element, Look::default()),
            "text-box" | "custom-shape" | "rect" => {
                self.flow.open_box();
                self.children(element, Look::default());
                self.flow.close_box();
            }
            "tracked-changes" | "deletion" | "annotation" | "note" | "table-of-content"
            | "number" => {}
            _ => self.children(element, outer),
        }
    }

    fn paragraph(&mut self, paragraph: &'x Element, look: Look) {
        if look.starts_page {
            self.flow.turn_page();
        }
        if let Some(label) = self.label.take() {
            self.flow.push(&label);
        } else if paragraph.name == "h" && paragraph.attribute("is-list-header") != Some("true") {
            let depth = paragraph.number("outline-level").unwrap_or(1).saturating_sub(1);
            self.flow.push(&self.outline_counters.next(&self.outline, depth));
        }
        self.children(paragraph, Look { is_in_paragraph: true, ..look });
        self.flow.end_line();
    }

    fn list(&mut self, list: &'x Element) {
        if let Some(open) = &mut self.list {
            let depth = open.depth + 1;
            return self.items(list, depth);
        }
        let style = list.attribute("style-name").unwrap_or_default();
        let continued = match list.attribute("continue-numbering") {
            Some("true") => Some(style),
            _ => list.attribute("continue-list"),
        };
        let counters = continued.and_then(|id| self.stopped.get(id)).cloned().unwrap_or_default();
        self.list = Some(OpenList { style, depth: 0, counters });
        self.items(list, 0);
        if let Some(OpenList { counters, .. }) = self.list.take() {
            for id in [Some(style), list.attribute("id"), continued].into_iter().flatten() {
                self.stopped.insert(id, counters.clone());
            }
        }
    }

    fn items(&mut self, list: &'x Element, depth: usize) {
        for item in list.children() {
            let Some(open) = &mut self.list else { return };
            open.depth = depth;
            if let Some(number) = item.number("start-value") {
                open.counters.restart(depth, number);
            }
            // One that only holds a deeper list has no number.
            let has_text = item.children().any(|child| matches!(child.name.as_str(), "p" | "h"));
            if item.name == "list-item" && has_text {
                let levels = self.list_styles.get(open.style).map_or(&[][..], Vec::as_slice);
                self.label = Some(open.counters.next(levels, depth));
            }
            self.children(item, Look::default());
        }
    }
}
