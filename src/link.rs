//! Links to the browser editor. All that a link holds is in its fragment, which never reaches a server.
//!
//! A fragment is `v1.` and then JSON, compressed with zlib, in URL-safe base64. zlib's checksum tells a link that was cut short.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use crate::limits::TRANSCRIPT_BYTES;

const VERSION: &str = "v1";

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Link {
    Program { name: String, text: String },
    Exercise(SharedExercise),
}

/// What a student may see of an exercise. There is no place here for a solution.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SharedExercise {
    pub title: String,
    pub statement: String,
    pub mode: String,
    pub words: Vec<String>,
    pub lines: Vec<String>,
    pub tolerance: f64,
    pub flags: Flags,
    /// The teacher's main block, when students write only subprograms.
    pub main: Option<String>,
    pub cases: Vec<SharedCase>,
    pub hidden_cases: usize,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Flags {
    pub strict: bool,
    pub values_on_line: bool,
    pub break_lines: bool,
    pub max_steps: Option<u64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SharedCase {
    pub name: String,
    /// With `input`, this is a judge's `.out`.
    pub transcript: String,
    pub input: Option<String>,
    /// A transcript with no draws then means that there are none.
    pub knows_draws: bool,
    pub needed_draws: usize,
    pub hint: Option<String>,
}

impl Link {
    pub fn fragment(&self) -> Result<String, &'static str> {
        let json = serde_json::to_vec(self)
            .ok()
            .filter(|json| json.len() <= TRANSCRIPT_BYTES)
            .ok_or("isto é grande demais para caber num link.")?;
        Ok(format!(
            "{VERSION}.{}",
            URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&json, 9))
        ))
    }

    #[cfg(feature = "editor")]
    pub fn from_fragment(fragment: &str) -> Result<Self, &'static str> {
        const DAMAGED: &str = "este link está incompleto ou danificado. Peça-o de novo, e confira se ele foi copiado inteiro.";
        let (version, data) = fragment.split_once('.').ok_or(DAMAGED)?;
        if version != VERSION {
            return Err("este link foi criado por uma versão mais nova do editor.");
        }
        let compressed = URL_SAFE_NO_PAD.decode(data).map_err(|_| DAMAGED)?;
        let json =
            miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&compressed, TRANSCRIPT_BYTES)
                .map_err(|_| DAMAGED)?;
        serde_json::from_slice(&json).map_err(|_| DAMAGED)
    }
}
