//! The check of prices over all pairs of points, without looking at most of them.
//!
//! Take a group of senders round a point a, and one of receivers round b. For any x and y in them,
//!
//! ```text
//! d(x, y) ≥ d(x, b) + d(a, y) − d(a, b) − twist,
//! ```
//!
//! where the twist is of the order of the product of the groups' widths. The right side has a term
//! for each seat and none for the pair, so one pass over each group sifts out the seats that cannot
//! be in a gaining pair. The wider group is then halved, and both halves are sifted again.
//!
//! The twist is the integral of the distance's mixed second derivative. With radii r and s it is at
//! most 2rs for `squared`, rs over the gap for `euclid`, and rs over the sine of the angle for `geo`.
//! For `manhattan` it is 0 along any axis on which the groups do not overlap.

use num_integer::Integer;

use crate::Distance;
use crate::topology::Points;

/// Well above the relative error of the operations in a bound.
const FLOAT_ERROR: f64 = 1.0 / (1_u64 << 44) as f64;
/// Groups with up to this many pairs for each seat are checked pair by pair.
const PAIRS_PER_SEAT: usize = 6;
/// Groups with more seats than this are worth a task for each half.
const SEATS_PER_TASK: usize = 2048;
/// Deeper groups are halved by count, which bounds the depth for any points.
const DEEPEST_BY_LENGTH: u32 = 64;

#[derive(Clone, Copy)]
struct Seat {
    position: [f64; 3],
    /// What it adds to a pair's margin, in units of distance: a sender's price, or minus a receiver's.
    share: f64,
    /// The share, with the distance to the other group's centre.
    term: f64,
    /// Its place in the list of senders or of receivers.
    index: usize,
}

/// The box round some seats.
struct Group {
    centre: [f64; 3],
    half: [f64; 3],
}

struct Sieve<'a> {
    points: &'a Points,
    rate: u64,
    /// Senders, then receivers.
    priced: [Vec<(usize, u64)>; 2],
    /// A pair whose margin is at least this gains nothing, however its distance is rounded.
    safe: f64,
}

/// Whether no receiver's price is above a sender's plus their distance times `rate`. Prices are at
/// most the dearest cost. It takes about O(n log n) time unless many pairs are within a rounding
/// of gaining.
pub(super) fn hold(
    points: &Points,
    rate: u64,
    senders: Vec<(usize, u64)>,
    receivers: Vec<(usize, u64)>,
) -> bool {
    // Without a rate all points are as good as one, and any rate will do for the bounds.
    let per_unit = 1.0 / rate.max(1) as f64;
    let seats = |priced: &[(usize, u64)], sign: f64| -> Vec<Seat> {
        let seat = |(index, &(seat, price)): (usize, &(usize, u64))| {
            let position = points.positions()[if rate > 0 { seat } else { 0 }];
            Seat { position, share: sign * price as f64 * per_unit, term: 0.0, index }
        };
        priced.iter().enumerate().map(seat).collect()
    };
    let (mut from, mut to) = (seats(&senders, 1.0), seats(&receivers, -1.0));
    // Any gain is a multiple of this.
    let step = senders.iter().chain(&receivers).fold(rate.max(1), |step, (_, price)| {
        if step == 1 { step } else { step.gcd(&(price % step)) }
    });
    let highest = receivers.iter().map(|&(_, price)| price).max().unwrap_or(0) as f64 * per_unit;
    // A position may be off the sphere by a rounding, however small the region.
    let off_sphere = if points.distance() == Distance::Geo { points.scale() / 16.0 } else { 0.0 };
    let doubt = (points.longest() as f64 + highest + off_sphere) * FLOAT_ERROR;
    let safe = 0.5 - step as f64 * per_unit + doubt;
    Sieve { points, rate, priced: [senders, receivers], safe }.holds([&mut from, &mut to], 0)
}

impl Sieve<'_> {
    fn holds(&self, [senders, receivers]: [&mut [Seat]; 2], depth: u32) -> bool {
        let is_small = |a: &[Seat], b: &[Seat]| {
            a.len().saturating_mul(b.len()) <= PAIRS_PER_SEAT * (a.len() + b.len())
        };
        if is_small(senders, receivers) {
            return self.each_holds(senders, receivers);
        }
        let groups = [&senders, &receivers].map(|seats| Group::around(seats));
        let (centres, twist) = self.centres_and_twist(&groups, [senders, receivers]);
        let needed = self.safe + twist + self.distance(centres[0], centres[1]);
        let least = [self.set_terms(senders, centres[1]), self.set_terms(receivers, centres[0])];
        let senders = partition(senders, |seat| seat.term + least[1] < needed).0;
        let receivers = partition(receivers, |seat| seat.term + least[0] < needed).0;

        let axes = (0..2).flat_map(|side| (0..3).map(move |axis| (side, axis)));
        let half = |&(side, axis): &(usize, usize)| groups[side].half[axis];
        let widest =
            axes.max_by(|a, b| half(a).total_cmp(&half(b))).filter(|axis| half(axis) > 0.0);
        let Some((side, axis)) = widest.filter(|_| !is_small(senders, receivers)) else {
            return self.each_holds(senders, receivers);
        };
        let (split, whole) = if side == 0 { (senders, receivers) } else { (receivers, senders) };
        let is_large = split.len().min(whole.len()) > SEATS_PER_TASK;
        let (first, second) = if depth < DEEPEST_BY_LENGTH {
            partition(split, |seat| seat.position[axis] < groups[side].centre[axis])
        } else {
            split.sort_unstable_by(|a, b| a.position[axis].total_cmp(&b.position[axis]));
            split.split_at_mut(split.len() / 2)
        };
        let holds = |half: &mut [Seat], whole: &mut [Seat]| {
            self.holds(if side == 0 { [half, whole] } else { [whole, half] }, depth + 1)
        };
        if is_large {
            let mut copy = whole.to_vec();
            rayon::join(|| holds(first, whole), || holds(second, &mut copy)) == (true, true)
        } else {
            holds(first, whole) && holds(second, whole)
        }
    }

    fn each_holds(&self, senders: &[Seat], receivers: &[Seat]) -> bool {
        senders.iter().all(|sender| {
            let (from, asked) = self.priced[0][sender.index];
            let needed = self.safe - sender.share;
            receivers.iter().all(|receiver| {
                self.distance(sender.position, receiver.position) + receiver.share >= needed || {
                    let (to, offered) = self.priced[1][receiver.index];
                    offered <= asked + self.points.between(from, to) * self.rate || from == to
                }
            })
        })
    }

    #[inline]
    fn distance(&self, a: [f64; 3], b: [f64; 3]) -> f64 {
        self.points.across([a[0] - b[0], a[1] - b[1], a[2] - b[2]])
    }

    /// Returns the least term.
    fn set_terms(&self, seats: &mut [Seat], centre: [f64; 3]) -> f64 {
        seats.iter_mut().fold(f64::INFINITY, |least, seat| {
            seat.term = seat.share + self.distance(seat.position, centre);
            if seat.term < least { seat.term } else { least }
        })
    }

    /// The twist is the integral of the distance's mixed second derivative, from the centres out
    /// to the two seats. By the triangle inequality it is also at most twice either radius.
    fn centres_and_twist(&self, [a, b]: &[Group; 2], seats: [&[Seat]; 2]) -> ([[f64; 3]; 2], f64) {
        let line = [0, 1, 2].map(|axis| a.centre[axis] - b.centre[axis]);
        let gap = [0, 1, 2].map(|axis| (line[axis].abs() - a.half[axis] - b.half[axis]).max(0.0));
        let square = |[x, y, z]: [f64; 3]| x * x + y * y + z * z;
        let length = |vector: [f64; 3]| square(vector).sqrt();
        let twist = match self.points.distance() {
            Distance::Geo => return self.on_sphere([a, b], seats),
            Distance::Squared => (0..3).map(|axis| 2.0 * a.half[axis] * b.half[axis]).sum(),
            Distance::Manhattan => {
                let overlapping = (0..3).filter(|&axis| gap[axis] == 0.0);
                overlapping.map(|axis| 2.0 * a.half[axis].min(b.half[axis])).sum()
            }
            Distance::Euclid => {
                // Only offsets across the line between two points count. That line stays close to
                // the one between the centres.
                let (nearest, radii) = (length(gap), [length(a.half), length(b.half)]);
                let astray = [(a, seats[0]), (b, seats[1])].map(|(group, seats)| {
                    let crossed = |seat: &Seat| {
                        let [x, y, z] =
                            [0, 1, 2].map(|axis| seat.position[axis] - group.centre[axis]);
                        let [u, v, w] = line;
                        square([y * w - z * v, z * u - x * w, x * v - y * u])
                    };
                    greatest(seats.iter().map(crossed)).sqrt()
                });
                let turn = (astray[0] * radii[1] + astray[1] * radii[0]) / length(line);
                let across = |side: usize| ((astray[side] + turn) / nearest).min(radii[side]);
                let bend = across(0) * across(1) / nearest;
                bend.min(2.0 * radii[0].min(radii[1]))
            }
        };
        ([a.centre, b.centre], twist * self.points.scale())
    }

    /// On a sphere the mixed derivative is one over the sine of the angle.
    fn on_sphere(&self, groups: [&Group; 2], seats: [&[Seat]; 2]) -> ([[f64; 3]; 2], f64) {
        let square = |v: [f64; 3]| v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
        let centres = groups.map(|group| match square(group.centre).sqrt() {
            length @ 0.1.. => group.centre.map(|axis| axis / length),
            _ => [1.0, 0.0, 0.0],
        });
        let radii = [0, 1].map(|side| {
            let offset =
                |seat: &Seat| [0, 1, 2].map(|axis| seat.position[axis] - centres[side][axis]);
            let chord = greatest(seats[side].iter().map(|seat| square(offset(seat)))).sqrt();
            self.points.across([chord, 0.0, 0.0]) / self.points.scale()
        });
        let angle = self.distance(centres[0], centres[1]) / self.points.scale();
        let clearance = angle.min(std::f64::consts::PI - angle) - radii[0] - radii[1];
        let bend = radii[0] * radii[1] / libm::sin(clearance.max(0.0));
        // Near opposite ends of the Earth, an angle is known to only half of a float's digits.
        let doubt = if angle + radii[0] + radii[1] > 3.0 { 1e-6 } else { 0.0 };
        (centres, (bend.min(2.0 * radii[0].min(radii[1])) + doubt) * self.points.scale())
    }
}

impl Group {
    fn around(seats: &[Seat]) -> Self {
        let (mut low, mut high) = (seats[0].position, seats[0].position);
        for Seat { position, .. } in seats {
            for axis in 0..3 {
                low[axis] = if position[axis] < low[axis] { position[axis] } else { low[axis] };
                high[axis] = if position[axis] > high[axis] { position[axis] } else { high[axis] };
            }
        }
        let centre = [0, 1, 2].map(|axis| low[axis].midpoint(high[axis]));
        Self {
            centre,
            half: [0, 1, 2].map(|axis| (high[axis] - centre[axis]).max(centre[axis] - low[axis])),
        }
    }
}

fn greatest(sizes: impl Iterator<Item = f64>) -> f64 {
    sizes.fold(0.0, |most, size| if size > most { size } else { most })
}

/// The seats that pass the test, and the rest.
fn partition(seats: &mut [Seat], test: impl Fn(&Seat) -> bool) -> (&mut [Seat], &mut [Seat]) {
    let mut passed = 0;
    for index in 0..seats.len() {
        let passes = test(&seats[index]);
        seats.swap(passed, index);
        passed += usize::from(passes);
    }
    seats.split_at_mut(passed)
}
