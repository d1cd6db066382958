//! `peteqs corrigir`.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::Dialect;
use super::disk::Disk;
use super::{CommandResult, Failure, Status, console};
use crate::check::{Mode, Verdict, comparable};
use crate::classroom::worksheet::Worksheet;
use crate::classroom::{self, Collection, Graded, outputs};
use crate::exercise::Exercise;
use crate::files;

#[derive(clap::Args)]
pub(super) struct GradeArguments {
    /// Um programa, uma pasta de programas ou o zip do Moodle
    #[arg(value_name = "ENTREGA", required = true)]
    submissions: Vec<PathBuf>,
    /// Uma execução esperada, uma pasta delas ou um exercício
    #[arg(long, alias = "with", value_name = "ESPERADO")]
    com: PathBuf,
    /// O que deve coincidir: texto (o padrão), valores ou exato
    #[arg(long, alias = "comparação", value_name = "MODO", value_parser = Mode::named)]
    comparacao: Option<Mode>,
    /// As palavras que contam em `valores`, separadas por vírgula
    #[arg(long, value_name = "LISTA", value_delimiter = ',', value_parser = comparable)]
    palavras: Vec<String>,
    /// Compara só as linhas que contêm um destes textos, separados por vírgula
    #[arg(long, value_name = "LISTA", value_delimiter = ',', value_parser = comparable)]
    linhas: Vec<String>,
    /// Escreve o resultado em JSON
    #[arg(long, conflicts_with = "vpl")]
    json: bool,
    /// Grava uma página com o retrato da turma
    #[arg(long, value_name = "ARQUIVO")]
    html: Option<PathBuf>,
    /// Grava as notas para o Excel
    #[arg(long, value_name = "ARQUIVO")]
    csv: Option<PathBuf>,
    /// A planilha de notas baixada do Moodle, para preencher
    #[arg(long, value_name = "PLANILHA", requires = "saida")]
    moodle: Option<PathBuf>,
    /// Onde gravar a planilha preenchida
    #[arg(long, aliases = ["saída", "output"], value_name = "ARQUIVO", requires = "moodle")]
    saida: Option<PathBuf>,
    /// Escreve o resultado para o VPL do Moodle
    #[arg(long)]
    vpl: bool,
    #[command(flatten)]
    dialect: Dialect,
}

pub(super) fn execute(arguments: &GradeArguments) -> CommandResult {
    let disk = Disk::default();
    let exercise = arguments.exercise(&disk)?;
    let pattern = exercise.settings.file_pattern.as_deref();
    let collection = Collection::gather(&disk, &arguments.submissions, pattern)?;
    let worksheet = match &arguments.moodle {
        Some(path) => Some(Worksheet::read(&disk, path)?),
        None => None,
    };
    arguments.check_outputs(&disk)?;
    let vpl_range = arguments.vpl.then(|| vpl_range(&exercise, &collection)).transpose()?;

    let bar = if collection.is_class {
        ProgressBar::new(collection.submissions.len() as u64)
    } else {
        ProgressBar::hidden()
    };
    bar.set_style(
        ProgressStyle::with_template("Corrigindo {bar:30} {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let class = classroom::grade_all(&exercise, collection.submissions, || bar.inc(1));
    bar.finish_and_clear();
    let class = class?;

    console::write(&match vpl_range {
        Some(range) => outputs::vpl(&class[0], &exercise, range),
        None if arguments.json => outputs::json(&class, &exercise),
        None if collection.is_class => outputs::table(&class, &exercise),
        None => outputs::feedback(&class[0], &exercise),
    })?;
    arguments.write_files(&class, &exercise, worksheet)?;
    Ok(if class.iter().all(|graded| graded.verdict == Verdict::Approved) {
        Status::Success
    } else {
        Status::ProgramFault
    })
}

impl GradeArguments {
    /// The command line wins over `exercicio.toml`.
    fn exercise(&self, disk: &Disk) -> Result<Exercise, Failure> {
        let mut folder = disk.open_exercise(&self.com)?;
        let settings = &mut folder.settings;
        settings.options = self.dialect.over(settings.options.clone());
        settings.rules.mode = self.comparacao.unwrap_or(settings.rules.mode);
        for (given, setting) in
            [(&self.palavras, &mut settings.rules.words), (&self.linhas, &mut settings.rules.lines)]
        {
            if !given.is_empty() {
                setting.clone_from(given);
            }
        }
        if !self.palavras.is_empty() && settings.rules.mode != Mode::Values {
            console::warn("--palavras só tem efeito com --comparacao valores.");
        }
        Exercise::new(folder)
    }

    /// No output may replace an input, or another output.
    fn check_outputs(&self, disk: &Disk) -> Result<(), Failure> {
        let outputs: Vec<&PathBuf> =
            [&self.html, &self.csv, &self.saida].into_iter().flatten().collect();
        for (at, output) in outputs.iter().enumerate() {
            disk.protect_inputs(output)?;
            if outputs[..at].iter().any(|earlier| {
                std::path::absolute(earlier).ok() == std::path::absolute(output).ok()
            }) {
                return Err(Failure(format!(
                    "duas saídas iriam para `{}`. Dê um nome a cada uma.",
                    files::shown(output)
                )));
            }
        }
        Ok(())
    }

    fn write_files(
        &self,
        class: &[Graded],
        exercise: &Exercise,
        worksheet: Option<Worksheet>,
    ) -> Result<(), Failure> {
        if let Some(path) = &self.html {
            console::save(path, classroom::page(class, exercise).as_bytes())?;
        }
        if let Some(path) = &self.csv {
            console::save(path, &outputs::csv(class, exercise))?;
        }
        if let Some((worksheet, path)) = worksheet.zip(self.saida.as_ref()) {
            let (filled, notes) = worksheet.fill(class, exercise);
            notes.iter().for_each(|note| console::warn(note));
            console::save(path, &filled)?;
        }
        Ok(())
    }
}

fn vpl_range(exercise: &Exercise, collection: &Collection) -> Result<(f64, f64), Failure> {
    if collection.submissions.len() > 1 {
        return Err(Failure("--vpl corrige uma entrega de cada vez.".into()));
    }
    let setting = |name: &str, default: f64| match std::env::var(name)
        .ok()
        .filter(|value| !value.trim().is_empty())
    {
        Some(value) => value
            .trim()
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|x: &f64| x.is_finite())
            .ok_or_else(|| Failure(format!("{name} não é um número."))),
        None => Ok(default),
    };
    Ok((setting("VPL_GRADEMIN", 0.0)?, setting("VPL_GRADEMAX", exercise.settings.top_grade)?))
}
