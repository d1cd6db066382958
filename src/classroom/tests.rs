//! From a teacher's files to a class's reports, with no disk and no threads.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use super::worksheet::{OthersWork, Worksheet};
use super::{Collection, Graded, Grader, json, outputs, page};
use crate::exercise::{AssignmentFolder, ExerciseFolder};
use crate::files::MemoryFiles;

const RIGHT: &str = "leia n\nimprimaln n + n";
const WRONG: &str = "leia n\nimprimaln n * n";

fn moodle_zip() -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in
        [("Ana_7_assignsubmission_file/q.txt", RIGHT), ("Bia_8_assignsubmission_file/q.txt", WRONG)]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn exercise_and_class() -> MemoryFiles {
    let texts = [
        ("dobro/exercicio.toml", "titulo = \"Dobro\"\n[entradas]\nn = \"3..9\""),
        ("dobro/gabarito.peteqs", "leia n\nimprimaln 2 * n"),
        ("turma/Caio.peteqs", RIGHT),
        ("turma/Davi/resposta.txt", "leia n\nimprimaln n +"),
        ("turma/.DS_Store", "x"),
        ("turma2/Eva.peteqs", RIGHT),
        ("notas.csv", "Identificador,Nota,Nota máxima\nParticipante7,,100\nParticipante8,,100\n"),
    ];
    let mut files: MemoryFiles =
        texts.into_iter().map(|(path, text)| (path.into(), text.into())).collect();
    files.insert("moodle.zip".into(), moodle_zip());
    files
}

#[test]
fn a_class_is_graded_from_bytes_in_memory() {
    let mut files = exercise_and_class();
    let generated =
        ExerciseFolder::open(&files, Path::new("dobro")).unwrap().generate(None).unwrap();
    for (name, transcript) in generated.files() {
        files.insert(Path::new("dobro/casos").join(name), transcript.into());
    }
    let exercise = AssignmentFolder::open(&files, Path::new("dobro")).unwrap().ready().unwrap();
    assert_eq!(exercise.questions[0].exercise.cases.len(), 7);

    let paths = ["moodle.zip", "turma"].map(PathBuf::from);
    let collection = Collection::gather(&files, &paths, &exercise, Path::new("dobro")).unwrap();
    let grader = Grader::new(&exercise, super::Seeking::ForCredit);
    let class: Vec<Graded> =
        collection.submissions.into_iter().map(|one| grader.grade(one).unwrap()).collect();
    let grades: Vec<_> =
        class.iter().map(|graded| (graded.student.name.as_str(), graded.grade().value())).collect();
    assert_eq!(
        grades,
        [("Ana", Some(10.0)), ("Bia", Some(0.0)), ("Caio", Some(10.0)), ("Davi", Some(0.0))]
    );

    assert!(
        outputs::table(&class, &exercise)
            .ends_with("4 entregas: 2 aprovadas, 2 reprovadas e 0 para conferir.\n")
    );
    assert!(json::report(&class, &exercise, None).contains(r#""id_moodle":7,"nota":10.0"#));
    assert!(page(&class, &exercise, None).contains("<h1>Dobro</h1>"));
    let worksheet = Worksheet::read(&files, Path::new("notas.csv")).unwrap();
    let filled = worksheet.fill(&class, &[], &exercise, OthersWork::Keep, &mut Vec::new());
    let filled = String::from_utf8(filled).unwrap();
    assert!(
        filled.ends_with("Participante7,\"100,00\",100\r\nParticipante8,\"0,00\",100\r\n"),
        "{filled}"
    );
}

#[test]
fn a_solution_may_be_outside_its_exercise_as_on_disk() {
    let mut files = exercise_and_class();
    files.insert(
        "outro/exercicio.toml".into(),
        "gabarito = \"../turma/Caio.peteqs\"\n[entradas]\nn = [4]".into(),
    );
    let generated =
        ExerciseFolder::open(&files, Path::new("./outro")).unwrap().generate(None).unwrap();
    assert_eq!(generated.transcripts, ["{{4}}\n8\n"]);
}

#[test]
fn a_missing_file_in_memory_is_named() {
    let mut files = exercise_and_class();
    files.insert("dobro/exercicio.toml".into(), "principal = \"teste.peteqs\"".into());
    let failure = ExerciseFolder::open(&files, Path::new("dobro")).err().unwrap();
    assert_eq!(
        failure.0.replace('\\', "/"),
        "dobro/exercicio.toml:1: não encontrei `dobro/teste.peteqs`."
    );
}
