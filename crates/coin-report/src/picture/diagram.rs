//! A scene with everything in its place: cards, arrows and plain lines.

use super::geometry::{Path, Point, Rect, point};
use super::scene::{Flow, Scene};

pub(super) const HEAD_LENGTH: f64 = 11.0;
/// Between a card and the end of an arrow.
pub(super) const CLEARANCE: f64 = 2.0;
/// Between cards with no arrow between them.
pub(super) const CARD_GAP: f64 = 12.0;
/// Between separate parts of a diagram.
const GAP: Point = point(44.0, 28.0);

#[derive(Clone, Copy)]
pub(super) struct Card {
    pub(super) seat: usize,
    pub(super) area: Rect,
}

pub(super) struct Arrow {
    pub(super) flow: Flow,
    pub(super) path: Path,
    pub(super) label: Rect,
}

impl Arrow {
    /// The arrow without its head.
    pub(super) fn shaft(&self) -> Path {
        self.path.shortened_to(self.path.length() - HEAD_LENGTH)
    }
}

#[derive(Default)]
pub(super) struct Diagram {
    pub(super) cards: Vec<Card>,
    pub(super) arrows: Vec<Arrow>,
    pub(super) idle_links: Vec<Path>,
    /// Lines that several arrows share on their way to one card.
    pub(super) trunks: Vec<Path>,
    /// What the reader should know about the layout.
    pub(super) notes: Vec<&'static str>,
}

impl Diagram {
    pub(super) fn place(&mut self, scene: &Scene, seat: usize, centre: Point) -> Card {
        let card = Card { seat, area: Rect { centre, size: scene.card } };
        self.cards.push(card);
        card
    }

    pub(super) fn join(&mut self, scene: &Scene, a: Card, b: Card) {
        self.join_along(scene, a, b, Path(vec![a.area.centre, b.area.centre]));
    }

    /// Draws the link between two cards along a path from the first to the second.
    pub(super) fn join_along(&mut self, scene: &Scene, a: Card, b: Card, path: Path) {
        let Some(flow) = scene.flow_between(a.seat, b.seat) else {
            return self.idle_links.push(path.between(a.area, b.area));
        };
        let path = path.between(a.area.grown(CLEARANCE), b.area.grown(CLEARANCE));
        let path = if flow.from == a.seat { path } else { path.reversed() };
        let centre = path.shortened_to((path.length() - HEAD_LENGTH) / 2.0).end();
        self.arrows.push(Arrow { flow, path, label: Rect { centre, size: flow.label_size() } });
    }

    pub(super) fn bounds(&self) -> Rect {
        let boxes = self
            .cards
            .iter()
            .map(|card| card.area)
            .chain(self.arrows.iter().map(|arrow| arrow.label));
        let paths = self.arrows.iter().map(|arrow| &arrow.path).chain(&self.idle_links);
        Rect::around(
            boxes.flat_map(Rect::corners).chain(paths.flat_map(|path| path.0.iter().copied())),
        )
    }

    /// Takes in `other`, with its top left corner at `corner`.
    fn absorb(&mut self, mut other: Self, corner: Point) {
        let shift = corner - other.bounds().top_left();
        other.cards.iter_mut().for_each(|card| card.area.centre += shift);
        other.arrows.iter_mut().for_each(|arrow| arrow.label.centre += shift);
        let arrows = other.arrows.iter_mut().map(|arrow| &mut arrow.path);
        let paths = arrows.chain(&mut other.idle_links).chain(&mut other.trunks);
        paths.flat_map(|path| &mut path.0).for_each(|p| *p += shift);
        self.cards.append(&mut other.cards);
        self.arrows.append(&mut other.arrows);
        self.idle_links.append(&mut other.idle_links);
        self.trunks.append(&mut other.trunks);
    }

    pub(super) fn side_by_side(parts: impl Iterator<Item = Self>) -> Self {
        let (mut whole, mut left) = (Self::default(), 0.0);
        for part in parts.filter(|part| !part.cards.is_empty()) {
            let width = part.bounds().size.x;
            whole.absorb(part, point(left, 0.0));
            left += width + GAP.x;
        }
        whole
    }

    /// Sets separate parts in rows, tallest first, so that the whole is roughly square.
    pub(super) fn packed(mut parts: Vec<Self>) -> Self {
        const LEAST_WIDTH: f64 = 640.0;
        parts.retain(|part| !part.cards.is_empty());
        parts.sort_by_cached_key(|part| -part.bounds().size.y.round() as i64);
        let sizes: Vec<Point> = parts.iter().map(|part| part.bounds().size + GAP).collect();
        let area: f64 = sizes.iter().map(|size| size.x * size.y).sum();
        let width =
            sizes.iter().map(|size| size.x).fold((area * 1.8).sqrt().max(LEAST_WIDTH), f64::max);
        let (mut whole, mut corner, mut bottom) = (Self::default(), Point::default(), 0_f64);
        for (part, size) in parts.into_iter().zip(sizes) {
            if corner.x + size.x > width {
                corner = point(0.0, bottom);
            }
            whole.absorb(part, corner);
            corner.x += size.x;
            bottom = bottom.max(corner.y + size.y);
        }
        whole
    }

    pub(super) fn with_note(mut self, note: &'static str) -> Self {
        self.notes.push(note);
        self
    }
}
