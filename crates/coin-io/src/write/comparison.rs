//! Several methods on one instance, side by side.

use std::io::{self, Write};

use coin_core::{Decimal, ErrorKind};
use coin_solve::{Comparison, Method, Trial};
use serde::Serialize;

use super::json::{self, Exact, Key};
use super::table::{Align, TextTable};
use super::text::{joined, printable};
use super::{Format, PlanOptions};

/// Writes a row for each trial, and what A* and folding saved.
///
/// A method that refused the instance gets no row; it is listed apart, with its reason.
pub fn write_comparison(
    out: &mut dyn Write,
    comparison: &Comparison,
    options: &PlanOptions,
) -> io::Result<()> {
    let trials = comparison.trials();
    match options.format {
        Format::Json => write_json(out, trials, options),
        _ => {
            write_table(out, trials, options)?;
            let paragraphs = [savings(trials).collect(), refusals(trials, options)];
            let mut paragraphs = paragraphs.iter().filter(|lines| !lines.is_empty());
            paragraphs.try_for_each(|lines| writeln!(out, "\n{}", lines.join("\n")))
        }
    }
}

#[derive(Serialize)]
struct ComparisonLine<'a> {
    #[serde(skip_serializing_if = "Key::is_empty")]
    case: Key<'a>,
    methods: Vec<MethodRow>,
    left_out: Vec<Refusal>,
}

#[derive(Serialize)]
struct MethodRow {
    method: &'static str,
    cost: Option<Exact>,
    states: Option<u64>,
    seconds: Exact,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    folded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct Refusal {
    method: &'static str,
    reason: Option<String>,
}

fn write_json(out: &mut dyn Write, trials: &[Trial], options: &PlanOptions) -> io::Result<()> {
    let reason = |trial: &Trial| trial.cost().err().map(|error| options.spell(error.message()));
    let methods = trials.iter().filter(|trial| trial.fits()).map(|trial| MethodRow {
        method: trial.method().name(),
        cost: trial.cost().ok().map(Exact),
        states: trial.states(),
        seconds: Exact(Decimal::unsigned(trial.time().as_micros(), 6)),
        folded: trial.is_folded(),
        reason: reason(trial),
    });
    let refusal = |trial: &Trial| Refusal { method: trial.method().name(), reason: reason(trial) };
    let (methods, left_out) = (methods.collect(), left_out(trials).map(refusal).collect());
    json::line(out, &ComparisonLine { case: Key(&options.key), methods, left_out })
}

fn write_table(out: &mut dyn Write, trials: &[Trial], options: &PlanOptions) -> io::Result<()> {
    let (left, right) = (Align::Left, Align::Right);
    let header =
        [("method", left), ("cost", right), ("states", right), ("seconds", right), ("", left)];
    let mut table = TextTable::start(out, &header)?;
    for trial in trials.iter().filter(|trial| trial.fits()) {
        let (cost, remark) = match trial.cost() {
            Ok(cost) => (cost.to_string(), String::new()),
            Err(error) => (
                "-".into(),
                match error.kind() {
                    ErrorKind::NoSolution => "no solution".into(),
                    ErrorKind::MemoryLimit => "reached the memory bound".into(),
                    ErrorKind::TimeLimit => "reached the time bound".into(),
                    _ => options.spell(error.message()),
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
fn refusals(trials: &[Trial], options: &PlanOptions) -> Vec<String> {
    let reason =
        |trial: &Trial| Some((trial.method(), options.spell(trial.cost().err()?.message())));
    let reasons: Vec<_> = left_out(trials).filter_map(reason).collect();
    let line = |group: &[(Method, String)]| {
        let methods = joined(group.iter().map(|(method, _)| method), ", ");
        format!("Left out {methods}: {}.", printable(&group[0].1))
    };
    reasons.chunk_by(|one, other| one.1 == other.1).map(line).collect()
}
