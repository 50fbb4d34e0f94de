//! Matrices whose costs may not stand where they were read.

use super::Axes;
use super::block::{Block, EMPTY};
use crate::read::error::quoted;
use crate::read::table::extras::is_one_of;

/// Rows that leave out their own seat's cell end one short, and put a cost on the diagonal.
pub(super) fn about_diagonal(block: &Block, [rows, columns]: &Axes) -> Option<String> {
    let lines = || block.entries.chunks(block.width);
    let has_own_cost = |(line, seat): (&[i64], &Option<usize>)| {
        seat.is_some() && line.iter().zip(columns).any(|(&cost, to)| to == seat && cost > 0)
    };
    let warning = "the last column is empty and the diagonal is not 0, as if each row left out its \
                   own seat; give each column a cell, with - on the diagonal and for no link";
    (lines().all(|line| line.last() == Some(&EMPTY)) && lines().zip(rows).any(has_own_cost))
        .then(|| warning.into())
}

/// A corner such as `to\from` says that the rows receive. `block` has the seats in order.
pub(super) fn about_corner(corner: &str, block: &Block) -> Option<String> {
    let mut words = corner.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_reversed = is_one_of(words.next()?, &["to", "destination", "dest", "receiver"])
        && words.next().is_none_or(|word| is_one_of(word, &["from", "origin", "source", "sender"]));
    let cost = |from: usize, to: usize| block.entries[from * block.width + to].max(EMPTY);
    let differs = |from| (0..from).any(|to| cost(from, to) != cost(to, from));
    (is_reversed && (0..block.width).any(differs)).then(|| {
        format!(
            "the corner says {}, but each row was read as a sender; transpose the matrix if the \
             rows receive, and else empty the corner",
            quoted(corner)
        )
    })
}
