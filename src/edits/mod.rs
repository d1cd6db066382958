//! The small edits that lie between a right program and a beginner's wrong one.
//!
//! `gerar` makes them on a solution, to plant mistakes. The search for a repair makes them on an
//! answer, to take mistakes out. Each module proposes those of one family, and none runs anything.

mod cells;
mod conditions;
mod constants;
mod decisions;
mod loops;
mod numbers;
mod omissions;
mod operators;
mod outline;
mod quoting;
mod starts;
mod statements;
mod terms;
#[cfg(test)]
mod tests;
mod texts;
mod variables;

pub(crate) use constants::Constants;

use self::outline::Outline;
use crate::program::Program;
use crate::source::{Edit, Source, Span};
use crate::tree::{Change, ExprId, LineId, StatementId, Tree};

/// One mistake, made or undone.
#[derive(Debug, Clone)]
pub(crate) struct TreeEdit {
    pub kind: EditKind,
    pub frequency: Frequency,
    /// Several, where one mistake is made in several places.
    pub changes: Vec<Change>,
    /// A run that goes through none of these is the same with the edit as without it.
    pub lines: Vec<LineId>,
    /// The code to quote when speaking of it.
    pub focus: Span,
}

/// How often beginners need an edit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Frequency {
    Usual,
    Occasional,
    Rare,
    Remote,
}

/// What an edit is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum EditKind {
    /// Whether a comparison holds for equal sides.
    Boundary,
    Comparison,
    /// Some values fall between one range and the next.
    RangeGap,
    /// `e` and `ou`.
    Connective,
    Negation,
    /// One side of an `e` or an `ou` goes.
    SpareCondition,
    /// A condition gains a comparison.
    MissingCondition,
    Operator,
    /// One operand of a calculation goes.
    SpareTerm,
    /// A calculation gains an operand.
    MissingTerm,
    RealDivision,
    WholeDivision,
    Parentheses,
    Constant,
    /// A quoted text.
    Wording,
    /// A typo in one.
    Spelling,
    /// `imprima 'x'` for `imprima x`.
    QuotedVariable,
    /// The other way round.
    UnquotedWord,
    /// Capitals are to count as small letters.
    LetterCase,
    Variable,
    /// An index.
    Position,
    /// A whole text or vector gains one.
    MissingPosition,
    /// The bounds of a `randint`.
    DrawRange,
    /// What a variable holds before the loop or the `se` that changes it.
    StartValue,
    /// `soma ← x` for `soma ← soma + x`.
    Accumulation,
    LoopBound,
    /// What makes an `enquanto` move on.
    LoopStep,
    /// `enquanto` and `repita`.
    FirstRound,
    /// An `interrompa`.
    EarlyExit,
    /// `se` for `enquanto`.
    Repetition,
    /// Separate `se`s become one.
    JoinedCases,
    /// A `senão se` becomes a `se`.
    SeparateCases,
    /// A `senão se` becomes a `senão`.
    RemainingCases,
    /// The cases of a `se` change places.
    CaseOrder,
    /// What follows a `se` becomes its `senão`.
    MissingOtherwise,
    /// Two variables are to trade values, and one is lost on the way.
    LostValue,
    /// Two values trade places.
    ItemOrder,
    /// Statements change places within their block, or two trade theirs.
    StatementOrder,
    /// A statement goes into a block or out of one.
    Placement,
    SpareStatement,
    MissingRead,
    MissingPrint,
    MissingResult,
    /// `imprima` and `imprimaln`.
    LineEnd,
}

impl TreeEdit {
    /// The same edit, on the text of the program that it was proposed for.
    pub fn in_text(&self, tree: &Tree, file: &Source) -> Vec<Edit> {
        self.changes.iter().flat_map(|change| change.edits(tree, file)).collect()
    }
}

/// The edits to the program's own file that are no rarer than `rarest`, the most natural first.
/// `borrowed` are constants that it may lack.
pub(crate) fn propose(program: &Program, borrowed: &Constants, rarest: Frequency) -> Vec<TreeEdit> {
    let outline = Outline::of(&program.tree);
    let (tree, file) = (&program.tree, &program.sources.own);
    let mut own = Constants::default();
    own.add_from_program(tree);
    let mut proposals = Proposals { tree, file, outline: &outline, rarest, edits: Vec::new() };
    operators::propose(&mut proposals);
    decisions::propose(&mut proposals);
    starts::propose(&mut proposals);
    loops::propose(&mut proposals, borrowed);
    quoting::propose(&mut proposals);
    omissions::propose(&mut proposals);
    numbers::propose(&mut proposals, &own, borrowed);
    texts::propose(&mut proposals, &own, borrowed);
    conditions::propose(&mut proposals, borrowed);
    variables::propose(&mut proposals);
    cells::propose(&mut proposals);
    terms::propose(&mut proposals, borrowed);
    statements::propose(&mut proposals);
    proposals.edits.sort_by_key(|edit| edit.frequency);
    proposals.edits
}

/// The edits so far, and the program that they are for.
struct Proposals<'p> {
    tree: &'p Tree,
    file: &'p Source,
    outline: &'p Outline,
    rarest: Frequency,
    edits: Vec<TreeEdit>,
}

impl Proposals<'_> {
    fn add(&mut self, edit: TreeEdit) {
        if edit.frequency <= self.rarest {
            self.edits.push(edit);
        }
    }

    /// One change, to this expression or inside it.
    fn at_expr(&mut self, expr: ExprId, kind: EditKind, frequency: Frequency, change: Change) {
        self.at_exprs(kind, frequency, vec![(expr, change)]);
    }

    /// One edit of several changes, each with its expression.
    fn at_exprs(&mut self, kind: EditKind, frequency: Frequency, all: Vec<(ExprId, Change)>) {
        let Some(&(first, _)) = all.first() else { return };
        let lines = all.iter().map(|&(expr, _)| self.outline.site(expr).line).collect();
        let changes = all.into_iter().map(|(_, change)| change).collect();
        self.add(TreeEdit { kind, frequency, changes, lines, focus: self.tree[first].span });
    }

    /// One change that is about this statement. It may put a statement elsewhere.
    fn at_statement(
        &mut self,
        statement: StatementId,
        kind: EditKind,
        frequency: Frequency,
        change: Change,
    ) {
        let elsewhere = match change {
            Change::Move(_, gap) | Change::Insert(_, gap) => Some(gap.neighbour()),
            Change::Swap(_, other) => Some(other),
            _ => None,
        };
        let lines = std::iter::once(statement).chain(elsewhere).map(LineId::first_of).collect();
        let focus = self.tree[statement].span;
        self.add(TreeEdit { kind, frequency, changes: vec![change], lines, focus });
    }
}
