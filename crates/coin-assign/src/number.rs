//! The two kinds of arithmetic. Floats are quick, and exact for whole numbers below 2^53.

use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use fearless_simd::{Simd, f64x8, prelude::*};

pub(crate) trait Number:
    Copy
    + Send
    + Sync
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + AddAssign
{
    const ZERO: Self;
    /// Above every cost, price and distance.
    const INFINITY: Self;

    fn from_float(value: f64) -> Self;
    fn to_float(self) -> f64;
    /// What rounding may have added to a sum of this size.
    fn noise(self) -> Self;
    /// At most 96 bits, which sort as a number that is not negative does.
    fn rank(self) -> u128;

    /// A bit for each of eight columns whose cost plus price is at most `limit`.
    #[inline(always)]
    fn within(_: impl Simd, [costs, prices]: [&[Self; 8]; 2], limit: Self) -> u32 {
        (0..8).map(|place| u32::from(costs[place] + prices[place] <= limit) << place).sum()
    }

    /// One instruction, which `f64::min` is not, because it minds NaN.
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        if self > other { self } else { other }
    }
}

impl Number for f64 {
    const ZERO: Self = 0.0;
    const INFINITY: Self = Self::INFINITY;

    #[inline(always)]
    fn from_float(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn to_float(self) -> f64 {
        self
    }

    #[inline(always)]
    fn within(simd: impl Simd, [costs, prices]: [&[Self; 8]; 2], limit: Self) -> u32 {
        let values = f64x8::load_array_ref(simd, costs) + f64x8::load_array_ref(simd, prices);
        values.simd_le(limit).to_bitmask() as u32
    }

    #[inline(always)]
    fn noise(self) -> Self {
        self.abs() * (64.0 * Self::EPSILON)
    }

    #[inline(always)]
    fn rank(self) -> u128 {
        self.abs().to_bits().into()
    }
}

impl Number for i128 {
    const ZERO: Self = 0;
    const INFINITY: Self = 1 << 120;

    fn from_float(value: f64) -> Self {
        value as Self
    }

    fn to_float(self) -> f64 {
        self as f64
    }

    fn noise(self) -> Self {
        0
    }

    #[inline(always)]
    fn rank(self) -> u128 {
        self as u128
    }
}
