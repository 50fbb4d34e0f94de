//! A plan for a tableau as the same grid, filled in.

use std::fmt::Display;
use std::io::{self, Write};

use coin_core::{Balance, Instance, Plan};

use super::PlanOptions;
use super::listing::write_rows;
use super::table::Align::{Left, Right};

/// Whether each row has one coin to give, and each column takes at most one.
pub(super) fn is_assignment(instance: &Instance<'_>) -> bool {
    let Some(rows) = instance.topology().tableau_rows() else { return false };
    let (senders, mut receivers) = (&instance.holdings()[..rows], rows..instance.seat_count());
    !instance.has_penalties()
        && instance.step() == 1.into()
        && senders.iter().all(|&held| held == 1)
        && receivers.all(|seat| instance.highest(seat) == Some(1))
}

/// The partners of an assignment, whose grid would be almost empty.
pub(super) fn write_pairs(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    options: &PlanOptions,
) -> io::Result<()> {
    let instance = plan.instance();
    let value = if instance.is_maximizing() { "Value" } else { "Cost" };
    writeln!(out)?;
    let header = [("Row", Left), ("Column", Left), (value, Right)];
    write_rows(out, &header, plan.transfers(), options, |table, pair| {
        let [row, column] = [pair.from(), pair.to()].map(|seat| instance.seat_name(seat));
        table.row(&[&row, &column, &instance.transfer_costs(pair)[1]])
    })
}

/// The first `rows` seats are the senders.
pub(super) fn write(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    rows: usize,
    options: &PlanOptions,
) -> io::Result<()> {
    let instance = plan.instance();
    let balances: Vec<Balance> = plan.balances().collect();
    let columns = rows..instance.seat_count();
    let mut amounts = vec![Vec::new(); rows];
    plan.transfers().for_each(|step| amounts[step.from()].push((step.to() - rows, step.amount())));

    let shown = |steps: i128| instance.amount(steps).to_string();
    let senders = amounts.iter().enumerate().map(|(seat, amounts)| {
        let mut cells = vec!["-".to_owned(); columns.len()];
        amounts.iter().for_each(|&(column, amount)| cells[column] = shown(amount.into()));
        cells.extend([shown(balances[seat].sent() as i128), shown(balances[seat].before().into())]);
        (instance.seat_name(seat), cells)
    });
    let received = balances[rows..].iter().map(|seat| shown(seat.received() as i128)).collect();
    let demands = columns.clone().map(|seat| shown(instance.lowest(seat).into())).collect();
    let lines = senders.chain([("Received".into(), received), ("Demand".into(), demands)]);

    let names: Vec<_> = columns.clone().map(|seat| instance.seat_name(seat)).collect();
    let titles = names.iter().map(|name| &**name).chain(["Sent", "Supply"]);
    let header: Vec<_> =
        [("", Left)].into_iter().chain(titles.map(|title| (title, Right))).collect();
    write_rows(out, &header, lines, options, |table, (name, cells)| {
        let cells = cells.iter().map(|cell| cell as &dyn Display);
        table.row(&[&name as &dyn Display].into_iter().chain(cells).collect::<Vec<_>>())
    })
}
