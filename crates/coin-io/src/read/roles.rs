//! What a column can mean, and which header gives it that meaning.

use std::fmt;

use super::chars::{fold, trim};
use super::error::{ReadError, Result, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Name,
    Holding,
    Target,
    Share,
    Min,
    Max,
    Capacity,
    X,
    Y,
    Lon,
    Lat,
    LatLon,
    Handling,
    Shortage,
    Excess,
    From,
    To,
    Cost,
    CostBack,
    Limit,
    Amount,
    Link,
    State,
    Pass,
    Both,
    OnlyIt,
    OnlyOther,
    Neither,
    /// The column that tells the cases apart.
    By,
    /// A cell of a matrix, and the margins of a tableau.
    Entry,
    Supply,
    Demand,
}

use Role::*;

/// What a table lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Seats,
    Links,
    Plan,
    Automaton,
}

impl Kind {
    pub(super) fn roles(self) -> &'static [Role] {
        match self {
            Self::Seats => &[
                Name, Holding, Target, Share, Min, Max, Capacity, X, Y, Lon, Lat, LatLon, Handling,
                Shortage, Excess,
            ],
            Self::Links => &[From, To, Cost, CostBack, Limit],
            Self::Plan => &[From, To, Amount, Link],
            Self::Automaton => &[State, Pass, Both, OnlyIt, OnlyOther, Neither],
        }
    }

    pub(super) fn required(self) -> &'static [Role] {
        match self {
            Self::Seats => &[Holding],
            Self::Automaton => &[State, Pass],
            _ => &[From, To],
        }
    }

    /// What other tools call a role. It serves where no column has a required role.
    pub(super) fn alias(self, role: Role) -> Option<&'static str> {
        match (self, role) {
            (Self::Links, From) => Some("source"),
            (Self::Links, To) => Some("target"),
            _ => None,
        }
    }

    pub(super) fn example(self) -> &'static str {
        match self {
            Self::Seats => "name,holding",
            Self::Links => "from,to,cost",
            Self::Plan => "from,to,amount",
            Self::Automaton => "state,pass,both,only_it,only_other,neither",
        }
    }
}

impl Role {
    pub(super) fn name(self) -> &'static str {
        match self {
            Name => "name",
            Holding => "holding",
            Target => "target",
            Share => "share",
            Min => "min",
            Max => "max",
            Capacity => "capacity",
            X => "x",
            Y => "y",
            Lon => "lon",
            Lat => "lat",
            LatLon => "latlon",
            Handling => "handling",
            Shortage => "shortage",
            Excess => "excess",
            By => "by",
            Supply => "supply",
            Demand => "demand",
            From => "from",
            To => "to",
            Cost | Entry => "cost",
            CostBack => "cost_back",
            Limit => "limit",
            Amount => "amount",
            Link => "link",
            State => "state",
            Pass => "pass",
            Both => "both",
            OnlyIt => "only_it",
            OnlyOther => "only_other",
            Neither => "neither",
        }
    }

    /// The roles that an option can give to a column.
    fn mappable() -> impl Iterator<Item = Self> {
        Kind::Seats.roles().iter().chain(Kind::Links.roles()).copied()
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::mappable().find(|role| same_header(name, role.name()))
    }

    pub(super) fn is_whole(self) -> bool {
        !matches!(self, Share | Cost | CostBack | Entry | Handling | Shortage | Excess)
    }

    pub(super) fn may_be_negative(self) -> bool {
        matches!(self, Holding | Target | Min | Max)
    }

    pub(super) fn may_be_empty(self) -> bool {
        matches!(
            self,
            Min | Max | Capacity | CostBack | Limit | Link | Entry | Handling | Shortage | Excess
        )
    }

    pub(super) fn may_be_infinite(self) -> bool {
        matches!(self, Cost | CostBack | Entry | Shortage | Excess)
    }

    /// Whether a header of its name is not enough, because tables had such columns before the role.
    pub(super) fn needs_mapping(self) -> bool {
        matches!(self, LatLon | Handling | Shortage | Excess)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The headers that the user gave to roles. An empty one switches its role off.
#[derive(Clone, Debug, Default)]
pub(super) struct Columns(Vec<(Role, String)>);

impl Columns {
    pub(super) fn set(&mut self, role: &str, header: &str) -> Result<()> {
        let role = Role::named(role).ok_or_else(|| {
            let roles: Vec<_> = Role::mappable().map(Role::name).collect();
            let mend = format!("write ROLE=HEADER, where ROLE is one of {}", roles.join(", "));
            ReadError::new(format!("{} is not a role", quoted(role)), mend)
        })?;
        if self.given(role).is_some_and(|given| given != trim(header)) {
            return Err(ReadError::new(
                format!("the role {role} is given twice"),
                "keep one of them",
            ));
        }
        self.0.push((role, trim(header).to_owned()));
        Ok(())
    }

    fn given(&self, role: Role) -> Option<&str> {
        self.0.iter().find(|(other, _)| *other == role).map(|(_, header)| header.as_str())
    }

    /// The header to look for, unless the role is switched off.
    pub(super) fn header(&self, role: Role) -> Option<&str> {
        let usual = (!role.needs_mapping()).then(|| role.name());
        self.given(role).or(usual).filter(|header| !header.is_empty())
    }

    /// Whether the user has said nothing about a role.
    pub(super) fn is_unset(&self, role: Role) -> bool {
        self.given(role).is_none()
    }

    /// Whether the user asked for a column, which must then exist.
    pub(super) fn is_mapped(&self, role: Role) -> bool {
        self.given(role).is_some_and(|header| !header.is_empty())
    }

    pub(super) fn first_mapped(&self, kind: Kind) -> Option<Role> {
        kind.roles().iter().copied().find(|&role| self.is_mapped(role))
    }
}

/// Whether two headers differ only in letter case, width, and spaces, hyphens or underscores.
pub(super) fn same_header(one: &str, other: &str) -> bool {
    if let (Some(a @ 0..128), Some(b @ 0..128)) = (one.bytes().next(), other.bytes().next())
        && a.is_ascii_alphanumeric()
        && b.is_ascii_alphanumeric()
        && !a.eq_ignore_ascii_case(&b)
    {
        return false;
    }
    letters(one).eq(letters(other)) && (letters(one).next().is_some() || one == other)
}

fn letters(header: &str) -> impl Iterator<Item = char> {
    let is_filler = |c: &char| c.is_whitespace() || matches!(c, '_' | '-');
    trim(header).chars().map(fold).filter(move |c| !is_filler(c)).flat_map(char::to_lowercase)
}
