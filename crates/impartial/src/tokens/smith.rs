//! Smith's generalised Grundy values (1966), labelled as by Fraenkel and Yesha (1986).
//!
//! A vertex that reaches no cycle has its ordinary value, from one depth-first search. The others
//! are labelled in rounds, for v = 0, 1, …. A vertex gets v if no move from it reaches v, and every
//! move to a vertex without a finite value can be answered by one to v. After the round, those that
//! neither got v nor have a move to it are infinite.

use coin_core::{Budget, Error};

use super::Adjacency;
use crate::meter::{Meter, filled};
use crate::nimber::mex;

const UNSEEN: u32 = u32::MAX;
/// On the search's stack or, after the search, waiting for a round.
const OPEN: u32 = u32::MAX - 1;
const INFINITE: u32 = u32::MAX - 2;

#[derive(Debug)]
pub(crate) struct Labels {
    values: Vec<u32>,
    /// The order in which finite values were given. A winner who keeps the sum of these as low as
    /// possible ends the game; one who merely keeps the nim-sum at 0 may go round for ever.
    ranks: Vec<u32>,
    labelled: u32,
    has_cycle: bool,
}

impl Labels {
    pub(crate) fn find(arcs: &Adjacency, budget: &Budget) -> Result<Self, Error> {
        let vertices = arcs.vertex_count();
        let mut meter = Meter::new(budget, "vertices");
        // The labels, and a stack that may hold every vertex.
        meter.hold(24 * vertices)?;
        let (values, ranks) = (filled(vertices, UNSEEN)?, filled(vertices, 0)?);
        let mut labels = Self { values, ranks, labelled: 0, has_cycle: false };
        let looping = labels.search(arcs, &mut meter)?;
        if !looping.is_empty() {
            labels.has_cycle = true;
            labels.label_in_rounds(arcs, &looping, &mut meter)?;
        }
        Ok(labels)
    }

    /// The value of a vertex, if it is finite.
    #[inline]
    pub(crate) fn value(&self, vertex: u32) -> Option<u32> {
        Some(self.values[vertex as usize]).filter(|&value| value < INFINITE)
    }

    pub(super) fn rank(&self, vertex: u32) -> i64 {
        self.ranks[vertex as usize].into()
    }

    pub(crate) fn has_cycle(&self) -> bool {
        self.has_cycle
    }

    fn label(&mut self, vertex: u32, value: u32) {
        (self.values[vertex as usize], self.ranks[vertex as usize]) = (value, self.labelled);
        self.labelled += 1;
    }

    /// Values the vertices that reach no cycle, and gives the others.
    fn search(&mut self, arcs: &Adjacency, meter: &mut Meter) -> Result<Vec<u32>, Error> {
        let (mut looping, mut reached) = (Vec::new(), Vec::new());
        // Each vertex with the number of its moves that have been followed.
        let mut stack: Vec<(u32, u32)> = Vec::new();
        for root in 0..arcs.vertex_count() as u32 {
            if self.values[root as usize] == UNSEEN {
                self.values[root as usize] = OPEN;
                stack.push((root, 0));
            }
            while let Some((vertex, followed)) = stack.pop() {
                let heads = arcs.of(vertex);
                let is_unseen = |&at: &usize| self.values[heads[at] as usize] == UNSEEN;
                if let Some(at) = (followed as usize..heads.len()).find(is_unseen) {
                    self.values[heads[at] as usize] = OPEN;
                    stack.extend([(vertex, at as u32 + 1), (heads[at], 0)]);
                    continue;
                }
                meter.step(heads.len(), self.labelled as usize, || 0)?;
                reached.clear();
                reached.extend(heads.iter().map(|&head| self.values[head as usize]));
                match reached.contains(&OPEN) {
                    true => looping.push(vertex),
                    false => self.label(vertex, mex(&reached) as u32),
                }
            }
        }
        Ok(looping)
    }

    fn label_in_rounds(
        &mut self,
        arcs: &Adjacency,
        looping: &[u32],
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let vertices = arcs.vertex_count();
        meter.hold(13 * vertices + 4 * arcs.arc_count())?;
        let turned =
            looping.iter().flat_map(|&tail| arcs.of(tail).iter().map(move |&to| [to, tail]));
        let sources = Adjacency::new(vertices, turned)?;
        // Whether a vertex has a move to this round's value, and its moves that lack such an answer.
        let (mut answers, mut unanswered) = (filled(vertices, false)?, filled(vertices, 0_u32)?);
        let (mut open, mut value) = (looping.to_vec(), 0);
        while !open.is_empty() {
            for &vertex in looping.iter().filter(|&&vertex| self.value(vertex).is_none()) {
                let heads = arcs.of(vertex);
                meter.step(heads.len(), self.labelled as usize, || 0)?;
                answers[vertex as usize] =
                    heads.iter().any(|&to| self.values[to as usize] == value);
            }
            let mut ready = Vec::new();
            for &vertex in &open {
                let lacks = |&&to: &&u32| self.value(to).is_none() && !answers[to as usize];
                unanswered[vertex as usize] = arcs.of(vertex).iter().filter(lacks).count() as u32;
                ready.extend((unanswered[vertex as usize] == 0).then_some(vertex));
            }
            while let Some(vertex) = ready.pop() {
                if answers[vertex as usize] {
                    continue;
                }
                self.label(vertex, value);
                for &source in sources.of(vertex) {
                    if self.value(source).is_some() || answers[source as usize] {
                        continue;
                    }
                    answers[source as usize] = true;
                    meter.step(sources.of(source).len(), self.labelled as usize, || 0)?;
                    let earlier = sources.of(source).iter();
                    for &earlier in earlier.filter(|&&at| self.values[at as usize] == OPEN) {
                        unanswered[earlier as usize] -= 1;
                        ready.extend((unanswered[earlier as usize] == 0).then_some(earlier));
                    }
                }
            }
            open.retain(|&vertex| {
                let label = &mut self.values[vertex as usize];
                if *label == OPEN && !answers[vertex as usize] {
                    *label = INFINITE;
                }
                *label == OPEN
            });
            value += 1;
        }
        Ok(())
    }
}
