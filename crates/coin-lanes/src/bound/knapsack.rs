//! The best use of one lane, when each pack on it earns a price: a knapsack with whole vehicles.

use crate::state::fitting;

/// With more kinds of pack than this, one part of a pack is as good as whole ones.
const MOST_KINDS: usize = 40;
/// The search for whole packs gives up after this many steps, and lets a pack be split.
const MOST_STEPS: u32 = 400;
/// How many numbers of vehicles are tried with whole packs, on each side of the best without.
const MOST_TRIES: usize = 3;

/// The packs of one arc that would earn something.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Item {
    pub(super) arc: u32,
    pub(super) gain: i64,
    pub(super) weight: i64,
    pub(super) count: i64,
    /// It is taken not at all, or at least this often.
    pub(super) least: i64,
}

impl Item {
    #[inline]
    pub(super) fn gain_of(&self, count: i64) -> i128 {
        i128::from(self.gain) * i128::from(count)
    }
}

/// The vehicles on offer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fleet {
    pub(super) fixed: i64,
    pub(super) load: i64,
    /// The weight that is on board in any case. It fits into the fewest vehicles.
    pub(super) aboard: i64,
    pub(super) range: [i64; 2],
}

#[derive(Debug, Default)]
pub(super) struct Knapsack {
    /// How much of each item the best choice takes.
    pub(super) taken: Vec<f64>,
    /// What the first pack that finds no room would earn for each unit of weight.
    pub(super) margin: f64,
    pub(super) work: u64,
    trial: Vec<i64>,
    best_trial: Vec<i64>,
    /// What the items from each on earn together.
    rest: Vec<i128>,
    best: i128,
    steps: u32,
}

impl Knapsack {
    /// The vehicles, and a lower bound on what they cost less what their items earn. It reorders
    /// the items, and costs of `enough` or more need not be told apart.
    pub(super) fn fill(&mut self, items: &mut [Item], fleet: Fleet, enough: i128) -> (i64, i128) {
        let Fleet { fixed, load, aboard, range: [fewest, most] } = fleet;
        let price = |vehicles: i64| i128::from(fixed) * i128::from(vehicles);
        let gain: i128 = items.iter().map(|item| item.gain_of(item.count)).sum();
        let weight: i64 = items.iter().map(|item| item.weight * item.count).sum();
        self.margin = 0.0;
        self.taken.clear();
        if price(fewest) - gain >= enough || aboard + weight <= fewest * load {
            self.taken.extend(items.iter().map(|item| item.count as f64));
            return (fewest, price(fewest) - gain);
        }
        items.sort_unstable_by(|a, b| {
            b.gain_of(a.weight).cmp(&a.gain_of(b.weight)).then(a.arc.cmp(&b.arc))
        });
        self.work += items.len() as u64 * u64::from(items.len().max(2).ilog2());
        let paying = items.iter().take_while(|item| item.gain_of(load) > price(item.weight));
        let paying: i64 = paying.map(|item| item.weight * item.count).sum();
        // With split packs the cost is convex in the vehicles, and least here or at the next.
        let middle = ((aboard + paying) / load).clamp(fewest, most);
        let mut best = (fewest, i128::MAX);
        for (first, step) in [(middle + 1, 1), (middle, -1)] {
            for tries in 0..=MOST_TRIES {
                let vehicles = first + step * tries as i64;
                if !(fewest..=most).contains(&vehicles) {
                    break;
                }
                let room = vehicles * load - aboard;
                let (split, last, part) = split_packs(items, room);
                if price(vehicles) - split >= best.1 {
                    break;
                }
                let is_wanted =
                    tries < MOST_TRIES && part > 0.0 && price(vehicles) - split < enough;
                let whole = is_wanted.then(|| self.whole_packs(items, room)).flatten();
                let cost = price(vehicles) - whole.unwrap_or(split);
                if cost < best.1 {
                    best = (vehicles, cost);
                    self.margin =
                        items.get(last).map_or(0.0, |it| it.gain as f64 / it.weight as f64);
                    self.taken.clear();
                    match whole {
                        Some(_) => self.taken.extend(self.best_trial.iter().map(|&it| it as f64)),
                        None => {
                            self.taken.extend(items[..last].iter().map(|it| it.count as f64));
                            self.taken.push(part);
                        }
                    }
                }
            }
        }
        best
    }

    /// The most that whole packs earn in `room`, if a short search can tell.
    fn whole_packs(&mut self, items: &[Item], room: i64) -> Option<i128> {
        if items.len() > MOST_KINDS {
            return None;
        }
        self.trial.clear();
        self.rest.clear();
        self.rest.resize(items.len() + 1, 0);
        for (index, item) in items.iter().enumerate().rev() {
            self.rest[index] = self.rest[index + 1] + item.gain_of(item.count);
        }
        (self.best, self.steps) = (-1, 0);
        self.descend(items, room, 0);
        self.work += u64::from(self.steps);
        (self.steps < MOST_STEPS).then_some(self.best)
    }

    /// Horowitz and Sahni's search. It is no deeper than [`MOST_KINDS`].
    fn descend(&mut self, items: &[Item], room: i64, gain: i128) {
        let depth = self.trial.len();
        let Some(item) = items.get(depth) else {
            if gain > self.best {
                self.best = gain;
                self.best_trial.clone_from(&self.trial);
            }
            return;
        };
        let mut count = fitting(item.count, item.weight, room);
        while count >= 0 && self.steps < MOST_STEPS {
            count = if count < item.least { 0 } else { count };
            self.steps += 1;
            let (room, gain) = (room - count * item.weight, gain + item.gain_of(count));
            let lacking = self.best - gain;
            let is_hopeless = |next: &Item| {
                let by_weight = lacking.checked_mul(next.weight.into());
                next.weight > 0 && by_weight.is_none_or(|it| it >= next.gain_of(room))
            };
            if lacking >= self.rest[depth + 1] || lacking >= 0 && is_hopeless(&items[depth + 1]) {
                return;
            }
            self.trial.push(count);
            self.descend(items, room, gain);
            self.trial.pop();
            count -= 1;
        }
    }
}

/// What sorted items earn in `room` if one may be split, rounded down as whole packs would be.
/// Also the index of that one, and how much of it is taken.
fn split_packs(items: &[Item], mut room: i64) -> (i128, usize, f64) {
    let mut gain = 0;
    for (index, item) in items.iter().enumerate() {
        if item.weight * item.count > room {
            let part = room as f64 / item.weight as f64;
            return (gain + item.gain_of(room) / i128::from(item.weight), index, part);
        }
        room -= item.weight * item.count;
        gain += item.gain_of(item.count);
    }
    (gain, items.len(), 0.0)
}
