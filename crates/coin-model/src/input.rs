//! From the user's tables to cases.

use std::fmt;

use coin_table::Source;
use coin_table::error::{ReadError, Result, flag};

use crate::cases::{Cases, Solver};
use crate::context::{Context, Purpose};
use crate::seats::{self, Partition, Seats};
use crate::spec::{Files, Spec};
use crate::step::Step;
use crate::wiring::Wiring;
use crate::{goal, links};

/// The seats, and the other tables that go with them.
///
/// Reading takes time linear in the input. A list is streamed, and parsed on the ambient rayon pool:
/// it needs 8 bytes a number, whatever the size of its text.
#[must_use]
pub struct Input<'a> {
    seats: Source<'a>,
    demand: Option<Source<'a>>,
    links: Option<Source<'a>>,
    matrix: Option<Source<'a>>,
    joins: Vec<Source<'a>>,
    purpose: Purpose,
    solver: Option<Box<Solver<'a>>>,
}

impl<'a> Input<'a> {
    /// Starts from the holdings, in any [`Layout`](crate::Layout).
    pub fn new(seats: Source<'a>) -> Self {
        let (demand, links, matrix, joins, purpose, solver) = Default::default();
        Self { seats, demand, links, matrix, joins, purpose, solver }
    }

    /// Starts from two tables of names and amounts. Coins go straight from the first to the second.
    pub fn of_supply_and_demand(supply: Source<'a>, demand: Source<'a>) -> Self {
        Self { demand: Some(demand), ..Self::new(supply) }
    }

    /// Joins the seats by a table with `from` and `to`.
    pub fn with_links(self, links: Source<'a>) -> Self {
        Self { links: Some(links), ..self }
    }

    /// Takes the costs from a matrix with a row for each sender and a column for each receiver, of
    /// at most 100,000,000 cells.
    pub fn with_matrix(self, matrix: Source<'a>) -> Self {
        Self { matrix: Some(matrix), ..self }
    }

    /// Gives the seats more columns from one more table, which is matched on what it has of their
    /// names and their cases.
    pub fn with_join(mut self, table: Source<'a>) -> Self {
        self.joins.push(table);
        self
    }

    /// Says what the cases are for. The default is to rebalance.
    pub fn with_purpose(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    /// Lets links that all lead from sources to sinks go without a stated direction, where `solver`
    /// shows that it changes no cost. Without a solver they are refused.
    pub fn with_solver(self, solver: Box<Solver<'a>>) -> Self {
        Self { solver: Some(solver), ..self }
    }

    /// Reads and checks everything once.
    ///
    /// # Errors
    /// If a table is malformed or has two readings, or the options contradict it or each other.
    pub fn cases(self, spec: &Spec) -> Result<Cases> {
        let (links, matrix, demand) =
            (self.links.is_some(), self.matrix.is_some(), self.demand.is_some());
        let files = Files { links, matrix, demand, join: !self.joins.is_empty() };
        spec.validate(files)?;
        let (mut context, file) =
            (Context::new(spec, self.purpose, files), self.seats.name().to_owned());
        let open_links = |source: Source<'a>| {
            Ok::<_, ReadError>((source.name().to_owned(), spec.prepare(source)?.document(Ok)?))
        };
        let links = self.links.map(open_links).transpose()?;
        context.has_load |=
            links.as_ref().is_some_and(|(_, document)| links::has_load(document, &context));
        let joins =
            self.joins.into_iter().map(|source| spec.prepare(source)).collect::<Result<_>>()?;
        let mut seats = match self.demand {
            Some(demand) => {
                seats::read_sides([spec.prepare(self.seats)?, spec.prepare(demand)?], &mut context)?
            }
            None => seats::read(spec.prepare(self.seats)?, joins, &mut context)?,
        };
        // What was found out must fit the options too.
        let layout = Some(seats.layout).filter(|layout| layout.is_matrix()).or(spec.layout);
        Spec { layout, distance: context.spec.distance, ..spec.clone() }.validate(files).map_err(
            |error| match context.is_distance_inferred {
                true => error.or_fix(&format!(
                    "give a {} if the coordinates are only for pictures",
                    flag("shape")
                )),
                false => error,
            },
        )?;
        goal::check(&context.spec, &seats.details, seats.layout)?;
        if files.links || files.matrix || self.purpose == Purpose::Pact {
            check_rows(&mut seats, self.purpose).map_err(|error| error.in_file(&file))?;
        }
        let holdings = Step::of(spec.step, std::mem::take(&mut seats.holdings))
            .map_err(|error| error.in_file(&file))?;
        let wiring = match (links, self.matrix) {
            (Some((name, document)), _) => {
                Wiring::from_links(&document, &name, &seats, holdings.0, &mut context)
            }
            (_, Some(source)) => Wiring::from_matrix(spec.prepare(source)?, &seats, &mut context),
            _ => Wiring::from_seats(&mut seats, &mut context).map_err(|error| error.in_file(&file)),
        }?;
        Cases::new(file, seats, holdings, wiring, context).settle_directions(self.solver.as_deref())
    }
}

/// Links, a matrix and a pact need the same seats in every case.
fn check_rows(seats: &mut Seats, purpose: Purpose) -> Result<()> {
    let sizes = if let Partition::Sizes(sizes) = &seats.partition { &sizes[..] } else { &[] };
    if seats.count == 0 || sizes.iter().any(|&size| size != seats.count) {
        let cause = "the cases must all have the same seats, and at least one";
        return Err(ReadError::new(
            cause,
            format!("check the counts, or add {}", flag("until-zero")),
        ));
    }
    if purpose != Purpose::Pact {
        return Ok(());
    }
    if let Some(&debt) = seats.holdings.units.iter().find(|&&units| units < 0) {
        let cause = format!("the debt {} has no worth in a pact", seats.holdings.decimal(debt));
        return Err(ReadError::new(cause, "give holdings of 0 or more"));
    }
    if seats.holdings.places > 0 {
        return Err(ReadError::new(
            "a pact counts whole coins",
            "give the holdings in a smaller unit",
        ));
    }
    if sizes.len() == 1 {
        seats.partition = Partition::Rotations;
    }
    Ok(())
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("seats", &self.seats).finish_non_exhaustive()
    }
}
