//! Shares that are written as percentages or as fractions.

use num_integer::Integer;

use crate::number::{Flaw, plain};

/// The cells of a column that are divided by something, such as `10%` and `1/3`.
#[derive(Debug, Default)]
pub(super) struct Denominators {
    of_row: Vec<(usize, i64)>,
    percentages: usize,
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
    pub(super) fn cancel(&self, numerators: &mut [i64]) -> Result<(), Flaw> {
        let lcm = |all: i64, &(_, below): &(usize, i64)| (all / all.gcd(&below)).checked_mul(below);
        let common = self.of_row.iter().try_fold(1, lcm).ok_or(Flaw::TooLarge)?;
        let mut divided = self.of_row.iter().peekable();
        for (row, above) in numerators.iter_mut().enumerate().filter(|_| common > 1) {
            let below = divided.next_if(|&&(other, _)| other == row).map_or(1, |&(_, below)| below);
            *above = above.checked_mul(common / below).ok_or(Flaw::TooLarge)?;
        }
        Ok(())
    }
}
