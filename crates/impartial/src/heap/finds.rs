//! Collecting the winning moves of a sum of heaps: the first, or all of them.

use std::ops::ControlFlow;

use ahash::AHashSet;
use coin_core::Error;

use super::{HeapGame, Period};
use crate::meter::{Meter, table_bytes};
use crate::nimber::part_to_lower;
use crate::{Move, Nimber};

/// What a move takes, beside the position that it will be turned into.
const MOVE_BYTES: usize = 128;

pub(crate) struct Finds<'m, 'a> {
    meter: &'m mut Meter<'a>,
    wants_all: bool,
    move_bytes: usize,
    tried: AHashSet<u64>,
    moves: Vec<Move<u64>>,
}

impl<'m, 'a> Finds<'m, 'a> {
    pub(crate) fn new(heaps: usize, wants_all: bool, meter: &'m mut Meter<'a>) -> Self {
        // The room for one position is set aside with the position itself.
        let move_bytes = if wants_all { MOVE_BYTES + heaps * size_of::<i128>() } else { 0 };
        Self { meter, wants_all, move_bytes, tried: AHashSet::new(), moves: Vec::new() }
    }

    pub(crate) fn into_moves(self) -> Vec<Move<u64>> {
        self.moves
    }

    pub(crate) fn wants_all(&self) -> bool {
        self.wants_all
    }

    /// In normal play, lets `seek` look in each heap that matters for the value that would make the
    /// nim-sum 0. One that can be lowered always has such a move; the others may.
    pub(crate) fn cancelling(
        &mut self,
        heaps: &[u64],
        values: &[Nimber],
        mut seek: impl FnMut(&mut Self, usize, Nimber) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some((lowered, target)) = part_to_lower(values) else { return Ok(()) };
        let total = values[lowered] + target;
        let others = (0..heaps.len()).take(if self.wants_all { usize::MAX } else { 0 });
        for part in [lowered].into_iter().chain(others) {
            if self.wants(heaps[part])? {
                seek(self, part, values[part] + total)?;
            }
        }
        Ok(())
    }

    fn is_content(&self) -> bool {
        !self.wants_all && !self.moves.is_empty()
    }

    /// Whether to look at the moves of this heap. Equal heaps lead to the same positions.
    pub(crate) fn wants(&mut self, heap: u64) -> Result<bool, Error> {
        self.step(0)?;
        Ok(!self.is_content() && self.tried.insert(heap))
    }

    /// Adds the moves of one heap that leave each of these.
    pub(crate) fn add(
        &mut self,
        part: usize,
        lefts: impl Iterator<Item = Vec<u64>>,
    ) -> Result<(), Error> {
        let lefts = lefts.take(if self.wants_all { usize::MAX } else { 1 });
        // A list that cannot fit is refused before it is begun.
        let count = self.moves.len().saturating_add(lefts.size_hint().0);
        if lefts.size_hint().0 > 1 {
            let room = self.meter.check(self.moves.len(), count.saturating_mul(self.move_bytes));
            room.map_err(|error| error.reworded(|cause| format!("{cause}, of at least {count}")))?;
        }
        for left in lefts {
            self.step(self.move_bytes)?;
            self.moves.push(Move::new(part, left));
        }
        Ok(())
    }

    /// Adds the moves of one heap that `wins` accepts, given a period that it cannot see through.
    pub(crate) fn among(
        &mut self,
        game: &HeapGame,
        part: usize,
        heap: u64,
        period: Option<Period>,
        wins: impl Fn(&[u64]) -> bool,
    ) -> Result<(), Error> {
        // From here on, a split is as good as the one whose smaller heap is a period larger.
        let (repeats, step) = period.map_or((u64::MAX, 1), |p| (p.preperiod().max(1), p.period()));
        let stopped = game.try_moves(heap, repeats + (step - 1), |left| {
            let added = match *left {
                _ if !wins(left) => self.step(0),
                [smaller, larger] if smaller >= repeats => {
                    let gap = (larger - smaller).saturating_sub(game.splits_unequally().into());
                    let shifts = (0..gap / 2 / step + 1).map(|turns| turns * step);
                    self.add(part, shifts.map(|shift| vec![smaller + shift, larger - shift]))
                }
                _ => self.add(part, std::iter::once(left.to_vec())),
            };
            match added {
                Ok(()) if !self.is_content() => ControlFlow::Continue(()),
                _ => ControlFlow::Break(added),
            }
        });
        stopped.break_value().unwrap_or(Ok(()))
    }

    fn step(&mut self, weight: usize) -> Result<(), Error> {
        let tried = || table_bytes::<u64>(self.tried.len(), self.tried.capacity());
        self.meter.step(weight, self.moves.len(), || tried() + self.moves.len() * self.move_bytes)
    }
}
