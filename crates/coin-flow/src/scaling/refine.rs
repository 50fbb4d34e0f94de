//! One phase of push and relabel, with partial augmentation.
//!
//! An arc's length is its reduced cost plus ε, so never negative, and a node's label is a lower
//! bound on its distance to a deficit. An arc is admissible if it misses a shortest path by less
//! than ε. Excess moves a few admissible arcs at a time, and a node with none raises its label.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use super::residual::Residual;
use crate::simplex::Word;

/// Lengths and labels count in units of ε / 2^`EPSILON_BITS`.
pub(super) const EPSILON_BITS: u32 = 4;
pub(super) const EPSILON: i32 = 1 << EPSILON_BITS;
/// No length is greater, and no label more than twice this, so that sums fit in 32 bits.
pub(super) const FAR: i32 = 1 << 28;

/// Work between two looks at the budget.
pub(super) const WORK_PER_CHECK: u64 = 1 << 19;

/// The most arcs in one augmentation.
const LONGEST_PATH: usize = 4;
/// A node with more arcs than this takes the next admissible one, and does not look for the best.
const FEW_ARCS: usize = 40;

/// Why [`Refine::discharge`] returned.
#[derive(PartialEq, Eq)]
pub(super) enum Pause {
    /// No excess is left.
    Balanced,
    /// The work that was allowed is done.
    Spent,
    /// A node with an excess has no way on within the range of the labels.
    Cornered,
}

pub(super) struct Refine {
    pub(super) labels: Vec<i32>,
    /// For a node with many arcs, how many have been tried since it was relabelled.
    tried: Vec<u32>,
    /// Every node that has an excess, and some that no longer do.
    pub(super) active: VecDeque<u32>,
    /// Arcs looked at, and a few more for each node.
    pub(super) work: u64,
    pub(super) relabels: u64,
}

impl Refine {
    pub(super) fn new(nodes: usize) -> Self {
        let (labels, tried) = (vec![0; nodes], vec![0; nodes]);
        Self { labels, tried, active: VecDeque::new(), work: 0, relabels: 0 }
    }

    /// Moves excess until there is none, or [`Self::work`] reaches `limit`.
    #[inline(never)]
    pub(super) fn discharge<F: Word>(&mut self, graph: &mut Residual<F>, limit: u64) -> Pause {
        while let Some(&source) = self.active.front() {
            if graph.nodes[source as usize].excess <= 0 {
                self.active.pop_front();
                continue;
            }
            if self.work >= limit {
                return Pause::Spent;
            }
            // The tail and the index of each arc.
            let (mut path, mut length, mut tip) = ([(0, 0); LONGEST_PATH], 0_usize, source);
            loop {
                let (mut label, arc) = self.best_arc(graph, tip);
                if label >= self.labels[tip as usize] + EPSILON {
                    // The arc that led here may soon open the way back.
                    let last = length.checked_sub(1).map(|last| path[last]);
                    if let Some((tail, arc)) = last {
                        let back = 2 * EPSILON - graph.arcs[arc as usize].length;
                        label = label.min(back + self.labels[tail as usize]);
                    }
                    if label > 2 * FAR {
                        return Pause::Cornered;
                    }
                    if self.work >= limit {
                        return Pause::Spent;
                    }
                    self.labels[tip as usize] = label;
                    self.relabels += 1;
                    if let Some((tail, _)) = last {
                        (tip, length) = (tail, length - 1);
                        continue;
                    }
                }
                path[length] = (tip, arc);
                (tip, length) = (graph.arcs[arc as usize].head, length + 1);
                if length == LONGEST_PATH || graph.nodes[tip as usize].excess < 0 {
                    break;
                }
            }
            self.augment(graph, &path[..length], tip);
        }
        Pause::Balanced
    }

    /// An admissible arc if there is one, or else the shortest way on, with the label that it gives.
    #[inline(always)]
    fn best_arc<F: Word>(&mut self, graph: &Residual<F>, tail: u32) -> (i32, u32) {
        let node = graph.nodes[tail as usize];
        let (arcs, labels) = (&graph.arcs[node.arcs()], &self.labels[..]);
        if arcs.len() > FEW_ARCS {
            let tried = &mut self.tried[tail as usize];
            for arc in arcs.get(*tried as usize..).unwrap_or_default() {
                self.work += 1;
                let label = arc.length + labels[arc.head as usize];
                if (arc.room > F::ZERO) & (label < labels[tail as usize] + EPSILON) {
                    return (label, node.first + *tried);
                }
                *tried += 1;
            }
            *tried = 0;
        }
        self.work += arcs.len() as u64 + 8;
        // With the index in the low half, the least is found without a branch.
        let mut best = i64::MAX;
        for (index, arc) in (i64::from(node.first)..).zip(arcs) {
            let key = i64::from(arc.length + labels[arc.head as usize]) << 32 | index;
            best = best.min(select_unpredictable(arc.room > F::ZERO, key, i64::MAX));
        }
        ((best >> 32) as i32, best as u32)
    }

    /// Sends as much as possible over each arc of the path in turn.
    #[inline(always)]
    fn augment<F: Word>(&mut self, graph: &mut Residual<F>, path: &[(u32, u32)], tip: u32) {
        let mut carried = 0;
        for &(tail, arc) in path {
            let room = graph.arcs[arc as usize].room.into() as i64;
            let amount = room.min(graph.nodes[tail as usize].excess + carried);
            self.deposit(graph, tail, carried - amount);
            carried = amount;
            if amount > 0 {
                graph.send(arc, F::narrow(amount.into()));
            }
        }
        self.deposit(graph, tip, carried);
    }

    #[inline(always)]
    fn deposit<F>(&mut self, graph: &mut Residual<F>, node: u32, amount: i64) {
        let excess = &mut graph.nodes[node as usize].excess;
        if (*excess <= 0) & (*excess + amount > 0) {
            self.active.push_back(node);
        }
        *excess += amount;
    }
}
