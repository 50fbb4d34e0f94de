//! A monoid with an element for each heap, and its check against the rules.
//!
//! A candidate is right if no move leads from a losing sum to a losing sum, and every other sum that
//! has a move has one to a losing sum. The first needs a look at each heap; the second is the work
//! of `transitions`.

use std::ops::ControlFlow;

use coin_core::Error;

use super::monoid::Monoid;
use super::transitions::Transitions;
use super::{Element, Sum, bits};
use crate::HeapGame;
use crate::meter::{Meter, list_bytes};

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) monoid: Monoid,
    /// The element of each heap, from heap 0 on.
    pub(super) elements: Vec<Element>,
}

impl Candidate {
    pub(super) fn bytes(&self) -> usize {
        self.monoid.bytes() + list_bytes(&self.elements)
    }

    /// The elements beside which `heap` has a winning move, or `None` if it has no move at all.
    /// Only smaller heaps need their elements.
    pub(super) fn winning_beside(
        &self,
        game: &HeapGame,
        heap: u32,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u64>>, Error> {
        let monoid = &self.monoid;
        let (mut reached, mut beside) = (vec![0; monoid.words()], vec![0; monoid.words()]);
        each_move(game, heap, meter, |left| {
            let times =
                |product, &heap: &u64| monoid.product(product, self.elements[heap as usize]);
            let element = left.iter().fold(0, times);
            if !bits::contains(&reached, element.into()) {
                bits::insert(&mut reached, element.into());
                bits::unite(&mut beside, monoid.partners(element));
            }
        })?;
        Ok(reached.iter().any(|&word| word != 0).then_some(beside))
    }

    /// The transitions as far as they were followed, and the least sum whose outcome is wrong.
    pub(super) fn verify(
        &self,
        game: &HeapGame,
        meter: &mut Meter,
    ) -> Result<(Transitions, Option<Sum>), Error> {
        let mut transitions = Transitions::new(&self.monoid);
        let mut least: Option<Sum> = None;
        for (heap, &element) in (0..).zip(&self.elements).skip(1) {
            let Some(beside) = self.winning_beside(game, heap, meter)? else {
                transitions.add_idle_heap();
                continue;
            };
            let falsely_lost =
                bits::first_common(&beside, self.monoid.partners(element)).map(|rest| {
                    let mut sum = self.monoid.least_sum(rest as Element);
                    sum.insert(sum.partition_point(|&other| other > heap), heap);
                    sum
                });
            let falsely_won = transitions.add_heap(&self.monoid, element, &beside, meter)?;
            least = [least, falsely_lost, falsely_won].into_iter().flatten().min();
        }
        Ok((transitions, least))
    }
}

/// Visits what each move from `heap` leaves.
pub(super) fn each_move(
    game: &HeapGame,
    heap: u32,
    meter: &mut Meter,
    mut visit: impl FnMut(&[u64]),
) -> Result<(), Error> {
    meter.work(64)?;
    let stopped = game.try_moves(heap.into(), u64::MAX, |left| {
        visit(left);
        meter.work(4).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    stopped.break_value().map_or(Ok(()), Err)
}
