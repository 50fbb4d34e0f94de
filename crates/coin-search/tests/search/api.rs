//! Pins every public signature. Lines are only ever added here.
#![allow(clippy::type_complexity)]

use coin_core::{Instance, Plan, Transfer};
use coin_search::coins::{self, Method, Options, Solution};
use coin_search::{Budget, Count, Error, ErrorKind, Layers, Path, Progress, Space, Statistics};

struct Still;

impl Space for Still {
    type State = u8;

    fn successors(&self, _: &u8, _: impl FnMut(u8)) {}
}

type Test = fn(&u8) -> bool;
type Guess = fn(&u8) -> u64;
type Found = Result<Path<u8>, Error>;
type Solved<'a> = Result<Solution<'a>, Error>;

#[test]
fn the_general_searches_keep_their_signatures() {
    let _: fn(&Still, u8, Test, &Budget) -> Found = coin_search::bfs;
    let _: fn(&Still, &Still, u8, [u8; 1], &Budget) -> Found = coin_search::bidirectional;
    let _: fn(&Still, u8, Test, Guess, &Budget) -> Found = coin_search::astar;
    let _: fn(&Still, u8, &Budget) -> Result<Layers, Error> = coin_search::sweep;
    let _: fn(&Still, u8, Test, &Budget) -> Result<Count, Error> = coin_search::count_shortest;
    let _: fn(&Path<u8>) -> &[u8] = Path::states;
    let _: fn(Path<u8>) -> Vec<u8> = Path::into_states;
    let _: fn(&Path<u8>) -> usize = Path::length;
    let _: fn(&Path<u8>) -> Statistics = Path::statistics;
    let _: fn(&Layers) -> &[u64] = Layers::sizes;
    let _: fn(&Layers) -> Statistics = Layers::statistics;
    let _: [fn(&Statistics) -> u64; 3] =
        [Statistics::state_count, Statistics::depth, Statistics::bytes];
    let _: fn(&Count) -> Option<u128> = Count::to_u128;
    let _: fn(&Count) -> String = Count::to_string;
    let _: fn(&Error) -> ErrorKind = coin_core::Error::kind;
    let _: fn(&Error) -> Option<Progress> = coin_core::Error::progress;
    assert_eq!(Still.owned_bytes(&0), 0);
}

#[test]
fn the_coin_searches_keep_their_signatures() {
    let _: for<'a> fn(&'a Instance<'a>, &Options, &Budget) -> Solved<'a> = coins::solve;
    let _: fn(&Instance<'_>, &Budget) -> Result<Layers, Error> = coins::sweep;
    let _: fn(&Instance<'_>, &Budget) -> Result<Count, Error> = coins::count_shortest;
    let _: fn(Options, Method) -> Options = Options::with_method;
    let _: fn(Options, bool) -> Options = Options::with_folding;
    let _: fn() -> Options = Options::default;
    let _: [Method; 3] = [Method::Bfs, Method::Bidirectional, Method::AStar];
    let _: for<'b> fn(&'b Solution<'static>) -> &'b Plan<'static> = Solution::plan;
    let _: fn(Solution<'static>) -> Plan<'static> = Solution::into_plan;
    let _: for<'b> fn(&'b Solution<'static>) -> &'b [Transfer] = Solution::moves;
    let _: fn(&Solution<'static>) -> Statistics = Solution::statistics;
    let _: fn(&Solution<'_>) -> Option<Vec<i64>> = |solution| solution.positions().next();
    assert_eq!(Method::default(), Method::Bidirectional);
}

impl coin_search::WeightedSpace for Priced {
    type State = u8;

    fn successors(&self, _: &u8, _: impl FnMut(u8, u64)) {}
}

struct Priced;

type Listed = fn(&u8) -> [u8; 1];
type Size = fn(&u8) -> usize;
type Closure = coin_search::FromFn<u8, Listed>;

#[test]
fn the_weighted_searches_keep_their_signatures() {
    let _: fn(&Priced, u8, Test, &Budget) -> Found = coin_search::dijkstra;
    let _: fn(&Priced, u8, Test, Guess, &Budget) -> Found = coin_search::weighted_astar;
    let _: fn(Listed) -> Closure = coin_search::from_fn;
    let _: fn(Closure, Size) -> Closure = Closure::with_owned_bytes;
    let _: fn(&Path<u8>) -> u64 = Path::cost;
    let _: Method = Method::Dijkstra;
    assert_eq!(coin_search::WeightedSpace::owned_bytes(&Priced, &0), 0);
}

const _: Option<coin_search::coin_core::Shape> = None;
const _: Option<(
    coin_search::Budget,
    coin_search::Error,
    coin_search::ErrorKind,
    coin_search::Progress,
)> = None;
