//! `--max-memory`, `--timeout`, and the progress bar.

use std::io::{self, IsTerminal};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use coin_core::{Budget, Progress};
use coin_solve::Options;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const QUIET_START: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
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

    /// The bounds as solving options, which give each case a clock of its own.
    pub(crate) fn options(&self) -> Options {
        let options = Options::default().with_budget(self.untimed());
        self.timeout.into_iter().fold(options, Options::with_timeout)
    }

    fn untimed(&self) -> Budget {
        let default = Budget::default().max_memory();
        let memory = self.max_memory.unwrap_or_else(|| default.min(half_of_free_memory()));
        Budget::default().with_max_memory(memory)
    }

    /// Runs `work` on a fresh clock, with a progress bar that is gone when this returns.
    pub(crate) fn run<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        let budget = self.timeout.into_iter().fold(self.untimed(), Budget::with_timeout);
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
    bar.set_message(format!("{} {}{depth}", HumanCount(progress.done()), progress.unit()));
    bar.update(|state| {
        state.set_len(progress.total().unwrap_or(u64::MAX));
        state.set_pos(progress.done());
    });
}

/// In whole mebibytes; unbounded where the system does not say.
fn half_of_free_memory() -> u64 {
    static HALF: OnceLock<Option<u64>> = OnceLock::new();
    let read = || {
        let facts = std::fs::read_to_string("/proc/meminfo").ok()?;
        let line = facts.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
        let free = line.split_whitespace().next()?.parse::<u64>().ok()? << 10;
        let container = std::fs::read_to_string("/sys/fs/cgroup/memory.max").ok();
        let container = container.and_then(|limit| limit.trim().parse().ok());
        Some(free.min(container.unwrap_or(u64::MAX)) >> 21 << 20)
    };
    HALF.get_or_init(read).unwrap_or(u64::MAX)
}

fn parse_size(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit) {
        "" => 0,
        "K" => 10,
        "M" => 20,
        "G" => 30,
        "T" => 40,
        _ => return Err("the unit must be K, M, G or T, as in 64M"),
    };
    let bytes = number.trim().parse::<f64>().unwrap_or(0.0) * (1_u64 << shift) as f64;
    let fits = (1.0..u64::MAX as f64).contains(&bytes);
    fits.then_some(bytes as u64).ok_or("give a positive size, such as 64M or 2G")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds, such as 30 or 0.5")
}
