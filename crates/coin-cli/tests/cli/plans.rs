//! Plans in the user's amounts and words, with vehicles, and in the format of their file.

use insta::assert_snapshot;

use crate::support::{Folder, transcript};

const TRUCKS: &str = "-i stock.csv --by sku --by size --links lanes.csv --shortage 20";

fn folder() -> Folder {
    let stock =
        "sku,size,name,holding,target\nHat,S,A,3,0\nHat,S,B,0,3\nHat,L,A,3,0\nHat,L,B,0,4\n";
    Folder::new()
        .with("stock.csv", stock)
        .with("lanes.csv", "from,to,cost,fixed,load\nA,B,1,10,4\n")
        .with("tanks.csv", "name,holding\ncoins,7.125\nseat,0\nQuay,0.375\n")
        .with("workers.csv", "who,Saw,Sand,Paint\nAnn,5,-2,7\nBo,6,1,9\n")
}

#[test]
fn vehicles() {
    let options =
        ["--unit boxes --currency € --explain", "--plan seats", "--format json", "--format csv"];
    let commands = options.map(|options| format!("solve {TRUCKS} {options}\n")).concat()
        + &format!("solve {TRUCKS} --vehicles 1 --format json");
    assert_snapshot!(transcript(&folder(), &commands));
}

#[test]
fn amounts_and_words() {
    let commands = "solve -i tanks.csv --unit litres --place tank --explain
        solve -i tanks.csv --unit litres --place tank --target 0,9,0
        solve -i tanks.csv --plan shipments --cost 0.5 --format json
        solve 0.5 0 1 --step 0.5 --minimize rounds --unit kg --place bin --explain
        solve 5 0 --unit bikes --place station
        solve -i workers.csv --layout assignment --maximize";
    assert_snapshot!(transcript(&folder(), commands));
}

#[test]
fn every_file_is_what_its_name_says_and_verifies() {
    let folder = folder();
    for instance in [TRUCKS, "-i tanks.csv --cost 0.123456789"] {
        for (file, start) in [("p.json", "{"), ("p.csv", ""), ("p.xlsx", "PK")] {
            let run = folder.coin(&format!("solve {instance} --plan shipments -o {file}"));
            assert_eq!((run.status, &*run.stdout), (Some(0), ""), "{run}");
            assert!(std::fs::read(folder.path().join(file)).unwrap().starts_with(start.as_bytes()));
            let run = folder.coin(&format!("verify {file} {instance}"));
            assert_eq!(run.status, Some(0), "{file} of {instance}: {run}");
        }
    }
    for (command, file, start) in [
        ("solve 4 0 -o", "p.HTML", "<!"),
        ("solve 4 0 --format cost -o", "p.json", "2"),
        ("game nim 3 -o", "p.json", "{"),
        ("solve 4 0 --pack 2 --export", "p.mps", "NAME"),
    ] {
        folder.coin(&format!("{command} {file}"));
        assert!(folder.read(file).starts_with(start), "{command} {file}");
    }
    assert_eq!(folder.coin("game nim 3 -o p.xlsx").status, Some(2));
}

#[test]
fn each_false_claim_of_a_problem_is_found() {
    let folder = folder();
    let plan = folder.coin(&format!("solve {TRUCKS} --plan shipments --format json")).stdout;
    let verdicts = [
        (r#""cost":46"#, r#""cost":45"#),
        (r#""vehicles":2"#, r#""vehicles":1"#),
        (r#""final":[0,3]"#, r#""final":[0,4]"#),
        (r#""unit_cost":1"#, r#""unit_cost":2"#),
        (r#""amount":3,"unit_cost""#, r#""amount":2,"unit_cost""#),
    ]
    .map(|(true_claim, false_claim)| {
        let plan = plan.replacen(true_claim, false_claim, 1);
        folder.coin_with_input(&format!("verify - {TRUCKS}"), plan).to_string()
    });
    assert_snapshot!(verdicts.join("\n"));
}
