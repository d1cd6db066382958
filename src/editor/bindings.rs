//! The functions that JavaScript calls, and the one that it provides for progress.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = peteqsProgress)]
    fn report_progress(output: &str) -> bool;
}

/// Answers one request.
#[wasm_bindgen]
pub fn call(request: &str) -> String {
    #[cfg(target_family = "wasm")]
    crate::runtime::set_stack_hook(super::stack::on_new_stack);
    super::reply_to(request, report_progress)
}

/// A file's text, in any encoding that the command accepts.
#[wasm_bindgen]
pub fn decode(name: &str, bytes: &[u8]) -> String {
    super::decode_file(name, bytes)
}
