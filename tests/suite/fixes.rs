//! A fix keeps what the student wrote, and where several are possible none is chosen for them.

use crate::support::*;

/// The file after `verificar --consertar`.
fn mended(source: &str) -> String {
    let desk = Desk::new().with("p.peteqs", source);
    desk.run("verificar --consertar p.peteqs");
    desk.read("p.peteqs")
}

#[test]
fn no_fix_loses_a_comment() {
    for (source, expected) in [
        ("x ← leia {c} ('?')\n", "imprima '?'\nleia x {c}\n"),
        ("x {a} ← {a} leia('?' {a}, '!') // d\n", "imprima '?' {a}, '!'\nleia x {a} {a} // d\n"),
        ("x ← leia /* c */\n", "leia x { c }\n"),
        ("  x ← leia( // c\n'?') { d\n}\n", "  // c\n  imprima '?'\n  leia x { d\n}\n"),
        ("x ← leia('a', // c\n'b')\n", "imprima ('a', // c\n'b')\nleia x\n"),
        ("{ a\n} x ← leia( # c\n'?')\n", "{ a\n} x ← leia( # c\n'?')\n"),
    ] {
        assert_eq!(mended(source), expected);
    }
}
