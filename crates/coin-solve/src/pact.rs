//! A pact to keep sharing: a cheapest plan for each row of holdings.

use coin_core::{Error, ErrorKind, Instance};
use coin_repeated::{Assessment, Exponent, Pact};

use crate::Options;

/// How patient each seat must be to keep a pact under which every row is evened out by a cheapest
/// plan. Each round draws one of the `rows`, all alike. The bounds of `options` are for all of them.
///
/// ```
/// use coin_solve::{Exponent, Instance, Options, Topology, assess_pact};
///
/// let rows = [[8, 0], [0, 8]].map(|row| Instance::new(Topology::line(2)?, row.to_vec()));
/// let assessment = assess_pact(rows, &Exponent::default(), &Options::default())?;
/// assert!(assessment.critical_discount().is_some());
/// # Ok::<(), coin_solve::Error>(())
/// ```
///
/// # Errors
/// If a row is an error, has a debt or has no solution, or the budget runs out.
pub fn assess_pact<'a>(
    rows: impl IntoIterator<Item = Result<Instance<'a>, Error>>,
    exponent: &Exponent,
    options: &Options,
) -> Result<Assessment, Error> {
    assess_rows(rows, false, exponent, options)
}

/// `are_rotations` promises that the rows are the n rotations of the first. On a ring whose links
/// and seats are all alike, only that one is then solved.
pub fn assess_rows<'a>(
    rows: impl IntoIterator<Item = Result<Instance<'a>, Error>>,
    are_rotations: bool,
    exponent: &Exponent,
    options: &Options,
) -> Result<Assessment, Error> {
    crate::objectives::require_cost(options, "a pact")?;
    let (budget, mut pact) = (options.start(), Pact::new(exponent.clone()));
    for (row, number) in rows.into_iter().zip(1_u64..) {
        let in_row = |error: Error| match error.kind() {
            ErrorKind::NoSolution => error.reworded(|why| format!("in row {number}, {why}")),
            _ => error,
        };
        let row = row.map_err(in_row)?;
        let found = options.method.run(&row, options.folds, &budget).map_err(in_row)?;
        found.check()?;
        if number == 1 && are_rotations {
            match Pact::assess_rotations(&found.plan, exponent, &budget) {
                Err(error) if error.kind() == ErrorKind::Unsupported => {}
                assessment => return assessment,
            }
        }
        pact.add_row(&found.plan, &budget)?;
    }
    pact.assess(&budget)
}
