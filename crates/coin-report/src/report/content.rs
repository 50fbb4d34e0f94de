//! The plans that a report has collected, and their sums.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use coin_core::internal::PlanBody;
use coin_core::{Coordinates, Decimal, Error, Instance, Plan, ProblemPlan, Proof};
use coin_solve::{Options, Sensitivity, Solution};

use super::case::{Case, Origin, Solved};
use super::sums::Sums;
use super::traffic::Traffic;
use crate::caption::Caption;
use crate::numbers::add_to;

/// A single plan of more seats gets no packing lists: its shipments are that list.
const MOST_SEATS_ALONE: usize = 100_000;
/// Savings are worked out for the costliest cases, until they have this many seats in all.
const MOST_SEATS_EXAMINED: usize = 100_000;

#[derive(Debug, Default)]
pub(super) struct Content {
    pub(super) caption: Caption,
    /// The headers of the columns that tell apart cases which share their seats.
    pub(super) by: Vec<String>,
    pub(super) bounds: Options,
    pub(super) cases: Vec<Case>,
    pub(super) sums: Sums,
    pub(super) traffic: Traffic,
    pub(super) has_packs: bool,
    pub(super) has_weights: bool,
    savings: OnceLock<Savings>,
}

/// What would help most, for each case that was examined.
#[derive(Debug)]
pub(super) struct Savings {
    pub(super) of_case: Vec<Option<Sensitivity>>,
    pub(super) is_out_of_bounds: bool,
}

impl Content {
    pub(super) fn new(caption: Caption) -> Self {
        Self { caption, ..Self::default() }
    }

    pub(super) fn add_solution(
        &mut self,
        key: Vec<String>,
        solution: Solution,
        coordinates: Option<&Coordinates>,
    ) -> Result<(), Error> {
        let plan = solution.plan();
        let sums = with_proof(Sums::of(&plan), solution.cost(), solution.proof())?;
        let numbers = self.count_in(&plan, &sums, coordinates)?;
        let coordinates = self.shared(coordinates);
        let (index, body) = (self.cases.len(), PlanBody::of(plan));
        let origin = Origin::Solution(Box::new(solution));
        self.push(key, Ok(Solved { index, origin, body, sums, coordinates, numbers }));
        Ok(())
    }

    pub(super) fn add_problem(
        &mut self,
        mut keys: impl Iterator<Item = Vec<String>>,
        whole: &ProblemPlan,
        coordinates: Option<&Coordinates>,
    ) -> Result<(), Error> {
        let (problem, mut seat_numbers) = (whole.problem(), Arc::default());
        if self.by.is_empty() && problem.products().len() > 1 {
            self.by.push("Product".to_owned());
        }
        for (number, product) in problem.products().iter().enumerate() {
            let plan = whole.product(number);
            let sums = Sums::of(&plan);
            let numbers = self.count_in(&plan, &sums, coordinates)?;
            let coordinates = self.shared(coordinates);
            let (index, body) = (self.cases.len(), PlanBody::of(plan));
            let origin = Origin::Product(problem.clone(), number);
            let key = keys.next().filter(|key| !key.is_empty());
            let key = key.unwrap_or_else(|| product.name().into_iter().map(Into::into).collect());
            self.has_packs |= product.pack() > 1;
            self.has_weights |= product.weight() != 1.into();
            seat_numbers = Arc::clone(&numbers);
            self.push(key, Ok(Solved { index, origin, body, sums, coordinates, numbers }));
        }
        for used in whole.lanes() {
            self.traffic.add_use(used, &seat_numbers, problem.has_vehicles())?;
        }
        let vehicle_cost = whole.vehicle_cost();
        let shared = Sums { cost: vehicle_cost, vehicle_cost, ..Sums::default() };
        self.sums.add(&with_proof(shared, whole.cost(), whole.proof())?)
    }

    fn last_solved(&self) -> Option<&Solved> {
        self.cases.last()?.outcome.as_ref().ok()
    }

    /// Coordinates like the last case's share its memory.
    fn shared(&self, coordinates: Option<&Coordinates>) -> Option<Arc<Coordinates>> {
        let known = self.last_solved().and_then(|last| last.coordinates.clone());
        known
            .filter(|known| Some(&**known) == coordinates)
            .or_else(|| coordinates.cloned().map(Arc::new))
    }

    /// Adds a plan to the sums, and gives the numbers of its seats.
    fn count_in(
        &mut self,
        plan: &Plan<'_>,
        sums: &Sums,
        coordinates: Option<&Coordinates>,
    ) -> Result<Arc<[usize]>, Error> {
        self.sums.add(sums)?;
        let (instance, is_alone) = (plan.instance(), self.by.is_empty());
        if is_alone && (!self.cases.is_empty() || instance.seat_count() > MOST_SEATS_ALONE) {
            return Ok(Arc::default());
        }
        let numbers =
            match self.last_solved().filter(|last| has_same_seats(last.instance(), instance)) {
                Some(last) => Arc::clone(&last.numbers),
                None => self.traffic.numbers(instance, is_alone),
            };
        self.traffic.add(self.cases.len(), plan, &numbers, coordinates)?;
        Ok(numbers)
    }

    pub(super) fn push(&mut self, mut key: Vec<String>, outcome: Result<Solved, String>) {
        if key.is_empty() {
            key.push((self.cases.len() + 1).to_string());
        }
        key.resize(self.by.len().max(1), String::new());
        self.cases.push(Case { key, outcome });
        self.savings.take();
    }

    pub(super) fn solved(&self) -> impl Iterator<Item = &Solved> {
        self.cases.iter().filter_map(|case| case.outcome.as_ref().ok())
    }

    pub(super) fn costliest(&self) -> Vec<&Solved> {
        let mut solved: Vec<_> = self.solved().collect();
        solved.sort_by_key(|solved| Reverse(solved.sums.cost));
        solved
    }

    /// Whether there is one plan, and no column to name it by.
    pub(super) fn is_alone(&self) -> bool {
        self.by.is_empty() && matches!(self.cases[..], [Case { outcome: Ok(_), .. }])
    }

    /// Whether the [`Traffic`] covers every case.
    pub(super) fn has_traffic(&self) -> bool {
        !self.traffic.seats.is_empty() && (self.is_alone() || !self.by.is_empty())
    }

    pub(super) fn is_maximizing(&self) -> bool {
        self.solved().next().is_some_and(|solved| solved.instance().is_maximizing())
    }

    /// What one case is called, such as "sku" or "sku and size".
    pub(super) fn case_noun(&self) -> String {
        if self.by.is_empty() { "case".to_owned() } else { self.by.join(" and ") }
    }

    pub(super) fn savings(&self) -> &Savings {
        self.savings.get_or_init(|| {
            let mut savings =
                Savings { of_case: vec![None; self.cases.len()], is_out_of_bounds: false };
            let (budget, mut seats) = (self.bounds.start(), 0);
            for solved in self.costliest() {
                // One more row or column of an assignment has no meaning.
                let solution = solved.solution().filter(|it| it.instance().cost_shift().is_none());
                let found = solution.map(|solution| Sensitivity::of(solution, &budget));
                let Ok(found) = found.transpose() else {
                    savings.is_out_of_bounds = true;
                    break;
                };
                let found = found.unwrap_or_default();
                if !found.seats().is_empty() || !found.full_links().is_empty() {
                    seats += solved.sums.seats;
                }
                savings.of_case[solved.index] = Some(found);
                if seats > MOST_SEATS_EXAMINED {
                    break;
                }
            }
            savings
        })
    }
}

fn with_proof(mut sums: Sums, cost: Decimal, proof: Proof) -> Result<Sums, Error> {
    (sums.is_unproved, sums.gap) = (!proof.is_optimal(), cost);
    add_to(&mut sums.gap, -proof.bound(cost))?;
    Ok(sums)
}

fn has_same_seats(one: &Instance<'_>, other: &Instance<'_>) -> bool {
    let layout = |it: &Instance<'_>| (it.seat_count(), it.topology().tableau_rows());
    layout(one) == layout(other) && one.names() == other.names()
}
