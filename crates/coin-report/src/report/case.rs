//! One case of a report.

use std::sync::Arc;

use coin_core::internal::PlanBody;
use coin_core::{Coordinates, Instance, Plan, Problem, Product, Transfer};
use coin_solve::Solution;

use super::sums::Sums;

#[derive(Debug)]
pub(super) struct Case {
    /// A value for each column that tells the cases apart.
    pub(super) key: Vec<String>,
    /// Or the reason why there is no solution.
    pub(super) outcome: Result<Solved, String>,
}

impl Case {
    pub(super) fn name(&self) -> String {
        self.key.join(" / ")
    }
}

#[derive(Debug)]
pub(super) enum Origin {
    Solution(Box<Solution>),
    Product(Problem, usize),
}

#[derive(Debug)]
pub(super) struct Solved {
    /// Among the report's cases.
    pub(super) index: usize,
    pub(super) origin: Origin,
    pub(super) body: PlanBody,
    pub(super) sums: Sums,
    pub(super) coordinates: Option<Arc<Coordinates>>,
    /// Each seat's number among those of all cases; empty if the report sums up no seats.
    pub(super) numbers: Arc<[usize]>,
}

impl Solved {
    pub(super) fn instance(&self) -> &Instance<'static> {
        match &self.origin {
            Origin::Solution(solution) => solution.instance(),
            Origin::Product(problem, product) => problem.instance(*product),
        }
    }

    pub(super) fn solution(&self) -> Option<&Solution> {
        if let Origin::Solution(solution) = &self.origin { Some(solution) } else { None }
    }

    pub(super) fn product(&self) -> Option<&Product> {
        match &self.origin {
            Origin::Solution(_) => None,
            Origin::Product(problem, product) => problem.products().get(*product),
        }
    }

    pub(super) fn plan(&self) -> Plan<'_> {
        self.body.plan(self.instance())
    }

    pub(super) fn transfers(&self) -> impl Iterator<Item = Transfer> + '_ {
        self.body.transfers(self.instance())
    }
}
