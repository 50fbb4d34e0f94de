//! Between the solvers' whole numbers and the amounts and costs that the user knows.

use super::Instance;
use crate::error::cost_overflow;
use crate::wording::count;
use crate::{Decimal, Error, ErrorKind, Transfer};

const MAX_STEP_PLACES: u32 = 9;
/// Any sum of a 64-bit amount for each seat, times this, fits in 128 bits.
const MAX_STEP_UNITS: i128 = 1_000_000_000;

/// How the costs of a topology, which are never negative, stand for the user's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostShift {
    /// A coin's real cost is this plus the topology's.
    Plus(Decimal),
    /// A coin earns this less the topology's cost, so a cheapest plan earns the most.
    Minus(Decimal),
}

/// The step, as `units` × 10^−`places`, and any shift of the costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    units: u32,
    places: u32,
    /// With the steps that every plan carries.
    shift: Option<(CostShift, u64)>,
}

impl Scale {
    pub(super) fn new(step: Decimal) -> Result<Self, Error> {
        let places = step.places();
        let units = step.units(places).filter(|units| (1..=MAX_STEP_UNITS).contains(units));
        match units.filter(|_| places <= MAX_STEP_PLACES) {
            Some(units) => Ok(Self { units: units as u32, places, shift: None }),
            None => Err(Error::invalid(format!(
                "the step is {step}; give one above 0, of at most nine digits and nine places"
            ))),
        }
    }

    #[inline]
    pub(super) fn amount(self, steps: i128) -> Decimal {
        let units = steps.checked_mul(self.units.into());
        Decimal::new(units.expect("an amount is below 2^97 steps"), self.places)
    }
}

impl CostShift {
    fn applied(self, cost: Decimal, coins: Decimal) -> Option<Decimal> {
        match self {
            Self::Plus(offset) => offset.checked_mul(coins)?.checked_add(cost),
            Self::Minus(offset) => offset.checked_mul(coins)?.checked_add(-cost),
        }
    }
}

impl Instance<'_> {
    /// What 1 stands for in every holding, target, limit and transfer. The default is 1.
    pub fn step(&self) -> Decimal {
        self.amount(1)
    }

    /// The user's amount for so many steps.
    ///
    /// # Panics
    /// Beyond 2^97 steps, which no sum over the seats reaches.
    #[inline]
    pub fn amount(&self, steps: impl Into<i128>) -> Decimal {
        self.scale.amount(steps.into())
    }

    /// The steps in a user's amount, if they are whole.
    pub fn steps(&self, amount: Decimal) -> Option<i128> {
        let (units, step) = (amount.units(self.scale.places)?, i128::from(self.scale.units));
        (units % step == 0).then_some(units / step)
    }

    /// The user's total for the cost of a whole plan, as [`Plan::cost`](crate::Plan::cost) or
    /// [`Verdict::cost`](crate::Verdict::cost) counts it.
    ///
    /// # Panics
    /// If it leaves 128 bits. No plan or verdict has such a cost.
    pub fn total_cost(&self, units: u128) -> Decimal {
        self.checked_total_cost(units).expect("a plan's cost is checked when it is made")
    }

    /// The same for a part of that cost or a difference of two, such as the penalty. It leaves out
    /// any [`CostShift`], and panics likewise.
    pub fn partial_cost(&self, units: u128) -> Decimal {
        self.checked_partial_cost(units).expect("a plan's cost is checked when it is made")
    }

    /// What the user pays to send one whole coin, for the cost of a link or a pair.
    pub fn coin_cost(&self, units: u64) -> Decimal {
        self.shifted(self.topology.decimal_cost(units.into()), 1.into())
            .expect("the shift is checked when the instance is built")
    }

    /// What the user pays for one coin of a plan's transfer, and for all of it. O(1).
    pub fn transfer_costs(&self, transfer: Transfer) -> [Decimal; 2] {
        let each = self.unit_cost(transfer).unwrap_or(0);
        let all = self.partial_cost(u128::from(each) * u128::from(transfer.amount()));
        let all = self.shifted(all, self.amount(transfer.amount()));
        [self.coin_cost(each), all.expect("the shift is checked when the instance is built")]
    }

    /// A price for one whole coin: of a seat, of shortage or excess, or a saving.
    pub fn price(&self, units: i128) -> Decimal {
        Decimal::new(units, self.topology.cost_decimals())
    }

    /// How the topology's costs stand for the user's, if they differ.
    pub fn cost_shift(&self) -> Option<CostShift> {
        self.scale.shift.map(|(shift, _)| shift)
    }

    /// Whether the user's totals are earnings, so that the best plan has the greatest.
    pub fn is_maximizing(&self) -> bool {
        matches!(self.cost_shift(), Some(CostShift::Minus(_)))
    }

    /// "1 coin" or "2.5 coins", for a message.
    pub(crate) fn coins(&self, steps: impl Into<i128>) -> String {
        count(self.amount(steps), "coin")
    }

    /// Passes a plan's cost on, if it can be shown.
    pub(crate) fn checked_cost(&self, units: Option<u128>) -> Result<u128, Error> {
        units.filter(|&units| self.checked_total_cost(units).is_some()).ok_or_else(cost_overflow)
    }

    fn checked_total_cost(&self, units: u128) -> Option<Decimal> {
        let carried = self.scale.shift.map_or(0, |(_, carried)| carried);
        self.shifted(self.checked_partial_cost(units)?, self.amount(carried))
    }

    fn checked_partial_cost(&self, units: u128) -> Option<Decimal> {
        let places = self.topology.cost_decimals() + self.scale.places;
        Some(Decimal::unsigned(units.checked_mul(self.scale.units.into())?, places))
    }

    fn shifted(&self, cost: Decimal, coins: Decimal) -> Option<Decimal> {
        self.cost_shift().map_or(Some(cost), |shift| shift.applied(cost, coins))
    }

    /// A shift changes no choice only if every plan carries the same number of coins.
    pub(super) fn shift_costs(&mut self, shift: CostShift) -> Result<(), Error> {
        let (mut needed, mut surplus, mut spare, mut room) = (0_i128, 0_i128, 0_i128, 0_i128);
        for seat in 0..self.seat_count() {
            let below_highest =
                self.highest(seat).unwrap_or(i64::MAX) as i128 - i128::from(self.holdings[seat]);
            needed += (-self.surplus(seat)).max(0);
            spare += self.surplus(seat).max(0);
            surplus += (-below_highest).max(0);
            room += below_highest.max(0);
        }
        let carried = needed.max(surplus);
        if self.topology.pairs().is_none() || self.has_penalties() || carried < spare.min(room) {
            return Err(Error::invalid(
                "negative costs and maximizing need a matrix, and a goal that fixes how many coins \
                 move",
            ));
        }
        self.scale.shift = Some((shift, carried as u64));
        let dearest = self.topology.decimal_cost(i64::MAX as u128);
        let fits = |coins: Decimal| shift.applied(dearest.checked_mul(coins)?, coins);
        match fits(1.into()).and(fits(self.amount(carried))) {
            Some(_) => Ok(()),
            None => {
                Err(Error::new(ErrorKind::Overflow, "the costs are too large; use larger units"))
            }
        }
    }
}
