//! Handing the cases of an input to the solvers.

use coin_core::{Budget, Error, Message, Names, Progress};
use coin_solve::{Assessment, Exponent, Judgement, Options, Solution, solve_each};

use crate::{Case, Cases, ReadError, StoredPlan};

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

/// [`coin_solve::assess_pact`] on rows as they are read. It also gives the names of the seats.
pub fn assess_rows(
    rows: Cases,
    exponent: &Exponent,
    budget: &Budget,
) -> Result<Result<(Assessment, Option<Names>), Error>, ReadError> {
    // A row is copied before the pact can count it.
    let bytes = 2 * size_of::<i64>() as u64 * rows.seats().1 as u64;
    if let Err(error) = budget.check_memory(bytes, Progress::new("rows", 0)) {
        return Ok(Err(error));
    }
    let options = &Options::default().with_budget(budget.clone());
    let (are_rotations, mut names, mut misread) = (rows.are_rotations(), None, None);
    let instances = readable(rows, &mut misread).map(Case::into_instance).inspect(|instance| {
        names.get_or_insert_with(|| instance.as_ref().ok().and_then(|it| it.names().cloned()));
    });
    let assessment = coin_solve::assess_rows(instances, are_rotations, exponent, options);
    misread.map_or(Ok(assessment.map(|assessment| (assessment, names.flatten()))), Err)
}

/// The warning for a legal plan that does not cost what its file says.
pub fn misstated_cost(plan: &StoredPlan, judgement: &Judgement) -> Option<Message> {
    let (Judgement::Optimal { cost, .. } | Judgement::Suboptimal { cost, .. }) = judgement else {
        return None;
    };
    let stated = plan.cost.filter(|stated| stated != cost)?;
    let mend = "give the input and the options that it was made from";
    Some(format!("the plan says that it costs {stated}, but here it costs {cost}; {mend}").into())
}

fn readable(cases: Cases, misread: &mut Option<ReadError>) -> impl Iterator<Item = Case> {
    cases.map_while(|case| case.map_err(|error| *misread = Some(error)).ok())
}
