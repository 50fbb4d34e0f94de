//! Costs that a program holds in memory.

use coin_core::Message;
use coin_table::error::{ReadError, Result, flag, quoted, visible};
use coin_table::huge_pages::copy_to_huge_pages;
use coin_table::limits::DECIMALS;
use coin_table::{Array, Column, Flaw, Mark, Number, NumberColumn, Role, Rounding, Scaled, extras};
use rayon::prelude::*;

use super::cells::{Block, CLOSED, EMPTY};
use crate::role::ENTRY;

/// The cells that one task takes.
const STRETCH: usize = 1 << 14;

impl Block {
    pub(crate) fn of_array(array: &Array, role: Role, rounding: &Rounding) -> Result<Self> {
        let quick = match &array.cells {
            Column::Integers(costs) if costs.iter().all(|&cost| cost >= 0) => {
                Some(Scaled { units: copy_to_huge_pages(costs), places: 0 })
            }
            Column::Floats(costs) => of_floats(costs, rounding),
            _ => None,
        };
        let Scaled { units, places } = quick.map_or_else(|| of_cells(array, role, rounding), Ok)?;
        Ok(Self { entries: units, width: array.width, places })
    }
}

/// Gives what [`of_cells`] would, without printing most floats; `None` if one is out of range.
fn of_floats(costs: &[f64], rounding: &Rounding) -> Option<Scaled> {
    let mut units = vec![0; costs.len()];
    let stretches = units.par_chunks_mut(STRETCH).zip(costs.par_chunks(STRETCH));
    let zeros = stretches.map(|(units, costs)| {
        // The power of ten that divides every cost so far.
        let mut common = 10_i64.checked_pow(rounding.places())?;
        for (units, &cost) in units.iter_mut().zip(costs) {
            *units = match cost {
                f64::INFINITY => CLOSED,
                _ if cost.is_nan() => EMPTY,
                _ => rounding.units_of(cost)?,
            };
            while common > 1 && *units > 0 && *units % common != 0 {
                common /= 10;
            }
        }
        Some(common)
    });
    let common = zeros.min()??;
    if common > 1 {
        units
            .par_iter_mut()
            .with_min_len(STRETCH)
            .filter(|units| **units > 0)
            .for_each(|units| *units /= common);
    }
    Some(Scaled { units, places: rounding.places() - common.ilog10() })
}

/// Reads stretches in parallel, and then brings them to one unit.
fn of_cells(array: &Array, role: Role, rounding: &Rounding) -> Result<Scaled> {
    let read = |start: usize| {
        let mut column = NumberColumn::default();
        for index in start..array.cells.len().min(start + STRETCH) {
            array.cells.with_cell(index, |text, _| {
                let subject = || format!("the cost {}", quoted(text));
                push(&mut column, text, role, rounding)
                    .map_err(|flaw| flaw.error(&subject()).at(array.locate(index)))
            })?;
        }
        Ok(column)
    };
    let starts: Vec<usize> = (0..array.cells.len()).step_by(STRETCH).collect();
    let parts: Vec<Result<NumberColumn>> = starts.into_par_iter().map(read).collect();
    let mut parts = parts.into_iter().collect::<Result<Vec<_>>>()?;
    let places = rounding.align(parts.iter_mut().map(|part| &mut part.values))?;
    Ok(Scaled {
        units: parts.into_iter().flat_map(|part| Block::of(part, 1).entries).collect(),
        places,
    })
}

#[inline]
fn push(
    column: &mut NumberColumn,
    text: &str,
    role: Role,
    rounding: &Rounding,
) -> std::result::Result<(), Flaw> {
    let (index, mut units) = (column.values.units.len(), 0);
    match Number::parse(text, Mark::Point) {
        Ok(cost) if cost.is_negative() && role == ENTRY => return Err(Flaw::Negative),
        Ok(cost) => units = rounding.convert(cost, &mut column.values)?,
        Err(_) if text.is_empty() => column.empty.push(index),
        Err(_) if extras::is_infinite(text) || extras::is_dash(text) => column.closed.push(index),
        Err(flaw) => return Err(flaw),
    }
    column.values.units.push(units);
    Ok(())
}

/// Costs of either sign in units of 10^-places, those places, and a note if they were rounded
/// without being asked to. Messages call the column `name`.
///
/// # Errors
/// If a cell is no finite number, or the costs do not fit in one unit.
pub fn read_costs(
    name: &str,
    costs: &Column<'_>,
    round: Option<u32>,
) -> std::result::Result<(Vec<i64>, u32, Option<Message>), ReadError> {
    if round > Some(DECIMALS) {
        let (cause, fix) = ("costs keep at most nine decimal places", "ask for fewer");
        return Err(ReadError::new(cause, fix).in_file(&flag("round")));
    }
    if let Column::Integers(costs) = costs {
        return Ok((costs.to_vec(), 0, None));
    }
    let read = |rounding: &Rounding| {
        let mut scaled = Scaled::default();
        for index in 0..costs.len() {
            let units = costs.with_cell(index, |text, _| {
                let units = Number::parse(text, Mark::Point)
                    .and_then(|cost| rounding.convert(cost, &mut scaled));
                units.map_err(|flaw| flaw.error(&format!("cost {index}, {},", quoted(text))))
            })?;
            scaled.units.push(units);
        }
        Ok(scaled)
    };
    let name = visible(name);
    let (scaled, note) = Rounding::read(round, read).map_err(|error| error.in_file(&name))?;
    Ok((scaled.units, scaled.places, note.map(|note| format!("{name}: {note}").into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_read_as_their_printed_forms_are() {
        let mut random = fastrand::Rng::with_seed(3);
        for trial in 0..3000 {
            let (size, places) = (10_u64.pow(random.u32(1..=17)), random.i32(0..=14));
            let cost = |_| match random.u8(..12) {
                0 => f64::NAN,
                1 => f64::INFINITY,
                2 => format!("{}5e-{}", random.u64(..size), places + 1).parse().unwrap(),
                3 if trial % 2 == 0 => random.f64() * 100.0,
                _ => format!("{}e-{places}", random.u64(..size)).parse().unwrap(),
            };
            let costs: Vec<f64> = (0..6).map(cost).collect();
            let array = Array { cells: Column::Floats(costs.into()), width: 1, margins: None };
            let asked = (trial % 3 == 0).then(|| random.u32(0..=9));
            let quick = |rounding: &Rounding| {
                Block::of_array(&array, ENTRY, rounding).map(|block| (block.entries, block.places))
            };
            let printed = |rounding: &Rounding| {
                of_cells(&array, ENTRY, rounding).map(|costs| (costs.units, costs.places))
            };
            assert_eq!(
                Rounding::read(asked, quick).ok(),
                Rounding::read(asked, printed).ok(),
                "{:?}",
                array.cells
            );
        }
    }
}
