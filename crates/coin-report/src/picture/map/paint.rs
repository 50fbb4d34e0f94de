//! Turns a map's marks into shapes. Classes and `data-` attributes are for the report's script.

use svg::Node;
use svg::node::element::{Circle, Element, Path as PathElement, Title};

use super::labels::{FEW, Label, labels};
use super::marks::{Arrow, Dot, Marks};
use super::{Site, Survey};
use crate::picture::canvas::{Block, INK, PAPER, SOFT_INK, group, path, rectangle, rounded, text};
use crate::picture::drawing::{Key, SAMPLE};
use crate::picture::geometry::{Point, Rect, point};
use crate::picture::lettering::{clean, width};
use crate::picture::projection::Ground;
use crate::picture::scene::{Flow, NAME_SIZE};
use crate::picture::{Caption, Drawing, grouped};

const GROUND: &str = "#f7f8fa";
/// Fills and rims. Light orange and deep blue differ for any colour vision, and in grey.
const GIVES: [&str; 2] = ["#f9b95c", "#b45309"];
const RECEIVES: [&str; 2] = ["#3f83d6", "#17479e"];
const UNCHANGED: [&str; 2] = [PAPER, "#7b8694"];
/// A colour of its own, so that the line to a label is not taken for an arrow.
const LEADER: &str = "#0f766e";
const SHORT: &str = "#9d174d";
const ARROWS: [(&str, &str); 3] = [("class", "arrows"), ("fill", INK), ("fill-opacity", "0.78")];
const LINKS: [(&str, &str); 3] = [("class", "links"), ("fill", "none"), ("stroke", "#d5dae1")];
const HALO: [(&str, &str); 4] = [
    ("stroke", GROUND),
    ("stroke-width", "3.5"),
    ("stroke-linejoin", "round"),
    ("paint-order", "stroke"),
];

pub(super) fn drawing(survey: &Survey, marks: &Marks, caption: &Caption) -> Drawing {
    let frame = Rect::around([Point::default(), marks.size]);
    let bar = scale_bar(&survey.ground, marks.scale, 160.0);
    let corner = point(16.0, marks.size.y - 14.0 - bar.bounds.size.y);
    let amounts = amounts(marks);
    let mut taken = vec![Rect::around([corner, corner + bar.bounds.size]).grown(4.0)];
    taken.extend(amounts.iter().map(|(area, _)| *area));

    let ground = rectangle(frame).set("class", "ground").set("rx", 8).set("fill", GROUND);
    let mut content = group(&[("class", "marks")], [ground]);
    content.assign("data-scale", marks.scale);
    content.assign("data-geographic", survey.ground.is_geographic);
    content.append(group(&LINKS, [idle_links(marks)]));
    content.append(group(&[("class", "dots")], marks.dots.iter().map(|it| dot(survey, it))));
    // Above the dots, so that an arrow which passes one is seen to go on.
    let mut arrows = group(&ARROWS, marks.arrows.iter().map(|it| arrow(survey, marks, it)));
    arrows.assign("fill-opacity", marks.arrow_opacity());
    content.append(arrows);
    let labels = labels(survey, marks, &taken);
    let mut notes = group(&[("class", "notes"), ("fill", INK)], labels.iter().map(label));
    amounts.into_iter().for_each(|(_, amount)| notes.append(amount));
    notes.append(bar.at(corner));
    content.append(notes);

    let (legend, notes) = (legend(survey, marks, caption), remarks(survey, marks));
    Drawing { body: Block { content, bounds: frame }, legend, notes, is_map: true }
}

fn circle([fill, rim]: [&str; 2], radius: f64) -> Circle {
    Circle::new().set("r", rounded(radius)).set("fill", fill).set("stroke", rim)
}

fn colours(site: &Site) -> [&'static str; 2] {
    [GIVES, UNCHANGED, RECEIVES][(site.change().signum() + 1) as usize]
}

fn dot(survey: &Survey, dot: &Dot) -> Circle {
    let site = &survey.sites[dot.seat];
    // Finer than the other shapes, because the report zooms in on these places.
    let [x, y] = [dot.centre.x, dot.centre.y].map(|value| (value * 1e4).round() / 1e4);
    let mut shape = circle(colours(site), dot.radius).set("cx", x).set("cy", y);
    let mut words =
        format!("{}: {} → {}", clean(&site.name), grouped(site.before), grouped(site.after));
    if site.short > 0 {
        words += &format!(", {} short", grouped(site.short));
        shape = shape
            .set("stroke", SHORT)
            .set("stroke-width", (dot.radius / 3.0).clamp(1.6, 3.5).round());
    }
    shape.add(Title::new(words))
}

fn outline(arrow: &Arrow, dots: &[Dot]) -> PathElement {
    let [a, b, c, d, e, f, g, h, i] =
        arrow.outline(dots).map(|p| format!("{},{}", rounded(p.x), rounded(p.y)));
    PathElement::new().set("d", format!("M{a}Q{b} {c}L{d} {e} {f} {g}Q{h} {i}Z"))
}

fn arrow(survey: &Survey, marks: &Marks, arrow: &Arrow) -> PathElement {
    let Flow { from, to, amount } = arrow.flow;
    let name = |dot: usize| clean(&survey.sites[marks.dots[dot].seat].name);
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

/// A round length of at most `longest` pixels, at `scale` pixels to a unit of the ground.
pub(in crate::picture) fn scale_bar(ground: &Ground, scale: f64, longest: f64) -> Block {
    let power = (longest / scale).log10().floor() as i32;
    let round = |digit: u32| format!("{digit}e{power}").parse::<f64>().unwrap_or(1.0);
    let length = [5, 2].map(round).into_iter().find(|it| it * scale <= longest).unwrap_or(round(1));
    let words = match (ground.is_geographic, power) {
        (_, ..-6 | 12..) => format!("{length:e}"),
        (true, 3..) => format!("{} km", grouped(length / 1000.0)),
        (true, _) => format!("{length} m"),
        (false, _) => grouped(length),
    };
    let end = length * scale;
    let line = path(&[point(0.0, 2.0), point(0.0, 8.0), point(end, 8.0), point(end, 2.0)]);
    let mut content = group(&[], [line.set("fill", "none").set("stroke", SOFT_INK)]);
    let far = point(end + 6.0 + width(&words, NAME_SIZE), 12.0);
    content.append(text(words, point(end + 6.0, 10.0), NAME_SIZE).set("fill", SOFT_INK));
    Block { content, bounds: Rect::around([Point::default(), far]) }
}

fn legend(survey: &Survey, marks: &Marks, caption: &Caption) -> Vec<Key> {
    let sites = || marks.dots.iter().map(|dot| &survey.sites[dot.seat]);
    let most = |sign: i128| sites().map(|site| site.change() * sign).max().filter(|&it| it > 0);
    let mut keys = Vec::new();
    for (sign, colours, verb) in [(-1, GIVES, "gives"), (1, RECEIVES, "receives")] {
        let meaning = most(sign).map(|most| format!("{verb} (up to {})", grouped(most)));
        keys.extend(meaning.map(|meaning| Key::new(circle(colours, 6.0), 13.0, meaning)));
    }
    if sites().any(|site| site.change() == 0) {
        keys.push(Key::new(circle(UNCHANGED, 3.0), 7.0, "unchanged"));
    }
    if sites().any(|site| site.short > 0) {
        let ring = circle([PAPER, SHORT], 5.0).set("stroke-width", 2.5);
        keys.push(Key::new(ring, 13.0, "stays short"));
    }
    let ends = [-0.5, 0.5].map(|x| SAMPLE.times(point(x, 0.0)));
    if let Some(widest) = marks.arrows.first() {
        let sample = Arrow { flow: Flow { from: 0, to: 1, amount: 0 }, width: 3.5, bend: 0.0 };
        let dots = ends.map(|centre| Dot { seat: 0, centre, radius: 0.0 });
        let meaning = format!("{} sent (up to {})", caption.unit(), grouped(widest.flow.amount));
        keys.push(Key::new(group(&ARROWS[1..], [outline(&sample, &dots)]), SAMPLE.x, meaning));
    }
    if !marks.idle_links.is_empty() {
        keys.push(Key::new(group(&LINKS[1..], [path(&ends)]), SAMPLE.x, "unused link"));
    }
    keys
}

fn remarks(survey: &Survey, marks: &Marks) -> Vec<String> {
    let mut notes =
        vec!["A dot's area shows its change, and an arrow's width its amount.".to_owned()];
    let shown = [
        (marks.dots.len(), survey.sites.len(), "seats"),
        (marks.arrows.len(), survey.flows.len(), "arrows"),
    ];
    for (shown, all, noun) in shown.into_iter().filter(|(shown, all, _)| shown < all) {
        notes.push(format!(
            "Of {} {noun}, the {} that move most are drawn.",
            grouped(all),
            grouped(shown)
        ));
    }
    notes.extend(survey.ground.true_latitude.map(|latitude| {
        let side = if latitude < 0.0 { 'S' } else { 'N' };
        format!("From east to west, the scale is true at {:.0}° {side}.", latitude.abs())
    }));
    notes
}
