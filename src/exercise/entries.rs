//! The entries of `exercicio.toml` and `trabalho.toml`, each read as the kind of value that its key takes.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::ASSIGNMENT_SETTINGS;
use super::domain::Domain;
use super::requirements::Construct;
use super::settings::{CaseSettings, Located, is_top_key};
use crate::builtins::Builtin;
use crate::check::{CaseError, comparable};
use crate::diagnostic::closest;
use crate::files::with_slashes;
use crate::portuguese::list;
use crate::source::{clip, composed, fold, unix_lines};

const FORMAT: f64 = 1.0;
const CASE_KEYS: &[&str] = &["peso", "oculto", "dica"];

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
        } else if let Some((list, rest)) =
            line.trim_start().strip_prefix("[[").and_then(|rest| rest.split_once("]]"))
        {
            format!("[[{}]]{rest}", if list.is_ascii() { list.to_owned() } else { fold(list) })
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
pub(super) struct SettingsFile<'f> {
    name: &'f str,
    text: &'f str,
}

/// One `key = value`, or one section.
pub(super) struct Entry<'f> {
    file: SettingsFile<'f>,
    pub key: &'f str,
    pub line: usize,
    pub value: &'f DeValue<'f>,
}

impl<'f> SettingsFile<'f> {
    /// Gives each entry at the top of a file to `take`, in order.
    pub fn read(
        name: &str,
        text: &str,
        take: impl FnMut(&Entry) -> Result<(), CaseError>,
    ) -> Result<(), CaseError> {
        let text = quote_accented_keys(&unix_lines(&composed(text)).replace('\u{a0}', " "));
        let file = SettingsFile { name, text: &text };
        let table = DeTable::parse(&text).map_err(|error| file.syntax_error(&error))?;
        file.entries(table.get_ref()).iter().try_for_each(take)
    }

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
    pub fn error(&self, message: impl std::fmt::Display) -> CaseError {
        CaseError::at(self.file.name, self.line, message)
    }

    pub fn unfit(&self, advice: &str) -> CaseError {
        self.error(format!("o valor de `{}` não serve: {advice}.", clip(self.key, 40)))
    }

    pub fn unknown(&self, keys: &[&str]) -> CaseError {
        // An assignment's listing has keys of its own.
        let is_in_exercise = !self.file.name.ends_with(ASSIGNMENT_SETTINGS);
        let is_misplaced = is_in_exercise && is_top_key(&fold(self.key));
        let advice = match closest(self.key, keys.iter().copied()) {
            _ if is_misplaced => {
                "Ela deve ficar no começo do arquivo, antes de qualquer `[seção]`.".to_owned()
            }
            Some(meant) => format!("Você quis dizer `{meant}`?"),
            None => format!("As chaves são {}.", list(keys, "e")),
        };
        self.error(format!("a chave `{}` não existe aqui. {advice}", clip(self.key, 40)))
    }

    pub fn located<T>(&self, value: T) -> Located<T> {
        Located { value, line: self.line }
    }

    pub fn text(&self) -> Result<String, CaseError> {
        self.value.as_str().map(str::to_owned).ok_or_else(|| self.unfit("use um texto entre aspas"))
    }

    pub fn path(&self) -> Result<Located<String>, CaseError> {
        Ok(self.located(with_slashes(&self.text()?).trim_end_matches('/').to_owned()))
    }

    pub fn flag(&self) -> Result<bool, CaseError> {
        self.value.as_bool().ok_or_else(|| self.unfit("use `true` ou `false`, sem aspas"))
    }

    pub fn number(&self) -> Result<f64, CaseError> {
        let number = match self.value {
            DeValue::Integer(n) => {
                i64::from_str_radix(n.as_str(), n.radix()).ok().map(|n| n as f64)
            }
            DeValue::Float(x) => x.as_str().parse().ok(),
            _ => None,
        };
        number.filter(|x: &f64| x.is_finite()).ok_or_else(|| self.unfit("use um número, sem aspas"))
    }

    pub fn number_if(&self, fits: fn(f64) -> bool, advice: &str) -> Result<f64, CaseError> {
        let number = self.number()?;
        if fits(number) { Ok(number) } else { Err(self.unfit(advice)) }
    }

    /// A case's or a question's share of the grade.
    pub fn weight(&self) -> Result<f64, CaseError> {
        self.number_if(|x| (0.0..=1e6).contains(&x), "use um número de 0 em diante")
    }

    /// Refuses a file that a later version wrote.
    pub fn format(&self) -> Result<(), CaseError> {
        if self.number()? == FORMAT {
            return Ok(());
        }
        Err(self.error("esta versão do peteqs só conhece o `formato = 1`. Atualize o peteqs."))
    }

    pub fn texts(&self) -> Result<Vec<String>, CaseError> {
        let spelt = |item: &Spanned<DeValue>| match item.get_ref() {
            DeValue::String(text) if !text.contains(['\r', '\n']) => Some(text.to_string()),
            DeValue::Integer(n) if n.radix() == 10 => Some(n.as_str().to_owned()),
            DeValue::Float(x) => Some(x.as_str().to_owned()),
            _ => None,
        };
        let texts = self.value.as_array().and_then(|items| items.iter().map(spelt).collect());
        texts.ok_or_else(|| self.unfit("use uma lista de textos de uma linha, como [\"S\", \"N\"]"))
    }

    pub fn comparable_texts(&self) -> Result<Vec<String>, CaseError> {
        let texts = self.texts()?;
        for text in &texts {
            comparable(text).map_err(|advice| self.unfit(advice))?;
        }
        Ok(texts)
    }

    pub fn one_of<T: Copy>(&self, options: &[(&str, T)]) -> Result<T, CaseError> {
        let text = fold(&self.text()?);
        let names = || list(options.iter().map(|(name, _)| format!("\"{name}\"")), "ou");
        let option = options.iter().find(|(name, _)| *name == text);
        option.map(|&(_, value)| value).ok_or_else(|| self.unfit(&format!("use {}", names())))
    }

    /// Commands and subprograms, for `exige` and `proibe`.
    pub fn names(&self) -> Result<Vec<String>, CaseError> {
        let names = self.texts()?;
        for name in &names {
            let Construct::Named(key) = Construct::named(name) else { continue };
            // `vetores` or `enqunto` would forbid nothing, and nobody would be told.
            let is_like = |keyword: &&str| {
                keyword.len() > 4
                    && strsim::osa_distance(&fold(keyword), &key)
                        <= 1 + usize::from(key.ends_with('s'))
            };
            if let Some(meant) =
                Construct::keywords().find(is_like).filter(|_| Builtin::named(&key).is_none())
            {
                return Err(
                    self.unfit(&format!("em vez de `{}`, escreva `{meant}`", clip(name, 40)))
                );
            }
            if key.is_empty() || !key.chars().all(|c| c.is_alphanumeric() || c == '_') {
                let keywords = list(Construct::keywords(), "ou");
                return Err(
                    self.unfit(&format!("cada item é o nome de um subprograma, ou {keywords}"))
                );
            }
        }
        Ok(names)
    }

    pub fn table(&self) -> Result<Vec<Entry<'f>>, CaseError> {
        self.value
            .as_table()
            .map(|table| self.file.entries(table))
            .ok_or_else(|| self.unfit("isto deve ser uma seção, como [entradas] ou [casos.nome]"))
    }

    /// Each section of a list of them, which starts with `opener`.
    pub fn tables(&self, opener: &str) -> Result<Vec<Entry<'f>>, CaseError> {
        let advice = || self.unfit(&format!("comece cada uma com {opener}, com dois colchetes"));
        let sections = self.value.as_array().ok_or_else(advice)?;
        let entry = |section: &'f Spanned<DeValue<'f>>| Entry {
            line: self.file.line_of(section.span()),
            value: section.get_ref(),
            ..*self
        };
        Ok(sections.iter().map(entry).collect())
    }

    pub fn domain(&self) -> Result<Domain, CaseError> {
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

    pub fn case_settings(&self) -> Result<CaseSettings, CaseError> {
        let mut case = CaseSettings::default();
        for entry in self.table()? {
            match fold(entry.key).as_str() {
                "peso" => case.weight = entry.weight()?,
                "oculto" => case.is_hidden = entry.flag()?,
                "dica" => case.hint = Some(entry.text()?),
                _ => return Err(entry.unknown(CASE_KEYS)),
            }
        }
        Ok(case)
    }
}
