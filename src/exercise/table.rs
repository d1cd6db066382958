//! `exercicio.toml` as plain values, for a form to edit. Only `settings` says what they mean.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use toml::de::DeValue;

use super::entries::{Entry, SettingsFile};
use crate::check::CaseError;
use crate::source::fold;

/// In the order written, as that of `[entradas]` decides which runs are sampled.
pub(crate) type SettingsTable = IndexMap<String, Setting>;

/// The value of one key of `exercicio.toml`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(crate) enum Setting {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<String>),
    Table(IndexMap<String, Setting>),
}

/// Every key is folded, but for the names of cases.
pub(crate) fn read_table(name: &str, text: &str) -> Result<SettingsTable, CaseError> {
    let mut table = SettingsTable::new();
    SettingsFile::read(name, text, |entry| {
        table.insert(fold(entry.key), value_of(entry)?);
        Ok(())
    })?;
    Ok(table)
}

fn value_of(entry: &Entry) -> Result<Setting, CaseError> {
    Ok(match entry.value {
        DeValue::Boolean(flag) => Setting::Flag(*flag),
        DeValue::Integer(_) | DeValue::Float(_) => Setting::Number(entry.number()?),
        DeValue::String(_) | DeValue::Datetime(_) => Setting::Text(entry.text()?),
        DeValue::Array(_) => Setting::List(entry.texts()?),
        DeValue::Table(_) => {
            let mut table = SettingsTable::new();
            for inner in entry.table()? {
                let names_case = fold(entry.key) == "casos";
                let key = if names_case { inner.key.to_owned() } else { fold(inner.key) };
                table.insert(key, value_of(&inner)?);
            }
            Setting::Table(table)
        }
    })
}
