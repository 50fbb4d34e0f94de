use coin_core::{Instance, Names, Plan, Topology, Transfer, verify};
use coin_io::{Format, PlanOptions, Source, StoredPlan, read_plan, write_plan};

use crate::{all_give, all_refused};

fn ring() -> Instance<'static> {
    let topology =
        Topology::ring(4).unwrap().with_costs(vec![5]).unwrap().with_cost_decimals(1).unwrap();
    Instance::new(topology, vec![4, 0, 2, 2]).unwrap()
}

fn read(text: &str) -> Result<StoredPlan, String> {
    read_plan(Source::bytes("plan", text), &ring()).map_err(|error| error.to_string())
}

#[test]
fn transfers_from_any_source() {
    let transfers = |text: &str| read(text).map(|plan| plan.transfers().to_vec());
    let texts = [
        r#"{"transfers":[{"from":"1","to":"2","amount":2}]}"#,
        r#"{"version":1,"x":{},"transfers":[{"to":2,"from":1,"amount":2.0,"link":null,"by":"van"}]}"#,
        "// saved\n```json\n[{\"from\":\"\\u0031\",\n\"to\":\"2\",\"amount\":\"2\"}]\n```\n",
        "from,to,amount\n1,2,2\n",
        "\u{feff}Plan\r\n\r\nAmount;Van;To;From;Link\r\n2,0;blue;2;1;\r\n",
    ];
    all_give(&texts, vec![Transfer::new(0, 1, 2)], transfers);
    let linked = [
        r#"{"transfers":[{"from":"1","to":"2","amount":2,"link":1}]}"#,
        "from,to,amount,link\n1,2,2,1",
    ];
    all_give(&linked, vec![Transfer::new(0, 1, 2).with_link(0)], transfers);
    all_give(&["from,to,amount,link\n", r#"{"transfers":[]}"#], vec![], transfers);
}

#[test]
fn prices_are_exact_or_absent() {
    let prices =
        |list| read(&format!(r#"{{"transfers":[],"prices":{list}}}"#)).unwrap().prices(&ring());
    assert_eq!(
        prices("[0,0.5,-1e1,9007199254740993.1]"),
        Some(vec![0, 5, -100, 90071992547409931])
    );
    for unusable in ["[0,0.55,0,0]", "[0,0,0]", "[0,null,0,0]", "[1e99,0,0,0]", "null", "\"none\""]
    {
        assert_eq!(prices(unusable), None, "{unusable}");
    }
}

#[test]
fn bad_plans_are_refused() {
    let deep = "[".repeat(100_000);
    let cases = [
        (r#"{"version":3,"transfers":7}"#, "column 12: the plan has version \"3\""),
        (r#"{"status":"infeasible"}"#, "no list of \"transfers\""),
        (
            "{\"transfers\":[\n{\"from\":\"9\",\"to\":\"2\",\"amount\":2}]}",
            "line 2, column 9: there is no seat \"9\"",
        ),
        (r#"{"transfers":[{"from":"1","to":"2"}]}"#, "missing field `amount`"),
        (r#"{"transfers":[{"from":"1","to":"2","amount":-2}]}"#, "negative"),
        (r#"{"transfers":[{"from":"1","to":"2","amount":1.5}]}"#, "not a whole"),
        (r#"{"transfers":[{"from":"1","to":"2","amount":2,"link":0}]}"#, "no link 0"),
        ("{\"transfers\":[]}\n{\"transfers\":[]}", "line 2, column 1"),
        (&deep, "not a plan"),
        ("from,to,amount,path\n1,2,2,1 > 2", "routes"),
        ("from,to\n1,2", "\"amount\""),
        ("", "empty"),
        ("from,to,amount\n1,5,2", "line 2, column 3"),
        ("from,to,amount,link\n1,2,2,0", "line 2"),
        ("case,from,to,amount\n1,1,2,2\n2,1,2,2", "several cases"),
    ];
    all_refused(&cases, read);
}

#[test]
fn our_own_plans_read_back_whatever_the_names() {
    let names = [
        "=1+1",
        "'=1+1",
        "''=1+1",
        "\x1b[31m",
        r"\u{1b}[31m",
        "@SUM(A1)",
        "-5",
        "a,\"b\"",
        "two\r\nlines",
        "# 1",
        "#",
        "Total",
        "from",
        "to",
        "2",
        "1",
        "a;b\tc",
        "```",
        "(3 rows)",
        "---",
        "张三",
        "sep=;",
        "{",
        "x",
    ];
    for first in 0..names.len() {
        let names: Names = names.iter().cycle().skip(first).take(names.len()).collect();
        let seats = names.len();
        let holdings: Vec<i64> =
            (0..seats).map(|seat| if seat == 0 { seats as i64 } else { 0 }).collect();
        let line = Instance::builder(Topology::line(seats).unwrap(), holdings)
            .with_names(names)
            .build()
            .unwrap();
        let plan: Plan = coin_greedy::tree(&line).unwrap();
        for format in [Format::Csv, Format::Json] {
            let mut text = Vec::new();
            write_plan(&mut text, &plan, &PlanOptions::default().with_format(format)).unwrap();
            // The seats may have been in another encoding, but our plans are in UTF-8.
            let stored =
                read_plan(Source::bytes("plan", &text).with_encoding("gbk").unwrap(), &line)
                    .unwrap();
            assert_eq!(stored.transfers(), plan.transfers().collect::<Vec<_>>());
            let verdict =
                verify(&line, stored.transfers().iter().copied(), stored.prices(&line).as_deref())
                    .unwrap();
            assert_eq!(verdict.is_proved(), format == Format::Json);
        }
    }
}
