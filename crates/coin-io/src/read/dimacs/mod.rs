//! Minimum-cost flow problems in the DIMACS format.

mod line;
mod plain;

use coin_flow::{Edge, Network};

use self::line::{PROBLEM, is_comment, read_line};
use self::plain::Piece;
use coin_table::Source;
use coin_table::Text;
use coin_table::error::{ReadError, Result, count};
use coin_table::limits::HEAD_BYTES;
use coin_table::place::Place;

/// Reads a minimum-cost flow problem: a line `p min NODES ARCS`, then lines `n NODE SUPPLY` and
/// `a FROM TO LOWER UPPER COST`. Lines that start with `c` are comments, in any encoding.
///
/// A negative upper bound over a lower bound of 0 or more means no limit. Time and memory are
/// linear in the size of the text, whatever its header claims.
///
/// ```
/// use coin_io::{Source, read_dimacs};
///
/// let text = "p min 2 1\nn 1 5\nn 2 -5\na 1 2 0 -1 3\n";
/// let network = read_dimacs(Source::bytes("pair.min", text))?;
/// assert_eq!((network.supply(0), network.edge(0).upper()), (5, None));
/// # Ok::<(), coin_io::ReadError>(())
/// ```
///
/// # Errors
/// If a line is malformed, names no node or repeats one, or the header's counts are wrong.
pub fn read_dimacs(source: Source<'_>) -> std::result::Result<Network, ReadError> {
    source.read(|text| Ok(read(text, false)?.0))
}

/// As [`read_dimacs`], but costs may have up to nine decimal places. The network's costs count in
/// units of 10^-places, and those places come with it.
///
/// # Errors
/// Also if the costs do not fit in one unit.
pub fn read_decimal_dimacs(source: Source<'_>) -> std::result::Result<(Network, u32), ReadError> {
    source.read(|text| read(text, true))
}

fn read(text: Text<'_>, allows_decimals: bool) -> Result<(Network, u32)> {
    let (head, mut problem, mut at) = (text.head(), None, 0);
    // A file that is no text shows in its head, and is refused before the rest is in memory.
    let last_line = head.rsplit(['\n', '\r']).next().unwrap_or_default();
    let text = match head.len() + 4 <= HEAD_BYTES && !is_comment(last_line) {
        true => text.into_string()?.into_bytes(),
        false => text.into_bytes()?,
    };
    while problem.is_none() && at < text.len() {
        at = read_line(&text, at, &mut problem, allows_decimals)?;
    }
    let missing = || ReadError::new("there is no problem line", format!("start with {PROBLEM}"));
    let nodes = problem.as_ref().ok_or_else(missing)?.network.node_count();

    // One batch is added while the next is parsed.
    let (mut ready, mut next) = (Vec::<Piece>::new(), Vec::new());
    loop {
        let is_last = at >= text.len();
        let add =
            || ready.iter().try_for_each(|piece| add(piece, &text, &mut problem, allows_decimals));
        let (added, end) = rayon::join(add, || plain::parse(&text, at, nodes, &mut next));
        added?;
        if is_last {
            return problem.ok_or_else(missing)?.finish(&text);
        }
        at = end;
        std::mem::swap(&mut ready, &mut next);
    }
}

fn add(
    piece: &Piece,
    text: &[u8],
    problem: &mut Option<Problem>,
    allows_decimals: bool,
) -> Result<()> {
    let mut added = 0;
    for (start, arcs) in piece.others.iter().copied().chain([(text.len(), piece.arcs.len())]) {
        if let Some(Problem { network, .. }) = problem {
            piece.arcs[added..arcs].iter().try_for_each(|&arc| network.add_edge(arc).map(drop))?;
        }
        read_line(text, start, problem, allows_decimals)?;
        added = arcs;
    }
    Ok(())
}

struct Problem {
    network: Network,
    /// What the problem line claims, and where.
    arcs: usize,
    place: Place,
    /// Whether each node, up to the last one so far, has had its supply.
    supplied: Vec<bool>,
    /// The costs that are not whole, in order. Until the end, the network has their digits.
    fractions: Vec<Fraction>,
}

struct Fraction {
    arc: usize,
    places: u32,
    /// Of the cost, in the text.
    offset: usize,
}

impl Problem {
    fn finish(self, text: &[u8]) -> Result<(Network, u32)> {
        let found = self.network.edge_count();
        if found != self.arcs {
            let cause =
                format!("this line promises {}, but the file has {found}", count(self.arcs, "arc"));
            let fix = "correct the count, or check that the file is whole";
            return Err(ReadError::new(cause, fix).at(self.place));
        }
        match self.fractions.iter().max_by_key(|fraction| fraction.places) {
            None => Ok((self.network, 0)),
            Some(finest) => {
                let locate =
                    |error: ReadError| error.at(Place::START.after(&text[..finest.offset]));
                Ok((self.in_one_unit(finest.places).map_err(locate)?, finest.places))
            }
        }
    }

    fn in_one_unit(&self, places: u32) -> Result<Network> {
        let mut network = Network::new(self.network.node_count())?;
        for node in 0..self.supplied.len() {
            network.set_supply(node, self.network.supply(node))?;
        }
        let mut fractions = self.fractions.iter().peekable();
        for (arc, edge) in self.network.edges().enumerate() {
            let own = fractions.next_if(|next| next.arc == arc).map_or(0, |own| own.places);
            let cost = edge.cost().checked_mul(10_i64.pow(places - own)).ok_or_else(|| {
                let cause = format!("this cost needs a unit so fine that the cost of arc {} is too large for 64 bits", arc + 1);
                ReadError::new(cause, "use fewer decimal places")
            })?;
            let scaled = Edge::new(edge.from(), edge.to(), cost).with_lower(edge.lower());
            network.add_edge(edge.upper().map_or(scaled, |upper| scaled.with_upper(upper)))?;
        }
        Ok(network)
    }
}
