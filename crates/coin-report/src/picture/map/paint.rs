//! Turns a map's marks into shapes. Classes and `data-` attributes are for the report's script.

use svg::Node;
use svg::node::element::{Circle, Element, Path as PathElement, Title};

use super::labels::{FEW, Label, labels};
use super::legend;
use super::marks::{Arrow, Dot, Marks};
use super::survey::Survey;
use super::symbols::{
    ARROWS, GIVES, LINKS, RECEIVES, SHORT, UNCHANGED, circle, outline, split_circle, split_fills,
};
use crate::caption::Caption;
use crate::lettering::width;
use crate::numbers::{grouped, is_positive, roughly};
use crate::picture::canvas::{
    Block, INK, NAME_SIZE, PAPER, SOFT_INK, group, path, rectangle, text,
};
use crate::picture::drawing::Drawing;
use crate::picture::geometry::{Point, Rect, point};
use crate::picture::projection::Unit;
use crate::picture::scale_bar::scale_bar;
use crate::picture::scene::Flow;

const GROUND: &str = "#f7f8fa";
/// A colour of its own, so that the line to a label is not taken for an arrow.
const LEADER: &str = "#0f766e";
const HALO: [(&str, &str); 4] = [
    ("stroke", GROUND),
    ("stroke-width", "3.5"),
    ("stroke-linejoin", "round"),
    ("paint-order", "stroke"),
];

pub(crate) fn drawing(survey: &Survey, caption: &Caption) -> Drawing {
    let marks = &Marks::of(survey);
    let frame = Rect::around([Point::default(), marks.size]);
    let bar = scale_bar(&survey.ground, marks.scale, 160.0);
    let corner = point(16.0, marks.size.y - 14.0 - bar.bounds.size.y);
    let amounts = amounts(marks);
    let mut taken = vec![Rect::around([corner, corner + bar.bounds.size]).grown(4.0)];
    taken.extend(amounts.iter().map(|(area, _)| *area));

    let ground = rectangle(frame).set("class", "ground").set("rx", 8).set("fill", GROUND);
    let mut content = group(&[("class", "marks")], [ground]);
    content.assign("data-scale", marks.scale);
    content.assign("data-unit", format!("{:?}", survey.ground.unit));
    if survey.sites.iter().any(|site| is_positive(site.gives.min(site.receives))) {
        content.append(split_fills());
    }
    content.append(group(&LINKS, [idle_links(marks)]));
    content.append(group(&[("class", "dots")], marks.dots.iter().map(|it| dot(survey, it))));
    // Above the dots, so that an arrow which passes one is seen to go on.
    let mut arrows = group(&ARROWS, marks.arrows.iter().map(|it| arrow(survey, marks, it)));
    arrows.assign("fill-opacity", marks.arrow_opacity());
    content.append(arrows);
    let labels = labels(survey, marks, &taken);
    let mut notes = group(&[("class", "notes"), ("fill", INK)], labels.iter().map(label));
    amounts.into_iter().for_each(|(_, amount)| notes.append(amount));
    if survey.ground.unit != Unit::Links {
        notes.append(bar.at(corner));
    }
    content.append(notes);

    let (legend, notes) =
        (legend::keys(survey, marks, caption), legend::notes(survey, marks, caption));
    Drawing { body: Block { content, bounds: frame }, legend, notes, is_map: true }
}

fn dot(survey: &Survey, dot: &Dot) -> Circle {
    let site = &survey.sites[dot.seat];
    // Finer than the other shapes, because the report zooms in on these places.
    let [x, y] = [dot.centre.x, dot.centre.y].map(|value| (value * 1e4).round() / 1e4);
    let shape = match (is_positive(site.gives), is_positive(site.receives)) {
        (true, true) => split_circle(roughly(site.gives) / site.turnover(), dot.radius),
        (true, false) => circle(GIVES, dot.radius),
        (false, true) => circle(RECEIVES, dot.radius),
        (false, false) => circle(UNCHANGED, dot.radius),
    };
    let mut shape = shape.set("cx", x).set("cy", y);
    shape.assign("data-seat", site.number);
    shape.assign("data-change", site.change());
    if is_positive(site.short) {
        shape = shape
            .set("stroke", SHORT)
            .set("stroke-width", (dot.radius / 3.0).clamp(1.6, 3.5).round());
    }
    shape.add(Title::new(format!("{}: {}", site.name, site.story())))
}

fn arrow(survey: &Survey, marks: &Marks, arrow: &Arrow) -> PathElement {
    let Flow { from, to, amount } = arrow.flow;
    let name = |dot: usize| &survey.sites[marks.dots[dot].seat].name;
    outline(arrow, &marks.dots)
        .set("data-arrow", format!("{from} {to} {:.2} {}", arrow.width, arrow.bend))
        .add(Title::new(format!("{} from {} to {}", grouped(amount), name(from), name(to))))
}

fn idle_links(marks: &Marks) -> PathElement {
    let line = |&[a, b]: &[Point; 2]| format!("M{:.2},{:.2} {:.2},{:.2}", a.x, a.y, b.x, b.y);
    PathElement::new().set("d", marks.idle_links.iter().map(line).collect::<String>())
}

/// The numbers on the arrows, if they are few, where there is room.
fn amounts(marks: &Marks) -> Vec<(Rect, Element)> {
    let mut placed: Vec<(Rect, Element)> = Vec::new();
    for arrow in marks.arrows.iter().filter(|_| marks.arrows.len() <= FEW) {
        let amount = grouped(arrow.flow.amount);
        let size = point(width(&amount, NAME_SIZE) + 10.0, 17.0);
        let spots = [0.5, 0.38, 0.62].map(|t| Rect { centre: arrow.at(&marks.dots, t, t), size });
        let is_free = |area: &Rect| {
            marks.dots.iter().all(|dot| !area.grown(dot.radius + 8.0).holds(dot.centre))
                && placed.iter().all(|(other, _)| other.overlap(*area) == 0.0)
        };
        if let Some(area) = spots.into_iter().find(is_free) {
            let pill = rectangle(area).set("rx", 8.5).set("fill", PAPER).set("stroke", SOFT_INK);
            let mut whole = group(&[("text-anchor", "middle")], [pill]);
            whole.append(text(amount, area.centre + point(0.0, 4.2), NAME_SIZE));
            placed.push((area, whole));
        }
    }
    placed
}

fn label(label: &Label) -> Element {
    let anchor = ["end", "middle", "start"][(label.side + 1) as usize];
    let words = text(&label.text, label.anchor + point(0.0, 4.0), NAME_SIZE);
    let words = if label.leader.is_some() { words.set("fill", LEADER) } else { words };
    let mut whole = group(&HALO, [words.set("text-anchor", anchor).set("data-dot", label.dot)]);
    if let Some(leader) = &label.leader {
        whole.append(path(&leader.0).set("stroke", LEADER).set("stroke-width", 1));
    }
    whole
}
