//! The methods for heap games.

use coin_core::{Budget, Error};

use super::misere::MisereMethods;
use super::search::listed;
use super::{Analysis, Method, Options, Reason, inner_divisor};
use crate::heap::{Finds, Interval, Rules, Values};
use crate::meter::Meter;
use crate::{Convention, HeapGame, Memo, Move, Nimber, Outcome};

#[derive(Debug)]
pub(super) enum HeapMethod {
    Values(Values),
    /// The formula for one heap, and perhaps the sieve for small heaps and for sums.
    InnerDivisor(Option<Values>),
    Memo(Box<Memo<HeapGame>>),
    MisereNim(Interval),
    Misere(Box<MisereMethods>),
}

impl HeapMethod {
    pub(super) fn new(game: &HeapGame, method: Method, convention: Convention) -> Option<Self> {
        match (convention, method) {
            (Convention::Normal, Method::Formula) if *game.rules() == Rules::InnerDivisor => {
                Some(Self::InnerDivisor(None))
            }
            (Convention::Normal, Method::Formula) => Values::formula(game).map(Self::Values),
            (Convention::Normal, Method::Dp) => Values::dp(game).map(Self::Values),
            (Convention::Normal, _) => Some(Self::Memo(Box::new(Memo::new(game.clone())))),
            (_, Method::Formula) => game.interval().map(Self::MisereNim),
            (_, Method::Dp) if *game.rules() == Rules::Nim => None,
            _ => Some(Self::Misere(Box::new(MisereMethods::new(game, method)))),
        }
    }

    /// The source of the values of these heaps, if the method has one.
    pub(super) fn values_for(&mut self, heaps: &[u64], budget: &Budget) -> Option<&mut Values> {
        match (self, heaps) {
            (Self::InnerDivisor(_), &[heap]) if !inner_divisor::is_sieved(heap, budget) => None,
            (Self::Values(source) | Self::InnerDivisor(Some(source)), _) => Some(source),
            _ => None,
        }
    }

    pub(super) fn analyse(
        &mut self,
        game: &HeapGame,
        heaps: &[u64],
        options: &Options,
        budget: &Budget,
    ) -> Result<Analysis, Error> {
        let mut meter = Meter::new(budget, "winning moves");
        let mut finds = Finds::new(heaps.len(), options.all_moves, &mut meter);
        let needs_formula = self.values_for(heaps, budget).is_none();
        let is_exponent = matches!(self, Self::Values(Values::Exponent));
        let (values, period) = match self {
            Self::Values(source) | Self::InnerDivisor(Some(source)) if !needs_formula => {
                source.cover(game, heaps.iter().copied().max().unwrap_or(0), budget)?;
                let values: Vec<Nimber> = heaps.iter().map(|&heap| source.get(heap)).collect();
                source.find_moves(game, heaps, &values, &mut finds)?;
                (values, source.period())
            }
            Self::Values(_) | Self::InnerDivisor(_) => {
                return inner_divisor::analyse(heaps, options, budget);
            }
            Self::Memo(memo) => {
                let values = heaps.iter().map(|heap| memo.grundy(heap, budget));
                let values: Vec<Nimber> = values.collect::<Result<_, _>>()?;
                finds.cancelling(heaps, &values, |finds, part, target| {
                    let reaches = |left: &[u64]| memo.known_sum(left) == Some(target);
                    finds.among(game, part, heaps[part], None, reaches)
                })?;
                (values, None)
            }
            Self::MisereNim(takes) => {
                let values: Vec<_> =
                    heaps.iter().map(|&heap| Nimber::new(takes.value(heap))).collect();
                let outcome = misere_nim(*takes, heaps, &values, &mut finds)?;
                let moves = played(finds.into_moves(), heaps, options, budget)?;
                return Ok(Analysis::of_outcome(outcome, moves, Reason::MisereNim { values }));
            }
            Self::Misere(methods) => return methods.analyse(game, heaps, options, budget),
        };
        let total = values.iter().copied().sum();
        let reason = match is_exponent {
            true => Reason::Parity { values },
            false => Reason::NimSum { values, period },
        };
        Ok(Analysis::of_value(total, played(finds.into_moves(), heaps, options, budget)?, reason))
    }
}

/// The position after a move, without its empty heaps.
pub(super) fn after(step: &Move<u64>, heaps: &[u64]) -> Vec<i128> {
    let parts = [&heaps[..step.part()], step.replacement(), &heaps[step.part() + 1..]];
    let mut after = Vec::with_capacity(heaps.len() + 1);
    after.extend(
        parts.into_iter().flatten().filter(|&&heap| heap > 0).map(|&heap| i128::from(heap)),
    );
    after
}

pub(super) fn played(
    moves: Vec<Move<u64>>,
    heaps: &[u64],
    options: &Options,
    budget: &Budget,
) -> Result<Vec<Vec<i128>>, Error> {
    listed(moves.into_iter().map(|step| after(&step, heaps)), options, budget)
}

/// Bouton's rule: play as in Nim until only values of 1 would be left, then leave an odd number.
/// It holds for any one range of takes, where a heap of value 0 that has a move has one to 1.
fn misere_nim(
    takes: Interval,
    heaps: &[u64],
    values: &[Nimber],
    finds: &mut Finds,
) -> Result<Outcome, Error> {
    let is_large = |value: Nimber| usize::from(value.get() > 1);
    let large: usize = values.iter().copied().map(is_large).sum();
    let total: Nimber = values.iter().copied().sum();
    for (part, (&heap, &value)) in heaps.iter().zip(values).enumerate() {
        let target = (total + value).get() ^ u64::from(large == is_large(value));
        let mut lefts = takes.leaving(heap, target).peekable();
        if lefts.peek().is_some() && finds.wants(heap)? {
            finds.add(part, lefts.map(|left| vec![left]))?;
        }
    }
    Ok(Outcome::won(total.get() != u64::from(large == 0)))
}
