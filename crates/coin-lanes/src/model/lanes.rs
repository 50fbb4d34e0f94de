//! The lanes that a model looks at. Among very many pairs of seats, those are the short ones.

use std::ops::Range;

use coin_core::{Budget, Error, ErrorKind, Instance, Lane, Problem, Progress};
use rayon::prelude::*;

/// With more pairs of seats than this, or more for all products together, only some are kept.
const MOST_PAIRS: [usize; 2] = [400_000, 6_000_000];
/// About how many lanes are then kept for all products together.
const KEPT: usize = 3_000_000;
/// With no more products than this, each may use the lanes that any would choose for itself.
const FEW_PRODUCTS: usize = 8;
const LANE_BYTES: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct Lanes {
    /// Sorted.
    pub(crate) all: Vec<Lane>,
    /// Those of them that are open to every product.
    common: Vec<u32>,
    /// Those that are open to just some, for each product in turn.
    own: Vec<Vec<u32>>,
    /// If lanes are left out: what the products cost without any shared rule, or else 0.
    pub(crate) partial_bound: Option<u128>,
}

impl Lanes {
    /// Every lane that any of the `products` may use.
    pub(crate) fn whole(
        problem: &Problem,
        products: Range<usize>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let of = |product: usize| {
            let owner = (!problem.shares_lanes()).then_some(product);
            let topology = problem.instance(product).topology();
            let links = (0..topology.link_count()).flat_map(move |index| {
                let link = topology.link(index);
                [[link.from(), link.to()], [link.to(), link.from()]].map(|ends| (ends, Some(index)))
            });
            let seats = if topology.has_numbered_links() { 0 } else { topology.seat_count() };
            let pairs =
                (0..seats).flat_map(move |from| (0..seats).map(move |to| ([from, to], None)));
            let proper = links.chain(pairs).filter(|([from, to], _)| from != to);
            proper.map(move |([from, to], link)| Lane::new(from, to, link, owner))
        };
        let owners =
            if problem.shares_lanes() { products.start..products.start + 1 } else { products };
        let size = |product| {
            pairs(problem.instance(product))
                .saturating_add(2 * problem.instance(product).topology().link_count())
        };
        let bytes =
            owners.clone().map(size).fold(0, usize::saturating_add).saturating_mul(LANE_BYTES);
        budget.check_memory(bytes as u64, Progress::new("lanes", 0))?;
        let mut lists: Vec<Vec<Lane>> = owners.map(|product| of(product).collect()).collect();
        Ok(match problem.shares_lanes() {
            true => Self::new(lists.swap_remove(0), Vec::new()),
            false => Self::new(Vec::new(), lists),
        })
    }

    /// The same, unless they are too many. Then they are each seat's shortest, and those of each
    /// product's cheapest flow.
    pub(crate) fn chosen(
        problem: &Problem,
        products: Range<usize>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (first, count) = (problem.instance(products.start), products.len());
        if pairs(first) <= MOST_PAIRS[0].min(MOST_PAIRS[1] / count) || !problem.shares_lanes() {
            return Self::whole(problem, products, budget);
        }
        let flow = |product: usize| match coin_flow::solve(problem.instance(product), budget) {
            Ok(plan) => {
                let lanes =
                    plan.net_transfers().map(|it| Lane::new(it.from(), it.to(), None, None));
                let cost = plan.cost().checked_mul(problem.cost_factor(product).into());
                Ok((lanes.collect(), cost.filter(|_| !problem.is_best_effort()).unwrap_or(0)))
            }
            Err(error) if error.kind() == ErrorKind::Unsupported => Ok((Vec::new(), 0)),
            Err(error) => Err(problem.products()[product].blamed(error)),
        };
        let flows: Vec<Result<(Vec<Lane>, u128), Error>> =
            products.clone().into_par_iter().map(flow).collect();
        let (mut own, costs): (Vec<_>, Vec<_>) = flows.into_iter().collect::<Result<_, _>>()?;
        let each = (KEPT / 2 / count / first.seat_count()).clamp(6, 24);
        let mut common = shortest(problem, products, each, budget)?;
        if count <= FEW_PRODUCTS {
            common.extend(own.drain(..).flatten());
        }
        let bound = costs.into_iter().try_fold(0, u128::checked_add).unwrap_or(0);
        Ok(Self { partial_bound: Some(bound), ..Self::new(common, own) })
    }

    fn new(mut common: Vec<Lane>, mut own: Vec<Vec<Lane>>) -> Self {
        common.sort_unstable();
        common.dedup();
        own.iter_mut().for_each(|lanes| lanes.retain(|lane| common.binary_search(lane).is_err()));
        let mut all: Vec<Lane> = own.iter().flatten().chain(&common).copied().collect();
        all.sort();
        all.dedup();
        let places = |lanes: &Vec<Lane>| {
            lanes.iter().map(|lane| all.partition_point(|it| it < lane) as u32).collect()
        };
        Self {
            common: places(&common),
            own: own.iter().map(places).collect(),
            all,
            partial_bound: None,
        }
    }

    /// Where the lanes of the model's `good` are among [`all`](Self::all).
    pub(crate) fn of(&self, good: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.common.iter().chain(self.own.get(good).into_iter().flatten()).map(|&it| it as usize)
    }

    /// Whether every lane here is open to every product.
    pub(crate) fn are_common(&self) -> bool {
        self.common.len() == self.all.len()
    }
}

fn pairs(instance: &Instance<'_>) -> usize {
    let seats = if instance.topology().has_numbered_links() { 0 } else { instance.seat_count() };
    seats.saturating_mul(seats)
}

/// For each seat, the lanes to and from the `each` nearest seats that it has a reason to trade with.
fn shortest(
    problem: &Problem,
    products: Range<usize>,
    each: usize,
    budget: &Budget,
) -> Result<Vec<Lane>, Error> {
    let (topology, seats) = (problem.instance(products.start).topology(), problem.seat_count());
    let sides = |seat: usize| {
        let instances = || products.clone().map(|product| problem.instance(product));
        let gives = |it: &Instance<'_>| {
            it.holdings()[seat] > it.lowest(seat).min(0)
                && (it.is_widened() || it.holdings()[seat] > it.lowest(seat))
        };
        let takes = |it: &Instance<'_>| {
            it.highest(seat).map_or(it.lowest(seat), |high| high) > it.holdings()[seat]
        };
        [instances().any(gives), instances().any(takes)]
    };
    let sides: Vec<[bool; 2]> = (0..seats).map(sides).collect();
    let around = |seat: usize| {
        budget.check(Progress::new("seats", seat as u64).with_total(seats as u64))?;
        let mut lanes = Vec::new();
        for side in (0..2).filter(|&side| sides[seat][side]) {
            let priced = (0..seats).filter(|&other| sides[other][1 - side]).filter_map(|other| {
                let [from, to] = if side == 0 { [seat, other] } else { [other, seat] };
                let lane = Lane::new(from, to, None, None);
                // Among equals, neighbours in the list go first, so that no seat gets all the lanes.
                Some((
                    topology.pair_cost(from, to)?,
                    problem.terms(lane).fixed,
                    seat.abs_diff(other),
                    lane,
                ))
            });
            let mut priced: Vec<_> = priced.collect();
            if priced.len() > each {
                priced.select_nth_unstable(each);
            }
            lanes.extend(priced.into_iter().take(each).map(|it| it.3));
        }
        Ok(lanes)
    };
    let lanes: Result<Vec<Vec<Lane>>, Error> = (0..seats).into_par_iter().map(around).collect();
    Ok(lanes?.concat())
}
