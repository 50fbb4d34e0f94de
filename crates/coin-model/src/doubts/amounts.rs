//! The columns that say what seats hold and what they should end with.

use coin_core::GoalKind;
use coin_table::error::{ReadError, Result, as_typed, flag, quoted, setting, some_of};

use super::refusal::two_readings;
use crate::context::Context;
use crate::reading::{Reading, position, switching_off};
use crate::role::{
    CAPACITY, DEMAND, EXCESS, HANDLING, HOLDING, MAX, MIN, PACK, RATE, ROOM, SHARE, SHORTAGE,
    SUPPLY, TARGET, WEIGHT,
};
use crate::spec::Target;
use crate::survey::Kind::{Identifiers, Numbers, Quantities};
use crate::vocabulary::{self, NO_HOLDINGS, PAYERS, PLACES, PRICES, PRODUCTS, VACANT};

fn any(_: &str) -> bool {
    true
}

fn headings(reading: &Reading, columns: &[usize]) -> String {
    some_of(columns.iter().map(|&column| quoted(reading.heading(column))))
}

/// An option wins over a header that is merely a role's name, and some roles count only with one.
pub(super) fn stated_options_win(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let spec = &context.spec;
    let is_equal = spec.target == Some(Target::Equal);
    let overruled = [
        (HANDLING, spec.handling.is_some()),
        (SHORTAGE, spec.shortage.is_some()),
        (EXCESS, spec.excess.is_some()),
        (TARGET, is_equal || spec.cover.is_some()),
        (SHARE, is_equal),
        (MIN, is_equal),
    ];
    for (role, _) in
        overruled.into_iter().filter(|&(role, is_so)| is_so && !spec.columns.is_mapped(role))
    {
        reading.set_aside(role);
    }
    if spec.cover.is_none() {
        reading.table.release(RATE);
    }
    if !context.has_load && spec.columns.is_mapped(WEIGHT) {
        return Err(ReadError::new(
            "weights count only where vehicles have a load",
            format!("add {}", setting("load", "X")),
        ));
    } else if !context.has_load {
        reading.table.release(WEIGHT);
    }
    Ok(())
}

/// A column such as `stock` is the holdings; and so is the only column of numbers, if nothing speaks
/// against it.
pub(super) fn holdings(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let role = reading.schema.required[0];
    if reading.has(role) || !context.spec.columns.is_unset(role) {
        return reading.table.require(role).map(drop);
    }
    let is_called = |header: &str| {
        vocabulary::is_holding(header) || role == DEMAND && NO_HOLDINGS.has(&header.to_lowercase())
    };
    let called = reading.spare_of(&[Numbers, Quantities], is_called);
    let numbers = reading.spare_of(&[Numbers, Quantities], any);
    let column = match (&called[..], &numbers[..]) {
        ([only], _) => *only,
        (_, [only]) => {
            check_guess(reading, *only)?;
            *only
        }
        (_, []) => return Err(no_numbers(reading)),
        ([], several) | (several, _) => {
            let mut readings: Vec<_> =
                several.iter().take(3).map(|&column| (reading.mapping(role, column), "")).collect();
            // A task may be called "Pack".
            let columns = several.len() + usize::from(reading.has(PACK));
            if role == HOLDING && (columns > 2 || PRODUCTS.names(reading.heading(0))) {
                let each = match PLACES.names(reading.heading(0)) {
                    true => "if each column is a product",
                    false => "if each column is a seat",
                };
                readings.push((setting("layout", "wide"), each));
                readings.push((setting("layout", "assignment"), "if each row needs one column"));
            } else if let [one, other] = several[..]
                && role == HOLDING
                && context.purpose.has_goal()
                && !has_own_goal(reading, context)
                && !reading.has(SHARE)
                && called.len() < 2
            {
                let both = |holding, target| {
                    format!(
                        "{} {}",
                        reading.mapping(role, holding),
                        reading.mapping(TARGET, target)
                    )
                };
                let alone = format!("{} {}", readings[0].0, setting("target", "equal"));
                readings = vec![(both(one, other), ""), (both(other, one), ""), (alone, "")];
            }
            let cause =
                format!("any of the columns {} could be the {role}", headings(reading, several));
            return Err(reading.at(several[0], two_readings(cause, readings)).about_layout());
        }
    };
    reading.infer(role, column);
    Ok(())
}

fn no_numbers(reading: &Reading) -> ReadError {
    let role = reading.schema.required[0];
    match reading.spare_of(&[Identifiers], |header| !header.is_empty())[..] {
        [.., last] => {
            let cause = format!(
                "the column of numbers {} looks like labels",
                quoted(reading.heading(last))
            );
            reading.at(
                last,
                two_readings(cause, [(reading.mapping(role, last), "if it holds the amounts")]),
            )
        }
        [] => reading
            .table
            .require(role)
            .err()
            .unwrap_or_else(|| ReadError::new("no column holds numbers", "add one")),
    }
}

fn check_guess(reading: &Reading, column: usize) -> Result<()> {
    let heading = reading.heading(column);
    let has_goal =
        [TARGET, SHARE, MIN, MAX, CAPACITY, RATE].into_iter().any(|role| reading.has(role));
    let has_payers = (0..reading.table.width()).any(|it| PAYERS.is_in(reading.heading(it)));
    let may_be_owed = has_payers || NO_HOLDINGS.is_in(heading);
    if reading.schema.required[0] != HOLDING || !has_goal && !may_be_owed {
        return Ok(());
    }
    let negated = setting("column", format!("{HOLDING}=-{}", as_typed(heading)));
    let mut readings =
        vec![(reading.mapping(HOLDING, column), "if it is what each seat has to give")];
    let may_negate = has_payers || !has_goal;
    readings
        .extend(may_negate.then_some((negated, "if it is what each has paid, is owed or needs")));
    let cause =
        format!("no column is called \"{HOLDING}\", and {} may be something else", quoted(heading));
    Err(reading.at(column, two_readings(cause, readings)))
}

/// Percentages may be parts of the total, or of something that the table does not have.
pub(super) fn targets_in_percent(reading: &mut Reading, _: &mut Context) -> Result<()> {
    let is_percent = |&column: &usize| reading.survey.sample(column).any(|it| it.ends_with('%'));
    let Some(column) = reading.table.column(TARGET).filter(is_percent) else { return Ok(()) };
    let shares = format!("{} {}", switching_off(TARGET), reading.mapping(SHARE, column));
    let error = two_readings("the targets are percentages", [(shares, "if they split the total")]);
    Err(reading.at(column, error.or_fix("give the amounts themselves")))
}

/// Whether a rate is for a day, a week or a month only its header's author knows.
pub(super) fn rates_for_cover(reading: &mut Reading, context: &mut Context) -> Result<()> {
    if context.spec.cover.is_none() || reading.has(RATE) {
        return Ok(());
    }
    let columns = reading.spare_of(&[Numbers], any);
    let readings = columns
        .iter()
        .take(3)
        .map(|&column| (reading.mapping(RATE, column), "if it is what a seat uses in a day"));
    match columns.first() {
        Some(&first) => Err(reading.at(
            first,
            two_readings(format!("{} needs a column \"{RATE}\"", flag("cover")), readings),
        )),
        None => reading.table.require(RATE).map(drop),
    }
}

fn has_own_goal(reading: &Reading, context: &Context) -> bool {
    context.spec.target.is_some()
        || [TARGET, MIN, MAX, RATE].into_iter().any(|role| reading.has(role))
}

/// With no goal of the user's own, bikes are shared out by the working docks.
pub(super) fn shares_of_a_feed(reading: &mut Reading, context: &mut Context) -> Result<()> {
    if !context.is_feed || has_own_goal(reading, context) {
        return Ok(());
    }
    let docks = position(&reading.table, CAPACITY.name());
    if let Some(docks) =
        docks.filter(|_| !reading.has(SHARE) && context.spec.columns.is_unset(SHARE))
    {
        reading.table.assign(SHARE, docks);
        reading.notes.push("each station gets a share of the bikes by its working docks".into());
    }
    context.spec.goal.get_or_insert(GoalKind::Near);
    Ok(())
}

/// A target may be called anything, so any column of amounts could be one.
pub(super) fn equal_split(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let spec = &context.spec;
    let is_settled = !context.purpose.has_goal()
        || !reading.has(HOLDING)
        || has_own_goal(reading, context)
        || reading.has(SHARE)
        || !spec.columns.is_unset(TARGET);
    let is_tested =
        |header: &str| spec.conditions.iter().any(|it| it.header.eq_ignore_ascii_case(header));
    let columns = reading.spare_of(&[Numbers, Quantities], |header| !is_tested(header));
    let Some(&first) = columns.first().filter(|_| !is_settled) else { return Ok(()) };
    let likely =
        columns.iter().copied().find(|&it| !PRICES.is_in(reading.heading(it))).unwrap_or(first);
    let readings = [
        (reading.mapping(TARGET, likely), "if each seat must end with that"),
        (reading.mapping(MIN, likely), "with at least that"),
        (reading.mapping(SHARE, likely), "to split in proportion to it"),
        (setting("target", "equal"), "to split equally"),
    ];
    let cause =
        format!("nothing says where the seats must end, but {} could", headings(reading, &columns));
    Err(reading.at(first, two_readings(cause, readings)).about_layout())
}

/// Marks a column such as `docks`, which is held against the goal once the rows are read.
pub(super) fn room_by_other_names(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let is_open = context.purpose.has_goal() && reading.has(HOLDING) && !context.is_feed;
    if !is_open || reading.has(CAPACITY) || !context.spec.columns.is_unset(CAPACITY) {
        return Ok(());
    }
    let columns = reading.spare_of(&[Numbers], any).into_iter().chain(reading.table.column(SHARE));
    let is_room = |header: &str| vocabulary::ROOM.is_in(header) && !VACANT.is_in(header);
    if let Some(column) = columns.into_iter().find(|&column| is_room(reading.heading(column))) {
        reading.table.assign(ROOM, column);
    }
    Ok(())
}

/// What a plant charges for each coin changes which plant should send.
pub(super) fn prices_of_senders(reading: &mut Reading, context: &mut Context) -> Result<()> {
    let is_settled = reading.has(HANDLING)
        || !context.spec.columns.is_unset(HANDLING)
        || context.spec.handling.is_some();
    let prices = reading.spare_of(&[Numbers], |header| PRICES.is_in(header));
    let Some(&column) = prices.first().filter(|_| reading.has(SUPPLY) && !is_settled) else {
        return Ok(());
    };
    let readings = [
        (reading.mapping(HANDLING, column), "if each coin sent costs that"),
        (switching_off(HANDLING), "if not"),
    ];
    Err(reading.at(
        column,
        two_readings(format!("the column {} is unused", quoted(reading.heading(column))), readings),
    ))
}
