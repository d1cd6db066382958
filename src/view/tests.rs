//! Properties of the formatter and the flowcharts, on generated programs.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::flowchart::charts;
use super::format::format;
use crate::program::{Options, Script, compile};
use crate::source::{Source, unix_lines};
use crate::syntax::lexer::tokenize;
use crate::syntax::token::Kind;

fn one_of(choices: &'static str) -> impl Strategy<Value = &'static str> + Clone {
    select(choices.split('|').collect::<Vec<_>>())
}

fn number() -> impl Strategy<Value = String> + Clone {
    one_of("1|007|2.5|x|E|passo|fim|v[ 2 ]|f (x)|tamanho(“a  'b”)|tamanho('<&> uma frase bem comprida, que não cabe numa linha só')").prop_map(String::from).prop_recursive(3, 8, 2, |inner| {
        prop_oneof![
            (inner.clone(), one_of("+| - | – |*| × | {c} + |- -"), inner.clone()).prop_map(|(a, op, b)| format!("{a}{op}{b}")),
            (inner.clone(), one_of("+\n|*  // d\n\n  "), inner.clone()).prop_map(|(a, op, b)| format!("( {a}{op}{b}\n)")),
            inner.prop_map(|a| format!("-({a})")),
        ]
    })
}

fn condition() -> impl Strategy<Value = String> + Clone {
    let comparison = (number(), one_of("<|<-| = |==|≠|!=| ≥ "), number())
        .prop_map(|(a, op, b)| format!("{a}{op}{b}"));
    comparison.prop_recursive(2, 4, 2, |inner| {
        prop_oneof![
            (inner.clone(), one_of(" e | OU |&&"), inner.clone())
                .prop_map(|(a, op, b)| format!("{a}{op}({b})")),
            inner.prop_map(|a| format!("nao {a}")),
        ]
    })
}

fn block() -> impl Strategy<Value = String> {
    let simple = prop_oneof![
        (one_of("x|e|fim|v[1]"), one_of("<-| ← | = |:=|\u{f0ac}"), number())
            .prop_map(|(name, arrow, value)| format!("{name}{arrow}{value}")),
        (one_of("imprima|IMPRIMALN|escreva"), number(), one_of("|, 'a'"))
            .prop_map(|(word, a, b)| format!("{word}(({a}){b})")),
        one_of("leia(x)|x <- leia('x? ')|p(1,x)|imprimaln").prop_map(String::from),
    ];
    let line = (one_of("|  |\t|{ a } "), simple, one_of("|;| // b  | # c|\n\n\n|\n/* d\n e */"))
        .prop_map(|(a, b, c)| format!("{a}{b}{c}\n"));
    line.prop_recursive(4, 20, 3, |inner| {
        let exit = one_of("||interrompa\n|se x>2\ninterrompa\nfim\n|retorne\n");
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(|lines| lines.concat()),
            (
                condition(),
                one_of("| entao| faça"),
                inner.clone(),
                one_of("fim|fimse|FIM-SE|fim {z} se")
            )
                .prop_map(|(c, t, a, end)| format!("se {c}{t}\n{a}{end}\n")),
            (condition(), inner.clone(), inner.clone())
                .prop_map(|(c, a, b)| format!("se {c}\n{a}// y\nsenao\n{b}fim\n")),
            (
                condition(),
                inner.clone(),
                condition(),
                inner.clone(),
                one_of("|senão\nretorne\n|senão\nx←1\n")
            )
                .prop_map(|(c, a, d, b, rest)| format!(
                    "se {c}\n{a}senão se {d}\n{b}{rest}fim_se\n"
                )),
            (condition(), inner.clone(), exit.clone())
                .prop_map(|(c, a, exit)| format!("enquanto {c}\n{a}{exit}fim\n")),
            (condition(), inner.clone(), exit.clone())
                .prop_map(|(c, a, exit)| format!("repita\n{a}{exit}ate {c}\n")),
            (
                one_of("de 1 ate 2|<-3 até 1 passo -1 faca"),
                inner,
                exit,
                one_of("fim para|proximo|próximo j")
            )
                .prop_map(|(r, a, exit, end)| format!("para i {r}\n{a}{exit}{end}\n")),
        ]
    })
}

fn program() -> impl Strategy<Value = String> {
    let start = "variaveis publicas: v[]\nfuncao f(n):\ninicio\nresultado<-n\nfim funcao\nprocedimento p(entrada:a;saida:b)\nb<-a\nfim\n";
    (block(), one_of("\n|\r\n")).prop_map(move |(body, ending)| {
        format!("{start}inicio\nx<-1\ne<-2\npasso<-3\nfim<-4\n{body}fim").replace('\n', ending)
    })
}

fn comments(source: &Source) -> Vec<String> {
    let comments = tokenize(source.text(), source.whole())
        .into_iter()
        .filter(|token| token.0 == Kind::Comment);
    comments.map(|token| unix_lines(source.slice(token.1)).trim_end().to_owned()).collect()
}

fn behaviour(source: &Source) -> (String, Option<String>) {
    let program = compile("p", source.text(), &Options::default())
        .unwrap_or_else(|errors| panic!("{errors:?}"));
    // Formatting may change how many steps a run takes, so endless loops are cut by their output.
    let limited = Options { max_steps: Some(3_000), ..Options::default() };
    let outcome =
        compile("p", program.sources.own.text(), &limited).unwrap().run(&Script::typing(1..20));
    let code = outcome.error.map(|error| error.code());
    let length = if code.as_deref() == Some("P712") { 20 } else { usize::MAX };
    (outcome.output.chars().take(length).collect(), code)
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() })]

    #[test]
    fn formatting_is_idempotent_and_keeps_the_output_and_the_comments(text in program(), arrow in one_of("←|<-")) {
        let source = Source::new("p", text);
        let formatted = Source::new("p", format(&source, arrow).unwrap_or_else(|errors| panic!("{}", errors.iter().map(ToString::to_string).collect::<String>())));
        prop_assert_eq!(format(&formatted, arrow).unwrap(), formatted.text());
        prop_assert_eq!(comments(&formatted), comments(&source));
        prop_assert_eq!(behaviour(&formatted), behaviour(&source));
    }

    #[test]
    fn no_shape_overlaps_another_and_no_line_crosses_one(text in program()) {
        for chart in charts(&Source::new("p", text)).unwrap() {
            let figure = &chart.figure;
            let boxes: Vec<_> = figure.shapes.iter().map(|shape| {
                let ((x, y), (reach, rise)) = (shape.centre, shape.reach);
                [x - reach, y - rise, x + reach, y + rise]
            }).collect();
            let segments = figure.edges.iter().flat_map(|edge| edge.points.windows(2)).map(|ends| {
                let [(x1, y1), (x2, y2)] = [ends[0], ends[1]];
                assert!(x1 == x2 || y1 == y2);
                [x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)]
            });
            for (at, a) in boxes.iter().copied().chain(segments).enumerate() {
                prop_assert!(-figure.left <= a[0] && a[2] <= figure.right && 0 <= a[1] && a[3] <= figure.height);
                let overlaps = |b: &[i32; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
                prop_assert!(!boxes.iter().take(at).any(overlaps), "{a:?}");
            }
        }
    }
}
