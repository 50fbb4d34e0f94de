//! The page in headless Chromium: its scripts, driven by `browser.js`, and how it prints.

use std::fs;
use std::process::Command;

use coin_core::{Coordinates, Distance, Goal, Instance, Names, Targets, Topology, Words};
use coin_report::{Caption, Report, ReportFormat};
use coin_solve::{Options, solve};
use tempfile::TempDir;

const SHOPS: usize = 40;

fn page_of(report: &Report) -> String {
    let mut page = Vec::new();
    report.write(&mut page, ReportFormat::Html).unwrap();
    String::from_utf8(page).unwrap()
}

/// Shops in a tall grid. The first has a name that must stay text, and sends all the hats; the
/// second sends all the boots.
fn chain() -> String {
    let points: Vec<_> = (0..SHOPS).map(|shop| [(shop % 5) as f64, (shop / 5) as f64]).collect();
    let name = |shop| if shop == 0 { "</noscript><i>Café".into() } else { format!("Shop {shop}") };
    let labels: Names = (0..SHOPS).map(|shop| ["High Street", "Mill Lane"][shop % 2]).collect();
    let words = Words::default().with_unit("units").with_place("shop").with_currency("€");
    let mut report = Report::new(Caption::default().with_words(words)).with_by("sku");
    for (sender, sku) in ["Hats", "Boots"].into_iter().enumerate() {
        let holdings = (0..SHOPS).map(|shop| if shop == sender { 900_000_000 } else { shop % 3 });
        let targets = (0..SHOPS as i64).map(|shop| 1_000_003 + shop % 2).collect();
        let topology = Topology::points(&points, Distance::Euclid, 4).unwrap();
        let instance = Instance::builder(topology, Vec::from_iter(holdings.map(|it| it as i64)))
            .with_goal(Goal::at_least(Targets::given(targets)))
            .with_shortage(vec![Some(100.into())])
            .with_names((0..SHOPS).map(name).collect())
            .build()
            .unwrap();
        report.add_labels(&instance, &labels);
        let solution = solve(instance, &Options::default()).unwrap();
        report.add(Some(sku), solution, Some(&Coordinates::planar(points.clone()))).unwrap();
    }
    page_of(&report)
}

fn ring() -> String {
    let instance = Instance::new(Topology::ring(4).unwrap(), vec![4, 0, 2, 2]).unwrap();
    let mut report = Report::new(Caption::default());
    report.add(None, solve(instance, &Options::default()).unwrap(), None).unwrap();
    page_of(&report)
}

/// Opens `page` at this part of its address, and gives the standard output.
fn open(folder: &TempDir, page: &str, fragment: &str, action: &str) -> String {
    let path = folder.path().join("page.html");
    fs::write(&path, page).unwrap();
    let mut browser = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()));
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", action]);
    browser.args(["--disable-background-networking", "--disable-component-update"]);
    browser.args(["--disable-sync", "--no-pdf-header-footer", "--window-size=1300,900"]);
    browser.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    // Its sandbox does not start as root.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&folder.path().metadata().unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    let output = browser.arg(format!("file://{}{fragment}", path.display())).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

#[test]
#[ignore = "needs Chromium; `cargo xtask ci` runs it if there is one"]
fn the_page_serves_a_reader_on_a_desk_and_on_a_phone() {
    // No window is as narrow as a phone, but a frame can be.
    let runs = [(chain(), "chain", 1200), (chain(), "chain", 360), (ring(), "ring", 360)];
    let frames = runs.map(|(page, tour, width)| {
        let driver =
            format!("<script>{}\nrun({tour});</script></body>", include_str!("browser.js"));
        let page = page.replace("</body>", &driver);
        maud::html! { iframe width=(width) height="740" srcdoc=(page) {} }.0
    });
    let host = open(&TempDir::new().unwrap(), &frames.concat(), "", "--dump-dom");
    let verdicts = host.split("data-verdict=\"").skip(1).filter_map(|rest| rest.split('"').next());
    assert_eq!(Vec::from_iter(verdicts), ["passed"; 3]);
}

#[test]
#[ignore = "needs Chromium; `cargo xtask ci` runs it if there is one"]
fn the_map_shares_the_first_page_and_each_sender_gets_a_list() {
    let (folder, page) = (TempDir::new().unwrap(), chain());
    let pdf = folder.path().join("page.pdf");
    let pages = |paper: &str, style: &str, fragment: &str| {
        let style = format!("<style>@page {{ size: {paper} }} {style}</style></head>");
        let action = format!("--print-to-pdf={}", pdf.display());
        open(&folder, &page.replace("</head>", &style), fragment, &action);
        let pdf = String::from_utf8_lossy(&fs::read(&pdf).unwrap()).into_owned();
        pdf.matches("/Type /Page").count() - pdf.matches("/Type /Pages").count()
    };
    for paper in ["A4 portrait", "A4 landscape", "letter portrait", "letter landscape"] {
        assert_eq!(pages(paper, ".front ~ * { display: none !important }", ""), 1, "{paper}");
    }
    let short_lists = ".lane ~ .lane { display: none }";
    assert_eq!(pages("A4 portrait", short_lists, "#packing"), 2);
    assert_eq!(pages("letter landscape", short_lists, "#packing"), 2);
}
