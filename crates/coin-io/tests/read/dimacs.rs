use coin_flow::{Edge, Network};
use coin_io::{Source, read_dimacs};

use crate::{all_give, all_refused};

fn read(text: &str) -> Result<Network, String> {
    read_dimacs(Source::bytes("flow", text))
        .map(|problem| problem.network().clone())
        .map_err(|error| error.to_string())
}

#[test]
fn bounds_loops_and_untidy_lines() {
    let mut network = Network::new(3).unwrap();
    network.set_supply(1, -4).unwrap();
    network.add_edge(Edge::new(0, 1, -3).with_lower(2)).unwrap();
    network.add_edge(Edge::new(2, 2, i64::MAX).with_lower(-5).with_upper(-1)).unwrap();
    let texts = [
        "c a note\np min 3 2\nn 2 -4\na 1 2 2 -1 -3\na 3 3 -5 -1 9223372036854775807\n",
        "\u{feff}p  min\t3 2 \r\n\r\n a 1 2 +2 −1 -3.0\rcomment\na\t3 3 -5 -1 9223372036854775807\r\nn 2 -4\x1a",
        "p min 3 2\na 0 1 2.000 Inf -3\nn 1 -4.0\na 2 2 -5. -1e0 9223372036854775807\n",
    ];
    all_give(&texts, network, read);
}

#[test]
fn malformed_files_are_refused_with_their_place() {
    let cases = [
        ("", "no problem line"),
        ("a 1 2 0 1 1\n", "line 1, column 1: no problem line"),
        ("p sp 2 0", "\"sp\""),
        ("p max 2 0\nn 1 s", "line 1, column 1: this problem needs a source and a sink"),
        ("p max 3 0\nn 1 s\nn 2 s", "line 3, column 5"),
        ("p max 2 0\nn 1 s\nn 1 t", "two different nodes"),
        ("p max 2 1\na 1 2 0 1 1\n", "5 fields, not 3"),
        ("p asn 2 1\nn 1\na 2 1 5\n", "arc 1 joins nodes 2 and 1 the wrong way"),
        ("p min 2 0\np min 2 0", "already, on line 1"),
        ("p min 2 1\na 1 33 0 1 1\n", "line 2, column 5: there is no node 33"),
        ("p min 2 1\nn 2 0\na 0 1 0 1 1\n", "from 0, as line 3 shows"),
        ("p min 0 0\nn 0 0\n", "no node 0"),
        ("p min 2 1\na 1 2 -inf 1 1\n", "\"-inf\""),
        ("p min 2 1\na 1 2 0 1\n", "4 fields, not 5"),
        ("p min 2 1\na 1 2 0 1 1 1\n", "6 fields"),
        ("p min 2 1\na 1 2 5 1 1\n", "lower bound 5 is above"),
        ("p min 2 1\na 1 2 0 1.200 1\n", "column 9: \"1.200\" is not a whole"),
        ("p min 2 0\nn 1 1\nn 1 2", "line 3"),
        ("p min 2 0\ns 5", "\"s\""),
        ("p min 2 0\na 1 2 0 1 1\n", "promises 0 arcs, but the file has 1"),
        ("p min 2 99999999999999", "promises"),
        ("p min 999999999 0\nn 999999999 0", "far more"),
        ("p min -1 0", "negative"),
    ];
    all_refused(&cases, read);
}

#[test]
fn comments_in_any_encoding_and_any_negative_limit() {
    let late = format!("{}p min 2 1\n", "c filler\n".repeat(20_000));
    for start in ["p min 2 1\n", &late] {
        let read =
            |rest: &[u8]| read_dimacs(Source::bytes("flow", &[start.as_bytes(), rest].concat()));
        assert_eq!(
            read(b"c J\xf6rg\na 1 2 1 -7 3\n").unwrap().network().edge(0),
            Edge::new(0, 1, 3).with_lower(1)
        );
        let error = read(b"a 1 2 0 \xf6 3\n").unwrap_err();
        assert_eq!(
            (error.reason(), error.column()),
            ("these bytes do not decode as text", Some(9))
        );
    }
}

#[test]
fn a_long_file_keeps_its_order_and_its_first_fault() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut network, mut text) = (Network::new(1000).unwrap(), "p min 1000 60000\n".to_owned());
    for _ in 0..60_000 {
        let [upper, cost] =
            [0, -1].map(|least| rng.i64(least..=9) * rng.i64(0..1 << 40) / (1 << rng.u32(0..44)));
        let (from, to) = (rng.usize(0..1000), rng.usize(0..1000));
        network.add_edge(Edge::new(from, to, cost).with_upper(upper)).unwrap();
        let end = rng.choice(["\n", "\n", "\r\n", " \n", "\nc\n"]).unwrap();
        text += &format!("a {} {} 0 {upper} {cost}{end}", from + 1, to + 1);
    }
    assert!(read(&text).unwrap() == network);
    let line = text.lines().count() + 1;
    let error = read(&format!("{text}a 1 1001 0 1 1\n{text}")).unwrap_err();
    assert!(error.contains(&format!("line {line}, column 5: there is no node 1001")), "{error}");
}
