//! What is found of a plan from elsewhere.

use std::cmp::Ordering;

use coin_core::internal::squares_of_routes;
use coin_core::{Decimal, Error, ErrorKind, Instance, Objective, Proof, Route};

/// What [`judge`](crate::judge()) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Judgement {
    /// The plan is legal, and none is better.
    #[non_exhaustive]
    Optimal {
        /// What it costs.
        cost: Decimal,
        /// Whether its own prices proved that, so that no solver ran.
        is_self_proved: bool,
        /// How it does by an objective other than the cost.
        score: Option<Score>,
    },
    /// The plan is legal. No better one was found, but one may exist.
    #[non_exhaustive]
    Feasible {
        /// What it costs.
        cost: Decimal,
        /// No plan that meets the goal as well costs less.
        bound: Decimal,
    },
    /// The plan is legal, but another is better.
    #[non_exhaustive]
    Suboptimal {
        /// What it costs.
        cost: Decimal,
        /// What a best plan costs. Under another objective, that may be no less than `cost`.
        optimum: Decimal,
        /// Under best effort, how many more coins it leaves missing than it must; else 0. A plan
        /// that leaves more missing may cost less than the optimum.
        avoidable_shortage: u128,
        /// Under a fair goal, whether it shares the shortage less evenly than it could. It too may
        /// then cost less than the optimum.
        is_unfair: bool,
        /// What is known of `optimum`. With a bound, that is only the cost of a better plan.
        proof: Proof,
        /// How it does by an objective other than the cost.
        score: Option<Score>,
    },
    /// A transfer breaks a rule, or the plan stops short of the goal. The error's
    /// [`step`](Error::step) tells which.
    Illegal(Error),
}

/// A legal plan's value by an objective other than the cost, beside the least possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub(crate) objective: Objective,
    pub(crate) value: u128,
    pub(crate) least: u128,
}

impl Score {
    /// What is counted.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// The plan's transfers, rounds or sum of squares.
    pub fn value(&self) -> u128 {
        self.value
    }

    /// That of a best plan.
    pub fn least(&self) -> u128 {
        self.least
    }
}

impl Judgement {
    /// The judgement of a legal plan that stands in this `order` to the best one found, of which
    /// `proof` is known. Under best effort, a cost that meets the bound proves nothing.
    pub(crate) fn beside(
        order: Ordering,
        [cost, optimum]: [Decimal; 2],
        proof: Proof,
        (avoidable_shortage, is_unfair): (u128, bool),
        is_best_effort: bool,
    ) -> Result<Self, Error> {
        let (optimal, score) = (Self::Optimal { cost, is_self_proved: false, score: None }, None);
        match (order, proof) {
            (Ordering::Greater, _) => {
                Ok(Self::Suboptimal { cost, optimum, avoidable_shortage, is_unfair, proof, score })
            }
            (_, Proof::Bound(bound)) if cost == bound && !is_best_effort => Ok(optimal),
            (_, Proof::Bound(bound)) if cost >= bound => Ok(Self::Feasible { cost, bound }),
            (Ordering::Equal, Proof::Prices | Proof::Argument) => Ok(optimal),
            _ => Err(better_than_optimum()),
        }
    }

    /// Whether the plan is legal, and none is better.
    pub fn is_optimal(&self) -> bool {
        matches!(self, Self::Optimal { .. })
    }

    /// `optimal`, `feasible`, `suboptimal` or `illegal`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Optimal { .. } => "optimal",
            Self::Feasible { .. } => "feasible",
            Self::Suboptimal { .. } => "suboptimal",
            Self::Illegal(_) => "illegal",
        }
    }

    /// Holds the plan to its `routes` too, which say which coin goes where. Linear in their length.
    ///
    /// That matters only to [`Objective::Squares`]. Without routes, each seat is taken to send the
    /// coins that have travelled least. With them, both they and the transfers must be legal and best.
    ///
    /// # Errors
    /// [`ErrorKind::Overflow`] if the routes' squares pass 128 bits.
    pub fn with_routes(mut self, instance: &Instance<'_>, routes: &[Route]) -> Result<Self, Error> {
        let (Self::Optimal { score: Some(score), .. }
        | Self::Suboptimal { score: Some(score), .. }) = &mut self
        else {
            return Ok(self);
        };
        if score.objective != Objective::Squares || routes.is_empty() {
            return Ok(self);
        }
        match squares_of_routes(instance, routes) {
            Ok(squares) => score.value = score.value.max(squares),
            Err(error) => return Self::illegal(error),
        }
        Ok(match self {
            // The transfers are best, so their cost is that of a best plan.
            Self::Optimal { cost, score: Some(score), .. } if score.value > score.least => {
                Self::Suboptimal {
                    cost,
                    optimum: cost,
                    avoidable_shortage: 0,
                    is_unfair: false,
                    proof: Proof::Argument,
                    score: Some(score),
                }
            }
            unchanged => unchanged,
        })
    }

    /// An illegal plan is a judgement; any other error stays one.
    pub(crate) fn illegal(error: Error) -> Result<Self, Error> {
        match error.kind() {
            ErrorKind::IllegalPlan => Ok(Self::Illegal(error)),
            _ => Err(error),
        }
    }
}

pub(crate) fn better_than_optimum() -> Error {
    Error::new(ErrorKind::Internal, "a legal plan is better than the optimum")
}
