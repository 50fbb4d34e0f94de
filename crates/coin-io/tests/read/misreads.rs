//! Tables that could be answered as another question than was asked.

use coin_core::{Transfer, verify};
use coin_io::{Source, read_plan};

use crate::{all_refused, only, read, worded};

const ABC: &str = "name,holding\nA,0\nB,1\nC,2";
const TABLEAU: &str = ",N,S,Supply\nM,4,6,30\nD,5,3,25\nDemand,20,15,";
const BY: &str = "by=sku column=name=store";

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
fn refusals_name_the_fix() {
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
