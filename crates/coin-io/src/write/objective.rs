//! The text that the objectives other than cost add.

use std::io::{self, Write};

use coin_core::{Decimal, Plan, Position};

use super::PlanOptions;
use super::listing::{holdings, shortened, write_rows};
use super::table::Align::{Left, Right};
use super::text::printable;

const LINE_WIDTH: usize = 88;

/// A row for each round, with who sends one coin to whom, and the holdings after it.
pub(super) fn write_rounds(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    options: &PlanOptions,
) -> io::Result<()> {
    let instance = plan.instance();
    let (mut position, mut transfers) = (Position::start(instance), plan.transfers().peekable());
    let rounds = std::iter::from_fn(|| {
        let round = transfers.peek()?.round();
        let moves = std::iter::from_fn(|| transfers.next_if(|step| step.round() == round));
        Some((round?, moves.collect::<Vec<_>>()))
    });
    let header = [("Round", Right), ("Holdings after", Left), ("Moves", Left)];
    write_rows(out, &header, rounds, options, |table, (round, moves)| {
        moves.iter().try_for_each(|&step| position.apply(step)).map_err(io::Error::other)?;
        let moves = moves.iter().map(|step| {
            format!("{} > {}", instance.seat_name(step.from()), instance.seat_name(step.to()))
        });
        table.row(&[
            &round,
            &holdings(instance, &position, options),
            &shortened(moves, ", ", options),
        ])
    })
}

/// Writes why no plan does better, as a paragraph.
pub(super) fn write_reason(out: &mut dyn Write, reason: &str) -> io::Result<()> {
    let mut width = 0;
    for word in printable(&format!("Nothing does better. {reason}")).split(' ') {
        let length = word.chars().count();
        let gap = match width {
            0 => "",
            _ if width + 1 + length > LINE_WIDTH => "\n",
            _ => " ",
        };
        width = if gap == " " { width + 1 + length } else { length };
        write!(out, "{gap}{word}")?;
    }
    writeln!(out)
}

/// The value of a plan that makes something other than its cost least.
pub(super) fn value(plan: &Plan<'_>) -> io::Result<Option<Decimal>> {
    let shown = |value| plan.objective().shown(value, plan.instance().step());
    plan.objective_value().map(shown).transpose().map_err(io::Error::other)
}
