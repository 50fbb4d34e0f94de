//! A table of links that stands alone, with no table of seats.

use ahash::AHashMap;
use coin_core::{Link, Message, Names, Topology};
use coin_model::role::PAIRS;
use coin_model::{Spec, read_pairs, unused_note};
use coin_table::error::{ReadError, Result, quoted};
use coin_table::names::{all, standard_label};
use coin_table::{Source, Table};

/// Seats and the links between them, without holdings or costs.
#[derive(Clone, Debug)]
pub struct LinkTable {
    topology: Topology,
    names: Names,
    notes: Vec<Message>,
}

impl LinkTable {
    /// The graph, with a link of cost 1 for each row.
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// The seats' names, in order of first appearance.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// What the user should know was left out, such as unused columns.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }
}

/// Reads the columns `from` and `to` of a table of links. The seats are those that it names, by
/// words or by any numbers. Of the options, only the columns' roles count.
///
/// # Errors
/// The table cannot be read, has no such columns, has no row, or leaves a seat out of a row.
///
/// ```
/// use coin_io::{Spec, Source, read_links};
///
/// let links = Source::bytes("friends.csv", "from,to\nAda,Bo\nBo,Cy\n");
/// assert_eq!(read_links(links, &Spec::default())?.topology().seat_count(), 3);
/// # Ok::<(), coin_io::ReadError>(())
/// ```
pub fn read_links(source: Source<'_>, spec: &Spec) -> std::result::Result<LinkTable, ReadError> {
    spec.prepare(source)?
        .document(|document| read(Table::open(&document, &PAIRS, &spec.columns, spec.decimal)?))
}

fn read(mut table: Table<'_>) -> Result<LinkTable> {
    let (mut index_of, mut names) = (AHashMap::<String, usize>::new(), Names::default());
    let find = |name: &str, _| {
        if name.is_empty() {
            return Err(ReadError::new("a seat is missing here", "fill it in, or remove the row"));
        }
        let label = standard_label(name);
        Ok(index_of.get(&*label).copied().unwrap_or_else(|| {
            index_of.insert(label.into_owned(), names.len());
            names.push(name);
            names.len() - 1
        }))
    };
    let pairs = read_pairs(&mut table, find, |_, _| Ok(()))?;
    if pairs.is_empty() {
        return Err(ReadError::new("there is no link", "add a row for each, below the header"));
    }
    let links = pairs.into_iter().map(|[from, to]| Link::new(from as usize, to as usize, 1));
    let notes = table.notes().into_iter().chain(unused_note(&table)).chain(look_alikes(&names));
    let notes = notes.map(Message::from).collect();
    Ok(LinkTable { topology: Topology::graph(names.len(), links)?, names, notes })
}

/// With no table of seats to check against, a slip in a name makes a new seat.
fn look_alikes(names: &Names) -> Option<String> {
    let mut seen = AHashMap::new();
    all(names).find_map(|name| {
        let earlier = seen.insert(name.trim_end_matches('.').to_lowercase(), name)?;
        let (earlier, name) = (quoted(earlier), quoted(name));
        Some(format!("{earlier} and {name} are two seats; spell them alike if they are one"))
    })
}
