//! The zip of XML parts that a DOCX or an ODT is, and each part as a tree.

use std::io::Cursor;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::Unreadable;
use crate::files::read_all;
use crate::limits::{DOCUMENT_MARKUP_BYTES, NESTING};
use crate::source::decode;

/// Keeps a tree within some tens of megabytes.
const MOST_NODES: usize = 500_000;

pub(super) struct Package<'b>(ZipArchive<Cursor<&'b [u8]>>);

/// Names have no prefix: `w:p` is `p`.
#[derive(Debug, Default)]
pub(super) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub nodes: Vec<Node>,
}

#[derive(Debug)]
pub(super) enum Node {
    Element(Element),
    Text(String),
}

impl<'b> Package<'b> {
    pub fn open(bytes: &'b [u8]) -> Result<Self, Unreadable> {
        ZipArchive::new(Cursor::new(bytes)).map(Self).map_err(|_| Unreadable::Corrupt)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    /// A part's root. One that isn't there is empty.
    pub fn part(&mut self, name: &str) -> Result<Element, Unreadable> {
        if !self.has(name) {
            return Ok(Element::default());
        }
        let entry = self.0.by_name(name).map_err(|_| Unreadable::Corrupt)?;
        let bytes = read_all(entry, DOCUMENT_MARKUP_BYTES).map_err(|_| Unreadable::Corrupt)?;
        if bytes.len() > DOCUMENT_MARKUP_BYTES {
            return Err(Unreadable::TooMuchText);
        }
        parse(&decode(&bytes).0)
    }
}

fn parse(xml: &str) -> Result<Element, Unreadable> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    for _ in 0..MOST_NODES {
        let node = match reader.read_event().map_err(|_| Unreadable::Corrupt)? {
            Event::Start(start) if open.len() < NESTING => {
                open.push(Element::opened_by(&start).ok_or(Unreadable::Corrupt)?);
                continue;
            }
            Event::End(_) => match open.pop() {
                Some(root) if open.is_empty() => return Ok(root),
                closed => Node::Element(closed.ok_or(Unreadable::Corrupt)?),
            },
            Event::Text(text) => Node::Text(text.xml10_content().into_owned()),
            Event::CData(text) => Node::Text(text.xml10_content().into_owned()),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                Node::Text(unescape(&reference).map_err(|_| Unreadable::Corrupt)?.into_owned())
            }
            Event::Start(_) | Event::Eof => return Err(Unreadable::Corrupt),
            _ => continue,
        };
        if let Some(parent) = open.last_mut() {
            parent.nodes.push(node);
        }
    }
    Err(Unreadable::TooMuchText)
}

fn unprefixed(name: &str) -> String {
    name.rsplit(':').next().unwrap_or(name).to_owned()
}

impl Element {
    fn opened_by(start: &BytesStart) -> Option<Self> {
        let mut attributes = Vec::new();
        for attribute in start.attributes().with_checks(false).take(NESTING) {
            let attribute = attribute.ok()?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
            attributes.push((unprefixed(attribute.key.as_ref()), value.into_owned()));
        }
        Some(Self { name: unprefixed(start.name().as_ref()), attributes, nodes: Vec::new() })
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn number(&self, attribute: &str) -> Option<usize> {
        self.attribute(attribute)?.parse().ok()
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.nodes.iter().filter_map(|node| match node {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children().find(|child| child.name == name)
    }

    /// The elements with this name at any depth, but for those inside another.
    pub fn all(&self, name: &str) -> Vec<&Self> {
        let mut found = Vec::new();
        for child in self.children() {
            if child.name == name {
                found.push(child);
            } else {
                found.extend(child.all(name));
            }
        }
        found
    }

    /// The text directly inside it.
    pub fn text(&self) -> String {
        let texts = self.nodes.iter().filter_map(|node| match node {
            Node::Text(text) => Some(text.as_str()),
            Node::Element(_) => None,
        });
        texts.collect()
    }
}
