//! Why a position is won, lost or drawn.

use std::io::{self, Write};

use impartial::internal::{Answer, Derivation, Pieces};
use impartial::{Analysis, Convention, HeapGame, Method, Outcome, Reason, Solver};

use super::options::{write_options, write_rows};
use super::paragraph;
use super::reasons::{self, nim_sum};
use super::values::proof;
use crate::write::table::{Align, TextTable};
use crate::write::text::count;

const PARITY: &str = "An odd heap has only odd divisors, so every move makes it even; from an even \
    heap, taking 1 makes it odd again. A heap of 1 has no move, so even heaps win and odd heaps \
    lose. More exactly, the Grundy value of a heap is the exponent of 2 in it.";
const ODD_DIVISOR: &str = "An even heap with an odd divisor above 1 is won: taking that divisor \
    leaves an odd heap, and every move from an odd heap gives such an even heap back. So odd heaps \
    are lost. From a power of 2, only halving avoids handing over a won heap, and 2 has no move. So \
    4, 16, 64 and so on are won, and 2, 8, 32 and so on are lost.";
const MEX: &str = "The Grundy value of a heap is its mex: the least value that no move from it \
    reaches. The mover loses exactly when it is 0.";
const FILLING: &str = "The table fills from the smallest heap up, so every option of a heap already \
    has its entry.";
const MEMO: &str = "The search values the options of a heap before the heap itself, and keeps each \
    value in a memo, so that no heap is worked out twice.";
const MISERE: &str =
    "In misère play, a heap is won if it has no move, or a move to a lost position.";
const STAIRS: &str = "Coins passed onto an even-numbered seat can be passed on at once, so only \
    those seats count, and each plays like a Nim heap.";
const MISERE_NIM: &str = "Misère Nim is played like Nim until only heaps of 1 would be left; the \
    winner then leaves an odd number of them.";
const MISERE_RANGE: &str = "With one range of takes, each heap plays like a Nim heap of its Grundy \
    value, even in misère play.";
const HEIGHTS: &str = "A seat's height is how far the prefix sum of the differences from the \
    average lies below its largest value. Every move lowers one height by 1, and there is a move \
    until all are 0.";

/// Writes the reason for an answer of `solver` as text, with as much working as `derivation` has.
pub fn write_game_explanation(
    out: &mut dyn Write,
    solver: &Solver,
    answer: &Answer,
    derivation: &Derivation,
) -> io::Result<()> {
    let game = solver.game();
    match answer {
        Answer::Position(position, analysis) => {
            write_reason(out, solver, position, analysis, derivation)?;
            derivation.whole.iter().try_for_each(|whole| write_options(out, game, whole))
        }
        Answer::Values(_) | Answer::Outcomes(_) => {
            match solver.convention() {
                Convention::Misere => paragraph(out, MISERE),
                _ => paragraph(out, format!("{MEX} {FILLING}")),
            }?;
            write_rows(out, game, derivation)
        }
        _ => Ok(()),
    }
}

fn write_reason(
    out: &mut dyn Write,
    solver: &Solver,
    position: &[i128],
    analysis: &Analysis,
    derivation: &Derivation,
) -> io::Result<()> {
    let labelled =
        |out: &mut dyn Write, values| nim_sum(out, "heap", position.iter().copied(), values);
    let heap_by_heap = |out: &mut dyn Write, values| {
        write_rows(out, solver.game(), derivation)?;
        if position.len() > 1 { labelled(out, values) } else { Ok(()) }
    };
    match analysis.reason() {
        Reason::Parity { values, .. } => {
            paragraph(out, PARITY)?;
            heap_by_heap(out, values)
        }
        Reason::OddDivisor => paragraph(out, ODD_DIVISOR),
        Reason::NimSum { values, period, .. } => {
            match analysis.method() {
                Method::Dp => paragraph(out, format!("{MEX} {FILLING}")),
                Method::Memo => paragraph(out, format!("{MEX} {MEMO}")),
                _ => paragraph(out, MEX),
            }?;
            period.iter().try_for_each(|period| paragraph(out, proof(period)))?;
            heap_by_heap(out, values)
        }
        Reason::Stairs { values, .. } => {
            paragraph(out, STAIRS)?;
            nim_sum(out, "seat", (2_u64..).step_by(2), values)
        }
        Reason::MisereNim { values, .. } => {
            let is_nim = solver.game().heap_game() == Some(&HeapGame::nim());
            if !is_nim {
                paragraph(out, MISERE_RANGE)?;
            }
            paragraph(out, MISERE_NIM)?;
            match values.iter().filter(|value| value.get() > 1).count() {
                0 => {
                    let ones = values.iter().filter(|value| value.get() == 1).count();
                    match is_nim {
                        true => paragraph(out, lasts(ones as u128, Convention::Misere)),
                        false => paragraph(
                            out,
                            format!("No value is above 1, and the number of ones is {ones}."),
                        ),
                    }
                }
                1 if is_nim => {
                    paragraph(out, "Only one heap is larger than 1, so the mover can do that now.")
                }
                1 => paragraph(out, "Only one value is above 1, so the mover can do that now."),
                _ => labelled(out, values),
            }
        }
        Reason::FixedLength { heights, .. } => {
            paragraph(out, HEIGHTS)?;
            let length = heights.iter().copied().map(u128::from).sum();
            height_table(out, position, heights, length)?;
            paragraph(out, lasts(length, solver.convention()))
        }
        Reason::Search { positions, .. } => {
            let rule = match solver.convention() {
                Convention::Normal => {
                    "The Grundy value of each is the least value that no move from it reaches, and \
                     the mover loses exactly when it is 0."
                }
                _ => {
                    "Nim-sums do not decide misère play: a position is won if it has no move, or a \
                     move to a lost one."
                }
            };
            paragraph(out, format!("The search decided {}. {rule}", count(positions, "position")))
        }
        Reason::Retrograde { decided, .. } => {
            paragraph(out, retrograde(*decided, solver, analysis))
        }
        Reason::Quotient { working, .. } => {
            reasons::quotient(out, position, working, analysis.outcome())
        }
        Reason::LoneHeap { period, .. } => reasons::lone_heap(out, *period),
        Reason::GoldenRatio { lost, .. } => {
            reasons::golden_ratio(out, *lost, analysis.outcome(), solver.convention())
        }
        Reason::Tokens { values, finite_sum, has_cycle, .. } => reasons::tokens(
            out,
            (solver.game(), position, analysis),
            derivation,
            values,
            *finite_sum,
            *has_cycle,
        ),
        _ => Ok(()),
    }
}

fn height_table(
    out: &mut dyn Write,
    holdings: &[i128],
    heights: &[u64],
    sum: u128,
) -> io::Result<()> {
    writeln!(out)?;
    let header = ["seat", "holding", "prefix sum", "height"].map(|name| (name, Align::Right));
    let mut table = TextTable::start(out, &header)?;
    // The last prefix sum is 0, so the last height is the largest prefix sum.
    let largest = i128::from(heights.last().copied().unwrap_or(0));
    for (seat, (holding, &height)) in (1_usize..).zip(holdings.iter().zip(heights)) {
        table.row(&[&seat, holding, &(largest - i128::from(height)), &height])?;
    }
    table.row(&[&"total", &"", &"", &sum])?;
    table.end()?;
    writeln!(out)
}

fn lasts(moves: u128, convention: Convention) -> String {
    let stuck = if moves.is_multiple_of(2) { "the player to move" } else { "the other player" };
    let fate = if convention == Convention::Normal { "loses" } else { "wins" };
    let length = count(moves, "move");
    format!("Every game from here lasts {length}, so {stuck} is left without a move, and {fate}.")
}

fn retrograde(decided: usize, solver: &Solver, analysis: &Analysis) -> String {
    let here = match analysis.outcome() {
        _ if analysis.is_over() => "This one has no move.",
        Outcome::Win => "This one has a move to a lost position.",
        Outcome::Loss => "Every move from this one leads to a won position.",
        Outcome::Draw => "This one has no move to a lost position, but has one to a draw.",
    };
    let pieces =
        if solver.game().pieces() == Pieces::Tokens { "tokens" } else { "seats and coins" };
    format!(
        "Play can loop, so outcomes are traced back from the end of the game. That decides {} with \
         these {pieces}; any others that play can reach are draws. {here}",
        count(decided, "position")
    )
}
