//! A*: expands the state whose moves so far, plus an estimate of the moves to come, are fewest.
//!
//! If the estimate is never too high, some state of a shortest path always waits with a sum of at
//! most that path's length, so no goal is taken by a longer one (Hart, Nilsson and Raphael, 1968).

use coin_core::{Budget, Error};

use crate::best_first;
use crate::meter::Meter;
use crate::outcome::Path;
use crate::queue::ByEstimate;
use crate::space::{Space, WeightedSpace};

/// Finds a shortest path from `start` to a state that satisfies `is_goal`, guided by `estimate`.
///
/// `estimate` must never exceed the true number of moves to a goal. It need not be consistent: a
/// state is expanded again when a shorter way to it turns up. Among equal sums the deepest state
/// goes first, so an exact estimate walks straight to the goal.
///
/// It runs on one thread. Each state reached takes about 1¼ times its size plus 60 bytes, and
/// time logarithmic in the number waiting.
///
/// # Errors
///
/// No solution if no goal can be reached, or the bound of `budget` that ran out.
///
/// # Examples
///
/// ```
/// use coin_search::{Budget, Space, astar};
///
/// /// Step left or right.
/// struct Line;
///
/// impl Space for Line {
///     type State = i64;
///
///     fn successors(&self, place: &i64, visit: impl FnMut(i64)) {
///         [place - 1, place + 1].into_iter().for_each(visit);
///     }
/// }
///
/// let path = astar(&Line, 0, |&place| place == 9, |place| place.abs_diff(9), &Budget::default())?;
/// assert_eq!((path.length(), path.statistics().state_count()), (9, 11));
/// # Ok::<(), coin_search::Error>(())
/// ```
pub fn astar<S: Space>(
    space: &S,
    start: S::State,
    is_goal: impl FnMut(&S::State) -> bool,
    estimate: impl FnMut(&S::State) -> u64,
    budget: &Budget,
) -> Result<Path<S::State>, Error> {
    weighted_astar(&UnitCosts(space), start, is_goal, estimate, budget)
}

/// Finds a cheapest path from `start` to a state that satisfies `is_goal`, guided by `estimate`.
///
/// This is [`astar`] for moves that have costs, and it is as exact: `estimate` must never exceed the
/// true cost to a goal, and need not be consistent. Moves may cost 0.
///
/// # Errors
///
/// As for [`dijkstra`](crate::dijkstra()).
///
/// # Examples
///
/// ```
/// use coin_search::{Budget, from_fn, weighted_astar};
///
/// // A step costs 2, and a leap of five costs 7.
/// let line = from_fn(|&place: &i64| [(place - 1, 2), (place + 1, 2), (place + 5, 7)]);
/// let at_least = |place: &i64| place.abs_diff(14) * 7 / 5;
/// let path = weighted_astar(&line, 0, |&place| place == 14, at_least, &Budget::default())?;
/// assert_eq!(path.cost(), 22);
/// # Ok::<(), coin_search::Error>(())
/// ```
pub fn weighted_astar<S: WeightedSpace>(
    space: &S,
    start: S::State,
    is_goal: impl FnMut(&S::State) -> bool,
    estimate: impl FnMut(&S::State) -> u64,
    budget: &Budget,
) -> Result<Path<S::State>, Error> {
    best_first::run(space, start, is_goal, ByEstimate::new(estimate), &Meter::new(budget))
}

struct UnitCosts<'a, S>(&'a S);

impl<S: Space> WeightedSpace for UnitCosts<'_, S> {
    type State = S::State;

    #[inline]
    fn successors(&self, state: &S::State, mut visit: impl FnMut(S::State, u64)) {
        self.0.successors(state, |successor| visit(successor, 1));
    }

    fn owned_bytes(&self, state: &S::State) -> usize {
        self.0.owned_bytes(state)
    }
}
