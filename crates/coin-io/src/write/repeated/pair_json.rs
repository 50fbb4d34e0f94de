//! Two neighbours, for programs. Exact numbers are fractions in strings.

use std::io::{self, Write};

use coin_repeated::{
    Automaton, BestReply, DiscountSet, Endpoint, Error, Fraction, Horizon, Lapse, Situation, Study,
};

use crate::write::json::{Object, list, string};

pub(super) fn write(out: &mut dyn Write, study: &Study, labels: &[String]) -> io::Result<()> {
    let mut report = Object::start(out)?;
    let one_shot = study.one_shot();
    list(report.key("one_shot")?, one_shot.corners(), |out, (a, b)| list(out, [a, b], fraction))?;
    report.literal("one_shot_continuum", one_shot.is_continuum())?;
    if *study.horizon() != Horizon::AnyDiscount {
        by_label(report.key("payoffs")?, labels, study.payoffs(), |out, row| {
            by_label(out, labels, row, fraction)
        })?;
        report.objects("ranking", study.ranking(), |object, standing| {
            object.literal("rank", standing.rank())?;
            object.string("strategy", &labels[standing.strategy()])?;
            object.literal("mean", standing.mean())
        })?;
    }
    if let Horizon::Rounds(rounds) = study.horizon() {
        report.literal("rounds", rounds)?;
        report.string("note", "equilibria are not judged over a fixed number of rounds")?;
    } else {
        by_label(report.key("strategies")?, labels, 0.., |out, index| {
            write_equilibria(out, study, index)
        })?;
    }
    report.end_line()
}

fn fraction(out: &mut dyn Write, value: &Fraction) -> io::Result<()> {
    string(out, &value.to_string())
}

fn by_label<T>(
    out: &mut dyn Write,
    labels: &[String],
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    let mut object = Object::start(out)?;
    labels.iter().zip(items).try_for_each(|(label, item)| write(object.key(label)?, item))?;
    object.end()
}

fn write_equilibria(out: &mut dyn Write, study: &Study, index: usize) -> io::Result<()> {
    let (verdict, ranges) = (study.verdicts().get(index), &study.ranges()[index]);
    let reply = verdict.map(|verdict| verdict.nash_deviation());
    let lapse = verdict.map(|verdict| verdict.subgame_perfect_deviation());
    let mut object = Object::start(out)?;
    reply.map_or(Ok(()), |reply| object.literal("nash", reply.is_none()))?;
    write_range(&mut object, "nash_range", ranges.nash())?;
    if let Some(reply) = reply.flatten() {
        write_reply(object.key("nash_deviation")?, reply)?;
    }
    lapse.map_or(Ok(()), |lapse| object.literal("subgame_perfect", lapse.is_none()))?;
    write_range(&mut object, "subgame_perfect_range", ranges.subgame_perfect())?;
    if let Some(lapse) = lapse.flatten() {
        write_lapse(object.key("subgame_deviation")?, lapse, &study.automata()[index])?;
    }
    object.end()
}

fn write_reply(out: &mut dyn Write, reply: &BestReply) -> io::Result<()> {
    let (mut object, automaton) = (Object::start(out)?, reply.automaton());
    object.string("strategy", &automaton.to_string())?;
    fraction(object.key("gain")?, reply.gain())?;
    if automaton.spelling().is_none() {
        object.objects("automaton", automaton.states(), |row, state| {
            row.string("state", state.name())?;
            fraction(row.key("pass")?, state.pass())?;
            let mut outcomes =
                ["both", "only_it", "only_other", "neither"].iter().zip(state.next());
            outcomes.try_for_each(|(key, next)| row.string(key, automaton.states()[next].name()))
        })?;
    }
    object.end()
}

fn write_lapse(out: &mut dyn Write, lapse: &Lapse, automaton: &Automaton) -> io::Result<()> {
    let mut object = Object::start(out)?;
    object.string("situation", lapse.history().last().unwrap_or(&Situation::FirstRound).key())?;
    object.string("action", if lapse.passes() { "pass" } else { "keep" })?;
    fraction(object.key("gain")?, lapse.gain())?;
    if automaton.as_strategy().is_none() {
        let [own, other] = lapse.states().map(|state| automaton.states()[state].name());
        object.string("state", own)?;
        object.string("other_state", other)?;
        list(object.key("history")?, lapse.history(), |out, round| string(out, round.key()))?;
    }
    object.end()
}

/// The ends as floats, then as fractions, with null for an irrational one.
fn write_range(
    object: &mut Object<'_>,
    key: &str,
    set: Result<&DiscountSet, &Error>,
) -> io::Result<()> {
    let set = match set {
        Ok(set) => set,
        Err(bound) => {
            object.literal(key, "null")?;
            object.literal(&format!("{key}_exact"), "null")?;
            return object.string(&format!("{key}_reason"), &bound.to_string());
        }
    };
    let ends = || set.intervals().iter().map(|interval| [interval.low(), interval.high()]);
    let float = |out: &mut dyn Write, end: &Endpoint| write!(out, "{}", end.to_f64());
    let exact = |out: &mut dyn Write, end: &Endpoint| match end.as_fraction() {
        Some(value) => fraction(out, value),
        None => out.write_all(b"null"),
    };
    list(object.key(key)?, ends(), |out, both| list(out, both, float))?;
    list(object.key(&format!("{key}_exact"))?, ends(), |out, both| list(out, both, exact))
}
