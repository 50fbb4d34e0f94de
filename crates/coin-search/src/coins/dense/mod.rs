//! Breadth-first search over bitmaps with a bit for every position, on any graph.
//!
//! A layer costs about 2n word operations for every 64 positions near the frontier, with no hashing
//! and no random access. [`layout`] says where a position lies, and [`step`] how a move acts.

mod bits;
mod count;
mod frontier;
mod goals;
mod layout;
mod ranking;
mod step;
mod wave;

use coin_core::{Budget, Error};

use self::frontier::Frontier;
use self::goals::Goals;
use self::layout::{Layout, Outline, Place};
use self::wave::{Labels, Wave};
use super::model::Model;
use super::neighbours::distances;
use super::options::Method;
use super::packing::Packing;
use super::solution::Found;
use super::trace::Side;
use crate::meter::{Meter, no_path};
use crate::{Count, Layers, Statistics};

/// With more seats than this, a space that fits has so few coins that hashing is quicker.
const MOST_SEATS: usize = 256;

/// Bitmaps pass over each seat of a position in every layer. Hashing handles each occupied seat
/// once, at about this many times the cost for each word of the packed position.
const HASHING_WEIGHT: u64 = 8192;

/// Scratch is counted for this many threads at once, however many there are, so that the choice of
/// table never depends on them. Only a few blocks are large, so more would change little.
const SCRATCH_COPIES: u64 = 4;

/// A search over bitmaps that is known to fit its budget.
pub(super) struct Dense<'a> {
    model: &'a Model,
    outline: Outline,
    labels: Labels,
    /// No position is farther from another than this, if it can be reached at all.
    greatest_depth: u64,
    meter: Meter<'a>,
}

impl<'a> Dense<'a> {
    pub(super) fn for_sweep(model: &'a Model, budget: &'a Budget) -> Option<Self> {
        Self::fitting(model, Labels::None, 1, budget)
    }

    pub(super) fn for_path(model: &'a Model, method: Method, budget: &'a Budget) -> Option<Self> {
        let labels = if model.is_two_way() { Labels::ModuloThree } else { Labels::Whole };
        match method {
            Method::Bfs => Self::fitting(model, labels, 1, budget),
            Method::Bidirectional => Self::fitting(model, labels, 2, budget),
            Method::AStar | Method::Dijkstra => None,
        }
    }

    fn fitting(model: &'a Model, labels: Labels, waves: u64, budget: &'a Budget) -> Option<Self> {
        let seats = model.seats();
        if seats > MOST_SEATS || model.is_capped() {
            return None;
        }
        let outline = Outline::new(seats, model.coins)?;
        let distances = (0..seats).flat_map(|seat| distances(seats, &[seat], &[&model.receivers]));
        let greatest_depth = model.coins * distances.flatten().max()? as u64;
        let bytes = waves * labels.bitmaps(greatest_depth) * outline.bitmap_bytes()
            + outline.table_bytes()
            + SCRATCH_COPIES * outline.scratch_bytes();
        let meter = model.meter(budget);
        (bytes <= budget.max_memory()).then(|| Self {
            model,
            outline,
            labels,
            greatest_depth,
            meter,
        })
    }

    /// The memory within which a hashed search should be tried first.
    pub(super) fn trial_bytes(&self) -> u64 {
        let seats = self.model.seats() as u64;
        let words = Packing::new(self.model).words() as u64;
        let is_deep =
            self.greatest_depth > HASHING_WEIGHT * words * self.model.coins.min(seats) / seats;
        if is_deep { u64::MAX } else { self.outline.positions / 16 }
    }

    pub(super) fn sweep(&self) -> Result<Layers, Error> {
        let layout = Layout::new(self.outline);
        let mut wave = self.wave_from_start(&layout);
        while wave.frontier_size() > 0 {
            wave.advance(self.work(wave.statistics()), &self.meter)?;
        }
        let statistics = self.work(wave.statistics());
        wave.side.sizes.pop();
        Ok(Layers { sizes: wave.side.sizes, statistics })
    }

    pub(super) fn solve(&self, method: Method) -> Result<Found, Error> {
        let layout = Layout::new(self.outline);
        let goals = Goals::new(&layout, self.model, &self.meter)?;
        let mut ahead = self.wave_from_start(&layout);
        if method == Method::Bidirectional {
            let behind =
                Wave::new(&layout, &self.model.receivers, goals.to_frontier(), self.labels);
            return self.meet(&layout, ahead, behind);
        }
        let goal = self.advance_to_goal(&layout, &mut ahead, &goals)?;
        let statistics = self.work(ahead.statistics());
        let goal = goal.ok_or_else(|| no_path(statistics))?;
        let steps = ahead.trace(goal).into_iter().rev().collect();
        Ok(Found { steps, sides: [ahead.side, Side::default()], statistics })
    }

    pub(super) fn count_shortest(&self) -> Result<Count, Error> {
        let layout = Layout::new(self.outline);
        let goals = Goals::new(&layout, self.model, &self.meter)?;
        let mut wave = self.wave_from_start(&layout);
        self.advance_to_goal(&layout, &mut wave, &goals)?;
        let nearest = wave.frontier.shared_with(&layout, |block| goals.block(block));
        count::paths_to(nearest, &layout, &wave, self.work(wave.statistics()), &self.meter)
    }

    fn wave_from_start<'b>(&'b self, layout: &'b Layout) -> Wave<'b> {
        let start = Frontier::single(layout, layout.place(&self.model.start));
        Wave::new(layout, &self.model.senders, start, self.labels)
    }

    fn advance_to_goal(
        &self,
        layout: &Layout,
        wave: &mut Wave<'_>,
        goals: &Goals<'_>,
    ) -> Result<Option<Place>, Error> {
        loop {
            let goal = wave.frontier.shared_with(layout, |block| goals.block(block)).next();
            if goal.is_some() || wave.frontier_size() == 0 {
                return Ok(goal);
            }
            wave.advance(self.work(wave.statistics()), &self.meter)?;
        }
    }

    /// Waves that grow a whole layer at a time first touch at their frontiers.
    fn meet(
        &self,
        layout: &Layout,
        mut ahead: Wave<'_>,
        mut behind: Wave<'_>,
    ) -> Result<Found, Error> {
        loop {
            let statistics = self.work(ahead.statistics().plus(behind.statistics()));
            let other = |block| behind.frontier.block(layout, block);
            let meeting = ahead.frontier.shared_with(layout, other).next();
            if let Some(place) = meeting {
                let onwards = behind.trace(place).into_iter().map(|(to, from)| (from, to));
                let steps = ahead.trace(place).into_iter().rev().chain(onwards).collect();
                return Ok(Found { steps, sides: [ahead.side, behind.side], statistics });
            }
            match (ahead.frontier_size(), behind.frontier_size()) {
                (0, _) | (_, 0) => return Err(no_path(statistics)),
                (one, other) if one <= other => ahead.advance(statistics, &self.meter)?,
                _ => behind.advance(statistics, &self.meter)?,
            }
        }
    }

    fn work(&self, waves: Statistics) -> Statistics {
        waves.with_more_bytes(self.outline.table_bytes() as usize)
    }
}
