//! A table of seats in any layout and, after a line `~`, a table of links.
#![no_main]

use coin_fuzz::{build_all, options, two_files, use_one_thread};
use coin_io::{Source, read_cases};

const OPTIONS: [&str; 10] = [
    "",
    "layout=table decimal=comma shape=line",
    "columns.holding=b one_way round=1",
    "by=sku goal=best-effort",
    "sum columns.shortage=b excess=0",
    "distance=geo step=0.25",
    "by=sku sum distance=euclid cover=7",
    "layout=wide shape=complete",
    "layout=debts",
    "where=sku!=a fixed=3 load=5",
];

libfuzzer_sys::fuzz_target!(init: use_one_thread(), |data: &[u8]| {
    let (seats, links) = two_files(data);
    for words in OPTIONS {
        let links = links.map(|links| Source::bytes("links", links));
        build_all(read_cases(Source::bytes("seats", seats), links, &options(words)));
    }
});
