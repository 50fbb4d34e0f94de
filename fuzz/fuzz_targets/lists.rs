//! Lists in every layout. The fast path must agree with the careful one, and with `str::parse`.
#![no_main]

use coin_fuzz::{accepted, build_all, options_for, use_one_thread};
use coin_io::{Input, Source};
use coin_table::list::{self, Amounts, Rows, Style};

const OPTIONS: [&str; 9] = [
    "",
    "decimal=comma goal=near",
    "layout=counted",
    "layout=counted-rows until_zero",
    "layout=counted-pairs decimal=comma",
    "layout=counted case_count step=0.5",
    "layout=level-order",
    "shape=grid decimal=comma",
    "encoding=gb18030",
];

libfuzzer_sys::fuzz_target!(init: use_one_thread(), |data: &[u8]| check(data));

fn check(data: &[u8]) {
    let source = || Source::bytes("list", data);
    if let Some(numbers) = accepted(source().read(list::integers)) {
        // Rows are always read on the careful path.
        let rows =
            |text| list::read(text, Style::Rows, Rows::new(Amounts::whole()))?.values.finish();
        assert!(accepted(source().read(rows)).is_none_or(|rows| rows.units == numbers));
        if let Some(expected) = plain_numbers(data) {
            assert_eq!(numbers, expected);
        }
    }
    accepted(list::option(&String::from_utf8_lossy(data)));
    let options = options_for(data, &OPTIONS);
    build_all(Input::new(options.prepare(source()).unwrap()).cases(&options));
}

fn plain_numbers(data: &[u8]) -> Option<Vec<i64>> {
    let words = std::str::from_utf8(data).ok()?.split([' ', ',', '\t', '\r', '\n']);
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}
