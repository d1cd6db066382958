use super::{Statements, find, heading, label_in_name};
use crate::document::{Document, Format, Place, Wrap};

#[test]
fn headings_come_in_many_styles() {
    let explicit = [
        "Questão 2",
        "****QUESTÃO 2****",
        "2ª questão (valor 3.0)",
        "2a Questao:",
        "Segunda questão",
        "// questao 02",
        "{ Q2 }",
        "AD1 - Questão nº 2",
        "Resposta da questão 2",
        "Exercício II",
        "Q U E S T Ã O 2",
        "2. Questão 2 - Escreva um algoritmo",
        "Questão dois",
        "2° Questão",
    ];
    for text in explicit {
        let label = heading::of_line(text).expect(text);
        assert!(label.number == 2 && label.is_explicit, "{text}");
    }
    for text in
        ["2)", "02 - Leia dois números", "2.", "(2)", "2ª", "Ex. 2", "Segunda:", "2 (3 pontos)"]
    {
        let label = heading::of_line(text).expect(text);
        assert!(label.number == 2 && !label.is_explicit, "{text}");
    }
    for text in [
        "A questão 2 usa o mesmo laço",
        "como na questão 2",
        "2.5",
        "2 x 3 = 6",
        "2026",
        "Resposta: 2",
        "AD2",
    ] {
        assert_eq!(heading::of_line(text), None, "{text}");
    }
}

#[test]
fn a_files_name_may_give_its_question() {
    for name in [
        "Questao 2",
        "q2",
        "AD1_Q2_Ana",
        "ad1 questão 02 final",
        "2a questao",
        "AnaQuestao2",
        "ex2",
        "2",
    ] {
        assert_eq!(label_in_name(name).map(|(label, _)| label.number), Some(2), "{name}");
    }
    for name in ["AD2", "q1_q2", "questao 1 e 2", "aluno 2"] {
        assert_eq!(label_in_name(name), None, "{name}");
    }
}

/// Each program's number and text. ` ; ` ends a line.
fn programs(text: &str) -> Vec<(usize, String)> {
    let contents = find(&Document::plain(&text.replace(" ; ", "\n")), &Statements::default());
    let numbered = contents.numbered().into_iter();
    numbered.map(|(number, found)| (number, found.excerpt.text.replace('\n', " ; "))).collect()
}

#[test]
fn the_text_around_a_program_is_no_part_of_it() {
    let program = "soma = 0 ; leia n ; x ← n ; imprimaln soma + x";
    let above = [
        "Lia Souza",
        "Léia Prado",
        "Aluno(a): 07",
        "Leia um número e mostre o dobro dele.",
        "Programa principal",
        "Resposta:",
        "Leia números até digitar 0",
        "Leia temperaturas",
        "Procedimento adotado:",
    ];
    let below = [
        "Obrigado",
        "Próximo exercício",
        "Se digitar 15, imprime 35",
        "Exemplo: n ← 15",
        "35 <- o total",
        "Fim da questão",
        "Se digitar zero o programa para",
        "Saída: ; Total = 10 ; Fim",
        "-----",
    ];
    assert_eq!(programs(&format!("Aluno 07 ; {program} ; FIM")), [(1, program.to_owned())]);
    for (above, below) in above.iter().flat_map(|above| below.map(|below| (above, below))) {
        assert_eq!(
            programs(&format!("{above} ; {program} ; {below}")),
            [(1, program.to_owned())],
            "{above}, {below}"
        );
    }
}

#[test]
fn a_mistake_at_either_end_or_inside_stays_in_its_program() {
    for program in [
        "imprma 'Digite' ; leia n ; imprimaln n",
        "imprima Digite o seu número ; leia n ; imprimaln n",
        "leia n ; imprimaln n ; x ← ← 2",
        "início ; leia n ;  ; Agora mostro o número. ;  ; imprimaln n ; fim",
        "leia n ; dobre esse valor aqui ; imprimaln n",
        "início ; leia n ; imprimaln n ; fim ; fim",
        "leia n ; se n > 0 então ; imprimaln n",
        "função fentradas: n) ; início ; resultado ← n ; fim ; início ; leia a ; imprimaln f(a) ; fim",
        "fnção f(entradas: n) ; início ; resultado ← n ; fim ; início ; leia a ; imprimaln f(a) ; fim",
        "f(entradas: n) ; início ; resultado ← n ; fim ; início ; leia a ; imprimaln f(a) ; fim",
    ] {
        assert_eq!(
            programs(&format!("Nome: Aluno 07 ; {program} ;  ; É isso.")),
            [(1, program.to_owned())]
        );
    }
}

#[test]
fn a_statements_list_is_no_heading_and_a_numbered_listing_is_code() {
    let text = "Questão 1 ; 1) leia o valor; ; 2) mostre-o. ; leia a ; imprimaln a ; 2) ; 1. leia b ; 2. c ← b ; 3. imprimaln c";
    assert_eq!(
        programs(text),
        [(1, "leia a ; imprimaln a".to_owned()), (2, " leia b ;  c ← b ;  imprimaln c".to_owned())]
    );
}

#[test]
fn a_main_block_takes_the_subprograms_that_it_calls() {
    let function = "função f(entradas: x) ; início ; resultado ← x ; fim";
    let text = format!(
        "1) {function} ; E o programa: ; leia a ; imprimaln f(a) ; 2) leia b ; imprimaln f(b)"
    );
    let expected = [
        (1, format!("{function} ;  ; leia a ; imprimaln f(a)")),
        (2, format!("{function} ;  ;  ;  ; leia b ; imprimaln f(b)")),
    ];
    assert_eq!(programs(&text), expected);
}

#[test]
fn a_bare_name_is_neither_a_footer_nor_the_end_of_a_comment() {
    let program = "variáveis públicas // de todos\nsaldo,\ntotal { a soma\nde tudo }\nprocedimento zera\ninício\nsaldo ← 0\ntotal ← 0\nfim\ninício // começa aqui\nzera\nimprima saldo\nfim";
    for (wrap, place) in [(Wrap::Likely, Place::Body), (Wrap::No, Place::Margin)] {
        let mut document = Document { format: Format::Pdf, ..Document::plain(program) };
        for at in [1, 3, 10] {
            (document.lines[at].wrap, document.lines[at].place) = (wrap, place);
        }
        assert_eq!(find(&document, &Statements::default()).programs[0].excerpt.text, program);
    }
}

#[test]
fn a_subtitle_is_no_public_variable() {
    let rest = "procedimento zera ; início ; saldo ← 0 ; fim ; início ; zera ; imprima saldo ; fim";
    for title in ["a) Depósito", "Agora os procedimentos"] {
        let found = programs(&format!("variáveis públicas ; saldo ; {title} ; {rest}"));
        assert_eq!(found, [(1, format!("variáveis públicas ; saldo ;  ; {rest}"))]);
    }
}

#[test]
fn a_header_that_parses_is_left_out_as_a_guess() {
    let read = |line: &str| {
        let text = format!("Início\nLeia média\n{line}\nImprima média\nFim");
        let mut document = Document { format: Format::Pdf, ..Document::plain(&text) };
        document.lines[2].place = Place::Repeated;
        let excerpt = find(&document, &Statements::default()).programs.remove(0).excerpt;
        (excerpt.text.lines().count(), excerpt.guess.is_some())
    };
    assert_eq!(["Programa AD1", "Função Média", "Leia atentamente"].map(read), [(4, true); 3]);
    assert_eq!(["Leia média", "Imprimaln", "Imprima 'a'"].map(read), [(5, false); 3]);
}
