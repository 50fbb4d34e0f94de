//! Reading a table of links.

use ahash::HashMap;
use coin_table::chars::same_header;
use coin_table::error::{ReadError, Result, count, flag, quoted, setting};
use coin_table::names::{Register, likeness};
use coin_table::{Cell, Document, NumberColumn, Numbers, Rounding, Row, Table};

use super::costs::LinkCosts;
use super::graph::{CaseLinks, Links};
use super::pairs::read_pairs;
use crate::context::Context;
use crate::details::Values;
use crate::directory::Directory;
use crate::doubts::{self, LINK_COLUMNS, LINK_ROWS, LinkRows, two_readings};
use crate::groups::{BETWEEN_KEYS, Buckets, Groups, title};
use crate::keys::key_of;
use crate::reading::{Reading, position, switching_off};
use crate::role::{BY, COST, COST_BACK, FIXED, FROM, LIMIT, LINKS, LOAD, ONE_WAY, TO, VEHICLES};
use crate::seats::Seats;
use crate::spec::Alike;
use crate::step::{Round, Step};
use crate::vocabulary;
use crate::vocabulary::without_unit;

/// Links, and what else their table showed.
pub(crate) struct ReadLinks {
    pub(crate) links: Links,
    /// As in `5 links (from, to, cost=metres)`.
    pub(crate) description: String,
    /// Whether the least cost has yet to show that their directions do not matter.
    pub(crate) are_directions_open: bool,
}

pub(crate) fn has_load(document: &Document, context: &Context) -> bool {
    let (columns, table) = (
        &context.spec.columns,
        Table::without_roles(document, &LINKS, &context.spec.columns, None),
    );
    let is_load = |cell: &Cell| {
        columns.header(LOAD).is_some_and(|it| {
            same_header(it, &cell.text) || same_header(it, without_unit(&cell.text))
        })
    };
    table.is_ok_and(|table| table.header().iter().any(is_load))
}

pub(crate) fn read(
    document: &Document,
    file: &str,
    seats: &Seats,
    step: Step,
    context: &mut Context,
) -> Result<ReadLinks> {
    let mut reading = open(document, context)?;
    let ([senders, receivers], is_frame) = (seats.directories(), document.is_frame());
    let ends = match seats.senders() {
        Some(first) => [(&senders, 0), (&receivers, first)],
        None => [(&senders, 0); 2],
    };
    let attempt = |rounding: &Rounding| {
        senders.numbered_either_way(is_frame, || {
            read_rows(&reading, ends, seats.groups(), step, context, rounding)
        })
    };
    let (body, rounded) = Rounding::read(context.spec.round, attempt)?;
    let Body { links, cases, mut notes } = body;
    notes.extend(rounded.into_iter().chain(senders.note_on_numbering(is_frame)));

    let spec = &mut context.spec;
    let is_stated =
        spec.one_way || spec.two_way || links.costs.back.is_some() || context.files.demand;
    let directed =
        document.switch("directed").filter(|_| !is_stated && context.purpose.infers_links());
    spec.one_way |= directed == Some(true);
    notes.extend(
        directed
            .filter(|&it| it)
            .map(|_| "the graph says that it is directed, so a row is one direction".into()),
    );
    let has_lane_rules = links.have_vehicles()
        || spec.lane_option().is_some()
        || links.have_limits() && !spec.by.is_empty();
    let mut rows = LinkRows {
        pairs: &links.pairs,
        cases: &cases,
        seats: &senders,
        has_lane_rules,
        notes,
        is_open: false,
    };
    if !is_stated && directed.is_none() && context.purpose.infers_links() {
        LINK_ROWS.iter().try_for_each(|rule| rule(&mut rows, context))?;
    }
    let description = format!("{} ({})", count(links.pairs.len(), "link"), reading.describe());
    let are_directions_open = rows.is_open;
    reading.notes.append(&mut rows.notes);
    context.note(file, reading.into_notes(true));
    Ok(ReadLinks { links, description, are_directions_open })
}

fn open<'a>(document: &'a Document, context: &mut Context) -> Result<Reading<'a>> {
    let mut reading = Reading::of_links(document, context)?;
    doubts::ends_by_other_names(&mut reading, context);
    [FROM, TO].into_iter().try_for_each(|role| reading.table.require(role).map(drop))?;
    if context.purpose.infers_links() {
        doubts::apply(LINK_COLUMNS, &mut reading, context)?;
    } else {
        [ONE_WAY, FIXED, LOAD, VEHICLES].into_iter().for_each(|role| reading.table.release(role));
    }
    let spec = &context.spec;
    if spec.one_way || context.files.demand {
        reading.table.release(COST_BACK);
    }
    let lists = [
        (COST, "cost", spec.cost.is_some() && spec.cost_rate().is_none()),
        (COST_BACK, "cost-back", spec.cost_back.is_some()),
    ];
    for (role, name, is_given) in lists {
        if let Some(column) = reading.table.column(role).filter(|_| is_given) {
            let fix = format!(
                "leave out {}, or switch the column off with {}",
                flag(name),
                switching_off(role)
            );
            return Err(reading.at(
                column,
                ReadError::new(format!("{} and this column both give costs", flag(name)), fix),
            ));
        }
    }
    Ok(reading)
}

struct Body {
    links: Links,
    /// The key of each row, if the table has a column of cases.
    cases: Vec<u32>,
    notes: Vec<String>,
}

/// `ends` has, for `from` and for `to`, the seats that it may name and the first of them.
fn read_rows(
    reading: &Reading,
    ends: [(&Directory, usize); 2],
    groups: Option<&Groups>,
    step: Step,
    context: &Context,
    rounding: &Rounding,
) -> Result<Body> {
    let mut table = reading.table.clone();
    let mut numbers =
        [COST, COST_BACK, LIMIT, FIXED, LOAD, VEHICLES].map(|role| Numbers::of(&table, role));
    for costs in &mut numbers[..2] {
        *costs = costs.take().map(|costs| costs.rounded(rounding));
    }
    let mut keys = groups.filter(|_| reading.has(BY)).map(|groups| CaseKeys::new(reading, groups));
    let (direction, mut is_open) = (table.column(ONE_WAY), Vec::new());
    let is_plain = keys.is_none() && direction.is_none() && !ends[0].0.has_names();
    let mut pairs =
        if is_plain { plain_pairs(&mut table, ends[0].0, &mut numbers) } else { Vec::new() };
    let find = |name: &str, end: usize| Ok(ends[end].1 + ends[end].0.find(name)?);
    let mut rest = read_pairs(&mut table, find, |table, row| {
        keys.iter_mut().try_for_each(|keys| keys.push(table, row, context))?;
        is_open.extend(direction.map(|column| open_directions(table, &row[column])).transpose()?);
        numbers.iter_mut().flatten().try_for_each(|column| column.push(table, row))
    })?;
    pairs.append(&mut rest);
    let [cost, back, limit, vehicles @ ..] =
        numbers.map(|it| it.map(|numbers| numbers.finish(&table)).transpose());
    let mut links = Links::new(pairs, LinkCosts::new([cost?, back?], &context.spec, rounding)?)?;
    if direction.is_some() {
        links.costs.close(&is_open);
    }
    let in_steps = |limits: NumberColumn| Values::from(limits).steps(step, Round::Down, LIMIT);
    links.limits = limit?.map(in_steps).transpose()?;
    for (role, column) in [FIXED, LOAD, VEHICLES].into_iter().zip(vehicles) {
        column?.into_iter().for_each(|column| links.details.set(role, column.into()));
    }
    let mut notes = table.notes().split_off(reading.table.notes().len());
    let Some(CaseKeys { keys, key_of_case, key_of_row, first_unknown, .. }) = keys else {
        return Ok(Body { links, cases: Vec::new(), notes });
    };
    notes.extend(first_unknown.map(|offset| {
        format!(
            "links for cases that the seats do not have were skipped, as on {}",
            table.row_name(offset)
        )
    }));
    links.by_case = Some(CaseLinks {
        rows: Buckets::new(&key_of_row, keys.len() + 2),
        key_of_case,
        keys: keys.len(),
    });
    Ok(Body { links, cases: key_of_row, notes })
}

/// The first rows, for as long as they are plain numbers. In a table that a program wrote, all are.
fn plain_pairs(
    table: &mut Table,
    seats: &Directory,
    numbers: &mut [Option<Numbers>],
) -> Vec<[u32; 2]> {
    let mut pairs = Vec::new();
    if let (Some(from), Some(to)) = (table.column(FROM), table.column(TO)) {
        table.take_plain(|row| {
            let Some((from, to)) = seats.at(row[from]).zip(seats.at(row[to])) else { return false };
            pairs.push([from as u32, to as u32]);
            numbers.iter_mut().flatten().for_each(|column| column.push_plain(row));
            true
        });
    }
    pairs
}

fn open_directions(table: &Table, cell: &Cell) -> Result<[bool; 2]> {
    vocabulary::open_directions(&cell.text).ok_or_else(|| {
        let cause = format!("{} does not say whether the link is one-way", quoted(&cell.text));
        table.error(cell, cause, "write yes or no")
    })
}

/// Sorts links by what they have of the columns that tell the cases apart.
struct CaseKeys {
    columns: Vec<usize>,
    keys: Register,
    likenesses: HashMap<String, usize>,
    key_of_case: Vec<u32>,
    key_of_row: Vec<u32>,
    first_unknown: Option<usize>,
    text: String,
}

impl CaseKeys {
    fn new(reading: &Reading, groups: &Groups) -> Self {
        let columns = reading.columns(BY);
        let part = |&column: &usize| {
            groups.headers.iter().position(|it| position(&reading.table, it) == Some(column))
        };
        let parts: Vec<usize> = columns.iter().map(|column| part(column).unwrap_or(0)).collect();
        let mut keys = Register::default();
        let key_of_case = (0..groups.keys.len()).map(|case| {
            let key = groups.key(case);
            keys.enter(
                &parts.iter().map(|&part| &*key[part]).collect::<Vec<_>>().join(BETWEEN_KEYS),
                0,
            )
        });
        let key_of_case = key_of_case.collect();
        let likenesses = keys.iter().map(likeness).zip(0..).collect();
        let (key_of_row, first_unknown, text) = Default::default();
        Self { columns, keys, likenesses, key_of_case, key_of_row, first_unknown, text }
    }

    fn push(&mut self, table: &Table, row: &Row, context: &Context) -> Result<()> {
        let (cell, empty) = (
            &row[self.columns[0]],
            self.columns.iter().filter(|&&it| row[it].text.is_empty()).count(),
        );
        let text = key_of(row, &self.columns, &mut self.text);
        let known = match (empty, self.keys.get(text)) {
            (0, None) => match (self.likenesses.get(&likeness(text)), context.spec.alike) {
                (Some(&twin), None) => {
                    let cause = format!(
                        "{} looks like the case {}",
                        quoted(&title(text)),
                        quoted(&title(self.keys.name(twin)))
                    );
                    let readings = [
                        (setting("alike", "same"), "if they are one"),
                        (setting("alike", "different"), "if not"),
                    ];
                    return Err(two_readings(cause, readings).at(table.place(cell.offset)));
                }
                (twin, alike) => twin.copied().filter(|_| alike == Some(Alike::Same)),
            },
            (0, known) => known,
            _ if empty == self.columns.len() => Some(self.keys.len()),
            _ => {
                return Err(table.error(
                    cell,
                    "this link names its case only in part",
                    "fill in all of those cells, or none",
                ));
            }
        };
        self.first_unknown = self.first_unknown.or(known.is_none().then_some(cell.offset));
        self.key_of_row.push(known.unwrap_or(self.keys.len() + 1) as u32);
        Ok(())
    }
}
