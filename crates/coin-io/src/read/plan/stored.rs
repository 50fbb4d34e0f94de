//! What a plan file holds.

use coin_core::internal::verbatim;
use coin_core::{Decimal, Instance, Message, Objective, ProblemPlan, Route, Transfer};
use coin_table::number::Number;

use super::claims::{Claims, LaneClaim, Line, Stated, false_cost, false_lane, false_part};

/// The plan of one case, as its file has it. Only [`coin_core::verify`] can tell whether it is legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredPlan {
    pub(super) transfers: Vec<Transfer>,
    pub(super) prices: Option<Vec<Number>>,
    pub(super) routes: Vec<Route>,
    pub(super) objective: Objective,
    pub(super) claims: Claims,
}

impl StoredPlan {
    /// The transfers, in the order of the file. Their amounts count steps.
    pub fn transfers(&self) -> &[Transfer] {
        &self.transfers
    }

    /// The prices in the units of cost of `instance`, if the file has as many as that needs: one for
    /// each seat or, without relays, those of the senders and then those of the receivers. O(n).
    pub fn prices(&self, instance: &Instance<'_>) -> Option<Vec<i128>> {
        let prices =
            self.prices.as_ref().filter(|prices| prices.len() == instance.price_count())?;
        prices.iter().map(|price| price.scaled(instance.topology().cost_decimals()).ok()).collect()
    }

    /// The `routes` of a plan in JSON. If any has no readable `amount` and `path`, they are replaced
    /// by one route to a seat past the last, which no verifier accepts.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// The plan for a case that [keeps](coin_model::Case::kept_seats) only these seats. `None` if it
    /// names another, or has a figure for every seat. O(k log k) for k lines and seats.
    pub fn within(&self, seats: &[usize]) -> Option<Self> {
        let Self { transfers, prices: None, routes, objective, claims } = self else { return None };
        let Claims { cost, finals: None, shorts: None, lines, shipments } = claims else {
            return None;
        };
        let place = |seat: usize| seats.binary_search(&seat).ok();
        let moved = |it: &Transfer| Some(it.with_ends(place(it.from())?, place(it.to())?));
        let all_moved = |lines: &Vec<Line>| -> Option<Vec<Line>> {
            lines.iter().map(|it| Some(Line { transfer: moved(&it.transfer)?, ..*it })).collect()
        };
        let shipments = shipments.as_ref().map_or(Some(None), |it| all_moved(it).map(Some))?;
        let claims =
            Claims { cost: *cost, lines: all_moved(lines)?, shipments, ..Claims::default() };
        let transfers = transfers.iter().map(moved).collect::<Option<_>>()?;
        routes.is_empty().then(|| Self {
            transfers,
            objective: *objective,
            claims,
            ..Self::default()
        })
    }

    /// The first false claim of a plan whose transfers are legal on `instance` and have this `cost`:
    /// on that cost, the final holdings, the shipments or the cost of a line.
    pub fn misstatement(&self, instance: &Instance<'_>, cost: Decimal) -> Option<Message> {
        self.claims.first_false(instance, &self.transfers, cost).map(Message::from)
    }
}

/// The plans of all the cases of an input; see [`read_plans`](super::read_plans).
#[derive(Clone, Debug)]
pub struct StoredPlans {
    pub(super) cases: Vec<StoredPlan>,
    /// The case of each transfer, in the order of the file.
    order: Vec<u32>,
    /// What all the cases are said to cost together.
    pub(super) cost: Option<Stated>,
    /// The parts of that, for a problem with rules on lanes.
    pub(super) parts: [Option<Stated>; 3],
    pub(super) lanes: Option<Vec<LaneClaim>>,
}

impl StoredPlans {
    pub(super) fn new(cases: usize) -> Self {
        let cases = vec![StoredPlan::default(); cases.max(1)];
        Self { cases, order: Vec::new(), cost: None, parts: [None; 3], lanes: None }
    }

    pub(super) fn push(&mut self, case: usize, line: Line) {
        let plan = &mut self.cases[case];
        plan.transfers.push(line.transfer);
        plan.claims.lines.extend(line.unit_cost.or(line.cost).map(|_| line));
        self.order.push(case as u32);
    }

    /// The plan of the case with this [index](coin_model::Case::index). It has no transfers if the
    /// file has none for it. It panics if the input has no such case.
    pub fn of(&self, case: usize) -> &StoredPlan {
        &self.cases[case]
    }

    /// Every transfer after the index of its case, in the order of the file.
    pub fn transfers(&self) -> impl Iterator<Item = (usize, Transfer)> + '_ {
        let mut rests: Vec<_> = self.cases.iter().map(|plan| plan.transfers.iter()).collect();
        let cases = self.order.iter().map(|&case| case as usize);
        cases.filter_map(move |case| Some((case, *rests[case].next()?)))
    }

    /// What the file says that its plans make least; the cost, if it does not say.
    pub fn objective(&self) -> Objective {
        let mut stated = self.cases.iter().map(|plan| plan.objective);
        stated.find(|&objective| objective != Objective::Cost).unwrap_or_default()
    }

    /// The false claim, if the file says that all its cases together cost anything but this.
    pub fn misstated_total(&self, cost: Decimal) -> Option<Message> {
        let stated = self.cost.filter(|stated| !stated.is(cost))?;
        Some(
            format!(
                "the plan says that all cases cost {stated}, and with this input they cost {cost}"
            )
            .into(),
        )
    }

    /// The first false claim, given the plan that its [`transfers`](Self::transfers) make.
    pub fn misstatement(&self, plan: &ProblemPlan) -> Option<Message> {
        let products = plan.problem().products();
        let of_product = |(index, stored): (usize, &StoredPlan)| {
            let instance = products[index].instance();
            let own = instance.total_cost(plan.product(index).cost());
            let cost = if products.len() == 1 { plan.cost() } else { own };
            let fault = stored.claims.first_false(instance, &stored.transfers, cost)?;
            let name = products[index].name().map(|name| format!("for {}, ", verbatim(name)));
            Some(name.unwrap_or_default() + &fault)
        };
        false_cost(self.cost, plan.cost())
            .or_else(|| self.cases.iter().enumerate().find_map(of_product))
            .or_else(|| false_part(self.parts, plan))
            .or_else(|| false_lane(self.lanes.as_ref()?, plan))
            .map(Message::from)
    }
}
