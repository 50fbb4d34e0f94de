//! Two neighbours, for programs. Exact numbers are fractions in strings.

use std::io::{self, Write};

use coin_repeated::{
    Automaton, BestReply, DiscountSet, Endpoint, Error, Fraction, Horizon, Lapse, Situation, Study,
};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// An object whose fields keep their order. Which fields it has depends on the study.
#[derive(Default)]
struct Fields(Vec<(String, Field)>);

#[derive(Serialize)]
#[serde(untagged)]
enum Field {
    Value(Value),
    Object(Fields),
    Objects(Vec<Fields>),
}

impl Fields {
    fn with(self, key: &str, value: impl Into<Value>) -> Self {
        self.with_field(key, Field::Value(value.into()))
    }

    fn with_field(mut self, key: &str, field: Field) -> Self {
        self.0.push((key.to_owned(), field));
        self
    }

    fn by_label(labels: &[String], fields: impl Iterator<Item = Field>) -> Field {
        Field::Object(Self(labels.iter().cloned().zip(fields).collect()))
    }
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, field)| (key, field)))
    }
}

pub(super) fn write(out: &mut dyn Write, study: &Study, labels: &[String]) -> io::Result<()> {
    let corners =
        study.one_shot().corners().iter().map(|(a, b)| json!([a, b].map(Fraction::to_string)));
    let mut report = Fields::default()
        .with("one_shot", Value::from_iter(corners))
        .with("one_shot_continuum", study.one_shot().is_continuum());
    if *study.horizon() != Horizon::AnyDiscount {
        let payoffs = study.payoffs().iter().map(|row| {
            Fields::by_label(
                labels,
                row.iter().map(|payoff| Field::Value(payoff.to_string().into())),
            )
        });
        let ranking = study.ranking().iter().map(|standing| {
            Fields::default()
                .with("rank", standing.rank())
                .with("strategy", &*labels[standing.strategy()])
                .with("mean", standing.mean())
        });
        report = report
            .with_field("payoffs", Fields::by_label(labels, payoffs))
            .with_field("ranking", Field::Objects(ranking.collect()));
    }
    let report = match *study.horizon() {
        Horizon::Rounds(rounds) => report
            .with("rounds", rounds.get())
            .with("note", "equilibria are not judged over a fixed number of rounds"),
        _ => {
            let strategies = (0..labels.len()).map(|index| Field::Object(equilibria(study, index)));
            report.with_field("strategies", Fields::by_label(labels, strategies))
        }
    };
    crate::write::json::line(out, &report)
}

fn equilibria(study: &Study, index: usize) -> Fields {
    let (verdict, ranges) = (study.verdicts().get(index), &study.ranges()[index]);
    let judged = |fields: Fields, kind: &str, range, deviation: (&str, Option<Fields>)| {
        let holds = deviation.1.is_none();
        let fields = if verdict.is_some() { fields.with(kind, holds) } else { fields };
        let fields = with_range(fields, &format!("{kind}_range"), range);
        let (key, deviation) = deviation;
        deviation.into_iter().fold(fields, |fields, it| fields.with_field(key, Field::Object(it)))
    };
    let reply = verdict.and_then(|verdict| verdict.nash_deviation()).map(reply);
    let lapse = verdict.and_then(|verdict| verdict.subgame_perfect_deviation());
    let lapse = lapse.map(|found| self::lapse(found, &study.automata()[index]));
    let nash = judged(Fields::default(), "nash", ranges.nash(), ("nash_deviation", reply));
    judged(nash, "subgame_perfect", ranges.subgame_perfect(), ("subgame_deviation", lapse))
}

fn reply(reply: &BestReply) -> Fields {
    let (automaton, states) = (reply.automaton(), reply.automaton().states());
    let fields = Fields::default()
        .with("strategy", automaton.to_string())
        .with("gain", reply.gain().to_string());
    if automaton.spelling().is_some() {
        return fields;
    }
    let rows = states.iter().map(|state| {
        let row =
            Fields::default().with("state", state.name()).with("pass", state.pass().to_string());
        let outcomes = ["both", "only_it", "only_other", "neither"].iter().zip(state.next());
        outcomes.fold(row, |row, (key, next)| row.with(key, states[next].name()))
    });
    fields.with_field("automaton", Field::Objects(rows.collect()))
}

fn lapse(lapse: &Lapse, automaton: &Automaton) -> Fields {
    let fields = Fields::default()
        .with("situation", lapse.history().last().unwrap_or(&Situation::FirstRound).key())
        .with("action", if lapse.passes() { "pass" } else { "keep" })
        .with("gain", lapse.gain().to_string());
    if automaton.as_strategy().is_some() {
        return fields;
    }
    let [own, other] = lapse.states().map(|state| automaton.states()[state].name());
    let history = Value::from_iter(lapse.history().iter().map(|round| round.key()));
    fields.with("state", own).with("other_state", other).with("history", history)
}

/// The ends as floats, then as fractions, with null for an irrational one.
fn with_range(fields: Fields, key: &str, set: Result<&DiscountSet, &Error>) -> Fields {
    let ends = |spell: fn(&Endpoint) -> Value| {
        let intervals = set.ok()?.intervals().iter();
        Some(Value::from_iter(intervals.map(|it| json!([spell(it.low()), spell(it.high())]))))
    };
    let fields = fields.with(key, ends(|end| end.to_f64().into())).with(
        &format!("{key}_exact"),
        ends(|end| end.as_fraction().map(Fraction::to_string).into()),
    );
    match set {
        Ok(_) => fields,
        Err(bound) => fields.with(&format!("{key}_reason"), bound.to_string()),
    }
}
