//! What passing costs and brings, and how much that matters to fitness.

use coin_core::Error;
use coin_core::internal::flag;
use num_rational::BigRational;
use num_traits::{One, Signed};

use crate::{Fraction, invalid};

/// Products of two fitnesses must fit a float. No text can spell a number outside this.
const FITNESS_RANGE: std::ops::Range<f64> = 1e-130..1e130;

/// The benefit and the cost of passing in a [`Population`](crate::Population), and perhaps the
/// strength of selection. Any of them may be negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Donation {
    benefit: Fraction,
    cost: Fraction,
    selection: Option<Fraction>,
}

impl Donation {
    /// On each link, a passer pays `cost` and the neighbour gets `benefit`.
    pub fn new(benefit: Fraction, cost: Fraction) -> Donation {
        Donation { benefit, cost, selection: None }
    }

    /// Makes a seat's fitness 1 + `selection` × payoff.
    ///
    /// # Errors
    /// Some seat could have a fitness of 0 or less.
    pub fn with_selection(self, selection: Fraction) -> Result<Donation, Error> {
        let fitness = Fitness::new(&self, &selection);
        for (passes, share, who) in [
            (true, 0, "a passer among keepers"),
            (false, 1, "a keeper among passers"),
            (true, 1, "a passer among passers"),
        ] {
            let value = Fraction(fitness.exact(passes, share, 1));
            if !FITNESS_RANGE.contains(&value.to_f64()) {
                let rule = if value.0.is_positive() { "from 1e-130 to 1e130" } else { "above 0" };
                return Err(invalid(format!(
                    "{who} would have a fitness of {value}, but a fitness must be {rule}; bring {} \
                     nearer to 0",
                    flag("selection")
                )));
            }
        }
        Ok(Donation { selection: Some(selection), ..self })
    }

    /// What a passer's neighbour gets.
    pub fn benefit(&self) -> &Fraction {
        &self.benefit
    }

    /// What a passer pays.
    pub fn cost(&self) -> &Fraction {
        &self.cost
    }

    /// The strength of selection, if it was given.
    pub fn selection(&self) -> Option<&Fraction> {
        self.selection.as_ref()
    }

    pub(super) fn fitness(&self) -> Option<Fitness> {
        self.selection().map(|selection| Fitness::new(self, selection))
    }
}

/// A seat's fitness, by whether it passes and by how many of its links lead to passers.
pub(super) struct Fitness {
    benefit: BigRational,
    cost: BigRational,
}

impl Fitness {
    fn new(donation: &Donation, Fraction(selection): &Fraction) -> Self {
        Self { benefit: &donation.benefit.0 * selection, cost: &donation.cost.0 * selection }
    }

    pub(super) fn exact(&self, passes: bool, to_passers: usize, links: usize) -> BigRational {
        let share = BigRational::new(to_passers.into(), links.into());
        let gross = BigRational::one() + &self.benefit * share;
        if passes { gross - &self.cost } else { gross }
    }

    /// The same in floats. It is a mean of two positive extremes, so nothing cancels.
    pub(super) fn rounded(&self) -> impl Fn(bool, f64, f64) -> f64 + use<> {
        let extremes = [false, true]
            .map(|passes| [0, 1].map(|share| Fraction(self.exact(passes, share, 1)).to_f64()));
        move |passes, to_passers, links| {
            let [among_keepers, among_passers] = extremes[usize::from(passes)];
            (among_keepers * (links - to_passers) + among_passers * to_passers) / links
        }
    }
}
