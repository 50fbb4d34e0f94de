//! The growing array of a list's numbers.

use super::sink::{MarkChoice, Sink};
use crate::currency;
use crate::error::{ReadError, Result, quoted};
use crate::huge_pages::prefer_huge_pages;
use crate::limits::NUMBERS;
use crate::number::{self, Flaw, Mark, Number, Scaled};
use crate::place::Place;

/// Collects exact numbers in one unit, at 8 bytes each.
#[derive(Debug, Default)]
pub struct Amounts {
    values: Scaled,
    must_be_whole: bool,
    mark: Option<Mark>,
    /// Whether a number has shown that the point is a decimal one.
    shows_point: bool,
    /// The error for the first number such as `1.200`, in case the others leave its reading open.
    unclear: Option<ReadError>,
    currency: Option<&'static str>,
}

impl Amounts {
    /// Takes numbers of up to nine places. `mark` is the decimal mark, if the user named one.
    pub fn new(mark: Option<Mark>) -> Self {
        Self { mark, ..Self::default() }
    }

    /// Takes whole numbers only.
    pub fn whole() -> Self {
        Self { must_be_whole: true, ..Self::default() }
    }

    /// How many numbers it has.
    pub fn len(&self) -> usize {
        self.values.units.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The numbers.
    ///
    /// # Errors
    /// If nothing settled what a number such as `1.200` means.
    pub fn finish(self) -> Result<Scaled> {
        let is_open = match self.mark {
            None => !self.shows_point,
            Some(Mark::Comma) => self.shows_point,
            Some(Mark::Point) => false,
        };
        self.unclear.filter(|_| is_open).map_or(Ok(self.values), Err)
    }

    /// A number in the common unit, which is made finer if need be.
    pub(crate) fn convert(&mut self, number: Number) -> std::result::Result<i64, Flaw> {
        self.values.convert(number.exact()?)
    }

    pub(crate) fn push(&mut self, units: i64) -> Result<()> {
        self.reserve(1)?;
        self.values.units.push(units);
        Ok(())
    }

    /// Takes whole numbers.
    #[inline]
    pub(super) fn extend(&mut self, values: &[i64]) -> Result<()> {
        self.reserve(values.len())?;
        if self.values.places == 0 {
            self.values.units.extend_from_slice(values);
            return Ok(());
        }
        let one = 10_i64.pow(self.values.places);
        values.iter().try_for_each(|value| {
            let too_large = || Flaw::TooLarge.error(&format!("with the others' decimals, {value}"));
            self.push(value.checked_mul(one).ok_or_else(too_large)?)
        })
    }

    #[inline]
    fn reserve(&mut self, more: usize) -> Result<()> {
        let needed = self.len() + more;
        if needed > self.values.units.capacity() { self.grow(needed) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<()> {
        /// From here on the array is a mapping of its own, whose untouched part costs nothing.
        const LARGE: usize = 1 << 17;
        check_count(needed)?;
        let units = &mut self.values.units;
        let wanted = if needed < LARGE { needed * 2 } else { (needed * 8).max(1 << 24) };
        let mut reserve = |size: usize| units.try_reserve_exact(size.min(NUMBERS) - units.len());
        reserve(wanted)
            .or_else(|_| reserve(needed + needed / 8))
            .map_err(|_| ReadError::out_of_memory())?;
        if needed >= LARGE {
            prefer_huge_pages(units);
        }
        Ok(())
    }

    fn read(&mut self, word: &str, place: Place) -> std::result::Result<i64, Flaw> {
        let (sign, number) = currency::signed(word);
        if sign.is_some_and(|sign| *self.currency.get_or_insert(sign) != sign) {
            return Err(Flaw::NotANumber);
        }
        let [point, comma] = [Mark::Point, Mark::Comma].map(|mark| Number::parse(&number, mark));
        let has_two_readings = matches!((point, comma), (Ok(one), Ok(other)) if one != other);
        if has_two_readings && self.unclear.is_none() {
            self.unclear = Some(Flaw::TwoMarks.error(&quoted(word)).at(place));
        }
        self.shows_point |= comma.is_err();
        self.convert(if self.mark == Some(Mark::Comma) { comma.or(point) } else { point }?)
    }
}

impl Sink for Amounts {
    fn word(&mut self, word: &str, place: Place) -> Result<()> {
        if self.must_be_whole || number::plain(word.as_bytes()).is_some() {
            return self.extend(&[number::whole(word)?]);
        }
        let units = self.read(word, place).map_err(|flaw| flaw.error(&quoted(word)))?;
        self.push(units)
    }

    fn numbers(&mut self, values: &[i64], _: &dyn Fn(usize) -> Place) -> Result<()> {
        self.extend(values)
    }

    fn decimals(&self) -> MarkChoice {
        if self.must_be_whole {
            MarkChoice::Unused
        } else {
            self.mark.map_or(MarkChoice::Unknown, MarkChoice::Named)
        }
    }

    fn expect_points(&mut self) {
        self.mark = Some(Mark::Point);
    }
}

pub(super) fn check_count(numbers: usize) -> Result<()> {
    if numbers > NUMBERS {
        let cause = format!("there are more than {NUMBERS} numbers, which is the limit");
        return Err(ReadError::new(cause, "split the input"));
    }
    Ok(())
}
