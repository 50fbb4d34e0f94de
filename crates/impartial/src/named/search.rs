//! The general searches, for games whose whole position is one list of numbers.

use std::slice;

use coin_core::{Budget, Error};

use super::game::widen;
use super::{Analysis, Options, Reason};
use crate::engine::try_moves;
use crate::meter::Meter;
use crate::{Convention, Memo, Misere, Nimber, Outcome, Retrograde, Ruleset};

/// For play that ends.
#[derive(Debug)]
pub(super) enum Search<R: Ruleset> {
    Normal(R, Memo<R>),
    Misere(Box<Misere<R>>),
}

impl<N: Copy + Into<i128>, R: Copy + Ruleset<Position = Vec<N>>> Search<R> {
    pub(super) fn new(rules: R, convention: Convention) -> Box<Self> {
        Box::new(match convention {
            Convention::Normal => Self::Normal(rules, Memo::new(rules)),
            Convention::Misere => Self::Misere(Box::new(Misere::new(rules))),
        })
    }

    pub(super) fn analyse(
        &mut self,
        position: Vec<N>,
        options: &Options,
        budget: &Budget,
    ) -> Result<Analysis, Error> {
        let mut meter = Meter::new(budget, "positions");
        Ok(match self {
            Self::Normal(rules, memo) => {
                let (value, mut moves) = (memo.grundy(&position, budget)?, Vec::new());
                try_moves(rules, &position, |after| {
                    let is_wanted = options.all_moves || moves.is_empty();
                    if is_wanted && memo.known_sum(after) == Some(Nimber::ZERO) {
                        moves.push(widen(after.concat()));
                    }
                    let bytes = || memo.bytes() + moves.len() * position.len() * size_of::<i128>();
                    meter.step(size_of_val(&position[..]), memo.position_count(), bytes)
                })?;
                Analysis::of_value(
                    value,
                    moves,
                    Reason::Search { positions: memo.position_count() },
                )
            }
            Self::Misere(search) => {
                let sum = slice::from_ref(&position);
                let (wins, moves) = search.solve(sum, options.all_moves, &mut meter)?;
                let moves = moves.iter().map(|found| widen(found.replacement().concat())).collect();
                let reason = Reason::Search { positions: search.position_count() };
                Analysis::of_outcome(Outcome::won(wins), moves, reason)
            }
        })
    }
}

/// For play that may loop. What was solved is kept for the positions that follow.
pub(super) fn retrograde<N: Copy + Into<i128>, R: Ruleset<Position = Vec<N>>>(
    kept: &mut Option<Box<Retrograde<R>>>,
    rules: R,
    position: &Vec<N>,
    options: &Options,
    budget: &Budget,
) -> Result<Analysis, Error> {
    let solved = match kept.take().filter(|solved| solved.outcome(position).is_some()) {
        Some(solved) => kept.insert(solved),
        None => kept.insert(Retrograde::solve(rules, position, options.convention, budget)?.into()),
    };
    let wide = |after: &Vec<N>| widen(after.iter().copied());
    let lost = if options.all_moves { solved.winning_moves(position) } else { Vec::new() };
    let outcome = solved.outcome(position).unwrap_or(Outcome::Draw);
    let reason = Reason::Retrograde { decided: solved.decided() };
    Ok(Analysis {
        remoteness: solved.remoteness(position),
        best_move: solved.best_move(position).map(wide),
        ..Analysis::of_outcome(
            outcome,
            listed(lost.into_iter().map(wide), options, budget)?,
            reason,
        )
    })
}

/// The first of these positions or, if the options ask for them, all that the budget has room for.
pub(super) fn listed(
    positions: impl Iterator<Item = Vec<i128>>,
    options: &Options,
    budget: &Budget,
) -> Result<Vec<Vec<i128>>, Error> {
    let (mut meter, mut list) = (Meter::new(budget, "winning moves"), Vec::new());
    for position in positions.take(if options.all_moves { usize::MAX } else { 1 }) {
        let bytes = size_of_val(&position[..]) + 64;
        meter.step(bytes, list.len(), || list.len() * bytes)?;
        list.push(position);
    }
    Ok(list)
}
