//! What a search needs to know: the moves, and perhaps their costs.

use std::hash::Hash;

/// A set of states, and the moves between them. Every move counts as one step.
///
/// # Examples
///
/// ```
/// use coin_search::{Budget, Space, bfs};
///
/// /// Add one, or double.
/// struct Calculator;
///
/// impl Space for Calculator {
///     type State = u32;
///
///     fn successors(&self, &shown: &u32, visit: impl FnMut(u32)) {
///         [shown.checked_add(1), shown.checked_mul(2)].into_iter().flatten().for_each(visit);
///     }
/// }
///
/// let path = bfs(&Calculator, 1, |&shown| shown == 10, &Budget::default())?;
/// assert_eq!(path.states(), [1, 2, 4, 5, 10]);
/// # Ok::<(), coin_search::Error>(())
/// ```
pub trait Space: Sync {
    /// One state. A search stores each state once, so the smaller the better.
    type State: Clone + Eq + Hash + Send + Sync;

    /// Hands `visit` every state that is one move from `state`.
    ///
    /// The same state must always give the same successors in the same order, because that order
    /// decides between equally short paths. Repeats are harmless.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::State));

    /// The bytes that `state` owns on the heap. The memory bound holds only if a state that
    /// contains a `Vec`, `Box` or `String` reports it here.
    fn owned_bytes(&self, state: &Self::State) -> usize {
        let _ = state;
        0
    }
}

/// A set of states, and moves between them that each have a cost.
///
/// # Examples
///
/// ```
/// use coin_search::{Budget, WeightedSpace, dijkstra};
///
/// /// For each town, the roads out of it and their lengths.
/// struct Map(Vec<Vec<(usize, u64)>>);
///
/// impl WeightedSpace for Map {
///     type State = usize;
///
///     fn successors(&self, &town: &usize, mut visit: impl FnMut(usize, u64)) {
///         self.0[town].iter().for_each(|&(next, length)| visit(next, length));
///     }
/// }
///
/// let map = Map(vec![vec![(1, 2), (2, 9)], vec![(2, 3)], vec![]]);
/// assert_eq!(dijkstra(&map, 0, |&town| town == 2, &Budget::default())?.cost(), 5);
/// # Ok::<(), coin_search::Error>(())
/// ```
pub trait WeightedSpace {
    /// One state. A search stores each state once, so the smaller the better.
    type State: Clone + Eq + Hash;

    /// Hands `visit` every state that is one move from `state`, with the cost of that move.
    ///
    /// A cost may be 0. Their order decides between equally cheap paths, and repeats are harmless.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::State, u64));

    /// The bytes that `state` owns on the heap, as for [`Space::owned_bytes`].
    fn owned_bytes(&self, state: &Self::State) -> usize {
        let _ = state;
        0
    }
}
