//! The fewest transfers on the complete shape.
//!
//! Transfers join the seats into groups that each add up to 0, and a group of k seats needs k − 1.
//! So the task is to find the most groups, which is NP-hard. Equal and opposite amounts are a group
//! in some best plan; the rest is a search.

mod catalogue;
mod kinds;
mod rounding;
mod search;

use std::collections::BTreeMap;

use coin_core::internal::{count, falls, match_in_order, pair_off};
use coin_core::{Budget, Instance, Plan};

use self::kinds::Kind;
pub(super) use self::rounding::settle_near;
use self::search::Split;
use super::Argued;

pub(super) fn settle<'a>(instance: &'a Instance<'a>, budget: &Budget) -> Argued<'a> {
    let targets: Vec<i64> = (0..instance.seat_count()).map(|seat| instance.lowest(seat)).collect();
    let mut givers: Vec<_> = falls(instance.holdings(), &targets).collect();
    let mut receivers: Vec<_> = falls(&targets, instance.holdings()).collect();
    let unbalanced = givers.len() + receivers.len();
    let mut transfers = pair_off(&mut givers, &mut receivers);
    let pairs = transfers.len();

    let mut by_surplus = BTreeMap::<i64, Vec<usize>>::new();
    for &(seat, _) in givers.iter().chain(&receivers).rev() {
        by_surplus.entry(instance.surplus(seat) as i64).or_default().push(seat);
    }
    let kind = |(&surplus, seats): (&i64, &Vec<usize>)| Kind { surplus, seats: seats.len() };
    let kinds: Vec<Kind> = by_surplus.iter().map(kind).collect();
    let mut split = Split::new(&kinds);
    split.improve(budget).map_err(|error| {
        let [best, bound] = [split.found(), split.most].map(|groups| unbalanced - pairs - groups);
        error.reworded(|cause| {
            format!(
                "{cause}; the best plan found has {best} transfers, and none has fewer than {bound}"
            )
        })
    })?;

    let mut seats: Vec<Vec<usize>> = by_surplus.into_values().collect();
    let mut order: Vec<usize> =
        split.groups.iter().flatten().filter_map(|&kind| seats[kind].pop()).collect();
    let grouped = order.len();
    order.extend(seats.into_iter().flatten());
    order[grouped..].sort_unstable();
    let side = |sign: i128| {
        let shares = order.iter().map(move |&seat| (seat, instance.surplus(seat) * sign));
        shares.filter(|&(_, coins)| coins > 0).map(|(seat, coins)| (seat, coins as u64))
    };
    transfers.extend(match_in_order(side(1), side(-1)));
    let plan = Plan::from_pairs(instance, transfers, vec![0; instance.seat_count()])?;
    Ok((plan, reason(unbalanced, pairs, &split)))
}

fn reason(unbalanced: usize, pairs: usize, split: &Split<'_>) -> String {
    if unbalanced == 0 {
        return "Every seat is on its target already.".into();
    }
    let (groups, fewest) = (pairs + split.most, unbalanced - pairs - split.most);
    let why = match split.has_searched {
        true => "a search of the sets that add up to 0 ruled out more",
        false => {
            "each needs a giver and a receiver, and a third seat unless their amounts are equal"
        }
    };
    format!(
        "Transfers join the {unbalanced} seats that are off target into groups that each add up to \
         0, and a group of k seats needs k - 1 of them. These seats make at most {}: {why}. So no \
         plan has fewer than {unbalanced} - {groups} = {fewest}.",
        count(groups, "group"),
    )
}
