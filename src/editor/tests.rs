//! What the page is told, asked for as the page asks.

use serde_json::{Value, json};

fn ask(op: &str, text: &str, more: Value) -> Value {
    let document =
        json!({ "name": "p", "text": text, "flags": {}, "main": null, "provided": null });
    let mut request = json!({ "op": op, "document": document });
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let reply: Value =
        serde_json::from_str(&super::reply_to(&request.to_string(), |_, _| ())).unwrap();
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
