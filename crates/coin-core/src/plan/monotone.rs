//! The routes of a flow on a ring or line on which no coin overtakes another.
//!
//! A seat sends its own coins first, and keeps those that have come farthest. Of all the routes
//! that add up to the flow, these have the least sum of squared lengths.

use std::collections::VecDeque;

use super::Route;
use crate::{Instance, Transfer};

pub(super) struct Monotone {
    /// Each run of seats along which coins flow one way, one run after another.
    stops: Vec<usize>,
    /// Each route's first and last place in `stops`, and its amount.
    lots: Vec<(usize, usize, u64)>,
}

impl Monotone {
    /// No seat may have a debt. O(n).
    pub(super) fn new<I: Iterator<Item = Transfer>>(
        instance: &Instance<'_>,
        net: impl Fn() -> I,
    ) -> Self {
        // A seat that receives has at most one link left to send on.
        let mut onward = vec![(0, 0); instance.seat_count()];
        let mut receives = vec![false; instance.seat_count()];
        for transfer in net() {
            onward[transfer.from()] = (transfer.to(), transfer.amount());
            receives[transfer.to()] = true;
        }
        let (mut stops, mut lots, mut travelling) = (Vec::new(), Vec::new(), VecDeque::new());
        for first in net().filter(|transfer| !receives[transfer.from()]) {
            travelling.push_back((stops.len(), first.amount()));
            stops.push(first.from());
            let (mut seat, mut arriving) = (first.to(), first.amount());
            while arriving > 0 {
                let (next, leaving) = onward[seat];
                let own = leaving.min(instance.holdings()[seat].unsigned_abs());
                let mut staying = arriving - (leaving - own);
                while let Some((origin, coins)) = travelling.front_mut().filter(|_| staying > 0) {
                    let amount = staying.min(*coins);
                    lots.push((*origin, stops.len(), amount));
                    (staying, *coins) = (staying - amount, *coins - amount);
                    travelling.pop_front_if(|(_, coins)| *coins == 0);
                }
                travelling.extend((own > 0).then_some((stops.len(), own)));
                stops.push(seat);
                (seat, arriving) = (next, leaving);
            }
        }
        Self { stops, lots }
    }

    /// Fewer than 2^63 coins travel fewer than 2^31 links each, so it fits.
    pub(super) fn squares(&self) -> u128 {
        let square = |&(first, last, amount): &(usize, usize, u64)| {
            u128::from(((last - first) as u64).pow(2)) * u128::from(amount)
        };
        self.lots.iter().map(square).sum()
    }

    pub(super) fn into_routes(self) -> impl Iterator<Item = Route> {
        let Self { stops, lots } = self;
        let route = move |(first, last, amount)| Route::along(stops[first..=last].to_vec(), amount);
        lots.into_iter().filter_map(route)
    }
}
