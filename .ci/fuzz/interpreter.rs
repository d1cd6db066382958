//! Bytes as choices in a grammar, so that every input is a program that runs.

#![no_main]

use peteqs::fuzzing::assert_runs_agree;
use peteqs::{Options, Script, compile};

/// Each `$` and the letter after it is filled in: a block, an expression, a condition, a variable,
/// a place or an operator. The first form of each holds no other, so that a program ends with its bytes.
const PROGRAM: &str = "variáveis públicas\ng\nfunção f(entradas: a saídas: v)\ninício\nresultado ← a\n$B\nfim\n\
    início\na ← 1\nb ← 2.5\ng ← 3\nv[1] ← 4\ns ← 'ab' + 'c'\npara i ← 1 até 3 faça\n$B\npróximo\nimprima a, b, g, v, s\nfim";
const BLOCKS: &str = "|$B\n$B|$P ← $E|$V ← $E\n$B|$P ← $E\n$B|imprimaln $E|leia $P|se $C então\n$B\nfim se|\
    se $C então\n$B\nsenão se $C então\n$B\nsenão\n$B\nfim se|enquanto $C faça\n$B\nfim enquanto|repita\n$B\naté $C|\
    para i ← $E até $E faça\n$B\npróximo|para a ← $E até $E passo $E faça\n$B\nse $C então\ninterrompa\nfim se\npróximo|s ← s + $E";
const EXPRESSIONS: &str = "1|0|2|-1|0.5|9223372036854775807|1E308|'x'|'yz'|verdadeiro|$V|$P|($E $O $E)|($V $O $V)|($V $O 2)|-$E|($C)|\
    [$E, $E]|f($E, $P)|tamanho($V)|abs($E)|raiz($E)|trunca($E)|arredonda($E, $E)|formata($E, $E)|texto($E)|ord($E)|chr($E)|\
    substring($E, $E, $E)|randint($E, $E)";
const CONDITIONS: &str =
    "falso|$E|$E < $E|$E = $E|$E <> $E|$E >= $E|($C) e ($C)|($C) ou ($C)|não ($C)";
const VARIABLES: &str = "a|b|g|v|s|i";
const PLACES: &str = "a|$V|v[i]|v[i + 1]|$V[$E]|$V[a, i]|$V[$E, $E]";
const OPERATORS: &str = "+|-|*|/|div|mod|^";

fn expand(form: &str, choices: &mut impl Iterator<Item = usize>, out: &mut String) {
    let mut parts = form.split('$');
    out.extend(parts.next());
    for part in parts {
        let (kind, rest) = part.split_at(1);
        let forms = match kind {
            "B" => BLOCKS,
            "E" => EXPRESSIONS,
            "C" => CONDITIONS,
            "V" => VARIABLES,
            "P" => PLACES,
            _ => OPERATORS,
        };
        let chosen = forms.split('|').cycle().nth(choices.next().unwrap_or(0) % 32);
        expand(chosen.unwrap_or_default(), choices, out);
        out.push_str(rest);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut source = String::new();
    expand(PROGRAM, &mut bytes.iter().copied().map(usize::from), &mut source);
    let mut options = Options::default();
    options.max_steps = Some(1_500);
    if let Ok(program) = compile("p", &source, &options) {
        assert_runs_agree(&program, &Script::typing(["3", "abc", "0101", "1,5", "2 4"]));
    }
});
