//! Plans as columns, in which cases, seats and links are positions from 0, and amounts count steps.

use coin_core::{Balance, LaneUse, Plan};
use pyo3::IntoPyObject;

#[derive(Default, IntoPyObject)]
pub(crate) struct Transfers {
    case: Vec<usize>,
    sender: Vec<usize>,
    receiver: Vec<usize>,
    amount: Vec<u64>,
    link: Vec<Option<usize>>,
    /// Empty unless the plan is made in rounds.
    round: Vec<u64>,
    /// Exact decimals, as text.
    unit_cost: Vec<String>,
    cost: Vec<String>,
}

#[derive(Default, IntoPyObject)]
pub(crate) struct Seats {
    case: Vec<usize>,
    seat: Vec<usize>,
    before: Vec<i64>,
    after: Vec<i64>,
    sent: Vec<u128>,
    received: Vec<u128>,
    short: Vec<u64>,
    over: Vec<u64>,
}

#[derive(Default, IntoPyObject)]
pub(crate) struct Lanes {
    /// Empty unless each case has lanes of its own.
    case: Vec<usize>,
    sender: Vec<usize>,
    receiver: Vec<usize>,
    link: Vec<Option<usize>>,
    /// Exact decimals, as text.
    vehicles: Vec<String>,
    weight: Vec<String>,
    cost: Vec<String>,
}

pub(super) fn lanes(lanes: &[LaneUse]) -> Lanes {
    let mut table = Lanes::default();
    for used in lanes {
        table.case.extend(used.lane().product());
        table.sender.push(used.lane().from());
        table.receiver.push(used.lane().to());
        table.link.push(used.lane().link());
        table.vehicles.push(used.vehicles().to_string());
        table.weight.push(used.weight().to_string());
        table.cost.push(used.cost().to_string());
    }
    table
}

/// `kept` gives the seats of a case that left out others.
pub(super) fn transfers<'a>(
    plans: impl Iterator<Item = (usize, Plan<'a>)>,
    kept: impl Fn(usize) -> Option<&'a [usize]>,
    has_costs: bool,
) -> Transfers {
    let mut table = Transfers::default();
    for (case, plan) in plans {
        let number = |seat: usize| kept(case).map_or(seat, |seats| seats[seat]);
        for transfer in plan.transfers() {
            table.case.push(case);
            table.sender.push(number(transfer.from()));
            table.receiver.push(number(transfer.to()));
            table.amount.push(transfer.amount());
            table.link.push(transfer.link());
            table.round.extend(transfer.round());
            if has_costs {
                let [each, all] = plan.instance().transfer_costs(transfer);
                table.unit_cost.push(each.to_string());
                table.cost.push(all.to_string());
            }
        }
    }
    table
}

impl Seats {
    /// A seat without a balance holds and moves nothing.
    pub(super) fn add(&mut self, case: usize, balances: impl Iterator<Item = Option<Balance>>) {
        for (seat, balance) in balances.map(Option::unwrap_or_default).enumerate() {
            self.case.push(case);
            self.seat.push(seat);
            self.before.push(balance.before());
            self.after.push(balance.after());
            self.sent.push(balance.sent());
            self.received.push(balance.received());
            self.short.push(balance.short());
            self.over.push(balance.over());
        }
    }
}
