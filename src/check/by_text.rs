//! Judges one case in a mode that compares text.

use super::case::{CaseError, Form};
use super::comparer::Miss;
use super::expected::Expected;
use super::outcome::{Outcome, SEARCH_GAVE_UP};
use super::readers::{self, Leniency, Messages};
use super::search::{Effort, Search, SearchResult, TakenInput, TriedRun};
use super::unmarked::{holds_question, is_likely_answer};
use super::wanted::Wanted;
use super::{Mode, Verdict, luck};
use crate::program::Program;
use crate::source::FrontEnd;

const EXTRA_TEXT: &str = "o programa imprime tudo o que é esperado, e também um texto a mais, como um título ou uma despedida";

fn other_prompts(front_end: FrontEnd, form: Form) -> String {
    let difference = match form {
        Form::Plain => "só as perguntas, ou o jeito de digitar as respostas, são diferentes",
        _ => "só as perguntas são diferentes",
    };
    let advice = match (front_end, form) {
        (FrontEnd::Page, _) => "veja se o enunciado exige o texto das perguntas",
        (FrontEnd::Terminal, Form::Plain) => {
            "se isso é livre, marque o que foi digitado, como em {{7}}, e use a comparação `valores`"
        }
        (FrontEnd::Terminal, _) => "se o texto delas é livre, use a comparação `valores`",
    };
    format!("{difference}; {advice}")
}

pub(super) fn marking_advice(program: &Program) -> &'static str {
    match program.sources.front_end() {
        FrontEnd::Terminal => {
            "marque o que foi digitado, como em {{7}}, grave o caso com `peteqs gravar`, ou use um exercício com gabarito"
        }
        FrontEnd::Page => {
            "ponha entre chaves duplas o que foi digitado, como em {{7}}, ou compare o texto inteiro"
        }
    }
}

pub(super) struct TextJudge<'p, 'e> {
    pub program: &'p Program,
    pub messages: &'e Messages,
    pub effort: Effort,
    /// The steps of all its searches so far.
    pub spent: u64,
}

impl<'e> TextJudge<'_, 'e> {
    pub fn judge(&mut self, expected: &'e Expected) -> Result<Outcome<'e>, CaseError> {
        Ok(match self.search(expected, Leniency::None) {
            SearchResult::Found(run) => {
                let mut outcome = Outcome::of(expected, run);
                if let Some(doubt) =
                    luck::swallowed_output(self.program, &expected.case.text, &outcome.run)
                {
                    outcome.doubt(doubt);
                } else if self.effort == Effort::Full {
                    luck::check_draws(
                        self.program,
                        readers::of_text(expected, Leniency::None),
                        &mut outcome,
                    );
                }
                outcome
            }
            SearchResult::Exhausted(run) if run.miss == Some(Miss::NeedsMarks) => {
                self.judge_without_marks(expected)?
            }
            SearchResult::Exhausted(run) => {
                let mut outcome = Outcome::of(expected, run);
                self.forgive_wording(&mut outcome);
                outcome
            }
            SearchResult::GaveUp(run) => {
                let mut outcome = Outcome::of(expected, run);
                if self.effort == Effort::Full {
                    outcome.doubt(SEARCH_GAVE_UP)
                } else {
                    outcome.skip()
                }
                outcome
            }
        })
    }

    fn search(&mut self, expected: &'e Expected, leniency: Leniency<'e>) -> SearchResult<'e> {
        let mut search =
            Search::new(self.program, expected, readers::of_text(expected, leniency), self.effort);
        let result = search.run();
        self.spent += search.spent;
        result
    }

    /// Puts in doubt a failure that goes away when questions and decoration are left out.
    fn forgive_wording(&mut self, outcome: &mut Outcome<'e>) {
        let (expected, case) = (outcome.expected, &outcome.expected.case);
        stop_at_unasked_question(&mut outcome.run, expected);
        let may_be_wording = matches!(
            outcome.run.miss,
            Some(Miss::Printed(_) | Miss::ReadTooSoon | Miss::EndedEarly | Miss::LeftInput)
        );
        if !may_be_wording || expected.rules.mode == Mode::Exact {
            return;
        }
        match self.search(expected, Leniency::ExtraText(self.messages)) {
            SearchResult::Found(run) => {
                if let Some(doubt) = luck::swallowed_output(self.program, &case.text, &run) {
                    return outcome.doubt(doubt);
                }
            }
            // The mistake is past the wording, and that is where to point.
            SearchResult::Exhausted(run)
                if run.furthest > outcome.run.furthest
                    && run
                        .taken_as_typed()
                        .iter()
                        .all(|typed| is_likely_answer(&case.text, typed)) =>
            {
                return outcome.run = run;
            }
            SearchResult::GaveUp(run)
                if run.furthest > outcome.run.furthest && self.effort == Effort::Brief =>
            {
                return outcome.skip();
            }
            SearchResult::Exhausted(_) | SearchResult::GaveUp(_) => return,
        }
        let has_prompts =
            matches!(case.form, Form::Marked | Form::Plain) && expected.rules.mode == Mode::Text;
        if !has_prompts {
            outcome.doubt(EXTRA_TEXT);
        } else if matches!(self.search(expected, Leniency::Prompts), SearchResult::Found(_)) {
            outcome.doubt(other_prompts(self.program.sources.front_end(), case.form));
        } else {
            outcome.doubt(format!("tirando as perguntas, {EXTRA_TEXT}"));
        }
    }

    /// With `linhas`, a program that matches all the text is right; otherwise the inputs can't be found.
    fn judge_without_marks(&mut self, expected: &'e Expected) -> Result<Outcome<'e>, CaseError> {
        let Some(whole) = expected.unfiltered() else {
            let message = format!(
                "não dá para saber o que foi digitado nesta execução: {}.",
                marking_advice(self.program)
            );
            return Err(CaseError::at(&expected.case.name, 1, message));
        };
        let mut outcome = self.judge(whole)?;
        if outcome.verdict == Verdict::Failed {
            outcome.doubt(format!(
                "o texto é diferente, e sem marcas não dá para comparar só as `linhas`; {}",
                marking_advice(self.program)
            ));
        }
        Ok(outcome)
    }
}

/// In a plain case, a question that the program doesn't print is read as if it were the answer. What
/// goes wrong after that is not the program's doing.
fn stop_at_unasked_question(run: &mut TriedRun, expected: &Expected) {
    let has_faulted = run.miss == Some(Miss::Fault);
    let question_in = |input: &TakenInput| {
        let typed = input.found_at.as_ref()?;
        let text = &expected.case.text;
        let was_no_number =
            has_faulted && input.wanted == Wanted::Number && !is_likely_answer(text, typed);
        (was_no_number || holds_question(text, typed, input.wanted)).then_some(typed.start)
    };
    let mut inputs = run.inputs.iter().enumerate();
    if let Some((reads, start)) = inputs.find_map(|(at, input)| Some((at, question_in(input)?))) {
        run.inputs.truncate(reads);
        run.miss = Some(Miss::ReadTooSoon);
        run.furthest = expected.atoms.partition_point(|atom| atom.range.start < start);
    }
}
