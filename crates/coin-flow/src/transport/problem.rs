//! An instance as rows and columns with a curve each, and the way back to a plan.
//!
//! Rows are the larger side, be it the senders or the receivers. Handling is part of a sender's
//! curve, so a pair costs only its measure times the rate.
//!
//! A seat within its range is both a row and a column. It has no pair with itself, which would save
//! nothing.

use coin_core::internal::{Measure, Pairs, window};
use coin_core::{Error, Instance, Plan, Transfer};
use num_integer::Integer;

use super::curve::Curve;
use super::grains::{Grains, NEVER, Terms};
use super::optimum::Optimum;
use crate::simplex::{Meter, Word};

/// The seats of a side that room is made for at once.
const USUAL_SIDE: usize = 1 << 11;

/// What a seat may send, or receive, in coins and in the instance's costs.
#[derive(Clone, Copy)]
struct SeatTerms {
    /// As those of [`Terms`].
    corners: [u64; 4],
    /// The cost of one more coin between each two corners, without handling.
    slopes: [i64; 3],
    handling: u64,
}

impl SeatTerms {
    #[inline(always)]
    fn new(instance: &Instance<'_>, pairs: &Pairs, node: usize) -> Self {
        let own = window(instance, node);
        let gap = |end: Option<i64>| end.map_or(NEVER, |end| end.abs_diff(own.start));
        let (least, low) = (own.least.abs_diff(own.start), own.low.abs_diff(own.start));
        let (high, most) = (gap(own.high), gap(own.most));
        let (shortage, excess) = (own.shortage as i64, own.excess as i64);
        if node < instance.seat_count() {
            let (corners, slopes) = ([most, high, low, least], [-excess, 0, shortage]);
            Self { corners, slopes, handling: pairs.handling(node) }
        } else {
            Self { corners: [least, low, high, most], slopes: [-shortage, 0, excess], handling: 0 }
        }
    }

    /// Whether moving its first coin is a must, or saves something.
    fn is_eager(&self) -> bool {
        self.corners[0] > 0 || (self.corners[1] > 0 && self.slopes[0] < 0)
    }

    /// The slopes before and after `volume`, where it may go. An idle seat has one slope, as its
    /// curve does.
    fn slopes_at(&self, volume: u64) -> [Option<i128>; 2] {
        let passed = |reach: u64| self.corners.iter().filter(|&&corner| corner < reach).count();
        let slope = |reach: u64| Some(i128::from(*self.slopes.get(passed(reach).checked_sub(1)?)?));
        [slope(volume.max(1)), slope(volume.saturating_add(1))]
    }
}

pub(super) struct Problem<'a> {
    instance: &'a Instance<'a>,
    pairs: &'a Pairs,
    /// The seat of each row, then of each column.
    seats: Vec<u32>,
    terms: Vec<SeatTerms>,
    rows: usize,
    rows_send: bool,
    /// The greatest common divisor of all costs, which the solver counts as one.
    unit: u64,
    grains: Grains,
}

impl<'a> Problem<'a> {
    pub(super) fn new(
        instance: &'a Instance<'a>,
        pairs: &'a Pairs,
        meter: &Meter<'_>,
    ) -> Result<Self, Error> {
        let count = instance.seat_count();
        meter.check_memory(4 * count as u64 * size_of::<SeatTerms>() as u64)?;
        let [mut senders, mut receivers] = [0, count].map(|first| {
            let all =
                (0..count).map(|seat| (seat as u32, SeatTerms::new(instance, pairs, first + seat)));
            let mut side = Vec::with_capacity(count.min(USUAL_SIDE));
            side.extend(all.filter(|(_, terms)| terms.corners[3] > 0));
            side
        });
        if let Measure::Matrix(matrix) = pairs.measure() {
            senders.retain(|(seat, terms)| matrix.has_row(*seat as usize) || terms.is_eager());
            receivers.retain(|(seat, terms)| matrix.has_column(*seat as usize) || terms.is_eager());
        }
        // A pair is worth its cost only if one of its ends is eager.
        let is_eager = |(_, terms): &(u32, SeatTerms)| terms.is_eager();
        if !senders.iter().any(is_eager) {
            receivers.retain(is_eager);
        }
        if !receivers.iter().any(is_eager) {
            senders.retain(is_eager);
        }
        // A huge limit that is as good as none must not force wide arithmetic.
        let supply = senders.iter().fold(0, |sum, (_, terms)| terms.corners[3].saturating_add(sum));
        for corner in receivers.iter_mut().flat_map(|(_, terms)| &mut terms.corners[1..]) {
            *corner = if *corner > supply { NEVER } else { *corner };
        }

        let rows_send = senders.len() >= receivers.len();
        let (rows, columns) = if rows_send { (senders, receivers) } else { (receivers, senders) };
        let (row_count, column_count) = (rows.len(), columns.len());
        let (seats, terms): (Vec<u32>, Vec<SeatTerms>) = rows.into_iter().chain(columns).unzip();
        let (mut unit, mut steepest, mut coins) = (pairs.rate(), 0, 0);
        for own in &terms {
            for cost in [own.slopes[0].unsigned_abs(), own.slopes[2].unsigned_abs(), own.handling] {
                unit = if unit == 1 || cost.is_multiple_of(unit) { unit } else { unit.gcd(&cost) };
                steepest = steepest.max(cost);
            }
            coins +=
                i128::from(own.corners.into_iter().rfind(|&corner| corner < NEVER).unwrap_or(0));
        }
        let unit = unit.max(1);
        let reach = (column_count as i128 + 2) * pairs.dearest() as i128 + i128::from(steepest);
        let reach = reach / i128::from(unit) + 1;
        let grains = Grains { bits: Grains::bits_for(seats.len()), reach, coins };
        Ok(Self { instance, pairs, seats, terms, rows: row_count, rows_send, unit, grains })
    }

    pub(super) fn grains(&self) -> Grains {
        self.grains
    }

    pub(super) fn pair_count(&self) -> usize {
        self.rows.saturating_mul(self.columns().len())
    }

    /// The seat of each row, then of each column.
    pub(super) fn seats(&self) -> &[u32] {
        &self.seats
    }

    pub(super) fn measure(&self) -> &'a Measure {
        self.pairs.measure()
    }

    /// The seat of each row.
    pub(super) fn rows(&self) -> &[u32] {
        &self.seats[..self.rows]
    }

    /// The seat of each column.
    pub(super) fn columns(&self) -> &[u32] {
        &self.seats[self.rows..]
    }

    pub(super) fn rows_send(&self) -> bool {
        self.rows_send
    }

    /// What one unit of the measure costs the solver.
    pub(super) fn rate(&self) -> u64 {
        self.pairs.rate() / self.unit
    }

    /// A node's terms in the solver's costs, with handling.
    #[inline]
    pub(super) fn terms(&self, node: usize) -> Terms {
        let SeatTerms { corners, slopes, handling } = self.terms[node];
        // Most are 0, and a division is slow.
        let in_units = |cost: i64| if cost == 0 { 0 } else { i128::from(cost / self.unit as i64) };
        let handling = in_units(handling as i64);
        Terms { corners, slopes: slopes.map(|slope| in_units(slope) + handling) }
    }

    /// The curve of each row, then of each column.
    pub(super) fn curves<W: Word>(&self) -> Vec<Curve<W>> {
        self.grains.curves(self.rows, (0..self.terms.len()).map(|node| self.terms(node)))
    }

    /// Writes the cost between `node` and each node of the other side.
    #[inline(always)]
    pub(super) fn fill<T: Copy>(
        &self,
        node: usize,
        costs: &mut [T],
        missing: T,
        convert: impl Fn(u64) -> T,
    ) {
        let others = if node < self.rows { self.columns() } else { self.rows() };
        let (seat, others) = (self.seats[node] as usize, others.iter().map(|&seat| seat as usize));
        let (rate, costs) = (self.rate(), costs.iter_mut());
        let write = |(cost, measure): (&mut T, Option<u64>)| {
            *cost = measure.map_or(missing, |measure| convert(measure * rate));
        };
        match self.measure() {
            Measure::Points(points) => {
                costs.zip(others.map(|other| Some(points.between(seat, other)))).for_each(write);
            }
            Measure::Matrix(matrix) if self.sends(node) => {
                costs.zip(matrix.costs_from(seat, others)).for_each(write);
            }
            Measure::Matrix(matrix) => {
                costs.zip(others.map(|other| matrix.between(other, seat))).for_each(write);
            }
        }
    }

    fn sends(&self, node: usize) -> bool {
        (node < self.rows) == self.rows_send
    }

    /// The node's number in the instance.
    fn original(&self, node: usize) -> usize {
        self.seats[node] as usize + if self.sends(node) { 0 } else { self.instance.seat_count() }
    }

    /// The plan, or the reason that there is none.
    pub(super) fn plan<W: Word>(
        &self,
        optimum: Optimum<W>,
        in_coins: impl Fn(W) -> u64,
    ) -> Result<Plan<'a>, Error> {
        let mut volumes = vec![0_u64; self.seats.len()];
        let mut transfers = Vec::with_capacity(optimum.shipments.len());
        for shipment in optimum.shipments {
            let coins = in_coins(shipment.amount);
            let ends = [shipment.row, shipment.column].map(|node| node as usize);
            let [from, to] = ends.map(|node| self.seats[node] as usize);
            // A seat on both sides is within its range, so it loses nothing by keeping its coins.
            if coins > 0 && from != to {
                ends.iter().for_each(|&node| volumes[node] = volumes[node].saturating_add(coins));
                let (from, to) = if self.rows_send { (from, to) } else { (to, from) };
                transfers.push(Transfer::new(from, to, coins));
            }
        }
        transfers
            .sort_unstable_by_key(|transfer| (transfer.from() as u64) << 32 | transfer.to() as u64);

        let unit = i128::from(self.unit) * if self.rows_send { 1 } else { -1 };
        let own = optimum.prices.into_iter().zip(&self.terms);
        let own: Vec<i128> =
            own.map(|(p, terms)| p.into() * unit - i128::from(terms.handling)).collect();
        let is_allowed = |(terms, volume): (&SeatTerms, &u64)| {
            (terms.corners[0]..=terms.corners[3]).contains(volume)
        };
        if let Some(node) = self.terms.iter().zip(&volumes).position(|node| !is_allowed(node)) {
            return Err(self.blockage(&own, node));
        }
        let (mut prices, shift) =
            (vec![0; self.instance.price_count()], self.shift(&own, &volumes));
        own.iter()
            .enumerate()
            .for_each(|(node, price)| prices[self.original(node)] = price + shift);
        let plan = Plan::from_pairs(self.instance, transfers, prices)?;
        self.check_rounding(&plan).map(|()| plan)
    }

    /// Refuses a plan that is so cheap that the default rounding of distances may have chosen it.
    fn check_rounding(&self, plan: &Plan<'_>) -> Result<(), Error> {
        let Measure::Points(points) = self.measure() else { return Ok(()) };
        let place = |seat: usize| points.positions()[seat];
        let is_free =
            || plan.cost() == 0 && plan.transfers().all(|t| place(t.from()) == place(t.to()));
        if !points.is_rounding_in_doubt() || self.pairs.rate() == 0 || is_free() {
            return Ok(());
        }
        let total = |terms: &[SeatTerms], corner: usize| -> u128 {
            terms.iter().map(|terms| u128::from(terms.corners[corner])).sum()
        };
        // A coin moves only for the sake of an eager end.
        let (rows, columns) = self.terms.split_at(self.rows);
        let coins = total(&self.terms, 1).min(total(rows, 3)).min(total(columns, 3));
        points.check_rounding(plan.cost() / u128::from(self.pairs.rate()), coins)
    }

    /// A node that is left outside its terms has a forbidding price. So has every node that could
    /// help it, and no other, which makes them one side of a cut.
    fn blockage(&self, prices: &[i128], unserved: usize) -> Error {
        let (sign, far) =
            (prices[unserved].signum(), self.grains.reach * i128::from(self.unit) * 3 / 2);
        let side = (0..prices.len()).filter(|&node| prices[node] * sign > far);
        self.instance.blockage(&side.map(|node| self.original(node)).collect::<Vec<_>>())
    }

    /// Where supply and demand just balance, the odd grains leave at the forbidding price. This is
    /// the amount to add to all prices that brings the least as near to zero as the terms allow.
    fn shift(&self, prices: &[i128], volumes: &[u64]) -> i128 {
        let mut shift = -prices.iter().min().unwrap_or(&0);
        for (node, (terms, &volume)) in self.terms.iter().zip(volumes).enumerate() {
            let [before, after] = terms.slopes_at(volume);
            let [least, most] = match self.sends(node) {
                true => [before, after],
                false => [after, before].map(|slope| slope.map(|slope| -slope)),
            };
            shift = least.map_or(shift, |least| shift.max(least - prices[node]));
            shift = most.map_or(shift, |most| shift.min(most - prices[node]));
        }
        shift
    }
}
