//! Tests of `coin-core` through its public names.

mod decimals;
mod instances;
mod pairs;
mod plans;
mod verifier;
mod words;
