//! Chooses where the seats go. In every layout the cards keep their full size and never overlap:
//! the picture grows instead.

mod map;
mod pairs;
mod regular;
mod routing;
mod spread;
mod stress;
mod tree;

use coin_core::{Shape, Topology};

pub(super) use self::map::to_scale;
pub(super) use self::pairs::pairs;
use super::diagram::{CARD_GAP, Diagram};
use super::geometry::{Point, point};
use super::projection::{Ground, Unit};
use super::scene::Scene;

/// The most seats that are laid out one by one.
pub(crate) const MAX_SEATS: usize = 300;
/// In pitches. A deeper tree is curled up, as any other graph would be.
const WIDEST_TREE: f64 = 36.0;
/// In pitches.
const LINK_LENGTH: f64 = 1.25;
const IDLE_LINKS_LEFT_OUT: &str = "Links that carry nothing are left out.";

pub(super) fn by_shape(scene: &Scene, topology: &Topology) -> Diagram {
    let seats: Vec<usize> = (0..scene.seats.len()).collect();
    match (topology.shape(), topology.column_count()) {
        _ if !topology.has_numbered_links() => by_pairs(scene),
        (Shape::Ring, _) if seats.len() > 2 => regular::ring(scene, &seats),
        (Shape::Ring | Shape::Line, _) => regular::line(scene, &seats),
        (_, Some(columns)) if columns > 1 && columns < seats.len() => regular::grid(scene, columns),
        _ => graph(scene),
    }
}

/// Places for seats that have no coordinates: linked ones close together. It takes quadratic time,
/// so more than [`MAX_SEATS`] just fill a disc.
pub(crate) fn made_up_ground(seats: usize, links: impl Iterator<Item = [usize; 2]>) -> Ground {
    let mut neighbours = vec![Vec::new(); seats];
    for [a, b] in links {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let places =
        if seats <= MAX_SEATS { stress::positions(&neighbours) } else { stress::disc(seats) };
    // Those positions tend to be tall, and a page is wide.
    let places = places.into_iter().map(|Point { x, y }| point(1.5 * y, x)).collect();
    Ground { places, unit: Unit::Links, true_latitude: None }
}

fn graph(scene: &Scene) -> Diagram {
    let neighbours = scene.neighbours(&scene.links);
    let tidy_tree = || {
        tree::forest(scene, &neighbours)
            .filter(|tree| tree.bounds().size.x <= WIDEST_TREE * scene.pitch.x)
    };
    if let Some(diagram) = regular::single_ring(scene, &neighbours).or_else(tidy_tree) {
        return diagram;
    }
    let places = stress::positions(&neighbours).into_iter();
    let centres =
        spread::apart(scene, places.map(|it| it.times(scene.pitch) * LINK_LENGTH).collect());
    if !routing::is_tangled(&centres, &scene.links)
        && let Some(diagram) = routing::connect(scene, &centres)
    {
        return diagram;
    }
    // No drawing of the whole graph would be readable, but the links in use nearly always form a forest.
    let in_use = scene.neighbours(scene.flows.keys());
    let diagram = tree::forest(scene, &in_use).unwrap_or_else(|| by_pairs(scene));
    if scene.links.len() > scene.flows.len() {
        diagram.with_note(IDLE_LINKS_LEFT_OUT)
    } else {
        diagram
    }
}

/// Every flow on a row of its own, then the seats that take no part.
fn by_pairs(scene: &Scene) -> Diagram {
    const LONGEST_SINGLE_COLUMN: usize = 12;
    let flows = pairs::chained(scene);
    let columns = if flows.len() <= LONGEST_SINGLE_COLUMN {
        1
    } else {
        let shape = (scene.card.y + CARD_GAP) / (scene.pitch.x * 2.0);
        (flows.len() as f64 * shape).sqrt().ceil() as usize
    };
    let columns = flows.chunks(flows.len().div_ceil(columns).max(1)).map(|rows| pairs(scene, rows));
    let loners = regular::loners(scene, &scene.neighbours(scene.flows.keys()));
    let diagram = Diagram::side_by_side(columns.chain([loners]));
    match diagram.cards.len() > scene.seats.len() {
        true => diagram.with_note("A seat may appear more than once."),
        false => diagram,
    }
}
