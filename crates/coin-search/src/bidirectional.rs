//! Bidirectional search: one wave leaves the start and another the goals, until they touch.
//!
//! While complete waves of depths a and b share no state, every path is longer than a + b. So the
//! first shared state, met while either wave adds a layer, lies on a shortest path.

use coin_core::{Budget, Error, ErrorKind};

use crate::meter::{Meter, no_path};
use crate::wave::Wave;
use crate::{Path, Space, Statistics};

/// Finds a shortest path from `start` to one of `goals`, growing whichever side has the smaller
/// frontier.
///
/// The successors of `backward` must be the predecessors of `forward`. Where every move can be
/// undone, pass the same space twice. If each state has b new neighbours and the path has d moves,
/// this meets about 2·b^(d/2) states where [`bfs`](crate::bfs()) meets b^d, at the same cost per
/// state. The path is the same for any number of threads.
///
/// # Errors
///
/// No solution if no goal can be reached, or the bound of `budget` that ran out. The path is replayed
/// in `forward`, and invalid input means that `backward` offered a move that undoes none. A move
/// that `backward` lacks cannot be noticed, and may hide the shortest path.
///
/// # Examples
///
/// ```
/// use coin_search::{Budget, Space, bidirectional};
///
/// /// Moves by any of these amounts.
/// struct Steps([i64; 2]);
///
/// impl Space for Steps {
///     type State = i64;
///
///     fn successors(&self, place: &i64, visit: impl FnMut(i64)) {
///         self.0.iter().map(|step| place + step).for_each(visit);
///     }
/// }
///
/// let path = bidirectional(&Steps([3, 5]), &Steps([-3, -5]), 0, [11], &Budget::default())?;
/// assert_eq!(path.states(), [0, 3, 6, 11]);
/// # Ok::<(), coin_search::Error>(())
/// ```
pub fn bidirectional<S: Space>(
    forward: &S,
    backward: &impl Space<State = S::State>,
    start: S::State,
    goals: impl IntoIterator<Item = S::State>,
    budget: &Budget,
) -> Result<Path<S::State>, Error> {
    run(forward, backward, start, goals, &Meter::new(budget), |_| ())
}

/// `inspect` sees the forward and the backward wave once they have met.
pub(crate) fn run<S: Space>(
    forward: &S,
    backward: &impl Space<State = S::State>,
    start: S::State,
    goals: impl IntoIterator<Item = S::State>,
    meter: &Meter<'_>,
    inspect: impl FnOnce([&Wave<S::State>; 2]),
) -> Result<Path<S::State>, Error> {
    let mut ahead = Wave::new(forward, [start], Statistics::default(), meter)?;
    let mut behind = Wave::new(backward, goals, ahead.statistics(), meter)?;
    let start = ahead.frontier()[0];
    let mut meeting = behind.find(ahead.state(start)).map(|goal| (start, goal));
    loop {
        let statistics = ahead.statistics().plus(behind.statistics());
        if let Some((from_start, from_goal)) = meeting {
            let mut states = ahead.trace(from_start);
            states.reverse();
            let met_at = states.len() - 1;
            states.extend(behind.trace(from_goal).into_iter().skip(1));
            replay(forward, &states, met_at, || meter.check(statistics))?;
            inspect([&ahead, &behind]);
            return Ok(Path::of_steps(states, statistics));
        }
        if ahead.frontier().is_empty() || behind.frontier().is_empty() {
            return Err(no_path(statistics));
        }
        meeting = if ahead.frontier().len() <= behind.frontier().len() {
            let touches = |state: &S::State| behind.find(state).is_some();
            let met = ahead.advance(forward, touches, behind.statistics(), meter)?;
            met.and_then(|id| Some((id, behind.find(ahead.state(id))?)))
        } else {
            let touches = |state: &S::State| ahead.find(state).is_some();
            let met = behind.advance(backward, touches, ahead.statistics(), meter)?;
            met.and_then(|id| Some((ahead.find(behind.state(id))?, id)))
        };
    }
}

/// Checks the moves from state `first` on, which only the backward space has vouched for.
fn replay<S: Space>(
    forward: &S,
    states: &[S::State],
    first: usize,
    check_budget: impl Fn() -> Result<(), Error>,
) -> Result<(), Error> {
    for (index, pair) in states.windows(2).enumerate().skip(first) {
        check_budget()?;
        let mut is_legal = false;
        forward.successors(&pair[0], |successor| is_legal |= successor == pair[1]);
        if !is_legal {
            let message = format!(
                "the move at index {index} of the path comes from the backward space, and the \
                 forward space lacks it; make the successors of one the predecessors of the other"
            );
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
    }
    Ok(())
}
