//! A breadth-first wave whose layers are bitmaps over every position.
//!
//! To find the way back, each position is labelled with its depth. Where every move can be undone,
//! a neighbour's depth differs by at most 1, so the depth modulo 3 tells which of them are nearer.
//! Elsewhere a predecessor can lie at any greater depth, and the label is the whole depth.

use std::sync::Mutex;

use coin_core::Error;
use rayon::prelude::*;

use super::bits::{self, Bits};
use super::frontier::Frontier;
use super::layout::{Layout, Place};
use super::step::Stepper;
use crate::Statistics;
use crate::coins::model::Step;
use crate::coins::neighbours::Neighbours;
use crate::coins::trace::Side;
use crate::meter::Meter;

/// What a wave remembers of each position's depth.
#[derive(Clone, Copy)]
pub(super) enum Labels {
    None,
    ModuloThree,
    Whole,
}

impl Labels {
    fn of(self, depth: u64) -> u64 {
        match self {
            Self::None => 0,
            Self::ModuloThree => depth % 3,
            Self::Whole => depth,
        }
    }

    /// How many bitmaps a wave needs to get this deep.
    pub(super) fn bitmaps(self, depth: u64) -> u64 {
        3 + match self {
            Self::None => 0,
            Self::ModuloThree => 2,
            Self::Whole => u64::from(u64::BITS - depth.leading_zeros()),
        }
    }
}

pub(super) struct Wave<'a> {
    layout: &'a Layout,
    /// The seats that can pass a coin to each seat, in the direction of this wave.
    senders: &'a Neighbours,
    bits: Bits,
    pub(super) frontier: Frontier,
    spare: Frontier,
    seen: Vec<u64>,
    labels: Labels,
    /// One bitmap for each bit of the labels.
    planes: Vec<Vec<u64>>,
    /// The layers so far. The last is empty once everything has been seen.
    pub(super) side: Side,
    states: u64,
}

impl<'a> Wave<'a> {
    pub(super) fn new(
        layout: &'a Layout,
        senders: &'a Neighbours,
        mut frontier: Frontier,
        labels: Labels,
    ) -> Self {
        let bits = Bits::detect();
        let mut seen = vec![0; frontier.words.len()];
        let live = (0..layout.blocks()).filter(|&block| frontier.live[block]);
        let states = live
            .map(|block| layout.words(block))
            .map(|words| bits.keep_unseen(&mut frontier.words[words.clone()], &mut seen[words]))
            .sum();
        let (spare, planes, side) = (Frontier::empty(layout), Vec::new(), Side::default());
        let mut wave =
            Self { layout, senders, bits, frontier, spare, seen, labels, planes, side, states: 0 };
        wave.record_frontier(states);
        wave
    }

    fn record_frontier(&mut self, size: u64) {
        let (layout, frontier) = (self.layout, &self.frontier);
        let places = frontier.shared_with(layout, |block| frontier.block(layout, block));
        let positions = places.map(|place| layout.holdings(place));
        self.side.push(size, layout.outer + layout.inner, positions);
        self.states += size;
    }

    /// Adds the next layer. `so_far` is the work of the whole search, for the meter.
    pub(super) fn advance(&mut self, so_far: Statistics, meter: &Meter<'_>) -> Result<(), Error> {
        let Self { layout, senders, bits, .. } = *self;
        let mut flags = &mut self.spare.live[..];
        let live: Vec<_> =
            layout.tasks.iter().filter_map(|task| flags.split_off_mut(..task.len())).collect();
        let (next, seen) =
            (layout.share_out(&mut self.spare.words), layout.share_out(&mut self.seen));
        // Each task writes only its own blocks. Their work is too uneven to divide beforehand.
        let queue = Mutex::new(layout.tasks.iter().zip(next).zip(live).zip(seen));
        let take = || queue.lock().ok()?.next();
        let work = |_| {
            let (mut stepper, mut size) = (Stepper::new(layout, senders, &self.frontier, bits), 0);
            while let Some((((task, next), live), seen)) = take() {
                meter.check(so_far)?;
                let first_word = layout.span(task).start;
                for (block, live) in task.clone().zip(live) {
                    let words = layout.words(block);
                    let words = words.start - first_word..words.end - first_word;
                    let next = &mut next[words.clone()];
                    let is_near = stepper.step(block, next);
                    let new = if is_near { bits.keep_unseen(next, &mut seen[words]) } else { 0 };
                    *live = new > 0;
                    size += new;
                }
            }
            Ok(size)
        };
        let workers = rayon::current_num_threads().min(layout.tasks.len());
        let size = (0..workers).into_par_iter().map(work).sum::<Result<u64, Error>>()?;
        std::mem::swap(&mut self.frontier, &mut self.spare);
        self.record_frontier(size);
        self.label_frontier();
        Ok(())
    }

    fn label_frontier(&mut self) {
        let Self { layout, frontier, .. } = self;
        let label = self.labels.of(self.side.sizes.len() as u64 - 1);
        while label >> self.planes.len() != 0 {
            self.planes.push(vec![0; self.seen.len()]);
        }
        for (_, plane) in
            self.planes.iter_mut().enumerate().filter(|(bit, _)| label >> bit & 1 == 1)
        {
            (&layout.tasks, layout.share_out(plane)).into_par_iter().for_each(|(task, plane)| {
                let first_word = layout.span(task).start;
                for block in task.clone() {
                    if let Some(words) = frontier.block(layout, block) {
                        bits::merge(words, &mut plane[layout.words(block).start - first_word..]);
                    }
                }
            });
        }
    }

    pub(super) fn depth(&self) -> u64 {
        self.side.sizes.len() as u64 - 1
    }

    pub(super) fn frontier_size(&self) -> u64 {
        self.side.sizes[self.side.sizes.len() - 1]
    }

    /// Hands `visit` each position at `depth − 1` from which one move leads to `holdings`, a
    /// position at `depth`, with that move.
    pub(super) fn parents(
        &self,
        mut holdings: Vec<u64>,
        depth: u64,
        mut visit: impl FnMut(Place, Step),
    ) {
        for receiver in 0..holdings.len() {
            if holdings[receiver] == 0 {
                continue;
            }
            holdings[receiver] -= 1;
            for sender in self.senders.of(receiver) {
                holdings[sender] += 1;
                let place = self.layout.place(&holdings);
                if self.has_label(place, self.labels.of(depth - 1)) {
                    visit(place, (sender, receiver));
                }
                holdings[sender] -= 1;
            }
            holdings[receiver] += 1;
        }
    }

    fn has_label(&self, place: Place, label: u64) -> bool {
        let is_in =
            |bitmap: &[u64]| bits::is_set(&bitmap[self.layout.words(place.block)], place.rank);
        let mut planes = self.planes.iter().enumerate();
        is_in(&self.seen) && planes.all(|(bit, plane)| is_in(plane) == (label >> bit & 1 == 1))
    }

    /// The moves that lead from layer 0 to `place`, which is on the frontier, last first.
    pub(super) fn trace(&self, mut place: Place) -> Vec<Step> {
        let step_back = |depth| {
            let mut first = None;
            self.parents(self.layout.holdings(place), depth, |parent, step| {
                first.get_or_insert((parent, step));
            });
            let (parent, step) = first?;
            place = parent;
            Some(step)
        };
        (1..=self.depth()).rev().map_while(step_back).collect()
    }

    pub(super) fn statistics(&self) -> Statistics {
        let words = (3 + self.planes.len()) * self.seen.len();
        Statistics {
            states: self.states,
            depth: self.depth().saturating_sub(u64::from(self.frontier_size() == 0)),
            bytes: (8 * words + 2 * self.layout.blocks()) as u64,
        }
    }
}
