//! Lower bounds on the weight left, for A*.
//!
//! If a set of seats holds k coins more, or fewer, than the goal lets it end with, k coins must
//! cross its border, each by a step no lighter than the lightest that does. Where no move crosses two
//! borders of a family of sets, those weights add up to a lower bound. The families used are:
//!
//! - on a tree, the subtrees, which is exact for exact targets;
//! - elsewhere, the balls of each radius around a landmark, for several landmarks.
//!
//! On a ring with exact targets, link i carries the ith prefix sum of the surpluses less an offset
//! common to all links, and the best offset gives the exact weight.

use coin_core::Shape;

use super::model::Model;
use super::neighbours::distances;

const MOST_LANDMARKS: usize = 12;

/// The weight of a direction that no link allows.
const BARRED: u64 = u64::MAX;

pub(super) struct Estimate<'a> {
    model: &'a Model,
    /// On a ring with exact targets, the weight of each link forward and back; else empty.
    ring: Vec<[u64; 2]>,
    lightest: u64,
    families: Vec<Family>,
    /// The holdings of the position in hand, and room for sums of them.
    holdings: Vec<u64>,
    sums: Vec<i64>,
    sorted: Vec<(i64, usize)>,
}

impl<'a> Estimate<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let is_exact_ring =
            model.shape == Shape::Ring && model.ranges.iter().all(|(low, high)| low == high);
        let families = if is_exact_ring || model.shape == Shape::Complete {
            Vec::new()
        } else {
            Family::subtrees(model).map_or_else(|| Family::around_landmarks(model), |one| vec![one])
        };
        let weight = |from, to| match model.receivers.joins(from, to) {
            true => model.weight((from, to)),
            false => BARRED,
        };
        let next = |seat| (seat + 1) % model.seats();
        let links = 0..if is_exact_ring { model.seats() } else { 0 };
        Self {
            model,
            ring: links.map(|seat| [weight(seat, next(seat)), weight(next(seat), seat)]).collect(),
            lightest: model.weights().map(|(_, weight)| weight).min().unwrap_or(1),
            families,
            sorted: Vec::new(),
            holdings: Vec::new(),
            sums: Vec::new(),
        }
    }

    /// A bound that saturates is still a lower bound.
    pub(super) fn weight_left(&mut self, holdings: impl Iterator<Item = u64>) -> u64 {
        self.holdings.clear();
        self.holdings.extend(holdings);
        if !self.ring.is_empty() {
            return self.around_ring();
        }
        let (mut above, mut below) = (0, 0);
        for (&held, &(low, high)) in self.holdings.iter().zip(&self.model.ranges) {
            above += held.saturating_sub(high);
            below += low.saturating_sub(held);
        }
        let crossings = |family: &Family| family.crossings(&self.holdings, &mut self.sums);
        self.families
            .iter()
            .map(crossings)
            .fold(above.max(below).saturating_mul(self.lightest), u64::max)
    }

    fn around_ring(&mut self) -> u64 {
        let mut sum = 0;
        self.sorted.clear();
        for (seat, (&held, &(target, _))) in
            self.holdings.iter().zip(&self.model.ranges).enumerate()
        {
            sum += held as i64 - target as i64;
            self.sorted.push((sum, seat));
        }
        // The best offset is a weighted median: each link that it passes turns from forward to back.
        self.sorted.sort_unstable();
        let mut saving: i128 = self.ring.iter().map(|&[forward, _]| i128::from(forward)).sum();
        let median = self.sorted.iter().find(|&&(_, link)| {
            saving -= self.ring[link].map(i128::from).iter().sum::<i128>();
            saving <= 0
        });
        let offset = median.map_or(0, |&(sum, _)| sum);
        self.sorted.iter().fold(0, |total: u64, &(sum, link)| {
            let weight = self.ring[link][usize::from(sum < offset)];
            total.saturating_add(weight.saturating_mul(sum.abs_diff(offset)))
        })
    }
}

/// Nested sets of seats. Set 0 is everything, and any other comes after the set that contains it.
struct Family {
    /// The smallest set of each seat.
    set_of: Vec<usize>,
    containers: Vec<usize>,
    /// What each set may end with.
    ranges: Vec<(u64, u64)>,
    /// The lightest step out of each set, and into it.
    tolls: Vec<[u64; 2]>,
    /// Whether only coins that leave a set count, because a move inwards may cross many borders.
    is_outward_only: bool,
}

impl Family {
    fn new(model: &Model, set_of: Vec<usize>, containers: Vec<usize>) -> Self {
        let mut sums = vec![(0, 0); containers.len()];
        let add = |a: (u128, u128), b: (u128, u128)| (a.0 + b.0, a.1 + b.1);
        for (&set, &(low, high)) in set_of.iter().zip(&model.ranges) {
            sums[set] = add(sums[set], (low.into(), high.into()));
        }
        for set in (1..sums.len()).rev() {
            sums[containers[set]] = add(sums[containers[set]], sums[set]);
        }
        // A set also ends with whatever the seats outside it do not.
        let (coins, (all_low, all_high)) = (u128::from(model.coins), sums[0]);
        let range = |&(low, high): &(u128, u128)| {
            let least = low.max(coins.saturating_sub(all_high - high));
            (least as u64, high.min(coins - (all_low - low)) as u64)
        };
        let mut tolls = vec![[BARRED; 2]; containers.len()];
        for ((from, to), weight) in model.weights() {
            let sets = [set_of[from], set_of[to]];
            for side in (0..2).filter(|&side| containers[sets[side]] == sets[1 - side]) {
                tolls[sets[side]][side] = weight.min(tolls[sets[side]][side]);
            }
        }
        Self {
            tolls,
            set_of,
            containers,
            ranges: sums.iter().map(range).collect(),
            is_outward_only: false,
        }
    }

    /// `None` unless the links, taken both ways, form a tree.
    fn subtrees(model: &Model) -> Option<Self> {
        let mut set_of = vec![None; model.seats()];
        set_of[0] = Some(0);
        let (mut roots, mut containers) = (vec![0], vec![0]);
        for set in 0..model.seats() {
            let root = *roots.get(set)?;
            for next in model.receivers.of(root).chain(model.senders.of(root)) {
                match set_of[next] {
                    None => {
                        set_of[next] = Some(roots.len());
                        roots.push(next);
                        containers.push(set);
                    }
                    Some(other) if containers[set] == other || containers[other] == set => {}
                    Some(_) => return None,
                }
            }
        }
        Some(Self::new(model, set_of.into_iter().flatten().collect(), containers))
    }

    /// The landmarks are the seats that start farthest from their ranges. All those with too many
    /// coins also serve together as one, and so do all those with too few.
    fn around_landmarks(model: &Model) -> Vec<Self> {
        let excess = |seat: usize| {
            let (held, (low, high)) = (model.start[seat], model.ranges[seat]);
            held as i64 - held.clamp(low, high) as i64
        };
        let mut seats: Vec<usize> = (0..model.seats()).collect();
        seats.sort_by_key(|&seat| std::cmp::Reverse(excess(seat).abs()));
        let [over, under] = [1, -1].map(|sign| {
            seats.iter().copied().filter(|&seat| excess(seat).signum() == sign).collect::<Vec<_>>()
        });
        let together = [&over[..], &under[..]].into_iter().filter(|seats| seats.len() > 1);
        let is_two_way = model.is_two_way();
        let mut families = Vec::new();
        for landmark in together.chain(seats.chunks(1)).take(MOST_LANDMARKS) {
            let both_ways = distances(model.seats(), landmark, &[&model.receivers, &model.senders]);
            families.push(Self::balls(model, &both_ways));
            if !is_two_way {
                let onwards = distances(model.seats(), landmark, &[&model.receivers]);
                families.push(Self { is_outward_only: true, ..Self::balls(model, &onwards) });
            }
        }
        families
    }

    fn balls(model: &Model, distances: &[Option<usize>]) -> Self {
        let radius = distances.iter().flatten().fold(0, |radius, &other| other.max(radius));
        let set_of = distances.iter().map(|distance| radius - distance.unwrap_or(radius)).collect();
        Self::new(model, set_of, (0..=radius).map(|set| set.saturating_sub(1)).collect())
    }

    fn crossings(&self, holdings: &[u64], sums: &mut Vec<i64>) -> u64 {
        sums.clear();
        sums.resize(self.containers.len(), 0);
        self.set_of.iter().zip(holdings).for_each(|(&set, &held)| sums[set] += held as i64);
        (1..sums.len()).rev().fold(0, |crossings: u64, set| {
            sums[self.containers[set]] += sums[set];
            let (held, (low, high)) = (sums[set] as u64, self.ranges[set]);
            let inwards = if self.is_outward_only { 0 } else { low.saturating_sub(held) };
            let [leaving, entering] = self.tolls[set];
            let outwards = held.saturating_sub(high).saturating_mul(leaving);
            crossings.saturating_add(outwards).saturating_add(inwards.saturating_mul(entering))
        })
    }
}
