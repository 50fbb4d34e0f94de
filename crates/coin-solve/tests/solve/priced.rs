//! Shortage, excess, best effort and the rule against relays, beside plain enumeration.

use coin_solve::{ErrorKind, Judgement, Method, Options, Solution, Transfer, judge, solve};
use fastrand::Rng;

use crate::sample::{Kind, Sample};

/// The coins missing under best effort, and the cost.
type Score = (u128, u128);

/// The transfers of every choice of net flows that keeps the rules, with its score.
fn every_plan(sample: &Sample) -> Vec<(Score, Vec<Transfer>)> {
    let total: i64 = sample.seats.iter().map(|seat| seat.held).sum();
    let mut plans = vec![(0, Vec::new())];
    for (index, link) in sample.links.iter().enumerate().filter(|(_, it)| it.from() != it.to()) {
        let most = link.limit().unwrap_or(u64::MAX).min(total.unsigned_abs());
        let directions =
            [(link.from(), link.to(), link.cost()), (link.to(), link.from(), link.cost_back())];
        let idle = plans.clone();
        for (from, to, cost) in directions {
            let Some(cost) = cost.filter(|_| sample.seats[to].capacity != Some(0)) else {
                continue;
            };
            for amount in 1..=most {
                let transfer = match sample.kind {
                    Kind::Complete | Kind::Matrix => Transfer::new(from, to, amount),
                    _ => Transfer::new(from, to, amount).with_link(index),
                };
                let longer = |(paid, steps): &(u64, Vec<_>)| {
                    (paid + cost * amount, [steps, &[transfer][..]].concat())
                };
                plans.extend(
                    idle.iter().map(longer).filter(|(_, steps)| keeps_allowance(sample, steps)),
                );
            }
        }
    }
    plans
        .into_iter()
        .filter_map(|(paid, steps)| Some((score(sample, paid, &steps)?, steps)))
        .collect()
}

fn sent_and_received(seat: usize, steps: &[Transfer]) -> [i64; 2] {
    [Transfer::from, Transfer::to].map(|end| {
        steps.iter().filter(|step| end(step) == seat).map(|step| step.amount() as i64).sum()
    })
}

fn keeps_allowance(sample: &Sample, steps: &[Transfer]) -> bool {
    sample.relays
        || sample.seats.iter().enumerate().all(|(index, seat)| {
            let [sent, received] = sent_and_received(index, steps);
            let highest = seat.high.into_iter().chain(seat.capacity).min().unwrap_or(i64::MAX);
            let is_within = sent <= seat.held - seat.low && received <= highest - seat.held;
            is_within || sent == 0 || received == 0
        })
}

fn score(sample: &Sample, paid: u64, steps: &[Transfer]) -> Option<Score> {
    let (mut missing, mut cost) = (0, paid as i64);
    for (index, seat) in sample.seats.iter().enumerate() {
        let [sent, received] = sent_and_received(index, steps);
        let end = seat.held - sent + received;
        if end < 0 || seat.capacity.is_some_and(|most| end > most) {
            return None;
        }
        match seat.high {
            _ if end < seat.low && sample.is_best_effort => missing += seat.low - end,
            _ if end < seat.low => cost += (seat.low - end) * seat.shortage?,
            Some(high) if end > high => cost += (end - high) * seat.excess?,
            _ => {}
        }
    }
    Some((missing as u128, cost as u128))
}

pub(crate) fn solved(sample: &Sample, method: Method) -> Option<Solution> {
    let options = Options::default().with_method(method);
    let solution = sample.instance().and_then(|instance| solve(instance, &options));
    solution
        .inspect_err(|error| assert_eq!(error.kind(), ErrorKind::NoSolution, "{error}: {sample:?}"))
        .ok()
}

pub(crate) fn score_of(solution: &Solution) -> Score {
    let plan = solution.plan();
    (if solution.instance().is_best_effort() { plan.missing() } else { 0 }, plan.cost())
}

#[test]
fn the_optimum_is_that_of_trying_every_plan_and_only_it_is_proved() {
    let (mut rng, mut solvable, mut rejected) = (Rng::with_seed(1), 0, 0);
    for _ in 0..1500 {
        let sample = Sample::of_any_kind(&mut rng, 3, 3);
        let (plans, solution) = (every_plan(&sample), solved(&sample, Method::Auto));
        let best = plans.iter().map(|(score, _)| *score).min();
        assert_eq!(solution.as_ref().map(score_of), best, "{sample:?}");
        let Some(solution) = solution else { continue };
        solvable += 1;

        let prices: Vec<i128> = solution.plan().prices().into_iter().flatten().collect();
        let judged =
            |steps| judge(solution.instance(), steps, Some(&prices), &Options::default()).unwrap();
        let own = judged(solution.transfers().collect());
        let Judgement::Optimal { is_self_proved, .. } = own else { panic!("{sample:?}") };
        // Only the search among relays has no prices.
        assert!(is_self_proved || prices.is_empty() && solution.instance().is_widened());
        let (score, steps) = plans[rng.usize(..plans.len())].clone();
        match judged(steps) {
            // Any order is legal without relays.
            Judgement::Illegal(error) => assert!(sample.relays, "{error}: {sample:?}"),
            other => assert_eq!(other.is_optimal(), Some(score) == best, "{sample:?}"),
        }
        rejected += usize::from(Some(score) != best);
    }
    assert!(solvable > 700 && rejected > 300, "{solvable} solvable, {rejected} rejected");
}

#[test]
fn slope_agrees_with_flow() {
    let (mut rng, mut solvable) = (Rng::with_seed(2), 0);
    for round in 0..1500 {
        let kind = if round % 3 == 0 { Kind::Line } else { Kind::Ring };
        let (seats, most) = (rng.usize(2..40), [2, 9, 1000][rng.usize(..3)]);
        let sample = Sample { relays: true, ..Sample::random(&mut rng, kind, seats, most) };
        let [slope, flow] = [Method::Slope, Method::Flow].map(|method| solved(&sample, method));
        assert_eq!(slope.as_ref().map(score_of), flow.as_ref().map(score_of), "{sample:?}");
        solvable += usize::from(flow.is_some());
    }
    assert!(solvable > 700, "{solvable}");
}

#[test]
fn a_matrix_is_its_links_without_relays() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let seats = rng.usize(2..14);
        let matrix = Sample::random(&mut rng, Kind::Matrix, seats, 9);
        let links = Sample { kind: Kind::Graph, ..matrix.clone() };
        let [one, other] = [&matrix, &links].map(|sample| solved(sample, Method::Auto));
        assert_eq!(one.as_ref().map(score_of), other.as_ref().map(score_of), "{matrix:?}");
    }
}

#[test]
fn every_method_solves_a_feature_rightly_or_refuses_it() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..300 {
        let sample = Sample::of_any_kind(&mut rng, 3, 2);
        let Ok(instance) = sample.instance() else { continue };
        let agreed = coin_solve::compare(&instance, &Options::default()).cost();
        let expected =
            solved(&sample, Method::Flow).map(|it| it.cost()).ok_or(ErrorKind::NoSolution);
        assert_eq!(agreed.map_err(|error| error.kind()), expected, "{sample:?}");
    }
}
