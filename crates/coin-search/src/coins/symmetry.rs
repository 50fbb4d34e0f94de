//! Rotations and reflections of the seats that change nothing but the start.
//!
//! Those that keep the links, their costs, the goal and the capacities form a group, and positions in one orbit
//! of it are equally far from the goal. So a search may keep only the least position of each orbit.

use coin_core::{Budget, Error, Shape, Topology};

use super::model::Model;
use super::packing::{Packing, Words};
use crate::Statistics;

#[derive(Clone, Copy)]
enum Symmetry {
    /// Takes seat 0 to `first`, and goes on around the ring from there, or back.
    Ring {
        first: usize,
        is_mirrored: bool,
    },
    Grid {
        columns: usize,
        flips_rows: bool,
        flips_columns: bool,
        transposes: bool,
    },
}

impl Symmetry {
    #[inline]
    fn image(self, seat: usize, seats: usize) -> usize {
        match self {
            Self::Ring { first, is_mirrored } => {
                let image = first + if is_mirrored { seats - seat } else { seat };
                if image >= seats { image - seats } else { image }
            }
            Self::Grid { columns, flips_rows, flips_columns, transposes } => {
                let (row, column) = (seat / columns, seat % columns);
                let row = if flips_rows { seats / columns - 1 - row } else { row };
                let column = if flips_columns { columns - 1 - column } else { column };
                if transposes { column * columns + row } else { row * columns + column }
            }
        }
    }

    fn keeps(self, model: &Model) -> bool {
        let image = |seat| self.image(seat, model.seats());
        let is_complete = model.shape == Shape::Complete;
        let keeps_links = |seat| {
            model.receivers.of(seat).all(|other| {
                model.receivers.joins(image(seat), image(other))
                    && model.weight((seat, other)) == model.weight((image(seat), image(other)))
            })
        };
        (0..model.seats()).all(|seat| {
            model.ranges[seat] == model.ranges[image(seat)]
                && model.capacities[seat] == model.capacities[image(seat)]
                && (is_complete || keeps_links(seat))
        })
    }
}

/// A group of symmetries, less the identity.
pub(super) struct Symmetries(Vec<Symmetry>);

impl Symmetries {
    pub(super) fn none() -> Self {
        Self(Vec::new())
    }

    /// Tries those of a rectangle on a grid, and otherwise those of a ring of the seats in order.
    pub(super) fn of(topology: &Topology, model: &Model, budget: &Budget) -> Result<Self, Error> {
        let (seats, meter) = (model.seats(), model.meter(budget));
        let candidate = |index: usize| match topology.column_count() {
            Some(columns) => Symmetry::Grid {
                columns,
                flips_rows: index & 1 != 0,
                flips_columns: index & 2 != 0,
                transposes: index & 4 != 0,
            },
            None => Symmetry::Ring { first: index / 2, is_mirrored: index & 1 != 0 },
        };
        let candidates = match topology.column_count() {
            Some(columns) if columns * columns == seats => 8,
            Some(_) => 4,
            None => 2 * seats,
        };
        let mut kept = Vec::new();
        for symmetry in (1..candidates).map(candidate) {
            meter.check(Statistics::default())?;
            if symmetry.keeps(model) {
                kept.push(symmetry);
            }
        }
        Ok(Self(kept))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The one position that stands for the orbit of `position`.
    #[inline(always)]
    pub(super) fn least<W: Words>(&self, packing: &Packing, seats: usize, position: W) -> W {
        match self.0.first() {
            None => position,
            Some(Symmetry::Ring { .. }) if seats * packing.width() < u128::BITS as usize => {
                self.least_number(packing, seats, &position)
            }
            Some(_) => self.least_list(packing, seats, &position),
        }
    }

    /// A small ring is one number, and a rotation of its seats is a rotation of the bits.
    #[inline(never)]
    fn least_number<W: Words>(&self, packing: &Packing, seats: usize, position: &W) -> W {
        let (width, bits) = (packing.width(), seats * packing.width());
        let (mut forwards, mut backwards) = (0, 0);
        for (seat, holding) in packing.holdings(position).map(u128::from).enumerate() {
            forwards |= holding << (seat * width);
            backwards = backwards << width | holding;
        }
        let turned = |number: u128, seats: usize| {
            (number >> (seats * width) | number << (bits - seats * width)) & ((1 << bits) - 1)
        };
        let seen_through = |symmetry: &Symmetry| match *symmetry {
            Symmetry::Ring { first, is_mirrored: false } => turned(forwards, first),
            Symmetry::Ring { first, is_mirrored: true } => turned(backwards, seats - 1 - first),
            Symmetry::Grid { .. } => forwards,
        };
        let least = self.0.iter().map(seen_through).fold(forwards, u128::min);
        packing.pack((0..seats).map(|seat| (least >> (seat * width)) as u64 & ((1 << width) - 1)))
    }

    #[inline(never)]
    fn least_list<W: Words>(&self, packing: &Packing, seats: usize, position: &W) -> W {
        let seen_through = |symmetry: Symmetry| {
            (0..seats).map(move |seat| packing.holding(position, symmetry.image(seat, seats)))
        };
        let mut least = Symmetry::Ring { first: 0, is_mirrored: false };
        for &symmetry in &self.0 {
            if seen_through(symmetry).lt(seen_through(least)) {
                least = symmetry;
            }
        }
        packing.pack(seen_through(least))
    }
}
