//! Products that share lanes, and the rules that tie them together.

mod builder;
mod lanes;
mod plan;
mod product;
mod verify;

use std::sync::Arc;

pub use self::builder::ProblemBuilder;
use self::lanes::Tariff;
pub use self::lanes::{Lane, LaneRules, LaneTerms};
pub use self::plan::{LaneUse, ProblemPlan};
pub use self::product::Product;
use crate::{Decimal, Instance};

/// One [`Instance`] for each [`Product`], all over the same seats, and the rules that they share.
///
/// Amounts count steps, as in an instance. Clones share their memory.
///
/// ```
/// use coin_core::{Instance, LaneRules, Problem, ProblemPlan, Product, Topology, Transfer};
///
/// let product = || Instance::new(Topology::line(2)?, vec![6, 0]).map(Product::new);
/// let trucks = LaneRules::default().with_fixed(vec![10.into()]).with_loads(vec![Some(4.into())]);
/// let problem = Problem::builder(vec![product()?, product()?]).with_lanes(trucks).build()?;
/// let plan = ProblemPlan::replay(&problem, [0, 1].map(|item| (item, Transfer::new(0, 1, 3))))?;
/// assert_eq!((plan.lanes()[0].vehicles(), plan.cost()), (2, 26.into()));
/// # Ok::<(), coin_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    products: Vec<Product>,
    scales: Vec<Scale>,
    /// One for each product if they have lanes of their own, and else one for all.
    tariffs: Vec<Tariff>,
    shares_lanes: bool,
    max_lanes: Option<u64>,
    max_moved: Option<u64>,
    cost_decimals: u32,
    weight_decimals: u32,
}

/// One step of a product, in the units of the problem.
#[derive(Clone, Copy, Debug)]
struct Scale {
    /// What multiplies the costs and prices of its instance.
    cost: u64,
    weight: u64,
}

impl Problem {
    /// Starts a problem. There must be at least one product.
    pub fn builder(products: Vec<Product>) -> ProblemBuilder {
        ProblemBuilder::new(products)
    }

    /// The products, in the order given.
    pub fn products(&self) -> &[Product] {
        &self.0.products
    }

    /// The instance of a product. It panics if there is no such one, as indexing does.
    pub fn instance(&self, product: usize) -> &Instance<'static> {
        self.0.products[product].instance()
    }

    /// The number of seats.
    pub fn seat_count(&self) -> usize {
        self.instance(0).seat_count()
    }

    /// Whether the products travel on the same lanes, or each on [its own](Product::with_own_lanes).
    pub fn shares_lanes(&self) -> bool {
        self.0.shares_lanes
    }

    /// The most lanes that may be in use.
    pub fn max_lanes(&self) -> Option<u64> {
        self.0.max_lanes
    }

    /// The most coins that may end at another seat, over all products.
    pub fn max_moved(&self) -> Option<u64> {
        self.0.max_moved
    }

    /// Whether the goal puts the fewest missing coins before the cost. All products agree on that.
    pub fn is_best_effort(&self) -> bool {
        self.instance(0).is_best_effort()
    }

    /// Whether any lane has a fixed cost, a load or a limit on its vehicles.
    pub fn has_vehicles(&self) -> bool {
        self.0.tariffs.iter().any(Tariff::is_used)
    }

    /// What a lane charges and allows, in O(1). It panics if its link or product does not exist.
    pub fn terms(&self, lane: Lane) -> LaneTerms {
        let owner = lane.product().unwrap_or(0);
        self.0.tariffs[owner].terms(lane, self.instance(owner).topology())
    }

    /// A total in the problem's unit of cost, as the number that it stands for.
    pub fn decimal_cost(&self, units: u128) -> Decimal {
        Decimal::unsigned(units, self.0.cost_decimals)
    }

    /// The problem's unit of cost is 10 to the minus this. It is fine enough for every product.
    pub fn cost_decimals(&self) -> u32 {
        self.0.cost_decimals
    }

    /// What turns a cost or a price of a product's instance into the problem's unit, for one step.
    pub fn cost_factor(&self, product: usize) -> u64 {
        self.0.scales[product].cost
    }

    /// The weight of one step of a product, in the unit of [`LaneTerms::load`].
    pub fn step_weight(&self, product: usize) -> u64 {
        self.0.scales[product].weight
    }
}
