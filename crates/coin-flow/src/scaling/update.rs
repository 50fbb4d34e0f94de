//! The global update: Dijkstra's search back from the deficits, which raises every label at once.
//!
//! Distances are whole multiples of ε, so the queue is a row of buckets. The row covers a window of
//! distances, and what lies beyond it waits in one list.

use coin_core::Error;

use super::refine::{EPSILON, EPSILON_BITS, FAR, Refine, WORK_PER_CHECK};
use super::residual::{Residual, TWIN_IS_OPEN};
use crate::simplex::{Meter, Word};

const WINDOW: u32 = 1 << 11;
/// Above every distance, and below every one that has [`TWIN_IS_OPEN`] set.
const UNREACHED: u32 = u32::MAX >> 1;
const FARTHEST: u32 = (FAR >> EPSILON_BITS) as u32;

/// What the search found.
#[derive(PartialEq, Eq)]
pub(super) enum Reach {
    /// Every excess has a path of admissible arcs to a deficit.
    All,
    /// The labels are about to leave their range.
    TooFar,
    /// Some excess has no path to a deficit at all.
    Stuck,
}

pub(super) struct GlobalUpdate {
    distances: Vec<u32>,
    buckets: Vec<Vec<u32>>,
    beyond: Vec<u32>,
}

impl GlobalUpdate {
    pub(super) fn new(nodes: usize) -> Self {
        let buckets = vec![Vec::new(); WINDOW as usize];
        Self { distances: vec![0; nodes], buckets, beyond: Vec::new() }
    }

    /// After [`Reach::Stuck`], whether each node is cut off from the deficits.
    pub(super) fn cut_off(&self) -> Vec<bool> {
        self.distances.iter().map(|&distance| distance == UNREACHED).collect()
    }

    /// Raises the labels, and lists the active nodes with the farthest first.
    pub(super) fn run<F: Word>(
        &mut self,
        graph: &Residual<F>,
        refine: &mut Refine,
        meter: &Meter<'_>,
    ) -> Result<Reach, Error> {
        let mut sought = 0;
        for ((index, node), distance) in (0..).zip(&graph.nodes).zip(&mut self.distances) {
            *distance = if node.excess < 0 { 0 } else { UNREACHED };
            sought += usize::from(node.excess > 0);
            if node.excess < 0 {
                self.buckets[0].push(index);
            }
        }
        refine.active.clear();
        refine.work += graph.nodes.len() as u64;
        let (radius, reach) = self.search(graph, refine, sought, meter)?;
        self.buckets.iter_mut().for_each(Vec::clear);
        self.beyond.clear();
        if reach == Reach::Stuck {
            return Ok(reach);
        }
        let mut highest = 0;
        for (label, &distance) in refine.labels.iter_mut().zip(&self.distances) {
            *label += (distance.min(radius) << EPSILON_BITS) as i32;
            highest = highest.max(*label);
        }
        Ok(if highest > FAR { Reach::TooFar } else { reach })
    }

    /// Goes on until `sought` excesses are found, and says how far that was.
    #[inline(never)]
    fn search<F: Word>(
        &mut self,
        graph: &Residual<F>,
        refine: &mut Refine,
        sought: usize,
        meter: &Meter<'_>,
    ) -> Result<(u32, Reach), Error> {
        if sought == 0 {
            return Ok((0, Reach::All));
        }
        let Self { distances, buckets, beyond } = self;
        let labels = &refine.labels[..];
        let distances = &mut distances[..labels.len()];
        let (mut base, mut batch) = (0, Vec::new());
        let mut next_check = refine.work;
        loop {
            let (mut slot, mut last) = (0, if base == 0 { 0 } else { WINDOW - 1 });
            while slot <= last {
                if buckets[slot as usize].is_empty() {
                    slot += 1;
                    continue;
                }
                batch.clear();
                std::mem::swap(&mut batch, &mut buckets[slot as usize]);
                let radius = base + slot;
                for &head in &batch {
                    if distances[head as usize] != radius {
                        continue;
                    }
                    let node = graph.nodes[head as usize];
                    if node.excess > 0 {
                        refine.active.push_front(head);
                        if refine.active.len() == sought {
                            return Ok((radius, Reach::All));
                        }
                    }
                    if refine.work >= next_check {
                        next_check = refine.work + WORK_PER_CHECK;
                        meter.check()?;
                    }
                    refine.work += node.arcs().len() as u64 + 8;
                    // An arc and its twin have lengths that add up to 2ε.
                    let level =
                        labels[head as usize] + 2 * EPSILON + (radius << EPSILON_BITS) as i32;
                    for arc in &graph.arcs[node.arcs()] {
                        let tail = arc.head as usize;
                        let distance = ((level - arc.length - labels[tail]) >> EPSILON_BITS) as u32;
                        if distance | (!arc.twin & TWIN_IS_OPEN) < distances[tail] {
                            distances[tail] = distance;
                            match buckets.get_mut((distance - base) as usize) {
                                Some(bucket) => {
                                    bucket.push(arc.head);
                                    last = last.max(distance - base);
                                }
                                None => beyond.push(arc.head),
                            }
                        }
                    }
                }
            }
            refine.work += beyond.len() as u64;
            beyond.retain(|&node| distances[node as usize] >= base + WINDOW);
            beyond.sort_unstable();
            beyond.dedup();
            let Some(nearest) = beyond.iter().map(|&node| distances[node as usize]).min() else {
                return Ok((0, Reach::Stuck));
            };
            if nearest >= FARTHEST {
                return Ok((FARTHEST, Reach::TooFar));
            }
            base = nearest;
            beyond.retain(|&node| {
                let bucket = buckets.get_mut((distances[node as usize] - base) as usize);
                bucket.map(|bucket| bucket.push(node)).is_none()
            });
        }
    }
}
