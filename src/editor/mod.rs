//! The browser editor's view of the library: one function, from a JSON request to a JSON reply.
//!
//! It keeps no state. Input and stepping work by replay, so each request carries the whole script.
//! `protocol` has the types, and only `bindings` and `stack` know of JavaScript. None of this is
//! public API.

#[cfg(feature = "editor")]
mod bindings;
mod checking;
mod hinting;
mod language;
mod problems;
pub(crate) mod protocol;
mod running;
#[cfg(target_family = "wasm")]
mod stack;
mod stepping;
#[cfg(test)]
mod tests;
#[cfg(all(test, feature = "classroom"))]
mod typescript;

use self::protocol::{Answer, Document, Flowcharts, Reply, Request};
use self::running::ProgressReporter;
pub(crate) use self::running::screen_of;
use crate::analysis::analyse;
use crate::check::CaseError;
use crate::diagnostic::phrases::StandIn;
use crate::diagnostic::{Diagnostic, Problem};
use crate::link::Link;
use crate::program::{Options, Program, load};
use crate::source::{Source, Sources, TeacherFiles, mended, unix_lines};
use crate::view::flowchart;
use crate::view::format::format;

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

impl From<CaseError> for NoAnswer {
    fn from(error: CaseError) -> Self {
        Self::Message(error.0)
    }
}

impl Document {
    fn source(&self) -> Result<Source, Vec<Diagnostic>> {
        // Loading only refuses: it would drop a leading BOM, and so move every offset.
        load(&self.name, self.text.as_bytes())?;
        Ok(Source::new(&self.name, self.text.clone()).in_page())
    }

    fn teachers(&self) -> TeacherFiles {
        let named = |name, text: &Option<String>| text.clone().map(|text| Source::new(name, text));
        TeacherFiles {
            main_block: named("programa de teste", &self.main),
            provided: named("subprogramas fornecidos", &self.provided),
        }
    }

    fn sources(&self) -> Result<Sources, Vec<Diagnostic>> {
        Ok(Sources::new(self.source()?, &self.teachers()))
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        match self.sources() {
            Ok(sources) => analyse(sources, Options::from(self.flags).strictness()).diagnostics,
            Err(refusal) => refusal,
        }
    }

    pub(crate) fn compile(&self) -> Result<Program, Vec<Diagnostic>> {
        Program::compile(self.sources()?, &self.flags.into())
    }

    /// An exercise's step limit is for checking. When running, there is the Stop button.
    fn compile_without_step_limit(&self) -> Result<Program, Vec<Diagnostic>> {
        Program::compile(self.sources()?, &Options { max_steps: None, ..self.flags.into() })
    }
}

/// Runs `work` in a worker, whose own stack is barely enough to compile the deepest expressions.
pub(crate) fn with_room_to_run(work: &mut dyn FnMut()) {
    #[cfg(target_family = "wasm")]
    {
        crate::runtime::set_stack_hook(stack::on_new_stack);
        stack::on_new_stack(work);
    }
    #[cfg(not(target_family = "wasm"))]
    work();
}

fn reply_to(request: &str, on_progress: ProgressReporter) -> String {
    to_json(match serde_json::from_str(request) {
        Ok(request) => answer(request, on_progress),
        Err(_) => Err("o editor recebeu dados que não entende.".into()),
    })
}

fn decode_file(name: &str, bytes: &[u8]) -> String {
    to_json(match load(name, bytes) {
        Ok((source, _)) => Ok(Answer::Decode(unix_lines(source.text()))),
        Err(refusal) => Err(refusal.into()),
    })
}

fn answer(request: Request, on_progress: ProgressReporter) -> Result<Answer, NoAnswer> {
    Ok(match request {
        Request::Library => Answer::Library(language::library()),
        Request::Highlight { text } => Answer::Highlight(language::highlight(&text)),
        Request::Shape { line } => Answer::Shape(language::shape(&line)),
        Request::Mend { text } => Answer::Mend(mended(&text).unwrap_or(text)),
        Request::Analyse { document } => Answer::Analyse(problems::cards(&document.diagnostics())),
        Request::Format { document } => Answer::Format(format(&document.source()?, "←")?),
        Request::Flowchart { document, module } => {
            Answer::Flowchart(flowcharts(&document, module)?)
        }
        Request::Run { document, script, skip } => {
            let program = document.compile_without_step_limit()?;
            Answer::Run(running::run(&program, &script, skip, on_progress))
        }
        Request::Trace { document, script, rows } => {
            Answer::Trace(running::trace(&document.compile_without_step_limit()?, &script, rows))
        }
        Request::Step { document, script, target, windows } => Answer::Step(stepping::step(
            &document.compile_without_step_limit()?,
            &script,
            &target,
            &windows,
            on_progress,
        )),
        Request::Check { document, transcript, mode, words } => {
            Answer::Check(vec![checking::pasted(
                &document.compile()?,
                checking::sample(&transcript, &mode, words)?,
            )?])
        }
        Request::Grade { document, exercise } => {
            Answer::Grade(checking::exercise(&document.compile()?, &exercise)?)
        }
        Request::Hints { document, goal } => Answer::Hints(hinting::hints(&document, goal)?),
        Request::Overflow { document, call } => {
            return Err(vec![overflow(&document.compile()?, call)].into());
        }
        Request::Share { link } => Answer::Share(link.fragment()?),
        Request::Open { fragment } => Answer::Open(Link::from_fragment(&fragment)?),
    })
}

fn overflow(program: &Program, call: Option<u32>) -> Diagnostic {
    let tree = &program.tree;
    let mut calls = tree.all_statements().into_iter().flat_map(|id| tree.calls_in_statement(id));
    let finding = match calls.find(|id| Some(id.into_raw().into_u32()) == call) {
        Some(call) => Problem::BrowserStack.error(tree[call].span),
        None => Problem::BrowserStack.in_whole_file(),
    };
    Diagnostic::new(&program.sources, finding)
}

fn flowcharts(document: &Document, module: Option<usize>) -> Result<Flowcharts, Vec<Diagnostic>> {
    let charts = flowchart::charts(&document.source()?)?;
    let svg = match module.and_then(|index| charts.get(index)) {
        Some(chosen) => flowchart::draw(std::slice::from_ref(chosen)),
        None => flowchart::draw(&charts),
    };
    let name = |chart: flowchart::Chart| {
        if chart.is_main { StandIn::MainBlock.to_string() } else { chart.name }
    };
    Ok(Flowcharts { svg, modules: charts.into_iter().map(name).collect() })
}

fn to_json(result: Result<Answer, NoAnswer>) -> String {
    let reply = match result {
        Ok(answer) => Reply::Answered(Box::new(answer)),
        Err(NoAnswer::Message(message)) => Reply::Message { message },
        Err(NoAnswer::Diagnostics(mut diagnostics)) => {
            diagnostics.retain(Diagnostic::is_error);
            Reply::Problems { problems: problems::cards(&diagnostics) }
        }
    };
    serde_json::to_string(&reply).expect("texts and numbers always serialise")
}
