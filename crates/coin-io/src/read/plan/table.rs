//! Plans as tables.

use coin_model::read_pairs;
use coin_model::role::{FROM, TO};
use coin_table::error::{ReadError, Result, quoted, setting};
use coin_table::{Document, Mapping, Numbers, Role, Schema, Table};

use super::claims::{Line, Stated};
use super::keys::{Keys, several_cases};
use super::names::Spelling;
use super::stored::StoredPlans;
use super::subject::{Subject, round, transfer};
use crate::plan_format::guarded;

const AMOUNT: Role = Role::whole("amount");
/// Where amounts have decimals, `1.125` leans to being one.
const FRACTION: Role = Role::price("amount");
const LINK: Role = Role::whole("link").optional();
const PLAN: Schema = Schema::new(&[FROM, TO, AMOUNT, LINK], &[FROM, TO], "from,to,amount");

/// What a row has beside its seats, its amount and its link.
struct Rest {
    case: usize,
    round: u64,
    costs: [Option<Stated>; 2],
    /// Of the amount and of the link.
    offsets: [usize; 2],
}

pub(super) fn read(document: &Document, subject: &Subject) -> Result<StoredPlans> {
    let mut table = Table::open(document, &PLAN, &Mapping::default(), None)?;
    refuse_other_views(&table)?;
    // No option renames the columns of a plan.
    let fix = || "call its columns from, to and amount".to_owned();
    let require = |role| table.require(role).map_err(|error| error.with_fix(fix()));
    let (keys, amount_column) =
        (&subject.keys, require(FROM).and(require(TO)).and(require(AMOUNT))?);
    let role = if subject.step.places() == 0 { AMOUNT } else { FRACTION };
    let (mut amounts, mut links) =
        (Numbers::new(&table, role, amount_column), Numbers::of(&table, LINK));
    let key_columns = key_columns(&table, keys)?;
    let [round_column, unit_cost_column, cost_column] = ["round", "unit_cost", "cost"]
        .map(|header| table.find(header).ok().flatten().filter(|it| !key_columns.contains(it)));
    let spelling = match document {
        Document::Text(_) => Spelling::Guarded,
        _ if document.is_frame() => Spelling::FromZero,
        _ => Spelling::Plain,
    };
    let (find_case, mut only_key, mut rests) = (keys.finder(spelling), None, Vec::new());
    let pairs = read_pairs(&mut table, subject.seats.finder(spelling), |table, row| {
        let key: Vec<&str> = key_columns.iter().map(|&column| &*row[column].text).collect();
        let case = match key[..] {
            [] => Ok(0),
            _ if !keys.is_any_one() => find_case(&key),
            [key, ..] if only_key.get_or_insert_with(|| key.to_owned()) == key => Ok(0),
            _ => Err(several_cases()),
        };
        rests.push(Rest {
            case: case.map_err(|error| error.at(table.place(row[key_columns[0]].offset)))?,
            round: round_column.map_or(0, |column| round(&row[column].text)),
            costs: [unit_cost_column, cost_column].map(|column| Stated::cell(&row[column?].text)),
            offsets: [amount_column, table.column(LINK).unwrap_or(0)].map(|it| row[it].offset),
        });
        amounts.push(table, row)?;
        links.iter_mut().try_for_each(|links| links.push(table, row))
    })?;
    let amounts = amounts.finish(&table)?.values;
    let links = links.map(|links| links.finish(&table)).transpose()?.map(|links| links.optional());
    let mut plans = StoredPlans::new(keys.count);
    for (row, (pair, rest)) in pairs.into_iter().zip(rests).enumerate() {
        let at = |cell: usize, error: ReadError| error.at(table.place(rest.offsets[cell]));
        let amount =
            subject.steps(amounts.decimal(amounts.units[row])).map_err(|error| at(0, error))?;
        let first = usize::from(spelling == Spelling::FromZero);
        let link = links.as_ref().and_then(|links| links[row]);
        let link =
            link.map(|link| usize::try_from(link).unwrap_or(usize::MAX).saturating_add(first));
        let transfer = transfer(pair.map(|seat| seat as usize), amount, link);
        let transfer = transfer.map_err(|error| at(1, error))?.with_round(rest.round);
        plans.push(rest.case, Line { transfer, unit_cost: rest.costs[0], cost: rest.costs[1] });
    }
    Ok(plans)
}

fn refuse_other_views(table: &Table) -> Result<()> {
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
    Ok(())
}

/// The columns that say which case a row is for. One case needs none.
fn key_columns(table: &Table, keys: &Keys) -> Result<Vec<usize>> {
    let case = ["case".to_owned()];
    let headers = if keys.by.is_empty() { &case[..] } else { &keys.by };
    let mut columns = Vec::new();
    for header in headers {
        let spellings = [header, &*guarded(header), "case"].map(|it| table.find(it));
        let spellings = spellings.into_iter().take(if headers.len() == 1 { 3 } else { 2 });
        match spellings.filter_map(Result::transpose).next().transpose()? {
            Some(column) => columns.push(column),
            None if keys.count <= 1 => return Ok(Vec::new()),
            None => {
                let cases = keys.count;
                let cause =
                    format!("the input has {cases} cases, but no column says which a row is for");
                return Err(table.error(
                    table.heading(0),
                    cause,
                    format!("add a column {}", quoted(header)),
                ));
            }
        }
    }
    Ok(columns)
}
