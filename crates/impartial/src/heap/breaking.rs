//! Take-and-break rules: subtraction games, octal games and Grundy's game in one form.

use std::ops::ControlFlow;

use coin_core::Error;
use coin_core::internal::quoted;

use crate::fault;

/// The most digits in an octal code, and the most members in a subtraction set.
pub(super) const MOST_TAKES: usize = 10_000;

/// The numbers of coins that a move may take, by what it leaves. Each list ascends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Breaking {
    pub(super) to_nothing: Vec<u64>,
    pub(super) to_one_heap: Vec<u64>,
    pub(super) to_two_heaps: Vec<u64>,
    /// The two heaps must differ.
    pub(super) unequal: bool,
}

impl Breaking {
    pub(super) fn subtraction(takes: &[u64]) -> Result<Self, Error> {
        let mut takes = takes.to_vec();
        takes.sort_unstable();
        takes.dedup();
        let problem = match takes.first() {
            None => "a subtraction game needs the numbers that may be taken, as in subtract:1,3,4",
            Some(0) => "taking 0 coins would let the game go on for ever: remove 0 from the list",
            _ if takes.len() > MOST_TAKES => "a subtraction set may have at most 10000 numbers",
            _ => {
                return Ok(Self {
                    to_nothing: takes.clone(),
                    to_one_heap: takes,
                    ..Self::default()
                });
            }
        };
        Err(fault::invalid(problem))
    }

    pub(super) fn octal(code: &str) -> Result<Self, Error> {
        let refuse =
            |problem: String| fault::invalid(format!("the octal code {} {problem}", quoted(code)));
        let Some((lead @ ("" | "0" | "4"), digits)) = code.split_once('.') else {
            return Err(refuse("must begin with `0.` or `4.`, as in 0.137".into()));
        };
        if lead.is_empty() && digits.is_empty() || digits.len() > MOST_TAKES {
            return Err(refuse(format!("must have from 1 to {MOST_TAKES} digits")));
        }
        let mut rules = Self::default();
        rules.to_two_heaps.extend((lead == "4").then_some(0));
        for (take, symbol) in (1..).zip(digits.chars()) {
            let digit = symbol.to_digit(8).ok_or_else(|| {
                refuse(format!("has {symbol:?} at place {take}, but its digits must be 0 to 7"))
            })?;
            rules.to_nothing.extend((digit & 1 != 0).then_some(take));
            rules.to_one_heap.extend((digit & 2 != 0).then_some(take));
            rules.to_two_heaps.extend((digit & 4 != 0).then_some(take));
        }
        Ok(rules)
    }

    pub(super) fn grundys_game() -> Self {
        Self { to_two_heaps: vec![0], unequal: true, ..Self::default() }
    }

    fn lists(&self) -> [&[u64]; 3] {
        [&self.to_nothing, &self.to_one_heap, &self.to_two_heaps]
    }

    pub(super) fn largest_take(&self) -> u64 {
        self.lists().iter().filter_map(|takes| takes.last().copied()).max().unwrap_or(0)
    }

    /// The octal digit for taking this many coins.
    pub(super) fn digit(&self, take: u64) -> u32 {
        let allowed = self.lists().map(|takes| u32::from(takes.binary_search(&take).is_ok()));
        allowed[0] + 2 * allowed[1] + 4 * allowed[2]
    }

    /// The largest that the smaller heap can be, when `rest` coins are split in two.
    pub(super) fn largest_smaller_heap(&self, rest: u64) -> u64 {
        rest.saturating_sub(self.unequal.into()) / 2
    }

    /// Visits the moves, leaving out splits whose smaller heap exceeds `smaller_limit`.
    pub(super) fn try_moves<B>(
        &self,
        heap: u64,
        smaller_limit: u64,
        mut visit: impl FnMut(&[u64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for take in self.to_one_heap.iter().take_while(|&&take| take < heap) {
            visit(&[heap - take])?;
        }
        for rest in self.to_two_heaps.iter().map_while(|&take| heap.checked_sub(take)) {
            for smaller in 1..=self.largest_smaller_heap(rest).min(smaller_limit) {
                visit(&[smaller, rest - smaller])?;
            }
        }
        if self.to_nothing.binary_search(&heap).is_ok() {
            visit(&[])?;
        }
        ControlFlow::Continue(())
    }

    /// Whether one move can turn `heap` into the non-empty heaps `left`.
    pub(super) fn allows(&self, heap: u64, left: &[u64]) -> bool {
        let take = left.iter().try_fold(heap, |rest, &part| rest.checked_sub(part));
        let equal = matches!(left, [a, b] if a == b);
        take.zip(self.lists().get(left.len()))
            .is_some_and(|(take, takes)| takes.contains(&take) && !(equal && self.unequal))
    }

    /// The rule as a sentence without its full stop.
    pub(super) fn in_words(&self) -> String {
        let kinds = [
            ("take a whole heap of ", ""),
            ("take ", " from a larger heap"),
            ("take ", " from a heap and split the rest in two"),
        ];
        let allowed = self.lists().into_iter().zip(kinds).filter(|(takes, _)| !takes.is_empty());
        let clauses: Vec<String> = allowed
            .map(|(takes, (before, after))| {
                format!("{before}{}{after}", fault::alternatives(takes))
            })
            .collect();
        if clauses.is_empty() { "no move is allowed".into() } else { clauses.join("; or ") }
    }
}
