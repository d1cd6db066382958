//! Writes the protocol's types as TypeScript, so that the page can't disagree with the library.

use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

use super::protocol::{Reply, Request};
use crate::teacher::protocol::{DeskReply, DeskRequest};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/library.ts");
const HEADING: &str = "// Generated from the two protocol.rs in src by `cargo test`. Don't edit.\n";

/// Each type's declaration, by its name.
struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only our own types have a path; numbers and lists need no declaration.
        if T::output_path().is_none() || self.found.contains_key(&T::ident(&self.config)) {
            return;
        }
        let declaration =
            format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.found.insert(T::ident(&self.config), declaration);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_pages_types_are_up_to_date() {
    // JSON has no other kind of number, and no count of ours gets near 2^53.
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, found: BTreeMap::new() };
    declarations.visit::<Request>();
    declarations.visit::<Reply>();
    declarations.visit::<DeskRequest>();
    declarations.visit::<DeskReply>();

    let mut generated = HEADING.to_owned();
    for declaration in declarations.found.values() {
        generated.push('\n');
        for line in declaration.lines() {
            generated.extend([line.trim_end(), "\n"]);
        }
    }
    if fs::read_to_string(PATH).ok().as_ref() != Some(&generated) {
        fs::write(PATH, generated).unwrap();
        panic!("web/src/library.ts was out of date, and has been written again. Commit it.");
    }
}
