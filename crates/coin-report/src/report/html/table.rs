//! A table in HTML. Optional end tags are left out, which makes a large page a third smaller.

use std::cmp::Reverse;

use coin_core::Decimal;

use super::escaped;
use crate::picture::grouped;
use crate::report::table::{Cell, Kind, Row, Table};

#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    /// Of the heading.
    pub(super) level: u8,
    pub(super) most_rows: usize,
    /// The cases that have views to link to, in order.
    pub(super) linked: &'a [usize],
}

struct Column<'a> {
    index: usize,
    header: &'a str,
    kind: Kind,
    places: usize,
    largest: f64,
}

pub(super) fn section(table: Table<'_>, setting: Setting<'_>) -> String {
    let (rows, all) = heaviest(table.rows, setting.most_rows);
    let (level, heading, note) = (setting.level, escaped(&table.heading), escaped(&table.note));
    let mut html =
        format!("<section class=\"table\"><h{level}>{heading}</h{level}><p class=\"note\">{note}");
    if rows.len() < all {
        let (shown, all) = (grouped(rows.len()), grouped(all));
        html += &format!(" <b>Only the {shown} largest of {all} rows are shown.</b>");
    }
    html += "</p>\n";
    if rows.is_empty() {
        return html + "</section>\n";
    }
    let columns = table.columns.iter().enumerate();
    let columns: Vec<_> =
        columns.filter_map(|(index, &(header, kind))| column(&rows, index, header, kind)).collect();
    html += "<div class=\"scroll\"><table><thead><tr>";
    for column in &columns {
        html += &format!("<th scope=\"col\"{}>{}", class(column.kind), escaped(column.header));
    }
    html += "<tbody>\n";
    for row in &rows {
        html += "<tr>";
        html.extend(
            columns.iter().map(|column| cell(&row.cells[column.index], column, setting.linked)),
        );
        html += "\n";
    }
    html + "</table></div></section>\n"
}

/// The `most` heaviest rows in their own order, and how many there were. It holds twice that many.
fn heaviest<'a>(rows: impl Iterator<Item = Row<'a>>, most: usize) -> (Vec<Row<'a>>, usize) {
    let thin = |kept: &mut Vec<(usize, Row<'a>)>| {
        kept.sort_by_key(|(index, row)| (Reverse(row.weight), *index));
        kept.truncate(most);
        kept.last().map(|(_, row)| row.weight)
    };
    let (mut kept, mut lightest, mut all) = (Vec::new(), None, 0);
    for row in rows {
        if Some(row.weight) > lightest {
            kept.push((all, row));
        }
        if kept.len() == 2 * most {
            lightest = thin(&mut kept);
        }
        all += 1;
    }
    thin(&mut kept);
    kept.sort_by_key(|&(index, _)| index);
    (kept.into_iter().map(|(_, row)| row).collect(), all)
}

/// `None` if the column would say nothing.
fn column<'a>(rows: &[Row<'_>], index: usize, header: &'a str, kind: Kind) -> Option<Column<'a>> {
    let (mut places, mut largest, mut says_something) = (0, Decimal::default(), false);
    for row in rows {
        match row.cells[index] {
            Cell::Empty => {}
            Cell::Number(number) => {
                (places, largest) = (places.max(number.places() as usize), largest.max(number));
                says_something |= kind != Kind::Rare || number != Decimal::default();
            }
            _ => says_something = true,
        }
    }
    says_something.then(|| Column { index, header, kind, places, largest: roughly(largest) })
}

fn roughly(number: Decimal) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

fn class(kind: Kind) -> &'static str {
    match kind {
        Kind::Name | Kind::Remark => " class=\"text\"",
        Kind::Size => " class=\"size\"",
        Kind::Detail => " class=\"detail\"",
        Kind::Number | Kind::Change | Kind::Rare => "",
    }
}

fn cell(cell: &Cell<'_>, column: &Column<'_>, linked: &[usize]) -> String {
    let class = class(column.kind);
    let number = match *cell {
        Cell::Number(number) => number,
        Cell::Case(name, index) if linked.binary_search(&index).is_ok() => {
            return format!("<td{class}><a href=\"#case-{}\">{}</a>", index + 1, escaped(name));
        }
        _ => return format!("<td{class}>{}", escaped(&cell.words())),
    };
    let point = if number.places() == 0 && column.places > 0 { "." } else { "" };
    let zeros = "0".repeat(column.places - number.places() as usize);
    let text = format!("{}{point}{zeros}", grouped(number).replace('-', "−"));
    match (column.kind, number.cmp(&Decimal::default())) {
        (Kind::Change, std::cmp::Ordering::Greater) => format!("<td class=\"receives\">+{text}"),
        (Kind::Change, std::cmp::Ordering::Less) => format!("<td class=\"gives\">{text}"),
        (Kind::Rare, std::cmp::Ordering::Greater) => format!("<td class=\"bad\">{text}"),
        (Kind::Size, std::cmp::Ordering::Greater) => {
            format!("<td{class} style=\"--part:{:.3}\">{text}", roughly(number) / column.largest)
        }
        _ => format!("<td{class}>{text}"),
    }
}
