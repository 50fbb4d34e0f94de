//! The fewest transfers, and of such plans the cheapest.

use coin_core::internal::count;
use coin_core::{Budget, ErrorKind, Instance, Objective, Shape};

use super::{Argued, groups};
use crate::cycle::weighted_median;
use crate::ring::Ring;

pub(super) fn fewest<'a>(instance: &'a Instance<'a>, budget: &Budget) -> Argued<'a> {
    if instance.topology().shape() == Shape::Complete {
        let settle = if instance.is_exact() { groups::settle } else { groups::settle_near };
        return settle(instance, budget);
    }
    match Ring::new("", instance) {
        Ok(ring) if instance.seat_count() > 1 => on_ring(ring),
        _ => on_tree(instance),
    }
}

fn on_tree<'a>(instance: &'a Instance<'a>) -> Argued<'a> {
    let plan = crate::tree(instance).map_err(|error| match error.kind() {
        ErrorKind::Unsupported => Objective::Transfers.refusal(
            "needs a ring, a line, a tree or the complete shape, but these links form another graph",
        ),
        _ => error,
    })?;
    let reason = format!(
        "Each link parts the seats in two, and needs a transfer unless both parts already hold what \
         they must end with. That leaves {} of {}.",
        plan.net_transfers().count(),
        count(instance.topology().link_count(), "link"),
    );
    Ok((plan, reason))
}

/// A link is idle when its prefix sum is the offset, so the best offset is a commonest sum.
fn on_ring(ring: Ring<'_>) -> Argued<'_> {
    let (allowed, links) = (ring.offsets()?, ring.len());
    let mut sums: Vec<i64> = ring.prefix_sums().filter(|sum| allowed.contains(sum)).collect();
    sums.sort_unstable();
    let runs = || sums.chunk_by(|one, other| one == other);
    let idle = runs().map(<[i64]>::len).max().unwrap_or(0);
    let commonest: Vec<i64> = runs().filter(|run| run.len() == idle).map(|run| run[0]).collect();

    // The cost is convex, so the cheapest of them lies next to the cheapest offset of all.
    let median = weighted_median(ring.links());
    let above = commonest.partition_point(|&sum| sum < median);
    let nearest = commonest.iter().copied().take(above + 1).skip(above.saturating_sub(1));
    let offset = nearest.min_by_key(|&sum| ring.cost(sum).unwrap_or(u128::MAX)).unwrap_or(0);
    let which = if sums.len() < links { " that the one-way links allow" } else { "" };
    let reason = format!(
        "A link needs no transfer only if its prefix sum is m. No sum{which} is commoner than \
         {offset}, which stands at {idle} of the {links} links, so the other {} need one each.",
        links - idle,
    );
    Ok((ring.unpriced_plan(offset)?, reason))
}
