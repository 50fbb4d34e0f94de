//! A plan as an SVG picture.
//!
//! A plan becomes a `Scene` (what to show), a layout makes that a `Diagram` (where it goes), and
//! `paint` turns it into cards and arrows. Seats with coordinates may get a `map` of dots instead,
//! and a plan too large for cards a `summary`. Each is a `Drawing`, for a file or for a report.

mod canvas;
mod chart;
mod diagram;
mod drawing;
mod geometry;
mod layout;
pub(crate) mod map;
mod page;
mod paint;
mod projection;
mod ring;
mod scale_bar;
mod scene;
mod summary;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use coin_core::{Coordinates, Plan};
use coin_solve::Totals;

pub(crate) use self::drawing::Drawing;
pub(crate) use self::layout::{MAX_SEATS, made_up_ground};
use self::map::Survey;
pub(crate) use self::projection::Ground;
pub(crate) use self::ring::prefix_sums;
pub(crate) use self::scene::Flow;
use self::scene::Scene;
use crate::caption::Caption;

const MAX_ARROWS: usize = 1000;

/// Draws the holdings before and after, and the plan, as an SVG document.
///
/// With `coordinates` the picture is a map to scale. Without, the seats are placed by the shape of
/// their links, and above 300 seats or 1,000 arrows the picture is a summary, which takes linear
/// time. Coordinates are ignored unless there is a finite point for each seat, and two differ.
///
/// ```
/// use coin_core::{Instance, Plan, Topology};
///
/// let instance = Instance::new(Topology::line(2)?, vec![4, 0])?;
/// let plan = Plan::from_flows(&instance, vec![2], vec![0, 1])?;
/// let mut picture = Vec::new();
/// coin_report::write_svg(&mut picture, &plan, None)?;
/// assert!(String::from_utf8(picture)?.contains("2 from seat 1 to seat 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_svg(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    coordinates: Option<&Coordinates>,
) -> io::Result<()> {
    write_captioned_svg(out, plan, coordinates, &Caption::default())
}

/// As [`write_svg`], with a title and words of your own.
pub fn write_captioned_svg(
    out: &mut dyn Write,
    plan: &Plan<'_>,
    coordinates: Option<&Coordinates>,
    caption: &Caption,
) -> io::Result<()> {
    let totals = Totals::of(plan);
    let headline = caption.headline(&totals, totals.cost(), plan.instance().is_maximizing());
    for_file(plan, coordinates, caption).write(out, caption.title(), &headline)
}

/// A file cannot zoom, so a map has cards if there is room for them.
pub(crate) fn for_file(
    plan: &Plan<'_>,
    coordinates: Option<&Coordinates>,
    caption: &Caption,
) -> Drawing {
    match coordinates.and_then(|given| Survey::of(plan, given, caption)) {
        Some(survey) => {
            cards_on_map(plan, &survey, caption).unwrap_or_else(|| map::drawing(&survey, caption))
        }
        None => by_shape(plan, caption),
    }
}

/// The picture of a plan whose seats have no coordinates.
pub(crate) fn by_shape(plan: &Plan<'_>, caption: &Caption) -> Drawing {
    match scene(plan, caption) {
        Some(scene) => {
            paint::drawing(&scene, &layout::by_shape(&scene, plan.instance().topology()), caption)
        }
        None => summary::drawing(plan, caption),
    }
}

fn cards_on_map(plan: &Plan<'_>, survey: &Survey, caption: &Caption) -> Option<Drawing> {
    let scene = scene(plan, caption)?;
    let (diagram, scale) = layout::to_scale(&scene, &survey.ground.places)?;
    Some(paint::drawing(&scene, &diagram, caption).with_scale_bar(&survey.ground, scale))
}

fn scene(plan: &Plan<'_>, caption: &Caption) -> Option<Scene> {
    let scene = (plan.instance().seat_count() <= MAX_SEATS).then(|| Scene::of(plan, caption));
    scene.filter(|scene| scene.flows.len() <= MAX_ARROWS)
}
