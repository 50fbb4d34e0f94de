//! The explanations for misère tables, Wythoff's game and graphs.

use std::fmt::Display;
use std::io::{self, Write};

use impartial::internal::{Derivation, TokenValue, Working};
use impartial::{Analysis, Convention, Game, Nimber, Outcome, Period};

use super::moves::vertex;
use super::paragraph;
use crate::write::table::{Align, TextTable};
use crate::write::text::joined;

const LONE: &str = "A single heap never becomes a sum here, so it is won exactly when it has no \
    move, or a move to a smaller heap that is lost.";
const GOLDEN: &str = "With φ the golden ratio, the lost positions are floor(kφ) and floor(kφ) + k, \
    for k = 0, 1, 2 and so on.";
const GOLDEN_MISERE: &str = " In misère play, (0,1) and (2,2) take the place of (0,0) and (1,2).";
const VERTICES: &str =
    "The Grundy value of a vertex is the least value that no move from it reaches.";
const CYCLES: &str = " With cycles, it counts only if every move to a vertex without a value can be \
    answered by one that restores it; the other vertices are infinite.";

pub(super) fn quotient(
    out: &mut dyn Write,
    heaps: &[i128],
    working: &Working,
    outcome: Outcome,
) -> io::Result<()> {
    let reach = match working.period {
        Some(proved) => {
            let (period, from) = (proved.period(), proved.preperiod());
            format!("and the elements of heaps repeat with period {period} from heap {from} on")
        }
        None => format!("for the heaps up to {}", working.last_heap),
    };
    paragraph(
        out,
        format!(
            "Nim-sums do not decide misère play, but products in the game's misère quotient do. It has order {}, {reach}.",
            working.order
        ),
    )?;
    writeln!(out)?;
    let name = |element| working.names.get(element).map_or("", String::as_str);
    let mut table = TextTable::start(out, &[("heap", Align::Right), ("element", Align::Left)])?;
    for (heap, element) in heaps.iter().zip(&working.elements) {
        table.row(&[heap, &name(element)])?;
    }
    table.row(&[&"product", &name(&working.product)])?;
    table.end()?;
    let verb = if outcome == Outcome::Loss { "is" } else { "is not" };
    writeln!(out, "\nThe product {verb} one of the quotient's losing elements.")
}

pub(super) fn lone_heap(out: &mut dyn Write, period: Option<Period>) -> io::Result<()> {
    let proof = period.map(|proved| {
        let (last, period, from) = (proved.proof_length() - 1, proved.period(), proved.preperiod());
        format!(" The outcomes of heaps 0 to {last} prove that they repeat with period {period} from heap {from} on.")
    });
    paragraph(out, format!("{LONE}{}", proof.unwrap_or_default()))
}

pub(super) fn golden_ratio(
    out: &mut dyn Write,
    [smaller, larger]: [u128; 2],
    outcome: Outcome,
    convention: Convention,
) -> io::Result<()> {
    let exception = if convention == Convention::Misere { GOLDEN_MISERE } else { "" };
    let here = if outcome == Outcome::Loss { "which is this one" } else { "so this one is won" };
    paragraph(
        out,
        format!(
            "{GOLDEN}{exception} The only one whose heaps differ by {} is ({smaller},{larger}), {here}.",
            larger - smaller
        ),
    )
}

pub(super) fn tokens(
    out: &mut dyn Write,
    (game, position, analysis): (&Game, &[i128], &Analysis),
    derivation: &Derivation,
    values: &[TokenValue],
    finite_sum: Nimber,
    has_cycle: bool,
) -> io::Result<()> {
    paragraph(out, format!("{VERTICES}{}", if has_cycle { CYCLES } else { "" }))?;
    super::options::write_rows(out, game, derivation)?;
    let labels = position.iter().map(|&token| vertex(game, token));
    let finite = values.iter().filter_map(|value| match value {
        TokenValue::Finite(value) => Some(*value),
        TokenValue::Infinite(_) => None,
    });
    let finite: Vec<Nimber> = finite.collect();
    if finite.len() == values.len() {
        return nim_sum(out, "vertex", labels, &finite);
    }
    writeln!(out)?;
    let header = [("vertex", Align::Right), ("value", Align::Right), ("can reach", Align::Left)];
    let mut table = TextTable::start(out, &header)?;
    for (label, value) in labels.zip(values) {
        match value {
            TokenValue::Finite(value) => table.row(&[&label, value])?,
            TokenValue::Infinite(reached) if reached.is_empty() => {
                table.row(&[&label, &"infinite", &"no finite value"])?;
            }
            TokenValue::Infinite(reached) => {
                table.row(&[&label, &"infinite", &joined(&reached[..], " ")])?
            }
        }
    }
    table.end()?;
    writeln!(out)?;
    let others = format!("The finite values have the nim-sum {finite_sum}");
    paragraph(
        out,
        match (values.len() - finite.len(), analysis.outcome()) {
            (1, Outcome::Win) => format!(
                "{others}. The infinite token can reach that value, which makes the whole sum 0."
            ),
            (1, _) => format!(
                "{others}. The infinite token cannot reach that value, so neither player can force an end."
            ),
            _ => "With two or more infinite tokens, neither player can force an end.".into(),
        },
    )
}

/// The values in binary, their nim-sum, and what follows from it.
pub(super) fn nim_sum(
    out: &mut dyn Write,
    title: &str,
    labels: impl Iterator<Item: Display>,
    values: &[Nimber],
) -> io::Result<()> {
    let total: Nimber = values.iter().copied().sum();
    let bits = values.iter().max().and_then(|value| value.get().checked_ilog2()).unwrap_or(0) + 1;
    let binary = |value: Nimber| format!("{:01$b}", value.get(), bits as usize);
    writeln!(out)?;
    let mut table =
        TextTable::start(out, &[title, "value", "binary"].map(|name| (name, Align::Right)))?;
    for (label, &value) in labels.zip(values) {
        table.row(&[&label, &value, &binary(value)])?;
    }
    table.row(&[&"nim-sum", &total, &binary(total)])?;
    table.end()?;
    writeln!(out)?;
    let conclusion = match values.iter().find(|&&value| value + total < value) {
        Some(&value) => format!(
            "The nim-sum (exclusive or) is not 0. Lowering the value {value} to {} makes it 0, and \
             no reply can keep it there.",
            value + total
        ),
        None => "The nim-sum (exclusive or) is 0. Any move changes it, and the other player can \
                 always bring it back to 0."
            .into(),
    };
    paragraph(out, conclusion)
}
