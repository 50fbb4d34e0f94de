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

/// So many products, each in three of as many shops, that a case leaves out the other shops.
fn scattered() -> Folder {
    const SHOPS: usize = 950;
    let mut stock = String::from("sku,name,label,holding,target,x,y\n");
    for product in 0..SHOPS {
        for (ahead, held, wanted) in [(0, 5 + product % 4, 1), (7, 0, 3), (31, product % 3, 4)] {
            let shop = (product + ahead) % SHOPS;
            let (x, y) = (shop * 37 % 101, shop * 11 % 53);
            stock += &format!("p{product},s{shop},Street {shop},{held},{wanted},{x},{y}\n");
        }
    }
    Folder::new().with("s.csv", stock)
}

const SCATTERED: &str = "-i s.csv --by sku --goal best-effort";

#[test]
fn cases_that_leave_out_seats_cost_what_whole_ones_do() {
    let folder = scattered();
    let whole = folder.coin(&format!("solve {SCATTERED} --format json")).stdout;
    let cost =
        |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["cost"].as_f64();
    let compact = folder.coin(&format!("solve {SCATTERED} --format cost --report r.html")).stdout;
    assert_eq!(compact.lines().count(), 950);
    assert!(whole.lines().map(cost).eq(compact.lines().map(|line| line.parse().ok())));
    assert!(folder.read("r.html").contains("Street 949"));
    let run = folder.with("plan.json", whole).coin(&format!("verify plan.json {SCATTERED}"));
    assert_eq!(run.stdout.matches("its prices prove it").count(), 950);
}

#[test]
fn a_plan_is_judged_by_all_seats_though_its_case_leaves_some_out() {
    let folder = scattered();
    let plan = folder.coin(&format!("solve {SCATTERED} --plan shipments --format csv")).stdout;
    let folder = folder.with("good.csv", &plan);
    let run = folder.coin(&format!("verify good.csv {SCATTERED}"));
    assert_eq!((run.status, run.stdout.matches("Optimal").count()), (Some(0), 950));

    let astray =
        plan.replacen("p0,s0,s31,", "p0,s0,s500,", 1).replacen("p1,s1,s8,", "p1,s8,s1,", 1);
    let run = folder.with("bad.csv", astray).coin(&format!("verify bad.csv {SCATTERED}"));
    assert_eq!((run.status, run.stdout.matches("Optimal").count()), (Some(1), 948));
    assert_snapshot!(run.stdout.lines().take(5).collect::<Vec<_>>().join("\n"));
}
