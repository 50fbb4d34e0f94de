//! The fast path must be invisible: the same numbers, or the same error at the same place.

use super::stream::{self, Sizes};
use super::{Amounts, Counted, Sink, Style, plain};
use crate::number::Mark;
use crate::source::Source;

const CAREFUL: Sizes = Sizes { batch: 1 << 20, piece: 1 << 20 };

fn outcome<S: Sink>(text: &[u8], style: Style, mut sink: S, sizes: Sizes) -> Result<S, String> {
    let source = Source::bytes("test", text);
    let read = source.read(|text| stream::run(text, style, &mut sink, sizes));
    read.map(|()| sink).map_err(|error| error.to_string())
}

fn numbers(amounts: Amounts) -> String {
    format!("{:?}", amounts.finish())
}

fn number(rng: &mut fastrand::Rng, longest: u32) -> i64 {
    let bound = 10_i64.pow(rng.u32(1..=longest));
    rng.i64(0..bound) * if rng.u8(..8) == 0 { -1 } else { 1 }
}

/// Plain text, with a few pieces of anything else.
fn mostly_plain(rng: &mut fastrand::Rng, small: bool) -> Vec<u8> {
    const BLANKS: [&str; 7] = [" ", " ", "\n", "\r\n", "\r", "\t", " \n\n "];
    const ODD: [&str; 27] = [
        ",",
        ", ",
        ";",
        "# 1 2 ",
        "//",
        "[",
        "]",
        "-",
        "+",
        "0",
        "000 ",
        "1,200",
        "2,5",
        "\t\t",
        "\u{a0}",
        "８",
        "x",
        ".",
        ".0",
        "\u{200b}",
        "a = ",
        "9223372036854775807",
        "\"",
        "\x1a",
        "1 050",
        "-0",
        "10000000000000000",
    ];
    let oddity = [0, 0, 1, 3, 20][rng.usize(..5)];
    let separators = [&BLANKS[..], &BLANKS[..3], &[","], &[", ", ",\n ", " "]][rng.usize(..4)];
    let (mut text, in_hundreds) = (Vec::new(), rng.u8(..8) == 0);
    for _ in 0..rng.usize(..150) {
        if rng.u8(..100) < oddity {
            text.extend(ODD[rng.usize(..ODD.len())].bytes());
        }
        let value = if in_hundreds {
            rng.i64(95..1000)
        } else if small {
            rng.i64(-1..60) / 3 - i64::from(rng.u8(..) == 0)
        } else {
            number(rng, 18)
        };
        text.extend(value.to_string().bytes());
        text.extend(separators[rng.usize(..separators.len())].bytes());
    }
    text.extend_from_slice([&b""[..], b"7", b"x", b"\xff", b"100 7"][rng.usize(..5)]);
    text
}

#[test]
fn plain_text_gives_its_numbers() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..90 {
        let (has_signs, end) = (rng.bool(), ["\n", "\r\n"][rng.usize(..2)]);
        let numbers = (0..rng.usize(..3000)).map(|_| number(&mut rng, 1 + round % 18));
        let numbers: Vec<i64> = numbers.map(|n| if has_signs { n } else { n.abs() }).collect();
        let text: String = numbers.iter().map(|number| format!("{number}{end}")).collect();
        let mut values = Vec::new();
        assert_eq!(
            plain::parse(text.as_bytes(), &mut values).unwrap().line_ends,
            numbers.len() as u64
        );
        assert_eq!(values, numbers);
    }
    for digits in 19..30 {
        assert_eq!(
            plain::parse(format!("1{} ", "0".repeat(digits - 1)).as_bytes(), &mut Vec::new()),
            None
        );
    }
}

#[test]
fn both_paths_read_the_same_list() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..800 {
        let text = mostly_plain(&mut rng, round % 2 == 0);
        let sizes = Sizes { batch: rng.usize(20..400), piece: rng.usize(4..300) };
        let mark = (round % 3 == 0).then_some(Mark::Comma);
        let read = |sizes| outcome(&text, Style::List, Amounts::new(mark), sizes).map(numbers);
        assert_eq!(read(sizes), read(CAREFUL), "{:?}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn both_paths_read_the_same_cases() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..800 {
        let text = mostly_plain(&mut rng, true);
        let sizes = Sizes { batch: rng.usize(20..400), piece: rng.usize(4..300) };
        let read = |sizes| {
            let sink = Counted::new(Amounts::default(), 1 + round % 2, round % 3 == 0);
            let cases = outcome(&text, Style::Counted, sink, sizes)?;
            Ok::<_, String>((
                cases.finish().map_err(|error| error.to_string()),
                cases.sizes,
                numbers(cases.values),
            ))
        };
        assert_eq!(read(sizes), read(CAREFUL), "{:?}", String::from_utf8_lossy(&text));
    }
}
