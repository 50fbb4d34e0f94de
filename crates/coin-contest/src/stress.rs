//! Comparing a solution with the right answers.

use coin_core::{Budget, Error, Progress};

use crate::program::Reply;
use crate::report::{Failure, Report};
use crate::shrink::{Trial, shrink};
use crate::task::{Case, Task};

/// Gives each of the task's cases to `solution`, as an input of its own, and compares the first word
/// of the reply with the answer. At the first failure it looks for a smaller case that fails too, in
/// up to 1,500 more runs, of which at most 20 time out.
///
/// # Errors
/// A task that fails its [check](Task::check) or that no solver takes; an error of `solution`; an
/// exhausted budget.
pub fn stress(
    task: &Task,
    mut solution: impl FnMut(&str) -> Result<Reply, Error>,
    budget: &Budget,
) -> Result<Report, Error> {
    let mut runs = 0;
    let mut run = |case: &Case| {
        budget.check(Progress::new("runs", runs))?;
        runs += 1;
        let (expected, mut input) = (task.answer(case, budget)?, Vec::new());
        // Writing to memory cannot fail.
        let _ = task.write(&mut input, 1, [case.clone()]);
        let input = String::from_utf8_lossy(&input).into_owned();
        let failure = Failure { reply: solution(&input)?, input, expected };
        Ok((failure.got() != Some(&expected.to_string())).then_some(failure))
    };
    for (passed, case) in (0..).zip(task.cases()?) {
        if let Some(failure) = run(&case)? {
            let smallest = shrink(task, Trial { case, failure }, &mut run)?;
            return Ok(Report { passed, failure: Some(smallest) });
        }
    }
    Ok(Report { passed: task.cases, failure: None })
}
