//! The integer widths that the simplex runs in. The narrowest that is safe is the fastest.

use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

pub(crate) trait Word:
    Copy
    + 'static
    + Ord
    + Send
    + Sync
    + Into<i128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
{
    const ZERO: Self;
    const MIN: Self;
    const MAX: Self;
    /// The room of an unlimited lane. Real flows stay below [`Self::FLOW_BOUND`].
    const ENDLESS: Self;
    /// A quarter of [`Self::ENDLESS`], so that unlimited room less any flow stays above it.
    const FLOW_BOUND: Self;

    /// Drops the high bits of a value that is known to fit.
    fn narrow(value: i128) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const ZERO: Self = 0;
            const MIN: Self = Self::MIN;
            const MAX: Self = Self::MAX;
            const ENDLESS: Self = 1 << (Self::BITS - 2);
            const FLOW_BOUND: Self = Self::ENDLESS / 4;

            #[inline]
            fn narrow(value: i128) -> Self {
                value as Self
            }

            #[inline]
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline]
            fn wrapping_sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )*};
}

words!(i32, i64, i128);
