//! The fewest rounds.
//!
//! A link that carries f coins needs f rounds, and a seat that may send one coin a round needs as
//! many as its surplus. The plan's schedule takes no more than the greatest of these.

use coin_core::internal::count;
use coin_core::{Error, Objective};

use super::Argued;
use crate::cycle::weighted_median;
use crate::ring::Ring;

/// A prefix sum, and the place of its link.
type Level = (i64, usize);

pub(super) fn fewest(ring: Ring<'_>, objective: Objective) -> Argued<'_> {
    let levels = || ring.prefix_sums().zip(0..);
    let (low, high) = (levels().min().unwrap_or_default(), levels().max().unwrap_or_default());
    if low.0 == high.0 {
        return Ok((ring.unpriced_plan(0)?, "Every seat is on its target already.".into()));
    }
    refuse_empty_targets(&ring, objective)?;
    let (least, most) = ring.offsets()?.into_inner();
    let middle = low.0.midpoint(high.0).clamp(least, most);
    let mut rounds = (high.0 - middle).max(middle - low.0);
    let mut reason = bottleneck(&ring, low, high, middle, rounds);
    if objective == Objective::RoundsPerSeat {
        let instance = ring.instance();
        let surpluses = (0..ring.len()).map(|seat| (instance.surplus(seat) as i64, seat));
        if let Some((surplus, seat)) = surpluses.max().filter(|&(surplus, _)| surplus > rounds) {
            rounds = surplus;
            let name = instance.named(seat);
            let (surplus, step) = (instance.amount(surplus), instance.step());
            reason = format!("Seat {name} has a surplus of {surplus}, and sends {step} a round");
        }
    }
    // Of the offsets that take no longer, the cheapest.
    let (least, most) = (least.max(high.0 - rounds), most.min(low.0 + rounds));
    let offset =
        if least == most { least } else { weighted_median(ring.links()).clamp(least, most) };
    let reason = format!("{reason}, so no plan takes fewer than {}.", count(rounds, "round"));
    Ok((ring.unpriced_plan(offset)?, reason))
}

/// A seat that ends empty holds up the coins that pass through it, which the bound does not count.
fn refuse_empty_targets(ring: &Ring<'_>, objective: Objective) -> Result<(), Error> {
    let instance = ring.instance();
    (0..ring.len()).find(|&seat| instance.lowest(seat) == 0).map_or(Ok(()), |seat| {
        let name = instance.named(seat);
        Err(objective.refusal(format_args!(
            "needs every target to be above 0, and that of seat {name} is 0"
        )))
    })
}

/// Names a stretch of seats whose surplus cannot leave in fewer than `rounds`, which is what the
/// offset `middle` takes.
fn bottleneck(ring: &Ring<'_>, low: Level, high: Level, middle: i64, rounds: i64) -> String {
    let one_exit =
        ring.links().enumerate().find_map(|(place, (sum, passage))| match sum == middle {
            true if passage.least() == 0 && high.0 - middle == rounds => Some((place, high.1)),
            true if passage.most() == 0 && middle - low.0 == rounds => Some((low.1, place)),
            _ => None,
        });
    let ((before, last), surplus, exits) = match one_exit {
        Some(stretch) => (stretch, rounds, "one link"),
        None => ((low.1, high.1), high.0 - low.0, "two links"),
    };
    let first = (before + 1) % ring.len();
    let name = |place| ring.instance().named(ring.seat(place));
    let who = match first == last {
        true => format!("Seat {} has", name(first)),
        false => format!("The seats from {} on to {} have", name(first), name(last)),
    };
    let surplus = ring.instance().amount(surplus);
    format!("{who} a surplus of {surplus}, which can leave by {exits} only")
}
