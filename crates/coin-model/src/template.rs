//! What all the cases have in common, which makes the rows of one an instance.

use coin_core::{Decimal, Error, ErrorKind, Instance, InstanceBuilder, Message, Names};
use coin_table::Role;
use coin_table::error::Result;

use crate::details::{Details, Values};
use crate::goal::Wishes;
use crate::role::{CAPACITY, EXCESS, HANDLING, ROOM, SHORTAGE};
use crate::spec::Spec;
use crate::step::{Round, Step};
use crate::wiring::Wiring;

/// An instance, or why it has no solution.
pub(crate) type Built = std::result::Result<Box<Instance<'static>>, Error>;

#[derive(Debug)]
pub(crate) struct Template {
    /// With all that was inferred.
    pub(crate) spec: Spec,
    pub(crate) wiring: Wiring,
    pub(crate) step: Step,
    pub(crate) has_goal: bool,
    /// The error for a seat that could end above a column such as `docks`.
    pub(crate) room_doubt: Option<Message>,
}

/// The seats of one case.
#[derive(Debug, Default)]
pub(crate) struct CaseRows {
    pub(crate) holdings: Vec<i64>,
    pub(crate) details: Details,
    pub(crate) names: Option<Names>,
    /// The seats that have no row in this case.
    pub(crate) absent: Vec<usize>,
    /// Which of the input's seats these are, if the absent ones are left out.
    pub(crate) only: Option<Vec<usize>>,
}

impl Template {
    /// The inner error is a case without a solution. Any other fault is bad input.
    pub(crate) fn build(&self, case: usize, rows: CaseRows) -> Result<Built> {
        let (CaseRows { holdings, details, names, absent, only }, spec, step) =
            (rows, &self.spec, self.step);
        let seats = holdings.len();
        let handling = match details.get(HANDLING) {
            Some(prices) => prices.decimals().into_iter().map(Option::unwrap_or_default).collect(),
            None => Vec::from_iter(spec.handling),
        };
        let topology = self.wiring.topology(case, seats, only.as_deref(), handling, spec)?;
        // An option's price is not for the seats that must end with nothing.
        let for_all = |price: Decimal| {
            let mut prices = vec![Some(price); if absent.is_empty() { 1 } else { seats }];
            absent.iter().for_each(|&seat| prices[seat] = None);
            prices
        };
        let prices = |role: Role, option: Option<Decimal>| {
            details.get(role).map(Values::decimals).or_else(|| option.map(for_all))
        };
        let (shortage, excess) = (prices(SHORTAGE, spec.shortage), prices(EXCESS, spec.excess));
        let steps = |role| {
            details.get(role).map(|values| values.steps(step, Round::Down, role)).transpose()
        };

        let goal = Wishes { spec, step, holdings: &holdings, details: &details }
            .goal()?
            .with_absent(absent);
        let goal = if self.has_goal { goal.build(seats)? } else { goal.build_open(&holdings) };
        let mut builder = Instance::builder(topology, holdings)
            .with_goal(goal)
            .with_relays(!spec.no_relay)
            .with_step(step.size());
        builder = steps(CAPACITY)?.into_iter().fold(builder, InstanceBuilder::with_capacities);
        builder = names.into_iter().fold(builder, InstanceBuilder::with_names);
        builder = shortage.into_iter().fold(builder, InstanceBuilder::with_shortage);
        builder = excess.into_iter().fold(builder, InstanceBuilder::with_excess);
        builder = self.wiring.shift.into_iter().fold(builder, InstanceBuilder::with_cost_shift);
        let instance = match builder.build() {
            Err(error) if error.kind() == ErrorKind::NoSolution => return Ok(Err(error)),
            built => built?,
        };
        let is_over = |(seat, room): (usize, Option<i64>)| {
            room.is_some_and(|room| instance.highest(seat).is_none_or(|it| it > room))
        };
        match (&self.room_doubt, steps(ROOM)?) {
            (Some(doubt), Some(rooms)) if rooms.iter().copied().enumerate().any(is_over) => {
                Err(Error::new(ErrorKind::InvalidInput, doubt.marked()).into())
            }
            _ => Ok(Ok(Box::new(instance))),
        }
    }
}
