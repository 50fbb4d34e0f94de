//! Finds the seat that a link or a transfer names.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use coin_table::chars::same_header;
use coin_table::error::{ReadError, Result, count, quoted, setting};
use coin_table::names::{Register, standard_spelling};
use coin_table::number;

/// Seats by name where they have names, and else by their number.
#[derive(Debug)]
pub struct Directory<'a> {
    seats: usize,
    named: Option<&'a Register>,
    /// Whether numbers serve, because there are no names or the user did not ask for them.
    takes_numbers: bool,
    /// The names in their standard spelling, unless that makes two of them alike.
    standard: OnceCell<Option<Register>>,
    /// The seat that was found last.
    latest: Cell<usize>,
    /// The number of the first seat, and whether a seat 0 has been asked for.
    first: Cell<usize>,
    met_zero: Cell<bool>,
}

impl<'a> Directory<'a> {
    /// Seats that count from 1.
    pub fn numbered(seats: usize) -> Self {
        let (standard, latest, met_zero) = Default::default();
        Self {
            seats,
            named: None,
            takes_numbers: true,
            standard,
            latest,
            first: Cell::new(1),
            met_zero,
        }
    }

    /// Seats with these names.
    pub fn named(names: &'a Register) -> Self {
        Self { named: Some(names), takes_numbers: false, ..Self::numbered(names.len()) }
    }

    /// Lets numbers serve as well, unless a name could be taken for one. That is for names that were
    /// inferred, since the user may not think of that column as names.
    #[must_use]
    pub fn or_numbered(self) -> Self {
        let is_position = |name| number::whole(name).is_ok_and(|seat: usize| seat <= self.seats);
        let starts_with_digit = |name: &&str| name.starts_with(|c: char| c.is_ascii_digit());
        let mut names = self.named.into_iter().flat_map(Register::iter).filter(starts_with_digit);
        Self { takes_numbers: !names.any(is_position), ..self }
    }

    pub(crate) fn len(&self) -> usize {
        self.seats
    }

    pub(crate) fn takes_numbers(&self) -> bool {
        self.takes_numbers
    }

    pub(crate) fn has_names(&self) -> bool {
        self.named.is_some()
    }

    /// What the file calls a seat.
    pub(crate) fn name(&self, seat: usize) -> Cow<'a, str> {
        let name = self.named.map(|names| names.name(seat).into());
        name.unwrap_or_else(|| (seat + self.first.get()).to_string().into())
    }

    /// Counts unnamed seats from 0, as positions in memory are.
    #[must_use]
    pub fn counting_from_zero(self) -> Self {
        Self { first: Cell::new(0), ..self }
    }

    /// Runs `read` with seats numbered from 1, and again from 0 if it met a 0. A frame is tried
    /// from 0 first.
    pub(crate) fn numbered_either_way<T>(
        &self,
        is_frame: bool,
        read: impl Fn() -> Result<T>,
    ) -> Result<T> {
        if is_frame && self.takes_numbers {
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

    /// Says so, if a table counts its seats otherwise than results do.
    pub(crate) fn note_on_numbering(&self, is_frame: bool) -> Option<String> {
        let [own, usual] = [self.first.get(), usize::from(!is_frame)];
        (self.takes_numbers && own != usual).then(|| {
            let seat = own * self.seats;
            format!(
                "a seat {seat} appears, so this table counts from {own}; results count from {usual}"
            )
        })
    }

    /// As [`get`](Self::get), with an error that says what to write.
    #[inline]
    pub fn find(&self, name: &str) -> Result<usize> {
        self.get(name).ok_or_else(|| self.unknown(name))
    }

    /// The seat with this name or number, in constant time.
    #[inline]
    pub fn get(&self, name: &str) -> Option<usize> {
        let named = self.named.and_then(|names| {
            let seat = names.get_after(name, self.latest.get());
            seat.or_else(|| self.find_alike(names, name)).inspect(|&seat| self.latest.set(seat))
        });
        named.or_else(|| {
            self.at(number::plain(name.as_bytes()).or_else(|| number::whole(name).ok())?)
        })
    }

    /// The seat with this number, where numbers serve.
    #[inline]
    pub(crate) fn at(&self, number: i64) -> Option<usize> {
        let seat = usize::try_from(number).ok()?.checked_sub(self.first.get());
        seat.filter(|&seat| seat < self.seats && self.takes_numbers)
    }

    /// Two programs may store one name differently: macOS splits the accents from their letters.
    #[cold]
    fn find_alike(&self, names: &Register, name: &str) -> Option<usize> {
        let standard = self.standard.get_or_init(|| {
            let spellings: Vec<_> = names.iter().map(standard_spelling).collect();
            Register::of(spellings.iter().map(|name| &**name)).ok()
        });
        standard.as_ref()?.get(&standard_spelling(name))
    }

    #[cold]
    fn unknown(&self, name: &str) -> ReadError {
        if name.is_empty() {
            return ReadError::new("a seat is missing here", "fill it in, or remove the row");
        }
        let (is_number, seats) = (number::is_number(name), count(self.seats, "seat"));
        self.met_zero
            .set(self.takes_numbers && number::whole(name).is_ok_and(|seat: i64| seat == 0));
        let fix = match self.named {
            None if is_number && self.first.get() == 0 => {
                format!("this table counts from 0, and there are {seats}")
            }
            None if is_number => format!("use a number from 1, for {seats}"),
            None => format!(
                "the seats have only numbers, unless {} names them",
                setting("column", "name=HEADER")
            ),
            Some(names) => match names.iter().find(|other| same_header(other, name)) {
                Some(other) => format!("the nearest is {}", quoted(other)),
                None if is_number => {
                    format!(
                        "use the names of the seats, or number them with {}",
                        setting("column", "name=")
                    )
                }
                None => "spell it as in the table of seats, or add it there".into(),
            },
        };
        ReadError::new(format!("there is no seat {}", quoted(name)), fix)
    }
}
