//! Writing CSV files that Excel and Moodle read rightly.

/// `text` as a spreadsheet cell that can't be taken for a formula.
pub(crate) fn inert_cell(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// Rows as UTF-8 with a BOM, which is how both Excel and Moodle know the encoding.
pub(crate) fn spreadsheet(rows: impl IntoIterator<Item = Vec<String>>, delimiter: u8) -> Vec<u8> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer("\u{feff}".as_bytes().to_vec());
    for row in rows {
        // Writing to memory can't fail.
        writer.write_record(row).ok();
    }
    writer.into_inner().unwrap_or_default()
}
