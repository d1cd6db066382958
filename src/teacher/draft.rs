//! An assignment as the page's form holds it: the folder's files, sorted by what they are.
//!
//! A draft may be unfinished or wrong. Whatever is done with one starts by turning it back into
//! files, which are then read as the command reads them. The page stores these types, so a field
//! that is added must have a default.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::{misunderstood, settings_text};
use crate::classroom::is_zip_name;
use crate::classroom::packed::{Unpacked, root_among, zipped};
use crate::examples;
use crate::exercise::{
    ASSIGNMENT_SETTINGS, Assignment, AssignmentFolder, CASES, EXERCISE_SETTINGS, Listing, SOLUTION,
    STATEMENT, Setting, Settings, SettingsTable, is_generated, read_table,
};
use crate::files::{
    Failure, Files, MemoryFiles, is_clutter, name_of, resolved, shown, with_slashes,
};
use crate::source::{binary_kind, decode, fold, unix_lines};

/// The setting that names each of a question's programs, and the name that a new one gets.
const PROGRAMS: [(&str, &str); 3] =
    [("gabarito", SOLUTION), ("principal", "teste.peteqs"), ("fornecido", "fornecido.peteqs")];
const TITLE: &str = "titulo";
const TOP_GRADE: &str = "nota_maxima";
const DISCOUNT: &str = "desconto_por_conserto";

/// By their paths, in base64.
type OtherFiles = BTreeMap<String, String>;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct AssignmentDraft {
    /// Empty if it is to be named after its title.
    pub folder: String,
    pub title: String,
    /// If not, it has one question, whose files are in its own folder.
    pub is_listed: bool,
    pub questions: Vec<QuestionDraft>,
    other_files: OtherFiles,
}

/// A text that is empty has no file.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct QuestionDraft {
    pub folder: String,
    pub worth: f64,
    statement: String,
    pub solution: String,
    main: String,
    provided: String,
    settings: SettingsTable,
    /// As it was opened. It is kept, comments and all, until a setting changes.
    settings_file: Option<String>,
    pub cases: Vec<CaseFile>,
    other_files: OtherFiles,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CaseFile {
    pub name: String,
    pub text: String,
}

fn text_at(files: &MemoryFiles, path: &Path) -> Option<String> {
    files.get(&resolved(path)).map(|bytes| unix_lines(&decode(bytes).0))
}

fn number_in(settings: &SettingsTable, key: &str) -> Option<f64> {
    match settings.get(key)? {
        Setting::Number(number) => Some(*number),
        _ => None,
    }
}

fn text_in<'s>(settings: &'s SettingsTable, key: &str) -> Option<&'s str> {
    match settings.get(key)? {
        Setting::Text(text) => Some(text),
        _ => None,
    }
}

fn top_grade(settings: &SettingsTable) -> f64 {
    number_in(settings, TOP_GRADE).unwrap_or(Settings::empty("").top_grade)
}

/// Takes out of `left` the files that are in this folder.
fn take_others(left: &mut MemoryFiles, folder: &Path) -> OtherFiles {
    let mut others = OtherFiles::new();
    for (path, bytes) in left.extract_if(.., |path, _| path.starts_with(folder)) {
        let inside = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy();
        others.insert(with_slashes(&inside), BASE64.encode(bytes));
    }
    others
}

fn put_others(files: &mut MemoryFiles, folder: &Path, others: &OtherFiles) {
    for (path, text) in others {
        files.insert(resolved(&folder.join(path)), BASE64.decode(text).unwrap_or_default());
    }
}

impl AssignmentDraft {
    pub fn examples() -> Result<Vec<Self>, Failure> {
        let mut files = MemoryFiles::new();
        for example in examples::ALL {
            files.insert(format!("{}.peteqs", example.name).into(), example.text.into());
        }
        let mut drafts = Vec::new();
        for &(folder, texts) in examples::EXERCISES {
            let root = Path::new("exercicios").join(folder);
            files.extend(texts.iter().map(|&(name, text)| (root.join(name), text.into())));
            drafts.push(Self { folder: String::new(), ..Self::at(&files, &root)? });
        }
        Ok(drafts)
    }

    /// From what the teacher picked: one zip, or the files of a folder.
    pub fn among(picked: &MemoryFiles) -> Result<Self, Failure> {
        if let [(path, bytes)] = Vec::from_iter(picked)[..]
            && is_zip_name(&name_of(path))
        {
            let Unpacked { files, root } = Unpacked::of_zip(path, Cursor::new(bytes))?;
            return Self::at(&files, &root);
        }
        let mut files = picked.clone();
        files.retain(|path, _| !path.iter().any(|part| is_clutter(&part.to_string_lossy())));
        let root =
            root_among(&files).map_err(|why| Failure(format!("o que você escolheu {why}.")))?;
        Self::at(&files, &root)
    }

    fn at(files: &MemoryFiles, root: &Path) -> Result<Self, Failure> {
        let (root, mut left) = (&resolved(root), files.clone());
        let (listing_path, folder) = (root.join(ASSIGNMENT_SETTINGS), name_of(root));
        let Some(listing) = text_at(files, &listing_path) else {
            let question = QuestionDraft::at(files, &mut left, root)?;
            return Ok(Self {
                folder,
                title: text_in(&question.settings, TITLE).unwrap_or_default().to_owned(),
                is_listed: false,
                questions: vec![QuestionDraft { folder: "q1".to_owned(), ..question }],
                other_files: OtherFiles::new(),
            });
        };
        left.remove(&listing_path);
        let listing = Listing::parse(&shown(&listing_path), &listing)?;
        let mut questions = Vec::new();
        for (own, worth) in listing.questions {
            let path = resolved(&root.join(&own.value));
            if !files.has_folder(&path) || !path.starts_with(root) {
                return Err(Failure(format!("não encontrei a pasta `{}`.", shown(&path))));
            }
            let question = QuestionDraft::at(files, &mut left, &path)?;
            let worth = worth.unwrap_or(question.worth);
            questions.push(QuestionDraft { folder: own.value, worth, ..question });
        }
        let (title, other_files) =
            (listing.title.unwrap_or_default(), take_others(&mut left, root));
        Ok(Self { folder, title, is_listed: true, questions, other_files })
    }

    /// Without the other questions, whose mistakes then stop nothing.
    pub fn only(mut self, question: usize) -> Result<Self, Failure> {
        let mut kept = self.questions.into_iter().nth(question).ok_or_else(misunderstood)?;
        // An assignment must be worth something.
        if kept.worth == 0.0 {
            kept.worth = top_grade(&kept.settings);
        }
        self.questions = vec![kept];
        Ok(self)
    }

    pub fn files(&self) -> Unpacked {
        let (mut files, root) = (MemoryFiles::new(), PathBuf::from(self.folder_name()));
        put_others(&mut files, &root, &self.other_files);
        if self.is_listed {
            files.insert(root.join(ASSIGNMENT_SETTINGS), settings_text::of_assignment(self).into());
        }
        for question in &self.questions {
            if self.is_listed {
                let folder = resolved(&root.join(&question.folder));
                question.put(&mut files, &folder, question.settings.clone());
            } else {
                question.put(&mut files, &root, question.settings_alone(&self.title));
            }
        }
        Unpacked { files, root }
    }

    fn folder_name(&self) -> String {
        let title = fold(&self.title);
        let words =
            title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let slug = Vec::from_iter(words.take(8)).join("-");
        [&self.folder, &slug, "trabalho"]
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_default()
            .to_owned()
    }

    pub fn ready(&self) -> Result<Assignment, Failure> {
        let Unpacked { files, root } = self.files();
        AssignmentFolder::open(&files, &root)?.ready()
    }

    /// Fails rather than give a file that the page couldn't open.
    pub fn zip(&self) -> Result<Vec<u8>, Failure> {
        let Unpacked { files, root } = self.files();
        Self::at(&files, &root)?;
        zipped(&files)
    }
}

impl QuestionDraft {
    /// What it reads is taken out of `left`.
    fn at(files: &MemoryFiles, left: &mut MemoryFiles, folder: &Path) -> Result<Self, Failure> {
        let mut take = |path: &Path| {
            left.remove(&resolved(path));
            text_at(files, path)
        };
        let settings_path = folder.join(EXERCISE_SETTINGS);
        let settings_file = take(&settings_path);
        let settings = read_table(&shown(&settings_path), settings_file.as_deref().unwrap_or(""))?;
        let mut programs: [String; 3] = Default::default();
        for (program, (key, usual)) in programs.iter_mut().zip(PROGRAMS) {
            if let Some(path) = text_in(&settings, key).map(|name| folder.join(with_slashes(name)))
            {
                let missing = || Failure(format!("não encontrei `{}`.", shown(&resolved(&path))));
                *program = take(&path).ok_or_else(missing)?;
            } else if usual == SOLUTION {
                *program = take(&folder.join(usual)).unwrap_or_default();
            }
        }
        let mut cases = Vec::new();
        for path in files.entries(&folder.join(CASES)).unwrap_or_default() {
            let is_note =
                path.extension().is_some_and(|own| own == "md" || own == "toml" || own == "peteqs");
            if !is_note && files.get(&path).is_some_and(|bytes| binary_kind(bytes).is_none()) {
                cases.extend(take(&path).map(|text| CaseFile { name: name_of(&path), text }));
            }
        }
        let [solution, main, provided] = programs;
        Ok(Self {
            folder: name_of(folder),
            worth: top_grade(&settings),
            statement: take(&folder.join(STATEMENT)).unwrap_or_default(),
            solution,
            main,
            provided,
            settings,
            settings_file,
            cases,
            other_files: take_others(left, folder),
        })
    }

    /// A lone exercise has its title and its worth among its settings.
    fn settings_alone(&self, title: &str) -> SettingsTable {
        let mut settings = self.settings.clone();
        settings.shift_remove(TITLE);
        if !title.is_empty() {
            settings.insert(TITLE.to_owned(), Setting::Text(title.to_owned()));
        }
        let scale = self.worth / top_grade(&settings);
        if scale != 1.0 {
            settings.insert(TOP_GRADE.to_owned(), Setting::Number(self.worth));
            if let Some(Setting::Number(discount)) = settings.get_mut(DISCOUNT) {
                *discount = (*discount * scale * 1e9).round() / 1e9;
            }
        }
        settings
    }

    fn put(&self, files: &mut MemoryFiles, folder: &Path, mut settings: SettingsTable) {
        put_others(files, folder, &self.other_files);
        let mut write = |path: PathBuf, text: &str| files.insert(path, text.into());
        for (text, (key, usual)) in
            [&self.solution, &self.main, &self.provided].into_iter().zip(PROGRAMS)
        {
            // One that was outside the folder comes into it.
            let own_name = text_in(&settings, key).filter(|name| !name.contains(['/', '\\']));
            let name = own_name.unwrap_or(usual).to_owned();
            if text.trim().is_empty() || (own_name.is_none() && name == SOLUTION) {
                settings.shift_remove(key);
            } else {
                settings.insert(key.to_owned(), Setting::Text(name.clone()));
            }
            if !text.trim().is_empty() {
                write(folder.join(name), text);
            }
        }
        // The form keeps what was said of a generated case that is gone, as the next keystroke may bring it back.
        if let Some(Setting::Table(sections)) = settings.get_mut(CASES) {
            let exists = |name: &str| self.cases.iter().any(|case| case.stem() == name);
            sections.retain(|name, _| !is_generated(name) || exists(name));
        }
        let is_current = |text: &String| read_table("", text).is_ok_and(|table| table == settings);
        let settings_file = self.settings_file.clone().filter(is_current);
        let settings_file = settings_file.unwrap_or_else(|| settings_text::of_exercise(&settings));
        write(folder.join(EXERCISE_SETTINGS), &settings_file);
        if !self.statement.is_empty() {
            write(folder.join(STATEMENT), &self.statement);
        }
        for CaseFile { name, text } in self.cases.iter().filter(|case| !case.is_blank()) {
            write(folder.join(CASES).join(name), text);
        }
    }
}

impl CaseFile {
    pub fn stem(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(stem, _)| stem)
    }

    /// An example that is yet to be pasted. A judge's files may be empty on purpose.
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && self.name.ends_with(".txt")
    }
}
