//! A listing in HTML. Optional end tags are left out, which makes a large page a third smaller.

use std::cmp::{Ordering, Reverse};

use coin_core::Decimal;
use coin_core::internal::printable;
use maud::{Markup, html};

use super::views::{MOST_ROWS, Views};
use crate::caption::Caption;
use crate::numbers::{grouped, roughly, with_places};
use crate::report::listing::{Cell, Kind, Listing, Row};

struct Column<'a> {
    index: usize,
    header: &'a str,
    kind: Kind,
    has_bar: bool,
    places: u32,
    largest: f64,
}

/// With its heading and note, for a script to sort, filter and fold.
pub(super) fn section(listing: Listing<'_>, views: &Views<'_>, is_minor: bool) -> Markup {
    let (rows, all) = largest(listing.rows, MOST_ROWS);
    let heading = printable(&listing.heading);
    html! {
        section.table {
            @if is_minor { h3 { (heading) } } @else { h2 { (heading) } }
            p.note {
                (printable(&listing.note))
                @if rows.len() < all {
                    " " b { "Only the " (grouped(rows.len())) " largest of " (grouped(all)) " rows are shown." }
                }
            } "\n"
            @if !rows.is_empty() { (table(&listing.columns, listing.bar, &rows, views, true)) }
        }
    }
}

/// Every row, and nothing round them.
pub(super) fn in_full(listing: Listing<'_>, views: &Views<'_>) -> Markup {
    table(&listing.columns, listing.bar, &listing.rows.collect::<Vec<_>>(), views, false)
}

/// A seat's name, which may lead to the view of that number, and its label.
pub(super) fn name(name: &str, link: Option<usize>, caption: &Caption) -> Markup {
    html! {
        @if let Some(number) = link { a href={ "#seat-" (number + 1) } { (printable(name)) } }
        @else { (printable(name)) }
        @if let Some(label) = caption.label(name) { " " span.label { (printable(label)) } }
    }
}

fn table(
    headers: &[(&str, Kind)],
    bar: &str,
    rows: &[Row<'_>],
    views: &Views<'_>,
    links_cases: bool,
) -> Markup {
    let caption = &views.content.caption;
    let columns = headers.iter().enumerate().filter_map(|(index, &(header, kind))| {
        let (places, largest) = extent(rows, index, kind)?;
        let places = if kind == Kind::Cost { caption.cost_places(places, largest) } else { places };
        Some(Column {
            index,
            header,
            kind,
            has_bar: header == bar && !kind.is_text(),
            places,
            largest,
        })
    });
    let columns: Vec<_> = columns.collect();
    html! {
        div.scroll { table {
            thead; tr;
            @for column in &columns { th scope="col" class=[class(column)]; (header(column, views)) }
            tbody; "\n"
            @for row in rows {
                tr;
                @for column in &columns { (cell(&row.cells[column.index], column, views, links_cases)) }
                "\n"
            }
        } }
    }
}

/// The `most` largest rows in their own order, and how many there were. It holds twice that many.
fn largest<'a>(rows: impl Iterator<Item = Row<'a>>, most: usize) -> (Vec<Row<'a>>, usize) {
    let thin = |kept: &mut Vec<(usize, Row<'a>)>| {
        kept.sort_by_key(|(index, row)| (Reverse(row.size), *index));
        kept.truncate(most);
        kept.last().map(|(_, row)| row.size)
    };
    let (mut kept, mut smallest, mut all) = (Vec::new(), None, 0);
    for row in rows {
        if Some(row.size) > smallest {
            kept.push((all, row));
        }
        if kept.len() == 2 * most {
            smallest = thin(&mut kept);
        }
        all += 1;
    }
    thin(&mut kept);
    kept.sort_by_key(|&(index, _)| index);
    (kept.into_iter().map(|(_, row)| row).collect(), all)
}

/// A column's most places and largest size; `None` if it would say nothing.
fn extent(rows: &[Row<'_>], index: usize, kind: Kind) -> Option<(u32, f64)> {
    let (mut places, mut largest, mut says_something) = (0, 0_f64, false);
    for row in rows {
        match row.cells[index] {
            Cell::Empty => {}
            Cell::Number(number) => {
                (places, largest) =
                    (places.max(number.places()), largest.max(roughly(number).abs()));
                says_something |= kind != Kind::Rare || number != Decimal::default();
            }
            _ => says_something = true,
        }
    }
    says_something.then_some((places, largest))
}

fn class(column: &Column<'_>) -> Option<&'static str> {
    match column.kind {
        Kind::Remark => Some("text remark"),
        Kind::Key | Kind::Seat => Some("text"),
        Kind::Ordinal => Some("ordinal"),
        _ => column.has_bar.then_some("size"),
    }
}

fn header(column: &Column<'_>, views: &Views<'_>) -> String {
    let caption = &views.content.caption;
    let header = match (column.header, views.content.is_maximizing()) {
        _ if column.kind == Kind::Key => return printable(column.header).into_owned(),
        ("Cost", true) => "Value".to_owned(),
        ("Unit cost", true) => "Unit value".to_owned(),
        (header, _) => caption.say(header),
    };
    let unit = caption.words().cost_unit().filter(|_| column.kind == Kind::Cost);
    unit.into_iter().fold(header, |header, unit| format!("{header} ({unit})"))
}

fn cell(cell: &Cell<'_>, column: &Column<'_>, views: &Views<'_>, links_cases: bool) -> Markup {
    let class = class(column);
    match *cell {
        Cell::Number(value) => number(value, column),
        Cell::Worded(ref words, rank, value) => {
            html! { td.worded data-sort={ (value) " " (rank) }; (words) }
        }
        Cell::Seat(ref seat, number) => {
            let link = number.filter(|&number| views.has_seat(number));
            html! { td class=[class]; (name(seat, link, &views.content.caption)) }
        }
        Cell::Case(value, index) if links_cases && views.has_case(index) => {
            html! { td class=[class]; a href={ "#case-" (index + 1) } { (printable(value)) } }
        }
        _ => html! { td class=[class]; (printable(cell.words())) },
    }
}

fn number(value: Decimal, column: &Column<'_>) -> Markup {
    let text = with_places(value, column.places).replace('-', "−");
    let exact = (value.places() > column.places).then(|| grouped(value));
    let sign = value.cmp(&Decimal::default());
    let (class, text) = match (column.kind, sign) {
        (Kind::Change, Ordering::Greater) => (Some("receives"), format!("+{text}")),
        (Kind::Change, Ordering::Less) => (Some("gives"), text),
        (Kind::Rare, Ordering::Greater) => (Some("bad"), text),
        (Kind::Percent, _) => (None, text + "%"),
        _ => (class(column), text),
    };
    let part = (column.has_bar && sign.is_gt())
        .then(|| format!("--part:{:.3}", roughly(value) / column.largest));
    html! { td class=[class] style=[part] title=[exact]; (text) }
}
