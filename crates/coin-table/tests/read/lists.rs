use coin_table::list::{self, Amounts, Rows, Style};
use coin_table::{Column, Mark, ReadError, Source};

use crate::{refused, shown};

fn of(source: Source, mark: Option<Mark>) -> Result<String, ReadError> {
    source.read(|text| Ok(shown(&list::read(text, Style::List, Amounts::new(mark))?.finish()?)))
}

fn read(text: &str, mark: Option<Mark>) -> Result<String, ReadError> {
    of(Source::bytes("list", text), mark)
}

#[test]
fn decimals_share_one_unit() {
    for (text, numbers) in [
        ("2.5 0.25 -3", "2.5 0.25 -3"),
        ("1.200 0.5", "1.2 0.5"),
        ("2.5,0.5\n1,3", "2.5 0.5 1 3"),
        ("[1.125, 2.375]", "1.125 2.375"),
        ("{\"holdings\": [1.125,\n2e-1]}", "1.125 0.2"),
        ("$2.50\n-$1\n4", "2.5 -1 4"),
    ] {
        assert_eq!(read(text, None).unwrap(), numbers);
    }
    refused(read("1.125 2.375", None), "decimal");
    refused(read("[\"1.200\", \"5\"]", None), "decimal");
    refused(read("$2 €3", None), "€3");
    let stored = Source::grid("array", 1, Column::Floats(vec![1.125, 3.0].into())).unwrap();
    assert_eq!(of(stored, Some(Mark::Comma)).unwrap(), "1.125 3");
}

#[test]
fn decimal_commas_need_the_option() {
    for (text, numbers) in [
        ("2,5 0,5", "2.5 0.5"),
        ("25,50; -10,25", "25.5 -10.25"),
        ("3\r\n2,5\r\n4\r\n", "3 2.5 4"),
        ("2,5, 0,5, 3,", "2.5 0.5 3"),
        ("(1.234,5 | 0,05) # 1,2,3", "1234.5 0.05"),
        ("1,250\n3", "1.25 3"),
    ] {
        assert_eq!(read(text, Some(Mark::Comma)).unwrap(), numbers);
        assert!(read(text, None).is_err(), "{text}");
    }
    refused(read("3\n25,50\n", None), "line 2, column 1: \"25,50\" may be one number");
    refused(read(&format!("{}2,5\n", "7\n".repeat(100_000)), None), "line 100001");
    assert_eq!(read("2,5 0,5", Some(Mark::Point)).unwrap(), "2 5 0 5");
    assert_eq!(read("[2,5, 0,5]", Some(Mark::Comma)).unwrap(), "2.5 0.5");
    refused(read("1.200 2.5", Some(Mark::Comma)), "1.200");
    refused(read(&format!("2,5\n{}1,2,3", "7\n".repeat(100_000)), Some(Mark::Comma)), "1,2,3");
}

#[test]
fn commas_that_plainly_separate_do_so_under_any_option() {
    for text in ["9,8,17,6", "9, 8, 17, 6", "9, 8,17, 6", "{9,8,\n17,6}", "9,8,17\n6", "[9,8,17,6]"]
    {
        for mark in [None, Some(Mark::Comma)] {
            assert_eq!(read(text, mark).unwrap(), "9 8 17 6", "{text}");
        }
    }
    assert_eq!(read("4,0", None).unwrap(), "4 0");
    assert_eq!(read("[4,0]", Some(Mark::Comma)).unwrap(), "4 0");
    let columns = |text, mark| {
        let rows = |text| list::read(text, Style::Rows, Rows::new(Amounts::new(mark)));
        Source::bytes("grid", text).read(rows).unwrap().columns
    };
    assert_eq!(columns("1,2\n3,4", None), 2);
    assert_eq!(columns("[[1,2],[3,4]]", Some(Mark::Comma)), 2);
    assert_eq!(columns("1,5 2\n3 4,5", Some(Mark::Comma)), 2);
}
