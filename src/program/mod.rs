//! A compiled program: the pipeline from bytes to something that runs.
//!
//! [`load`] decodes a file, the analysis gives its tree, and a tree with no errors becomes a
//! [`Program`]. That is compiled once and run any number of times, each time on a host.

mod endless;
mod explain;
mod fix;
mod script;
#[cfg(all(test, feature = "documents"))]
mod tests;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use fix::apply_certain_fixes;
pub(crate) use script::ScriptHost;
pub use script::{Outcome, Script};

use crate::analysis::{Analysis, Strictness, analyse};
use crate::diagnostic::{Diagnostic, Problem};
use crate::limits::{SOURCE_BYTES, with_deep_stack};
use crate::runtime::{Code, CodeKind, Ending, Host, RunSettings};
use crate::source::{Encoding, Source, Sources, binary_kind, decode};
use crate::tree::{Change, Tree};

/// How a program is compiled and run. Start from `Options::default()` and set what you need.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Refuse whatever the course's exams don't use (`--estrito`).
    pub strict: bool,
    /// Each `leia` takes the next word instead of the next line (`--valores-na-linha`).
    pub values_on_line: bool,
    /// `imprima` ends the line, as `imprimaln` does (`--quebrar-linhas`).
    pub break_lines: bool,
    /// Stop after this many steps (`--max-passos`).
    pub max_steps: Option<u64>,
    /// A loop that is proved endless stops the run, even if it still prints or computes.
    pub(crate) stops_endless_loops: bool,
}

impl Options {
    pub(crate) fn strictness(&self) -> Strictness {
        if self.strict { Strictness::Strict } else { Strictness::Lenient }
    }

    /// What asks the command for these options.
    pub(crate) fn as_arguments(&self) -> Vec<String> {
        let flags = [
            (self.strict, "--estrito"),
            (self.values_on_line, "--valores-na-linha"),
            (self.break_lines, "--quebrar-linhas"),
        ];
        let mut words = Vec::from_iter(
            flags.iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag.to_string()),
        );
        if let Some(steps) = self.max_steps {
            words.extend(["--max-passos".to_owned(), steps.to_string()]);
        }
        words
    }

    fn for_running(&self) -> RunSettings {
        let &Self { strict, values_on_line, break_lines, max_steps, stops_endless_loops } = self;
        RunSettings { strict, values_on_line, break_lines, max_steps, stops_endless_loops }
    }
}

/// A program with no errors. Compile it once and run it any number of times, from any thread.
pub struct Program {
    pub(crate) sources: Arc<Sources>,
    pub(crate) tree: Tree,

    pub(crate) options: Options,
    warnings: Vec<Diagnostic>,
    code: Code,
    /// Built on the first observed run.
    observed_code: OnceLock<Code>,
}

/// Compiles a file's contents, in any encoding that students use. `name` is shown in diagnostics.
///
/// # Errors
/// If anything prevents a run, gives every error and warning, in the order of the file.
pub fn compile(
    name: &str,
    contents: impl AsRef<[u8]>,
    options: &Options,
) -> Result<Program, Vec<Diagnostic>> {
    let (source, _) = load(name, contents.as_ref())?;
    Program::compile(source.into(), options)
}

/// Decodes a file, unless it is plainly not a program.
pub(crate) fn load(name: &str, bytes: &[u8]) -> Result<(Source, Encoding), Vec<Diagnostic>> {
    let refuse =
        |problem| Err(vec![Diagnostic::about_file(Source::new(name, String::new()), problem)]);
    if let Some(kind) = binary_kind(bytes) {
        return refuse(Problem::NotText { kind });
    }
    if bytes.len() > SOURCE_BYTES {
        return refuse(Problem::SourceTooLarge);
    }
    let (text, encoding) = decode(bytes);
    let mut source = Source::new(name, text);
    if matches!(encoding, Encoding::Legacy(_)) {
        source = source.with_ascii_arrow();
    }
    Ok((source, encoding))
}

impl Program {
    pub(crate) fn compile(sources: Sources, options: &Options) -> Result<Self, Vec<Diagnostic>> {
        let analysis = analyse(sources, options.strictness());
        if analysis.has_errors() {
            return Err(analysis.diagnostics);
        }
        let Analysis { sources, tree, diagnostics } = analysis;
        Ok(Self { warnings: diagnostics, ..Self::build(sources, tree, options) })
    }

    /// A changed copy, ready to run. Nothing is parsed or checked again.
    pub(crate) fn changed(&self, changes: &[Change], options: &Options) -> Self {
        let tree = with_deep_stack(|| self.tree.changed(changes));
        Self::build(Arc::clone(&self.sources), tree, options)
    }

    fn build(sources: Arc<Sources>, tree: Tree, options: &Options) -> Self {
        let code = with_deep_stack(|| Code::build(&tree, CodeKind::Fast));
        Self {
            sources,
            tree,
            options: options.clone(),
            warnings: Vec::new(),
            code,
            observed_code: OnceLock::new(),
        }
    }

    /// What looks wrong, although the program runs.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(crate) fn run_on(&self, host: &mut dyn Host, options: &Options) -> Ending {
        self.code.run(&self.tree, options.for_running(), host)
    }

    /// The same run, step for step, with every event reported to the host.
    pub(crate) fn observe_on(&self, host: &mut dyn Host, options: &Options) -> Ending {
        let build = || with_deep_stack(|| Code::build(&self.tree, CodeKind::Observed));
        self.observed_code.get_or_init(build).run(&self.tree, options.for_running(), host)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("name", &self.sources.own.name()).finish_non_exhaustive()
    }
}
