//! `coin flow`: each outcome in each format.

use insta::assert_snapshot;

use crate::support::{Folder, transcript};

#[test]
fn outcomes() {
    let folder = Folder::new()
        .with(
            "fine.min",
            "p min 3 4\nn 1 5\nn 3 -5\na 1 3 0 3 1\na 1 2 1 -1 1\na 2 3 0 9 1\na 2 2 0 4 -2\n",
        )
        .with("narrow.min", "p min 3 2\nn 1 5\nn 3 -5\na 1 2 0 9 1\na 2 3 0 3 1\n")
        .with("uneven.min", "p min 2 1\nn 1 5\na 1 2 0 9 1\n")
        .with("endless.min", "p min 2 2\na 1 2 0 -1 -3\na 2 1 0 -1 1\n");
    let formats =
        |name| ["text", "json", "cost"].map(|f| format!("flow {name}.min --format {f}\n"));
    let commands = ["fine", "narrow", "uneven", "endless"].map(formats).concat().concat();
    assert_snapshot!(transcript(&folder, &commands));
}

#[test]
fn a_total_past_64_bits_is_exact() {
    let problem = "p min 2 1\nn 1 4000000000\nn 2 -4000000000\na 1 2 0 -1 3000000000\n";
    let run = Folder::new().coin_with_input("flow - --format cost", problem);
    assert_eq!(run.stdout, "12000000000000000000\n");
}

#[test]
fn decimal_costs_are_exact() {
    let run = |arcs: &str| {
        let problem = format!("p min 3 3\nn 1 3\nn 3 -3\na 1 2 0 9 0.1\n{arcs}");
        Folder::new().coin_with_input("flow - --format json", &problem)
    };
    assert_eq!(
        run("a 2 3 0 2 -2.25\na 2 3 0 9 2.000\n").stdout,
        "{\"status\":\"optimal\",\"cost\":-2.2,\"flows\":[3,2,1],\"prices\":[0,0.1,2.1]}\n"
    );
    assert!(run("a 2 3 0 9 1\na 2 2 0 -1 -0.5\n").stderr.contains("costs -0.5 a unit"));
    assert!(
        run("a 2 3 0 9 1\na 2 3 0 9 9000000000000000000\n").stderr.contains("line 4, column 11")
    );
    assert!(run("a 2 3 0 9 1\na 2 3 0 9 1e-10\n").stderr.contains("too many decimal places"));
}

#[test]
fn dialects() {
    let folder = Folder::new()
        .with("zero", "p min 3 2\nn 0 5.000\nn 2 -5\na 1 2 0 inf 2\na 0 1 0 9 1\n")
        .with("zero-narrow", "p min 2 1\nn 0 5\nn 1 -5\na 0 1 0 3 2\n")
        .with("max", "p max 3 3\nn 1 s\nn 3 t\na 1 2 4\na 2 3 3\na 1 3 2\n")
        .with("max-endless", "p max 3 2\nn 1 s\nn 3 t\na 1 2 inf\na 2 3 inf\n")
        .with("pairs", "p asn 4 3\nn 1\nn 2\na 1 3 5\na 1 4 2\na 2 4 9\n")
        .with("few-left", "p asn 3 2\nn 1\na 1 2 0.5\na 1 3 -0.25\n")
        .with("few-right", "p asn 3 2\nn 1\nn 2\na 1 3 7\na 2 3 4\n")
        .with("stuck", "p asn 4 2\nn 1\nn 2\na 1 3 5\na 2 3 2\n")
        .with("stuck-left", "p asn 5 2\nn 1\nn 2\na 1 3 5\na 2 3 2\n")
        .with("stuck-right", "p asn 5 2\nn 1\nn 2\nn 3\na 1 4 5\na 1 5 2\n");
    let names =
        "zero zero-narrow max max-endless pairs few-left few-right stuck stuck-left stuck-right";
    let commands = names.split(' ').map(|name| format!("flow {name}\nflow {name} --format json\n"));
    assert_snapshot!(transcript(&folder, &commands.collect::<String>()));
}
