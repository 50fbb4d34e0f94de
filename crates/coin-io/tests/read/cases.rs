use coin_core::{ErrorKind, Instance};
use coin_io::Cases;

use crate::{all_refused, cases, instance};

fn lowest(instance: &Instance) -> Vec<i64> {
    (0..instance.seat_count()).map(|seat| instance.lowest(seat)).collect()
}

fn summary(cases: Cases) -> String {
    let describe = |case: coin_io::Case| match case.instance() {
        _ if case.is_empty() => "empty".to_owned(),
        Ok(instance) => format!("{:?}>{:?}", instance.holdings(), lowest(instance)),
        Err(error) => format!("{:?}", error.kind()),
    };
    cases.map(|case| describe(case.unwrap())).collect::<Vec<_>>().join(" ")
}

#[test]
fn counted_layouts() {
    let read = |text, options| summary(cases(text, None, options).unwrap());
    assert_eq!(read("0 2 0 1\n2\n0\n4", "layout=counted"), "empty NoSolution [0, 4]>[2, 2]");
    assert_eq!(read("2 0 4 0 the end", "layout=counted until-zero"), "[0, 4]>[2, 2]");
    assert_eq!(read("0", "layout=counted until-zero"), "");
    assert_eq!(read("2\n[0, 4]", "layout=counted"), "[0, 4]>[2, 2]");
    assert_eq!(read("2 1 2 3 0 1 5 5", "layout=counted-rows"), "[1, 2]>[3, 0] [5]>[5]");
    assert_eq!(read("2 1 2 3 2", "layout=counted-pairs"), "[1, 3]>[2, 2]");
    let wrong = [
        ("999999999999 1 2", "column 1: case 1 has the count 999999999999"),
        ("1 5\n3 1 2", "line 2, column 1: case 2"),
        ("1 5 -2 1", "column 5"),
        ("9223372036854775807 1", "count"),
        ("", "no holdings"),
        ("1 1 1 1", "2 cases"),
        ("0", "no seats"),
    ];
    all_refused(&wrong, |text| instance(text, None, "layout=counted"));
}

#[test]
fn option_lists() {
    let ring = instance("1 2 198", None, "cost=1,000,0.5 cost-back=0.25 target=1,200,000").unwrap();
    assert_eq!(lowest(&ring), [1, 200, 0]);
    let costs: Vec<_> =
        ring.links().map(|link| (link.cost().unwrap(), link.cost_back().unwrap())).collect();
    assert_eq!((costs, ring.topology().cost_decimals()), (vec![(100, 25), (0, 25), (50, 25)], 2));
    let cases = [
        ("-1", "--cost: -1 is negative"),
        ("1,,2", "no number"),
        ("1,2", "2 values for 3 links"),
        ("", "0 values"),
    ];
    all_refused(&cases, |list| instance("1 2 3", None, &format!("cost={list}")));
}

#[test]
fn contradictions_are_refused() {
    let links = Some("from,to,cost\n1,2,1");
    for (seats, links, options, words) in [
        ("1 2 2", None, "target=2 layout=counted-rows", "the layout's targets"),
        ("holding,share\n1,1", None, "target=2", "share"),
        ("holding,min\n1,1", None, "goal=exact", "the min column and --goal"),
        ("4 0 2", None, "target=3,3", "2 values for 3 seats"),
        ("4 0", None, "until-zero", "counted"),
        ("4 0", links, "shape=line", "--links and --shape"),
        ("4 0", links, "cost=2,3", "--column cost="),
        ("4 0", None, "column=cost=km", "--links"),
        ("4 0", None, "column=holding=bikes", "header"),
        ("4 0", None, "one-way cost-back=1", "--one-way"),
        ("4 0", None, "maximize", "--layout assignment"),
        ("4 0", None, "step=0", "more than 0"),
        ("1 2\n3 4", None, "layout=assignment shortage=1", "an assignment lacks"),
        ("9223372036854775807 1", None, "", "larger units"),
    ] {
        let message = instance(seats, links, options).unwrap_err();
        assert!(message.contains(words) && !message.starts_with("no solution"), "{message}");
    }
}

#[test]
fn without_a_goal_only_the_debts_stay() {
    let case = cases("3 0 2 1", None, "").unwrap().single().unwrap();
    assert_eq!(case.instance().unwrap_err().kind(), ErrorKind::NoSolution);
    let free =
        |text, options| lowest(&instance(text, None, &format!("explore {options}")).unwrap());
    assert_eq!(free("3 0 2 1", ""), [0; 4]);
    assert_eq!(free("-3 0", ""), [-2, -2]);
    assert_eq!(free("3 0", "target=-1,9"), [-1, 0]);
}

#[test]
fn rows_are_lines_or_rotations() {
    let read = |text| cases(text, None, "pact").map(summary);
    assert_eq!(read("4 0\n1 1\n").unwrap(), "[4, 0]>[2, 2] [1, 1]>[1, 1]");
    for single in ["3 0 0", "3\n0\n0", "name,holding\nA,3\nB,0\nC,0"] {
        assert_eq!(
            read(single).unwrap(),
            "[3, 0, 0]>[1, 1, 1] [0, 0, 3]>[1, 1, 1] [0, 3, 0]>[1, 1, 1]"
        );
    }
    assert!(read("4 0\n1 1 1").unwrap_err().contains("line 2"));
}
