//! One text as a matrix, for named and for numbered seats, as a tableau and as an assignment.
#![no_main]

use coin_fuzz::{build_all, options, options_for, use_one_thread};
use coin_io::{Input, Source};

libfuzzer_sys::fuzz_target!(init: use_one_thread(), |data: &[u8]| {
    let text = || Source::bytes("costs", data);
    let matrices = [("name,holding\nA,0\nB,1\nC,2", text()), ("0 1 2", text()), ("0 1 2", text().with_sheet("durations"))];
    for (seats, matrix) in matrices {
        let input = Input::new(Source::bytes("seats", seats)).with_matrix(matrix);
        let holdings = build_all(input.cases(&options_for(data, &["", "two_way"])));
        assert!(holdings.is_none_or(|holdings| holdings.is_empty() || holdings == [0, 1, 2]));
    }
    for words in ["layout=tableau", "layout=assignment", "layout=assignment maximize"] {
        build_all(Input::new(text()).cases(&options(words)));
    }
});
