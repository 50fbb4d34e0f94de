//! Running work off the interpreter's thread, which stays free to notice Ctrl-C.

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::process;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use coin_core::{Budget, Error};
use coin_job::{Bounds, catch_panic};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::failure::{Failure, internal};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// As much as a main thread usually has.
const STACK_SIZE: usize = 8 << 20;

/// A pool that no call is using, with the process that it belongs to and the threads that were asked
/// for. Each call has a pool to itself, so one that was given up holds up no other.
static IDLE: Mutex<Option<(Owner, ThreadPool)>> = Mutex::new(None);

type Owner = (u32, Option<usize>);

/// Tells the work that nobody waits for it any more.
#[derive(Clone, Default)]
pub(crate) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub(crate) fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn cancels(&self, budget: Budget) -> Budget {
        let interrupt = self.clone();
        budget.with_cancel(move || interrupt.is_set())
    }

    /// An output that fails once the work is given up.
    pub(crate) fn guarding<'w>(&'w self, out: &'w mut dyn Write) -> impl Write + 'w {
        Guarded(self, out)
    }
}

struct Guarded<'w>(&'w Interrupt, &'w mut dyn Write);

impl Write for Guarded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.is_set() { Err(io::Error::other("interrupted")) } else { self.1.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}

/// Runs `work` on so many threads, with the interpreter's lock released. On a signal this returns at
/// once, and the work ends at its next look at the interrupt.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: Option<usize>,
    work: impl FnOnce(&Interrupt) -> Result<T, Failure> + Send + 'static,
) -> PyResult<T> {
    let (owner, interrupt, (sender, mut results)) =
        ((process::id(), threads), Interrupt::default(), channel());
    let (pool, shared) = (take_pool(owner)?, interrupt.clone());
    pool.spawn(move || drop(sender.send(catch_panic(|| work(&shared)))));
    let result = wait(py, &mut results, &interrupt)?;
    *IDLE.lock().unwrap_or_else(PoisonError::into_inner) = Some((owner, pool));
    result.map_err(|failure| failure.raised(py))
}

/// The bounds of a call that has no tables.
pub(crate) struct Limits {
    /// `None` if the call gave none.
    bounds: Option<Bounds>,
    threads: Option<usize>,
}

impl Limits {
    /// From a Python `Job`.
    pub(crate) fn of(job: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let Some(job) = job else { return Ok(Self { bounds: None, threads: None }) };
        let options: String = job.call_method0("encoded")?.extract()?;
        let keys = serde_json::from_str(&options).map_err(|error| internal(&error.to_string()))?;
        let given =
            coin_job::Job::of(&keys).map_err(|error| Failure::from(error).raised(job.py()))?;
        Ok(Self { bounds: Some(given.bounds), threads: given.threads })
    }

    /// As [`run`], for work that borrows its input, so that a signal waits for its next look at the
    /// budget. Work that `is_small` needs no threads, and runs at once on this one.
    pub(crate) fn run<T: Send>(
        self,
        py: Python<'_>,
        is_small: bool,
        work: impl FnOnce(&Budget) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        if is_small {
            let result = work(&self.bounds.map_or_else(Budget::default, Bounds::start));
            return result.map_err(|error| Failure::from(error).raised(py));
        }
        self.run_in_parts(py, |budget, _| work(budget), |()| Ok(()))
    }

    /// The same for work that hands over parts as it goes. `receive` takes them on this thread.
    pub(crate) fn run_in_parts<T: Send, P: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Budget, &dyn Fn(P)) -> Result<T, Error> + Send,
        mut receive: impl FnMut(P) -> PyResult<()>,
    ) -> PyResult<T> {
        let (owner, interrupt) = ((process::id(), self.threads), Interrupt::default());
        let (pool, (sender, mut news)) = (take_pool(owner)?, channel());
        let budget = interrupt.cancels(self.bounds.unwrap_or_default().start());
        let result = pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                let hand_over = |part| drop(sender.send(Ok(Continue(part))));
                drop(sender.send(catch_panic(|| Break(work(&budget, &hand_over)))));
            });
            loop {
                match wait(py, &mut news, &interrupt)? {
                    Break(result) => return result.map_err(|it| Failure::from(it).raised(py)),
                    Continue(part) => {
                        receive(part)
                            .and_then(|()| py.check_signals())
                            .inspect_err(|_| interrupt.set())?;
                    }
                }
            }
        });
        *IDLE.lock().unwrap_or_else(PoisonError::into_inner) = Some((owner, pool));
        result
    }
}

/// Waits without the interpreter's lock, and sets the interrupt on a signal.
fn wait<T: Send>(
    py: Python<'_>,
    results: &mut Receiver<Result<T, String>>,
    interrupt: &Interrupt,
) -> PyResult<T> {
    loop {
        let waiting = &mut *results;
        match py.detach(move || waiting.recv_timeout(SIGNAL_INTERVAL)) {
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| interrupt.set())?;
            }
            outcome => {
                let outcome = outcome.unwrap_or_else(|gone| Err(gone.to_string()));
                return outcome.map_err(|cause| internal(&cause));
            }
        }
    }
}

/// Does now what a first call would do under a lock. A child that was forked meanwhile would wait
/// for that lock for ever.
pub(crate) fn prepare_for_forks(py: Python<'_>) {
    drop(PyArray1::<f64>::zeros(py, 0, false).readonly());
    drop(py.import("gc"));
    drop(Bounds::default().untimed());
}

fn take_pool(owner: Owner) -> PyResult<ThreadPool> {
    match IDLE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        Some((idle, pool)) if idle == owner => return Ok(pool),
        // A forked child has none of its parent's threads, so it must not wait for them.
        Some(((parent, _), pool)) if parent != owner.0 => std::mem::forget(pool),
        _ => {}
    }
    let pool = ThreadPoolBuilder::new().num_threads(owner.1.unwrap_or(0)).stack_size(STACK_SIZE);
    pool.build().map_err(|error| {
        PyRuntimeError::new_err(format!("no thread could be started: {error}; try threads=1"))
    })
}
