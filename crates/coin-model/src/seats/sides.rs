//! A table of supplies and a table of demands, as one set of seats.

use coin_core::Names;
use coin_table::chars::same_header;
use coin_table::error::{ReadError, Result, flag, quoted, setting};
use coin_table::names::all;
use coin_table::{Schema, Source};

use super::data::{Partition, Seats, numbered};
use super::table;
use crate::context::Context;
use crate::details::Values;
use crate::groups::Groups;
use crate::role::{DEMAND, HOLDING, LINKS, RECEIVERS, SENDERS, SUPPLY};

pub(crate) fn read([supply, demand]: [Source; 2], context: &mut Context) -> Result<Seats> {
    // One header for the amounts may serve both tables.
    if let Some(header) = context.spec.columns.given(HOLDING).map(str::to_owned) {
        [SUPPLY, DEMAND].into_iter().for_each(|role| context.spec.columns.set(role, &header));
    }
    let mut read_side = |source: Source, schema: &'static Schema| {
        let file = source.name().to_owned();
        source.document(|document| table::read(&document, schema, &file, context))
    };
    let (senders, receivers) = (read_side(supply, &SENDERS)?, read_side(demand, &RECEIVERS)?);
    let spec = &context.spec;
    let mapped = spec
        .columns
        .iter()
        .filter(|(role, header)| !LINKS.roles.contains(role) && !header.is_empty());
    let asked: Vec<&str> = spec
        .conditions
        .iter()
        .map(|it| &*it.header)
        .chain(mapped.map(|(_, header)| header))
        .collect();
    if let Some(lost) = asked
        .into_iter()
        .find(|asked| !context.headers.iter().any(|header| same_header(header, asked)))
    {
        return Err(ReadError::new(
            format!("neither table has a column {}", quoted(lost)),
            "spell it as in its header",
        ));
    }
    if senders.groups().is_none() && receivers.groups().is_none() && !spec.by.is_empty() {
        return Err(ReadError::new(
            format!("neither table has a column {}", quoted(&spec.by[0])),
            "spell it as in its header",
        ));
    }
    if !context.is_joined() {
        let fix = format!("give the costs with {} or {}", flag("links"), flag("matrix"));
        return Err(ReadError::new("nothing says what it costs to meet a demand", fix)
            .or_fix(&format!("add {} if all cost the same", setting("shape", "complete"))));
    }
    (context.spec.no_relay, context.spec.one_way) = (true, context.files.links);
    combine(senders, receivers)
}

fn combine(mut seats: Seats, mut receivers: Seats) -> Result<Seats> {
    let (counts, rows) =
        ([seats.count, receivers.count], [&seats, &receivers].map(|it| it.holdings.units.len()));
    let demands = std::mem::take(&mut receivers.holdings);
    receivers.details.set(DEMAND, Values::full(demands.units, demands.places));
    seats.details.append(receivers.details, rows)?;
    seats.holdings.units.resize(rows[0] + rows[1], 0);
    seats.partition = match (seats.partition, receivers.partition) {
        (Partition::Groups(above), Partition::Groups(below))
            if above.headers.len() == below.headers.len() =>
        {
            Partition::Groups(append(above, below, counts[0]))
        }
        (Partition::Sizes(_), Partition::Sizes(_)) => Partition::Sizes(vec![counts[0] + counts[1]]),
        _ => {
            let fix = format!("give both the columns of {}", flag("by"));
            return Err(ReadError::new(
                "only one of the supplies and the demands tells the cases apart",
                fix,
            ));
        }
    };
    let labels = [(&seats.labels, counts[0]), (&receivers.labels, counts[1])];
    seats.labels = labels.iter().any(|it| it.0.is_some()).then(|| {
        let each = labels.iter().flat_map(|(labels, count)| {
            labels.iter().flat_map(all).chain(std::iter::repeat("")).take(*count)
        });
        each.collect::<Names>()
    });
    seats.positions = seats.positions.zip(receivers.positions).and_then(|(mut above, below)| {
        above.points.extend(below.points);
        (above.is_geographic == below.is_geographic).then_some(above)
    });
    let sides = [(seats.names.pop(), counts[0]), (receivers.names.pop(), counts[1])];
    seats.names = sides.map(|(names, count)| names.unwrap_or_else(|| numbered(count))).into();
    (seats.count, seats.are_names_inferred) = (counts[0] + counts[1], false);
    seats.roles += &format!("; {}", receivers.roles);
    Ok(seats)
}

fn append(mut above: Groups, below: Groups, senders: usize) -> Groups {
    let cases: Vec<u32> = below.keys.iter().map(|key| above.keys.enter(key, 0)).collect();
    above.case_of_row.extend(below.case_of_row.iter().map(|&case| cases[case as usize]));
    above.seat_of_row.extend(below.seat_of_row.iter().map(|&seat| seat + senders as u32));
    above
}
