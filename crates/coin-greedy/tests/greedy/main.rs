//! Each method against known values, an independent solver and the verifier.

mod known;
mod long;
mod objectives;
mod oracle;
mod random;
mod refusals;

use coin_core::{Error, Plan, verify};

/// The cost of a plan whose transfers replay and whose prices hold.
#[track_caller]
fn proved_cost(plan: Result<Plan<'_>, Error>) -> u128 {
    let plan = plan.unwrap();
    let prices: Vec<i128> = plan.prices().unwrap().collect();
    let verdict = verify(plan.instance(), plan.transfers(), Some(&prices)).unwrap();
    assert!(verdict.is_proved() && plan.verify().unwrap().is_proved(), "the prices fail");
    assert_eq!(verdict.cost(), plan.cost());
    plan.cost()
}
