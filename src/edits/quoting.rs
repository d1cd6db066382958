//! Edits that take a variable out of quotes, or put a word into them.

use std::collections::HashSet;

use super::Frequency::Rare;
use super::{EditKind, Proposals};
use crate::source::fold;
use crate::tree::{Change, ExprId, ExprKind, StatementId, StatementKind, Term, VariableId};

/// The changes to one item of an `imprima`, each with that item.
type ItemChanges = Vec<(ExprId, Change)>;

pub(super) fn propose(all: &mut Proposals) {
    let (tree, statements) = (all.tree, &all.outline.statements);
    if all.rarest < Rare {
        return;
    }
    let assigned = statements.iter().flat_map(|&own| tree.assigned_by(own));
    let parameters = tree.routines().flat_map(|(_, routine)| routine.parameters());
    let valued: HashSet<VariableId> =
        assigned.chain(parameters.map(|own| &own.name)).map(|name| name.variable).collect();
    let (mut unquoted, mut quoted) = (Vec::new(), Vec::new());
    for &statement in statements {
        let StatementKind::Print { items, .. } = &tree[statement].kind else { continue };
        unquoted.extend(items.last().and_then(|&last| out_of_quotes(all, statement, last)));
        for &item in items {
            let name = tree.as_variable(item).map(|place| &tree[place].name);
            if let Some(name) = name.filter(|name| !valued.contains(&name.variable)) {
                quoted.push(vec![(item, Change::Replace(item, Term::Text(name.written.clone())))]);
            }
        }
    }
    each_and_all(all, EditKind::QuotedVariable, unquoted);
    each_and_all(all, EditKind::UnquotedWord, quoted);
}

/// For a last item that ends in a variable's name, as `'O menor é n2'` does.
fn out_of_quotes(all: &Proposals, statement: StatementId, item: ExprId) -> Option<ItemChanges> {
    let ExprKind::Text(text) = &all.tree[item].kind else { return None };
    let wording = text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    let name = fold(&text[wording.len()..]);
    let variable = Term::Variable(all.tree.variable_named(all.tree[statement].routine, &name)?);
    Some(match wording {
        "" => vec![(item, Change::Replace(item, variable))],
        _ if wording.contains(['\'', '"', '\\', '\n']) => return None,
        _ => vec![
            (item, Change::Replace(item, Term::Text(wording.to_owned()))),
            (item, Change::AppendItem(statement, variable)),
        ],
    })
}

fn each_and_all(all: &mut Proposals, kind: EditKind, items: Vec<ItemChanges>) {
    if items.len() > 1 {
        all.at_exprs(kind, Rare, items.concat());
    }
    items.into_iter().for_each(|changes| all.at_exprs(kind, Rare, changes));
}
