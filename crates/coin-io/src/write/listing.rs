//! The pieces that texts about plans share. A terminal gets rows and lists shortened.

use std::fmt::Display;
use std::io::{self, Write};

use coin_core::{Decimal, Instance, Position, Proof, Words};

use super::PlanOptions;
use super::table::Align::{self, Left, Right};
use super::table::TextTable;
use super::text::joined;

const SHORTENED: &str = "... shortened for the terminal; write to a file or a pipe to get it all";

/// Writes a table with a row per item, and says so if it stops early.
pub(super) fn write_rows<T>(
    out: &mut dyn Write,
    header: &[(&str, Align)],
    mut items: impl Iterator<Item = T>,
    options: &PlanOptions,
    mut row: impl FnMut(&mut TextTable<'_>, T) -> io::Result<()>,
) -> io::Result<()> {
    let mut table = TextTable::start(out, header)?;
    let most = options.max_rows.unwrap_or(usize::MAX);
    items.by_ref().take(most).try_for_each(|item| row(&mut table, item))?;
    table.end()?;
    items.next().map_or(Ok(()), |_| writeln!(out, "{SHORTENED}"))
}

/// Names read from the left, and numbers from the right.
pub(super) fn seat_align(instance: &Instance<'_>) -> Align {
    if instance.names().is_some() { Left } else { Right }
}

pub(super) fn holdings(
    instance: &Instance<'_>,
    position: &Position<'_>,
    options: &PlanOptions,
) -> String {
    shortened(position.holdings().iter().map(|&held| instance.amount(held)), " ", options)
}

pub(super) fn shortened(
    items: impl IntoIterator<Item: Display>,
    separator: &str,
    options: &PlanOptions,
) -> String {
    let mut items = items.into_iter();
    let text = joined(items.by_ref().take(options.max_rows.unwrap_or(usize::MAX)), separator);
    if items.next().is_some() { text + " ..." } else { text }
}

/// What is known of a cost that is not proved least, such as "at most 1.2% above the cheapest".
pub fn describe_gap(cost: Decimal, bound: Decimal, words: &Words) -> String {
    match Proof::Bound(bound).gap_percent(cost).filter(|_| bound < cost) {
        Some(gap) => format!("at most {gap}% above the cheapest"),
        None if bound == Decimal::default() || bound >= cost => "not proved best".to_owned(),
        None => format!("and no plan costs less than {}", words.cost(bound)),
    }
}
