use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, coin, coin_with_input, transcript};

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

const HEADER: &str = "state,pass,both,only_it,only_other,neither\n";

#[test]
fn automata_in_json() {
    let game = "repeat pair --payoffs 5,3,1,0 --strategy slow=tit-for-two-tats --format json";
    let horizons = ["--discount 0.9", "--rounds 3", "", "--max-memory 1"];
    assert_snapshot!(horizons.map(|with| coin(&format!("{game} {with}")).to_string()).join("\n"));
}

#[test]
fn a_table_plays_as_its_five_chances_do() {
    let table = "Pass;State;Both;Only it;Only other;Neither\n1;1;1.0;2;1;2\n0,25;2;1;2;1;2\n";
    let game = "repeat pair --payoffs 5,3,1,0 --discount 0.9 --noise 0.01 --format json";
    let entries = "--strategy a=@a.csv --strategy b=1:1,1/4,1,1/4 --strategy pavlov";
    let report = Folder::new().with("a.csv", table).coin(&format!("{game} {entries}")).json();
    assert_eq!(report["payoffs"]["a"], report["payoffs"]["b"]);
    let range = |name: &str| &report["strategies"][name]["nash_range_exact"];
    assert_eq!(range("a"), range("b"));
}

#[test]
fn bad_automata_are_refused() {
    let folder = Folder::new()
        .with("astray.csv", format!("{HEADER}a,1,a,b,a,a\n"))
        .with("twice.csv", format!("{HEADER}a,1,a,a,a,a\na,0,a,a,a,a\n"))
        .with("sure.csv", format!("{HEADER}a,2,a,a,a,a\n"))
        .with("gap.csv", format!("{HEADER}a,1,a,,a,a\n"))
        .with("bare.csv", HEADER)
        .with("narrow.csv", "state,pass,both\na,1,a\n");
    let refusal = |entry: &str| {
        let run = folder.coin(&format!("repeat pair --payoffs 5,3,1,0 --strategy {entry}"));
        assert_eq!(run.status, Some(2));
        run.stderr.lines().next().unwrap().to_owned()
    };
    let files =
        ["astray", "twice", "sure", "gap", "bare", "narrow"].map(|name| format!("a=@{name}.csv"));
    let others = ["a=gap.csv", "=grim", "a=grim --strategy a=pavlov", "grim --rounds 0"];
    let entries = files.iter().map(String::as_str).chain(others);
    assert_snapshot!(entries.map(refusal).collect::<Vec<_>>().join("\n"));
}

#[test]
fn populations() {
    let folder = Folder::new()
        .with("star.csv", "from,to,cost\n0,10,x\n0,20,2\n30,0,3\n30,30,4\n")
        .with("apart.csv", "from,to\nAda,Bo\nCy,Di\n");
    let commands = "repeat evolve --links star.csv --benefit 9 --cost 1
        repeat evolve --seats 9 --shape complete --benefit -9 --cost 1 --selection 0.01
        repeat evolve --seats 5000 --benefit 0 --cost 1 --selection 0.5
        repeat evolve --links apart.csv
        repeat evolve --seats 1
        repeat evolve --seats 5 --benefit 5 --cost 2 --selection 0.5
        repeat evolve --seats 17 --shape line --benefit 5 --cost 1 --selection 0.1";
    assert_snapshot!(transcript(&folder, commands));
}

#[test]
fn weights_and_names_of_a_network() {
    let ring = |weights: [&str; 4]| {
        let rows = ["a;b", "b;c", "c;d", "d;a"].iter().zip(weights);
        rows.fold("from;to;weight\n".to_owned(), |text, (ends, it)| format!("{text}{ends};{it}\n"))
    };
    let folder = Folder::new()
        .with("whole.csv", ring(["10", "1", "10", ""]))
        .with("commas.csv", ring(["1", "0,1", "1,000", "1/10"]))
        .with("negative.csv", ring(["1", "-1", "1", "1"]))
        .with("words.csv", ring(["1", "strong", "1", "1"]))
        .with("alike.csv", "from,to\nAda,Bo\nBo,Cy\nCy,ada\n");
    let commands = "
        repeat evolve --links whole.csv --format json
        repeat evolve --links commas.csv --format json
        repeat evolve --links whole.csv --column weight= --format json
        repeat evolve --links negative.csv
        repeat evolve --links words.csv
        repeat evolve --links alike.csv
        repeat evolve --links alike.csv --alike same --format json
        repeat evolve --links alike.csv --alike different --format json";
    assert_snapshot!(transcript(&folder, commands));
}
