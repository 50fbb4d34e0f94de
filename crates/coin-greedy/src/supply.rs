//! How many coins a seat may give.

use std::ops::AddAssign;

use coin_core::Instance;
use coin_core::internal::window;

/// Stands for no highest holding: more than a seat can get, and safe to add up over all seats.
const NO_HIGHEST: i128 = 1 << 80;

/// [`Instance::surplus`] in 64 bits, which it fits with exact targets. Any sum of these fits too.
#[inline]
pub(crate) fn narrow_surplus(instance: &Instance<'_>, seat: usize) -> i64 {
    instance.surplus(seat) as i64
}

/// The range of what a seat, or a set of seats, may give. Getting is giving less than 0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Supply {
    pub(crate) least: i128,
    pub(crate) most: i128,
}

impl Supply {
    /// What keeps a seat within its range, for an instance without penalties.
    #[inline(always)]
    pub(crate) fn of(instance: &Instance<'_>, seat: usize) -> Self {
        let holding = i128::from(instance.holdings()[seat]);
        Self {
            least: holding - instance.highest(seat).map_or(NO_HIGHEST, i128::from),
            most: holding - i128::from(instance.lowest(seat)),
        }
    }

    /// The part of the range that is no further than `reach` from 0.
    #[inline(always)]
    pub(crate) fn within(self, reach: i128) -> Self {
        Self { least: self.least.max(-reach), most: self.most.min(reach) }
    }

    #[inline]
    pub(crate) fn must_give(&self) -> i128 {
        self.least.max(0)
    }

    #[inline]
    pub(crate) fn must_get(&self) -> i128 {
        (-self.most).max(0)
    }
}

impl AddAssign for Supply {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.least += other.least;
        self.most += other.most;
    }
}

/// What giving costs a seat: nothing within `free`, and a price a coin from there to `allowed`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub(crate) allowed: Supply,
    pub(crate) free: Supply,
    /// For each coin given beyond `free.most`.
    pub(crate) shortage: u64,
    /// For each coin by which it gives less than `free.least`.
    pub(crate) excess: u64,
}

impl Terms {
    #[inline(always)]
    pub(crate) fn of(instance: &Instance<'_>, seat: usize) -> Self {
        if !instance.has_penalties() {
            let free = Supply::of(instance, seat);
            return Self { allowed: free, free, shortage: 0, excess: 0 };
        }
        let own = window(instance, seat);
        let supply = |low: i64, high: Option<i64>| Supply {
            least: i128::from(own.start) - high.map_or(NO_HIGHEST, i128::from),
            most: i128::from(own.start) - i128::from(low),
        };
        // At a price of 0 the cost stays flat, so the free range reaches as far as the allowed one.
        let low = if own.shortage == 0 { own.least } else { own.low };
        let high = if own.excess == 0 { own.most } else { own.high };
        let (allowed, free) = (supply(own.least, own.most), supply(low, high));
        Self { allowed, free, shortage: own.shortage, excess: own.excess }
    }

    /// What giving one more than `given` adds to the cost, if it is allowed.
    #[inline]
    pub(crate) fn next_given(&self, given: i128) -> Option<i128> {
        (given < self.allowed.most).then(|| self.slope_after(given))
    }

    /// What giving one fewer than `given` adds to the cost, if it is allowed.
    #[inline]
    pub(crate) fn next_kept(&self, given: i128) -> Option<i128> {
        (given > self.allowed.least).then(|| -self.slope_after(given - 1))
    }

    /// The cost of giving so much, modulo 2^128.
    #[inline]
    pub(crate) fn cost_of(&self, given: i128) -> i128 {
        let beyond = given - given.clamp(self.free.least, self.free.most);
        beyond.abs().wrapping_mul(if beyond > 0 { self.shortage } else { self.excess }.into())
    }

    #[inline]
    fn slope_after(&self, given: i128) -> i128 {
        match given {
            _ if given < self.free.least => -i128::from(self.excess),
            _ if given < self.free.most => 0,
            _ => self.shortage.into(),
        }
    }
}
