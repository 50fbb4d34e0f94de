//! The picture of a plan too large to draw: charts along the seats, and the largest transfers.
//! It takes linear time and no memory per seat.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use coin_core::{Plan, Transfer};

use super::chart::{Chart, bars};
use super::diagram::Diagram;
use super::drawing::Drawing;
use super::page::Page;
use super::scene::{Flow, Scene, Seat};
use super::{layout, paint};
use crate::caption::Caption;

const LARGEST_SHOWN: usize = 10;

pub(super) fn drawing(plan: &Plan<'_>, caption: &Caption) -> Drawing {
    let (mut page, mut legend) = (Page::default(), Vec::new());
    let instance = plan.instance();
    let before = bars(instance.seat_count(), instance.holdings().iter().map(|&it| it.into()));
    let after = bars(instance.seat_count(), plan.final_holdings().map(i128::from));
    let chart = Chart::new(instance, caption, before.iter().chain(&after), None);
    let notes = [
        "The seats are too many to draw, so each bar stands for a run of them.",
        "It spans their holdings from least to greatest, and the dark mark is their mean.",
    ];
    for (heading, bars) in [("Holdings before", &before), ("Holdings after", &after)] {
        page.heading(heading);
        page.add(6.0, chart.of(bars), false);
    }
    let transfers = largest_transfers(plan);
    if !transfers.is_empty() {
        let scene = excerpt(plan, &transfers, caption);
        let mut flows: Vec<Flow> = scene.flows.values().copied().collect();
        flows.sort_by_key(|flow| Reverse(flow.amount));
        let halves = flows.chunks(LARGEST_SHOWN / 2).map(|half| layout::pairs(&scene, half));
        let diagram = Diagram::side_by_side(halves);
        page.heading("The largest transfers");
        page.note(&caption.say(paint::CARD_NOTE));
        page.add(14.0, paint::diagram(&scene, &diagram), false);
        legend = paint::legend(&scene, &diagram, caption);
    }
    let notes = notes.map(|note| caption.say(note)).into();
    Drawing { body: page.into_block(), legend, notes, is_map: false }
}

/// Largest first, and among equals in the order of the links.
fn largest_transfers(plan: &Plan<'_>) -> Vec<Transfer> {
    let mut largest: Vec<Transfer> = Vec::new();
    for transfer in plan.net_transfers() {
        if largest.get(LARGEST_SHOWN - 1).is_none_or(|last| transfer.amount() > last.amount()) {
            largest.push(transfer);
            largest.sort_by_key(|transfer| Reverse(transfer.amount()));
            largest.truncate(LARGEST_SHOWN);
        }
    }
    largest
}

/// A scene of just these transfers and their seats.
fn excerpt(plan: &Plan<'_>, transfers: &[Transfer], caption: &Caption) -> Scene {
    let instance = plan.instance();
    let involved: BTreeSet<usize> = transfers.iter().flat_map(|it| [it.from(), it.to()]).collect();
    let finals = plan.final_holdings().enumerate().filter(|(seat, _)| involved.contains(seat));
    let seats = finals.map(|(seat, after)| Seat::new(instance, seat, after, caption)).collect();
    let number = |seat| involved.range(..seat).count();
    let renumbered =
        transfers.iter().map(|it| Transfer::new(number(it.from()), number(it.to()), it.amount()));
    Scene::new(instance, seats, [], renumbered)
}
