//! Plans as tables.

use ahash::HashMap;
use coin_core::Instance;

use super::{StoredPlan, no_link_zero, transfer};
use crate::plan_format::{guarded, guarded_at_start};
use crate::read::directory::{self, Directory};
use crate::read::error::Result;
use crate::read::links::read_pairs;
use crate::read::roles::{Columns, Kind, Role};
use crate::read::table::{Numbers, Table};

pub(super) fn read(text: &str, instance: &Instance, seats: &Directory) -> Result<StoredPlan> {
    let mut table = Table::open(text, Kind::Plan, &Columns::default())?;
    if let Some(path) = table.find("path")? {
        let cause = "this is a report of routes, which does not order the transfers";
        return Err(table.error(
            table.heading(path),
            cause,
            "write the plan with --plan transfers",
        ));
    }
    table.require(Role::From, Kind::Plan)?;
    let mut amounts = Numbers::new(Role::Amount, table.require(Role::Amount, Kind::Plan)?);
    let mut links = Numbers::of(&table, Role::Link);
    let guarded = guarded_names(instance);
    let find = |name: &str| guarded.get(name).map_or_else(|| seats.find(name), |&seat| Ok(seat));
    let (case, mut first_case) = (table.find("case")?, None);
    let pairs = read_pairs(&mut table, Kind::Plan, find, |table, row| {
        if let Some(case) = case.map(|column| &row[column])
            && *first_case.get_or_insert_with(|| case.text.clone()) != case.text
        {
            return Err(table.error(
                case,
                "this file has the plans of several cases",
                "keep the rows of one",
            ));
        }
        amounts.push(table, row)?;
        links.iter_mut().try_for_each(|links| links.push(table, row))?;
        let link = table.column(Role::Link).map(|column| &row[column]);
        link.filter(|link| link.text == "0")
            .map_or(Ok(()), |link| Err(no_link_zero().at(table.place(link.offset))))
    })?;
    let amounts = amounts.finish(&table)?.values.unsigned();
    let links = links.map(|links| links.finish(&table)).transpose()?.map(|links| links.optional());
    let transfers = pairs.into_iter().zip(amounts).enumerate().map(|(row, (pair, amount))| {
        let link = links.as_ref().and_then(|links| links[row]);
        let link = link.map(|link| usize::try_from(link).unwrap_or(usize::MAX));
        transfer(pair.map(|seat| seat as usize), amount, link)
    });
    Ok(StoredPlan { transfers: transfers.collect::<Result<_>>()?, prices: None })
}

/// The seats whose names our own CSV changes, by what it makes of them.
///
/// These come first: with the seats `=a` and `'=a`, the cell `'=a` is the former. A name that is
/// not changed can never be such a cell, so our own plans always read back as they were meant.
fn guarded_names(instance: &Instance) -> HashMap<String, usize> {
    let names = || instance.names().into_iter().flat_map(directory::all).enumerate();
    let cells = [guarded_at_start, guarded]
        .into_iter()
        .flat_map(|guard| names().map(move |(seat, name)| (guard(name), name, seat)));
    cells
        .filter(|(cell, name, _)| cell != name)
        .map(|(cell, _, seat)| (cell.into_owned(), seat))
        .collect()
}
