//! Every public signature. Lines are only ever added: one that stops compiling is a broken promise.
#![allow(clippy::type_complexity)]

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::time::Duration;

use coin_solve::{
    Assessment, Budget, Comparison, Decimal, Error, Exponent, FullLink, Instance, Judgement,
    Method, Options, Plan, Saving, Sensitivity, Solution, Totals, Transfer, Trial, assess_pact,
    compare, judge, solve, solve_each,
};
#[allow(unused_imports)]
use coin_solve::{
    Balance, Distance, ErrorKind, Feature, Goal, InstanceBuilder, Link, Message, Names, Position,
    Progress, Route, Setting, Shape, Targets, Topology,
};

fn owned<T: Clone + Debug + Send + Sync + 'static>() {}
fn named<T: Copy + Default + Eq + Display + FromStr<Err = Error>>(_: &[T]) {}
fn yields<T>(_: impl Iterator<Item = T>) {}

const _: fn(Solution) = |solution| {
    owned::<(Solution, Options, Judgement, Comparison, Trial, Sensitivity, Saving, FullLink, Totals)>(
    );
    let _: fn(Instance<'_>, &Options) -> Result<Solution, Error> = solve;
    let _: fn(&Solution) -> Decimal = Solution::cost;
    let _: fn(&Solution) -> Plan<'_> = Solution::plan;
    let _: fn(&Solution) -> &Instance<'static> = Solution::instance;
    let _: fn(&Solution) -> Method = Solution::method;
    let _: fn(&Solution) -> Option<u64> = Solution::states;
    let _: fn(&Solution) -> Result<(), Error> = Solution::check;
    yields::<Transfer>(solution.transfers());
    yields::<i64>(solution.final_holdings());

    let _: fn(Options, Method) -> Options = Options::with_method;
    let _: [fn(Options, bool) -> Options; 2] =
        [Options::with_folding, Options::with_deferred_check];
    let _: fn(Options, Budget) -> Options = Options::with_budget;
    let _: fn(Options, Duration) -> Options = Options::with_timeout;
    use Method::*;
    named(&[Auto, Median, Cut, Tree, Slope, Direct, Flow, Bfs, Bidirectional, AStar]);
    let _: &[Method] = Method::ALL;
    let _: fn(Method) -> &'static str = Method::name;
    let _: fn(Method) -> bool = Method::is_search;
};

const _: fn(Instance<'_>, &Options) -> Result<(), Error> = |instance, options| {
    let cases = [("key", Ok(instance.clone()))];
    solve_each(cases, options, |_: &str, solution: Result<Solution, Error>| solution.map(drop))?;
    let _: Assessment = assess_pact([Ok(instance.clone())], &Exponent::default(), options)?;
    let _: (Decimal, Decimal, u128) = match judge(&instance, [], Some(&[0_i128]), &[], options)? {
        Judgement::Optimal { cost, is_self_proved, .. } => (cost, cost, is_self_proved.into()),
        Judgement::Suboptimal { cost, optimum, avoidable_shortage, .. } => {
            (cost, optimum, avoidable_shortage)
        }
        Judgement::Illegal(error) => return Err(error),
        _ => return Ok(()),
    };
    let _: fn(&Judgement) -> bool = Judgement::is_optimal;
    let _: fn(&Judgement) -> &'static str = Judgement::status;
    Ok(())
};

const _: fn() = || {
    let _: fn(&Instance<'_>, &Options) -> Comparison = compare;
    let _: fn(&Comparison) -> &[Trial] = Comparison::trials;
    let _: fn(&Comparison) -> Result<Decimal, Error> = Comparison::cost;
    let _: fn(&Trial) -> Method = Trial::method;
    let _: [fn(&Trial) -> bool; 2] = [Trial::is_folded, Trial::fits];
    let _: fn(&Trial) -> Result<Decimal, &Error> = Trial::cost;
    let _: fn(&Trial) -> Duration = Trial::time;
    let _: fn(&Trial) -> Option<u64> = Trial::states;

    let _: fn(&Solution, &Budget) -> Result<Sensitivity, Error> = Sensitivity::of;
    let _: fn(&Sensitivity) -> &[Option<Saving>] = Sensitivity::seats;
    let _: fn(&Sensitivity) -> &[FullLink] = Sensitivity::full_links;
    let _: fn(&Saving) -> Decimal = Saving::amount;
    let _: [fn(&Saving) -> bool; 2] = [Saving::is_exact, Saving::fills_shortage];
    let _: [fn(&FullLink) -> usize; 3] = [FullLink::link, FullLink::from, FullLink::to];
    let _: fn(&FullLink) -> u64 = FullLink::limit;
    let _: fn(&FullLink) -> Saving = FullLink::saving;

    let _: fn(&Plan<'_>) -> Totals = Totals::of;
    let _: fn(Totals, Totals) -> Result<Totals, Error> = Totals::plus;
    let _: fn(&Totals) -> u64 = Totals::plans;
    let _: [fn(&Totals) -> Decimal; 3] = [Totals::cost, Totals::moving_cost, Totals::penalty];
    let _: [fn(&Totals) -> u128; 4] =
        [Totals::moved, Totals::shipments, Totals::short, Totals::over];
};

const _: fn() = || {
    use coin_solve::{Objective, Score};

    let _: fn(Options, Objective) -> Options = Options::with_objective;
    let _: [Method; 3] = [Method::Dijkstra, Method::Offset, Method::Groups];
    let _ = |judgement: Judgement| match judgement {
        Judgement::Optimal { score, .. } | Judgement::Suboptimal { score, .. } => score,
        _ => None::<Score>,
    };
    let _: fn(&Score) -> Objective = Score::objective;
    let _: [fn(&Score) -> u128; 2] = [Score::value, Score::least];
};
