//! Edits to comparisons, arithmetic operators and parentheses.

use std::collections::HashSet;

use super::Frequency::{Occasional, Rare, Remote, Usual};
use super::outline::Role;
use super::{EditKind, Frequency, Proposals};
use crate::builtins::Builtin::{Abs, Round, Truncate};
use crate::tree::Arithmetic::{Add, Div, Divide, Mod, Multiply, Power, Subtract};
use crate::tree::Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
use crate::tree::{
    Arithmetic, Binary, BinaryOp, Callee, Change, Comparison, ExprId, ExprKind, PlaceId, Term,
    Tree, UnaryOp,
};

/// A longer run of operators has too many places for parentheses.
pub(super) const MOST_OPERANDS: usize = 8;

pub(super) fn propose(all: &mut Proposals) {
    for &expr in &all.outline.exprs {
        match all.tree[expr].kind {
            ExprKind::Binary(binary) => {
                match binary.op {
                    BinaryOp::Comparison(comparison) => compare_otherwise(all, expr, comparison),
                    BinaryOp::Arithmetic(op) => calculate_otherwise(all, expr, binary, op),
                    BinaryOp::And | BinaryOp::Or => {}
                }
                add_parentheses(all, expr);
            }
            ExprKind::Parenthesised(inner) if is_held_together(all, expr, inner) => {
                let change = Change::Replace(expr, Term::Written(inner));
                all.at_expr(expr, EditKind::Parentheses, Occasional, change);
            }
            ExprKind::Unary(op, operand) => {
                let kind = if op == UnaryOp::Not { EditKind::Negation } else { EditKind::Operator };
                all.at_expr(expr, kind, Occasional, Change::Replace(expr, Term::Written(operand)));
            }
            // A rounding or an `abs` that wasn't asked for.
            ExprKind::Call(call)
                if let Callee::Builtin(Abs | Round | Truncate) = all.tree[call].callee =>
            {
                let Some(&kept) = all.tree[call].arguments.first() else { continue };
                let is_alone = all.outline.site(expr).parent.is_none();
                let term = if is_alone { Term::Written(kept) } else { as_operand(all.tree, kept) };
                all.at_expr(expr, EditKind::SpareTerm, Rare, Change::Replace(expr, term));
            }
            _ => {}
        }
    }
    compare_all_otherwise(all);
    keep_all_fractions(all);
}

/// The same but for equal sides.
fn across_boundary(comparison: Comparison) -> Option<Comparison> {
    match comparison {
        Less => Some(LessOrEqual),
        LessOrEqual => Some(Less),
        Greater => Some(GreaterOrEqual),
        GreaterOrEqual => Some(Greater),
        Equal | NotEqual => None,
    }
}

fn reversed(comparison: Comparison) -> Comparison {
    match comparison {
        Less => Greater,
        LessOrEqual => GreaterOrEqual,
        Greater => Less,
        GreaterOrEqual => LessOrEqual,
        Equal => NotEqual,
        NotEqual => Equal,
    }
}

fn compare_otherwise(all: &mut Proposals, expr: ExprId, written: Comparison) {
    for other in [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual] {
        let (kind, frequency) = match (written, other) {
            _ if other == written => continue,
            _ if Some(other) == across_boundary(written) => (EditKind::Boundary, Usual),
            (LessOrEqual | GreaterOrEqual, Equal) => (EditKind::Comparison, Usual),
            (Less | Greater | Equal | NotEqual, _) if other == reversed(written) => {
                (EditKind::Comparison, Usual)
            }
            _ => (EditKind::Comparison, Occasional),
        };
        all.at_expr(expr, kind, frequency, Change::Operator(expr, BinaryOp::Comparison(other)));
    }
}

/// One misunderstanding, in every comparison of a line, of a statement with its blocks, or of the program.
fn compare_all_otherwise(all: &mut Proposals) {
    let (tree, outline) = (all.tree, all.outline);
    let mut comparisons: Vec<(ExprId, Comparison)> = Vec::new();
    for &expr in &outline.exprs {
        comparisons.extend(tree.as_comparison(expr).map(|(comparison, _)| (expr, comparison)));
    }
    let line_of = |&(expr, _): &(ExprId, Comparison)| outline.site(expr).line;
    let outermost = |own: &(ExprId, Comparison)| {
        let around = outline.ancestors(line_of(own).statement);
        around.take_while(|&outer| !tree[outer].is_loop()).last().unwrap_or(line_of(own).statement)
    };
    let mut groups: Vec<&[(ExprId, Comparison)]> = Vec::new();
    groups.extend(comparisons.chunk_by(|a, b| line_of(a) == line_of(b)));
    groups.extend(comparisons.chunk_by(|a, b| outermost(a) == outermost(b)));
    groups.push(&comparisons);
    // A loop's own comparison is another matter than the decisions', so it is also left out.
    let mut decisions = comparisons.clone();
    decisions.retain(|own| !tree[line_of(own).statement].is_loop());
    groups.push(&decisions);

    let mut proposed = HashSet::new();
    let families: [(&[Comparison], EditKind); 5] = [
        (&[Greater], EditKind::Boundary),
        (&[Less], EditKind::Boundary),
        (&[Less, Greater], EditKind::Boundary),
        (&[LessOrEqual, GreaterOrEqual], EditKind::Boundary),
        (&[Less, Greater, LessOrEqual, GreaterOrEqual], EditKind::Comparison),
    ];
    for group in groups {
        for (family, kind) in families {
            let members: Vec<_> = group.iter().filter(|(_, own)| family.contains(own)).collect();
            let ids: Vec<ExprId> = members.iter().map(|&&(expr, _)| expr).collect();
            if members.len() < 2 || !proposed.insert((ids, kind == EditKind::Boundary)) {
                continue;
            }
            let change = |&(expr, written): &(ExprId, Comparison)| {
                let other = across_boundary(written).filter(|_| kind == EditKind::Boundary);
                let op = BinaryOp::Comparison(other.unwrap_or(reversed(written)));
                (expr, Change::Operator(expr, op))
            };
            all.at_exprs(kind, Occasional, members.into_iter().map(change).collect());
        }
    }
}

fn calculate_otherwise(all: &mut Proposals, expr: ExprId, binary: Binary, written: Arithmetic) {
    for other in [Add, Subtract, Multiply, Divide, Mod, Power] {
        let frequency = match (written, other) {
            _ if other == written => continue,
            (Add, Subtract) | (Subtract | Multiply, Add) | (Mod, Divide) => Usual,
            (Divide | Div | Power, Multiply) => Usual,
            (Divide | Div, Mod) | (Add, Multiply) | (Multiply, Divide) => Occasional,
            (Div, Divide) => continue,
            (_, Power | Mod) => Remote,
            _ => Rare,
        };
        let change = Change::Operator(expr, BinaryOp::Arithmetic(other));
        all.at_expr(expr, EditKind::Operator, frequency, change);
    }
    divide_otherwise(all, expr, binary, written);
    if !matches!(written, Add | Multiply) {
        let (left, right) = (as_operand(all.tree, binary.left), as_operand(all.tree, binary.right));
        let change = Change::Replace(expr, right.then(binary.op, left));
        all.at_expr(expr, EditKind::ItemOrder, Occasional, change);
    }
    let is_one = matches!(&all.tree[binary.right].kind, ExprKind::Integer(one) if *one == 1.into());
    let without_right =
        if is_one && matches!(written, Add | Subtract) { Usual } else { Occasional };
    for (kept, frequency) in [(binary.left, without_right), (binary.right, Rare)] {
        let kind = match all.outline.site(expr).role {
            _ if would_assign_itself(all, expr, kept) => continue,
            Role::LoopBound => EditKind::LoopBound,
            Role::Index => EditKind::Position,
            _ => EditKind::SpareTerm,
        };
        all.at_expr(expr, kind, frequency, Change::Replace(expr, Term::Written(kept)));
    }
}

/// `x ← x` is better dropped.
fn would_assign_itself(all: &Proposals, expr: ExprId, kept: ExprId) -> bool {
    let (tree, site) = (all.tree, all.outline.site(expr));
    let is_kept =
        |&target: &PlaceId| all.file.slice(tree[target].span) == all.file.slice(tree[kept].span);
    site.parent.is_none() && tree[site.line.statement].targets().iter().any(is_kept)
}

/// In parentheses, if it has operators of its own.
pub(super) fn as_operand(tree: &Tree, expr: ExprId) -> Term {
    match tree[expr].kind {
        ExprKind::Binary(_) => Term::Written(expr).parenthesised(),
        _ => Term::Written(expr),
    }
}

fn as_real(tree: &Tree, side: ExprId) -> Option<Change> {
    let ExprKind::Integer(number) = &tree[side].kind else { return None };
    Some(Change::Replace(side, Term::Real(i32::try_from(number).ok()?.into())))
}

/// What keeps the fraction of a `/`.
fn with_fraction(tree: &Tree, Binary { left, right, .. }: Binary) -> Change {
    let times_one =
        || Change::Replace(left, Term::Written(left).calculated(Multiply, Term::Real(1.0)));
    as_real(tree, right).or_else(|| as_real(tree, left)).unwrap_or_else(times_one)
}

fn divide_otherwise(all: &mut Proposals, expr: ExprId, binary: Binary, written: Arithmetic) {
    let op = |op| Change::Operator(expr, BinaryOp::Arithmetic(op));
    match written {
        Divide => {
            all.at_expr(expr, EditKind::RealDivision, Usual, with_fraction(all.tree, binary));
            all.at_expr(expr, EditKind::WholeDivision, Rare, op(Div));
        }
        Div => {
            all.at_expr(expr, EditKind::RealDivision, Occasional, op(Divide));
            let changes = [op(Divide), with_fraction(all.tree, binary)];
            all.at_exprs(
                EditKind::RealDivision,
                Occasional,
                changes.map(|own| (expr, own)).to_vec(),
            );
        }
        _ => {}
    }
}

/// The outermost `/` of every calculation, in a line or in the whole program.
fn keep_all_fractions(all: &mut Proposals) {
    let (tree, outline) = (all.tree, all.outline);
    let division = |&own: &ExprId| {
        let binary = tree.as_binary(own).filter(|own| own.op == BinaryOp::Arithmetic(Divide))?;
        Some((own, with_fraction(tree, binary)))
    };
    let outermost =
        |expr: ExprId| std::iter::successors(Some(expr), |&own| outline.site(own).parent).last();
    let mut divisions: Vec<(ExprId, Change)> = outline.exprs.iter().filter_map(division).collect();
    divisions.dedup_by_key(|&mut (expr, _)| outermost(expr));
    let by_line = divisions.chunk_by(|a, b| outline.site(a.0).line == outline.site(b.0).line);
    let groups = by_line.filter(|line| line.len() < divisions.len()).chain([&divisions[..]]);
    for group in groups.filter(|group| group.len() > 1) {
        all.at_exprs(EditKind::RealDivision, Occasional, group.to_vec());
    }
}

/// Whether these parentheses change how the operators around them group.
fn is_held_together(all: &Proposals, group: ExprId, inner: ExprId) -> bool {
    let outer = all.outline.site(group).parent.and_then(|parent| all.tree.as_binary(parent));
    outer.zip(all.tree.as_binary(inner)).is_some_and(|(outer, inner)| {
        let (inside, outside) = (inner.op.precedence(), outer.op.precedence());
        let is_alike = inner.op.is_logical() == outer.op.is_logical();
        is_alike && (inside < outside || (inside == outside && outer.right == group))
    })
}

/// Around each part of a run of operators that precedence would not keep together.
fn add_parentheses(all: &mut Proposals, run: ExprId) {
    let tree = all.tree;
    let parent = all.outline.site(run).parent;
    if parent.is_some_and(|own| matches!(tree[own].kind, ExprKind::Unary(..) | ExprKind::Binary(_)))
    {
        return;
    }
    let operands = tree.operands_in_run(run);
    let has_prefix = |own: &ExprId| matches!(tree[*own].kind, ExprKind::Unary(UnaryOp::Not, _));
    if operands.len() > MOST_OPERANDS || tree.expr_and_descendants(run).iter().any(has_prefix) {
        return;
    }
    for start in 0..operands.len() {
        for end in start + 1..operands.len() {
            let inside = operands[start..end].iter().filter_map(|&(_, op)| op);
            let before = start.checked_sub(1).and_then(|at| operands[at].1);
            if let Some(loosest) = inside.min_by_key(|op| op.precedence())
                && let Some(frequency) = regroups(before, loosest, operands[end].1)
            {
                let change =
                    Change::Parenthesise { first: operands[start].0, last: operands[end].0 };
                all.at_expr(run, EditKind::Parentheses, frequency, change);
            }
        }
    }
}

/// How often a group lacks parentheses, given the operators before it, loosest in it and after it.
fn regroups(
    before: Option<BinaryOp>,
    inside: BinaryOp,
    after: Option<BinaryOp>,
) -> Option<Frequency> {
    let is_alike = |outside: &BinaryOp| match (inside, outside) {
        (BinaryOp::Arithmetic(_), BinaryOp::Arithmetic(_)) => true,
        _ => inside.is_logical() && outside.is_logical(),
    };
    let binds_tighter = |outside: BinaryOp| outside.precedence() > inside.precedence();
    let is_split =
        [before, after].into_iter().flatten().any(|op| binds_tighter(op) && !is_alike(&op));
    let (before, after) = (before.filter(is_alike), after.filter(is_alike));
    let undoes = before.is_some_and(|op| {
        op.precedence() == inside.precedence()
            && matches!(op, BinaryOp::Arithmetic(Subtract | Divide | Div | Mod))
    });
    match before.into_iter().chain(after).any(binds_tighter) {
        _ if is_split => None,
        true => Some(Usual),
        false => undoes.then_some(Usual),
    }
}
