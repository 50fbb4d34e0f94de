//! Finds the seat that a link or a transfer names.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use ahash::RandomState;
use coin_core::Names;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use unicode_normalization::UnicodeNormalization;

use super::chars::{fold, is_invisible};
use super::error::{ReadError, Result, count, quoted, setting};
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

    /// Rows tend to follow the order of the seats, and a guess spares three cache misses.
    #[inline]
    fn get_after(&self, names: &Names, name: &str, latest: usize) -> Option<usize> {
        let guessed = [latest, latest + 1].into_iter().find(|&seat| names.get(seat) == Some(name));
        guessed.or_else(|| self.get(names, name))
    }
}

/// Distinct names, in the order in which they came.
#[derive(Debug, Default)]
pub(super) struct Register {
    pub(super) names: Names,
    pub(super) index: Index,
}

impl Register {
    /// Fails with the first name that comes twice, and its two positions.
    pub(super) fn of(names: Names) -> std::result::Result<Self, (String, [usize; 2])> {
        match Index::new(&names) {
            Ok(index) => Ok(Self { names, index }),
            Err(both) => Err((names.get(both[0]).unwrap_or_default().to_owned(), both)),
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<usize> {
        self.index.get(&self.names, name)
    }

    /// The position of a name, which is added if it is new. `latest` is that of the one before.
    #[inline]
    pub(super) fn enter(&mut self, name: &str, latest: u32) -> u32 {
        if let Some(known) = self.index.get_after(&self.names, name, latest as usize) {
            return known as u32;
        }
        let (new, Index { seats, hasher }) = (self.names.len() as u32, &mut self.index);
        self.names.push(name);
        let hash = |seat: &u32| hasher.hash_one(self.names.get(*seat as usize).unwrap_or_default());
        seats.insert_unique(hash(&new), new, hash);
        new
    }

    pub(super) fn directory(&self) -> Directory<'_> {
        Directory::new(self.names.len(), Some((&self.names, &self.index)))
    }
}

/// Seats by name where they have names, and else by their number.
pub(super) struct Directory<'a> {
    seats: usize,
    named: Option<(&'a Names, &'a Index)>,
    /// The names in their standard spelling, unless that makes two of them alike.
    standard: OnceCell<Option<Register>>,
    /// The seat that was found last.
    latest: Cell<usize>,
    /// The number of the first seat, and whether a seat 0 has been asked for.
    first: Cell<usize>,
    met_zero: Cell<bool>,
}

impl<'a> Directory<'a> {
    pub(super) fn new(seats: usize, named: Option<(&'a Names, &'a Index)>) -> Self {
        let (standard, latest, met_zero) = Default::default();
        Self { seats, named, standard, latest, first: Cell::new(1), met_zero }
    }

    pub(super) fn len(&self) -> usize {
        self.seats
    }

    pub(super) fn has_names(&self) -> bool {
        self.named.is_some()
    }

    /// What the file calls a seat.
    pub(super) fn name(&self, seat: usize) -> Cow<'a, str> {
        let name = self.named.and_then(|(names, _)| names.get(seat));
        name.map_or_else(|| (seat + self.first.get()).to_string().into(), Cow::from)
    }

    /// Counts unnamed seats from 0, as positions in memory are.
    pub(super) fn counting_from_zero(self) -> Self {
        Self { first: Cell::new(0), ..self }
    }

    /// Runs `read` with seats numbered from 1, and again from 0 if it met a 0. A frame is tried
    /// from 0 first.
    pub(super) fn numbered_either_way<T>(
        &self,
        is_frame: bool,
        read: impl Fn() -> Result<T>,
    ) -> Result<T> {
        if is_frame && self.named.is_none() {
            self.first.set(0);
            return read().or_else(|error| {
                self.first.set(1);
                read().map_err(|_| error)
            });
        }
        match read() {
            Err(_) if self.met_zero.get() && self.first.replace(0) == 1 => read(),
            outcome => outcome,
        }
    }

    pub(super) fn note_on_numbering(&self, is_frame: bool) -> Option<String> {
        let note =
            "a seat 0 appears, so this file numbers the seats from 0; results number them from 1";
        (self.first.get() == 0 && !is_frame).then(|| note.into())
    }

    pub(super) fn warning_on_numbering(&self, is_frame: bool) -> Option<String> {
        (is_frame && self.named.is_none() && self.first.get() == 1).then(|| {
            format!(
                "a seat {} appears, so this table was read as counting from 1, though positions \
                 and results count from 0; subtract 1 from its seats, or give the seats names",
                self.seats
            )
        })
    }

    #[inline]
    pub(super) fn find(&self, name: &str) -> Result<usize> {
        self.get(name).ok_or_else(|| self.unknown(name))
    }

    #[inline]
    pub(super) fn get(&self, name: &str) -> Option<usize> {
        match self.named {
            Some((names, index)) => {
                let seat = index.get_after(names, name, self.latest.get());
                seat.or_else(|| self.find_alike(names, name)).inspect(|&seat| self.latest.set(seat))
            }
            None => {
                let number = number::plain(name.as_bytes()).or_else(|| number::whole(name).ok());
                self.numbered(number?)
            }
        }
    }

    /// The seat with this number, where seats have no names.
    #[inline]
    pub(super) fn numbered(&self, number: i64) -> Option<usize> {
        let seat = usize::try_from(number).ok()?.checked_sub(self.first.get());
        seat.filter(|&seat| seat < self.seats && self.named.is_none())
    }

    /// Two programs may store one name differently: macOS splits the accents from their letters.
    #[cold]
    fn find_alike(&self, names: &Names, name: &str) -> Option<usize> {
        let standard = self
            .standard
            .get_or_init(|| Register::of(all(names).map(standard_spelling).collect()).ok());
        standard.as_ref()?.get(&standard_spelling(name))
    }

    #[cold]
    fn unknown(&self, name: &str) -> ReadError {
        if name.is_empty() {
            return ReadError::new("a seat is missing here", "fill it in, or remove the row");
        }
        let (is_number, seats) = (number::is_number(name), count(self.seats, "seat"));
        self.met_zero
            .set(self.named.is_none() && number::whole(name).is_ok_and(|seat: i64| seat == 0));
        let mend = match self.named {
            None if is_number && self.first.get() == 0 => {
                format!("this table counts from 0, and there are {seats}")
            }
            None if is_number => format!("use a number from 1, for {seats}"),
            None => format!(
                "the seats have only numbers, unless {} names them",
                setting("column", "name=HEADER")
            ),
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
#[cfg(any(feature = "games", feature = "repeated"))]
pub(super) fn standard_label(name: &str) -> std::borrow::Cow<'_, str> {
    match name.strip_suffix(".0") {
        Some(whole) if number::all_digits(whole) => whole.into(),
        _ if name.bytes().all(|byte| byte.is_ascii_graphic()) => name.into(),
        _ => standard_spelling(name).into(),
    }
}

/// Without the differences that come from keyboards and editors, such as curled quotes.
pub(super) fn standard_spelling(name: &str) -> String {
    let visible = name.chars().filter(|&c| !is_invisible(c));
    visible.map(|c| if c.is_whitespace() { ' ' } else { fold(c) }).nfc().collect()
}
