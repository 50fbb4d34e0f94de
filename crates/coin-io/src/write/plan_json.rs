//! A plan as one line of JSON.

use std::io::{self, Write};

use coin_core::{Balance, Decimal, Instance, Objective, Plan, ProblemPlan};
use serde::{Serialize, Serializer};

use super::json::{self, Exact, Key, Stream};
use super::rows::seat_cells;
use super::{PlanOptions, Steps};
use crate::plan_format::PLAN_VERSION;

/// Each part is written only where it applies.
#[derive(Default, Serialize)]
struct PlanLine<'a> {
    #[serde(skip_serializing_if = "Key::is_empty")]
    case: Key<'a>,
    version: u64,
    status: &'static str,
    cost: Exact,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Exact>,
    #[serde(flatten)]
    objective: Option<OtherObjective>,
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<u64>,
    #[serde(flatten)]
    ending: Option<Ending<'a>>,
    #[serde(flatten)]
    vehicles: Option<Vehicles<'a>>,
    transfers: Stream<'a, TransferRow<'a>>,
    #[serde(flatten)]
    view: Option<View<'a>>,
    #[serde(flatten)]
    prices: Option<Prices<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cases: Option<Stream<'a, Ending<'a>>>,
}

#[derive(Serialize)]
struct OtherObjective {
    objective: Exact,
    minimize: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    per: Option<&'static str>,
}

/// How the seats of one case end.
#[derive(Default, Serialize)]
struct Ending<'a> {
    #[serde(skip_serializing_if = "Key::is_empty")]
    case: Key<'a>,
    r#final: Stream<'a, Exact>,
    #[serde(flatten)]
    gaps: Option<Gaps<'a>>,
}

#[derive(Serialize)]
struct Gaps<'a> {
    penalty: Exact,
    short: Stream<'a, Exact>,
    over: Stream<'a, Exact>,
}

#[derive(Serialize)]
struct Vehicles<'a> {
    /// That of a single case stands beside its `final`.
    #[serde(skip_serializing_if = "Option::is_none")]
    penalty: Option<Exact>,
    moving_cost: Exact,
    vehicle_cost: Exact,
    lanes: Stream<'a, LaneRow<'a>>,
}

/// The list that stands beside the transfers.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum View<'a> {
    Routes(Stream<'a, RouteRow<'a>>),
    Shipments(Stream<'a, ShipmentRow<'a>>),
    Seats(Stream<'a, SeatRow<'a>>),
}

#[derive(Serialize)]
#[serde(untagged)]
enum Prices<'a> {
    WithRelays { prices: Stream<'a, Exact> },
    Without { sending_prices: Stream<'a, Exact>, receiving_prices: Stream<'a, Exact> },
}

#[derive(Serialize)]
struct TransferRow<'a> {
    #[serde(skip_serializing_if = "Key::is_empty")]
    case: Key<'a>,
    from: Seat<'a>,
    to: Seat<'a>,
    amount: Exact,
    link: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u64>,
}

#[derive(Serialize)]
struct RouteRow<'a> {
    #[serde(skip_serializing_if = "Key::is_empty")]
    case: Key<'a>,
    from: Seat<'a>,
    to: Seat<'a>,
    amount: Exact,
    path: Vec<Seat<'a>>,
}

#[derive(Serialize)]
struct ShipmentRow<'a> {
    #[serde(skip_serializing_if = "Key::is_empty")]
    case: Key<'a>,
    from: Seat<'a>,
    to: Seat<'a>,
    amount: Exact,
    unit_cost: Exact,
    cost: Exact,
}

#[derive(Serialize)]
struct SeatRow<'a> {
    #[serde(skip_serializing_if = "Key::is_empty")]
    case: Key<'a>,
    name: Seat<'a>,
    before: Exact,
    after: Exact,
    sent: Exact,
    received: Exact,
    short: Exact,
    over: Exact,
}

#[derive(Serialize)]
struct LaneRow<'a> {
    #[serde(skip_serializing_if = "Key::is_empty")]
    case: Key<'a>,
    from: Seat<'a>,
    to: Seat<'a>,
    link: Option<usize>,
    vehicles: u128,
    weight: Exact,
    cost: Exact,
}

/// A seat's name, or its number as a string.
struct Seat<'a>(&'a Instance<'a>, usize);

impl Serialize for Seat<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut digits = itoa::Buffer::new();
        let name = self.0.names().and_then(|names| names.get(self.1));
        serializer.serialize_str(name.unwrap_or_else(|| digits.format(self.1 + 1)))
    }
}

/// A plan, and the key that its rows carry.
type Part<'a> = (Key<'a>, &'a Plan<'a>);

pub(super) fn write(out: &mut dyn Write, plan: &Plan<'_>, options: &PlanOptions) -> io::Result<()> {
    let (instance, proof) = (plan.instance(), options.proof());
    let cost = instance.total_cost(plan.cost());
    let prices = |first: usize| {
        let prices = plan.prices().into_iter().flatten().skip(first).take(instance.seat_count());
        Stream::new(prices.map(|price| Exact(instance.price(price))))
    };
    let prices = plan.prices().map(|_| match instance.allows_relays() {
        true => Prices::WithRelays { prices: prices(0) },
        false => Prices::Without {
            sending_prices: prices(0),
            receiving_prices: prices(instance.seat_count()),
        },
    });
    let parts = [(Key::default(), plan)];
    let line = PlanLine {
        bound: (!proof.is_optimal()).then(|| Exact(proof.bound(cost))),
        ending: Some(ending(parts[0])),
        prices,
        ..start(&parts, cost, super::objective::value(plan)?, options)
    };
    json::line(out, &line)
}

pub(super) fn write_empty(out: &mut dyn Write, options: &PlanOptions) -> io::Result<()> {
    let value = (options.objective != Objective::Cost).then(Decimal::default);
    let line = PlanLine {
        ending: Some(Ending::default()),
        prices: Some(Prices::WithRelays { prices: Stream::default() }),
        ..start(&[], Decimal::default(), value, options)
    };
    json::line(out, &line)
}

/// `parts` has the plan of each product.
pub(super) fn write_problem(
    out: &mut dyn Write,
    plan: &ProblemPlan,
    parts: &[Part<'_>],
    options: &PlanOptions,
) -> io::Result<()> {
    let lanes = plan.lanes().iter().map(|used| {
        let (lane, instance) = (used.lane(), plan.problem().instance(0));
        LaneRow {
            case: lane.product().map_or(Key::default(), |product| parts[product].0),
            from: Seat(instance, lane.from()),
            to: Seat(instance, lane.to()),
            link: lane.link().map(|link| link + 1),
            vehicles: used.vehicles(),
            weight: Exact(used.weight()),
            cost: Exact(used.cost()),
        }
    });
    let only = parts.first().copied().filter(|(key, _)| key.is_empty());
    let line = PlanLine {
        version: PLAN_VERSION,
        status: plan.status(),
        bound: Some(Exact(plan.bound())),
        ending: only.map(ending),
        vehicles: Some(Vehicles {
            penalty: only.is_none().then(|| Exact(plan.penalty())),
            moving_cost: Exact(plan.moving_cost()),
            vehicle_cost: Exact(plan.vehicle_cost()),
            lanes: Stream::new(lanes),
        }),
        cases: only.is_none().then(|| Stream::new(parts.iter().copied().map(ending))),
        ..start(parts, plan.cost(), None, options)
    };
    json::line(out, &line)
}

/// What every plan has.
fn start<'a>(
    parts: &'a [Part<'a>],
    cost: Decimal,
    value: Option<Decimal>,
    options: &'a PlanOptions,
) -> PlanLine<'a> {
    let transfers = parts.iter().flat_map(move |&(case, plan)| {
        let instance = plan.instance();
        options.transfers(plan).map(move |step| TransferRow {
            case,
            from: Seat(instance, step.from()),
            to: Seat(instance, step.to()),
            amount: Exact(instance.amount(step.amount())),
            link: step.link().map(|link| link + 1),
            round: step.round(),
        })
    });
    let per = match options.objective {
        Objective::Rounds => Some("link"),
        other => other.has_rounds().then_some("seat"),
    };
    let is_new = options.key.len() > 1
        || !options.proof().is_optimal()
        || parts.iter().any(|(_, plan)| needs_version_2(plan));
    let minimize = options.objective.name();
    PlanLine {
        case: Key(&options.key),
        version: if is_new { PLAN_VERSION } else { 1 },
        status: options.proof().status(),
        cost: Exact(cost),
        objective: value.map(|value| OtherObjective { objective: Exact(value), minimize, per }),
        method: options.method,
        states: options.states,
        transfers: Stream::new(transfers),
        view: view(parts, options.steps),
        ..PlanLine::default()
    }
}

/// Whether a reader of version 1 would misjudge the plan. Any other plan keeps that version.
fn needs_version_2(plan: &Plan<'_>) -> bool {
    let instance = plan.instance();
    let leaves_range = |(seat, own): (usize, Balance)| {
        own.sent() > 0 && own.after() < instance.lowest(seat)
            || own.received() > 0 && instance.highest(seat).is_some_and(|high| own.after() > high)
    };
    let may_leave_range = instance.has_penalties() && !instance.allows_relays();
    instance.step() != 1.into()
        || instance.cost_shift().is_some()
        || instance.is_fair()
        || may_leave_range && plan.balances().enumerate().any(leaves_range)
}

fn ending<'a>((case, plan): Part<'a>) -> Ending<'a> {
    let instance = plan.instance();
    let gap = |gap: fn(&Balance) -> u64| {
        Stream::new(plan.balances().map(move |seat| Exact(instance.amount(gap(&seat)))))
    };
    let gaps = instance.has_penalties().then(|| Gaps {
        penalty: Exact(instance.partial_cost(plan.penalty())),
        short: gap(Balance::short),
        over: gap(Balance::over),
    });
    let finals = plan.final_holdings().map(|held| Exact(instance.amount(held)));
    Ending { case, r#final: Stream::new(finals), gaps }
}

fn view<'a>(parts: &'a [Part<'a>], steps: Steps) -> Option<View<'a>> {
    let parts = parts.iter().map(|&(case, plan)| (case, plan, plan.instance()));
    Some(match steps {
        Steps::Transfers | Steps::Moves => return None,
        Steps::Routes => View::Routes(Stream::new(parts.flat_map(|(case, plan, instance)| {
            plan.routes().map(move |route| RouteRow {
                case,
                from: Seat(instance, route.from()),
                to: Seat(instance, route.to()),
                amount: Exact(instance.amount(route.amount())),
                path: route.path().iter().map(|&stop| Seat(instance, stop)).collect(),
            })
        }))),
        Steps::Shipments => {
            View::Shipments(Stream::new(parts.flat_map(|(case, plan, instance)| {
                plan.transfers().map(move |step| {
                    let [from, to] = [step.from(), step.to()].map(|seat| Seat(instance, seat));
                    let [unit_cost, cost] = instance.transfer_costs(step).map(Exact);
                    let amount = Exact(instance.amount(step.amount()));
                    ShipmentRow { case, from, to, amount, unit_cost, cost }
                })
            })))
        }
        Steps::Seats => View::Seats(Stream::new(parts.flat_map(|(case, plan, instance)| {
            plan.balances().enumerate().map(move |(seat, balance)| {
                let [before, after, sent, received, short, over] =
                    seat_cells(instance, balance).map(Exact);
                let name = Seat(instance, seat);
                SeatRow { case, name, before, after, sent, received, short, over }
            })
        }))),
    })
}
