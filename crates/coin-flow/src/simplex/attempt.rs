//! A run of the simplex that can pause, in whichever integer widths its graph needs.

use coin_core::Error;

use super::{End, Meter, Scale, Simplex, Start};
use crate::graph::{Graph, ResidualArc};

/// The work between two looks at the budget.
const WORK_PER_CHECK: u64 = 1 << 16;

/// Why the pivots stopped for good.
pub(super) enum Stop {
    Optimal,
    Endless(Vec<ResidualArc>),
    /// The cycles grew longer than the start allows.
    GaveUp,
}

/// A [`Simplex`] of any widths.
pub(super) trait Pivots: Send {
    /// Pivots until the work reaches `until`. Where it pauses changes no later pivot.
    fn advance(&mut self, until: u64) -> Option<Stop>;
    fn work(&self) -> u64;
    fn steps(&self) -> u64;
    fn end(self: Box<Self>) -> End;
}

enum Stage<'a> {
    Waiting(Box<dyn FnOnce() -> Box<dyn Pivots + 'a> + Send + 'a>),
    Running(Box<dyn Pivots + 'a>),
    Optimal(Box<dyn Pivots + 'a>),
    Endless(Vec<ResidualArc>),
    GaveUp,
}

pub(crate) struct Attempt<'a> {
    stage: Stage<'a>,
    work: u64,
    /// The pivots that no meter has counted yet.
    uncounted: u64,
}

impl<'a> Attempt<'a> {
    /// Takes no time or memory until it first advances.
    pub(crate) fn new(
        graph: &'a dyn Graph,
        scale: Scale,
        start: impl FnOnce() -> Start + Send + 'a,
    ) -> Self {
        let stage = Stage::Waiting(Box::new(move || narrowest(graph, scale, start())));
        Self { stage, work: 0, uncounted: 0 }
    }

    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Waiting(_) | Stage::Running(_))
    }

    pub(crate) fn has_ended(&self) -> bool {
        matches!(self.stage, Stage::Optimal(_) | Stage::Endless(_))
    }

    /// Goes on until the work reaches `until`.
    pub(crate) fn advance(&mut self, until: u64) {
        let mut simplex = match std::mem::replace(&mut self.stage, Stage::GaveUp) {
            Stage::Waiting(begin) => begin(),
            Stage::Running(simplex) => simplex,
            over => return self.stage = over,
        };
        let before = simplex.steps();
        let stop = simplex.advance(until);
        self.work = simplex.work();
        self.uncounted += simplex.steps() - before;
        self.stage = match stop {
            None => Stage::Running(simplex),
            Some(Stop::Optimal) => Stage::Optimal(simplex),
            Some(Stop::Endless(cycle)) => Stage::Endless(cycle),
            Some(Stop::GaveUp) => Stage::GaveUp,
        };
    }

    /// The end, for a start that never gives up.
    pub(crate) fn finish(self, meter: &mut Meter<'_>) -> Result<End, Error> {
        Ok(self.finish_within(u64::MAX, meter)?.expect("a run with no limit has an end"))
    }

    /// Goes on until the work passes `quota`, and tells the meter.
    pub(crate) fn run(&mut self, quota: u64, meter: &mut Meter<'_>) -> Result<(), Error> {
        meter.check()?;
        while self.is_running() && self.work <= quota {
            let before = self.work;
            self.advance(before + WORK_PER_CHECK);
            meter.count_steps(std::mem::take(&mut self.uncounted))?;
            meter.spend(self.work - before)?;
        }
        Ok(())
    }

    /// The end, if all the work up to it is within `quota`.
    pub(crate) fn finish_within(
        mut self,
        quota: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<End>, Error> {
        self.run(quota, meter)?;
        Ok(match self.stage {
            _ if self.work > quota => None,
            Stage::Optimal(simplex) => Some(simplex.end()),
            Stage::Endless(cycle) => Some(End::Endless(cycle)),
            _ => None,
        })
    }
}

fn narrowest<'a>(graph: &'a dyn Graph, scale: Scale, start: Start) -> Box<dyn Pivots + 'a> {
    let scale = scale.widened_for(&start);
    if scale.fits::<i32>() {
        Box::new(Simplex::<i32, i32>::new(graph, scale, start))
    } else if !scale.fits::<i64>() {
        Box::new(Simplex::<i128, i128>::new(graph, scale, start))
    } else if scale.prices_fit::<i32>() {
        Box::new(Simplex::<i32, i64>::new(graph, scale, start))
    } else {
        Box::new(Simplex::<i64, i64>::new(graph, scale, start))
    }
}
