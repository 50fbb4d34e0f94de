//! Reports, as a library's user makes them.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use coin_report::{Caption, Report, ReportFormat};
use coin_solve::{Instance, Method, Options, Topology, solve};

fn written(holdings: Vec<i64>, options: &Options, format: ReportFormat) -> Vec<u8> {
    let instance = Instance::new(Topology::line(holdings.len()).unwrap(), holdings).unwrap();
    let mut report = Report::new(Caption::default().with_title("\"May\" & <June>"));
    report.add(None, solve(instance, options).unwrap(), None).unwrap();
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

#[test]
fn only_a_plan_with_a_proof_is_called_proved() {
    assert!(page(vec![4, 0], &Options::default()).contains("Proved cheapest"));
    assert!(!page(vec![4, 0], &Options::default().with_method(Method::Bfs)).contains("Proved"));
}

#[test]
fn a_large_page_shows_the_largest_rows_and_says_so() {
    let holdings = (0..12_000).map(|seat| if seat % 2 == 0 { seat } else { 1 - seat }).collect();
    let page = page(holdings, &Options::default());
    assert!(page.contains("Only the 5,000 largest of 12,000 rows are shown."));
    let has_seat = |seat: u32| page.contains(&format!("<tr><td class=\"text\">{seat}<"));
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
