//! A space from a closure, with no trait to implement.

use std::fmt;
use std::hash::Hash;

use crate::space::{Space, WeightedSpace};

/// The space whose moves a closure lists.
///
/// If it gives states, this is a [`Space`]. If it gives pairs of a state and the cost of the move,
/// this is a [`WeightedSpace`].
///
/// # Examples
///
/// ```
/// use coin_search::{Budget, bfs, from_fn};
///
/// let knight = from_fn(|&(x, y): &(i32, i32)| {
///     [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
///         .map(|(right, up)| (x + right, y + up))
/// });
/// let path = bfs(&knight, (1, 1), |&square| square == (4, 6), &Budget::default())?;
/// assert_eq!(path.length(), 4);
/// # Ok::<(), coin_search::Error>(())
/// ```
pub fn from_fn<S, I: IntoIterator, F: Fn(&S) -> I>(successors: F) -> FromFn<S, F> {
    FromFn { successors, owned_bytes: None }
}

/// What [`from_fn`] returns.
#[derive(Clone)]
pub struct FromFn<S, F> {
    successors: F,
    owned_bytes: Option<fn(&S) -> usize>,
}

impl<S, F> FromFn<S, F> {
    /// Tells the memory bound what a state owns on the heap, as [`Space::owned_bytes`] does.
    #[must_use]
    pub fn with_owned_bytes(self, owned_bytes: fn(&S) -> usize) -> Self {
        Self { owned_bytes: Some(owned_bytes), ..self }
    }

    #[inline]
    fn bytes_of(&self, state: &S) -> usize {
        self.owned_bytes.map_or(0, |owned_bytes| owned_bytes(state))
    }
}

impl<S, F> fmt::Debug for FromFn<S, F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("FromFn").finish_non_exhaustive()
    }
}

impl<S, I, F> Space for FromFn<S, F>
where
    S: Clone + Eq + Hash + Send + Sync,
    I: IntoIterator<Item = S>,
    F: Fn(&S) -> I + Sync,
{
    type State = S;

    #[inline]
    fn successors(&self, state: &S, visit: impl FnMut(S)) {
        (self.successors)(state).into_iter().for_each(visit);
    }

    fn owned_bytes(&self, state: &S) -> usize {
        self.bytes_of(state)
    }
}

impl<S, I, F> WeightedSpace for FromFn<S, F>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = (S, u64)>,
    F: Fn(&S) -> I,
{
    type State = S;

    #[inline]
    fn successors(&self, state: &S, mut visit: impl FnMut(S, u64)) {
        (self.successors)(state).into_iter().for_each(|(next, cost)| visit(next, cost));
    }

    fn owned_bytes(&self, state: &S) -> usize {
        self.bytes_of(state)
    }
}
