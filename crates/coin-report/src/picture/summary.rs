//! The picture of a plan too large to draw: charts along the seats, and the largest transfers.
//! It takes linear time and no memory per seat.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use coin_core::Plan;
use svg::Node;
use svg::node::element::Element;

use super::canvas::{Block, FAINT, INK, SOFT_INK, group, path, rectangle, text};
use super::diagram::Diagram;
use super::geometry::{Rect, point};
use super::lettering::width;
use super::page::Page;
use super::scene::{Flow, NAME_SIZE, Scene, Seat};
use super::{Caption, Drawing, layout, paint};

const MAX_BARS: usize = 120;
const CHART_WIDTH: f64 = 720.0;
const CHART_HEIGHT: f64 = 110.0;
const LARGEST_SHOWN: usize = 10;

pub(super) fn drawing(plan: &Plan<'_>, caption: &Caption) -> Drawing {
    let (mut page, mut legend) = (Page::default(), Vec::new());
    let instance = plan.instance();
    let seats = instance.seat_count();
    let before = bars(seats, instance.holdings().iter().copied());
    let after = bars(seats, plan.final_holdings());
    let all = || before.iter().chain(&after);
    let (least, most) = (all().map(|bar| bar.least).min(), all().map(|bar| bar.most).max());
    let range = [least.unwrap_or(0), most.unwrap_or(0)];
    let notes = [
        "Too large to draw seat by seat, so each bar stands for a run of seats.",
        "It spans their holdings from least to greatest, and the dark mark is their mean.",
    ];
    for (heading, bars) in [("Holdings before", &before), ("Holdings after", &after)] {
        page.heading(heading);
        page.add(14.0, chart(bars, range, seats), false);
    }
    let flows = largest_flows(plan);
    if !flows.is_empty() {
        let (scene, flows) = excerpt(plan, &flows);
        let halves = flows.chunks(LARGEST_SHOWN / 2).map(|half| layout::pairs(&scene, half));
        let diagram = Diagram::side_by_side(halves);
        page.heading("The largest transfers");
        page.note("Each seat shows its holding before → after.");
        page.add(14.0, paint::diagram(&scene, &diagram), false);
        legend = paint::legend(&scene, &diagram, caption);
    }
    Drawing {
        body: page.into_block(),
        legend,
        notes: notes.map(String::from).into(),
        is_map: false,
    }
}

#[derive(Clone, Copy)]
struct Bar {
    least: i64,
    most: i64,
    total: i128,
    seats: usize,
}

fn bars(seats: usize, mut holdings: impl Iterator<Item = i64>) -> Vec<Bar> {
    let count = seats.min(MAX_BARS) as u64;
    let start = |bar: u64| (bar * seats as u64 / count) as usize;
    let bar = |index| {
        let seats = start(index + 1) - start(index);
        let empty = Bar { least: i64::MAX, most: i64::MIN, total: 0, seats };
        holdings.by_ref().take(seats).fold(empty, |bar, held| Bar {
            least: bar.least.min(held),
            most: bar.most.max(held),
            total: bar.total + i128::from(held),
            seats,
        })
    };
    (0..count).map(bar).collect()
}

fn chart(bars: &[Bar], [low, high]: [i64; 2], seats: usize) -> Block {
    // Heights count from `low` in whole numbers: floats cannot tell huge holdings apart.
    let height = |coins: i64| (i128::from(coins) - i128::from(low)) as f64;
    let y = |above_low: f64| CHART_HEIGHT * (1.0 - above_low / height(high).max(1.0));
    let step = CHART_WIDTH / bars.len() as f64;
    let mark = |index: usize, top: f64, bottom: f64| {
        let left = index as f64 * step;
        rectangle(Rect::around([
            point(left + 0.5, y(top) - 1.0),
            point(left + step - 0.5, y(bottom) + 1.0),
        ]))
    };
    let mut content = Element::new("g");
    let zero_has_room = (NAME_SIZE..CHART_HEIGHT - NAME_SIZE).contains(&y(height(0)));
    for level in [low, high].into_iter().chain(zero_has_room.then_some(0)) {
        let y = y(height(level));
        content.append(path(&[point(-4.0, y), point(CHART_WIDTH, y)]).set("stroke", FAINT));
        content.append(
            text(level.to_string(), point(-8.0, y + 4.0), NAME_SIZE).set("text-anchor", "end"),
        );
    }
    let spans = bars
        .iter()
        .enumerate()
        .map(|(index, bar)| mark(index, height(bar.most), height(bar.least)));
    let means = bars
        .iter()
        .map(|bar| (bar.total - i128::from(low) * bar.seats as i128) as f64 / bar.seats as f64)
        .enumerate();
    content.append(group(&[("fill", "#b6cdf5")], spans));
    content.append(group(&[("fill", INK)], means.map(|(index, mean)| mark(index, mean, mean))));
    let below = CHART_HEIGHT + 18.0;
    for (quarter, anchor) in (0..).zip(["start", "middle", "middle", "middle", "end"]) {
        let seat = (seats as u64 * quarter / 4).max(1);
        let at = point(CHART_WIDTH * quarter as f64 / 4.0, below);
        content.append(text(format!("seat {seat}"), at, NAME_SIZE).set("text-anchor", anchor));
    }
    content.assign("fill", SOFT_INK);
    let scale_width = width(&low.to_string(), NAME_SIZE).max(width(&high.to_string(), NAME_SIZE));
    Block {
        content,
        bounds: Rect::around([point(-8.0 - scale_width, -6.0), point(CHART_WIDTH, below)]),
    }
}

/// Largest first, and among equals in the order of the links.
fn largest_flows(plan: &Plan<'_>) -> Vec<Flow> {
    let mut largest: Vec<Flow> = Vec::new();
    for flow in Flow::all(plan) {
        if largest.get(LARGEST_SHOWN - 1).is_none_or(|last| flow.amount > last.amount) {
            largest.push(flow);
            largest.sort_by_key(|flow| Reverse(flow.amount));
            largest.truncate(LARGEST_SHOWN);
        }
    }
    largest
}

/// A scene of just these flows and their seats, and the flows with the seats' new numbers.
fn excerpt(plan: &Plan<'_>, flows: &[Flow]) -> (Scene, Vec<Flow>) {
    let involved: BTreeSet<usize> = flows.iter().flat_map(|flow| [flow.from, flow.to]).collect();
    let finals = plan.final_holdings().enumerate().filter(|(seat, _)| involved.contains(seat));
    let seats = finals.map(|(seat, after)| Seat::new(plan.instance(), seat, after)).collect();
    let number = |seat| involved.range(..seat).count();
    let renumbered =
        flows.iter().map(|flow| Flow { from: number(flow.from), to: number(flow.to), ..*flow });
    let scene = Scene::new(seats, [], renumbered);
    // Parallel links have been merged.
    let mut flows: Vec<Flow> = scene.flows.values().copied().collect();
    flows.sort_by_key(|flow| Reverse(flow.amount));
    (scene, flows)
}
