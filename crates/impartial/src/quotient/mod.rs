//! Misère quotients of heap games, after Plambeck and Siegel, "Misère quotients for impartial
//! games" (2008).
//!
//! Two sums are *indistinguishable* if adding the same heaps to both always gives the same outcome.
//! The classes form a commutative monoid, the quotient, and the outcome of a sum follows from the
//! product of its heaps' elements.
//!
//! Heaps are added one at a time. A candidate for the larger quotient is verified on all sums (see
//! `transitions`). If it fails, the least sum that it gets wrong leads to a better one (see
//! `expansion`). Sums are ordered by their largest heaps first, so every move leads to a smaller one.

mod bits;
mod candidate;
mod counters;
mod expansion;
mod growth;
mod monoid;
mod presentation;
mod reduction;
mod sums;
mod transitions;

pub use growth::Quotient;
pub use presentation::Presentation;
pub use sums::Working;

/// The number of an element of a monoid; 0 is the identity.
type Element = u16;

/// The heaps of a sum, largest first, so that sums compare as these lists do.
type Sum = Vec<u32>;
