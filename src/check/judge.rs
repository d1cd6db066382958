//! From a search's outcome to a verdict, with the guards against passing by luck.

use std::collections::HashSet;

use super::case::{Case, CaseError, Form, Roll};
use super::comparer::Miss;
use super::expected::Expected;
use super::report::Report;
use super::scan::is_ignored;
use super::search::{Effect, Prompts, Search, SearchResult, TriedRun};
use super::{Mode, Rules, Verdict};
use crate::portuguese::count;
use crate::program::Program;

/// Whether a solution's draw decides the verdict is found out only for this many.
const MOST_DRAWS_PROBED: usize = 100;

impl Expected {
    pub(crate) fn judge(&self, program: &Program) -> Result<Report, CaseError> {
        let mut search = Search::new(program, self, Prompts::Compared);
        let (report, doubt) = match search.run() {
            SearchResult::Found(run) => {
                let doubt = self.swallowed_output(&run).or_else(|| self.luck(program, &run.rolls));
                (Report::of_success(self, &run), doubt)
            }
            SearchResult::Exhausted(run) if run.miss == Some(Miss::NeedsMarks) => {
                return self.judge_without_marks(program);
            }
            SearchResult::Exhausted(run) => {
                let report = Report::of_failure(program, &search.options, self, &run);
                let doubt = self.only_prompts_differ(program, &report).map(str::to_owned);
                (report, doubt)
            }
            SearchResult::GaveUp(run) => {
                let doubt = "a busca por sorteios que levem a esta execução chegou ao limite sem achar nenhum";
                (Report::of_failure(program, &search.options, self, &run), Some(doubt.to_owned()))
            }
        };
        Ok(match doubt {
            Some(doubt) => report.in_doubt(&doubt),
            None => report,
        })
    }

    /// The doubt about a failure that goes away when the questions are left out.
    fn only_prompts_differ(&self, program: &Program, failure: &Report) -> Option<&'static str> {
        let doubt = match self.rules.mode {
            Mode::Values => {
                "a única diferença está logo antes de um `leia`, num texto que pode ser só uma pergunta"
            }
            Mode::Text if failure.may_be_in_prompt() => {
                "só as perguntas são diferentes; se o texto delas é livre, use a comparação `valores`"
            }
            Mode::Text | Mode::Exact => return None,
        };
        if self.passes_without_prompts(program) { Some(doubt) } else { None }
    }

    fn passes_without_prompts(&self, program: &Program) -> bool {
        self.case.form == Form::Marked
            && !self.case.typed.is_empty()
            && matches!(Search::new(program, self, Prompts::Skipped).run(), SearchResult::Found(_))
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
        let all_lines = Rules { lines: Vec::new(), ..self.rules.clone() };
        let report = Self::new(self.case.clone(), &all_lines).judge(program)?;
        Ok(match report.verdict() {
            Verdict::Failed => report.in_doubt(&format!(
                "o texto é diferente, e sem marcas não dá para comparar só as `linhas`; {ADVICE}"
            )),
            _ => report,
        })
    }

    /// In a plain case, a program could get past text that it should print by reading it.
    fn swallowed_output(&self, run: &TriedRun) -> Option<String> {
        let text = &self.case.text;
        let taken = run.taken_as_typed();
        let words = |text: &str| {
            text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count()
        };
        let typed_words: usize = taken.iter().map(|range| words(&text[range.clone()])).sum();
        let what = if text[taken.last()?.end..].chars().all(is_ignored) {
            "o último item da execução foi tomado como digitado"
        } else if 2 * typed_words > words(text) {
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
        let widths: HashSet<u64> = recorded.iter().map(|roll| roll.width()).collect();
        let is_odd = |roll: &Roll| !widths.contains(&roll.width());
        let has_extra = rolls.len() > recorded.len();
        let mut search = Search::new(program, self, Prompts::Compared);
        let mut mattering = Vec::new();
        for (at, roll) in rolls.iter().enumerate() {
            if (has_extra || is_odd(roll)) && search.effect_of(rolls, at) != Effect::None {
                mattering.push(*roll);
            }
        }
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
        case: Case,
        rules: &Rules,
        solution: &Program,
    ) -> Result<Self, Box<Report>> {
        // Only the whole text shows where a plain transcript's inputs are.
        let whole_text = Rules { tolerance: rules.tolerance, ..Rules::default() };
        let rules_for_resolving = if case.form == Form::Plain { &whole_text } else { rules };
        let expected = Self::new(case, rules_for_resolving);
        let mut search = Search::new(solution, &expected, Prompts::Compared);
        let run = match search.run() {
            SearchResult::Found(run) => run,
            SearchResult::Exhausted(run) | SearchResult::GaveUp(run) => {
                let report = Report::of_failure(solution, &search.options, &expected, &run);
                return Err(Box::new(report));
            }
        };
        let mut resolved = expected.case.clone();
        if resolved.form == Form::Plain {
            resolved = resolved.marked_at(&run.taken_as_typed());
        }
        resolved.draws.get_or_insert_with(|| run.rolls.clone());
        let mut expected = Self::new(resolved, rules);
        let mut search = Search::new(solution, &expected, Prompts::Compared);
        let needed = (0..run.rolls.len().min(MOST_DRAWS_PROBED))
            .filter(|&at| search.effect_of(&run.rolls, at) == Effect::OnVerdict)
            .count();
        drop(search);
        expected.case.needed_draws = needed;
        Ok(expected)
    }
}
