//! Holds a search to its budget.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use coin_core::internal::count;
use coin_core::{Budget, Error, ErrorKind, Progress};

use crate::Statistics;
use crate::visited::MOST_STATES;

/// How much a thread may collect between two looks at the budget.
pub(crate) const BYTES_PER_CHECK: usize = 256 << 10;

/// Keeps one batch so far below 2^32 successors that it cannot use up the names of states.
const MOST_BATCH_BYTES: u64 = 16 << 30;

pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    most_states: Option<u64>,
    /// Why the successors now being made are no longer wanted.
    failure: OnceLock<Error>,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget) -> Self {
        Self { budget, most_states: None, failure: OnceLock::new() }
    }

    /// Tells progress reports how many states there are, if that is known.
    pub(crate) fn with_most_states(self, most_states: Option<u64>) -> Self {
        Self { most_states, ..self }
    }

    pub(crate) fn memory(&self) -> usize {
        self.budget.max_memory().try_into().unwrap_or(usize::MAX)
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    /// Reports progress, and fails if any bound is reached.
    pub(crate) fn check(&self, so_far: Statistics) -> Result<(), Error> {
        let progress = Progress::new("states", so_far.states).with_depth(so_far.depth);
        let progress = self.most_states.map_or(progress, |most| progress.with_total(most));
        self.budget.check_memory(so_far.bytes, progress)?;
        self.budget.check(progress)
    }

    /// Whether a hashed search may collect `more` bytes of successors. If not, the reason is kept.
    pub(crate) fn admits(&self, so_far: Statistics, more: usize) -> bool {
        let outcome = if so_far.states > MOST_STATES || more as u64 > MOST_BATCH_BYTES {
            let Statistics { states, depth, .. } = so_far;
            let message = format!("the hash table is full after {states} states, at depth {depth}");
            Err(Error::new(ErrorKind::MemoryLimit, message))
        } else {
            self.check(so_far.with_more_bytes(more))
        };
        outcome.map_err(|error| self.failure.get_or_init(|| error)).is_ok()
    }

    /// Fails if anything was not [admitted](Self::admits).
    #[inline]
    pub(crate) fn settle(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |error| Err(error.clone()))
    }

    /// The room left for collecting successors in a hashed search.
    pub(crate) fn allowance(&self, so_far: Statistics) -> Allowance<'_> {
        Allowance { meter: self, so_far, spent: AtomicUsize::new(0) }
    }
}

/// Memory that several threads draw on. Whether it runs out depends only on the sum drawn.
pub(crate) struct Allowance<'a> {
    meter: &'a Meter<'a>,
    so_far: Statistics,
    spent: AtomicUsize,
}

impl Allowance<'_> {
    pub(crate) fn tab(&self) -> Tab<'_> {
        Tab { allowance: self, unpaid: 0, is_closed: self.meter.has_failed() }
    }

    /// The bytes drawn by all the tabs, or the reason why they were closed.
    pub(crate) fn settle(self) -> Result<usize, Error> {
        self.meter.settle().map(|()| self.spent.into_inner())
    }

    #[cold]
    fn pay(&self, bytes: usize) {
        let spent = self.spent.fetch_add(bytes, Relaxed) + bytes;
        self.meter.admits(self.so_far, spent);
    }
}

/// One thread's share of an [`Allowance`], paid now and then and when dropped.
pub(crate) struct Tab<'a> {
    allowance: &'a Allowance<'a>,
    unpaid: usize,
    is_closed: bool,
}

impl Tab<'_> {
    /// Whether `bytes` more may be taken.
    #[inline]
    pub(crate) fn charge(&mut self, bytes: usize) -> bool {
        self.unpaid += bytes;
        if self.unpaid >= BYTES_PER_CHECK {
            self.pay();
        }
        !self.is_closed
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed
    }

    #[inline]
    fn pay(&mut self) {
        let unpaid = std::mem::take(&mut self.unpaid);
        if !self.is_closed {
            self.allowance.pay(unpaid);
            self.is_closed = self.allowance.meter.has_failed();
        }
    }
}

impl Drop for Tab<'_> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.pay();
        }
    }
}

pub(crate) fn no_path(searched: Statistics) -> Error {
    let states = count(searched.states, "state");
    let message = format!(
        "no sequence of moves leads to the goal; the search ran out of moves after {states}"
    );
    Error::new(ErrorKind::NoSolution, message)
}
