//! Stacks blocks into one SVG document.

use std::io;

use svg::Document;
use svg::node::element::Title;

use super::canvas::{Block, NAME_SIZE, PAPER, group, rectangle};
use super::geometry::{Point, Rect, point};

const MARGIN: f64 = 24.0;
const USUAL_WIDTH: f64 = 1100.0;
const FONTS: &str = "system-ui, 'Segoe UI', 'Helvetica Neue', Arial, 'Noto Sans', sans-serif";

#[derive(Default)]
pub(super) struct Page {
    /// Each with its top, and whether it is centred.
    blocks: Vec<(Block, f64, bool)>,
    /// Of the blocks so far.
    size: Point,
}

impl Page {
    pub(super) fn width(&self) -> f64 {
        self.size.x
    }

    /// Enlarges what is on the page so far to suit a drawing this wide, which will be seen from
    /// further away.
    pub(super) fn enlarge_for(&mut self, width: f64) {
        let factor = (width / USUAL_WIDTH).floor().min(4.0);
        if factor > 1.0 {
            let blocks = self.blocks.drain(..);
            self.blocks = blocks
                .map(|(block, top, is_centred)| (block.enlarged(factor), top * factor, is_centred))
                .collect();
            self.size = self.size * factor;
        }
    }

    pub(super) fn heading(&mut self, heading: &str) {
        let space = if self.blocks.is_empty() { 0.0 } else { 30.0 };
        self.add(space, Block::caption(heading, 14.0, true), false);
    }

    pub(super) fn note(&mut self, note: &str) {
        self.add(11.0, Block::caption(note, NAME_SIZE, false), false);
    }

    pub(super) fn add(&mut self, space_above: f64, block: Block, is_centred: bool) {
        let (top, size) = (self.size.y + space_above, block.bounds.size);
        self.size = point(self.size.x.max(size.x), top + size.y);
        self.blocks.push((block, top, is_centred));
    }

    pub(super) fn into_block(self) -> Block {
        let placed = self.blocks.into_iter().map(|(block, top, is_centred)| {
            let indent = if is_centred { (self.size.x - block.bounds.size.x) / 2.0 } else { 0.0 };
            block.at(point(indent, top))
        });
        Block { content: group(&[], placed), bounds: Rect::around([Point::default(), self.size]) }
    }

    pub(super) fn write(self, out: &mut dyn io::Write, title: &str) -> io::Result<()> {
        let corner = point(MARGIN, MARGIN) * (self.size.x / USUAL_WIDTH).floor().clamp(1.0, 4.0);
        let whole = self.size + corner * 2.0;
        // A background of its own keeps the picture readable on a dark page.
        let background = rectangle(Rect::around([Point::default(), whole]).grown(1.0));
        let document = document(whole).add(Title::new(title)).add(background.set("fill", PAPER));
        writeln!(out, "{}", document.add(self.into_block().at(corner)))
    }
}

pub(super) fn document(size: Point) -> Document {
    let (width, height) = (size.x.ceil(), size.y.ceil());
    let sized = Document::new().set("width", width).set("height", height);
    sized.set("viewBox", (0, 0, width, height)).set("font-family", FONTS)
}
