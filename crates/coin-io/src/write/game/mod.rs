//! Results of impartial games: a position, a table, a period, a quotient.

mod explain;
mod moves;
mod options;
mod quotient;
mod reasons;
mod values;

use std::fmt::Display;
use std::io::{self, Write};

use impartial::internal::{Answer, Pieces};
use impartial::{Analysis, Convention, Game, Nimber, Outcome, Solver};
use serde::{Serialize, Serializer};

pub use self::explain::write_game_explanation;
pub use self::moves::{describe_game_move, describe_game_position};
use self::values::{write_grundy_table, write_period};
use super::Format;
use super::json::{self, Stream};
use super::text::count;

/// Writes whatever `solver` was asked for, as text or JSON.
pub fn write_game_answer(
    out: &mut dyn Write,
    solver: &Solver,
    answer: &Answer,
    format: Format,
) -> io::Result<()> {
    match answer {
        Answer::Position(position, analysis) => write_game(out, solver, position, analysis, format),
        Answer::Outcome(outcome) => writeln!(out, "{outcome}"),
        Answer::Values(table) => write_grundy_table(out, table, format),
        Answer::Outcomes(table) => values::write_outcomes(out, table, format),
        Answer::Period(period) => write_period(out, period, format),
        Answer::Quotient { quotient, presentation, first_heap, .. } => {
            quotient::write_quotient(out, quotient, presentation, *first_heap, format)
        }
    }
}

/// Writes what `solver` found for `position`, as text or JSON.
fn write_game(
    out: &mut dyn Write,
    solver: &Solver,
    position: &[i128],
    analysis: &Analysis,
    format: Format,
) -> io::Result<()> {
    let game = solver.game();
    if format == Format::Json {
        return json::line(out, &AnalysisJson::new(game, analysis));
    }

    let verdict = match analysis.outcome() {
        Outcome::Win => "The player to move wins",
        Outcome::Loss => "The player to move loses",
        Outcome::Draw => "Best play goes on for ever: a draw",
    };
    let length = analysis.remoteness().map(|moves| format!(" in {}", count(moves, "move")));
    let play = if solver.convention() == Convention::Misere { " (misère play)" } else { "" };
    if analysis.is_over() {
        writeln!(out, "{verdict}{play}: there is no move.")?;
    } else {
        writeln!(out, "{verdict}{}{play}.", length.unwrap_or_default())?;
    }
    if let Some(value) = analysis.grundy() {
        writeln!(out, "Grundy value: {value}")?;
    }
    if let Some(moves) = analysis.winning_moves().filter(|moves| !moves.is_empty()) {
        writeln!(out, "{}:", count(moves.len(), "winning move"))?;
        for after in moves {
            writeln!(out, "  {}", describe_game_move(game, position, after))?;
        }
    } else if let Some(after) = analysis.best_move() {
        let kind = if analysis.outcome() == Outcome::Draw { "Drawing" } else { "Winning" };
        writeln!(out, "{kind} move: {}", describe_game_move(game, position, after))?;
    }
    Ok(())
}

#[derive(Serialize)]
struct AnalysisJson<'a> {
    outcome: String,
    grundy: Option<u64>,
    r#move: Option<PositionJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Stream<'a, PositionJson<'a>>>,
    /// Only `pass` has this field, which is null in a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    remoteness: Option<Option<u64>>,
    method: String,
}

impl<'a> AnalysisJson<'a> {
    fn new(game: &'a Game, analysis: &'a Analysis) -> Self {
        let position = move |after: &'a [i128]| PositionJson(game, after);
        let is_pass = game.can_loop() && game.pieces() == Pieces::Holdings;
        Self {
            outcome: analysis.outcome().to_string(),
            grundy: analysis.grundy().map(Nimber::get),
            r#move: analysis.best_move().map(position),
            moves: (analysis.winning_moves())
                .map(|moves| Stream::new(moves.iter().map(Vec::as_slice).map(position))),
            remoteness: is_pass.then(|| analysis.remoteness()),
            method: analysis.method().to_string(),
        }
    }
}

/// Numbers, or the names of vertices.
struct PositionJson<'a>(&'a Game, &'a [i128]);

impl Serialize for PositionJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(game, position) = *self;
        match game.pieces() {
            Pieces::Tokens => {
                serializer.collect_seq(position.iter().map(|&at| game.label(at as usize)))
            }
            _ => position.serialize(serializer),
        }
    }
}

/// Writes a sentence or several, broken into lines that fit a terminal.
fn paragraph(out: &mut dyn Write, text: impl Display) -> io::Result<()> {
    const WIDTH: usize = 80;
    let mut used = 0;
    for word in text.to_string().split(' ') {
        let length = word.chars().count();
        if used > 0 {
            let fits = used + 1 + length <= WIDTH;
            out.write_all(if fits { b" " } else { b"\n" })?;
            used = if fits { used + 1 } else { 0 };
        }
        out.write_all(word.as_bytes())?;
        used += length;
    }
    writeln!(out)
}
