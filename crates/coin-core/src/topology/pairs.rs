//! Topologies with a cost for each pair of seats, from a matrix or from points.

use std::sync::Arc;

use super::matrix::Matrix;
use super::points::{Distance, Points};
use super::{MAX_COST, Shape, Topology, in_units, too_dear};
use crate::per_item::PerItem;
use crate::{Decimal, Error};

/// What the cost of a pair is measured from.
#[derive(Debug)]
pub enum Measure {
    /// Given for each pair.
    Matrix(Matrix),
    /// Computed for each pair.
    Points(Points),
}

/// A coin costs its measure times a rate, plus the sender's handling.
#[derive(Clone, Debug)]
pub struct Pairs {
    measure: Arc<Measure>,
    rate: u64,
    handling: PerItem<u64>,
}

impl Pairs {
    /// The matrix or the points.
    #[inline]
    pub fn measure(&self) -> &Measure {
        &self.measure
    }

    /// What one unit of the measure costs.
    #[inline]
    pub fn rate(&self) -> u64 {
        self.rate
    }

    /// What `seat` adds to each coin that it sends.
    #[inline]
    pub fn handling(&self, seat: usize) -> u64 {
        self.handling.get(seat)
    }

    /// The cost of a coin between two different seats, if they are linked.
    #[inline]
    pub fn cost(&self, from: usize, to: usize) -> Option<u64> {
        let measure = match self.measure() {
            Measure::Matrix(matrix) => matrix.between(from, to)?,
            Measure::Points(points) => points.between(from, to),
        };
        Some(measure * self.rate + self.handling(from))
    }

    /// No pair costs more.
    pub fn dearest(&self) -> u128 {
        let longest = match self.measure() {
            Measure::Matrix(matrix) => matrix.longest,
            Measure::Points(points) => points.longest(),
        };
        let handling = self.handling.stored().iter().max().copied().unwrap_or(0);
        u128::from(longest) * u128::from(self.rate) + u128::from(handling)
    }

    /// Multiplies the rate and the handling, each by its own factor.
    pub(super) fn scaled(self, rate: u64, handling: u64) -> Result<Self, Error> {
        let rate = self.rate.checked_mul(rate).ok_or_else(too_dear)?;
        let handling = self.handling.try_map(|cost| cost.checked_mul(handling));
        Self { rate, handling: handling.ok_or_else(too_dear)?, ..self }.checked()
    }

    fn checked(self) -> Result<Self, Error> {
        if self.dearest() <= MAX_COST.into() { Ok(self) } else { Err(too_dear()) }
    }
}

impl Topology {
    /// Seats that send straight to each other, at the cost in the sender's row and the receiver's
    /// column. `costs` has the rows one after another, and `None` is no link. It takes 8 bytes a
    /// pair, which clones share.
    pub fn matrix(
        seats: usize,
        costs: impl IntoIterator<Item = Option<u64>>,
    ) -> Result<Self, Error> {
        let topology = Self::regular(Shape::Matrix, seats)?;
        topology.measured_by(Measure::Matrix(Matrix::new(seats, 0..seats, 0..seats, costs)?))
    }

    /// As a [`matrix`](Self::matrix) with a row only for each seat in `rows`, and a column only for
    /// each in `columns`, in that order. A seat may have both, or neither.
    ///
    /// ```
    /// let depot = coin_core::Topology::partial_matrix(3, &[2], &[0, 1], [Some(7), Some(4)])?;
    /// assert_eq!((depot.pair_cost(2, 1), depot.pair_cost(1, 2)), (Some(4), None));
    /// # Ok::<(), coin_core::Error>(())
    /// ```
    pub fn partial_matrix(
        seats: usize,
        rows: &[usize],
        columns: &[usize],
        costs: impl IntoIterator<Item = Option<u64>>,
    ) -> Result<Self, Error> {
        let topology = Self::regular(Shape::Matrix, seats)?;
        let matrix = Matrix::new(seats, rows.iter().copied(), columns.iter().copied(), costs)?;
        topology.measured_by(Measure::Matrix(matrix))
    }

    /// The transportation table of the textbooks: as a [`matrix`](Self::matrix), but the first
    /// `rows` seats only send, and the next `columns` seats only receive.
    pub fn tableau(
        rows: usize,
        columns: usize,
        costs: impl IntoIterator<Item = Option<u64>>,
    ) -> Result<Self, Error> {
        let seats = rows.saturating_add(columns);
        let topology = Self::regular(Shape::Matrix, seats)?;
        let mut matrix = Matrix::new(seats, 0..rows, rows..seats, costs)?;
        matrix.tableau_rows = Some(rows);
        topology.measured_by(Measure::Matrix(matrix))
    }

    /// Seats that send straight to each other, at the distance between their points rounded to
    /// `places` decimals, halves up. It takes no memory for a pair, and gives the same costs on
    /// every machine.
    ///
    /// A point has one, two or three coordinates, and two for [`Distance::Geo`]. Other than there,
    /// a coordinate counts as its shortest decimal form, to 18 digits of the largest one.
    ///
    /// With `None` for `places`, `Geo` is in whole metres. Other distances get six places, or as
    /// many as keep rounding from making a plan dearer by a relative 1e-5. Where 64 bits cannot
    /// promise that for every plan, solving checks it, and refuses a plan that is in doubt.
    ///
    /// ```
    /// use coin_core::{Distance, Topology};
    ///
    /// let depots = Topology::points(&[[0.0, 0.0], [1.0, 1.0]], Distance::Euclid, 2)?;
    /// assert_eq!((depots.pair_cost(0, 1), depots.cost_decimals()), (Some(141), 2));
    /// # Ok::<(), coin_core::Error>(())
    /// ```
    pub fn points<const AXES: usize>(
        points: &[[f64; AXES]],
        distance: Distance,
        places: impl Into<Option<u32>>,
    ) -> Result<Self, Error> {
        let (topology, places) = (Self::regular(Shape::Points, points.len())?, places.into());
        let topology = topology.with_cost_decimals(places.unwrap_or(0))?;
        if AXES > 3 || (distance == Distance::Geo && AXES != 2) {
            return Err(Error::invalid(
                "a point has up to three coordinates, and two on the Earth",
            ));
        }
        let in_space =
            |point: &[f64; AXES]| [0, 1, 2].map(|axis| point.get(axis).copied().unwrap_or(0.0));
        let points = Points::new(points.iter().map(in_space).collect(), distance, places)?;
        topology.with_cost_decimals(points.places())?.measured_by(Measure::Points(points))
    }

    /// Multiplies each entry of a matrix, or each distance, by the cost of one unit of it.
    pub fn with_rate(mut self, rate: Decimal) -> Result<Self, Error> {
        let decimals = self.cost_decimals.saturating_add(rate.places());
        self = self.with_cost_decimals(decimals)?;
        let finer = 10_u64.checked_pow(rate.places()).ok_or_else(too_dear)?;
        let pairs = self.take_pairs("a rate")?;
        self.pairs = Some(pairs.scaled(in_units(rate, rate.places())?, finer)?);
        Ok(self)
    }

    /// Sets what each seat of a matrix or of points adds to the cost of every coin that it sends.
    /// One value serves all seats.
    pub fn with_handling(self, handling: Vec<Decimal>) -> Result<Self, Error> {
        let places = handling.iter().map(|cost| cost.places()).max().unwrap_or(0);
        let mut topology = self.with_finer_costs(places)?;
        let units = handling.into_iter().map(|cost| in_units(cost, topology.cost_decimals));
        let units = units.collect::<Result<_, _>>()?;
        let handling = PerItem::new(units, "handling cost", topology.seats, "seat")?;
        topology.pairs = Some(Pairs { handling, ..topology.take_pairs("handling")? }.checked()?);
        Ok(topology)
    }

    /// The cost of a coin sent straight from one seat to another, on a shape that numbers no
    /// links. `None` if there is no such link. O(1).
    #[inline]
    pub fn pair_cost(&self, from: usize, to: usize) -> Option<u64> {
        match &self.pairs {
            _ if from == to || from.max(to) >= self.seats => None,
            Some(pairs) => pairs.cost(from, to),
            None => self.costs.same().filter(|_| self.shape == Shape::Complete),
        }
    }

    /// How many of the seats are the rows of a [`tableau`](Self::tableau), if this is one.
    pub fn tableau_rows(&self) -> Option<usize> {
        match self.pairs.as_ref()?.measure() {
            Measure::Matrix(matrix) => matrix.tableau_rows,
            Measure::Points(_) => None,
        }
    }

    /// The kind of distance, if the costs come from [`points`](Self::points).
    pub fn distance(&self) -> Option<Distance> {
        match self.pairs.as_ref()?.measure() {
            Measure::Points(points) => Some(points.distance()),
            Measure::Matrix(_) => None,
        }
    }

    /// The costs of a matrix or of points, as solvers need them.
    #[doc(hidden)]
    #[inline]
    pub fn pairs(&self) -> Option<&Pairs> {
        self.pairs.as_ref()
    }

    fn measured_by(self, measure: Measure) -> Result<Self, Error> {
        let pairs = Pairs { measure: Arc::new(measure), rate: 1, handling: PerItem::Same(0) };
        Ok(Self { pairs: Some(pairs.checked()?), ..self })
    }

    fn take_pairs(&mut self, what: &str) -> Result<Pairs, Error> {
        let refusal = || Error::invalid(format!("{what} needs costs from a matrix or from points"));
        self.pairs.take().ok_or_else(refusal)
    }
}
