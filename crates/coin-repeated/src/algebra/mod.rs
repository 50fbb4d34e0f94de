//! Exact linear algebra, and exact answers to "for which x between 0 and 1 is this polynomial at
//! most 0?".

mod factors;
mod gcd;
mod linear;
mod modular;
mod polynomial;
mod root;
mod series;
mod solution;

pub(crate) use linear::{Quotients, SparseRow, solve};
pub(crate) use polynomial::Polynomial;
pub(crate) use root::Root;
pub(crate) use series::Series;
pub(crate) use solution::{Gaps, Span, where_none_is_positive};
