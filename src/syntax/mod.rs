//! Text to tree. Parsing always gives a tree, whatever else it finds.
//!
//! PETEQS has one statement a line, so the stages are: tokens (`lexer`), logical lines (`lines`),
//! each line's meaning (`grammar`, with `repair` for those that fail), and nesting (`nesting`,
//! `assemble`). `slips` notes the forms that parse and that an exam would mark wrong.

mod assemble;
pub(crate) mod ast;
mod braces;
mod comments;
mod do_while;
mod expression;
mod glance;
mod grammar;
mod guess;
pub(crate) mod lexer;
pub(crate) mod line;
mod line_breaks;
mod lines;
mod misnomers;
mod nesting;
pub(crate) mod operator;
mod parse;
mod repair;
mod slips;
mod teacher_files;
pub(crate) mod token;

pub(crate) use assemble::Layout;
pub(crate) use glance::{Glance, line_alone};
pub(crate) use parse::{Parsed, parse};
pub(crate) use slips::respell;
pub(crate) use teacher_files::parse_all;
