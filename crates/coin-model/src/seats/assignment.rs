//! A matrix in which each row or each column, whichever are fewer, gets one partner.

use coin_core::{CostShift, Decimal, Topology};
use coin_table::error::{ReadError, Result};
use coin_table::{Content, Scaled};

use super::data::{OwnLinks, Seats, numbered};
use crate::block::{EMPTY, Labelled};
use crate::context::Context;
use crate::details::Values;
use crate::role::{ENTRY, MAX, MIN};
use crate::spec::Layout;

/// Each row holds one coin, and each column has room for one. Since as many pairs are made whatever
/// the costs, these can be shifted until none is negative.
pub(super) fn read(
    content: Content,
    part: Option<&str>,
    file: &str,
    context: &mut Context,
) -> Result<Seats> {
    let spec = &context.spec;
    let Labelled { block, labels, notes } =
        Labelled::read(content, part, ENTRY.signed(), spec, |_, _| false)?;
    let (rows, columns) = (block.rows(), block.width);
    let entries = || block.entries.iter().map(|&entry| (entry > EMPTY).then_some(entry));
    let offset = if spec.maximize {
        entries().flatten().max()
    } else {
        entries().flatten().min().filter(|&it| it < 0)
    };
    let costs = entries().map(|entry| entry.map(|entry| entry.abs_diff(offset.unwrap_or(0))));
    let topology = Topology::tableau(rows, columns, costs)?.with_cost_decimals(block.places)?;
    let offset = offset.map(|offset| {
        Decimal::new(offset.into(), block.places).checked_mul(spec.cost_rate().unwrap_or(1.into()))
    });
    let offset = offset
        .map(|it| it.ok_or_else(|| ReadError::new("the costs are too large", "use a larger unit")))
        .transpose()?;
    let shift = offset.map(if spec.maximize { CostShift::Minus } else { CostShift::Plus });

    let each = |of_rows: bool, of_columns: bool| {
        std::iter::repeat_n(of_rows, rows)
            .chain(std::iter::repeat_n(of_columns, columns))
            .map(i64::from)
    };
    let mut seats =
        Seats::new(Layout::Assignment, Scaled { units: each(true, false).collect(), places: 0 });
    seats.details.set(MIN, Values::full(each(false, rows >= columns), 0));
    seats.details.set(MAX, Values::full(each(rows > columns, true), 0));
    seats.names = labels
        .into_iter()
        .zip([rows, columns])
        .map(|(labels, count)| labels.unwrap_or_else(|| numbered(count)))
        .collect();
    context.note(file, notes);
    Ok(Seats { own_links: OwnLinks::Matrix(topology, shift), ..seats })
}
