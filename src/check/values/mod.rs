//! `valores`: compares results, not text.
//!
//! Every printed piece has a slot. From many runs of the solution, `results` decides which slots are
//! results, and a [`Model`] of each run has them marked. A [`Key`] gathers the models of all the
//! cases. An answer passes if one `choice` of its slots, the same in every run, gives those results,
//! and if `order`, `taken`, `extras` and `claims` find nothing wrong with the labels or with what was left over.

mod answer;
mod asides;
mod attempts;
mod blame;
mod choice;
mod claims;
mod extras;
mod incidental;
mod key;
mod labels;
mod marking;
mod model;
mod namings;
mod nearness;
mod numeral;
mod order;
mod quoted;
mod reader;
mod results;
mod scanner;
mod shown;
mod taken;
mod words;

pub(super) use incidental::echoing_slots;
pub(super) use key::Key;
pub(super) use marking::{Mark, Marking, Remark};
pub(crate) use model::{Model, stand_in_id};
pub(super) use numeral::Numeral;
pub(super) use reader::{SlotGuide, Strictness};
pub(crate) use results::{Aside, Decisions, ResultRule};
