//! Valid programs that are very likely wrong get a warning, and their right neighbours get none.

use peteqs::{Options, compile};

/// The codes of a program whose lines are joined by ` | `. It has read `a`, `b`, `n` and `v[1]`.
fn warnings(program: &str) -> Vec<String> {
    let source = format!("leia a, b, n, v[1]\n{}", program.replace(" | ", "\n"));
    let program = compile("p", &source, &Options::default()).expect(&source);
    program.warnings().iter().map(|warning| warning.code()).collect()
}

fn check(code: &str, wrong: &[&str], right: &[&str]) {
    for program in wrong {
        assert_eq!(warnings(program), [code], "{program}");
    }
    for program in right {
        assert_eq!(warnings(program), [""; 0], "{program}");
    }
}

#[test]
fn a_decimal_comma_in_what_is_printed() {
    check(
        "P205",
        &["imprima a * 1,5", "imprima('R$ ', 0,9 * a)", "imprima 3,14", "imprima -2,5, 'x'"],
        &["imprima 1,2,3", "imprima a / 2, 0", "imprima a,1", "imprima v[1],2", "imprima 1.5,2"],
    );
}

#[test]
fn an_index_that_is_certainly_zero() {
    check(
        "P704",
        &[
            "imprima v[0]",
            "para i ← n até 0 passo -1 faça | imprima v[i] | próximo i",
            "para i ← 0 até n faça | imprima charAt(a, i) | próximo i",
            "se a > b então | v[-1] ← 1 | fim se",
            "para i ← 0 até n - 1 faça | leia v[i] | imprima v[i] | próximo i",
            "para i ← 1 até n faça | v[i] ← v[i - 1] | próximo i",
            "para i ← 0 até n faça | se v[i] > a então | a ← 1 | fim se | próximo i",
            "para i ← 0 até n faça | para j ← 1 até n faça | m[i, j] ← 1 | fim | fim",
            "i ← 0 | enquanto i < n faça | imprima v[i] | i ← i + 1 | fim enquanto",
            "i ← 0 | enquanto (i < n) e (v[i] <> a) faça | i ← i + 1 | fim enquanto",
            "k ← 0 | repita | leia v[k] | k ← k + 1 | até k > n",
        ],
        &[
            "para i ← 0 até n faça | v[i + 1] ← i | próximo i",
            "para i ← 0 até n faça | se i > 0 então | imprima v[i] | fim se | próximo i",
            "para i ← 1 até n faça | se (i = 1) ou (v[i - 1] < a) então | a ← 1 | fim se | fim",
            "para i ← 1 até n faça | para j ← 1 até i - 1 faça | a ← v[i - 1] | fim | fim",
            "para i ← 1 até n faça | j ← i - 1 | enquanto (j > 0) e (v[j] > a) faça | v[j + 1] ← v[j] | j ← j - 1 | fim | fim",
            "i ← 0 | enquanto i < n faça | i ← i + 1 | leia v[i] | fim enquanto",
            "topo ← 0 | para i ← 1 até n faça | se a > i então | topo ← topo + 1 | senão | b ← v[topo] | fim se | fim",
            "k ← 0 | para i ← 1 até n faça | k ← i | próximo i | imprima v[k]",
            "i ← 0 | leia i, v[i]",
            "para i ← n até 1 passo -1 faça | se i > 1 então | v[i] ← v[i - 1] | fim se | fim",
            "para i ← 0 até 3 faça | se i = 0 então | interrompa | fim se | a ← v[i] | fim",
            "i ← 0 | p(i) | imprima v[i] | procedimento p(saídas: x) | início | x ← 1 | fim",
        ],
    );
}

#[test]
fn a_mean_or_a_percentage_by_integer_division() {
    check(
        "P607",
        &[
            "média ← (a + b) / 2 | imprima média",
            "m ← (a + b + v[1]) / 3 | se m > 6 então | imprima m | fim se",
            "notaMedia ← (2 * a + 3 * b) / 5 | imprima notaMedia",
            "imprima 'A média é ', a / n",
            "imprima (a + b) / 2",
            "soma ← 0 | soma ← soma + a | imprima formata(soma / n, 2)",
            "imprima a / n * 100",
            "x ← a / n * 100.0 | imprima x",
            "s ← 0 | s ← s + a | imprima s / n",
            "nf ← (a * 2 + b * 3) / 5 | imprima nf",
            "vm ← a / b | imprima 'Velocidade média: ', vm",
            "se (a + b) / 2 >= 7.5 então | fim se",
            "média ← a + b / 2.0 | imprima média",
            "p ← 100 * a / n | imprima p",
            "imprima a + a * 10 / 100",
            "imprima a * 1.0 * (b / 100)",
            "imprima média(a) | função média(entradas: s) | início | resultado ← s / 2 | fim",
        ],
        &[
            "média ← (a + b) / 2.0 | imprima média",
            "média ← (a + b) div 2 | imprima média",
            "imprima 'Média: ', trunca((a + b) / 2)",
            "soma ← 0.0 | soma ← soma + a | média ← soma / n | imprima média",
            "imprima média(a * 1.0) | função média(entradas: s) | início | resultado ← s / 2 | fim",
            "imprima 100.0 * a / n",
            "m ← (a + b) / 2 | imprima v[m]",
            "imprima v[(a + b) / 2]",
            "meio ← (a + b) / 2 | imprima meio",
            "palpite ← (a + b) / 2 | imprima palpite | a ← palpite + 1",
            "mediana ← v[n / 2] | imprima mediana",
            "c ← n / 100 | d ← n / 10 mod 10 | imprima c, d, n - n / 100 * 100",
            "média ← a / n | imprima média, ' e sobram ', a mod n",
            "imprima n * (n + 1) / 2",
            "média ← (a + b) / 2 | a ← média + 1",
            "imprima a * 100 / 4, '%'",
            "k ← n / 2 | imprima 'Acima da média: ', k",
        ],
    );
}

#[test]
fn one_counter_for_two_nested_loops() {
    check(
        "P608",
        &["para i ← 1 até a faça | para i ← 1 até b faça | imprima i * i | próximo i | próximo i"],
        &[
            "para i ← 1 até a faça | para i ← 1 até b faça | imprima '*' | próximo i | próximo i",
            "para i ← 1 até a faça | imprima i | próximo i | para i ← 1 até b faça | imprima i | próximo i",
        ],
    );
}
