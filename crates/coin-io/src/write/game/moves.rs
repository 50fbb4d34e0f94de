//! Positions and moves in words. They stream, as a position may have millions of numbers.

use std::fmt::{self, Display};

use impartial::Game;
use impartial::internal::Pieces;

use crate::write::text::{count, joined, printable};

/// A position as a player would type it.
pub fn describe_game_position<'a>(game: &'a Game, position: &'a [i128]) -> impl Display {
    fmt::from_fn(move |f| {
        let is_named = game.pieces() == Pieces::Tokens;
        let has_spaces = is_named && position.iter().any(|&at| vertex(game, at).contains(' '));
        for (index, &number) in position.iter().enumerate() {
            f.write_str(if index == 0 {
                ""
            } else if has_spaces {
                ", "
            } else {
                " "
            })?;
            if is_named { vertex(game, number).fmt(f) } else { number.fmt(f) }?;
        }
        Ok(())
    })
}

/// A move that a solver found, with the position that it leaves, such as
/// `turn 3 into 1, leaving 1 4 5`.
pub fn describe_game_move<'a>(
    game: &'a Game,
    before: &'a [i128],
    after: &'a [i128],
) -> impl Display {
    fmt::from_fn(move |f| {
        let action = match game.pieces() {
            Pieces::Heaps => heap_move(before, after),
            Pieces::TwoHeaps => pair_move(before, after),
            Pieces::Holdings => coin_move(game, before, after),
            Pieces::Tokens => Some(token_move(game, before, after)),
        };
        write!(f, "{}, leaving ", action.as_deref().unwrap_or("move"))?;
        if game.pieces() != Pieces::Tokens && after.iter().all(|&heap| heap == 0) {
            return f.write_str("nothing");
        }
        describe_game_position(game, after).fmt(f)
    })
}

pub(super) fn vertex(game: &Game, index: i128) -> String {
    printable(&game.label(index as usize)).into_owned()
}

/// A solver keeps the heaps in their order, and leaves out the empty ones.
fn heap_move(before: &[i128], after: &[i128]) -> Option<String> {
    let heaps = || before.iter().filter(|&&heap| heap > 0);
    let (part, heap) = heaps().enumerate().find(|&(part, heap)| after.get(part) != Some(heap))?;
    Some(match after.get(part..(part + 1 + after.len()).checked_sub(heaps().count())?)? {
        [] => format!("take the whole heap of {heap}"),
        left => format!("turn {heap} into {}", joined(left, " and ")),
    })
}

fn pair_move(before: &[i128], after: &[i128]) -> Option<String> {
    let (&[a, b], &[x, y]) = (before, after) else { return None };
    Some(match (a.abs_diff(x), b.abs_diff(y)) {
        (take, 0) => format!("take {take} from the first heap"),
        (0, take) => format!("take {take} from the second heap"),
        (take, _) => format!("take {take} from both heaps"),
    })
}

fn coin_move(game: &Game, before: &[i128], after: &[i128]) -> Option<String> {
    let seats = || before.iter().zip(after);
    let from = seats().position(|(before, after)| after < before)?;
    let to = seats().position(|(before, after)| after > before)?;
    let coins = count(before[from].abs_diff(after[from]), "coin");
    let [from, to] = [from, to].map(|seat| printable(&game.label(seat)).into_owned());
    Some(format!("pass {coins} from seat {from} to seat {to}"))
}

fn token_move(game: &Game, before: &[i128], after: &[i128]) -> String {
    match before.iter().zip(after).find(|(from, to)| from != to) {
        Some((&from, &to)) => format!("go from {} to {}", vertex(game, from), vertex(game, to)),
        None => "go from a vertex to itself".into(),
    }
}
