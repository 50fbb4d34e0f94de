//! Bounds on memory and time, as people type them and as the machine sets them.

use std::sync::OnceLock;
use std::time::Duration;

use coin_core::Budget;
use sysinfo::{
    MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System,
    get_current_pid,
};

/// The search for the fewest transfers can run for ever in little memory.
pub const TRANSFERS_TIMEOUT: Duration = Duration::from_secs(30);

/// The libraries' default, or half of what is free if that is less.
pub fn default_max_memory() -> u64 {
    Budget::default().max_memory().min(half_of_free_memory())
}

/// In whole mebibytes, and within the limit of any cgroup; unbounded where the system does not say.
fn half_of_free_memory() -> u64 {
    static HALF: OnceLock<Option<u64>> = OnceLock::new();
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
    HALF.get_or_init(read).unwrap_or(u64::MAX)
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
