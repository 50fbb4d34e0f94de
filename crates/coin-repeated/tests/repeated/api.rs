//! Pins every public signature. Only ever add to this file.
#![allow(clippy::type_complexity)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use coin_core::Plan;
use coin_repeated::*;

fn plain<T: Clone + Debug + Send + Sync>() {}
fn comparable<T: Clone + Debug + PartialEq + Send + Sync>() {}
fn readable<T: FromStr<Err = Error>>() {}
fn printable<T: Display>() {}
fn ordered<T: Ord + Hash>() {}

const _: fn() = || {
    let _: fn(i64, i64) -> Result<Fraction, Error> = Fraction::new;
    let _: fn(i64) -> Fraction = Fraction::from;
    let _: fn(&Fraction) -> f64 = Fraction::to_f64;
    let _: fn(Fraction) -> Result<Discount, Error> = Discount::new;
    let _: fn(&Discount) -> &Fraction = Discount::as_fraction;

    let _: fn(Fraction, Fraction, Fraction, Fraction) -> Payoffs = Payoffs::new;
    let _: fn(Fraction, Fraction) -> Payoffs = Payoffs::donation;
    let _: [fn(&Payoffs) -> &Fraction; 4] =
        [Payoffs::temptation, Payoffs::reward, Payoffs::punishment, Payoffs::sucker];
    let _: fn(&Payoffs) -> OneShot = Payoffs::one_shot;
    let _: fn(&OneShot) -> &[(Fraction, Fraction)] = OneShot::corners;
    let _: fn(&OneShot) -> bool = OneShot::is_continuum;

    let _: fn(Fraction, [Fraction; 4]) -> Result<Strategy, Error> = Strategy::new;
    let _: fn() -> Vec<Strategy> = Strategy::named;
    let _: fn(&Strategy, Situation) -> &Fraction = Strategy::chance;
    let _: [Situation; 5] = crate::reference::SITUATIONS;

    let _: fn(Payoffs) -> Pair = Pair::new;
    let _: fn(Pair, Fraction) -> Result<Pair, Error> = Pair::with_noise;
    let _: fn(&Pair) -> &Payoffs = Pair::payoffs;
    let _: fn(&Pair) -> &Fraction = Pair::noise;
    let _: fn(&Pair, &Strategy, &Strategy, &Discount) -> Fraction = Pair::payoff;
    let _: fn(&Pair, &Strategy, &Discount) -> Option<Reply> = Pair::nash_deviation;
    let _: fn(&Pair, &Strategy, &Discount) -> Option<Deviation> = Pair::subgame_perfect_deviation;
    let _: [fn(&Pair, &Strategy) -> DiscountSet; 2] =
        [Pair::nash_range, Pair::subgame_perfect_range];
    let _: fn(&Pair, &[Strategy], &Discount, &Budget) -> Result<Tournament, Error> =
        Pair::tournament;

    let _: fn(&Reply) -> &Strategy = Reply::strategy;
    let _: fn(&Reply) -> &Fraction = Reply::gain;
    let _: fn(&Deviation) -> Situation = Deviation::situation;
    let _: fn(&Deviation) -> bool = Deviation::passes;
    let _: fn(&Deviation) -> &Fraction = Deviation::gain;
    let _: fn(&Tournament) -> &[Vec<Fraction>] = Tournament::payoffs;
    let _: fn(&Tournament) -> &Pair = Tournament::pair;
    let _: fn(&Tournament) -> &Discount = Tournament::discount;
    let _: fn(&Tournament) -> &[Strategy] = Tournament::strategies;
    let _: fn(&Tournament) -> &[Standing] = Tournament::ranking;
    let _: [fn(&Standing) -> usize; 2] = [Standing::strategy, Standing::rank];
    let _: fn(&Standing) -> f64 = Standing::mean;

    let _: fn(&DiscountSet) -> &[Interval] = DiscountSet::intervals;
    let _: fn(&DiscountSet, &Discount) -> bool = DiscountSet::contains;
    let _: [fn(&Interval) -> &Endpoint; 2] = [Interval::low, Interval::high];
    let _: fn(&Interval) -> bool = Interval::is_point;
    let _: fn(&Endpoint) -> Option<&Fraction> = Endpoint::as_fraction;
    let _: fn(&Endpoint) -> f64 = Endpoint::to_f64;

    let _: fn(Fraction) -> Result<Exponent, Error> = Exponent::new;
    let _: fn() -> Exponent = Exponent::default;
    let _: fn(&Exponent) -> &Fraction = Exponent::as_fraction;
    let _: fn(Exponent) -> Pact = Pact::new;
    let _: fn(&mut Pact, &Plan<'_>, &Budget) -> Result<(), Error> = Pact::add_row;
    let _: fn(&Pact, &Budget) -> Result<Assessment, Error> = Pact::assess;
    let _: fn(&Plan<'_>, &Exponent, &Budget) -> Result<Assessment, Error> = Pact::assess_rotations;
    let _: fn(&Assessment) -> &[Stake] = Assessment::stakes;
    let _: fn(&Assessment) -> &Exponent = Assessment::exponent;
    let _: fn(&Assessment) -> Option<&[i64]> = Assessment::tempting_holdings;
    let _: fn(&Assessment) -> usize = Assessment::row_count;
    let _: fn(&Assessment) -> Option<usize> = Assessment::weakest_seat;
    let _: fn(&Assessment) -> Option<f64> = Assessment::critical_discount;
    let _: [fn(&Stake) -> f64; 2] = [Stake::temptation, Stake::gain];
    let _: fn(&Stake) -> Option<usize> = Stake::tempting_row;
    let _: fn(&Stake) -> Option<f64> = Stake::critical_discount;
    let _: fn(&Error) -> ErrorKind = Error::kind;

    plain::<(DiscountSet, Interval, Endpoint, Tournament, Pact)>();
    comparable::<(Fraction, Discount, Payoffs, OneShot, Strategy, Situation, Pair)>();
    comparable::<(Reply, Deviation, Standing, Exponent, Assessment, Stake)>();
    ordered::<(Fraction, Discount)>();
    let _ = [
        readable::<Fraction>,
        readable::<Discount>,
        readable::<Payoffs>,
        readable::<Strategy>,
        readable::<Exponent>,
    ];
    let _ = [
        printable::<Fraction>,
        printable::<Discount>,
        printable::<DiscountSet>,
        printable::<Endpoint>,
    ];
    let _ = [printable::<Strategy>, printable::<Situation>, printable::<Exponent>];
};

const _: Option<coin_repeated::coin_core::Shape> = None;
const _: Option<(
    coin_repeated::Budget,
    coin_repeated::Error,
    coin_repeated::ErrorKind,
    coin_repeated::Progress,
)> = None;

const _: fn() = || {
    let _: fn(Situation) -> &'static str = Situation::key;
    let _: fn(String, Fraction, [usize; 4]) -> Result<State, Error> = State::new;
    let _: fn(&State) -> &str = State::name;
    let _: fn(&State) -> &Fraction = State::pass;
    let _: fn(&State) -> [usize; 4] = State::next;
    let _: fn(Vec<State>) -> Result<Automaton, Error> = Automaton::new;
    let _: fn(Strategy) -> Automaton = Automaton::from;
    let _: fn(&Automaton) -> &[State] = Automaton::states;
    let _: fn(&Automaton) -> Option<&Strategy> = Automaton::as_strategy;
    let _: fn(&Automaton) -> Option<String> = Automaton::spelling;

    let _: fn(Discount) -> Horizon = Horizon::Discounted;
    let _: fn(std::num::NonZeroU64) -> Horizon = Horizon::Rounds;
    let _: Horizon = Horizon::AnyDiscount;
    let _: fn(&Pair, &[Automaton], &Horizon, &Budget) -> Result<Study, Error> = Pair::study;
    let _: fn(&Tournament) -> &Study = Tournament::study;
    let _: fn(&Study) -> &Pair = Study::pair;
    let _: fn(&Study) -> &Horizon = Study::horizon;
    let _: fn(&Study) -> &[Automaton] = Study::automata;
    let _: fn(&Study) -> &OneShot = Study::one_shot;
    let _: fn(&Study) -> &[Vec<Fraction>] = Study::payoffs;
    let _: fn(&Study) -> &[Standing] = Study::ranking;
    let _: fn(&Study) -> &[Verdict] = Study::verdicts;
    let _: fn(&Study) -> &[Ranges] = Study::ranges;
    let _: fn(&Verdict) -> Option<&BestReply> = Verdict::nash_deviation;
    let _: fn(&Verdict) -> Option<&Lapse> = Verdict::subgame_perfect_deviation;
    let _: fn(&BestReply) -> &Automaton = BestReply::automaton;
    let _: fn(&BestReply) -> &Fraction = BestReply::gain;
    let _: fn(&Lapse) -> [usize; 2] = Lapse::states;
    let _: fn(&Lapse) -> &[Situation] = Lapse::history;
    let _: fn(&Lapse) -> bool = Lapse::passes;
    let _: fn(&Lapse) -> &Fraction = Lapse::gain;
    let _: [fn(&Ranges) -> Result<&DiscountSet, &Error>; 2] =
        [Ranges::nash, Ranges::subgame_perfect];

    let _: fn(Fraction, Fraction) -> Donation = Donation::new;
    let _: fn(Donation, Fraction) -> Result<Donation, Error> = Donation::with_selection;
    let _: [fn(&Donation) -> &Fraction; 2] = [Donation::benefit, Donation::cost];
    let _: fn(&Donation) -> Option<&Fraction> = Donation::selection;
    let _: fn(
        &coin_core::Topology,
        Option<&coin_core::Names>,
        &Budget,
    ) -> Result<Population, Error> = Population::new;
    let _: [fn(&Population) -> usize; 2] = [Population::seat_count, Population::loop_count];
    let _: fn(&Population, &Budget) -> Result<Option<f64>, Error> = Population::critical_ratio;
    let _: fn(&Population, &Donation, &Budget) -> Result<Fixation, Error> = Population::fixation;
    let _: fn(&Population, Option<&Donation>, &Budget) -> Result<Evolution, Error> =
        Population::evolve;
    let _: fn(&Evolution) -> usize = Evolution::seat_count;
    let _: fn(&Evolution) -> Option<f64> = Evolution::critical_ratio;
    let _: fn(&Evolution) -> Option<&Donation> = Evolution::donation;
    let _: fn(&Evolution) -> Option<std::cmp::Ordering> = Evolution::advantage;
    let _: fn(&Evolution) -> Option<Fixation> = Evolution::fixation;
    let _: [fn(&Fixation) -> f64; 2] = [Fixation::chance, Fixation::log10];

    plain::<(Study, Ranges, Population)>();
    comparable::<(State, Automaton, Horizon, Verdict, BestReply, Lapse)>();
    comparable::<(Donation, Evolution, Fixation)>();
    let _ = [readable::<Automaton>, printable::<Automaton>, printable::<Fixation>];
};
