//! Distances, matrices and tableaux.

use coin_core::Transfer;
use coin_io::{Source, read_plan};

use crate::{all_give, all_refused, only, pair_costs, read};

const SEATS: &str = "name,holding\nA,0\nB,1\nC,2";

fn matrix(seats: &str, options: &str, text: &str) -> Result<String, String> {
    only(read(seats, &format!("matrix {options}"), text)).map(pair_costs)
}

#[test]
fn matrices_as_people_write_them() {
    let texts = [
        "0 2 9\n4 0 3\n7 5 0",
        ",2,9\n4,,3\n7,5,",
        "- 2 9\n4 - 3\n7 5 -",
        "[[0,2,9],[4,0,3],[7,5,null]]",
        ",A,B,C\nA,0,2,9\nB,4,0,3\nC,7,5,0",
        "shop;C;A;B\r\nB;3;4;inf\r\nC;-;7;5,0\r\nA;9;;2\r\n",
        "Distances, km\n\nfrom,A,B,C\nA,0,2,9\nB,4,0,3\nC,7,5,0\n\nSource: a map",
        "Distances,,,,\n,,A,B,C\n,A,0,2,9\n,B,4,0,3\n,C,7,5,0",
        "\"A\" \"B\" \"C\"\n\"A\" NA 2 9\n\"B\" 4 NA 3\n\"C\" 7 5 NA",
        "   A  B  C\nA  0  2  9\nB  4  0  3\nC  7  5  0",
        "B,A,C\n0,4,3\n2,0,9\n5,7,0",
        "A,0,2,9\nB,4,0,3\nC,7,5,0",
        "| | A | B | C |\n|-|--|--|--|\n| A | 0 | 2 | 9 |\n| B | 4 | 0 | 3 |\n| C | 7 | 5 | 0 |",
        ",A,Z,B,C\nA,0,1,2,9\nZ,1,0,1,1\nB,4,1,0,3\nC,7,1,5,0",
        r#"[{"":"A","B":2,"C":9},{"":"B","A":4,"C":3},{"":"C","A":7,"B":5}]"#,
    ];
    all_give(&texts, "2 9; 4 3; 7 5".into(), |text| matrix(SEATS, "", text));
    let numbered = [
        ",1,2,3\n1,0,2,9\n2,4,0,3\n3,7,5,0",
        ",0,1,2\n0,0,2,9\n1,4,0,3\n2,7,5,0",
        "0,1,2\n0,2,9\n4,0,3\n7,5,0",
        "1 2 3\n1 0 2 9\n2 4 0 3\n3 7 5 0",
        "seat,3,1,2\n2,3,4,0\n1,9,0,2\n3,0,7,5",
    ];
    all_give(&numbered, "2 9; 4 3; 7 5".into(), |text| matrix("0 1 2", "", text));
    assert_eq!(matrix("0 1 2", "", "0 1 2\n1 0 1\n2 1 0").unwrap(), "1 2; 1 1; 2 1");
    assert_eq!(matrix(SEATS, "", ",A,B\nC,7,5").unwrap(), "- -; - -; 7 5");
    assert_eq!(matrix("2 0", "", "0 0,5\n1,25 0").unwrap(), "0.5; 1.25");
}

#[test]
fn an_empty_triangle_mirrors_the_other() {
    let texts = [
        "0\n2 0\n9 3 0",
        "0,2,9\n,0,3\n,,0",
        ",A,B,C\nA,,,\nB,2,,\nC,9,3,",
        ",C,B,A\nA,9,2,0\nB,3,0,\nC,0,,",
    ];
    all_give(&texts, "2 9; 2 3; 9 3".into(), |text| matrix(SEATS, "", text));
    assert_eq!(matrix(SEATS, "one-way", texts[1]).unwrap(), "2 9; - 3; - -");
    for half in ["0 2 9\n0 0 3\n0 0 0", "0 2 9\n- 0 3\n- - 0"] {
        assert!(matrix(SEATS, "", half).unwrap_err().contains("--two-way"));
        assert_eq!(matrix(SEATS, "two-way", half).unwrap(), "2 9; 2 3; 9 3");
    }
}

#[test]
fn doubtful_matrices_are_refused() {
    let cases = [
        ("0 2\n2 0", "2 rows and 2 columns for 3 seats"),
        ("0 1 2 3\n1 0 1 2\n2 1 0 1\n3 2 1 0", "4 rows and 4 columns for 3 seats"),
        ("0 2 9\n0 3\n0", "line 2, column 1: this row has 2 cells"),
        ("0,2,9\n0,3\n0", "this row has 2 cells"),
        (",A,B,C\nA,0,2,9\nB,4,0,x\nC,7,5,0", "line 3, column 7: the cost \"x\""),
        (",A,B,C\nA,0,2,9\nB,4,0,-3\nC,7,5,0", "is negative"),
        (",A,B,c\nA,0,2,9\nB,4,0,3\nC,7,5,0", "the nearest is \"C\""),
        (",A,B,B\nA,0,2,9\nB,4,0,3\nC,7,5,0", "has a column already"),
        (",A,B\nA,0,2\nB,4,0", "\"C\" has no row and no column"),
        ("from,to,cost\nA,B,1", "--links"),
        (",A,B,C", "0 rows"),
        (",A,B,Supply\nC,1,2,3\nDemand,1,1", "is a tableau"),
        ("", "empty"),
    ];
    all_refused(&cases, |text| matrix(SEATS, "", text));
}

#[test]
fn costs_are_rounded_then_scaled_then_handled() {
    let seats = "holding,x,y,fee\n2,0,0,1\n0,1,1,";
    let costs = |options: &str| {
        only(read(seats, &format!("target=equal {options}"), "0 0.125\n0.124 0")).map(pair_costs)
    };
    assert_eq!(costs("distance=euclid").unwrap(), "1.414214; 1.414214");
    assert_eq!(costs("distance=euclid round=1 cost=0.5 column=handling=fee").unwrap(), "1.7; 0.7");
    assert_eq!(costs("matrix round=2 cost=0.001 handling=2").unwrap(), "2.00013; 2.00012");
    // Rounding first to nine places would carry the 4999… up.
    let fine = matrix("2 0", "round=7", "0 900000000000.5\n0.00000004999999999 0");
    assert_eq!(fine.unwrap(), "900000000000.5; 0");
    let long = "0 0.1000000000000000055511151231257827021181583404541015625\n1 0";
    assert_eq!(matrix("2 0", "", long).unwrap(), "0.1; 1");
    let conflicts = [
        ("distance=geo", "needs the columns lon and lat"),
        ("distance=euclid matrix", "--matrix and --distance both"),
        ("distance=euclid one-way", "--one-way"),
        ("distance=euclid cost=1,2", "one number"),
        ("matrix handling=1 column=handling=fee", "both give"),
        ("round=19", "from 0 to 18"),
        ("distance=far", "use one of geo"),
    ];
    all_refused(&conflicts, costs);
}

#[test]
fn coordinates_follow_the_rules_of_numbers() {
    let geo = |text: &str| only(read(text, "distance=geo", "")).map(pair_costs);
    let texts = [
        "holding,lat,lon\n2,50,8\n0,50.01,8",
        "holding;Latitude;Longitude\n2;50;8\n0;50,010;8,000",
        "holding,lat,lon\n2,0,359.995\n0,0,0.005",
    ];
    all_give(&texts, "1112; 1112".into(), geo);
    let cells = ["holding;at\n2;50,8\n0;50.01,8", "holding\tat\n2\t(50, 8)\n0\t50,01; 8"];
    all_give(&cells, "1112; 1112".into(), |text| {
        only(read(text, "distance=geo column=latlon=at", "")).map(pair_costs)
    });
    let wrong = [
        ("holding,lat,lon\n2,50,8\n0,,8", "line 3, column 3: the latitude of this row is empty"),
        ("holding,lat,lon\n2,120,30\n0,50,8", "\"120\" is impossible; check whether lat and lon"),
        ("holding,lat,lon\n2,nan,30\n0,50,8", "not a number"),
    ];
    all_refused(&wrong, geo);
    let plane = |text: &str| only(read(text, "distance=manhattan", "")).map(pair_costs);
    let thousands = ["holding,x,y\n2,\"1,800\",0.5\n0,0,0.5", "holding;x;y\n2;1.800;0,5\n0;0;0,5"];
    all_give(&thousands, "1800; 1800".into(), plane);
    all_refused(&[("holding,x,y\n2,\"1,800\",0\n0,0,0", "--decimal")], plane);
    let points = read("holding,lon,lat\n1,359,5\n1,1,5", "", "").unwrap().single().unwrap();
    assert_eq!(points.coordinates().unwrap().points(), [[-1.0, 5.0], [1.0, 5.0]]);
}

/// The names, holdings, lowest ends and costs.
fn tableau(text: &str, options: &str) -> Result<String, String> {
    let seats = only(read(text, options, ""))?;
    let seat = |seat| {
        format!("{}:{}>{} ", seats.seat_name(seat), seats.holdings()[seat], seats.lowest(seat))
    };
    Ok((0..seats.seat_count()).map(seat).collect::<String>() + &pair_costs(seats.clone()))
}

#[test]
fn tableaux_as_textbooks_print_them() {
    let expected = |names: [&str; 4]| {
        let [a, b, c, d] = names;
        format!("{a}:30>0 {b}:25>0 {c}:0>20 {d}:0>15 - 4 -; - 5 3.5; - - -; - - -")
    };
    let texts = [
        ",N,S,Supply\nMill,4,-,30\nDock,5,3.5,25\nDemand,20,15,",
        "Problem 3\n\nPlant;N;S;Supply (t)\nMill;4;;30\nDock;5;3,5;25\ndemand;20;15;35",
        "N S Supply\nMill 4 - 30\nDock 5 3.5 25\nDemand 20 15",
    ];
    all_give(&texts, expected(["Mill", "Dock", "N", "S"]), |text| tableau(text, ""));
    let other = [
        ",N,S,Stock\nMill,4,inf,30\nDock,5,3.5,25\nNeed,20,15,55",
        ",N,S\nMill,4,-,30\nDock,5,3.5,25\n,20,15",
    ];
    all_give(&other, expected(["Mill", "Dock", "N", "S"]), |text| tableau(text, "layout=tableau"));
    let numbered = expected(["1", "2", "1", "2"]);
    all_give(&[",1,2,Supply\n1,4,-,30\n2,5,3.5,25\nDemand,20,15,"], numbered.clone(), |text| {
        tableau(text, "")
    });
    let bare = [
        "4 - 30\n5 3.5 25\n20 15",
        "4,,30\n5,3.5,25\n20,15,55",
        ",1,2,\n1,4,-,30\n2,5,3.5,25\n,20,15,",
    ];
    all_give(&bare, numbered, |text| tableau(text, "layout=tableau"));
    assert!(only(read(texts[0], "goal=best-effort", "")).unwrap().is_best_effort());
    let wrong = [
        (",N,S,Supply\nMill,4,6,30\nDock,5,3,25", "neither total"),
        (",N,S,Supply\nMill,4,6,\nDock,5,3,25\nDemand,20,15", "line 2"),
        (",N,S,Supply\nMill,4,6,30\nDemand,20", "1 demand for 2 columns"),
        (",N,N,Supply\nMill,4,6,30\nDemand,20,1", "twice"),
        (",N,S,Supply\nMill,4,6,30\nDemand,20,1\nDock,5,3,25", "below the demands"),
    ];
    all_refused(&wrong, |text| tableau(text, "layout=tableau"));
}

#[test]
fn a_tableau_plan_sends_from_rows_to_columns() {
    let seats = only(read(",1,2,Supply\n1,4,6,30\n2,5,3,25\nDemand,20,15,", "", "")).unwrap();
    let json = r#"{"transfers":[{"from":"1","to":"1","amount":20,"link":null}],
        "sending_prices":[0,0,0,0],"receiving_prices":[0,0,4,3]}"#;
    let plan = read_plan(Source::bytes("plan", json), &seats).unwrap();
    assert_eq!(plan.transfers(), [Transfer::new(0, 2, 20)]);
    assert_eq!(plan.prices(&seats).unwrap(), [0, 0, 0, 0, 0, 0, 4, 3]);
}

#[test]
fn a_file_of_another_kind_gets_the_option_that_reads_it() {
    let square = ",A,B,C\nA,0,2,9\nB,4,0,3\nC,7,5,0";
    let tableau = ",N,S,Stock\nMill,4,6,30\nDock,5,3,25\nDemand,20,15,";
    let bare = "0 2 9\n4 0 3\n7 5 0";
    all_refused(&[(square, "--matrix"), (tableau, "--layout tableau")], |text| read(text, "", ""));
    let as_links = [(square, "--matrix"), (bare, "--matrix"), (tableau, "--layout tableau")];
    // A table that was understood keeps its own error.
    let indexed = ",a,b,km\n0,1,2,5\n1,2,9,5";
    all_refused(&[(indexed, "--column from=")], |text| read("0 1 2", "links", text));
    all_refused(&[(indexed, "no seat \"9\"")], |text| {
        read("0 1 2", "links column=from=a column=to=b", text)
    });
    all_refused(&as_links, |text| read(SEATS, "links", text));
}

#[test]
fn link_tables_from_other_tools() {
    let links = |text: &str| {
        let seats = only(read("2 1 0", "links", text))?;
        Ok(seats
            .links()
            .map(|link| (link.from(), link.to(), link.cost(), link.cost_back()))
            .collect::<Vec<_>>())
    };
    let texts = [
        "source,target,cost,cost_back\n0,1,inf,2\n1,2,3,Inf\n0,2,inf,",
        "\"from\" \"to\" \"cost\" \"cost_back\"\n\"3\" 1 2 Inf 2\n\"1\" 2 3 3 Inf\n\"2\" 1 3 Inf NA",
    ];
    all_give(&texts, vec![(0, 1, None, Some(2)), (1, 2, Some(3), None), (0, 2, None, None)], links);
}
