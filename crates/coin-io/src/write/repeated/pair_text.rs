//! Two neighbours, for people.

use std::fmt::Display;
use std::io::{self, Write};

use coin_repeated::{Fraction, Horizon, OneShot, Study};

use super::{equilibria_text, rounded};
use crate::write::table::Align::{Left, Right};
use crate::write::table::TextTable;
use crate::write::text::count;

pub(super) fn write(out: &mut dyn Write, study: &Study, labels: &[String]) -> io::Result<()> {
    let (round, noise) = (study.pair().payoffs(), study.pair().noise());
    let (t, r, p, s) = (round.temptation(), round.reward(), round.punishment(), round.sucker());
    let horizon = match study.horizon() {
        Horizon::Discounted(discount) => format!("discount factor {discount}"),
        Horizon::Rounds(rounds) => count(rounds, "round"),
        _ => "any discount factor".into(),
    };
    writeln!(out, "Payoffs T,R,P,S = {t},{r},{p},{s}; {horizon}; noise {noise}.\n")?;
    write_one_shot(out, study.one_shot())?;
    match study.horizon() {
        Horizon::Discounted(discount) => {
            write_ranking(out, "Discounted", study, labels)?;
            equilibria_text::write_verdicts(out, study, discount, labels)
        }
        Horizon::Rounds(_) => {
            write_ranking(out, "Mean", study, labels)?;
            writeln!(out, "\nEquilibria are not judged over a fixed number of rounds.")
        }
        _ => equilibria_text::write_ranges(out, study, labels),
    }
}

fn write_one_shot(out: &mut dyn Write, one_shot: &OneShot) -> io::Result<()> {
    let corners = one_shot.corners();
    let (keep, pass) = (Fraction::from(0), Fraction::from(1));
    let mut kinds = Vec::new();
    if !one_shot.is_continuum() {
        // An equilibrium in which the two differ comes with its mirror image.
        kinds.extend(corners.iter().filter(|(a, b)| a <= b).map(|(a, b)| match a {
            _ if a != b => "either one passes and the other keeps".to_owned(),
            _ if *a == keep => "both keep".to_owned(),
            _ if *a == pass => "both pass".to_owned(),
            _ => format!("each passes with chance {a}"),
        }));
    } else if corners.len() == 4 {
        kinds.push("a continuum, any two chances of passing".to_owned());
    } else {
        let steady = if corners[0] == (keep.clone(), keep) { "keeps" } else { "passes" };
        kinds.push(format!(
            "a continuum, in which either one {steady} and the other passes with any chance"
        ));
    }
    let noun = if corners.len() == 1 { "equilibrium" } else { "equilibria" };
    writeln!(out, "Nash {noun} of a single round: {}.", kinds.join("; "))
}

fn write_ranking(
    out: &mut dyn Write,
    kind: &str,
    study: &Study,
    labels: &[String],
) -> io::Result<()> {
    writeln!(out, "\n{kind} payoff per round, of each row against each column:")?;
    let ranking = study.ranking();
    let opponents: Vec<String> =
        (0..ranking.len()).map(|place| format!("vs {}", letters(place))).collect();
    let mut header = vec![("Rank", Right), ("", Left), ("Strategy", Left), ("Mean", Right)];
    header.extend(opponents.iter().map(|title| (title.as_str(), Right)));
    let mut table = TextTable::start(out, &header)?;
    for (place, standing) in ranking.iter().enumerate() {
        let own = standing.strategy();
        let mut cells = vec![
            standing.rank().to_string(),
            letters(place),
            labels[own].clone(),
            rounded(standing.mean()),
        ];
        cells.extend(
            ranking.iter().map(|other| rounded(study.payoffs()[own][other.strategy()].to_f64())),
        );
        table.row(&cells.iter().map(|cell| cell as &dyn Display).collect::<Vec<_>>())?;
    }
    table.end()
}

/// A, B, … Z, AA, AB, as a spreadsheet names its columns.
fn letters(place: usize) -> String {
    let last = char::from(b'A' + (place % 26) as u8);
    if place < 26 { last.into() } else { format!("{}{last}", letters(place / 26 - 1)) }
}
