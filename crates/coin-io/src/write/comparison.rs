//! Several methods on one instance, side by side.

use std::io::{self, Write};

use coin_core::{ErrorKind, Message};
use coin_solve::{Comparison, Method, Trial};

use super::Format;
use super::json::Object;
use super::table::{Align, Table};
use super::text::{joined, printable};

/// Spells a message in the caller's terms.
type Wording<'a> = &'a dyn Fn(&Message) -> String;

/// Writes a row for each trial, and what A* and folding saved.
///
/// A method that refused the instance gets no row; it is listed apart, with its reason.
pub fn write_comparison(
    out: &mut dyn Write,
    comparison: &Comparison,
    format: Format,
    word: Wording<'_>,
) -> io::Result<()> {
    let trials = comparison.trials();
    match format {
        Format::Json => write_json(out, trials, word),
        _ => {
            write_table(out, trials, word)?;
            let paragraphs = [savings(trials).collect(), refusals(trials, word)];
            let mut paragraphs = paragraphs.iter().filter(|lines| !lines.is_empty());
            paragraphs.try_for_each(|lines| writeln!(out, "\n{}", lines.join("\n")))
        }
    }
}

fn write_json(out: &mut dyn Write, trials: &[Trial], word: Wording<'_>) -> io::Result<()> {
    let reason = |row: &mut Object<'_>, trial: &Trial| match trial.cost() {
        Ok(_) => Ok(()),
        Err(error) => row.string("reason", &word(error.message())),
    };
    let mut object = Object::start(out)?;
    object.objects("methods", trials.iter().filter(|trial| trial.fits()), |row, trial| {
        row.string("method", trial.method().name())?;
        row.optional("cost", trial.cost().ok())?;
        row.optional("states", trial.states())?;
        row.literal("seconds", trial.time().as_micros() as f64 / 1e6)?;
        if trial.is_folded() {
            row.literal("folded", true)?;
        }
        reason(row, trial)
    })?;
    object.objects("left_out", left_out(trials), |row, trial| {
        row.string("method", trial.method().name())?;
        reason(row, trial)
    })?;
    object.end_line()
}

fn write_table(out: &mut dyn Write, trials: &[Trial], word: Wording<'_>) -> io::Result<()> {
    let (left, right) = (Align::Left, Align::Right);
    let header =
        [("method", left), ("cost", right), ("states", right), ("seconds", right), ("", left)];
    let mut table = Table::start(out, &header)?;
    for trial in trials.iter().filter(|trial| trial.fits()) {
        let (cost, remark) = match trial.cost() {
            Ok(cost) => (cost.to_string(), String::new()),
            Err(error) => (
                "-".into(),
                match error.kind() {
                    ErrorKind::NoSolution => "no solution".into(),
                    ErrorKind::MemoryLimit => "reached the memory bound".into(),
                    ErrorKind::TimeLimit => "reached the time bound".into(),
                    _ => word(error.message()),
                },
            ),
        };
        let states = trial.states().map_or("-".into(), |states| states.to_string());
        let seconds = format!("{:.6}", trial.time().as_secs_f64());
        let name = format!("{}{}", trial.method(), if trial.is_folded() { ", folded" } else { "" });
        table.row(&[&name, &cost, &states, &seconds, &remark])?;
    }
    table.end()
}

/// A* is measured against breadth-first search, and a folded search against itself unfolded.
fn savings(trials: &[Trial]) -> impl Iterator<Item = String> {
    let finished = || trials.iter().filter(|trial| trial.cost().is_ok());
    finished().filter_map(move |trial| {
        let (means, baseline) = match (trial.is_folded(), trial.method()) {
            (true, method) => ("Folding", method),
            (false, Method::AStar) => ("The heuristic of astar", Method::Bfs),
            _ => return None,
        };
        let all =
            finished().find(|other| other.method() == baseline && !other.is_folded())?.states()?;
        let saved = all.saturating_sub(trial.states()?);
        // Rounded down, so that only everything is 100%.
        let tenths = u128::from(saved) * 1000 / u128::from(all.max(1));
        let share = format!("{}.{}%", tenths / 10, tenths % 10);
        Some(format!("{means} saves {saved} of the {all} states of {baseline} ({share})."))
    })
}

fn left_out(trials: &[Trial]) -> impl Iterator<Item = &Trial> {
    trials.iter().filter(|trial| !trial.fits() && !trial.is_folded())
}

/// One line for each reason, with the neighbouring methods that share it.
fn refusals(trials: &[Trial], word: Wording<'_>) -> Vec<String> {
    let reason = |trial: &Trial| Some((trial.method(), word(trial.cost().err()?.message())));
    let reasons: Vec<_> = left_out(trials).filter_map(reason).collect();
    let line = |group: &[(Method, String)]| {
        let methods = joined(group.iter().map(|(method, _)| method), ", ");
        format!("Left out {methods}: {}.", printable(&group[0].1))
    };
    reasons.chunk_by(|one, other| one.1 == other.1).map(line).collect()
}
