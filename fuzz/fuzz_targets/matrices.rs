//! One text as a matrix, for named and for numbered seats, and as a tableau.
#![no_main]

use coin_fuzz::{build_all, options, use_one_thread};
use coin_io::{Input, Source};

libfuzzer_sys::fuzz_target!(init: use_one_thread(), |data: &[u8]| {
    let text = || Source::bytes("costs", data);
    for seats in ["name,holding\nA,0\nB,1\nC,2", "0 1 2"] {
        let input = Input::new(Source::bytes("seats", seats)).with_matrix(text());
        let holdings = build_all(input.cases(&options(["", "two-way"][data.len() % 2])));
        assert!(holdings.is_none_or(|holdings| holdings == [0, 1, 2]));
    }
    build_all(Input::new(text()).cases(&options("layout=tableau")));
});
