//! What a plan says beside its transfers, and whether that is true.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt;

use ahash::HashMap;
use coin_core::{Decimal, Instance, ProblemPlan, Transfer};
use coin_table::number::{Mark, Number};

/// The relative error that a sum of floats may gather.
const FLOAT_ERROR: f64 = 1e-12;

/// A number that a plan states. In a table it may have a second reading, by its decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stated([Number; 2]);

impl Stated {
    pub(super) fn literal(text: &str) -> Option<Self> {
        Number::parse(text, Mark::Point).ok().map(|number| Self([number; 2]))
    }

    /// A cell may have a currency beside its number.
    pub(super) fn cell(text: &str) -> Option<Self> {
        let text = text.trim_matches(|c: char| !c.is_ascii_digit() && !"-.,".contains(c));
        let [point, comma] = [Mark::Point, Mark::Comma].map(|mark| Number::parse(text, mark).ok());
        Some(Self([point.or(comma)?, comma.or(point)?]))
    }

    /// Whether it is `truth`, or a fraction that a float has made of it.
    pub(super) fn is(self, truth: Decimal) -> bool {
        let is_near = |number: Number| {
            let truth = truth.to_string().parse().unwrap_or(f64::NAN);
            number.places() > 0 && (number.to_float() - truth).abs() <= FLOAT_ERROR * truth.abs()
        };
        self.0.iter().any(|number| number.to_decimal() == Ok(truth))
            || self.0.into_iter().any(is_near)
    }
}

impl fmt::Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0[0].to_decimal() {
            Ok(exact) if exact.places() < 40 => exact.fmt(f),
            _ => write!(f, "{:e}", self.0[0].to_float()),
        }
    }
}

/// A transfer or a shipment, with what it is said to cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) transfer: Transfer,
    pub(super) unit_cost: Option<Stated>,
    pub(super) cost: Option<Stated>,
}

/// What is said of one case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Claims {
    pub(super) cost: Option<Stated>,
    pub(super) finals: Option<Vec<Stated>>,
    pub(super) shorts: Option<Vec<Stated>>,
    /// The transfers that state a cost.
    pub(super) lines: Vec<Line>,
    pub(super) shipments: Option<Vec<Line>>,
}

impl Claims {
    /// The first that is false of these legal transfers, which have this cost.
    pub(super) fn first_false(
        &self,
        instance: &Instance<'_>,
        transfers: &[Transfer],
        cost: Decimal,
    ) -> Option<String> {
        false_cost(self.cost, cost)
            .or_else(|| false_final(self.finals.as_ref()?, instance, transfers))
            .or_else(|| false_short(self.shorts.as_ref()?, instance, transfers))
            .or_else(|| false_shipment(self.shipments.as_ref()?, instance, transfers))
            .or_else(|| {
                false_line(self.lines.iter().chain(self.shipments.iter().flatten()), instance)
            })
    }
}

pub(super) fn false_cost(stated: Option<Stated>, cost: Decimal) -> Option<String> {
    let stated = stated.filter(|stated| !stated.is(cost))?;
    Some(format!("the plan says that it costs {stated}, and with this input it costs {cost}"))
}

fn false_final(
    finals: &[Stated],
    instance: &Instance<'_>,
    transfers: &[Transfer],
) -> Option<String> {
    // A case without seats has one that stands in.
    if finals.len() != instance.seat_count() && (finals.len(), instance.holdings()) != (0, &[0]) {
        let seats = instance.seat_count();
        return Some(format!("\"final\" has {} entries for {seats} seats", finals.len()));
    }
    let held = endings(instance, transfers);
    let seat = (0..finals.len()).find(|&seat| !finals[seat].is(instance.amount(held[seat])))?;
    let (name, stated, held) = (instance.named(seat), finals[seat], instance.amount(held[seat]));
    Some(format!("the plan says that seat {name} ends with {stated}, and it ends with {held}"))
}

fn false_short(
    shorts: &[Stated],
    instance: &Instance<'_>,
    transfers: &[Transfer],
) -> Option<String> {
    let mut seats = endings(instance, transfers).into_iter().zip(shorts).enumerate();
    seats.find_map(|(seat, (held, stated))| {
        let short = instance.amount((i128::from(instance.lowest(seat)) - held).max(0));
        let name = (!stated.is(short)).then(|| instance.named(seat))?;
        Some(format!(
            "the plan says that seat {name} ends {stated} short, and it ends {short} short"
        ))
    })
}

fn endings(instance: &Instance<'_>, transfers: &[Transfer]) -> Vec<i128> {
    let mut held: Vec<i128> = instance.holdings().iter().map(|&held| held.into()).collect();
    for transfer in transfers {
        held[transfer.from()] -= i128::from(transfer.amount());
        held[transfer.to()] += i128::from(transfer.amount());
    }
    held
}

/// `parts` are the moving cost, that of the vehicles, and the penalties.
pub(super) fn false_part(parts: [Option<Stated>; 3], plan: &ProblemPlan) -> Option<String> {
    let truths = [plan.moving_cost(), plan.vehicle_cost(), plan.penalty()];
    let mut each = parts.into_iter().zip(truths).zip(["moving_cost", "vehicle_cost", "penalty"]);
    each.find_map(|((stated, truth), what)| {
        let stated = stated.filter(|it| !it.is(truth))?;
        Some(format!("the plan says that its \"{what}\" is {stated}, and it is {truth}"))
    })
}

/// Shipments may merge or split the transfers between two seats.
fn false_shipment(
    shipments: &[Line],
    instance: &Instance<'_>,
    transfers: &[Transfer],
) -> Option<String> {
    let mut totals = BTreeMap::<_, [i128; 2]>::new();
    let listed = shipments.iter().map(|line| (0, line.transfer));
    for (side, transfer) in listed.chain(transfers.iter().map(|&transfer| (1, transfer))) {
        totals.entry([transfer.from(), transfer.to()]).or_default()[side] +=
            i128::from(transfer.amount());
    }
    let (ends, amounts) = totals.into_iter().find(|(_, [listed, sent])| listed != sent)?;
    let [listed, sent] = amounts.map(|steps| instance.amount(steps));
    Some(format!(
        "the shipments have {listed} {}, and the transfers {sent}",
        between(instance, ends)
    ))
}

/// A line that names no link may have the cost of any that joins its seats.
fn false_line<'a>(
    lines: impl Iterator<Item = &'a Line>,
    instance: &Instance<'_>,
) -> Option<String> {
    let links = OnceCell::new();
    lines.filter(|line| line.transfer.amount() > 0).find_map(|line| {
        let ends = [line.transfer.from(), line.transfer.to()];
        let own = instance.unit_cost(line.transfer).map(|cost| [cost]);
        let costs = match &own {
            Some(own) => &own[..],
            None => links.get_or_init(|| link_costs(instance)).get(&ends)?,
        };
        let fault = |&cost: &u64| {
            let each = instance.coin_cost(cost);
            let all = each.checked_mul(instance.amount(line.transfer.amount()))?;
            let claims = [(line.unit_cost, each, "each coin"), (line.cost, all, "the line")];
            claims.into_iter().find_map(|(stated, truth, what)| {
                let (stated, way) = (stated.filter(|it| !it.is(truth))?, between(instance, ends));
                Some(format!(
                    "the plan says that {what} {way} costs {stated}, and it costs {truth}"
                ))
            })
        };
        costs.iter().map(fault).collect::<Option<Vec<_>>>()?.into_iter().next()
    })
}

fn link_costs(instance: &Instance<'_>) -> HashMap<[usize; 2], Vec<u64>> {
    let mut costs = HashMap::<_, Vec<u64>>::default();
    for step in instance.moves() {
        costs.entry([step.from(), step.to()]).or_default().extend(instance.unit_cost(step));
    }
    costs
}

/// An entry of `lanes`.
#[derive(Clone, Copy, Debug)]
pub(super) struct LaneClaim {
    pub(super) ends: [usize; 2],
    /// The vehicles, the weight and the cost.
    pub(super) figures: [Option<Stated>; 3],
}

/// Lanes between the same seats must come in the order of their links and cases.
pub(super) fn false_lane(claims: &[LaneClaim], plan: &ProblemPlan) -> Option<String> {
    let mut stated = BTreeMap::<_, Vec<_>>::new();
    claims.iter().rev().for_each(|lane| stated.entry(lane.ends).or_default().push(lane.figures));
    let way = |ends| between(plan.problem().instance(0), ends);
    let fault = plan.lanes().iter().find_map(|used| {
        let ends = [used.lane().from(), used.lane().to()];
        let Some(figures) = stated.get_mut(&ends).and_then(Vec::pop) else {
            return Some(format!("\"lanes\" lacks one {}", way(ends)));
        };
        let truths = [Decimal::unsigned(used.vehicles(), 0), used.weight(), used.cost()];
        let mut each = figures.into_iter().zip(truths).zip(["vehicles", "weight", "cost"]);
        each.find_map(|((stated, truth), what)| {
            let (stated, way) = (stated.filter(|it| !it.is(truth))?, way(ends));
            Some(format!("the lane {way} has {what} {truth}, and the plan says {stated}"))
        })
    });
    let idle = stated.into_iter().find(|(_, left)| !left.is_empty());
    fault.or_else(|| Some(format!("\"lanes\" has one too many {}", way(idle?.0))))
}

fn between(instance: &Instance<'_>, ends: [usize; 2]) -> String {
    let [from, to] = ends.map(|seat| instance.named(seat));
    format!("from seat {from} to seat {to}")
}
