//! The teachers' page: the exports of `src/editor`, and these.

use wasm_bindgen::prelude::wasm_bindgen;

/// One worker's state.
#[wasm_bindgen]
#[derive(Default)]
pub struct Desk(peteqs::teacher::Desk);

#[wasm_bindgen]
impl Desk {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn reply_to(&mut self, request: &str, attachment: Vec<u8>, is_shallow: bool) -> String {
        self.0.reply_to(request, attachment, is_shallow)
    }

    pub fn take_attachment(&mut self) -> Vec<u8> {
        self.0.take_attachment()
    }
}
