//! Sentences that start as commands do, such as `Leia três notas` or `Se digitar 0, ele para`.
//!
//! Alone, each could be a mistyped command. What tells is the code around it.

use std::collections::HashMap;

use super::passages::{Nest, closes_later};
use super::row::{Nesting, Row, Shape};
use super::units::names_in;
use crate::syntax::line::{BlockKind, LineKind};
use crate::syntax::token::{Kind, Word};

/// Turns them into prose. Inside a block nothing changes, as nothing is left out there anyway.
pub(super) fn demote(rows: &mut [Row]) {
    let closes_later = closes_later(rows);
    let mut uses: HashMap<String, usize> = HashMap::new();
    rows.iter().flat_map(names_in).for_each(|name| *uses.entry(name).or_default() += 1);
    let mut nest = Nest::default();
    for at in 0..rows.len() {
        let row = &rows[at];
        if row.heading.is_some_and(|label| label.is_explicit) && row.shape == Shape::Prose {
            nest = Nest::default();
        }
        let around = Around {
            above: &rows[..at],
            below: &rows[at + 1..],
            is_closed_later: closes_later.get(at + 1) == Some(&true),
            has_only_new_names: names_in(row).all(|name| uses[&name] == 1),
        };
        if row.is_code()
            && row.shape != Shape::Continuation
            && nest.depth == 0
            && around.shows_remark(row, nest)
        {
            rows[at].shape = Shape::Prose;
        }
        nest.pass(&rows[at]);
    }
}

struct Around<'r> {
    above: &'r [Row],
    below: &'r [Row],
    /// The code below closes a block that it didn't open.
    is_closed_later: bool,
    /// No other line has any of its names.
    has_only_new_names: bool,
}

impl Around<'_> {
    /// `row` is outside any block.
    fn shows_remark(&self, row: &Row, nest: Nest) -> bool {
        let Some(&(first, _)) = row.glance.tokens.first() else { return false };
        let (parses, has_signs) = (row.glance.parses, row.has_signs_of_code());
        let is_apart =
            self.above.last().is_none_or(|above| !above.is_code() && above.shape != Shape::Comment);
        match (first, &row.glance.kind) {
            _ if has_signs => false,
            // `Fim da questão`, `Próximo exercício` and `FIM` close nothing.
            (_, LineKind::End(..)) if !parses => true,
            (_, LineKind::End(None, _) | LineKind::End(_, Some(_))) => {
                row.is_capitalised() && (is_apart || self.is_code_lower_case())
            }
            (Kind::Word(Word::If | Word::While | Word::For), _) => !parses && !self.is_closed_later,
            (Kind::Word(Word::Function | Word::Procedure | Word::Program), _) => self.is_title(row),
            // A title may be the name of the subprogram below it.
            (Kind::Name, _) if parses && row.glance.tokens.len() == 1 => {
                self.next().is_some_and(|next| {
                    next.nesting() == Nesting::Header && names_in(next).take(1).eq(names_in(row))
                })
            }
            _ if !parses && nest.has_ended() => row.shape == Shape::Faint,
            (Kind::Word(Word::Read | Word::Print | Word::Write), _) => {
                row.is_capitalised()
                    && self.is_code_lower_case()
                    && (!parses || (self.has_only_new_names && row.glance.tokens.len() == 2))
            }
            _ => {
                !parses
                    && row.shape == Shape::Faint
                    && row.is_capitalised()
                    && self.is_code_lower_case()
            }
        }
    }

    fn next(&self) -> Option<&Row> {
        self.below.iter().find(|next| !next.is_filler())
    }

    /// `Programa principal` and `Função pedida` parse, but open nothing.
    fn is_title(&self, row: &Row) -> bool {
        let starts_body = self.next().is_some_and(|next| next.nesting() == Nesting::Begin);
        let is_before_program = self.next().is_some_and(|next| next.nesting() == Nesting::Program);
        let is_named = row.nesting() == Nesting::Program
            && !row.text().to_lowercase().contains("principal")
            && row.glance.tokens.len() > 1;
        let has_end = |row: &Row| matches!(row.glance.kind, LineKind::End(block, _) if block.is_none_or(BlockKind::is_routine));
        let mut code_below = self.below.iter().take_while(|row| row.shape != Shape::Prose);
        let is_closed =
            self.is_closed_later && code_below.any(|row| row.glance.parses && has_end(row));
        !starts_body && !is_closed && (!is_named || is_before_program)
    }

    /// Word capitalises every line, and then a capital says nothing.
    fn is_code_lower_case(&self) -> bool {
        let is_command = |row: &&Row| row.shape == Shape::Code;
        let near = self
            .below
            .iter()
            .take(10)
            .filter(is_command)
            .chain(self.above.iter().rev().take(10).filter(is_command));
        let (capitalised, lower_case): (Vec<&Row>, Vec<&Row>) =
            near.partition(|row| row.is_capitalised());
        lower_case.len() > 2 * capitalised.len()
    }
}
