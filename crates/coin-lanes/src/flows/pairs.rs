//! From a hub to real lanes between pairs of seats, by column generation.
//!
//! The network starts with a few lanes for each seat. It gains those that its prices show to be
//! worth using, until there is none, and so never holds all the pairs.

use std::collections::BTreeSet;

use coin_core::internal::match_in_order;
use coin_core::{Budget, Error, Lane, Progress, Shape, Transfer};
use rayon::prelude::*;

use super::network::{Network, Role};

/// The most lanes that a seat gains in one round.
const NEW_LANES: usize = 5;

/// A product's seats that may still send, and those that may receive, each with its node.
type Sides = [Vec<(usize, usize)>; 2];

impl Network<'_> {
    /// Makes the cost least over all lanes, and returns what each product sends.
    pub(super) fn cheapest_shipments(
        &mut self,
        budget: &Budget,
    ) -> Result<Vec<Vec<Transfer>>, Error> {
        let problem = self.problem;
        let mut sides: Vec<Sides> = vec![Default::default(); problem.products().len()];
        let through_hubs = self.through_hubs();
        let mut wanted = Vec::new();
        // On a complete shape all lanes cost the same, so the hub can stay.
        self.edges.retain(|edge| match edge.role {
            Role::Spoke { product, seat, sends }
                if problem.instance(product as usize).topology().shape() != Shape::Complete =>
            {
                let side = usize::from(!sends);
                sides[product as usize][side]
                    .extend((edge.range[1] > 0).then_some((seat as usize, edge.ends[side])));
                false
            }
            _ => true,
        });
        for (product, (sides, transfers)) in sides.iter().zip(through_hubs).enumerate() {
            let find =
                |side: usize, seat: usize| sides[side].binary_search_by_key(&seat, |it| it.0).ok();
            wanted.extend(
                transfers
                    .iter()
                    .filter_map(|it| Some([product, find(0, it.from())?, find(1, it.to())?])),
            );
        }
        wanted.extend(self.worth_using(&sides, None, budget)?);
        let mut known = BTreeSet::new();
        loop {
            for [product, sender, receiver] in wanted.into_iter().filter(|&lane| known.insert(lane))
            {
                let ((from, tail), (to, head)) =
                    (sides[product][0][sender], sides[product][1][receiver]);
                let cost = problem.instance(product).topology().pair_cost(from, to).unwrap_or(0);
                let role =
                    Role::Lane { product: product as u32, lane: Lane::new(from, to, None, None) };
                self.add([tail, head], [0, self.plenty], self.scaled(product, cost)?, role);
            }
            let prices = self.cheapest(budget)?;
            wanted = self.worth_using(&sides, Some(&prices), budget)?;
            if wanted.is_empty() {
                break;
            }
        }
        let mut shipments = self.through_hubs();
        for edge in self.edges.iter().filter(|edge| edge.flow > 0) {
            if let Role::Lane { product, lane } = edge.role {
                shipments[product as usize].push(lane.transfer(edge.flow as u64));
            }
        }
        Ok(shipments)
    }

    /// For each product, transfers with the same effect as the flows through its hub.
    fn through_hubs(&self) -> Vec<Vec<Transfer>> {
        let mut nets = vec![Vec::<(usize, i64)>::new(); self.problem.products().len()];
        for edge in self.edges.iter().filter(|edge| edge.flow > 0) {
            let Role::Spoke { product, seat, sends } = edge.role else { continue };
            let (nets, net) =
                (&mut nets[product as usize], if sends { edge.flow } else { -edge.flow });
            match nets.last_mut().filter(|last| last.0 == seat as usize) {
                Some(last) => last.1 += net,
                None => nets.push((seat as usize, net)),
            }
        }
        let matched = |nets: &Vec<(usize, i64)>| {
            let side = |sign: i64| {
                nets.iter()
                    .filter(move |it| it.1 * sign > 0)
                    .map(|&(seat, net)| (seat, net.unsigned_abs()))
            };
            match_in_order(side(1), side(-1)).collect()
        };
        nets.iter().map(matched).collect()
    }

    /// For each seat, the few lanes that gain most at these prices, or else the cheapest. A lane is
    /// its product, and its places among that product's senders and receivers.
    fn worth_using(
        &self,
        sides: &[Sides],
        prices: Option<&[i128]>,
        budget: &Budget,
    ) -> Result<Vec<[usize; 3]>, Error> {
        let of_seat = |[product, side, place]: [usize; 3]| {
            let (sides, topology) = (&sides[product], self.problem.instance(product).topology());
            if place % 64 == 0 {
                budget.check(Progress::new("lanes", self.edges.len() as u64))?;
            }
            let factor = i128::from(self.problem.cost_factor(product));
            let mut best: Vec<(i128, [usize; 3])> = Vec::new();
            for other in 0..sides[1 - side].len() {
                let [sender, receiver] = if side == 0 { [place, other] } else { [other, place] };
                let ((from, tail), (to, head)) = (sides[0][sender], sides[1][receiver]);
                let rise = prices.map_or(i128::MAX, |prices| prices[head] - prices[tail]);
                let least = best.get(NEW_LANES - 1).map_or(0, |worst| worst.0);
                let cost = (rise > least).then(|| topology.pair_cost(from, to)).flatten();
                let gain = cost.map_or(0, |cost| rise - i128::from(cost) * factor);
                if gain > least {
                    best.insert(
                        best.partition_point(|it| it.0 >= gain),
                        (gain, [product, sender, receiver]),
                    );
                    best.truncate(NEW_LANES);
                }
            }
            Ok(best.into_iter().map(|(_, lane)| lane).collect())
        };
        let seats = sides.iter().enumerate().flat_map(|(product, sides)| {
            (0..2).flat_map(move |side| {
                (0..sides[side].len()).map(move |place| [product, side, place])
            })
        });
        let lanes: Result<Vec<Vec<_>>, Error> =
            seats.collect::<Vec<_>>().into_par_iter().map(of_seat).collect();
        Ok(lanes?.concat())
    }
}
