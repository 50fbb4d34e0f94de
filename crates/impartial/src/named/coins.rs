//! The methods for coin games.

use coin_core::{Budget, Error};

use super::game::{CoinGame, widen};
use super::search::{Search, listed, retrograde};
use super::{Analysis, Method, Options, Reason};
use crate::coins::{Board, Endings, transferred};
use crate::meter::Meter;
use crate::{Convention, Level, Nimber, Outcome, Retrograde, Staircase};

#[derive(Debug)]
pub(super) enum CoinMethod {
    LevelFormula,
    LevelSearch(Box<Search<Level>>),
    StaircaseFormula,
    StaircaseSearch(Box<Search<Staircase>>),
    PassFromTheEnd(Board, Option<Endings>),
    PassInFull(Board, Option<Box<Retrograde<Board>>>),
}

impl CoinMethod {
    pub(super) fn new(game: &CoinGame, method: Method, convention: Convention) -> Option<Self> {
        Some(match (game, method) {
            (CoinGame::Level, Method::Formula) => Self::LevelFormula,
            (CoinGame::Level, Method::Memo) => Self::LevelSearch(Search::new(Level, convention)),
            (CoinGame::Staircase, Method::Formula) if convention == Convention::Normal => {
                Self::StaircaseFormula
            }
            (CoinGame::Staircase, Method::Memo) => {
                Self::StaircaseSearch(Search::new(Staircase, convention))
            }
            (CoinGame::Pass(board), Method::Dp) if !board.has_dead_end() => {
                Self::PassFromTheEnd(board.clone(), None)
            }
            (CoinGame::Pass(board), Method::Memo) => Self::PassInFull(board.clone(), None),
            _ => return None,
        })
    }

    pub(super) fn analyse(
        &mut self,
        holdings: &[i64],
        options: &Options,
        budget: &Budget,
    ) -> Result<Analysis, Error> {
        match self {
            Self::LevelFormula => level(holdings, options, budget),
            Self::LevelSearch(search) => search.analyse(holdings.to_vec(), options, budget),
            Self::StaircaseFormula => staircase(holdings, options, budget),
            Self::StaircaseSearch(search) => search.analyse(holdings.to_vec(), options, budget),
            Self::PassFromTheEnd(board, kept) => {
                let endings = match kept.take().filter(|endings| endings.covers(board, holdings)) {
                    Some(endings) => kept.insert(endings),
                    None => {
                        kept.insert(Endings::find(board, holdings, options.convention, budget)?)
                    }
                };
                pass(board, endings, holdings, options, budget)
            }
            Self::PassInFull(board, kept) => {
                retrograde(kept, board.clone(), &holdings.to_vec(), options, budget)
            }
        }
    }
}

fn after(holdings: &[i64], (from, to, amount): (usize, usize, i64)) -> Vec<i128> {
    let mut after = widen(holdings.iter().copied());
    after[from] -= i128::from(amount);
    after[to] += i128::from(amount);
    after
}

fn level(holdings: &[i64], options: &Options, budget: &Budget) -> Result<Analysis, Error> {
    let (value, is_normal) = (Level::grundy(holdings)?, options.convention == Convention::Normal);
    let wins = (value != Nimber::ZERO) == is_normal;
    let moves = Level::transfers(holdings).take_while(|_| wins);
    let moves = listed(moves.map(|transfer| after(holdings, transfer)), options, budget)?;
    let reason = Reason::FixedLength { heights: Level::heights(holdings)? };
    let grundy = is_normal.then_some(value);
    Ok(Analysis { grundy, ..Analysis::of_outcome(Outcome::won(wins), moves, reason) })
}

fn staircase(holdings: &[i64], options: &Options, budget: &Budget) -> Result<Analysis, Error> {
    let values = Staircase::nim_heaps(holdings)?;
    let total = values.iter().copied().sum();
    // Lowering a seat, which is the move that the explanation speaks of, comes first.
    let of_parity = |parity| {
        Staircase::winning_transfers(holdings, total).filter(move |(from, ..)| from % 2 == parity)
    };
    let moves = of_parity(1).chain(of_parity(0)).map(|transfer| after(holdings, transfer));
    Ok(Analysis::of_value(total, listed(moves, options, budget)?, Reason::Stairs { values }))
}

fn pass(
    board: &Board,
    endings: &Endings,
    holdings: &[i64],
    options: &Options,
    budget: &Budget,
) -> Result<Analysis, Error> {
    let (mut meter, mut moves) = (Meter::new(budget, "moves"), Vec::new());
    for (from, to, amount) in board.transfers(holdings) {
        meter.step(size_of_val(holdings), moves.len(), || 0)?;
        moves.push(((from, to, amount), endings.verdict(&transferred(holdings, from, to, amount))));
    }
    let best = moves.iter().min_by_key(|(_, verdict)| verdict.preference());
    let lost = moves.iter().filter(|(_, verdict)| verdict.outcome == Outcome::Loss);
    let lost = listed(lost.map(|&(transfer, _)| after(holdings, transfer)), options, budget)?;
    let verdict = endings.verdict(holdings);
    Ok(Analysis {
        remoteness: verdict.remoteness(),
        best_move: best.map(|&(transfer, _)| after(holdings, transfer)),
        ..Analysis::of_outcome(
            verdict.outcome,
            lost,
            Reason::Retrograde { decided: endings.decided() },
        )
    })
}
