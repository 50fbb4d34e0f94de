use insta::assert_snapshot;

use crate::support::{Folder, closed_pipe, transcript};

const STOCK: &str = "sku,name,holding,target\n\
    Hats,=1+1,6,2\nHats,007,0,4\nBoots,=1+1,3,1\nBoots,007,0,2\nCaps,=1+1,0,1\nCaps,007,0,0\n";

/// What a page says without its scripts, with a bar between elements and a line for each row.
fn words(page: &str) -> String {
    let main = page.split_once("<main>").unwrap().1.split_once("</main>").unwrap().0;
    let parts = main.split("<figure").map(|part| part.rsplit("</figure>").next().unwrap());
    let line = |line: &str| {
        let texts = line.split('<').filter_map(|tag| Some(tag.split_once('>')?.1.trim()));
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" | ")
    };
    let lines: Vec<_> = parts.flat_map(str::lines).map(line).filter(|it| !it.is_empty()).collect();
    lines.join("\n")
}

#[test]
fn a_page_tells_the_totals_the_shortages_and_what_would_help() {
    let folder = Folder::new()
        .with("seats.csv", "name,holding,target\nMill,9,0\nDock,0,4\n<Park>,0,8\n")
        .with("links.csv", "from,to,cost,limit\nMill,Dock,0.5,2\nMill,Dock,2,\nMill,<Park>,3,\n");
    let options = "--one-way --shortage 10 --unit bikes --report page.html";
    folder.coin(&format!("solve -i seats.csv --links links.csv {options}"));
    assert_snapshot!(words(&folder.read("page.html")));
}

#[test]
fn many_products_get_totals_and_lanes_even_if_nobody_reads_the_text() {
    let folder = Folder::new().with("stock.csv", STOCK);
    let mut command = folder.command("solve -i stock.csv --by sku --shape line --report page.html");
    command.stdout(closed_pipe()).output().unwrap();
    assert_snapshot!(words(&folder.read("page.html")));

    let folder = folder.with("two.in", "2 2000000000000 0\n2 0 4\n");
    let mut command =
        folder.command("solve -i two.in --layout counted --plan moves --report two.html");
    assert!(command.stdout(closed_pipe()).output().unwrap().status.success());
    assert!(folder.read("two.html").contains("1,000,000,000,002"));
}

#[test]
fn verify_reads_a_workbook_back() {
    let folder = Folder::new().with("stock.csv", STOCK.split_once("Caps").unwrap().0);
    for instance in ["-i stock.csv --by sku", "9 8 17 6 --cost 0.25", "4000000000000000002 0"] {
        assert_eq!(folder.coin(&format!("solve {instance} --report plan.xlsx")).status, Some(0));
        let run = folder.coin(&format!("verify plan.xlsx#Shipments {instance}"));
        assert_eq!(run.status, Some(0), "{run}");
    }
}

#[test]
fn what_cannot_be_reported_is_refused_and_keeps_the_old_file() {
    let folder = Folder::new()
        .with("old.xlsx", "kept")
        .with("narrow.csv", "holding,target,capacity\n2000000,0,\n0,0,1\n0,2000000,\n");
    assert_snapshot!(transcript(
        &folder,
        "solve 4 0 --report plan.pdf
         solve 4 0 --title May
         solve 3 0 --report old.xlsx
         solve -i narrow.csv --shape line --format cost --report old.xlsx"
    ));
    assert_eq!(folder.read("old.xlsx"), "kept");

    folder.coin("solve 4 0 --report book.xlsx");
    let run = folder.coin("solve -i book.xlsx#Seats --column holding=Before --report book.xlsx");
    assert!(run.status == Some(2) && run.stderr.contains("already read"), "{run}");
}

#[test]
fn the_unit_and_the_title_reach_pictures_and_pages() {
    let folder = Folder::new().with("table.csv", ",A,B,Supply\nA,1,2,5\nB,3,1,5\nDemand,6,3,\n");
    for instance in ["9 8 17 6", "-i table.csv"] {
        let outputs = "--svg plan.svg --report plan.html --unit bikes --title '@@views@@ <b>'";
        assert_eq!(folder.coin(&format!("solve {instance} {outputs}")).status, Some(0));
        for file in ["plan.svg", "plan.html"].map(|name| folder.read(name)) {
            assert!(file.contains("bikes sent") && !file.contains("coin"), "{instance}");
            assert!(file.contains("<title>@@views@@ &lt;b&gt;</title>"), "{instance}");
        }
    }
}

#[test]
fn a_run_with_trucks_labels_and_two_keys_is_reported_and_read_back() {
    let stock = "sku,size,name,label,holding,target\n\
        Hat,S,A,Mill Lane,12,0\nHat,S,B,Quay,0,12\nHat,L,A,Mill Lane,0,6\nHat,L,B,Quay,6,0\n";
    let folder = Folder::new().with("stock.csv", stock).with("job.toml", "title = 'May'\n");
    let instance = "-i stock.csv --by sku --by size --shape line --fixed 2.5 --load 8 --pack 6";
    let outputs =
        "--report page.html --report book.xlsx --svg plan.svg --place shop --currency EUR";
    let run = folder.coin(&format!("solve {instance} --job job.toml {outputs}"));
    assert_eq!(run.status, Some(0), "{run}");
    let page = words(&folder.read("page.html"));
    for part in [
        "May | Totals over every sku and size (2) · A line of 2 shops",
        "To | B | Quay | 12 coins",
        "Hat | S | 12 | 2 | 6",
    ] {
        assert!(page.contains(part), "{page}");
    }
    assert!(folder.read("plan.svg").contains("at a cost of 25.50 EUR"));
    let run = folder.coin(&format!("verify book.xlsx#Shipments {instance}"));
    assert_eq!(run.status, Some(0), "{run}");
}

#[test]
fn savings_keep_within_the_memory_bound() {
    let folder = Folder::new();
    let holdings = "3 0 ".repeat(2000);
    folder.coin(&format!(
        "solve {holdings} --shape line --goal near --max-memory 1M --report page.html"
    ));
    assert!(folder.read("page.html").contains("more time or memory than was allowed"));
}

#[test]
fn a_plan_for_another_objective_is_not_called_cheapest() {
    let folder = Folder::new();
    let instance = "1 0 5 --shape line --minimize rounds";
    folder.coin(&format!("solve {instance} --report plan.html --report plan.xlsx"));
    let page = words(&folder.read("plan.html"));
    assert!(page.contains("Fewest rounds: 3") && page.contains("| Round"), "{page}");
    assert!(!page.contains("Proved"), "{page}");
    let run = folder.coin(&format!("verify plan.xlsx#Shipments {instance}"));
    assert_eq!(run.status, Some(0), "{run}");
}
