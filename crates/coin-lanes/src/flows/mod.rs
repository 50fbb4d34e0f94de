//! Fair shares and a budget of coins moved, which are flow problems and are solved exactly.

mod network;
mod pairs;
mod stages;

use coin_core::internal::setting;
use coin_core::{Budget, Error, ErrorKind, Problem, ProblemPlan, Proof, Transfer};

use self::network::{Network, Part};
use crate::model::Rule;
use crate::rank::Rank;

/// At an effort of 1, the choice of senders and receivers may solve networks of this many edges in all.
const MOST_EDGES: f64 = 1e6;

/// What a flow can say about a problem.
pub(crate) enum Answer {
    Plan(ProblemPlan),
    /// There is no plan.
    Impossible,
    /// It takes a search. No plan costs less than this, in the problem's unit.
    Open(u128),
}

pub(crate) fn solve(problem: &Problem, effort: f64, budget: &Budget) -> Result<Answer, Error> {
    let is_fair = problem.instance(0).is_fair();
    let is_shared = problem.products().len() > 1 && problem.shares_lanes();
    let is_other = |rule: &Rule| *rule != Rule::MaxMoved && (*rule != Rule::Limits || is_shared);
    match Rule::ALL.into_iter().filter(is_other).find(|rule| rule.is_in(problem)) {
        Some(rule) if is_fair => return Err(not_fair(rule)),
        None if is_fair || problem.max_moved().is_some() => {}
        _ => return Ok(Answer::Open(0)),
    }
    let parts = vec![Part::Open; problem.products().len() * problem.seat_count()];
    let Some(root) = Relaxed::new(problem, parts, budget)? else { return Ok(Answer::Impossible) };
    match root.relays.is_empty() {
        true => Ok(Answer::Plan(root.plan(problem)?.with_proof(Proof::Argument))),
        false if is_fair => choose_parts(problem, root, effort, budget),
        false => Ok(Answer::Open(if problem.is_best_effort() { 0 } else { root.rank.cost })),
    }
}

/// The best flow when some seats may both send and receive, though they should not.
struct Relaxed {
    parts: Vec<Part>,
    shipments: Vec<Vec<Transfer>>,
    rank: Rank,
    /// The seats that do, by their place in `parts`, each with the part that it mostly plays.
    relays: Vec<(usize, Part)>,
    edges: usize,
}

impl Relaxed {
    fn new(problem: &Problem, parts: Vec<Part>, budget: &Budget) -> Result<Option<Self>, Error> {
        let mut network = Network::new(problem, &parts, budget)?;
        if !network.fewest_missing(budget)? {
            return Ok(None);
        }
        if problem.instance(0).is_fair() {
            network.fairest(budget)?;
        }
        let shipments = network.cheapest_shipments(budget)?;
        let (mut rank, mut relays) = (Rank::default(), Vec::new());
        for (product, shipments) in shipments.iter().enumerate() {
            let instance = problem.instance(product);
            let (mut traffic, mut moving) = (vec![[0_i128; 2]; instance.seat_count()], 0_u128);
            for shipment in shipments {
                traffic[shipment.from()][0] += i128::from(shipment.amount());
                traffic[shipment.to()][1] += i128::from(shipment.amount());
                let each = instance.unit_cost(*shipment).unwrap_or(0);
                moving = moving
                    .checked_add(u128::from(each) * u128::from(shipment.amount()))
                    .ok_or_else(coin_core::internal::cost_overflow)?;
            }
            rank.add_cost(moving, problem.cost_factor(product))?;
            for (seat, [sent, received]) in traffic.into_iter().enumerate() {
                let held = i128::from(instance.holdings()[seat]);
                rank.add_seat(problem, product, seat, held - sent + received)?;
                let is_beyond = held - sent < instance.lowest(seat).into()
                    || instance.highest(seat).is_some_and(|high| held + received > high.into());
                if sent > 0 && received > 0 && is_beyond && !instance.allows_relays() {
                    let part = if sent > received { Part::Sends } else { Part::Receives };
                    relays.push((product * instance.seat_count() + seat, part));
                }
            }
        }
        Ok(Some(Self { parts, shipments, rank, relays, edges: network.edges.len() }))
    }

    fn plan(self, problem: &Problem) -> Result<ProblemPlan, Error> {
        ProblemPlan::from_shipments(problem, self.shipments)
    }
}

/// Decides which of the seats that would relay only send, and which only receive: first for all
/// at once, to have a plan, and then by branch and bound.
fn choose_parts(
    problem: &Problem,
    root: Relaxed,
    effort: f64,
    budget: &Budget,
) -> Result<Answer, Error> {
    let decided = |relaxed: &Relaxed, choices: &[(usize, Part)]| {
        let mut parts = relaxed.parts.clone();
        choices.iter().for_each(|&(place, part)| parts[place] = part);
        Relaxed::new(problem, parts, budget)
    };
    let mut best = decided(&root, &root.relays)?;
    while let Some(relaxed) = best.as_ref().filter(|best| !best.relays.is_empty()) {
        best = decided(relaxed, &relaxed.relays)?;
    }
    let mut solves = (effort * MOST_EDGES / (root.edges + 100) as f64) as u64;
    let (mut stack, mut stop) = (vec![root], None);
    'search: while let Some(relaxed) = stack.pop() {
        if best.as_ref().is_some_and(|best| best.rank <= relaxed.rank) {
            continue;
        }
        let Some(&(place, likely)) = relaxed.relays.first() else {
            best = Some(relaxed);
            continue;
        };
        let other = if likely == Part::Sends { Part::Receives } else { Part::Sends };
        for part in [Part::Within, other, likely] {
            match (solves > 0).then(|| decided(&relaxed, &[(place, part)])) {
                Some(Ok(child)) => stack.extend(child),
                Some(Err(error)) if error.kind() != ErrorKind::TimeLimit => return Err(error),
                end => {
                    stop =
                        Some(end.and_then(Result::err).unwrap_or_else(crate::obstacle::undecided));
                    break 'search;
                }
            }
            solves -= 1;
        }
    }
    let proof = if stop.is_none() { Proof::Argument } else { Proof::Bound(0.into()) };
    match best {
        Some(best) => Ok(Answer::Plan(best.plan(problem)?.with_proof(proof))),
        None => stop.map_or(Ok(Answer::Impossible), Err),
    }
}

fn not_fair(rule: Rule) -> Error {
    let (fair, best) = (setting("goal", "fair"), setting("goal", "best-effort"));
    let rule = match rule {
        Rule::Vehicles => "vehicles".into(),
        Rule::Limits => "a limit that products share".into(),
        rule => rule.name(),
    };
    Error::new(
        ErrorKind::InvalidInput,
        format!("{fair} does not go with {rule}; use {best}, which does"),
    )
}

fn lost_flow() -> Error {
    Error::new(ErrorKind::Internal, "a network lost its flow between two aims")
}
