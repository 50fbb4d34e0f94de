//! Dijkstra's method: states are expanded in the order of their cost, so the first goal taken is a
//! cheapest one.

use coin_core::{Budget, Error};

use crate::best_first;
use crate::meter::Meter;
use crate::outcome::Path;
use crate::queue::ByCost;
use crate::space::WeightedSpace;

/// Finds a cheapest path from `start` to a state that satisfies `is_goal`. Moves may cost 0.
///
/// It runs on one thread, in time linear in the moves out of the states that are cheaper than the
/// goal. Each state reached takes about 1¼ times its size plus 35 bytes, and 24 more while it waits.
///
/// # Errors
///
/// No solution if no goal can be reached, overflow if none can for less than 2^64, or the bound of
/// `budget` that ran out.
///
/// # Examples
///
/// ```
/// use coin_search::{Budget, dijkstra, from_fn};
///
/// // Adding one costs 1, and doubling costs 3.
/// let calculator = from_fn(|&shown: &u32| [(shown + 1, 1), (shown * 2, 3)]);
/// let path = dijkstra(&calculator, 1, |&shown| shown == 10, &Budget::default())?;
/// assert_eq!((path.states(), path.cost()), (&[1, 2, 3, 4, 5, 10][..], 7));
/// # Ok::<(), coin_search::Error>(())
/// ```
pub fn dijkstra<S: WeightedSpace>(
    space: &S,
    start: S::State,
    is_goal: impl FnMut(&S::State) -> bool,
    budget: &Budget,
) -> Result<Path<S::State>, Error> {
    best_first::run(space, start, is_goal, ByCost::new(), &Meter::new(budget))
}
