//! `coin verify`: each verdict, and the plans that users may have stored.

use insta::assert_snapshot;

use crate::support::{Folder, repository, transcript};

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
fn a_false_stated_cost_gets_a_warning() {
    let verify = |cost: &str, options: &str| {
        let plan = format!(r#"{{"cost":{cost},"transfers":[{{"from":1,"to":2,"amount":2}}]}}"#);
        Folder::new().with("plan", plan).coin(&format!("verify plan 4 0 2 2 --cost 0.15 {options}"))
    };
    let run = verify("2", "");
    assert_eq!(run.status, Some(0));
    assert!(
        run.stderr.starts_with("warning: the plan says that it costs 2, but here it costs 0.3")
    );
    assert_eq!(verify("2", "--strict").status, Some(2));
    for harmless in ["0.30", "0.30000000000000004", "null", "[1]"] {
        assert_eq!(verify(harmless, "--strict").status, Some(0), "{harmless}");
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
    let stored = repository().join("crates/coin-cli/tests/stored/v1");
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
