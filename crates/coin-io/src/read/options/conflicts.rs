//! Options that make no sense together, whatever the input holds.

use coin_core::Shape;

use super::{Layout, ReadOptions};
use crate::read::error::{ReadError, Result, flag, setting};
use crate::read::roles::{Kind, Role};

/// The tables that come with the seats.
#[derive(Clone, Copy)]
pub(in crate::read) struct Given {
    pub(in crate::read) links: bool,
    pub(in crate::read) matrix: bool,
    pub(in crate::read) join: bool,
}

fn refuse<T>(cause: String, mend: impl Into<String>) -> Result<T> {
    Err(ReadError::new(cause, mend))
}

impl ReadOptions {
    /// `layout` is the one that was asked for, or found.
    pub(in crate::read) fn check(&self, given: Given, layout: Option<Layout>) -> Result<()> {
        self.check_layout(given, layout)?;
        self.check_joins(given, layout)?;
        let prices = [
            (Role::Handling, self.handling),
            (Role::Shortage, self.shortage),
            (Role::Excess, self.excess),
        ];
        match prices.iter().find(|(role, price)| price.is_some() && self.columns.is_mapped(*role)) {
            None => Ok(()),
            Some((role, _)) => refuse(
                format!("{} and the {role} column both give that price", flag(role.name())),
                "keep one of them",
            ),
        }
    }

    /// The first option that only a table of seats can serve.
    pub(in crate::read) fn needing_a_table(&self, has_join: bool) -> Option<String> {
        let mapped = self
            .columns
            .first_mapped(Kind::Seats)
            .map(|role| setting("column", format!("{role}=")));
        let others = [
            ("by", self.by.is_some()),
            ("sum", self.sum),
            ("join", has_join),
            ("distance", self.distance.is_some()),
        ];
        mapped.or_else(|| others.iter().find(|(_, is_given)| *is_given).map(|(name, _)| flag(name)))
    }

    fn check_layout(&self, given: Given, layout: Option<Layout>) -> Result<()> {
        let is_counted = layout.and_then(Layout::numbers_per_seat).is_some();
        let is_grid = self.shape == Some(Shape::Grid);
        for (name, is_given) in [("until-zero", self.until_zero), ("case-count", self.case_count)] {
            if is_given && !is_counted {
                let mend = format!("add {}", setting("layout", "counted"));
                return refuse(format!("{} needs a counted layout", flag(name)), mend);
            }
        }
        if self.until_zero && self.case_count {
            let (one, other) = (flag("until-zero"), flag("case-count"));
            return refuse(
                format!("{one} and {other} both say where the cases end"),
                "keep one of them",
            );
        }
        if is_grid && (is_counted || layout == Some(Layout::Table)) {
            let mend = format!("leave out {}", flag("layout"));
            return refuse("a grid is a row of numbers to a line".into(), mend);
        }
        match self.needing_a_table(given.join) {
            Some(option) if is_grid || layout.is_some_and(|layout| layout != Layout::Table) => {
                refuse(
                    format!("{option} needs a table of seats"),
                    "leave it out, or give a table with a header",
                )
            }
            _ => Ok(()),
        }
    }

    fn check_joins(&self, given: Given, layout: Option<Layout>) -> Result<()> {
        let is_tableau = layout == Some(Layout::Tableau);
        let ways = [
            given.links.then(|| flag("links")),
            self.shape.filter(|&shape| shape != Shape::Graph).map(|_| flag("shape")),
            given.matrix.then(|| flag("matrix")),
            self.distance.map(|_| flag("distance")),
            is_tableau.then(|| "the tableau".into()),
            (layout == Some(Layout::LevelOrder)).then(|| "the tree".into()),
        ];
        if let [one, other, ..] = &ways.into_iter().flatten().collect::<Vec<_>>()[..] {
            return refuse(
                format!("{one} and {other} both say which seats are joined"),
                "keep one of them",
            );
        }
        let has_pairs = given.matrix || self.distance.is_some() || is_tableau;
        let [one_way, two_way, cost_back] = ["one-way", "two-way", "cost-back"].map(flag);
        let add_links = || format!("add {}", setting("links", "FILE"));
        if !given.links && self.shape == Some(Shape::Graph) {
            refuse("a graph needs a table of links".into(), add_links())
        } else if matches!(self.shape, Some(Shape::Matrix | Shape::Points)) {
            refuse(
                "that shape needs its costs".into(),
                format!("use {} or {}", flag("matrix"), flag("distance")),
            )
        } else if !given.links && self.columns.first_mapped(Kind::Links).is_some() {
            refuse(
                format!("{} gives a role of the links table, but there is none", flag("column")),
                add_links(),
            )
        } else if self.one_way && self.two_way {
            refuse(format!("{one_way} and {two_way} contradict each other"), "keep one of them")
        } else if self.one_way && self.cost_back.is_some() {
            refuse(
                format!("{one_way} bars the direction that {cost_back} prices"),
                "keep one of them",
            )
        } else if self.one_way && (self.shape == Some(Shape::Complete) || self.distance.is_some()) {
            let cause =
                format!("every seat is joined to every other, in no direction for {one_way}");
            refuse(cause, format!("give the links with {}", flag("links")))
        } else if self.two_way && is_tableau {
            refuse("the columns of a tableau never send".into(), format!("leave out {two_way}"))
        } else if has_pairs && self.cost_back.is_some() {
            refuse(
                "a distance or a matrix prices both directions itself".into(),
                format!("leave out {cost_back}"),
            )
        } else if has_pairs && self.cost.as_ref().is_some_and(|costs| costs.len() != 1) {
            let cause = format!(
                "with a distance or a matrix, {} is the cost of one unit of it",
                flag("cost")
            );
            refuse(cause, "give one number, with a decimal point")
        } else if !has_pairs && (self.handling.is_some() || self.columns.is_mapped(Role::Handling))
        {
            let mend = format!(
                "use {} or {}, or add it to the costs of the links",
                flag("distance"),
                flag("matrix")
            );
            refuse("handling needs a distance or a matrix".into(), mend)
        } else {
            Ok(())
        }
    }
}
