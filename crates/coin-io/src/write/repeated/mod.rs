//! Reports on the repeated games.

mod equilibria_text;
mod evolution;
mod pact;
mod pair_json;
mod pair_text;

use std::io::{self, Write};

use coin_repeated::Study;

pub use self::evolution::write_evolution;
pub use self::pact::write_pact;
use super::Format;

/// Writes the full report on two neighbours, as text or JSON: the equilibria of one round, the
/// table of payoffs, and for each strategy where both playing it is an equilibrium. What the study
/// does not hold is left out.
///
/// `labels` name the strategies in order, and should differ. One without a label goes by its own
/// spelling, or else by its number.
pub fn write_study(
    out: &mut dyn Write,
    study: &Study,
    labels: &[&str],
    format: Format,
) -> io::Result<()> {
    let labels: Vec<String> = (study.automata().iter().enumerate())
        .map(|(index, automaton)| match labels.get(index) {
            Some(&label) => label.into(),
            None => automaton.spelling().unwrap_or_else(|| (index + 1).to_string()),
        })
        .collect();
    match format {
        Format::Json => pair_json::write(out, study, &labels),
        _ => pair_text::write(out, study, &labels),
    }
}

/// A float for reading: four decimal places, or a power of ten where those would say too little
/// or too much.
fn rounded(value: f64) -> String {
    match value.abs() {
        0.0 => "0.0000".into(),
        0.001..1e9 => format!("{value:.4}"),
        _ => format!("{value:.3e}"),
    }
}
