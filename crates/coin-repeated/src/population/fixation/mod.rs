//! The chance that one passer takes over.

mod chain;
mod counted;
mod gmres;
#[cfg(test)]
mod tests;

use std::f64::consts::LN_10;
use std::fmt;

pub(super) use chain::on_graph;
pub(super) use counted::{on_complete, on_ring};

/// From here down, a logarithm in a float no longer fixes nine digits of the chance.
const LEAST_SPELLED: f64 = -100_000.0;

/// The chance that one passer takes over, to a relative 10^-9. In a large population it may be
/// far too small for a float, so its logarithm is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fixation {
    ln: f64,
}

impl Fixation {
    /// The chance as a float; below 10^-308 it loses digits, and then is 0.
    pub fn chance(&self) -> f64 {
        self.ln.exp()
    }

    /// The logarithm of the chance to base 10.
    pub fn log10(&self) -> f64 {
        self.ln / LN_10
    }
}

impl fmt::Display for Fixation {
    /// Writes a number such as `0.0625` or `3.1e-5000`, rounded to 12 digits or to the format's
    /// precision. Below 10^-100000 no digit is sure, and it writes `0`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (log, places) = (self.log10(), f.precision().unwrap_or(12).max(1) - 1);
        let rounded = |value: f64| format!("{value:.places$e}").parse().unwrap_or(value);
        match log {
            -5.0.. => write!(f, "{}", rounded(self.chance())),
            LEAST_SPELLED.. => {
                write!(f, "{}e{}", rounded(10_f64.powf(log - log.floor())), log.floor())
            }
            _ => f.write_str("0"),
        }
    }
}
