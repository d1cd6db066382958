//! From a search's outcome to a verdict, with the guards against passing by luck.

use super::case::{CaseError, Form, Roll};
use super::comparer::Miss;
use super::expected::Expected;
use super::report::Report;
use super::scan::is_ignored;
use super::search::{Effect, Search, SearchResult, TriedRun};
use super::{Mode, Rules, Verdict};
use crate::portuguese::count;
use crate::program::Program;

impl Expected {
    pub(crate) fn judge(&self, program: &Program) -> Result<Report, CaseError> {
        let mut search = Search::new(program, self, false);
        let outcome = search.run();
        let failure =
            |attempt: &TriedRun| Report::of_failure(program, &search.options, self, attempt);
        Ok(match outcome {
            SearchResult::Found(attempt) => {
                let doubt = self.swallowed_output(&attempt).or_else(|| self.luck(program, &attempt.rolls));
                match doubt { Some(doubt) => Report::of_success(self, &attempt).in_doubt(&doubt), None => Report::of_success(self, &attempt) }
            }
            SearchResult::Exhausted(TriedRun { miss: Some(Miss::NeedsMarks), .. }) => return self.judge_without_marks(program),
            SearchResult::GaveUp(attempt) => failure(&attempt).in_doubt("a busca por sorteios que levem a esta execução chegou ao limite sem achar nenhum"),
            SearchResult::Exhausted(attempt) => match failure(&attempt) {
                report if self.rules.mode == Mode::Values && self.passes_without_prompts(program) => {
                    report.in_doubt("a única diferença está logo antes de um `leia`, num texto que pode ser só uma pergunta")
                }
                report if self.rules.mode == Mode::Text && report.may_be_in_prompt() && self.passes_without_prompts(program) => {
                    report.in_doubt("só as perguntas são diferentes; se o texto delas é livre, use a comparação `valores`")
                }
                report => report,
            },
        })
    }

    fn passes_without_prompts(&self, program: &Program) -> bool {
        self.case.form == Form::Marked
            && self.rules.mode != Mode::Exact
            && !self.case.typed.is_empty()
            && matches!(Search::new(program, self, true).run(), SearchResult::Found(_))
    }

    /// With `linhas`, a program that matches all the text is right; otherwise the inputs can't be found.
    fn judge_without_marks(&self, program: &Program) -> Result<Report, CaseError> {
        const ADVICE: &str = "marque o que foi digitado, como em {{7}}, grave o caso com `peteqs gravar`, ou use um exercício com gabarito";
        if self.rules.mode == Mode::Values {
            return Err(CaseError::at(
                &self.case.name,
                1,
                format!(
                    "em `valores`, não dá para saber o que foi digitado numa execução sem marcas: {ADVICE}."
                ),
            ));
        }
        let report =
            Self::new(self.case.clone(), &Rules { lines: Vec::new(), ..self.rules.clone() })
                .judge(program)?;
        Ok(match report.verdict() {
            Verdict::Failed => report.in_doubt(&format!(
                "o texto é diferente, e sem marcas não dá para comparar só as `linhas`; {ADVICE}"
            )),
            _ => report,
        })
    }

    /// In a plain case, a program could get past text that it should print by reading it.
    fn swallowed_output(&self, attempt: &TriedRun) -> Option<String> {
        let text = &self.case.text;
        let taken = attempt.taken_as_typed();
        let words = |text: &str| {
            text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count()
        };
        let what = if text[taken.last()?.end..].chars().all(is_ignored) {
            "o último item da execução foi tomado como digitado"
        } else if 2 * taken.iter().map(|range| words(&text[range.clone()])).sum::<usize>()
            > words(text)
        {
            "mais da metade das palavras da execução foram tomadas como digitadas"
        } else {
            return None;
        };
        Some(format!(
            "{what}; o programa pode ter lido o que deveria imprimir. Confira as entradas, ou marque-as com {{{{ }}}}"
        ))
    }

    /// Enough draws, or the wrong ones, can imitate any run.
    fn luck(&self, program: &Program, rolls: &[Roll]) -> Option<String> {
        let recorded = self.case.draws.as_ref()?;
        if rolls.len() < self.case.needed_draws {
            let made = count(rolls.len(), "sorteio", "sorteios");
            return Some(format!(
                "o programa faz {made}, e o gabarito precisa de {} para chegar a este resultado",
                self.case.needed_draws
            ));
        }
        let widths: std::collections::HashSet<u64> =
            recorded.iter().map(|roll| roll.width()).collect();
        let is_odd = |roll: &Roll| !widths.contains(&roll.width());
        let has_extra = rolls.len() > recorded.len();
        let mut search = Search::new(program, self, false);
        let suspects = (0..rolls.len()).filter(|&at| has_extra || is_odd(&rolls[at]));
        let mattering: Vec<Roll> = suspects
            .filter(|&at| search.effect_of(rolls, at) != Effect::None)
            .map(|at| rolls[at])
            .collect();
        if mattering.len() > recorded.len() {
            let made = count(mattering.len(), "sorteio", "sorteios");
            return Some(format!(
                "o resultado depende de {made}, e o caso tem {}; pode ter dado certo por sorte",
                recorded.len()
            ));
        }
        let odd = mattering.into_iter().find(is_odd)?;
        Some(format!(
            "o programa sorteia de {} a {}, e nenhum sorteio do caso tem uma faixa desse tamanho",
            odd.low, odd.high
        ))
    }

    /// The case as the teacher's solution runs it, with its inputs marked and its draws known.
    pub(crate) fn resolved_by(
        case: super::Case,
        rules: &Rules,
        solution: &Program,
    ) -> Result<Self, Box<Report>> {
        // Only the whole text shows where a plain transcript's inputs are.
        let whole_text = Rules { tolerance: rules.tolerance, ..Rules::default() };
        let rules_for_resolving = if case.form == Form::Plain { &whole_text } else { rules };
        let expected = Self::new(case, rules_for_resolving);
        let mut search = Search::new(solution, &expected, false);
        let attempt = match search.run() {
            SearchResult::Found(attempt) => attempt,
            SearchResult::Exhausted(attempt) | SearchResult::GaveUp(attempt) => {
                return Err(Box::new(Report::of_failure(
                    solution,
                    &search.options,
                    &expected,
                    &attempt,
                )));
            }
        };
        let mut resolved = expected.case.clone();
        if resolved.form == Form::Plain {
            resolved = resolved.marked_at(&attempt.taken_as_typed());
        }
        resolved.draws.get_or_insert_with(|| attempt.rolls.clone());
        let mut expected = Self::new(resolved, rules);
        let mut search = Search::new(solution, &expected, false);
        let needed = (0..attempt.rolls.len().min(100))
            .filter(|&at| search.effect_of(&attempt.rolls, at) == Effect::OnVerdict)
            .count();
        drop(search);
        expected.case.needed_draws = needed;
        Ok(expected)
    }
}
