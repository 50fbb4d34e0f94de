//! The shapes and colours that a map and its legend share.

use svg::node::element::{Circle, Definitions, LinearGradient, Path as PathElement, Stop};

use super::marks::{Arrow, Dot};
use crate::picture::canvas::{INK, PAPER, rounded};

/// Fills and rims. Light orange and deep blue differ for any colour vision, and in grey.
pub(super) const GIVES: [&str; 2] = ["#f9b95c", "#b45309"];
pub(super) const RECEIVES: [&str; 2] = ["#3f83d6", "#17479e"];
pub(super) const UNCHANGED: [&str; 2] = [PAPER, "#7b8694"];
pub(super) const SHORT: &str = "#9d174d";
pub(super) const ARROWS: [(&str, &str); 3] =
    [("class", "arrows"), ("fill", INK), ("fill-opacity", "0.78")];
pub(super) const LINKS: [(&str, &str); 3] =
    [("class", "links"), ("fill", "none"), ("stroke", "#d5dae1")];

pub(super) fn circle([fill, rim]: [&str; 2], radius: f64) -> Circle {
    Circle::new().set("r", rounded(radius)).set("fill", fill).set("stroke", rim)
}

/// A dot in both colours, of which `given` is the giver's part. It needs the [`split_fills`].
pub(super) fn split_circle(given: f64, radius: f64) -> Circle {
    let tenths = (10.0 * given).round().clamp(1.0, 9.0);
    circle([&format!("url(#gives-{tenths})"), INK], radius)
}

pub(super) fn split_fills() -> Definitions {
    (1..10).fold(Definitions::new(), |fills, tenths| {
        let stop =
            |colour| Stop::new().set("offset", f64::from(tenths) / 10.0).set("stop-color", colour);
        let fill = LinearGradient::new().set("id", format!("gives-{tenths}"));
        fills.add(fill.add(stop(GIVES[0])).add(stop(RECEIVES[0])))
    })
}

pub(super) fn outline(arrow: &Arrow, dots: &[Dot]) -> PathElement {
    let [a, b, c, d, e, f, g, h, i] =
        arrow.outline(dots).map(|p| format!("{},{}", rounded(p.x), rounded(p.y)));
    PathElement::new().set("d", format!("M{a}Q{b} {c}L{d} {e} {f} {g}Q{h} {i}Z"))
}
