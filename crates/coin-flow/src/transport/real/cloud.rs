//! Points in any number of dimensions, whose distances are worked out a row at a time.

use coin_core::{Budget, Distance, Error, Progress};
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::costs::{between, bounds, length};
use super::rounding::Range;
use super::table::Rows;

/// The columns whose sums stay in registers together.
const BLOCK: usize = 32;
/// With more axes than this, reading a distance is quicker than working it out again.
const FEW_AXES: usize = 24;
/// The rows of a table that share each block while it is in the cache.
const STRIP: usize = 16;

pub(super) struct Cloud<'a> {
    points: [&'a [f64]; 2],
    axes: usize,
    distance: Distance,
    row_side: usize,
    columns: usize,
    /// The columns' coordinates: for each block, one axis after another.
    blocks: Vec<[f64; BLOCK]>,
    /// All distances in rows of whole blocks, or none.
    table: Vec<f64>,
}

impl<'a> Cloud<'a> {
    pub(super) fn new(
        points: [&'a [f64]; 2],
        axes: usize,
        distance: Distance,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (row_side, progress) =
            (usize::from(points[1].len() > points[0].len()), Progress::new("steps", 0));
        let [rows, columns] = [row_side, 1 - row_side].map(|side| points[side].len() / axes);
        let width = columns.next_multiple_of(BLOCK);
        budget.check_memory(8 * (width * axes) as u64, progress)?;
        let mut blocks = vec![[0.0; BLOCK]; width / BLOCK * axes];
        for (column, point) in points[1 - row_side].chunks_exact(axes).enumerate() {
            let block = &mut blocks[column / BLOCK * axes..];
            block.iter_mut().zip(point).for_each(|(axis, &value)| axis[column % BLOCK] = value);
        }
        let mut cloud =
            Self { points, axes, distance, row_side, columns, blocks, table: Vec::new() };
        // Half of the budget is left for the engine.
        if axes > FEW_AXES && budget.check_memory(16 * rows as u64 * width as u64, progress).is_ok()
        {
            let mut table = vec![0.0; rows * width];
            table.par_chunks_mut(STRIP * width).enumerate().try_for_each(
                |(strip, distances)| {
                    budget.check(progress).map(|()| cloud.fill(strip * STRIP, distances))
                },
            )?;
            cloud.table = table;
        }
        Ok(cloud)
    }

    fn width(&self) -> usize {
        self.columns.next_multiple_of(BLOCK)
    }

    /// Writes as many rows, from the `first` on, as there is room for.
    fn fill(&self, first: usize, distances: &mut [f64]) {
        dispatch!(Level::new(), _simd => match self.distance {
            Distance::Manhattan => self.fill_by(first, distances, f64::abs, |sum| sum),
            Distance::Squared => self.fill_by(first, distances, |step| step * step, |sum| sum),
            _ => self.fill_by(first, distances, |step| step * step, f64::sqrt),
        });
    }

    #[inline(always)]
    fn fill_by(
        &self,
        first: usize,
        distances: &mut [f64],
        term: impl Fn(f64) -> f64,
        finish: impl Fn(f64) -> f64,
    ) {
        let (distances, per_row) = (distances.as_chunks_mut::<BLOCK>().0, self.width() / BLOCK);
        let rows = distances.len() / per_row;
        for (index, block) in self.blocks.chunks_exact(self.axes).enumerate() {
            for row in 0..rows {
                let point = &self.points[self.row_side][(first + row) * self.axes..][..self.axes];
                let mut sums = [0.0; BLOCK];
                for (&own, others) in point.iter().zip(block) {
                    for place in 0..BLOCK {
                        sums[place] += term(own - others[place]);
                    }
                }
                for (distance, sum) in distances[row * per_row + index].iter_mut().zip(sums) {
                    *distance = finish(sum);
                }
            }
        }
    }
}

impl Rows for Cloud<'_> {
    fn range(&self) -> Range {
        let sides = bounds(self.points, self.axes).into_iter().map(|[low, high]| high - low);
        let is_whole = self.distance != Distance::Euclid
            && self.points.iter().all(|side| side.iter().all(|&it| it == it as i64 as f64));
        Range { least: 0.0, largest: length(sides, self.distance), is_whole }
    }

    fn row<'a>(&'a self, row: usize, buffer: &'a mut Vec<f64>) -> &'a [f64] {
        if !self.table.is_empty() {
            return &self.table[row * self.width()..][..self.columns];
        }
        buffer.resize(self.width(), 0.0);
        self.fill(row, buffer);
        &buffer[..self.columns]
    }

    fn is_slow(&self) -> bool {
        false
    }

    fn cost(&self, source: usize, sink: usize) -> f64 {
        between(self.points, self.axes, [source, sink], self.distance)
    }
}
