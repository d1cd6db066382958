//! What the page is told, asked for as the page asks.

use std::cell::Cell;

use serde_json::{Value, json};

thread_local!(static IS_STOP_PRESSED: Cell<bool> = const { Cell::new(false) });

fn ask(op: &str, text: &str, more: Value) -> Value {
    let document =
        json!({ "name": "p", "text": text, "flags": {}, "main": null, "provided": null });
    let mut request = json!({ "op": op, "document": document });
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let reply: Value =
        serde_json::from_str(&super::reply_to(&request.to_string(), |_, _| IS_STOP_PRESSED.get()))
            .unwrap();
    reply.get("answer").cloned().unwrap_or(reply)
}

fn script(input: &[&str], draws: &[i64]) -> Value {
    json!({ "input": input, "draws": draws, "seed": 1 })
}

#[test]
fn the_page_never_gets_the_terminals_advice() {
    let run =
        |text, input, draws| ask("run", text, json!({ "script": script(input, draws), "skip": 0 }));
    let check = |text, transcript: &str, mode: &str| {
        ask("check", text, json!({ "transcript": transcript, "mode": mode, "words": [] }))
    };
    let replies = [
        (ask("library", "", json!({}))["lessons"].clone(), "Parar"),
        (ask("analyse", "def f(n):\n    return 2 * n\n", json!({})), "P101"),
        (run("leia a\nimprima a + 1", &["3 4"], &[]), "P703"),
        (run("imprima randint(1, 6)", &[], &[7]), "P710"),
        (check("leia a\nimprima a + 1", "{{3 4}}\n4", "texto"), "P703"),
        (check("leia a\nimprima a + 2", "{{3}}\n4", "texto"), "reprovado"),
        (check("imprima 'n? '\nleia a\nimprima a", "Número: {{3}}\n3", "texto"), "perguntas"),
        (check("leia a\nimprima a", "3\n3", "valores"), "{{7}}"),
    ];
    for (reply, expected) in replies {
        let reply = reply.to_string().replace("```peteqs", "");
        assert!(reply.contains(expected), "{reply}");
        let flag = reply
            .match_indices("--")
            .find(|(at, _)| reply[at + 2..].starts_with(char::is_alphabetic));
        let advice = ["peteqs ", "Ctrl-C", "terminal", "`valores`"]
            .into_iter()
            .find(|word| reply.contains(word));
        assert_eq!((flag, advice), (None, None), "{reply}");
    }
}

const FACTORIAL: &str = "função fat(entradas: n)
início
    se n <= 1 então
        resultado ← 1
    senão
        // o caso geral
        resultado ← n * fat(n - 1)
    fim se
fim
início
    para i ← 3 até 3 faça
        imprima fat(i)
    próximo i
fim";

fn step(text: &str, target: Value, corners: Value) -> Value {
    let windows = json!({ "followsChanges": corners == json!({}), "corners": corners });
    ask("step", text, json!({ "script": script(&[], &[]), "target": target, "windows": windows }))
}

#[test]
fn stepping_shows_each_call_and_each_return() {
    let steps: Vec<Value> = (1..=17)
        .map(|at| step(FACTORIAL, json!({ "kind": "at", "step": at }), json!({})))
        .collect();
    let lines: Vec<&Value> = steps.iter().map(|step| &step["line"]).collect();
    assert_eq!(json!(lines), json!([10, 11, 12, 1, 3, 7, 1, 3, 7, 1, 3, 4, 9, 9, 9, 11, 14]));
    for (step, result) in steps[12..].iter().zip(["1", "2", "6"]) {
        assert_eq!(
            step["view"]["event"],
            json!({ "kind": "leaves", "name": "fat", "result": result })
        );
        assert_eq!(
            step["view"]["variables"][1]["value"],
            json!({ "text": result, "isChanged": true })
        );
    }
}

#[test]
fn a_breakpoint_stops_on_any_line() {
    let towards = |kind: &str, position: u64, line: u64| {
        step(FACTORIAL, json!({ "kind": kind, "position": position, "lines": [line] }), json!({}))["line"].clone()
    };
    for line in 1..=13 {
        let expected = if line == 6 { 7 } else { line };
        assert_eq!([towards("after", 0, line), towards("before", 999, line)], [expected; 2]);
    }
    assert_eq!(towards("after", 0, 14), 14);

    let skipped = "se falso então\nx ← 1\n// c\nsenão\nx ← 2\nfim se";
    let end = step(skipped, json!({ "kind": "after", "position": 0, "lines": [3] }), json!({}));
    assert!(end["ending"].is_object());
}

#[test]
fn any_cell_of_a_large_vector_can_be_seen() {
    let text = "v[1] ← 1\nv[200] ← 0.1 + 0.2\nm[1, 1] ← 1\nm[45, 30] ← 2";
    let grid = |at: u64, variable: usize, corners: Value| {
        step(text, json!({ "kind": "at", "step": at }), corners)["view"]["variables"][variable]["value"].clone()
    };
    let changed = grid(3, 0, json!({}));
    assert_eq!(changed["corner"], json!([1, 181]));
    assert_eq!(
        changed["rows"][0][19],
        json!({ "text": "0.3 (0.30000000000000004)", "isChanged": true })
    );
    assert_eq!(grid(3, 0, json!({ "v": [1, 70] }))["corner"], json!([1, 61]));
    assert_eq!(grid(5, 1, json!({}))["rows"][4][9]["text"], "2");
}

#[test]
fn a_run_that_is_stopped_says_where_it_was() {
    // It is heard only once the replay has caught up with what was typed.
    IS_STOP_PRESSED.set(true);
    let text = "para i ← 1 até 200000 faça\nfim\nleia x\nenquanto x > 0 faça\nfim";
    let ending = |input| {
        ask("run", text, json!({ "script": script(input, &[]), "skip": 0 }))["ending"].clone()
    };
    let problem = &ending(&["1"])["problems"][0];
    assert_eq!((&problem["code"], &problem["line"]), (&json!("P712"), &json!(4)));
}

#[test]
fn a_pasted_example_that_passes_says_what_it_never_ran() {
    let text = "leia x\nse x > 0 então\nimprima 'sim'\nsenão\nimprima 'não'\nfim se";
    let card =
        &ask("check", text, json!({ "transcript": "7\nsim", "mode": "texto", "words": [] }))[0];
    assert_eq!((&card["verdict"], &card["untestedLines"]), (&json!("aprovado"), &json!([5])));
    assert_eq!(card["script"]["input"], json!(["7"]));
}
