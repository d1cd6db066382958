//! Each file in `tests/language` is a program, with its exact output in `//>` comments.

use crate::support::*;

#[test]
fn every_program_prints_what_it_says_and_nothing_else() {
    for path in files_in("tests/language", "peteqs") {
        let source = read(&path);
        let stdout = marked(&source, "//>");
        assert!(!stdout.is_empty(), "{path:?} expects nothing");
        assert_eq!(
            run_as_commented(&source),
            Run { status: 0, stdout, stderr: String::new() },
            "{path:?}"
        );
    }
}

#[test]
fn a_file_saved_another_way_runs_the_same() {
    let source = "// média\nnota <- 7\nse nota > 6 então\n    imprimaln 'ação – “ok”'\nfim se";
    let big_endian: Vec<u8> = utf16(source).chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect();
    let decomposed = source.replace('ã', "a\u{303}").replace('ç', "c\u{327}");
    let texts = [
        format!("\u{feff}{source}"),
        source.replace('\n', "\r"),
        source.replace('\n', "\r\n"),
        decomposed,
    ];
    let unmarked = [utf16(source)[2..].to_vec(), big_endian[2..].to_vec()];
    for bytes in [windows_1252(source), utf16(source), big_endian]
        .into_iter()
        .chain(unmarked)
        .chain(texts.map(String::into_bytes))
    {
        let run = Desk::new().with("prova_1.TXT", bytes).run("prova_1.TXT");
        assert_eq!(run, Run { status: 0, stdout: "ação – “ok”\n".into(), stderr: String::new() });
    }
}

#[test]
fn input_saved_another_way_reads_the_same() {
    let desk = Desk::new().with("p", "leia n, nome\nimprima n + 1, nome, tamanho(nome)");
    let input = "1\nJoão\n";
    let texts = [
        format!("\u{feff}{input}"),
        input.replace('\n', "\r"),
        input.trim().replace('ã', "a\u{303}"),
    ];
    for bytes in [windows_1252(input), utf16(input), utf16(input)[2..].to_vec()]
        .into_iter()
        .chain(texts.map(String::into_bytes))
    {
        assert_eq!(desk.typing(bytes, "p").stdout, "2João4");
    }
}

#[test]
fn correct_programs_that_look_suspicious_get_no_warning() {
    let function = |body: &str| format!("função f(entradas: n)\ninício\n{body}\nfim\nimprima f(1)");
    for source in [
        "para i ← 1 até 3 faça\nse i > 1 então\nimprima anterior\nfim se\nanterior ← i\npróximo i".into(),
        "para i ← 1 até 3 faça\nse (i = 1) ou (i > maior) então\nmaior ← i\nfim se\npróximo i".into(),
        "leia nota1, nota2, nota3\nimprima nota1 + nota2".into(),
        "x ← 0\nenquanto randint(1, 6) <> x faça\nimprima 1\nfim enquanto".into(),
        "variáveis públicas\nn\nprocedimento p\ninício\nn ← n - 1\nfim\ninício\nn ← 2\nenquanto n > 0 faça\np\nfim enquanto\nfim".into(),
        "a ← 1 < 2\nimprima 1 < 2 = a".into(),
        function("se n > 5 então\nresultado ← 1\nsenão se n <= 5 então\nresultado ← 2\nfim se"),
        function("se n = 1 então\nresultado ← 1\nfim se\nse n = 2 então\nresultado ← 2\nfim se"),
        function("enquanto verdadeiro faça\nse n > 0 então\nretorne n\nfim se\nn ← n + 1\nfim enquanto"),
    ] {
        let program = program(&source);
        assert!(program.warnings().is_empty(), "{source}\n{}", program.warnings()[0]);
    }
}
