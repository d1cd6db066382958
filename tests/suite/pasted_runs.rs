//! A run pasted with no marks: what is taken as typed, and where a failure is said to be.

use peteqs::Rules;
use peteqs::Verdict::{Approved, Failed, Review};

use crate::checking::{check, verdicts};
use crate::support::Desk;

#[test]
fn a_pasted_runs_question_is_not_taken_for_its_answer() {
    let samples = [
        "Digite um número: 4\nDobro: 8",
        "Digite um número:\n4\nDobro: 8",
        "Digite um número 4\nDobro: 8",
        "Informe um número\n\n4\nDobro: 8",
        "n = 4\nDobro: 8",
        "Primeiro número\n4\nDobro: 8",
        "Preço: R$ 4\nDobro: 8",
        "Digite um número:\n> 4\nDobro: 8",
        "Exemplo de execução:\nNúmero: 4\nDobro: 8",
        "Qual deles (1: um, 4: quatro)? 4\nDobro: 8",
    ];
    let questions =
        ["imprima 'Digite o valor: ' ; ", "imprimaln 'Valor?' ; ", "imprima 'Digite ' ; ", ""];
    for sample in samples {
        for question in questions {
            let times = |factor| {
                let source = format!("{question}leia n ; imprima 'Dobro: ', {factor} * n");
                check(&source, sample, &Rules::default())
            };
            let (right, wrong) = (times(2), times(3));
            assert_eq!(right.verdict(), Review, "{question}\n{sample}\n{right}");
            assert!(right.reason().contains("só as perguntas"), "{question}\n{sample}\n{right}");
            assert_eq!(wrong.verdict(), Failed, "{question}\n{sample}\n{wrong}");
            assert_eq!(wrong.inputs(), ["4"], "{question}\n{sample}\n{wrong}");
            assert!(!right.to_string().contains("P703"), "{right}");
        }
    }
    verdicts(
        &Rules::default(),
        &[
            ("leia nome ; imprima 'Oi, ', nome", "Nome: Zé Lu\nOi, Zé Lu", Review),
            ("leia nome ; imprima 'Oi, ', nome", "Digite o seu nome\nZé Lu\nOi, Zé Lu", Review),
            ("imprima 'a e b: ' ; leia a ; leia b ; imprima a + b", "a e b: 7 8\n15", Review),
            ("leia a ; leia b ; imprima a + b", "a e b: 7, 8\n15", Review),
            ("imprima 'a e b: ' ; leia a ; leia b ; imprima a - b", "a e b: 7 8\n15", Failed),
            ("leia a, b ; imprima a + b", "Nome: Zé\nSobrenome: Lu\nZéLu", Review),
            ("leia p ; imprima 'Oi, ', p", "Qual o seu nome?\n> Zé\nOi, Zé", Review),
            ("leia p ; imprima 'Oi, ', p", "Nome -> Zé\nOi, Zé", Review),
            ("leia p ; imprima 'Oi, ', p", "Digite o seu nome Zé\nOi, Zé", Review),
            (
                "imprima 'Código: ' ; leia s ; se s <> 'abc' então ; imprima 'Errou' ; fim se",
                "Senha: 123\nErrou",
                Review,
            ),
            ("leia hora ; imprima 'São ', hora", "Hora: 10:30\nSão 10:30", Review),
            ("imprimaln 'Bem-vindo' ; imprima 'n? ' ; leia n ; imprima n + 1", "n? 2\n3", Review),
        ],
    );
}

#[test]
fn a_pasted_runs_output_is_not_taken_for_an_answer() {
    let guessing = |hint: &str| {
        format!(
            "repita ; imprima 'Palpite: ' ; leia a ; se a < 7 então ; {hint} ; fim se ; até a = 7 ; imprimaln 'Acertou!'"
        )
    };
    let guesses = "Palpite: 3\nMuito baixo!\nPalpite: 7\nAcertou!";
    let again = "imprima 'n: ' ; leia n ; imprima 'Mais? ' ; leia r ; se r = 'N' então ; imprima 'Tchau' ; fim se";
    let table = [
        (guessing("imprimaln 'Muito alto!'"), guesses, "Muito baixo!"),
        (guessing("b ← a"), guesses, "Muito baixo!"),
        (again.into(), "n: 7\nDobro: 14\nMais? N\nTchau", "Dobro: 14"),
        ("imprima 'n: ' ; leia n ; imprima 2 * n".into(), "Dobro\nn: 7\n14", "Dobro"),
        ("leia n ; imprima 2 * n".into(), "Dobro\nn: 7\n14", "Dobro"),
        (
            "imprima 'Diga o nome ' ; leia n ; imprima 'Olá ', n".into(),
            "Diga o nome Zé\nOi Zé",
            "Oi Zé",
        ),
        (
            "imprima 'a: ' ; leia a ; imprima 'b: ' ; leia b ; imprima a * b".into(),
            "a: 2\nTotal: 4",
            "Total: 4",
        ),
    ];
    for (source, sample, missing) in table {
        let report = check(&source, sample, &Rules::default());
        assert_eq!(report.verdict(), Failed, "{source}\n{report}");
        assert!(
            report.to_string().contains(&format!("Esperado: «{missing}»")),
            "{source}\n{report}"
        );
    }
}

#[test]
fn reading_what_should_be_printed_is_never_approved() {
    let asking = |question: &str, end: &str| {
        format!(
            "repita ; {question}leia s ; até s = '{end}' ; imprima 'Muito obrigado por usar o nosso programa'"
        )
    };
    for (source, typed) in [
        (asking("imprima 'Senha: ' ; ", "abc"), "Senha: x\nSenha incorreta!\nSenha: abc"),
        (asking("", "fim"), "casa\nCASA\nfim"),
        (asking("", "fim"), "2\n4\nfim"),
    ] {
        let sample = format!("{typed}\nMuito obrigado por usar o nosso programa");
        verdicts(&Rules::default(), &[(&source, &sample, Review)]);
    }
}

#[test]
fn a_wrong_message_is_shown_whatever_the_question() {
    for sample in ["Um inteiro: 13\nÍMPAR", "Um inteiro: {{13}}\nÍMPAR"] {
        let report = check("leia n ; imprimaln 'Deu PAR'", sample, &Rules::default());
        assert!(report.to_string().contains("Impresso: «Deu PAR»"), "{report}");
    }
}

#[test]
fn typed_words_are_not_taken_for_a_question() {
    let source = "leia nome ; leia idade ; imprima nome, ' fará ', idade";
    let report = check(source, "Ana Maria\n25\nAna Maria fará 26", &Rules::default());
    assert_eq!(report.verdict(), Failed);
    assert_eq!(report.inputs(), ["Ana Maria", "25"]);
    assert!(report.to_string().contains("Deduzidas da execução colada"), "{report}");

    let source = "imprima 'Frase: ' ; leia frase ; imprima tamanho(frase) + 1";
    let report = check(source, "Frase: e então: qual é\n15", &Rules::default());
    assert_eq!(report.inputs(), ["e então: qual é"]);
}

#[test]
fn a_whole_number_is_blamed_for_the_decimals_that_it_lacks() {
    let endings = [
        ("", ""),
        (" ; imprimaln 'Fim'", "\nFim"),
        (" ; imprimaln 12", "\n12"),
        (" ; leia n", "\n{{1}}"),
    ];
    for (code, text) in endings {
        let source = format!("imprimaln 'Média: ', 15 / 2{code}");
        let report = check(&source, &format!("Média: 7,5{text}"), &Rules::default()).to_string();
        assert!(report.contains("Impresso: «Média: 7»"), "{report}");
    }
}

#[test]
fn two_numbers_do_not_pass_for_a_decimal() {
    verdicts(
        &Rules::default(),
        &[
            ("imprimaln 7 / 2 ; imprimaln 7 - 2", "3,5", Review),
            ("imprimaln 7 / 2, ' ', 7 - 2", "3,5", Review),
            ("leia n ; imprimaln n / 2, ' ', n - 2", "{{7}}\n3,5", Review),
            ("leia n ; imprimaln n / 2.0", "{{7}}\n3,5", Approved),
            ("leia n ; imprimaln 3, ' ', 5", "{{3,5}}\n3 5", Approved),
            ("imprimaln 7 / 2.0", "3,5", Approved),
            ("imprimaln 3, ', ', 5", "3,5", Approved),
            ("imprimaln 'Aluno 7: 5 faltas' ; imprimaln 7.5", "Aluno 7: 5 faltas\n7,5", Approved),
            ("imprimaln 'Aluno 7: 5 faltas' ; imprimaln '7 5'", "Aluno 7: 5 faltas\n7,5", Review),
            ("imprimaln 3, ',', 5", "3,5", Approved),
            ("imprimaln 1 ; imprimaln 3 ; imprimaln 5", "1,3,5", Approved),
        ],
    );
}

#[test]
fn the_solution_tells_a_decimal_from_two_numbers() {
    let decimal = "leia n\nimprimaln n / 2.0";
    let list = "leia n\nimprimaln n / 2, ',', n - 2";
    let apart = "leia n\nimprimaln n / 2, ' ', n - 2";
    for case in ["{{7}}\n3,5\n", "7\n3,5\n"] {
        for (solution, answer, verdict) in [
            (decimal, apart, "Resultado: conferir"),
            (decimal, decimal, "Resultado: aprovado"),
            (list, apart, "Resultado: aprovado"),
        ] {
            let desk = Desk::new()
                .with("e/exercicio.toml", "")
                .with("e/gabarito.peteqs", solution)
                .with("e/casos/1.txt", case)
                .with("p.peteqs", answer);
            let report = desk.run("corrigir p.peteqs --com e").stdout;
            assert!(report.contains(verdict), "{case}{solution}\n{report}");
        }
    }
}
