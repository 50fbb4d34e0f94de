//! The names of the built-in games.

use std::ops::RangeInclusive;
use std::str::FromStr;

use coin_core::Error;
use coin_core::internal::{flag, quoted};

use super::game::{CoinGame, Game, Kind};
use crate::coins::Board;
use crate::{HeapGame, fault};

const NAMES: &str = "divisor, inner-divisor, nim, subtract:1,3,4, subtract:squares, \
    subtract:primes, subtract:fibonacci, subtract:powers:2, octal:0.137, kayles, dawson, \
    dawsons-kayles, split, grundy, wythoff, graph, level, pass or staircase";

impl FromStr for Game {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let lower = name.trim().chars().map(half_width).collect::<String>().to_ascii_lowercase();
        let (family, detail) = lower.split_once(':').unwrap_or((&lower, ""));
        Ok(match (family, detail.trim()) {
            ("divisor", "") => HeapGame::divisor().into(),
            ("inner-divisor", "") => HeapGame::inner_divisor().into(),
            ("nim", "") => HeapGame::nim().into(),
            ("split" | "grundy", "") => HeapGame::split().into(),
            ("kayles", "") => HeapGame::octal("0.77")?.into(),
            ("dawson", "") => HeapGame::octal("0.137")?.into(),
            ("dawsons-kayles", "") => HeapGame::octal("0.07")?.into(),
            ("wythoff", "") => Self::of(Kind::Wythoff),
            ("graph", "") => {
                let fix = format!("give {} one with the columns from and to", flag("moves"));
                return Err(fault::invalid(format!("a graph needs a table of moves: {fix}")));
            }
            ("subtract", "squares") => HeapGame::squares().into(),
            ("subtract", "primes") => HeapGame::primes().into(),
            ("subtract", "fibonacci") => HeapGame::fibonacci().into(),
            ("subtract", powers) if powers.starts_with("powers") => {
                let base = powers.strip_prefix("powers:").and_then(|it| it.trim().parse().ok());
                HeapGame::powers(base.unwrap_or(0))?.into()
            }
            ("subtract", takes) => HeapGame::subtraction_ranges(&parse_takes(takes)?)?.into(),
            ("octal", "") => return Err(fault::invalid("octal needs a code, as in octal:0.137")),
            ("octal", code) => HeapGame::octal(code)?.into(),
            ("level", "") => Self::of(Kind::Coins(CoinGame::Level)),
            ("pass", "") => Self::of(Kind::Coins(CoinGame::Pass(Board::Ring))),
            ("staircase", "") => Self::of(Kind::Coins(CoinGame::Staircase)),
            _ => {
                let name = quoted(name);
                return Err(fault::invalid(format!("there is no ruleset {name}: use {NAMES}")));
            }
        })
    }
}

/// The ASCII form of what a Chinese or Japanese keyboard types.
fn half_width(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from((u32::from(symbol) - u32::from('！')) as u8 + b'!'),
        _ => symbol,
    }
}

fn parse_takes(list: &str) -> Result<Vec<RangeInclusive<u64>>, Error> {
    let parse = |take: &str| {
        let (least, most) = take.split_once("..").unwrap_or((take, take));
        let [least, most] = [least, most].map(|number| number.trim().parse().ok());
        least.zip(most).map(|(least, most)| least..=most).ok_or_else(|| {
            fault::invalid(format!(
                "{} is not a number of coins to take: list whole numbers from 1 to 2^64 - 1, or \
                 ranges, as in subtract:1,3,5..9",
                quoted(take)
            ))
        })
    };
    // A shell cuts `subtract:1, 3` at the space, and the 3 would become a heap.
    if list.ends_with(',') {
        let message =
            "the list of takes ends in a comma: write it without spaces, as in subtract:1,3,4";
        return Err(fault::invalid(message));
    }
    list.split_terminator(',').map(parse).collect()
}
