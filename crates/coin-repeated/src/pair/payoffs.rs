//! One round: a symmetric game with two actions, and its Nash equilibria.
//!
//! Against a neighbour who passes with chance q, passing gains q(R − T) + (1 − q)(S − P) over
//! keeping. That is linear in q, so every corner of the set of equilibria has each chance at 0,
//! at 1, or where the gain is 0.

use std::str::FromStr;

use coin_core::Error;
use coin_core::internal::quoted;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use crate::{Fraction, invalid};

/// What a player gets from one round. Any four numbers will do; they are read from `T,R,P,S`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Payoffs {
    temptation: Fraction,
    reward: Fraction,
    punishment: Fraction,
    sucker: Fraction,
}

impl Payoffs {
    /// The payoffs T, R, P and S.
    pub fn new(
        temptation: Fraction,
        reward: Fraction,
        punishment: Fraction,
        sucker: Fraction,
    ) -> Payoffs {
        Payoffs { temptation, reward, punishment, sucker }
    }

    /// Passing costs the giver `cost` and brings the other `benefit`: B, B − C, 0, −C.
    pub fn donation(benefit: Fraction, cost: Fraction) -> Payoffs {
        let reward = Fraction(&benefit.0 - &cost.0);
        Payoffs::new(benefit, reward, 0.into(), Fraction(-cost.0))
    }

    /// T: for keeping while the other passes.
    pub fn temptation(&self) -> &Fraction {
        &self.temptation
    }

    /// R: when both pass.
    pub fn reward(&self) -> &Fraction {
        &self.reward
    }

    /// P: when both keep.
    pub fn punishment(&self) -> &Fraction {
        &self.punishment
    }

    /// S: for passing while the other keeps.
    pub fn sucker(&self) -> &Fraction {
        &self.sucker
    }

    /// The Nash equilibria of a single round without noise, pure and mixed.
    ///
    /// ```
    /// let stag_hunt: coin_repeated::Payoffs = "3,4,2,0".parse()?;
    /// assert_eq!(format!("{:?}", stag_hunt.one_shot().corners()), "[(0, 0), (2/3, 2/3), (1, 1)]");
    /// # Ok::<(), coin_repeated::Error>(())
    /// ```
    pub fn one_shot(&self) -> OneShot {
        let against_keeper = &self.sucker.0 - &self.punishment.0;
        let slope = &self.reward.0 - &self.temptation.0 - &against_keeper;
        let mut chances = vec![BigRational::zero(), BigRational::one()];
        if !slope.is_zero() {
            let indifferent = -&against_keeper / &slope;
            if indifferent.is_positive() && indifferent < BigRational::one() {
                chances.insert(1, indifferent);
            }
        }
        let is_best = |own: &BigRational, other: &BigRational| {
            let gain = &against_keeper + &slope * other;
            (own.is_one() || !gain.is_positive()) && (own.is_zero() || !gain.is_negative())
        };
        let pairs = chances.iter().flat_map(|a| chances.iter().map(move |b| (a, b)));
        let equilibria = pairs.filter(|(a, b)| is_best(a, b) && is_best(b, a));
        OneShot {
            corners: equilibria.map(|(a, b)| (Fraction(a.clone()), Fraction(b.clone()))).collect(),
        }
    }
}

impl FromStr for Payoffs {
    type Err = Error;

    fn from_str(text: &str) -> Result<Payoffs, Error> {
        match text.splitn(5, ',').collect::<Vec<_>>()[..] {
            [t, r, p, s] => Ok(Payoffs::new(t.parse()?, r.parse()?, p.parse()?, s.parse()?)),
            _ => Err(invalid(format!(
                "{} is not four payoffs; give T,R,P,S (for keeping alone, both passing, both \
                 keeping, passing alone), as in 5,3,1,0",
                quoted(text)
            ))),
        }
    }
}

/// The Nash equilibria of one round, as pairs of chances of passing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OneShot {
    corners: Vec<(Fraction, Fraction)>,
}

impl OneShot {
    /// The equilibria in rising order; of a continuum, its corners.
    pub fn corners(&self) -> &[(Fraction, Fraction)] {
        &self.corners
    }

    /// Whether there are infinitely many. Then every point between two corners that agree on one
    /// player's chance is an equilibrium, and with four corners every pair of chances is.
    pub fn is_continuum(&self) -> bool {
        // By symmetry it is enough to look at the first player's chance.
        self.corners.windows(2).any(|pair| pair[0].0 == pair[1].0)
    }
}
