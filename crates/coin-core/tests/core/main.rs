//! Tests of `coin-core` through its public names.

mod api;
mod decimals;
mod instances;
mod pairs;
mod plans;
mod verifier;
