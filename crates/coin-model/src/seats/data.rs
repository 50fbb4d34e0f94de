//! What every layout is read into.

use coin_core::{CostShift, Names, Topology};
use coin_table::Scaled;
use coin_table::names::Register;

use crate::details::Details;
use crate::directory::Directory;
use crate::groups::Groups;
use crate::positions::Positions;
use crate::spec::Layout;

/// How the rows fall into cases.
#[derive(Debug)]
pub(crate) enum Partition {
    /// One case after another, with this many seats each.
    Sizes(Vec<usize>),
    /// The rows are one case, and each further case starts one seat on.
    Rotations,
    Groups(Groups),
}

/// What the seats' own file says of their links.
#[derive(Debug, Default)]
pub(crate) enum OwnLinks {
    #[default]
    None,
    /// A grid with this many seats in a row.
    Grid(usize),
    Tree(Vec<[u32; 2]>),
    Matrix(Topology, Option<CostShift>),
}

#[derive(Debug)]
pub(crate) struct Seats {
    pub(crate) layout: Layout,
    /// These two have an entry for each row.
    pub(crate) holdings: Scaled,
    pub(crate) details: Details,
    pub(crate) partition: Partition,
    /// How many seats the largest case has. The rest has an entry for each of them.
    pub(crate) count: usize,
    /// None; one list; or the senders' and then the receivers', which may share names.
    pub(crate) names: Vec<Register>,
    pub(crate) are_names_inferred: bool,
    pub(crate) labels: Option<Names>,
    pub(crate) positions: Option<Positions>,
    pub(crate) own_links: OwnLinks,
    /// The roles in use, as in `name, holding=bikes`.
    pub(crate) roles: String,
}

impl Seats {
    /// One case of unnamed seats.
    pub(crate) fn new(layout: Layout, holdings: Scaled) -> Self {
        let count = holdings.units.len();
        let (details, names, are_names_inferred, labels, positions, own_links, roles) =
            Default::default();
        let partition = Partition::Sizes(vec![count]);
        Self {
            layout,
            holdings,
            details,
            partition,
            count,
            names,
            are_names_inferred,
            labels,
            positions,
            own_links,
            roles,
        }
    }

    pub(crate) fn groups(&self) -> Option<&Groups> {
        match &self.partition {
            Partition::Groups(groups) => Some(groups),
            _ => None,
        }
    }

    /// How many seats send, where the others only receive.
    pub(crate) fn senders(&self) -> Option<usize> {
        (self.names.len() == 2).then(|| self.names[0].len())
    }

    /// The seats that may send, and those that may receive.
    pub(crate) fn directories(&self) -> [Directory<'_>; 2] {
        [self.names.first(), self.names.last()].map(|names| match names {
            Some(names) if self.are_names_inferred => Directory::named(names).or_numbered(),
            Some(names) => Directory::named(names),
            None => Directory::numbered(self.count),
        })
    }
}

/// The names 1, 2, 3, ….
pub(super) fn numbered(count: usize) -> Register {
    let mut names = Register::default();
    (1..=count).for_each(|number| _ = names.enter(&number.to_string(), 0));
    names
}
