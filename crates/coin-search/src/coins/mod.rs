//! Search over coin positions, where a move passes one coin over one link.
//!
//! Any topology, goal and capacities will do, one-way links included. Search refuses debts, and
//! limits below the number of coins. Only Dijkstra's method and A* take links whose costs differ.
//!
//! There are C(m + n − 1, m) positions of m coins on n seats. When a few bits for each fit the
//! memory bound, they are kept as bitmaps. Otherwise, and for those two, folding and capacities below m,
//! only the positions reached are stored, hashed. Which of several shortest paths is found may
//! therefore depend on the memory bound, but never on the threads.

mod dense;
mod estimate;
mod hashed;
mod model;
mod neighbours;
mod options;
mod packing;
mod sharings;
mod solution;
mod symmetry;
mod trace;
mod weights;

use coin_core::{Budget, Error, ErrorKind, Instance};

use self::dense::Dense;
use self::model::Model;
pub use self::options::{Method, Options};
use self::packing::with_words;
use self::solution::Found;
pub use self::solution::Solution;
use self::symmetry::Symmetries;
pub use self::trace::{Side, Trace};
use crate::{Count, Layers, Statistics};

/// Finds a cheapest sequence of one-coin moves to the goal.
///
/// Time and memory grow with the number of positions reached; see [`Method`].
///
/// # Errors
///
/// [`ErrorKind::Unsupported`] for limits, debts, unequal costs under a method that counts moves,
/// or costs too large to add up in 64 bits; [`ErrorKind::NoSolution`] if the
/// goal cannot be reached, or the bound of `budget` that ran out.
///
/// # Examples
///
/// ```
/// use coin_core::{Budget, Instance, Topology};
/// use coin_search::coins::{self, Method, Options};
///
/// let instance = Instance::new(Topology::ring(4)?, vec![4, 0, 2, 2])?;
/// let options = Options::default().with_method(Method::Bfs);
/// let solution = coins::solve(&instance, &options, &Budget::default())?;
/// assert_eq!(solution.plan().cost(), 2);
/// assert!(solution.positions().eq([[4, 0, 2, 2], [3, 1, 2, 2], [2, 2, 2, 2]]));
/// # Ok::<(), coin_core::Error>(())
/// ```
pub fn solve<'a>(
    instance: &'a Instance<'a>,
    options: &Options,
    budget: &Budget,
) -> Result<Solution<'a>, Error> {
    model::check_supported(instance, options.method.weighs_moves())?;
    if instance.is_goal(instance.holdings()) {
        let statistics = Statistics { states: 1, depth: 0, bytes: 0 };
        return Solution::new(instance, Trace::default(), statistics);
    }
    let (model, method) = (&Model::new(instance, budget)?, options.method);
    let symmetries = match options.folding {
        true => Symmetries::of(instance.topology(), model, budget)?,
        false => Symmetries::none(),
    };
    let fitting = Dense::for_path(model, method, budget).filter(|_| symmetries.is_empty());
    let Found { steps, sides, statistics } = by_best_table(
        fitting,
        |dense| dense.solve(method),
        |budget| with_words!(model, hashed::solve(model, method, &symmetries, budget)),
        budget,
    )?;
    let moves = steps.into_iter().map(|step| model.transfer(step)).collect();
    Solution::new(instance, Trace { sides, moves }, statistics)
}

/// Visits every position that can be reached, whatever the goal, and counts them by distance.
///
/// As bitmaps, this takes a little over three bits a position.
///
/// # Errors
///
/// [`ErrorKind::Unsupported`] as for [`solve`], or the bound of `budget` that ran out.
///
/// # Examples
///
/// ```
/// use coin_core::{Budget, Instance, Topology};
///
/// let instance = Instance::new(Topology::ring(3)?, vec![3, 0, 0])?;
/// assert_eq!(coin_search::coins::sweep(&instance, &Budget::default())?.sizes(), [1, 2, 3, 4]);
/// # Ok::<(), coin_core::Error>(())
/// ```
pub fn sweep(instance: &Instance<'_>, budget: &Budget) -> Result<Layers, Error> {
    model::check_supported(instance, false)?;
    let model = &Model::new(instance, budget)?;
    by_best_table(
        Dense::for_sweep(model, budget),
        |dense| dense.sweep(),
        |budget| with_words!(model, hashed::sweep(model, budget)),
        budget,
    )
}

/// Counts the distinct shortest sequences of positions from the start to the goal, exactly.
///
/// Two links between the same seats give one sequence, not two. The count is 0 if the goal cannot
/// be reached. This is a breadth-first search, then a pass over the positions on the sequences.
///
/// # Errors
///
/// [`ErrorKind::Unsupported`] as for [`solve`], or the bound of `budget` that ran out.
///
/// # Examples
///
/// ```
/// use coin_core::{Budget, Instance, Topology};
///
/// let instance = Instance::new(Topology::ring(3)?, vec![90, 0, 0])?;
/// let count = coin_search::coins::count_shortest(&instance, &Budget::default())?;
/// assert_eq!(count.to_string(), "118264581564861424");
/// # Ok::<(), coin_core::Error>(())
/// ```
pub fn count_shortest(instance: &Instance<'_>, budget: &Budget) -> Result<Count, Error> {
    model::check_supported(instance, false)?;
    if instance.is_goal(instance.holdings()) {
        return Ok(Count(1_u8.into()));
    }
    let model = &Model::new(instance, budget)?;
    by_best_table(
        Dense::for_path(model, Method::Bfs, budget),
        |dense| dense.count_shortest(),
        |budget| with_words!(model, hashed::count_shortest(model, budget)),
        budget,
    )
}

/// Bitmaps cost the same however few positions are reached, so hashing gets a first try, for as
/// long as it can be expected to be the quicker.
fn by_best_table<T>(
    fitting: Option<Dense<'_>>,
    by_bitmaps: impl FnOnce(Dense<'_>) -> Result<T, Error>,
    by_hashing: impl FnOnce(&Budget) -> Result<T, Error>,
    budget: &Budget,
) -> Result<T, Error> {
    let Some(dense) = fitting else { return by_hashing(budget) };
    let trial = budget.clone().with_max_memory(dense.trial_bytes().min(budget.max_memory()));
    match by_hashing(&trial) {
        Err(error) if error.kind() == ErrorKind::MemoryLimit => by_bitmaps(dense),
        outcome => outcome,
    }
}
