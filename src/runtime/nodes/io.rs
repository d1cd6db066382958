//! `imprima` and `leia`.

use std::collections::VecDeque;

use super::place::PlaceNode;
use super::{AnyEval, Exec, Exit};
use crate::diagnostic::Problem;
use crate::limits::INPUT_LINE_BYTES;
use crate::runtime::fault::Halt;
use crate::runtime::host::{Origin, Piece, Printed, Writer};
use crate::runtime::machine::{Frame, Machine, PrintBuffer};
use crate::runtime::value::Value;
use crate::runtime::{ledger, typed};
use crate::tree::{ExprId, Site, StatementId, VariableId};

/// A line that grew past this is not kept for reuse, and is paid for while further items are evaluated.
const LONG_LINE: usize = 4_096;

/// Printing this many bytes costs a step.
const BYTES_PER_STEP: usize = 64;

pub enum PrintItem {
    Quoted(Box<str>, ExprId),
    Computed(AnyEval, ExprId),
}

pub struct Print {
    pub items: Box<[PrintItem]>,
    pub ends_line: bool,
    pub statement: StatementId,
}

impl Exec for Print {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        // An item may call a function that prints, so the buffer leaves the machine meanwhile.
        let mut buffer = std::mem::take(&mut machine.print_buffer);
        for item in &self.items {
            item.append_to(&mut buffer, machine, frame)?;
        }
        let PrintBuffer { mut text, mut pieces } = buffer;
        if self.ends_line || machine.settings.break_lines {
            text.push('\n');
        }
        let site = Site::Statement(self.statement);
        machine.exchanges.prints += 1;
        machine.last_shown_at = machine.steps();
        let answer = machine.host.print(&Printed {
            text: &text,
            pieces: &pieces,
            statement: self.statement,
        });
        machine.obey(answer, site)?;
        machine.step((text.len() / BYTES_PER_STEP) as u32, &site)?;
        if text.len() <= LONG_LINE {
            text.clear();
            pieces.clear();
            machine.print_buffer = PrintBuffer { text, pieces };
        }
        Ok(())
    }
}

impl PrintItem {
    #[inline(always)]
    fn append_to(
        &self,
        PrintBuffer { text, pieces }: &mut PrintBuffer,
        machine: &mut Machine,
        frame: &mut Frame,
    ) -> Result<(), Halt> {
        let start = text.len();
        let (item, origin) = match self {
            Self::Quoted(literal, item) => {
                text.push_str(literal);
                (*item, Origin::Quoted)
            }
            Self::Computed(node, item) => {
                let site = Site::Expr(*item);
                let value = if text.len() > LONG_LINE {
                    let _held = machine.settle(ledger::Charge::new(text.len()), site)?;
                    node.eval(machine, frame)?
                } else {
                    node.eval(machine, frame)?
                };
                machine.settle(value.print(text), site)?;
                if let Value::Text(joined) = &value
                    && joined.has_seams()
                {
                    joined.push_operands(start, pieces);
                    return Ok(());
                }
                (*item, value.origin().into())
            }
        };
        if text.len() > start {
            pieces.push(Piece { range: start..text.len(), writer: Writer::Item(item), origin });
        }
        Ok(())
    }
}

pub struct ReadInput {
    pub prompt: Option<Print>,
    pub targets: Box<[ReadTarget]>,
    pub statement: StatementId,
}

pub struct ReadTarget {
    pub place: PlaceNode,
    /// The place's variable, which the host is told.
    pub variable: VariableId,
}

impl Exec for ReadInput {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        if let Some(prompt) = &self.prompt {
            prompt.exec(machine, frame)?;
        }
        // The values of a `3 4` wait here, where a `leia` inside an index can't take them.
        let mut same_line = VecDeque::new();
        for (position, ReadTarget { place, variable }) in self.targets.iter().enumerate() {
            let mut typed = match same_line.pop_front() {
                Some(typed) => typed,
                None if machine.settings.values_on_line => self.next_word(machine, *variable)?,
                None => self.next_line(machine, *variable)?,
            };
            if position == 0 && self.has_a_number_for_each_target(&typed) {
                same_line = typed.split_whitespace().map(str::to_owned).collect();
                typed = same_line.pop_front().unwrap_or_default();
            }
            let value = machine.settle(typed::value(&typed, self.statement), self.site())?;
            machine.exchanges.reads += 1;
            if value.is_text() && typed::has_several_numbers(&typed) {
                machine.typed_together = Some((value.preview(), self.statement));
            }
            place.assign(value, machine, frame)?;
        }
        Ok(())
    }
}

impl ReadInput {
    fn site(&self) -> Site {
        Site::Statement(self.statement)
    }

    fn has_a_number_for_each_target(&self, line: &str) -> bool {
        self.targets.len() > 1 && typed::count_numbers(line) == Some(self.targets.len())
    }

    fn next_line(&self, machine: &mut Machine, variable: VariableId) -> Result<String, Halt> {
        machine.last_shown_at = machine.steps();
        let answer = machine.host.read(variable);
        let line = answer.map_err(|stop| machine.left_waiting(stop, self.site()))?;
        if line.len() > INPUT_LINE_BYTES {
            return Err(machine.fail(Problem::InputLineTooLong, self.site()));
        }
        Ok(line)
    }

    fn next_word(&self, machine: &mut Machine, variable: VariableId) -> Result<String, Halt> {
        loop {
            if let Some(word) = machine.pending_input.pop_front() {
                return Ok(word);
            }
            let line = self.next_line(machine, variable)?;
            machine.pending_input.extend(line.split_whitespace().map(str::to_owned));
            machine.step(1, &self.site())?;
        }
    }
}
