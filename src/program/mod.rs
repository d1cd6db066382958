//! A compiled program: the pipeline from bytes to something that runs.

mod explain;
mod fix;
mod script;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use fix::apply_safe_fixes;
pub(crate) use script::ScriptHost;
pub use script::{Outcome, Script};

use crate::analysis::{self, Subject};
use crate::diagnostic::{Category, Diagnostic, Finding, Problem, Severity};
use crate::limits::{SOURCE_BYTES, with_deep_stack};
use crate::runtime::{Code, CodeKind, Ending, Host, RunSettings};
use crate::source::{self, Encoding, Source, Sources};
use crate::syntax::{Parsed, parse};
use crate::tree::Tree;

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
}

impl Options {
    fn for_running(&self) -> RunSettings {
        let &Self { strict, values_on_line, break_lines, max_steps } = self;
        RunSettings { strict, values_on_line, break_lines, max_steps }
    }
}

/// A program with no errors. Compile it once and run it any number of times, from any thread.
pub struct Program {
    pub(crate) sources: Arc<Sources>,
    pub(crate) tree: Tree,
    pub(crate) syntax: crate::syntax::ast::Tree,

    pub(crate) options: Options,
    warnings: Vec<Diagnostic>,
    code: Code,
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
    let (source, _) = load(name, contents.as_ref()).map_err(|refusal| vec![refusal])?;
    Program::new(source, options)
}

/// Compiles an answer: alone, or as the subprograms of the teacher's main block.
pub(crate) fn compile_answer(
    answer: Source,
    main: Option<&Source>,
    options: &Options,
) -> Result<Program, Vec<Diagnostic>> {
    match main {
        Some(main) => Program::with_main(&answer, main, options),
        None => Program::new(answer, options),
    }
}

/// Decodes a file, unless it is plainly not a program.
pub(crate) fn load(name: &str, bytes: &[u8]) -> Result<(Source, Encoding), Diagnostic> {
    let too_large = (bytes.len() > SOURCE_BYTES).then_some(Problem::SourceTooLarge);
    if let Some(problem) =
        source::binary_kind(bytes).map(|kind| Problem::NotText { kind }).or(too_large)
    {
        return Err(Diagnostic::about_file(Source::new(name, String::new()), problem));
    }
    let (text, encoding) = source::decode(bytes);
    let source = Source::new(name, text);
    Ok((
        if encoding == Encoding::Windows1252 { source.with_ascii_arrow() } else { source },
        encoding,
    ))
}

impl Program {
    pub(crate) fn new(source: Source, options: &Options) -> Result<Self, Vec<Diagnostic>> {
        with_deep_stack(|| {
            let Parsed { tree, findings, .. } = parse(&source);
            Self::from_tree(source.into(), tree, findings, options)
        })
    }

    fn from_tree(
        sources: Sources,
        tree: crate::syntax::ast::Tree,
        mut findings: Vec<Finding>,
        options: &Options,
    ) -> Result<Self, Vec<Diagnostic>> {
        let syntax = tree.clone();
        let tree = Tree::lower(tree);
        let has_syntax_error = findings.iter().any(Finding::is_error);
        let analysed = analysis::check(Subject { sources: &sources, tree: &tree }, options.strict);
        // Misplaced blocks make guesses about scope and flow unreliable.
        let is_misshapen = findings.iter().any(|finding| finding.category() == Category::Blocks);
        findings.extend(
            analysed
                .into_iter()
                .filter(|finding| !(is_misshapen && finding.category() == Category::Flow)),
        );

        let is_broken = has_syntax_error
            || findings.iter().any(|finding| finding.category() == Category::UnknownCallee);
        if let Some(language) =
            is_broken.then(|| source::other_language(sources.own.text())).flatten()
        {
            findings = vec![Problem::OtherLanguage { language }.in_whole_file()];
        }
        // A teacher's main block is not the student's to put right.
        let is_students = |finding: &Finding| finding.span.is_none_or(|span| span.is_in_own_file());
        findings.retain(|finding| {
            is_students(finding) || (finding.is_error() && finding.category() != Category::Dialect)
        });
        for slip in findings
            .iter_mut()
            .filter(|finding| options.strict && finding.category() == Category::Slip)
        {
            slip.severity = Severity::Error;
        }
        findings.sort_by_key(|finding| finding.span);

        let (can_run, sources) = (!findings.iter().any(Finding::is_error), Arc::new(sources));
        let diagnostics =
            findings.into_iter().map(|finding| Diagnostic::new(&sources, finding)).collect();
        if !can_run {
            return Err(diagnostics);
        }
        let code = Code::build(&tree, CodeKind::Fast);
        Ok(Self {
            sources,
            tree,
            syntax,
            options: options.clone(),
            warnings: diagnostics,
            code,
            observed_code: OnceLock::new(),
        })
    }

    /// A student's subprograms under a teacher's main block. The student's own main block is ignored.
    fn with_main(
        subprograms: &Source,
        main: &Source,
        options: &Options,
    ) -> Result<Self, Vec<Diagnostic>> {
        with_deep_stack(|| {
            let sources = Sources::new(subprograms.clone(), Some(main));
            let (theirs, ours) =
                (parse(&sources.own), sources.main_block().map(parse).unwrap_or_default());
            let mut tree = ours.tree;
            tree.publics.extend(theirs.tree.publics);
            let helpers = std::mem::replace(&mut tree.subprograms, theirs.tree.subprograms);
            tree.subprograms.extend(helpers);

            let mut ignored = std::collections::HashSet::new();
            crate::syntax::ast::walk(&theirs.tree.main, &mut |statement| {
                ignored.extend([sources.line_number(statement.span)])
            });
            // A mistake that stays within a line of the ignored block can't have swallowed a subprogram.
            let matters = |finding: &Finding| {
                let is_ignored =
                    finding.span.is_some_and(|span| ignored.contains(&sources.line_number(span)));
                !is_ignored || finding.category() == Category::Blocks
            };
            let findings =
                theirs.findings.into_iter().filter(matters).chain(ours.findings).collect();
            Self::from_tree(sources, tree, findings, options)
        })
    }

    /// What looks wrong, although the program runs.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(crate) fn subject(&self) -> Subject<'_> {
        Subject { sources: &self.sources, tree: &self.tree }
    }

    pub(crate) fn run_on(&self, host: &mut dyn Host, options: &Options) -> Ending {
        self.code.run(options.for_running(), host)
    }

    /// The same run, step for step, with every event reported to the host.
    pub(crate) fn observe_on(&self, host: &mut dyn Host, options: &Options) -> Ending {
        self.observed_code
            .get_or_init(|| with_deep_stack(|| Code::build(&self.tree, CodeKind::Observed)))
            .run(options.for_running(), host)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("name", &self.sources.own.name()).finish_non_exhaustive()
    }
}

/// Every diagnostic of a compilation, whether or not it can run.
pub(crate) fn diagnostics_of(compiled: &Result<Program, Vec<Diagnostic>>) -> &[Diagnostic] {
    compiled.as_ref().map_or_else(Vec::as_slice, Program::warnings)
}
