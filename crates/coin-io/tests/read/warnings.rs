//! Readings that are allowed but doubtful, and files that other programs write.

use coin_core::Plan;
use coin_io::{ReadOptions, Source, read_cases, read_plan};

use crate::{all_give, all_refused, holdings, only, read, worded};

pub(crate) fn warnings(seats: &str, options: &str, other: &str) -> String {
    read(seats, options, other)
        .unwrap()
        .warnings()
        .iter()
        .map(worded)
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn each_warning_names_what_settles_it() {
    let cases = [
        (
            "holding,lat,lon\n4,50,8\n0,51,8",
            "",
            "",
            "--distance geo",
            &["shape=ring", "distance=geo"][..],
        ),
        ("holding,latitude,lng\n4,50,8\n0,51,8", "", "", "--distance geo", &["distance=geo"]),
        ("2 0", "links", "from,to,cost\n1,2,9\n2,1,1", "--one-way", &["one-way", "two-way"]),
        (
            "2 0",
            "links",
            "from,to,km\n1,2,7",
            "--column cost=km",
            &["column=cost=km", "column=cost=", "cost=1"],
        ),
        ("2 0", "links", "from,to,capacity\n1,2,7", "--column limit=capacity", &["column=limit="]),
        ("SKU,holding\nHat,4\nBoot,0", "", "", "--by SKU", &["by=sku", "column=name=sku"]),
        ("2 0", "links", "from,to,cost\n1,2,0.30000000000000004", "--round", &["round=3"]),
        ("2 0", "cost=0.30000000000000004", "", "--round", &["round=9"]),
        (
            "2 0",
            "links",
            "from,to,cost\n1,2,850\n1,2,2.400",
            "--decimal comma",
            &["decimal=point", "decimal=comma"],
        ),
        (
            "holding,lat,lon\n4,-74,40.7\n0,-73.9,40.8",
            "distance=geo",
            "",
            "swapped",
            &["column=lat=lat"],
        ),
        (
            "holding,lat,lon\n3,50,8\n0,0,0\n0,51,8",
            "distance=geo",
            "",
            "line 3 stands at 0, 0",
            &[],
        ),
        ("sku,name,holding\nhat,A,1\nHat,B,1", "by=sku", "", "\"hat\" and \"Hat\" look alike", &[]),
        ("holding\ttarget\n1\t3\t\n2\t2\t\n3\t1\t\n", "", "", "counts 1, 2, 3", &[]),
    ];
    for (seats, options, other, words, settlers) in cases {
        let said = warnings(seats, options, other);
        assert!(said.contains(words) && !said.contains('\n'), "{seats:?} {other:?}: {said}");
        for settler in settlers {
            assert_eq!(warnings(seats, &format!("{options} {settler}"), other), "", "{settler}");
        }
    }
}

#[test]
fn clean_input_gets_no_warning() {
    assert_eq!(warnings("name,bikes\nA,4\nB,0", "", ""), "");
    assert_eq!(warnings("0 0 6", "links", "id,from,to\n7,1,2\n9,2,3\n8,1,2"), "");
    assert_eq!(warnings("0 0 6", "links", "from,to,cost\n1,2,850\n2,3,2.400\n1,3,0.5"), "");
    assert_eq!(warnings("2 0", "links", "from,to,cost,cost_back\n1,2,9,\n2,1,1,"), "");
    let guessed = read("name,region\nA,4\nB,0", "", "").unwrap();
    assert_eq!(guessed.notes(), ["seats: the column \"region\" was taken for the holdings"]);
}

#[test]
fn a_link_run_backwards_shows_in_the_plan() {
    let said = |holdings, options, flow| {
        let case = read(holdings, options, "from,to\n1,2").unwrap().single().unwrap();
        let plan = Plan::from_flows(case.instance().unwrap(), vec![flow], vec![0, 0]).unwrap();
        case.warnings(&plan).iter().map(worded).collect::<String>()
    };
    assert!(said("0 2", "links", -1).contains("from \"2\" to \"1\"; add --one-way"));
    assert_eq!(said("0 2", "links two-way", -1), "");
    assert_eq!(said("2 0", "links", 1), "");
}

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
        (",0,1\n0,9,1\n1,0,1\n2,0,1", "could be the holdings"),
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
    assert_eq!(holdings("holding,share\n\"3,000\",\"0,5\""), Ok(vec![3000]));
    assert_eq!(holdings("holding;lat;lon\n1,200;50,5;8"), Ok(vec![1200]));
    let named = only(read("holding\n3.000\n500", "decimal=comma", ""));
    assert_eq!(named.unwrap().holdings(), [3000, 500]);
    assert!(warnings("name,holding\nA,3.000\nB,501", "", "").contains("--decimal comma"));
}

#[test]
fn a_very_wide_header_is_found() {
    let header: String = (0..12_000).map(|column| format!("c{column},")).collect();
    let rows: String = [4, 0].map(|holding| format!("{}{holding}\n", "x,".repeat(12_000))).concat();
    assert_eq!(holdings(format!("{header}holding\n{rows}")), Ok(vec![4, 0]));
}

#[test]
fn encodings_as_python_spells_them() {
    let last_name = |bytes: &[u8], encoding: &str| {
        let source = Source::bytes("seats", bytes).with_encoding(encoding).unwrap();
        let case = read_cases(source, None, &ReadOptions::default()).unwrap().single().unwrap();
        let seats = case.instance().unwrap();
        seats.seat_name(seats.seat_count() - 1).into_owned()
    };
    for name in [
        "euc_kr",
        "utf_8",
        "utf_8_sig",
        "iso8859_2",
        "shift_jis",
        "mac_roman",
        "latin_1",
        "koi8_r",
        "euc_jp",
    ] {
        assert_eq!(last_name(b"name,holding\nA,4", name), "A");
    }
    let units = || "name,holding\n王五,4\n".encode_utf16();
    assert_eq!(
        last_name(&units().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), "utf-16"),
        "王五"
    );
    assert_eq!(
        last_name(&units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "utf_16"),
        "王五"
    );
    let ascii: String = (0..10_000).map(|seat| format!("seat {seat},0\n")).collect();
    assert_eq!(last_name(format!("name,holding\n{ascii}Köln,0").as_bytes(), "cp1252"), "Köln");
}

#[test]
fn a_plan_may_have_been_through_a_spreadsheet() {
    let seats = only(read("name,holding\n007,1\n08,1\n8.0,1\nx;=1+1;,1\n=a;=b,1", "", "")).unwrap();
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
