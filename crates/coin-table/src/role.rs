//! What a column can mean, and which header gives it that meaning.

use std::fmt;

use crate::chars::trim;

/// A meaning that a column can have, with the cells that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Role {
    name: &'static str,
    pub(crate) values: Values,
    pub(crate) may_be_negative: bool,
    pub(crate) may_be_empty: bool,
    pub(crate) infinity: Infinity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Values {
    Text,
    Whole,
    Amount,
    Estimate,
    Share,
    Price,
}

/// What `inf` means in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Infinity {
    Refused,
    /// The same as an empty cell.
    NoLimit,
    Closed,
    /// As `Closed`, and a dash means the same.
    ClosedOrDash,
}

impl Role {
    const fn new(name: &'static str, values: Values) -> Self {
        Self {
            name,
            values,
            may_be_negative: false,
            may_be_empty: false,
            infinity: Infinity::Refused,
        }
    }

    /// Cells that are not read as numbers.
    pub const fn text(name: &'static str) -> Self {
        Self::new(name, Values::Text)
    }

    /// Whole numbers of 0 or more.
    pub const fn whole(name: &'static str) -> Self {
        Self::new(name, Values::Whole)
    }

    /// Exact numbers of up to nine places. They are mostly whole, so `1,200` leans to thousands.
    pub const fn amount(name: &'static str) -> Self {
        Self::new(name, Values::Amount)
    }

    /// As [`amount`](Self::amount), but a finer number, such as a forecast, is rounded to nine places.
    pub const fn estimate(name: &'static str) -> Self {
        Self::new(name, Values::Estimate)
    }

    /// Numbers of which only the proportions count. They may be written `10%` or `1/3`.
    pub const fn share(name: &'static str) -> Self {
        Self::new(name, Values::Share)
    }

    /// Numbers that often have decimals, such as costs and weights.
    pub const fn price(name: &'static str) -> Self {
        Self::new(name, Values::Price)
    }

    /// Allows negative numbers.
    pub const fn signed(self) -> Self {
        Self { may_be_negative: true, ..self }
    }

    /// Allows empty cells.
    pub const fn optional(self) -> Self {
        Self { may_be_empty: true, ..self }
    }

    /// Makes it an upper bound, which an empty cell, `inf`, `unlimited` or `none` lifts.
    pub const fn bound(self) -> Self {
        Self { infinity: Infinity::NoLimit, ..self.optional() }
    }

    /// Lets `inf` forbid what the number would price.
    pub const fn closable(self) -> Self {
        Self { infinity: Infinity::Closed, ..self }
    }

    /// As [`closable`](Self::closable), for a matrix, where a dash does so too.
    pub const fn closable_by_dash(self) -> Self {
        Self { infinity: Infinity::ClosedOrDash, ..self }
    }

    /// What options and messages call it, and the header that gives a column this role.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The roles of one kind of table.
#[derive(Clone, Copy, Debug)]
pub struct Schema {
    /// The first names the rows.
    pub roles: &'static [Role],
    /// A line that has all of these is surely the header.
    pub required: &'static [Role],
    /// Other headers for the required roles. They serve where no column has one of those.
    pub aliases: &'static [(Role, &'static str)],
    /// A header to show in messages.
    pub example: &'static str,
    /// Whether the option `column` can give these roles, so that messages may suggest it.
    pub is_mappable: bool,
    /// Whether the option `where` can leave out rows, so that messages may suggest it.
    pub is_filterable: bool,
}

impl Schema {
    /// A table with fixed headers.
    pub const fn new(
        roles: &'static [Role],
        required: &'static [Role],
        example: &'static str,
    ) -> Self {
        Self { roles, required, aliases: &[], example, is_mappable: false, is_filterable: false }
    }
}

/// The headers that the user gave to roles. An empty one switches its role off.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mapping(Vec<(Role, String)>);

impl Mapping {
    /// Gives `role` this header, in place of any that it had.
    pub fn set(&mut self, role: Role, header: &str) {
        self.unset(role);
        self.0.push((role, trim(header).to_owned()));
    }

    /// Forgets what was said about `role`.
    pub fn unset(&mut self, role: Role) {
        self.0.retain(|(other, _)| *other != role);
    }

    /// Each role that was given a header or switched off.
    pub fn iter(&self) -> impl Iterator<Item = (Role, &str)> {
        self.0.iter().map(|(role, header)| (*role, header.as_str()))
    }

    /// What the user wrote for `role`.
    pub fn given(&self, role: Role) -> Option<&str> {
        self.iter().find(|(other, _)| *other == role).map(|(_, header)| header)
    }

    /// The header to look for, unless the role is switched off.
    pub fn header(&self, role: Role) -> Option<&str> {
        Some(self.given(role).unwrap_or(role.name())).filter(|header| !header.is_empty())
    }

    /// Whether the user has said nothing about a role.
    pub fn is_unset(&self, role: Role) -> bool {
        self.given(role).is_none()
    }

    /// Whether the user asked for a column, which must then exist.
    pub fn is_mapped(&self, role: Role) -> bool {
        self.given(role).is_some_and(|header| !header.is_empty())
    }

    /// The first role of `schema` that the user gave to a column.
    pub fn first_mapped(&self, schema: &Schema) -> Option<Role> {
        schema.roles.iter().copied().find(|&role| self.is_mapped(role))
    }
}
