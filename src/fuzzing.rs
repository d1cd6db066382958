//! What the fuzz targets need of the library's insides. Each function panics if it finds a fault.
//! None of this is public API.

use crate::answers::{self, Statements};
use crate::document;
use crate::document::samples::{pdf_with, stream, zip};
use crate::program::{Program, Script, ScriptHost};

/// Finding the answers in a longer text is slow, and the parser has a target of its own.
const MOST_LINES_SEARCHED: usize = 12;

/// The fast run has shortcuts and the observed one has none, so each checks the other.
pub fn assert_runs_agree(program: &Program, script: &Script) {
    let [fast, observed] = [Program::run_on, Program::observe_on].map(|run| {
        let mut host = ScriptHost::new(script);
        let ending = run(program, &mut host, &program.options);
        let error = program.error_of(&ending).map(|error| format!("{:?}", error.finding));
        (host.output, ending.steps, error, ending.fault.map(|fault| program.variables_at(&fault)))
    });
    assert_eq!(fast, observed);
}

/// The first byte says what the rest is. Markup is put in a sound file, or no change to it would
/// get past the checksums. A form feed divides it into that file's parts.
pub fn read_document(bytes: &[u8]) {
    let Some((kind, rest)) = bytes.split_first() else { return };
    let mut parts = rest.split(|&byte| byte == b'\x0c');
    let [first, second, third] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let file = match kind {
        b'W' => zip(&[
            ("word/document.xml", first),
            ("word/numbering.xml", second),
            ("word/styles.xml", third),
        ]),
        b'O' => zip(&[("content.xml", first), ("styles.xml", second)]),
        b'P' => {
            let form = stream("/Subtype/Form/BBox[0 0 595 842]", second);
            pdf_with(&String::from_utf8_lossy(third), "", stream("", first), form)
        }
        _ => bytes.to_vec(),
    };
    match document::read(&file) {
        Ok(read) if read.lines.len() > MOST_LINES_SEARCHED => {}
        Ok(read) => drop(answers::find(&read, &Statements::default())),
        Err(unreadable) => assert!(!unreadable.to_string().is_empty()),
    }
}
