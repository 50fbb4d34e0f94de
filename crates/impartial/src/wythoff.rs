//! Wythoff's game: take any number from one of two heaps, or the same number from both.
//!
//! With φ the golden ratio, the lost positions are (⌊kφ⌋, ⌊kφ⌋ + k) for k ≥ 0. Every size and every
//! difference occurs in exactly one, so there are at most three winning moves. In misère play, (0, 1)
//! and (2, 2) replace (0, 0) and (1, 2).

use std::ops::ControlFlow;

use coin_core::{Budget, Error};

use crate::meter::{ALLOCATION, Meter, table_length};
use crate::{Convention, Nimber, Ruleset};

/// Grundy values follow no known formula, and are tabulated for heaps below this.
const TABULATED: u64 = 1024;

/// ⌊n / φ⌋, exactly: the largest m with m(m + n) ≤ n².
fn over_phi(n: u64) -> u64 {
    let wide = u128::from(n);
    let fits = |m: u128| m.checked_mul(m + wide).is_some_and(|product| product <= wide * wide);
    let with_bit = |m: u64, bit: u32| if fits((m | 1 << bit).into()) { m | 1 << bit } else { m };
    if n == 0 { 0 } else { (0..u64::BITS).rev().fold(0, with_bit) }
}

/// The smaller heap of the lost position whose heaps differ by this much.
pub(crate) fn smaller_lost_heap(difference: u64, convention: Convention) -> u128 {
    match (convention, difference) {
        (Convention::Misere, 0) => 2,
        (Convention::Misere, 1) => 0,
        _ => u128::from(difference) + u128::from(over_phi(difference)),
    }
}

/// The other heap of the lost position that has this one.
fn partner(heap: u64, convention: Convention) -> u128 {
    let difference = over_phi(heap) + 1;
    match (convention, heap) {
        (Convention::Misere, 0..=2) => [1, 0, 2][heap as usize],
        _ if smaller_lost_heap(difference, Convention::Normal) == heap.into() => {
            u128::from(heap) + u128::from(difference)
        }
        _ => (difference - 1).into(),
    }
}

/// The lost positions that are one move away; a pair and its mirror image count as one.
pub(crate) fn winning_moves([a, b]: [u64; 2], convention: Convention) -> Vec<[u64; 2]> {
    let taken = |heap: u64, left: u128| (left < heap.into()).then(|| heap - left as u64);
    let from_a = taken(a, partner(b, convention)).map(|take| [a - take, b]);
    let from_b = taken(b, partner(a, convention)).map(|take| [a, b - take]);
    let from_both = taken(a.min(b), smaller_lost_heap(a.abs_diff(b), convention));
    let mut moves: Vec<[u64; 2]> = Vec::new();
    for [x, y] in [from_a, from_b, from_both.map(|take| [a - take, b - take])].into_iter().flatten()
    {
        if !moves.contains(&[y, x]) {
            moves.push([x, y]);
        }
    }
    moves
}

/// Whether one move leads from the first pair to the second, in this order.
pub(crate) fn allows([a, b]: [u64; 2], [x, y]: [u64; 2]) -> bool {
    let takes = a.checked_sub(x).zip(b.checked_sub(y));
    takes.is_some_and(|(x, y)| x.max(y) > 0 && (x.min(y) == 0 || x == y))
}

/// A square table of Grundy values, which grows on demand.
#[derive(Debug, Default)]
pub(crate) struct Values {
    side: usize,
    values: Vec<u16>,
}

impl Values {
    /// `None` if a heap is too large for the table.
    pub(crate) fn get(
        &mut self,
        [a, b]: [u64; 2],
        budget: &Budget,
    ) -> Result<Option<Nimber>, Error> {
        if a.min(b) == 0 || a.max(b) >= TABULATED {
            return Ok((a.min(b) == 0).then_some(Nimber::new(a.max(b))));
        }
        if a.max(b) as usize >= self.side {
            *self = Self::fill((a.max(b) as usize + 1).next_power_of_two(), budget)?;
        }
        Ok(Some(Nimber::new(self.values[a as usize * self.side + b as usize].into())))
    }

    /// Keeps the values met in each row, column and diagonal as bits.
    fn fill(side: usize, budget: &Budget) -> Result<Self, Error> {
        // A value is at most the number of moves.
        let words = 3 * side / 64 + 1;
        let (mut meter, bytes) = (Meter::new(budget, "rows"), side * (2 * side + 24 * words));
        meter.check(0, bytes)?;
        let mut values = Vec::with_capacity(side * side);
        let (mut columns, mut diagonals) = (vec![0_u64; side * words], vec![0; 2 * side * words]);
        for a in 0..side {
            meter.check(a, bytes)?;
            let mut row = vec![0; words];
            let diagonals = diagonals[(side - a) * words..].chunks_mut(words);
            for (column, diagonal) in columns.chunks_mut(words).zip(diagonals) {
                let met = |word: usize| row[word] | column[word] | diagonal[word];
                let word = (0..words).take_while(|&word| met(word) == u64::MAX).count();
                let bit = met(word).trailing_ones();
                [&mut row[..], column, diagonal]
                    .into_iter()
                    .for_each(|line| line[word] |= 1 << bit);
                values.push(64 * word as u16 + bit as u16);
            }
        }
        Ok(Self { side, values })
    }
}

/// The rules, for the general solvers. A position is two heaps.
#[derive(Debug)]
pub(crate) struct Wythoff;

impl Ruleset for Wythoff {
    type Position = Vec<u64>;

    fn moves(&self, heaps: &Vec<u64>, visit: impl FnMut(&[Vec<u64>])) {
        crate::engine::all_moves(self, heaps, visit);
    }

    fn moves_until(
        &self,
        heaps: &Vec<u64>,
        mut visit: impl FnMut(&[Vec<u64>]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (a, b, mut after) = (heaps[0], heaps[1], [heaps.clone()]);
        for (x, y, most) in [(1, 0, a), (0, 1, b), (1, 1, a.min(b))] {
            for take in 1..=most {
                after[0].copy_from_slice(&[a - x * take, b - y * take]);
                visit(&after)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn owned_bytes(&self, heaps: &Vec<u64>) -> usize {
        size_of_val(&heaps[..]) + ALLOCATION
    }

    fn admit(&self, heaps: &Vec<u64>, budget: &Budget) -> Result<(), Error> {
        table_length::<Vec<u64>>(heaps[0].max(heaps[1]), budget).map(drop)
    }
}
