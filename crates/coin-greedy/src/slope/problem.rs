//! A cycle as the sweeps see it: started at any place, with its numbers tamed. Nothing is copied.

use crate::cycle::Cycle;
use crate::passage::{Passage, UNLIMITED};
use crate::supply::{Supply, Terms};

#[derive(Clone, Copy, Debug)]
pub(super) struct Problem<'a> {
    cycle: &'a Cycle<'a>,
    /// The place of the cycle that comes first here.
    first: usize,
    /// Each cost is multiplied by the first number, and the second is added.
    repricing: (u64, u64),
    /// Some cheapest plan moves at most this many coins in all: a coin need move only out of a
    /// seat above its range, or into one below it.
    pub(super) reach: i128,
    /// The directions of links that are limited or barred.
    pub(super) limits: usize,
    /// The highest price of shortage or excess.
    pub(super) penalty: i128,
    /// More than any path costs.
    pub(super) wall: i128,
    /// What all the seats together may give.
    pub(super) total: Supply,
}

impl<'a> Problem<'a> {
    pub(super) fn new(cycle: &'a Cycle<'a>) -> Self {
        let (mut reach, mut limits, mut costs, mut dearest, mut has_free_link) =
            (0, 0, 0, 0, false);
        let mut penalty = 0;
        for place in 0..cycle.len() {
            let (terms, link) = (cycle.terms(place), cycle.passage(place));
            reach += terms.free.must_give() + terms.free.must_get();
            penalty = penalty.max(terms.shortage).max(terms.excess);
            limits += usize::from(link.most() < UNLIMITED) + usize::from(link.least() > -UNLIMITED);
            costs += i128::from(link.both_costs());
            dearest = dearest.max(link.both_costs());
            has_free_link |= link.is_free();
        }
        // Where a link is free, a cheapest plan may move coins to no purpose. Scaling the costs by
        // more than any path's length, and adding 1, picks the cheapest plan with the fewest moves.
        let scale = cycle.len() as u64 + 1;
        let repricing = if has_free_link && dearest.max(penalty) < i64::MAX as u64 / scale {
            (scale, 1)
        } else {
            (1, 0)
        };
        let penalty = i128::from(penalty * repricing.0);
        let wall =
            2 * penalty + costs * i128::from(repricing.0) + 2 * i128::from(scale * repricing.1) + 2;

        let mut problem = Self {
            cycle,
            first: 0,
            repricing,
            reach,
            limits,
            penalty,
            wall,
            total: Supply::default(),
        };
        for place in 0..cycle.len() {
            problem.total += problem.supply(place);
        }
        problem
    }

    /// The same cycle, started at its place `first`.
    pub(super) fn started_at(self, first: usize) -> Self {
        Self { first, ..self }
    }

    /// A bound on the width and height of a staircase, unless that outgrows 128 bits.
    pub(super) fn extent(&self) -> Option<i128> {
        let height = self.wall.checked_mul(1 + self.limits as i128)?;
        Some(height.max(self.total.most - self.total.least))
    }

    pub(super) fn len(&self) -> usize {
        self.cycle.len()
    }

    #[inline(always)]
    pub(super) fn supply(&self, place: usize) -> Supply {
        self.terms(place).allowed
    }

    #[inline(always)]
    pub(super) fn terms(&self, place: usize) -> Terms {
        let Terms { allowed, free, shortage, excess } = self.cycle.terms(self.in_cycle(place));
        let (allowed, free) = (allowed.within(self.reach), free.within(self.reach));
        let scale = self.repricing.0;
        Terms { allowed, free, shortage: shortage * scale, excess: excess * scale }
    }

    #[inline(always)]
    pub(super) fn passage(&self, place: usize) -> Passage {
        let mut passage = self.cycle.passage(self.in_cycle(place));
        let (scale, toll) = self.repricing;
        passage.cost = passage.cost * scale + toll;
        passage.cost_back = passage.cost_back * scale + toll;
        passage
    }

    #[inline(always)]
    fn in_cycle(&self, place: usize) -> usize {
        (self.first + place).checked_sub(self.len()).unwrap_or(self.first + place)
    }
}
