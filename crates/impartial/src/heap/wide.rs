//! Grundy values of subtraction games whose sets are too large to list: long ranges, and series
//! such as the squares.
//!
//! From one heap to the next, each range gains one value and loses one. So a count of each value
//! within reach gives the next in time proportional to the number of ranges, whatever their length.

use std::collections::BTreeSet;

use coin_core::{Budget, Error};

use super::takes::Interval;
use super::{HeapGame, Period, Rules, prove};
use crate::fault;
use crate::meter::{Meter, list_bytes, reserve, table_length};

/// A Grundy sequence that grows on demand, until its period is proved.
#[derive(Debug, Default)]
pub(crate) struct Wide {
    values: Vec<u32>,
    period: Option<Period>,
    /// With ranges, how many moves reach each value. With a series, the last heap that reached it.
    tallies: Vec<u32>,
    /// With ranges, the values whose count is 0.
    unreached: BTreeSet<u32>,
    /// With a series, its members up to the present heap.
    takes: Vec<u32>,
    next_proof: usize,
}

impl Wide {
    pub(super) fn period(&self) -> Option<Period> {
        self.period
    }

    pub(super) fn get(&self, heap: u64) -> u32 {
        self.values[self.period.map_or(heap, |period| period.reduce(heap)) as usize]
    }

    /// Computes values until that of `heap` is among them, or the period is proved.
    pub(super) fn cover(
        &mut self,
        game: &HeapGame,
        heap: u64,
        budget: &Budget,
    ) -> Result<(), Error> {
        // No period can be proved before the largest take.
        table_length::<u32>(heap.min(game.largest_take().unwrap_or(u64::MAX)), budget)?;
        let mut meter = Meter::new(budget, "heaps");
        while self.period.is_none() && self.values.len() as u64 <= heap {
            let known = self.values.len();
            if known == u32::MAX as usize {
                return Err(fault::overflow(format!("no period shows in the first {known} heaps")));
            }
            if known == self.next_proof {
                let more = 64 + known / 8;
                meter.check(known, self.bytes() + 4 * more)?;
                reserve(&mut self.values, more)?;
                self.period = prove(game, &self.values);
                self.next_proof += more;
            }
            let work = match game.rules() {
                Rules::Ranges(ranges) => 16 * ranges.len(),
                _ => self.takes.len(),
            };
            meter.step(work, known, || self.bytes())?;
            let value = match game.rules() {
                Rules::Ranges(ranges) => self.next_in_ranges(ranges),
                Rules::Series(series) if series.contains(known as u64) => {
                    self.takes.push(known as u32);
                    self.next_in_series()
                }
                _ => self.next_in_series(),
            };
            if value as usize == self.tallies.len() {
                self.tallies.push(0);
                self.unreached.insert(value);
            }
            self.values.push(value);
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        let lists = list_bytes(&self.tallies) + list_bytes(&self.takes);
        4 * self.values.capacity() + lists + 12 * self.unreached.len()
    }

    fn next_in_ranges(&mut self, ranges: &[Interval]) -> u32 {
        let heap = self.values.len() as u64;
        for range in ranges.iter().take_while(|range| range.least <= heap) {
            let gained = self.values[(heap - range.least) as usize];
            self.tallies[gained as usize] += 1;
            if self.tallies[gained as usize] == 1 {
                self.unreached.remove(&gained);
            }
            if heap > range.most {
                let lost = self.values[(heap - range.most - 1) as usize];
                self.tallies[lost as usize] -= 1;
                self.unreached.extend((self.tallies[lost as usize] == 0).then_some(lost));
            }
        }
        self.unreached.first().copied().unwrap_or(self.tallies.len() as u32)
    }

    fn next_in_series(&mut self) -> u32 {
        let heap = self.values.len();
        for &take in &self.takes {
            self.tallies[self.values[heap - take as usize] as usize] = heap as u32;
        }
        self.tallies.iter().take_while(|&&reached| reached as usize == heap).count() as u32
    }
}
