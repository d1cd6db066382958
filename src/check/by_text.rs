//! Judges one case in a mode that compares text.

use super::case::{CaseError, Form};
use super::comparer::Miss;
use super::expected::Expected;
use super::outcome::{Outcome, SEARCH_GAVE_UP};
use super::patience::Limit;
use super::readers::{self, Leniency, Messages};
use super::search::{Effort, Search, SearchResult};
use super::tried::{TakenInput, TriedRun};
use super::unmarked::{holds_question, is_last_item, is_likely_answer};
use super::wanted::Wanted;
use super::{Mode, Verdict, luck};
use crate::program::Program;
use crate::source::{FrontEnd, spells_number};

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
    pub limit: Limit,
    /// The steps of all its searches so far.
    pub spent: u64,
}

impl<'e> TextJudge<'_, 'e> {
    pub fn judge(&mut self, expected: &'e Expected) -> Result<Outcome<'e>, CaseError> {
        Ok(match self.search(expected, Leniency::None) {
            SearchResult::Found(TriedRun { hang: Some(hang), .. }) => {
                Outcome::of_hang(expected, *hang)
            }
            SearchResult::Found(run) => {
                let mut outcome = Outcome::of(expected, run);
                if let Some(doubt) =
                    luck::swallowed_output(self.program, &expected.case.text, &outcome.run)
                {
                    outcome.doubt(doubt);
                } else if expected.case.may_have_decimal_commas()
                    && let Some(doubt) =
                        luck::split_decimal(self.program, &expected.case.text, &outcome.run)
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
        let mut search = Search::new(
            self.program,
            expected,
            readers::of_text(expected, leniency),
            self.effort,
            self.limit,
        );
        let result = search.run();
        self.spent += search.spent;
        // The other ways of reading the case would only run away again.
        if result.run().ran_away_at.is_some() {
            self.limit = self.limit.shortened();
        }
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
            SearchResult::Exhausted(run) if run.furthest > outcome.run.furthest => {
                return self.point_past_wording(outcome, run);
            }
            SearchResult::GaveUp(run)
                if run.furthest > outcome.run.furthest && self.effort == Effort::Brief =>
            {
                return outcome.skip();
            }
            SearchResult::Exhausted(_) | SearchResult::GaveUp(_) => return,
        }
        if !shows_prompts(expected) {
            outcome.doubt(EXTRA_TEXT);
        } else if matches!(self.search(expected, Leniency::Prompts), SearchResult::Found(_)) {
            outcome.doubt(other_prompts(self.program.sources.front_end(), case.form));
        } else {
            outcome.doubt(format!("tirando as perguntas, {EXTRA_TEXT}"));
        }
    }

    /// The `lenient` run failed too, but later. That is where to point, if its inputs can be trusted.
    fn point_past_wording(&mut self, outcome: &mut Outcome<'e>, lenient: TriedRun<'e>) {
        let (expected, text) = (outcome.expected, &outcome.expected.case.text);
        let taken = lenient.taken_as_typed();
        if !taken.iter().all(|typed| is_likely_answer(text, typed)) {
            if lenient.inputs.len() > outcome.run.inputs.len() {
                let advice = marking_advice(self.program);
                outcome.doubt(format!(
                    "o texto é diferente, e não dá para saber o que foi digitado; {advice}"
                ));
            }
            return;
        }
        let is_result = |input: &TakenInput| {
            input.found_at.as_ref().is_some_and(|typed| {
                is_last_item(text, typed)
                    || (input.wanted == Wanted::Word && spells_number(input.line))
            })
        };
        if lenient.inputs.iter().any(is_result) {
            return;
        }
        // A wrong message passes for decoration. With only the questions left out, it shows.
        outcome.run = if shows_prompts(expected)
            && let SearchResult::Exhausted(run) = self.search(expected, Leniency::Prompts)
            && run.furthest >= lenient.furthest
        {
            run
        } else {
            lenient
        };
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

fn shows_prompts(expected: &Expected) -> bool {
    matches!(expected.case.form, Form::Marked | Form::Plain) && expected.rules.mode == Mode::Text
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
