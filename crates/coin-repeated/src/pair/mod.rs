//! Two neighbours who choose, round after round, to pass a coin or to keep it.

mod automaton;
mod chain;
mod discount;
mod equilibrium;
mod memory;
mod payoffs;
mod ranking;
mod scaled;
mod strategy;
mod study;
mod verdict;

use coin_core::Error;

pub use self::automaton::{Automaton, State};
use self::chain::Chain;
pub use self::discount::{Discount, DiscountSet, Endpoint, Interval};
pub use self::equilibrium::{Deviation, Reply};
pub use self::payoffs::{OneShot, Payoffs};
pub use self::ranking::Standing;
use self::scaled::Conduct;
pub use self::strategy::{Situation, Strategy};
pub use self::study::{Horizon, Study};
pub use self::verdict::{BestReply, Lapse, Ranges, Verdict};
use crate::Fraction;

/// The repeated game of two neighbours: the payoffs of a round, and the noise.
///
/// Every answer is exact. One about a [`Strategy`] takes a fixed number of operations on numbers
/// whose length is in proportion to that of the inputs, plus the halvings that tell roots apart.
/// For strategies that remember more, see [`study`](Self::study).
///
/// ```
/// use coin_repeated::{Pair, Strategy};
///
/// let pair = Pair::new("4,3,1,0".parse()?);
/// let tit_for_tat: Strategy = "tit-for-tat".parse()?;
/// assert_eq!(pair.nash_range(&tit_for_tat).to_string(), "[1/3, 1)");
/// assert_eq!(pair.subgame_perfect_range(&tit_for_tat).to_string(), "exactly 1/3");
/// # Ok::<(), coin_repeated::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    payoffs: Payoffs,
    noise: Fraction,
}

impl Pair {
    /// The game without noise.
    pub fn new(payoffs: Payoffs) -> Pair {
        Pair { payoffs, noise: 0.into() }
    }

    /// Flips each intended action with chance `noise`. Both players see what was done.
    ///
    /// # Errors
    /// The chance is outside 0 to 1.
    pub fn with_noise(self, noise: Fraction) -> Result<Pair, Error> {
        noise.check_chance("the noise")?;
        Ok(Pair { noise, ..self })
    }

    /// The payoffs of one round.
    pub fn payoffs(&self) -> &Payoffs {
        &self.payoffs
    }

    /// The chance that an intended action is flipped.
    pub fn noise(&self) -> &Fraction {
        &self.noise
    }

    /// What `own` gets against `other`: (1 − d) Σ dᵗ uₜ, an average per round.
    pub fn payoff(&self, own: &Strategy, other: &Strategy, discount: &Discount) -> Fraction {
        Fraction(self.chain(own, other).payoff().at(discount))
    }

    fn chain(&self, own: &Strategy, other: &Strategy) -> Chain {
        let conduct = |strategy: &Strategy| {
            Conduct::new(&Situation::ALL.map(|situation| strategy.chance(situation)), &self.noise)
        };
        Chain::new(self, &conduct(own), &conduct(other))
    }
}
