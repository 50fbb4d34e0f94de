//! The XML of a sheet, packed here as .xlsx or .ods, since no mutation would pass an archive's checksums.
#![no_main]

use std::io::{Cursor, Write};

use coin_fuzz::{build_all, options, use_one_thread};
use coin_io::{Input, Source};

const XLSX: [(&str, &str); 5] = [
    ("[Content_Types].xml", ""),
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="1" Type="/relationships/officeDocument" Target="book.xml"/></Relationships>"#,
    ),
    (
        "_rels/book.xml.rels",
        r#"<Relationships><Relationship Id="1" Type="/worksheet" Target="content"/></Relationships>"#,
    ),
    (
        "book.xml",
        r#"<workbook><sheets><sheet name="A" r:id="1"/></sheets><calcPr fullCalcOnLoad="1"/></workbook>"#,
    ),
    (
        "styles.xml",
        r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/></cellXfs></styleSheet>"#,
    ),
];
const ODS: [(&str, &str); 2] =
    [("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("META-INF/manifest.xml", "")];

libfuzzer_sys::fuzz_target!(init: use_one_thread(), |data: &[u8]| {
    let (parts, sheet) = if data.starts_with(b"<table") { (&ODS[..], "content.xml") } else { (&XLSX[..], "content") };
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts.iter().map(|(name, text)| (*name, text.as_bytes())).chain([(sheet, data)]) {
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file(name, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    let book = archive.finish().unwrap().into_inner();
    for words in ["", "hidden=skip", "hidden=use layout=wide", "hidden=skip layout=assignment"] {
        let options = options(words);
        build_all(Input::new(options.prepare(Source::bytes("book", &book)).unwrap()).cases(&options));
    }
});
