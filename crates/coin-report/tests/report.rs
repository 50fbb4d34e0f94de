//! Reports, as a library's user makes them.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use coin_core::{
    Budget, Goal, Instance, InstanceBuilder, LaneRules, Problem, ProblemPlan, Product, Proof,
    Targets, Topology, Transfer, Words,
};
use coin_report::{Caption, Report, ReportFormat};
use coin_solve::{Options, solve};

fn written(holdings: Vec<i64>, options: &Options, format: ReportFormat) -> Vec<u8> {
    let instance = Instance::new(Topology::line(holdings.len()).unwrap(), holdings).unwrap();
    let mut report = Report::new(Caption::default().with_title("\"May\" & <June>"));
    report.add(None, solve(instance, options).unwrap(), None).unwrap();
    bytes(&report, format)
}

fn bytes(report: &Report, format: ReportFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    report.write(&mut bytes, format).unwrap();
    bytes
}

fn page(holdings: Vec<i64>, options: &Options) -> String {
    String::from_utf8(written(holdings, options, ReportFormat::Html)).unwrap()
}

#[test]
fn a_number_is_a_number_only_if_a_cell_holds_it_exactly() {
    for (half, expected) in [
        (999_999_999_999_999, Data::Float(999_999_999_999_999.0)),
        (1_000_000_000_000_001, Data::String("1000000000000001".into())),
    ] {
        let bytes = written(vec![2 * half, 0], &Options::default(), ReportFormat::Workbook);
        let sheet = Xlsx::new(Cursor::new(bytes)).unwrap().worksheet_range("Shipments").unwrap();
        assert_eq!((&sheet[(1, 1)], &sheet[(1, 3)]), (&Data::String("1".into()), &expected));
    }
}

/// What a page says, with a bar between elements.
fn words(report: &Report) -> String {
    let page = String::from_utf8(bytes(report, ReportFormat::Html)).unwrap();
    let main = page.split_once("<main>").unwrap().1.split_once("</main>").unwrap().0;
    let texts = main.split('<').filter_map(|tag| Some(tag.split_once('>')?.1.trim()));
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" | ")
}

fn rows(report: &Report, sheet: &str) -> Vec<String> {
    let mut book = Xlsx::new(Cursor::new(bytes(report, ReportFormat::Workbook))).unwrap();
    let row = |row: &[Data]| row.iter().map(Data::to_string).collect::<Vec<_>>().join(",");
    book.worksheet_range(sheet).unwrap().rows().map(row).collect()
}

fn assert_says(report: &Report, parts: &[&str]) {
    let words = words(report);
    parts.iter().for_each(|part| assert!(words.contains(part), "no {part:?} in {words}"));
}

/// Two shops, at which a missing coin costs 5.
fn shops(holdings: [i64; 2], targets: [i64; 2]) -> InstanceBuilder<'static> {
    Instance::builder(Topology::line(2).unwrap(), holdings.to_vec())
        .with_goal(Goal::at_least(Targets::given(targets.to_vec())))
        .with_shortage(vec![Some(5.into())])
        .with_names(["Mill", "Dock"].into_iter().collect())
}

fn report_of(instance: InstanceBuilder<'_>, mut report: Report) -> Report {
    report.add(None, solve(instance.build().unwrap(), &Options::default()).unwrap(), None).unwrap();
    report
}

/// Hats go one way in packs of 6, and boots of weight 2 the other way.
fn trucks(proof: Proof) -> Report {
    let hats = Product::new(shops([12, 0], [0, 12]).build().unwrap()).with_pack(6);
    let boots = Product::new(shops([0, 12], [12, 0]).build().unwrap()).with_weight(2.into());
    let lanes = LaneRules::default().with_fixed(vec![4.into()]).with_loads(vec![Some(16.into())]);
    let problem = Problem::builder(vec![hats, boots]).with_lanes(lanes).build().unwrap();
    let transfers = [(0, Transfer::new(0, 1, 12)), (1, Transfer::new(1, 0, 12))];
    let plan = ProblemPlan::replay(&problem, transfers).unwrap().with_proof(proof);
    let words = Words::default().with_unit("units").with_place("shop").with_currency("€");
    let mut report =
        Report::new(Caption::default().with_words(words)).with_by("sku").with_by("size");
    report.add_labels(problem.instance(0), &["1 Mill Lane", ""].into_iter().collect());
    report.add_problem([["Hats", "S"], ["Boots", "L"]], &plan, None).unwrap();
    report
}

#[test]
fn a_problem_tells_what_it_saves_and_what_each_shop_packs() {
    let report = trucks(Proof::Argument);
    assert_says(
        &report,
        &[
            "Total cost | €36 | 12 for vehicles, 24 for moving | Doing nothing | €120",
            "Saving | €84 | 70% of doing nothing | Need met | 100% | 0% without the plan",
            "Vehicles | 3 | 75% full | Proved cheapest.",
            "Sends 12 units | To | Dock | 12 units in 1 line · weight 12 · 1 vehicle, 75% full",
            "Mill · 1 Mill Lane: gives 12, receives 12",
        ],
    );
    assert!(!words(&report).contains("seat") && !words(&report).contains("coin"));
    assert_eq!(
        rows(&report, "Packing"),
        [
            "From,From label,To,To label,sku,size,Amount,Packs,Pack size,Weight,Vehicles,Full",
            "Mill,1 Mill Lane,Dock,,Hats,S,12,2,6,12,1,75",
            "Dock,,Mill,1 Mill Lane,Boots,L,12,12,1,24,2,75",
        ]
    );
    let picture = String::from_utf8(bytes(&report, ReportFormat::Svg)).unwrap();
    assert!(picture.contains("24 units moved in 2 shipments, at a cost of €36."));
}

#[test]
fn only_an_optimal_plan_is_called_cheapest() {
    let report = trucks(Proof::Bound("35.559".parse().unwrap()));
    assert_says(&report, &["At most 1.3% above the cheapest", "costs less than €35.55."]);
    assert!(!words(&report).contains("Proved"));
    assert!(!words(&trucks(Proof::Bound(0.into()))).contains("cheapest"));
}

#[test]
fn amounts_are_the_users_own_and_money_is_rounded() {
    let caption =
        Caption::default().with_words(Words::default().with_unit("kg").with_currency("EUR"));
    let instance = shops([1001, 0], [0, 2001]).with_step("0.001".parse().unwrap());
    let report = report_of(instance, Report::new(caption));
    assert_says(
        &report,
        &[
            "Total cost | 6.00 | EUR | exactly 6.001",
            "Need met | 50% | 0% without the plan | Still short | 1 | kg",
            "Mill: 1.001 → 0",
        ],
    );
    assert_eq!(rows(&report, "Shipments")[1], "1,Mill,Dock,1.001,1,1.001");
}

#[test]
fn doing_nothing_has_a_cost_only_where_it_is_allowed() {
    assert!(!page(vec![4, 0], &Options::default()).contains("Doing nothing"));
}

#[test]
fn a_sender_is_told_when_it_must_wait() {
    let instance = Instance::builder(Topology::line(3).unwrap(), vec![6, 0, 0]);
    let report = report_of(instance, Report::new(Caption::default()));
    assert_eq!(
        rows(&report, "Packing"),
        ["From,To,Amount,Note", "1,2,4,", "2,3,2,needs a delivery first"]
    );
}

#[test]
fn savings_keep_within_the_bounds() {
    let tight = Options::default().with_budget(Budget::default().with_max_memory(100));
    let report = |bounds| {
        report_of(shops([1, 0], [0, 3]), Report::new(Caption::default()).with_bounds(bounds))
    };
    assert_says(&report(Options::default()), &["One more saves | Dock | 5 | Mill | 4"]);
    assert_says(&report(tight.clone()), &["more time or memory than was allowed"]);
    assert!(!words(&report(tight)).contains("One more saves"));
}

#[test]
fn a_lone_seat_with_many_products_has_a_place() {
    let mut report = Report::new(Caption::default()).with_by("sku");
    for _ in 0..2 {
        report = report_of(Instance::builder(Topology::line(1).unwrap(), vec![1]), report);
    }
    assert!(!String::from_utf8(bytes(&report, ReportFormat::Svg)).unwrap().contains("NaN"));
}

#[test]
fn a_ring_shows_its_median_and_its_moves() {
    let instance = Instance::builder(Topology::ring(5).unwrap(), vec![5, 2, 2, 0, 1]);
    let report = report_of(instance, Report::new(Caption::default()));
    assert_says(
        &report,
        &["median 3 | 3 | 3 | 3 | 1 | 0", "1 coin from seat 1 to seat 5, which then hold 4 and 2."],
    );
}

#[test]
fn a_large_workbook_leaves_out_the_seats_that_do_nothing() {
    let mut holdings = vec![1; 100_001];
    holdings[..2].copy_from_slice(&[2, 0]);
    let instance = Instance::builder(Topology::line(holdings.len()).unwrap(), holdings);
    assert_eq!(rows(&report_of(instance, Report::new(Caption::default())), "Seats").len(), 3);
}

#[test]
fn a_large_page_shows_the_largest_rows_and_says_so() {
    let holdings = (0..12_000).map(|seat| if seat % 2 == 0 { seat } else { 1 - seat }).collect();
    let page = page(holdings, &Options::default());
    assert!(page.contains("Only the 5,000 largest of 12,000 rows are shown."));
    let has_seat =
        |seat: u32| page.contains(&format!("<tr><td class=\"text\"><a href=\"#seat-{seat}\">"));
    assert!(has_seat(12_000) && has_seat(7_001) && !has_seat(7_000));
}

#[test]
fn a_frame_holds_the_whole_page_as_text() {
    let frame = written(vec![4, 0], &Options::default(), ReportFormat::Embedded);
    let frame = String::from_utf8(frame).unwrap();
    let inside = frame.split_once("srcdoc=\"").unwrap().1.strip_suffix("\"></iframe>").unwrap();
    assert!(!inside.contains(['"', '<']));
    let marks = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    let inside = marks.iter().fold(inside.to_owned(), |text, (from, to)| text.replace(from, to));
    assert_eq!(inside, page(vec![4, 0], &Options::default()));
}
