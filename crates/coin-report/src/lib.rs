//! Rebalancing plans as pictures, web pages and workbooks.
//!
//! [`write_svg`] draws one plan. A `Report` collects any number of solutions, and needs the cargo
//! feature `reports`, which is on by default. A user's text stays text in every format.

// What only reports use of the pictures is idle without them.
#![cfg_attr(not(feature = "reports"), allow(dead_code, unused_imports))]

mod caption;
mod lettering;
mod numbers;
mod picture;
#[cfg(feature = "reports")]
mod report;

/// The plans and solutions of this crate's signatures, so that one dependency is enough.
pub use {coin_core, coin_solve};

pub use self::caption::Caption;
pub use self::picture::{write_captioned_svg, write_svg};
#[cfg(feature = "reports")]
pub use self::report::{Report, ReportFormat};
