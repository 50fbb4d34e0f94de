//! The costs of links, from columns or from options.

use coin_core::{Decimal, Link};
use coin_table::error::{ReadError, Result, count, flag};
use coin_table::{Number, NumberColumn, Rounding, Scaled};

use crate::spec::{Costs, Spec};

/// Stands for a direction that is closed.
const CLOSED: u64 = u64::MAX;

/// The costs of both directions, in one unit. One value serves every link.
#[derive(Clone, Debug)]
pub(crate) struct LinkCosts {
    pub(crate) forward: Vec<u64>,
    pub(crate) back: Option<Vec<u64>>,
    pub(crate) places: u32,
    /// The cost of one unit of a column.
    pub(super) rate: Option<Decimal>,
}

impl LinkCosts {
    /// Each direction comes from its column, if it has one, and else from its option.
    pub(crate) fn new(
        [forward, back]: [Option<NumberColumn>; 2],
        spec: &Spec,
        rounding: &Rounding,
    ) -> Result<Self> {
        let rate = spec.cost_rate().filter(|_| forward.is_some());
        let or_option =
            |column: Option<NumberColumn>, name, list: &Option<Costs>| match (column, list) {
                (None, Some(Costs(list))) => {
                    let numbers: std::result::Result<Vec<_>, _> =
                        list.iter().map(|&it| Number::try_from(it)).collect();
                    let values =
                        rounding.list(name, numbers.map_err(|flaw| flaw.error("a cost"))?)?;
                    Ok::<_, ReadError>(Some(NumberColumn { values, ..NumberColumn::default() }))
                }
                (column, _) => Ok(column),
            };
        let unit = NumberColumn {
            values: Scaled { units: vec![1], places: 0 },
            ..NumberColumn::default()
        };
        let mut forward = or_option(forward, "cost", &spec.cost)?.unwrap_or(unit);
        let mut back = or_option(back, "cost-back", &spec.cost_back)?;
        let places = rounding
            .align(back.iter_mut().chain([&mut forward]).map(|column| &mut column.values))?;
        let closed = |column: NumberColumn| {
            let mut costs = column.values.unsigned();
            column.closed.into_iter().for_each(|link| costs[link] = CLOSED);
            (costs, column.empty)
        };
        let (forward, _) = closed(forward);
        let back = back.map(closed).map(|(mut back, same_both_ways)| {
            same_both_ways.into_iter().for_each(|link| back[link] = pick(&forward, link));
            back
        });
        Ok(Self { forward, back, places, rate })
    }

    /// Closes the directions that `is_open` says are not, forward and back for each link.
    pub(super) fn close(&mut self, is_open: &[[bool; 2]]) {
        let costs = |side: usize| {
            let cost =
                |row: usize| self.of(row)[side].filter(|_| is_open[row][side]).unwrap_or(CLOSED);
            (0..is_open.len()).map(cost).collect()
        };
        (self.forward, self.back) = (costs(0), Some(costs(1)));
    }

    /// The costs of a row, forward and back.
    #[inline]
    pub(super) fn of(&self, row: usize) -> [Option<u64>; 2] {
        let forward = pick(&self.forward, row);
        let back = self.back.as_ref().map_or(forward, |back| pick(back, row));
        [forward, back].map(|cost| (cost != CLOSED).then_some(cost))
    }

    pub(crate) fn check_length(&self, links: usize) -> Result<()> {
        for (name, costs) in [("cost", Some(&self.forward)), ("cost-back", self.back.as_ref())] {
            if let Some(costs) = costs.filter(|costs| costs.len() != 1 && costs.len() != links) {
                let cause = format!("{} for {}", count(costs.len(), "value"), count(links, "link"));
                return Err(ReadError::new(cause, "give one for each link, or one for all")
                    .in_file(&flag(name)));
            }
        }
        Ok(())
    }
}

/// The link between these seats, at these costs forward and back.
#[inline]
pub(super) fn link([from, to]: [u32; 2], [forward, back]: [Option<u64>; 2]) -> Link {
    let link = Link::new(from as usize, to as usize, forward.unwrap_or(0))
        .with_cost_back(back.unwrap_or(0));
    let link = if forward.is_none() { link.back_only() } else { link };
    if back.is_none() { link.one_way() } else { link }
}

/// A list of the wrong length is refused later, so it need only not fail here.
#[inline]
fn pick(costs: &[u64], link: usize) -> u64 {
    costs.get(link).or(costs.first()).copied().unwrap_or(0)
}
