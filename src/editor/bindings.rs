//! The functions that JavaScript calls, and the one that it provides for progress.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = peteqsProgress)]
    fn report_progress(output: &str, warning: Option<String>) -> bool;
}

/// Answers one request.
#[wasm_bindgen]
pub fn call(request: &str) -> String {
    super::reply_to(request, report_progress)
}

/// Like [`call`], in a worker.
#[wasm_bindgen]
pub fn call_in_worker(request: &str) -> String {
    let mut reply = String::new();
    super::with_room_to_run(&mut || reply = call(request));
    reply
}

/// A file's text, in any encoding that the command accepts.
#[wasm_bindgen]
pub fn decode(name: &str, bytes: &[u8]) -> String {
    super::decode_file(name, bytes)
}
