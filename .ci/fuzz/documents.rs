//! Any bytes as a PDF, DOCX, ODT or RTF file, or as the markup inside one.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| peteqs::fuzzing::read_document(bytes));
