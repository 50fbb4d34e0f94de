//! Choosing the edge that enters the tree.
//!
//! Each choice scans one more block of edges, or as many as it takes to find a gain. The runners-up
//! stay on a shortlist and compete again, since most pivots leave their gains alone.

use std::cmp::Reverse;

use super::tour::Tour;
use super::word::Word;
use crate::graph::{Span, State};

/// The most edges on the shortlist.
const SHORTLIST: usize = 8;

/// An edge, and the rises in price along it at which its flow is right as it stands.
#[derive(Clone, Copy)]
pub(super) struct PricedEdge<W> {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) least: W,
    pub(super) most: W,
}

impl<W: Word> PricedEdge<W> {
    #[inline(always)]
    pub(super) fn new(span: Span, state: State) -> Self {
        let (along, back) = (W::narrow(span.along.cost.into()), -W::narrow(span.back.cost.into()));
        let (least, most) = match state {
            State::Empty => (
                if span.back.is_open() { back } else { W::MIN },
                if span.along.is_open() { along } else { W::MAX },
            ),
            State::FullAlong => (along, W::MAX),
            State::FullBack => (W::MIN, back),
            State::TreeAlong => (along, along),
            State::TreeBack => (back, back),
        };
        Self { from: span.from, to: span.to, least, most }
    }

    #[inline]
    pub(super) fn rise(self, tour: &Tour<W>) -> W {
        tour.price(self.to).wrapping_sub(tour.price(self.from))
    }

    /// What a unit sent round the edge's cycle would save, in the better direction.
    #[inline]
    fn gain(self, rise: W) -> W {
        rise.max(self.least) - rise.min(self.most)
    }

    /// True if the gain is above `bar`, and after a wrap perhaps when it is not. Unlike the
    /// branches of [`gain`](Self::gain), these are rarely taken.
    #[inline]
    pub(super) fn may_beat(self, rise: W, bar: W) -> bool {
        rise.wrapping_sub(bar) > self.most || rise.wrapping_add(bar) < self.least
    }
}

pub(super) struct Pricing<W> {
    block: usize,
    /// Where the next block starts.
    next: usize,
    /// The best gains seen, and their edges, the greatest first.
    shortlist: Vec<(W, u32)>,
    /// Edges priced.
    pub(super) work: u64,
}

impl<W: Word> Pricing<W> {
    /// From a `warm` start the faults are local, and correcting them one neighbourhood at a time keeps
    /// the cycles short. From a cold one it pays to look further for a large gain.
    pub(super) fn new(edges: usize, warm: bool) -> Self {
        let block = edges.isqrt() / if warm { 10 } else { 3 };
        Self { block: block.max(10), next: 0, shortlist: Vec::new(), work: 0 }
    }

    /// The edge to bring in, or `None` if the solution is optimal.
    #[inline(never)]
    pub(super) fn choose(&mut self, edges: &[PricedEdge<W>], tour: &Tour<W>) -> Option<usize> {
        self.shortlist.retain_mut(|(gain, edge)| {
            let priced = edges[*edge as usize];
            *gain = priced.gain(priced.rise(tour));
            *gain > W::ZERO
        });
        self.shortlist.sort_by_key(|&(gain, _)| Reverse(gain));
        let mut seen = 0;
        while seen < edges.len() && (seen == 0 || self.shortlist.is_empty()) {
            let (start, end) = (self.next, edges.len().min(self.next + self.block));
            self.next = if end == edges.len() { 0 } else { end };
            seen += end - start;
            let mut bar = self.bar();
            for (edge, priced) in (start as u32..).zip(&edges[start..end]) {
                let rise = priced.rise(tour);
                if priced.may_beat(rise, bar) {
                    bar = self.enlist(priced.gain(rise), edge);
                }
            }
        }
        self.work += seen as u64;
        (!self.shortlist.is_empty()).then(|| self.shortlist.remove(0).1 as usize)
    }

    /// The gain to beat for a place on the shortlist.
    fn bar(&self) -> W {
        self.shortlist.get(SHORTLIST - 1).map_or(W::ZERO, |&(gain, _)| gain)
    }

    #[cold]
    fn enlist(&mut self, gain: W, edge: u32) -> W {
        if gain <= self.bar() {
            return self.bar();
        }
        self.shortlist.truncate(SHORTLIST - 1);
        let place = self.shortlist.partition_point(|&(other, _)| other >= gain);
        self.shortlist.insert(place, (gain, edge));
        self.bar()
    }
}
