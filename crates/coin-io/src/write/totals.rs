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
    if totals.shipments() > 0 {
        let how = match plan.instance().topology().has_numbered_links() {
            true => format!("over {}", count(totals.shipments(), "link")),
            false => format!("in {}", count(totals.shipments(), "shipment")),
        };
        let (coins, moved) = (options.capital_unit(), totals.amount(totals.moved()));
        writeln!(out, "{coins} moved: {moved}, {how}.")?;
    }
    write_gaps_of_plan(out, plan, totals, options)?;
    write_split(out, [Decimal::default(), totals.moving_cost(), totals.penalty()], options)
}

/// Who stays short or over.
pub(super) fn write_gaps_of_plan(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    totals: &Totals,
    options: &PlanOptions,
) -> io::Result<()> {
    let instance = plan.instance();
    let gaps: [(_, _, Gap); 2] =
        [("short", totals.short(), Balance::short), ("over", totals.over(), Balance::over)];
    for (word, total, gap) in gaps.into_iter().filter(|&(_, total, _)| total > 0) {
        let gaps: Vec<u64> = plan.balances().map(|seat| gap(&seat)).collect();
        let mut seats: Vec<usize> = (0..gaps.len()).filter(|&seat| gaps[seat] > 0).collect();
        seats.sort_by_key(|&seat| std::cmp::Reverse(gaps[seat]));
        let who = listed("seat", &seats, |seat| match seats.len() {
            1 => instance.named(seat),
            _ => format!("{} ({})", instance.named(seat), instance.amount(gaps[seat])),
        });
        let line = options.say(format!("Coins {word}: {}, at {who}.", totals.amount(total)));
        writeln!(out, "{}", printable(&line))?;
    }
    Ok(())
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
    writeln!(out, "\nTotal cost of {cases}{which}: {}", options.words().cost(totals.cost()))?;
    let (moved, shipments) = (totals.amount(totals.moved()), count(totals.shipments(), "shipment"));
    writeln!(out, "{coins} moved: {moved}, in {shipments}.")?;
    write_gaps(out, totals, options)?;
    write_split(out, [Decimal::default(), totals.moving_cost(), totals.penalty()], options)?;
    if !unsolved.is_empty() {
        let cases: Vec<usize> = (0..unsolved.len()).collect();
        let names = listed("case", &cases, |case| printable(&unsolved[case]).into());
        writeln!(out, "No solution for {names}.")?;
    }
    Ok(())
}

/// How much stays short or over.
pub(super) fn write_gaps(
    out: &mut dyn Write,
    totals: &Totals,
    options: &PlanOptions,
) -> io::Result<()> {
    let gaps = [("short", totals.short()), ("over", totals.over())];
    gaps.into_iter().filter(|&(_, total)| total > 0).try_for_each(|(word, total)| {
        writeln!(out, "{} {word}: {}.", options.capital_unit(), totals.amount(total))
    })
}

/// What the vehicles, the moving and the penalties cost, unless moving is all.
pub(super) fn write_split(
    out: &mut dyn Write,
    costs: [Decimal; 3],
    options: &PlanOptions,
) -> io::Result<()> {
    let [has_vehicles, _, has_penalty] = costs.map(|cost| cost != Decimal::default());
    if !has_vehicles && !has_penalty {
        return Ok(());
    }
    let [vehicles, moving, penalty] = costs.map(|cost| options.words().cost(cost));
    match (has_vehicles, has_penalty) {
        (false, _) => writeln!(out, "Moving costs {moving}, and the penalties {penalty}."),
        (true, false) => writeln!(out, "The vehicles cost {vehicles}, and moving {moving}."),
        (true, true) => writeln!(
            out,
            "The vehicles cost {vehicles}, moving {moving}, and the penalties {penalty}."
        ),
    }
}
