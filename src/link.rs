//! Links to the browser editor. All that a link holds is in its fragment, which never reaches a server.
//!
//! A fragment is `v1.` and then JSON, compressed with zlib, in URL-safe base64. zlib's checksum tells a link that was cut short.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};

use crate::check::{Case, CaseError, Expected, Form, Mode, Rules};
use crate::exercise::{Exercise, GradedCase};
use crate::limits::TRANSCRIPT_BYTES;
use crate::program::Options;

const VERSION: &str = "v1";
const COMPRESSION_LEVEL: u8 = 9;

/// What a link opens. These types are a stored format: links that were sent must keep opening.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Link {
    Program { name: String, text: String },
    Exercise(SharedExercise),
}

/// What a student may see of an exercise. There is no place here for a solution.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SharedExercise {
    title: String,
    /// In Markdown.
    statement: String,
    /// As `comparacao` names it.
    mode: String,
    words: Vec<String>,
    lines: Vec<String>,
    tolerance: f64,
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
    pub hint: Option<String>,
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
        const DAMAGED: &str = "este link está incompleto ou danificado. Peça-o de novo, e confira se ele foi copiado inteiro.";
        let (version, data) = fragment.split_once('.').ok_or(DAMAGED)?;
        if version != VERSION {
            return Err("este link foi criado por uma versão mais nova do editor.");
        }
        let compressed = URL_SAFE_NO_PAD.decode(data).map_err(|_| DAMAGED)?;
        let json = decompress_to_vec_zlib_with_limit(&compressed, TRANSCRIPT_BYTES)
            .map_err(|_| DAMAGED)?;
        serde_json::from_slice(&json).map_err(|_| DAMAGED)
    }
}

impl From<Flags> for Options {
    fn from(Flags { strict, values_on_line, break_lines, max_steps }: Flags) -> Self {
        Self { strict, values_on_line, break_lines, max_steps }
    }
}

impl SharedExercise {
    pub fn of(Exercise { title, settings, statement, teachers, cases }: Exercise) -> Self {
        let (hidden, visible): (Vec<_>, Vec<_>) =
            cases.into_iter().partition(|case| case.settings.is_hidden);
        let Rules { mode, words, lines, tolerance } = settings.rules;
        let Options { strict, values_on_line, break_lines, max_steps } = settings.options;
        Self {
            title,
            statement,
            mode: mode.name().to_owned(),
            words,
            lines,
            tolerance,
            flags: Flags { strict, values_on_line, break_lines, max_steps },
            main: teachers.main_block.map(|main| main.text().to_owned()),
            provided: teachers.provided.map(|provided| provided.text().to_owned()),
            cases: visible.into_iter().map(SharedCase::of).collect(),
            hidden_cases: hidden.len(),
        }
    }

    pub fn rules(&self) -> Result<Rules, &'static str> {
        let (words, lines) = (self.words.clone(), self.lines.clone());
        Ok(Rules { mode: Mode::named(&self.mode)?, words, lines, tolerance: self.tolerance })
    }
}

impl SharedCase {
    fn of(GradedCase { name, expected, settings }: GradedCase) -> Self {
        let case = expected.case;
        let (transcript, input, knows_draws);
        if case.form == Form::Pair {
            input = Some(case.typed.iter().map(|typed| format!("{}\n", typed.line)).collect());
            // A pair has no place for the draws that the solution made.
            knows_draws = case.draws.is_some_and(|draws| draws.is_empty());
            transcript = case.text;
        } else {
            input = None;
            knows_draws = case.draws.is_some();
            transcript = case.to_transcript();
        }
        Self {
            name,
            transcript,
            input,
            knows_draws,
            needed_draws: case.needed_draws,
            hint: settings.hint,
        }
    }

    /// The case as the command has it.
    pub fn expected(&self, rules: &Rules) -> Result<Expected, CaseError> {
        let mut case = match &self.input {
            Some(input) => Case::from_pair(&self.name, input, &self.transcript)?,
            None => Case::from_transcript(&self.name, &self.transcript)?,
        };
        case.needed_draws = self.needed_draws;
        if self.knows_draws {
            case.draws.get_or_insert_default();
        }
        Ok(Expected::new(case, rules))
    }
}
