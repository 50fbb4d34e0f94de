//! Choosing a method, and running it.

use coin_core::internal::{PlanBody, flag, setting};
use coin_core::{Budget, Error, ErrorKind, Instance, Objective, Problem, Product, Proof};
use coin_search::coins;

use crate::found::Found;
use crate::method::Method;
use crate::options::Options;
use crate::working::Working;

/// What `Auto` tries before flow. Each refuses an instance that it cannot take in linear time.
const SHORTCUTS: [Method; 4] = [Method::Median, Method::Tree, Method::Slope, Method::Direct];

impl Method {
    /// Runs this method alone.
    pub(crate) fn run<'a>(
        self,
        instance: &'a Instance<'a>,
        folds: bool,
        budget: &Budget,
    ) -> Result<Found<'a>, Error> {
        let search = |method| {
            let options = coins::Options::default().with_method(method).with_folding(folds);
            let found = coins::solve(instance, &options, budget)?;
            let states = Some(found.statistics().state_count());
            let (plan, trace) = found.into_parts();
            let working = Working::Search(trace.into());
            Ok(Found { plan, method: self, states, proof: Proof::Argument, working })
        };
        let mut working = Working::InPlan;
        let plan = match self {
            Self::Auto => return fastest(instance, budget),
            Self::Median => coin_greedy::median(instance),
            Self::Cut => {
                let (plan, cuts) = coin_greedy::every_cut(instance, budget)?;
                working = Working::Cuts(cuts);
                Ok(plan)
            }
            Self::Tree => coin_greedy::tree(instance),
            Self::Slope => coin_greedy::slope(instance),
            Self::Direct => coin_greedy::direct(instance),
            Self::Flow => coin_flow::internal::solve_unverified(instance, budget),
            Self::Bfs => return search(coins::Method::Bfs),
            Self::Bidirectional => return search(coins::Method::Bidirectional),
            Self::AStar => return search(coins::Method::AStar),
            Self::Dijkstra => return search(coins::Method::Dijkstra),
            Self::Offset | Self::Groups | Self::Lanes => {
                Err(Objective::Cost.refusal(format_args!("is not what method {self} does")))
            }
        };
        Ok(Found { plan: plan?, method: self, states: None, proof: Proof::Prices, working })
    }
}

/// Runs the method of `options`, and explains a failure as well as any method can.
pub(crate) fn find<'a>(instance: &'a Instance<'a>, options: &Options) -> Result<Found<'a>, Error> {
    if options.objective != Objective::Cost {
        return crate::objectives::find(instance, options);
    }
    let method = options.method;
    if options.folds && !method.is_search() {
        let (fold, bfs) = (flag("fold"), setting("method", "bfs"));
        let message =
            format!("{fold} is for a search; add {bfs}, bidirectional, dijkstra or astar");
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    let budget = options.start();
    run_or_search(method, instance, options.folds, options, &budget).map_err(|error| {
        match error.kind() {
            ErrorKind::Unsupported if !matches!(method, Method::Auto | Method::Flow) => {
                let (auto, flow) = (setting("method", "auto"), setting("method", "flow"));
                error.reworded(|cause| {
                    format!("{cause}; use {auto}, or {flow}, which takes any instance")
                })
            }
            // A search knows only that it ran out of moves; the others can say what blocks them.
            ErrorKind::NoSolution if method.is_search() => {
                let explained = fastest(instance, &budget).err();
                explained.filter(|other| other.kind() == error.kind()).unwrap_or(error)
            }
            _ => error,
        }
    })
}

fn fastest<'a>(instance: &'a Instance<'a>, budget: &Budget) -> Result<Found<'a>, Error> {
    SHORTCUTS
        .into_iter()
        .filter(|_| instance.allows_relays())
        .map(|method| method.run(instance, false, budget))
        .find(|result| !result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unsupported))
        .unwrap_or_else(|| Method::Flow.run(instance, false, budget))
}

/// An instance as a problem with no further rules.
pub(crate) fn alone(instance: &Instance<'_>) -> Result<Problem, Error> {
    Problem::builder(vec![Product::new(instance.clone())]).build()
}

/// Runs `method`. If a plain flow cannot settle the instance, because its goal is fair or its seats
/// must choose between sending and receiving, it goes on with the methods for lanes.
pub(crate) fn run_or_search<'a>(
    method: Method,
    instance: &'a Instance<'a>,
    folds: bool,
    options: &Options,
    budget: &Budget,
) -> Result<Found<'a>, Error> {
    match method.run(instance, folds, budget) {
        Err(error)
            if error.kind() == ErrorKind::Unsupported
                && matches!(method, Method::Auto | Method::Flow)
                && (instance.is_fair() || instance.is_widened()) =>
        {
            let found =
                coin_lanes::solve(&alone(instance)?, options.effort.unwrap_or(1.0), budget)?;
            let plan = PlanBody::of(found.product(0)).plan(instance);
            Ok(Found {
                plan,
                method: Method::Lanes,
                states: None,
                proof: found.proof(),
                working: Working::InPlan,
            })
        }
        end => end,
    }
}
