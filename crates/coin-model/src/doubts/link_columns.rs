//! Unused columns of a table of links that would change the question.

use coin_table::Role;
use coin_table::chars::same_header;
use coin_table::error::{Result, as_typed, flag, quoted, setting, some_of};

use super::keys::product_columns;
use super::refusal::two_readings;
use crate::context::Context;
use crate::reading::{Reading, switching_off};
use crate::role::{BY, CAPACITY, COST, FIXED, FROM, LIMIT, LOAD, ONE_WAY, PRODUCT, TO};
use crate::survey::Kind::{Empty, Identifiers, Numbers, Quantities, Text};
use crate::survey::count_distinct;
use crate::vocabulary::{
    self, BOUNDS, DIRECTIONS, LENGTHS, OTHER_COSTS, PRICES, RECEIVING, SENDING, VEHICLE_COSTS,
};

fn lacks(role: Role, reading: &Reading, context: &Context) -> bool {
    !reading.has(role) && context.spec.columns.is_unset(role)
}

/// `From city` and `To city`, `src` and `dst`, or `u` and `v` are the two ends.
pub(crate) fn ends_by_other_names(reading: &mut Reading, context: &Context) {
    let found = [(FROM, SENDING, "u"), (TO, RECEIVING, "v")].map(|(role, words, letter)| {
        let is_open = lacks(role, reading, context);
        let starts_so = |header: &str| {
            header == letter || vocabulary::words(header).first().is_some_and(|it| words.has(it))
        };
        (role, reading.spare_of(&[Text, Identifiers, Numbers], |it| is_open && starts_so(it)))
    });
    if found.iter().all(|(_, columns)| columns.len() == 1) {
        found.into_iter().for_each(|(role, columns)| reading.infer(role, columns[0]));
    }
}

/// Refuses the first of `columns`, any of which could have this role.
fn refuse(
    reading: &Reading,
    columns: &[usize],
    role: Role,
    [effect, when]: [&str; 2],
) -> Result<()> {
    let Some(&first) = columns.first() else { return Ok(()) };
    let uses = columns.iter().take(3).map(|&column| (reading.mapping(role, column), when));
    let readings = uses.chain([(switching_off(role), "if that is meant")]);
    let headings = some_of(columns.iter().map(|&column| quoted(reading.heading(column))));
    let error = two_readings(format!("with {headings} unused, {effect}"), readings);
    let has_unit = reading.survey.kind(first) == Quantities;
    Err(reading
        .at(first, if has_unit { error.or_fix("write its cells as bare numbers") } else { error }))
}

/// Links for one product must not serve another.
pub(super) fn products(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let Some(&column) = product_columns(reading, context).first().filter(|_| !reading.has(BY))
    else {
        return Ok(());
    };
    let is_mapped = context.spec.columns.is_mapped(PRODUCT);
    let mut readings = Vec::new();
    match context.spec.by.len() {
        1 if is_mapped => {
            reading.table.assign(BY, column);
            return Ok(());
        }
        1 => readings.push((reading.mapping(PRODUCT, column), "if it names the cases")),
        0 if count_distinct(&reading.table, &[vec![column]]).1[0] < 2 => return Ok(()),
        _ => readings.push((
            setting("by", as_typed(reading.heading(column))),
            "if the seats have that column too",
        )),
    }
    readings.push((switching_off(PRODUCT), "if every link serves every product"));
    let cause = format!(
        "the column {} is unused, so a link for one product would serve all",
        quoted(reading.heading(column))
    );
    Err(reading.at(column, two_readings(cause, readings)))
}

pub(super) fn directions(reading: &mut Reading, context: &mut Context) -> Result<()> {
    if context.spec.one_way || context.spec.two_way {
        reading.set_aside(ONE_WAY);
        return Ok(());
    }
    let columns = reading.spare_of(&[Text, Numbers], |header| DIRECTIONS.is_in(header));
    let Some(&column) = columns.first().filter(|_| lacks(ONE_WAY, reading, context)) else {
        return Ok(());
    };
    let header = reading.heading(column);
    // A column such as `bidirectional` says the opposite with the same words.
    let says_one_way = ["direct", "one"].iter().any(|start| header.to_lowercase().contains(start))
        && !header.to_lowercase().contains("bi")
        && reading.survey.sample(column).all(|cell| vocabulary::open_directions(cell).is_some());
    let own =
        says_one_way.then(|| (reading.mapping(ONE_WAY, column), "if yes marks a one-way link"));
    let readings = own
        .into_iter()
        .chain([(flag("one-way"), "if all are one-way"), (flag("two-way"), "if none is")]);
    let error = two_readings(
        format!("the column {} may give the links directions", quoted(header)),
        readings,
    );
    Err(reading.at(column, error.or_fix("give one-way links a cost_back of inf")))
}

pub(super) fn limits(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let kinds = [Numbers, Quantities, Empty];
    let capacities = reading
        .spare_of(&kinds, |header| same_header(vocabulary::without_unit(header), CAPACITY.name()));
    if let ([column], true) = (&capacities[..], lacks(LIMIT, reading, context)) {
        reading.infer(LIMIT, *column);
    }
    let is_for_vehicles = |header: &str| VEHICLE_COSTS.is_in(header);
    let bounds = |of_vehicles| {
        reading.spare_of(&kinds[..2], |header| {
            BOUNDS.is_in(header) && is_for_vehicles(header) == of_vehicles
        })
    };
    if lacks(LIMIT, reading, context) {
        refuse(
            reading,
            &bounds(false),
            LIMIT,
            ["no link has a limit", "if it is the most that a link carries"],
        )?;
    }
    if lacks(LOAD, reading, context) && context.spec.load.is_none() {
        refuse(
            reading,
            &bounds(true),
            LOAD,
            ["a vehicle carries any weight", "if it is what one carries"],
        )?;
    }
    Ok(())
}

pub(super) fn vehicle_costs(reading: &mut Reading, context: &mut Context) -> Result<()> {
    if !lacks(FIXED, reading, context)
        || context.spec.fixed.is_some()
        || context.spec.fixed_rate.is_some()
    {
        return Ok(());
    }
    let is_fixed = |header: &str| {
        VEHICLE_COSTS.is_in(header)
            && (PRICES.is_in(header)
                || vocabulary::words(header).len() == 1
                || header.to_lowercase().starts_with("fix"))
    };
    let columns = reading.spare_of(&[Numbers, Quantities], is_fixed);
    refuse(reading, &columns, FIXED, ["a vehicle costs nothing", "if it is the cost of one"])
}

/// The one column of numbers is the cost, if it is called like a price or a distance.
pub(super) fn costs(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let spec = &context.spec;
    if !lacks(COST, reading, context) || spec.cost.is_some() && spec.cost_rate().is_none() {
        return Ok(());
    }
    let is_other =
        |header: &str| [BOUNDS, DIRECTIONS, VEHICLE_COSTS].iter().any(|words| words.is_in(header));
    let columns = reading.spare_of(&[Numbers, Quantities], |header| !is_other(header));
    let is_cost = |header: &str| {
        (PRICES.is_in(header) || LENGTHS.is_in(header)) && !OTHER_COSTS.is_in(header)
    };
    match columns[..] {
        [only] if is_cost(reading.heading(only)) && reading.survey.kind(only) == Numbers => {
            reading.infer(COST, only)
        }
        // One number is the cost of every link, unless it could be the cost of a kilometre.
        _ if spec.cost.is_some()
            && !columns.iter().any(|&column| is_cost(reading.heading(column))) => {}
        _ => refuse(reading, &columns, COST, ["every link costs the same", "to use it"])?,
    }
    Ok(())
}
