//! Plans as columns, in which cases, seats and links are positions from 0.

use coin_solve::Solution;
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

pub(super) fn transfers<'a>(
    solutions: impl Iterator<Item = (usize, &'a Solution)>,
    has_costs: bool,
) -> Transfers {
    let mut table = Transfers::default();
    for (case, solution) in solutions {
        for transfer in solution.transfers() {
            table.case.push(case);
            table.sender.push(transfer.from());
            table.receiver.push(transfer.to());
            table.amount.push(transfer.amount());
            table.link.push(transfer.link());
            table.round.extend(transfer.round());
            if has_costs {
                let [each, all] = solution.instance().transfer_costs(transfer);
                table.unit_cost.push(each.to_string());
                table.cost.push(all.to_string());
            }
        }
    }
    table
}

pub(super) fn seats<'a>(solutions: impl Iterator<Item = (usize, &'a Solution)>) -> Seats {
    let mut table = Seats::default();
    for (case, solution) in solutions {
        for (seat, balance) in solution.plan().balances().enumerate() {
            table.case.push(case);
            table.seat.push(seat);
            table.before.push(balance.before());
            table.after.push(balance.after());
            table.sent.push(balance.sent());
            table.received.push(balance.received());
            table.short.push(balance.short());
            table.over.push(balance.over());
        }
    }
    table
}
