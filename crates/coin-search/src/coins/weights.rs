//! Costs as the weights of a search: small, and never 0.

use coin_core::{Error, ErrorKind};
use num_integer::Integer;

/// Turns costs into weights under which a lightest sequence is a cheapest one. Equal costs become 1.
///
/// Free steps would let coins wander. So they weigh 1, and the others are scaled until `most_moves`
/// free steps, which some cheapest sequence stays within, weigh less than any change in cost.
pub(super) fn weigh(costs: Vec<&mut u64>, most_moves: u64) -> Result<(), Error> {
    let unit = costs.iter().fold(0, |unit: u64, cost| unit.gcd(cost));
    let has_free_steps = costs.iter().any(|cost| **cost == 0);
    let scale = if has_free_steps { most_moves.saturating_add(1) } else { 1 };
    for cost in costs {
        *cost = match *cost {
            0 => 1,
            _ => (*cost / unit).checked_mul(scale).ok_or_else(too_heavy)?,
        };
    }
    Ok(())
}

pub(super) fn too_heavy() -> Error {
    Error::new(
        ErrorKind::Unsupported,
        "search adds up costs in 64 bits, and these lie too far apart",
    )
}
