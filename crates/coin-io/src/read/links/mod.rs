//! The table of links.

mod costs;
mod warnings;

use ahash::HashSet;
use coin_core::{Link, Topology};
pub(super) use costs::Costs;

use super::directory::Directory;
use super::document::Document;
use super::error::{Result, count, flag, setting};
use super::groups::{Buckets, Groups};
use super::options::ReadOptions;
use super::remarks::Remarks;
use super::roles::{Kind, Role};
use super::rounding::Rounding;
use super::table::{Numbers, Row, Table, extras};

/// A table of links, read and checked.
#[derive(Debug)]
pub(super) struct Links {
    pairs: Vec<[u32; 2]>,
    costs: Costs,
    limits: Option<Vec<Option<i64>>>,
    /// The links of each case, then those of every case, then those of none.
    by_case: Option<(Buckets, usize)>,
    one_way: bool,
    /// Whether every link leads from a source to a sink, and nothing says which way coins may go.
    pub(super) seem_one_way: bool,
    /// As in `5 links (from, to, cost=metres)`.
    pub(super) description: String,
}

impl Links {
    pub(super) fn differ_by_case(&self) -> bool {
        self.by_case.is_some()
    }

    /// The links that serve a case, in the order of the file.
    pub(super) fn topology(&self, seats: usize, case: usize) -> Result<Topology> {
        let link = |row: usize| {
            let [from, to] = self.pairs[row].map(|seat| seat as usize);
            let link = self.costs.price(Link::new(from, to, 0), row);
            let limit = self.limits.as_ref().and_then(|limits| limits[row]);
            limit.map_or(link, |limit| link.with_limit(limit.unsigned_abs()))
        };
        let graph = match &self.by_case {
            None => Topology::graph(seats, (0..self.pairs.len()).map(link)),
            Some((buckets, cases)) => {
                let mut rows: Vec<usize> = buckets.get(case).chain(buckets.get(*cases)).collect();
                rows.sort();
                Topology::graph(seats, rows.into_iter().map(link))
            }
        }?;
        let graph = graph.with_cost_decimals(self.costs.places)?;
        Ok(if self.one_way { graph.one_way() } else { graph })
    }
}

/// Reads the pairs of seats of a table of links or transfers, and hands on each row.
///
/// `find` takes a name, and which end of the pair it is.
pub(super) fn read_pairs<'a>(
    table: &mut Table<'a>,
    kind: Kind,
    find: impl Fn(&str, usize) -> Result<usize>,
    mut read_rest: impl FnMut(&Table, &Row<'a>) -> Result<()>,
) -> Result<Vec<[u32; 2]>> {
    let ends = [table.require(Role::From, kind)?, table.require(Role::To, kind)?];
    let (mut pairs, mut row) = (Vec::new(), Vec::new());
    while table.next(&mut row)? {
        if ends.iter().any(|&end| row[end].text.is_empty()) && extras::is_total(&row) {
            table.skip("a row of totals", &row);
            continue;
        }
        let seat = |end: usize| match find(&row[ends[end]].text, end) {
            Ok(seat) => Ok(seat as u32),
            Err(error) => Err(error.at(table.place(row[ends[end]].offset))),
        };
        pairs.push([seat(0)?, seat(1)?]);
        read_rest(table, &row)?;
    }
    Ok(pairs)
}

pub(super) fn read(
    document: &Document,
    seats: &Directory,
    groups: Option<&Groups>,
    options: &ReadOptions,
) -> Result<(Links, Remarks)> {
    let is_frame = document.is_frame();
    let attempt = |rounding: &Rounding| {
        seats.numbered_either_way(is_frame, || attempt(document, seats, groups, options, rounding))
    };
    let ((links, mut remarks), rounded) = Rounding::read(options.round, attempt)?;
    remarks.warnings.extend(rounded);
    remarks.notes.extend(seats.note_on_numbering(is_frame));
    remarks.warnings.extend(seats.warning_on_numbering(is_frame));
    Ok((links, remarks))
}

fn open<'a>(document: &'a Document, options: &ReadOptions) -> Result<Table<'a>> {
    let mut table = Table::open(document, Kind::Links, options)?;
    if options.one_way {
        table.release(Role::CostBack);
    }
    for (role, name, given) in
        [(Role::Cost, "cost", &options.cost), (Role::CostBack, "cost-back", &options.cost_back)]
    {
        if let (Some(column), Some(_)) = (table.column(role), given) {
            let (name, off) = (flag(name), setting("column", format!("{role}=")));
            let cause = format!("{name} and this column both give costs");
            let mend = format!("leave out {name}, or switch the column off with {off}");
            return Err(table.error(table.heading(column), cause, mend));
        }
    }
    if let Some(column) = options.by.as_deref().map(|by| table.find(by)).transpose()?.flatten() {
        table.assign(Role::By, column);
    }
    Ok(table)
}

/// The first rows, for as long as they are plain numbers. In a table that a program wrote, all are.
fn plain_pairs(
    table: &mut Table,
    seats: &Directory,
    numbers: &mut [Option<Numbers>],
) -> Vec<[u32; 2]> {
    let mut pairs = Vec::new();
    if let (Some(from), Some(to)) = (table.column(Role::From), table.column(Role::To)) {
        table.take_plain(|row| {
            let Some((from, to)) = seats.numbered(row[from]).zip(seats.numbered(row[to])) else {
                return false;
            };
            pairs.push([from as u32, to as u32]);
            numbers.iter_mut().flatten().for_each(|column| column.push_plain(row));
            true
        });
    }
    pairs
}

fn attempt(
    document: &Document,
    seats: &Directory,
    groups: Option<&Groups>,
    options: &ReadOptions,
    rounding: &Rounding,
) -> Result<(Links, Remarks)> {
    let mut table = open(document, options)?;
    warnings::about_columns(&table, options)?;
    let mut numbers = [Role::Cost, Role::CostBack, Role::Limit]
        .map(|role| Numbers::of(&table, role).map(|numbers| numbers.rounded(rounding)));
    let by = table.column(Role::By).zip(groups.map(|groups| &groups.values));
    let (mut cases, mut unknown, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
    let mut pairs =
        if by.is_none() { plain_pairs(&mut table, seats, &mut numbers) } else { Vec::new() };
    let rest = read_pairs(
        &mut table,
        Kind::Links,
        |name, _| seats.find(name),
        |table, row| {
            if let Some((cell, values)) = by.map(|(column, values)| (&row[column], values)) {
                let case = if cell.text.is_empty() {
                    Some(values.names.len())
                } else {
                    values.get(&cell.text)
                };
                if case.is_none() && seen.insert(cell.text.clone()) {
                    unknown.push(cell.clone());
                }
                cases.push(case.unwrap_or(values.names.len() + 1) as u32);
            }
            numbers.iter_mut().flatten().try_for_each(|column| column.push(table, row))
        },
    )?;
    pairs.extend(rest);
    let [cost, back, limit] =
        numbers.map(|numbers| numbers.map(|numbers| numbers.finish(&table)).transpose());
    let costs = Costs::new([cost?, back?], options, rounding)?;
    costs.check_length(pairs.len())?;
    let is_settled = options.one_way || options.two_way || costs.back.is_some();
    by.iter().for_each(|(_, values)| warnings::about_cases(&table, &unknown, values));
    if !is_settled {
        warnings::about_directions(&table);
        warnings::about_pairs(&table, &pairs, &cases, seats);
    }
    let links = Links {
        description: format!("{} ({})", count(pairs.len(), "link"), table.describe_roles()),
        seem_one_way: !is_settled && warnings::lead_from_sources_to_sinks(&pairs, seats.len()),
        pairs,
        costs,
        limits: limit?.map(|limits| limits.optional()),
        by_case: by
            .map(|(_, values)| values.names.len())
            .map(|count| (Buckets::new(&cases, count + 2), count)),
        one_way: options.one_way,
    };
    let mut remarks = table.remarks();
    remarks.notes.extend(unknown.first().map(|cell| {
        format!(
            "links for cases that the seats do not have were skipped, as on {}",
            table.row_name(cell.offset)
        )
    }));
    Ok((links, remarks))
}
