//! The types that costs may have.

/// Whether the total is to be as small or as large as it can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    /// The least total. Minus infinity is refused.
    Minimize,
    /// The greatest total. Either infinity forbids a pair.
    Maximize,
}

impl Sense {
    /// The factor that turns the problem into one of the least total.
    pub(crate) fn sign(self) -> f64 {
        if self == Self::Minimize { 1.0 } else { -1.0 }
    }
}

/// `f64` and `f32`, whose totals and prices are `f64`; or `i64` and `i32`, whose are `i128`.
pub trait Cost: Sealed<Self::Total> {
    /// The type of a total and of a price.
    type Total: Copy + Send;
}

mod sealed {
    pub trait Sealed<Total>: Copy + Default + Send + Sync {
        const IS_WHOLE: bool;

        /// Whole numbers stop at ±2^50.
        fn float(self) -> f64;
        fn whole(self) -> i128;
        fn total_of_float(value: f64) -> Total;
        fn total_of_whole(value: i128) -> Total;

        /// The same entries, if they need no conversion.
        fn as_floats(_: &[Self]) -> Option<&[f64]> {
            None
        }
    }
}
pub(crate) use sealed::Sealed;

macro_rules! costs {
    ($($cost:ty => $total:ty, $is_whole:literal, $float:expr $(, $as_floats:item)?;)*) => {$(
        impl Cost for $cost {
            type Total = $total;
        }

        impl Sealed<$total> for $cost {
            const IS_WHOLE: bool = $is_whole;

            #[inline(always)]
            fn float(self) -> f64 {
                $float(self)
            }

            fn whole(self) -> i128 {
                self as i128
            }

            #[inline(always)]
            fn total_of_float(value: f64) -> $total {
                // Whole numbers fit 64 bits here, which converts far more quickly.
                if $is_whole { value as i64 as $total } else { value as $total }
            }

            fn total_of_whole(value: i128) -> $total {
                value as $total
            }

            $($as_floats)?
        }
    )*};
}

costs! {
    f64 => f64, false, f64::from, fn as_floats(all: &[f64]) -> Option<&[f64]> { Some(all) };
    f32 => f64, false, f64::from;
    i32 => i128, true, f64::from;
    i64 => i128, true, clamped;
}

/// Adds the number into a float's last bits, since few processors convert vectors of `i64`.
#[inline(always)]
fn clamped(cost: i64) -> f64 {
    const CARRIER: f64 = (3_u64 << 51) as f64;
    f64::from_bits(CARRIER.to_bits().wrapping_add_signed(cost.clamp(-1 << 50, 1 << 50))) - CARRIER
}
