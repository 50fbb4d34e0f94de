//! The flow of a ring or line, spread over rounds.
//!
//! Each link works without a pause, and as late as it can. With k rounds left, a seat that sends
//! then has k coins still to send and at most k to receive, so it holds at least its target. That is
//! at least 1, so the coin is there when the round begins.

use crate::{Objective, Transfer};

/// The transfers of one coin each, round by round, made in amortised O(1) each.
pub(super) struct Schedule {
    /// The net transfers that have not begun, each after the number of rounds that are left when
    /// it does. The next is last.
    waiting: Vec<(u64, Transfer)>,
    /// Those under way, in link order, with the coins that they have still to carry.
    running: Vec<Transfer>,
    next: usize,
    round: u64,
    rounds: u64,
}

/// How many rounds before the end each net transfer begins. Where a seat sends one coin a round, one
/// that sends both ways receives nothing, and so may serve one side early.
pub(super) fn leads(
    seats: usize,
    net: impl Iterator<Item = Transfer>,
    objective: Objective,
) -> impl Iterator<Item = (u64, Transfer)> {
    let mut booked = vec![0; if objective == Objective::RoundsPerSeat { seats } else { 0 }];
    net.map(move |transfer| match booked.get_mut(transfer.from()) {
        None => (transfer.amount(), transfer),
        Some(rounds) => {
            *rounds += transfer.amount();
            (*rounds, transfer)
        }
    })
}

impl Schedule {
    pub(super) fn new(leads: impl Iterator<Item = (u64, Transfer)>) -> Self {
        let mut waiting: Vec<_> = leads.collect();
        waiting.sort_unstable_by_key(|&(lead, _)| lead);
        let rounds = waiting.last().map_or(0, |&(lead, _)| lead);
        Self { waiting, running: Vec::new(), next: 0, round: 0, rounds }
    }

    fn begin_round(&mut self) {
        let left = self.rounds - self.round;
        self.running.retain(|transfer| transfer.amount() > 0);
        while let Some((_, transfer)) = self.waiting.pop_if(|(lead, _)| *lead == left) {
            self.running.push(transfer);
        }
        self.running.sort_by_key(Transfer::link);
        (self.round, self.next) = (self.round + 1, 0);
    }
}

impl Iterator for Schedule {
    type Item = Transfer;

    fn next(&mut self) -> Option<Transfer> {
        if self.next == self.running.len() && self.round < self.rounds {
            self.begin_round();
        }
        let transfer = self.running.get_mut(self.next)?;
        *transfer = transfer.with_amount(transfer.amount() - 1);
        self.next += 1;
        Some(transfer.with_amount(1).with_round(self.round))
    }
}
