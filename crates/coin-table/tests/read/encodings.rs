use coin_table::{Source, list};

use crate::{cells, refused};

const TABLE: &str = "name,count\nZoë,4\n";

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn named<'a>(bytes: &'a [u8], label: &str) -> Source<'a> {
    Source::bytes("file", bytes).with_encoding(label).unwrap()
}

#[test]
fn a_mark_decides_and_then_the_option() {
    let marked = format!("\u{feff}{TABLE}");
    let (little, big) = (utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes));
    for (bytes, label) in [
        (marked.as_bytes(), "gbk"),
        (&little, "gbk"),
        (&big, "utf-16le"),
        (&big[2..], "UTF-16BE"),
        (b"name,count\nZo\xeb,4\n", "latin1"),
    ] {
        assert_eq!(cells(named(bytes, label)).unwrap(), "name,count / Zoë,4");
    }
    assert_eq!(cells(named(TABLE.as_bytes(), "latin1")).unwrap(), "name,count / ZoÃ«,4");
    refused(cells(Source::bytes("file", &little[2..])), "utf-16le");
    refused(cells(Source::bytes("file", &big[2..])), "utf-16be");
    refused(Source::bytes("file", "").with_encoding("utf-8-sig"), "not a known encoding");
}

#[test]
fn json_and_plans_are_utf8() {
    let json = r#"[{"name":"Zoë","count":4}]"#;
    assert_eq!(cells(named(json.as_bytes(), "gbk")).unwrap(), "name,count / Zoë,4");
    assert_eq!(cells(named(TABLE.as_bytes(), "gbk").for_a_plan("")).unwrap(), "name,count / Zoë,4");
    refused(cells(named(b"[{\"name\":\"Zo\xeb\"}]", "latin1")), "column 13: these bytes");
    refused(cells(named(b"name,count\nZo\xeb,4", "latin1").for_a_plan("")), "always");
}

#[test]
fn bytes_that_do_not_decode_are_refused_wherever_they_stand() {
    refused(cells(named(b"name,count\nA\x81 ,4\n", "gbk")), "line 2, column 2: these bytes");
    // A file that ends inside a character, on either side of the edges of the buffers.
    for length in [0, 65_533, 65_534, 65_535, 65_536, (1 << 19) - 2, (1 << 19) - 1] {
        let bytes = [&b"\n".repeat(length)[..], b"#\x81"].concat();
        let place = format!("line {}, column 2: these bytes", length + 1);
        refused(named(&bytes, "gbk").read(list::integers), &place);
        refused(cells(named(&bytes, "gbk")), &place);
    }
    assert!(cells(Source::bytes("file", "name,count\n\u{fffd},4")).is_ok());
}
