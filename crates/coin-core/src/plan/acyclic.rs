//! Turning net flows into an order in which every seat receives before it sends.
//!
//! Such an order never overdraws: a seat that has received everything holds its final holding plus
//! all that it has still to send. It exists once the flow has no cycle. Costs are never negative,
//! so dropping a cycle never costs more, and in a cheapest plan it leaves the prices valid.

use super::outgoing::Outgoing;
use crate::{Topology, Transfer};

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    OnPath,
    Finished,
}

/// Cancels every cycle in `flows`, and returns the links still in use in a legal order.
pub(super) fn cancel_cycles_and_sort(topology: &Topology, flows: &mut [i64]) -> Vec<u32> {
    let seats = topology.seat_count();
    let sender = |link: usize, flow: i64| topology.link_ends(link)[usize::from(flow < 0)];
    let receiver = |link: usize, flow: i64| topology.link_ends(link)[usize::from(flow > 0)];
    let queues = |flows: &[i64]| {
        Outgoing::new(seats, flows.len(), |link| {
            (flows[link] != 0).then(|| sender(link, flows[link]))
        })
    };

    let mut outgoing = queues(flows);
    let mut marks = vec![Mark::Unseen; seats];
    let mut finished: Vec<u32> = Vec::with_capacity(seats);
    // The seats that lead to the current one, each with the link that it was left by.
    let mut path: Vec<(u32, u32)> = Vec::new();
    for root in (0..seats).rev() {
        let mut seat = root;
        while marks[root] != Mark::Finished {
            marks[seat] = Mark::OnPath;
            let open = |link: usize| {
                flows[link] != 0 && marks[receiver(link, flows[link])] != Mark::Finished
            };
            let Some(link) = outgoing.first(seat, open) else {
                marks[seat] = Mark::Finished;
                finished.push(seat as u32);
                seat = path.pop().map_or(root, |(previous, _)| previous as usize);
                continue;
            };
            path.push((seat as u32, link as u32));
            seat = receiver(link, flows[link]);
            if marks[seat] == Mark::OnPath {
                let start =
                    path.iter().rposition(|&(on_path, _)| on_path == seat as u32).unwrap_or(0);
                cancel(&path[start..], flows);
                path.drain(start..).for_each(|(left, _)| marks[left as usize] = Mark::Unseen);
            }
        }
    }

    drop((outgoing, marks, path));
    let mut outgoing = queues(flows);
    let mut order = Vec::with_capacity(flows.iter().filter(|&&flow| flow != 0).count());
    for &seat in finished.iter().rev() {
        while let Some(link) = outgoing.first(seat as usize, |l| order.last() != Some(&(l as u32)))
        {
            order.push(link as u32);
        }
    }
    order
}

/// Reorders `shipments`, which are sorted by sender, so that each seat receives before it sends.
/// Those on a cycle or beyond one come last.
pub(super) fn sort_shipments(seats: usize, shipments: &mut [Transfer]) {
    let mut awaited = vec![0_usize; seats];
    shipments.iter().for_each(|shipment| awaited[shipment.to()] += 1);
    let mut ready: Vec<usize> = (0..seats).rev().filter(|&seat| awaited[seat] == 0).collect();
    let (mut turns, mut turn) = (vec![usize::MAX; seats], 0);
    while let Some(seat) = ready.pop() {
        (turns[seat], turn) = (turn, turn + 1);
        let first = shipments.partition_point(|shipment| shipment.from() < seat);
        for shipment in shipments[first..].iter().take_while(|shipment| shipment.from() == seat) {
            awaited[shipment.to()] -= 1;
            ready.extend((awaited[shipment.to()] == 0).then_some(shipment.to()));
        }
    }
    shipments.sort_by_key(|shipment| turns[shipment.from()]);
}

fn cancel(cycle: &[(u32, u32)], flows: &mut [i64]) {
    let links = cycle.iter().map(|&(_, link)| link as usize);
    let least = links.clone().map(|link| flows[link].unsigned_abs()).min().unwrap_or(0);
    for link in links {
        // Moves towards 0 and never past it, so nothing wraps.
        flows[link] = match flows[link] {
            flow @ 1.. => flow.wrapping_sub_unsigned(least),
            flow => flow.wrapping_add_unsigned(least),
        };
    }
}
