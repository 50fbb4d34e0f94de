//! A pact to even out fortunes, and how patient each seat must be to keep it.
//!
//! Each round one row of holdings is drawn, all rows alike, and its plan is carried out. A seat
//! may instead keep what it holds and all that reaches it, after which everyone lives on their own
//! holdings for good. With u the worth of coins, breaking the pact gains at most
//!
//! ```text
//! G = max over rows of u(holding + inflow) − u(final)
//! ```
//!
//! once, and loses L = mean of u(final) − u(holding) in every later round. So the seat keeps the
//! pact when G ≤ L·d / (1 − d), that is, when the discount factor d is at least G / (G + L).

mod assessment;
mod exact_sum;
mod fixed_point;
mod ledger;
mod utility;

use coin_core::internal::{quoted, window};
use coin_core::{Budget, Error, ErrorKind, Feature, Instance, Plan, Progress, Shape};

pub use self::assessment::{Assessment, Stake};
use self::ledger::{Change, Ledger};
pub use self::utility::Exponent;
use crate::invalid;

/// Rows are often tiny, and the clock is read only after about this many seats.
const SEATS_BETWEEN_CHECKS: usize = 1 << 12;

/// A seat's stake, and its holding in the most tempting row.
const BYTES_OF_RESULT: u64 = (size_of::<Stake>() + size_of::<i64>()) as u64;
/// Each of these only shapes the plan.
const KNOWN: [Feature; 6] = [
    Feature::PairCosts,
    Feature::NoRelays,
    Feature::Penalties,
    Feature::Ranges,
    Feature::Capacities,
    Feature::Limits,
];

/// The rows of holdings that a round may draw, each with the plan that evens it out.
///
/// Time is linear in rows × (seats + links), and memory is 16 bytes per row and seat, and 80 more
/// per seat, within the budget.
///
/// ```
/// use coin_core::{Instance, Plan, Topology};
/// use coin_repeated::{Budget, Exponent, Pact};
///
/// let budget = Budget::default();
/// let mut pact = Pact::new(Exponent::default());
/// for (holdings, flow) in [(vec![2, 0], 1), (vec![0, 2], -1)] {
///     let instance = Instance::new(Topology::line(2)?, holdings)?;
///     let plan = Plan::from_flows(&instance, vec![flow], vec![0, flow.into()])?;
///     pact.add_row(&plan, &budget)?;
/// }
/// let critical = pact.assess(&budget)?.critical_discount().expect("patience holds this pact");
/// assert!((critical - (2.0 - 2f64.sqrt())).abs() < 1e-12);
/// # Ok::<(), coin_repeated::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pact {
    exponent: Exponent,
    rows: usize,
    ledgers: Vec<Ledger>,
    /// Row by row. Read again only for a seat whose gain is too near 0 for floats to give its sign.
    history: Vec<Change>,
}

impl Pact {
    /// A pact with no rows yet.
    pub fn new(exponent: Exponent) -> Pact {
        Pact { exponent, rows: 0, ledgers: Vec::new(), history: Vec::new() }
    }

    /// Adds the holdings of the plan's instance as a row, to be evened out by this plan.
    ///
    /// # Errors
    /// A seat starts or ends in debt, the row's length differs from the first row's, or the budget
    /// is spent. The pact is then as it was.
    pub fn add_row(&mut self, plan: &Plan<'_>, budget: &Budget) -> Result<(), Error> {
        let seats = plan.instance().seat_count();
        if self.rows > 0 && seats != self.ledgers.len() {
            return Err(invalid(format!(
                "row {} has length {seats}, but row 1 has length {}; give every seat a holding in every row",
                self.rows + 1,
                self.ledgers.len()
            )));
        }
        check_row(plan, self.rows)?;
        self.make_room(seats, budget)?;
        self.ledgers.resize(seats, Ledger::default());
        for (ledger, (change, outflow)) in self.ledgers.iter_mut().zip(changes(plan)) {
            ledger.record(self.rows, change, outflow, &self.exponent);
            self.history.push(change);
        }
        self.rows += 1;
        Ok(())
    }

    /// What each seat has at stake, over the rows added so far.
    ///
    /// # Errors
    /// There is no row, or the budget is spent.
    pub fn assess(&self, budget: &Budget) -> Result<Assessment, Error> {
        if self.rows == 0 {
            return Err(invalid("a pact needs at least one row of holdings"));
        }
        let held = bytes_held(self.history.len(), self.ledgers.len());
        budget.check_memory(held, Progress::new("rows", self.rows as u64))?;
        let stakes = self.ledgers.iter().enumerate().map(|(seat, ledger)| {
            if seat % SEATS_BETWEEN_CHECKS == 0 {
                budget.check(Progress::new("seats", seat as u64))?;
            }
            let changes = self.history[seat..].iter().step_by(self.ledgers.len()).copied();
            ledger.stake(self.rows, changes, &self.exponent, held, budget)
        });
        let holdings = |row| {
            let changes = self.history.chunks(self.ledgers.len()).nth(row).unwrap_or_default();
            changes.iter().map(|change| change.before.cast_signed()).collect()
        };
        Ok(Assessment::new(stakes.collect::<Result<_, _>>()?, self.rows, &self.exponent, holdings))
    }

    /// The pact whose rows are the rotations of one row, from that row's plan alone, in O(seats).
    /// In row `r`, seat `s` holds what seat `(s + r) % n` holds here, and the plan turns with it.
    ///
    /// # Errors
    /// [`ErrorKind::Unsupported`] unless the instance is a ring or complete graph whose links are
    /// all alike, and whose seats are too: [add](Self::add_row) each rotation instead. Also a debt,
    /// or a spent budget.
    pub fn assess_rotations(
        plan: &Plan<'_>,
        exponent: &Exponent,
        budget: &Budget,
    ) -> Result<Assessment, Error> {
        if !turns_into_itself(plan.instance()) {
            let message = "seats or links differ here, so each rotation needs a plan of its own";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        check_row(plan, 0)?;
        let (seats, holdings) = (plan.instance().seat_count(), plan.instance().holdings());
        budget.check_memory(seats as u64 * BYTES_OF_RESULT, Progress::new("rows", 0))?;
        // Over the rotations, the first seat takes each seat's part in turn.
        let mut ledger = Ledger::default();
        for (row, (change, outflow)) in changes(plan).enumerate() {
            if row % SEATS_BETWEEN_CHECKS == 0 {
                budget.check(Progress::new("rows", row as u64).with_total(seats as u64))?;
            }
            ledger.record(row, change, outflow, exponent);
        }
        let first = ledger.stake(seats, changes_of_holding(plan), exponent, 0, budget)?;
        let stakes = (0..seats).map(|seat| first.turned(seat, seats)).collect();
        Ok(Assessment::new(stakes, seats, exponent, |row| {
            [&holdings[row..], &holdings[..row]].concat()
        }))
    }

    fn make_room(&mut self, seats: usize, budget: &Budget) -> Result<(), Error> {
        let progress = Progress::new("rows", self.rows as u64);
        if self.history.len() % SEATS_BETWEEN_CHECKS < seats {
            budget.check(progress)?;
        }
        budget.check_memory(bytes_held(self.history.len() + seats, seats), progress)
    }
}

/// A row's outflows are gone before the result is made, and take less.
fn bytes_held(changes: usize, seats: usize) -> u64 {
    (changes * size_of::<Change>() + seats * size_of::<Ledger>()) as u64
        + seats as u64 * BYTES_OF_RESULT
}

/// Refuses debts, and anything that a later release adds to instances.
fn check_row(plan: &Plan<'_>, row: usize) -> Result<(), Error> {
    let instance = plan.instance();
    instance.require_features("a pact", &KNOWN)?;
    let mut seats = instance.holdings().iter().zip(plan.final_holdings()).enumerate();
    let Some((seat, (&before, after))) = seats.find(|&(_, (&before, after))| before.min(after) < 0)
    else {
        return Ok(());
    };
    let name = instance.seat_name(seat);
    let name = if instance.names().is_some() { quoted(&name) } else { name.into_owned() };
    let (verb, debt) = if before < 0 { ("holds", before) } else { ("would end with", after) };
    Err(invalid(format!(
        "seat {name} {verb} {debt} in row {}, but a debt has no worth in a pact; holdings and \
         targets must be 0 or more",
        row + 1
    )))
}

/// For a plan without debts.
fn changes_of_holding(plan: &Plan<'_>) -> impl Iterator<Item = Change> {
    let seats = plan.instance().holdings().iter().zip(plan.final_holdings());
    seats.map(|(&before, after)| Change {
        before: before.unsigned_abs(),
        after: after.unsigned_abs(),
    })
}

/// Each seat's change of holding, and all that it sends.
fn changes(plan: &Plan<'_>) -> impl Iterator<Item = (Change, u64)> {
    let topology = plan.instance().topology();
    let mut outflows = vec![0_u64; topology.seat_count()];
    // No coin goes round a cycle, so no seat sends more than the total, which is below 2^63.
    if topology.has_numbered_links() {
        for (index, flow) in plan.flows().enumerate() {
            let link = topology.link(index);
            outflows[if flow > 0 { link.from() } else { link.to() }] += flow.unsigned_abs() as u64;
        }
    } else {
        plan.net_transfers().for_each(|transfer| outflows[transfer.from()] += transfer.amount());
    }
    changes_of_holding(plan).zip(outflows)
}

fn turns_into_itself(instance: &Instance<'_>) -> bool {
    let topology = instance.topology();
    let prices = |seat| {
        let window = window(instance, seat);
        (window.shortage, window.excess)
    };
    // Without relays, a seat's prices are spread over two nodes and depend on its holding.
    let are_prices_alike = !instance.has_penalties()
        || instance.allows_relays()
            && (1..topology.seat_count()).all(|seat| prices(seat) == prices(0));
    let seat = |seat| (instance.lowest(seat), instance.highest(seat), instance.capacity(seat));
    let link = |index| {
        let link = topology.link(index);
        (link.cost(), link.cost_back(), link.limit())
    };
    matches!(topology.shape(), Shape::Ring | Shape::Complete)
        && are_prices_alike
        && (1..topology.seat_count()).all(|index| seat(index) == seat(0))
        && (1..topology.link_count()).all(|index| link(index) == link(0))
}
