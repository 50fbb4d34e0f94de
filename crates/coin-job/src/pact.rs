//! A pact to keep sharing: a cheapest plan for each row of holdings.

use coin_core::{Budget, Error, ErrorKind, Instance, Names, Progress};
use coin_io::{Case, Cases, ReadError};
use coin_repeated::{Assessment, Exponent, Pact};
use coin_solve::{Options, solve};

use crate::run::readable;

/// How patient each seat must be to keep a pact under which every row is evened out by a cheapest
/// plan, and the names of the seats. Each round draws one of the `rows`, all alike.
///
/// # Errors
/// The outer error is for a row that cannot be read. The inner one is for a row that has a debt or
/// no solution, and for the budget, which all rows share.
pub fn assess_pact(
    rows: Cases,
    exponent: &Exponent,
    budget: &Budget,
) -> Result<Result<(Assessment, Option<Names>), Error>, ReadError> {
    // A row is copied before the pact can count it.
    let bytes = 2 * size_of::<i64>() as u64 * rows.seat_count() as u64;
    if let Err(error) = budget.check_memory(bytes, Progress::new("rows", 0)) {
        return Ok(Err(error));
    }
    let (are_rotations, mut names, mut misread) = (rows.are_rotations(), None, None);
    let instances = readable(rows, &mut misread).map(Case::into_instance).inspect(|instance| {
        names.get_or_insert_with(|| instance.as_ref().ok().and_then(|it| it.names().cloned()));
    });
    let assessment = assess(instances, are_rotations, exponent, budget);
    misread.map_or(Ok(assessment.map(|assessment| (assessment, names.flatten()))), Err)
}

/// Of rows that are the rotations of the first, on a ring whose links and seats are all alike, only
/// that one is solved.
fn assess<'a>(
    rows: impl Iterator<Item = Result<Instance<'a>, Error>>,
    are_rotations: bool,
    exponent: &Exponent,
    budget: &Budget,
) -> Result<Assessment, Error> {
    let options = Options::default().with_budget(budget.clone());
    let mut pact = Pact::new(exponent.clone());
    for (row, number) in rows.zip(1_u64..) {
        let solution = row.and_then(|row| solve(row, &options));
        let solution = solution.map_err(|error| match error.kind() {
            ErrorKind::NoSolution => error.reworded(|why| format!("in row {number}, {why}")),
            _ => error,
        })?;
        if number == 1 && are_rotations {
            match Pact::assess_rotations(&solution.plan(), exponent, budget) {
                Err(error) if error.kind() == ErrorKind::Unsupported => {}
                assessment => return assessment,
            }
        }
        pact.add_row(&solution.plan(), budget)?;
    }
    pact.assess(budget)
}
