//! `peteqs vpl`: the files that make a Moodle VPL activity grade with us.
//!
//! VPL puts the student's files and the teacher's in one folder, under names that the student
//! chooses. So the exercise travels inside `vpl_evaluate.sh`, which VPL sends only to evaluate.

mod executable;
mod run_setup;
mod scripts;

use std::fs;
use std::io::Cursor;
use std::path::{self, Path, PathBuf};

use run_setup::RunSetup;

use super::disk::{self, Disk};
use super::{CommandResult, Failure, Status, console, wildcards};
use crate::classroom::packed::{Unpacked, root_among, zipped};
use crate::exercise::{Assignment, AssignmentFolder, CASES, Task};
use crate::files::{Files, MemoryFiles, name_of, resolved, shown};
use crate::limits::{ASSIGNMENT_BYTES, MIB, SOURCE_BYTES};
use crate::portuguese::{decimal, list};

const EXECUTABLE: &str = "peteqs.bin";
const EVALUATE: &str = "vpl_evaluate.sh";
const RUN: &str = "vpl_run.sh";
/// PHP's default `post_max_size`. VPL saves all of an activity's files in one post.
const POST_BYTES: usize = 8 * MIB;

#[derive(clap::Args)]
pub(super) struct VplArguments {
    /// O exercício ou o trabalho: a pasta ou o zip
    #[arg(value_name = "PASTA", value_parser = wildcards::single())]
    folder: PathBuf,
    /// A pasta em que gravar os arquivos a enviar
    #[arg(long, aliases = ["saída", "output"], value_name = "DESTINO")]
    saida: PathBuf,
    /// O peteqs para Linux que o servidor vai usar, se não for o que veio com este
    #[arg(long, aliases = ["binário", "binary"], value_name = "ARQUIVO")]
    binario: Option<PathBuf>,
}

pub(super) fn execute(VplArguments { folder, saida, binario }: &VplArguments) -> CommandResult {
    let disk = Disk::default();
    let assignment = disk.open_assignment(folder)?.ready()?;
    let packed = pack(folder, &disk.take_inputs())?;
    require_same_exercise(&packed, &assignment)?;
    require_nothing_to_lose(saida)?;
    let executable = executable::find(binario.as_deref())?;
    let evaluate = scripts::evaluate(&executable.gzipped, &packed);
    let setup = RunSetup::of(&assignment);
    let run = scripts::run(&executable.gzipped, &setup);

    fs::create_dir_all(saida).map_err(|error| disk::cannot("criar", saida, &error))?;
    console::save(&saida.join(EXECUTABLE), &executable.gzipped)?;
    console::save(&saida.join(EVALUATE), evaluate.as_bytes())?;
    console::save(&saida.join(RUN), run.as_bytes())?;
    console::write(&instructions(&assignment))?;

    if !executable.is_static {
        console::warn(
            "este peteqs depende das bibliotecas do Linux em que foi compilado, e pode não rodar no servidor. \
             Use o do arquivo peteqs-…-linux-x86_64.tar.gz, com --binario.",
        );
    }
    // The executable goes as base64, and the scripts as JSON texts, which escape a few characters.
    let post = executable.gzipped.len().div_ceil(3) * 4 + (evaluate.len() + run.len()) * 21 / 20;
    if post > POST_BYTES {
        console::warn(&format!(
            "o envio terá {} MB, e o PHP costuma aceitar só {}. Se o VPL não conseguir salvar, peça ao administrador que aumente o post_max_size.",
            decimal((post * 10).div_ceil(MIB) as f64 / 10.0),
            POST_BYTES / MIB
        ));
    }
    if !setup.is_whole {
        console::warn(
            "as questões têm opções ou subprogramas fornecidos que não combinam entre si. Avaliar usa os de cada uma, \
             mas Executar fica sem eles; para evitar isso, faça uma atividade por questão.",
        );
    }
    let manual =
        assignment.questions.iter().filter(|own| matches!(own.exercise.task, Task::Manual));
    let manual = Vec::from_iter(manual.map(|question| question.caption()));
    if !manual.is_empty() {
        console::warn(&format!(
            "há o que só você pode corrigir ({}). Quem responder a isso ficará com a nota do trabalho em aberto.",
            list(manual, "e")
        ));
    }
    Ok(Status::Success)
}

/// A zip of the `inputs`, which are all that grading reads, each where it is beside the others.
fn pack(given: &Path, inputs: &[PathBuf]) -> Result<Vec<u8>, Failure> {
    let read = |path: &Path| Disk::default().read(path, ASSIGNMENT_BYTES);
    if disk::is_zip(given) {
        return read(given);
    }
    let mut places = Vec::new();
    for path in inputs {
        let place = path::absolute(path).map_err(|error| disk::cannot("abrir", path, &error))?;
        places.push(resolved(&place));
    }
    let mut folders = places.iter().take(1).flat_map(|place| place.ancestors().skip(1));
    let shared = folders.find(|folder| places.iter().all(|place| place.starts_with(folder)));
    let shared = shared.unwrap_or(Path::new(""));
    // A folder's name can give its question's number, but a hidden one would not be unpacked.
    let top = Path::new(name_of(shared).trim_start_matches('.')).to_owned();
    let mut files = MemoryFiles::new();
    for (path, place) in inputs.iter().zip(&places) {
        files.insert(top.join(place.strip_prefix(shared).unwrap_or(place)), read(path)?);
    }
    if root_among(&files).is_err() && places.iter().all(|place| place.parent() == Some(shared)) {
        let as_case = |path: PathBuf| path.with_file_name(CASES).join(name_of(&path));
        files = files.into_iter().map(|(path, bytes)| (as_case(path), bytes)).collect();
    }
    zipped(&files)
}

/// Opens the zip as the server will.
fn require_same_exercise(packed: &[u8], original: &Assignment) -> Result<(), Failure> {
    let outline = |assignment: &Assignment| -> Vec<(String, String)> {
        let exercises = assignment.questions.iter().map(|question| &question.exercise);
        let cases = exercises
            .flat_map(|own| own.cases.iter().map(|case| (own.title.clone(), case.name.clone())));
        cases.collect()
    };
    let reopened = Unpacked::of_zip(Path::new("exercicio.zip"), Cursor::new(packed))
        .and_then(|Unpacked { files, root }| AssignmentFolder::open(&files, &root)?.ready());
    if reopened.is_ok_and(|reopened| outline(&reopened) == outline(original)) {
        return Ok(());
    }
    Err(Failure(format!(
        "não consegui levar o exercício para o VPL. Ponha dentro da pasta dele todos os arquivos que ele usa, \
         sem nomes que comecem com ponto, e deixe-a com até {} MiB.",
        ASSIGNMENT_BYTES / MIB
    )))
}

/// Only an earlier kit is replaced, and a teacher who uploads the whole folder gives nothing away.
fn require_nothing_to_lose(folder: &Path) -> Result<(), Failure> {
    let disk = Disk::default();
    let is_ours = |path: &PathBuf| match name_of(path).as_str() {
        EXECUTABLE => true,
        EVALUATE | RUN => disk.read(path, SOURCE_BYTES).is_ok_and(|text| scripts::is_ours(&text)),
        _ => false,
    };
    if folder.exists() && !(folder.is_dir() && disk.entries(folder)?.iter().all(is_ours)) {
        return Err(Failure(format!(
            "`{}` já existe, e não é uma pasta vazia nem uma que `peteqs vpl` gravou. Escolha outro nome para a saída.",
            shown(folder)
        )));
    }
    Ok(())
}

fn instructions(assignment: &Assignment) -> String {
    let files = assignment.questions.len();
    format!(
        "
Na atividade do VPL:

1. Arquivos de execução: importe {EXECUTABLE}, {EVALUATE} e {RUN}, e salve.
   Envie sempre os três. Apague qualquer gabarito ou caso que já esteja lá.
2. Arquivos a manter enquanto se executa: não marque nenhum.
3. Opções de execução: Sim em Executar, Avaliar e Pontuação automática; Não em Depurar.
4. Limites de recursos: pelo menos 512 MiB de memória, 4 minutos e arquivos de 64 MiB.
5. Configurações: a nota em pontos, com o máximo que você quiser, e {files} ou mais em
   Número máximo de arquivos. Para aceitar PDF ou DOCX, aumente o Tamanho máximo de arquivo.
6. Em Testar atividade, envie respostas certas, como um aluno faria, e aperte Avaliar.

Quando a correção fica em dúvida, o aluno recebe os comentários, mas não uma nota, e o VPL
apaga a que ele tinha antes. Procure esses alunos entre as submissões não avaliadas.

{EVALUATE} leva o gabarito e os casos ocultos: não o passe aos alunos.
"
    )
}
