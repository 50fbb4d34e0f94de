//! Handing the cases of an input to the solvers.

use coin_core::{Error, Message};
use coin_solve::{Judgement, Options, Solution, solve_each};

use coin_io::{Case, Cases, ReadError, StoredPlan};

/// Solves the cases as [`solve_each`] does, up to one that cannot be read. `is_wanted` is asked
/// before each.
pub fn solve_cases<E: From<ReadError>>(
    cases: Cases,
    options: &Options,
    is_wanted: impl Fn() -> bool,
    receive: impl FnMut(Case, Result<Solution, Error>) -> Result<(), E>,
) -> Result<(), E> {
    let mut misread = None;
    let cases = readable(cases, &mut misread).take_while(|_| is_wanted()).map(|mut case| {
        let instance = case.take_instance();
        (case, instance)
    });
    solve_each(cases, options, receive)?;
    misread.map_or(Ok(()), |error| Err(error.into()))
}

/// The warning for a legal plan that does not cost what its file says.
pub fn misstated_cost(plan: &StoredPlan, judgement: &Judgement) -> Option<Message> {
    let (Judgement::Optimal { cost, .. } | Judgement::Suboptimal { cost, .. }) = judgement else {
        return None;
    };
    let stated = plan.cost().filter(|stated| stated != cost)?;
    let mend = "give the input and the options that it was made from";
    Some(format!("the plan says that it costs {stated}, but here it costs {cost}; {mend}").into())
}

pub(crate) fn readable(
    cases: Cases,
    misread: &mut Option<ReadError>,
) -> impl Iterator<Item = Case> {
    cases.map_while(|case| case.map_err(|error| *misread = Some(error)).ok())
}
