//! Whether both playing a strategy is an equilibrium, for people.

use std::io::{self, Write};

use coin_repeated::{Automaton, BestReply, Discount, Fraction, Lapse, Ranges, Situation, Study};

use super::rounded;
use crate::write::table::Align::Left;
use crate::write::table::TextTable;
use crate::write::text::{joined, printable};

/// A longer fraction says less to the eye than its decimal.
const LONGEST_GAIN: usize = 15;

pub(super) fn write_ranges(
    out: &mut dyn Write,
    study: &Study,
    labels: &[String],
) -> io::Result<()> {
    writeln!(out, "\nFor which discount factors is both playing it an equilibrium?")?;
    let mut table =
        TextTable::start(out, &["Strategy", "Nash", "Subgame-perfect"].map(|t| (t, Left)))?;
    for (label, ranges) in labels.iter().zip(study.ranges()) {
        let [nash, perfect] = shown(ranges);
        table.row(&[label, &nash, &perfect])?;
    }
    table.end()?;
    write_bounds(out, study, labels)
}

pub(super) fn write_verdicts(
    out: &mut dyn Write,
    study: &Study,
    discount: &Discount,
    labels: &[String],
) -> io::Result<()> {
    writeln!(
        out,
        "\nIs both playing it an equilibrium at {discount}, and for which discount factors?"
    )?;
    let header = ["Strategy", "Nash", "When", "Subgame-perfect", "When"].map(|title| (title, Left));
    let mut table = TextTable::start(out, &header)?;
    for ((label, ranges), verdict) in labels.iter().zip(study.ranges()).zip(study.verdicts()) {
        let [nash, perfect] = shown(ranges);
        let [is_nash, is_perfect] =
            [verdict.nash_deviation().is_none(), verdict.subgame_perfect_deviation().is_none()]
                .map(|holds| if holds { "yes" } else { "no" });
        table.row(&[label, &is_nash, &nash, &is_perfect, &perfect])?;
    }
    table.end()?;
    write_bounds(out, study, labels)?;
    for ((label, automaton), verdict) in labels.iter().zip(study.automata()).zip(study.verdicts()) {
        let Some(lapse) = verdict.subgame_perfect_deviation() else { continue };
        writeln!(out, "\nAgainst {}:", printable(label))?;
        if let Some(reply) = verdict.nash_deviation() {
            writeln!(out, "  not Nash: {}", printable(&describe_reply(reply)))?;
        }
        writeln!(out, "  not subgame-perfect: {}", printable(&describe_lapse(lapse, automaton)))?;
    }
    Ok(())
}

fn shown(ranges: &Ranges) -> [String; 2] {
    [ranges.nash(), ranges.subgame_perfect()]
        .map(|set| set.map_or("not found".into(), ToString::to_string))
}

/// Says why any range is missing.
fn write_bounds(out: &mut dyn Write, study: &Study, labels: &[String]) -> io::Result<()> {
    for (label, ranges) in labels.iter().zip(study.ranges()) {
        if let Err(bound) = ranges.subgame_perfect().and(ranges.nash()) {
            writeln!(out, "Not found for {}: {bound}.", printable(label))?;
        }
    }
    Ok(())
}

fn describe_reply(reply: &BestReply) -> String {
    let (automaton, gain) = (reply.automaton(), gain(reply.gain()));
    if let Some(spelling) = automaton.spelling() {
        return format!("playing {spelling} gains {gain}");
    }
    let passing = automaton.states().iter().filter(|state| *state.pass() == 1.into());
    let states = joined(passing.map(|state| state.name()), " or ");
    format!("passing only when the other is in state {states} gains {gain}")
}

fn describe_lapse(lapse: &Lapse, automaton: &Automaton) -> String {
    let (action, gain) = (if lapse.passes() { "passing" } else { "keeping" }, gain(lapse.gain()));
    let when = match lapse.history() {
        [] => Situation::FirstRound.to_string(),
        rounds => joined(rounds, ", then ").replace("then after", "then"),
    };
    if automaton.as_strategy().is_some() {
        return format!("{action} once {when} gains {gain}");
    }
    let [own, other] = lapse.states().map(|state| automaton.states()[state].name());
    format!("{action} once {when} (in state {own}, the other in {other}) gains {gain}")
}

fn gain(exact: &Fraction) -> String {
    let text = exact.to_string();
    if text.len() <= LONGEST_GAIN { text } else { format!("~{}", rounded(exact.to_f64())) }
}
