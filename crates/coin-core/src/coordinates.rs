//! Where seats lie, for pictures.

/// A point for each seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Coordinates {
    points: Vec<[f64; 2]>,
    is_geographic: bool,
}

impl Coordinates {
    /// Points `[x, y]` on a plane.
    pub fn planar(points: Vec<[f64; 2]>) -> Self {
        Self { points, is_geographic: false }
    }

    /// Points `[longitude, latitude]`, in degrees.
    pub fn geographic(points: Vec<[f64; 2]>) -> Self {
        Self { points, is_geographic: true }
    }

    /// The points, in the order of the seats. Those read from a table are finite, and their
    /// longitudes lie within 180 of 0.
    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }

    /// The points of these seats alone, in this order. A seat that has none is skipped.
    #[must_use]
    pub fn select(&self, seats: impl Iterator<Item = usize>) -> Self {
        Self { points: seats.filter_map(|seat| self.points.get(seat).copied()).collect(), ..*self }
    }

    /// Whether the points are longitudes and latitudes.
    pub fn is_geographic(&self) -> bool {
        self.is_geographic
    }
}
