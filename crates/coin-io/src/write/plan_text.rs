//! A plan for people to read.

use std::io::{self, Write};

use coin_core::{Decimal, Instance, Plan, Position, Proof};
use coin_solve::Totals;

use super::listing::{describe_gap, holdings, seat_align, shortened, write_rows};
use super::rows::seat_cells;
use super::table::Align::{Left, Right};
use super::text::{count, joined};
use super::{PlanOptions, Steps, objective, tableau, totals};

pub(super) fn write(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    let method = options.method.map(|method| format!("method {method}"));
    let states = options.states.map(|states| count(states, "state"));
    let (instance, totals) = (plan.instance(), Totals::of(plan));
    let (least, cost) = match objective::value(plan)? {
        Some(value) => {
            let cost = format!("cost {}", options.words().cost(totals.cost()));
            (format!("{}: {value}", plan.objective().headline()), Some(cost))
        }
        None => (headline(instance, totals.cost(), options.proof(), options), None),
    };
    match joined(cost.into_iter().chain(method).chain(states), ", ").as_str() {
        "" => writeln!(out, "{least}")?,
        how => writeln!(out, "{least} ({how})")?,
    }
    if options.steps == Steps::Transfers && tableau::is_assignment(instance) {
        return tableau::write_pairs(out, plan, options);
    }
    if totals.shipments() == 0 && options.steps != Steps::Seats {
        writeln!(out, "Nothing needs to move.")?;
    } else {
        writeln!(out)?;
        write_steps(out, plan, options)?;
    }
    totals::write_of_plan(out, plan, &totals, options)
}

/// The cost, which is called least only if that is proved.
pub(super) fn headline(
    instance: &Instance<'_>,
    cost: Decimal,
    proof: Proof,
    options: &PlanOptions,
) -> String {
    let total = options.words().cost(cost);
    let label = match proof {
        Proof::Bound(bound) => {
            return format!("Cost: {total}, {}", describe_gap(cost, bound, options.words()));
        }
        _ if instance.is_maximizing() => "Greatest total",
        _ if instance.is_fair() => "Least cost with fair shares",
        _ if instance.is_best_effort() => "Least cost with the fewest missing",
        _ => "Least cost",
    };
    format!("{label}: {total}")
}

pub(super) fn write_steps(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    options: &PlanOptions,
) -> io::Result<()> {
    let tableau_rows = plan.instance().topology().tableau_rows();
    match (options.steps, tableau_rows) {
        (Steps::Seats, _) => write_seats(out, plan, options)?,
        (Steps::Transfers, _) if plan.objective().has_rounds() => {
            objective::write_rounds(out, plan, options)?;
        }
        (Steps::Transfers, Some(rows)) => tableau::write(out, plan, rows, options)?,
        (Steps::Transfers, None) => write_transfers(out, plan, options)?,
        (Steps::Shipments, _) => write_shipments(out, plan, options)?,
        (Steps::Moves, _) => write_moves(out, plan, options)?,
        (Steps::Routes, _) => write_routes(out, plan, options)?,
    }
    writeln!(out)?;
    if options.steps == Steps::Seats || tableau_rows.is_some() {
        return Ok(());
    }
    write_final_holdings(out, plan, options)
}

fn write_transfers(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    let (instance, seat) = (plan.instance(), seat_align(plan.instance()));
    let coins = options.capital_unit();
    let header = [("Step", Right), ("From", seat), ("To", seat), (&coins, Right), ("Link", Right)];
    let header = &header[..4 + usize::from(instance.topology().has_numbered_links())];
    write_rows(out, header, plan.transfers().zip(1_u64..), options, |table, (transfer, step)| {
        let [from, to] = [transfer.from(), transfer.to()].map(|seat| instance.seat_name(seat));
        table.row(&[
            &step,
            &from,
            &to,
            &instance.amount(transfer.amount()),
            &transfer.link().map_or(0, |l| l + 1),
        ])
    })
}

fn write_shipments(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    let (instance, seat) = (plan.instance(), seat_align(plan.instance()));
    let coins = options.capital_unit();
    let header =
        [("From", seat), ("To", seat), (&coins, Right), ("Unit cost", Right), ("Cost", Right)];
    write_rows(out, &header, plan.transfers(), options, |table, transfer| {
        let [from, to] = [transfer.from(), transfer.to()].map(|seat| instance.seat_name(seat));
        let [each, all] = instance.transfer_costs(transfer);
        table.row(&[&from, &to, &instance.amount(transfer.amount()), &each, &all])
    })
}

fn write_seats(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    let instance = plan.instance();
    let place = options.capital_place();
    let mut header = vec![(&*place, seat_align(instance))];
    header.extend(
        ["Before", "After", "Sent", "Received", "Short", "Over"].map(|title| (title, Right)),
    );
    write_rows(out, &header, plan.balances().enumerate(), options, |table, (seat, balance)| {
        let [before, after, sent, received, short, over] = seat_cells(instance, balance);
        table.row(&[&instance.seat_name(seat), &before, &after, &sent, &received, &short, &over])
    })
}

fn write_moves(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    let (instance, seat) = (plan.instance(), seat_align(plan.instance()));
    let header = [("Move", Right), ("From", seat), ("To", seat), ("Holdings after", Left)];
    let mut position = Position::start(instance);
    write_rows(out, &header, plan.moves().zip(1_u64..), options, |table, (step, number)| {
        position.apply(step).map_err(io::Error::other)?;
        let [from, to] = [step.from(), step.to()].map(|seat| instance.seat_name(seat));
        table.row(&[&number, &from, &to, &holdings(instance, &position, options)])
    })
}

fn write_routes(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    let (instance, seat) = (plan.instance(), seat_align(plan.instance()));
    let coins = options.capital_unit();
    let header = [("From", seat), ("To", seat), (&coins, Right), ("Path", Left)];
    write_rows(out, &header, plan.routes(), options, |table, route| {
        let path = route.path().iter().map(|&seat| instance.seat_name(seat));
        let [from, to] = [route.from(), route.to()].map(|seat| instance.seat_name(seat));
        table.row(&[&from, &to, &instance.amount(route.amount()), &shortened(path, " > ", options)])
    })
}

fn write_final_holdings(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    options: &PlanOptions,
) -> io::Result<()> {
    let instance = plan.instance();
    if let Some(target) = instance.uniform_target() {
        let (seat, target) = (options.words().place().singular(), instance.amount(target));
        return writeln!(out, "Every {seat} ends with {target}.");
    }
    let place = options.capital_place();
    let mut header = vec![(&*place, seat_align(instance)), ("Before", Right), ("After", Right)];
    header.extend([("Short", Right), ("Over", Right)].iter().filter(|_| instance.has_penalties()));
    write_rows(out, &header, plan.balances().enumerate(), options, |table, (index, seat)| {
        let [before, after, .., short, over] = seat_cells(instance, seat);
        let [short, over] = [short, over].map(blank_if_zero);
        table.row(&[&instance.seat_name(index), &before, &after, &short, &over])
    })?;
    writeln!(out)
}

fn blank_if_zero(coins: Decimal) -> String {
    if coins == Decimal::default() { String::new() } else { coins.to_string() }
}
