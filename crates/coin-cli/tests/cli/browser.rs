//! The report's scripts, driven in headless Chromium by `browser.js`.

use std::process::Command;

use crate::support::Folder;

/// Forty shops in a grid, with two products. The first has a name that must stay text.
fn stock() -> String {
    let mut table = "sku,name,holding,target,x,y\n".to_owned();
    for (sku, step) in [("Hats", 1), ("Boots", 3)] {
        for shop in 0..40 {
            let name = if shop == 0 { "</script><i>Café".into() } else { format!("Shop {shop}") };
            let holding = if shop == 0 { 2000 } else { shop * step % 7 };
            table +=
                &format!("{sku},{name},{holding},{},{},{}\n", 3 + shop % 2, shop % 8, shop / 8);
        }
    }
    table
}

#[test]
#[ignore = "needs Chromium; `cargo xtask ci` runs it if there is one"]
fn the_page_sorts_filters_zooms_and_picks() {
    let folder = Folder::new().with("stock.csv", stock());
    let run = folder
        .coin("solve -i stock.csv --by sku --distance euclid --goal at-least --report page.html");
    assert_eq!(run.status, Some(0), "{run}");
    let driver = format!("<script>{}</script></body>", include_str!("browser.js"));
    let page = folder.read("page.html").replace("</body>", &driver);
    let folder = folder.with("page.html", page);

    for size in ["1200,900", "500,800"] {
        let mut browser = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
        browser.args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--dump-dom",
        ]);
        browser.args([
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ]);
        browser.arg(format!("--window-size={size}"));
        browser.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
        // Its sandbox does not start as root.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&folder.path().metadata().unwrap()) == 0 {
            browser.arg("--no-sandbox");
        }
        let output = browser.arg(folder.path().join("page.html")).output().unwrap();
        let page = String::from_utf8_lossy(&output.stdout);
        let verdict = page.split("data-verdict=\"").nth(1).and_then(|rest| rest.split('"').next());
        assert_eq!(verdict, Some("passed"), "{size}: {}", String::from_utf8_lossy(&output.stderr));
    }
}
