//! Names in a plan, which a writer has guarded and a spreadsheet may have changed.

use std::cell::OnceCell;
use std::ops::Range;

use ahash::HashMap;
use coin_core::Names;

use crate::plan_format::{guarded, guarded_at_start};
use coin_model::Directory;
use coin_table::error::{ReadError, Result, quoted};
use coin_table::names::{Register, all};
use coin_table::number::{Mark, Number};

/// How a plan writes its seats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    /// As our CSV does, which keeps names from being formulas.
    Guarded,
    /// As they are, unless the plan was once CSV.
    Plain,
    /// The same, but numbers count from 0.
    FromZero,
}

/// Finds seats, or cases, by what a plan calls them.
pub(super) struct Lookup<'a> {
    directory: Directory<'a>,
    names: Option<&'a Names>,
    /// The names that our own CSV changes, by what it makes of them.
    ///
    /// In CSV these come first: with the seats `=a` and `'=a`, the cell `'=a` is the former. A name that
    /// is not changed can never be such a cell, so our own plans always read back as they were meant.
    guarded: OnceCell<HashMap<String, usize>>,
    spelling: Spelling,
    /// The names that are numbers, by value; `None` where several have that value.
    numbers: OnceCell<HashMap<Number, Option<usize>>>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(register: Option<&'a Register>, count: usize, spelling: Spelling) -> Self {
        let directory = register.map_or_else(|| Directory::numbered(count), Directory::named);
        let directory =
            if spelling == Spelling::FromZero { directory.counting_from_zero() } else { directory };
        let names = register.map(|register| register.names());
        Self { directory, names, guarded: OnceCell::new(), spelling, numbers: OnceCell::new() }
    }

    pub(super) fn get(&self, name: &str) -> Option<usize> {
        let exact = match self.spelling {
            Spelling::Guarded => self.by_guarded(name).or_else(|| self.directory.get(name)),
            _ => self.directory.get(name).or_else(|| self.by_guarded(name)),
        };
        exact.or_else(|| self.by_value(name))
    }

    fn by_guarded(&self, name: &str) -> Option<usize> {
        let cells = self.guarded.get_or_init(|| {
            let each = || self.names.into_iter().flat_map(all).enumerate();
            let cells = [guarded_at_start, guarded]
                .into_iter()
                .flat_map(|guard| each().map(move |(seat, name)| (guard(name), name, seat)));
            cells
                .filter(|(cell, name, _)| cell != name)
                .map(|(cell, _, seat)| (cell.into_owned(), seat))
                .collect()
        });
        cells.get(name).copied()
    }

    /// A spreadsheet saves `007` as `7`.
    #[cold]
    fn by_value(&self, name: &str) -> Option<usize> {
        let numbers = self.numbers.get_or_init(|| {
            let mut numbers = HashMap::default();
            for (seat, name) in self.names.into_iter().flat_map(all).enumerate() {
                if let Ok(value) = Number::parse(name, Mark::Point) {
                    numbers.entry(value).and_modify(|only| *only = None).or_insert(Some(seat));
                }
            }
            numbers
        });
        *numbers.get(&Number::parse(name, Mark::Point).ok()?)?
    }

    fn find(&self, name: &str) -> Result<usize> {
        self.get(name).map_or_else(|| self.directory.find(name), Ok)
    }
}

/// The seats of an instance. Those of a tableau are two lists, which may share names.
pub(super) struct Sides {
    pub(super) count: usize,
    /// Whether the names were inferred, so that a plan may number the seats.
    takes_numbers: bool,
    /// Each list, and its first seat.
    lists: Vec<(Register, usize)>,
}

impl Sides {
    pub(super) fn new(
        names: Option<&Names>,
        count: usize,
        tableau_rows: Option<usize>,
        takes_numbers: bool,
    ) -> Result<Self> {
        let list = |seats: Range<usize>| {
            let names = names?;
            let register = Register::of(seats.clone().filter_map(|seat| names.get(seat)));
            Some(register.map(|register| (register, seats.start)).map_err(|[first, _]| {
                let name = quoted(names.get(seats.start + first).unwrap_or_default());
                ReadError::new(
                    format!("two seats are called {name}"),
                    "give each seat its own name",
                )
            }))
        };
        let lists = match tableau_rows {
            Some(rows) => [list(0..rows), list(rows..count)],
            None => [list(0..count), None],
        };
        Ok(Self {
            count,
            takes_numbers,
            lists: lists.into_iter().flatten().collect::<Result<_>>()?,
        })
    }

    /// A function from a name, and which end of a transfer it is, to its seat.
    pub(super) fn finder(&self, spelling: Spelling) -> impl Fn(&str, usize) -> Result<usize> {
        let lookup = |register| {
            let lookup = Lookup::new(register, self.count, spelling);
            if self.takes_numbers {
                Lookup { directory: lookup.directory.or_numbered(), ..lookup }
            } else {
                lookup
            }
        };
        let mut lookups: Vec<_> =
            self.lists.iter().map(|(list, first)| (lookup(Some(list)), *first)).collect();
        if lookups.is_empty() {
            lookups.push((lookup(None), 0));
        }
        move |name, end| {
            let (own, first) = &lookups[end.min(lookups.len() - 1)];
            // A seat on the wrong side exists, and the verifier says why it cannot be used there.
            own.find(name).map(|seat| first + seat).or_else(|error| {
                lookups
                    .iter()
                    .find_map(|(other, first)| Some(first + other.get(name)?))
                    .ok_or(error)
            })
        }
    }
}
