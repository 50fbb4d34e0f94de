//! A chart of one number for each seat, in the order of the seats. It takes no memory per seat.

use coin_core::Instance;
use svg::Node;
use svg::node::element::Element;

use super::canvas::{Block, FAINT, INK, NAME_SIZE, SOFT_INK, group, path, rectangle, text};
use super::geometry::{Rect, point};
use crate::caption::Caption;
use crate::lettering::{clean, width, wrap};
use crate::numbers::grouped;

pub(crate) const MAX_BARS: usize = 120;
/// Up to this many bars are each named.
const FEW_BARS: usize = 24;
const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 130.0;
const BASE: &str = "#b45309";

/// The numbers of a run of seats, in steps.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    least: i128,
    most: i128,
    total: i128,
    seats: usize,
}

pub(super) fn bars(seats: usize, mut numbers: impl Iterator<Item = i128>) -> Vec<Bar> {
    let count = seats.min(MAX_BARS) as u64;
    let start = |bar: u64| (bar * seats as u64 / count) as usize;
    let bar = |index| {
        let seats = start(index + 1) - start(index);
        let empty = Bar { least: i128::MAX, most: i128::MIN, total: 0, seats };
        numbers.by_ref().take(seats).fold(empty, |bar, number| Bar {
            least: bar.least.min(number),
            most: bar.most.max(number),
            total: bar.total + number,
            seats,
        })
    };
    (0..count).map(bar).collect()
}

pub(super) struct Chart<'a> {
    instance: &'a Instance<'a>,
    caption: &'a Caption,
    range: [i128; 2],
    /// A level that is named, and that every bar reaches.
    base: Option<(i128, &'a str)>,
}

impl<'a> Chart<'a> {
    /// Axes with room for all these bars.
    pub(super) fn new<'b>(
        instance: &'a Instance<'a>,
        caption: &'a Caption,
        bars: impl Iterator<Item = &'b Bar>,
        base: Option<(i128, &'a str)>,
    ) -> Self {
        let levels = bars.flat_map(|bar| [bar.least, bar.most]).chain(base.map(|base| base.0));
        let widened = |[low, high]: [i128; 2], level: i128| [low.min(level), high.max(level)];
        Self { instance, caption, range: levels.fold([i128::MAX, i128::MIN], widened), base }
    }

    /// Heights count from the lowest level in whole numbers: floats cannot tell huge ones apart.
    fn y(&self, total: i128, seats: usize) -> f64 {
        let [low, high] = self.range;
        let above_low = (total - low * seats as i128) as f64 / seats as f64;
        HEIGHT * (1.0 - above_low / (high - low).max(1) as f64)
    }

    fn amount(&self, steps: i128) -> String {
        grouped(self.instance.amount(steps))
    }

    pub(super) fn of(&self, bars: &[Bar]) -> Block {
        let (y, pitch) = (|level| self.y(level, 1), WIDTH / bars.len() as f64);
        let mark = |index: usize, top: f64, bottom: f64| {
            let centre = point((index as f64 + 0.5) * pitch, (top + bottom) / 2.0);
            rectangle(Rect { centre, size: point((pitch * 0.8).min(56.0), bottom - top + 2.0) })
        };
        let mut content = group(&[("fill", SOFT_INK)], [self.names(bars)]);
        let zero_has_room = (NAME_SIZE..HEIGHT - NAME_SIZE).contains(&y(0));
        for level in self.range.into_iter().chain(zero_has_room.then_some(0)) {
            content.append(
                path(&[point(-4.0, y(level)), point(WIDTH, y(level))]).set("stroke", FAINT),
            );
            let number = text(self.amount(level), point(-8.0, y(level) + 4.0), NAME_SIZE);
            content.append(number.set("text-anchor", "end"));
        }
        let spans = bars.iter().enumerate().map(|(index, bar)| {
            let base = self.base.map_or(bar.least, |base| base.0);
            mark(index, y(bar.most.max(base)), y(bar.least.min(base)))
        });
        let means = bars.iter().map(|bar| self.y(bar.total, bar.seats)).enumerate();
        content.append(group(&[("fill", "#b6cdf5")], spans));
        let mut right = WIDTH;
        if let Some((level, name)) = self.base {
            let line = path(&[point(0.0, y(level)), point(WIDTH + 4.0, y(level))]);
            let words = format!("{name} {}", self.amount(level));
            right += 8.0 + width(&words, NAME_SIZE);
            content.append(line.set("stroke", BASE).set("stroke-width", 2));
            content.append(
                text(words, point(WIDTH + 8.0, y(level) + 4.0), NAME_SIZE).set("fill", BASE),
            );
            content.append(self.values(bars, level));
        }
        content.append(group(&[("fill", INK)], means.map(|(index, mean)| mark(index, mean, mean))));
        let left = self.range.map(|level| width(&self.amount(level), NAME_SIZE));
        let corners = [point(-8.0 - left[0].max(left[1]), -16.0), point(right, HEIGHT + 32.0)];
        Block { content, bounds: Rect::around(corners) }
    }

    /// The number at the far end of each bar, if all have room.
    fn values(&self, bars: &[Bar], base: i128) -> Element {
        let pitch = WIDTH / bars.len() as f64;
        let fits = |bar: &Bar| bar.seats == 1 && width(&self.amount(bar.most), NAME_SIZE) < pitch;
        let shown = if bars.iter().all(fits) { bars } else { &[] };
        let values = shown.iter().enumerate().map(|(index, bar)| {
            let y = self.y(bar.most, 1) + if bar.most < base { 14.0 } else { -5.0 };
            text(self.amount(bar.most), point((index as f64 + 0.5) * pitch, y), NAME_SIZE)
        });
        group(&[("text-anchor", "middle"), ("fill", INK)], values)
    }

    /// Every seat's name below a few bars, and else five numbers.
    fn names(&self, bars: &[Bar]) -> Element {
        let (seats, below) = (self.instance.seat_count(), HEIGHT + 32.0);
        if bars.len() <= FEW_BARS {
            let pitch = WIDTH / seats as f64;
            let names = (0..seats).map(|seat| {
                let name = wrap(&clean(&self.instance.seat_name(seat)), NAME_SIZE, pitch - 4.0, 1);
                text(name.concat(), point((seat as f64 + 0.5) * pitch, below), NAME_SIZE)
            });
            return group(&[("text-anchor", "middle")], names);
        }
        let anchors = (0..).zip(["start", "middle", "middle", "middle", "end"]);
        let numbers = anchors.map(|(quarter, anchor)| {
            let seat = self.caption.say(&format!("seat {}", (seats as u64 * quarter / 4).max(1)));
            text(seat, point(WIDTH * quarter as f64 / 4.0, below), NAME_SIZE)
                .set("text-anchor", anchor)
        });
        group(&[], numbers)
    }
}
