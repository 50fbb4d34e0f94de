//! Pins every public signature. Lines are only ever added here.
#![allow(clippy::type_complexity)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::Sum;
use std::ops::{Add, AddAssign};
use std::str::FromStr;

use impartial::{
    Analysis, Budget, Convention, Either, Error, ErrorKind, Game, HeapGame, Level, Memo, Method,
    Misere, Mixed, Move, Nimber, Options, Outcome, Pass, Period, Reason, Retrograde, Ruleset,
    Solver, Staircase, Table, divisor,
};

type Found<T> = Result<T, Error>;
type Maybe<T> = Result<Option<T>, Error>;

/// Every method of the trait can be implemented.
struct Own;

impl Ruleset for Own {
    type Position = u8;

    fn moves(&self, _: &u8, _: impl FnMut(&[u8])) {}

    fn owned_bytes(&self, _: &u8) -> usize {
        0
    }

    fn admit(&self, _: &u8, _: &Budget) -> Found<()> {
        Ok(())
    }
}

fn ruleset<R: Ruleset<Position = P>, P>() {}
fn plain<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
fn comparable<T: Clone + Debug + Eq + Send + Sync>() {}
fn shareable<T: Debug + Send + Sync>() {}
fn shown<T: Display>() {}
fn has_default<T: Default + Clone>() {}

#[test]
fn values() {
    fn arithmetic<T: Add<Output = T> + AddAssign + Sum + Ord>() {}
    let _: Nimber = Nimber::ZERO;
    let _: Nimber = const { Nimber::new(Nimber::ZERO.get()) };
    let _: fn(Nimber) -> u64 = Nimber::get;
    let _: fn(Vec<Nimber>) -> Nimber = Nimber::mex;
    let (Outcome::Win | Outcome::Loss | Outcome::Draw) = Outcome::Win;
    let _ = [Convention::Normal, Convention::Misere];
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _ = [arithmetic::<Nimber>, plain::<Nimber>, plain::<Outcome>, plain::<Convention>];
    let _ = [shown::<Nimber>, shown::<Outcome>, has_default::<Nimber>, has_default::<Convention>];
}

#[test]
fn engine() {
    let _: fn(Own) -> Memo<Own> = Memo::new;
    let _: fn(&Memo<Own>) -> usize = Memo::position_count;
    let _: fn(&mut Memo<Own>, &u8, &Budget) -> Found<Nimber> = Memo::grundy;
    let _: fn(&mut Memo<Own>, &[u8], &Budget) -> Found<Nimber> = Memo::sum;
    let _: fn(&mut Memo<Own>, &[u8], &Budget) -> Maybe<Move<u8>> = Memo::winning_move;
    let _: fn(Own) -> Misere<Own> = Misere::new;
    let _: fn(&Misere<Own>) -> usize = Misere::position_count;
    let _: fn(&mut Misere<Own>, &[u8], &Budget) -> Found<Outcome> = Misere::outcome;
    let _: fn(&mut Misere<Own>, &[u8], &Budget) -> Maybe<Move<u8>> = Misere::winning_move;
    type Solved = Retrograde<Own>;
    let _: fn(Own, &u8, Convention, &Budget) -> Found<Solved> = Retrograde::solve;
    let _: fn(&Solved) -> (usize, Option<&u8>) = |s| (s.positions().len(), s.positions().next());
    let _: fn(&Solved, &u8) -> Option<Outcome> = Retrograde::outcome;
    let _: fn(&Solved, &u8) -> Option<u64> = Retrograde::remoteness;
    let _: for<'a> fn(&'a Solved, &u8) -> Option<&'a u8> = Retrograde::best_move;
    let _: fn(&Move<u8>) -> usize = Move::part;
    let _: fn(&Move<u8>) -> &[u8] = Move::replacement;
    let _: fn(&Move<u8>, &[u8]) -> Vec<u8> = Move::apply;
    let _: fn(Own, HeapGame) -> Mixed<Own, HeapGame> = Mixed::new;
    let (Either::Left(_) | Either::Right(_)) = Either::<u8, u64>::Left(0);
    let _ = [ruleset::<&Own, u8>, ruleset::<Mixed<Own, HeapGame>, Either<u8, u64>>];
    let _ = [shareable::<Memo<Own>>, shareable::<Misere<Own>>, shareable::<Solved>];
    let _ = [comparable::<Move<u8>>, plain::<Either<u8, u64>>];
}

#[test]
fn heap_games() {
    let _: [fn() -> HeapGame; 4] =
        [HeapGame::nim, HeapGame::divisor, HeapGame::inner_divisor, HeapGame::split];
    let _: fn(&[u64]) -> Found<HeapGame> = HeapGame::subtraction;
    let _: fn(&str) -> Found<HeapGame> = HeapGame::octal;
    let _: fn(&HeapGame, u64, &Budget) -> Found<Nimber> = HeapGame::grundy;
    let _: fn(&HeapGame, u64, &Budget) -> Found<Table> = HeapGame::table;
    let _: fn(&HeapGame, &Budget) -> Found<Period> = HeapGame::period;
    let _: [fn(&Period) -> u64; 3] = [Period::period, Period::preperiod, Period::proof_length];
    let _: [fn(&Table) -> u64; 2] = [Table::first_heap, Table::last_heap];
    let _: fn(&Table, u64) -> Option<Nimber> = Table::get;
    let _: fn(&Table) -> Vec<Nimber> = |table| table.values().clone().collect();
    let _: fn(u64) -> Found<Nimber> = divisor::grundy;
    let _: fn(&[u64]) -> Maybe<Move<u64>> = divisor::winning_move;
    let _: fn(u64, &Budget) -> Found<Vec<bool>> = divisor::win_table;
    let _ = [ruleset::<HeapGame, u64>, comparable::<HeapGame>, shown::<HeapGame>];
    let _ = [comparable::<Period>, shareable::<Table>];
}

#[test]
fn coin_games() {
    let _ = (Level, Pass, Staircase);
    let _: fn(&[i64]) -> Found<u128> = Level::length;
    let _: fn(&[i64]) -> Found<Nimber> = Level::grundy;
    let _: fn(&[i64]) -> Found<Nimber> = Staircase::grundy;
    let _: fn(&[i64]) -> Maybe<Vec<i64>> = Staircase::winning_move;
    let _ = [ruleset::<Level, Vec<i64>>, ruleset::<Pass, Vec<i64>>, ruleset::<Staircase, Vec<i64>>];
}

#[test]
fn named_games() {
    let _: fn(&str) -> Found<Game> = Game::from_str;
    let _: fn(HeapGame) -> Game = Game::from;
    let _: fn(&Game) -> Option<&HeapGame> = Game::heap_game;
    let _: fn(&Game) -> bool = Game::can_loop;
    let _: fn(&Game) -> String = Game::rule;
    let _: fn(&Game, &[i128]) -> Maybe<Vec<i128>> = Game::any_move;
    let _: fn(&Game, &[i128], &[i128]) -> Found<()> = Game::check_move;
    let _ = [Method::Auto, Method::Formula, Method::Dp, Method::Memo];
    let _: fn(Options, Method) -> Options = Options::with_method;
    let _: fn(Options, Convention) -> Options = Options::with_convention;
    let _: fn(Game, &Options) -> Found<Solver> = Solver::new;
    let _: fn(&Solver) -> &Game = Solver::game;
    let _: fn(&Solver) -> Method = Solver::method;
    let _: fn(&Solver) -> Convention = Solver::convention;
    let _: fn(&mut Solver, &[i128], &Budget) -> Found<Analysis> = Solver::analyse;
    let _: fn(&mut Solver, &[i128], &Budget) -> Maybe<Vec<i128>> = Solver::reply;
    let _: fn(&Solver, u64, &Budget) -> Found<Table> = Solver::table;
    let _: fn(&Solver, &Budget) -> Found<Period> = Solver::period;
    let _: fn(&Analysis) -> Outcome = Analysis::outcome;
    let _: fn(&Analysis) -> Option<Nimber> = Analysis::grundy;
    let _: fn(&Analysis) -> Option<u64> = Analysis::remoteness;
    let _: fn(&Analysis) -> Option<&[i128]> = Analysis::best_move;
    let _: fn(&Analysis) -> &Reason = Analysis::reason;
    let _: fn(Reason) = |reason| match reason {
        Reason::NimSum { values, period, .. } => {
            drop::<(Vec<Nimber>, Option<Period>)>((values, period))
        }
        Reason::Parity { values, .. }
        | Reason::Stairs { values, .. }
        | Reason::MisereNim { values, .. } => drop::<Vec<Nimber>>(values),
        Reason::FixedLength { heights, .. } => drop::<Vec<u64>>(heights),
        Reason::Search { positions: count, .. } | Reason::Retrograde { decided: count, .. } => {
            let _: usize = count;
        }
        _ => {}
    };
    let _ = [comparable::<Game>, comparable::<Analysis>, comparable::<Reason>, shareable::<Solver>];
    let _ = [shown::<Game>, shown::<Method>, plain::<Method>, has_default::<Options>];
}

const _: Option<impartial::Progress> = None;

#[test]
fn own_games_and_quotients() {
    use std::ops::RangeInclusive;

    use impartial::{GameGraph, Link, Names, OutcomeTable, Presentation, Quotient, Topology};

    let _: fn(&[RangeInclusive<u64>]) -> Found<HeapGame> = HeapGame::subtraction_ranges;
    let _: fn() -> HeapGame = HeapGame::squares;
    let _: fn(usize, Vec<(usize, usize)>) -> Found<GameGraph> = GameGraph::new;
    let _: fn(&GameGraph) -> usize = GameGraph::vertex_count;
    let _: fn(GameGraph) -> Game = Game::from;
    let _: fn(&Topology) -> Found<Game> = Game::pass_on;
    let _: fn(Game, Names) -> Game = Game::with_names;
    let _: fn(&Game) -> Option<&Names> = Game::names;
    let _: fn(&str) -> Found<Method> = Method::from_str;
    let _: fn(Options, bool) -> Options = Options::with_all_moves;
    let _: fn(&Analysis) -> Option<&[Vec<i128>]> = Analysis::winning_moves;
    let _: fn(&Analysis) -> bool = Analysis::is_over;
    let _: fn(&Analysis) -> Method = Analysis::method;
    let _: fn(&mut Solver, u64, &Budget) -> Found<OutcomeTable> = Solver::outcomes;
    let _: [fn(&OutcomeTable) -> u64; 2] = [OutcomeTable::first_heap, OutcomeTable::last_heap];
    let _: fn(&OutcomeTable, u64) -> Option<Outcome> = OutcomeTable::get;
    let _: fn(&OutcomeTable) -> Vec<Outcome> = |table| table.outcomes().clone().collect();
    let _: fn(HeapGame) -> Quotient = Quotient::new;
    let _: fn(&mut Quotient, u64, &Budget) -> Found<()> = Quotient::extend_to;
    let _: fn(&Quotient) -> usize = Quotient::order;
    let _: fn(&Quotient) -> u64 = Quotient::last_heap;
    let _: fn(&Quotient) -> Option<Period> = Quotient::period;
    let _: fn(&Quotient, u64) -> Option<usize> = Quotient::element;
    let _: fn(&Quotient, usize, usize) -> Option<usize> = Quotient::product;
    let _: fn(&Quotient, usize) -> bool = Quotient::is_losing;
    let _: fn(&Quotient, &[u64]) -> Option<Outcome> = Quotient::outcome;
    let _: fn(&Quotient) -> Presentation = Quotient::presentation;
    let _: fn(&Presentation) -> (usize, Option<(&str, u64)>) =
        |p| (p.generators().len(), p.generators().next());
    let _: fn(&Presentation) -> (usize, Option<(&str, &str)>) =
        |p| (p.relations().len(), p.relations().next());
    let _: fn(&Presentation, usize) -> Option<&str> = Presentation::name;
    let _: fn(Reason) = |reason| match reason {
        Reason::Quotient { .. } => {}
        Reason::LoneHeap { period, .. } => {
            let _: Option<Period> = period;
        }
        Reason::GoldenRatio { lost, .. } => {
            let _: [u128; 2] = lost;
        }
        Reason::Tokens { finite_sum, has_cycle, .. } => {
            let _: (Nimber, bool) = (finite_sum, has_cycle);
        }
        _ => {}
    };
    let _ = [comparable::<GameGraph>, comparable::<OutcomeTable>, comparable::<Presentation>];
    let _: Option<Link> = None;
    let _ = (shareable::<Quotient>, Quotient::clone);
}
