//! Plans as tables.

use coin_model::read_pairs;
use coin_model::role::{FROM, TO};
use coin_table::error::{Result, quoted, setting};
use coin_table::{Cell, Document, Mapping, Numbers, Role, Schema, Table};

use super::{Claim, Expected, Sides, Spelling, no_link_zero, round, several_cases, transfer};
use crate::plan_format::guarded;

const AMOUNT: Role = Role::whole("amount");
const LINK: Role = Role::whole("link").optional();
const PLAN: Schema = Schema::new(&[FROM, TO, AMOUNT, LINK], &[FROM, TO], "from,to,amount");

pub(super) fn read(document: &Document, seats: &Sides, expected: Expected) -> Result<Vec<Claim>> {
    let mut table = Table::open(document, &PLAN, &Mapping::default(), None)?;
    if let Some(path) = table.find("path")? {
        let cause = "this is a report of routes, which does not order the transfers";
        let fix = format!("write the plan with {}", setting("plan", "transfers"));
        return Err(table.error(table.heading(path), cause, fix));
    }
    if let (None, Some(after)) = (table.column(FROM), table.find("after")?) {
        let cause = "this is a report of seats, which does not list the transfers";
        let fix = format!("write the plan with {}", setting("plan", "shipments"));
        return Err(table.error(table.heading(after), cause, fix));
    }
    table.require(FROM)?;
    let mut amounts = Numbers::new(&table, AMOUNT, table.require(AMOUNT)?);
    let mut links = Numbers::of(&table, LINK);
    let (round_column, mut rounds) = (table.find("round").unwrap_or(None), Vec::new());
    let case = case_column(&table, expected)?;
    let spelling = match document {
        Document::Text(_) => Spelling::Guarded,
        _ if document.is_frame() => Spelling::FromZero,
        _ => Spelling::Plain,
    };
    let is_frame = spelling == Spelling::FromZero;
    let find_case = expected.finder(spelling);
    let (mut cases, mut only_label) = (Vec::new(), None);
    let pairs = read_pairs(&mut table, seats.finder(spelling), |table, row| {
        let here = |cell: &Cell| table.place(cell.offset);
        cases.push(match case.map(|column| &row[column]) {
            Some(cell) if !expected.is_any_one() => {
                find_case(&cell.text).map_err(|error| error.at(here(cell)))?
            }
            Some(cell) if *only_label.get_or_insert_with(|| cell.text.clone()) != cell.text => {
                return Err(several_cases().at(here(cell)));
            }
            _ => 0,
        });
        rounds.extend(round_column.map(|column| round(&row[column].text)));
        amounts.push(table, row)?;
        links.iter_mut().try_for_each(|links| links.push(table, row))?;
        let link = table.column(LINK).map(|column| &row[column]);
        link.filter(|link| link.text == "0" && !is_frame)
            .map_or(Ok(()), |link| Err(no_link_zero().at(here(link))))
    })?;
    let amounts = amounts.finish(&table)?.values.unsigned();
    let links = links.map(|links| links.finish(&table)).transpose()?.map(|links| links.optional());
    let mut claims = vec![Claim::default(); expected.cases.max(1)];
    for (row, (pair, amount)) in pairs.into_iter().zip(amounts).enumerate() {
        let link = links.as_ref().and_then(|links| links[row]);
        let link = link.map(|link| {
            usize::try_from(link).map_or(usize::MAX, |link| link.saturating_add(is_frame.into()))
        });
        let transfer = transfer(pair.map(|seat| seat as usize), amount, link)?;
        let round = rounds.get(row).copied().unwrap_or(0);
        claims[cases[row]].transfers.push(transfer.with_round(round));
    }
    Ok(claims)
}

fn case_column(table: &Table, expected: Expected) -> Result<Option<usize>> {
    let header = expected.by.first().map_or("case", |header| header);
    for header in [header, &guarded(header), "case"] {
        if let Some(column) = table.find(header)? {
            return Ok(Some(column));
        }
    }
    if expected.cases <= 1 {
        return Ok(None);
    }
    let cause =
        format!("the input has {} cases, but no column says which a row is for", expected.cases);
    Err(table.error(table.heading(0), cause, format!("add a column {}", quoted(header))))
}
