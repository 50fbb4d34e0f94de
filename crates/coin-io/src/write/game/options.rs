//! The options of a position, their values, and what follows from them.

use std::io::{self, Write};

use impartial::internal::{Deduction, Derivation, Pieces, Worth};
use impartial::{Game, Outcome};

use super::moves::{describe_game_position, vertex};
use super::paragraph;
use crate::write::table::Align::{Left, Right};
use crate::write::table::TextTable;
use crate::write::text::{count, joined};

/// The options in one row take up to about this many columns.
const OPTIONS_WIDTH: usize = 36;

/// A row for each heap or vertex: those of the table as it fills, then those of the position.
pub(super) fn write_rows(out: &mut dyn Write, game: &Game, rows: &Derivation) -> io::Result<()> {
    let Some(first) = rows.filling.first().or(rows.heaps.first()) else { return Ok(()) };
    let subject = if game.pieces() == Pieces::Tokens { "vertex" } else { "heap" };
    let titles: &[_] = match first.worth.grundy {
        Some(_) => &[("their values", Left), ("mex", Right), ("mover", Left)],
        None => &[("their outcomes", Left), ("mover", Left)],
    };
    writeln!(out)?;
    let mut table =
        TextTable::start(out, &[&[(subject, Right), ("moves to", Left)], titles].concat())?;
    rows.filling.iter().try_for_each(|row| write_row(&mut table, game, row))?;
    if rows.is_longer {
        table.row(&[&"..."])?;
    }
    rows.heaps.iter().try_for_each(|row| write_row(&mut table, game, row))?;
    table.end()
}

fn write_row(table: &mut TextTable<'_>, game: &Game, row: &Deduction) -> io::Result<()> {
    let name = |position: &[i128]| match position {
        [] => "0".to_owned(),
        &[at] if game.pieces() == Pieces::Tokens => vertex(game, at),
        _ => joined(position, "+"),
    };
    let cells = |(after, worth): &(Vec<i128>, Worth)| {
        let value = worth.grundy.map_or(worth.outcome.to_string(), |value| value.to_string());
        [name(after), value]
    };
    let width = |[after, value]: &[String; 2]| after.len().max(value.len()) + 1;
    let mut shown: Vec<_> = row.options.iter().collect();
    let is_wide = shown.iter().map(|option| width(&cells(option))).sum::<usize>() > OPTIONS_WIDTH;
    if is_wide && !row.has_more {
        // One option of each value is enough to show the mex.
        let key = |option: &&(_, Worth)| (option.1.grundy, option.1.outcome != Outcome::Loss);
        shown.sort_by_key(key);
        shown.dedup_by_key(|option| key(option));
    }
    let mut used = 0;
    let fitting = shown.into_iter().map(cells).take_while(|cells| {
        let fits = used <= OPTIONS_WIDTH;
        used += width(cells);
        fits
    });
    let mut shown: Vec<_> = fitting.collect();
    if row.has_more || shown.len() < row.options.len() {
        shown.push(["...".into(), "...".into()]);
    }
    if shown.is_empty() {
        shown.push(["no move".into(), String::new()]);
    }
    let [afters, values] = [0, 1].map(|side| joined(shown.iter().map(|it| &it[side]), " "));
    let (position, fate) = (name(&row.position), fate(row.worth));
    match row.worth.grundy {
        Some(value) => table.row(&[&position, &afters, &values, &value, &fate]),
        None => table.row(&[&position, &afters, &values, &fate]),
    }
}

/// A row for each option of a whole position, and the conclusion.
pub(super) fn write_options(out: &mut dyn Write, game: &Game, whole: &Deduction) -> io::Result<()> {
    if whole.options.is_empty() {
        return Ok(());
    }
    let values: Option<Vec<_>> = whole.options.iter().map(|(_, worth)| worth.grundy).collect();
    let values = values.filter(|_| whole.worth.grundy.is_some());
    let header = [("a move leaves", Left), ("the other player", Left), ("value", Right)];
    writeln!(out)?;
    let mut table = TextTable::start(out, &header[..2 + usize::from(values.is_some())])?;
    for (after, worth) in &whole.options {
        let left = describe_game_position(game, after).to_string();
        let left = if left.is_empty() { "nothing" } else { &left };
        table.row(&[&left, &fate(*worth), &worth.grundy.unwrap_or_default()])?;
    }
    table.end()?;
    writeln!(out)?;
    let conclusion = match (values.and(whole.worth.grundy), whole.worth.outcome) {
        (Some(value), _) => &format!("The least value that no move reaches, the mex, is {value}."),
        (_, Outcome::Win) => "Some move leaves the other player lost, so the mover wins.",
        (_, Outcome::Loss) => "Every move lets the other player win, so the mover loses.",
        (_, Outcome::Draw) => "No move leaves the other player lost, but one holds the draw.",
    };
    paragraph(out, conclusion)
}

fn fate(worth: Worth) -> String {
    let verb = match worth.outcome {
        Outcome::Win => "wins",
        Outcome::Loss => "loses",
        Outcome::Draw => "draws",
    };
    worth.remoteness.map_or(verb.into(), |moves| format!("{verb} in {}", count(moves, "move")))
}
