//! The sum of squared distances of a plan.

use std::collections::BTreeMap;

use crate::error::cost_overflow;
use crate::{Budget, Error, Instance, Objective, Progress, Route, Transfer, verify};

const TRANSFERS_PER_CHECK: usize = 1024;

/// The sum for legal transfers. They do not say which coins a seat sends, so it sends those that
/// have travelled least.
pub fn squares_of_transfers(
    instance: &Instance<'_>,
    transfers: &[Transfer],
    budget: &Budget,
) -> Result<u128, Error> {
    Objective::Squares.refuse_debts(instance)?;
    let mut piles: Vec<Option<Pile>> = vec![None; instance.seat_count()];
    for (step, transfer) in transfers.iter().enumerate() {
        if step % TRANSFERS_PER_CHECK == 0 {
            budget.check(Progress::new("transfers", step as u64))?;
        }
        let [mut sender, receiver] = [transfer.from(), transfer.to()].map(|seat| {
            piles[seat].take().unwrap_or_else(|| Pile::unmoved(instance.holdings()[seat] as u64))
        });
        let mut sent = sender.take_least(transfer.amount());
        sent.shift += 1;
        piles[transfer.from()] = Some(sender);
        piles[transfer.to()] = Some(receiver.joined(sent));
    }
    let lots = piles.iter().flatten().flat_map(|pile| {
        pile.lots.iter().map(|(links, &coins)| ((links + pile.shift).unsigned_abs(), coins))
    });
    sum_of_squares(lots)
}

/// The sum for routes, if each takes coins that its origin starts with and they reach the goal.
pub fn squares_of_routes(instance: &Instance<'_>, routes: &[Route]) -> Result<u128, Error> {
    let steps = routes.iter().flat_map(|route| {
        route.path().windows(2).map(|ends| Transfer::new(ends[0], ends[1], route.amount()))
    });
    let illegal = |fault: &dyn std::fmt::Display| {
        Error::illegal(format!("its routes do not lead there: {fault}"))
    };
    verify(instance, steps, None).map_err(|error| illegal(&error))?;
    let mut own: Vec<i128> = instance.holdings().iter().map(|&held| held.into()).collect();
    for route in routes.iter().filter(|route| route.path().len() > 1) {
        own[route.from()] -= i128::from(route.amount());
        if own[route.from()] < 0 {
            let name = instance.named(route.from());
            return Err(illegal(&format_args!("more coins start from seat {name} than it holds")));
        }
    }
    sum_of_squares(routes.iter().map(|route| (route.path().len() as u64 - 1, route.amount())))
}

fn sum_of_squares(mut lots: impl Iterator<Item = (u64, u64)>) -> Result<u128, Error> {
    let add = |sum: u128, (links, coins): (u64, u64)| {
        sum.checked_add(u128::from(links).pow(2).checked_mul(coins.into())?)
    };
    lots.try_fold(0, add).ok_or_else(cost_overflow)
}

/// The coins at one seat. Parting and joining piles handle only the side with fewer lots, so a long
/// train of lots passes a seat in logarithmic time.
#[derive(Clone, Default)]
struct Pile {
    /// How many coins have travelled each number of links, less `shift`.
    lots: BTreeMap<i64, u64>,
    shift: i64,
    coins: u64,
}

impl Pile {
    fn unmoved(coins: u64) -> Self {
        Self { lots: (coins > 0).then_some((0, coins)).into_iter().collect(), shift: 0, coins }
    }

    fn take_least(&mut self, coins: u64) -> Self {
        let (mut least, mut most, staying) = (0, 0, self.coins - coins);
        let mut from_both_ends = self.lots.values().zip(self.lots.values().rev());
        while least < coins
            && most < staying
            && let Some((first, last)) = from_both_ends.next()
        {
            (least, most) = (least + first, most + last);
        }
        if least >= coins {
            return self.split_off(coins, false);
        }
        let kept = self.split_off(staying, true);
        std::mem::replace(self, kept)
    }

    fn split_off(&mut self, coins: u64, has_travelled_most: bool) -> Self {
        let mut part = Self { shift: self.shift, ..Self::default() };
        while part.coins < coins {
            let end = if has_travelled_most { self.lots.pop_last() } else { self.lots.pop_first() };
            let Some((links, lot)) = end else { break };
            let taken = lot.min(coins - part.coins);
            self.lots.extend((taken < lot).then_some((links, lot - taken)));
            part.lots.insert(links, taken);
            part.coins += taken;
        }
        self.coins -= part.coins;
        part
    }

    fn joined(mut self, other: Self) -> Self {
        if self.lots.len() < other.lots.len() {
            return other.joined(self);
        }
        for (links, coins) in other.lots {
            *self.lots.entry(links + other.shift - self.shift).or_default() += coins;
        }
        self.coins += other.coins;
        self
    }
}
