//! With relays, how much of a product can pass each seat.

use super::node::Node;

/// Sums over the seats that can reach each seat, and over those that it can reach.
pub(super) struct Reach {
    /// What could be sent from upstream, and what is better sent from there.
    above: Vec<[i64; 2]>,
    /// What could be received downstream, and what is wanted there.
    below: Vec<[i64; 2]>,
}

impl Reach {
    /// `urges` are the packs that each seat gains by sending, and by receiving.
    pub(super) fn new(
        nodes: &[Node],
        urges: &[[i64; 2]],
        lanes: &[[usize; 2]],
        packs: i64,
    ) -> Self {
        let seats = || nodes.iter().zip(urges);
        let above = seats().map(|(node, urge)| [node.range[1].max(0), urge[0]]);
        let below = seats().map(|(node, urge)| [(-node.range[0]).max(0), urge[1]]);
        let turned = lanes.iter().map(|&[from, to]| [to, from]);
        Self {
            above: gather(above.collect(), lanes.to_vec(), packs),
            below: gather(below.collect(), turned.collect(), packs),
        }
    }

    /// The most packs that some cheapest plan sends between two seats. A pack only travels from a
    /// seat that gains by sending it, or to one that gains by receiving it.
    pub(super) fn upper(&self, [from, to]: [usize; 2]) -> i64 {
        let ([sendable, unwanted], [receivable, wanted]) = (self.above[from], self.below[to]);
        sendable.min(receivable).min(unwanted + wanted)
    }
}

/// Adds each seat's values to all that it leads to, up to their totals and `most`. A seat on or
/// behind a cycle just gets the totals.
fn gather(mut values: Vec<[i64; 2]>, mut lanes: Vec<[usize; 2]>, most: i64) -> Vec<[i64; 2]> {
    let totals = [0, 1].map(|side| values.iter().fold(0, |sum, it| (sum + it[side]).min(most)));
    let mut awaited = vec![0_usize; values.len()];
    lanes.sort_unstable();
    lanes.iter().for_each(|&[_, to]| awaited[to] += 1);
    let mut ready: Vec<usize> = (0..values.len()).filter(|&seat| awaited[seat] == 0).collect();
    while let Some(seat) = ready.pop() {
        let first = lanes.partition_point(|lane| lane[0] < seat);
        for &[_, to] in lanes[first..].iter().take_while(|lane| lane[0] == seat) {
            values[to] =
                [0, 1].map(|side| (values[to][side] + values[seat][side]).min(totals[side]));
            awaited[to] -= 1;
            ready.extend((awaited[to] == 0).then_some(to));
        }
    }
    values
        .iter()
        .zip(awaited)
        .map(|(&own, awaited)| if awaited > 0 { totals } else { own })
        .collect()
}
