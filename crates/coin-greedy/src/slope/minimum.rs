//! The minimum of a convex, piecewise linear function that is dear to evaluate.
//!
//! From afar a ring's cost looks like a parabola, where the secant through two slopes lands close.
//! Near its minimum it is a corner, where two tangents meet exactly. Floating point only chooses
//! where to look: the search ends on an exact test, and bisection bounds its length.

use std::ops::RangeInclusive;

/// The most that one stride may exceed the last, until the minimum has been passed.
const GROWTH: f64 = 64.0;

/// A point that is not a minimum.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub(super) at: i128,
    /// The function's value, modulo 2^128.
    pub(super) value: i128,
    /// The slope on the side of the minimum; never 0.
    pub(super) slope: i128,
}

/// Calls `probe` until it finds a minimum and gives nothing. `range` holds one, and `first`.
pub(super) fn search(
    range: RangeInclusive<i128>,
    first: i128,
    first_stride: i128,
    mut probe: impl FnMut(i128) -> Option<Probe>,
) {
    let Some(mut older) = probe(first) else { return };
    let (mut stride, mut least_stride) = (first_stride as f64, 1.0);
    let mut newer = loop {
        let at = older.at.saturating_sub(stride as i128 * older.slope.signum());
        let Some(next) = probe(at.clamp(*range.start(), *range.end())) else { return };
        if next.slope.signum() != older.slope.signum() {
            break next;
        }
        let ahead = secant(older, next).map_or(f64::INFINITY, |at| at.abs_diff(next.at) as f64);
        stride = ahead.min(stride * GROWTH).max(least_stride);
        least_stride *= 2.0;
        older = next;
    };

    let (mut left, mut right) = if newer.slope < 0 { (newer, older) } else { (older, newer) };
    // The width of the interval that holds the minimum, one, two and three probes ago.
    let mut gaps = [i128::MAX; 3];
    loop {
        let gap = right.at - left.at;
        let converging = newer.slope.abs() < older.slope.abs() / 2 || gaps[0] == i128::MAX;
        let at = match secant(older, newer) {
            _ if gap > gaps[2] / 2 => left.at + gap / 2,
            Some(at) if converging && (left.at..=right.at).contains(&at) => at,
            _ => tangents(left, right),
        };
        let Some(next) = probe(at.clamp(left.at + 1, right.at - 1)) else { return };
        *(if next.slope < 0 { &mut left } else { &mut right }) = next;
        (older, newer, gaps) = (newer, next, [gap, gaps[0], gaps[1]]);
    }
}

/// Where the slope would be 0 if it changed steadily.
fn secant(a: Probe, b: Probe) -> Option<i128> {
    let step = (b.at - a.at) as f64 * b.slope as f64 / (a.slope - b.slope) as f64;
    (a.slope != b.slope).then(|| b.at.saturating_add(step.round() as i128))
}

/// Where the tangents at two points meet.
fn tangents(left: Probe, right: Probe) -> i128 {
    let along_right = right.slope.wrapping_mul(right.at - left.at);
    let shortfall = along_right.wrapping_sub(right.value.wrapping_sub(left.value));
    left.at.saturating_add(shortfall / (right.slope - left.slope))
}
