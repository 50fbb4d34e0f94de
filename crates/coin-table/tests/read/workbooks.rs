use coin_table::{
    Derived, Hidden, Input, Mapping, Numbers, ReadError, Source, Table, grid::Top, list,
};
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet, XlsxError};

use crate::{COUNT, SCHEMA, SHARE, cells, column, numbers_of, open, refused};

/// Runs a test on the same sheets in each format.
fn in_each_format(test: impl Fn(&dyn Fn(&str) -> Source<'static>)) {
    for ending in ["xlsx", "xls", "ods"] {
        let path = format!("{}/tests/read/books/libreoffice.{ending}", env!("CARGO_MANIFEST_DIR"));
        test(&|sheet| Source::open(&path).unwrap().with_sheet(sheet));
    }
}

fn notes(source: Source) -> String {
    source.document(|document| Ok(open(&document)?.notes().join("; "))).unwrap()
}

/// The table as a join would copy it.
fn derived_counts(source: Source) -> Result<(String, bool), ReadError> {
    source.document(|document| {
        let mut table = Table::without_roles(&document, &SCHEMA, &Mapping::default(), None)?;
        let (mut copy, mut row) = (Derived::new(vec![0; table.width()]), Vec::new());
        copy.push(table.header())?;
        while table.next(&mut row)? {
            copy.push(&row)?;
        }
        let separator = table.records().separator;
        let copy = copy.finish([Input { file: "first".into(), document, separator }]);
        Ok((numbers_of(open(&copy)?, COUNT)?, open(&copy)?.has_hidden_rows()))
    })
}

#[test]
fn hidden_rows_need_a_choice() {
    in_each_format(|sheet| {
        refused(cells(sheet("Rows")), "Rows!A3: 1 row from here on is hidden");
        let with = |hidden| sheet("Rows").with_hidden(hidden);
        assert_eq!(derived_counts(with(Hidden::Use)).unwrap(), ("6 0 9".into(), true));
        assert_eq!(derived_counts(with(Hidden::Skip)).unwrap(), ("6 9".into(), true));
        assert_eq!(notes(with(Hidden::Skip)), "1 hidden row is left out");
    });
}

#[test]
fn a_hidden_column_needs_a_choice_if_it_is_used() {
    in_each_format(|sheet| {
        assert_eq!(derived_counts(sheet("Unused")).unwrap(), ("6 0 9".into(), false));
        refused(cells(sheet("Used")), "Used!C1: this column is hidden");
        refused(derived_counts(sheet("Used")), "first, Used!C1: this column is hidden");
        assert_eq!(column(sheet("Used").with_hidden(Hidden::Use), COUNT).unwrap(), "6 0 9");
        let rest = cells(sheet("Unused").with_hidden(Hidden::Skip)).unwrap();
        assert_eq!(rest, "name,count / A,6 / B,0 / C,9");
        let mut mapping = Mapping::default();
        mapping.set(COUNT, "count");
        let stated = sheet("Used").document(|document| {
            numbers_of(Table::open(&document, &SCHEMA, &mapping, None)?, COUNT)
        });
        assert_eq!(stated.unwrap(), "6 0 9");

        refused(sheet("Bare").read(list::integers), "Bare!B1: this column is hidden");
        assert_eq!(
            sheet("Bare").with_hidden(Hidden::Skip).read(list::integers).unwrap(),
            [0, 2, 3, 5]
        );
        let as_matrix = sheet("Used").document(|document| {
            let top = Top::find(&document)?;
            let table = Table::headless(top.whole.records, None);
            let mut costs = Numbers::new(&table, COUNT, 0);
            top.below[0][1..].iter().try_for_each(|cell| costs.push_cell(&table, cell))
        });
        refused(as_matrix, "Used!C2: this column is hidden");
    });
}

#[test]
fn merged_cells_and_percentages() {
    in_each_format(|sheet| {
        assert_eq!(cells(sheet("Keys")).unwrap(), "name,count / A,1 / A,2 / 7,3 / 7,4");
        assert_eq!(notes(sheet("Keys")), "row 1 was skipped as a title, like 1 other");
        refused(derived_counts(sheet("Amount")), "Amount!C3: this cell is merged");
        assert_eq!(cells(sheet("Shares")).unwrap(), "share,count / 7%,25% / 93%,25");
        assert!(column(sheet("Shares"), SHARE).is_ok());
        refused(column(sheet("Shares"), COUNT), "Shares!B2: the count \"25%\" is a percentage");
    });
}

/// As a program writes it, which computes no formulas.
fn written(change: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Workbook {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_row(0, 0, ["name", "count", "note"]).unwrap();
    change(sheet.write_column(1, 0, ["A", "B"]).unwrap().write_column(1, 1, [6, 0]).unwrap())
        .unwrap();
    book
}

fn counts(mut book: Workbook) -> Result<String, ReadError> {
    column(Source::bytes("book", &book.save_to_buffer().unwrap()), COUNT)
}

#[test]
fn a_placeholder_is_refused_where_it_is_used() {
    let with_formula =
        |column| counts(written(|sheet| sheet.write(2, column, Formula::new("3+3"))));
    refused(with_formula(0), "Sheet1!A3: this is a formula that has not been computed");
    refused(with_formula(1), "Sheet1!B3: this is a formula that has not been computed");
    assert_eq!(with_formula(2).unwrap(), "6 0");
    assert_eq!(counts(written(|sheet| sheet.autofilter(0, 0, 2, 2))).unwrap(), "6 0");
}

#[test]
fn merges_that_only_lay_out_the_sheet_change_nothing() {
    let plain = Format::new();
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet
        .merge_range(0, 0, 1, 1, "name", &plain)
        .unwrap()
        .write_column(0, 2, ["count", "(pcs)"])
        .unwrap();
    sheet
        .merge_range(2, 0, 2, 1, "A", &plain)
        .unwrap()
        .merge_range(2, 2, 2, 3, "", &plain)
        .unwrap();
    sheet.write(2, 2, 6).unwrap().write(3, 0, "B").unwrap().write(3, 2, 0).unwrap();
    assert_eq!(counts(book).unwrap(), "6 0");
}

#[test]
fn a_sheet_of_prose_is_passed_over() {
    let beside = |rows: &[&[&str]]| {
        let mut book = written(|sheet| Ok(sheet));
        book.add_worksheet()
            .write_row_matrix(0, 0, rows.iter().map(|row| row.iter().copied()))
            .unwrap();
        counts(book)
    };
    let about: [&[&str]; 3] =
        [&["Counted on Monday"], &["Version", "3"], &["count", "What is on the shelf"]];
    assert_eq!(beside(&about).unwrap(), "6 0");
    refused(beside(&[&["from", "to"], &["A", "B"]]), "FILE#Sheet1");
    refused(beside(&[&["4"], &["0"]]), "FILE#Sheet1");
}
