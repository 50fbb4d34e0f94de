//! Making a failing case small: the fewest seats, and then the fewest coins.
//!
//! Most faults show in a tiny case, so those are tried first, in order of size. A fault that needs
//! many seats or large numbers is shrunk by dropping seats and coins for as long as it stays.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use coin_core::Error;
use fastrand::Rng;

use crate::program::Reply;
use crate::report::Failure;
use crate::task::{Case, Task};

const MOST_RUNS: usize = 1500;
/// A run that times out is slow, so it counts as this many.
const RUNS_PER_TIMEOUT: usize = 75;
/// The sizes that are tried from the smallest up, and the cases of each kind for each.
const SMALL_SIZES: usize = 6;
const TINY_CASES: usize = 50;
const RANDOM_CASES: usize = 10;
/// The most lists that are looked through for the tiny cases of one size.
const MOST_LISTS: usize = 100_000;
/// So many places are tried for each way of shrinking a long case.
const MOST_PLACES: usize = 32;

/// A case, and how the solution fails it.
pub(crate) struct Trial {
    pub(crate) case: Case,
    pub(crate) failure: Failure,
}

type Run<'a> = &'a mut dyn FnMut(&Case) -> Result<Option<Failure>, Error>;

struct Shrinker<'a> {
    task: &'a Task,
    run: Run<'a>,
    smallest: Trial,
    runs: usize,
    /// The hashes of the cases that were run, since the cases may be long.
    tried: HashSet<u64>,
    hasher: RandomState,
}

pub(crate) fn shrink(task: &Task, first: Trial, run: Run<'_>) -> Result<Failure, Error> {
    let (tried, hasher) = Default::default();
    let mut shrinker = Shrinker { task, run, smallest: first, runs: 0, tried, hasher };
    shrinker.try_small_cases()?;
    while shrinker.drop_seats()? | shrinker.drop_coins()? {}
    Ok(shrinker.smallest.failure)
}

fn size(case: &Case) -> (usize, u64) {
    let coins = case.holdings.iter().chain(&case.targets).map(|number| number.unsigned_abs());
    (case.holdings.len(), coins.sum())
}

impl Shrinker<'_> {
    /// Whether the valid case nearest to this one is smaller, and fails too.
    fn improves(&mut self, case: Case) -> Result<bool, Error> {
        if self.runs >= MOST_RUNS || !self.task.seats.contains(&case.holdings.len()) {
            return Ok(false);
        }
        let case = self.task.fit(case);
        if size(&case) >= size(&self.smallest.case)
            || !self.tried.insert(self.hasher.hash_one(&case))
        {
            return Ok(false);
        }
        self.runs += 1;
        let Some(failure) = (self.run)(&case)? else { return Ok(false) };
        self.runs += if failure.reply == Reply::TimedOut { RUNS_PER_TIMEOUT } else { 0 };
        self.smallest = Trial { case, failure };
        Ok(true)
    }

    /// The number nearest to 0 that a seat may hold.
    fn origin(&self) -> i64 {
        0.clamp(*self.task.coins.start(), *self.task.coins.end())
    }

    fn try_small_cases(&mut self) -> Result<(), Error> {
        let (task, mut random) = (self.task, Rng::with_seed(self.task.seed));
        for seats in task.seats.clone().take(SMALL_SIZES) {
            if seats > self.smallest.case.holdings.len() {
                break;
            }
            let drawn = (0..RANDOM_CASES).map(|_| task.random_case(seats, &mut random));
            for case in self.tiny_cases(seats).into_iter().chain(drawn) {
                if self.improves(case)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The valid cases with the fewest coins, by a breadth-first search that adds one at a time.
    fn tiny_cases(&self, seats: usize) -> Vec<Case> {
        let (task, origin) = (self.task, self.origin());
        let length = if task.has_targets() { 2 * seats } else { seats };
        let (mut lists, mut cases) = (vec![(vec![origin; length], length)], Vec::new());
        for next in 0.. {
            let Some((list, changeable)) = lists.get(next).cloned() else { break };
            let case = Case { holdings: list[..seats].to_vec(), targets: list[seats..].to_vec() };
            cases.extend(Some(case).filter(|case| task.fit(case.clone()) == *case));
            if cases.len() == TINY_CASES {
                break;
            }
            // No place after the one last changed changes again, so each list is made once.
            for (place, step) in (0..changeable).rev().flat_map(|place| [(place, 1), (place, -1)]) {
                let is_outward = (list[place] - origin) * step >= 0;
                let has_room = lists.len() < MOST_LISTS.min(16 * MOST_LISTS / length);
                if is_outward && has_room && task.coins.contains(&(list[place] + step)) {
                    let mut larger = list.clone();
                    larger[place] += step;
                    lists.push((larger, place + 1));
                }
            }
        }
        cases
    }

    /// Drops halves of the seats, then quarters, and so on.
    fn drop_seats(&mut self) -> Result<bool, Error> {
        let (before, mut length) = (self.seats(), self.seats() / 2);
        while length > 0 {
            let mut has_shrunk = false;
            for start in (0..self.seats()).step_by(length).take(MOST_PLACES) {
                let Case { mut holdings, mut targets } = self.smallest.case.clone();
                for list in [&mut holdings, &mut targets] {
                    list.drain(start.min(list.len())..(start + length).min(list.len()));
                }
                has_shrunk = self.improves(Case { holdings, targets })?;
                if has_shrunk {
                    break;
                }
            }
            length = if has_shrunk { length.min(self.seats() / 2) } else { length / 2 };
        }
        Ok(self.seats() < before)
    }

    /// Moves all the numbers towards 0, and then each in turn, by ever smaller steps.
    fn drop_coins(&mut self) -> Result<bool, Error> {
        let (before, origin, seats) = (size(&self.smallest.case), self.origin(), self.seats());
        for seat in [None].into_iter().chain((0..seats.min(MOST_PLACES)).map(Some)) {
            let places = seat.map_or(0..seats, |seat| seat..seat + 1);
            let Case { holdings, targets } = &self.smallest.case;
            let distances = holdings.iter().chain(targets).map(|number| (number - origin).abs());
            let mut step = distances.max().unwrap_or(0);
            while step > 0 && self.runs < MOST_RUNS {
                let mut case = self.smallest.case.clone();
                for list in [&mut case.holdings, &mut case.targets] {
                    for number in list.get_mut(places.clone()).unwrap_or_default() {
                        *number -= (*number - origin).clamp(-step, step);
                    }
                }
                if !self.improves(case)? {
                    step /= 2;
                }
            }
        }
        Ok(size(&self.smallest.case) < before)
    }

    fn seats(&self) -> usize {
        self.smallest.case.holdings.len()
    }
}
