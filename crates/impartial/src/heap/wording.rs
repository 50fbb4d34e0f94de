//! The names and rules of the heap games, in words.

use std::fmt;

use super::{HeapGame, Rules, takes};
use crate::fault;

impl HeapGame {
    /// The rule as a sentence without its full stop.
    pub(crate) fn rule(&self) -> String {
        match &self.0 {
            Rules::Nim => "take any number of coins from one heap".into(),
            Rules::Divisor => "replace a heap n by n - x, where x divides n and 0 < x < n".into(),
            Rules::InnerDivisor => {
                "replace a heap n by n - x, where x divides n and 1 < x < n".into()
            }
            Rules::Subtraction(_) | Rules::Ranges(_) => {
                let takes = takes::shown(&self.subtraction_set());
                format!("take {} from one heap", fault::alternatives(&takes))
            }
            Rules::Series(series) => format!("take {} from one heap", series.member()),
            Rules::Octal(rules) => rules.in_words(),
            Rules::Split(_) => "split a heap into two unequal heaps".into(),
        }
    }
}

impl fmt::Display for HeapGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Rules::Nim => f.write_str("nim"),
            Rules::Divisor => f.write_str("divisor"),
            Rules::InnerDivisor => f.write_str("inner-divisor"),
            Rules::Subtraction(_) | Rules::Ranges(_) => {
                write!(f, "subtract:{}", takes::shown(&self.subtraction_set()).join(","))
            }
            Rules::Series(series) => write!(f, "subtract:{series}"),
            Rules::Octal(rules) => {
                write!(f, "octal:{}.", rules.digit(0))?;
                (1..=rules.largest_take().max(1)).try_for_each(|take| rules.digit(take).fmt(f))
            }
            Rules::Split(_) => f.write_str("split"),
        }
    }
}
