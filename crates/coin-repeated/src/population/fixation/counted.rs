//! Rings and complete graphs, where the number of passers is the whole state.
//!
//! If j passers are γⱼ times as likely to lose a seat as to win one, a single passer takes over
//! with the chance 1 / (1 + γ₁ + γ₁γ₂ + … + γ₁…γ_(N−1)). Each γ is found through γ − 1, which keeps
//! its digits under weak selection, and the products are kept as logarithms.

use coin_core::{Budget, Error, Progress};
use num_rational::BigRational;
use num_traits::One;

use super::Fixation;
use crate::Fraction;
use crate::population::donation::Fitness;

/// So many terms are multiplied out between logarithms.
const RUN: usize = 1 << 10;

/// The sum of products so far.
#[derive(Default)]
struct Products {
    /// The logarithm of the last product, and what rounding has dropped from it.
    ln_last: f64,
    dropped: f64,
    /// The logarithm of the sum over the last product.
    ln_relative: f64,
    ln_sum: f64,
}

impl Products {
    /// Takes in a run of γ's, by the logarithms of their product and of their partial products' sum.
    fn extend(&mut self, ln_product: f64, ln_sum: f64) {
        self.ln_sum = ln_of_sum(self.ln_sum, self.ln_last + ln_sum);
        self.ln_relative = ln_of_sum(self.ln_relative, ln_sum) - ln_product;
        let term = ln_product + self.dropped;
        let total = self.ln_last + term;
        (self.ln_last, self.dropped) = (total, term - (total - self.ln_last));
    }

    /// Of the two forms of the sum, the one whose running logarithm stayed small is the accurate one.
    fn fixation(&self) -> Fixation {
        let rose = self.ln_last > 0.0;
        Fixation { ln: -if rose { self.ln_last + self.ln_relative } else { self.ln_sum } }
    }
}

fn ln_of_sum(a: f64, b: f64) -> f64 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}

/// The passers stay side by side, and γ is the same for all runs of 3 to N − 3 of them.
pub(in crate::population) fn on_ring(seats: usize, fitness: &Fitness) -> Fixation {
    let (mut products, mut passers) = (Products::default(), 1);
    while passers < seats {
        let repeats = if passers == 3 { seats.saturating_sub(5).max(1) } else { 1 };
        let (ln, count) = (ln_odds_on_ring(seats, passers, fitness), repeats as f64);
        // A geometric series, from its greatest term.
        let fall = -ln.abs();
        let terms = if fall < 0.0 { (count * fall).exp_m1() / fall.exp_m1() } else { count };
        products.extend(count * ln, ln.max(count * ln) + terms.ln());
        passers += repeats;
    }
    products.fixation()
}

fn ln_odds_on_ring(seats: usize, passers: usize, fitness: &Fitness) -> f64 {
    let passes = |seat: usize| seat % seats < passers;
    let fitness = |seat: usize| {
        let near = usize::from(passes(seat - 1)) + usize::from(passes(seat + 1));
        fitness.exact(passes(seat), near, 2)
    };
    // A run of one seat has one end, and is sure to be replaced; a longer run has two.
    let change = |run: usize, inside: usize, outside: usize| match run {
        1 => BigRational::one(),
        _ => {
            fitness(outside) / (fitness(outside) + fitness(inside))
                * BigRational::from_integer(2.into())
        }
    };
    let first_keeper = seats + passers;
    let odds = change(passers, first_keeper - 2, first_keeper)
        / change(seats - passers, first_keeper + 1, first_keeper - 1);
    match Fraction(&odds - BigRational::one()).to_f64() {
        excess @ -0.5.. => excess.ln_1p(),
        _ => Fraction(odds).to_f64().ln(),
    }
}

pub(in crate::population) fn on_complete(
    seats: usize,
    fitness: &Fitness,
    budget: &Budget,
) -> Result<Fixation, Error> {
    let (rounded, links) = (fitness.rounded(), (seats - 1) as f64);
    let handicap = fitness.exact(false, 1, seats - 1) - fitness.exact(true, 0, seats - 1);
    let handicap = Fraction(handicap).to_f64();
    let (mut products, mut passers) = (Products::default(), 1);
    while passers < seats {
        budget.check(Progress::new("seats", passers as u64).with_total(seats as u64))?;
        let (mut excess, mut count, mut excesses) = (0.0_f64, 0, 0.0);
        while passers < seats && count < RUN && excess.abs() < 0.5 {
            let many = passers as f64;
            let (passer, keeper) = (rounded(true, many - 1.0, links), rounded(false, many, links));
            let others = (many - 1.0) * passer + (links - many) * keeper;
            let step = handicap / passer * (others / (others + keeper));
            excess += step + excess * step;
            (passers, count, excesses) = (passers + 1, count + 1, excesses + excess);
        }
        // Every γ is on the same side of 1, so a product that is lost here adds nothing later.
        if excess <= -1.0 {
            products.extend(f64::MIN_EXP.into(), (count as f64 + excesses).max(0.0).ln());
            break;
        }
        products.extend(excess.ln_1p(), (count as f64 + excesses).ln());
    }
    Ok(products.fixation())
}
