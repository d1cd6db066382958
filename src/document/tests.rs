//! Files written here by hand, for what Word and TeX do and LibreOffice doesn't.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::samples::{pdf_with, stream, zip};
use super::{Unreadable, Wrap, read};
use crate::limits::MIB;

fn text_of(bytes: &[u8]) -> String {
    let lines = read(bytes).unwrap().lines;
    lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
}

fn docx(body: &str) -> Vec<u8> {
    let numbering = r#"<w:numbering><w:abstractNum w:abstractNumId="4"><w:lvl><w:start w:val="1"/>
        <w:lvlText w:val="Questão %1"/></w:lvl></w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="4"/></w:num>
        <w:num w:numId="2"><w:abstractNumId w:val="4"/>
        <w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num></w:numbering>"#;
    let styles = r#"<w:styles><w:style w:styleId="Q"><w:basedOn w:val="Base"/></w:style>
        <w:style w:styleId="Base"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style></w:styles>"#;
    let document = format!("<w:document><w:body>{body}</w:body></w:document>");
    zip(&[
        ("word/document.xml", document.as_str()),
        ("word/numbering.xml", numbering),
        ("word/styles.xml", styles),
    ])
}

#[test]
fn words_arrows_changes_and_text_boxes_are_read_as_they_are_shown() {
    let body = r#"
        <w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>a </w:t><w:sym w:font="Wingdings" w:char="F0DF"/>
            <w:t> 1</w:t><w:br/><w:tab/><w:t>b &#xF0AC; a &lt; 2</w:t></w:r></w:p>
        <w:p><w:r><w:t>c </w:t></w:r><w:r><w:rPr><w:rFonts w:hAnsi="Symbol"/></w:rPr><w:t>¬</w:t></w:r>
            <w:del><w:r><w:delText> 3</w:delText></w:r></w:del><w:ins><w:r><w:t> 4</w:t></w:r></w:ins>
            <w:r><w:rPr><w:strike/></w:rPr><w:t> + 5</w:t></w:r></w:p>
        <w:p><m:oMath><m:r><m:t>𝑑←</m:t></m:r><m:f><m:fPr/><m:num><m:r><m:t>a+b</m:t></m:r></m:num>
            <m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath></w:p>
        <w:p><w:r><mc:AlternateContent>
            <mc:Choice><w:drawing><w:txbxContent><w:p><w:r><w:t>once</w:t></w:r></w:p></w:txbxContent></w:drawing></mc:Choice>
            <mc:Fallback><w:pict><w:txbxContent><w:p><w:r><w:t>once</w:t></w:r></w:p></w:txbxContent></w:pict></mc:Fallback>
        </mc:AlternateContent></w:r></w:p>
        <w:tbl><w:tr><w:tc><w:p><w:r><w:t>one</w:t></w:r></w:p><w:p><w:r><w:t>two</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"#;
    assert_eq!(
        text_of(&docx(body)),
        "a ← 1\n\tb ← a < 2\nc ← 4\nd←((a+b) / (2))\n\nonce\n\none\ntwo"
    );
}

#[test]
fn words_numbering_and_page_breaks_are_followed() {
    let body = r#"<w:p><w:pPr><w:pStyle w:val="Q"/></w:pPr></w:p>
        <w:p><w:r><w:br w:type="page"/></w:r></w:p>
        <w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:p>
        <w:p><w:pPr><w:numPr><w:numId w:val="2"/></w:numPr></w:pPr></w:p>"#;
    assert_eq!(text_of(&docx(body)), "Questão 1\n\nQuestão 2\nQuestão 7");
    assert_eq!(read(&docx(body)).unwrap().lines[2].page, Some(2));
}

#[test]
fn an_odt_has_its_spaces_and_goes_on_numbering() {
    let content = r#"<office:document-content><text:list-style style:name="L">
        <text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix=")"/></text:list-style>
        <office:body><office:text>
        <text:tracked-changes><text:deletion><text:p>gone</text:p></text:deletion></text:tracked-changes>
        <text:list text:style-name="L"><text:list-item><text:p>a</text:p></text:list-item></text:list>
        <text:p><text:tab/>x<text:s text:c="3"/>y<office:annotation><text:p>note</text:p></office:annotation></text:p>
        <text:list text:style-name="L" text:continue-numbering="true"><text:list-item><text:p>b</text:p></text:list-item></text:list>
        <text:list text:style-name="L"><text:list-item><text:p>c</text:p></text:list-item></text:list>
        </office:text></office:body></office:document-content>"#;
    assert_eq!(text_of(&zip(&[("content.xml", content)])), "1) a\n\tx   y\n2) b\n1) c");
}

#[test]
fn an_rtf_keeps_its_paragraphs_and_loses_its_header() {
    let rtf = br#"{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}{\header Nome\par}{\*\generator x;}
ent\'e3o \lquote a\rquote\par x {\f1\'ac} 1\line y \u8592? 2{\deleted 0}\
z {\field{\*\fldinst SYMBOL 223 \\f "Wingdings"}{\fldrslt}} \{3\}}"#;
    assert_eq!(text_of(rtf), "então ‘a’\nx ← 1\ny ← 2\nz ← {3}");
    assert_eq!(read(&rtf[..rtf.len() - 1]).err(), Some(Unreadable::Corrupt));
}

fn packed(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}

fn pdf(page: &str, commands: &str) -> Vec<u8> {
    pdf_with(page, "", stream("", commands.as_bytes()), b"null".to_vec())
}

#[test]
fn a_pdfs_glyphs_make_the_lines_that_a_reader_sees() {
    let commands = r"BT /F 10 Tf 72 700 Td (1) Tj 4 Ts (\252) Tj 0 Ts ( quest\343o) Tj
        0 -12 Td (x) Tj 24 0 Td [(banc\264) 600 (ario)] TJ ET
        BT /S 10 Tf 82 688 Td (\254) Tj 0 0 Td (\254) Tj ET";
    assert_eq!(text_of(&pdf("", commands)), "1ª questão\nx ← bancário");
    assert_eq!(text_of(&pdf("/Rotate 90", commands)), "1ª questão\nx ← bancário");
}

#[test]
fn columns_are_read_one_after_the_other() {
    let block = |x, y, name| {
        format!("BT /F 10 Tf 12 TL {x} {y} Td ({name} column, one)' ({name} column, two)' ET ")
    };
    let commands =
        [block(72, 700, "left"), block(72, 600, "lower"), block(320, 700, "right")].concat();
    let text = text_of(&pdf("", &commands));
    let starts: Vec<&str> =
        text.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert_eq!(starts, ["left", "left", "lower", "lower", "right", "right"]);
}

#[test]
fn only_a_line_below_a_full_one_may_be_its_rest() {
    let commands =
        format!("BT /F 10 Tf 12 TL 72 700 Td (a)' ({})' (rest)' (b)' ET", "word ".repeat(15));
    let wraps: Vec<Wrap> =
        read(&pdf("", &commands)).unwrap().lines.iter().map(|line| line.wrap).collect();
    assert_eq!(wraps, [Wrap::No, Wrap::No, Wrap::Likely, Wrap::No]);
}

#[test]
fn hostile_files_are_refused_before_they_cost_anything() {
    let (text, null) = (|| stream("", b"BT /F 10 Tf (a) Tj ET"), || b"null".to_vec());
    let bomb = packed(&packed(&vec![b' '; 129 * MIB]));
    let flate = |data: &[u8]| stream("/Filter/FlateDecode", &packed(data));
    let form = stream("/Subtype/Form/BBox[0 0 9 9]", b"/X Do /X Do");
    let nested = format!("{}{}", "<w:p>".repeat(5_000), "</w:p>".repeat(5_000));
    let files = [
        (
            pdf_with("", "", text(), stream("/Filter[/FlateDecode/FlateDecode]", &bomb)),
            Unreadable::TooLargeUnpacked,
        ),
        (pdf_with("", "", flate(&vec![b' '; 17 * MIB]), null()), Unreadable::TooMuchText),
        (pdf_with("", "", stream("", b"/X Do"), form), Unreadable::Corrupt),
        (
            pdf_with("", "/FirstChar 4000000000/LastChar 4000000001/Widths[1]", text(), null()),
            Unreadable::TooLargeUnpacked,
        ),
        (pdf_with("", "/W[0 4000000000 500]", text(), null()), Unreadable::TooLargeUnpacked),
        (
            pdf("", "q 500 0 0 700 0 0 cm BI /W 1/H 1/BPC 8/CS/G ID x EI Q"),
            Unreadable::OnlyPictures,
        ),
        (docx(&" ".repeat(17 * MIB)), Unreadable::TooMuchText),
        (docx(&nested), Unreadable::Corrupt),
        (docx("<w:p><w:r><w:t>&outside;</w:t></w:r></w:p>"), Unreadable::Corrupt),
        (format!("{{\\rtf1{}", "{".repeat(100_000)).into_bytes(), Unreadable::Corrupt),
    ];
    for (at, (file, why)) in files.into_iter().enumerate() {
        assert_eq!(read(&file).err(), Some(why), "file {at}");
    }
}
