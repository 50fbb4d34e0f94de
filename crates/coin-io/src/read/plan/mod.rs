//! Plans from any source: JSON, CSV or a workbook.

mod json;
mod names;
mod table;

use coin_core::{Instance, Objective, Route, Transfer};
use names::{Lookup, Sides, Spelling};

use coin_model::{Case, Cases};
use coin_table::Source;
use coin_table::error::{ReadError, Result, quoted};
use coin_table::names::Register;
use coin_table::number::Number;
use coin_table::{Content, Document};

/// What a plan file claims. Only [`coin_core::verify`] can tell whether it is legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredPlan {
    transfers: Vec<Transfer>,
    prices: Option<Vec<i128>>,
    cost: Option<coin_core::Decimal>,
    routes: Vec<Route>,
    objective: Objective,
}

impl StoredPlan {
    /// The transfers, in the order of the file.
    pub fn transfers(&self) -> &[Transfer] {
        &self.transfers
    }

    /// The prices in the instance's units of cost, if the file has as many as the instance needs:
    /// one for each seat or, without relays, those of the senders and then those of the receivers.
    pub fn prices(&self) -> Option<&[i128]> {
        self.prices.as_deref()
    }

    /// The cost that the file states, if it is one that the instance can have.
    pub fn cost(&self) -> Option<coin_core::Decimal> {
        self.cost
    }

    /// The `routes` of a plan in JSON. If any has no readable `amount` and `path`, they are replaced
    /// by one route to a seat past the last, which no verifier accepts.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// What a plan in JSON says that it makes least; the cost, if it does not say.
    pub fn objective(&self) -> Objective {
        self.objective
    }
}

/// A plan whose prices are not yet in any instance's unit.
#[derive(Clone, Debug, Default)]
struct Claim {
    transfers: Vec<Transfer>,
    prices: Option<Vec<Number>>,
    cost: Option<Number>,
    routes: Vec<Route>,
    objective: Objective,
}

impl Claim {
    fn for_instance(self, instance: Option<&Instance>) -> StoredPlan {
        let prices = self
            .prices
            .zip(instance)
            .filter(|(prices, instance)| prices.len() == instance.price_count());
        let prices = prices.and_then(|(prices, instance)| {
            let places = instance.topology().cost_decimals();
            prices.into_iter().map(|price| price.scaled(places).ok()).collect()
        });
        let cost = self.cost.zip(instance).and_then(|(cost, instance)| {
            let places = instance.topology().cost_decimals();
            Some(coin_core::Decimal::new(cost.scaled(places).ok()?, places))
        });
        StoredPlan {
            transfers: self.transfers,
            prices,
            cost,
            routes: self.routes,
            objective: self.objective,
        }
    }
}

/// The plans of all the cases of an input; see [`read_plans`].
#[derive(Clone, Debug)]
pub struct StoredPlans(Vec<Claim>);

impl StoredPlans {
    /// The plan for a case of the same input. It has no transfers if the file has none for it.
    pub fn of(&self, case: &Case) -> StoredPlan {
        self.0.get(case.index()).cloned().unwrap_or_default().for_instance(case.instance().ok())
    }
}

/// Reads a plan for `instance`: a JSON object with `transfers`, or a table with the columns `from`,
/// `to`, `amount` and optionally `link` and `round`. Other fields and columns are ignored. Of a
/// workbook, the sheet `Shipments` is taken unless another is named. In a table from
/// [`Source::columns`], links and unnamed seats count from 0. Linear time.
///
/// ```
/// use coin_core::{Instance, Topology, verify};
/// use coin_io::{Source, read_plan};
///
/// let instance = Instance::new(Topology::ring(4)?, vec![4, 0, 2, 2])?;
/// let plan = read_plan(Source::bytes("plan.csv", "from,to,amount\n1,2,2\n"), &instance)?;
/// assert_eq!(verify(&instance, plan.transfers().iter().copied(), plan.prices())?.cost(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the file is malformed, names an unknown seat, has a later `version`, or lists routes.
/// Prices that cannot be used are no error: they are left out.
pub fn read_plan(
    source: Source<'_>,
    instance: &Instance<'_>,
) -> std::result::Result<StoredPlan, ReadError> {
    let seats = Sides::new(
        instance.names(),
        instance.seat_count(),
        instance.topology().tableau_rows(),
        false,
    )?;
    let claims = read(source, &seats, Expected { cases: 1, by: &[], keys: None })?;
    Ok(claims.into_iter().next().unwrap_or_default().for_instance(Some(instance)))
}

/// Reads the plans of cases that have not been iterated yet, in the forms that [`read_plan`] takes.
///
/// A table tells the cases apart by the column that [`Cases::by`] names, or else by one called
/// `case`. JSON has an object for each case, with its `case` or in order.
///
/// ```
/// use coin_io::{Layout, Spec, Source, read_cases, read_plans};
///
/// let options = Spec { layout: Some(Layout::Counted), ..Spec::default() };
/// let mut cases = read_cases(Source::bytes("in", "2 1 1\n2 4 0"), None, &options)?;
/// let plans = read_plans(Source::bytes("plan.csv", "case,from,to,amount\n2,1,2,2\n"), &cases)?;
/// assert_eq!(plans.of(&cases.next().unwrap()?).transfers().len(), 0);
/// assert_eq!(plans.of(&cases.next().unwrap()?).transfers().len(), 1);
/// # Ok::<(), coin_io::ReadError>(())
/// ```
///
/// # Errors
/// As [`read_plan`], and if the file names a case that the input lacks, or none where it must.
pub fn read_plans(
    source: Source<'_>,
    cases: &Cases,
) -> std::result::Result<StoredPlans, ReadError> {
    let seats =
        Sides::new(cases.names(), cases.seat_count(), cases.senders(), cases.are_names_inferred())?;
    let mut keys = Register::default();
    cases.keys().for_each(|key| _ = keys.enter(&key.join("\0"), 0));
    let (by, count) = (cases.by(), cases.keys().len());
    read(source, &seats, Expected { cases: count, by, keys: (!by.is_empty()).then_some(&keys) })
        .map(StoredPlans)
}

/// The cases that a file may have plans for.
#[derive(Clone, Copy)]
struct Expected<'a> {
    cases: usize,
    by: &'a [String],
    keys: Option<&'a Register>,
}

impl<'a> Expected<'a> {
    /// Whether any one label will do, as when one case is checked out of many.
    fn is_any_one(self) -> bool {
        self.cases <= 1 && self.keys.is_none()
    }

    fn finder(self, spelling: Spelling) -> impl Fn(&str) -> Result<usize> + 'a {
        let lookup = Lookup::new(self.keys, self.cases, spelling);
        move |label| {
            lookup.get(label).ok_or_else(|| {
                let cause = format!("the input has no case {}", quoted(label));
                ReadError::new(cause, "give the input and the options that the plan was made from")
            })
        }
    }
}

/// Gives a claim for each case.
fn read(source: Source, seats: &Sides, expected: Expected) -> Result<Vec<Claim>> {
    source.for_a_plan("Shipments").content(|content, part| {
        let document = match content {
            Content::Text(text) if part.is_none() => Document::Text(text.into_string()?),
            content => content.into_document(part)?,
        };
        if let Document::Text(text) = &document
            && let Some(range) = coin_table::json::find(text)
        {
            return json::read(text, range, seats, expected);
        }
        table::read(&document, seats, expected)
    })
}

/// Files count links from 1.
fn transfer([from, to]: [usize; 2], amount: u64, link: Option<usize>) -> Result<Transfer> {
    let transfer = Transfer::new(from, to, amount);
    match link {
        None => Ok(transfer),
        Some(0) => Err(no_link_zero()),
        Some(link) => Ok(transfer.with_link(link - 1)),
    }
}

/// Only some objectives need rounds, so one that cannot be read is left out, as 0.
fn round(text: &str) -> u64 {
    coin_table::number::whole(text).unwrap_or(0)
}

fn no_link_zero() -> ReadError {
    ReadError::new("there is no link 0", "number the links from 1")
}

fn several_cases() -> ReadError {
    ReadError::new("this file has the plans of several cases", "keep one, or give the input of all")
}
