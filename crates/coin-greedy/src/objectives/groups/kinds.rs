//! Sets of seats as one number. Seats with the same surplus are alike, so a set is a count of each
//! kind, in a field with a guard bit above it.

/// The seats that have one surplus.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub(super) surplus: i64,
    pub(super) seats: usize,
}

pub(super) type Set = u128;

pub(super) struct Fields<'a> {
    pub(super) kinds: &'a [Kind],
    /// Where each kind's field starts, and then where the last one ends.
    starts: Vec<u32>,
    kind_at: [usize; Set::BITS as usize],
    guards: Set,
    ones: Set,
    pub(super) everyone: Set,
}

impl<'a> Fields<'a> {
    /// `None` if the kinds do not fit.
    pub(super) fn new(kinds: &'a [Kind]) -> Option<Self> {
        let kind_at = [0; Set::BITS as usize];
        let mut fields = Self { kinds, starts: vec![0], kind_at, guards: 0, ones: 0, everyone: 0 };
        for (index, kind) in kinds.iter().enumerate() {
            let start = fields.starts[index];
            let guard = start + kind.seats.ilog2() + 1;
            fields.kind_at.get_mut(start as usize..=guard as usize)?.fill(index);
            fields.guards |= 1 << guard;
            fields.ones |= 1 << start;
            fields.everyone |= (kind.seats as Set) << start;
            fields.starts.push(guard + 1);
        }
        Some(fields)
    }

    /// The set of one seat.
    #[inline]
    pub(super) fn one(&self, kind: usize) -> Set {
        1 << self.starts[kind]
    }

    #[inline]
    pub(super) fn count(&self, set: Set, kind: usize) -> usize {
        let width = self.starts[kind + 1] - self.starts[kind];
        ((set >> self.starts[kind]) as u64 & ((1 << width) - 1)) as usize
    }

    /// A field that has to borrow clears its guard.
    #[inline]
    pub(super) fn contains(&self, whole: Set, part: Set) -> bool {
        ((whole | self.guards) - part) & self.guards == self.guards
    }

    /// The guard of each kind that `set` has.
    #[inline]
    pub(super) fn present(&self, set: Set) -> Set {
        ((set | self.guards) - self.ones) & self.guards
    }

    /// The kind whose field holds the highest bit.
    #[inline]
    pub(super) fn last_kind(&self, bits: Set) -> Option<usize> {
        bits.checked_ilog2().map(|bit| self.kind_at[bit as usize])
    }

    /// The kind of each seat in `set`.
    pub(super) fn members(&self, set: Set) -> Vec<usize> {
        let repeated = |kind| std::iter::repeat_n(kind, self.count(set, kind));
        (0..self.kinds.len()).flat_map(repeated).collect()
    }
}
