//! Which moves are legal in a named game, and why the others are not.

use coin_core::Error;

use super::game::{CoinGame, Game, Kind, heaps, pair, widen};
use crate::coins::transferred;
use crate::{GameGraph, HeapGame, Level, Move, Staircase, fault, wythoff};

impl Game {
    /// The position after some legal move, or `None` if the game is over.
    ///
    /// # Errors
    /// A position outside the rules.
    pub fn any_move(&self, position: &[i128]) -> Result<Option<Vec<i128>>, Error> {
        Ok(match &self.kind {
            Kind::Heaps(game) => {
                let heaps = heaps(game, position)?;
                let mut moves = (0..heaps.len())
                    .filter_map(|part| Some(Move::new(part, game.any_move(heaps[part])?)));
                moves.next().map(|found| super::heaps::after(&found, &heaps))
            }
            Kind::Coins(game) => game.any_move(&game.holdings(position)?).map(widen),
            Kind::Wythoff => match pair(position)? {
                [0, 0] => None,
                [0, b] => Some(widen([0, b - 1])),
                [a, b] => Some(widen([a - 1, b])),
            },
            Kind::Graph(graph) => {
                let mut tokens = graph.tokens(position)?.into_iter().enumerate();
                let found =
                    tokens.find_map(|(at, tail)| Some((at, *graph.arcs().of(tail).first()?)));
                found.map(|(token, head)| super::tokens::moved(position, token, head))
            }
        })
    }

    /// Checks that one move leads from `before` to `after`. Heaps and tokens may come in any order,
    /// and empty heaps are ignored; holdings must list every seat.
    ///
    /// # Errors
    /// The message says what is wrong with the move, or with `before`.
    pub fn check_move(&self, before: &[i128], after: &[i128]) -> Result<(), Error> {
        let problem = match &self.kind {
            Kind::Heaps(game) => {
                let after = heaps(&HeapGame::nim(), after)?;
                heap_problem(game, heaps(game, before)?, after)
            }
            Kind::Coins(game) => self.coin_problem(game, &game.holdings(before)?, after),
            Kind::Wythoff => {
                let (before, [a, b]) = (pair(before)?, pair(after)?);
                let is_legal = wythoff::allows(before, [a, b]) || wythoff::allows(before, [b, a]);
                (!is_legal).then(|| format!("no move leaves {a} {b}; the rule is: {}", self.rule()))
            }
            Kind::Graph(graph) => {
                self.token_problem(graph, &graph.tokens(before)?, &graph.tokens(after)?)
            }
        };
        problem.map_or(Ok(()), |problem| Err(fault::invalid(problem)))
    }
}

fn heap_problem(game: &HeapGame, before: Vec<u64>, after: Vec<u64>) -> Option<String> {
    let (gone, left) = without_common_heaps(before, after);
    match gone[..] {
        [] if left.is_empty() => Some("nothing has changed, and a player cannot pass".into()),
        [] => Some("a move cannot add a heap".into()),
        [heap] if game.allows(heap, &left) => None,
        [heap] => {
            let left: Vec<String> = left.iter().map(u64::to_string).collect();
            let left = if left.is_empty() { "0".into() } else { left.join(" and ") };
            Some(format!("{heap} cannot become {left}; the rule is: {}", game.rule()))
        }
        _ => Some(format!(
            "{} heaps have changed, but a move changes one; list the others as they are",
            gone.len()
        )),
    }
}

/// A move leaves only smaller heaps, so the heap that it changed is never among the common ones.
fn without_common_heaps(mut before: Vec<u64>, mut after: Vec<u64>) -> (Vec<u64>, Vec<u64>) {
    for heaps in [&mut before, &mut after] {
        heaps.retain(|&heap| heap > 0);
        heaps.sort_unstable();
    }
    let mut after = after.into_iter().peekable();
    let mut left = Vec::new();
    before.retain(|&heap| {
        left.extend(std::iter::from_fn(|| after.next_if(|&other| other < heap)));
        after.next_if_eq(&heap).is_none()
    });
    left.extend(after);
    (before, left)
}

impl CoinGame {
    pub(super) fn any_move(&self, holdings: &[i64]) -> Option<Vec<i64>> {
        let (from, to, amount) = match self {
            Self::Level => Level::transfers(holdings).next(),
            Self::Pass(board) => board.transfers(holdings).next(),
            Self::Staircase => Staircase::transfers(holdings).next(),
        }?;
        Some(transferred(holdings, from, to, amount))
    }
}

impl Game {
    fn token_problem(&self, graph: &GameGraph, before: &[u32], after: &[u32]) -> Option<String> {
        // Counted from 1, so that no vertex passes for an empty heap.
        let numbered = |tokens: &[u32]| tokens.iter().map(|&at| u64::from(at) + 1).collect();
        let (gone, left) = without_common_heaps(numbered(before), numbered(after));
        let has_move = |tail: u32, head: u32| graph.arcs().of(tail).contains(&head);
        match (&gone[..], &left[..]) {
            _ if before.len() != after.len() => {
                Some(format!("give a vertex for every token, {} in all", before.len()))
            }
            ([], []) if before.iter().any(|&vertex| has_move(vertex, vertex)) => None,
            ([], []) => Some("nothing has changed, and a player cannot pass".into()),
            (&[tail], &[head]) => (!has_move(tail as u32 - 1, head as u32 - 1)).then(|| {
                let [tail, head] = [tail, head].map(|vertex| self.shown(vertex as usize - 1));
                format!("there is no move from {tail} to {head}")
            }),
            _ => Some(format!(
                "{} tokens have moved, but a move takes one; list the others as they are",
                gone.len()
            )),
        }
    }

    fn coin_problem(&self, game: &CoinGame, before: &[i64], after: &[i128]) -> Option<String> {
        if before.len() != after.len() {
            return Some(format!("give a holding for each of the {} seats", before.len()));
        }
        let changed = (0..before.len()).filter(|&seat| after[seat] != before[seat].into());
        let (from, to) = match changed.collect::<Vec<_>>()[..] {
            [] => return Some("nothing has changed, and a player cannot pass".into()),
            [a, b] if after[a] < before[a].into() => (a, b),
            [a, b] => (b, a),
            _ => return Some("a move changes the holdings of exactly two seats".into()),
        };
        let amount = i128::from(before[from]).checked_sub(after[from]);
        let received = after[to].checked_sub(before[to].into());
        let Some(amount) = amount.filter(|_| amount == received) else {
            return Some("one seat must gain as many coins as the other loses".into());
        };
        let same = |(a, b, coins): (usize, usize, i64)| (a, b, coins.into()) == (from, to, amount);
        let legal = match game {
            CoinGame::Level => Level::transfers(before).any(same),
            CoinGame::Pass(board) => board.transfers(before).any(same),
            CoinGame::Staircase => from == to + 1 && after[from] >= 0,
        };
        (!legal).then(|| {
            let (from, to, rule) = (self.shown(from), self.shown(to), self.rule());
            format!("seat {from} cannot pass {amount} to seat {to}; the rule is: {rule}")
        })
    }
}
