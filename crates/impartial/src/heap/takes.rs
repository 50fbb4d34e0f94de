//! Subtraction sets as ranges, and the formula for a single range.

use std::ops::RangeInclusive;

use coin_core::Error;

use crate::fault;

/// The shortest run of numbers that is shown as a range.
const SHOWN_AS_RANGE: u64 = 10;

/// Take from `least` to `most` coins.
///
/// Heap n has the value ⌊(n mod (least + most)) / least⌋: its moves reach every remainder but those
/// within `least` of its own. Nim is the widest such game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Interval {
    pub(crate) least: u64,
    pub(crate) most: u64,
}

impl Interval {
    pub(crate) const NIM: Self = Self { least: 1, most: u64::MAX };

    /// The length of the pattern of values, unless no heap is that large.
    pub(super) fn cycle(self) -> Option<u64> {
        self.least.checked_add(self.most)
    }

    fn remainder(self, heap: u64) -> u64 {
        self.cycle().map_or(heap, |cycle| heap % cycle)
    }

    pub(crate) fn value(self, heap: u64) -> u64 {
        self.remainder(heap) / self.least
    }

    /// The heaps with this value that one move can leave, largest first.
    pub(crate) fn leaving(self, heap: u64, value: u64) -> impl Iterator<Item = u64> {
        let [heap, least, most, start] =
            [heap, self.least, self.most, heap - self.remainder(heap)].map(i128::from);
        let first = i128::from(value).saturating_mul(least).min(least + most);
        let end = (first + least).min(least + most);
        [start, start - least - most].into_iter().flat_map(move |start| {
            let lowest = (start + first).max(heap - most).max(0);
            (lowest..(start + end).min(heap - least + 1)).rev().map(|left| left as u64)
        })
    }
}

/// The same numbers as ascending intervals with gaps between them.
pub(super) fn merged(takes: impl IntoIterator<Item = RangeInclusive<u64>>) -> Vec<Interval> {
    let interval =
        |range: RangeInclusive<u64>| Interval { least: *range.start(), most: *range.end() };
    let mut intervals: Vec<Interval> = takes.into_iter().map(interval).collect();
    intervals.sort_unstable();
    intervals.dedup_by(|next, kept| {
        let touches = next.least <= kept.most.saturating_add(1);
        if touches {
            kept.most = kept.most.max(next.most);
        }
        touches
    });
    intervals
}

pub(super) fn check(range: &RangeInclusive<u64>) -> Result<(), Error> {
    let (least, most) = (range.start(), range.end());
    match least {
        0 => Err(fault::invalid(
            "taking 0 coins would let the game go on for ever: remove 0 from the list",
        )),
        _ if least > most => Err(fault::invalid(format!(
            "the range {least}..{most} is empty: write the smaller number first"
        ))),
        _ => Ok(()),
    }
}

/// The numbers, with long runs as ranges such as `1..50`.
pub(super) fn shown(intervals: &[Interval]) -> Vec<String> {
    let show = |&Interval { least, most }: &Interval| match most - least + 1 {
        ..SHOWN_AS_RANGE => (least..=most).map(|take| take.to_string()).collect(),
        _ => vec![format!("{least}..{most}")],
    };
    intervals.iter().flat_map(show).collect()
}
