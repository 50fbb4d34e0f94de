//! Tables as people keep them: several keys, joins, forecasts, wide sheets, money and job files.

use crate::support::{all_cost, tables, transcript};

const SIZES: &str = "store,item,size,stock / A,Tee,S,4 / B,Tee,S,0 / A,Tee,M,0 / B,Tee,M,6";
const STOCK: &str = "store,sku,stock / A,hat,9 / B,hat,0 / A,boot,0 / B,boot,5";
const SHOPS: &str = "store,x,y / A,0,0 / B,3,4";

#[test]
fn keys_and_joins() {
    let weekly =
        "store,sku,week,target / B,hat,1,1.5 / B,hat,2,2.2 / A,hat,1,0 / A,boot,1,2 / B,boot,1,0";
    all_cost(&[
        ("--by item --by size", &[SIZES], "2 3"),
        ("--by sku --join b.csv --goal near", &[STOCK, SHOPS], "20 10"),
        (
            "--by sku --join b.csv --join c.csv --goal at-least",
            &[STOCK, SHOPS, "sku,target / hat,3 / boot,1"],
            "15 5",
        ),
        // 3.7 hats are rounded up once, after they are added.
        ("--by sku --join b.csv --sum --goal at-least", &[STOCK, weekly], "4 2"),
        ("--cover 7 --goal at-least", &["store,stock,rate / A,20,1 / B,0,0.5"], "4"),
        (
            "--by sku",
            &["store,sku,stock,share / A,hat,4,1 / B,hat,0,1 / A,boot,0,0 / B,boot,0,0"],
            "2 0",
        ),
    ]);
}

#[test]
fn layouts() {
    let (supply, demand) = ("plant,supply / P,30 / Q,25", "town,demand / N,20 / S,15");
    let lanes = "from,to,cost / P,N,4 / P,S,6 / Q,N,5 / Q,S,3";
    let tasks = ",Mon,Tue,Wed / Ann,9,-2,7 / Bob,6,-4,3";
    all_cost(&[
        ("--layout wide", &["item,N,S,E / hat,9,,3 / boot,0,6,0"], "5 4"),
        ("--layout wide", &["N,S,E,item / 9,,3,hat / 0,6,0,boot"], "5 4"),
        (
            "--layout assignment --maximize",
            &[",A,B,C,Total / X,9,2,7,18 / Y,6,4,3,13 / Total,15,6,10,"],
            "13",
        ),
        ("--target equal", &["name,holding,min_stock / A,6,1 / B,0,5"], "3"),
        ("--supply a.csv --demand b.csv --links c.csv", &[supply, demand, lanes], "125"),
        (
            "--supply a.csv --demand b.csv --matrix c.csv",
            &[supply, demand, ",N,S / P,4,6 / Q,5,3"],
            "125",
        ),
        ("--layout assignment", &[tasks], "1"),
        ("--layout assignment --maximize", &[tasks], "13"),
        ("--layout debts", &["from,to,amount / Ann,Bob,2.50 / Bob,Cy,2.50 / Dee,Ann,1"], "2"),
    ]);
}

#[test]
fn amounts_with_decimals_are_exact() {
    all_cost(&[
        ("", &["0.3 0.1"], "0.1"),
        ("--goal near", &["name,stock / A,100.01 / B,0 / C,0"], "66.67"),
        ("--goal near --step 5", &["100 0 0"], "65"),
        ("--shape complete --goal near --minimize transfers", &["100 0 0"], "2"),
        ("--cost 2 --step 0.25", &["name;stock;target / A;1,5;0,25 / B;0;1,25"], "2.5"),
    ]);
}

#[test]
fn faults_name_their_cause() {
    let folder = tables(&[
        "store,sku,stock,target / A,hat,4,2 / B,hat,0,2 / A,boot,3,1.5 / B,boot,0,1.5",
        "store,sku,stock,share / A,hat,4,1 / B,hat,0,1 / A,boot,3,0 / B,boot,0,0",
    ]);
    let commands = "
        solve -i a.csv --format cost
        solve -i b.csv --format cost
        solve 7 3 --step 2
        solve --supply a.csv
        solve 4 0 --maximize";
    insta::assert_snapshot!(transcript(&folder, commands));
}

#[test]
fn a_job_file_holds_the_options() {
    let job = "input = 'a.csv'\njoin = ['b.csv']\nby = 'sku'\ngoal = 'near'\ncost = 0.1\n\n\
               [columns]\nname = 'store'\n";
    let folder = tables(&[STOCK, SHOPS])
        .with("job.toml", job)
        .with("typo.toml", "input = 'a.csv'\nshortge = 1\n");
    std::fs::create_dir(folder.path().join("jobs")).unwrap();
    let folder = folder.with("jobs/up.toml", job.replace("'a.", "'../a.").replace("'b.", "'../b."));
    let costs = |options: &str| folder.coin(&format!("solve {options} --format cost")).stdout;
    assert_eq!(costs("--job job.toml"), "2\n1\n");
    assert_eq!(costs("--job jobs/up.toml"), "2\n1\n");
    assert_eq!(costs("--job job.toml --cost 1"), "20\n10\n");
    assert_eq!(folder.coin("solve --job job.toml -o plan.csv").status, Some(0));
    assert_eq!(folder.coin("verify plan.csv --job job.toml").status, Some(0));
    let typo = folder.coin("solve --job typo.toml");
    assert!(typo.status == Some(2) && typo.stderr.contains("shortge"), "{typo}");
}
