//! A solver's answer: net flows and prices, handed out as transfers, moves or routes.

mod acyclic;
mod balance;
mod explicit;
pub(crate) mod matching;
mod monotone;
mod offset;
mod optimum;
mod outgoing;
mod routes;
mod schedule;
mod shortcut;
mod split;

use std::sync::Arc;

use rayon::iter::Either::{Left, Right};

pub use self::balance::Balance;
use self::explicit::Explicit;
use self::monotone::Monotone;
use self::offset::Offset;
use self::optimum::OtherOptimum;
pub use self::routes::Route;
use crate::{Error, Instance, Objective, Transfer, Verdict};

/// A way to reach an instance's goal: the net flow over each link, and usually prices that prove
/// it cheapest. Everything is handed out by iterators, so a plan for a ring or line with exact
/// targets takes no memory per seat.
///
/// ```
/// use coin_core::{Instance, Plan, Topology};
///
/// let instance = Instance::new(Topology::line(3)?, vec![0, 0, 3])?;
/// let plan = Plan::from_flows(&instance, vec![-1, -2], vec![2, 1, 0])?;
/// // The middle seat receives before it sends.
/// let senders: Vec<usize> = plan.transfers().map(|transfer| transfer.from()).collect();
/// assert_eq!((plan.cost(), senders), (3, vec![2, 1]));
/// assert!(plan.verify()?.is_proved());
/// # Ok::<(), coin_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Plan<'a> {
    instance: &'a Instance<'a>,
    body: PlanBody,
}

/// A plan apart from its instance, so that one value can own both. Clones share their memory.
#[derive(Clone, Debug)]
pub struct PlanBody {
    cost: u128,
    penalty: u128,
    missing: u128,
    form: Form,
    /// `None` for a cheapest plan.
    optimum: Option<Arc<OtherOptimum>>,
}

#[derive(Clone, Debug)]
enum Form {
    Offset(i64),
    Explicit(Arc<Explicit>),
}

impl PlanBody {
    /// The body of `plan`.
    pub fn of(plan: Plan<'_>) -> Self {
        plan.body
    }

    /// The plan again, given the instance that it was made for. O(1).
    pub fn plan<'a>(&self, instance: &'a Instance<'a>) -> Plan<'a> {
        Plan { instance, body: self.clone() }
    }

    /// As [`Plan::final_holdings`].
    pub fn final_holdings<'a>(
        &'a self,
        instance: &'a Instance<'a>,
    ) -> impl Iterator<Item = i64> + 'a {
        (0..instance.seat_count()).map(|seat| match &self.form {
            Form::Offset(_) => instance.lowest(seat),
            Form::Explicit(explicit) => explicit.finals[seat],
        })
    }

    /// As [`Plan::transfers`].
    pub fn transfers<'a>(
        &'a self,
        instance: &'a Instance<'a>,
    ) -> impl Iterator<Item = Transfer> + 'a {
        let (net, objective) = (self.net_transfers(instance), self.objective());
        match instance.has_capacities() && instance.allows_relays() {
            _ if objective.has_rounds() => {
                let leads = schedule::leads(instance.seat_count(), net, objective);
                Right(Left(schedule::Schedule::new(leads)))
            }
            false => Left(net),
            true => Right(Right(split::Split::new(instance, net.collect()))),
        }
    }

    fn objective(&self) -> Objective {
        self.optimum.as_ref().map_or(Objective::Cost, |optimum| optimum.objective)
    }

    fn net_transfers<'a>(
        &'a self,
        instance: &'a Instance<'a>,
    ) -> impl Iterator<Item = Transfer> + 'a {
        match &self.form {
            &Form::Offset(offset) => Left(Offset::trusted(instance, offset).transfers()),
            Form::Explicit(explicit) => Right(explicit.transfers(instance)),
        }
    }
}

impl<'a> Plan<'a> {
    /// The plan with these net flows, one per link and positive along it, and its
    /// [prices](Instance::price_count).
    ///
    /// Coins that only go round a cycle are dropped. Fails if a link cannot carry its flow or the
    /// goal is missed; [`verify`](Self::verify) checks the prices. O(n + m) when there is no cycle.
    pub fn from_flows(
        instance: &'a Instance<'a>,
        flows: Vec<i64>,
        prices: Vec<i128>,
    ) -> Result<Self, Error> {
        Self::explicit(instance, Explicit::from_flows(instance, flows, Some(prices))?)
    }

    /// The plan for a [complete](crate::Shape::Complete) graph that ends on `finals`, with one
    /// price per seat. O(n).
    pub fn from_final_holdings(
        instance: &'a Instance<'a>,
        finals: Vec<i64>,
        prices: Vec<i128>,
    ) -> Result<Self, Error> {
        Self::explicit(instance, Explicit::from_finals(instance, finals, Some(prices))?)
    }

    /// The plan that makes these legal transfers, on a shape that numbers no links, with its
    /// [prices](Instance::price_count). O(n), and O(1) for each transfer.
    pub fn from_pairs(
        instance: &'a Instance<'a>,
        transfers: Vec<Transfer>,
        prices: Vec<i128>,
    ) -> Result<Self, Error> {
        Self::explicit(instance, Explicit::from_pairs(instance, transfers, Some(prices))?)
    }

    /// The plan with the net effect of these legal transfers. It has no prices.
    pub fn from_transfers(
        instance: &'a Instance<'a>,
        transfers: impl IntoIterator<Item = Transfer>,
    ) -> Result<Self, Error> {
        Self::explicit(instance, Explicit::from_transfers(instance, transfers)?)
    }

    /// The plan that sends just these totals, at most one for each lane. Nothing is netted or
    /// cancelled, since a lane's rules apply to what it carries. It has no prices.
    pub(crate) fn from_shipments(
        instance: &'a Instance<'a>,
        shipments: Vec<Transfer>,
    ) -> Result<Self, Error> {
        Self::explicit(instance, Explicit::from_shipments(instance, shipments)?)
    }

    /// The plan for a ring or line with exact targets in which link `i` carries `P[i] − offset`,
    /// where `P` holds the prefix sums of holding − target. On a line the offset is 0.
    ///
    /// Takes O(1), and so takes the offset and the `cost` on trust until
    /// [`verify`](Self::verify). Prices are worked out on demand.
    pub fn from_offset(instance: &'a Instance<'a>, offset: i64, cost: u128) -> Result<Self, Error> {
        Offset::new(instance, offset)?;
        instance.checked_cost(Some(cost))?;
        let body =
            PlanBody { cost, penalty: 0, missing: 0, form: Form::Offset(offset), optimum: None };
        Ok(Self { instance, body })
    }

    /// The same transfers on `whole`, which has more seats and numbers no links. `seats` gives the
    /// number there of each seat here, and the `prices` are for `whole`. O(its seats).
    ///
    /// Fails if `seats` has the wrong length, or the transfers are not legal there.
    pub fn among<'w>(
        &self,
        whole: &'w Instance<'w>,
        seats: &[usize],
        prices: Option<Vec<i128>>,
    ) -> Result<Plan<'w>, Error> {
        if seats.len() != self.instance.seat_count() {
            return Err(Error::invalid(
                "a plan among more seats needs a number for each of its own",
            ));
        }
        let pairs = self.net_transfers().map(|it| it.with_ends(seats[it.from()], seats[it.to()]));
        let mut plan =
            Plan::explicit(whole, Explicit::from_pairs(whole, pairs.collect(), prices)?)?;
        plan.body.optimum.clone_from(&self.body.optimum);
        Ok(plan)
    }

    fn explicit(instance: &'a Instance<'a>, explicit: Explicit) -> Result<Self, Error> {
        let (penalty, missing) = instance.penalty_and_missing(&explicit.finals)?;
        let cost = instance.checked_cost(explicit.cost(instance)?.checked_add(penalty))?;
        let form = Form::Explicit(Arc::new(explicit));
        let body = PlanBody { cost, penalty, missing, form, optimum: None };
        Ok(Self { instance, body })
    }

    /// The instance that this plan solves.
    pub fn instance(&self) -> &'a Instance<'a> {
        self.instance
    }

    /// The total cost, in the solvers' units. [`Instance::total_cost`] gives the user's.
    pub fn cost(&self) -> u128 {
        self.body.cost
    }

    /// The part of the [`cost`](Self::cost) that is paid for shortage and excess.
    pub fn penalty(&self) -> u128 {
        self.body.penalty
    }

    /// How many coins the seats end short, in all.
    pub fn missing(&self) -> u128 {
        self.body.missing
    }

    /// The net flow over each link, positive along it. Empty where links have no numbers.
    pub fn flows(&self) -> impl Iterator<Item = i128> + '_ {
        match &self.body.form {
            &Form::Offset(offset) => Left(Offset::trusted(self.instance, offset).flows()),
            Form::Explicit(explicit) => Right(explicit.flows.iter().map(|&flow| flow.into())),
        }
    }

    /// What each seat ends with.
    pub fn final_holdings(&self) -> impl Iterator<Item = i64> + '_ {
        self.body.final_holdings(self.instance)
    }

    /// The price of each seat, in the units of the cost; without relays, of each as a sender and
    /// then of each as a receiver. A plan found by search, or for another
    /// [objective](Self::objective), has none.
    pub fn prices(&self) -> Option<impl Iterator<Item = i128> + '_> {
        Some(match &self.body.form {
            _ if self.body.optimum.is_some() => return None,
            &Form::Offset(offset) => Left(Offset::trusted(self.instance, offset).prices()),
            Form::Explicit(explicit) => Right(explicit.prices.as_ref()?.iter().copied()),
        })
    }

    /// Bulk transfers, in an order that can be carried out.
    ///
    /// There is one for each link in use, unless a capacity makes a seat pass coins on in several
    /// lots. Then there can be far more, and they are made lazily in amortised O(1) each. So are
    /// those of a plan in rounds, which move one coin each.
    pub fn transfers(&self) -> impl Iterator<Item = Transfer> + '_ {
        self.body.transfers(self.instance)
    }

    /// The [`transfers`](Self::transfers) one coin at a time, made lazily. Apply them to a
    /// [`Position`](crate::Position) for the holdings after each.
    pub fn moves(&self) -> impl Iterator<Item = Transfer> + '_ {
        self.transfers().flat_map(|bulk| (0..bulk.amount()).map(move |_| bulk.with_amount(1)))
    }

    /// Who sends how many to whom, and by which path. Takes O(n + m) memory, and time linear in
    /// the length of the paths.
    pub fn routes(&self) -> impl Iterator<Item = Route> + '_ {
        let seats = self.instance.seat_count();
        match self.instance.allows_relays() {
            _ if self.objective() == Objective::Squares => {
                Left(Left(Monotone::new(self.instance, || self.net_transfers()).into_routes()))
            }
            true => Left(Right(routes::Routes::new(seats, self.net_transfers().collect()))),
            false => Right(self.net_transfers().map(Route::direct)),
        }
    }

    /// Checks the net flows, the cost and the prices by the rules of [`verify`](crate::verify), in
    /// O(n + m) however finely capacities split the transfers.
    pub fn verify(&self) -> Result<Verdict, Error> {
        let proved = match &self.body.form {
            &Form::Offset(offset) => Offset::trusted(self.instance, offset).verify(self.cost())?,
            Form::Explicit(explicit) => explicit.is_proved(self.instance),
        };
        let proved = proved && self.body.optimum.is_none();
        Ok(Verdict { cost: self.cost(), missing: self.missing(), proved })
    }

    /// One transfer for each link in use, however capacities split the
    /// [`transfers`](Self::transfers). Only that may make this order illegal.
    pub fn net_transfers(&self) -> impl Iterator<Item = Transfer> + '_ {
        self.body.net_transfers(self.instance)
    }
}

/// The transfer that carries a net flow, which must be below 2^64 in size, over link `index`.
#[inline]
fn transfer_of(instance: &Instance<'_>, index: usize, flow: i128) -> Transfer {
    let [a, b] = instance.topology().link_ends(index);
    let (from, to) = if flow < 0 { (b, a) } else { (a, b) };
    Transfer::new(from, to, flow.unsigned_abs() as u64).with_link(index)
}
