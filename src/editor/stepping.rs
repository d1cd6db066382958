//! Stepping in both directions. One run finds the moment to show; a second stops there and looks around.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::running::{Console, PageScript, unlimited};
use crate::program::Program;
use crate::runtime::{Draw, Event, Host, Printed, Stop, Value, Variables};
use crate::source::Span;
use crate::tree::{Owner, RoutineId, VariableId};

const CELLS_SHOWN: u64 = 60;
const ROWS_SHOWN: u64 = 20;
const CALLS_SHOWN: usize = 30;

/// A step is a line that is about to run. Steps count from 1.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Target {
    At {
        step: u64,
    },
    /// The first breakpoint after a step, or else the end.
    After {
        step: u64,
        lines: Vec<usize>,
    },
    /// The last breakpoint before a step, or else the start.
    Before {
        step: u64,
        lines: Vec<usize>,
    },
}

/// Events are counted too, since the end of a run comes after its last step has begun.
#[derive(Debug, Clone, Copy, Default)]
struct Moment {
    event: u64,
    step: u64,
    line: Option<Span>,
    /// The event at which the same call ran its previous line, to mark what has changed since.
    earlier: u64,
}

enum Task<'t> {
    Find { target: &'t Target, found: Option<Moment> },
    Look { at: Moment, before: Vec<Json>, view: Json },
}

struct Stepper<'s> {
    console: Console<'s>,
    program: &'s Program,
    task: Task<'s>,
    now: Moment,
    /// Each call under way: its routine, where it was called, and the event of its latest line.
    calls: Vec<(RoutineId, Option<Span>, u64)>,
}

pub(super) fn step(program: &Program, script: &PageScript, target: Target) -> Json {
    let replay = |task| {
        let calls = vec![(program.tree.main, None, 0)];
        let mut stepper =
            Stepper { console: Console::new(script), program, task, now: Moment::default(), calls };
        let ending = program.observe_on(&mut stepper, &unlimited(program));
        (stepper, ending)
    };
    let (finder, ending) = replay(Task::Find { target: &target, found: None });
    let found = if let Task::Find { found, .. } = finder.task { found } else { None };
    let is_over = found.is_none() && !finder.console.is_waiting;
    let last = match finder.now {
        now if is_over && ending.fault.is_none() => {
            Moment { step: now.step + 1, line: None, earlier: finder.calls[0].2, ..now }
        }
        now if is_over => Moment { step: now.step + 1, ..now },
        now => now,
    };
    let at = found.unwrap_or(last);

    let (looker, _) = replay(Task::Look {
        at,
        before: Vec::new(),
        view: json!({ "variables": [], "calls": [] }),
    });
    let Task::Look { mut view, .. } = looker.task else { return Json::Null };
    let line =
        at.line.filter(|line| line.is_in_own_file()).map(|line| program.sources.line_number(line));
    view["step"] = json!(at.step);
    view["line"] = json!(line);
    view["output"] =
        json!(if found.is_some() { &looker.console.output } else { &finder.console.output });
    view["ending"] =
        if found.is_some() { Json::Null } else { finder.console.ending(program, ending) };
    view
}

impl Stepper<'_> {
    fn variables(&self, variables: &Variables) -> Vec<Json> {
        let tree = &self.program.tree;
        variables.with_values(tree).take(200).map(|(id, value)| json!({ "name": tree[id].name.written, "isPublic": tree[id].owner == Owner::Public, "value": shown(value, 2) })).collect()
    }

    fn chain(&self) -> Vec<Json> {
        let describe = |&(routine, call, _): &(RoutineId, Option<Span>, u64)| json!({ "name": self.program.tree[routine].name(), "line": call.map(|call| self.program.sources.line_number(call)) });
        self.calls.iter().rev().take(CALLS_SHOWN).map(describe).collect()
    }
}

/// A text or, for a vector, its first cells and its length.
fn shown(value: &Value, levels: u32) -> Json {
    match value {
        Value::Vector(vector) if levels > 0 && vector.len() > 0 => {
            let is_matrix = vector
                .assigned()
                .take(ROWS_SHOWN as usize)
                .any(|(_, cell)| matches!(cell, Value::Vector(_)));
            let positions = 1..=vector.len().min(if is_matrix || levels == 1 {
                ROWS_SHOWN
            } else {
                CELLS_SHOWN
            });
            let cells: Vec<Json> = positions
                .map(|position| shown(vector.get(position).unwrap_or(&Value::Unset), levels - 1))
                .collect();
            json!({ "cells": cells, "length": vector.len() })
        }
        _ => json!(value.preview_within(120)),
    }
}

impl Host for Stepper<'_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.console.print(printed)
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        self.console.read(variable)
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        self.console.draw(low, high)
    }

    fn observe(&mut self, event: Event, variables: &Variables) -> Result<(), Stop> {
        match event {
            Event::Value(..) | Event::Compared { .. } => return Ok(()),
            Event::Enter(call) => {
                self.calls.push((variables.routine, Some(self.program.tree[call].span), 0))
            }
            Event::Leave { call, .. } => {
                self.calls.pop();
                self.now.line = Some(self.program.tree[call].span);
                return Ok(());
            }
            _ => {}
        }
        self.now.event += 1;
        if let (Event::Line(line), Some(call)) = (event, self.calls.last_mut()) {
            self.now = Moment {
                step: self.now.step + 1,
                line: Some(self.program.tree.span_of_line(line)),
                earlier: std::mem::replace(&mut call.2, self.now.event),
                ..self.now
            };
        }

        let now = self.now;
        let is_due = |moment: u64| now.event == moment;
        let seen =
            matches!(&self.task, Task::Look { at, .. } if is_due(at.earlier) || is_due(at.event))
                .then(|| (self.variables(variables), self.chain()));
        let is_done = match (&mut self.task, seen, event) {
            (Task::Look { at, before, view }, Some((variables, calls)), _) => {
                if is_due(at.earlier) {
                    before.clone_from(&variables);
                }
                *view = json!({ "variables": variables, "before": before, "calls": calls, "depth": self.calls.len() });
                is_due(at.event)
            }
            (Task::Find { target, found }, _, Event::Line(line)) => {
                let source = &self.program.sources;
                let line = self.program.tree.span_of_line(line);
                let breaks = |lines: &[usize]| {
                    line.is_in_own_file() && lines.contains(&source.line_number(line))
                };
                let (is_candidate, is_last) = match target {
                    Target::At { step } => (now.step >= *step, true),
                    Target::After { step, lines } => (now.step > *step && breaks(lines), true),
                    Target::Before { step, lines } if now.step + 1 >= *step && found.is_some() => {
                        *found = if breaks(lines) && now.step < *step { Some(now) } else { *found };
                        return Err(Stop::Enough);
                    }
                    Target::Before { lines, .. } => (now.step == 1 || breaks(lines), false),
                };
                *found = if is_candidate { Some(now) } else { *found };
                is_candidate && is_last
            }
            _ => false,
        };
        if is_done { Err(Stop::Enough) } else { Ok(()) }
    }
}
