//! Reads `exercicio.toml`. Every mistake is reported at its line, in Portuguese.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::domain::Domain;
use crate::check::{CaseError, Mode, Rules, comparable};
use crate::diagnostic::closest;
use crate::portuguese::list;
use crate::program::Options;
use crate::source::{clip, composed, fold, unix_lines};

const FORMAT: f64 = 1.0;
const KEYS: &[&str] = &[
    "formato",
    "titulo",
    "gabarito",
    "comparacao",
    "nota_maxima",
    "palavras",
    "linhas",
    "tolerancia",
    "max_passos",
    "estrito",
    "quebrar_linhas",
    "valores_na_linha",
    "principal",
    "fornecido",
    "arquivo",
    "evitar",
    "entradas",
    "casos",
];
const CASE_KEYS: &[&str] = &["peso", "oculto", "dica"];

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
    pub rules: Rules,
    pub options: Options,
    /// `gerar` keeps no run that prints one of these.
    pub avoided: Vec<String>,
    pub inputs: Vec<InputSettings>,
    /// By the case's name.
    pub cases: Vec<(Located<String>, CaseSettings)>,
}

/// One entry of `[entradas]`.
#[derive(Debug, Clone)]
pub(crate) struct InputSettings {
    /// The variable's name, folded.
    pub variable: Located<String>,
    pub domain: Domain,
}

/// One `[casos.nome]` section.
#[derive(Debug, Clone)]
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
            rules: Rules::default(),
            options: Options::default(),
            avoided: Vec::new(),
            inputs: Vec::new(),
            cases: Vec::new(),
        }
    }

    pub fn parse(name: &str, text: &str) -> Result<Self, CaseError> {
        let text = quote_accented_keys(&unix_lines(&composed(text)).replace('\u{a0}', " "));
        let file = SettingsFile { name, text: &text };
        let table = DeTable::parse(&text).map_err(|error| file.syntax_error(&error))?;
        let mut settings = Self::empty(name);
        for entry in file.entries(table.get_ref()) {
            settings.take(&entry)?;
        }
        Ok(settings)
    }

    fn take(&mut self, entry: &Entry) -> Result<(), CaseError> {
        match fold(entry.key).as_str() {
            "formato" if entry.number()? == FORMAT => {}
            "formato" => {
                return Err(entry.error(
                    "esta versão do peteqs só conhece o `formato = 1`. Atualize o peteqs.",
                ));
            }
            "titulo" => self.title = Some(entry.text()?),
            "gabarito" => self.solution = Some(entry.located(entry.text()?)),
            "principal" => self.main = Some(entry.located(entry.text()?)),
            "fornecido" => self.provided = Some(entry.located(entry.text()?)),
            "arquivo" => self.file_pattern = Some(entry.text()?),
            "comparacao" => {
                self.rules.mode =
                    Mode::named(&entry.text()?).map_err(|advice| entry.unfit(advice))?
            }
            "nota_maxima" => {
                self.top_grade =
                    entry.number_if(|x| x > 0.0 && x <= 1e6, "use um número maior que zero")?
            }
            "palavras" => self.rules.words = entry.comparable_texts()?,
            "linhas" => self.rules.lines = entry.comparable_texts()?,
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

/// TOML wants `"número" = …`, which no teacher would think of writing.
fn quote_accented_keys(text: &str) -> String {
    let mut lines = Vec::new();
    let mut in_long_text = false;
    for line in text.split('\n') {
        let section =
            line.trim_start().strip_prefix("[casos.").and_then(|rest| rest.split_once(']'));
        lines.push(if in_long_text {
            line.to_owned()
        } else if let Some((case, rest)) = section {
            format!("[casos.{}]{rest}", quoted_if_accented(case))
        } else if let Some((key, value)) = line.split_once('=') {
            format!("{}={value}", quoted_if_accented(key))
        } else {
            line.to_owned()
        });
        let triple_quotes = line.matches("\"\"\"").count() + line.matches("'''").count();
        if triple_quotes % 2 == 1 {
            in_long_text = !in_long_text;
        }
    }
    lines.join("\n")
}

fn quoted_if_accented(key: &str) -> String {
    let is_bare = key.trim().chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
    if is_bare && !key.is_ascii() { format!("\"{}\"", key.trim()) } else { key.to_owned() }
}

#[derive(Clone, Copy)]
struct SettingsFile<'f> {
    name: &'f str,
    text: &'f str,
}

/// One `key = value`, or one section.
struct Entry<'f> {
    file: SettingsFile<'f>,
    key: &'f str,
    line: usize,
    value: &'f DeValue<'f>,
}

impl<'f> SettingsFile<'f> {
    fn line_of(self, span: Range<usize>) -> usize {
        self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1
    }

    fn entries(self, table: &'f DeTable<'f>) -> Vec<Entry<'f>> {
        let mut entries = Vec::new();
        for (key, value) in table {
            let line = self.line_of(key.span());
            entries.push(Entry { file: self, key: key.get_ref(), line, value: value.get_ref() });
        }
        entries.sort_by_key(|entry| entry.line);
        entries
    }

    fn syntax_error(self, error: &toml::de::Error) -> CaseError {
        let number = self.line_of(error.span().unwrap_or_default());
        let line = self.text.lines().nth(number - 1).unwrap_or_default();
        let value = line.split_once('=').map_or("", |(_, value)| value.trim());
        let is_yes_or_no =
            ["verdadeiro", "falso", "sim", "nao"].iter().any(|word| fold(value).starts_with(word));
        let advice = if error.message().contains("duplicate") {
            "isto já foi definido antes"
        } else if line.contains(['“', '”', '‘', '’']) {
            "troque as aspas curvas por aspas retas"
        } else if line.matches('"').count() % 2 == 1 {
            "falta fechar as aspas"
        } else if line.contains('\\') {
            "use `/` no lugar de `\\`"
        } else if is_yes_or_no {
            "escreva `true` para sim e `false` para não"
        } else if value.starts_with(|c: char| c.is_ascii_digit()) && value.contains(',') {
            "escreva os números com ponto, como 7.5"
        } else {
            "o formato é `chave = valor`, com textos e faixas entre aspas, e listas entre `[` e `]`"
        };
        CaseError::at(
            self.name,
            number,
            format!("não entendi `{}`: {advice}.", clip(line.trim(), 60)),
        )
    }
}

impl<'f> Entry<'f> {
    fn error(&self, message: impl std::fmt::Display) -> CaseError {
        CaseError::at(self.file.name, self.line, message)
    }

    fn unfit(&self, advice: &str) -> CaseError {
        self.error(format!("o valor de `{}` não serve: {advice}.", clip(self.key, 40)))
    }

    fn unknown(&self, keys: &[&str]) -> CaseError {
        let advice = match closest(self.key, keys.iter().copied()) {
            _ if is_top_key(&fold(self.key)) => {
                "Ela deve ficar no começo do arquivo, antes de qualquer `[seção]`.".to_owned()
            }
            Some(meant) => format!("Você quis dizer `{meant}`?"),
            None => format!("As chaves são {}.", list(keys, "e")),
        };
        self.error(format!("a chave `{}` não existe aqui. {advice}", clip(self.key, 40)))
    }

    fn located<T>(&self, value: T) -> Located<T> {
        Located { value, line: self.line }
    }

    fn text(&self) -> Result<String, CaseError> {
        self.value.as_str().map(str::to_owned).ok_or_else(|| self.unfit("use um texto entre aspas"))
    }

    fn flag(&self) -> Result<bool, CaseError> {
        self.value.as_bool().ok_or_else(|| self.unfit("use `true` ou `false`, sem aspas"))
    }

    fn number(&self) -> Result<f64, CaseError> {
        let number = match self.value {
            DeValue::Integer(n) => {
                i64::from_str_radix(n.as_str(), n.radix()).ok().map(|n| n as f64)
            }
            DeValue::Float(x) => x.as_str().parse().ok(),
            _ => None,
        };
        number.filter(|x: &f64| x.is_finite()).ok_or_else(|| self.unfit("use um número, sem aspas"))
    }

    fn number_if(&self, fits: fn(f64) -> bool, advice: &str) -> Result<f64, CaseError> {
        let number = self.number()?;
        if fits(number) { Ok(number) } else { Err(self.unfit(advice)) }
    }

    fn texts(&self) -> Result<Vec<String>, CaseError> {
        let spelt = |item: &Spanned<DeValue>| match item.get_ref() {
            DeValue::String(text) if !text.contains(['\r', '\n']) => Some(text.to_string()),
            DeValue::Integer(n) if n.radix() == 10 => Some(n.as_str().to_owned()),
            DeValue::Float(x) => Some(x.as_str().to_owned()),
            _ => None,
        };
        let texts = self.value.as_array().and_then(|items| items.iter().map(spelt).collect());
        texts.ok_or_else(|| self.unfit("use uma lista de textos de uma linha, como [\"S\", \"N\"]"))
    }

    fn comparable_texts(&self) -> Result<Vec<String>, CaseError> {
        let texts = self.texts()?;
        for text in &texts {
            comparable(text).map_err(|advice| self.unfit(advice))?;
        }
        Ok(texts)
    }

    fn table(&self) -> Result<Vec<Entry<'f>>, CaseError> {
        self.value
            .as_table()
            .map(|table| self.file.entries(table))
            .ok_or_else(|| self.unfit("isto deve ser uma seção, como [entradas] ou [casos.nome]"))
    }

    fn domain(&self) -> Result<Domain, CaseError> {
        let domain = match self.value {
            DeValue::String(range) => Domain::range(range).map_err(|advice| self.unfit(advice)),
            _ => match self.texts() {
                Ok(values) if values.is_empty() => Err(self.unfit("a lista está vazia")),
                values => values.map(Domain::List),
            },
        };
        match domain {
            // A key of the whole exercise that was written below `[entradas]`.
            Err(_) if is_top_key(&fold(self.key)) => Err(self.unknown(&[])),
            domain => domain,
        }
    }

    fn case_settings(&self) -> Result<CaseSettings, CaseError> {
        let mut case = CaseSettings::default();
        for entry in self.table()? {
            match fold(entry.key).as_str() {
                "peso" => {
                    case.weight = entry
                        .number_if(|x| (0.0..=1e6).contains(&x), "use um número de 0 em diante")?
                }
                "oculto" => case.is_hidden = entry.flag()?,
                "dica" => case.hint = Some(entry.text()?),
                _ => return Err(entry.unknown(CASE_KEYS)),
            }
        }
        Ok(case)
    }
}
