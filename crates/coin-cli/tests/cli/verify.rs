//! `coin verify`: each verdict, and the plans that users may have stored.

use insta::assert_snapshot;

use crate::support::{Folder, coin_with_input, repository, transcript};

#[test]
fn verdicts() {
    let detour = r#"{"cost":2,"prices":[0,3,2,1],"transfers":[{"from":"1","to":"4","amount":2},
        {"from":"4","to":"3","amount":2},{"from":"3","to":"2","amount":2}]}"#;
    let proved = r#"{"transfers":[{"from":"1","to":"2","amount":2}],"prices":[0,1,0,0]}"#;
    let folder = Folder::new()
        .with("proved.json", proved)
        .with("best.csv", "from,to,amount\n1,2,2\n")
        .with("forged.json", detour)
        .with("early.csv", "from,to,amount\n2,3,1\n1,2,2\n3,2,1\n")
        .with("short.csv", "from,to,amount\n1,2,1\n");
    let plans = ["proved.json", "best.csv", "forged.json", "early.csv", "short.csv"];
    let both = |plan| format!("verify {plan} 4 0 2 2\nverify {plan} 4 0 2 2 --format json\n");
    let commands = plans.map(both).concat() + "verify best.csv 4 0 2 1 --format json";
    assert_snapshot!(transcript(&folder, &commands));
}

#[test]
fn what_solve_writes_verifies_and_routes_do_not() {
    let folder = Folder::new();
    for instance in ["0 9 0 --cost 0.5,2,1", "0 7 0 --goal near --shape complete", "0 4", "5"] {
        for (plan, format) in [("transfers", "json"), ("moves", "csv"), ("routes", "json")] {
            folder.coin(&format!("solve {instance} --plan {plan} --format {format} -o plan"));
            let run = folder.coin(&format!("verify plan {instance}"));
            assert_eq!(run.status, Some(0), "{instance} as {plan} in {format}: {run}");
        }
    }
    folder.coin("solve 0 4 --plan routes --format csv -o plan");
    assert_eq!(folder.coin("verify plan 0 4").status, Some(2));
}

#[test]
fn a_false_claim_is_misstated() {
    let status = |plan: &str| {
        let run = coin_with_input("verify - 4 0 2 2 --cost 0.15 --format json", plan);
        (run.json()["status"].as_str().unwrap().to_owned(), run.status)
    };
    let json = |claim| format!(r#"{{{claim},"transfers":[{{"from":1,"to":2,"amount":2}}]}}"#);
    let (misstated, optimal) = (("misstated".into(), Some(1)), ("optimal".into(), Some(0)));
    for claim in [
        r#""cost":2"#,
        r#""cost":0.31"#,
        r#""cost":1e400"#,
        r#""final":[8,0,0,0]"#,
        r#""final":[2,2,2]"#,
        r#""short":[0,1,0,0]"#,
        r#""shipments":[]"#,
        r#""shipments":[{"from":1,"to":2,"amount":2,"cost":0.2}]"#,
    ] {
        assert_eq!(status(&json(claim)), misstated, "{claim}");
    }
    for claim in
        [r#""cost":0.30"#, r#""cost":0.30000000000000004"#, r#""cost":null"#, r#""shipments":1"#]
    {
        assert_eq!(status(&json(claim)), optimal, "{claim}");
    }
    assert_eq!(status("from;to;amount;Unit cost;Cost\n1;2;2;0,15 €;0,30 €\n"), optimal);
    assert_eq!(status("from;to;amount;Unit cost;Cost\n1;2;2;0,1 €;0,30 €\n"), misstated);
}

#[test]
fn the_parts_of_a_cost_with_vehicles_are_checked() {
    for (vehicles, verdict) in [(10, "optimal"), (1, "misstated")] {
        let plan = format!(
            r#"{{"vehicle_cost":{vehicles},"transfers":[{{"from":1,"to":2,"amount":2}}]}}"#
        );
        let run = coin_with_input("verify - 4 0 --shape line --fixed 10 --format json", &plan);
        assert_eq!(run.json()["status"], verdict);
    }
}

#[test]
fn bare_lines_are_moves() {
    for (plan, status) in [
        ("1 2\n1 2\n", 0),
        ("2\r\n1 -> 2\r\n\r\n1 -> 2", 0),
        ("1,2,2", 0),
        ("1 2", 1),
        ("0", 1),
        ("3\n1 2\n1 2", 2),
        ("1 2\n1", 2),
        ("0 1\n0 1", 2),
    ] {
        let run = coin_with_input("verify - 4 0 2 2", plan);
        assert_eq!(run.status, Some(status), "{plan:?}: {run}");
    }
}

/// The files under `stored` are never changed or removed: they are the promise to users.
#[test]
fn stored_plans_and_instances_still_verify() {
    let stored = repository().join("crates/coin-cli/tests/stored/v1");
    let tables = "-i seats.csv --links links.csv --goal near";
    for (name, instance, cost) in [
        ("ring", "17 9 14 16 4", "11"),
        ("complete", "2 10 7 1 --shape complete", "7"),
        ("graph", tables, "4.5"),
    ] {
        for format in ["json", "csv"] {
            let mut command = Folder::new().command(&format!("verify {name}.{format} {instance}"));
            let output = command.args(["--format", "json"]).current_dir(&stored).output().unwrap();
            let expected = format!("{{\"status\":\"optimal\",\"cost\":{cost}}}\n");
            assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{name}.{format}");
        }
    }
}

/// Each line of `kinds.txt` has a plan's name, its verdict, and the options of its instance.
#[test]
fn stored_plans_of_every_later_kind_still_verify() {
    ["v1", "v2"].into_iter().for_each(verify_kinds);
}

fn verify_kinds(version: &str) {
    let stored = repository().join("crates/coin-cli/tests/stored").join(version);
    for line in std::fs::read_to_string(stored.join("kinds.txt")).unwrap().lines() {
        let [plan, verdict, instance] = line.split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let mut command = Folder::new().command(&format!("verify {plan} {instance} --strict"));
        let output = command.args(["--format", "json"]).current_dir(&stored).output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        assert_eq!(
            (output.status.code(), printed.replace('\n', "")),
            (Some(0), verdict.into()),
            "{plan}"
        );
    }
}
