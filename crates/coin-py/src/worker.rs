//! Running work off the interpreter's thread, which stays free to notice Ctrl-C.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use coin_core::Budget;
use coin_job::catch_panic;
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
    let owner = (std::process::id(), threads);
    let (pool, interrupt, (sender, mut results)) =
        (take_pool(owner)?, Interrupt::default(), channel());
    let shared = interrupt.clone();
    pool.spawn(move || drop(sender.send(catch_panic(|| work(&shared)))));
    let outcome = loop {
        let waiting = &mut results;
        match py.detach(move || waiting.recv_timeout(SIGNAL_INTERVAL)) {
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| interrupt.0.store(true, Ordering::Relaxed))?;
            }
            outcome => break outcome,
        }
    };
    let result =
        outcome.unwrap_or_else(|gone| Err(gone.to_string())).map_err(|it| internal(&it))?;
    *IDLE.lock().unwrap_or_else(PoisonError::into_inner) = Some((owner, pool));
    result.map_err(|failure| failure.raised(py))
}

fn take_pool(owner: Owner) -> PyResult<ThreadPool> {
    match IDLE.lock().unwrap_or_else(PoisonError::into_inner).take() {
        Some((idle, pool)) if idle == owner => return Ok(pool),
        // A forked child has none of its parent's threads, so it must not wait for them.
        Some(((process, _), pool)) if process != owner.0 => std::mem::forget(pool),
        _ => {}
    }
    let pool = ThreadPoolBuilder::new().num_threads(owner.1.unwrap_or(0)).stack_size(STACK_SIZE);
    pool.build().map_err(|error| {
        PyRuntimeError::new_err(format!("no thread could be started: {error}; try threads=1"))
    })
}
