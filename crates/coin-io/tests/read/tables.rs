use coin_io::{Source, Spec, read_cases};

use crate::{all_give, all_refused, cases, holdings, instance};

fn names(text: &str) -> Result<Vec<String>, String> {
    let seats = instance(text, None, "explore shape=ring")?;
    Ok((0..seats.seat_count()).map(|seat| seats.seat_name(seat).into_owned()).collect())
}

#[test]
fn separators_titles_and_extra_lines() {
    let texts = [
        "name,holding\nA,9\nB,8\n",
        " Name ; HOLDING \r\nA;9\r\n;\r\nB;8,0\r\n",
        "name\tholding\rA\t9\rB\t8\x1a",
        "name|holding\nA|9\nB|8",
        "name，holding\nA,９\nB，8",
        "name holding\nA 9\nB 8",
        "name      holding\nMain St   9\nB         8",
        "| name | holding |\n|---|--:|\n| A | 9 |\n| B | 8 |\n",
        " name | holding\n------+------\n A | 9\n B | 8\n(2 rows)\n",
        "Stock on 3 May\n\nname\tholding\nA\t9\nB\t8\n",
        "2024\nWeek: 3,,\n,,\nname,holding,\nA,9,\nB,8,\n,,\n",
        "sep=;\nname;holding\nA;9\nB;8",
        "# name, holding\n# Source: x\nname,holding\nA,9\n# next\nB,8",
        "```csv\nname,holding\nA,9\nB,8\n```",
        "\"name\", \"holding\"\n\"A\", \"9\"\n\"B\" ,\"8\" \n",
        "name,holding\n,(coins)\nA,9\nB,8",
        "Seats,Values\nname,holding\nA,9\nB,8",
        "name,holding\nA,9\nB,8\nTotal,17\n",
        "name,holding\nA,9\nname,holding\nB,8",
        "name,holding\nA,9\nB,8\n\nSource: the depot",
        "holding,name,note\n9,A\n8,B,x",
        "coins\n9\n8\n",
        "x\n9\n8",
        "name,holding,docks\nA,9,120,\nB,8,150,",
        "number of coins\n9\n\n8",
        "Stock on 3 May\n\ncoins\n9\n8",
        "holding (coins)\n9\n8",
        "数量\n9\n8",
        "站点,数量\n甲,9\n乙,8\n合计,17",
        "station,bikes\nMax,9\nx,8",
        "Week: 3\n\nstation;bikes\nA;9\nB;8",
        "station name\tbikes\nMain St\t9\nB St\t8",
        ",name,bikes\n0,A,9\n1,B,8",
        "Unnamed: 0,name,bikes\n0,A,9\n1,B,8",
        "#,name,bikes\n1,A,9\n2,B,8",
        "name,2024\nA,9\nB,8",
        "\"name\" \"bikes\"\n\"1\" \"A\" 9\n\"2\" \"B\" 8",
        "  name  bikes\n0    A      9\n1    B      8\n\n[2 rows x 2 columns]",
        "name,bikes,lat,lon\nA,9,1.5,2\nB,8,1,2",
        "name,holding\nA,9.000\nB,8.0E+00",
        "name,holding\n#1,9\n\"# 2\",8",
        "2024-05-03\nstation,bikes\nA,9\nB,8",
        "name,holding\n--,9\n(B),8",
        "station,bikes\nA,9\nholding,8",
        "name,holding\n,coins\nA,9\nB,8",
    ];
    all_give(&texts, vec![9, 8], |text| holdings(text));
}

#[test]
fn names_stay_as_written() {
    let text = "holding,name\n1,\"Zoë, Jr.\"\n2, 李雷 \n3,\"say \"\"hi\"\"\"\n4,007\n5,\"two\nlines\"\n6,\"Big\" Joe\n7,=1+1";
    assert_eq!(
        names(text).unwrap(),
        ["Zoë, Jr.", "李雷", "say \"hi\"", "007", "two\nlines", "\"Big\" Joe", "=1+1"]
    );
    let source =
        Source::bytes("seats", b"name,holding\n\xd5\xc5\xc8\xfd,9").with_encoding("gbk").unwrap();
    let case = read_cases(source, None, &Spec::default()).unwrap().single().unwrap();
    assert_eq!(case.instance().unwrap().seat_name(0), "张三");
    assert!(
        holdings(b"name,holding\n\xd5\xc5\xc8\xfd,9").unwrap_err().contains("line 2, column 1")
    );
}

#[test]
fn thousands_where_only_one_reading_is_possible() {
    let texts = [
        "name,holding\nA,\"1,200\"\nB,\"3,000\"",
        "name;holding\nA;1.200\nB;3.000",
        "name;holding\nA;1 200\nB;3\u{a0}000",
        "name;holding\nA;1.200,00\nB;3.000",
        "name\tholding\nA\t1,200\nB\t3,000",
        "name;holding\nA;1'200\nB;3000,000",
        "coins\n1,200\n3,000",
    ];
    all_give(&texts, vec![1200, 3000], |text| holdings(text));
    assert_eq!(holdings("holding;share\n5.000;0,5"), Ok(vec![5000]));
}

#[test]
fn doubtful_tables_are_refused_with_their_place() {
    let cases = [
        ("name,holding\nAda,9\nBo,\nCy,3\n", "line 3, column 4: the holding of this row is empty"),
        ("name,holding\nAda,9\nBo\n", "line 3"),
        ("name,holding\nAda,9\n,3", "line 3, column 1: this seat has no name"),
        ("name,holding\nAda,9\n Ada ,3\n", "line 3, column 2: the seat \"Ada\" is on line 2"),
        ("name,red,blue\nA,9,9\nB,3,9\n", "--column holding=red"),
        ("name,bikes,docks\nA,9,9\nB,n/a,9\n", "--where bikes!=n/a"),
        ("name,holding,Holding\nA,1,2", "two columns"),
        ("name,holding\n", "no row follows"),
        ("name,colour\nA,red", "\"holding\""),
        ("A,9\nB,8\nC,7", "no header"),
        ("A,9\nB,lots\nC,7", "no header"),
        ("station,bikes\nA,lots\nB,8\nC,7", "\"lots\""),
        ("station,bikes\nA,\nB,8\nC,7", "empty"),
        ("name,holding,x,y\nA,,,\nB,8,1,1", "empty"),
        ("bikes,name,note\n,A,\n8,B,", "empty"),
        ("name,holding\nA,1,200\nB,3", "line 2, column 1: this row has 3 cells"),
        ("name,holding,note\nA,1,200,\nB,2,", "4 cells"),
        ("name,holding\nSum,9\nB,9", "a total or a seat"),
        ("Stock\ncoins\n9\n8", "if it is a title"),
        ("name,holding\nA,1.200", "--decimal point"),
        ("name;holding\nA;4.000\nB;2", "thousands separator"),
        ("name,holding\nA,#N/A", "\"#N/A\""),
        ("coins\n9\n#REF!\n8", "\"#REF!\""),
        ("name,holding\nA,(5)", "not a number"),
        ("name,holding\nA,9\n\"B,8\nC,1", "line 3, column 1: this quote is never closed"),
        ("name,holding\nA,9\nB,8\nTotal,20", "add up to 17"),
        ("name,holding\nA,9\n# B,8", "comment or a seat"),
        ("station,bikes\nA,9\nB,8\n,17", "--where station!="),
        ("name holding min\nA 9 1\nB 8\nC 1 1", "2 cells"),
        ("holding,min,max\n1,0,5\n1,3,2", "line 3, column 1: the min 3 is above the max 2"),
        ("holding,capacity\n1,-1", "is negative"),
        ("holding,share\n1,-1", "is negative"),
        ("holding,target,share\n1,1,1", "the target column and the share column"),
        ("holding,target,max\n1,1,1", "the max column and the target column"),
    ];
    all_refused(&cases, |text| holdings(text));
}

#[test]
fn columns_are_mapped_switched_off_and_reported() {
    let text = "Stock\nname,bikes,docks,target,note,lat,lon\nA,4,10,1,x,44.5,-93.25\nB,0,30,3,y,45,\"-93,5\"\nTotal,4,40,4,,,";
    let options = "column=holding=Bikes column=share=docks column=capacity=docks column=target= \
        shape=ring";
    let cases = cases(text, None, options).unwrap();
    let notes = [
        "seats: the header is on line 2, and all above it was skipped",
        "seats: line 5 was skipped as a row of totals",
        "seats: unused columns \"target\", \"note\"",
    ];
    assert_eq!(crate::notes(&cases), notes);
    let case = cases.single().unwrap();
    let roles = "name, holding=bikes, share=docks, capacity=docks, lon, lat";
    assert_eq!(case.description(), format!("2 seats on a ring, from a table ({roles})"));
    assert_eq!(case.coordinates().unwrap().points(), [[-93.25, 44.5], [-93.5, 45.0]]);
    let seats = case.instance().unwrap();
    assert_eq!((seats.lowest(0), seats.lowest(1), seats.capacity(1)), (1, 3, Some(30)));
    assert!(
        instance("name,holding\nA,1", None, options)
            .unwrap_err()
            .contains("no column is called \"Bikes\"")
    );
    assert!(instance(text, None, "column=colour=x").unwrap_err().contains("not a role"));
}

#[test]
fn empty_bounds_and_bad_coordinates() {
    let cases =
        cases("holding,min,max,capacity,x,y\n4,,3,,0,0\n0,1,,inf,n/a,1", None, "shape=ring")
            .unwrap();
    assert!(crate::notes(&cases)[0].contains("a picture will use no coordinates"));
    let case = cases.single().unwrap();
    let seats = case.instance().unwrap();
    assert_eq!(
        [0, 1].map(|seat| (seats.lowest(seat), seats.highest(seat))),
        [(0, Some(3)), (1, None)]
    );
    assert!(!seats.has_capacities() && case.coordinates().is_none());
}

/// The ends, costs and limit of each link, then the decimal places of the costs.
fn links(seats: &str, links: &str, options: &str) -> Result<String, String> {
    let graph = instance(seats, Some(links), options)?;
    let show = |value: Option<u64>| value.map_or("-".into(), |value| value.to_string());
    let links = graph.links().map(|link| {
        format!(
            "{}>{} {} {} {}; ",
            link.from(),
            link.to(),
            show(link.cost()),
            show(link.cost_back()),
            show(link.limit())
        )
    });
    Ok(format!("{}{}", links.collect::<String>(), graph.topology().cost_decimals()))
}

#[test]
fn links_have_exact_costs() {
    let read = |text: &str| links("4 0", text, "");
    let texts = [
        "from,to,cost\n1,2,1200\n2,1,0.25",
        "From;To;Cost\n1;2;1.200\n2;1;0,25",
        "to from cost\n2 1 1.2e3\n1.0 2.0 .250",
        "from,to,cost\n1,2,\"1,200\"\n2,1,0.25\nTotal,,1200.25",
        ",from,to,cost\n0,1,2,1200\n1,2,1,0.25",
    ];
    all_give(&texts, "0>1 120000 - -; 1>0 25 - -; 2".into(), read);
    let full = "from,to,cost,Cost Back,limit\n1,2,1,0.5,\n1,2,2,,0";
    assert_eq!(read(full).unwrap(), "0>1 10 5 -; 0>1 20 20 0; 1");
    assert_eq!(links("4 0", full, "one-way").unwrap(), "0>1 1 - -; 0>1 2 - 0; 0");
    let mixed = "from,to,cost\n1,2,0.25\n1,2,3.5\n1,2,7\n1,2,0.05\n1,2,1.250\n1,2,2.500";
    let costs = [25, 350, 700, 5, 125, 250].map(|cost| format!("0>1 {cost} {cost} -; "));
    assert_eq!(read(mixed).unwrap(), costs.concat() + "2");
    all_refused(&[("from,to,cost\n1,2,0.25\n1,2,1.-5", "not a number")], read);
    assert_eq!(read("from,to\n").unwrap(), "0");
    assert_eq!(read("from,to,cost\n1,2,1.125").unwrap(), "0>1 1125 1125 -; 3");
    let cases = [
        ("from,to\n1,77", "links, line 2, column 3: there is no seat \"77\""),
        ("from,to\n0,2", "no seat \"2\"; this table counts from 0"),
        ("from,to\nA,B", "--column name="),
        ("from,to,cost\n1,2,-1", "is negative"),
        ("from,to,cost\n1,2,", "empty"),
        ("from;to;cost\n1;2;1,200", "thousands"),
        ("from;to;cost\n1;2;1.200", "thousands"),
        ("from,to,cost\n1,2,9000000000000000000\n1,2,0.5", "would be rounded away"),
        ("from,to\n1,2,5\n2,1,7", "3 cells"),
        ("a,b\n1,2", "--column from=HEADER"),
        ("1,2\n2,1", "no header"),
        ("", "empty"),
    ];
    all_refused(&cases, read);
}

#[test]
fn only_names_refer_to_named_seats() {
    let read = |text: &str| links("name,holding\n2,4\n1,0\nCafé d'Or,2", text, "");
    assert_eq!(read("from,to\n1,2\n Cafe\u{301}\u{a0}d’Or ,1").unwrap(), "1>0 1 1 -; 2>1 1 1 -; 0");
    all_refused(
        &[
            ("from,to\n1,3", "use the names"),
            ("from,to\n1,café d'or", "the nearest is \"Café d'Or\""),
        ],
        read,
    );
}

#[test]
fn totals_labels_and_gaps_never_become_holdings() {
    all_refused(
        &[
            ("name;stock\nA;4\nB;0\nC;2\nTotal général;6", "line 5"),
            ("name,stock\nA,4\nB,2\nAll,6", "may be a total"),
            ("站点,数量\n甲,4\n乙,2\n合 计,6", "may be a total"),
            ("name,stock\nA,4\nNorth Total,4\nB,2\nSouth Total,2\nGrand Total,6", "line 6"),
            ("name,stock\nA,4\nNorth Total,4\nB,2\nSouth Total,2", "line 3"),
            ("id,name,stock\n101,A,4 pcs\n102,B,0 pcs", "\"4 pcs\" is not a number"),
            ("stock\n4\n\"\"\n2", "line 3"),
            ("1 200\n600\n300", "--layout list"),
            ("name,holding,target\nA,4,25%\nB,0,75%", "percentage"),
        ],
        |text| holdings(text),
    );
    all_give(
        &["name,stock\nTotal Wine,1\nHall,200\nMall,300", "1 200\n300"],
        vec![1, 200, 300],
        |text| holdings(text),
    );
    let notes = |text| crate::notes(&cases(text, None, "").unwrap()).join("\n");
    assert!(notes("stock\n4\n\n2\n").contains("line 3 was skipped"));
}

#[test]
fn links_by_number_are_refused_where_identifiers_would_differ() {
    let (seats, links) = ("id,holding\n3,4\n1,0\n2,2", Some("from,to\n3,1\n1,2"));
    let first_sender =
        |seats, options: String| instance(seats, links, &options).map(|i| i.link(0).from());
    let with_name = |header| format!("column=name={header}");
    assert!(first_sender(seats, String::new()).unwrap_err().contains("--column name="));
    assert_eq!(first_sender(seats, with_name("id")), Ok(0));
    assert_eq!(first_sender(seats, with_name("")), Ok(2));
    assert_eq!(first_sender("id,holding\n1,4\n2,0\n3,2", String::new()), Ok(2));
}

#[test]
fn plain_rows_of_links_read_like_any_others() {
    let topology = |links: &str| {
        instance("3 0 0", Some(links), "").map(|read| read.links().collect::<Vec<_>>())
    };
    for last in ["3,1,0.5,9", "3,1,7,", "0,1,7,9", "3,4,7,9", "3,1,-7,9", "3,1,7,9,9"] {
        let rows =
            |space: &str| format!("from,to,cost,limit\n1,2,5,4{space}\r\n2,1,06,4\n{last}\n");
        assert_eq!(topology(&rows("")), topology(&rows(" ")), "{last}");
    }
    assert_eq!(
        topology("to,from,cost\n1,2,5\n2,3,0.5\n").unwrap()[0],
        coin_core::Link::new(1, 0, 50)
    );
}
