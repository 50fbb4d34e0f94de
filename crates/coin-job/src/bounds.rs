//! Bounds on memory and time, as people type them and as the machine sets them.

use std::sync::OnceLock;
use std::time::Duration;

use coin_core::Budget;

/// The search for the fewest transfers can run for ever in little memory.
pub const TRANSFERS_TIMEOUT: Duration = Duration::from_secs(30);

/// The libraries' default, or half of what is free if that is less.
pub fn default_max_memory() -> u64 {
    Budget::default().max_memory().min(half_of_free_memory())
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

/// Reads a size such as `64M` or `2G`. The error is the mend.
pub fn parse_size(text: &str) -> Result<u64, &'static str> {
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

/// Reads a number of seconds. The error is the mend.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().trim_end_matches('s').parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("give a number of seconds, such as 30 or 0.5")
}
