//! SVG elements in the picture's own terms. The `svg` crate escapes the text.

use svg::Node;
use svg::node::element::{Element, Path as PathElement, Rectangle, Text};

use super::geometry::{Point, Rect};

pub(super) const NAME_SIZE: f64 = 12.0;
pub(super) const INK: &str = "#1f2937";
pub(super) const SOFT_INK: &str = "#4b5563";
pub(super) const FAINT: &str = "#98a2b0";
pub(super) const PAPER: &str = "#ffffff";

/// To a tenth of a pixel, which keeps files small.
pub(super) fn rounded(value: f64) -> f64 {
    // Adding 0 turns −0 into 0.
    (value * 10.0).round() / 10.0 + 0.0
}

pub(super) fn text(content: impl Into<String>, at: Point, size: f64) -> Text {
    // XML cannot hold these two in any form.
    let content = content.into().replace(['\u{fffe}', '\u{ffff}'], " ");
    Text::new(content).set("x", rounded(at.x)).set("y", rounded(at.y)).set("font-size", size)
}

pub(super) fn rectangle(area: Rect) -> Rectangle {
    let corner = area.top_left();
    let placed = Rectangle::new().set("x", rounded(corner.x)).set("y", rounded(corner.y));
    placed.set("width", rounded(area.size.x)).set("height", rounded(area.size.y))
}

pub(super) fn path(points: &[Point]) -> PathElement {
    let steps: Vec<String> =
        points.iter().map(|p| format!("{},{}", rounded(p.x), rounded(p.y))).collect();
    PathElement::new().set("d", format!("M{}", steps.join(" ")))
}

pub(super) fn group<N: Node>(
    attributes: &[(&str, &str)],
    children: impl IntoIterator<Item = N>,
) -> Element {
    let mut group = Element::new("g");
    attributes.iter().for_each(|&(name, value)| group.assign(name, value));
    children.into_iter().for_each(|child| group.append(child));
    group
}

/// Something drawn, and the box that holds it.
pub(super) struct Block {
    pub(super) content: Element,
    pub(super) bounds: Rect,
}

impl Block {
    /// One line of text.
    pub(super) fn caption(content: &str, size: f64, is_heading: bool) -> Self {
        let (weight, fill, stretch) =
            if is_heading { ("bold", INK, 1.15) } else { ("normal", SOFT_INK, 1.0) };
        let far_corner =
            Point { x: crate::lettering::width(content, size) * stretch, y: -size * 0.8 };
        Self {
            content: group(
                &[("font-weight", weight), ("fill", fill)],
                [text(content, Point::default(), size)],
            ),
            bounds: Rect::around([Point::default(), far_corner]),
        }
    }

    pub(super) fn enlarged(self, factor: f64) -> Self {
        let Rect { centre, size } = self.bounds;
        let scaled = group(&[("transform", &format!("scale({factor})"))], [self.content]);
        Self {
            content: group(&[], [scaled]),
            bounds: Rect { centre: centre * factor, size: size * factor },
        }
    }

    pub(super) fn at(mut self, corner: Point) -> Element {
        let shift = corner - self.bounds.top_left();
        self.content
            .assign("transform", format!("translate({} {})", shift.x.round(), shift.y.round()));
        self.content
    }
}
