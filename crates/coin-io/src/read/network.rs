//! A table of links that stands alone, with no table of seats.

use ahash::AHashMap;
use coin_core::{Budget, Error, Link, Message, Names, Topology};
use coin_model::role::{FROM, PAIRS, TO, WEIGHT};
use coin_model::spec::Alike;
use coin_model::{Spec, read_pairs, two_readings, unused_note};
use coin_repeated::{Fraction, Population};
use coin_table::error::{ReadError, Result, count, quoted, setting};
use coin_table::names::{likeness, standard_label};
use coin_table::{Cell, Flaw, Marks, Number, Schema, Source, Table};

const NETWORK: Schema = Schema { roles: &[FROM, TO, WEIGHT], ..PAIRS };

/// Seats and the links between them, without holdings or costs.
#[derive(Clone, Debug)]
pub struct LinkTable {
    topology: Topology,
    weights: Option<Vec<Fraction>>,
    names: Names,
    notes: Vec<Message>,
}

impl LinkTable {
    /// The graph, with a link of cost 1 for each row.
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// The seats on that graph, with any weights. Fails as [`Population::weighted`] does.
    pub fn population(&self, budget: &Budget) -> std::result::Result<Population, Error> {
        match &self.weights {
            Some(weights) => {
                Population::weighted(&self.topology, weights, Some(&self.names), budget)
            }
            None => Population::new(&self.topology, Some(&self.names), budget),
        }
    }

    /// What the user should know was left out, such as unused columns.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }
}

/// Reads the columns `from`, `to` and any `weight` of a table of links. The seats are those that it
/// names, by words or by any numbers. An empty weight is 1.
///
/// # Errors
/// The table cannot be read, has no such columns or no row, or leaves a seat out of a row; a weight
/// is no number or negative; two names look alike, and `spec` does not say whether they are one.
///
/// ```
/// use coin_io::{Spec, Source, read_links};
///
/// let links = Source::bytes("friends.csv", "from,to\nAda,Bo\nBo,Cy\n");
/// assert_eq!(read_links(links, &Spec::default())?.topology().seat_count(), 3);
/// # Ok::<(), coin_io::ReadError>(())
/// ```
pub fn read_links(source: Source<'_>, spec: &Spec) -> std::result::Result<LinkTable, ReadError> {
    spec.prepare(source)?.document(|document| {
        read(Table::open(&document, &NETWORK, &spec.columns, spec.decimal)?, spec.alike)
    })
}

fn read(mut table: Table<'_>, alike: Option<Alike>) -> Result<LinkTable> {
    let (mut seats, column, mut cells) = (Seats::default(), table.column(WEIGHT), Vec::new());
    let find = |name: &str, _| seats.number(name, alike);
    let pairs = read_pairs(&mut table, find, |_, row| {
        cells.extend(column.map(|column| row[column].clone()));
        Ok(())
    })?;
    if pairs.is_empty() {
        return Err(ReadError::new("there is no link", "add a row for each, below the header"));
    }
    let weights = column.map(|column| read_weights(&table, column, &cells)).transpose()?;
    let loops = pairs.iter().filter(|[from, to]| from == to).count();
    let loops =
        (loops > 0).then(|| format!("left out {} from a seat to itself", count(loops, "link")));
    let notes = table.notes().into_iter().chain(unused_note(&table)).chain(loops);
    let links = pairs.into_iter().map(|[from, to]| Link::new(from as usize, to as usize, 1));
    let topology = Topology::graph(seats.names.len(), links)?;
    Ok(LinkTable {
        topology,
        weights,
        names: seats.names,
        notes: notes.map(Message::from).collect(),
    })
}

/// The seats, numbered in the order in which their names first appear.
#[derive(Default)]
struct Seats {
    names: Names,
    by_label: AHashMap<String, usize>,
    by_likeness: AHashMap<String, usize>,
}

impl Seats {
    /// With no table of seats to check against, a slip in a name would make a new seat.
    fn number(&mut self, name: &str, alike: Option<Alike>) -> Result<usize> {
        if name.is_empty() {
            return Err(ReadError::new("a seat is missing here", "fill it in, or remove the row"));
        }
        let label = standard_label(name);
        if let Some(&seat) = self.by_label.get(&*label) {
            return Ok(seat);
        }
        let new = self.names.len();
        let twin = *self.by_likeness.entry(likeness(name)).or_insert(new);
        if twin != new && alike.is_none() {
            let other = quoted(self.names.get(twin).unwrap_or_default());
            let readings = [
                (setting("alike", "same"), "if they are one seat"),
                (setting("alike", "different"), "if not"),
            ];
            return Err(two_readings(format!("{other} and {} look alike", quoted(name)), readings));
        }
        let seat = if alike == Some(Alike::Same) { twin } else { new };
        if seat == new {
            self.names.push(name);
        }
        self.by_label.insert(label.into_owned(), seat);
        Ok(seat)
    }
}

fn read_weights<'a>(table: &Table<'a>, column: usize, cells: &[Cell<'a>]) -> Result<Vec<Fraction>> {
    let weight = |cell: &Cell, number: std::result::Result<Number, Flaw>| {
        let subject = format!("the weight {}", quoted(&cell.text));
        // The shortest digits of a float are those that were typed, up to 15 of them.
        let weight = match number {
            Ok(number) => format!("{:e}", number.to_float()).parse().map_err(ReadError::from),
            Err(Flaw::NotANumber) => {
                cell.text.parse().map_err(|_| Flaw::NotANumber.error(&subject))
            }
            Err(flaw) => Err(flaw.error(&subject)),
        };
        let weight = weight.and_then(|weight: Fraction| match weight < 0.into() {
            true => Err(ReadError::new(format!("{subject} is negative"), "give 0 or more")),
            false => Ok(weight),
        });
        weight.map_err(|error| error.at(table.place(cell.offset)))
    };
    let (mut marks, mut weights) =
        (Marks::new(table, column), vec![Fraction::from(1); cells.len()]);
    for (link, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
        if let Some(number) = marks.read(cell, link) {
            weights[link] = weight(cell, number)?;
        }
    }
    let has_hundreds = weights.iter().any(|weight| (100.0..1000.0).contains(&weight.to_f64()));
    for (link, cell, number) in marks.settle(table, false, &|| has_hundreds) {
        weights[link] = weight(&cell, number)?;
    }
    Ok(weights)
}
