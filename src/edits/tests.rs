use super::{Constants, Frequency, propose};
use crate::program::{Options, Program, Script, compile};
use crate::source::{Span, apply_edits};

/// Every operator beside every other that binds differently, with signs, brackets and blocks.
const PRECEDENCES: &str = "\
        leia a, b, c
        imprimaln a - b * c, ' ', a * b - c, ' ', a / b ^ 2 * c, ' ', -a ^ 2 * b, ' ', 2 ^ b ^ 2
        imprimaln 0 ^ 2, ' ', a - 0 * b, ' ', 2 ^ -a * b, ' ', 100 - (a - b * c) * abs(a - b mod c)
        imprimaln (a > b) ou (b > c) e não (a = c) ou falso, verdadeiro ou falso e falso e não verdadeiro
        p ← a > b
        imprimaln p&&falso||p, a%b
        para i ← 0 até 2 faça
            se i * 2 + 1 <= a - b * 1 então
                imprimaln 7 / 2.0 * i
            senão
                imprimaln 90 div 7 div 2
            fim se
        próximo i";

fn behaviour(program: &Program) -> (String, bool) {
    let outcome = program.run(&Script::typing([7, 3, 2, 1, 5, 9, 4, 6, 8]));
    (outcome.output, outcome.error.is_some())
}

/// Layouts that a careless edit of the text would break, in every kind of statement.
const LAYOUTS: &str = "\
LEIA n, m\r
maior <- 0 // começa baixo\r
leia x\r
SE x<0 OU x>-1 ENTÃO\r
\timprima \"it's\", x; \r
FIM SE\r
se(x > 1)então { um }\r
\tsoma <- x\r
senão se x = 3 e n = 7 e m = 3 então\r
\tsoma <- n/m\r
senão se não (x = 2) então\r
\tsoma <- 1\r
fim se // acabou\r
repita\r
\tse x > maior então\r
\t\tmaior <- x\r
\t\tv[x] <- -x*2\r
\tfim se\r
\tn <- m\r
\tm <- n\r
\tx <- x + 1\r
\timprima 'a', maior\r
até x > n\r
imprimaln soma, ' ', v[3]";

/// Lines that were left out, and quotes and cases that are out of place.
const OMISSIONS: &str = "\
função dobro(entradas: k)
início
    t ← 2 * k
    imprimaln 'Dobro: ', t
fim
início
    n ← 5
    leia s
    se n + m > 3 então
        imprimaln 'É n'
    senão se n mod 2 = 0 então
        imprimaln B
    senão se (s = 'A') ou (s = 'E') então
        imprimaln 's'
    fim se
    para i ← 1 até tamanho(s) faça
        u ← s
    próximo i
    d ← dobro(n)
fim";

/// Cells that are misplaced or missing, and one calculation in every case.
const CELLS: &str = "\
para i ← 1 até 3 faça
    leia v[i]
próximo i
m ← v[1]
para j ← 2 até 3 faça
    leia v
    v[j] ← m
    imprimaln v[j] - 1 + 2 * v[i - 1] + 1
    se m > 2 então
        m ← m * 3
    senão
        m ← m - 4
    fim se
próximo j";

fn edited_texts(text: &str) -> Vec<(super::TreeEdit, String)> {
    let program = compile("p", text, &Options::default()).unwrap();
    let mut borrowed = Constants::default();
    borrowed.add_from_program(&program.tree);
    let edits = propose(&program, &borrowed, Frequency::Remote).into_iter();
    let with_text = |edit: super::TreeEdit| {
        let in_text = edit.in_text(&program.tree, &program.sources.own);
        (edit, apply_edits(text, Span::covering(text), &in_text))
    };
    edits.map(with_text).collect()
}

#[test]
fn a_changed_tree_behaves_as_its_edited_text_does() {
    let options = Options { max_steps: Some(2_000), ..Options::default() };
    let examples = crate::examples::ALL.iter().map(|example| example.text);
    for text in examples.chain([PRECEDENCES, LAYOUTS, OMISSIONS, CELLS]) {
        let (program, edited) = (compile("p", text, &options).unwrap(), edited_texts(text));
        assert!(!edited.is_empty());
        let stride = if text.len() > 1_000 { 13 } else { 1 };
        for (edit, edited) in edited.into_iter().step_by(stride) {
            // Some edits leave an error, such as a `saída` that is no variable.
            let compiled = match compile("p", &edited, &options) {
                Ok(compiled) => compiled,
                Err(errors) => {
                    let is_syntax = |code: String| code.as_str() < "P305";
                    assert!(
                        !errors.iter().any(|own| is_syntax(own.code())),
                        "{errors:?}\n{edited}"
                    );
                    continue;
                }
            };
            let changed = program.changed(&edit.changes, &options);
            assert_eq!(behaviour(&changed), behaviour(&compiled), "{edit:?}\n{edited}");
        }
    }
}

#[test]
fn no_edit_loses_a_comment_or_changes_the_line_endings() {
    for (edit, edited) in edited_texts(LAYOUTS) {
        for comment in ["// começa baixo", "{ um }", "// acabou"] {
            assert!(edited.contains(comment), "{edit:?}\n{edited}");
        }
        assert_eq!(edited.matches('\n').count(), edited.matches("\r\n").count(), "{edited:?}");
    }
}
