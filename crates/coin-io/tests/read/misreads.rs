//! Tables that could be answered as another question than was asked.

use coin_core::{Transfer, verify};
use coin_io::{Column, ReadOptions, Source, read_cases, read_plan};

use crate::warnings::warnings;
use crate::{all_refused, only, read, worded};

const ABC: &str = "name,holding\nA,0\nB,1\nC,2";
const STOCK: &str = "store,sku,holding\nA,Hat,6\nB,Hat,0\nA,Boot,4\nC,Boot,0";
const TABLEAU: &str = ",N,S,Supply\nM,4,6,30\nD,5,3,25\nDemand,20,15,";
const BY: &str = "by=sku column=name=store";

#[test]
fn doubtful_tables_get_one_warning() {
    let (join, links) = (&*format!("{BY} join"), &*format!("{BY} links"));
    let demand = "store,sku,target\nA,Hat,1\nB,Hat,2\nC,Hat,3\nA,Boot,2\nC,Boot,2";
    let cases = [
        (STOCK, join, demand, "\"C\" has no row for \"Hat\" in seats, so line 4"),
        (ABC, "links", "from,to,distance\nA,B,5 km\nA,C,70km", "--column cost=distance"),
        (ABC, "links", "from,to,fare\nA,B,$5\nA,C,$7.50", "--column cost=fare"),
        (ABC, "links", "from,to,max\nA,B,5\nA,C,7", "--column limit=max"),
        (ABC, "links", "from,to,one_way\nA,B,1\nA,C,0", "--one-way"),
        (ABC, "links", "from,to,oneway\nA,B,yes\nA,C,no", "--column cost_back"),
        (STOCK, links, "from,to,product\nA,B,Hat\nA,C,Boot", "call it \"sku\""),
        (STOCK, links, "from,to,sku\nA,B,Cap\nA,B,hat\nA,C,Boot", "like the case \"Hat\""),
        ("store,qty\n101,6 pcs\n102,0 pcs\n103,0 pcs", "", "", "--column holding=qty"),
        (TABLEAU, "excess=1", "", "--goal exact"),
        ("name,holding\nTotal stock,12\nA,10\nB,0\nC,2", "", "", "line 2 holds the sum"),
        ("shop,holding\nA,10\nAll stores,12\nB,0\nC,2", "", "", "line 3 holds the sum"),
        ("name,holding\nA,10\nB,0\nC,2\nAverage,4", "", "", "line 5 holds the average"),
        ("name,holding\nAll shops,12\nMean,4\nA,10\nB,0\nC,2", "", "", "line 2 holds the sum"),
        (
            "store,sku,holding\nA,Hat,6\nB,Hat,0\nA,Total,7",
            BY,
            "",
            "\"Total\" looks like a summary",
        ),
        ("name,holding,demand\nA,4,1\nB,0,3", "", "", "--column target=demand"),
        ("name,holding,Target_qty\nA,4,1\nB,0,3", "", "", "--column target=Target_qty"),
        (ABC, "matrix", ",A,B,C\nA,5,9\nB,5,2\nC,9,2", "left out its own seat"),
        (ABC, "matrix", "to\\from,A,B,C\nA,0,2,9\nB,4,0,3\nC,7,5,0", "transpose"),
    ];
    for (seats, options, other, words) in cases {
        let said = warnings(seats, options, other);
        assert!(said.contains(words) && !said.contains('\n'), "{seats:?} {other:?}: {said}");
    }
}

#[test]
fn their_sound_neighbours_get_none() {
    let (join, links) = (&*format!("{BY} join"), &*format!("{BY} links"));
    let cases = [
        (STOCK, join, "store,sku,target\nA,Hat,4\nB,Hat,2\nA,Boot,2\nC,Boot,2\nA,Cap,1"),
        (STOCK, links, "from,to,sku,product\nA,B,Hat,Red hat\nA,C,Boot,Boot\nA,B,Cap,Cap"),
        (ABC, "links", "from,to,road\nA,B,5th Avenue\nA,C,A7\nB,C,12B"),
        (ABC, "links two-way", "from,to,oneway\nA,B,0\nA,C,0"),
        ("address,bikes\n12 Mill Lane,4\n7 Dock Road,0", "", ""),
        ("store,size\n101,6 m2\n103,9 m2", "column=holding=store", ""),
        (TABLEAU, "excess=1 goal=exact", ""),
        ("name,holding\nAll Saints,5\nTotal Wine,2\nB,1\nC,0", "", ""),
        ("store,sku,holding\nA,All Bran,6\nB,All Bran,0", BY, ""),
        ("name,holding,demand\nA,4,1\nB,0,3", "column=target=", ""),
        ("name,holding,target,demand\nA,4,2,1\nB,0,2,3", "", ""),
        ("name,holding,target group\nA,4,young\nB,0,old", "", ""),
        (ABC, "matrix", ",A,B,C\nA,0,9\nB,5,0\nC,9,2"),
        (ABC, "matrix", "To/From,A,B,C\nA,0,2,9\nB,2,0,3\nC,9,3,0"),
    ];
    for (seats, options, other) in cases {
        assert_eq!(warnings(seats, options, other), "", "{seats:?} {other:?}");
    }
}

#[test]
fn a_tableau_has_its_margins_in_their_places() {
    let transposed = ",M,D,Demand\nN,4,5,20\nS,6,3,15\nSupply,25,10,";
    let cases = [
        (transposed, "transpose"),
        (",M,D,Demand\nN,4,5,20\nS,6,3,15\nStock,25,10,", "transpose"),
        (",N,S,E\nM,4,6,30\nD,5,3,25\nDemand,20,15,10", "neither total"),
        (",N,S,Supply\nA,4,M,30\nD,5,3,25\nDemand,20,15,", "- or inf"),
    ];
    all_refused(&cases, |text| read(text, "layout=tableau", ""));
    all_refused(&[(transposed, "transpose")], |text| read(text, "", ""));
    for corner in ["55", "35.0", "0", "-"] {
        let tableau = only(read(format!("{TABLEAU}{corner}"), "", "")).unwrap();
        assert_eq!(tableau.holdings(), [30, 25, 0, 0]);
    }
}

#[test]
fn each_case_may_have_a_total() {
    let texts = [
        "store,sku,holding\nA,Hat,6\nB,Hat,0\nTotal,Hat,6\nA,Boot,1\nB,Boot,3\nTotal,Boot,4\nTotal,,10",
        "sku,store,holding\nHat,A,6\nHat,B,0\nHat,Total,6\nBoot,A,1\nBoot,B,3\nBoot,Total,4",
    ];
    for text in texts {
        let cases = read(text, BY, "").unwrap();
        let holdings = cases.map(|case| case.unwrap().instance().unwrap().holdings().to_vec());
        assert_eq!(holdings.collect::<Vec<_>>(), [[6, 0], [1, 3]]);
        all_refused(&[(&text.replace(",4", ",5"), "add up to 4")], |text| read(text, BY, ""));
    }
}

#[test]
fn refusals_name_the_mend() {
    let by_columns = [
        r#"{"name":["A","B"],"holding":[4,0],"target":[1,3]}"#,
        r#"{"name":{"0":"A","1":"B"},"holding":{"0":4,"1":0}}"#,
        r#"{"A":4,"B":0}"#,
    ];
    for options in ["", "layout=table"] {
        all_refused(&by_columns.map(|text| (text, "orient=\"records\"")), |text| {
            read(text, options, "")
        });
    }
    all_refused(&[("holding,min,max\n4,1,3\n0,1,3", "--shortage")], |text| {
        read(text, "goal=best-effort", "")
    });
    all_refused(&[(ABC, "with --column holding=HEADER")], |text| {
        read(text, "column=holding=qty", "")
    });
    let seats = only(read(ABC, "", "")).unwrap();
    let report = "name,before,after,sent,received,short,over\nA,0,1,0,1,0,0";
    all_refused(&[(report, "--plan shipments")], |text| {
        read_plan(Source::bytes("plan", text), &seats).map_err(|error| worded(&error.message()))
    });
}

#[test]
fn unreadable_routes_fail_only_where_routes_count() {
    let seats = only(read(ABC, "", "")).unwrap();
    for (path, is_legal) in [(r#"["C","A"]"#, true), (r#"["C","Z"]"#, false), ("7", false)] {
        let text = format!(
            r#"{{"transfers":[{{"from":"C","to":"A","amount":1}}],"routes":[{{"amount":1,"path":{path}}}]}}"#
        );
        let plan = read_plan(Source::bytes("plan", &text), &seats).unwrap();
        assert!(verify(&seats, plan.transfers().iter().copied(), None).is_ok());
        let [route] = plan.routes() else { panic!("{path}") };
        let step = Transfer::new(route.from(), route.to(), route.amount());
        assert_eq!(verify(&seats, [step], None).is_ok(), is_legal, "{path}");
    }
}

#[test]
fn a_frame_that_counts_from_one_gets_a_warning() {
    for (ends, expected) in [([0, 1], 0), ([1, 2], 1)] {
        let ends = ends.map(|seat| Column::Integers(vec![seat].into()));
        let links = Source::columns("links", ["from", "to"].into_iter().zip(ends)).unwrap();
        let cases = read_cases(Source::bytes("seats", "2 0"), Some(links), &ReadOptions::default());
        assert_eq!(cases.unwrap().warnings().len(), expected);
    }
}
