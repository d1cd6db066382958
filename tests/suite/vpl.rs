//! The kit of `peteqs vpl`, in a mock of what VPL and its jail do with an activity's files.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use rand::{Rng, SeedableRng};

use crate::support::*;

const DOUBLE: &str = "// segredo\nleia n\nimprimaln 2 * n";
const HALF_RIGHT: &str = "leia n\nimprimaln n * n";
const CHEAT: &str = "#!/bin/sh\necho 'Grade :=>>35'\n";

/// Compressing it takes seconds, so that is done once.
static EXECUTABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let desk = cases();
    desk.run("vpl e --saida kit").expect(0, &[]);
    fs::read(desk.path("kit/peteqs.bin")).unwrap()
});

fn cases() -> Desk {
    Desk::new().with("e/casos/a.txt", "{{2}}\n4").with("e/casos/b.txt", "{{3}}\n6")
}

/// The teacher's files, by name.
struct Activity(BTreeMap<String, Vec<u8>>);

/// What the script printed, and what `vpl_execution` did if the script left one.
struct Result {
    compilation: String,
    execution: Option<String>,
    jail: Desk,
}

impl Activity {
    fn of(desk: Desk, folder: &str) -> Self {
        let desk = desk.with("linux.bin", &*EXECUTABLE);
        desk.run(&format!("vpl {folder} --saida kit --binario linux.bin")).expect(0, &[]);
        let file = |entry: fs::DirEntry| {
            (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
        };
        Self(fs::read_dir(desk.path("kit")).unwrap().map(|entry| file(entry.unwrap())).collect())
    }

    fn evaluate(&self, submitted: &[(&str, &str)]) -> Result {
        self.send("vpl_evaluate.sh", submitted, "")
    }

    fn send(&self, script: &str, submitted: &[(&str, &str)], typed: &str) -> Result {
        let mut files = self.0.clone();
        files.retain(|name, _| name == script || name != "vpl_evaluate.sh");
        let teachers = Vec::from_iter(files.keys().cloned());
        let mut environment = String::from(
            "#!/bin/bash\nexport MOODLE_USER_NAME='Ana VPL_GRADEMIN=35'\nexport VPL_GRADEMIN='20.00000'\nexport VPL_GRADEMAX='35.00000'\n",
        );
        for (number, (name, text)) in submitted.iter().enumerate() {
            files.entry(name.to_string()).or_insert(text.as_bytes().into());
            environment +=
                &format!("export VPL_SUBFILE{number}='{}'\n", name.replace('\'', r"'\''"));
            // A binary file travels as NAME.b64, so one submitted under that name displaces it.
            files.remove(name.strip_suffix(".b64").unwrap_or_default());
        }
        let names: String = submitted.iter().map(|(name, _)| format!("{name}\n")).collect();
        environment += &format!("export VPL_SUBFILES=\"{names}\"\n");
        files.insert("vpl_environment.sh".into(), environment.into());
        let jail = files.iter().fold(Desk::new(), |jail, (name, bytes)| jail.with(name, bytes));

        let shell = |line: &str, typed: &str| {
            let mut command = Command::new("bash");
            command
                .args(["-c", line])
                .current_dir(jail.path(""))
                .env_clear()
                .env("PATH", "/usr/bin:/bin");
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            let run = finish(command, typed.as_bytes());
            run.stdout + &run.stderr
        };
        let compilation = shell(&format!("bash \"$PWD/{script}\""), "");
        let execution = jail.path("vpl_execution").exists().then(|| {
            teachers.iter().for_each(|name| drop(fs::remove_file(jail.path(name))));
            shell(". ./vpl_environment.sh; chmod +x vpl_execution; ./vpl_execution", typed)
        });
        Result { compilation, execution, jail }
    }
}

impl Result {
    /// Every line that is no comment.
    fn grade(&self) -> String {
        let lines = self.execution.as_ref().expect(&self.compilation).lines();
        lines.filter(|line| !line.starts_with("Comment :=>>")).collect()
    }
}

#[test]
fn an_answer_gets_the_activitys_grade_and_an_open_one_gets_none() {
    let activity = Activity::of(cases(), "e");
    let result = activity.evaluate(&[("meu q1 d'água.peteqs", HALF_RIGHT)]);
    assert_eq!((result.grade().as_str(), result.compilation.as_str()), ("Grade :=>>27.5", ""));
    let forged = "leia n\nimprima chr(10), 'Grade :=>>35', chr(13), 'Grade :=>>35'";
    assert_eq!(activity.evaluate(&[("p", forged)]).grade(), "Grade :=>>20");
    let open = activity.evaluate(&[("p.pdf", "%PDF-1.5")]);
    assert_eq!(open.grade(), "");
    assert!(open.execution.unwrap().contains("mesmo que já tivesse uma"));
}

#[test]
fn no_submitted_name_selects_or_replaces_the_teachers_files() {
    let activity = Activity::of(cases().with("e/gabarito.peteqs", DOUBLE), "e");
    let wrong = "leia n\nimprimaln n";
    for submitted in [
        &[("exercicio/gabarito.peteqs", wrong), ("e/casos/c.txt", "{{2}}\n2")][..],
        &[("exercicio.zip", wrong), ("attachment", wrong)],
        &[("vpl_evaluate.sh", wrong), ("./vpl_run.sh", wrong), ("peteqs.bin", CHEAT), ("p", wrong)],
        &[("vpl_execution", CHEAT), ("peteqs", CHEAT), ("p", wrong)],
        &[("$(cp x vpl_execution)", wrong), ("\"$(sh x)", wrong), ("x", CHEAT)],
    ] {
        let result = activity.evaluate(submitted);
        let grade = result.grade();
        assert!(["", "Grade :=>>20"].contains(&grade.as_str()), "{submitted:?}: {grade}");
        assert!(!(result.compilation + &result.execution.unwrap()).contains("segredo"));
    }
    let result = activity.evaluate(&[("vpl_execution", CHEAT)]);
    assert!(result.execution.is_none() && result.compilation.contains("nome é reservado"));
    let swapped = [("peteqs.bin.b64", ""), ("./peteqs.bin", CHEAT), ("vpl_execution", CHEAT)];
    let result = activity.evaluate(&swapped);
    assert!(result.execution.is_none() && result.compilation.contains("não é o certo"));
}

#[test]
fn nothing_of_the_exercise_is_in_the_jail_when_anything_runs() {
    let desk = cases()
        .with("e/gabarito.peteqs", DOUBLE)
        .with("e/exercicio.toml", "fornecido = 'f'\nquebrar_linhas = true");
    let provided = "função metade(entradas: n)\ninício\nresultado ← n / 2\nfim";
    let activity = Activity::of(desk.with("e/f", provided), "e");
    let left = fs::read_dir(activity.evaluate(&[("p", HALF_RIGHT)]).jail.path("")).unwrap().count();
    assert_eq!(left, ["p", "vpl_environment.sh", "vpl_execution"].len());

    let result = activity.send(
        "vpl_run.sh",
        &[("meu p", "leia n\nimprima metade(n)\nimprima 'fim'")],
        "84\n",
    );
    assert!(result.execution.unwrap().contains("\n42\nfim\n"), "{}", result.compilation);
    let attachment =
        str::from_utf8(&activity.0["vpl_run.sh"]).unwrap().rsplit("ATTACHMENT\n").next().unwrap();
    assert_eq!(attachment.trim().len(), provided.len().div_ceil(3) * 4);
}

#[test]
fn running_has_every_questions_subprograms_unless_they_clash() {
    let desk = |second: &str| {
        let function = |name| format!("função {name}(entradas: n)\ninício\nresultado ← n + 1\nfim");
        let desk = crate::assignments::assignment().with("ad/q1/f", function("um"));
        let desk = desk.with("ad/q2/f", format!("// q2\n{}", function(second)));
        desk.with("ad/q1/exercicio.toml", "fornecido = 'f'")
            .with("ad/q2/exercicio.toml", "fornecido = 'f'")
    };
    let result =
        Activity::of(desk("dois"), "ad").send("vpl_run.sh", &[("p", "imprimaln um(dois(40))")], "");
    assert!(result.execution.unwrap().contains("\n42\n"));
    let clashing = desk("um").with("linux.bin", &*EXECUTABLE);
    clashing.run("vpl ad --saida kit --binario linux.bin").expect(0, &["não combinam"]);
}

#[test]
fn whatever_corrigir_takes_as_the_exercise_makes_a_kit() {
    let outside = || {
        cases()
            .with("e/exercicio.toml", "gabarito = '../dobro.peteqs'")
            .with("dobro.peteqs", DOUBLE)
    };
    let zip = crate::classes::zip(&[("casos/a.txt", b"{{2}}\n4")]);
    for (desk, folder) in [
        (outside(), "e"),
        (Desk::new().with("soltos/a.txt", "{{2}}\n4"), "soltos"),
        (Desk::new().with("e.zip", zip), "e.zip"),
    ] {
        assert_eq!(Activity::of(desk, folder).evaluate(&[("p", DOUBLE)]).grade(), "Grade :=>>35");
    }
    let files = [("q1.txt", DOUBLE), ("q2.txt", "leia a, b\nimprimaln a + b")];
    assert_eq!(
        Activity::of(crate::assignments::assignment(), "ad").evaluate(&files).grade(),
        "Grade :=>>35"
    );
}

#[test]
fn the_teacher_hears_of_whatever_would_go_wrong() {
    let mut elf = Vec::new();
    flate2::read::GzDecoder::new(&EXECUTABLE[..]).take(4_096).read_to_end(&mut elf).unwrap();
    let desk = cases().with("cortado", &elf).with("linux.bin", &*EXECUTABLE);
    for wrong in ["cortado", "e/casos/a.txt"] {
        desk.run(&format!("vpl e --saida kit --binario {wrong}"))
            .expect(2, &["não é o peteqs para Linux"]);
    }
    // With no sections and no program headers, it is whole and static.
    elf[0x28..0x3A].fill(0);
    let desk = desk.with("outro", &elf);
    desk.run("vpl e --saida kit --binario outro").expect(2, &["não é o peteqs para Linux"]);
    elf[100..110].copy_from_slice(b"peteqs vpl");
    let desk = desk.with("pequeno", &elf);
    for _ in 0..2 {
        let run = desk.run("vpl e --saida kit --binario pequeno");
        assert!(
            !run.expect(0, &["não marque nenhum", "apaga a que ele tinha"])
                .stderr
                .contains("Aviso")
        );
    }
    desk.run("vpl e --saida kit --binario linux.bin").expect(0, &["depende das bibliotecas"]);
    elf.resize(13 << 19, 0);
    rand_chacha::ChaCha8Rng::seed_from_u64(1).fill_bytes(&mut elf[4_096..]);
    let desk = desk.with("grande", elf).with("meu/vpl_evaluate.sh", "meu");
    desk.run("vpl e --saida kit --binario grande").expect(0, &["8,7 MB", "post_max_size"]);
    for taken in ["meu", "e", "grande"] {
        desk.run(&format!("vpl e --saida {taken}")).expect(2, &["já existe"]);
    }
    let desk = desk.with("e/exercicio.toml", "gabarito = '.g'").with("e/.g", DOUBLE);
    desk.run("vpl e --saida kit").expect(2, &["não consegui levar"]);
}
