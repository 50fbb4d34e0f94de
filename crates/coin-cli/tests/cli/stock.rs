//! Shortage and excess at a price, many products, and the tables for people.

use insta::assert_snapshot;

use crate::support::{Folder, coin, transcript};

const STOCK: &str = "sku,name,holding,target\nHat,A,5,1\nHat,B,0,6\nBoot,A,0,2\nBoot,B,3,0\n";

#[test]
fn many_products_in_each_format() {
    let folder = Folder::new().with("s.csv", STOCK).with("km.csv", ",A,B\nA,0,1.5\nB,2,0\n");
    let commands = [
        "--goal at-least --unit pairs",
        "--goal at-least --format json",
        "--shortage 4 --excess 0.5 --format json -o plan.json",
        "--shortage 4 --excess 0.5 --plan seats --format csv",
        "--goal best-effort --plan shipments",
    ];
    let input = "-i s.csv --by sku --matrix km.csv";
    let commands = commands.map(|options| format!("solve {input} {options}\n")).concat();
    let verify = format!("verify plan.json {input} --shortage 4 --excess 0.5");
    assert_snapshot!(transcript(&folder, &(commands + &verify)));
}

#[test]
fn a_tableau_comes_back_as_its_grid_with_the_reasons() {
    let folder = Folder::new().with("t.csv", ",1,2,Supply\n1,4,6,30\n2,5,3,5\nDemand,20,18,\n");
    assert_snapshot!(transcript(&folder, "solve -i t.csv\nsolve -i t.csv --shortage 9 --explain"));
}

#[test]
fn an_enormous_plan_is_announced_first() {
    let seats = "holding,target,capacity\n1000000000000,0,\n0,0,1\n0,1000000000000,\n";
    let folder = Folder::new().with("s.csv", seats);
    let run = folder.coin("solve -i s.csv --shape line --strict");
    assert!(
        run.status == Some(2) && run.stderr.contains("at least 1000000000001 transfers"),
        "{run}"
    );
    assert_eq!(folder.coin("solve -i s.csv --shape line --strict --plan routes").status, Some(0));
}

#[test]
fn the_short_help_fits_a_screen() {
    let help = coin("solve -h").stdout;
    assert!(help.lines().count() <= 36, "{help}");
}
