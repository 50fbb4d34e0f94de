//! The tables of a report.

pub(super) mod help;
pub(super) mod packing;
pub(super) mod plan;
