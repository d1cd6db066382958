//! `peteqs corrigir`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::arguments::{Dialect, Provided};
use super::disk::Disk;
use super::{CommandResult, Failure, Status, console};
use crate::check::{CaseError, Mode, Verdict, comparable};
use crate::classroom::worksheet::Worksheet;
use crate::classroom::{self, Collection, Graded, json, outputs};
use crate::exercise::{Exercise, read_provided};
use crate::files::{self, Files};
use crate::limits::{MIB, SOURCE_BYTES};

/// Enough for the deepest program that the limits allow.
const THREAD_STACK_BYTES: usize = 48 * MIB;

#[derive(clap::Args)]
pub(super) struct GradeArguments {
    /// Um programa, uma pasta de programas ou o zip do Moodle
    #[arg(value_name = "ENTREGA", required = true)]
    submissions: Vec<PathBuf>,
    /// Uma execução esperada, uma pasta delas ou um exercício
    #[arg(long, alias = "with", value_name = "ESPERADO")]
    com: PathBuf,
    /// O que deve coincidir: texto (o padrão), valores, exato ou desenho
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
    /// Mostra também os casos ocultos, menos na planilha do Moodle, que os alunos leem
    #[arg(long, alias = "show-hidden", conflicts_with = "vpl")]
    mostrar_ocultos: bool,
    #[command(flatten)]
    dialect: Dialect,
    #[command(flatten)]
    provided: Provided,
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
    let vpl_scale = if arguments.vpl { Some(vpl_scale(&exercise, &collection)?) } else { None };

    let is_class = collection.is_class;
    let mut class = grade_on_all_cores(&exercise, collection)?;
    // Students read the worksheet's comments, so it is filled before anything is revealed.
    let filled_worksheet = worksheet.map(|worksheet| worksheet.fill(&class, &exercise));
    if arguments.mostrar_ocultos {
        class.iter_mut().for_each(Graded::reveal_hidden_cases);
    }
    console::write(&match vpl_scale {
        Some(scale) => outputs::vpl(&class[0], &exercise, scale),
        None if arguments.json => json::report(&class, &exercise),
        None if is_class => outputs::table(&class, &exercise),
        None => outputs::feedback(&class[0], &exercise),
    })?;
    if let Some(warning) = classroom::doubt_about_exercise(&class, &exercise) {
        console::warn(&warning);
    }
    arguments.write_files(&class, &exercise, filled_worksheet)?;
    let all_approved = class.iter().all(|graded| graded.verdict == Verdict::Approved);
    Ok(if all_approved { Status::Success } else { Status::ProgramFault })
}

/// Each submission is graded alone, so the number of threads changes nothing.
fn grade_on_all_cores(exercise: &Exercise, collection: Collection) -> Result<Vec<Graded>, Failure> {
    let Ok(pool) = rayon::ThreadPoolBuilder::new().stack_size(THREAD_STACK_BYTES).build() else {
        return Err(Failure("o sistema não deixou usar os núcleos do processador. Feche outros programas e tente de novo.".into()));
    };
    let bar = if collection.is_class {
        ProgressBar::new(collection.submissions.len() as u64)
    } else {
        ProgressBar::hidden()
    };
    if let Ok(style) = ProgressStyle::with_template("Corrigindo {bar:30} {pos}/{len}") {
        bar.set_style(style);
    }
    let grade = |submission| {
        let graded = classroom::grade(exercise, submission);
        bar.inc(1);
        graded
    };
    let results: Vec<Result<Graded, CaseError>> = pool
        .install(|| collection.submissions.into_par_iter().with_max_len(1).map(grade).collect());
    bar.finish_and_clear();
    Ok(results.into_iter().collect::<Result<_, _>>()?)
}

impl GradeArguments {
    /// The command line wins over `exercicio.toml`.
    fn exercise(&self, disk: &Disk) -> Result<Exercise, Failure> {
        let mut folder = disk.open_exercise(&self.com)?;
        if let Some(path) = &self.provided.fornecido {
            let contents = disk.read(path, SOURCE_BYTES)?;
            folder.teachers.provided = Some(read_provided(&files::shown(path), &contents)?);
        }
        let settings = &mut folder.settings;
        settings.options = self.dialect.over(settings.options.clone());
        settings.rules.mode = self.comparacao.unwrap_or(settings.rules.mode);
        if !self.palavras.is_empty() {
            settings.rules.words.clone_from(&self.palavras);
        }
        if !self.linhas.is_empty() {
            settings.rules.lines.clone_from(&self.linhas);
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
        filled_worksheet: Option<(Vec<u8>, Vec<String>)>,
    ) -> Result<(), Failure> {
        if let Some(path) = &self.html {
            console::save(path, classroom::page(class, exercise).as_bytes())?;
        }
        if let Some(path) = &self.csv {
            console::save(path, &outputs::csv(class, exercise))?;
        }
        if let (Some((filled, notes)), Some(path)) = (filled_worksheet, &self.saida) {
            for note in notes {
                console::warn(&note);
            }
            console::save(path, &filled)?;
        }
        Ok(())
    }
}

/// The lowest and highest grade of the VPL activity.
fn vpl_scale(exercise: &Exercise, collection: &Collection) -> Result<RangeInclusive<f64>, Failure> {
    if collection.submissions.len() > 1 {
        return Err(Failure("--vpl corrige uma entrega de cada vez.".into()));
    }
    let lowest = number_in_environment("VPL_GRADEMIN")?.unwrap_or(0.0);
    let highest = number_in_environment("VPL_GRADEMAX")?.unwrap_or(exercise.settings.top_grade);
    Ok(lowest..=highest)
}

fn number_in_environment(name: &str) -> Result<Option<f64>, Failure> {
    let text = std::env::var(name).unwrap_or_default();
    if text.trim().is_empty() {
        return Ok(None);
    }
    match text.trim().replace(',', ".").parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(Some(number)),
        _ => Err(Failure(format!("{name} não é um número."))),
    }
}
