//! Tables from workbooks, JSON, joins and memory.

use std::io::{Cursor, Write};

use coin_io::{Column, Input, ReadOptions, Source, Value, read_plan};

use crate::{all_give, all_refused, holdings, only, pair_costs, read, worded};

const BOOKS: [&str; 4] =
    ["openpyxl.xlsx", "libreoffice.xlsx", "libreoffice.xls", "libreoffice.ods"];

fn sheet(book: &str, name: &str) -> Source<'static> {
    Source::open(format!("{}/tests/read/workbooks/{book}{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn instance(input: Input) -> Result<coin_core::Instance<'static>, String> {
    only(input.cases(&ReadOptions::default()).map_err(|error| worded(&error.message())))
}

#[test]
fn workbooks_that_other_programs_wrote() {
    for book in BOOKS {
        let seats = |name| Input::new(sheet(book, name));
        let linked = instance(seats("#stock").with_links(sheet(book, "#Roads"))).unwrap();
        assert_eq!((linked.holdings(), &*linked.seat_name(1)), (&[6, 3, 0][..], "007"));
        assert_eq!(
            linked.links().map(|link| link.cost()).collect::<Vec<_>>(),
            [Some(300), Some(1125)]
        );
        let plan = read_plan(sheet(book, ""), &linked).unwrap();
        assert_eq!(plan.transfers(), [coin_core::Transfer::new(0, 1, 3)]);
        let costs = instance(seats("#Stock").with_matrix(sheet(book, "#Matrix"))).map(pair_costs);
        assert_eq!(costs.unwrap(), "2 9; 2 3; 9 3");
        assert_eq!(instance(seats("#Tableau")).unwrap().holdings(), [30, 25, 0, 0]);
        assert_eq!(instance(seats("#List")).unwrap().holdings(), [9, 0, 3]);
        let wrong = [
            ("", "the sheets \"Stock\", \"Roads\""),
            ("#Stok", "use one of \"Stock\""),
            ("#Date", "Date!B2: the holding \"2024-05-03"),
            ("#Error", "Error!B3: "),
        ];
        all_refused(&wrong, |name| instance(Input::new(sheet(book, name))));
        match instance(seats("#Formulas")) {
            Ok(seats) => assert_eq!(seats.capacity(0), Some(4)),
            Err(error) => assert!(
                book == BOOKS[0] && error.contains("Formulas!C2: this is a formula"),
                "{error}"
            ),
        }
    }
}

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_small_workbook_cannot_claim_much() {
    let repeated = |rows: u32, columns: u32, text: &str| {
        let content = format!(
            r#"<table:table table:name="A"><table:table-row table:number-rows-repeated="{rows}">
            <table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">
            <text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"#
        );
        holdings(archive(&[("content.xml", &content)])).unwrap_err()
    };
    assert!(repeated(1_000_000, 90, "x").contains("cells, the limit"));
    assert!(repeated(1_000_000, 1, &"x".repeat(1000)).contains("MiB, the limit"));

    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, "holding").unwrap().write(1_000_000, 90, 1).unwrap();
    let mut bytes = book.save_to_buffer().unwrap();
    assert!(holdings(&bytes).unwrap_err().contains("cells, the limit"));
    assert!(holdings(&bytes[..400]).unwrap_err().contains("cannot be read"));
    // The unpacked size of a part, in the archive's directory.
    let entry = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&4_000_000_000_u32.to_le_bytes());
    assert!(holdings(&bytes).unwrap_err().contains("MiB, the limit"));
    assert!(holdings(archive(&[("a.csv", "4 0")])).unwrap_err().contains("unpack it"));
}

#[test]
fn tables_in_json() {
    let texts = [
        r#"[{"name":"A","holding":9},{"holding":"8","name":"B","more":[1,{"a":2}]}]"#,
        r#"{"at":5,"tags":["x"],"data":{"seats":[{"id":"A","bikes":9.000},{"id":"B","bikes":8e0}]}}"#,
        "{\"name\":\"A\",\"holding\":9}\r\n{\"name\":\"B\",\"holding\":8}\r\n",
        r#"[{"name":"A","stock":{"bikes":9}},{"name":"B","stock":{"bikes":8}}]"#,
        r#"{"holdings":[9,8]}"#,
        "```json\n// stock\n[{\"holding\":9},{\"holding\":8}]\n```",
    ];
    all_give(&texts, vec![9, 8], |text| holdings(text));
    let (deep, endless) = (r#"{"a":"#.repeat(5000), r#"[{"a":"#.repeat(100_000));
    let deep = format!("[{deep}1{}]", "}".repeat(5000));
    let wrong = [
        (
            r#"[{"name":"A","holding":9},{"name":"B","holding":null}]"#,
            "object 2, field \"holding\": the holding of this row is empty",
        ),
        (r#"[{"holding":9},{}]"#, "object 2"),
        (r#"[{"holding":9,"holding":8}]"#, "twice"),
        (r#"[{"holding":9},7]"#, "not like the other rows"),
        (r#"{"nodes":[{"holding":9}],"links":[{"from":1}]}"#, "FILE#nodes"),
        ("[{\"holding\":9},\n{\"holding\" 8}]", "line 2"),
        (&deep, "nested more than 32 deep"),
        (&endless, "broken"),
    ];
    all_refused(&wrong, |text| holdings(text));
    let graph =
        r#"{"nodes":[{"holding":2},{"holding":0}],"links":[{"source":0,"target":1,"cost":1.250}]}"#;
    let [seats, links] =
        ["nodes", "links"].map(|list| Source::bytes("graph", graph).with_sheet(list));
    assert_eq!(instance(Input::new(seats).with_links(links)).unwrap().link(0).cost(), Some(125));
}

#[test]
fn joins_match_on_names_and_keep_their_places() {
    let stock = "name,holding\nA,4\nB,0\nTotal,4";
    let joined = |other: &str| only(read(stock, "join distance=manhattan", other)).map(pair_costs);
    let places = ["name,x,y\nB,3,4\nZ,9,9\nA,0,0", "Shops\n\nx;y;Name\n0,5;0;A\n3;4,500;B"];
    all_give(&places, "7; 7".into(), joined);
    let wrong = [
        ("name,x,y\nA,0,0", "seats, line 3, column 1: \"B\" has no row in join"),
        ("name,x,y\nA,0,0\nB,1,far", "join, line 3, column 5: the y \"far\""),
        ("name,x,y\nA,0,0\nB,1,1\nA,2,2", "join, line 4, column 1: \"A\" is on line 2"),
        ("name,holding,x,y\nA,1,0,0\nB,1,1,1", "two columns"),
    ];
    all_refused(&wrong, joined);
    assert!(only(read("name,holding\nZoë,4", "join", "name,target\nZoe\u{308},4")).is_ok());
    let shared = only(read("shop,holding\n7,4\n5,0", "join", "shop,target\n5,3\n7,1")).unwrap();
    assert_eq!((&*shared.seat_name(0), shared.lowest(0)), ("7", 1));
}

#[test]
fn bike_feeds_need_no_mapping() {
    let information = r#"{"data":{"stations":[
        {"station_id":"b","name":[{"text":"Dock","language":"en"}],"lat":50.01,"lon":8,"capacity":5},
        {"station_id":"z","name":"Closed","lat":50,"lon":9},
        {"station_id":"a","name":"Mill","lat":50,"lon":8}]}}"#;
    for field in ["num_bikes_available", "num_vehicles_available"] {
        let station = |id, bikes| {
            format!(r#"{{"station_id":"{id}","{field}":{bikes},"num_docks_available":3}}"#)
        };
        let stations = [station("a", 4), station("new", 1), station("b", 0)].join(",");
        let status = format!(r#"{{"ttl":10,"data":{{"stations":[{stations}]}}}}"#);
        let cases = read(&status, "join distance=geo", information).unwrap();
        let notes = crate::notes(&cases).join("\n");
        assert!(notes.contains("has: \"new\"") && notes.contains("has: \"z\""), "{notes}");
        let seats = only(Ok(cases)).unwrap();
        assert_eq!(
            (seats.holdings(), &*seats.seat_name(1), seats.capacity(1)),
            (&[4, 0][..], "b", Some(3))
        );
        let named = only(read(&status, "join distance=geo column=name=name", information)).unwrap();
        assert_eq!(named.seat_name(1), "Dock");
    }
}

#[test]
fn tables_in_memory() {
    let frame = |holdings: Vec<f64>| {
        let names = Column::Values(vec![Value::Text("A".into()), Value::Float(12.0)]);
        let columns = [
            ("name", names),
            ("holding", Column::Floats(holdings.into())),
            ("capacity", Column::Floats(vec![f64::NAN, f64::INFINITY].into())),
        ];
        Input::new(Source::columns("frame", columns).unwrap())
    };
    let seats = instance(frame(vec![4.0, 0.0])).unwrap();
    assert_eq!(
        (seats.holdings(), &*seats.seat_name(1), seats.has_capacities()),
        (&[4, 0][..], "12", false)
    );
    assert_eq!(instance(frame(vec![4.25, 0.25])).unwrap().holdings(), [425, 25]);
    let error = instance(frame(vec![4.0, 1.0 / 3.0])).unwrap_err();
    assert!(error.starts_with("frame, row 1, column \"holding\": the holding \"0.33"), "{error}");

    let costs = |cells: Column<'static>| {
        instance(frame(vec![4.0, 0.0]).with_matrix(Source::grid("costs", 2, cells).unwrap()))
            .map(pair_costs)
    };
    assert_eq!(
        costs(Column::Floats(vec![0.0, 0.1 + 0.2, f64::INFINITY, 0.0].into())).unwrap(),
        "0.3; -"
    );
    assert_eq!(costs(Column::Singles(vec![0.0, 0.1, 1e-3, 0.0].into())).unwrap(), "0.1; 0.001");
    assert!(
        costs(Column::Integers(vec![0, 1, -1, 0].into())).unwrap_err().contains("row 1, column 0")
    );

    let whole = |values: &[i64]| Column::Integers(values.to_vec().into());
    let tableau = Source::tableau("t", whole(&[5]), whole(&[2, 3]), whole(&[7, 8])).unwrap();
    assert_eq!(instance(Input::new(tableau)).map(pair_costs).unwrap(), "7 8; - -; - -");
    assert!(Source::tableau("t", whole(&[5]), whole(&[2]), whole(&[7, 8])).is_err());
    assert!(Source::columns("t", [("a", whole(&[1])), ("b", whole(&[]))]).is_err());
}

#[test]
fn positions_in_memory_count_from_zero() {
    let whole = |values: &[i64]| Column::Integers(values.to_vec().into());
    let seats = || {
        Input::new(Source::grid("seats", 1, Column::Floats(vec![1.0, 1.0, 1.0].into())).unwrap())
    };
    let linked = |from, to| {
        let links = Source::columns("links", [("from", whole(&[from])), ("to", whole(&[to]))]);
        let solver = coin_io::least_cost(Default::default());
        instance(seats().with_links(links.unwrap()).with_solver(solver)).unwrap()
    };
    assert_eq!([linked(1, 2), linked(2, 3)].map(|seats| seats.link(0).from()), [1, 1]);
    let plan = [("from", 1), ("to", 2), ("amount", 1), ("link", 0)]
        .map(|(name, value)| (name, whole(&[value])));
    let plan = read_plan(Source::columns("plan", plan).unwrap(), &linked(1, 2)).unwrap();
    assert_eq!(plan.transfers(), [coin_core::Transfer::new(1, 2, 1).with_link(0)]);

    let masses = Source::grid("masses", 1, Column::Floats(vec![2.0, 1.0 / 3.0].into())).unwrap();
    assert!(
        instance(Input::new(masses))
            .unwrap_err()
            .starts_with("masses, position 1: the holding \"0.33")
    );
}
