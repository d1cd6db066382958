//! What a student is told of a failed answer, each hint saying a little more than the last.

use super::{DiffLine, Repair};
use crate::exercise::Settings;

const GUESS: &str = "É um palpite, pois só tenho alguns casos para me guiar.";
const NO_REPAIR: &str = "não achei uma mudança pequena que faça o programa passar.";
const TRACE: &str = "Releia o enunciado e faça o teste de mesa com a entrada que falha, procurando o primeiro valor que não é o esperado.";
const MEND_FIRST: &str = "Corrija primeiro os erros que o impedem de rodar, e peça outra dica.";

#[derive(Debug, Clone, Default)]
pub(crate) struct Hint {
    /// A sentence or two, with no first capital and with code between backticks.
    pub text: String,
    /// Lines to be shown as they are.
    pub details: Vec<String>,
    /// The line of the answer that it is about.
    pub line: Option<usize>,
    /// Only in the hint that shows the edits.
    pub diff: Vec<DiffLine>,
}

impl Hint {
    pub fn saying(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// For when the search found nothing.
    pub fn of_no_repair(compiles: bool) -> Self {
        Self::saying(format!("{NO_REPAIR} {}", if compiles { TRACE } else { MEND_FIRST }))
    }
}

impl Repair {
    /// Those that follow the failing input: the line and the kind of one mistake, and then, if the
    /// exercise allows it, the edits.
    pub fn hints(&self, settings: &Settings) -> Vec<Hint> {
        let mut hints = Vec::new();
        let mut asked = self.steps.iter().filter_map(|step| Some((step, step.question.as_ref()?)));
        if let Some((step, question)) = asked.next() {
            let number = step.focus_line;
            let mut place = match (self.is_guess, self.steps[0].question.is_some()) {
                (false, true) => format!("olhe a linha {number}."),
                (false, false) => format!("depois de corrigir isso, olhe a linha {number}."),
                (true, true) => format!("o erro pode estar na linha {number}. {GUESS}"),
                (true, false) => format!("pode haver outro erro na linha {number}. {GUESS}"),
            };
            if asked.any(|(other, _)| other.focus_line != number) {
                place += " Essa linha não é a única a rever.";
            }
            let (line, details) = (Some(number), vec![format!("{number} │ {}", step.focus_code)]);
            hints.push(Hint { line, details, ..Hint::saying(place) });
            hints.push(Hint::saying(question));
        }
        if settings.shows_repair && self.may_be_shown {
            let text = match self.is_guess {
                false => "assim o programa passa.",
                true => "assim o programa passa nestes casos, embora ainda possa errar em outros.",
            };
            hints.push(Hint { diff: self.diff(), ..Hint::saying(text) });
        }
        hints
    }
}
