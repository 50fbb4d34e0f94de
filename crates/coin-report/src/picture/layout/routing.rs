//! Joins cards that lie anywhere: links bend around other cards, and labels slide to a free spot.

use crate::picture::diagram::{Card, Diagram, HEAD_LENGTH};
use crate::picture::geometry::{Path, Point, Rect, cross};
use crate::picture::scene::Scene;

/// How far the middle of a link may swing out, in pixels, from the most wanted.
const SWINGS: [f64; 8] = [12.0, 24.0, 36.0, 50.0, 66.0, 84.0, 110.0, 150.0];
/// Where on an arrow its label may sit, from the most wanted.
const LABEL_SPOTS: [f64; 9] = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78, 0.15, 0.85];
const MARGIN: f64 = 6.0;

/// Links that carry nothing are drawn only if the eye could follow them all. `None` if an arrow
/// would pass under a card, where it would seem to end.
pub(super) fn connect(scene: &Scene, centres: &[Point]) -> Option<Diagram> {
    let mut diagram = Diagram::default();
    for (seat, &centre) in centres.iter().enumerate() {
        diagram.place(scene, seat, centre);
    }
    let routed = |&[a, b]: &[usize; 2]| {
        let (a, b) = (diagram.cards[a], diagram.cards[b]);
        Some((a, b, route(&diagram.cards, a, b)?))
    };
    let used: Vec<_> = scene.flows.keys().map(routed).collect::<Option<_>>()?;
    let mut idle = scene.links.iter().filter(|&pair| !scene.flows.contains_key(pair)).peekable();
    let is_clear = idle.peek().is_none() || !is_tangled(centres, &scene.links);
    let idle: Option<Vec<_>> = is_clear.then(|| idle.map(routed).collect()).flatten();
    diagram.notes.extend(idle.is_none().then_some(super::IDLE_LINKS_LEFT_OUT));
    for (a, b, path) in used.into_iter().chain(idle.into_iter().flatten()) {
        diagram.join_along(scene, a, b, path);
    }
    for arrow in 0..diagram.arrows.len() {
        diagram.arrows[arrow].label = label_spot(&diagram, arrow);
    }
    Some(diagram)
}

/// The straightest of the paths that pass under no card, and graze the fewest.
fn route(cards: &[Card], a: Card, b: Card) -> Option<Path> {
    let (from, to) = (a.area.centre, b.area.centre);
    let reach = Rect::around([from, to]).grown(SWINGS[SWINGS.len() - 1] + MARGIN);
    let others = cards.iter().filter(|card| card.seat != a.seat && card.seat != b.seat);
    let obstacles: Vec<Rect> =
        others.map(|card| card.area).filter(|area| area.overlap(reach) > 0.0).collect();
    let grazes = |path: &Path| obstacles.iter().filter(|it| path.touches(it.grown(MARGIN))).count();
    let straight = Path(vec![from, to]);
    if grazes(&straight) == 0 {
        return Some(straight);
    }
    let sideways = (to - from).unit().quarter_turn();
    let bent = SWINGS.into_iter().flat_map(|swing| [swing, -swing]).flat_map(|swing| {
        // A bow, an S, and a bend near either end.
        [[1.33, 1.33], [2.0, -2.0], [2.0, 0.0], [0.0, 2.0]].map(|[early, late]| {
            let offset = |t: f64| 3.0 * t * (1.0 - t) * (early * (1.0 - t) + late * t) * swing;
            Path::curve(|t| from.part_way(to, t) + sideways * offset(t))
        })
    });
    let is_clear = |path: &Path| !obstacles.iter().any(|area| path.touches(area.grown(2.0)));
    [straight].into_iter().chain(bent).filter(is_clear).min_by_key(grazes)
}

fn label_spot(diagram: &Diagram, index: usize) -> Rect {
    let arrow = &diagram.arrows[index];
    let shaft = arrow.shaft();
    let spots = LABEL_SPOTS.map(|part| Rect {
        centre: shaft.shortened_to(shaft.length() * part).end(),
        ..arrow.label
    });
    let clutter = |&spot: &Rect| {
        let mut hidden: f64 = diagram.cards.iter().map(|card| card.area.overlap(spot)).sum();
        for (other_index, other) in diagram.arrows.iter().enumerate() {
            hidden += Rect { centre: other.path.end(), size: Point::default() }
                .grown(HEAD_LENGTH)
                .overlap(spot);
            if other_index != index {
                hidden += 2.0 * other.label.overlap(spot)
                    + if other.path.touches(spot) { 60.0 } else { 0.0 };
            }
        }
        hidden as u64
    };
    spots.into_iter().min_by_key(clutter).unwrap_or(arrow.label)
}

/// Whether lines between these pairs of seats would cross more often than the eye can follow.
pub(super) fn is_tangled<'a>(
    centres: &[Point],
    pairs: impl IntoIterator<Item = &'a [usize; 2]>,
) -> bool {
    const MOST_LINES_A_SEAT: usize = 6;
    const CROSSINGS_FORGIVEN: usize = 8;
    let chords: Vec<[Point; 2]> =
        pairs.into_iter().map(|pair| pair.map(|seat| centres[seat])).collect();
    let pairs = chords
        .iter()
        .enumerate()
        .flat_map(|(index, &a)| chords[..index].iter().map(move |&b| (a, b)));
    let mut crossings = pairs.filter(|&(a, b)| cross(a, b));
    chords.len() > MOST_LINES_A_SEAT * centres.len()
        || crossings.nth(chords.len() * 3 / 4 + CROSSINGS_FORGIVEN).is_some()
}
