//! How far a stage of the work has got: by counted steps, or by the clock if that is further.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub(crate) work: u64,
    clock: Option<(Instant, Duration)>,
}

impl Pace {
    /// A stage that starts now, and ends after `work` steps or when the `time` is up.
    pub(crate) fn new(work: f64, time: Option<Duration>) -> Self {
        Self { work: (work as u64).max(1), clock: time.map(|time| (Instant::now(), time)) }
    }

    /// A stage within this one, which may take a `share` of the time that is left.
    pub(crate) fn part(&self, work: f64, share: f64) -> Self {
        let left = |(start, time): (Instant, Duration)| time.saturating_sub(start.elapsed());
        Self::new(work, self.clock.map(|clock| left(clock).mul_f64(share)))
    }

    /// From 0 to 1, after `done` steps.
    pub(crate) fn fraction(&self, done: u64) -> f64 {
        let by_time = |(start, time): (Instant, Duration)| start.elapsed().div_duration_f64(time);
        let by_work = done as f64 / self.work as f64;
        // The first 5% of the time is ignored, so that a slow start does not change the plan.
        let by_time = self.clock.map_or(0.0, |clock| (by_time(clock) - 0.05) / 0.95);
        by_work.max(by_time).min(1.0)
    }

    pub(crate) fn is_over(&self, done: u64) -> bool {
        self.fraction(done) >= 1.0
    }
}
