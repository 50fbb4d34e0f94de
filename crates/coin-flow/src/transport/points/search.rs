//! Finding a node's best partners without looking at most of them.
//!
//! The other side's nodes lie in nested boxes, and a box is opened only if its bound allows. A
//! node's height is what its price is worth to the searcher, in units of distance.

use std::ops::Range;

use rayon::prelude::*;

use super::bound::Cell;
use super::hierarchy::Cluster;
use super::metric::{Metric, Place};

/// A box with no more nodes is searched through.
const LEAF: usize = 12;

struct Branch {
    cell: Cell,
    nodes: Range<u32>,
    /// The first of its two halves, or 0 if it has none.
    halves: u32,
}

/// The nodes of one side on one level.
pub(super) struct Index<'a> {
    metric: Metric,
    /// By node, for both sides.
    places: &'a [Place],
    branches: Vec<Branch>,
}

impl<'a> Index<'a> {
    /// Indexes `nodes`, which are all the parts of the cluster `side` in `level`.
    pub(super) fn new<W>(
        metric: Metric,
        places: &'a [Place],
        clusters: &[Cluster<W>],
        level: &[u32],
        side: usize,
        nodes: Range<usize>,
    ) -> Self {
        let (mut branches, mut queue) = (Vec::new(), vec![(side as u32, nodes)]);
        while let Some((id, nodes)) = queue.get(branches.len()).cloned() {
            let (cell, mut halves) = (Cell::around(metric, &places[nodes.clone()]), 0);
            if nodes.len() > LEAF {
                let first = clusters[id as usize].halves;
                let is_first =
                    |&id: &u32| clusters[id as usize].start < clusters[first as usize].end;
                let middle = nodes.start + level[nodes.clone()].partition_point(is_first);
                halves = queue.len() as u32;
                queue.extend([(first, nodes.start..middle), (first + 1, middle..nodes.end)]);
            }
            branches.push(Branch { cell, nodes: nodes.start as u32..nodes.end as u32, halves });
        }
        Self { metric, places, branches }
    }

    /// Lays each box's plane over the nodes' `heights`.
    pub(super) fn fit(&mut self, heights: &[f64], is_busy: &[bool]) {
        self.branches.par_iter_mut().with_min_len(64).for_each(|Branch { cell, nodes, .. }| {
            let nodes = nodes.start as usize..nodes.end as usize;
            cell.fit(
                self.metric,
                &self.places[nodes.clone()],
                &heights[nodes.clone()],
                &is_busy[nodes],
            );
        });
    }

    /// Calls `found` with every node whose distance from `from`, less its height, is at most
    /// `limit`, and with that distance. It returns the limit to go on with.
    #[inline(always)]
    pub(super) fn search(
        &self,
        from: Place,
        heights: &[f64],
        mut limit: f64,
        stack: &mut Vec<(u32, f64)>,
        mut found: impl FnMut(u32, f64) -> f64,
    ) {
        stack.push((0, f64::NEG_INFINITY));
        while let Some((id, bound)) = stack.pop() {
            if bound > limit {
                continue;
            }
            let branch = &self.branches[id as usize];
            if branch.halves == 0 {
                let nodes = branch.nodes.start as usize..branch.nodes.end as usize;
                for ((node, &place), &height) in
                    branch.nodes.clone().zip(&self.places[nodes.clone()]).zip(&heights[nodes])
                {
                    let distance = self.metric.between(from, place);
                    if distance - height <= limit {
                        limit = found(node, distance);
                    }
                }
                continue;
            }
            let (a, b) = (branch.halves, branch.halves + 1);
            let a = (a, self.branches[a as usize].cell.bound(self.metric, from));
            let b = (b, self.branches[b as usize].cell.bound(self.metric, from));
            stack.extend(std::hint::select_unpredictable(a.1 < b.1, [b, a], [a, b]));
        }
    }
}
