//! When does passing coins pay, round after round?
//!
//! In a single round it pays to keep them. When the next round counts too, weighted by a discount
//! factor, cooperation can hold. This crate says exactly when, in three models:
//!
//! - [`Pair`]: two neighbours with noise, who play a memory-one [`Strategy`] or any [`Automaton`].
//!   Payoffs, equilibria, best deviations and the sets of discount factors are found in exact
//!   arithmetic.
//! - [`Population`]: passers and keepers on any graph, who copy their fitter neighbours. It gives
//!   the ratio of benefit to cost from which passing spreads, and the chance that it takes over.
//! - [`Pact`]: seats with changing fortunes that agree to even them out by a cheapest plan, on any
//!   topology. Each seat has a critical discount factor, from which on it keeps its word.
//!
//! ```
//! use coin_repeated::{Pair, Strategy};
//!
//! let pair = Pair::new("5,3,1,0".parse()?);
//! let grim: Strategy = "grim".parse()?;
//! assert_eq!(pair.nash_range(&grim).to_string(), "[1/2, 1)");
//!
//! let reply = pair.nash_deviation(&grim, &"0.4".parse()?).expect("too impatient for grim");
//! assert_eq!(format!("{} gains {}", reply.strategy(), reply.gain()), "always-keep gains 2/5");
//! # Ok::<(), coin_repeated::Error>(())
//! ```

mod algebra;
mod fraction;
mod pact;
mod pair;
mod population;

/// The instances and plans of this crate's signatures, so that one dependency is enough.
pub use coin_core;
pub use coin_core::{Budget, Error, ErrorKind, Progress};
pub use fraction::Fraction;
pub use pact::{Assessment, Exponent, Pact, Stake};
pub use pair::{
    Automaton, BestReply, Deviation, Discount, DiscountSet, Endpoint, Horizon, Interval, Lapse,
    OneShot, Pair, Payoffs, Ranges, Reply, Situation, Standing, State, Strategy, Study, Verdict,
};
pub use population::{Donation, Evolution, Fixation, Population};

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}
