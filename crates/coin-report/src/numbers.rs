//! Exact numbers, summed and made easy to read.

use std::fmt::Display;

use coin_core::internal::cost_overflow;
use coin_core::{Decimal, Error};

/// A number with commas between its thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-'));
    let mut end = text.find('.').unwrap_or(text.len());
    while end > first + 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// Grouped, and with exactly so many places. A half is rounded away from 0.
pub(crate) fn with_places(number: Decimal, places: u32) -> String {
    let half = Decimal::new(if number < Decimal::default() { -5 } else { 5 }, places + 1);
    let raised = number.checked_add(half).filter(|_| number.places() > places);
    // A number so large that the half does not fit keeps all its places.
    let number = raised.map_or(number, |raised| truncated(raised, places));
    let point = if number.places() == 0 && places > 0 { "." } else { "" };
    let zeros = "0".repeat(places.saturating_sub(number.places()) as usize);
    format!("{}{point}{zeros}", grouped(number))
}

/// Without the digits after so many places.
pub(crate) fn truncated(number: Decimal, places: u32) -> Decimal {
    let text = number.to_string();
    let extra = number.places().saturating_sub(places) as usize;
    text[..text.len() - extra].parse().unwrap_or(number)
}

/// The nearest float, for a size or a share.
pub(crate) fn roughly(number: Decimal) -> f64 {
    match number.units(number.places()) {
        Some(units) => units as f64 / 10_f64.powi(number.places() as i32),
        None => number.to_string().parse().unwrap_or_default(),
    }
}

/// To a tenth. It is 0 or 100 only if the part is exactly none or all.
pub(crate) fn percent(part: Decimal, whole: Decimal) -> Decimal {
    let tenths = (1000.0 * roughly(part) / roughly(whole)).round() as i128;
    let is_between = is_positive(part) && part < whole;
    Decimal::new(if is_between { tenths.clamp(1, 999) } else { tenths }, 1)
}

pub(crate) fn is_positive(number: Decimal) -> bool {
    number > Decimal::default()
}

/// Fails if the sum leaves 128 bits.
pub(crate) fn add_to(sum: &mut Decimal, number: Decimal) -> Result<(), Error> {
    *sum = sum.checked_add(number).ok_or_else(cost_overflow)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        let numbers = ["0", "-999", "-1000", "123456.7891", "1234567"];
        assert_eq!(numbers.map(grouped), ["0", "-999", "-1,000", "123,456.7891", "1,234,567"]);
    }

    #[test]
    fn rounding_carries_and_pads() {
        let numbers = ["521319.8079", "999.995", "-2.005", "-0.001", "7", "0.1"];
        assert_eq!(
            numbers.map(|number| with_places(number.parse().unwrap(), 2)),
            ["521,319.81", "1,000.00", "-2.01", "0.00", "7.00", "0.10"]
        );
    }

    #[test]
    fn only_all_is_a_hundred_percent() {
        let shares = [0, 1, 50_000, 99_999, 100_000].map(|it| percent(it.into(), 100_000.into()));
        assert_eq!(shares.map(grouped), ["0", "0.1", "50", "99.9", "100"]);
    }
}
