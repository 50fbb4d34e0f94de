//! Turns a diagram into shapes. Colour only repeats what corners, dashes and numbers say.

use std::cmp::Ordering;

use svg::Node;
use svg::node::element::{Element, Rectangle, Title};

use super::canvas::{Block, FAINT, INK, NAME_SIZE, PAPER, group, path, rectangle, text};
use super::diagram::{Arrow, Card, Diagram, HEAD_LENGTH};
use super::drawing::{Drawing, Key, SAMPLE};
use super::geometry::{Path, Rect, point};
use super::scene::{NAME_LEADING, NUMBER_SIZE, Scene};
use crate::caption::Caption;
use crate::numbers::roughly;

const DOTTED: [(&str, &str); 4] =
    [("fill", "none"), ("stroke", FAINT), ("stroke-width", "1.2"), ("stroke-dasharray", "4 3")];
const SOLID: [(&str, &str); 4] =
    [("fill", "none"), ("stroke", INK), ("stroke-width", "1.5"), ("stroke-linejoin", "round")];
pub(super) const CARD_NOTE: &str = "Each seat shows its holding before → after.";
const CENTRED: (&str, &str) = ("text-anchor", "middle");

pub(super) fn drawing(scene: &Scene, placed: &Diagram, caption: &Caption) -> Drawing {
    let notes = [CARD_NOTE].iter().chain(&placed.notes);
    Drawing {
        body: diagram(scene, placed),
        legend: legend(scene, placed, caption),
        notes: notes.map(|note| caption.say(note)).collect(),
        is_map: false,
    }
}

pub(super) fn diagram(scene: &Scene, diagram: &Diagram) -> Block {
    let largest = diagram.arrows.iter().map(|arrow| roughly(arrow.flow.amount)).fold(4.0, f64::max);
    let thickness =
        |arrow: &Arrow| (12.0 + 26.0 * roughly(arrow.flow.amount) / largest).round() / 10.0;
    let layers = [
        group(&DOTTED, diagram.idle_links.iter().map(|line| path(&line.0))),
        group(&SOLID, diagram.trunks.iter().map(|line| path(&line.0))),
        group(
            &[("fill", INK)],
            diagram.arrows.iter().map(|each| arrow(&each.path, thickness(each))),
        ),
        group(&[CENTRED, ("fill", INK)], diagram.cards.iter().map(|&each| card(scene, each))),
        group(
            &[CENTRED, ("font-weight", "bold")],
            diagram.arrows.iter().map(|each| label(scene, each)),
        ),
    ];
    Block { content: group(&[], layers), bounds: diagram.bounds() }
}

fn arrow(course: &Path, thickness: f64) -> Element {
    let (tip, length) = (course.end(), course.length());
    let base = course.shortened_to(length - HEAD_LENGTH).end();
    let barb = (tip - base).unit().quarter_turn() * (3.8 + thickness * 0.6);
    let shaft = path(&course.shortened_to(length - HEAD_LENGTH + 1.0).0);
    let shaft = shaft.set("fill", "none").set("stroke", INK).set("stroke-width", thickness);
    group(&[], [shaft, path(&[tip, base + barb, base - barb])])
}

fn label(scene: &Scene, Arrow { flow, label, .. }: &Arrow) -> Element {
    let (from, to) = (&scene.seats[flow.from].name, &scene.seats[flow.to].name);
    let mut whole = group(&[], [Title::new(format!("{} from {from} to {to}", flow.amount))]);
    whole.append(rectangle(*label).set("rx", 9).set("fill", INK));
    whole.append(
        text(flow.amount.to_string(), label.centre + point(0.0, 4.3), NAME_SIZE).set("fill", PAPER),
    );
    whole
}

fn card(scene: &Scene, Card { seat, area }: Card) -> Element {
    let (number, seat) = (seat.to_string(), &scene.seats[seat]);
    let mut whole = group(
        &[("data-card", &number)],
        [Title::new(format!("{}: {}", seat.name, seat.holdings()))],
    );
    whole.append(outline(area, seat.change()));
    let mut baseline =
        area.centre + point(0.0, 3.0 - NAME_LEADING * seat.name_lines.len() as f64 / 2.0);
    for line in &seat.name_lines {
        whole.append(text(line, baseline, NAME_SIZE));
        baseline.y += NAME_LEADING;
    }
    whole.append(
        text(seat.holdings(), baseline + point(0.0, 2.5), NUMBER_SIZE).set("font-weight", "bold"),
    );
    whole
}

fn outline(area: Rect, change: Ordering) -> Rectangle {
    let round = (area.size.y / 2.0).min(15.0);
    let (fill, stroke, thickness, radius) = match change {
        Ordering::Less => ("#fde4c3", "#b45309", 2, 0.0),
        Ordering::Greater => ("#dbeafe", "#1d4ed8", 2, round),
        Ordering::Equal => ("#f6f7f9", FAINT, 1, round / 3.0),
    };
    rectangle(area)
        .set("fill", fill)
        .set("stroke", stroke)
        .set("stroke-width", thickness)
        .set("rx", radius)
}

/// The key to the shapes that the diagram uses.
pub(super) fn legend(scene: &Scene, diagram: &Diagram, caption: &Caption) -> Vec<Key> {
    let line = Path(vec![SAMPLE.times(point(-0.5, 0.0)), SAMPLE.times(point(0.5, 0.0))]);
    let kinds = [
        (Ordering::Less, "gives"),
        (Ordering::Greater, "receives"),
        (Ordering::Equal, "unchanged"),
    ];
    let mut keys: Vec<Key> = kinds
        .into_iter()
        .filter(|&(change, _)| scene.seats.iter().any(|seat| seat.change() == change))
        .map(|(change, name)| {
            Key::new(outline(Rect { size: SAMPLE, ..Rect::default() }, change), SAMPLE.x, name)
        })
        .collect();
    if !diagram.arrows.is_empty() {
        let sample = group(&[("fill", INK)], [arrow(&line, 2.0)]);
        keys.push(Key::new(sample, SAMPLE.x, caption.say("coins sent")));
    }
    if !diagram.idle_links.is_empty() {
        keys.push(Key::new(group(&DOTTED, [path(&line.0)]), SAMPLE.x, "unused link"));
    }
    keys
}
