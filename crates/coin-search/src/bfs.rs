//! Breadth-first search: all the states at distance d are met before any at d + 1, so the first
//! goal met is a nearest one.

use coin_core::{Budget, Error};

use crate::meter::{Meter, no_path};
use crate::wave::Wave;
use crate::{Path, Space, Statistics};

/// Finds a shortest path from `start` to a state that satisfies `is_goal`.
///
/// Layers are expanded on the current rayon pool. The path is the one that a search with a plain
/// queue would find, whatever the number of threads. Time is linear in the moves out of the states
/// nearer than the goal, and each state reached takes about 1¼ times its size plus 24 bytes.
/// See [`Space`] for an example.
///
/// # Errors
///
/// No solution if no goal can be reached, or the bound of `budget` that ran out.
pub fn bfs<S: Space>(
    space: &S,
    start: S::State,
    is_goal: impl Fn(&S::State) -> bool + Sync,
    budget: &Budget,
) -> Result<Path<S::State>, Error> {
    run(space, start, is_goal, &Meter::new(budget), |_| ())
}

/// `inspect` sees the wave that found the path.
pub(crate) fn run<S: Space>(
    space: &S,
    start: S::State,
    is_goal: impl Fn(&S::State) -> bool + Sync,
    meter: &Meter<'_>,
    inspect: impl FnOnce(&Wave<S::State>),
) -> Result<Path<S::State>, Error> {
    let mut wave = Wave::new(space, [start], Statistics::default(), meter)?;
    let mut found = wave.frontier().iter().copied().find(|&id| is_goal(wave.state(id)));
    loop {
        if let Some(goal) = found {
            let mut states = wave.trace(goal);
            states.reverse();
            inspect(&wave);
            return Ok(Path::of_steps(states, wave.statistics()));
        }
        if wave.frontier().is_empty() {
            return Err(no_path(wave.statistics()));
        }
        found = wave.advance(space, &is_goal, Statistics::default(), meter)?;
    }
}
