//! The methods for Wythoff's game.

use coin_core::{Budget, Error};

use super::game::widen;
use super::search::Search;
use super::{Analysis, Method, Options, Reason};
use crate::wythoff::{Values, Wythoff, smaller_lost_heap, winning_moves};
use crate::{Convention, Nimber, Outcome};

#[derive(Debug)]
pub(super) enum WythoffMethod {
    Formula(Values),
    Search(Box<Search<&'static Wythoff>>),
}

impl WythoffMethod {
    pub(super) fn new(method: Method, convention: Convention) -> Option<Self> {
        match method {
            Method::Formula => Some(Self::Formula(Values::default())),
            Method::Memo => Some(Self::Search(Search::new(&Wythoff, convention))),
            _ => None,
        }
    }

    pub(super) fn analyse(
        &mut self,
        [a, b]: [u64; 2],
        options: &Options,
        budget: &Budget,
    ) -> Result<Analysis, Error> {
        let values = match self {
            Self::Formula(values) => values,
            Self::Search(search) => {
                let mut analysis = search.analyse(vec![a, b], options, budget)?;
                if let Some(moves) = &mut analysis.winning_moves {
                    let all = moves.clone();
                    let is_mirror = |after: &Vec<i128>| all.contains(&vec![after[1], after[0]]);
                    moves.retain(|after| after[0] <= after[1] || !is_mirror(after));
                }
                return Ok(analysis);
            }
        };
        let smaller = smaller_lost_heap(a.abs_diff(b), options.convention);
        let wins = smaller != a.min(b).into();
        let grundy = match (options.convention, wins) {
            (Convention::Misere, _) => None,
            (_, false) => Some(Nimber::ZERO),
            (_, true) => values.get([a, b], budget)?,
        };
        let moves = winning_moves([a, b], options.convention).into_iter().map(widen).collect();
        let reason = Reason::GoldenRatio { lost: [smaller, smaller + u128::from(a.abs_diff(b))] };
        Ok(Analysis { grundy, ..Analysis::of_outcome(Outcome::won(wins), moves, reason) })
    }
}
