//! An instance together with a cheapest plan for it.

use coin_core::internal::PlanBody;
use coin_core::{Decimal, Error, Instance, Plan, Proof, Shape, Transfer};

use crate::choice::find;
use crate::found::Found;
use crate::working::Working;
use crate::{Method, Options};

/// Finds a cheapest plan by the fastest method that fits, and checks it with the verifier.
///
/// With another [objective](Options::with_objective), the plan makes that least.
/// It then has no prices, and the check covers its net flows and their cost.
/// Holdings that the instance only borrows are copied. Beyond that, a ring or line with exact
/// targets takes no memory per seat. The crate's front page has an example.
///
/// # Errors
/// [`NoSolution`](crate::ErrorKind::NoSolution) names the seats and links at fault. Other kinds
/// are for a method that does not fit, a cost that leaves 128 bits, and a budget that ran out.
pub fn solve(instance: Instance<'_>, options: &Options) -> Result<Solution, Error> {
    let instance = instance.into_owned();
    let found = find(&instance, options)?;
    let is_prefix_sum = matches!(found.method, Method::Median | Method::Tree | Method::Offset)
        && matches!(instance.topology().shape(), Shape::Ring | Shape::Line);
    let is_checked = !(options.defers_check && is_prefix_sum);
    if is_checked {
        found.check()?;
    }
    let Found { plan, method, states, proof, working } = found;
    let body = PlanBody::of(plan);
    Ok(Solution { body, instance, method, states, proof, working, is_checked })
}

/// An instance and a cheapest plan for it. It owns both, and is `Send` and `Sync`.
#[derive(Clone, Debug)]
pub struct Solution {
    instance: Instance<'static>,
    body: PlanBody,
    method: Method,
    states: Option<u64>,
    proof: Proof,
    working: Working,
    is_checked: bool,
}

impl Solution {
    /// The plan's cost, with any prices on shortage and excess. It prints exactly.
    pub fn cost(&self) -> Decimal {
        self.instance.total_cost(self.plan().cost())
    }

    /// The transfers, in an order that can be carried out. They are made as they are asked for.
    pub fn transfers(&self) -> impl Iterator<Item = Transfer> + '_ {
        self.body.transfers(&self.instance)
    }

    /// What each seat ends with.
    pub fn final_holdings(&self) -> impl Iterator<Item = i64> + '_ {
        self.body.final_holdings(&self.instance)
    }

    /// The plan, for its flows, routes, balances and prices. O(1).
    pub fn plan(&self) -> Plan<'_> {
        self.body.plan(&self.instance)
    }

    /// The instance that was solved.
    pub fn instance(&self) -> &Instance<'static> {
        &self.instance
    }

    /// The method that found the plan; never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// What is known of the plan. It is a bound only where the rule against relays leaves a choice
    /// that is too large to search to the end.
    pub fn proof(&self) -> Proof {
        self.proof
    }

    /// How many positions the method visited, if it was a search.
    pub fn states(&self) -> Option<u64> {
        self.states
    }

    /// What the method tried on its way to the plan.
    pub fn working(&self) -> &Working {
        &self.working
    }

    /// The same plan for `whole`, whose further seats take no part, as by [`Plan::among`].
    ///
    /// A price may depend on the number of seats, so a proof by prices takes solving `whole`.
    ///
    /// # Errors
    /// As [`solve`], and if the plan is not legal there or its proof does not hold.
    pub fn among(
        &self,
        whole: Instance<'static>,
        seats: &[usize],
        options: &Options,
    ) -> Result<Self, Error> {
        let best = (self.proof == Proof::Prices).then(|| find(&whole, options)).transpose()?;
        let prices = best.and_then(|best| Some(best.plan.prices()?.collect()));
        let proof = match self.proof {
            Proof::Prices if prices.is_none() => Proof::Argument,
            proof => proof,
        };
        let body = PlanBody::of(self.plan().among(&whole, seats, prices)?);
        let (method, states, working) = (self.method, self.states, Working::InPlan);
        let wide =
            Self { instance: whole, body, method, states, proof, working, is_checked: false };
        wide.check()?;
        Ok(Self { is_checked: true, ..wide })
    }

    /// Makes the check that [`Options::with_deferred_check`] put off, if it did. O(n).
    pub fn check(&self) -> Result<(), Error> {
        let Self { method, states, proof, .. } = *self;
        let found = || Found { plan: self.plan(), method, states, proof, working: Working::InPlan };
        if self.is_checked { Ok(()) } else { found().check() }
    }
}
