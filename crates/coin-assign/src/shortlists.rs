//! The best few columns of each row of a large matrix, so that most steps read no whole row.

use coin_core::{Budget, Progress};
use rayon::prelude::*;

use crate::matching::{Partners, Stop};
use crate::number::Number;
use crate::scan;

/// The most columns on a list.
const LENGTH: usize = 16;
/// A list takes what lies below the least value of the group with this rank: some 14 columns.
const GROUP_RANK: usize = 12;
/// With this many columns for each row, most rows get their first choice and need no other.
const AMPLE: usize = 4;
/// A thread reads about this many costs between two looks at the budget.
const COSTS_PER_TASK: usize = 1 << 17;

/// Gives a row's costs, in the buffer unless they lie ready elsewhere.
pub(crate) trait Rows<N>: Sync {
    fn row<'a>(&'a self, row: usize, buffer: &'a mut [N]) -> &'a [N];
}

#[derive(Clone, Copy)]
struct Shortlist<N> {
    costs: [N; LENGTH],
    columns: [u32; LENGTH],
    length: u32,
    bound: N,
}

impl<N: Number> Shortlist<N> {
    fn of(found: &[u32], costs: &[N], bound: N) -> Self {
        let length = found.len() as u32;
        let mut list = Self { costs: [N::ZERO; LENGTH], columns: [0; LENGTH], length, bound };
        for (place, &column) in found.iter().enumerate() {
            (list.columns[place], list.costs[place]) = (column, costs[column as usize]);
        }
        list
    }

    fn best(row: usize, costs: &[N], prices: &[N], found: &mut Vec<u32>) -> Self {
        let order = |a: &N, b: &N| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal);
        let groups = scan::least_of_groups(costs, prices);
        let is_low = |least: N| groups.iter().filter(|&&other| other < least).count() <= GROUP_RANK;
        let lows = groups.iter().map(|&least| if is_low(least) { least } else { -N::INFINITY });
        let mut bound = lows.fold(-N::INFINITY, N::greater);
        found.clear();
        scan::find([costs, prices], 0, (bound, |value| value < bound), usize::MAX, found);
        if found.len() > LENGTH {
            let value = |&column: &u32| costs[column as usize] + prices[column as usize];
            bound =
                value(found.select_nth_unstable_by(LENGTH, |a, b| order(&value(a), &value(b))).1);
            found.truncate(LENGTH);
        } else if found.len() < GROUP_RANK {
            add_ties(row, [costs, prices], bound, LENGTH, found);
        }
        Self::of(found, costs, bound)
    }
}

/// Each row starts elsewhere, or all would list the same few of their ties.
fn add_ties<N: Number>(row: usize, both: [&[N]; 2], tie: N, enough: usize, found: &mut Vec<u32>) {
    let first = row * LENGTH % both[0].len();
    if tie < N::INFINITY {
        scan::find(both, first, (tie, |value| value == tie), enough, found);
        scan::find(both.map(|all| &all[..first]), 0, (tie, |value| value == tie), enough, found);
    }
}

pub(crate) struct Shortlists<'a, N> {
    source: &'a dyn Rows<N>,
    lists: Vec<Shortlist<N>>,
    buffer: Vec<N>,
    found: Vec<u32>,
}

impl<'a, N: Number> Shortlists<'a, N> {
    /// The first lists, and the prices that they are for: 0, unless the columns are to be `reduced`.
    /// No cost may lie at or below `floor`.
    pub(crate) fn new(
        source: &'a dyn Rows<N>,
        [rows, columns]: [usize; 2],
        floor: N,
        is_reduced: bool,
        budget: &Budget,
    ) -> Result<(Self, Vec<N>), Stop> {
        let (zeros, progress) = (|| vec![N::ZERO; columns], Progress::new("steps", 0));
        let checked = |costs: &[N]| scan::least(costs).filter(|&it| it > floor).ok_or(Stop::Unfit);
        let rows_per_task = COSTS_PER_TASK.div_ceil(columns);
        let mut prices = zeros();
        if is_reduced {
            let reduce = |task: usize| -> Result<Vec<N>, Stop> {
                budget.check(progress)?;
                let (mut buffer, mut least) = (zeros(), vec![N::INFINITY; columns]);
                for row in (task * rows_per_task..rows).take(rows_per_task) {
                    let costs = source.row(row, &mut buffer);
                    let shift = checked(costs)?;
                    scan::lower(
                        &mut least,
                        costs,
                        if shift < N::INFINITY { shift } else { N::ZERO },
                    );
                }
                Ok(least)
            };
            let merge = |mut least: Vec<N>, other: Vec<N>| {
                scan::lower(&mut least, &other, N::ZERO);
                Ok(least)
            };
            let least = match rows.div_ceil(rows_per_task) {
                1 => Some(reduce(0)),
                tasks => (0..tasks).into_par_iter().map(reduce).try_reduce_with(merge),
            };
            for (price, least) in prices.iter_mut().zip(least.transpose()?.unwrap_or_default()) {
                *price = if least < N::INFINITY { -least } else { N::ZERO };
            }
        }

        let mut lists = vec![Shortlist::of(&[], &[], N::ZERO); rows];
        let list_all = |(task, lists): (usize, &mut [Shortlist<N>])| -> Result<(), Stop> {
            budget.check(progress)?;
            let (mut buffer, mut found) = (zeros(), Vec::new());
            for (row, list) in (task * rows_per_task..).zip(lists) {
                let costs = source.row(row, &mut buffer);
                let least = if is_reduced { N::ZERO } else { checked(costs)? };
                *list = if columns >= AMPLE * rows && !is_reduced {
                    found.clear();
                    add_ties(row, [costs, &prices], least, 1, &mut found);
                    Shortlist::of(&found, costs, least)
                } else {
                    Shortlist::best(row, costs, &prices, &mut found)
                };
            }
            Ok(())
        };
        // A small matrix must not start the threads.
        match rows <= rows_per_task {
            true => list_all((0, &mut lists))?,
            false => lists.par_chunks_mut(rows_per_task).enumerate().try_for_each(list_all)?,
        }
        Ok((Self { source, lists, buffer: zeros(), found: Vec::new() }, prices))
    }
}

impl<N: Number> Partners<N> for Shortlists<'_, N> {
    #[inline(always)]
    fn listed(&self, row: usize) -> (&[u32], &[N]) {
        let list = &self.lists[row];
        (&list.columns[..list.length as usize], &list.costs[..list.length as usize])
    }

    #[inline(always)]
    fn bound(&self, row: usize) -> N {
        self.lists[row].bound
    }

    fn renew(&mut self, row: usize, prices: &[N]) {
        let costs = self.source.row(row, &mut self.buffer);
        self.lists[row] = Shortlist::best(row, costs, prices, &mut self.found);
    }

    fn whole_row(&mut self, row: usize) -> &[N] {
        self.source.row(row, &mut self.buffer)
    }
}
