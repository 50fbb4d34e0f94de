//! Seats in JSON and, after a line `~`, a table to join them with; and the layouts of judges.
#![no_main]

use coin_fuzz::{build_all, options, two_files, use_one_thread};
use coin_io::{Input, Source};

libfuzzer_sys::fuzz_target!(init: use_one_thread(), |data: &[u8]| {
    let (seats, other) = two_files(data);
    let input = || Input::new(Source::bytes("seats", seats));
    match other.map(|other| input().with_join(Source::bytes("other", other))) {
        Some(joined) => drop(build_all(joined.cases(&options(["", "distance=geo", "by=sku"][data.len() % 3])))),
        None => {
            for words in ["", "layout=level-order", "layout=counted case-count"] {
                build_all(input().cases(&options(words)));
            }
        }
    }
});
