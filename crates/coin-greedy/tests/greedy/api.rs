//! Every public signature. This file is only ever added to.

use coin_core::{Budget, Error, Instance, Plan};

type Method = for<'a> fn(&'a Instance<'a>) -> Result<Plan<'a>, Error>;

const _: fn(&[i64]) -> Result<u128, Error> = coin_greedy::min_moves;
const _: Method = coin_greedy::median;
const _: Method = coin_greedy::tree;
const _: Method = coin_greedy::slope;
const _: Method = coin_greedy::direct;
const _: for<'a> fn(&'a Instance<'a>, &Budget) -> Result<Plan<'a>, Error> = coin_greedy::cut;

const _: Option<coin_greedy::coin_core::Shape> = None;
const _: Option<(
    coin_greedy::Budget,
    coin_greedy::Error,
    coin_greedy::ErrorKind,
    coin_greedy::Progress,
)> = None;

type Minimize =
    for<'a> fn(&'a Instance<'a>, coin_core::Objective, &Budget) -> Result<Plan<'a>, Error>;
const _: Minimize = coin_greedy::minimize;
