//! The least sum of squared distances.
//!
//! Two coins that overtake each other do better to swap their destinations, so the coins keep their
//! order, and the offset m says by how many places it is turned. The sum is convex in m, so
//! bisection finds where its slope changes sign.

use coin_core::{Budget, Progress};

use super::Argued;
use crate::ring::Ring;

const IN_ORDER: &str = "Two coins that overtake each other, or meet, do better to swap their \
                        destinations, so all keep their order.";

pub(super) fn least<'a>(ring: Ring<'a>, budget: &Budget) -> Argued<'a> {
    let (least, most) = ring.offsets()?.into_inner();
    if least == most {
        let reason = format!("{IN_ORDER} That leaves just this plan.");
        return Ok((ring.unpriced_plan(least)?, reason));
    }
    let (instance, seats) = (ring.instance(), (0..ring.len()).map(|place| ring.seat(place)));
    let holdings: Vec<i64> = seats.clone().map(|seat| instance.holdings()[seat]).collect();
    let targets: Vec<i64> = seats.map(|seat| instance.lowest(seat)).collect();
    let (mut low, mut high, mut tried) = (least, most, 0);
    // What the sum gains from one below `low`, and from one above `high`, where that is known.
    let (mut below, mut above) = (None, None);
    while low < high {
        budget.check(Progress::new("offsets", tried))?;
        let offset = low + (high - low) / 2;
        match slope(&holdings, &targets, instance.total(), offset) {
            rise @ 0.. => (high, above) = (offset, Some(rise)),
            fall => (low, below) = (offset + 1, Some(-fall)),
        }
        tried += 1;
    }
    let step = |rise: Option<i128>, to: i64| match rise {
        Some(rise) => format!("at {to} it is greater by {rise}"),
        None => format!("{to} is no better or not allowed"),
    };
    let reason = format!(
        "{IN_ORDER} That leaves only the choice of m, and the sum of squares is convex in m. Here m \
         is {low}; {}, and {}.",
        step(below, low - 1),
        step(above, low + 1),
    );
    Ok((ring.unpriced_plan(low)?, reason))
}

/// What raising the offset by one adds to the sum. O(n).
///
/// Every coin is then bound for the place before. That changes a distance only at the border after
/// each seat j: the coin from seat i that went to j + 1 now goes to j, which adds 2(i − j) − 1.
fn slope(holdings: &[i64], targets: &[i64], total: i64, offset: i64) -> i128 {
    let seats = holdings.len();
    // `spare` counts the coins up to seat i that lie past border j. A lap back, there are none.
    let (mut spare, mut lead) =
        if offset < 0 { (-(total + offset), -(seats as i64)) } else { (-offset, 0) };
    let (mut i, mut j, mut leads) = (0, 0, 0_i128);
    while j < seats {
        // Which side moves on is unpredictable, so this has no branch.
        let is_found = spare > 0;
        leads += i128::from(lead * i64::from(is_found));
        spare += std::hint::select_unpredictable(is_found, -targets[j], holdings[i]);
        lead += 1 - 2 * i64::from(is_found);
        j += usize::from(is_found);
        i += usize::from(!is_found);
        if i == seats {
            i = 0;
        }
    }
    2 * leads - seats as i128
}
