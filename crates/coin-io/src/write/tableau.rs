//! A plan for a tableau as the same grid, filled in.

use std::fmt::Display;
use std::io::{self, Write};

use coin_core::{Balance, Plan};

use super::PlanOptions;
use super::plan_text::write_rows;
use super::table::Align::{Left, Right};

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

    let senders = amounts.iter().enumerate().map(|(seat, amounts)| {
        let mut cells = vec!["-".to_owned(); columns.len()];
        amounts.iter().for_each(|&(column, amount)| cells[column] = amount.to_string());
        cells.extend([balances[seat].sent().to_string(), balances[seat].before().to_string()]);
        (instance.seat_name(seat), cells)
    });
    let received = balances[rows..].iter().map(|seat| seat.received().to_string()).collect();
    let demands = columns.clone().map(|seat| instance.lowest(seat).to_string()).collect();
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
