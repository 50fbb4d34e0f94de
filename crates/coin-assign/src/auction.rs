//! Bertsekas's auction. It only finds good prices; shortest paths then make the answer exact.
//!
//! A free row takes its best column from whoever has it, and raises the price until the second
//! best is better by a `step`. Large steps settle the prices roughly, in few bids.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::{black_box, select_unpredictable};

use coin_core::Error;

use crate::matching::{FREE, Matching, Meter, Partners};
use crate::number::Number;

/// No bid raises a price by more steps, lest a huge cost that stands for "never" get into it.
const MOST_STEPS: f64 = 1024.0;

/// The lists that are loaded together.
const BATCH: usize = 16;

/// A row's best column.
struct Choice<N> {
    column: u32,
    cost: N,
    value: N,
    /// No other column has a lower value.
    second: N,
}

#[inline(always)]
fn listed_choice<N: Number>(row: usize, prices: &[N], partners: &impl Partners<N>) -> Choice<N> {
    let (columns, costs) = partners.listed(row);
    let (mut best, mut value, mut second) = (usize::MAX, N::INFINITY, partners.bound(row));
    for (place, (&column, &cost)) in columns.iter().zip(costs).enumerate() {
        let own = cost + prices[column as usize];
        best = select_unpredictable(own < value, place, best);
        (value, second) = (value.lesser(own), second.lesser(value.greater(own)));
    }
    let (column, cost) = (columns.get(best).copied(), costs.get(best).copied());
    Choice { column: column.unwrap_or(FREE), cost: cost.unwrap_or(N::ZERO), value, second }
}

#[inline(always)]
fn choice<N: Number>(
    row: usize,
    prices: &[N],
    partners: &mut impl Partners<N>,
    meter: &mut Meter<'_>,
) -> Result<Choice<N>, Error> {
    meter.count(1)?;
    let choice = listed_choice(row, prices, partners);
    if choice.value <= choice.second {
        return Ok(choice);
    }
    meter.count_row(prices.len())?;
    partners.renew(row, prices);
    Ok(listed_choice(row, prices, partners))
}

/// Lets each free row make a `bid`, in passes, until none is left or the `bids` run out. A bid gives the
/// row that it displaced, if any.
#[inline(always)]
fn in_passes<N: Number, P: Partners<N>>(
    matching: &mut Matching<N>,
    partners: &mut P,
    mut bids: usize,
    mut bid: impl FnMut(usize, &mut Matching<N>, &mut P) -> Result<u32, Error>,
) -> Result<(), Error> {
    let mut bidders: Vec<u32> = matching.free_rows().collect();
    while !bidders.is_empty() && bids >= bidders.len() {
        bids -= bidders.len();
        let mut displaced = 0;
        for place in 0..bidders.len() {
            if place % BATCH == 0 && bidders.len() >= BATCH {
                preload(bidders[place..].iter().take(BATCH), matching.rows, partners);
            }
            let holder = bid(bidders[place] as usize, matching, partners)?;
            bidders[displaced] = holder;
            displaced += usize::from(holder != FREE);
        }
        bidders.truncate(displaced);
    }
    Ok(())
}

/// Reads the ends of some lists at once, so that their misses of the cache overlap.
#[inline(always)]
fn preload<'a, N: Number>(
    rows: impl Iterator<Item = &'a u32>,
    real: usize,
    partners: &impl Partners<N>,
) {
    for &row in rows.filter(|&&row| (row as usize) < real) {
        let (columns, costs) = partners.listed(row as usize);
        black_box((columns.first().copied(), columns.last().copied()));
        black_box((costs.first().copied(), costs.last().copied()));
    }
}

#[inline(always)]
fn displace<N: Number>(row: usize, best: &Choice<N>, matching: &mut Matching<N>) -> u32 {
    let holder = matching.take(row, best.column as usize, best.cost);
    // With no holder this writes the row's own column again, which spares a branch.
    let (changed, column) =
        select_unpredictable(holder == FREE, (row, best.column), (holder as usize, FREE));
    matching.column_of[changed] = column;
    holder
}

/// Bids with no step, which leave each row its very best column: Jonker and Volgenant's augmenting
/// row reduction. It stops after so many `bids`, as ever smaller ones can go on without end.
pub(crate) fn open<N: Number>(
    matching: &mut Matching<N>,
    partners: &mut impl Partners<N>,
    bids: usize,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    let limit = meter.work + 4 * bids as u64;
    in_passes(matching, partners, bids, |row, matching, partners| {
        if meter.work > limit {
            return Ok(FREE);
        }
        let best = choice(row, &matching.prices, partners, meter)?;
        let Some(&holder) = matching.row_of.get(best.column as usize) else { return Ok(FREE) };
        if best.value < best.second && best.second < N::INFINITY {
            matching.prices[best.column as usize] += best.second - best.value;
        } else if holder != FREE {
            return Ok(FREE);
        }
        Ok(displace(row, &best, matching))
    })
}

/// Frees each row whose column is worse than its best by more than `slack`.
pub(crate) fn release<N: Number>(
    matching: &mut Matching<N>,
    partners: &mut impl Partners<N>,
    slack: N,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    matching.level_fillers();
    for row in 0..matching.rows {
        let column = matching.column_of[row] as usize;
        let Some(&price) = matching.prices.get(column) else { continue };
        if matching.paid[row] + price
            > choice(row, &matching.prices, partners, meter)?.value + slack
        {
            (matching.column_of[row], matching.row_of[column]) = (FREE, FREE);
        }
    }
    Ok(())
}

/// Lets the free rows bid until all have a column, or for so many `bids`.
pub(crate) fn round<N: Number>(
    matching: &mut Matching<N>,
    partners: &mut impl Partners<N>,
    step: N,
    bids: usize,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    let (mut cheapest, most) = (Cheapest::new(matching), step * N::from_float(MOST_STEPS));
    in_passes(matching, partners, bids, |row, matching, partners| {
        let best = match row < matching.rows {
            true => choice(row, &matching.prices, partners, meter)?,
            false => meter.count(1).map(|()| cheapest.choice(&matching.prices))?,
        };
        let Some(price) = matching.prices.get_mut(best.column as usize) else { return Ok(FREE) };
        *price += (best.second - best.value).greater(N::ZERO).lesser(most) + step;
        Ok(displace(row, &best, matching))
    })
}

/// The columns by their prices as last seen, for the fillers to bid on.
struct Cheapest<N> {
    heap: BinaryHeap<Reverse<(u128, u32)>>,
    /// No price is lower.
    floor: N,
}

impl<N: Number> Cheapest<N> {
    fn new(matching: &Matching<N>) -> Self {
        let has_fillers = matching.rows < matching.prices.len();
        let prices = if has_fillers { &matching.prices[..] } else { &[] };
        let floor = prices.iter().fold(N::INFINITY, |a, &b| a.lesser(b));
        let entries =
            prices.iter().zip(0..).map(|(&p, column)| Reverse(((p - floor).rank(), column)));
        Self { heap: entries.collect(), floor }
    }

    fn choice(&mut self, prices: &[N]) -> Choice<N> {
        let column = self.first(prices);
        let entry = self.heap.pop();
        let second = prices[self.first(prices) as usize];
        self.heap.extend(entry);
        Choice { column, cost: N::ZERO, value: prices[column as usize], second }
    }

    fn first(&mut self, prices: &[N]) -> u32 {
        while let Some(mut top) = self.heap.peek_mut() {
            let Reverse((seen, column)) = *top;
            match (prices[column as usize] - self.floor).rank() {
                rank if rank == seen => return column,
                rank => top.0.0 = rank,
            }
        }
        0
    }
}
