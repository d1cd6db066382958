//! What the analysis keeps of programs that can't run.

use super::{Analysis, Strictness, analyse};
use crate::source::{FileId, Source, Sources, TeacherFiles};
use crate::tree::Owner;

fn analysed(text: &str, main_block: Option<&str>) -> Analysis {
    let main_block = main_block.map(|text| Source::new("teste", text.to_owned()));
    analyse(
        Sources::new(
            Source::new("resposta", text.to_owned()),
            &TeacherFiles { main_block, provided: None },
        ),
        Strictness::Lenient,
    )
}

/// `routine: variable variable`, for each routine.
fn scopes(Analysis { tree, .. }: &Analysis) -> Vec<String> {
    let mut scopes = Vec::new();
    for (id, routine) in tree.routines() {
        let names: Vec<&str> =
            tree.variables_seen_by(id).map(|id| tree[id].name.written.as_str()).collect();
        scopes.push(format!("{}: {}", routine.name(), names.join(" ")));
    }
    scopes
}

#[test]
fn the_tree_and_its_scopes_survive_every_kind_of_error() {
    let start = "variáveis públicas\ntotal\nfunção dobro(entradas: n)\ninício\nresultado ← 2 * n\nfim\ninício\nleia nota\n";
    for (rest, code) in [
        ("nota ← nota +\nfim", "P201"),
        ("se nota > 1 então\nimprima nota\nfim", "P301"),
        ("imprima triplo(nota)\nfim", "P401"),
        ("imprima dobro(nota, 1)\nfim", "P403"),
        ("{ sem fim\nfim", "P105"),
    ] {
        let analysis = analysed(&format!("{start}{rest}"), None);
        let codes: Vec<String> =
            analysis.diagnostics.iter().map(|diagnostic| diagnostic.code()).collect();
        assert_eq!(codes, [code], "{rest}");
        assert!(analysis.has_errors());
        assert_eq!(
            scopes(&analysis),
            ["dobro: n resultado total", "programa principal: nota total"],
            "{rest}"
        );
    }
}

#[test]
fn every_spelling_of_a_name_is_one_variable_of_one_scope() {
    let text = "variáveis públicas\ng\nprocedimento p(entradas: x)\ninício\nG ← X\nfim\ninício\nx ← g\nfim";
    let tree = analysed(text, None).tree;
    let [in_p, in_main] = tree.all_statements()[..] else { panic!("two statements") };
    let [public, parameter] = tree.mentions_in_statement(in_p)[..] else { panic!("two names") };
    let [local, public_again] = tree.mentions_in_statement(in_main)[..] else {
        panic!("two names")
    };
    assert_eq!(public.variable, public_again.variable);
    assert_eq!(tree[public.variable].owner, Owner::Public);
    assert_ne!(parameter.variable, local.variable);
    assert_eq!(tree[local.variable].owner, Owner::Routine(tree.main));
}

#[test]
fn a_mistake_is_placed_in_its_own_file() {
    let answer = "função dobro(entradas: n)\ninício\nresultado ← 2 *\nfim\n";
    let analysis = analysed(answer, Some("leia x\nimprima dobro(x, x)"));
    let places: Vec<_> = analysis
        .diagnostics
        .iter()
        .map(|diagnostic| (diagnostic.span().file(), diagnostic.line(), diagnostic.column()))
        .collect();
    assert_eq!(places, [(FileId::Own, 3, 16), (FileId::MainBlock, 2, 9)]);
}

#[test]
fn an_answer_in_another_language_is_recognised_under_a_main_block() {
    let analysis = analysed("def dobro(n):\n    return 2 * n\n", Some("imprima dobro(1)"));
    let messages: Vec<String> =
        analysis.diagnostics.iter().map(|diagnostic| diagnostic.message()).collect();
    assert_eq!(messages, ["este arquivo parece estar em Python, e não em PETEQS"]);
}
