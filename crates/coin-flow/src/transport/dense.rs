//! Transport with every pair's cost in a table.
//!
//! A row's columns are dealt out to [`WIDTH`] lanes, and the best of each lane makes its shortlist.
//! That is nearly as good as the best few overall, and is one pass of vector instructions.

use coin_core::Error;
use coin_core::internal::Measure;
use fearless_simd::{Level, dispatch};

use super::Optimum;
use super::basis::Basis;
use super::curve::Curve;
use super::prices::Prices;
use super::problem::Problem;
use super::shortlist::{self, Shortlist, WIDTH};
use crate::simplex::{Meter, Word};

/// The nodes that compete for each pivot.
const BLOCK: usize = 8;
/// A scan of rows with this many columns takes about as long as a sweep, pivots included. The wider
/// the table, the longer it pays to keep to the lists.
const COLUMNS_PER_SWEEP: usize = 128;
/// The pairs that may be scanned between two looks at the budget.
const PAIRS_PER_CHECK: usize = 1 << 20;
/// A bound on the words that a node takes, with its terms, curve, list and place in the tree.
const WORDS_PER_NODE: usize = 56;

pub(super) fn solve<W: Word, P: Prices<W>>(
    problem: &Problem<'_>,
    meter: &mut Meter<'_>,
) -> Result<Optimum<W>, Error> {
    let (rows, columns) = (problem.rows().len(), problem.columns().len());
    let width = columns.next_multiple_of(WIDTH).max(WIDTH);
    let words = rows as u64 * width as u64 + ((rows + columns) * WORDS_PER_NODE) as u64;
    meter.check_memory(words.saturating_mul(size_of::<W>() as u64))?;
    let (table, curves) = (table::<W>(problem, width, meter)?, problem.curves());
    let mut basis = Basis::<W, P>::new(rows, &curves, &[], |_, _| W::ZERO);
    let (mut lists, level) = (vec![Shortlist::EMPTY; rows], Level::new());
    let allowances = allowances(&curves[..rows], columns);
    let rows_per_check = PAIRS_PER_CHECK.div_ceil(width).next_power_of_two();
    loop {
        let mut pivots = 0;
        for (row, costs) in table.chunks_exact(width).enumerate().filter(|_| columns > 0) {
            let (mut allowed, mut made) = (allowances[row], 1);
            while allowed > 0 && made > 0 {
                let prices = basis.prices.padded(rows..rows + columns);
                let (list, nodes) = (&mut lists[row], [rows as u32, (rows + columns) as u32 - 1]);
                let worth = dispatch!(level, _simd => best_of_lanes(costs, prices, nodes, list));
                let node = row as u32;
                // The scan already shows when `pivot_at` would read the list in vain.
                if worth <= basis.prices.get(node) && basis.discontent(node) == W::ZERO {
                    break;
                }
                made = shortlist::pivot_at(&mut basis, &lists, node, allowed, meter)?;
                (pivots, allowed) = (pivots + made, allowed - made);
            }
            if (row + 1) & (rows_per_check - 1) == 0 {
                meter.check()?;
            }
        }
        if pivots == 0 && (0..basis.root()).all(|node| basis.discontent(node) == W::ZERO) {
            return Ok(Optimum {
                shipments: basis.shipments().collect(),
                prices: basis.all_prices(),
            });
        }
        shortlist::sweep(&mut basis, &lists, BLOCK, pivots * COLUMNS_PER_SWEEP / width, meter)?;
    }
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

/// The costs, row by row, with [`Word::ENDLESS`] for a missing pair and up to `width`.
fn table<W: Word>(problem: &Problem<'_>, width: usize, meter: &Meter<'_>) -> Result<Vec<W>, Error> {
    let mut table = Vec::with_capacity(problem.rows().len() * width);
    let (rate, rows_send) = (problem.rate(), problem.rows_send());
    let cost = |measure: u64| W::narrow((measure * rate).into());
    for &row in problem.rows() {
        let (row, columns) = (row as usize, problem.columns().iter().map(|&seat| seat as usize));
        let end = table.len() + width;
        match problem.measure() {
            Measure::Points(points) => {
                table.extend(columns.map(|column| cost(points.between(row, column))))
            }
            Measure::Matrix(matrix) if rows_send => {
                table.extend(
                    matrix.costs_from(row, columns).map(|entry| entry.map_or(W::ENDLESS, cost)),
                );
            }
            Measure::Matrix(matrix) => {
                table.extend(
                    columns.map(|column| matrix.between(column, row).map_or(W::ENDLESS, cost)),
                );
            }
        }
        table.resize(end, W::ENDLESS);
        if end % PAIRS_PER_CHECK < width {
            meter.check()?;
        }
    }
    Ok(table)
}

/// Lists the column in each lane whose price less cost is greatest, and gives the greatest of all.
/// The columns are the nodes from `first` to `last`.
#[inline(always)]
fn best_of_lanes<W: Word>(
    costs: &[W],
    prices: &[W],
    [first, last]: [u32; 2],
    list: &mut Shortlist<W>,
) -> W {
    let (mut worths, mut starts) = ([W::MIN; WIDTH], [W::ZERO; WIDTH]);
    let groups = costs.as_chunks::<WIDTH>().0.iter().zip(prices.as_chunks::<WIDTH>().0);
    for (group, (costs, prices)) in groups.enumerate() {
        // A count as wide as a price shares its comparison's mask.
        let start = W::narrow((group * WIDTH) as i128);
        for lane in 0..WIDTH {
            let worth = prices[lane].wrapping_sub(costs[lane]);
            starts[lane] = if worth > worths[lane] { start } else { starts[lane] };
            worths[lane] = worths[lane].max(worth);
        }
    }
    for (lane, start) in starts.into_iter().enumerate() {
        let column = start.into() as usize + lane;
        list.partners[lane] = last.min(first + column as u32);
        list.costs[lane] = costs[column];
    }
    worths.into_iter().fold(W::MIN, W::max)
}
