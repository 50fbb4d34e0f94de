//! The solved cases of one call, and the forms in which Python asks for them.

mod tables;
mod write;

use std::io::BufWriter;
use std::path::PathBuf;
use std::sync::Arc;

use coin_core::{Decimal, Error, ErrorKind, Objective};
use coin_io::length_warning;
use coin_io::{Case, Format, PlanOptions};
use coin_job::Draft;
use coin_solve::{Solution, Totals};
use pyo3::prelude::*;

use crate::failure::{Failure, worded};
use crate::worker::{self, Interrupt};

pub(crate) struct Outcome {
    pub(crate) case: Case,
    /// An error here is a case with no solution.
    pub(crate) result: Result<Solution, Error>,
}

/// The unit and the title.
type Words = (Option<String>, Option<String>);

#[pyclass(frozen, module = "coin._native")]
#[derive(Clone)]
pub(crate) struct Plans {
    #[pyo3(get)]
    by: Option<String>,
    objective: Objective,
    outcomes: Vec<Arc<Outcome>>,
}

#[pymethods]
impl Plans {
    /// Each case's value, and the reason if it has no solution.
    fn cases(&self) -> Vec<(Option<String>, Option<String>)> {
        let reason =
            |outcome: &Outcome| outcome.result.as_ref().err().map(|it| worded(it.message()));
        self.outcomes.iter().map(|outcome| (outcome.case.title(), reason(outcome))).collect()
    }

    /// One case alone, which must have a solution.
    fn only(&self, py: Python<'_>, index: usize) -> PyResult<Self> {
        let outcomes: Vec<_> = self.outcomes.get(index).into_iter().cloned().collect();
        match outcomes.iter().find_map(|outcome| outcome.result.as_ref().err()) {
            Some(error) => Err(Failure::from(error.clone()).raised(py)),
            None => Ok(Self { by: None, objective: self.objective, outcomes }),
        }
    }

    fn cost(&self, py: Python<'_>) -> PyResult<String> {
        let sum = self
            .solutions()
            .try_fold(Decimal::default(), |sum, (_, it)| sum.checked_add(it.cost()));
        let overflow = || Failure::from(coin_core::internal::cost_overflow()).raised(py);
        sum.map(|sum| sum.to_string()).ok_or_else(overflow)
    }

    /// The name of the objective, and each plan's value unless it is the cost.
    fn objective(&self) -> (&'static str, Option<Vec<u128>>) {
        (
            self.objective.name(),
            self.solutions().map(|(_, it)| it.plan().objective_value()).collect(),
        )
    }

    /// How the first case was read, and the method that solved it.
    fn origin(&self) -> Option<(String, &'static str)> {
        let (index, solution) = self.solutions().next()?;
        Some((self.outcomes[index].case.description(), solution.method().name()))
    }

    fn names(&self) -> Option<Vec<&str>> {
        let names = self.solutions().next()?.1.instance().names()?;
        (0..names.len()).map(|seat| names.get(seat)).collect()
    }

    /// The costs of moving and of the penalties, and the coins moved, shipments, coins short and over.
    fn totals(&self, py: Python<'_>) -> PyResult<([String; 2], [u128; 4])> {
        self.checked(py, |plans, _| {
            let mut each = plans.solutions().map(|(_, solution)| Totals::of(&solution.plan()));
            let sum = each.try_fold(Totals::default(), Totals::plus)?;
            let costs = [sum.moving_cost(), sum.penalty()].map(|cost| cost.to_string());
            Ok((costs, [sum.moved(), sum.shipments(), sum.short(), sum.over()]))
        })
    }

    fn finals(&self, py: Python<'_>) -> PyResult<Vec<Vec<i64>>> {
        self.checked(py, |plans, _| {
            let seats =
                |index: usize| if plans.outcomes[index].case.is_empty() { 0 } else { usize::MAX };
            Ok(plans
                .solutions()
                .map(|(index, it)| it.final_holdings().take(seats(index)).collect())
                .collect())
        })
    }

    fn transfers(&self, py: Python<'_>, has_costs: bool) -> PyResult<tables::Transfers> {
        self.checked(py, move |plans, _| {
            plans.check_length()?;
            Ok(tables::transfers(plans.solutions(), has_costs))
        })
    }

    fn seats(&self, py: Python<'_>) -> PyResult<tables::Seats> {
        self.checked(py, |plans, _| {
            Ok(tables::seats(
                plans.solutions().filter(|&(index, _)| !plans.outcomes[index].case.is_empty()),
            ))
        })
    }

    fn render(&self, py: Python<'_>, form: String, words: Words) -> PyResult<String> {
        self.checked(py, move |plans, interrupt| {
            let mut bytes = Vec::new();
            plans.write(&mut bytes, &form, &words, interrupt)?;
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf, form: String, words: Words) -> PyResult<()> {
        self.checked(py, move |plans, interrupt| {
            let mut out = BufWriter::new(Draft::create(&path)?);
            plans.write(&mut out, &form, &words, interrupt)?;
            Ok(out.into_inner().map_err(|error| error.into_error())?.commit()?)
        })
    }
}

impl Plans {
    pub(crate) fn new(by: Option<String>, objective: Objective, outcomes: Vec<Outcome>) -> Self {
        Self { by, objective, outcomes: outcomes.into_iter().map(Arc::new).collect() }
    }

    fn solutions(&self) -> impl Iterator<Item = (usize, &Solution)> {
        let outcomes = self.outcomes.iter().enumerate();
        outcomes.filter_map(|(index, outcome)| Some((index, outcome.result.as_ref().ok()?)))
    }

    /// Does `work` off the interpreter's thread, once every plan has passed the verifier.
    fn checked<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Self, &Interrupt) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<T> {
        let plans = self.clone();
        worker::run(py, None, move |interrupt| {
            plans.solutions().try_for_each(|(_, solution)| solution.check())?;
            work(&plans, interrupt)
        })
    }

    /// The command streams an enormous plan after a warning; here it would fill the memory.
    fn check_length(&self) -> Result<(), Error> {
        let options = PlanOptions::default().with_format(Format::Json);
        let mut plans = self.solutions().map(|(_, solution)| solution.plan());
        plans.find(|plan| length_warning(plan, &options).is_some()).map_or(Ok(()), |plan| {
            let (steps, cause) = match self.objective.has_rounds() {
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
