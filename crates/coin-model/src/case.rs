//! One case of an input, and how it was read.

use std::sync::Arc;

use coin_core::{Coordinates, Error, ErrorKind, Instance, Names, Shape};
use coin_table::error::count;

use crate::spec::Layout;
use crate::template::Built;

/// What the cases share, to describe themselves by.
#[derive(Debug)]
pub(crate) struct Origin {
    pub(crate) file: String,
    pub(crate) layout: Layout,
    pub(crate) roles: String,
    /// The shape and the seats in a row of a grid, if nothing else joins the seats.
    pub(crate) shape: Option<(Shape, usize)>,
    /// What joins them, unless it is their shape or their own file.
    pub(crate) links: Option<String>,
    pub(crate) cases: usize,
    /// Those of the largest case.
    pub(crate) seats: usize,
    pub(crate) rotates: bool,
    pub(crate) senders: Option<usize>,
    pub(crate) coordinates: Option<Coordinates>,
    pub(crate) labels: Option<Names>,
}

/// The seats of a [compact](crate::Cases::compact) case.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    seats: Vec<usize>,
    coordinates: Option<Coordinates>,
    labels: Option<Names>,
}

impl Part {
    pub(crate) fn of(origin: &Origin, seats: Vec<usize>) -> Self {
        let own = || seats.iter().copied();
        Self {
            coordinates: origin.coordinates.as_ref().map(|all| all.select(own())),
            labels: origin.labels.as_ref().map(|all| all.select(own())),
            seats,
        }
    }
}

/// One case of an input.
#[derive(Clone, Debug)]
pub struct Case {
    pub(crate) instance: Built,
    pub(crate) seats: usize,
    pub(crate) part: Option<Box<Part>>,
    pub(crate) index: usize,
    pub(crate) key: Vec<String>,
    pub(crate) origin: Arc<Origin>,
}

impl Case {
    /// The instance.
    ///
    /// # Errors
    /// With [`NoSolution`](coin_core::ErrorKind::NoSolution), if its numbers alone show that no
    /// plan exists, as when the total does not divide.
    pub fn instance(&self) -> Result<&Instance<'static>, Error> {
        self.instance.as_deref().map_err(Error::clone)
    }

    /// The instance, owned.
    ///
    /// # Errors
    /// As [`instance`](Self::instance).
    pub fn into_instance(self) -> Result<Instance<'static>, Error> {
        self.instance.map(|instance| *instance)
    }

    /// Moves the instance out, and leaves the rest of the case to describe its plan.
    ///
    /// # Errors
    /// As [`instance`](Self::instance), and if it was taken before.
    pub fn take_instance(&mut self) -> Result<Instance<'static>, Error> {
        let taken = Error::new(ErrorKind::Internal, "the instance was taken from its case");
        std::mem::replace(&mut self.instance, Err(taken)).map(|instance| *instance)
    }

    /// Whether a count of 0 gave this case no seats. An [`Instance`] must have one, so a lone seat
    /// without coins stands in: it too costs 0 and needs no transfer.
    pub fn is_empty(&self) -> bool {
        self.seats == 0
    }

    /// Its position among the cases, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its value in each column that [`Cases::by`](crate::Cases::by) names.
    pub fn key(&self) -> &[String] {
        &self.key
    }

    /// Those values as people read them, if it has any.
    pub fn title(&self) -> Option<String> {
        (!self.key.is_empty()).then(|| self.key.join(", "))
    }

    /// If it is [compact](crate::Cases::compact), which of the input's seats it has, in rising order.
    pub fn kept_seats(&self) -> Option<&[usize]> {
        Some(&self.part.as_ref()?.seats)
    }

    /// Where the seats lie, if their table says.
    pub fn coordinates(&self) -> Option<&Coordinates> {
        self.part.as_ref().map_or(&self.origin.coordinates, |part| &part.coordinates).as_ref()
    }

    /// What to show beside the seats' names, if their table says. A label may be empty.
    pub fn labels(&self) -> Option<&Names> {
        self.part.as_ref().map_or(&self.origin.labels, |part| &part.labels).as_ref()
    }

    /// How the input was read, in one line: `4 seats on a ring, from a list`.
    pub fn description(&self) -> String {
        let origin = &*self.origin;
        let case = match origin.cases {
            1 => String::new(),
            cases if origin.rotates => format!(" (rotation {} of {cases})", self.index + 1),
            cases => format!(" (case {} of {cases})", self.index + 1),
        };
        self.described_with(self.seats) + &case
    }

    /// The same, without which of the cases this is, and with any seats that it left out.
    pub fn input_description(&self) -> String {
        self.described_with(if self.part.is_some() { self.origin.seats } else { self.seats })
    }

    fn described_with(&self, seats: usize) -> String {
        let origin = &*self.origin;
        let (seats, rows) = (count(seats, "seat"), origin.senders.unwrap_or(0));
        let size = || format!("{} and {}", count(rows, "row"), count(self.seats - rows, "column"));
        let layout = match origin.layout {
            Layout::Table if origin.senders.is_some() => format!("two tables ({})", origin.roles),
            Layout::Table => format!("a table ({})", origin.roles),
            Layout::Wide => "the columns of a wide table".into(),
            Layout::Debts => "a table of debts".into(),
            Layout::List | Layout::Each => "a list".into(),
            Layout::Counted => "a count and holdings".into(),
            Layout::CountedRows => "a count, holdings, then targets".into(),
            Layout::CountedPairs => "a count and pairs of holding and target".into(),
            Layout::LevelOrder => "a binary tree in level order".into(),
            Layout::Tableau => format!("a tableau of {}", size()),
            Layout::Assignment => format!("an assignment of {}", size()),
        };
        let joined = match (&origin.links, origin.shape) {
            (Some(links), _) => return format!("{seats} from {layout}, and {links}"),
            (None, None) => return format!("{seats} from {layout}"),
            (None, Some((Shape::Line, _))) => "on a line".into(),
            (None, Some((Shape::Grid, columns))) => {
                format!("on a {} x {columns} grid", self.seats / columns)
            }
            (None, Some((Shape::Complete, _))) => "all joined to each other".into(),
            (None, Some(_)) => "on a ring".into(),
        };
        format!("{seats} {joined}, from {layout}")
    }
}
