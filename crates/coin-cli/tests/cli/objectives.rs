//! `--minimize`, in `solve` and `verify`.

use insta::assert_snapshot;

use crate::support::{Folder, coin_with_input, transcript};

#[test]
fn plans_and_reasons() {
    let commands = "
        solve 0 2 0 3 -2 -3 0 --minimize transfers --explain
        solve 9 8 17 6 --shape line --minimize transfers --explain --format cost
        solve 9 -4 7 -5 2 -2 -3 -4 --shape complete --minimize transfers --explain
        solve 3 1 3 1 2 3 --shape complete --minimize transfers --goal near --explain
        solve 1 0 5 --shape line --minimize rounds --explain
        solve 0 0 7 3 0 --minimize rounds --explain --format csv
        solve 0 3 0 --shape line --minimize rounds --per seat --explain --format json
        solve 0 0 1 1 3 --minimize squares --explain
        solve 2 1 0 --one-way --minimize squares --format json";
    assert_snapshot!(transcript(&Folder::new(), commands));
}

#[test]
fn refusals() {
    let commands = "
        solve 4 0 2 2 --per seat
        solve 4 0 2 2 --minimize rounds --method flow
        solve 4 0 2 1 --minimize transfers --goal near
        solve 4 0 2 1 --minimize transfers --goal at-least --shape complete
        solve 4 -1 0 --minimize squares
        solve 4 0 2 2 --shape complete --minimize rounds
        solve 0 2 --shape line --one-way --minimize squares
        solve 1 2 4 100 200 400 -7 -700 --shape complete --minimize transfers --max-memory 1";
    assert_snapshot!(transcript(&Folder::new(), commands));
}

#[test]
fn a_case_with_no_seats_has_the_value_0() {
    let run = coin_with_input("solve --layout counted --minimize rounds --format json", "0\n");
    assert_eq!(run.json()["objective"], 0);
}

#[test]
fn what_solve_writes_verifies() {
    let folder = Folder::new();
    for objective in ["transfers", "rounds", "rounds --per seat", "squares"] {
        for holdings in ["0 0 1 1 13 --cost 1,2,1,3,0", "0 6", "4 0 1 3 --one-way", "5"] {
            let instance = format!("{holdings} --minimize {objective}");
            for output in ["json", "csv --plan transfers", "csv --plan shipments"] {
                folder.coin(&format!("solve {instance} -o plan --format {output}"));
                let run = folder.coin(&format!("verify plan {instance} --strict"));
                assert_eq!(run.status, Some(0), "{instance} as {output}: {run}");
            }
        }
    }
}

#[test]
fn a_rounded_settlement_is_judged_by_its_transfers() {
    let folder = Folder::new().with("long.csv", "from,to,amount\n1,2,1\n3,4,1\n6,5,1\n");
    let instance = "3 1 3 1 2 3 --shape complete --minimize transfers --goal near --format json";
    folder.coin(&format!("solve {instance} -o plan.json"));
    assert_eq!(folder.coin(&format!("verify plan.json {instance}")).json()["status"], "optimal");
    assert_eq!(folder.coin(&format!("verify long.csv {instance}")).json()["optimum"], 2);
}

#[test]
fn verdicts() {
    let steps = r#""transfers":[{"from":1,"to":2,"amount":1},{"from":2,"to":3,"amount":1}]"#;
    let routed = |routes: &str| format!(r#"{{{steps},"prices":[0,1,2],"routes":[{routes}]}}"#);
    let folder = Folder::new()
        .with("overtaking.json", routed(r#"{"amount":1,"path":[1,2,3]}"#))
        .with("stray.json", routed(r#"{"amount":1,"path":[1,3]}"#))
        .with("steps.json", format!("{{{steps}}}"))
        .with("slow.csv", "from,to,amount,round\n2,3,1,3\n1,2,1,1\n")
        .with("early.csv", "from,to,amount,round\n1,2,1,1\n2,3,1,1\n1,2,1,2\n")
        .with("both.csv", "from,to,amount,round\n2,1,1,1\n2,3,1,1\n")
        .with("bulk.csv", "from,to,amount,round\n1,2,2,1\n")
        .with("dear.csv", "from,to,amount\n1,2,1\n3,4,1\n");
    let commands = "
        verify steps.json 2 1 0 --shape line --minimize squares
        verify overtaking.json 2 1 0 --shape line --minimize squares --format json
        verify overtaking.json 2 1 0 --shape line
        verify stray.json 2 1 0 --shape line --minimize squares
        verify steps.json 2 1 0 --minimize transfers
        verify dear.csv 2 0 2 0 --cost 2,1,2,1 --minimize transfers
        verify steps.json 2 1 0 --shape line --minimize rounds
        verify slow.csv 2 1 0 --shape line --minimize rounds
        verify early.csv 3 0 0 --shape line --minimize rounds
        verify both.csv 0 3 0 --shape line --minimize rounds --format json
        verify both.csv 0 3 0 --shape line --minimize rounds --per seat
        verify bulk.csv 4 0 --shape line --minimize rounds
        solve 0 3 0 --shape line --minimize rounds --per seat --format json -o seat.json
        verify seat.json 0 3 0 --shape line --minimize rounds";
    assert_snapshot!(transcript(&folder, commands));
}
