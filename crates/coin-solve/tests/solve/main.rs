//! The tests of `coin-solve`, as one binary.

mod door;
mod priced;
mod sample;
mod sensitivity;
