//! Tables of links that may well mean something else than they say.

use ahash::HashSet;

use crate::read::directory::Directory;
use crate::read::error::{Result, flag, quoted, setting};
use crate::read::identifiers::is_identifier;
use crate::read::options::ReadOptions;
use crate::read::roles::Role;
use crate::read::seats::warn_of_products;
use crate::read::table::Table;

/// Unused columns that look like costs, limits or products.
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
    let capacity = table.unused_called(&["capacity"]);
    if lacks(Role::Cost) && options.cost.is_none() && table.unused().next().is_some() {
        let is_amount = |&column: &usize| {
            Some(column) != capacity && !is_identifier(&table.heading(column).text)
        };
        if let Some(column) = table.spare_number_columns()?.into_iter().find(is_amount) {
            warn(Role::Cost, column, "every link costs 1");
        }
    }
    if let Some(column) = capacity.filter(|_| lacks(Role::Limit)) {
        warn(Role::Limit, column, "no link has a limit");
    }
    warn_of_products(table, options, false);
    Ok(())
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
