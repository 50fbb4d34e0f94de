//! Passes over a whole row, written so that they compile to vector instructions.

use fearless_simd::{Level, dispatch};

use crate::number::Number;

/// The columns are dealt out to this many groups, which are searched side by side.
pub(crate) const GROUPS: usize = 32;

/// The least cost, or `None` if one is NaN.
pub(crate) fn least<N: Number>(costs: &[N]) -> Option<N> {
    dispatch!(Level::new(), _simd => least_or_nan(costs))
}

#[inline(always)]
#[expect(clippy::eq_op, reason = "only NaN differs from itself")]
fn least_or_nan<N: Number>(costs: &[N]) -> Option<N> {
    let (mut least, mut nans) = ([N::INFINITY; 16], [0_u64; 16]);
    let (chunks, rest) = costs.as_chunks::<16>();
    for chunk in chunks {
        for place in 0..16 {
            least[place] = least[place].lesser(chunk[place]);
            nans[place] |= u64::from(chunk[place] != chunk[place]).wrapping_neg();
        }
    }
    let is_sound = nans == [0; 16] && rest.iter().all(|cost| cost == cost);
    is_sound.then(|| least.iter().chain(rest).fold(N::INFINITY, |a, &b| a.lesser(b)))
}

/// Lowers each of `least` to its column's cost less `shift`.
pub(crate) fn lower<N: Number>(least: &mut [N], costs: &[N], shift: N) {
    dispatch!(Level::new(), _simd => {
        for (least, &cost) in least.iter_mut().zip(costs) {
            *least = least.lesser(cost - shift);
        }
    });
}

/// The least value in each group.
pub(crate) fn least_of_groups<N: Number>(costs: &[N], prices: &[N]) -> [N; GROUPS] {
    let ((costs, last_costs), (prices, last_prices)) =
        (costs.as_chunks::<GROUPS>(), prices.as_chunks::<GROUPS>());
    let mut least = dispatch!(Level::new(), _simd => {
        let mut least = [N::INFINITY; GROUPS];
        for (costs, prices) in costs.iter().zip(prices) {
            for group in 0..GROUPS {
                least[group] = least[group].lesser(costs[group] + prices[group]);
            }
        }
        least
    });
    for ((least, &cost), &price) in least.iter_mut().zip(last_costs).zip(last_prices) {
        *least = least.lesser(cost + price);
    }
    least
}

/// Adds the columns from `first` on whose value is at most `limit` and passes `test`, until `found`
/// has `enough`.
pub(crate) fn find<N: Number>(
    [costs, prices]: [&[N]; 2],
    first: usize,
    (limit, test): (N, impl Fn(N) -> bool),
    enough: usize,
    found: &mut Vec<u32>,
) {
    let ((chunks, rest), (price_chunks, _)) =
        (costs[first..].as_chunks::<8>(), prices[first..].as_chunks::<8>());
    let passes = |&column: &usize| test(costs[column] + prices[column]);
    dispatch!(Level::new(), simd => {
        for (index, (costs, prices)) in chunks.iter().zip(price_chunks).enumerate() {
            let mut bits = N::within(simd, [costs, prices], limit);
            while bits != 0 {
                if found.len() >= enough {
                    return;
                }
                let column = first + 8 * index + bits.trailing_zeros() as usize;
                if passes(&column) {
                    found.push(column as u32);
                }
                bits &= bits - 1;
            }
        }
    });
    let last = (costs.len() - rest.len()..costs.len()).filter(passes);
    found.extend(last.map(|column| column as u32).take(enough.saturating_sub(found.len())));
}
