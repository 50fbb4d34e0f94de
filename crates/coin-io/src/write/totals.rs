//! The closing lines of a plan in text, and of many.

use std::io::{self, Write};

use coin_core::internal::listed;
use coin_core::{Balance, Decimal, Plan};
use coin_solve::Totals;

use super::PlanOptions;
use super::text::{count, printable};

type Gap = fn(&Balance) -> u64;

/// What moves, who stays short or over, and what each part costs.
pub(super) fn write_of_plan(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    totals: &Totals,
    options: &PlanOptions,
) -> io::Result<()> {
    let (instance, coins) = (plan.instance(), options.capital_unit());
    if totals.shipments() > 0 {
        let how = match instance.topology().has_numbered_links() {
            true => format!("over {}", count(totals.shipments(), "link")),
            false => format!("in {}", count(totals.shipments(), "shipment")),
        };
        writeln!(out, "{coins} moved: {}, {how}.", totals.moved())?;
    }
    let gaps: [(_, _, Gap); 2] =
        [("short", totals.short(), Balance::short), ("over", totals.over(), Balance::over)];
    for (word, total, gap) in gaps.into_iter().filter(|&(_, total, _)| total > 0) {
        let gaps: Vec<u64> = plan.balances().map(|seat| gap(&seat)).collect();
        let mut seats: Vec<usize> = (0..gaps.len()).filter(|&seat| gaps[seat] > 0).collect();
        seats.sort_by_key(|&seat| std::cmp::Reverse(gaps[seat]));
        let who = listed("seat", &seats, |seat| match seats.len() {
            1 => instance.seat_name(seat).into(),
            _ => format!("{} ({})", instance.seat_name(seat), gaps[seat]),
        });
        writeln!(out, "{coins} {word}: {total}, at {}.", printable(&who))?;
    }
    write_split(out, totals)
}

/// Writes the totals over many cases, and names those that have no solution.
pub fn write_totals(
    out: &mut dyn Write,
    totals: &Totals,
    unsolved: &[String],
    options: &PlanOptions,
) -> io::Result<()> {
    let (coins, cases) = (options.capital_unit(), count(totals.plans(), "case"));
    let which = if unsolved.is_empty() { "" } else { " with a solution" };
    writeln!(out, "\nTotal cost of {cases}{which}: {}", totals.cost())?;
    writeln!(
        out,
        "{coins} moved: {}, in {}.",
        totals.moved(),
        count(totals.shipments(), "shipment")
    )?;
    for (word, total) in [("short", totals.short()), ("over", totals.over())] {
        if total > 0 {
            writeln!(out, "{coins} {word}: {total}.")?;
        }
    }
    write_split(out, totals)?;
    if !unsolved.is_empty() {
        let cases: Vec<usize> = (0..unsolved.len()).collect();
        let names = listed("case", &cases, |case| printable(&unsolved[case]).into());
        writeln!(out, "No solution for {names}.")?;
    }
    Ok(())
}

fn write_split(out: &mut dyn Write, totals: &Totals) -> io::Result<()> {
    if totals.penalty() == Decimal::default() {
        return Ok(());
    }
    writeln!(out, "Moving costs {}, and the penalties {}.", totals.moving_cost(), totals.penalty())
}
