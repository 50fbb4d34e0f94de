//! `--play`: the conversation with the user.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use coin_io::{describe_game_move, describe_game_position, printable, read_typed_position};
use impartial::{Convention, Game, Outcome, Solver};

use crate::budget::BudgetArgs;
use crate::failure::Failure;

const HOW_TO_PLAY: &str = "Type the whole position after your move, or `hint`, `rules` or `quit`.";
const LONGEST_LINE: u64 = 1 << 22;

pub(super) fn run(
    solver: &mut Solver,
    mut position: Vec<i128>,
    budget: &BudgetArgs,
) -> Result<(), Failure> {
    // A game that is too large should be refused before the user has thought about a move.
    budget.run(|budget| solver.analyse(&position, budget))?;
    let (out, game) = (&mut io::stdout().lock(), solver.game().clone());
    rules(out, solver)?;
    let user_is_stuck = loop {
        if game.any_move(&position)?.is_none() {
            break true;
        }
        let Some(after) = ask(out, solver, &position, budget)? else {
            return Ok(writeln!(out, "The game is left unfinished.")?);
        };
        let Some(reply) = budget.run(|budget| solver.reply(&after, budget))? else { break false };
        writeln!(out, "I {}.", describe_game_move(&game, &after, &reply))?;
        position = reply;
    };
    let user_wins = user_is_stuck == (solver.convention() == Convention::Misere);
    let name = |is_user| if is_user { "You" } else { "I" };
    Ok(writeln!(out, "{} cannot move. {} win.", name(user_is_stuck), name(user_wins))?)
}

fn rules(out: &mut dyn Write, solver: &Solver) -> io::Result<()> {
    let fate = if solver.convention() == Convention::Misere { "wins" } else { "loses" };
    writeln!(out, "A move: {}.", solver.game().rule())?;
    writeln!(out, "The player who cannot move {fate}.\n{HOW_TO_PLAY}")
}

/// The position after the user's move, or `None` if the user leaves.
fn ask(
    out: &mut dyn Write,
    solver: &mut Solver,
    position: &[i128],
    budget: &BudgetArgs,
) -> Result<Option<Vec<i128>>, Failure> {
    writeln!(out, "\nPosition: {}", describe_game_position(solver.game(), position))?;
    while let Some(line) = prompt(out)? {
        // A vertex may be called `h` or `quit`, so a legal move comes first.
        let problem = match legal_move(solver.game(), position, &line) {
            Ok(after) => return Ok(Some(after)),
            Err(problem) => problem,
        };
        match line.trim().to_lowercase().as_str() {
            "quit" | "q" | "exit" => break,
            "hint" | "h" => writeln!(out, "{}", hint(solver, position, budget)?)?,
            "rules" | "help" | "?" => rules(out, solver)?,
            _ => writeln!(out, "{}", printable(&problem))?,
        }
    }
    Ok(None)
}

/// The next line, or `None` at the end of input.
fn prompt(out: &mut dyn Write) -> Result<Option<String>, Failure> {
    write!(out, "Your move> ")?;
    out.flush()?;
    let mut line = Vec::new();
    let read = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line);
    let length = read.map_err(|error| Failure::usage(format!("cannot read a move: {error}")))?;
    if length as u64 == LONGEST_LINE {
        return Err(Failure::usage("a move is longer than 4 MiB: give one position a line"));
    }
    let line = String::from_utf8_lossy(&line).into_owned();
    // A terminal shows what is typed; without one, the transcript would lack it.
    if !io::stdin().is_terminal() || length == 0 {
        writeln!(out, "{}", printable(line.trim_end()))?;
    }
    Ok((length > 0).then_some(line))
}

fn legal_move(game: &Game, before: &[i128], line: &str) -> Result<Vec<i128>, String> {
    let after = read_typed_position(game, line.trim()).map_err(|error| {
        format!("That is not a position: {}. Try `hint` or `rules`.", error.reason())
    })?;
    if after.is_empty() {
        return Err(HOW_TO_PLAY.into());
    }
    game.check_move(before, &after).map_err(|error| format!("That is not legal: {error}."))?;
    Ok(after)
}

fn hint(solver: &mut Solver, position: &[i128], budget: &BudgetArgs) -> Result<String, Failure> {
    let advice = match budget.run(|budget| solver.analyse(position, budget))?.outcome() {
        Outcome::Win => "You can win",
        Outcome::Draw => "You can hold a draw",
        Outcome::Loss => "Every move loses, but you could",
    };
    let after = budget.run(|budget| solver.reply(position, budget))?.unwrap_or_default();
    Ok(format!("{advice}: {}.", describe_game_move(solver.game(), position, &after)))
}
