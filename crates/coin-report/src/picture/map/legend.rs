//! What stands below a map.

use coin_core::Decimal;

use super::marks::{Arrow, Dot, Marks};
use super::survey::{Site, Survey};
use super::symbols::{
    ARROWS, GIVES, LINKS, RECEIVES, SHORT, UNCHANGED, circle, outline, split_circle,
};
use crate::caption::Caption;
use crate::numbers::{grouped, is_positive};
use crate::picture::canvas::{PAPER, group, path};
use crate::picture::drawing::{Key, SAMPLE};
use crate::picture::geometry::point;
use crate::picture::projection::Unit;
use crate::picture::scene::Flow;

pub(super) fn keys(survey: &Survey, marks: &Marks, caption: &Caption) -> Vec<Key> {
    let sites = || marks.dots.iter().map(|dot| &survey.sites[dot.seat]);
    let most = |side: fn(&Site) -> Decimal| sites().map(side).max().filter(|&it| is_positive(it));
    let mut keys = Vec::new();
    for (most, colours, verb) in
        [(most(|it| it.gives), GIVES, "gives"), (most(|it| it.receives), RECEIVES, "receives")]
    {
        let meaning = most.map(|most| format!("{verb} (up to {})", grouped(most)));
        keys.extend(meaning.map(|meaning| Key::new(circle(colours, 6.0), 13.0, meaning)));
    }
    if most(|it| it.gives.min(it.receives)).is_some() {
        keys.push(Key::new(split_circle(0.5, 6.0), 13.0, "does both"));
    }
    if sites().any(|site| site.turnover() == 0.0) {
        keys.push(Key::new(circle(UNCHANGED, 3.0), 7.0, "unchanged"));
    }
    if most(|it| it.short).is_some() {
        let ring = circle([PAPER, SHORT], 5.0).set("stroke-width", 2.5);
        keys.push(Key::new(ring, 13.0, "stays short"));
    }
    let ends = [-0.5, 0.5].map(|x| SAMPLE.times(point(x, 0.0)));
    if let Some(widest) = marks.arrows.first() {
        let sample = Arrow { flow: Flow { from: 0, to: 1, ..widest.flow }, width: 3.5, bend: 0.0 };
        let dots = ends.map(|centre| Dot { seat: 0, centre, radius: 0.0 });
        let meaning = caption.say(&format!("coins sent (up to {})", grouped(widest.flow.amount)));
        keys.push(Key::new(group(&ARROWS[1..], [outline(&sample, &dots)]), SAMPLE.x, meaning));
    }
    if !marks.idle_links.is_empty() {
        keys.push(Key::new(group(&LINKS[1..], [path(&ends)]), SAMPLE.x, "unused link"));
    }
    keys
}

pub(super) fn notes(survey: &Survey, marks: &Marks, caption: &Caption) -> Vec<String> {
    let is_one_product = survey.sites.iter().all(|site| site.holdings.is_some());
    let area = if is_one_product { "its change" } else { "all that it gives and receives" };
    let mut notes = vec![format!("A dot's area shows {area}, and an arrow's width its amount.")];
    if survey.ground.unit == Unit::Links {
        notes.push(
            "It is not to scale: seats that deal with each other lie close together.".to_owned(),
        );
    }
    let shown = [
        (marks.dots.len(), survey.sites.len(), "seats"),
        (marks.arrows.len(), survey.flows.len(), "arrows"),
    ];
    for (shown, all, noun) in shown.into_iter().filter(|(shown, all, _)| shown < all) {
        let (shown, all) = (grouped(shown), grouped(all));
        notes.push(format!("Of {all} {noun}, the {shown} that move most are drawn."));
    }
    notes.extend(survey.ground.true_latitude.map(|latitude| {
        let side = if latitude < 0.0 { 'S' } else { 'N' };
        format!("From east to west, the scale is true at {:.0}° {side}.", latitude.abs())
    }));
    notes.iter().map(|note| caption.say(note)).collect()
}
