//! Finds the seat that a link or a transfer names.

use std::cell::{Cell, OnceCell};

use ahash::RandomState;
use coin_core::Names;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use unicode_normalization::UnicodeNormalization;

use super::chars::{fold, is_invisible};
use super::error::{ReadError, Result, count, quoted};
use super::number;
use super::roles::same_header;

/// The seats by their names.
#[derive(Debug, Default)]
pub(super) struct Index {
    seats: HashTable<u32>,
    hasher: RandomState,
}

impl Index {
    /// Fails with the first two seats that share a name.
    pub(super) fn new(names: &Names) -> std::result::Result<Self, [usize; 2]> {
        let mut index = Self { seats: HashTable::with_capacity(names.len()), ..Self::default() };
        let name = |seat: &u32| names.get(*seat as usize).unwrap_or_default();
        let hash = |seat: &u32| index.hasher.hash_one(name(seat));
        for seat in 0..names.len() as u32 {
            match index.seats.entry(hash(&seat), |other| name(other) == name(&seat), hash) {
                Entry::Occupied(first) => return Err([*first.get() as usize, seat as usize]),
                Entry::Vacant(place) => place.insert(seat),
            };
        }
        Ok(index)
    }

    #[inline]
    pub(super) fn get(&self, names: &Names, name: &str) -> Option<usize> {
        let is_named = |&seat: &u32| names.get(seat as usize) == Some(name);
        self.seats.find(self.hasher.hash_one(name), is_named).map(|&seat| seat as usize)
    }
}

/// Seats by name where they have names, and else by their number from 1.
pub(super) struct Directory<'a> {
    seats: usize,
    named: Option<(&'a Names, &'a Index)>,
    /// The names in their standard spelling, unless that makes two of them alike.
    standard: OnceCell<Option<(Names, Index)>>,
    /// The seat that was found last.
    latest: Cell<usize>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(seats: usize, named: Option<(&'a Names, &'a Index)>) -> Self {
        Self { seats, named, standard: OnceCell::new(), latest: Cell::new(0) }
    }

    #[inline]
    pub(super) fn find(&self, name: &str) -> Result<usize> {
        let seat = match self.named {
            Some((names, index)) => {
                // Links tend to follow the order of the seats, and a guess spares three cache misses.
                let guesses = [self.latest.get(), self.latest.get() + 1];
                let guessed = guesses.into_iter().find(|&seat| names.get(seat) == Some(name));
                let seat = guessed.or_else(|| index.get(names, name));
                seat.or_else(|| self.find_alike(names, name)).inspect(|&seat| self.latest.set(seat))
            }
            None => {
                let number = number::plain(name.as_bytes()).or_else(|| number::whole(name).ok());
                let seat = number.and_then(|number| usize::try_from(number).ok()?.checked_sub(1));
                seat.filter(|&seat| seat < self.seats)
            }
        };
        seat.ok_or_else(|| self.unknown(name))
    }

    /// Two programs may store one name differently: macOS splits the accents from their letters.
    #[cold]
    fn find_alike(&self, names: &Names, name: &str) -> Option<usize> {
        let standard = self.standard.get_or_init(|| {
            let names: Names = all(names).map(standard_spelling).collect();
            Index::new(&names).ok().map(|index| (names, index))
        });
        standard.as_ref().and_then(|(names, index)| index.get(names, &standard_spelling(name)))
    }

    #[cold]
    fn unknown(&self, name: &str) -> ReadError {
        if name.is_empty() {
            return ReadError::new("a seat is missing here", "fill it in, or remove the row");
        }
        let is_number = number::is_number(name);
        let mend = match self.named {
            None if is_number => format!("use a number from 1, for {}", count(self.seats, "seat")),
            None => "the seats have only numbers, unless --column name=HEADER names them".into(),
            Some((names, _)) => match all(names).find(|other| same_header(other, name)) {
                Some(other) => format!("the nearest is {}", quoted(other)),
                None if is_number => {
                    "where seats have names, use those and not their numbers".into()
                }
                None => "spell it as in the table of seats, or add it there".into(),
            },
        };
        ReadError::new(format!("there is no seat {}", quoted(name)), mend)
    }
}

pub(super) fn all(names: &Names) -> impl Iterator<Item = &str> {
    (0..names.len()).filter_map(|seat| names.get(seat))
}

/// One spelling for a thing that only its mentions define. A data frame may write 7 as `7.0`.
#[cfg(feature = "repeated")]
pub(super) fn standard_label(name: &str) -> std::borrow::Cow<'_, str> {
    match name.strip_suffix(".0") {
        Some(whole) if number::all_digits(whole) => whole.into(),
        _ if name.bytes().all(|byte| byte.is_ascii_graphic()) => name.into(),
        _ => standard_spelling(name).into(),
    }
}

/// Without the differences that come from keyboards and editors, such as curled quotes.
fn standard_spelling(name: &str) -> String {
    let visible = name.chars().filter(|&c| !is_invisible(c));
    visible.map(|c| if c.is_whitespace() { ' ' } else { fold(c) }).nfc().collect()
}
