//! A table of seats and, after a line `~`, a table of links.
#![no_main]

use coin_fuzz::{build_all, options, two_files, use_one_thread};
use coin_io::{Source, read_cases};

const OPTIONS: [&str; 8] = [
    "",
    "",
    "layout=table decimal=comma",
    "column=holding=b one-way round=1",
    "by=sku goal=best-effort",
    "sum column=shortage=b excess=0",
    "distance=geo",
    "by=sku sum distance=euclid",
];

libfuzzer_sys::fuzz_target!(init: use_one_thread(), |data: &[u8]| {
    let (seats, links) = two_files(data);
    let links = links.map(|links| Source::bytes("links", links));
    build_all(read_cases(Source::bytes("seats", seats), links, &options(OPTIONS[data.len() % 8])));
});
