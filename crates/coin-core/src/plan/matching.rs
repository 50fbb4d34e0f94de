//! Who pays whom, where every seat reaches every other at one cost.

use crate::Transfer;

/// A seat, and how many coins it gives or receives.
type Share = (usize, u64);

/// The seats that hold more `before` than `after`, in order.
pub fn falls<'s>(before: &'s [i64], after: &'s [i64]) -> impl Iterator<Item = Share> + 's {
    let pairs = before.iter().zip(after).enumerate();
    pairs.filter(|(_, (b, a))| b > a).map(|(seat, (b, a))| (seat, b.abs_diff(*a)))
}

/// Takes out the givers and receivers of equal amounts, and returns a transfer for each pair.
/// Everything stays in seat order. O(n log n).
pub fn pair_off(givers: &mut Vec<Share>, receivers: &mut Vec<Share>) -> Vec<Transfer> {
    let by_amount = |shares: &[Share]| {
        let mut places: Vec<_> = shares.iter().map(|&(_, amount)| amount).zip(0_usize..).collect();
        places.sort_unstable();
        places
    };
    let (mut wanted, mut pairs) = (by_amount(receivers).into_iter().peekable(), Vec::new());
    for (amount, giver) in by_amount(givers) {
        while wanted.next_if(|&(other, _)| other < amount).is_some() {}
        if let Some((_, receiver)) = wanted.next_if(|&(other, _)| other == amount) {
            pairs.push(Transfer::new(givers[giver].0, receivers[receiver].0, amount));
            (givers[giver].1, receivers[receiver].1) = (0, 0);
        }
    }
    givers.retain(|&(_, amount)| amount > 0);
    receivers.retain(|&(_, amount)| amount > 0);
    pairs.sort_unstable_by_key(Transfer::from);
    pairs
}

/// Lets each giver in turn serve the first receivers that still want coins. Every transfer settles
/// a seat, and one that ends a run of seats which add up to 0 settles two.
pub fn match_in_order(
    givers: impl IntoIterator<Item = Share>,
    receivers: impl IntoIterator<Item = Share>,
) -> impl Iterator<Item = Transfer> {
    let (mut givers, mut receivers) =
        (givers.into_iter().peekable(), receivers.into_iter().peekable());
    std::iter::from_fn(move || {
        let ((from, spare), (to, wanted)) = (givers.peek_mut()?, receivers.peek_mut()?);
        let transfer = Transfer::new(*from, *to, (*spare).min(*wanted));
        *spare -= transfer.amount();
        *wanted -= transfer.amount();
        givers.next_if(|&(_, spare)| spare == 0);
        receivers.next_if(|&(_, wanted)| wanted == 0);
        Some(transfer)
    })
}

/// The transfers from `start` to `end`, with equal amounts paired off.
pub(super) fn paired(start: &[i64], end: &[i64]) -> impl Iterator<Item = Transfer> + use<> {
    let (mut givers, mut receivers) = (falls(start, end).collect(), falls(end, start).collect());
    pair_off(&mut givers, &mut receivers).into_iter().chain(match_in_order(givers, receivers))
}
