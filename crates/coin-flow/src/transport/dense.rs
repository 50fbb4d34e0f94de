//! Transport that reads whole rows of costs.
//!
//! A row's columns are dealt out to [`WIDTH`] groups, and the best of each group makes its shortlist.
//! That is nearly as good as the best few overall, and is one pass of vector instructions.

use coin_core::Error;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::basis::Basis;
use super::curve::Curve;
use super::optimum::Optimum;
use super::prices::{Chunked, Masks, Prices, WIDTH};
use super::shortlist::{self, Shortlist};
use crate::simplex::{Meter, Word};

/// Up to this many nodes, shifting every price of a subtree is quicker than keeping chunks.
const FEW_NODES: usize = 1 << 11;
/// The nodes that compete for each pivot.
const BLOCK: usize = 8;
/// A scan of rows with this many columns takes about as long as a sweep, pivots included. The wider
/// the table, the longer it pays to keep to the lists.
const COLUMNS_PER_SWEEP: usize = 128;
/// The pairs that are scanned at the same prices in a large table, and between looks at the budget.
const PAIRS_PER_BATCH: usize = 1 << 19;
/// Prices in chunks are slow to gather, so a table with this many columns scans a batch of rows at a
/// time, on all threads. Any other scans each row just before its pivots.
const COLUMNS_FOR_BATCHES: usize = 256;
/// A bound on the words that a node takes, with its terms, curve, list and place in the tree.
const WORDS_PER_NODE: usize = 56;

type Fill<'a, W> = &'a (dyn Fn(usize, &mut [W]) + Sync);

/// The costs, row by row, with [`Word::ENDLESS`] for a missing pair and up to the width.
pub(super) struct DenseCosts<'a, W> {
    rows: usize,
    columns: usize,
    width: usize,
    stored: Vec<W>,
    /// Writes a row whenever it is read, if none is stored.
    fill: Option<Fill<'a, W>>,
}

impl<'a, W: Word> DenseCosts<'a, W> {
    pub(super) fn computed(
        shape: [usize; 2],
        fill: Fill<'a, W>,
        meter: &Meter<'_>,
    ) -> Result<Self, Error> {
        Ok(Self { fill: Some(fill), ..Self::empty(shape, 0, meter)? })
    }

    pub(super) fn stored(
        shape @ [rows, columns]: [usize; 2],
        fill: impl Fn(usize, &mut [W]),
        meter: &Meter<'_>,
    ) -> Result<Self, Error> {
        let mut table = Self::empty(shape, rows, meter)?;
        for (row, start) in (0..rows).map(|row| (row, row * table.width)) {
            table.stored.resize(start + table.width, W::ENDLESS);
            fill(row, &mut table.stored[start..][..columns]);
            if table.stored.len() % PAIRS_PER_BATCH < table.width {
                meter.check()?;
            }
        }
        Ok(table)
    }

    fn empty(
        [rows, columns]: [usize; 2],
        stored_rows: usize,
        meter: &Meter<'_>,
    ) -> Result<Self, Error> {
        let width = columns.next_multiple_of(WIDTH).max(WIDTH);
        let words = stored_rows as u64 * width as u64 + ((rows + columns) * WORDS_PER_NODE) as u64;
        meter.check_memory(words.saturating_mul(size_of::<W>() as u64))?;
        Ok(Self {
            rows,
            columns,
            width,
            stored: Vec::with_capacity(stored_rows * width),
            fill: None,
        })
    }

    /// The row, the column and the cost of each pair that is stored.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (usize, usize, W)> + Clone {
        let all = self.stored.iter().enumerate().filter(|&(_, &cost)| cost < W::ENDLESS);
        all.map(|(index, &cost)| (index / self.width, index % self.width, cost))
    }

    /// Renews a row's list, and gives the most that a column's price less its cost comes to.
    #[inline(always)]
    fn scan(&self, row: usize, prices: &[W], list: &mut Shortlist<W>, buffer: &mut Vec<W>) -> W {
        let costs = match self.fill {
            None => &self.stored[row * self.width..][..self.width],
            Some(fill) => {
                buffer.resize(self.width, W::ENDLESS);
                fill(row, &mut buffer[..self.columns]);
                buffer
            }
        };
        let nodes = [self.rows as u32, (self.rows + self.columns) as u32 - 1];
        dispatch!(Level::new(), _simd => best_of_groups(costs, prices, nodes, list))
    }
}

pub(super) fn solve<W: Word>(
    table: &DenseCosts<'_, W>,
    curves: &[Curve<W>],
    meter: &mut Meter<'_>,
) -> Result<Optimum<W>, Error> {
    match curves.len() {
        ..=FEW_NODES => solve_with::<W, Masks<W, false>>(table, curves, meter),
        _ => solve_with::<W, Chunked<W>>(table, curves, meter),
    }
}

pub(super) fn solve_with<W: Word, P: Prices<W>>(
    table: &DenseCosts<'_, W>,
    curves: &[Curve<W>],
    meter: &mut Meter<'_>,
) -> Result<Optimum<W>, Error> {
    let optimum = within::<W, P>(usize::MAX, table, curves, meter)?;
    Ok(optimum.expect("the simplex ends"))
}

/// `None` if so many `scans` of the table are not enough.
pub(super) fn within<W: Word, P: Prices<W>>(
    scans: usize,
    table: &DenseCosts<'_, W>,
    curves: &[Curve<W>],
    meter: &mut Meter<'_>,
) -> Result<Option<Optimum<W>>, Error> {
    let &DenseCosts { rows, columns, width, .. } = table;
    let mut basis = Basis::<W, P>::new(rows, curves, &[], |_, _| W::ZERO);
    let (mut lists, mut buffer) = (vec![Shortlist::EMPTY; rows], Vec::new());
    let allowances = allowances(&curves[..rows], columns);
    let is_batched = curves.len() > FEW_NODES && columns >= COLUMNS_FOR_BATCHES;
    let batch = PAIRS_PER_BATCH.div_ceil(width);
    for _ in 0..scans {
        let mut pivots = 0;
        for first in (0..rows).step_by(batch).filter(|_| columns > 0) {
            let batch = first..rows.min(first + batch);
            if is_batched {
                let prices = basis.prices.padded(rows..rows + columns);
                let all = lists[batch.clone()].par_iter_mut().zip(batch.clone()).with_min_len(8);
                all.for_each_init(Vec::new, |buffer, (list, row)| {
                    table.scan(row, prices, list, buffer);
                });
            }
            for row in batch {
                let (node, mut allowed, mut made) = (row as u32, allowances[row], 1);
                if is_batched {
                    made = shortlist::pivot_at(&mut basis, &lists, node, allowed, meter)?;
                    (pivots, allowed) = (pivots + made, allowed - made);
                }
                while allowed > 0 && made > 0 {
                    let prices = basis.prices.padded(rows..rows + columns);
                    let worth = table.scan(row, prices, &mut lists[row], &mut buffer);
                    // The scan already shows when `pivot_at` would read the list in vain.
                    if worth <= basis.prices.get(node) && basis.discontent(node) == W::ZERO {
                        break;
                    }
                    made = shortlist::pivot_at(&mut basis, &lists, node, allowed, meter)?;
                    (pivots, allowed) = (pivots + made, allowed - made);
                }
            }
            if first > 0 {
                meter.check()?;
            }
        }
        if pivots == 0 && (0..basis.root()).all(|node| basis.discontent(node) == W::ZERO) {
            let (shipments, prices) = (basis.shipments().collect(), basis.all_prices());
            return Ok(Some(Optimum { shipments, prices }));
        }
        shortlist::sweep(&mut basis, &lists, BLOCK, pivots * COLUMNS_PER_SWEEP / width, meter)?;
    }
    Ok(None)
}

/// The pivots that each row may make as the table is scanned. The sweeps choose theirs better, but
/// a row with a large share of the coins has more partners to find than its list holds.
fn allowances<W: Word>(rows: &[Curve<W>], columns: usize) -> Vec<usize> {
    let total: i128 = rows.iter().map(|curve| curve.mass().into()).sum();
    let per_pivot = W::narrow(2 * total / columns.max(1) as i128 + 1);
    let allowance = |curve: &Curve<W>| match curve.mass() < per_pivot {
        true => 1,
        false => 1 + (curve.mass().into() / per_pivot.into()) as usize,
    };
    rows.iter().map(allowance).collect()
}

/// Lists the column in each group whose price less cost is greatest, and gives the greatest of all.
/// The columns are the nodes from `first` to `last`.
#[inline(always)]
fn best_of_groups<W: Word>(
    costs: &[W],
    prices: &[W],
    [first, last]: [u32; 2],
    list: &mut Shortlist<W>,
) -> W {
    let (mut worths, mut starts) = ([W::MIN; WIDTH], [W::ZERO; WIDTH]);
    let chunks = costs.as_chunks::<WIDTH>().0.iter().zip(prices.as_chunks::<WIDTH>().0);
    for (chunk, (costs, prices)) in chunks.enumerate() {
        // A count as wide as a price shares its comparison's mask.
        let start = W::narrow((chunk * WIDTH) as i128);
        for group in 0..WIDTH {
            let worth = prices[group].wrapping_sub(costs[group]);
            starts[group] = if worth > worths[group] { start } else { starts[group] };
            worths[group] = worths[group].max(worth);
        }
    }
    for (group, start) in starts.into_iter().enumerate() {
        let column = start.into() as usize + group;
        list.partners[group] = last.min(first + column as u32);
        list.costs[group] = costs[column];
    }
    worths.into_iter().fold(W::MIN, W::max)
}
