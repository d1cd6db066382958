//! `peteqs corrigir`.

use std::path::{Path, PathBuf};

use super::arguments::{Dialect, Provided};
use super::destination::{self, Output, ResultFile};
use super::disk::Disk;
use super::threads::grade_on_all_cores;
use super::{CommandResult, Failure, Status, console, wildcards};
use crate::check::{Mode, Verdict, comparable};
use crate::classroom::copies::{self, CopyPair};
use crate::classroom::feedback::{self, Scale};
use crate::classroom::worksheet::{HOW_TO_UPLOAD, OthersWork, Worksheet};
use crate::classroom::{
    self, Collection, Decisions, Graded, Grader, Seeking, hints, json, outputs,
};
use crate::exercise::{Assignment, ExerciseFolder, read_provided};
use crate::files::{self, Files};
use crate::limits::SOURCE_BYTES;

#[derive(clap::Args)]
pub(super) struct GradeArguments {
    /// Um programa ou documento, uma pasta deles ou o zip do Moodle
    #[arg(value_name = "ENTREGA", required = true)]
    submissions: Vec<PathBuf>,
    /// Uma execução esperada, uma pasta delas, um exercício ou um trabalho (a pasta ou o zip)
    #[arg(long, alias = "with", value_name = "ESPERADO", value_parser = wildcards::single())]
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
    #[arg(long, value_name = "PLANILHA", requires = "saida", value_parser = wildcards::single())]
    moodle: Option<PathBuf>,
    /// Onde gravar a planilha preenchida ou, sem --moodle, o que iria para a tela
    #[arg(long, aliases = ["saída", "output"], value_name = "ARQUIVO")]
    saida: Option<PathBuf>,
    /// Troca também as notas e os comentários da planilha que não vieram desta correção
    #[arg(long, alias = "overwrite", requires = "moodle")]
    sobrescrever: bool,
    /// Grava as notas em aberto, num CSV para você preencher
    #[arg(long, alias = "pending", value_name = "ARQUIVO")]
    pendentes: Option<PathBuf>,
    /// Um CSV com as suas notas e comentários, que valem mais que a correção; pode ser repetida
    #[arg(long, aliases = ["decisões", "decisions"], value_name = "ARQUIVO")]
    decisoes: Vec<PathBuf>,
    /// Escreve o resultado para o VPL do Moodle
    #[arg(long)]
    vpl: bool,
    /// Mostra também os casos ocultos, menos na planilha do Moodle, que os alunos leem
    #[arg(long, alias = "show-hidden", conflicts_with = "vpl")]
    mostrar_ocultos: bool,
    /// Mostra a menor mudança que faria passar cada programa reprovado
    #[arg(long, alias = "repairs")]
    consertos: bool,
    /// Aponta as respostas mais parecidas entre si do que o resto da turma; não muda nenhuma nota
    #[arg(long, aliases = ["cópias", "copies"], conflicts_with_all = ["vpl", "dica"])]
    copias: bool,
    /// Dá dicas em vez do relatório, uma de cada vez: --dica, depois --dica 2…
    #[arg(long, aliases = ["dicas", "hint"], value_name = "N", num_args = 0..=1, default_missing_value = "1", value_parser = hint_count, conflicts_with_all = ["json", "vpl", "moodle", "consertos", "mostrar_ocultos"])]
    dica: Option<usize>,
    #[command(flatten)]
    dialect: Dialect,
    #[command(flatten)]
    provided: Provided,
}

fn hint_count(text: &str) -> Result<usize, &'static str> {
    let count = text.parse().ok().filter(|&count| count > 0);
    count.ok_or("use o número da dica, como 2, e escreva o nome do arquivo antes de --dica")
}

pub(super) fn execute(arguments: &GradeArguments) -> CommandResult {
    let disk = Disk::default();
    let assignment = arguments.assignment(&disk)?;
    let mut warnings = Vec::new();
    let worksheet = arguments.worksheet(&disk, &assignment, &mut warnings)?;
    let mut decisions = Decisions::default();
    for path in &wildcards::expand(&arguments.decisoes) {
        decisions.read(&disk, path, &assignment)?;
    }
    decisions.require_ids_among(worksheet.iter().flat_map(Worksheet::names))?;
    let inputs = disk.take_inputs();
    let submissions = wildcards::expand(&arguments.submissions);
    let collection = Collection::gather(&disk, &submissions, &assignment, &arguments.com)?;
    let is_class = collection.is_class;
    arguments.check_outputs(&inputs, &disk.take_inputs(), is_class)?;
    let vpl_scale = if arguments.vpl { Some(vpl_scale(&assignment, &collection)?) } else { None };

    if arguments.dica.is_some() && collection.submissions.len() > 1 {
        return Err(Failure(
            "--dica vale para uma entrega de cada vez. Para uma turma, use --consertos.".into(),
        ));
    }
    let mut class = grade_on_all_cores(&Grader::new(&assignment, arguments.seeking()), collection)?;
    let unclaimed = decisions.apply(&mut class, &assignment, &mut warnings)?;
    // Students read the worksheet's comments, so it is filled before anything is revealed.
    let others_work = if arguments.sobrescrever { OthersWork::Overwrite } else { OthersWork::Keep };
    let filled = worksheet
        .map(|sheet| sheet.fill(&class, &unclaimed, &assignment, others_work, &mut warnings));
    if arguments.mostrar_ocultos {
        class.iter_mut().for_each(Graded::reveal_hidden_cases);
    }
    if arguments.consertos {
        class.iter_mut().for_each(Graded::reveal_repairs);
    }
    let pairs = arguments.copias.then(|| copies::in_class(&class, &assignment));
    let mut report = match &vpl_scale {
        Some(scale) => feedback::vpl(&class[0], &assignment, scale),
        None if let Some(wanted) = arguments.dica => hints::up_to(wanted, &class[0], &assignment),
        None if arguments.json => json::report(&class, &assignment, pairs.as_deref()),
        None if is_class => outputs::table(&class, &assignment),
        None => classroom::report(&class[0], &assignment),
    };
    if let Some(pairs) = pairs.as_ref().filter(|_| !arguments.json) {
        report += &format!("\n{}", copies::listing(pairs, &class, &assignment));
    }
    arguments.report_file().write(&report)?;
    if !is_class
        && arguments.is_plain_report()
        && class[0]
            .by_question(&assignment)
            .any(|(question, answer)| answer.has_failed_program(question))
    {
        console::invite("Para receber dicas, uma de cada vez, repita o comando com --dica.");
    }
    if arguments.json && filled.is_some() {
        console::say(&outputs::open_grades(&class, &assignment));
    }
    warnings.extend(classroom::doubts_about_exercises(&class, &assignment));
    // In VPL, students may see these.
    warnings.iter().filter(|_| !arguments.vpl).for_each(|warning| console::warn(warning));
    arguments.write_files(&class, &assignment, pairs.as_deref(), filled)?;
    let all_approved = class.iter().all(|graded| graded.verdict() == Verdict::Approved);
    Ok(if all_approved { Status::Success } else { Status::ProgramFault })
}

impl GradeArguments {
    /// Students' comments have hints, which come from the repairs.
    fn seeking(&self) -> Seeking {
        let has_hints = self.dica.is_some() || self.vpl || self.moodle.is_some();
        if self.consertos || has_hints { Seeking::Always } else { Seeking::ForCredit }
    }

    fn is_plain_report(&self) -> bool {
        self.seeking() == Seeking::ForCredit && !self.json
    }

    fn report_file(&self) -> ResultFile {
        ResultFile { path: self.saida.clone().filter(|_| self.moodle.is_none()) }
    }

    fn assignment(&self, disk: &Disk) -> Result<Assignment, Failure> {
        let mut folder = disk.open_assignment(&self.com)?;
        for question in &mut folder.questions {
            self.adjust(&mut question.exercise, disk)?;
        }
        folder.ready()
    }

    /// The command line wins over `exercicio.toml`.
    fn adjust(&self, folder: &mut ExerciseFolder, disk: &Disk) -> Result<(), Failure> {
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
        Ok(())
    }

    fn check_outputs(
        &self,
        inputs: &[PathBuf],
        class_files: &[PathBuf],
        is_class: bool,
    ) -> Result<(), Failure> {
        let outputs = [&self.html, &self.csv, &self.pendentes, &self.saida];
        let outputs: Vec<&Path> = outputs.into_iter().filter_map(Option::as_deref).collect();
        for output in &outputs {
            let is_saida = self.saida.as_deref() == Some(output);
            let kind = if is_saida { self.saida_holds(output, is_class)? } else { Output::Report };
            destination::check(output, kind, inputs, class_files)?;
        }
        destination::check_distinct(&outputs)
    }

    fn saida_holds(&self, path: &Path, is_class: bool) -> Result<Output, Failure> {
        let name = files::name_of(path).to_lowercase();
        if self.moodle.is_some() {
            Ok(Output::Worksheet)
        } else if name.ends_with(".csv") || name.ends_with(".html") {
            Err(Failure("falta informar --moodle PLANILHA. Sem ela, --saida grava só o texto da tela; para as notas ou a página da turma, use --csv ou --html.".into()))
        } else if self.json || (is_class && !self.vpl && self.dica.is_none()) {
            Ok(Output::Report)
        } else {
            // One student's report is not told from other texts, and must be able to replace itself.
            Ok(Output::Other)
        }
    }

    /// With what the teacher typed into the one that an earlier grading filled.
    fn worksheet(
        &self,
        disk: &Disk,
        assignment: &Assignment,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Worksheet>, Failure> {
        let (Some(path), Some(output)) = (&self.moodle, &self.saida) else { return Ok(None) };
        let mut worksheet = Worksheet::read(disk, path)?;
        if output.is_file()
            && !self.sobrescrever
            && let Ok(earlier) = Worksheet::read(&Disk::default(), output)
            && let Err(row) = worksheet.inherit(&earlier, assignment, warnings)
        {
            return Err(Failure(format!(
                "`{}` tem uma nota ou um comentário seu para {row}, que não está nesta planilha. Escolha outro nome para a saída.",
                files::shown(output)
            )));
        }
        Ok(Some(worksheet))
    }

    fn write_files(
        &self,
        class: &[Graded],
        assignment: &Assignment,
        copies: Option<&[CopyPair]>,
        worksheet: Option<Vec<u8>>,
    ) -> Result<(), Failure> {
        if let Some(path) = &self.html {
            console::save(path, classroom::page(class, assignment, copies).as_bytes())?;
        }
        if let Some(path) = &self.csv {
            console::save(path, &outputs::csv(class, assignment))?;
        }
        if let Some(path) = &self.pendentes {
            console::save(path, &classroom::pending(class, assignment))?;
        }
        if let (Some(worksheet), Some(path)) = (worksheet, &self.saida) {
            console::save(path, &worksheet)?;
            console::say(&format!("{HOW_TO_UPLOAD}\n"));
        }
        Ok(())
    }
}

/// From the lowest to the highest grade of the VPL activity.
fn vpl_scale(assignment: &Assignment, collection: &Collection) -> Result<Scale, Failure> {
    if collection.submissions.len() > 1 {
        return Err(Failure("--vpl corrige uma entrega de cada vez.".into()));
    }
    let lowest = number_in_environment("VPL_GRADEMIN")?.unwrap_or(0.0);
    let highest = number_in_environment("VPL_GRADEMAX")?.unwrap_or(assignment.top_grade());
    Ok(Scale::new(lowest..=highest, assignment))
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
