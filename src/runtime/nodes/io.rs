//! `imprima` and `leia`.

use super::place::PlaceNode;
use super::{AnyEval, Eval, Exec, Exit};
use crate::diagnostic::Problem;
use crate::limits::INPUT_LINE_BYTES;
use crate::runtime::fault::Halt;
use crate::runtime::host::Printed;
use crate::runtime::machine::{Frame, Machine};
use crate::runtime::text::TextOrigin;
use crate::runtime::{ledger, typed};
use crate::source::Span;

/// A line that grew past this is not kept for reuse, and is paid for while further items are evaluated.
const LONG_LINE: usize = 4_096;

pub enum PrintItem {
    Quoted(Box<str>),
    Computed(AnyEval, Span),
}

pub struct Print {
    pub items: Box<[PrintItem]>,
    pub ends_line: bool,
    pub span: Span,
}

impl Exec for Print {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        // An item may call a function that prints, so the buffers leave the machine meanwhile.
        let (mut text, mut quoted) = std::mem::take(&mut machine.line);
        for item in &self.items {
            let start = text.len();
            let is_quoted = match item {
                PrintItem::Quoted(literal) => {
                    text.push_str(literal);
                    true
                }
                PrintItem::Computed(node, span) => {
                    let _held = if start > LONG_LINE {
                        Some(machine.settle(ledger::Charge::new(start), *span)?)
                    } else {
                        None
                    };
                    let value = node.eval(machine, frame)?;
                    drop(_held);
                    machine.settle(value.print(&mut text), *span)?;
                    value.origin() == TextOrigin::Quoted
                }
            };
            if is_quoted {
                quoted.push(start..text.len());
            }
        }
        if self.ends_line || machine.settings.break_lines {
            text.push('\n');
        }
        let answer =
            machine.host.print(&Printed { text: &text, quoted: &quoted, statement: self.span });
        machine.obey(answer, self.span)?;
        machine.step((text.len() / 64) as u32, &self.span)?;
        if text.len() <= LONG_LINE {
            text.clear();
            quoted.clear();
            machine.line = (text, quoted);
        }
        Ok(())
    }
}

pub struct ReadInput {
    pub prompt: Option<Print>,
    /// Each place, with its variable's key.
    pub targets: Box<[(PlaceNode, String)]>,
    pub span: Span,
}

impl Exec for ReadInput {
    fn exec(&self, machine: &mut Machine, frame: &mut Frame) -> Result<(), Exit> {
        self.prompt.iter().try_for_each(|prompt| prompt.exec(machine, frame))?;
        // The values of a `3 4` wait here, where a `leia` inside an index can't take them.
        let mut same_line = Vec::new().into_iter();
        for (at, (place, variable)) in self.targets.iter().enumerate() {
            let mut typed = match same_line.next() {
                Some(typed) => typed,
                None if machine.settings.values_on_line => self.next_word(machine, variable)?,
                None => self.next_line(machine, variable)?,
            };
            if at == 0
                && self.targets.len() > 1
                && typed::count_numbers(&typed) == Some(self.targets.len())
            {
                same_line =
                    typed.split_whitespace().map(str::to_owned).collect::<Vec<_>>().into_iter();
                typed = same_line.next().unwrap_or_default();
            }
            let value = machine.settle(typed::value(&typed, self.span), self.span)?;
            machine.values_read += 1;
            place.assign(value, machine, frame)?;
        }
        Ok(())
    }
}

impl ReadInput {
    fn next_line(&self, machine: &mut Machine, variable: &str) -> Result<String, Halt> {
        let answer = machine.host.read(variable);
        let line = machine.obey(answer, self.span)?;
        if line.len() > INPUT_LINE_BYTES {
            Err(machine.fail(Problem::InputLineTooLong, self.span))
        } else {
            Ok(line)
        }
    }

    fn next_word(&self, machine: &mut Machine, variable: &str) -> Result<String, Halt> {
        loop {
            if let Some(word) = machine.pending_input.pop_front() {
                return Ok(word);
            }
            let line = self.next_line(machine, variable)?;
            machine.pending_input.extend(line.split_whitespace().map(str::to_owned));
            machine.step(1, &self.span)?;
        }
    }
}
