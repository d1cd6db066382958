//! Whole exercises, with model-written and model-labelled answers in free wording.
//!
//! A right answer must be approved and a wrong one failed. One that the rules leave to a person says
//! so in its heading.

use crate::sections;
use crate::support::*;

#[test]
fn every_answer_gets_the_verdict_of_its_label() {
    let mut mistakes = Vec::new();
    for path in files_in("tests/verdicts", "txt") {
        let (file, mut desk, mut due) = (read(&path), Desk::new(), Vec::new());
        for (heading, text) in sections::of(&file) {
            desk = match sections::verdict_of(heading) {
                None => desk.with(&format!("e/{heading}"), text),
                Some(verdict) => {
                    let name = heading.replace('/', "-");
                    due.push((name.clone(), verdict));
                    desk.with(&format!("turma/{name}.peteqs"), text)
                }
            };
        }
        let graded = grades(&desk.generated().run("corrigir turma --com e --json"));
        assert_eq!(graded.len(), due.len(), "{path:?}");
        for (name, _) in due.iter().filter(|(name, verdict)| graded[name].0 != *verdict) {
            mistakes.push(format!("{}: {name} is {}", path.display(), graded[name].0));
        }
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

#[test]
fn an_exercise_that_the_first_release_wrote_still_grades() {
    let folder = root().join("tests/data/v1/media");
    let solution = read(folder.join("gabarito.peteqs"));
    let desk = Desk::new()
        .with("turma/certa", &solution)
        .with("turma/errada", solution.replace(">=", ">"));
    let mut command = desk.command("corrigir turma --json --com");
    command.arg(folder);
    let graded = grades(&finish(command, b""));
    assert_eq!(
        (graded["certa"].0.as_str(), graded["errada"].0.as_str()),
        ("aprovado", "reprovado")
    );
}
