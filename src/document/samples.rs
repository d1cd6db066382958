//! Wraps markup as a whole file, for tests and for fuzzing.

use std::io::{Cursor, Write};

pub(crate) fn zip(parts: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).expect("a zip in memory");
        zip.write_all(text.as_ref()).expect("a zip in memory");
    }
    zip.finish().expect("a zip in memory").into_inner()
}

pub(crate) fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [format!("<<{entries}/Length {}>>stream\n", data.len()).as_bytes(), data, b"\nendstream"]
        .concat()
}

/// One page, with fonts that aren't embedded. `other` is object 5, the form `/X`.
pub(crate) fn pdf_with(page: &str, font: &str, contents: Vec<u8>, other: Vec<u8>) -> Vec<u8> {
    let fonts = format!(
        "/F<</Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding{font}>>/S<</Subtype/Type1/BaseFont/Symbol>>"
    );
    let page = format!(
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{page}/Contents 4 0 R/Resources<</Font<<{fonts}>>/XObject<</X 5 0 R>>>>>>"
    );
    let objects = [
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>".to_vec(),
        page.into_bytes(),
        contents,
        other,
    ];
    let mut file = b"%PDF-1.4\n".to_vec();
    for (number, object) in (1..).zip(objects) {
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    [file, b"trailer<</Root 1 0 R>>\n%%EOF\n".to_vec()].concat()
}
