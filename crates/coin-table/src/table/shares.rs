//! Shares that are written as percentages or as fractions.

use num_integer::Integer;

use crate::error::{ReadError, Result};
use crate::limits::DECIMALS;
use crate::number::plain;

/// The largest denominator that is recognised in a number with many places.
const MOST_PARTS: i64 = 100_000;

/// The cells of a column that are divided by something, such as `10%` and `1/3`.
#[derive(Debug, Default)]
pub(super) struct Denominators {
    of_row: Vec<(usize, i64)>,
    percentages: usize,
    /// The rows that had more than nine places, with their numerators in full.
    pub(super) rounded: Vec<(usize, f64)>,
}

impl Denominators {
    /// The numerator of the cell in this row.
    pub(super) fn split<'t>(&mut self, text: &'t str, row: usize) -> &'t str {
        let fraction = text.split_once('/').and_then(|(above, below)| {
            Some((above, plain(below.trim().as_bytes()).filter(|&below| below > 0)?))
        });
        let percentage = text.strip_suffix(['%', '％']).map(|number| (number, 100));
        self.percentages += usize::from(percentage.is_some());
        let Some((above, below)) = percentage.or(fraction) else { return text };
        self.of_row.push((row, below));
        above.trim()
    }

    /// Whether a number above `one` stands bare among percentages, and so may have lost its sign.
    pub(super) fn are_mixed(&self, numerators: &[i64], one: i64) -> bool {
        let is_bare = |row: usize| self.of_row.binary_search_by_key(&row, |&(row, _)| row).is_err();
        self.percentages > 0
            && (0..numerators.len()).any(|row| numerators[row] > one && is_bare(row))
    }

    /// Brings all rows to one denominator, which leaves their proportions as they are.
    pub(super) fn cancel(&self, numerators: &mut [i64], places: u32) -> Result<()> {
        let too_fine = || {
            ReadError::new(
                "the shares are too fine to keep their proportions",
                "write them as larger numbers, such as whole ones",
            )
        };
        let parts = self.common_parts();
        let kept = numerators.iter().map(|&above| i128::from(above)).sum::<i128>()
            * 10_i128.pow(DECIMALS - places);
        if parts.is_none() && kept < 1_000_000 {
            return Err(too_fine());
        }
        let lcm = |all: i64, &(_, below): &(usize, i64)| (all / all.gcd(&below)).checked_mul(below);
        let common = self.of_row.iter().try_fold(1, lcm).ok_or_else(too_fine)?;
        if common == 1 && parts.unwrap_or(1) == 1 && self.rounded.is_empty() {
            return Ok(());
        }
        let mut wide: Vec<_> = numerators
            .iter()
            .map(|&above| i128::from(above) * i128::from(parts.unwrap_or(1)))
            .collect();
        if let Some(parts) = parts {
            for &(row, above) in &self.rounded {
                wide[row] = (above * parts as f64).round() as i128 * 10_i128.pow(places);
            }
        }
        let mut divided = self.of_row.iter().peekable();
        for (row, above) in wide.iter_mut().enumerate() {
            let below = divided.next_if(|&&(other, _)| other == row).map_or(1, |&(_, below)| below);
            *above = above.checked_mul((common / below).into()).ok_or_else(too_fine)?;
        }
        let factor = wide.iter().fold(0, |factor: i128, above| factor.gcd(above)).max(1);
        for (above, wide) in numerators.iter_mut().zip(wide) {
            *above = i64::try_from(wide / factor).map_err(|_| too_fine())?;
        }
        Ok(())
    }

    /// The number of parts of which every rounded row is a whole number, as 3 is for what a
    /// spreadsheet makes of 1/3 and 2/3. Rounded, those would not divide 30 coins.
    fn common_parts(&self) -> Option<i64> {
        self.rounded.iter().try_fold(1, |parts: i64, &(_, number)| {
            Some(parts.lcm(&denominator(number)?)).filter(|&parts| parts <= MOST_PARTS)
        })
    }
}

/// That of the first convergent of the number's continued fraction that agrees with it to 14 digits.
fn denominator(number: f64) -> Option<i64> {
    let (mut rest, mut below, mut before) = (number, 1.0, 0.0);
    while below <= MOST_PARTS as f64 {
        let above = number * below;
        if (above - above.round()).abs() <= above * 1e-14 {
            return Some(below as i64);
        }
        rest = rest.fract().recip();
        (below, before) = (rest.floor() * below + before, below);
    }
    None
}
