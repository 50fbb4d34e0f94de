//! The instance options, and what the user is told about the input.

use crate::support::{Folder, coin, coin_with_input, transcript};

fn files() -> Folder {
    Folder::new()
        .with(
            "stock.csv",
            "Stock\n\nDepot;Bikes;Docks\nMill;1.200;2.500\nDock;0;1.500\nTotal;1.200;4.000\n",
        )
        .with("roads.csv", "from,to,km\nMill,Dock,0.25\n")
        .with("gbk.csv", b"name,holding\n\xd5\xc5\xc8\xfd,4\n\xc0\xee\xcb\xc4,0\n")
        .with("plan.csv", "from,to,amount\n张三,李四,2\n")
        .with("counted.txt", "3\n0 0 9\n")
        .with("book.xlsx", b"PK\x03\x04")
}

#[test]
fn accepted_input() {
    let commands = "
        solve -4 1 3 --target -1,0,1 --shape line --format cost
        solve 9,8,17 6 --format cost
        solve -i counted.txt --layout list --format cost
        solve -i counted.txt --layout counted --format cost
        solve -i stock.csv --links roads.csv --target equal
        verify plan.csv -i gbk.csv --encoding gbk --format json
    ";
    insta::assert_snapshot!(transcript(&files(), commands));
}

#[test]
fn refused_input() {
    let commands = "
        solve
        solve 1,200 3,400
        solve stock.csv
        solve -i missing.txt
        solve -i book.xlsx
        solve -i gbk.csv
        solve -i gbk.csv --encoding chinese-ish
        solve -i stock.csv
        solve -i stock.csv --column name= --target equal --links roads.csv
        solve -i stock.csv --column bikes=holding
        solve -i counted.txt --layout counted-rows
        solve 4 0 --cost -1
        solve -i counted.txt
        solve --links -
    ";
    insta::assert_snapshot!(transcript(&files(), commands));
}

#[test]
fn a_list_may_start_with_a_debt() {
    for list in ["-4,1,3", "-4, 1, 3", "'-4 1 3'", "[3, 1, -4]"] {
        assert_eq!(coin(&format!("solve {list} --shape line --format cost")).stdout, "7\n");
    }
}

#[test]
fn links_may_come_from_standard_input() {
    let run =
        coin_with_input("solve 4 0 --links - --format cost", "from,to,cost\n1,2,0.9\n1,2,0.2\n");
    assert_eq!(run.stdout, "0.4\n");
}
