//! Senders on the left, receivers on the right, a row for each flow. No arrows cross, because a
//! card stretches over the rows that it has in common, or else appears again.

use crate::picture::diagram::{CARD_GAP, Card, Diagram};
use crate::picture::geometry::{Path, Rect, point};
use crate::picture::scene::{Flow, Scene};

pub(in crate::picture) fn pairs(scene: &Scene, flows: &[Flow]) -> Diagram {
    let (mut diagram, step) = (Diagram::default(), scene.card.y + CARD_GAP);
    let right = scene.pitch.x + 24.0;
    let mut column = |x: f64, seats: Vec<usize>| {
        let mut card_of_row: Vec<Card> = Vec::new();
        for run in seats.chunk_by(|a, b| a == b) {
            let stretch = (run.len() - 1) as f64 * step;
            let centre = point(x, card_of_row.len() as f64 * step + stretch / 2.0);
            let card = Card {
                seat: run[0],
                area: Rect { centre, size: scene.card + point(0.0, stretch) },
            };
            diagram.cards.push(card);
            card_of_row.extend(run.iter().map(|_| card));
        }
        card_of_row
    };
    let senders = column(0.0, flows.iter().map(|flow| flow.from).collect());
    let receivers = column(right, flows.iter().map(|flow| flow.to).collect());
    for (row, (from, to)) in senders.into_iter().zip(receivers).enumerate() {
        let y = row as f64 * step;
        diagram.join_along(scene, from, to, Path(vec![point(0.0, y), point(right, y)]));
    }
    diagram
}

/// The flows by sender, in an order that lets neighbouring rows share a receiver where they can.
pub(super) fn chained(scene: &Scene) -> Vec<Flow> {
    let mut waiting: Vec<Flow> = scene.flows.values().copied().collect();
    waiting.sort_by_key(|flow| (flow.from, flow.to));
    let mut rows: Vec<Flow> = Vec::new();
    while let Some(&first) = waiting.first() {
        let receiver = rows.last().map(|flow| flow.to);
        let is_shared =
            |flow: &&Flow| waiting.iter().any(|it| it.to == flow.to && it.from != flow.from);
        // A chain is longest if it starts at a sender that shares at most one receiver.
        let mut senders = waiting.chunk_by(|a, b| a.from == b.from);
        let end = || senders.find(|sent| sent.iter().filter(is_shared).count() <= 1)?.first();
        let next = waiting
            .iter()
            .find(|flow| Some(flow.to) == receiver)
            .or_else(end)
            .unwrap_or(&first)
            .from;
        let mut sent: Vec<Flow> = waiting.extract_if(.., |flow| flow.from == next).collect();
        let is_shared = |flow: &Flow| waiting.iter().any(|other| other.to == flow.to);
        sent.sort_by_cached_key(|flow| (Some(flow.to) != receiver, is_shared(flow)));
        rows.append(&mut sent);
    }
    rows
}
