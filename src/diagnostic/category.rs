//! What the catalogue declares about a problem besides its wording.
//!
//! Code that treats problems differently asks these, and never looks at a code's number.

/// The kind of mistake that a problem is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Category {
    /// The file is no PETEQS program, or passes a limit on size.
    File,
    /// A wrong symbol, letter or bracket. One line can believably have several of these.
    Typo,
    /// A line that doesn't parse for any other reason.
    Line,
    /// Blocks that don't match, or are in the wrong place.
    Blocks,
    /// A mistake in what runs before or inside what. It means little while the blocks don't match.
    Flow,
    /// A call to a name that is no subprogram.
    UnknownCallee,
    /// A subprogram that is declared or called wrongly.
    Subprogram,
    /// A form that runs and that an exam would mark wrong. `--estrito` makes it an error.
    Slip,
    /// A condition that can't mean what it seems to. It explains the run-time error that it causes.
    Condition,
    /// Something from another language that parses here as something else. It covers any other message
    /// about the same text.
    Misread,
    /// Valid code that is very likely wrong.
    Suspect,
    /// Something that only `--estrito` refuses.
    Dialect,
    /// The program failed, or was stopped, while running.
    Run,
    /// The run failed through what it was given, and the program is not to blame.
    RunSetup,
}

/// How far the edit that comes with a problem can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FixConfidence {
    /// The problem never comes with an edit.
    NoFix,
    /// The edit is what the student most likely meant, and they should look at it.
    Guess,
    /// The edit keeps the program's meaning, so it may be applied unasked.
    Certain,
}
