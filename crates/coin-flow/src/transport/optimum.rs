//! What every engine gives.

/// Coins on their way from a row to a column.
#[derive(Clone, Copy)]
pub(super) struct Shipment<W> {
    pub(super) row: u32,
    pub(super) column: u32,
    pub(super) amount: W,
}

/// A cheapest flow under the nodes' curves, and a price for each node. The nodes are the rows and
/// then the columns, and no column's price is above a row's by more than their cost.
pub(super) struct Optimum<W> {
    pub(super) shipments: Vec<Shipment<W>>,
    pub(super) prices: Vec<W>,
}

impl<W: Into<i128>> Optimum<W> {
    pub(super) fn widened(self) -> Optimum<i128> {
        self.map_amounts(Into::into)
    }

    pub(super) fn map_amounts(self, convert: impl Fn(W) -> i128) -> Optimum<i128> {
        let wide = |Shipment { row, column, amount }: Shipment<W>| Shipment {
            row,
            column,
            amount: convert(amount),
        };
        let prices = self.prices.into_iter().map(Into::into).collect();
        Optimum { shipments: self.shipments.into_iter().map(wide).collect(), prices }
    }
}

pub(super) fn renamed<W>(mut shipments: Vec<Shipment<W>>, names: &[u32]) -> Vec<Shipment<W>> {
    for Shipment { row, column, .. } in &mut shipments {
        (*row, *column) = (names[*row as usize], names[*column as usize]);
    }
    shipments
}
