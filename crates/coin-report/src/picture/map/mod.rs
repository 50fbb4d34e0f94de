//! A map to scale: a dot for each seat, sized by its change, and an arrow for each flow.
//!
//! A `Survey` says what to show, `marks` places it in a frame, and `paint` makes the shapes.

mod labels;
mod marks;
mod paint;

use std::collections::BTreeMap;

use coin_core::Plan;

use self::marks::Marks;
pub(super) use self::paint::scale_bar;
use super::projection::Ground;
use super::scene::{Flow, label};
use super::{Caption, Drawing};
use coin_core::Coordinates;

/// With more links than this for each seat, the unused ones would hide the map.
const MOST_LINKS_A_SEAT: usize = 5;

/// What a map shows of a seat.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub(crate) name: String,
    pub(crate) before: i128,
    pub(crate) after: i128,
    pub(crate) short: u128,
}

impl Site {
    fn change(&self) -> i128 {
        self.after - self.before
    }
}

/// What a map shows, before it has a size.
pub(crate) struct Survey {
    pub(super) ground: Ground,
    sites: Vec<Site>,
    /// One for each sender and receiver.
    flows: Vec<Flow>,
    links: Vec<[usize; 2]>,
}

impl Survey {
    pub(crate) fn of(plan: &Plan<'_>, coordinates: &Coordinates) -> Option<Self> {
        let instance = plan.instance();
        let sites = plan.balances().enumerate().map(|(seat, balance)| Site {
            name: label(instance, seat),
            before: balance.before().into(),
            after: balance.after().into(),
            short: balance.short().into(),
        });
        let mut survey = Self::new(sites.collect(), Flow::all(plan), coordinates)?;
        if instance.links().len() <= MOST_LINKS_A_SEAT * instance.seat_count().min(marks::MOST_DOTS)
        {
            survey.links = instance.links().map(|link| [link.from(), link.to()]).collect();
        }
        Some(survey)
    }

    pub(crate) fn new(
        sites: Vec<Site>,
        each_flow: impl Iterator<Item = Flow>,
        coordinates: &Coordinates,
    ) -> Option<Self> {
        let ground = Ground::of(coordinates, sites.len())?;
        let mut merged = BTreeMap::new();
        each_flow.for_each(|flow| *merged.entry([flow.from, flow.to]).or_default() += flow.amount);
        let flows = merged.into_iter().map(|([from, to], amount)| Flow { from, to, amount });
        Some(Self { ground, sites, flows: flows.collect(), links: Vec::new() })
    }

    pub(crate) fn drawn(&self, caption: &Caption) -> Drawing {
        paint::drawing(self, &Marks::of(self), caption)
    }
}
