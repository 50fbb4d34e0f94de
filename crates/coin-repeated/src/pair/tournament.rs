//! Every memory-one strategy against every other and itself, ranked by mean payoff.

use coin_core::{Budget, Error};

use super::{Automaton, Discount, Horizon, Pair, Standing, Strategy, Study};
use crate::Fraction;

/// The payoffs of a round robin, and its ranking. Strategies are known by their index in the list
/// that was entered.
#[derive(Clone, Debug)]
pub struct Tournament {
    discount: Discount,
    strategies: Vec<Strategy>,
    study: Study,
}

impl Tournament {
    /// The game that was played.
    pub fn pair(&self) -> &Pair {
        self.study.pair()
    }

    /// The discount factor of the payoffs.
    pub fn discount(&self) -> &Discount {
        &self.discount
    }

    /// The strategies, in the order of entry.
    pub fn strategies(&self) -> &[Strategy] {
        &self.strategies
    }

    /// A row per strategy: `payoffs()[a][b]` is what `a` gets against `b`.
    pub fn payoffs(&self) -> &[Vec<Fraction>] {
        self.study.payoffs()
    }

    /// From the highest mean payoff down, compared exactly. Ties keep the order of entry.
    pub fn ranking(&self) -> &[Standing] {
        self.study.ranking()
    }

    /// The same results, and each strategy's equilibria.
    pub fn study(&self) -> &Study {
        &self.study
    }
}

impl Pair {
    /// Plays every strategy against every other and itself: n² chains, on the ambient thread pool.
    ///
    /// # Errors
    /// There are more than 100 strategies, or the budget runs out.
    pub fn tournament(
        &self,
        strategies: &[Strategy],
        discount: &Discount,
        budget: &Budget,
    ) -> Result<Tournament, Error> {
        let automata: Vec<_> = strategies.iter().cloned().map(Automaton::from).collect();
        let study = self.study(&automata, &Horizon::Discounted(discount.clone()), budget)?;
        Ok(Tournament { discount: discount.clone(), strategies: strategies.to_vec(), study })
    }
}
