//! Which encoding a file is in.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{ReadError, Result, quoted};

/// The encoding that the user named for all the files.
#[derive(Clone, Copy)]
pub(crate) struct Named {
    encoding: &'static Encoding,
    /// The bytes outside ASCII that valid UTF-8 needs, to be no accident of this encoding.
    enough: usize,
}

impl Named {
    pub(crate) fn new(name: &str) -> Result<Self> {
        let label = name.trim().to_ascii_lowercase();
        let hyphenated = label.replace(['_', ' '], "-");
        let packed = hyphenated.replace('-', "");
        // The names that Python and Windows use, where they differ from those of the web.
        let alias = match packed.as_str() {
            "cp936" | "ms936" | "euccn" => "gbk",
            "cp932" | "shiftjis" => "shift_jis",
            "cp949" | "ms949" | "uhc" | "euckr" => "euc-kr",
            "cp950" | "ms950" => "big5",
            "big5hkscs" => "big5-hkscs",
            "eucjp" => "euc-jp",
            "iso2022jp" => "iso-2022-jp",
            "cp874" => "windows-874",
            "macroman" => "macintosh",
            "maccyrillic" => "x-mac-cyrillic",
            "utf8sig" | "u8" => "utf-8",
            "utf16" | "utf16le" => "utf-16le",
            "utf16be" => "utf-16be",
            other => other,
        };
        let known = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
        let encoding =
            [&*label, &hyphenated, alias].into_iter().find_map(known).ok_or_else(|| {
                let fix = "try gbk, big5, shift_jis, euc-kr, windows-1251 or windows-1252";
                ReadError::new(format!("{} is not a known encoding", quoted(name)), fix)
            })?;
        Ok(Self { encoding, enough: if encoding.is_single_byte() { 2 } else { 12 } })
    }

    /// For a kind of file that we write ourselves, always in UTF-8.
    pub(crate) fn trusting_utf8(self) -> Self {
        Self { enough: 0, ..self }
    }

    /// Whether more of the file than this head could decide between it and UTF-8.
    pub(crate) fn needs_more(self, head: &[u8]) -> bool {
        self.encoding != UTF_8 && self.encoding.is_ascii_compatible() && is_utf8(head, true)
    }
}

/// The encoding of a file that starts with these bytes, and the length of its byte-order mark.
///
/// One option names the encoding of all the files, and some may be UTF-8 all the same.
pub(crate) fn detect(
    head: &[u8],
    is_cut: bool,
    named: Option<Named>,
) -> (&'static Encoding, usize) {
    Encoding::for_bom(head).unwrap_or_else(|| {
        let encoding = match named {
            None => bare_utf16(head).unwrap_or(UTF_8),
            Some(Named { encoding, .. }) if encoding == UTF_16LE || encoding == UTF_16BE => {
                byte_order(head).unwrap_or(encoding)
            }
            Some(Named { encoding, enough }) => {
                let is_plainly_utf8 = encoding.is_ascii_compatible()
                    && head.iter().filter(|byte| !byte.is_ascii()).take(enough).count() == enough
                    && is_utf8(head, is_cut);
                if is_plainly_utf8 { UTF_8 } else { encoding }
            }
        };
        (encoding, 0)
    })
}

fn is_utf8(head: &[u8], is_cut: bool) -> bool {
    std::str::from_utf8(head).err().is_none_or(|error| is_cut && error.error_len().is_none())
}

/// How many units of the head pass `is_ascii` as little-endian, and as big-endian.
fn tally(head: &[u8], is_ascii: impl Fn(u8) -> bool) -> [usize; 2] {
    let units = head.as_chunks::<2>().0.iter();
    [0, 1].map(|low| units.clone().filter(|unit| is_ascii(unit[low]) && unit[1 - low] == 0).count())
}

/// UTF-16 without a byte-order mark: its digits and separators put NULs in every second byte.
fn bare_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let head = &head[..head.len().min(512)];
    let [little, big] = tally(head, |byte| byte != 0);
    let clear = little.max(big) * 4 > head.len() / 2 && little.max(big) > 4 * little.min(big);
    clear.then_some(if little > big { UTF_16LE } else { UTF_16BE })
}

/// The byte order of text that is known to be UTF-16, by its digits and line ends.
fn byte_order(head: &[u8]) -> Option<&'static Encoding> {
    let [little, big] = tally(head, |byte| matches!(byte, b'1'..=b'9' | b'\n' | b'\r'));
    (little != big).then_some(if little > big { UTF_16LE } else { UTF_16BE })
}
