//! Writing CSV files that Excel and Moodle read rightly.

/// `text` as a spreadsheet cell that can't be taken for a formula.
pub(crate) fn inert_cell(text: &str) -> String {
    format!("{}{text}", if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" })
}

/// Rows as UTF-8 with a BOM, which is how both Excel and Moodle know the encoding.
pub(crate) fn spreadsheet(rows: impl IntoIterator<Item = Vec<String>>, delimiter: u8) -> Vec<u8> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer("\u{feff}".as_bytes().to_vec());
    // Writing to memory can't fail.
    rows.into_iter().for_each(|row| drop(writer.write_record(row)));
    writer.into_inner().unwrap_or_default()
}
