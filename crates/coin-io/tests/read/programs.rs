//! Files that other programs write.

use coin_io::{Source, read_plan};

use crate::{all_give, all_refused, holdings, only, read};

#[test]
fn r_and_pandas() {
    let texts = [
        "holding\tnote\n1\t9\tx\n2\t0\t\n3\t3\tz\n",
        "\"name\" \"holding\"\n\"2\" \"B\" 9\n\"3\" \"C\" 0\n\"1\" \"A\" 3\n",
        "name holding\n1 A 9\n2 B 0\n3 C 3\n",
        "name,holding\n1,A,9\n2,B,0\n3,C,3\n",
        "\"x\"\n\"1\" 9\n\"2\" 0\n\"3\" 3\n",
        "\"stock\"\n\"Mill\" 9\n\"Dock\" 0\n\"Park\" 3\n",
        "holding\n1 9\n2 0\n3 3\n",
        "\t0\n0\t9\n1\t0\n2\t3\n",
        ",0\n0,9\n1,0\n2,3\n",
        ",0\nA,9\nB,0\nC,3\n",
        "name,holding,capacity\nNA,9,NA\nB,0,9\nC,3,NA",
    ];
    all_give(&texts, vec![9, 0, 3], |text| holdings(text));
    let doubtful = [
        ("name,holding\nA,NA\nB,1", "is empty"),
        ("holding,note\n1,200,x\n2,300,y", "3 cells"),
        ("\"name\",\"holding\"\n\"A\",1,200\n\"B\",2,300", "3 cells"),
        (",0,1\n0,9,1\n1,0,1\n2,0,1", "could be the holding"),
    ];
    all_refused(&doubtful, |text| holdings(text));
}

#[test]
fn commas_between_cells_do_not_imply_a_decimal_point() {
    let texts = [
        "name,holding,share\nA,3.000,\"0,5\"\nB,500,\"0,5\"",
        "name,holding,lat,lon\nA,3.000,\"50,5\",8\nB,500,50,8",
        "name\tholding\tshare\nA\t3.000\t0,5\nB\t500\t1",
    ];
    all_give(&texts, vec![3000, 500], |text| holdings(text));
    assert!(holdings("holding,share\n\"3,000\",\"0,5\"").unwrap_err().contains("--decimal"));
    assert_eq!(holdings("holding;lat;lon\n1,200;50,5;8"), Ok(vec![1200]));
    let named = only(read("holding\n3.000\n500", "decimal=comma", ""));
    assert_eq!(named.unwrap().holdings(), [3000, 500]);
    assert!(holdings("name,holding\nA,3.000\nB,501").unwrap_err().contains("--decimal comma"));
}

#[test]
fn a_very_wide_header_is_found() {
    let header: String = (0..12_000).map(|column| format!("c{column},")).collect();
    let rows: String = [4, 0].map(|holding| format!("{}{holding}\n", "x,".repeat(12_000))).concat();
    assert_eq!(holdings(format!("{header}holding\n{rows}")), Ok(vec![4, 0]));
}

#[test]
fn a_plan_may_have_been_through_a_spreadsheet() {
    let seats =
        only(read("name,holding\n007,1\n08,1\n8.0,1\nx;=1+1;,1\n=a;=b,1", "shape=ring", ""))
            .unwrap();
    let sender = |name: &str| {
        let plan = format!("from,to,amount\n{name},08,1");
        let plan =
            read_plan(Source::bytes("plan", &plan), &seats).map_err(|error| error.to_string())?;
        Ok(plan.transfers()[0].from())
    };
    all_give(&["7", "007"], 0, sender);
    all_give(&["x;'=1+1;", "x;=1+1;"], 3, sender);
    all_give(&["'=a;'=b", "'=a;=b", "=a;=b"], 4, sender);
    all_refused(&[("8", "no seat \"8\"")], sender);
}
