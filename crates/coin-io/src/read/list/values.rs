//! The growing array of a list's numbers.

use crate::read::error::{ReadError, Result};
use crate::read::huge_pages::prefer_huge_pages;
use crate::read::limits::NUMBERS;

#[derive(Debug, Default)]
pub(in crate::read) struct Values(pub(in crate::read) Vec<i64>);

impl Values {
    #[inline]
    pub(super) fn extend(&mut self, values: &[i64]) -> Result<()> {
        let needed = self.0.len() + values.len();
        if needed > self.0.capacity() {
            self.grow(needed)?;
        }
        self.0.extend_from_slice(values);
        Ok(())
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<()> {
        /// From here on the array is a mapping of its own, whose untouched part costs nothing.
        const LARGE: usize = 1 << 17;
        check_count(needed)?;
        let wanted = if needed < LARGE { needed * 2 } else { (needed * 8).max(1 << 24) };
        let mut reserve = |size: usize| self.0.try_reserve_exact(size.min(NUMBERS) - self.0.len());
        reserve(wanted)
            .or_else(|_| reserve(needed + needed / 8))
            .map_err(|_| ReadError::out_of_memory())?;
        if needed >= LARGE {
            prefer_huge_pages(&mut self.0);
        }
        Ok(())
    }
}

pub(super) fn check_count(numbers: usize) -> Result<()> {
    if numbers > NUMBERS {
        let cause = format!("there are more than {NUMBERS} numbers, which is the limit");
        return Err(ReadError::new(cause, "split the input"));
    }
    Ok(())
}
