//! From the user's files to cases.

use coin_core::{Distance, Shape, Topology};

use super::case::Origin;
use super::cases::Cases;
use super::error::{ReadError, Result, count, flag};
use super::hints::or_other_layout;
use super::holdings::{self, Context, Holdings};
use super::links::{self, Costs};
use super::matrix;
use super::options::{Given, Layout, ReadOptions, exact_price};
use super::recipe::{Joins, Recipe, check_goal};
use super::remarks::Remarks;
use super::roles::Kind;
use super::rounding::Rounding;
use super::source::Source;

/// Reads the holdings of one case or of many, and the links if there are any. [`Input`] takes a
/// matrix or a second table of seats as well.
///
/// Takes time linear in the input. A list is streamed, and parsed on the ambient rayon pool: it
/// needs 8 bytes a number, whatever the size of its text.
///
/// ```
/// use coin_io::{ReadOptions, Source, read_cases};
///
/// let seats = Source::bytes("seats.csv", "name;bikes\nMill;4\nDock;0\n");
/// let links = Source::bytes("roads.csv", "from,to,cost\nMill,Dock,0.5\n");
/// let case = read_cases(seats, Some(links), &ReadOptions::default())?.single()?;
/// let instance = case.into_instance()?;
/// assert_eq!(instance.holdings(), [4, 0]);
/// assert_eq!((instance.link(0).cost(), instance.topology().cost_decimals()), (Some(5), 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the text is malformed or ambiguous, or the options contradict it or each other.
pub fn read_cases(
    seats: Source<'_>,
    links: Option<Source<'_>>,
    options: &ReadOptions,
) -> std::result::Result<Cases, ReadError> {
    read(seats, [links, None, None], options, false)
}

/// Reads several rows of holdings for the same seats, and makes each a case under the same options.
///
/// The rows are the lines of a list, or the cases of a counted layout or of a table. If there is
/// only one, as in a grid or a single column, they are its n rotations, each starting one seat
/// further on.
///
/// # Errors
/// As [`read_cases`], and if the rows differ in length or hold a debt.
pub fn read_rows(
    seats: Source<'_>,
    links: Option<Source<'_>>,
    options: &ReadOptions,
) -> std::result::Result<Cases, ReadError> {
    read(seats, [links, None, None], options, true)
}

/// The seats, and the other tables that go with them.
///
/// ```
/// use coin_io::{Input, ReadOptions, Source};
///
/// let stock = Source::bytes("stock.csv", "sku,name,holding\nhat,A,2\nhat,B,0\nboot,B,3\n");
/// let matrix = Source::bytes("km.csv", ",A,B\nA,0,7\nB,7,0\n");
/// let options = ReadOptions::default().with_option("by", "sku")?;
/// let mut cases = Input::new(stock).with_matrix(matrix).cases(&options)?;
/// let boots = cases.nth(1).unwrap()?;
/// assert_eq!((boots.value(), boots.instance()?.holdings()), (Some("boot"), &[0, 3][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Input<'a> {
    seats: Source<'a>,
    links: Option<Source<'a>>,
    matrix: Option<Source<'a>>,
    join: Option<Source<'a>>,
}

impl<'a> Input<'a> {
    /// Starts from the holdings: a list, a table of seats, or a tableau.
    pub fn new(seats: Source<'a>) -> Self {
        Self { seats, links: None, matrix: None, join: None }
    }

    /// Joins the seats by a table with `from`, `to`, and optionally `cost`, `cost_back` and `limit`.
    pub fn with_links(self, links: Source<'a>) -> Self {
        Self { links: Some(links), ..self }
    }

    /// Takes the costs from a matrix with a row for each sender and a column for each receiver, of
    /// at most 100,000,000 cells.
    pub fn with_matrix(self, matrix: Source<'a>) -> Self {
        Self { matrix: Some(matrix), ..self }
    }

    /// Gives the seats more columns from a second table, matched on the column that names them.
    pub fn with_join(self, table: Source<'a>) -> Self {
        Self { join: Some(table), ..self }
    }

    /// Reads and checks everything once, as [`read_cases`] does.
    ///
    /// # Errors
    /// If a table is malformed or ambiguous, or the options contradict it or each other.
    pub fn cases(self, options: &ReadOptions) -> std::result::Result<Cases, ReadError> {
        read(self.seats, [self.links, self.matrix, self.join], options, false)
    }

    /// As [`cases`](Self::cases), but with a case for each row of holdings; see [`read_rows`].
    ///
    /// # Errors
    /// As [`read_rows`].
    pub fn rows(self, options: &ReadOptions) -> std::result::Result<Cases, ReadError> {
        read(self.seats, [self.links, self.matrix, self.join], options, true)
    }
}

fn read(
    seats: Source,
    [links, matrix, join]: [Option<Source>; 3],
    options: &ReadOptions,
    as_rows: bool,
) -> Result<Cases> {
    let given = Given { links: links.is_some(), matrix: matrix.is_some(), join: join.is_some() };
    // A tableau may show itself only by its content, and then has costs to add handling to.
    let may_be_tableau = options.layout.is_none() && options.handling.is_some();
    if !may_be_tableau {
        options.check(given, options.layout)?;
    }
    let file = seats.name().to_owned();
    let mut holdings =
        holdings::read(seats, Context { options, given, join, line_per_case: as_rows })?;
    let layout = holdings.layout;
    options.check(given, Some(layout))?;
    let has_targets =
        layout.numbers_per_seat() == Some(2) || layout == Layout::Tableau && options.goal.is_some();
    check_goal(options, &holdings.seats.details, has_targets)?;
    if as_rows || given.links || given.matrix {
        check_rows(&holdings, as_rows).map_err(|error| error.in_file(&file))?;
    }
    let rotates = as_rows && holdings.sizes.len() == 1 && holdings.seats.groups.is_none();

    let mut remarks = std::mem::take(&mut holdings.remarks);
    remarks.add(&file, std::mem::take(&mut holdings.seats.remarks));
    let mut origin = Origin::new(file, &mut holdings, rotates);
    let joins = match (links, matrix) {
        (Some(source), _) => linked(source, &mut holdings, options, &mut origin, &mut remarks)?,
        (_, Some(source)) => {
            let (name, seats) =
                (source.name().to_owned(), holdings.seats.directory(holdings.sizes[0]));
            let matrix =
                source.content(|content, part| matrix::read(content, part, &seats, options))?;
            if let Some(doubt) =
                holdings.seats.doubt_on_numbers.take().filter(|_| matrix.has_labels)
            {
                return Err(doubt.in_file(&origin.file));
            }
            remarks.add(&name, matrix.remarks);
            origin.links = Some("a matrix of costs".into());
            at_rate(matrix.topology, options)?
        }
        (None, None) => unlinked(&mut holdings, options, &mut origin, &mut remarks)?,
    };
    Ok(Cases::new(Recipe { joins, options: options.clone() }, holdings, origin, remarks))
}

fn check_rows(Holdings { layout, sizes, seats, .. }: &Holdings, as_rows: bool) -> Result<()> {
    let size = sizes.first().copied().unwrap_or(0);
    if size == 0 || sizes.iter().any(|&other| other != size) {
        let cause = "the cases must all have the same seats, and at least one";
        return Err(ReadError::new(
            cause,
            format!("check the counts, or add {}", flag("until-zero")),
        ));
    }
    if let Some(index) = seats.holdings.iter().position(|&number| as_rows && number < 0) {
        let row = index / (size * layout.numbers_per_seat().unwrap_or(1)) + 1;
        let cause = format!(
            "row {row} has the debt {}, which has no worth in a pact",
            seats.holdings[index]
        );
        return Err(ReadError::new(cause, "give holdings of 0 or more"));
    }
    Ok(())
}

fn linked(
    source: Source,
    holdings: &mut Holdings,
    options: &ReadOptions,
    origin: &mut Origin,
    remarks: &mut Remarks,
) -> Result<Joins> {
    if let Some(doubt) = holdings.seats.doubt_on_numbers.take() {
        return Err(doubt.in_file(&origin.file));
    }
    let (name, size) = (source.name().to_owned(), holdings.sizes[0]);
    let (links, own) = source.document(|document| {
        let links = links::read(
            &document,
            &holdings.seats.directory(size),
            holdings.seats.groups.as_ref(),
            options,
        );
        links.map_err(|error| or_other_layout(error, &document, Kind::Links))
    })?;
    remarks.add(&name, own);
    origin.links = Some(links.description.clone());
    origin.seeming_one_way = links.seem_one_way.then_some(name);
    Ok(if links.differ_by_case() {
        Joins::ByCase(links)
    } else {
        Joins::Shared(links.topology(size, 0)?)
    })
}

/// The links that the seats' own file, or the options, give.
fn unlinked(
    holdings: &mut Holdings,
    options: &ReadOptions,
    origin: &mut Origin,
    remarks: &mut Remarks,
) -> Result<Joins> {
    if let Some(tableau) = holdings.tableau.take() {
        origin.tableau_rows = tableau.tableau_rows();
        return at_rate(tableau, options);
    }
    if let Some((distance, coordinates)) = options.distance.zip(origin.coordinates.as_ref()) {
        let places = options.round.unwrap_or(if distance == Distance::Geo { 0 } else { 6 });
        let topology = Topology::points(coordinates.points(), distance, places)?;
        origin.links = Some(match distance {
            Distance::Geo => "great-circle distances in metres".into(),
            _ => format!(
                "{} distances to {}",
                options.distance_name(),
                count(places, "decimal place")
            ),
        });
        return at_rate(topology, options);
    }
    let (costs, rounded) =
        Rounding::read(options.round, |rounding| Costs::new([None, None], options, rounding))?;
    remarks.warnings.extend(rounded);
    if holdings.layout == Layout::LevelOrder {
        costs.check_length(holdings.tree.len())?;
        let links = holdings.tree.iter().enumerate().map(|(index, &link)| costs.price(link, index));
        let tree = Topology::graph(holdings.sizes[0], links)?.with_cost_decimals(costs.places)?;
        return Ok(Joins::Shared(if options.one_way { tree.one_way() } else { tree }));
    }
    origin.shape = options.shape.unwrap_or(Shape::Ring);
    let costs = (options.cost.is_some() || options.cost_back.is_some()).then_some(costs);
    Ok(Joins::Regular { shape: origin.shape, columns: holdings.columns, costs })
}

/// Applies the cost of one unit of a distance or of a matrix.
fn at_rate(topology: Topology, options: &ReadOptions) -> Result<Joins> {
    let Some(&rate) = options.cost.iter().flatten().next() else {
        return Ok(Joins::Shared(topology));
    };
    let rate = exact_price(rate).map_err(|flaw| flaw.error("the rate").in_file(&flag("cost")))?;
    Ok(Joins::Shared(topology.with_rate(rate)?))
}
