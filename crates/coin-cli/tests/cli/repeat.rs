use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, coin, coin_with_input};

#[test]
fn the_report_on_the_named_strategies() {
    assert_snapshot!(coin("repeat pair --payoffs 5,3,1,0 --discount 0.9"));
}

#[test]
fn a_single_point_in_json() {
    let command =
        "repeat pair --payoffs 4,3,1,0 --discount 1/4 --strategy tit-for-tat --format json";
    assert_snapshot!(coin(command));
}

#[test]
fn noise_and_strategies_by_their_chances() {
    let game = "repeat pair --benefit 3 --cost 1 --discount 0.9 --noise 0.01";
    let entries = "--strategy 1:1,1/3,1,1/3 --strategy grim --strategy grim";
    assert_snapshot!(coin(&format!("{game} {entries}")));
}

#[test]
fn keys_are_spelled_as_typed() {
    let command = "repeat pair --payoffs 5,3,1,0 --discount .5 --strategy 1.0:1,0,0,0 --strategy Grim --format json";
    assert_eq!(
        coin(command).json()["payoffs"]["1.0:1,0,0,0"],
        json!({"1.0:1,0,0,0": "3", "Grim": "3"})
    );
}

#[test]
fn one_round_in_words() {
    let sentence = |payoffs| {
        let report =
            coin(&format!("repeat pair --payoffs {payoffs} --discount 1/2 --strategy grim")).stdout;
        report.lines().nth(2).unwrap().to_owned()
    };
    let games = ["0,-1,-2,-3", "3,4,2,0", "4,3,0,1", "3,3,0,1", "5,3,1,1", "-2,-2,1,1"];
    assert_snapshot!(games.map(sentence).join("\n"));
}

#[test]
fn bad_numbers_and_names_are_refused() {
    let refusal = |options| {
        let run = coin(&format!("repeat pair {options}"));
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
        run.stderr.lines().next().unwrap().to_owned()
    };
    let faults = [
        "--payoffs 5,3,1,0 --discount 1",
        "--payoffs 5,3,1,0 --discount -1/2",
        "--payoffs 5,3,1 --discount 0.5",
        "--payoffs 1e999999999,3,1,0 --discount 0.5",
        "--payoffs 5,3,1,0 --discount 0.5 --noise 1.5",
        "--payoffs 5,3,1,0 --discount 0.5 --strategy 1:2,0,0,0",
        "--payoffs 5,3,1,0 --discount 0.5 --strategy joss",
        "--payoffs 5,3,1,0 --cost 1 --discount 0.5",
    ];
    assert_snapshot!(faults.map(refusal).join("\n"));
}

#[test]
fn a_pact_over_rotations() {
    assert_snapshot!(coin("repeat pact 6 0 0"));
}

#[test]
fn a_pact_over_rows_in_json() {
    let run =
        coin_with_input("repeat pact --shape line --exponent 1 --format json", "8 4 0\n9 0 3\n");
    assert_snapshot!(run);
}

#[test]
fn unlike_links_need_a_plan_for_each_rotation() {
    let folder = Folder::new().with("seats.csv", "name,holding\nMill,6\n北站,6\nDock,0\n");
    assert_snapshot!(folder.coin("repeat pact -i seats.csv --cost 1,1,5"));
    let rows = coin_with_input("repeat pact --cost 1,1,5 --format json", "6 6 0\n6 0 6\n0 6 6\n");
    assert_eq!(coin("repeat pact 6 6 0 --cost 1,1,5 --format json").json(), rows.json());
}

#[test]
fn nearly_never_differs_from_never() {
    let verdict =
        |options| coin(&format!("repeat pact {options}")).stdout.lines().next().unwrap().to_owned();
    let huge = "1000000000000000001 999999999999999999";
    assert_snapshot!([huge, "6 0 0 --exponent 1", "2 2 2"].map(verdict).join("\n"));
}

#[test]
fn bad_pacts_are_refused() {
    let runs = [
        coin("repeat pact 6 -1 0"),
        coin("repeat pact 6 0 0 --target 7,0,-1"),
        coin_with_input("repeat pact", "6 0 0\n2 2\n"),
        coin_with_input("repeat pact --format json", "6 0 0\n1 0 0\n"),
    ];
    assert_snapshot!(runs.map(|run| run.to_string()).join("\n"));
    assert_eq!(coin("repeat pact 6 0 0 --exponent 0").status, Some(2));
    assert_eq!(coin("repeat pact 6 0 0 --shape line --max-memory 1").status, Some(3));
}
