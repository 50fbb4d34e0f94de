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
    pub(crate) fn share(&self) -> Share<'_> {
        Share { allowance: self, unreported: 0, must_stop: self.meter.has_failed() }
    }

    /// The bytes drawn by all the shares, or the reason why they had to stop.
    pub(crate) fn settle(self) -> Result<usize, Error> {
        self.meter.settle().map(|()| self.spent.into_inner())
    }

    #[cold]
    fn report(&self, bytes: usize) {
        let spent = self.spent.fetch_add(bytes, Relaxed) + bytes;
        self.meter.admits(self.so_far, spent);
    }
}

/// One thread's use of an [`Allowance`]. It reports in large pieces and when dropped, so that threads
/// seldom touch the shared counter.
pub(crate) struct Share<'a> {
    allowance: &'a Allowance<'a>,
    unreported: usize,
    must_stop: bool,
}

impl Share<'_> {
    /// Whether `bytes` more may be taken.
    #[inline]
    pub(crate) fn charge(&mut self, bytes: usize) -> bool {
        self.unreported += bytes;
        if self.unreported >= BYTES_PER_CHECK {
            self.report();
        }
        !self.must_stop
    }

    pub(crate) fn must_stop(&self) -> bool {
        self.must_stop
    }

    #[inline]
    fn report(&mut self) {
        let unreported = std::mem::take(&mut self.unreported);
        if !self.must_stop {
            self.allowance.report(unreported);
            self.must_stop = self.allowance.meter.has_failed();
        }
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.report();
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
