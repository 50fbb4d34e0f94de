//! What the user is told about how a table was read.

use super::{Table, extras, row_names};
use crate::read::error::{Result, quoted, setting, some_of, visible};
use crate::read::number::is_number;
use crate::read::remarks::Remarks;
use crate::read::roles::{Role, same_header};

impl Table<'_> {
    /// The columns without a role that mostly hold numbers, other than the numbers of the rows.
    pub(in crate::read) fn spare_number_columns(&self) -> Result<Vec<usize>> {
        self.spare_columns(is_number)
    }

    /// The same, where a number may have a unit, as `5 km` and `$5` do.
    pub(in crate::read) fn spare_quantity_columns(&self) -> Result<Vec<usize>> {
        self.spare_columns(|text| is_number(text) || has_unit(text))
    }

    fn spare_columns(&self, is_number: fn(&str) -> bool) -> Result<Vec<usize>> {
        const SAMPLE: usize = 200;
        const INDEXES: [&str; 10] =
            ["", "#", "index", "idx", "row", "no", "no.", "nr", "序号", "编号"];
        let mut ahead = self.clone();
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        while rows.len() < SAMPLE && ahead.next(&mut row)? {
            if !extras::is_total(&row) {
                rows.push(row.clone());
            }
        }
        let holds_numbers = |&column: &usize| {
            let cells = || rows.iter().map(move |row| &*row[column].text);
            let heading = &self.header[column].text;
            let is_index = heading.starts_with("Unnamed: ") || extras::is_one_of(heading, &INDEXES);
            let numbers = cells().filter(|text| is_number(text)).count();
            let filled =
                cells().filter(|text| !text.is_empty() && !extras::is_missing(text)).count();
            numbers >= (filled - numbers).max(1)
                && !(is_index && self.width() > 1 && row_names::counts_up(cells()))
                && !(column == 0 && self.has_row_names)
        };
        Ok(self.unused().filter(holds_numbers).collect())
    }

    pub(in crate::read) fn unused(&self) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(|&column| self.is_unused(column))
    }

    /// The first unused column that has one of these headers.
    pub(in crate::read) fn unused_called(&self, headers: &[&str]) -> Option<usize> {
        self.unused().find(|&column| {
            headers.iter().any(|header| same_header(&self.header[column].text, header))
        })
    }

    /// The option that would give this column a role.
    pub(in crate::read) fn mapping(&self, role: Role, column: usize) -> String {
        setting("column", format!("{role}={}", self.as_typed(column)))
    }

    /// A header as the value of an option.
    pub(in crate::read) fn as_typed(&self, column: usize) -> String {
        let header = &self.header[column].text;
        let is_word =
            header.len() < 60 && header.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
        if is_word { header.to_string() } else { quoted(header) }
    }

    /// The roles in use, as in `name, holding=bikes`.
    pub(in crate::read) fn describe_roles(&self) -> String {
        let mut roles = self.roles.clone();
        roles.sort_by_key(|&(role, _)| role);
        let describe = |&(role, column): &(Role, usize)| match &*self.header[column].text {
            heading if same_header(heading, role.name()) => role.to_string(),
            heading => format!("{role}={}", visible(heading)),
        };
        roles.iter().map(describe).collect::<Vec<_>>().join(", ")
    }

    /// Records a reading that may well not be what was meant.
    pub(in crate::read) fn warn(&self, warning: String) {
        self.warnings.borrow_mut().push(warning);
    }

    /// The rows that were passed over, and the warnings.
    pub(in crate::read) fn remarks_on_rows(&self) -> Remarks {
        let mut notes = Vec::new();
        if self.has_title {
            let row = self.row_name(self.header[0].offset);
            notes.push(format!("the header is on {row}, and all above it was skipped"));
        }
        if self.has_row_names {
            notes.push(
                "the first cell of each row has no header, and was skipped as its label".into(),
            );
        }
        let skipped = self.skipped.iter();
        notes.extend(
            skipped.map(|&(what, at)| format!("{} was skipped as {what}", self.row_name(at))),
        );
        Remarks { notes, warnings: self.warnings.borrow().clone() }
    }

    /// What the user should know was left out, and the warnings.
    pub(in crate::read) fn remarks(&self) -> Remarks {
        let mut remarks = self.remarks_on_rows();
        let headings = self.unused().map(|column| &*self.header[column].text);
        let unused: Vec<String> = headings.filter(|text| !text.is_empty()).map(quoted).collect();
        if !unused.is_empty() {
            let noun = if unused.len() == 1 { "column" } else { "columns" };
            remarks.notes.push(format!("unused {noun} {}", some_of(unused)));
        }
        remarks
    }
}

/// Whether this is a number with a currency before it or one word after it. `12B` and `3rd` are labels.
fn has_unit(text: &str) -> bool {
    const CURRENCIES: [&str; 13] =
        ["$", "€", "£", "¥", "￥", "₹", "US$", "R$", "USD", "EUR", "GBP", "CHF", "RMB"];
    let rest = CURRENCIES.iter().find_map(|sign| text.strip_prefix(sign)).unwrap_or(text);
    let number = rest.trim_end_matches(|c: char| !c.is_numeric());
    let unit = &rest[number.len()..];
    let is_label = matches!(unit.as_bytes(), [b'A'..=b'Z'])
        || extras::is_one_of(unit, &["st", "nd", "rd", "th"]);
    is_number(number.trim()) && !is_label && unit.split_whitespace().count() <= 1
}
