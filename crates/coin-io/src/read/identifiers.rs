//! A column such as `id`, whose numbers label the seats and count nothing.

use super::error::{ReadError, quoted, setting};
use super::number::plain;
use super::roles::Role;
use super::table::{Row, Table};

pub(super) fn is_identifier(heading: &str) -> bool {
    const LAST_WORDS: [&str; 6] = ["id", "code", "sku", "zip", "no", "nr"];
    let lower = heading.to_lowercase();
    let last = lower.split(|c: char| !c.is_alphanumeric()).rfind(|word| !word.is_empty());
    last.is_some_and(|word| LAST_WORDS.contains(&word))
        || ["编号", "编码", "序号", "代码"].iter().any(|end| heading.ends_with(end))
}

/// Watches whether unused identifiers could be mistaken for the numbers of the rows.
pub(super) struct Identifiers {
    column: usize,
    rows: i64,
    /// The largest so far, while all are whole and not negative.
    largest: Option<i64>,
    /// That of the first row.
    first: i64,
    is_in_order: bool,
}

impl Identifiers {
    pub(super) fn of(table: &Table) -> Option<Self> {
        let is_spare = |&c: &usize| table.is_unused(c) && is_identifier(&table.heading(c).text);
        let column = (0..table.width()).find(is_spare)?;
        Some(Self { column, rows: 0, largest: Some(0), first: 1, is_in_order: true })
    }

    pub(super) fn push(&mut self, row: &Row) {
        let value = plain(row[self.column].text.as_bytes()).filter(|&value| value >= 0);
        if self.rows == 0 && value == Some(0) {
            self.first = 0;
        }
        self.is_in_order &= value == Some(self.first + self.rows);
        self.rows += 1;
        self.largest = self.largest.zip(value).map(|(largest, value)| largest.max(value));
    }

    /// Why a link that names a seat by a number would have two readings, if it would.
    pub(super) fn doubt(&self, table: &Table) -> Option<ReadError> {
        self.largest.filter(|&largest| largest <= self.rows && !self.is_in_order)?;
        let heading = table.heading(self.column);
        let name = quoted(&heading.text);
        let cause = format!("the links could name seats by the column {name}, or by their rows");
        let mend = format!(
            "add {} for the column, or {} for rows",
            table.mapping(Role::Name, self.column),
            setting("column", "name=")
        );
        Some(table.error(heading, cause, mend))
    }
}
