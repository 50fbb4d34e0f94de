use coin_core::{ErrorKind, Instance, Shape};
use coin_io::{Cases, GoalKind, Layout, ReadOptions, Source, read_rows};

use crate::{all_refused, cases, instance};

fn layout(layout: Layout) -> ReadOptions {
    ReadOptions::default().with_layout(layout)
}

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
    let read = |text, options| summary(cases(text, None, &options).unwrap());
    assert_eq!(read("0 2 0 1\n2\n0\n4", layout(Layout::Counted)), "empty NoSolution [0, 4]>[2, 2]");
    assert_eq!(
        read("2 0 4 0 the end", layout(Layout::Counted).with_until_zero(true)),
        "[0, 4]>[2, 2]"
    );
    assert_eq!(read("0", layout(Layout::Counted).with_until_zero(true)), "");
    assert_eq!(read("2\n[0, 4]", layout(Layout::Counted)), "[0, 4]>[2, 2]");
    assert_eq!(read("2 1 2 3 0 1 5 5", layout(Layout::CountedRows)), "[1, 2]>[3, 0] [5]>[5]");
    assert_eq!(read("2 1 2 3 2", layout(Layout::CountedPairs)), "[1, 3]>[2, 2]");
    let wrong = [
        ("999999999999 1 2", "column 1: case 1 has the count 999999999999"),
        ("1 5\n3 1 2", "line 2, column 1: case 2"),
        ("1 5 -2 1", "column 5"),
        ("9223372036854775807 1", "count"),
        ("", "no holdings"),
        ("1 1 1 1", "2 cases"),
        ("0", "no seats"),
    ];
    all_refused(&wrong, |text| instance(text, None, &layout(Layout::Counted)));
}

#[test]
fn a_count_is_never_guessed() {
    let notes = |text| {
        let cases = cases(text, None, &ReadOptions::default()).unwrap();
        cases.note_messages().iter().map(crate::worded).collect::<String>()
    };
    assert!(notes("3\n1 2 6").ends_with("add --layout counted"));
    assert!(notes("2\n100\n300\n1\n50").ends_with("add --layout counted"));
    assert!(notes("2\n1 3\n2 2").ends_with("counted-rows or counted-pairs"));
    assert_eq!(notes("4 0 2 2") + &notes("1 1 1 1") + &notes("0") + &notes("1 2 3"), "");
}

#[test]
fn option_lists() {
    let options =
        ReadOptions::default().with_costs("1,000,0.5").unwrap().with_costs_back("0.25").unwrap();
    let ring = instance("1 2 198", None, &options.with_targets("1,200,000").unwrap()).unwrap();
    assert_eq!(lowest(&ring), [1, 200, 0]);
    let costs: Vec<_> =
        ring.links().map(|link| (link.cost().unwrap(), link.cost_back().unwrap())).collect();
    assert_eq!((costs, ring.topology().cost_decimals()), (vec![(100, 25), (0, 25), (50, 25)], 2));
    let cases = [
        ("-1", "--cost: the cost \"-1\" is negative"),
        ("1,,2", "no number"),
        ("1,2", "2 values for 3 links"),
        ("", "0 values"),
    ];
    all_refused(&cases, |list| {
        instance(
            "1 2 3",
            None,
            &ReadOptions::default()
                .with_costs(list)
                .map_err(|error| crate::worded(&error.message()))?,
        )
    });
}

#[test]
fn contradictions_are_refused() {
    let plain = ReadOptions::default;
    let target = || plain().with_targets("2").unwrap();
    let links = Some("from,to,cost\n1,2,1");
    for (seats, links, options, words) in [
        ("4 0", None, target().with_goal(GoalKind::Near), "--target and --goal near"),
        ("1 2 2", None, target().with_layout(Layout::CountedRows), "the layout's targets"),
        ("holding,share\n1,1", None, target(), "share"),
        ("holding,min\n1,1", None, plain().with_goal(GoalKind::Exact), "the min column and --goal"),
        ("4 0 2", None, plain().with_targets("3,3").unwrap(), "2 values for 3 seats"),
        ("4 0", None, plain().with_until_zero(true), "counted"),
        ("4 0", links, plain().with_shape(Shape::Line), "--links and --shape"),
        ("4 0", links, plain().with_costs("2").unwrap(), "--column cost="),
        ("4 0", None, plain().with_column("cost", "km").unwrap(), "--links"),
        ("4 0", None, plain().with_column("holding", "bikes").unwrap(), "header"),
        ("4 0", None, plain().with_one_way(true).with_costs_back("1").unwrap(), "--one-way"),
        ("9223372036854775807 1", None, plain(), "larger units"),
    ] {
        let message = instance(seats, links, &options).unwrap_err();
        assert!(message.contains(words) && !message.starts_with("no solution"), "{message}");
    }
}

#[test]
fn without_a_goal_only_the_debts_stay() {
    let case = cases("3 0 2 1", None, &ReadOptions::default()).unwrap().single().unwrap();
    assert_eq!(case.instance().unwrap_err().kind(), ErrorKind::NoSolution);
    let free = |text, options: ReadOptions| {
        lowest(&instance(text, None, &options.without_goal()).unwrap())
    };
    assert_eq!(free("3 0 2 1", ReadOptions::default()), [0; 4]);
    assert_eq!(free("-3 0", ReadOptions::default()), [-2, -2]);
    assert_eq!(free("3 0", ReadOptions::default().with_targets("-1,9").unwrap()), [-1, 0]);
}

#[test]
fn rows_are_lines_or_rotations() {
    let read =
        |text| read_rows(Source::bytes("rows", text), None, &ReadOptions::default()).map(summary);
    assert_eq!(read("4 0\n1 1\n").unwrap(), "[4, 0]>[2, 2] [1, 1]>[1, 1]");
    for single in ["3 0 0", "3\n0\n0", "name,holding\nA,3\nB,0\nC,0"] {
        assert_eq!(
            read(single).unwrap(),
            "[3, 0, 0]>[1, 1, 1] [0, 0, 3]>[1, 1, 1] [0, 3, 0]>[1, 1, 1]"
        );
    }
    assert_eq!(read("4 0\n1 1 1").unwrap_err().line(), Some(2));
}
