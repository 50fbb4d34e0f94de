//! Whether a row of a table of links is one direction or both.

use ahash::HashSet;
use coin_table::error::{ReadError, Result, flag, quoted};

use super::refusal::two_readings;
use crate::context::Context;
use crate::directory::Directory;

/// A table of links that has been read, and of which nothing states the directions.
pub(crate) struct LinkRows<'a> {
    pub(crate) pairs: &'a [[u32; 2]],
    /// The case of each row; empty if all serve every case.
    pub(crate) cases: &'a [u32],
    pub(crate) seats: &'a Directory<'a>,
    /// Whether vehicles are paid for or shared.
    pub(crate) has_lane_rules: bool,
    pub(crate) notes: Vec<String>,
    /// Set if the least cost has to show whether the directions matter.
    pub(crate) is_open: bool,
}

fn either_way(cause: String) -> ReadError {
    two_readings(
        cause,
        [(flag("one-way"), "if a row is one direction"), (flag("two-way"), "if each serves both")],
    )
}

pub(super) fn both_directions(links: &mut LinkRows, context: &mut Context) -> Result<()> {
    let (pairs, cases) = (links.pairs, links.cases);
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
    let Some(twice) = rows(!rarer).find(|pair| stored.contains(pair)) else { return Ok(()) };
    let others: HashSet<[u32; 3]> = rows(!rarer).collect();
    let once = rows(!rarer)
        .find(|pair| !stored.contains(pair))
        .or_else(|| rows(rarer).find(|pair| !others.contains(pair)));
    let both = |[one, other, _]: [u32; 3]| {
        [one, other].map(|seat| quoted(&links.seats.name(seat as usize))).join(" and ")
    };
    if let Some(once) = once {
        return Err(either_way(format!(
            "{} are linked in both directions, but {} in one",
            both(twice),
            both(once)
        )));
    }
    context.spec.one_way = true;
    links.notes.push("every pair is listed in both directions, so a row is one direction".into());
    Ok(())
}

/// Links from plants to customers are seldom meant to be run backwards.
pub(super) fn sources_to_sinks(links: &mut LinkRows, context: &mut Context) -> Result<()> {
    let seats = links.seats.len();
    let mut sends = vec![false; seats];
    links.pairs.iter().for_each(|&[from, _]| sends[from as usize] = true);
    if context.spec.one_way || links.pairs.iter().any(|&[_, to]| sends[to as usize]) {
        return Ok(());
    }
    let distinct: HashSet<[u32; 2]> = links.pairs.iter().copied().collect();
    let is_forest = distinct.len() < seats && !has_cycle(&distinct, seats);
    if links.has_lane_rules && !is_forest && !context.spec.no_relay {
        // Whether a detour through a customer would save a vehicle is too dear to find out.
        return Err(would_differ());
    }
    links.is_open = links.seats.has_names() || !(is_forest && distinct.len() + 1 == seats);
    Ok(())
}

/// The error, if one-way links would change the least cost.
pub(crate) fn would_differ() -> ReadError {
    either_way(
        "no \"to\" is ever a \"from\", and running links backwards could change the cost".into(),
    )
}

fn has_cycle(pairs: &HashSet<[u32; 2]>, seats: usize) -> bool {
    let mut parents: Vec<u32> = (0..seats as u32).collect();
    pairs.iter().any(|pair| {
        let [one, other] = pair.map(|mut seat| {
            while parents[seat as usize] != seat {
                parents[seat as usize] = parents[parents[seat as usize] as usize];
                seat = parents[seat as usize];
            }
            seat
        });
        parents[one as usize] = other;
        one == other
    })
}
