//! Coordinates as exact decimals.

/// A coordinate counts to this many digits, so that squared distances fit in 128 bits.
const DIGITS: i32 = 18;

/// Each coordinate as its digits and its power of ten.
pub(super) struct ExactPoints {
    points: Vec<[(i64, i32); 3]>,
    /// The decimal places that the longest fraction has.
    pub(super) needed: i32,
    /// The most decimal places that the largest coordinate leaves room for.
    pub(super) most: i32,
}

impl ExactPoints {
    pub(super) fn of(points: &[[f64; 3]]) -> Self {
        let points: Vec<_> = points.iter().map(|point| point.map(shortest)).collect();
        let present = || points.iter().flatten().filter(|&&(digits, _)| digits != 0);
        let needed = present().map(|&(_, exponent)| -exponent).fold(0, i32::max);
        let whole_digits =
            |&(digits, exponent): &(i64, i32)| digits.abs().ilog10() as i32 + 1 + exponent;
        let most = DIGITS - present().map(whole_digits).max().unwrap_or(-DIGITS);
        Self { points, needed, most }
    }

    /// The coordinates as whole numbers of 10^−`places`, which is at most [`Self::most`].
    pub(super) fn lattice(&self, places: i32) -> Vec<[i64; 3]> {
        let scaled = |(digits, exponent): (i64, i32)| match exponent + places {
            _ if digits == 0 => 0,
            power @ 0.. => digits * 10_i64.pow(power as u32),
            power => 10_i64
                .checked_pow(power.unsigned_abs())
                .map_or(0, |unit| (digits + unit / 2).div_euclid(unit)),
        };
        self.points.iter().map(|point| point.map(scaled)).collect()
    }
}

/// The points less their box's corner, which keeps a float's error small beside the distances.
pub(super) fn from_corner(lattice: &[[i64; 3]]) -> Vec<[f64; 3]> {
    let corner = [0, 1, 2].map(|axis| lattice.iter().map(|point| point[axis]).min().unwrap_or(0));
    lattice.iter().map(|point| [0, 1, 2].map(|axis| (point[axis] - corner[axis]) as f64)).collect()
}

/// The point at one end, if on no axis does any lie more than `slack` off the line through the ends.
pub(super) fn line_end(lattice: &[[i64; 3]], slack: f64) -> Option<usize> {
    let ends = |axis: usize| {
        let along = || lattice.iter().map(|point| point[axis]).zip(0..);
        Some((along().min()?, along().max()?, axis))
    };
    let ((_, first), (_, last), main) =
        (0..3).filter_map(ends).max_by_key(|(low, high, _)| high.0 - low.0)?;
    let step =
        |point: &[i64; 3]| [0, 1, 2].map(|axis| i128::from(point[axis] - lattice[first][axis]));
    let direction = step(&lattice[last]);
    let allowed = (slack * direction[main] as f64) as i128;
    let is_on_line = |step: [i128; 3]| {
        (0..3).all(|axis| {
            (step[axis] * direction[main] - step[main] * direction[axis]).abs() <= allowed
        })
    };
    lattice.iter().map(step).all(is_on_line).then_some(first)
}

/// The shortest decimal that reads back as `value`: its digits, and its power of ten.
fn shortest(value: f64) -> (i64, i32) {
    if value.abs() < 1e15 && value == (value as i64) as f64 {
        return (value as i64, 0);
    }
    let text = format!("{value:e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let digits = || mantissa.bytes().filter(u8::is_ascii_digit);
    let size = digits().fold(0, |size, digit| size * 10 + i64::from(digit - b'0'));
    let exponent = exponent.parse().unwrap_or(0) + 1 - digits().count() as i32;
    (if value < 0.0 { -size } else { size }, exponent)
}
