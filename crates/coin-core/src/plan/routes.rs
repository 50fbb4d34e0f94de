//! Taking a flow without cycles apart into paths from origins to destinations.

use super::outgoing::Outgoing;
use crate::Transfer;

/// Coins that travel from a seat that gives them up to a seat that keeps them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    amount: u64,
    path: Vec<usize>,
}

impl Route {
    /// So many coins along these seats, from the origin to the destination. `None` if there are none.
    pub fn along(path: Vec<usize>, amount: u64) -> Option<Self> {
        (!path.is_empty()).then_some(Self { amount, path })
    }

    pub(super) fn direct(transfer: Transfer) -> Self {
        Self { amount: transfer.amount(), path: vec![transfer.from(), transfer.to()] }
    }

    /// The origin.
    pub fn from(&self) -> usize {
        self.path[0]
    }

    /// The destination.
    pub fn to(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    /// How many coins travel.
    pub fn amount(&self) -> u64 {
        self.amount
    }

    /// Every seat on the way, both ends included.
    pub fn path(&self) -> &[usize] {
        &self.path
    }
}

pub(super) struct Routes {
    left: Vec<Transfer>,
    outgoing: Outgoing,
    /// What each seat has still to send, less what it has still to receive.
    surplus: Vec<i128>,
    origin: usize,
}

impl Routes {
    pub(super) fn new(seats: usize, transfers: Vec<Transfer>) -> Self {
        let mut surplus = vec![0; seats];
        for transfer in &transfers {
            surplus[transfer.from()] += i128::from(transfer.amount());
            surplus[transfer.to()] -= i128::from(transfer.amount());
        }
        let outgoing = Outgoing::new(seats, transfers.len(), |i| Some(transfers[i].from()));
        Self { left: transfers, outgoing, surplus, origin: 0 }
    }
}

impl Iterator for Routes {
    type Item = Route;

    fn next(&mut self) -> Option<Route> {
        while *self.surplus.get(self.origin)? <= 0 {
            self.origin += 1;
        }
        let (mut seat, mut path, mut used) = (self.origin, vec![self.origin], Vec::new());
        let mut amount = u64::try_from(self.surplus[seat]).unwrap_or(u64::MAX);
        while self.surplus[seat] >= 0 {
            let step = self.outgoing.first(seat, |i| self.left[i].amount() > 0)?;
            amount = amount.min(self.left[step].amount());
            seat = self.left[step].to();
            path.push(seat);
            used.push(step);
        }
        amount = u64::try_from(-self.surplus[seat]).map_or(amount, |wanted| wanted.min(amount));
        for step in used {
            self.left[step] = self.left[step].with_amount(self.left[step].amount() - amount);
        }
        self.surplus[self.origin] -= i128::from(amount);
        self.surplus[seat] += i128::from(amount);
        Some(Route { amount, path })
    }
}
