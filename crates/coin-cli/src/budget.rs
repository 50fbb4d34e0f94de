//! `--max-memory`, `--timeout`, and the progress bar.

use std::io::{self, IsTerminal};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use coin_core::{Budget, Progress, Proof, Words};
use coin_job::{Bounds, Job, parse_seconds, parse_size};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::instance::overlay;

/// Work that ends sooner than this shows no bar.
const QUIET_START: Duration = Duration::from_millis(400);

#[derive(clap::Args, Default)]
pub(crate) struct BudgetArgs {
    /// The most memory a solver may take, such as 64M or 2G [default: 2G, or half of what is free
    /// if that is less]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = "Bounds")]
    #[arg(hide_short_help = true)]
    max_memory: Option<u64>,

    /// Give up on a case after this many seconds; reading and writing do not count
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Bounds")]
    #[arg(hide_short_help = true)]
    timeout: Option<Duration>,
}

impl BudgetArgs {
    /// Bounds the time unless the user has.
    pub(crate) fn set_default_timeout(&mut self, timeout: Duration) {
        self.timeout.get_or_insert(timeout);
    }

    pub(crate) fn fill(&self, job: &mut Job) {
        overlay!(self => job.bounds; timeout, max_memory);
    }

    /// Runs `work` on a fresh clock, with a progress bar that is gone when this returns.
    pub(crate) fn run<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        with_progress(Bounds { timeout: self.timeout, max_memory: self.max_memory }.start(), work)
    }
}

pub(crate) fn with_progress<T>(budget: Budget, work: impl FnOnce(&Budget) -> T) -> T {
    static IS_TERMINAL: OnceLock<bool> = OnceLock::new();
    if !IS_TERMINAL.get_or_init(|| io::stderr().is_terminal()) {
        return work(&budget);
    }
    let (bar, began) = (Arc::new(OnceLock::new()), Instant::now());
    let shown = Arc::clone(&bar);
    let result = work(&budget.with_progress(move |progress| {
        if began.elapsed() > QUIET_START {
            draw(shown.get_or_init(|| new_bar(progress, began)), progress);
        }
    }));
    bar.get().inspect(|bar| bar.finish_and_clear());
    result
}

fn new_bar(progress: Progress, began: Instant) -> ProgressBar {
    let template = match progress.total() {
        Some(_) => "[{bar:30}] {msg} ({elapsed})",
        None => "{spinner} {msg} ({elapsed})",
    };
    let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
    ProgressBar::no_length().with_style(style.progress_chars("=> ")).with_elapsed(began.elapsed())
}

fn draw(bar: &ProgressBar, progress: Progress) {
    let depth = progress.depth().map(|depth| format!(", depth {depth}")).unwrap_or_default();
    bar.set_message(match progress.best() {
        Some((cost, Proof::Bound(bound))) => {
            format!("cost {cost}, {}", coin_io::describe_gap(cost, bound, &Words::default()))
        }
        _ => format!("{} {}{depth}", HumanCount(progress.done()), progress.unit()),
    });
    bar.update(|state| {
        state.set_len(progress.total().unwrap_or(u64::MAX));
        state.set_pos(progress.done());
    });
}
