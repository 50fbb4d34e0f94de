//! All that passes between the seats, summed over the cases that share them. A lane here is an
//! ordered pair of seats, however many links join them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use coin_core::internal::cost_overflow;
use coin_core::{Coordinates, Decimal, Error, Instance, LaneUse, Plan};

use crate::numbers::{add_to, is_positive, percent};

#[derive(Debug, Default)]
pub(super) struct SeatSum {
    pub(super) name: String,
    pub(super) is_unnamed: bool,
    pub(super) point: Option<[f64; 2]>,
    /// What it ends up without, and with, product by product.
    pub(super) lost: Decimal,
    pub(super) gained: Decimal,
    /// These two count what it passes on as well.
    pub(super) sent: Decimal,
    pub(super) received: Decimal,
    pub(super) short: Decimal,
}

/// What a lane carries of one case.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) case: usize,
    pub(super) steps: i128,
    /// Whether the sender passes on coins that it does not have at first.
    pub(super) waits: bool,
}

#[derive(Debug, Default)]
pub(super) struct LaneSum {
    pub(super) amount: Decimal,
    /// With its vehicles.
    pub(super) cost: Decimal,
    pub(super) weight: Decimal,
    pub(super) fleet: Fleet,
    pub(super) lines: Vec<Line>,
}

pub(super) type Lane<'a> = (&'a [usize; 2], &'a LaneSum);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fleet {
    pub(super) vehicles: u128,
    /// The weight on the vehicles that have a load, and what those could carry.
    carried: Decimal,
    room: Decimal,
}

impl Fleet {
    fn add(&mut self, used: &LaneUse) -> Result<(), Error> {
        self.vehicles = self.vehicles.checked_add(used.vehicles()).ok_or_else(cost_overflow)?;
        let Some(load) = used.load() else { return Ok(()) };
        let room = load.checked_mul(Decimal::unsigned(used.vehicles(), 0));
        add_to(&mut self.room, room.ok_or_else(cost_overflow)?)?;
        add_to(&mut self.carried, used.weight())
    }

    pub(super) fn percent_full(&self) -> Option<Decimal> {
        is_positive(self.room).then(|| percent(self.carried, self.room))
    }
}

#[derive(Debug, Default)]
pub(super) struct Traffic {
    /// A seat by its name and, since a tableau may repeat names, whether it is a column.
    numbers: HashMap<(String, bool), usize>,
    pub(super) seats: Vec<SeatSum>,
    pub(super) is_geographic: bool,
    pub(super) lanes: BTreeMap<[usize; 2], LaneSum>,
    pub(super) fleet: Fleet,
    /// Whether any line waits.
    pub(super) has_waits: bool,
}

impl Traffic {
    /// The number of each seat of `instance`. New names get new numbers, as do all if `is_alone`.
    pub(super) fn numbers(&mut self, instance: &Instance<'_>, is_alone: bool) -> Arc<[usize]> {
        let rows = instance.topology().tableau_rows().unwrap_or(usize::MAX);
        let number = |seat: usize| {
            let (name, next) = (instance.seat_name(seat), self.seats.len());
            let number = match is_alone {
                true => next,
                false => *self.numbers.entry((name.to_string(), seat >= rows)).or_insert(next),
            };
            if number == next {
                let is_unnamed = instance.names().is_none();
                self.seats.push(SeatSum { name: name.into(), is_unnamed, ..SeatSum::default() });
            }
            number
        };
        (0..instance.seat_count()).map(number).collect()
    }

    pub(super) fn add(
        &mut self,
        case: usize,
        plan: &Plan<'_>,
        numbers: &[usize],
        coordinates: Option<&Coordinates>,
    ) -> Result<(), Error> {
        let instance = plan.instance();
        self.is_geographic |= coordinates.is_some_and(Coordinates::is_geographic);
        let mut waits = Vec::with_capacity(numbers.len());
        for (seat, it) in plan.balances().enumerate() {
            let sum = &mut self.seats[numbers[seat]];
            let (sent, received) = (it.sent() as i128, it.received() as i128);
            sum.point = sum.point.or_else(|| coordinates?.points().get(seat).copied());
            let parts = [
                (&mut sum.lost, sent - received),
                (&mut sum.gained, received - sent),
                (&mut sum.sent, sent),
                (&mut sum.received, received),
                (&mut sum.short, it.short().into()),
            ];
            for (sum, steps) in parts.into_iter().filter(|&(_, steps)| steps > 0) {
                add_to(sum, instance.amount(steps))?;
            }
            waits.push(received > 0 && sent > it.before().max(0).into());
        }
        self.has_waits |= waits.contains(&true);
        for transfer in plan.net_transfers() {
            let (from, steps) = (transfer.from(), i128::from(transfer.amount()));
            let lane = self.lanes.entry([numbers[from], numbers[transfer.to()]]).or_default();
            add_to(&mut lane.amount, instance.amount(steps))?;
            add_to(&mut lane.cost, instance.transfer_costs(transfer)[1])?;
            match lane.lines.last_mut().filter(|line| line.case == case) {
                Some(line) => line.steps += steps,
                None => lane.lines.push(Line { case, steps, waits: waits[from] }),
            }
        }
        Ok(())
    }

    /// Adds the weight on a lane and, if the problem has any, its vehicles.
    pub(super) fn add_use(
        &mut self,
        used: &LaneUse,
        numbers: &[usize],
        has_vehicles: bool,
    ) -> Result<(), Error> {
        let ends = [used.lane().from(), used.lane().to()].map(|seat| numbers.get(seat));
        if has_vehicles {
            self.fleet.add(used)?;
        }
        let [Some(&from), Some(&to)] = ends else { return Ok(()) };
        let lane = self.lanes.entry([from, to]).or_default();
        if has_vehicles {
            lane.fleet.add(used)?;
        }
        add_to(&mut lane.weight, used.weight())?;
        add_to(&mut lane.cost, used.vehicle_cost())
    }

    pub(super) fn lanes_from(&self, seat: usize) -> impl Iterator<Item = Lane<'_>> + Clone {
        self.lanes.range([seat, 0]..[seat + 1, 0])
    }

    /// For each seat, the lanes that end there.
    pub(super) fn lanes_in(&self) -> Vec<Vec<Lane<'_>>> {
        let mut lanes = vec![Vec::new(); self.seats.len()];
        self.lanes.iter().for_each(|lane| lanes[lane.0[1]].push(lane));
        lanes
    }
}
