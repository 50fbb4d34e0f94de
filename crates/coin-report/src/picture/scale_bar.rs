//! The bar that gives a map's scale.

use svg::Node;

use super::canvas::{Block, NAME_SIZE, SOFT_INK, group, path, text};
use super::geometry::{Point, Rect, point};
use super::projection::{Ground, Unit};
use crate::lettering::width;
use crate::numbers::grouped;

/// A round length of at most `longest` pixels, at `scale` pixels to a unit of the ground.
pub(super) fn scale_bar(ground: &Ground, scale: f64, longest: f64) -> Block {
    let power = (longest / scale).log10().floor() as i32;
    let round = |digit: u32| format!("{digit}e{power}").parse::<f64>().unwrap_or(1.0);
    let length = [5, 2].map(round).into_iter().find(|it| it * scale <= longest).unwrap_or(round(1));
    let words = match (ground.unit == Unit::Metres, power) {
        (_, ..-6 | 12..) => format!("{length:e}"),
        (true, 3..) => format!("{} km", grouped(length / 1000.0)),
        (true, _) => format!("{length} m"),
        (false, _) => grouped(length),
    };
    let end = length * scale;
    let line = path(&[point(0.0, 2.0), point(0.0, 8.0), point(end, 8.0), point(end, 2.0)]);
    let mut content = group(&[], [line.set("fill", "none").set("stroke", SOFT_INK)]);
    let far = point(end + 6.0 + width(&words, NAME_SIZE), 12.0);
    content.append(text(words, point(end + 6.0, 10.0), NAME_SIZE).set("fill", SOFT_INK));
    Block { content, bounds: Rect::around([Point::default(), far]) }
}
