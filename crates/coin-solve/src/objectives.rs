//! Solving and judging for an objective other than the cost.

use coin_core::internal::{flag, order_rounds, squares_of_transfers};
use coin_core::{Error, ErrorKind, Instance, Objective, Proof, Shape, Transfer, verify};

use crate::found::Found;
use crate::judgement::{Judgement, Score, better_than_optimum};
use crate::method::Method;
use crate::options::Options;
use crate::working::Working;

pub(crate) fn find<'a>(instance: &'a Instance<'a>, options: &Options) -> Result<Found<'a>, Error> {
    if options.method != Method::Auto || options.folds {
        let choice = flag(if options.method == Method::Auto { "fold" } else { "method" });
        let message =
            format!("{} has a method of its own; leave out {choice}", options.objective.option());
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    let plan = coin_greedy::minimize(instance, options.objective, &options.start())?;
    let method = match instance.topology() {
        topology if topology.shape() == Shape::Complete => Method::Groups,
        topology if topology.link_count() < topology.seat_count() => Method::Tree,
        _ => Method::Offset,
    };
    Ok(Found { plan, method, states: None, proof: Proof::Argument, working: Working::InPlan })
}

/// For the work that knows no other objective.
pub(crate) fn require_cost(options: &Options, work: &str) -> Result<(), Error> {
    match options.objective {
        Objective::Cost => Ok(()),
        other => Err(other.refusal(format_args!("is not for {work}, which makes the cost least"))),
    }
}

/// An illegal plan is an error here.
pub(crate) fn judge(
    instance: &Instance<'_>,
    mut transfers: Vec<Transfer>,
    options: &Options,
) -> Result<Judgement, Error> {
    let objective = options.objective;
    if objective.has_rounds() {
        transfers = order_rounds(instance, &transfers, objective)?;
    }
    let cost = verify(instance, transfers.iter().copied(), None)?.cost();
    transfers.retain(|transfer| transfer.amount() > 0);
    let best = find(instance, options)?;
    best.check()?;
    let value = match objective {
        Objective::Squares => squares_of_transfers(instance, &transfers, &options.start())?,
        _ if objective.has_rounds() => {
            transfers.last().and_then(Transfer::round).unwrap_or(0).into()
        }
        _ => transfers.len() as u128,
    };
    let least = best.plan.objective_value().unwrap_or(0);
    let tie_break = |cost| if objective == Objective::Transfers { cost } else { 0 };
    let order = (value, tie_break(cost)).cmp(&(least, tie_break(best.plan.cost())));
    let [cost, optimum] = [cost, best.plan.cost()].map(|it| instance.total_cost(it));
    let score = Some(Score { objective, value, least });
    match order {
        std::cmp::Ordering::Less => Err(better_than_optimum()),
        std::cmp::Ordering::Equal => Ok(Judgement::Optimal { cost, is_self_proved: false, score }),
        _ => Ok(Judgement::Suboptimal {
            cost,
            optimum,
            avoidable_shortage: 0,
            is_unfair: false,
            proof: best.proof,
            score,
        }),
    }
}
