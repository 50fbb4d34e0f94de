//! Every public signature. Lines are only ever added: one that stops compiling is a broken promise.
#![allow(clippy::type_complexity)]

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::time::Duration;

use coin_core::{
    Budget, Error, ErrorKind, Goal, Instance, InstanceBuilder, Link, Names, Plan, Position,
    Progress, Route, Shape, Targets, Topology, Transfer, Verdict, verify,
};

fn shared<T: Clone + Debug + Send + Sync>() {}
fn value<T: Copy + Debug + Eq + Send + Sync>() {}
fn key<T: Copy + Eq + Hash>(_: &[T]) {}
fn yields<T>(_: impl Iterator<Item = T>) {}

const _: fn() = || {
    fn error<T: std::error::Error + Clone + Send + Sync + 'static>() {}
    error::<Error>();
    let _: fn(ErrorKind, String) -> Error = Error::new;
    let _: fn(ErrorKind, &'static str) -> Error = Error::new;
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: [fn(&Error) -> &[usize]; 2] = [Error::seats, Error::links];
    let _: [fn(&Error) -> Option<u128>; 2] = [Error::shortfall, Error::remainder];
    let _: fn(&Error) -> Option<u64> = Error::step;
    let _: fn(&Error) -> Option<Progress> = Error::progress;
    use ErrorKind::*;
    key(&[InvalidInput, NoSolution, Overflow, Unsupported, IllegalPlan, Internal]);
    key(&[MemoryLimit, TimeLimit, Cancelled]);
};

const _: fn() = || {
    value::<Progress>();
    let _: &dyn Display = &Progress::new("states", 0_u64);
    let _: [fn(Progress, u64) -> Progress; 2] = [Progress::with_total, Progress::with_depth];
    let _: fn(&Progress) -> &'static str = Progress::unit;
    let _: fn(&Progress) -> u64 = Progress::done;
    let _: [fn(&Progress) -> Option<u64>; 2] = [Progress::total, Progress::depth];

    shared::<Budget>();
    let _: Budget = Budget::default().with_cancel(|| false).with_progress(|_: Progress| {});
    let _: fn(Budget, u64) -> Budget = Budget::with_max_memory;
    let _: fn(Budget, Duration) -> Budget = Budget::with_timeout;
    let _: fn(&Budget) -> u64 = Budget::max_memory;
    let _: fn(&Budget, Progress) -> Result<(), Error> = Budget::check;
    let _: fn(&Budget, u64, Progress) -> Result<(), Error> = Budget::check_memory;
};

const _: fn() = || {
    value::<Link>();
    let _: fn(usize, usize, u64) -> Link = Link::new;
    let _: [fn(Link, u64) -> Link; 2] = [Link::with_cost_back, Link::with_limit];
    let _: fn(Link) -> Link = Link::one_way;
    let _: [fn(&Link) -> usize; 2] = [Link::from, Link::to];
    let _: [fn(&Link) -> Option<u64>; 3] = [Link::cost, Link::cost_back, Link::limit];

    key(&[Shape::Ring, Shape::Line, Shape::Grid, Shape::Complete, Shape::Graph]);
    shared::<Topology>();
    type Made = Result<Topology, Error>;
    let _: [fn(usize) -> Made; 3] = [Topology::ring, Topology::line, Topology::complete];
    let _: fn(usize, usize) -> Made = Topology::grid;
    let _: fn(usize, Vec<Link>) -> Made = Topology::graph;
    let _: [fn(Topology, Vec<u64>) -> Made; 2] = [Topology::with_costs, Topology::with_costs_back];
    let _: fn(Topology, u32) -> Made = Topology::with_cost_decimals;
    let _: fn(Topology) -> Topology = Topology::one_way;
    let _: fn(&Topology) -> Shape = Topology::shape;
    let _: [fn(&Topology) -> usize; 2] = [Topology::seat_count, Topology::link_count];
    let _: fn(&Topology) -> Option<usize> = Topology::column_count;
    let _: fn(&Topology, usize) -> Link = Topology::link;
    let _: fn(&Topology) -> Option<u64> = Topology::uniform_cost;
    let _: [fn(&Topology) -> bool; 2] = [Topology::is_two_way, Topology::has_limits];
    let _: fn(&Topology) -> u32 = Topology::cost_decimals;
};

const _: fn() = || {
    shared::<(Targets, Goal, Names)>();
    let _: [fn() -> Targets; 2] = [Targets::equal, Targets::default];
    let _: fn(Vec<u64>) -> Targets = Targets::shares;
    let _: fn(Vec<i64>) -> Targets = Targets::given;
    let _: [fn(Targets) -> Goal; 3] = [Goal::exact, Goal::near, Goal::at_least];
    let _: fn(Vec<i64>, Vec<Option<i64>>) -> Goal = Goal::between;
    let _: Goal = Goal::default();

    let _: bool = Names::default() == Names::from_iter(["a"]);
    let _: fn(&mut Names, &str) = Names::push;
    let _: fn(&Names, usize) -> Option<&str> = Names::get;
    let _: fn(&Names) -> usize = Names::len;
    let _: fn(&Names) -> bool = Names::is_empty;

    key(&[Transfer::new(0_usize, 1_usize, 1_u64).with_link(0_usize)]);
    let _: [fn(&Transfer) -> usize; 2] = [Transfer::from, Transfer::to];
    let _: fn(&Transfer) -> u64 = Transfer::amount;
    let _: fn(&Transfer) -> Option<usize> = Transfer::link;

    shared::<Route>();
    let _: [fn(&Route) -> usize; 2] = [Route::from, Route::to];
    let _: fn(&Route) -> u64 = Route::amount;
    let _: fn(&Route) -> &[usize] = Route::path;

    value::<Verdict>();
    let _: fn(&Instance<'_>, Vec<Transfer>, Option<&[i128]>) -> Result<Verdict, Error> = verify;
    let _: fn(&Verdict) -> u128 = Verdict::cost;
    let _: fn(&Verdict) -> bool = Verdict::is_proved;
};

const _: fn(&'static Instance<'static>) = |instance| {
    type I = Instance<'static>;
    type B = InstanceBuilder<'static>;
    shared::<(I, B)>();
    let _: fn(Topology, Vec<i64>) -> Result<I, Error> = I::new;
    let _: fn(Topology, &'static [i64]) -> B = I::builder;
    let _: fn(B, Goal) -> B = B::with_goal;
    let _: fn(B, Vec<Option<i64>>) -> B = B::with_capacities;
    let _: fn(B, Names) -> B = B::with_names;
    let _: fn(B) -> Result<I, Error> = B::build;
    let _: fn(&I) -> &Topology = I::topology;
    let _: fn(&I) -> usize = I::seat_count;
    let _: fn(&I) -> &[i64] = I::holdings;
    let _: fn(&I) -> i64 = I::total;
    let _: [fn(&I) -> bool; 3] = [I::is_exact, I::has_capacities, I::has_closed_seats];
    let _: fn(&I) -> Option<i64> = I::uniform_target;
    let _: fn(&I, usize) -> i64 = I::lowest;
    let _: [fn(&I, usize) -> Option<i64>; 2] = [I::highest, I::capacity];
    let _: fn(&I) -> Option<&Names> = I::names;
    let _: fn(&I, usize) -> Cow<'_, str> = I::seat_name;
    let _: fn(&I, usize) -> Link = I::link;
    let _: fn(&I, &[i64]) -> bool = I::is_goal;
    let _: fn(&I, &[usize]) -> Error = I::blockage;
    let _: usize = instance.links().len();
    yields::<Link>(instance.links());
    yields::<Transfer>(instance.moves());

    type P = Position<'static>;
    let _: fn(&P) -> &[i64] = P::holdings;
    let _: fn(&P) -> u128 = P::cost;
    let _: fn(&P) -> bool = P::is_goal;
    let _: fn(&mut P, Transfer) -> Result<(), Error> = P::apply;
    yields::<Transfer>(P::start(instance).clone().moves());
};

const _: fn(Plan<'static>) = |plan| {
    type I = &'static Instance<'static>;
    type P = Plan<'static>;
    shared::<P>();
    let _: [fn(I, Vec<i64>, Vec<i128>) -> Result<P, Error>; 2] =
        [P::from_flows, P::from_final_holdings];
    let _: fn(I, Vec<Transfer>) -> Result<P, Error> = P::from_transfers;
    let _: fn(I, i64, u128) -> Result<P, Error> = P::from_offset;
    let _: fn(&P) -> I = P::instance;
    let _: fn(&P) -> u128 = P::cost;
    let _: fn(&P) -> Result<Verdict, Error> = P::verify;
    yields::<i128>(plan.flows());
    yields::<i64>(plan.final_holdings());
    let _: Option<()> = plan.prices().map(yields::<i128>);
    yields::<Transfer>(plan.transfers());
    yields::<Transfer>(plan.moves());
    yields::<Route>(plan.routes());
};

const _: fn(&Instance<'_>, &Plan<'_>, &coin_core::Message) = |instance, plan, message| {
    use coin_core::{Balance, Decimal, Distance, Feature, Message, Setting};
    type Built<T> = Result<T, Error>;

    fn number<T: Copy + Default + Ord + Hash + Display + From<i64> + std::str::FromStr>() {}
    number::<Decimal>();
    let _: fn(i128, u32) -> Decimal = Decimal::new;
    let _: fn(u128, u32) -> Decimal = Decimal::unsigned;
    let _: fn(Decimal) -> u32 = Decimal::places;
    let _: fn(Decimal, u32) -> Option<i128> = Decimal::units;
    let _: fn(Decimal, Decimal) -> Option<Decimal> = Decimal::checked_add;

    let _: fn(&Error) -> &Message = Error::message;
    let _: String =
        message.worded(|it: Setting<'_>| [it.name(), it.value().unwrap_or("")].concat());
    yields::<Setting<'_>>(message.settings());

    key(&[Shape::Matrix, Shape::Points]);
    key(&[Distance::Geo, Distance::Euclid, Distance::Manhattan, Distance::Squared]);
    let _: Built<Topology> =
        Topology::matrix(1, [Some(0_u64)]).and(Topology::tableau(1, 1, [None]));
    let _: fn(&[[f64; 2]], Distance, u32) -> Built<Topology> = Topology::points;
    let _: fn(Topology, Decimal) -> Built<Topology> = Topology::with_rate;
    let _: fn(Topology, Vec<Decimal>) -> Built<Topology> = Topology::with_handling;
    let _: fn(&Topology, usize, usize) -> Option<u64> = Topology::pair_cost;
    let _: fn(&Topology) -> Option<usize> = Topology::tableau_rows;
    let _: fn(&Topology) -> Option<Distance> = Topology::distance;
    let _: fn(&Topology) -> bool = Topology::has_numbered_links;
    let _: fn(&Topology, u128) -> Decimal = Topology::decimal_cost;
    let _: fn(&Topology, i128) -> Decimal = Topology::decimal_price;
    let _: fn(Link) -> Link = Link::back_only;

    use Feature::*;
    key(&[PairCosts, NoRelays, Penalties, Ranges, Capacities, Limits]);
    yields::<Feature>(instance.features());
    let _: Built<()> = instance.require_features("a solver", &[Limits]);
    let _: fn(Targets) -> Goal = Goal::best_effort;
    let _: fn(InstanceBuilder<'static>, bool) -> InstanceBuilder<'static> =
        InstanceBuilder::with_relays;
    let _: [fn(InstanceBuilder<'static>, Vec<Option<Decimal>>) -> InstanceBuilder<'static>; 2] =
        [InstanceBuilder::with_shortage, InstanceBuilder::with_excess];
    let _: Instance<'static> = instance.clone().into_owned();
    let _: [bool; 3] =
        [instance.allows_relays(), instance.has_penalties(), instance.is_best_effort()];
    let _: usize = instance.price_count();
    let _: [Option<u64>; 2] = [instance.shortage_price(0), instance.excess_price(0)];
    let _: Option<u64> = instance.unit_cost(Transfer::new(0, 1, 1));

    let _: Built<Plan<'_>> = Plan::from_pairs(instance, Vec::<Transfer>::new(), Vec::<i128>::new());
    let _: [u128; 3] = [plan.penalty(), plan.missing(), plan.moved()];
    yields::<Transfer>(plan.net_transfers());
    yields::<Balance>(plan.balances());
    let _: [fn(&Balance) -> i64; 2] = [Balance::before, Balance::after];
    let _: [fn(&Balance) -> u128; 2] = [Balance::sent, Balance::received];
    let _: [fn(&Balance) -> u64; 2] = [Balance::short, Balance::over];
    let _: fn(&Verdict) -> u128 = Verdict::missing;
};

#[test]
fn goals_in_parts_are_pinned() {
    use coin_core::{GoalBuilder, GoalKind};

    let _: fn(GoalBuilder, GoalKind) -> GoalBuilder = GoalBuilder::with_kind;
    let _: [fn(GoalBuilder, Vec<i64>) -> GoalBuilder; 2] =
        [GoalBuilder::with_targets, GoalBuilder::with_min];
    let _: fn(GoalBuilder, Vec<u64>) -> GoalBuilder = GoalBuilder::with_shares;
    let _: fn(GoalBuilder, Vec<Option<i64>>) -> GoalBuilder = GoalBuilder::with_max;
    let _: fn(GoalBuilder, Vec<usize>) -> GoalBuilder = GoalBuilder::with_absent;
    let _: fn(GoalBuilder, usize) -> Result<Goal, Error> = GoalBuilder::build;
    let _ = [GoalKind::Exact, GoalKind::Near, GoalKind::AtLeast, GoalKind::BestEffort];
}

const _: fn() = || {
    use coin_core::Objective::{self, Cost, Rounds, RoundsPerSeat, Squares, Transfers};

    let _: [Objective; 6] = [Objective::default(), Cost, Transfers, Rounds, RoundsPerSeat, Squares];
    let _: fn(Objective) -> &'static str = Objective::name;
    let _: fn(Objective) -> bool = Objective::has_rounds;
    let _: fn(&Plan<'static>) -> Objective = Plan::objective;
    let _: fn(&Plan<'static>) -> Option<u128> = Plan::objective_value;
    let _: for<'p> fn(&'p Plan<'static>) -> Option<&'p str> = Plan::reason;
    let _: fn(Transfer, u64) -> Transfer = Transfer::with_round;
    let _: fn(&Transfer) -> Option<u64> = Transfer::round;
    let _: fn(Vec<usize>, u64) -> Option<Route> = Route::along;
};

const _: fn() = || {
    fn unwinds<T: std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    unwinds::<(Error, Topology, Goal, Instance<'_>, InstanceBuilder<'_>, Plan<'_>, Verdict)>();
};
