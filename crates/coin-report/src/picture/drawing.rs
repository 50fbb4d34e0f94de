//! A picture in parts, which a file stacks and a web page sets in its own way.

use std::io::{self, Write};

use svg::Node;
use svg::node::element::Element;

use super::canvas::{Block, NAME_SIZE, SOFT_INK, group, text};
use super::geometry::{Point, Rect, point};
use super::page::{Page, document};
use super::projection::Ground;
use super::scale_bar::scale_bar;
use crate::lettering::width;

/// The most room that a key's sample takes.
pub(super) const SAMPLE: Point = point(26.0, 14.0);

/// An entry of a legend.
pub(super) struct Key {
    /// Drawn about the origin.
    sample: Element,
    width: f64,
    meaning: String,
}

impl Key {
    pub(super) fn new(sample: impl Node, width: f64, meaning: impl Into<String>) -> Self {
        Self { sample: group(&[], [sample]), width, meaning: meaning.into() }
    }

    fn block(&self) -> Block {
        let size = point(self.width, SAMPLE.y);
        Block { content: self.sample.clone(), bounds: Rect { size, ..Rect::default() } }
    }
}

pub(crate) struct Drawing {
    pub(super) body: Block,
    pub(super) legend: Vec<Key>,
    /// What the reader should know about it.
    pub(crate) notes: Vec<String>,
    pub(crate) is_map: bool,
}

impl Drawing {
    /// `scale` is in pixels to a unit of the ground's places.
    pub(super) fn with_scale_bar(self, ground: &Ground, scale: f64) -> Self {
        let mut page = Page::default();
        let bar = scale_bar(ground, scale, self.body.bounds.size.x / 4.0);
        page.add(0.0, self.body, false);
        page.add(18.0, bar, false);
        Self { body: page.into_block(), ..self }
    }

    pub(crate) fn write(self, out: &mut dyn Write, title: &str, headline: &str) -> io::Result<()> {
        let mut page = Page::default();
        page.add(0.0, Block::caption(title, 20.0, true), false);
        page.add(12.0, Block::caption(headline, 14.0, false), false);
        page.enlarge_for(self.body.bounds.size.x);
        page.add(24.0, self.body, true);
        let mut foot = Page::default();
        foot.add(0.0, legend_row(&self.legend), false);
        self.notes.iter().for_each(|note| foot.note(note));
        foot.enlarge_for(page.width());
        page.add(20.0, foot.into_block(), false);
        page.write(out, title)
    }

    /// The picture alone, as an `svg` element, and its width in pixels.
    pub(crate) fn into_svg(self) -> (String, f64) {
        let margin = if self.is_map { 0.0 } else { 12.0 };
        let width = self.body.bounds.size.x + 2.0 * margin;
        (inline(self.body, margin), width.ceil())
    }

    /// Each sample as an `svg` element, with its meaning.
    pub(crate) fn keys(&self) -> impl Iterator<Item = (String, &str)> {
        self.legend.iter().map(|key| (inline(key.block(), 2.0), key.meaning.as_str()))
    }
}

fn inline(block: Block, margin: f64) -> String {
    let corner = point(margin, margin);
    document(block.bounds.size + corner * 2.0).add(block.at(corner)).to_string()
}

fn legend_row(legend: &[Key]) -> Block {
    let (mut content, mut left) = (Element::new("g"), 0.0);
    for key in legend {
        content.append(key.block().at(point(left, 0.0)));
        left += key.width + 6.0;
        content.append(text(&key.meaning, point(left, 11.0), NAME_SIZE).set("fill", SOFT_INK));
        left += width(&key.meaning, NAME_SIZE) + 16.0;
    }
    Block { content, bounds: Rect::around([Point::default(), point(left - 16.0, SAMPLE.y)]) }
}
