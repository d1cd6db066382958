//! The browser editor's view of the library: one function, from a JSON request to a JSON answer.
//!
//! It keeps no state. Input and stepping work by replay, so each request carries the whole script.
//! `web/src/protocol.ts` has the same types. None of this is public API.

mod checking;
mod language;
mod running;
#[cfg(target_family = "wasm")]
mod stack;
mod stepping;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use self::language::Utf16;
use crate::diagnostic::{Diagnostic, Problem};
use crate::link::{Flags, Link, SharedExercise};
use crate::program::{Options, Program, load};
use crate::source::{Source, unix_lines};
use crate::view::{flowchart, format::format};

/// A program as it stands in the editor.
#[derive(Deserialize)]
struct Document {
    name: String,
    text: String,
    flags: Flags,
    /// An exercise's main block.
    main: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Request {
    Library,
    Highlight { text: String },
    Shape { line: String },
    Analyse { document: Document },
    Format { document: Document },
    Flowchart { document: Document, module: Option<usize> },
    Run { document: Document, script: running::PageScript, skip: u64, stop_at: Option<u64> },
    Trace { document: Document, script: running::PageScript, rows: usize },
    Step { document: Document, script: running::PageScript, target: stepping::Target },
    Check { document: Document, transcript: String, mode: String, words: Vec<String> },
    Grade { document: Document, exercise: SharedExercise },
    Overflow { document: Document },
    Share { link: Link },
    Open { fragment: String },
}

/// Why a request has no answer.
enum NoAnswer {
    Diagnostics(Vec<Diagnostic>),
    Message(String),
}

impl From<Vec<Diagnostic>> for NoAnswer {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self::Diagnostics(diagnostics)
    }
}

impl From<&str> for NoAnswer {
    fn from(message: &str) -> Self {
        Self::Message(message.to_owned())
    }
}

impl Document {
    fn source(&self) -> Result<Source, Vec<Diagnostic>> {
        load(&self.name, self.text.as_bytes())?;
        Ok(Source::new(&self.name, self.text.clone()))
    }

    fn compile(&self) -> Result<Program, Vec<Diagnostic>> {
        let main = self.main.clone().map(|main| Source::new("programa de teste", main));
        Program::compile(
            crate::source::Sources::new(self.source()?, main.as_ref()),
            &self.flags.into(),
        )
    }
}

fn answer(request: Request) -> Result<Json, NoAnswer> {
    Ok(match request {
        Request::Library => language::library(),
        Request::Highlight { text } => language::highlight(&text),
        Request::Shape { line } => language::shape(&line),
        Request::Analyse { document } => language::problems(
            &document.compile().map_or_else(|errors| errors, |program| program.warnings().to_vec()),
        ),
        Request::Format { document } => {
            let source = document.source()?;
            json!(format(&source, "←")?)
        }
        Request::Flowchart { document, module } => {
            let charts = flowchart::charts(&document.source()?)?;
            let chosen = module.and_then(|at| charts.get(at..=at)).unwrap_or(&charts);
            let names: Vec<&str> = charts
                .iter()
                .map(|chart| if chart.is_main { "programa principal" } else { &chart.name })
                .collect();
            json!({ "svg": flowchart::draw(chosen), "modules": names })
        }
        Request::Run { document, script, skip, stop_at } => {
            running::run(&document.compile()?, script, skip, stop_at)
        }
        Request::Trace { document, script, rows } => {
            running::trace(&document.compile()?, script, rows)
        }
        Request::Step { document, script, target } => {
            stepping::step(&document.compile()?, &script, target)
        }
        Request::Check { document, transcript, mode, words } => {
            checking::pasted(&document.compile()?, &transcript, &mode, words)?
        }
        Request::Grade { document, exercise } => {
            checking::exercise(&document.compile()?, exercise)?
        }
        Request::Overflow { document } => {
            return Err(
                vec![Diagnostic::about_file(document.source()?, Problem::BrowserStack)].into()
            );
        }
        Request::Share { link } => json!(link.fragment()?),
        Request::Open { fragment } => json!(Link::from_fragment(&fragment)?),
    })
}

fn reply(result: Result<Json, NoAnswer>) -> String {
    let reply = match result {
        Ok(answer) => json!({ "answer": answer }),
        Err(NoAnswer::Message(message)) => json!({ "message": message }),
        Err(NoAnswer::Diagnostics(mut diagnostics)) => {
            diagnostics.retain(|diagnostic| diagnostic.is_error());
            json!({ "problems": language::problems(&diagnostics) })
        }
    };
    reply.to_string()
}

/// Answers one request.
#[wasm_bindgen]
pub fn call(request: &str) -> String {
    #[cfg(target_family = "wasm")]
    crate::runtime::set_stack_hook(stack::on_new_stack);
    reply(
        serde_json::from_str(request)
            .map_err(|_| "o editor recebeu dados que não entende.".into())
            .and_then(answer),
    )
}

/// A file's text, in any encoding that the command accepts.
#[wasm_bindgen]
pub fn decode(name: &str, bytes: &[u8]) -> String {
    reply(
        load(name, bytes)
            .map(|(source, _)| json!(unix_lines(source.text())))
            .map_err(NoAnswer::from),
    )
}

fn problem_of(error: Option<Diagnostic>) -> Json {
    error
        .map_or(Json::Null, |error| language::problem(&error, &Utf16::of(error.sources.own.text())))
}
