//! Points, boxes and paths, in pixels with y downwards.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

/// A position, an offset or a size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

pub(super) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit vector at `angle`, clockwise from straight up.
    pub(super) fn towards(angle: f64) -> Self {
        point(angle.sin(), -angle.cos())
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn quarter_turn(self) -> Self {
        point(-self.y, self.x)
    }

    pub(super) fn times(self, scale: Self) -> Self {
        point(self.x * scale.x, self.y * scale.y)
    }

    pub(super) fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    pub(super) fn part_way(self, to: Self, part: f64) -> Self {
        self + (to - self) * part
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rect {
    pub(super) centre: Point,
    pub(super) size: Point,
}

impl Rect {
    /// The smallest box around the points.
    pub(super) fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let corners = points.into_iter().map(|p| (p, p)).reduce(|(low, high), (p, _)| {
            (point(low.x.min(p.x), low.y.min(p.y)), point(high.x.max(p.x), high.y.max(p.y)))
        });
        let (low, high) = corners.unwrap_or_default();
        Self { centre: low.part_way(high, 0.5), size: high - low }
    }

    pub(super) fn top_left(self) -> Point {
        self.centre - self.size * 0.5
    }

    pub(super) fn corners(self) -> [Point; 2] {
        [self.top_left(), self.top_left() + self.size]
    }

    pub(super) fn grown(self, margin: f64) -> Self {
        Self { size: self.size + point(margin, margin) * 2.0, ..self }
    }

    pub(super) fn holds(self, point: Point) -> bool {
        let offset = point - self.centre;
        offset.x.abs() <= self.size.x / 2.0 && offset.y.abs() <= self.size.y / 2.0
    }

    /// The area that the two boxes share.
    pub(super) fn overlap(self, other: Self) -> f64 {
        let ([a_low, a_high], [b_low, b_high]) = (self.corners(), other.corners());
        let width = a_high.x.min(b_high.x) - a_low.x.max(b_low.x);
        let height = a_high.y.min(b_high.y) - a_low.y.max(b_low.y);
        width.max(0.0) * height.max(0.0)
    }

    /// How far along the segment, from 0 to 1, it leaves the box; `None` if it misses the box.
    fn exit(self, from: Point, to: Point) -> Option<f64> {
        let (start, step, half) = (from - self.centre, to - from, self.size * 0.5);
        let (mut enter, mut leave) = (0_f64, 1_f64);
        for (start, step, half) in [(start.x, step.x, half.x), (start.y, step.y, half.y)] {
            let (a, b) = ((-half - start) / step, (half - start) / step);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
        (enter <= leave).then_some(leave)
    }
}

/// Whether two segments cross, other than at an end.
pub(super) fn cross(one: [Point; 2], other: [Point; 2]) -> bool {
    let parts = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
        let normal = (b - a).quarter_turn();
        normal.dot(c - a) * normal.dot(d - a) < 0.0
    };
    parts(one, other) && parts(other, one)
}

/// Straight segments through at least two points.
#[derive(Clone, Debug)]
pub(super) struct Path(pub(super) Vec<Point>);

impl Path {
    /// A smooth curve, sampled for arguments from 0 to 1.
    pub(super) fn curve(at: impl Fn(f64) -> Point) -> Self {
        const STEPS: u32 = 32;
        Self((0..=STEPS).map(|step| at(f64::from(step) / f64::from(STEPS))).collect())
    }

    fn segments(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.windows(2).map(|pair| (pair[0], pair[1]))
    }

    pub(super) fn length(&self) -> f64 {
        self.segments().map(|(from, to)| (to - from).length()).sum()
    }

    pub(super) fn end(&self) -> Point {
        self.0[self.0.len() - 1]
    }

    pub(super) fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    pub(super) fn touches(&self, area: Rect) -> bool {
        self.segments().any(|(from, to)| area.exit(from, to).is_some())
    }

    pub(super) fn crosses(&self, other: &Self) -> bool {
        self.segments().any(|(a, b)| other.segments().any(|(c, d)| cross([a, b], [c, d])))
    }

    /// The first `length` pixels.
    pub(super) fn shortened_to(&self, mut length: f64) -> Self {
        let mut kept = vec![self.0[0]];
        for (from, to) in self.segments() {
            let step = (to - from).length();
            if step > length {
                kept.push(from + (to - from).unit() * length.max(0.0));
                break;
            }
            kept.push(to);
            length -= step;
        }
        Self(kept)
    }

    /// The part between the box that it starts in and the box that it ends in.
    pub(super) fn between(self, start: Rect, end: Rect) -> Self {
        self.after_leaving(start).reversed().after_leaving(end).reversed()
    }

    fn after_leaving(mut self, area: Rect) -> Self {
        let exit = self.segments().enumerate().find_map(|(index, (from, to))| {
            let part = area.exit(from, to).filter(|&part| part < 1.0)?;
            Some((index, from.part_way(to, part)))
        });
        if let Some((index, edge)) = exit {
            self.0.splice(..=index, [edge]);
        }
        self
    }
}
