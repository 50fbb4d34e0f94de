//! Bounds on memory and time, as people type them and as the machine sets them.

use std::fmt::Display;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, UNIX_EPOCH};

use coin_core::Budget;
use coin_io::spec::field;
use coin_solve::Options;
use serde::{Deserialize, Deserializer, de};
use sysinfo::{
    MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System,
    get_current_pid,
};

/// The time and the memory that a solver may take.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Bounds {
    /// For each case.
    #[serde(deserialize_with = "seconds")]
    pub timeout: Option<Duration>,
    /// In bytes. By default it is that of the libraries, or half of what is free if that is less.
    #[serde(deserialize_with = "size")]
    pub max_memory: Option<u64>,
}

impl Bounds {
    /// A budget without a clock.
    pub fn untimed(self) -> Budget {
        let default = || Budget::default().max_memory().min(half_of_free_memory());
        Budget::default().with_max_memory(self.max_memory.unwrap_or_else(default))
    }

    /// A budget for work that starts now.
    pub fn start(self) -> Budget {
        self.timeout.into_iter().fold(self.untimed(), Budget::with_timeout)
    }

    /// As solving options, which give each case a clock of its own.
    pub fn options(self) -> Options {
        self.timeout
            .into_iter()
            .fold(Options::default().with_budget(self.untimed()), Options::with_timeout)
    }
}

/// For `deserialize_with`: a number or a word that `parse` reads.
pub(crate) fn parsed<'de, D: Deserializer<'de>, T, E: Display>(
    source: D,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, D::Error> {
    let text: Option<String> = field(source)?;
    text.map(|text| parse(&text).map_err(de::Error::custom)).transpose()
}

fn seconds<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Duration>, D::Error> {
    parsed(source, parse_seconds)
}

fn size<'de, D: Deserializer<'de>>(source: D) -> Result<Option<u64>, D::Error> {
    parsed(source, parse_size)
}

/// In whole mebibytes, and within the limit of any cgroup; unbounded where the system does not say.
fn half_of_free_memory() -> u64 {
    // Reading takes longer than a small call, but a notebook lives for days. A fork cannot hold
    // atomics locked.
    static HALF: AtomicU64 = AtomicU64::new(u64::MAX);
    static READ_AT: AtomicU64 = AtomicU64::new(0);
    const FRESH_SECONDS: u64 = 60;
    let read = || {
        let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let (mut system, own) = (System::new_with_specifics(ram).ok()?, get_current_pid().ok()?);
        let bare = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, bare);
        let cgroup = system.process(own).and_then(Process::cgroup_limits);
        // The group's own figure of what is free counts the page cache as used.
        let allowed = cgroup.map_or(u64::MAX, |it| it.total_memory.saturating_sub(it.rss));
        Some(system.available_memory().min(allowed) >> 21 << 20).filter(|&half| half > 0)
    };
    let now = UNIX_EPOCH.elapsed().map_or(u64::MAX, |time| time.as_secs());
    if now.abs_diff(READ_AT.load(SeqCst)) >= FRESH_SECONDS {
        HALF.store(read().unwrap_or(u64::MAX), SeqCst);
        READ_AT.store(now, SeqCst);
    }
    HALF.load(SeqCst)
}

/// Reads a size such as `64M` or `2G`. The error says what to give instead.
pub fn parse_size(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim());
    bytes.ok().filter(|&bytes| bytes > 0).ok_or("give a positive size, such as 64M or 2G")
}

/// Reads a number of seconds. The error says what to give instead.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds, such as 30 or 0.5")
}
