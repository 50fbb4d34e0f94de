//! Which picture shows one plan, or many that share their seats.

use std::io::{self, Write};

use coin_core::Coordinates;

use super::content::Content;
use super::scope::Scope;
use crate::picture::map::{self, Site, Survey};
use crate::picture::{self, Drawing, Flow, Ground, MAX_SEATS};

pub(super) fn for_page(scope: Scope<'_>) -> Option<Drawing> {
    let Some(solved) = scope.alone else {
        // Made-up places show nothing of a crowd, or where nothing moves.
        let traffic = &scope.content.traffic;
        return of_traffic(
            scope.content,
            !traffic.lanes.is_empty() && traffic.seats.len() <= MAX_SEATS,
        );
    };
    let (plan, caption) = (solved.plan(), scope.caption);
    let survey = solved.coordinates.as_ref().and_then(|given| Survey::of(&plan, given, caption));
    let Some(mut survey) = survey else { return Some(picture::by_shape(&plan, caption)) };
    survey.sites.iter_mut().zip(&*solved.numbers).for_each(|(site, &number)| site.number = number);
    Some(map::drawing(&survey, caption))
}

pub(super) fn write_file(out: &mut dyn Write, content: &Content) -> io::Result<()> {
    let (caption, sums) = (&content.caption, &content.sums);
    let only = content.solved().next().filter(|_| content.cases.len() == 1);
    let drawing = match only {
        Some(it) => Some(picture::for_file(&it.plan(), it.coordinates.as_deref(), caption)),
        None => of_traffic(content, true),
    };
    let fault = "a picture shows one plan, or plans that share their seats";
    let drawing = drawing.ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, fault))?;
    let mut headline = caption.headline(&sums.totals, sums.cost, content.is_maximizing());
    if content.solved().count() < content.cases.len() {
        headline += " Cases with no plan are left out.";
    }
    drawing.write(out, caption.title(), &headline)
}

fn of_traffic(content: &Content, may_make_up_places: bool) -> Option<Drawing> {
    let traffic = content.has_traffic().then_some(&content.traffic)?;
    let seats = traffic.seats.len();
    let points: Option<Vec<_>> = traffic.seats.iter().map(|seat| seat.point).collect();
    let place = if traffic.is_geographic { Coordinates::geographic } else { Coordinates::planar };
    let ground = points.and_then(|points| Ground::of(&place(points), seats)).or_else(|| {
        may_make_up_places.then(|| picture::made_up_ground(seats, traffic.lanes.keys().copied()))
    })?;
    let sites = traffic.seats.iter().enumerate().map(|(number, seat)| Site {
        name: content.caption.labelled(&seat.name, seat.is_unnamed),
        number,
        holdings: None,
        gives: seat.lost,
        receives: seat.gained,
        short: seat.short,
    });
    let flows =
        traffic.lanes.iter().map(|(&[from, to], lane)| Flow { from, to, amount: lane.amount });
    let survey =
        Survey { ground, sites: sites.collect(), flows: flows.collect(), links: Vec::new() };
    Some(map::drawing(&survey, &content.caption))
}
