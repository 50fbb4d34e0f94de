//! Which edges are priced.
//!
//! From a forest, all of them are. From nearly optimal prices only a few can matter, so the rest
//! wait outside, and are looked over each time that the few are optimal.

use rayon::prelude::*;

use super::pricing::PricedEdge;
use super::word::Word;
use super::{Lanes, Simplex};
use crate::graph::{EDGES_PER_TASK, Incidence, Span};

pub(super) struct Sifting<P> {
    /// An edge is admitted if it is less than this from being worth a pivot.
    pub(super) reach: P,
    pub(super) is_admitted: Vec<bool>,
}

impl<P: Word, F: Word> Simplex<'_, P, F> {
    /// Admits every edge, in the graph's order or region by region.
    pub(super) fn admit_all(&mut self, by_region: bool) {
        let (graph, labels) = (self.graph, &self.labels);
        let homes = || graph.spans().map(|span| home(relabelled(span, labels))).zip(0..);
        self.originals = match by_region {
            true => Incidence::new(labels.len(), homes).into_edges(),
            false => (0..graph.edge_count() as u32).collect(),
        };
        self.price_new_edges();
    }

    /// Admits the edges that are within reach, and says whether any is worth a pivot.
    pub(super) fn admit_near(&mut self) -> bool {
        let Some(Sifting { reach, is_admitted }) = &mut self.sifting else { return false };
        let prices: Vec<P> = self.labels.iter().map(|&node| self.tour.price(node)).collect();
        let (graph, states, reach) = (self.graph, &self.states, *reach);
        let tasks = is_admitted.par_chunks_mut(EDGES_PER_TASK).enumerate().map(|(task, flags)| {
            let (mut near, mut gains) = (Vec::new(), false);
            let first = task * EDGES_PER_TASK;
            graph.visit(first..first + flags.len(), |edge, &span| {
                let is_admitted = &mut flags[edge - first];
                let priced = PricedEdge::<P>::new(span, states[edge]);
                let rise = prices[priced.to as usize].wrapping_sub(prices[priced.from as usize]);
                if !*is_admitted & (states[edge].is_in_tree() | priced.may_beat(rise, -reach)) {
                    *is_admitted = true;
                    gains |= priced.may_beat(rise, P::ZERO);
                    near.push(edge as u32);
                }
            });
            (near, gains)
        });
        let tasks: Vec<(Vec<u32>, bool)> = tasks.collect();
        self.work += 3 * graph.edge_count() as u64;
        self.originals.extend(tasks.iter().flat_map(|(near, _)| near));
        self.price_new_edges();
        tasks.iter().any(|&(_, gains)| gains)
    }

    fn price_new_edges(&mut self) {
        let (graph, labels, states) = (self.graph, &self.labels, &self.states);
        let known = self.edges.len();
        let new = self.originals[known..].par_iter().with_min_len(EDGES_PER_TASK).map(|&edge| {
            let span = relabelled(graph.span(edge as usize), labels);
            let state = states[edge as usize];
            (PricedEdge::<P>::new(span, state), Lanes::<P, F>::new(span, state))
        });
        if let Some(lanes) = &mut self.lanes {
            let mut tables = (std::mem::take(&mut self.edges), std::mem::take(lanes));
            tables.par_extend(new);
            (self.edges, *lanes) = tables;
        } else {
            self.edges.par_extend(new.map(|(priced, _)| priced));
        }
        self.work += 12 * (self.edges.len() - known) as u64;
        for (edge, original) in (known..).zip(&self.originals[known..]) {
            if states[*original as usize].is_in_tree() && self.loose_place(*original).is_none() {
                // Tree edges are admitted at the start, when a child comes after its parent.
                let PricedEdge { from, to, .. } = self.edges[edge];
                self.above[from.max(to) as usize].edge = edge as u32;
            }
        }
    }
}

fn relabelled(span: Span, labels: &[u32]) -> Span {
    Span { from: labels[span.from as usize], to: labels[span.to as usize], ..span }
}

/// The node beside which an edge is listed, so that pricing sweeps the graph a region at a time.
/// A one-way edge goes with its tail, as its head may gather from everywhere.
fn home(span: Span) -> u32 {
    if span.back.is_open() { span.from.max(span.to) } else { span.from }
}
