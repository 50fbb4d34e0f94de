//! The costs of links, from columns or from options.

use coin_core::Link;

use crate::read::error::{ReadError, Result, count, flag};
use crate::read::number::Scaled;
use crate::read::options::ReadOptions;
use crate::read::rounding::Rounding;
use crate::read::table::Column;

/// Stands for a direction that is closed.
const CLOSED: u64 = u64::MAX;

/// The costs of both directions, in one unit. One value serves every link.
#[derive(Clone, Debug)]
pub(in crate::read) struct Costs {
    pub(in crate::read) forward: Vec<u64>,
    pub(in crate::read) back: Option<Vec<u64>>,
    pub(in crate::read) places: u32,
}

impl Costs {
    /// Each direction comes from its column, if it has one, and else from its option.
    pub(in crate::read) fn new(
        [forward, back]: [Option<Column>; 2],
        options: &ReadOptions,
        rounding: &Rounding,
    ) -> Result<Self> {
        let or_option = |column: Option<Column>, name, list: &Option<Vec<_>>| match (column, list) {
            (None, Some(list)) => {
                rounding.list(name, list).map(|values| Some(Column { values, ..Column::default() }))
            }
            (column, _) => Ok(column),
        };
        let unit = Column { values: Scaled { units: vec![1], places: 0 }, ..Column::default() };
        let mut forward = or_option(forward, "cost", &options.cost)?.unwrap_or(unit);
        let mut back = or_option(back, "cost-back", &options.cost_back)?;
        let places = rounding
            .align(back.iter_mut().chain([&mut forward]).map(|column| &mut column.values))?;
        let closed = |column: Column| {
            let mut costs = column.values.unsigned();
            column.closed.into_iter().for_each(|link| costs[link] = CLOSED);
            (costs, column.empty)
        };
        let (forward, _) = closed(forward);
        let back = back.map(closed).map(|(mut back, same_both_ways)| {
            same_both_ways.into_iter().for_each(|link| back[link] = pick(&forward, link));
            back
        });
        Ok(Self { forward, back, places })
    }

    /// The link, at the costs of this row.
    #[inline]
    pub(in crate::read) fn price(&self, link: Link, row: usize) -> Link {
        let forward = pick(&self.forward, row);
        let back = self.back.as_ref().map_or(forward, |back| pick(back, row));
        let link = Link::new(link.from(), link.to(), forward).with_cost_back(back);
        let link = if forward == CLOSED { link.back_only() } else { link };
        if back == CLOSED { link.one_way() } else { link }
    }

    pub(in crate::read) fn check_length(&self, links: usize) -> Result<()> {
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

/// A list of the wrong length is refused later, so it need only not fail here.
#[inline]
fn pick(costs: &[u64], link: usize) -> u64 {
    costs.get(link).or(costs.first()).copied().unwrap_or(0)
}
