//! A plan as an SVG picture.
//!
//! A plan becomes a `Scene` (what to show), a layout makes that a `Diagram` (where it goes), and
//! `paint` turns it into shapes on a `Page`. A plan too large for that gets a `summary`.

mod canvas;
mod diagram;
mod geometry;
mod layout;
mod lettering;
mod page;
mod paint;
mod projection;
mod scene;
mod summary;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use coin_core::{Plan, Shape, Topology};

use self::page::Page;
use self::scene::Scene;
use crate::Coordinates;
use crate::write::text::count;

const MAX_SEATS: usize = 300;
const MAX_ARROWS: usize = 1000;

/// Draws the holdings before and after, and the plan, as an SVG document.
///
/// With `coordinates` the seats are placed as on a map; without, by the shape of their links. Above
/// 300 seats or 1,000 arrows the picture is a summary, which takes linear time. Coordinates are
/// ignored unless there is a finite point for each seat.
///
/// ```
/// use coin_core::{Instance, Plan, Topology};
///
/// let instance = Instance::new(Topology::line(2)?, vec![4, 0])?;
/// let plan = Plan::from_flows(&instance, vec![2], vec![0, 1])?;
/// let mut picture = Vec::new();
/// coin_io::write_svg(&mut picture, &plan, None)?;
/// assert!(String::from_utf8(picture)?.contains("2 from seat 1 to seat 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_svg(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    coordinates: Option<&Coordinates>,
) -> io::Result<()> {
    let (instance, topology) = (plan.instance(), plan.instance().topology());
    let mut page = Page::new(format!(
        "{}: cost {}",
        describe(topology),
        instance.topology().decimal_cost(plan.cost())
    ));
    let scene = (instance.seat_count() <= MAX_SEATS).then(|| Scene::of(plan));
    match scene.filter(|scene| scene.flows.len() <= MAX_ARROWS) {
        Some(scene) => {
            let places = coordinates.and_then(|given| projection::places(given, scene.seats.len()));
            let diagram = layout::arrange(&scene, topology, places);
            page.note("Each seat shows its holding before → after.");
            diagram.notes.iter().for_each(|note| page.note(note));
            page.add(14.0, paint::legend(&scene, &diagram), false);
            page.enlarge_for(diagram.bounds().size.x);
            page.add(28.0, paint::diagram(&scene, &diagram), true);
        }
        None => summary::add_summary(&mut page, plan),
    }
    page.write(out)
}

fn describe(topology: &Topology) -> String {
    let seats = count(topology.seat_count(), "seat");
    match (topology.shape(), topology.column_count()) {
        (Shape::Ring, _) => format!("A ring of {seats}"),
        (Shape::Line, _) => format!("A line of {seats}"),
        (Shape::Complete, _) => format!("{seats}, all linked"),
        (_, Some(columns)) => {
            format!("A grid of {} × {columns} seats", topology.seat_count() / columns)
        }
        _ => format!("{seats}, {}", count(topology.link_count(), "link")),
    }
}
