//! Links to the browser editor. All that a link holds is in its fragment, which never reaches a server.
//!
//! A fragment is `v1.` and then JSON, compressed with zlib, in URL-safe base64. zlib's checksum tells a link that was cut short.

mod exercise;
mod model;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};

pub(crate) use self::exercise::ExerciseLink;
use self::model::SharedModel;
use crate::check::{Case, CaseError, Exam, Expected, Form, Mode, ResultOrder, Rules, Slot};
use crate::exercise::{Exercise, GradedCase, Requirements, Task};
use crate::limits::TRANSCRIPT_BYTES;
use crate::program::Options;

const VERSION: &str = "v1";
const COMPRESSION_LEVEL: u8 = 9;
const NEWER: &str = "este link foi criado por uma versão mais nova do editor.";
const DAMAGED: &str = "este link está incompleto ou danificado. Peça-o de novo, e confira se ele foi copiado inteiro.";

/// What a link opens. These types are a stored format: links that were sent must keep opening.
///
/// A field that was added later is left out when it says nothing, so an old link reads back as it was.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Link {
    Program {
        name: String,
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        options: Option<RunOptions>,
    },
    Exercise(Box<SharedExercise>),
}

/// What a student may see of an exercise. There is no place here for a solution.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SharedExercise {
    title: String,
    /// In Markdown.
    pub statement: String,
    /// As `comparacao` names it.
    mode: String,
    words: Vec<String>,
    lines: Vec<String>,
    tolerance: f64,
    /// `ignorar`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    ignored: Option<Vec<String>>,
    /// `ordem = "livre"`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    any_order: Option<bool>,
    /// `exige` and `proibe`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    required: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    forbidden: Option<Vec<String>>,
    /// `mostrar_conserto`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub shows_repair: bool,
    flags: Flags,
    /// The teacher's main block, when students write only subprograms.
    main: Option<String>,
    /// The subprograms that answers may assume.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    provided: Option<String>,
    pub cases: Vec<SharedCase>,
    /// How many more cases there are.
    hidden_cases: usize,
}

/// What a student has chosen for a program's runs.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RunOptions {
    flags: Flags,
    /// As they were typed.
    draws: String,
    seed: String,
}

/// How programs are compiled and run.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct Flags {
    strict: bool,
    values_on_line: bool,
    break_lines: bool,
    max_steps: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SharedCase {
    pub name: String,
    /// With `input`, this is a judge's `.out`.
    transcript: String,
    input: Option<String>,
    /// A transcript with no draws then means that there are none.
    knows_draws: bool,
    needed_draws: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    has_decimal_commas: bool,
    pub hint: Option<String>,
    /// In `valores`, with a solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    model: Option<SharedModel>,
}

impl Link {
    pub fn fragment(&self) -> Result<String, &'static str> {
        match serde_json::to_vec(self) {
            Ok(json) if json.len() <= TRANSCRIPT_BYTES => {
                let compressed = compress_to_vec_zlib(&json, COMPRESSION_LEVEL);
                Ok(format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(compressed)))
            }
            _ => Err("isto é grande demais para caber num link."),
        }
    }

    pub fn from_fragment(fragment: &str) -> Result<Self, &'static str> {
        let (version, data) = fragment.split_once('.').ok_or(DAMAGED)?;
        if version != VERSION {
            return Err(NEWER);
        }
        let compressed = URL_SAFE_NO_PAD.decode(data).map_err(|_| DAMAGED)?;
        let json = decompress_to_vec_zlib_with_limit(&compressed, TRANSCRIPT_BYTES)
            .map_err(|_| DAMAGED)?;
        serde_json::from_slice(&json).map_err(|_| DAMAGED)
    }
}

impl From<Flags> for Options {
    fn from(Flags { strict, values_on_line, break_lines, max_steps }: Flags) -> Self {
        Self { strict, values_on_line, break_lines, max_steps, ..Self::default() }
    }
}

impl SharedExercise {
    pub fn of(Exercise { title, settings, statement, teachers, cases, task }: Exercise) -> Self {
        let (mut visible, mut slots) = (Vec::new(), HashMap::new());
        // The case of a written answer is the answer itself.
        if let Task::Program(trial) = &task {
            for (number, case) in
                cases.iter().enumerate().filter(|(_, case)| !case.settings.is_hidden)
            {
                visible.push(SharedCase::of(case, &trial.stored.case(number).case, &mut slots));
            }
        }
        let Rules { mode, words, lines, tolerance, ignored, order } = settings.rules;
        let Options { strict, values_on_line, break_lines, max_steps, .. } = settings.options;
        let if_any = |texts: Vec<String>| if texts.is_empty() { None } else { Some(texts) };
        Self {
            title,
            statement,
            mode: mode.name().to_owned(),
            words,
            lines,
            tolerance,
            ignored: if_any(ignored),
            any_order: if order == ResultOrder::Free { Some(true) } else { None },
            required: if_any(settings.requirements.required),
            forbidden: if_any(settings.requirements.forbidden),
            shows_repair: settings.shows_repair,
            flags: Flags { strict, values_on_line, break_lines, max_steps },
            main: teachers.main_block.map(|main| main.text().to_owned()),
            provided: teachers.provided.map(|provided| provided.text().to_owned()),
            hidden_cases: cases.len() - visible.len(),
            cases: visible,
        }
    }

    /// The cases as the command has them.
    pub fn exam(&self) -> Result<Exam, CaseError> {
        let rules = Rules {
            mode: Mode::named(&self.mode).map_err(|_| CaseError(NEWER.to_owned()))?,
            words: self.words.clone(),
            lines: self.lines.clone(),
            tolerance: self.tolerance,
            ignored: self.ignored.clone().unwrap_or_default(),
            order: if self.any_order == Some(true) {
                ResultOrder::Free
            } else {
                ResultOrder::Fixed
            },
        };
        let cases =
            self.cases.iter().map(|case| case.expected(&rules)).collect::<Result<_, _>>()?;
        Ok(Exam::new(cases, &rules))
    }

    pub fn requirements(&self) -> Requirements {
        let (required, forbidden) = (self.required.clone(), self.forbidden.clone());
        Requirements {
            required: required.unwrap_or_default(),
            forbidden: forbidden.unwrap_or_default(),
        }
    }
}

impl SharedCase {
    fn of(
        GradedCase { name, settings, .. }: &GradedCase,
        case: &Case,
        slots: &mut HashMap<Slot, usize>,
    ) -> Self {
        let (transcript, input, knows_draws);
        if case.form == Form::Pair {
            input = Some(case.typed.iter().map(|typed| format!("{}\n", typed.line)).collect());
            // A pair has no place for the draws that the solution made.
            knows_draws = case.draws.as_ref().is_some_and(Vec::is_empty);
            transcript = case.text.clone();
        } else {
            input = None;
            knows_draws = case.draws.is_some();
            transcript = case.to_transcript();
        }
        Self {
            name: name.clone(),
            transcript,
            input,
            knows_draws,
            needed_draws: case.needed_draws,
            has_decimal_commas: case.has_decimal_commas,
            hint: settings.hint.clone(),
            model: case.model.as_ref().map(|model| SharedModel::of(model, slots)),
        }
    }

    fn expected(&self, rules: &Rules) -> Result<Expected, CaseError> {
        let mut case = match &self.input {
            Some(input) => Case::from_pair(&self.name, input, &self.transcript)?,
            None => Case::from_transcript(&self.name, &self.transcript)?,
        };
        case.needed_draws = self.needed_draws;
        case.has_decimal_commas = self.has_decimal_commas;
        if self.knows_draws {
            case.draws.get_or_insert_default();
        }
        if let Some(shared) = &self.model {
            case.model =
                Some(shared.model(&case.typed).ok_or_else(|| CaseError(DAMAGED.to_owned()))?);
        }
        Ok(Expected::new(case, rules))
    }
}
