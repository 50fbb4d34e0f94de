//! A legal plan for a problem, priced.

use super::{Lane, Problem};
use crate::plan::PlanBody;
use crate::{Decimal, Plan, Proof, Transfer};

/// A plan that keeps every rule of its [`Problem`], with its cost and what is known of that cost.
#[derive(Clone, Debug)]
pub struct ProblemPlan {
    pub(super) problem: Problem,
    pub(super) products: Vec<PlanBody>,
    pub(super) lanes: Vec<LaneUse>,
    pub(super) cost: u128,
    pub(super) vehicle_cost: u128,
    pub(super) penalty: u128,
    pub(super) moved: u128,
    pub(super) proof: Proof,
}

/// What a plan sends over one lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneUse {
    pub(super) lane: Lane,
    pub(super) vehicles: u128,
    pub(super) coins: u128,
    pub(super) weight: Decimal,
    pub(super) load: Option<Decimal>,
    pub(super) vehicle_cost: Decimal,
    pub(super) cost: Decimal,
}

impl LaneUse {
    /// Which lane it is.
    pub fn lane(&self) -> Lane {
        self.lane
    }

    /// The vehicles that its weight needs, at least 1.
    pub fn vehicles(&self) -> u128 {
        self.vehicles
    }

    /// The coins that it carries, of all products.
    pub fn coins(&self) -> u128 {
        self.coins
    }

    /// What they weigh.
    pub fn weight(&self) -> Decimal {
        self.weight
    }

    /// The weight that each vehicle can carry, if that is limited.
    pub fn load(&self) -> Option<Decimal> {
        self.load
    }

    /// What the vehicles cost.
    pub fn vehicle_cost(&self) -> Decimal {
        self.vehicle_cost
    }

    /// What the vehicles and the coins on them cost together.
    pub fn cost(&self) -> Decimal {
        self.cost
    }
}

impl ProblemPlan {
    /// The problem that it solves.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// One product's part, for its transfers, routes and balances, in O(1). It has no prices, and
    /// its cost leaves out the vehicles. It panics if there is no such product.
    pub fn product(&self, product: usize) -> Plan<'_> {
        self.products[product].plan(self.problem.instance(product))
    }

    /// Each transfer after the index of its product, in an order that can be carried out.
    pub fn transfers(&self) -> impl Iterator<Item = (usize, Transfer)> + '_ {
        self.products.iter().enumerate().flat_map(|(product, body)| {
            body.transfers(self.problem.instance(product)).map(move |transfer| (product, transfer))
        })
    }

    /// The lanes in use, in the order of their seats.
    pub fn lanes(&self) -> &[LaneUse] {
        &self.lanes
    }

    /// The whole cost: vehicles, moving and penalties.
    pub fn cost(&self) -> Decimal {
        self.problem.decimal_cost(self.cost)
    }

    /// The same in the problem's [unit](Problem::cost_decimals).
    pub fn cost_units(&self) -> u128 {
        self.cost
    }

    /// What the vehicles cost.
    pub fn vehicle_cost(&self) -> Decimal {
        self.problem.decimal_cost(self.vehicle_cost)
    }

    /// What is paid for each coin that travels.
    pub fn moving_cost(&self) -> Decimal {
        self.problem.decimal_cost(self.cost - self.vehicle_cost - self.penalty)
    }

    /// What is paid for shortage and excess.
    pub fn penalty(&self) -> Decimal {
        self.problem.decimal_cost(self.penalty)
    }

    /// The coins that end at another seat, over all products.
    pub fn moved(&self) -> u128 {
        self.moved
    }

    /// The coins that seats end short, over all products.
    pub fn missing(&self) -> u128 {
        (0..self.products.len()).map(|product| self.product(product).missing()).sum()
    }

    /// What is known of the cost. A plan that was only replayed has the bound 0.
    pub fn proof(&self) -> Proof {
        self.proof
    }

    /// No plan that meets the goal as well costs less.
    pub fn bound(&self) -> Decimal {
        self.proof.bound(self.cost())
    }

    /// `optimal` or `feasible`.
    pub fn status(&self) -> &'static str {
        self.proof.status()
    }

    /// For solvers: the same plan, with what they know of it.
    #[must_use]
    pub fn with_proof(self, proof: Proof) -> Self {
        Self { proof, ..self }
    }
}
