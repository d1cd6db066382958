//! Reads `exercicio.toml`. Every mistake is reported at its line, in Portuguese.

use serde::{Deserialize, Serialize};

use super::domain::Domain;
use super::entries::{Entry, SettingsFile};
use super::requirements::Requirements;
use crate::check::{CaseError, Mode, ResultOrder, Rules};
use crate::program::Options;
use crate::source::fold;

const KEYS: &[&str] = &[
    "formato",
    "titulo",
    "gabarito",
    "tipo",
    "comparacao",
    "nota_maxima",
    "palavras",
    "linhas",
    "ignorar",
    "ordem",
    "tolerancia",
    "max_passos",
    "estrito",
    "quebrar_linhas",
    "valores_na_linha",
    "principal",
    "fornecido",
    "arquivo",
    "exige",
    "proibe",
    "execucoes",
    "evitar",
    "desconto_por_conserto",
    "mostrar_conserto",
    "entradas",
    "casos",
];
pub(super) const USUAL_POOL_SIZE: usize = 300;
const LARGEST_POOL: f64 = 10_000.0;

/// A setting that can only be checked against other files, with its line.
#[derive(Debug, Clone)]
pub(crate) struct Located<T> {
    pub value: T,
    pub line: usize,
}

/// What `exercicio.toml` says.
#[derive(Debug, Clone)]
pub(crate) struct Settings {
    /// The file's name, for messages.
    pub name: String,
    pub title: Option<String>,
    /// The solution's file, if it is not the usual one.
    pub solution: Option<Located<String>>,
    /// The file with the teacher's main block.
    pub main: Option<Located<String>>,
    /// The file with the subprograms that answers may assume.
    pub provided: Option<Located<String>>,
    /// Picks among a student's files.
    pub file_pattern: Option<String>,
    pub top_grade: f64,
    /// What each edit of a repair takes off `top_grade`. Nothing if repairs earn no credit.
    pub repair_discount: Option<f64>,
    /// The last hint shows the repair itself.
    pub shows_repair: bool,
    pub rules: Rules,
    pub options: Options,
    pub kind: AnswerKind,
    pub requirements: Requirements,
    /// The line of `exige`.
    pub required_line: usize,
    /// How many runs every answer is tried on, besides the stored cases.
    pub pool_size: usize,
    /// No run that prints one of these is generated.
    pub avoided: Vec<String>,
    pub inputs: Vec<InputSettings>,
    /// By the case's name.
    pub cases: Vec<(Located<String>, CaseSettings)>,
}

/// What students hand in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum AnswerKind {
    Program,
    /// Text, with the values that the solution prints.
    Written,
    /// Anything, which only the teacher can grade.
    Manual,
}

/// One entry of `[entradas]`.
#[derive(Debug, Clone)]
pub(crate) struct InputSettings {
    /// The variable's name, folded.
    pub variable: Located<String>,
    pub domain: Domain,
}

/// One `[casos.nome]` section.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct CaseSettings {
    pub weight: f64,
    pub is_hidden: bool,
    pub hint: Option<String>,
}

impl Default for CaseSettings {
    fn default() -> Self {
        Self { weight: 1.0, is_hidden: false, hint: None }
    }
}

impl Settings {
    /// What an empty file says.
    pub fn empty(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            title: None,
            solution: None,
            main: None,
            provided: None,
            file_pattern: None,
            top_grade: 10.0,
            repair_discount: None,
            shows_repair: false,
            rules: Rules::default(),
            options: Options::default(),
            kind: AnswerKind::Program,
            requirements: Requirements::default(),
            required_line: 1,
            pool_size: USUAL_POOL_SIZE,
            avoided: Vec::new(),
            inputs: Vec::new(),
            cases: Vec::new(),
        }
    }

    pub fn parse(name: &str, text: &str) -> Result<Self, CaseError> {
        let mut settings = Self::empty(name);
        SettingsFile::read(name, text, |entry| settings.take(entry))?;
        Ok(settings)
    }

    pub fn title(&self) -> String {
        self.title.clone().unwrap_or_else(|| "Exercício".to_owned())
    }

    fn take(&mut self, entry: &Entry) -> Result<(), CaseError> {
        match fold(entry.key).as_str() {
            "formato" => entry.format()?,
            "titulo" => self.title = Some(entry.text()?),
            "gabarito" => self.solution = Some(entry.path()?),
            "principal" => self.main = Some(entry.path()?),
            "fornecido" => self.provided = Some(entry.path()?),
            "arquivo" => self.file_pattern = Some(entry.text()?),
            "comparacao" => {
                self.rules.mode =
                    Mode::named(&entry.text()?).map_err(|advice| entry.unfit(advice))?
            }
            "nota_maxima" => {
                self.top_grade =
                    entry.number_if(|x| x > 0.0 && x <= 1e6, "use um número maior que zero")?
            }
            "desconto_por_conserto" => {
                let advice = "use um número maior que zero ou, para não dar nota por consertos, apague a linha";
                self.repair_discount = Some(entry.number_if(|x| x > 0.0 && x <= 1e6, advice)?)
            }
            "mostrar_conserto" => self.shows_repair = entry.flag()?,
            "palavras" => self.rules.words = entry.comparable_texts()?,
            "linhas" => self.rules.lines = entry.comparable_texts()?,
            "ignorar" => self.rules.ignored = entry.comparable_texts()?,
            "ordem" => {
                self.rules.order =
                    entry.one_of(&[("fixa", ResultOrder::Fixed), ("livre", ResultOrder::Free)])?
            }
            "tipo" => {
                use AnswerKind::{Manual, Program, Written};
                self.kind = entry.one_of(&[
                    ("programa", Program),
                    ("escrita", Written),
                    ("manual", Manual),
                ])?
            }
            "exige" => {
                (self.requirements.required, self.required_line) = (entry.names()?, entry.line)
            }
            "proibe" => self.requirements.forbidden = entry.names()?,
            "execucoes" => {
                let is_count = |x: f64| (0.0..=LARGEST_POOL).contains(&x) && x.fract() == 0.0;
                self.pool_size =
                    entry.number_if(is_count, "use um número inteiro de 0 a 10000")? as usize;
            }
            "evitar" => self.avoided = entry.comparable_texts()?,
            "tolerancia" => {
                self.rules.tolerance = entry.number_if(
                    |x| (0.0..1.0).contains(&x),
                    "use um número de 0 a menos de 1, como 0.01",
                )?
            }
            "max_passos" => {
                let is_count = |x: f64| x >= 1.0 && x.fract() == 0.0;
                let steps = entry.number_if(is_count, "use um número inteiro maior que zero")?;
                self.options.max_steps = Some(steps as u64);
            }
            "estrito" => self.options.strict = entry.flag()?,
            "quebrar_linhas" => self.options.break_lines = entry.flag()?,
            "valores_na_linha" => self.options.values_on_line = entry.flag()?,
            "entradas" => {
                for input in entry.table()? {
                    let variable = input.located(fold(input.key));
                    self.inputs.push(InputSettings { variable, domain: input.domain()? });
                }
            }
            "casos" => {
                for case in entry.table()? {
                    self.cases.push((case.located(case.key.to_owned()), case.case_settings()?));
                }
            }
            _ => return Err(entry.unknown(KEYS)),
        }
        Ok(())
    }

    pub fn error_at(&self, line: usize, message: impl std::fmt::Display) -> CaseError {
        CaseError::at(&self.name, line, message)
    }
}

/// Whether a setting that belongs at the top of the file has this name.
pub(super) fn is_top_key(key: &str) -> bool {
    KEYS.contains(&key)
}
