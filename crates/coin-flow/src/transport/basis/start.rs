//! The first tree, from a plan or from nothing.

use super::{Basis, Room};
use crate::simplex::{Paths, Word};
use crate::transport::curve::Curve;
use crate::transport::optimum::Shipment;
use crate::transport::prices::Prices;

impl<'a, W: Word, P: Prices<W>> Basis<'a, W, P> {
    /// The tree of a forest of `shipments`. Each component has exactly one node whose volume is not
    /// at a corner above zero, and hangs from the root by it.
    pub(in crate::transport) fn new(
        rows: usize,
        curves: &'a [Curve<W>],
        shipments: &[Shipment<W>],
        cost: impl Fn(u32, u32) -> W,
    ) -> Self {
        let root = curves.len();
        let mut volumes = vec![W::ZERO; root];
        // For each node, how many shipments are left at it, and the exclusive or of their indices.
        let mut left = vec![(0_u32, 0_u32); root];
        for (index, shipment) in (0..).zip(shipments) {
            for node in [shipment.row as usize, shipment.column as usize] {
                volumes[node] += shipment.amount;
                left[node] = (left[node].0 + 1, left[node].1 ^ index);
            }
        }

        // At first each price counts from the parent's.
        let (mut prices, mut parents) = (vec![W::ZERO; root + 1], vec![root as u32; root + 1]);
        let mut rooms = vec![Room { up: W::ZERO, down: W::ZERO }; root];
        let (mut content, mut tops) = (vec![[W::MIN, W::MAX]; root], Vec::new());
        for (node, (curve, volume)) in curves.iter().zip(&mut volumes).enumerate() {
            if *volume > W::ZERO && curve.corners.contains(volume) {
                content[node] = curve.prices_at(*volume, node < rows);
                continue;
            }
            let piece = curve.above(*volume);
            rooms[node] = Room::to_root(node < rows, *volume, piece);
            prices[node] = if node < rows { piece.slope } else { -piece.slope };
            (*volume, left[node].0) = (piece.high, u32::MAX);
            tops.push(node as u32);
        }

        let mut upward: Vec<u32> = (0..root as u32).filter(|&n| left[n as usize].0 == 1).collect();
        for place in 0..shipments.len() {
            let node = upward[place] as usize;
            let index = left[node].1;
            let Shipment { row, column, amount } = shipments[index as usize];
            let (parent, cost) = ((row ^ column) as usize ^ node, cost(row, column));
            let room = Room { up: W::ENDLESS, down: amount };
            (rooms[node], prices[node]) =
                if node < rows { (room, -cost) } else { (room.turned(), cost) };
            parents[node] = parent as u32;
            left[parent] = (left[parent].0 - 1, left[parent].1 ^ index);
            upward.extend((left[parent].0 == 1).then_some(parent as u32));
        }
        upward.append(&mut tops);

        let mut sizes = vec![1; root + 1];
        upward
            .iter()
            .for_each(|&node| sizes[parents[node as usize] as usize] += sizes[node as usize]);
        let (mut preorder, mut cursors) = (vec![root as u32; root + 1], vec![1; root + 1]);
        for &node in upward.iter().rev() {
            let (node, parent) = (node as usize, parents[node as usize] as usize);
            prices[node] = prices[node] + prices[parent];
            preorder[cursors[parent] as usize] = node as u32;
            cursors[node] = cursors[parent] + 1;
            cursors[parent] += sizes[node];
        }
        let (prices, paths) = (P::new(&preorder, &parents, prices), Paths::new(parents));
        Self { rows: rows as u32, curves, volumes, content, prices, paths, rooms }
    }
}
