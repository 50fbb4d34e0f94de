//! The objectives other than cost.
//!
//! On a ring every flow is an offset m, with link i carrying `P[i] − m`, and on a line or tree there
//! is only one. So each objective is a rule for choosing m, but for transfers on the complete shape.

mod groups;
mod rounds;
mod squares;
mod transfers;

use coin_core::{Budget, Error, Feature, Instance, Objective, Plan, Shape};

use crate::ring::Ring;

/// A plan that makes `objective` least, with its [value](Plan::objective_value) and the
/// [reason](Plan::reason) that none does better.
///
/// | Objective | Links | Time for n seats and c coins |
/// | --- | --- | --- |
/// | Transfers | a ring, line or tree | O(n log n) |
/// | Transfers | complete | exponential in the seats that are off target; it is NP-hard |
/// | Transfers, where targets may round down or up | complete | O(2ⁿ n²) |
/// | Rounds | a ring or line | O(n) |
/// | Squares | a ring or line | O(n log c) |
///
/// Fails with [`Unsupported`](coin_core::ErrorKind::Unsupported) for the cost, which the other
/// functions make least, and on an instance that the [`Objective`] does not list. If `budget` runs
/// out, the message has the count of the best plan found and a lower bound.
///
/// ```
/// use coin_core::{Budget, Instance, Objective, Topology};
///
/// let instance = Instance::new(Topology::line(3)?, vec![0, 3, 0])?;
/// let plan = coin_greedy::minimize(&instance, Objective::RoundsPerSeat, &Budget::default())?;
/// assert_eq!(plan.objective_value(), Some(2));
/// # Ok::<(), coin_core::Error>(())
/// ```
pub fn minimize<'a>(
    instance: &'a Instance<'a>,
    objective: Objective,
    budget: &Budget,
) -> Result<Plan<'a>, Error> {
    let may_round =
        objective == Objective::Transfers && instance.topology().shape() == Shape::Complete;
    let known: &[Feature] = if may_round { &[Feature::Ranges] } else { &[] };
    instance.require_features(objective.option(), known).map_err(|it| objective.with_fix(it))?;
    let chain = || {
        objective.refuse_debts(instance)?;
        Ring::or_line(instance)
            .map_err(|fault| objective.refusal(format_args!("needs a ring or line, but {fault}")))
    };
    let (plan, reason) = match objective {
        Objective::Transfers => transfers::fewest(instance, budget),
        Objective::Rounds | Objective::RoundsPerSeat => rounds::fewest(chain()?, objective),
        Objective::Squares => squares::least(chain()?, budget),
        _ => Err(objective.refusal("is for the other methods")),
    }?;
    Ok(plan.minimizing(objective, reason))
}

/// A flow, and why no other does better.
type Argued<'a> = Result<(Plan<'a>, String), Error>;
