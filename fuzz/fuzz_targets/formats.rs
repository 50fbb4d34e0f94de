//! Seats in JSON or text and, after a line `~`, a table to join them with, or a table of demands.
#![no_main]

use coin_fuzz::{build_all, options, options_for, two_files, use_one_thread};
use coin_io::{Input, Source};

const OPTIONS: [&str; 4] =
    ["", "distance=geo", "by=sku unmatched=zero", "sum cover=2 goal=at-least"];

libfuzzer_sys::fuzz_target!(init: use_one_thread(), |data: &[u8]| {
    let (first, second) = two_files(data);
    let first = || Source::bytes("first", first);
    let Some(second) = second.map(|second| move || Source::bytes("second", second)) else {
        build_all(Input::new(first()).cases(&options_for(data, &OPTIONS)));
        return;
    };
    build_all(Input::new(first()).with_join(second()).cases(&options_for(data, &OPTIONS)));
    let costs = Source::bytes("costs", ",C,D\nA,1,2\nB,3,-");
    build_all(Input::of_supply_and_demand(first(), second()).with_matrix(costs).cases(&options("")));
});
