//! The cases of an input as the products of one problem.

use coin_core::{Decimal, Error, ErrorKind, Instance, Problem, ProblemBuilder, Product};
use coin_table::Role;
use coin_table::error::{ReadError, Result, count, setting};
use coin_table::limits::CELLS;

use crate::details::Details;
use crate::role::{MIN_SHIPMENT, PACK, WEIGHT};
use crate::step::Round;
use crate::template::Template;

/// How the coins of one case travel.
pub(crate) struct Terms {
    weight: Option<Decimal>,
    pack: Option<u64>,
    min_shipment: Option<u64>,
}

impl Terms {
    /// An option fills its role's empty cells.
    pub(crate) fn of(details: &Details, Template { spec, step, .. }: &Template) -> Result<Self> {
        let one_value = |role: Role| {
            let mut values = details.get(role).into_iter().flat_map(|it| it.decimals()).flatten();
            let first = values.next();
            match first.zip(values.find(|&other| Some(other) != first)) {
                None => Ok(first),
                Some((one, other)) => {
                    let cause = format!("the {role} is {one} on one row and {other} on another");
                    let off = setting("column", format!("{role}="));
                    Err(ReadError::new(
                        cause,
                        format!("give each case one {role}, or switch the column off with {off}"),
                    ))
                }
            }
        };
        let steps = |role, option: Option<Decimal>, round| {
            let amount = one_value(role)?.or(option);
            amount
                .map(|amount| step.count_decimal(amount, round, role).map(i64::unsigned_abs))
                .transpose()
        };
        Ok(Self {
            weight: one_value(WEIGHT)?,
            pack: steps(PACK, spec.pack, Round::Refuse)?,
            min_shipment: steps(MIN_SHIPMENT, spec.min_shipment, Round::Up)?,
        })
    }
}

/// Every product has every seat, and all are in memory at once.
pub(crate) fn check_size(products: usize, seats: usize) -> Result<()> {
    if products.saturating_mul(seats) <= CELLS / 4 {
        return Ok(());
    }
    let cause = format!(
        "{} times {} is more than the {} that one problem holds",
        count(products, "case"),
        count(seats, "seat"),
        CELLS / 4
    );
    Err(ReadError::new(
        cause,
        format!("plan a part at a time, with {}", setting("where", "HEADER=VALUE")),
    ))
}

type Part = (Option<String>, Terms, std::result::Result<Instance<'static>, Error>);

pub(crate) fn assemble(
    parts: Vec<Part>,
    template: &Template,
) -> Result<std::result::Result<Problem, Error>> {
    let Template { spec, wiring, step, .. } = template;
    let mut products = Vec::new();
    for (case, (title, terms, instance)) in parts.into_iter().enumerate() {
        let mut product = match instance {
            Ok(instance) => Product::new(instance),
            Err(error) => return Ok(Err(title.into_iter().fold(error, blamed))),
        };
        product = title.into_iter().fold(product, Product::with_name);
        product = terms.weight.into_iter().fold(product, Product::with_weight);
        product = terms.pack.into_iter().fold(product, Product::with_pack);
        product = terms.min_shipment.into_iter().fold(product, Product::with_min_shipment);
        products.push(if wiring.has_own_lanes() {
            product.with_own_lanes(wiring.lane_rules(case, spec)?)
        } else {
            product
        });
    }
    let mut builder = Problem::builder(products);
    if !wiring.has_own_lanes() {
        builder = builder.with_lanes(wiring.lane_rules(0, spec)?);
    }
    let most_moved = spec
        .max_moved
        .map(|coins| step.count_decimal(coins, Round::Down, Role::amount("most moved")));
    builder = most_moved
        .transpose()?
        .map(i64::unsigned_abs)
        .into_iter()
        .fold(builder, ProblemBuilder::with_max_moved);
    match spec.max_lanes.into_iter().fold(builder, ProblemBuilder::with_max_lanes).build() {
        Err(error) if error.kind() != ErrorKind::NoSolution => Err(error.into()),
        built => Ok(built),
    }
}

fn blamed(error: Error, title: String) -> Error {
    error.reworded(|cause| format!("for {}, {cause}", coin_table::error::quoted(&title)))
}
