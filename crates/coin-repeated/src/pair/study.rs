//! Everything about a list of automata: their payoffs against each other, and their equilibria.

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use coin_core::{Budget, Error, ErrorKind, Progress};
use rayon::prelude::*;

use super::ranking::ranking;
use super::{Automaton, Discount, OneShot, Pair, Ranges, Standing, Verdict, memory};
use crate::{Fraction, invalid};

/// The table grows with the square of this.
const MAX_STRATEGIES: usize = 100;

/// How the rounds of a match count, which decides what a [`Study`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Horizon {
    /// For ever, each round weighted by this against the one before: payoffs, verdicts and ranges.
    Discounted(Discount),
    /// So many rounds, all alike: payoffs alone, as means over the rounds.
    Rounds(NonZeroU64),
    /// For ever, at any discount factor: ranges alone.
    AnyDiscount,
}

/// The results of [`Pair::study`]. Each list is in the order of entry, and is empty if the
/// [`Horizon`] does not call for it.
#[derive(Clone, Debug)]
pub struct Study {
    pair: Pair,
    horizon: Horizon,
    automata: Vec<Automaton>,
    one_shot: OneShot,
    payoffs: Vec<Vec<Fraction>>,
    ranking: Vec<Standing>,
    verdicts: Vec<Verdict>,
    ranges: Vec<Ranges>,
}

impl Study {
    /// The game that was played.
    pub fn pair(&self) -> &Pair {
        &self.pair
    }

    /// How its rounds count.
    pub fn horizon(&self) -> &Horizon {
        &self.horizon
    }

    /// The automata that were entered.
    pub fn automata(&self) -> &[Automaton] {
        &self.automata
    }

    /// The Nash equilibria of a single round without noise.
    pub fn one_shot(&self) -> &OneShot {
        &self.one_shot
    }

    /// A row per automaton: `payoffs()[a][b]` is what `a` gets against `b`.
    pub fn payoffs(&self) -> &[Vec<Fraction>] {
        &self.payoffs
    }

    /// From the highest mean payoff down, compared exactly. Ties keep the order of entry.
    pub fn ranking(&self) -> &[Standing] {
        &self.ranking
    }

    /// Whether both playing each automaton is an equilibrium at the given discount factor.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// The discount factors at which both playing each automaton is an equilibrium.
    pub fn ranges(&self) -> &[Ranges] {
        &self.ranges
    }
}

impl Pair {
    /// Plays every automaton against every other and itself, and judges each as an equilibrium, on
    /// the ambient thread pool. All of it is exact.
    ///
    /// A match with n pairs of states in play takes O(n³) steps at worst. The ranges come last, and
    /// one that the budget or its size puts out of reach holds that error instead; size never stops
    /// an automaton of up to 8 states.
    ///
    /// # Errors
    /// There are more than 100 automata; the budget runs out before the payoffs and verdicts are
    /// known; or a payoff over [`Horizon::Rounds`] needs more than 2^18 bits.
    ///
    /// ```
    /// use coin_repeated::{Budget, Horizon, Pair};
    ///
    /// let pair = Pair::new("5,3,1,0".parse()?);
    /// let entries = ["two-tits-for-tat".parse()?, "always-keep".parse()?];
    /// let study = pair.study(&entries, &Horizon::Discounted("0.9".parse()?), &Budget::default())?;
    /// assert_eq!(study.payoffs()[1][0].to_string(), "7/5");
    /// assert!(study.verdicts()[0].nash_deviation().is_none());
    /// assert_eq!(study.ranges()[1].nash().unwrap().to_string(), "always");
    /// # Ok::<(), coin_repeated::Error>(())
    /// ```
    pub fn study(
        &self,
        automata: &[Automaton],
        horizon: &Horizon,
        budget: &Budget,
    ) -> Result<Study, Error> {
        let count = automata.len();
        if count > MAX_STRATEGIES {
            return Err(invalid(format!(
                "{count} strategies are too many for one table; give {MAX_STRATEGIES} at most"
            )));
        }
        let players = |index: usize| (&automata[index / count], &automata[index % count]);
        let (mut table, mut verdicts, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
        if let Horizon::Rounds(rounds) = horizon {
            table = each(count * count, "matches", budget, |index, budget| {
                let (own, other) = players(index);
                memory::mean_payoff(self, own, other, rounds.get(), budget)
            })?;
        }
        if let Horizon::Discounted(discount) = horizon {
            table = each(count * count, "matches", budget, |index, budget| {
                let (own, other) = players(index);
                match own.as_strategy().zip(other.as_strategy()) {
                    Some((own, other)) => Ok(self.payoff(own, other, discount)),
                    None => memory::payoff(self, own, other, discount, budget),
                }
            })?;
            verdicts = each(count, "strategies", budget, |index, budget| {
                match automata[index].as_strategy() {
                    Some(strategy) => Ok(Verdict::of_strategy(self, strategy, discount)),
                    None => memory::verdict(self, &automata[index], discount, budget),
                }
            })?;
        }
        let mut table = table.into_iter().peekable();
        let row = || table.peek().is_some().then(|| table.by_ref().take(count).collect());
        let payoffs: Vec<Vec<Fraction>> = std::iter::from_fn(row).collect();
        if !matches!(horizon, Horizon::Rounds(_)) {
            ranges = self.ranges(automata, budget)?;
        }
        Ok(Study {
            pair: self.clone(),
            horizon: horizon.clone(),
            automata: automata.to_vec(),
            one_shot: self.payoffs().one_shot(),
            ranking: ranking(&payoffs),
            payoffs,
            verdicts,
            ranges,
        })
    }

    /// One at a time and the smallest first, so that a large automaton spends no other's budget.
    fn ranges(&self, automata: &[Automaton], budget: &Budget) -> Result<Vec<Ranges>, Error> {
        let quick =
            |automaton: &Automaton| Some(Ranges::of_strategy(self, automaton.as_strategy()?));
        let mut ranges: Vec<_> = automata.par_iter().map(quick).collect();
        let mut rest: Vec<_> = (0..ranges.len()).filter(|&index| ranges[index].is_none()).collect();
        rest.sort_by_key(|&index| automata[index].states().len());
        for index in rest {
            ranges[index] = Some(memory::ranges(self, &automata[index], budget)?);
        }
        Ok(ranges.into_iter().flatten().collect())
    }
}

/// Runs jobs side by side, each with a thread's share of the memory. One that needs more runs
/// again alone, so the number of threads changes no result.
fn each<T: Send>(
    jobs: usize,
    unit: &'static str,
    budget: &Budget,
    job: impl Fn(usize, &Budget) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let threads = rayon::current_num_threads().min(jobs).max(1);
    let share = budget.clone().with_max_memory(budget.max_memory() / threads as u64);
    let begun = AtomicU64::new(0);
    let attempts = (0..jobs).into_par_iter().map(|index| {
        budget.check(Progress::new(unit, begun.fetch_add(1, Relaxed)).with_total(jobs as u64))?;
        match job(index, &share) {
            Err(error) if error.kind() == ErrorKind::MemoryLimit && threads > 1 => Ok(None),
            result => result.map(Some),
        }
    });
    let attempts: Vec<Option<T>> = attempts.collect::<Result<_, Error>>()?;
    let finish = |(index, done): (usize, Option<T>)| done.map_or_else(|| job(index, budget), Ok);
    attempts.into_iter().enumerate().map(finish).collect()
}
