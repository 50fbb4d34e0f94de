//! The sets of seats that add up to 0, smallest first.
//!
//! They are found by meeting in the middle (Horowitz and Sahni, 1974): the kinds are parted in two
//! halves, and a set is a set from each whose sums cancel. For n seats that takes about 2^(n/2).

use std::ops::Range;

use coin_core::{Budget, Error, Progress};
use rayon::slice::ParallelSliceMut;

use super::kinds::{Fields, Set};

const SETS_PER_CHECK: usize = 1 << 16;

/// A set that adds up to 0, and the number of its seats.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) set: Set,
    pub(super) size: usize,
}

struct Half {
    kinds: Range<usize>,
    /// The sums of the second half are negated, so that sets which cancel have equal ones.
    sign: i64,
    /// For each size, the sets of that size in the order of their sums.
    layers: Vec<Vec<(i64, Set)>>,
}

pub(super) struct Catalogue<'a> {
    fields: &'a Fields<'a>,
    halves: [Half; 2],
    pub(super) groups: Vec<Group>,
    /// Every group of up to this many seats is listed.
    pub(super) largest: usize,
    sets: usize,
}

impl<'a> Catalogue<'a> {
    pub(super) fn new(fields: &'a Fields<'a>) -> Self {
        let bits = |kinds: Range<usize>| -> u32 {
            kinds.map(|kind| (fields.kinds[kind].seats as u64 + 1).pow(2).ilog2()).sum()
        };
        let end = fields.kinds.len();
        let middle =
            (0..end).find(|&middle| bits(0..middle) >= bits(middle..end)).unwrap_or(end / 2);
        let half = |kinds, sign| Half { kinds, sign, layers: vec![vec![(0, 0)]] };
        let halves = [half(0..middle, 1), half(middle..end, -1)];
        Self { fields, halves, groups: Vec::new(), largest: 0, sets: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.sets * size_of::<(i64, Set)>() + 2 * self.groups.len() * size_of::<Group>()
    }

    /// Adds the groups of the next size.
    pub(super) fn extend(&mut self, budget: &Budget) -> Result<(), Error> {
        self.add_layer(0, budget)?;
        self.add_layer(1, budget)?;
        let (size, known) = (self.largest + 1, self.groups.len());
        let same_sum = |one: &(i64, Set), other: &(i64, Set)| one.0 == other.0;
        for (ours, theirs) in self.halves[0].layers.iter().zip(self.halves[1].layers.iter().rev()) {
            if ours.is_empty() || theirs.is_empty() {
                continue;
            }
            self.check(0, budget)?;
            let mut runs = theirs.chunk_by(same_sum).peekable();
            for &(sum, set) in ours {
                while runs.next_if(|run| run[0].0 < sum).is_some() {}
                for &(_, other) in
                    runs.peek().filter(|run| run[0].0 == sum).map_or(&[][..], |run| run)
                {
                    self.groups.push(Group { set: set + other, size });
                    if self.groups.len().is_multiple_of(SETS_PER_CHECK) {
                        self.check(0, budget)?;
                    }
                }
            }
        }
        // Groups that share their last kind come together, so the search is soon done with it.
        self.groups[known..].par_sort_unstable_by_key(|group| std::cmp::Reverse(group.set));
        self.largest = size;
        Ok(())
    }

    /// Each set grows by a seat of its last kind or a later one, so each is made once.
    fn add_layer(&mut self, side: usize, budget: &Budget) -> Result<(), Error> {
        let (fields, half) = (self.fields, &self.halves[side]);
        let smaller = &half.layers[self.largest];
        let further_kinds = |set: Set| {
            let last = fields.last_kind(set).unwrap_or(half.kinds.start);
            let is_used_up = |kind: usize| fields.count(set, kind) == fields.kinds[kind].seats;
            last + usize::from(set != 0 && is_used_up(last))..half.kinds.end
        };
        let sets: usize = smaller.iter().map(|&(_, set)| further_kinds(set).len()).sum();
        self.check(sets, budget)?;
        let mut layer = Vec::with_capacity(sets);
        for some in smaller.chunks(SETS_PER_CHECK) {
            self.check(sets, budget)?;
            for &(sum, set) in some {
                let with = |kind: usize| {
                    (sum + half.sign * fields.kinds[kind].surplus, set + fields.one(kind))
                };
                layer.extend(further_kinds(set).map(with));
            }
        }
        self.sort(&mut layer, budget)?;
        self.halves[side].layers.push(layer);
        self.sets += sets;
        Ok(())
    }

    /// Sorts in pieces, to look at the budget between them.
    fn sort(&self, sets: &mut [(i64, Set)], budget: &Budget) -> Result<(), Error> {
        self.check(0, budget)?;
        if sets.len() <= SETS_PER_CHECK {
            sets.sort_unstable_by_key(|&(sum, _)| sum);
            return Ok(());
        }
        let (lower, _, upper) = sets.select_nth_unstable_by_key(sets.len() / 2, |&(sum, _)| sum);
        let (lower, upper) = rayon::join(|| self.sort(lower, budget), || self.sort(upper, budget));
        lower.and(upper)
    }

    fn check(&self, more_sets: usize, budget: &Budget) -> Result<(), Error> {
        let bytes = self.bytes().saturating_add(more_sets.saturating_mul(size_of::<(i64, Set)>()));
        budget.check_memory(bytes as u64, self.progress(0))?;
        budget.check(self.progress(0))
    }

    /// The sets made here, and `tried` more.
    pub(super) fn progress(&self, tried: u64) -> Progress {
        Progress::new("sets of seats", self.sets as u64 + tried)
    }
}
