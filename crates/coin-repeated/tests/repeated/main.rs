//! Tests of the public interface, against textbook values and independent solvers.

mod automata;
mod equilibria;
mod numbers;
mod pact;
mod payoffs;
mod populations;
mod reference;

use std::fmt::Debug;
use std::str::FromStr;

fn read<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}
