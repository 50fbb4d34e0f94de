//! The pool of threads, of as many as can be started.

use std::sync::mpsc::{Sender, channel};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::failure::Failure;

/// Starts up to `wanted` threads; by default, one for each core. With none, this one does the work.
pub(crate) fn start(wanted: Option<usize>) -> Result<(), Failure> {
    let preset = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok().filter(|&n| n > 0);
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    // The global pool gets only one try, so its threads are secured first.
    let wanted = wanted.or_else(preset).unwrap_or_else(cores);
    let mut idle: Vec<_> = (0..wanted).map_while(|_| idle_thread()).collect();
    let pool = match idle.len() {
        0 => ThreadPoolBuilder::new().num_threads(1).use_current_thread(),
        threads => ThreadPoolBuilder::new().num_threads(threads),
    };
    let hand_over = |worker| {
        let sent = idle.pop().and_then(|thread| thread.send(worker).ok());
        sent.ok_or_else(|| std::io::Error::other("a thread was lost"))
    };
    match pool.spawn_handler(hand_over).build_global() {
        // Parsing a very long list among the arguments has started the usual pool.
        Err(error) if std::error::Error::source(&error).is_none() => Ok(()),
        built => built.map_err(Failure::internal),
    }
}

fn idle_thread() -> Option<Sender<ThreadBuilder>> {
    let (sender, work) = channel();
    std::thread::Builder::new().spawn(move || work.recv().map(ThreadBuilder::run)).ok()?;
    Some(sender)
}
