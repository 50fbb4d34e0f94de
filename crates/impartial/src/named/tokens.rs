//! The methods for tokens on a graph.

use ahash::{AHashMap, AHashSet};
use coin_core::{Budget, Error};

use super::search::{listed, retrograde};
use super::{Analysis, Method, Options, Reason, TokenValue};
use crate::meter::Meter;
use crate::tokens::{Adjacency, Labels, Together};
use crate::{Convention, GameGraph, Nimber, Outcome, Retrograde};

#[derive(Debug)]
pub(super) struct TokenMethod {
    labels: Option<Labels>,
    /// Whether all the positions of the tokens together are searched.
    searches: bool,
    solved: Option<Box<Retrograde<Together>>>,
}

impl TokenMethod {
    pub(super) fn new(method: Method, convention: Convention) -> Option<Self> {
        let searches = method == Method::Memo;
        let fits = searches || (method, convention) == (Method::Dp, Convention::Normal);
        fits.then_some(Self { labels: None, searches, solved: None })
    }

    pub(super) fn analyse(
        &mut self,
        graph: &GameGraph,
        position: &[i128],
        options: &Options,
        budget: &Budget,
    ) -> Result<Analysis, Error> {
        let (arcs, mut tokens) = (graph.arcs(), graph.tokens(position)?);
        if options.convention == Convention::Normal && self.labels.is_none() {
            self.labels = Some(Labels::find(arcs, budget)?);
        }
        if let Some(labels) = self.labels.as_ref().filter(|_| !self.searches) {
            return by_values(labels, arcs, position, &tokens, options, budget);
        }
        tokens.sort_unstable();
        let found =
            retrograde(&mut self.solved, Together(graph.clone()), &tokens, options, budget)?;
        let value = self.labels.as_ref().and_then(|labels| labels.tally(arcs, &tokens).value());
        let reorder = |after: Vec<i128>| in_order(position, &tokens, &after);
        Ok(Analysis {
            grundy: value.map(|value| Nimber::new(value.into())),
            remoteness: None,
            best_move: found.best_move.map(reorder),
            winning_moves: found.winning_moves.map(|all| all.into_iter().map(reorder).collect()),
            ..found
        })
    }
}

/// The position after one token has moved.
pub(super) fn moved(position: &[i128], token: usize, head: u32) -> Vec<i128> {
    let mut after = position.to_vec();
    after[token] = head.into();
    after
}

/// The move between two sorted positions, with the tokens in the order of `position`.
fn in_order(position: &[i128], before: &[u32], after: &[i128]) -> Vec<i128> {
    let changed = || (0..before.len()).filter(|&at| after[at] != before[at].into());
    let Some((first, last)) = changed().next().zip(changed().next_back()) else {
        return position.to_vec();
    };
    let (tail, head) =
        if after[first] > before[first].into() { (first, last) } else { (last, first) };
    let token = position.iter().position(|&vertex| vertex == before[tail].into());
    moved(position, token.unwrap_or(0), after[head] as u32)
}

fn by_values(
    labels: &Labels,
    arcs: &Adjacency,
    position: &[i128],
    tokens: &[u32],
    options: &Options,
    budget: &Budget,
) -> Result<Analysis, Error> {
    let (tally, mut meter) = (labels.tally(arcs, tokens), Meter::new(budget, "moves"));
    let mut tried = AHashSet::new();
    let movers = tokens.iter().copied().enumerate().filter(|&(_, tail)| tried.insert(tail));
    let moves = movers.flat_map(|(at, tail)| arcs.of(tail).iter().map(move |&to| (at, tail, to)));
    let (mut winning, mut drawing) = (Vec::new(), None);
    for (token, tail, head) in moves {
        meter.work(8)?;
        if tally.wins_by(tail, head) {
            winning.push((tally.delay(tail, head), token, head));
        } else if tally.outcome() == Outcome::Draw && tally.draws_by(tail, head, &mut meter)? {
            drawing = Some(moved(position, token, head));
            break;
        }
    }
    winning.sort_unstable();
    winning.dedup();
    let winning = winning.into_iter().map(|(_, token, head)| moved(position, token, head));

    let mut reached = AHashMap::new();
    let value = |&token: &u32| match labels.value(token) {
        Some(value) => TokenValue::Finite(Nimber::new(value.into())),
        None => {
            let list = reached.entry(token).or_insert_with(|| labels.reached(arcs, token).into());
            TokenValue::Infinite(std::sync::Arc::clone(list))
        }
    };
    let values = tokens.iter().map(value).collect();
    let finite_sum = Nimber::new(tally.finite_sum().into());
    let reason = Reason::Tokens { values, finite_sum, has_cycle: labels.has_cycle() };
    Ok(Analysis {
        grundy: tally.value().map(|_| finite_sum),
        best_move: drawing,
        ..Analysis::of_outcome(tally.outcome(), listed(winning, options, budget)?, reason)
    })
}
