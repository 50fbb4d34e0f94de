//! The solved cases of one call, and the forms in which Python asks for them.

mod tables;
mod write;

use std::io::BufWriter;
use std::path::PathBuf;
use std::sync::Arc;

use coin_core::internal::cost_overflow;
use coin_core::{Decimal, Error, ErrorKind, Objective, Plan, ProblemPlan, Proof, Words};
use coin_io::{Case, Cases, Format, PlanOptions, length_warning};
use coin_job::{Bounds, Draft};
use coin_solve::{Solution, Totals};
use pyo3::prelude::*;
use rayon::iter::Either::{Left, Right};
use rayon::prelude::*;

use crate::failure::{Failure, worded};
use crate::worker::{self, Interrupt};

pub(crate) struct Outcome {
    pub(crate) case: Case,
    pub(crate) result: Solved,
}

pub(crate) enum Solved {
    Alone(Box<Solution>),
    /// As one product of a problem.
    Together(Arc<ProblemPlan>),
    /// It has no solution.
    Not(Error),
}

/// What the call said beside its problem.
pub(crate) struct Call {
    pub(crate) by: Vec<String>,
    pub(crate) objective: Objective,
    pub(crate) words: Words,
    pub(crate) title: Option<String>,
    pub(crate) threads: Option<usize>,
    pub(crate) bounds: Bounds,
    /// The input, if some case left out seats.
    pub(crate) compact: Option<Cases>,
}

#[pyclass(frozen, module = "coin._native")]
#[derive(Clone)]
pub(crate) struct Plans {
    call: Arc<Call>,
    outcomes: Vec<Arc<Outcome>>,
    /// Whether this is one case out of those of the call.
    is_part: bool,
}

/// What is known without a look at the transfers. Exact decimals are text.
#[derive(IntoPyObject)]
struct Outline {
    by: Vec<String>,
    /// Each case's key, and the reason if it has no solution.
    cases: Vec<(Vec<String>, Option<String>)>,
    /// That of the cases with a solution.
    cost: String,
    status: &'static str,
    /// A product of a problem has none of its own.
    bound: Option<String>,
    gap: Option<String>,
    minimize: &'static str,
    /// The value of an objective other than the cost.
    objective: Option<String>,
    step: String,
    /// In the singular and the plural.
    unit: (String, String),
    /// How the first case was read.
    origin: Option<String>,
}

/// Sums over the cases, as exact decimals.
#[derive(IntoPyObject)]
struct Sums {
    moving_cost: String,
    vehicle_cost: String,
    penalty: String,
    moved: String,
    shipments: String,
    short: String,
    over: String,
}

#[pymethods]
impl Plans {
    fn outline(&self, py: Python<'_>) -> PyResult<Outline> {
        self.describe().map_err(|error| Failure::from(error).raised(py))
    }

    /// One case alone.
    fn only(&self, index: usize) -> Self {
        let outcomes = self.outcomes.get(index).into_iter().cloned().collect();
        Self { call: Arc::clone(&self.call), outcomes, is_part: true }
    }

    fn names(&self) -> Option<Vec<&str>> {
        let names = match &self.call.compact {
            Some(cases) => cases.names(),
            None => self.plans().next()?.1.instance().names(),
        }?;
        (0..names.len()).map(|seat| names.get(seat)).collect()
    }

    fn sums(&self, py: Python<'_>) -> PyResult<Sums> {
        self.checked(py, |plans, _| {
            let mut each = plans.plans().map(|(_, plan)| Totals::of(&plan));
            let sum = each.try_fold(Totals::default(), Totals::plus)?;
            let vehicle_cost = plans.problem().map(ProblemPlan::vehicle_cost).unwrap_or_default();
            let [moved, short, over] =
                [sum.moved(), sum.short(), sum.over()].map(|steps| sum.amount(steps).to_string());
            let [moving_cost, vehicle_cost, penalty] =
                [sum.moving_cost(), vehicle_cost, sum.penalty()].map(|cost| cost.to_string());
            let shipments = sum.shipments().to_string();
            Ok(Sums { moving_cost, vehicle_cost, penalty, moved, shipments, short, over })
        })
    }

    fn finals(&self, py: Python<'_>) -> PyResult<Vec<Vec<i64>>> {
        self.checked(py, |plans, _| {
            let finals = |(index, plan): (usize, Plan<'_>)| {
                let own = plan.final_holdings().take_while(|_| plans.has_seats(index));
                plans.for_each_seat(index, own).map(Option::unwrap_or_default).collect()
            };
            Ok(plans.plans().map(finals).collect())
        })
    }

    fn transfers(&self, py: Python<'_>, has_costs: bool) -> PyResult<tables::Transfers> {
        self.checked(py, move |plans, _| {
            plans.check_length()?;
            let kept = |index: usize| plans.outcomes[index].case.kept_seats();
            Ok(tables::transfers(plans.plans(), kept, has_costs))
        })
    }

    fn seats(&self, py: Python<'_>) -> PyResult<tables::Seats> {
        self.checked(py, |plans, _| {
            let mut table = tables::Seats::default();
            for (index, plan) in plans.plans().filter(|&(index, _)| plans.has_seats(index)) {
                table.add(index, plans.for_each_seat(index, plan.balances()));
            }
            Ok(table)
        })
    }

    fn lanes(&self) -> tables::Lanes {
        tables::lanes(self.problem().map_or(&[], ProblemPlan::lanes))
    }

    fn render(&self, py: Python<'_>, form: String) -> PyResult<String> {
        self.checked(py, move |plans, interrupt| {
            let mut bytes = Vec::new();
            plans.write(&mut bytes, &form, interrupt)?;
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf, form: String) -> PyResult<()> {
        self.checked(py, move |plans, interrupt| {
            let mut out = BufWriter::new(Draft::create(&path)?);
            plans.write(&mut out, &form, interrupt)?;
            Ok(out.into_inner().map_err(|error| error.into_error())?.commit()?)
        })
    }
}

impl Plans {
    pub(crate) fn new(call: Call, outcomes: Vec<Outcome>) -> Self {
        let outcomes = outcomes.into_iter().map(Arc::new).collect();
        Self { call: Arc::new(call), outcomes, is_part: false }
    }

    fn by(&self) -> &[String] {
        if self.is_part { &[] } else { &self.call.by }
    }

    fn has_seats(&self, index: usize) -> bool {
        !self.outcomes[index].case.is_empty()
    }

    /// Spreads what a case has for its `own` seats over all seats, with `None` for those it left out.
    fn for_each_seat<T>(
        &self,
        index: usize,
        mut own: impl Iterator<Item = T>,
    ) -> impl Iterator<Item = Option<T>> {
        let (Some(cases), Some(kept)) =
            (&self.call.compact, self.outcomes[index].case.kept_seats())
        else {
            return Left(own.map(Some));
        };
        let next = move |seat| kept.binary_search(&seat).ok().and_then(|_| own.next());
        Right((0..cases.seat_count()).map(next))
    }

    /// The same plans with the seats that their cases left out, and prices for those too.
    fn with_all_seats(&self, interrupt: &Interrupt) -> Result<Self, Failure> {
        let Some(cases) = &self.call.compact else { return Ok(self.clone()) };
        let bounds = self.call.bounds;
        let options = bounds.options().with_budget(interrupt.cancels(bounds.untimed()));
        let widened = |outcome: &Arc<Outcome>| {
            let (Solved::Alone(solution), Some(seats), Some(mut case)) =
                (&outcome.result, outcome.case.kept_seats(), cases.whole(&outcome.case)?)
            else {
                return Ok(Arc::clone(outcome));
            };
            let solution = solution.among(case.take_instance()?, seats, &options)?;
            Ok(Arc::new(Outcome { case, result: Solved::Alone(Box::new(solution)) }))
        };
        let outcomes = self.outcomes.par_iter().map(widened).collect::<Result<_, Failure>>()?;
        Ok(Self { call: Arc::clone(&self.call), outcomes, is_part: self.is_part })
    }

    /// The plan of each case that has one, after its position.
    fn plans(&self) -> impl Iterator<Item = (usize, Plan<'_>)> {
        self.outcomes.iter().enumerate().filter_map(|(index, outcome)| match &outcome.result {
            Solved::Alone(solution) => Some((index, solution.plan())),
            Solved::Together(plan) => Some((index, plan.product(outcome.case.index()))),
            Solved::Not(_) => None,
        })
    }

    /// The plan of the problem, if these are all its products.
    fn problem(&self) -> Option<&ProblemPlan> {
        match &self.outcomes.first()?.result {
            Solved::Together(plan) if !self.is_part => Some(plan),
            _ => None,
        }
    }

    fn describe(&self) -> Result<Outline, Error> {
        let (words, first) = (&self.call.words, self.plans().next());
        let step = first.as_ref().map_or(1.into(), |(_, plan)| plan.instance().step());
        let costs = self.plans().map(|(_, plan)| plan.instance().total_cost(plan.cost()));
        let cost = self.problem().map_or_else(|| sum(costs), |plan| Ok(plan.cost()))?;
        let (mut bounds, mut is_optimal) = (Vec::new(), true);
        for outcome in &self.outcomes {
            match &outcome.result {
                Solved::Alone(solution) => {
                    is_optimal &= solution.proof().is_optimal();
                    bounds.push(solution.proof().bound(solution.cost()));
                }
                Solved::Together(plan) => is_optimal &= plan.proof().is_optimal(),
                Solved::Not(_) => {}
            }
        }
        let bound = match self.problem() {
            Some(plan) => Some(plan.bound()),
            None if bounds.is_empty() && first.is_some() => None,
            None => Some(sum(bounds)?),
        };
        let objective = self.call.objective;
        let values = self.plans().filter_map(|(_, plan)| plan.objective_value());
        let values: Result<Vec<_>, _> = values.map(|value| objective.shown(value, step)).collect();
        let cases =
            self.outcomes.iter().map(|it| (&it.case, &it.result)).map(
                |(case, result)| match result {
                    Solved::Not(error) => {
                        (case.key().to_vec(), Some(worded(&error.message().in_words(words))))
                    }
                    _ => (case.key().to_vec(), None),
                },
            );
        let origin = first.map(|(index, _)| self.outcomes[index].case.input_description());
        Ok(Outline {
            by: self.by().to_vec(),
            cases: cases.collect(),
            cost: cost.to_string(),
            status: if is_optimal { Proof::Argument } else { Proof::Bound(cost) }.status(),
            bound: bound.map(|bound| bound.to_string()),
            gap: bound.filter(|_| !is_optimal).map(|it| coin_io::describe_gap(cost, it, words)),
            minimize: objective.name(),
            objective: (objective != Objective::Cost).then_some(sum(values?)?.to_string()),
            step: step.to_string(),
            unit: (words.unit().singular().into(), words.unit().plural().into()),
            origin: origin.map(|origin| coin_job::reworded(&origin, words)),
        })
    }

    /// Does `work` off the interpreter's thread, once every plan has passed the verifier.
    fn checked<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Self, &Interrupt) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<T> {
        let plans = self.clone();
        worker::run(py, self.call.threads, move |interrupt| {
            for outcome in &plans.outcomes {
                if let Solved::Alone(solution) = &outcome.result {
                    solution.check()?;
                }
            }
            work(&plans, interrupt)
        })
    }

    /// The command streams an enormous plan after a warning; here it would fill the memory.
    fn check_length(&self) -> Result<(), Error> {
        let options = PlanOptions::default().with_format(Format::Json);
        let mut plans = self.plans().map(|(_, plan)| plan);
        plans.find(|plan| length_warning(plan, &options).is_some()).map_or(Ok(()), |plan| {
            let (steps, cause) = match self.call.objective.has_rounds() {
                true => (plan.flows().map(i128::unsigned_abs).sum(), "rounds"),
                false => (plan.transfer_count_bound(), "capacities"),
            };
            let message = format!(
                "{cause} split the plan into at least {steps} transfers; use its cost and seats"
            );
            Err(Error::new(ErrorKind::SizeLimit, message))
        })
    }
}

fn sum(numbers: impl IntoIterator<Item = Decimal>) -> Result<Decimal, Error> {
    numbers.into_iter().try_fold(Decimal::default(), Decimal::checked_add).ok_or_else(cost_overflow)
}
