//! A sheet with a row for each case and a column for each seat, or the reverse, as a row for each of its cells.

use coin_table::error::{ReadError, Result, quoted, some_of};
use coin_table::grid::{Top, is_word};
use coin_table::totals::{is_total, names_a_total};
use coin_table::{Cell, CellKind, Derived, Document, Input, Table, chars::same_header, filled};

use crate::context::Context;
use crate::role::{self, HOLDING, NAME, PRODUCT};
use crate::vocabulary::{self, PLACES, PRICES, PRODUCTS};

pub(super) fn lengthen(document: Document, file: &str, context: &mut Context) -> Result<Document> {
    let top = Top::find(&document)?;
    let (table, mut header) =
        (Table::headless(top.whole.records, None), top.first[..filled(&top.first)].to_vec());
    if header[0].text.is_empty() {
        header[0].text = "case".into();
    }
    let spec = &mut context.spec;
    let has_words = |column: usize| {
        let cells = top.below.iter().filter_map(|row| row.get(column));
        let mut cells = cells.filter(|cell| !cell.text.is_empty()).peekable();
        cells.peek().is_some() && cells.all(is_word)
    };
    let names_cases = |&column: &usize| {
        let heading = &*header[column].text;
        PRODUCTS.names(heading)
            || spec.by.iter().any(|by| same_header(by, heading))
            || column == 0
                && (has_words(0) || heading == "case" || vocabulary::is_identifier(heading))
    };
    // A first column of amounts is a seat, if a later one names the cases.
    let key = (0..header.len()).find(names_cases).unwrap_or(0);
    let heading = &*header[key].text;
    let stated_name = spec.columns.header(NAME).filter(|_| spec.columns.is_mapped(NAME));
    let has_seats_in_rows = !spec.by.iter().any(|by| same_header(by, heading))
        && stated_name.map_or(PLACES.names(heading), |name| same_header(name, heading));
    // What the headers of the amounts become a column of.
    let (name, across) = match has_seats_in_rows {
        true => (heading.to_owned(), PRODUCT.name().to_owned()),
        false => {
            let name = stated_name.unwrap_or("seat").to_owned();
            (name.clone(), name)
        }
    };
    if has_seats_in_rows && !spec.by.contains(&across) {
        spec.by.push(across.clone());
    } else if spec.by.is_empty() {
        spec.by.push(heading.to_owned());
    }
    let describes_case = |column: usize| {
        let heading = &*header[column].text;
        column == key
            || spec
                .by
                .iter()
                .map(|it| &**it)
                .chain(spec.columns.iter().map(|it| it.1))
                .any(|it| same_header(it, heading))
            || role::named(heading).is_some_and(role::holds_numbers)
            || PRICES.is_in(heading)
            || vocabulary::is_identifier(heading) && !PLACES.is_in(heading)
            || has_words(column)
    };
    let (totals, others): (Vec<usize>, Vec<usize>) =
        (0..header.len()).partition(|&it| names_a_total(&header[it].text));
    let (kept, seats): (Vec<usize>, Vec<usize>) =
        others.into_iter().partition(|&it| describes_case(it));
    if seats.is_empty() {
        return Err(ReadError::new(
            "no column is a seat",
            "put a column for each seat after the one that names the cases",
        ));
    }
    spec.columns.set(NAME, &name);
    spec.columns.set(HOLDING, HOLDING.name());
    let made = |text: &str, like: &Cell| Cell {
        text: text.to_owned().into(),
        offset: like.offset,
        kind: CellKind::Quoted,
    };
    let mut long = Derived::new(vec![0; kept.len() + 2]);
    long.push(
        kept.iter()
            .map(|&it| &header[it])
            .chain(&[made(&across, &header[0]), made(HOLDING.name(), &header[0])]),
    )?;
    let (mut lines, mut row) = (top.body, Vec::new());
    while lines.next(&mut row)? {
        if filled(&row) > header.len() {
            return Err(table.error(
                &row[0],
                "this row has more cells than the header",
                "give each column a header",
            ));
        }
        row.resize(header.len(), made("", &row[0]));
        for &seat in seats.iter().filter(|_| !is_total(&row[key..=key])) {
            let is_blank =
                row[seat].text.is_empty() || coin_table::extras::is_dash(&row[seat].text);
            let amount = if is_blank { made("0", &row[seat]) } else { row[seat].clone() };
            let name = Cell { offset: amount.offset, ..header[seat].clone() };
            long.push(kept.iter().map(|&it| &row[it]).chain([&name, &amount]))?;
        }
    }
    let totals = some_of(totals.into_iter().map(|it| quoted(&header[it].text)));
    context.note(
        file,
        (!totals.is_empty()).then(|| format!("the column {totals} was skipped as totals")),
    );
    let turned = format!("each {} is a seat, so each other column is a case", quoted(heading));
    context.note(file, has_seats_in_rows.then_some(turned));
    context.stated_by = context.spec.by.len();
    let separator = top.whole.records.side(0).1;
    Ok(long.finish([Input { file: file.to_owned(), document, separator }]))
}
