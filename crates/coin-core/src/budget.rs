//! Bounds on memory and time, cancellation and progress.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::{Decimal, Error, ErrorKind, Proof};

const DEFAULT_MAX_MEMORY: u64 = 2 << 30;

/// How far a piece of work has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    unit: &'static str,
    done: u64,
    total: Option<u64>,
    depth: Option<u64>,
    best: Option<(Decimal, Proof)>,
}

impl Progress {
    /// `done` things finished, where `unit` is their plural name, such as `"states"`.
    pub fn new(unit: &'static str, done: u64) -> Self {
        Self { unit, done, total: None, depth: None, best: None }
    }

    /// Adds the most that there can be to do.
    #[must_use]
    pub fn with_total(self, total: u64) -> Self {
        Self { total: Some(total), ..self }
    }

    /// Adds the depth that a search has reached.
    #[must_use]
    pub fn with_depth(self, depth: u64) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Adds the cost of the best plan so far, and what is known of it.
    #[must_use]
    pub fn with_best(self, cost: Decimal, proof: Proof) -> Self {
        Self { best: Some((cost, proof)), ..self }
    }

    /// The cost of the best plan so far and what is known of it, if the work improves a plan.
    pub fn best(&self) -> Option<(Decimal, Proof)> {
        self.best
    }

    /// The plural name of what is counted.
    pub fn unit(&self) -> &'static str {
        self.unit
    }

    /// How many are finished.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The most that there can be to do, if known.
    pub fn total(&self) -> Option<u64> {
        self.total
    }

    /// The depth reached, if the work is a search.
    pub fn depth(&self) -> Option<u64> {
        self.depth
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.done, self.unit)?;
        self.depth.map_or(Ok(()), |depth| write!(f, ", at depth {depth}"))
    }
}

/// What a solver may spend. The default allows 2 GiB and any amount of time.
///
/// ```
/// use coin_core::{Budget, ErrorKind, Progress};
///
/// let budget = Budget::default().with_max_memory(64 << 20);
/// let error = budget.check_memory(1 << 30, Progress::new("states", 500)).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::MemoryLimit);
/// ```
#[derive(Clone)]
pub struct Budget {
    max_memory: u64,
    timeout: Option<(Instant, Duration)>,
    cancel: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { max_memory: DEFAULT_MAX_MEMORY, timeout: None, cancel: None, progress: None }
    }
}

impl Budget {
    /// Bounds the bytes that a solver's own tables may take.
    #[must_use]
    pub fn with_max_memory(self, bytes: u64) -> Self {
        Self { max_memory: bytes, ..self }
    }

    /// Bounds the time. The clock starts now, and clones share it.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some((Instant::now(), timeout)), ..self }
    }

    /// Stops the work once `cancel` returns true. It is polled often, from any thread.
    #[must_use]
    pub fn with_cancel(self, cancel: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { cancel: Some(Arc::new(cancel)), ..self }
    }

    /// Tells `report` how far the work has got. It is called often, from any thread.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// The memory bound, in bytes.
    pub fn max_memory(&self) -> u64 {
        self.max_memory
    }

    /// The time until the bound is reached, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.timeout.map(|(start, timeout)| timeout.saturating_sub(start.elapsed()))
    }

    /// Reports progress, and fails if time is up or the work is cancelled.
    ///
    /// This reads the clock, so a solver calls it about once a millisecond, not once a step.
    pub fn check(&self, progress: Progress) -> Result<(), Error> {
        if let Some(report) = &self.progress {
            report(progress);
        }
        if self.cancel.as_ref().is_some_and(|cancel| cancel()) {
            return Err(stopped(ErrorKind::Cancelled, "the work was cancelled".into(), progress));
        }
        match self.timeout {
            Some((start, timeout)) if start.elapsed() >= timeout => {
                let cause = format!("the time bound of {} s was reached", timeout.as_secs_f64());
                Err(stopped(ErrorKind::TimeLimit, cause, progress))
            }
            _ => Ok(()),
        }
    }

    /// Fails if holding `bytes` in all would pass the memory bound. Call it before allocating.
    pub fn check_memory(&self, bytes: u64, progress: Progress) -> Result<(), Error> {
        if bytes <= self.max_memory {
            return Ok(());
        }
        let cause = format!("the memory bound of {} was reached", size(self.max_memory));
        Err(stopped(ErrorKind::MemoryLimit, cause, progress))
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("max_memory", &self.max_memory)
            .field("timeout", &self.timeout.map(|(_, timeout)| timeout))
            .finish_non_exhaustive()
    }
}

fn stopped(kind: ErrorKind, cause: String, progress: Progress) -> Error {
    Error::new(kind, format!("{cause} after {progress}")).after(progress)
}

/// The size in the largest unit that states it exactly.
fn size(bytes: u64) -> String {
    [(30, "GiB"), (20, "MiB"), (10, "KiB")]
        .into_iter()
        .find(|&(shift, _)| bytes > 0 && bytes.trailing_zeros() >= shift)
        .map_or(format!("{bytes} bytes"), |(shift, unit)| format!("{} {unit}", bytes >> shift))
}
