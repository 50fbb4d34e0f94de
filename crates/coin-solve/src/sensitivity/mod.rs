//! What one more coin at a seat, or one more unit of room on a link, would save.
//!
//! Prices only bound these savings, since they need not be unique. The saving itself is the length
//! of a shortest path among the changes that the plan could still make.

mod again;
mod residual;

use std::fmt;

use coin_core::internal::window;
use coin_core::{Budget, Decimal, Error, Instance, Progress};

use self::residual::{Direction, Path, Residual};
use crate::Solution;

/// The most arcs that are looked at, which takes about a second.
const MOST_WORK: u64 = 50_000_000;
/// A generous size for a node or a link, with its arcs and its results.
const BYTES_PER_ITEM: u64 = 320;

/// By how much the least cost would fall. It is negative if the cost would rise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Saving {
    amount: Decimal,
    is_exact: bool,
    fills_shortage: bool,
}

impl Saving {
    /// The fall in cost; unless it [is exact](Self::is_exact), the most that it could be.
    pub fn amount(&self) -> Decimal {
        self.amount
    }

    /// Whether the amount is the saving itself, and not only a bound on it.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Whether, under best effort, one coin fewer would be missing. That outweighs any amount.
    pub fn fills_shortage(&self) -> bool {
        self.fills_shortage
    }
}

/// In words, such as "saves at most 3".
impl fmt::Display for Saving {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.fills_shortage, self.is_exact) {
            (true, false) => return f.write_str("at best, one fewer is missing"),
            (true, true) => f.write_str("one fewer is missing, and it ")?,
            (false, _) => {}
        }
        let amount = self.amount.to_string();
        match (amount.strip_prefix('-'), self.is_exact) {
            _ if self.amount == Decimal::default() => f.write_str("saves nothing"),
            (None, true) => write!(f, "saves {amount}"),
            (None, false) => write!(f, "saves at most {amount}"),
            (Some(cost), true) => write!(f, "costs {cost} more"),
            (Some(cost), false) => write!(f, "costs at least {cost} more"),
        }
    }
}

/// One direction of a link that carries its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FullLink {
    link: usize,
    from: usize,
    to: usize,
    limit: u64,
    saving: Saving,
}

impl FullLink {
    /// The link's index.
    pub fn link(&self) -> usize {
        self.link
    }

    /// The sender.
    pub fn from(&self) -> usize {
        self.from
    }

    /// The receiver.
    pub fn to(&self) -> usize {
        self.to
    }

    /// What it carries.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// What room for one more coin in this direction would save.
    pub fn saving(&self) -> Saving {
        self.saving
    }
}

/// What would help a plan most. Each saving is for that one change, with every target kept.
#[derive(Clone, Debug, Default)]
pub struct Sensitivity {
    seats: Vec<Option<Saving>>,
    links: Vec<FullLink>,
}

impl Sensitivity {
    /// Examines a solution. One without prices, as from a search, tells nothing.
    ///
    /// It takes O(n + m) memory and one shortest-path search, and one more for each full link.
    /// After about 5 × 10^7 steps, the remaining links get bounds. Where links have no numbers,
    /// seats are examined only up to 7,000 of them.
    ///
    /// ```
    /// use coin_solve::{Budget, Goal, Instance, Options, Sensitivity, Targets, Topology, solve};
    ///
    /// let instance = Instance::builder(Topology::line(2)?, vec![1, 0])
    ///     .with_goal(Goal::exact(Targets::given(vec![0, 3])))
    ///     .with_shortage(vec![Some(8.into())])
    ///     .build()?;
    /// let sensitivity = Sensitivity::of(&solve(instance, &Options::default())?, &Budget::default())?;
    /// let worth: Vec<_> = sensitivity.seats().iter().flatten().map(|it| it.amount()).collect();
    /// assert_eq!(worth, [7.into(), 8.into()]);
    /// # Ok::<(), coin_solve::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn of(solution: &Solution, budget: &Budget) -> Result<Self, Error> {
        let plan = &solution.plan();
        let (instance, topology) = (plan.instance(), plan.instance().topology());
        let pairs = (instance.seat_count() as u64).pow(2);
        let has_seats = !instance.is_exact()
            && instance.cost_shift().is_none()
            && (topology.has_numbered_links() || pairs <= MOST_WORK);
        let Some(prices) = plan.prices().filter(|_| has_seats || topology.has_limits()) else {
            return Ok(Self::default());
        };
        solution.check()?;
        let items = (instance.price_count() + topology.link_count()) as u64;
        budget.check_memory(items * BYTES_PER_ITEM, Progress::new("arcs", 0))?;
        let mut residual = Residual::new(plan, prices, budget);
        let mut seats = if has_seats { seat_savings(&mut residual)? } else { Vec::new() };
        if has_seats && !again::correct(&mut seats, plan, budget)? {
            seats.clear();
        }
        Ok(Self { seats, links: link_savings(&mut residual)? })
    }

    /// For each seat, what starting with one more coin would save; `None` if there would then be no
    /// solution. Empty if every target is exact, as no seat could keep it, or if there are too many.
    pub fn seats(&self) -> &[Option<Saving>] {
        &self.seats
    }

    /// The links that carry their limit, with the greatest saving first.
    pub fn full_links(&self) -> &[FullLink] {
        &self.links
    }
}

/// A fall in cost that counts a missing coin at its price, even under best effort.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Worth {
    units: i128,
    /// Whether the coin ends at a seat that is short.
    fills: bool,
}

impl Worth {
    fn less(self, cost: i128) -> Self {
        Self { units: self.units - cost, ..self }
    }

    fn saving(self, instance: &Instance<'_>, is_exact: bool) -> Saving {
        let fills_shortage = self.fills && instance.is_best_effort();
        let price = if fills_shortage { window(instance, 0).shortage } else { 0 };
        let amount = instance.price(self.units - i128::from(price));
        Saving { amount, is_exact, fills_shortage }
    }
}

fn seat_savings(residual: &mut Residual<'_>) -> Result<Vec<Option<Saving>>, Error> {
    let instance = residual.instance;
    let paths = residual.paths_to(residual.reserve(), i128::MAX)?;
    let worth = |node: usize| {
        let Path { reduced, fills } = paths[node]?;
        Some(Worth { units: residual.prices[node] - reduced, fills: fills > 0 })
    };
    let seats = 0..instance.seat_count();
    if instance.allows_relays() {
        return Ok(seats.map(|seat| Some(worth(seat)?.saving(instance, true))).collect());
    }
    // A seat with nothing to send has no path yet, so its first step is taken here.
    let received: Vec<_> =
        seats.clone().map(|seat| worth(residual.instance.receiving_node(seat))).collect();
    let mut sent: Vec<_> = seats.clone().map(worth).collect();
    for direction in residual.directions.iter().filter(|direction| direction.full_at.is_none()) {
        let delivered = received[direction.to].map(|worth| worth.less(direction.cost));
        sent[direction.from] = sent[direction.from].max(delivered);
    }
    let is_direct = !instance.topology().has_numbered_links();
    for from in seats.clone().filter(|&seat| is_direct && !residual.takes_part(seat)) {
        let cost = |to| instance.topology().pair_cost(from, to).map(i128::from);
        sent[from] = seats.clone().filter_map(|to| Some(received[to]?.less(cost(to)?))).max();
    }
    Ok(seats.map(|seat| without_relays(residual, seat, sent[seat], received[seat])).collect())
}

/// One more coin changes what a seat may send or receive, and within its range both.
fn without_relays(
    residual: &Residual<'_>,
    seat: usize,
    sent: Option<Worth>,
    received: Option<Worth>,
) -> Option<Saving> {
    let (instance, node) = (residual.instance, residual.instance.receiving_node(seat));
    let start = instance.holdings()[seat];
    if start < instance.lowest(seat) {
        return Some(received?.saving(instance, true));
    }
    let is_below = |limit: Option<i64>| limit.is_none_or(|limit| start < limit);
    let excess = instance.excess_price(seat).filter(|_| is_below(instance.capacity(seat)));
    let keeping = if is_below(instance.highest(seat)) { Some(0) } else { excess };
    let kept = keeping.map(|price| Worth { units: -i128::from(price), fills: false });
    // The coin also takes up room that the plan may need.
    let is_exact =
        !residual.takes_part(node) || residual.window(node).allows(residual.held[node] + 2);
    Some(sent.max(kept)?.saving(instance, is_exact))
}

fn link_savings(residual: &mut Residual<'_>) -> Result<Vec<FullLink>, Error> {
    let bound = |direction: &Direction| {
        let (from, to) = (direction.from, residual.instance.receiving_node(direction.to));
        let gain = || residual.prices[to] - residual.prices[from] - direction.cost;
        if residual.takes_part(from) && residual.takes_part(to) { gain().max(0) } else { 0 }
    };
    let full = residual.directions.iter().filter(|direction| direction.full_at.is_some());
    let mut full: Vec<_> = full.map(|direction| (bound(direction), *direction)).collect();
    full.sort_by_key(|&(bound, _)| -bound);
    let mut links = Vec::new();
    for (bound, direction) in full {
        let Direction { link, from, to, full_at, .. } = direction;
        let found = room_saving(residual, direction, bound)?.zip(full_at);
        links.extend(found.map(|(saving, limit)| FullLink { link, from, to, limit, saving }));
    }
    links.sort_by_key(|link| std::cmp::Reverse((link.saving.fills_shortage, link.saving.amount)));
    Ok(links)
}

/// One more coin over the link pays if the way back to its sender costs less than `bound`.
fn room_saving(
    residual: &mut Residual<'_>,
    direction: Direction,
    bound: i128,
) -> Result<Option<Saving>, Error> {
    let instance = residual.instance;
    let saving =
        |units, fills, is_exact| Ok(Some(Worth { units, fills }.saving(instance, is_exact)));
    if bound == 0 {
        return saving(0, false, true);
    }
    if residual.work > MOST_WORK {
        // Under best effort the bound mixes missing coins with cost, and so says nothing.
        return if instance.is_best_effort() { Ok(None) } else { saving(bound, false, false) };
    }
    let (from, to) = (direction.from, residual.instance.receiving_node(direction.to));
    let paths = residual.paths_to(from, bound)?;
    let Some(back) = paths[to] else { return saving(0, false, true) };
    // The cheaper flow of a widened instance may break the rule against relays.
    saving(bound - back.reduced, back.fills > 0, !instance.is_widened())
}
