//! Tables of links that may well mean something else than they say.

use ahash::{HashMap, HashSet};

use crate::read::directory::{Directory, Register, all};
use crate::read::error::{Result, flag, quoted, setting};
use crate::read::groups::likeness;
use crate::read::identifiers::is_identifier;
use crate::read::options::ReadOptions;
use crate::read::roles::{Role, same_header};
use crate::read::seats::warn_of_products;
use crate::read::table::{Cell, Table};

const LIMITS: [&str; 3] = ["capacity", "max", "maximum"];
const ONE_WAY: &str = "one way";

/// Unused columns that look like costs, limits, directions or products.
pub(super) fn about_columns(table: &Table, options: &ReadOptions) -> Result<()> {
    let lacks = |role| table.column(role).is_none() && options.columns.is_unset(role);
    let warn = |role: Role, column: usize, effect: &str| {
        table.warn(format!(
            "the column {} is unused, so {effect}; add {} to use it, or {} if that is meant",
            quoted(&table.heading(column).text),
            table.mapping(role, column),
            setting("column", format!("{role}=")),
        ));
    };
    if lacks(Role::Cost) && options.cost.is_none() && table.unused().next().is_some() {
        let is_amount = |&column: &usize| {
            let heading = &table.heading(column).text;
            !is_identifier(heading)
                && !LIMITS.iter().chain([&ONE_WAY]).any(|other| same_header(heading, other))
        };
        if let Some(column) = table.spare_number_columns()?.into_iter().find(is_amount) {
            warn(Role::Cost, column, "every link costs 1");
        } else if let Some(column) = table.spare_quantity_columns()?.into_iter().find(is_amount) {
            warn(Role::Cost, column, "every link costs 1 (and a cost must have no unit)");
        }
    }
    if let Some(column) = table.unused_called(&LIMITS).filter(|_| lacks(Role::Limit)) {
        warn(Role::Limit, column, "no link has a limit");
    }
    warn_of_products(table, options, false);
    Ok(())
}

/// A column that says which links are one-way, where nothing else gives their directions.
pub(super) fn about_directions(table: &Table) {
    if let Some(column) = table.unused_called(&[ONE_WAY]) {
        table.warn(format!(
            "the column {} is unused, so every link serves both ways; give the one-way links inf \
             in a column for {}, or add {} or {} for all",
            quoted(&table.heading(column).text),
            setting("column", "cost_back=HEADER"),
            flag("one-way"),
            flag("two-way"),
        ));
    }
}

/// A value that is no case, but looks like one. `unknown` has a cell for each such value.
pub(super) fn about_cases(table: &Table, unknown: &[Cell], cases: &Register) {
    if unknown.is_empty() {
        return;
    }
    let cases: HashMap<_, _> = all(&cases.names).map(|case| (likeness(case), case)).collect();
    let twins = unknown.iter().find_map(|cell| Some((cell, cases.get(&likeness(&cell.text))?)));
    if let Some((cell, case)) = twins {
        table.warn(format!(
            "{} looks like the case {}, but its link on {} was skipped; spell them the same if \
             they are one",
            quoted(&cell.text),
            quoted(case),
            table.row_name(cell.offset),
        ));
    }
}

/// A pair that is listed in both directions, within a case. `cases` may be empty.
pub(super) fn about_pairs(table: &Table, pairs: &[[u32; 2]], cases: &[u32], seats: &Directory) {
    let rows = |is_falling: bool| {
        let rows = pairs
            .iter()
            .enumerate()
            .filter(move |(_, [from, to])| from != to && (from > to) == is_falling);
        rows.map(|(row, &[from, to])| {
            [from.min(to), from.max(to), cases.get(row).copied().unwrap_or(0)]
        })
    };
    // Only the rarer direction is stored, which in most tables is none.
    let rarer = 2 * rows(true).count() < pairs.len();
    let stored: HashSet<[u32; 3]> = rows(rarer).collect();
    if let Some([one, other, _]) = rows(!rarer).find(|pair| stored.contains(pair)) {
        table.warn(format!(
            "{} and {} are linked in both directions, and each link serves both ways, so the \
             cheaper cost counts for both; add {} if a row is one direction, or else {}",
            quoted(&seats.name(one as usize)),
            quoted(&seats.name(other as usize)),
            flag("one-way"),
            flag("two-way"),
        ));
    }
}

/// Whether no `to` is ever a `from`.
pub(super) fn lead_from_sources_to_sinks(pairs: &[[u32; 2]], seats: usize) -> bool {
    let mut sends = vec![false; seats];
    pairs.iter().for_each(|&[from, _]| sends[from as usize] = true);
    pairs.iter().all(|&[_, to]| !sends[to as usize])
}
