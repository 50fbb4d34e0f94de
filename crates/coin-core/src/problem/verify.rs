//! The verifier for problems: it checks a plan against every rule, and prices it.

use std::collections::BTreeMap;

use super::{Lane, LaneUse, Problem, ProblemPlan};
use crate::error::cost_overflow;
use crate::plan::PlanBody;
use crate::wording::count;
use crate::{Decimal, Error, Plan, Position, Proof, Transfer};

/// What travels on one lane, in the units of the problem.
#[derive(Default)]
struct Cargo {
    coins: u128,
    weight: u128,
    cost: u128,
}

impl ProblemPlan {
    /// Replays transfers in order, each after the index of its product, and prices them. A transfer
    /// that names no link takes the cheapest for its coins that still has room.
    ///
    /// Fails with [`IllegalPlan`](crate::ErrorKind::IllegalPlan) if they break a rule or miss the
    /// goal. Takes O(n + m) for each product, and O(log m) for each transfer.
    pub fn replay(
        problem: &Problem,
        transfers: impl IntoIterator<Item = (usize, Transfer)>,
    ) -> Result<Self, Error> {
        let products = problem.products();
        let mut positions: Vec<_> =
            products.iter().map(|it| Position::start(it.instance())).collect();
        let mut shipments = vec![BTreeMap::<Lane, u64>::new(); products.len()];
        let mut limited = SharedLimits::new(problem);
        for (step, (product, transfer)) in (0..).zip(transfers) {
            let Some(position) = positions.get_mut(product) else {
                let message = format!("there is no product {}", product as u128 + 1);
                return Err(Error::illegal(message).at_step(step));
            };
            let way = position.apply_on_way(limited.route(product, transfer));
            let way = way.map_err(|error| products[product].blamed(error).at_step(step))?;
            let lane = Lane::new(transfer.from(), transfer.to(), way.index, None);
            let carried = shipments[product].entry(lane).or_default();
            *carried = carried.checked_add(transfer.amount()).ok_or_else(cost_overflow)?;
        }
        let listed = shipments
            .into_iter()
            .map(|lanes| lanes.into_iter().map(|(lane, amount)| lane.transfer(amount)).collect());
        Self::from_shipments(problem, listed.collect())
    }

    /// The plan in which each product sends these totals, at most one for each lane. Each names its
    /// link, if links have numbers. It fails as [`replay`](Self::replay) does, but puts the
    /// transfers in order itself, and stays linear however finely capacities split them.
    pub fn from_shipments(problem: &Problem, shipments: Vec<Vec<Transfer>>) -> Result<Self, Error> {
        if shipments.len() != problem.products().len() {
            return Err(Error::invalid("a plan needs a list of shipments for each product"));
        }
        let mut cargoes = BTreeMap::<Lane, Cargo>::new();
        let mut products = Vec::with_capacity(shipments.len());
        let (mut cost, mut penalty, mut moved) = (0, 0, 0);
        for (index, (product, shipments)) in problem.products().iter().zip(shipments).enumerate() {
            let plan = Plan::from_shipments(product.instance(), shipments);
            let plan = plan.map_err(|error| product.blamed(error))?;
            let factor = problem.cost_factor(index).into();
            for shipment in plan.net_transfers() {
                check_amount(problem, index, shipment).map_err(|error| product.blamed(error))?;
                let owner = (!problem.shares_lanes()).then_some(index);
                let lane = Lane::new(shipment.from(), shipment.to(), shipment.link(), owner);
                let (cargo, coins) = (cargoes.entry(lane).or_default(), shipment.amount().into());
                let each = u128::from(product.instance().unit_cost(shipment).unwrap_or(0));
                add(&mut cargo.coins, coins, 1)?;
                add(&mut cargo.weight, coins, problem.step_weight(index).into())?;
                add(&mut cargo.cost, coins * each, factor)?;
            }
            add(&mut cost, plan.cost(), factor)?;
            add(&mut penalty, plan.penalty(), factor)?;
            let ends = plan.final_holdings().zip(product.instance().holdings());
            moved +=
                ends.map(|(end, &start)| u128::from(end.max(start).abs_diff(start))).sum::<u128>();
            products.push(PlanBody::of(plan));
        }
        let mut vehicle_cost = 0;
        let lanes =
            cargoes.into_iter().map(|(lane, cargo)| serve(problem, lane, cargo, &mut vehicle_cost));
        let lanes: Vec<LaneUse> = lanes.collect::<Result<_, _>>()?;
        add(&mut cost, vehicle_cost, 1)?;
        if let Some(most) = problem.max_lanes().filter(|&most| lanes.len() as u64 > most) {
            let used = count(lanes.len(), "lane");
            return Err(Error::illegal(format!("the plan uses {used}, and the most is {most}")));
        }
        if let Some(most) = problem.max_moved().filter(|&most| moved > most.into()) {
            let (moved, most) = (coins(problem, moved), problem.instance(0).amount(most));
            return Err(Error::illegal(format!("the plan moves {moved}, and the most is {most}")));
        }
        let (problem, proof) = (problem.clone(), Proof::Bound(0.into()));
        Ok(Self { problem, products, lanes, cost, vehicle_cost, penalty, moved, proof })
    }
}

impl Lane {
    /// The transfer of `amount` coins over this lane.
    pub fn transfer(&self, amount: u64) -> Transfer {
        let transfer = Transfer::new(self.from(), self.to(), amount);
        self.link().map_or(transfer, |link| transfer.with_link(link))
    }
}

fn add(total: &mut u128, amount: u128, each: u128) -> Result<(), Error> {
    let sum = amount.checked_mul(each).and_then(|more| more.checked_add(*total));
    *total = sum.ok_or_else(cost_overflow)?;
    Ok(())
}

/// Each product has fewer than 2^64 steps on a lane, so their sum fits.
fn coins(problem: &Problem, steps: u128) -> String {
    problem.instance(0).coins(steps as i128)
}

fn refusal(problem: &Problem, [from, to]: [usize; 2], link: Option<usize>, fault: String) -> Error {
    let [start, end] = [from, to].map(|seat| problem.instance(0).named(seat));
    let error = Error::illegal(format!("the lane from seat {start} to seat {end} {fault}"));
    error.at_seats(vec![from, to]).at_links(link.into_iter().collect())
}

fn check_amount(problem: &Problem, product: usize, shipment: Transfer) -> Result<(), Error> {
    let (product, amount) = (&problem.products()[product], shipment.amount());
    let instance = product.instance();
    let rule = if !amount.is_multiple_of(product.pack()) {
        format!("which is no multiple of the pack of {}", instance.amount(product.pack()))
    } else if amount < product.min_shipment() {
        format!("and the least shipment is {}", instance.amount(product.min_shipment()))
    } else {
        return Ok(());
    };
    let fault = format!("carries {}, {rule}", instance.coins(amount));
    Err(refusal(problem, [shipment.from(), shipment.to()], shipment.link(), fault))
}

/// Finds the vehicles for a lane's cargo, and adds their cost to `total`.
fn serve(problem: &Problem, lane: Lane, cargo: Cargo, total: &mut u128) -> Result<LaneUse, Error> {
    let Cargo { coins, weight, mut cost } = cargo;
    let terms = problem.terms(lane);
    let vehicles = terms.load.map_or(1, |load| weight.div_ceil(load.into()).max(1));
    let refuse = |fault| Err(refusal(problem, [lane.from(), lane.to()], lane.link(), fault));
    if let Some(limit) = terms.limit.filter(|&limit| coins > limit.into()) {
        let (all, limit) = (self::coins(problem, coins), problem.instance(0).amount(limit));
        return refuse(format!("carries {all} in all, and its limit is {limit}"));
    }
    if let Some(most) = terms.vehicles.filter(|&most| vehicles > most.into()) {
        return refuse(format!("needs {}, and the most is {most}", count(vehicles, "vehicle")));
    }
    add(total, vehicles, terms.fixed)?;
    add(&mut cost, vehicles, terms.fixed)?;
    Ok(LaneUse {
        lane,
        vehicles,
        coins,
        weight: Decimal::unsigned(weight, problem.0.weight_decimals),
        load: terms.load.map(|load| Decimal::unsigned(load.into(), problem.0.weight_decimals)),
        vehicle_cost: problem.decimal_cost(vehicles * terms.fixed),
        cost: problem.decimal_cost(cost),
    })
}

/// Chooses among parallel links for transfers that name none. A position knows only what its own
/// product has sent, while the room of a shared link depends on all.
struct SharedLimits<'a> {
    problem: &'a Problem,
    /// The links between each two seats, with the room left in that direction.
    links: BTreeMap<[usize; 2], Vec<(usize, u64)>>,
}

impl<'a> SharedLimits<'a> {
    fn new(problem: &'a Problem) -> Self {
        let (topology, mut links) = (problem.instance(0).topology(), BTreeMap::<_, Vec<_>>::new());
        if problem.shares_lanes() && problem.products().len() > 1 && topology.has_limits() {
            for index in 0..topology.link_count() {
                let link = topology.link(index);
                for ends in [[link.from, link.to], [link.to, link.from]] {
                    links.entry(ends).or_default().push((index, link.limit.unwrap_or(u64::MAX)));
                }
            }
        }
        Self { problem, links }
    }

    fn route(&mut self, product: usize, transfer: Transfer) -> Transfer {
        let instance = self.problem.instance(product);
        let links = self.links.get_mut(&[transfer.from(), transfer.to()]).into_iter().flatten();
        let usable = links
            .filter(|(link, _)| transfer.link().is_none_or(|named| named == *link))
            .filter(|(_, room)| *room >= transfer.amount())
            .filter_map(|entry| Some((instance.unit_cost(transfer.with_link(entry.0))?, entry)));
        usable.min_by_key(|&(cost, _)| cost).map_or(transfer, |(_, (link, room))| {
            *room -= transfer.amount();
            transfer.with_link(*link)
        })
    }
}
