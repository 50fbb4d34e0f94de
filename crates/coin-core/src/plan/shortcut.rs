//! Taking relays out of a cheapest flow, where the direct way costs no more.

use std::collections::BTreeMap;

use crate::{Error, ErrorKind, Instance, Transfer};

/// Coins by partner.
type Partners = BTreeMap<usize, u64>;

/// The seats at which these transfers break the rule against relays.
pub(super) fn relaying_seats(
    instance: &Instance<'_>,
    transfers: impl IntoIterator<Item = Transfer>,
) -> Vec<usize> {
    let mut totals = vec![[0_u128; 2]; instance.seat_count()];
    for transfer in transfers {
        totals[transfer.from()][0] += u128::from(transfer.amount());
        totals[transfer.to()][1] += u128::from(transfer.amount());
    }
    let relays = |&seat: &usize| instance.is_relay(seat, totals[seat][0], totals[seat][1]);
    (0..totals.len()).filter(relays).collect()
}

/// The refusal of a solver's flow that relays at `seats`. A search must then choose their parts.
pub(super) fn needs_search(seats: Vec<usize>) -> Error {
    let message = "a flow cannot tell which seats should only send, and which only receive";
    Error::new(ErrorKind::Unsupported, message).at_seats(seats)
}

/// The same flow between pairs, in which coins pass by the seats that may not pass them on.
///
/// A seat's costs are convex, so the flow gets no dearer, and its prices still prove it. That
/// always succeeds where costs obey the triangle inequality.
pub(super) fn without_relays(
    instance: &Instance<'_>,
    transfers: Vec<Transfer>,
) -> Result<Vec<Transfer>, Error> {
    let relays = relaying_seats(instance, transfers.iter().copied());
    if relays.is_empty() {
        return Ok(transfers);
    }
    let partners = vec![Partners::new(); instance.seat_count()];
    let mut flow = Flow { sent: partners.clone(), received: partners };
    transfers.iter().for_each(|step| flow.change(step.from(), step.to(), step.amount().into()));
    let cost =
        |from, to| if from == to { Some(0) } else { instance.topology().pair_cost(from, to) };
    for seat in relays {
        for (from, mut coins) in flow.received[seat].clone() {
            for (to, passed) in flow.sent[seat].clone() {
                let detour = cost(from, seat).zip(cost(seat, to)).map(|(a, b)| a + b);
                if cost(from, to).zip(detour).is_some_and(|(direct, detour)| direct <= detour) {
                    let amount = coins.min(passed);
                    coins -= amount;
                    flow.change(from, seat, -i128::from(amount));
                    flow.change(seat, to, -i128::from(amount));
                    flow.change(from, to, amount.into());
                }
            }
        }
    }
    let senders = flow.sent.into_iter().enumerate();
    let transfers: Vec<Transfer> = senders
        .flat_map(|(from, sent)| sent.into_iter().map(move |(to, n)| Transfer::new(from, to, n)))
        .collect();
    match relaying_seats(instance, transfers.iter().copied()) {
        seats if seats.is_empty() => Ok(transfers),
        seats => Err(needs_search(seats)),
    }
}

struct Flow {
    sent: Vec<Partners>,
    received: Vec<Partners>,
}

impl Flow {
    /// No pair carries more than its sender holds, so the sums fit.
    fn change(&mut self, from: usize, to: usize, coins: i128) {
        let carried = i128::from(self.sent[from].get(&to).copied().unwrap_or(0)) + coins;
        for (partners, partner) in [(&mut self.sent[from], to), (&mut self.received[to], from)] {
            match carried as u64 {
                carried @ 1.. if from != to => partners.insert(partner, carried),
                _ => partners.remove(&partner),
            };
        }
    }
}
