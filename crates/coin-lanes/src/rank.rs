//! Which of two plans is better.

use std::collections::BTreeMap;

use coin_core::internal::cost_overflow;
use coin_core::{Error, Problem, ProblemPlan};
use num_bigint::BigInt;
use num_rational::BigRational;

/// How well a plan meets its goal, and then what it costs. The lesser of two is the better.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    missing: u128,
    shares: Shares,
    pub(crate) cost: u128,
}

/// The sum of short² for each target.
#[derive(Clone, Debug, Default)]
struct Shares(BTreeMap<i64, BigInt>);

impl Rank {
    /// The rank of a plan, in O(n log n) for each product.
    pub fn of(plan: &ProblemPlan) -> Result<Self, Error> {
        let (mut rank, problem) = (Self::default(), plan.problem());
        for product in 0..problem.products().len() {
            for (seat, held) in plan.product(product).final_holdings().enumerate() {
                rank.add_seat(problem, product, seat, held.into())?;
            }
        }
        Ok(Self { cost: plan.cost_units(), ..rank })
    }

    /// The coins that the plan leaves missing, if the goal puts those first; else 0.
    pub fn missing(&self) -> u128 {
        self.missing
    }

    /// Whether the goal is fair, and this plan shares its shortage less evenly than `other`.
    pub fn is_less_fair(&self, other: &Self) -> bool {
        self.shares > other.shares
    }

    pub(crate) fn add_cost(&mut self, cost: u128, factor: u64) -> Result<(), Error> {
        let total = cost.checked_mul(factor.into()).and_then(|cost| cost.checked_add(self.cost));
        self.cost = total.ok_or_else(cost_overflow)?;
        Ok(())
    }

    /// Counts a seat that ends with `held`.
    pub(crate) fn add_seat(
        &mut self,
        problem: &Problem,
        product: usize,
        seat: usize,
        held: i128,
    ) -> Result<(), Error> {
        let (instance, factor) = (problem.instance(product), problem.cost_factor(product));
        let short = (i128::from(instance.lowest(seat)) - held).max(0).unsigned_abs();
        let over = instance
            .highest(seat)
            .map_or(0, |high| (held - i128::from(high)).max(0).unsigned_abs());
        self.missing += if instance.is_best_effort() { short } else { 0 };
        if instance.is_fair() && short > 0 {
            *self.shares.0.entry(instance.lowest(seat)).or_default() += BigInt::from(short).pow(2);
        }
        self.add_cost(short * u128::from(instance.shortage_price(seat).unwrap_or(0)), factor)?;
        self.add_cost(over * u128::from(instance.excess_price(seat).unwrap_or(0)), factor)
    }
}

impl Ord for Shares {
    /// Adds up exact fractions, but only for the targets at which the two differ.
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let mut gaps = self.0.clone();
        other.0.iter().for_each(|(&target, squares)| *gaps.entry(target).or_default() -= squares);
        let gaps = gaps.into_iter().filter(|(_, gap)| *gap != BigInt::ZERO);
        let sum: BigRational = gaps.map(|(target, gap)| BigRational::new(gap, target.into())).sum();
        sum.numer().cmp(&BigInt::ZERO)
    }
}

impl PartialOrd for Shares {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Shares {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Shares {}
