//! `peteqs vpl`: the files that make a Moodle VPL activity grade with us.
//!
//! VPL puts the student's files and the teacher's in one folder, under names that the student
//! chooses. So the exercise travels inside `vpl_evaluate.sh`, which VPL sends only to evaluate.

mod executable;
mod packing;
mod run_setup;
mod scripts;

use std::fs;
use std::path::{Path, PathBuf};

use executable::Executable;
use run_setup::RunSetup;

use super::disk::{self, Disk};
use super::{CommandResult, Failure, Status, console, wildcards};
use crate::exercise::{Assignment, Task};
use crate::files::{Files, name_of, shown};
use crate::limits::{MIB, SOURCE_BYTES};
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
    let packed = packing::pack(&assignment, folder, &disk.take_inputs())?;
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

    warn_about_server(&executable, evaluate.len() + run.len());
    warn_about_questions(&assignment, &setup);
    Ok(Status::Success)
}

fn warn_about_server(executable: &Executable, script_bytes: usize) {
    if !executable.is_static {
        console::warn(
            "este peteqs depende das bibliotecas do Linux em que foi compilado, e pode não rodar no servidor. \
             Use o do arquivo peteqs-…-linux-x86_64.tar.gz, com --binario.",
        );
    }
    // The executable goes as base64, and the scripts as JSON texts, which escape a few characters.
    let post = executable.gzipped.len().div_ceil(3) * 4 + script_bytes * 21 / 20;
    if post > POST_BYTES {
        console::warn(&format!(
            "o envio terá {} MB, e o PHP costuma aceitar só {}. Se o VPL não conseguir salvar, peça ao administrador que aumente o post_max_size.",
            decimal((post * 10).div_ceil(MIB) as f64 / 10.0),
            POST_BYTES / MIB
        ));
    }
}

fn warn_about_questions(assignment: &Assignment, setup: &RunSetup) {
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
