//! One case of an input, and how it was read.

use std::sync::Arc;

use coin_core::{Error, ErrorKind, Instance, Message, Plan, Shape};

use super::error::{count, flag, quoted};
use super::groups::Groups;
use super::holdings::Holdings;
use super::options::Layout;
use super::recipe::Built;
use coin_core::Coordinates;

/// What the cases share.
#[derive(Debug)]
pub(super) struct Origin {
    pub(super) file: String,
    pub(super) layout: Layout,
    pub(super) shape: Shape,
    columns: usize,
    pub(super) cases: usize,
    pub(super) rotates: bool,
    roles: String,
    /// What joins the seats, unless it is their shape or their own file.
    pub(super) links: Option<String>,
    /// The file of links, if it seems to mean them one way, but does not say so.
    pub(super) seeming_one_way: Option<String>,
    pub(super) tableau_rows: Option<usize>,
    pub(super) coordinates: Option<Coordinates>,
    pub(super) groups: Option<Groups>,
}

impl Origin {
    pub(super) fn new(file: String, holdings: &mut Holdings, rotates: bool) -> Self {
        Self {
            file,
            layout: holdings.layout,
            shape: Shape::Graph,
            columns: holdings.columns,
            cases: if rotates { holdings.sizes[0] } else { holdings.sizes.len() },
            rotates,
            roles: std::mem::take(&mut holdings.seats.roles),
            links: None,
            seeming_one_way: None,
            tableau_rows: None,
            coordinates: holdings.seats.coordinates.take(),
            groups: None,
        }
    }

    pub(super) fn value(&self, case: usize) -> Option<&str> {
        self.groups.as_ref()?.values.names.get(case)
    }
}

/// One case of an input.
#[derive(Clone, Debug)]
pub struct Case {
    pub(super) instance: Built,
    pub(super) seats: usize,
    pub(super) index: usize,
    pub(super) origin: Arc<Origin>,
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
    #[doc(hidden)]
    pub fn take_instance(&mut self) -> Result<Instance<'static>, Error> {
        let taken = Error::new(ErrorKind::Internal, "the instance was taken from its case");
        std::mem::replace(&mut self.instance, Err(taken)).map(|instance| *instance)
    }

    /// Whether a count of 0 gave this case no seats. An [`Instance`] must have one, so a lone seat
    /// without coins stands in: it too costs 0 and needs no transfer.
    pub fn is_empty(&self) -> bool {
        self.seats == 0
    }

    /// Its value in the column that [`Cases::by`](crate::Cases::by) names.
    pub fn value(&self) -> Option<&str> {
        self.origin.value(self.index)
    }

    /// Where the seats lie, if their table says.
    pub fn coordinates(&self) -> Option<&Coordinates> {
        self.origin.coordinates.as_ref()
    }

    /// Doubts about the reading that only this case's plan shows: that it runs a link backwards,
    /// where every link leads from a source to a sink. Linear time at most.
    pub fn warnings(&self, plan: &Plan<'_>) -> Vec<Message> {
        let Some(file) = &self.origin.seeming_one_way else { return Vec::new() };
        let backwards = plan.flows().position(|flow| flow < 0).map(|link| {
            let (instance, link) = (plan.instance(), plan.instance().link(link));
            let [from, to] = [link.from(), link.to()].map(|seat| quoted(&instance.seat_name(seat)));
            let (one_way, two_way) = (flag("one-way"), flag("two-way"));
            Message::from(format!(
                "{file}: no \"to\" is ever a \"from\", but the plan runs a link backwards, from \
                 {to} to {from}; add {one_way} to forbid that, or else {two_way}"
            ))
        });
        backwards.into_iter().collect()
    }

    /// How the input was read, in one line: `4 seats on a ring, from a list`.
    pub fn description(&self) -> String {
        let origin = &*self.origin;
        let (seats, rows) = (count(self.seats, "seat"), origin.tableau_rows.unwrap_or(0));
        let layout = match origin.layout {
            Layout::Table => format!("a table ({})", origin.roles),
            Layout::List => "a list".into(),
            Layout::Counted => "a count and holdings".into(),
            Layout::CountedRows => "a count, holdings, then targets".into(),
            Layout::CountedPairs => "a count and pairs of holding and target".into(),
            Layout::LevelOrder => "a binary tree in level order".into(),
            Layout::Tableau => {
                format!(
                    "a tableau of {} and {}",
                    count(rows, "row"),
                    count(self.seats - rows, "column")
                )
            }
        };
        let case = match origin.cases {
            1 => String::new(),
            cases if origin.rotates => format!(" (rotation {} of {cases})", self.index + 1),
            cases => format!(" (case {} of {cases})", self.index + 1),
        };
        let joined = match (&origin.links, origin.shape) {
            (Some(links), _) => return format!("{seats} from {layout}, and {links}{case}"),
            (None, Shape::Ring) => "on a ring".into(),
            (None, Shape::Line) => "on a line".into(),
            (None, Shape::Grid) => {
                format!("on a {} x {} grid", self.seats / origin.columns, origin.columns)
            }
            (None, Shape::Complete) => "all joined to each other".into(),
            (None, _) => return format!("{seats} from {layout}{case}"),
        };
        format!("{seats} {joined}, from {layout}{case}")
    }
}
