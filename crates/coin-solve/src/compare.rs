//! Every method on one instance.

use std::time::{Duration, Instant};

use coin_core::{Decimal, Error, ErrorKind, Instance};

use crate::choice::run_or_search;
use crate::objectives::require_cost;
use crate::{Method, Options};

/// Runs every method on `instance`, each with the bounds of `options` to itself, and checks each
/// plan. With folding set, each search runs a second time, folded.
///
/// On most real instances a search would run for hours, so set a timeout.
///
/// ```
/// use coin_solve::{Instance, Options, Topology, compare};
///
/// let instance = Instance::new(Topology::ring(4)?, vec![4, 0, 2, 2])?;
/// assert_eq!(compare(&instance, &Options::default()).cost()?.to_string(), "2");
/// # Ok::<(), coin_solve::Error>(())
/// ```
pub fn compare(instance: &Instance<'_>, options: &Options) -> Comparison {
    let methods = Method::ALL.iter().filter(|&&method| method != Method::Auto);
    let folded = methods.clone().filter(|method| options.folds && method.is_search());
    let runs = methods.map(|&method| (method, false)).chain(folded.map(|&method| (method, true)));
    Comparison(runs.map(|(method, folds)| Trial::run(method, folds, instance, options)).collect())
}

/// What each method made of an instance.
#[derive(Clone, Debug)]
pub struct Comparison(Vec<Trial>);

impl Comparison {
    /// Every run, with those of the methods that refused the instance.
    pub fn trials(&self) -> &[Trial] {
        &self.0
    }

    /// The cost on which all the methods that finished agree.
    ///
    /// # Errors
    /// [`Internal`](ErrorKind::Internal) if they disagree, [`NoSolution`](ErrorKind::NoSolution) if
    /// they agree on that, and else the error of the first that did not finish.
    pub fn cost(&self) -> Result<Decimal, Error> {
        let mut answers = self.0.iter().filter(|trial| trial.has_answer());
        let first = answers.next();
        if let Some(one) = first
            && let Some(other) = answers.find(|other| other.cost().ok() != one.cost().ok())
        {
            let message = format!("methods {} and {} disagree", one.method, other.method);
            return Err(Error::new(ErrorKind::Internal, message));
        }
        let broken = self.0.iter().find(|trial| trial.failure() == Some(ErrorKind::Internal));
        let fitting = self.0.iter().find(|trial| trial.fits());
        let unsupported =
            || Err(Error::new(ErrorKind::Unsupported, "no method takes this instance"));
        broken.or(first).or(fitting).map_or_else(unsupported, |trial| trial.cost.clone())
    }
}

/// One method's run on an instance.
#[derive(Clone, Debug)]
pub struct Trial {
    method: Method,
    is_folded: bool,
    cost: Result<Decimal, Error>,
    time: Duration,
    states: Option<u64>,
}

impl Trial {
    fn run(method: Method, is_folded: bool, instance: &Instance<'_>, options: &Options) -> Self {
        let began = Instant::now();
        let found = require_cost(options, "a comparison of methods")
            .and_then(|()| run_or_search(method, instance, is_folded, options, &options.start()));
        let time = began.elapsed();
        let states = match &found {
            Ok(found) => found.states,
            Err(error) => {
                error.progress().filter(|_| method.is_search()).map(|so_far| so_far.done())
            }
        };
        let units = found.and_then(|found| found.check().map(|()| found.plan.cost()));
        let cost = units.map(|units| instance.total_cost(units));
        Self { method, is_folded, cost, time, states }
    }

    /// The method that ran.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether it was a search that folded symmetric positions.
    pub fn is_folded(&self) -> bool {
        self.is_folded
    }

    /// Whether the method takes such an instance at all.
    pub fn fits(&self) -> bool {
        self.failure() != Some(ErrorKind::Unsupported)
    }

    /// The cost that it found, or why it found none.
    pub fn cost(&self) -> Result<Decimal, &Error> {
        self.cost.as_ref().copied()
    }

    /// How long it ran, without the check.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// How many positions it reached, if it was a search.
    pub fn states(&self) -> Option<u64> {
        self.states
    }

    fn failure(&self) -> Option<ErrorKind> {
        self.cost().err().map(Error::kind)
    }

    fn has_answer(&self) -> bool {
        matches!(self.failure(), None | Some(ErrorKind::NoSolution))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No input makes the real methods disagree, so this gives them made-up outcomes.
    #[test]
    fn only_agreement_among_those_that_finished_is_an_answer() {
        use ErrorKind::{Internal, NoSolution, TimeLimit, Unsupported};
        for (costs, expected) in [
            ([Ok(2), Ok(2), Err(TimeLimit)], Ok(2)),
            ([Ok(2), Ok(2), Ok(3)], Err(Internal)),
            ([Err(NoSolution), Err(Unsupported), Ok(0)], Err(Internal)),
            ([Ok(2), Err(Internal), Ok(2)], Err(Internal)),
            ([Err(NoSolution), Err(NoSolution), Err(TimeLimit)], Err(NoSolution)),
            ([Err(Unsupported), Err(TimeLimit), Err(TimeLimit)], Err(TimeLimit)),
        ] {
            let trials = costs.map(|cost: Result<i64, _>| Trial {
                method: Method::Flow,
                is_folded: false,
                cost: cost.map(Decimal::from).map_err(|kind| Error::new(kind, "made up")),
                time: Duration::ZERO,
                states: None,
            });
            let agreed = Comparison(trials.into()).cost().map_err(|error| error.kind());
            assert_eq!(agreed, expected.map(Decimal::from));
        }
    }
}
