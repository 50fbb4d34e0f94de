//! One phase: load the lanes that matter, and move all excess over them.

use coin_core::Error;

use super::Scaling;
use super::refine::{EPSILON, Pause, WORK_PER_CHECK};
use super::update::Reach;
use crate::simplex::{End, Meter, Word};

/// A global update comes when relabelling has taken this many times the work of the last one.
const UPDATE_INTERVAL: u64 = 4;
/// Lanes whose reduced cost is within this many ε of 0 are always loaded.
const NEAR: i64 = 16;
/// Work grows with the range of the labels, so a first phase takes a larger ε if they pass this.
const HIGH_LABEL: i32 = 512 * EPSILON;

impl<F: Word> Scaling<'_, F> {
    /// Makes the flow ε-optimal on about `wanted` lanes or more. On the way ε may grow, up to
    /// 2^`coarsest`. It ends the run only if there is no flow.
    pub(super) fn phase(
        &mut self,
        mut wanted: u64,
        coarsest: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Option<End>, Error> {
        // Loading with no slack leaves no admissible arc, and after that they never form a cycle.
        // Loading again within the phase allows ε, so as to keep what has been done.
        let (mut setbacks, mut slack, before) = (0, 0, meter.work());
        loop {
            meter.check()?;
            self.load(wanted, slack);
            self.refine.work += 2 * self.scale.lanes + 6 * self.loaded;
            let may_grow = self.prices.epsilon_bits < coarsest;
            let reach =
                self.balance(if may_grow { HIGH_LABEL } else { i32::MAX }, slack > 0, meter)?;
            self.residual.unload();
            self.prices.absorb(&mut self.refine.labels);
            self.phase_work = meter.work() - before;
            slack = if reach.is_some() { EPSILON } else { 0 };
            match reach {
                Some(Reach::All) => return Ok(None),
                Some(Reach::TooFar) if may_grow => {
                    let gap = coarsest - self.prices.epsilon_bits;
                    self.prices.epsilon_bits += gap.saturating_sub(2).clamp(2, 6).min(gap);
                }
                Some(Reach::TooFar) | None => {}
                Some(Reach::Stuck) if self.loaded == self.scale.lanes => {
                    return Ok(Some(End::Blocked(self.update.cut_off())));
                }
                Some(Reach::Stuck) => {
                    self.favour_the_cut();
                    setbacks += 1;
                    if setbacks > 3 {
                        wanted = wanted.max(self.loaded).saturating_mul(3);
                    }
                }
            }
        }
    }

    fn load(&mut self, wanted: u64, slack: i32) {
        let sizes = self.prices.sampled_sizes(self.graph);
        let place = wanted.min(self.scale.lanes) * sizes.len() as u64 / self.scale.lanes;
        let near = self.prices.epsilon().saturating_mul(NEAR);
        let reach = sizes.get(place as usize).map_or(i64::MAX, |&size| size.max(near));
        // Leaving out a few lanes saves little, and they may be the only way for some excess.
        let are_most = sizes.get(sizes.len() * 2 / 3).is_none_or(|&size| size <= reach);
        let reach = if are_most { i64::MAX } else { reach };
        self.loaded = self.residual.load(self.graph, 2 * EPSILON, |lane| {
            let [tail, head] = lane.ends.map(|node| self.favoured[node as usize]);
            self.prices.admit(lane, slack, if tail | head { i64::MAX } else { reach })
        });
    }

    /// Looking at an arc takes about one and a half of the meter's units.
    fn report(&mut self, meter: &mut Meter<'_>) -> Result<(), Error> {
        let work = self.refine.work - std::mem::replace(&mut self.reported, self.refine.work);
        meter.spend(work + work / 2)
    }

    /// Any lane that crosses the cut has an end on its smaller side.
    fn favour_the_cut(&mut self) {
        let side = self.update.cut_off();
        let is_smaller = 2 * side.iter().filter(|&&is_inside| is_inside).count() < side.len();
        for (favoured, is_inside) in self.favoured.iter_mut().zip(side) {
            *favoured |= is_inside == is_smaller;
        }
    }

    /// Moves all excess over the loaded lanes, unless a label passes `highest`. `None` if the excess
    /// `may_circle`, and seems to.
    fn balance(
        &mut self,
        highest: i32,
        may_circle: bool,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Reach>, Error> {
        loop {
            let before = self.refine.work;
            let reach = self.update.run(&self.residual, &mut self.refine, meter)?;
            self.report(meter)?;
            if reach != Reach::All {
                return Ok(Some(reach));
            }
            if highest < i32::MAX && self.refine.labels.iter().any(|&label| label > highest) {
                return Ok(Some(Reach::TooFar));
            }
            let next_update = self.refine.work + (self.refine.work - before) * UPDATE_INTERVAL;
            let (mut pause, relabels) = (Pause::Spent, self.refine.relabels);
            while pause == Pause::Spent && self.refine.work < next_update {
                let (limit, counted) =
                    (next_update.min(self.refine.work + WORK_PER_CHECK), self.refine.relabels);
                pause = self.refine.discharge(&mut self.residual, limit);
                meter.count_steps(self.refine.relabels - counted)?;
                self.report(meter)?;
            }
            match pause {
                Pause::Balanced => return Ok(Some(Reach::All)),
                Pause::Spent if may_circle && self.refine.relabels == relabels => return Ok(None),
                _ => {}
            }
        }
    }
}
