//! Rings, lines and grids. A long line or ring winds to and fro, like lines of text.

use std::f64::consts::TAU;

use crate::picture::diagram::{CARD_GAP, Card, Diagram};
use crate::picture::geometry::{Path, Point, point};
use crate::picture::scene::Scene;

/// A larger circle would be mostly hole.
const LARGEST_CIRCLE: usize = 14;
/// A line up to this wide stays straight.
const PAGE_WIDTH: f64 = 1100.0;

pub(super) fn grid(scene: &Scene, columns: usize) -> Diagram {
    let mut diagram = Diagram::default();
    for seat in 0..scene.seats.len() {
        diagram.place(scene, seat, cell(scene, seat % columns, seat / columns));
    }
    for &[a, b] in &scene.links {
        diagram.join(scene, diagram.cards[a], diagram.cards[b]);
    }
    diagram
}

/// The seats that have no neighbour, close together.
pub(super) fn loners(scene: &Scene, neighbours: &[Vec<usize>]) -> Diagram {
    let seats: Vec<usize> =
        (0..neighbours.len()).filter(|&seat| neighbours[seat].is_empty()).collect();
    let step = scene.card + point(CARD_GAP, CARD_GAP);
    let columns = (seats.len() as f64 * step.y / step.x).sqrt().ceil() as usize;
    let mut diagram = Diagram::default();
    for (index, &seat) in seats.iter().enumerate() {
        diagram.place(
            scene,
            seat,
            point((index % columns) as f64, (index / columns) as f64).times(step),
        );
    }
    diagram
}

pub(super) fn line(scene: &Scene, seats: &[usize]) -> Diagram {
    winding(scene, seats, columns(scene, seats.len()))
}

/// For at least three seats.
pub(super) fn ring(scene: &Scene, seats: &[usize]) -> Diagram {
    if seats.len() <= LARGEST_CIRCLE {
        return circle(scene, seats);
    }
    // With an even number of rows the last runs leftwards, to the margin that leads back up.
    let fewest = columns(scene, seats.len()).min(seats.len().div_ceil(2));
    let columns =
        (fewest..seats.len()).find(|&columns| seats.len().div_ceil(columns).is_multiple_of(2));
    let mut diagram = winding(scene, seats, columns.unwrap_or(fewest));
    let (first, last) = (diagram.cards[0], diagram.cards[seats.len() - 1]);
    let (from, to) = (last.area.centre, first.area.centre);
    let margin = -scene.pitch.x / 2.0 - 4.0;
    diagram.join_along(
        scene,
        last,
        first,
        Path(vec![from, point(margin, from.y), point(margin, to.y), to]),
    );
    diagram
}

/// The ring, if the links given one by one happen to form just that.
pub(super) fn single_ring(scene: &Scene, neighbours: &[Vec<usize>]) -> Option<Diagram> {
    let all_have_two = neighbours.iter().all(|list| list.len() == 2);
    let order = all_have_two.then(|| walk(neighbours, 0))?;
    (order.len() == neighbours.len()).then(|| ring(scene, &order))
}

/// The seats in order from `start`, where none has more than two neighbours.
pub(super) fn walk(neighbours: &[Vec<usize>], start: usize) -> Vec<usize> {
    let (mut order, mut previous, mut seat) = (vec![start], start, start);
    while let Some(&next) = neighbours[seat].iter().find(|&&next| next != previous && next != start)
    {
        order.push(next);
        (previous, seat) = (seat, next);
    }
    order
}

fn columns(scene: &Scene, seats: usize) -> usize {
    let balanced = (1.3 * seats as f64 * scene.pitch.y / scene.pitch.x).sqrt();
    balanced.max(PAGE_WIDTH / scene.pitch.x).max(2.0) as usize
}

fn cell(scene: &Scene, column: usize, row: usize) -> Point {
    point(column as f64, row as f64).times(scene.pitch)
}

fn winding(scene: &Scene, seats: &[usize], columns: usize) -> Diagram {
    let mut diagram = Diagram::default();
    for (index, &seat) in seats.iter().enumerate() {
        let (row, step) = (index / columns, index % columns);
        let column = if row.is_multiple_of(2) { step } else { columns - 1 - step };
        let card = diagram.place(scene, seat, cell(scene, column, row));
        if index > 0 {
            diagram.join(scene, diagram.cards[index - 1], card);
        }
    }
    diagram
}

/// Clockwise from the top, on an ellipse as much wider than tall as the cards need.
fn circle(scene: &Scene, seats: &[usize]) -> Diagram {
    let step = TAU / seats.len() as f64;
    let radii = scene.pitch * (0.64 / (step / 2.0).sin()).max(0.95);
    let at = |index: f64| Point::towards(index * step).times(radii);
    let mut diagram = Diagram::default();
    let cards: Vec<Card> = seats
        .iter()
        .enumerate()
        .map(|(index, &seat)| diagram.place(scene, seat, at(index as f64)))
        .collect();
    for (index, &card) in cards.iter().enumerate() {
        let arc = Path::curve(|part| at(index as f64 + part));
        diagram.join_along(scene, card, cards[(index + 1) % cards.len()], arc);
    }
    diagram
}
