//! Many products in one table, prices on shortage and excess, and judges' layouts.

use coin_io::{Case, Source, read_plans};

use crate::{all_give, all_refused, only, read};

const STOCK: &str = "sku,name,holding\nhat,A,3\n007,C,4\nhat,B,1\n007,A,0";

/// Each case's value, and each seat's holding and range.
fn summary(seats: &str, options: &str, other: &str) -> Result<String, String> {
    let describe = |case: Case| {
        let seats = case.instance().unwrap();
        let seat = |seat| {
            let high = seats.highest(seat).map_or(String::new(), |high| high.to_string());
            format!(
                " {}:{}>{}..{high}",
                seats.seat_name(seat),
                seats.holdings()[seat],
                seats.lowest(seat)
            )
        };
        case.title().unwrap_or("-".into()) + &(0..seats.seat_count()).map(seat).collect::<String>()
    };
    let cases = read(seats, options, other)?
        .map(|case| case.map(describe).map_err(|error| error.to_string()));
    Ok(cases.collect::<Result<Vec<_>, _>>()?.join("; "))
}

#[test]
fn a_seat_with_no_row_holds_nothing_and_ends_with_nothing() {
    let level = "hat A:3>2..2 C:0>0..0 B:1>2..2; 007 A:0>2..2 C:4>2..2 B:0>0..0";
    all_give(&["", "by=SKU", "by=sku target=2", "by=sku goal=near"], level.into(), |options| {
        summary(STOCK, options, "")
    });
    let open = "hat A:3>2.. C:0>0..0 B:1>2..; 007 A:0>2.. C:4>2.. B:0>0..0";
    all_give(&["by=sku goal=at-least", "by=sku goal=best-effort"], open.into(), |options| {
        summary(STOCK, options, "")
    });
    let mut priced = read(STOCK, "by=sku shortage=2.5 excess=0", "").unwrap();
    assert_eq!((priced.by(), priced.len()), (&["sku".to_owned()][..], 2));
    let hats = priced.next().unwrap().unwrap().into_instance().unwrap();
    let prices = [0, 1].map(|seat| (hats.shortage_price(seat), hats.excess_price(seat)));
    assert_eq!(prices, [(Some(25), Some(0)), (None, None)]);
}

#[test]
fn lots_add_up_only_when_asked() {
    let lots = "name,holding,target\nA,3,2\nB,0,2\nA,1,2";
    assert_eq!(summary(lots, "sum", "").unwrap(), "- A:4>2..2 B:0>2..2");
    let wrong = [
        ((lots, ""), "--sum"),
        (
            ("name,holding,target\nA,3,2\nA,1,1", "sum"),
            "line 3, column 1: this seat has another target on line 2",
        ),
        (("sku,name,holding\nhat,A,3\nhat,A,1", "by=sku"), "--sum"),
        (
            ("sku,name,holding\nhat,A,3\n,B,1", "by=sku"),
            "line 3, column 1: this row belongs to no case",
        ),
        (
            ("sku,name,holding,x,y\na,A,1,0,0\nb,A,1,0,1", "by=sku distance=euclid"),
            "another position",
        ),
        ((STOCK, "by=item"), "no column is called \"item\""),
        (("4 0", "by=sku"), "--by needs a table"),
        (("4 0", "by=sku layout=list"), "--by needs a table"),
        ((lots, "sum shortage=1 column=shortage=target"), "both give"),
        ((lots, "sum shortage=-1"), "is negative"),
    ];
    for ((seats, options), words) in wrong {
        all_refused(&[(seats, words)], |seats| summary(seats, options, ""));
    }
}

#[test]
fn links_and_joins_may_differ_by_case() {
    let links = "sku,from,to,cost\n007,A,C,7\n,A,B,1\nhat,B,C,5\nboot,A,B,9";
    let costs =
        |case: Case| case.instance().unwrap().links().filter_map(|link| link.cost()).collect();
    let costs: Vec<Vec<u64>> =
        read(STOCK, "by=sku links", links).unwrap().map(|case| costs(case.unwrap())).collect();
    assert_eq!(costs, [[1, 5], [7, 1]]);
    let targets = "name,sku,target\nA,007,1\nA,hat,4\nB,hat,0\nC,007,3";
    let joined = summary(STOCK, "by=sku join", targets).unwrap();
    assert_eq!(joined, "hat A:3>4..4 C:0>0..0 B:1>0..0; 007 A:0>1..1 C:4>3..3 B:0>0..0");
}

#[test]
fn each_case_gets_its_own_plan() {
    let amounts = |seats: &str, options: &str, plan: &str| {
        let cases = read(seats, options, "")?;
        let plans =
            read_plans(Source::bytes("plan", plan), &cases).map_err(|error| error.to_string())?;
        let amount =
            |case: Case| plans.of(case.index()).transfers().iter().map(|step| step.amount()).sum();
        Ok(cases.map(|case| amount(case.unwrap())).collect::<Vec<u64>>())
    };
    let plans = [
        "sku,from,to,amount\n007,C,A,2",
        "case,from,to,amount\n7,C,A,2",
        r#"{"case":"007","transfers":[{"from":"C","to":"A","amount":2}]}"#,
        "{\"status\":\"infeasible\"}\n{\"transfers\":[{\"from\":\"C\",\"to\":\"A\",\"amount\":2}]}",
    ];
    all_give(&plans, vec![0, 2], |plan| amounts(STOCK, "by=sku", plan));
    assert_eq!(
        amounts("2 4 0\n3 0 0 3", "layout=counted", "case,from,to,amount\n2,3,1,1\n1,1,2,2"),
        Ok(vec![2, 1])
    );
    let wrong = [
        ("from,to,amount\nC,A,2", "add a column \"sku\""),
        ("sku,from,to,amount\nboot,C,A,2", "line 2, column 1: the input has no case \"boot\""),
        (r#"{"case":"hat","transfers":[]}{"case":"hat","transfers":[]}"#, "repeats a case"),
    ];
    all_refused(&wrong, |plan| amounts(STOCK, "by=sku", plan));
}

#[test]
fn a_leading_count_of_cases() {
    let counted = |text: &str| summary(text, "layout=counted case-count", "");
    assert_eq!(counted("2\n1 5\n2 4 0").unwrap(), "- 1:5>5..5; - 1:4>2..2 2:0>2..2");
    assert_eq!(counted("0").unwrap(), "");
    all_refused(
        &[
            ("3\n1 5\n2 4 0", "promises 3 cases, but the input has 2"),
            ("1\n1 5\n2 4 0", "line 3"),
            ("-1", "no number of cases"),
        ],
        counted,
    );
}

#[test]
fn a_binary_tree_in_level_order() {
    let tree = |text: &str| {
        let seats = only(read(text, "layout=level-order goal=near", ""))?;
        Ok((
            seats.holdings().to_vec(),
            seats.links().map(|link| [link.from(), link.to()]).collect::<Vec<_>>(),
        ))
    };
    let texts = ["[1,0,0,null,3]", "Input: root = [1, 0, 0, None, 3, None, None]", "1 0 0 null 3"];
    all_give(&texts, (vec![1, 0, 0, 3], vec![[0, 1], [0, 2], [1, 3]]), tree);
    assert_eq!(tree("[1,null,2,3]").unwrap().1, [[0, 1], [1, 2]]);
    all_refused(
        &[("[1,null,null,2]", "column 14: this node has no parent"), ("[null]", "no holdings")],
        tree,
    );
    all_refused(&[("[1,0,0,null,3]", "--layout level-order")], |text| read(text, "", ""));
}
