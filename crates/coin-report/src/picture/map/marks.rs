//! The places and sizes of a map's dots and arrows, in pixels.
//!
//! The report's `map-draw.js` redraws them at other scales, and shapes an arrow as `Arrow::outline` does.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::survey::{MOST_DOTS, Survey};
use crate::numbers::roughly;
use crate::picture::geometry::{Point, Rect, point};
use crate::picture::scene::Flow;

const MOST_ARROWS: usize = MOST_DOTS / 2;
const WIDTH: f64 = 960.0;
const HEIGHTS: [f64; 2] = [320.0, 960.0];
/// A map of a few seats needs no more height than this.
const SPARSE_HEIGHT: f64 = 540.0;
/// Room around the seats, for their labels and the scale bar.
const PADDING: Point = point(90.0, 56.0);
/// How far an arrow's control point may swing out, as a part of its length, from the most wanted.
const BENDS: [f64; 9] = [0.0, 0.1, -0.1, 0.2, -0.2, 0.32, -0.32, 0.46, -0.46];

/// In pixels. Long arrows that swung further would cross each other and hide the pattern.
const WIDEST_SWING: f64 = 36.0;

#[derive(Clone, Copy)]
pub(super) struct Dot {
    pub(super) seat: usize,
    pub(super) centre: Point,
    pub(super) radius: f64,
}

pub(super) struct Arrow {
    /// Between indexes of `Marks::dots`.
    pub(super) flow: Flow,
    pub(super) width: f64,
    pub(super) bend: f64,
}

pub(super) struct Marks {
    pub(super) size: Point,
    /// Pixels to a unit of the ground.
    pub(super) scale: f64,
    /// The largest change first.
    pub(super) dots: Vec<Dot>,
    /// The largest amount first.
    pub(super) arrows: Vec<Arrow>,
    pub(super) idle_links: Vec<[Point; 2]>,
}

impl Marks {
    pub(super) fn of(survey: &Survey) -> Self {
        let mut flows = survey.flows.clone();
        flows.sort_by_key(|flow| Reverse(flow.amount));
        flows.truncate(MOST_ARROWS);
        let seats = chosen_seats(survey, &flows);

        let bounds = Rect::around(survey.ground.places.iter().copied());
        let tallest = (SPARSE_HEIGHT + 3.0 * seats.len() as f64).min(HEIGHTS[1]);
        let room = point(WIDTH, tallest) - PADDING * 2.0;
        let scale = (room.x / bounds.size.x).min(room.y / bounds.size.y);
        // A lone seat spans nothing.
        let scale = if scale.is_finite() { scale } else { 1.0 };
        let size = point(WIDTH, (bounds.size.y * scale + 2.0 * PADDING.y).max(HEIGHTS[0]).round());
        let centre =
            |seat: usize| (survey.ground.places[seat] - bounds.centre) * scale + size * 0.5;

        let centres: Vec<Point> = seats.iter().map(|&seat| centre(seat)).collect();
        let widest = (0.5 * usual_gap(&centres)).clamp(4.5, 24.0);
        let change = |seat: usize| survey.sites[seat].turnover();
        let largest = change(seats[0]).max(f64::MIN_POSITIVE);
        let dot = |&seat: &usize| {
            let radius = widest * (change(seat) / largest).sqrt();
            Dot { seat, centre: centre(seat), radius: radius.max(0.6 + widest / 7.0) }
        };
        let dots: Vec<Dot> = seats.iter().map(dot).collect();

        let index: BTreeMap<usize, usize> = seats.iter().copied().zip(0..).collect();
        let used: BTreeSet<[usize; 2]> = survey.flows.iter().map(|it| [it.from, it.to]).collect();
        let most = flows.first().map_or(1.0, |flow| roughly(flow.amount));
        let arrow = |flow: &Flow| {
            let has_twin = used.contains(&[flow.to, flow.from]);
            let width =
                ((1.6 + 0.36 * widest) * roughly(flow.amount) / most).max(0.5 + widest / 26.0);
            let flow = Flow { from: index[&flow.from], to: index[&flow.to], ..*flow };
            Arrow { flow, width, bend: clearest_bend(&dots, flow, width, has_twin) }
        };
        let arrows = flows.iter().map(arrow).collect();
        let is_idle = |&&[a, b]: &&[usize; 2]| !used.contains(&[a, b]) && !used.contains(&[b, a]);
        let idle_links = survey.links.iter().filter(is_idle).map(|link| link.map(centre)).collect();
        Self { size, scale, dots, arrows, idle_links }
    }

    /// Arrows pale as they cover more of the map, so that the dots below them still show.
    pub(super) fn arrow_opacity(&self) -> f64 {
        let length =
            |flow: Flow| (self.dots[flow.to].centre - self.dots[flow.from].centre).length();
        let total: f64 = self.arrows.iter().map(|arrow| length(arrow.flow)).sum();
        (100.0 * (8.0 * WIDTH / total.max(1.0)).sqrt().clamp(0.2, 0.78)).round() / 100.0
    }
}

/// The ends of the flows and then the largest changes, with the largest change first.
fn chosen_seats(survey: &Survey, flows: &[Flow]) -> Vec<usize> {
    let ends: BTreeSet<usize> = flows.iter().flat_map(|flow| [flow.from, flow.to]).collect();
    // Floats that are not negative have the order of their bits.
    let change = |seat: usize| Reverse(survey.sites[seat].turnover().to_bits());
    let mut seats: Vec<usize> = (0..survey.sites.len()).collect();
    seats.sort_by_cached_key(|&seat| (!ends.contains(&seat), change(seat)));
    seats.truncate(MOST_DOTS);
    seats.sort_by_cached_key(|&seat| (change(seat), seat));
    seats
}

/// The median distance from a dot to its nearest neighbour, by a sample.
fn usual_gap(centres: &[Point]) -> f64 {
    let nearest = |&centre: &Point| {
        let gaps = centres.iter().map(|&other| (other - centre).length());
        gaps.filter(|&gap| gap > 0.0).fold(WIDTH, f64::min)
    };
    let mut gaps: Vec<f64> = centres.iter().step_by(centres.len() / 200 + 1).map(nearest).collect();
    gaps.sort_by(f64::total_cmp);
    gaps[gaps.len() / 2]
}

/// The slightest bend that passes over the fewest other dots. Twins, which run both ways between
/// two seats, each keep to their own side.
fn clearest_bend(dots: &[Dot], flow: Flow, width: f64, has_twin: bool) -> f64 {
    let start = dots[flow.from].centre;
    let chord = dots[flow.to].centre - start;
    let (length, along) = (chord.length(), chord.unit());
    let mut hits = [0; BENDS.len()];
    for (index, dot) in dots.iter().enumerate() {
        let ahead = (dot.centre - start).dot(along);
        if ahead <= 0.0 || ahead >= length || index == flow.from || index == flow.to {
            continue;
        }
        let aside = (dot.centre - start).dot(along.quarter_turn());
        let swing = 2.0 * ahead * (1.0 - ahead / length);
        for (hits, bend) in hits.iter_mut().zip(BENDS) {
            *hits +=
                usize::from((aside - swing * bend).abs() < 1.15 * dot.radius + width / 2.0 + 1.5);
        }
    }
    let is_allowed =
        |bend: f64| if has_twin { bend > 0.15 } else { bend.abs() * length <= WIDEST_SWING };
    let allowed = hits.into_iter().zip(BENDS).filter(|&(_, bend)| is_allowed(bend));
    allowed.min_by_key(|&(hits, _)| hits).map_or(0.0, |(_, bend)| bend)
}

impl Arrow {
    /// The blossom of the arrow's curve, from centre to centre. With equal arguments it is a point
    /// of the curve, and with others the control point of the piece between them.
    pub(super) fn at(&self, dots: &[Dot], s: f64, t: f64) -> Point {
        let (from, to) = (dots[self.flow.from].centre, dots[self.flow.to].centre);
        let swing = (to - from).quarter_turn() * (self.bend * (s + t - 2.0 * s * t));
        from.part_way(to, (s + t) / 2.0) + swing
    }

    /// Nine points from rim to rim: a curved side, the head, and the other side.
    pub(super) fn outline(&self, dots: &[Dot]) -> [Point; 9] {
        let (from, to) = (dots[self.flow.from], dots[self.flow.to]);
        let length = (to.centre - from.centre).length().max(1e-6) * (2.0 * self.bend).hypot(1.0);
        let head = 3.4 + 1.9 * self.width;
        // Between dots that nearly touch, the arrow reaches into both.
        let trim = ((length - 1.3 * head) / (from.radius + to.radius + 1.0)).clamp(0.0, 1.0);
        let (start, end) = (trim * from.radius / length, 1.0 - trim * (to.radius + 1.0) / length);
        let neck = end - (head / length).min(0.77 * (end - start));
        let [tail, control, base, tip] = [[start, start], [start, neck], [neck, neck], [end, end]]
            .map(|[s, t]| self.at(dots, s, t));
        let side = |a: Point, b: Point| (b - a).unit().quarter_turn() * (self.width / 2.0);
        let (first, middle, last) = (side(tail, control), side(tail, base), side(base, tip));
        let barb = last * (1.9 + 2.6 / self.width);
        [
            tail + first,
            control + middle,
            base + last,
            base + barb,
            tip,
            base - barb,
            base - last,
            control - middle,
            tail - first,
        ]
    }
}
