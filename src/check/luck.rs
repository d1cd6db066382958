//! The guards against passing a case by luck, when a program draws or the inputs are guessed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Verdict;
use super::case::{Roll, line_around};
use super::expected::Expected;
use super::outcome::{Luck, Outcome};
use super::patience::Limit;
use super::readers::AnyReader;
use super::scan::{essence, numbers_in};
use super::search::{Effect, Effort, Search, checking_options, options_within};
use super::tried::TriedRun;
use super::unmarked::{follows_question, is_last_item};
use crate::portuguese::count;
use crate::program::{Program, Script, ScriptHost};
use crate::source::{clip, spells_number};

/// Whether a solution's draw decides the verdict is found out for this many, spread over the run.
const MOST_DRAWS_PROBED: usize = 60;
/// To be short of this many draws of one range is no other way of drawing, but a miscount.
const LONG_SERIES: usize = 20;
/// Whether a guessed input makes a difference is found out for this many.
const MOST_INPUTS_PROBED: usize = 40;

/// Enough draws, or the wrong ones, can imitate any run.
pub(super) fn check_draws<'e>(program: &Program, reader: AnyReader<'e>, outcome: &mut Outcome<'e>) {
    let (case, rolls) = (&outcome.expected.case, &outcome.run.rolls);
    let Some(recorded) = &case.draws else { return };
    let widths: HashSet<u64> = recorded.iter().map(|roll| roll.width()).collect();
    let is_odd = |roll: &Roll| !widths.contains(&roll.width());
    if rolls.len() < case.needed_draws {
        let is_miscount = rolls.len() >= LONG_SERIES
            && case.needed_draws == recorded.len()
            && !rolls.iter().any(is_odd);
        let made = count(rolls.len(), "sorteio", "sorteios");
        outcome.doubt(format!(
            "o programa faz {made}, e o gabarito precisa de {} para chegar a este resultado",
            case.needed_draws
        ));
        if is_miscount {
            outcome.verdict = Verdict::Failed;
        }
        return;
    }
    let has_extra = rolls.len() > recorded.len();
    let limit = Limit::whole(program).like(&outcome.run);
    let mut search = Search::new(program, outcome.expected, reader, Effort::Full, limit);
    let mut mattering = Vec::new();
    for (at, roll) in rolls.iter().enumerate() {
        if (has_extra || is_odd(roll)) && search.effect_of(rolls, at) != Effect::None {
            mattering.push(*roll);
        }
    }
    let is_near = |roll: &Roll| widths.iter().any(|width| width.abs_diff(roll.width()) <= 1);
    let is_slip = mattering.len() <= recorded.len() && mattering.iter().all(is_near);
    let doubt = if mattering.len() > recorded.len() {
        let made = count(mattering.len(), "sorteio", "sorteios");
        format!(
            "o resultado depende de {made}, e o caso tem {}; pode ter dado certo por sorte",
            recorded.len()
        )
    } else if let Some(odd) = mattering.into_iter().find(is_odd) {
        format!(
            "o programa sorteia de {} a {}, e nenhum sorteio do caso tem uma faixa desse tamanho",
            odd.low, odd.high
        )
    } else {
        return;
    };
    outcome.doubt(doubt);
    outcome.luck = Some(if is_slip { Luck::OffByOne } else { Luck::Other });
}

/// How many of the draws with which the solution passes a case decide that it does.
pub(super) fn needed_draws<'e>(
    solution: &Program,
    expected: &'e Expected,
    reader: AnyReader<'e>,
    rolls: &[Roll],
) -> usize {
    let mut search = Search::new(solution, expected, reader, Effort::Full, Limit::whole(solution));
    let (mut probed, mut needed) = (0, 0);
    for at in (0..rolls.len()).rev().step_by(rolls.len().div_ceil(MOST_DRAWS_PROBED).max(1)) {
        if search.is_spent() {
            break;
        }
        probed += 1;
        needed += usize::from(search.effect_of(rolls, at) == Effect::OnVerdict);
    }
    if probed > 0 && needed == probed { rolls.len() } else { needed }
}

/// In a plain case, a program could get past text that it should print by reading it.
pub(super) fn swallowed_output(program: &Program, text: &str, run: &TriedRun) -> Option<String> {
    let taken = run.taken_as_typed();
    let words = |text: &str| {
        text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count()
    };
    let typed_words: usize = taken.iter().map(|range| words(&text[range.clone()])).sum();
    let what = if is_last_item(text, taken.last()?) {
        "o último item da execução foi tomado como digitado".to_owned()
    } else if 2 * typed_words > words(text) {
        "mais da metade das palavras da execução foram tomadas como digitadas".to_owned()
    } else if let Some(rest) = rest_of_message(text, &taken) {
        format!(
            "«{}» foi tomado como digitado, e parece o fim de uma mensagem",
            clip(&text[rest.clone()], 30)
        )
    } else {
        format!(
            "{} foi tomado como digitado, e não muda nada na saída",
            clip(idle_input(program, run, text, &taken)?, 30)
        )
    };
    Some(format!(
        "{what}; o programa pode ter lido o que deveria imprimir. Confira as entradas, ou marque-as com {{{{ }}}}"
    ))
}

/// In a case that a person wrote, `3,5` is most likely one number, yet a program that prints 3 and 5 matches it.
pub(super) fn split_decimal(program: &Program, text: &str, run: &TriedRun) -> Option<String> {
    let typed = run.taken_as_typed();
    let decimals = comma_pairs(text, &typed);
    if decimals.is_empty() {
        return None;
    }
    let output = output_of(program, run);
    // The case may also have 3 and 5 apart, somewhere else.
    let mut apart_in_case: HashMap<(&str, &str), usize> = HashMap::new();
    for pair in numbers_apart(text, &typed) {
        *apart_in_case.entry(pair).or_default() += 1;
    }
    for pair in numbers_apart(&output, &[]).filter(|pair| decimals.contains(pair)) {
        let unmatched = apart_in_case.entry(pair).or_default();
        if *unmatched == 0 {
            let (whole, fraction) = (clip(pair.0, 30), clip(pair.1, 30));
            return Some(format!(
                "o programa imprime {whole} e {fraction} separados, onde o caso tem {whole},{fraction}"
            ));
        }
        *unmatched -= 1;
    }
    None
}

/// Whether some `3,5` of a case is one number in the output of the solution that passes it.
pub(super) fn prints_decimal(solution: &Program, text: &str, run: &TriedRun) -> bool {
    let pairs = comma_pairs(text, &run.taken_as_typed());
    if pairs.is_empty() {
        return false;
    }
    let output = output_of(solution, run);
    let printed: HashSet<(&str, &str)> = neighbouring_numbers(&output, &[])
        .map(|(first, last)| (&output[first], &output[last]))
        .collect();
    !pairs.is_subset(&printed)
}

fn output_of(program: &Program, run: &TriedRun) -> String {
    let script = run.script();
    let mut host = ScriptHost::new(&script);
    program.run_on(&mut host, &checking_options(program));
    host.output
}

/// The 3 and 5 of each `3,5` that is no part of a longer list.
fn comma_pairs<'t>(text: &'t str, typed: &[Range<usize>]) -> HashSet<(&'t str, &'t str)> {
    let is_list = |first: &Range<usize>, last: &Range<usize>| {
        let is_digit = |c: char| c.is_ascii_digit();
        text[..first.start].strip_suffix(',').is_some_and(|before| before.ends_with(is_digit))
            || text[last.end..].strip_prefix(',').is_some_and(|after| after.starts_with(is_digit))
    };
    neighbouring_numbers(text, typed)
        .filter(|(first, last)| &text[first.end..last.start] == "," && !is_list(first, last))
        .map(|(first, last)| (&text[first], &text[last]))
        .collect()
}

/// The neighbouring numbers that no comma joins into a list.
fn numbers_apart<'t>(
    text: &'t str,
    typed: &[Range<usize>],
) -> impl Iterator<Item = (&'t str, &'t str)> {
    let is_break = |gap: &str| gap.contains('\n') || !gap.contains(',');
    neighbouring_numbers(text, typed)
        .filter(move |(first, last)| is_break(&text[first.end..last.start]))
        .map(|(first, last)| (&text[first], &text[last]))
}

/// Each number outside the `typed` ranges, which are in order, with the next such number.
fn neighbouring_numbers(
    text: &str,
    typed: &[Range<usize>],
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let is_printed = move |number: &Range<usize>| {
        let next = typed.partition_point(|range| range.end <= number.start);
        !typed.get(next).is_some_and(|range| range.contains(&number.start))
    };
    numbers_in(text).filter(is_printed).zip(numbers_in(text).filter(is_printed).skip(1))
}

/// The `incorreta!` of `Senha incorreta!`, in a run whose question is `Senha:`.
fn rest_of_message<'t>(text: &str, taken: &'t [Range<usize>]) -> Option<&'t Range<usize>> {
    let question =
        |typed: &Range<usize>| essence(&text[line_around(text, typed.start).start..typed.start]);
    let (asked, others): (Vec<_>, Vec<_>) =
        taken.iter().take(MOST_INPUTS_PROBED).partition(|typed| follows_question(text, typed));
    let questions: HashSet<String> =
        asked.into_iter().map(question).filter(|asked| !asked.is_empty()).collect();
    others.into_iter().find(|typed| questions.contains(&question(typed)))
}

/// A number, or a word right below another input, in whose place any other would have done.
fn idle_input<'e>(
    program: &Program,
    run: &TriedRun<'e>,
    text: &str,
    taken: &[Range<usize>],
) -> Option<&'e str> {
    let options = options_within(program, 4 * run.steps + 1_000);
    let script = run.script();
    let behaviour = |script: &Script| {
        let mut host = ScriptHost::new(script);
        let ends_well = program.run_on(&mut host, &options).fault.is_none();
        (ends_well, host.output)
    };
    let original = behaviour(&script);
    let is_idle = |&at: &usize| {
        let neighbours = run.inputs[at]
            .line
            .parse::<i64>()
            .into_iter()
            .flat_map(|n| [n.saturating_sub(1), n.saturating_add(1)]);
        let others = run.inputs.iter().take(MOST_INPUTS_PROBED).map(|input| input.line.to_owned());
        let mut changed = script.clone();
        neighbours.chain([0, 1, 2, -1_000_003, 1_000_003]).map(|n| n.to_string()).chain(others).all(
            |other| {
                changed.input[at] = other;
                behaviour(&changed) == original
            },
        )
    };
    let is_unasked =
        |at: usize| at > 0 && text[taken[at - 1].end..taken[at].start].trim().is_empty();
    let may_be_output = |&at: &usize| spells_number(run.inputs[at].line) || is_unasked(at);
    let suspects = (0..taken.len()).rev().filter(may_be_output);
    suspects.take(MOST_INPUTS_PROBED).find(is_idle).map(|at| run.inputs[at].line)
}
