//! Minimum-cost flow problems in the DIMACS format.

use coin_flow::{Edge, Network};

use super::chars::{is_fence, trim};
use super::error::{ReadError, Result, count, quoted};
use super::limits::SPARE_NODES;
use super::number;
use super::place::Place;
use super::source::Source;

const PROBLEM: &str = "p min NODES ARCS";
const NODE: &str = "n NODE SUPPLY";
const ARC: &str = "a FROM TO LOWER UPPER COST";

/// Reads a minimum-cost flow problem: a line `p min NODES ARCS`, then lines `n NODE SUPPLY` and
/// `a FROM TO LOWER UPPER COST`. Lines that start with `c` are comments.
///
/// An upper bound of −1 over a lower bound of 0 or more means no limit. Time and memory are linear
/// in the size of the text, whatever its header claims.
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
    source.read(|text| {
        let text = text.into_string()?;
        let (mut problem, mut at) = (None::<Problem>, 0);
        while at < text.len() {
            if let Some(problem) = &mut problem {
                at = problem.add_plain_arcs(text.as_bytes(), at);
            }
            let length = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[at..]);
            let end = length.map_or(text.len(), |length| at + length);
            let line = Line { file: &text, text: trim(&text[at..end]) };
            line.apply(&mut problem).map_err(|error| error.at(line.place(line.text)))?;
            at = end + 1;
        }
        let missing =
            || ReadError::new("there is no problem line", format!("start with {PROBLEM}"));
        problem.ok_or_else(missing)?.finish()
    })
}

struct Problem {
    network: Network,
    /// What the problem line claims, and where.
    arcs: usize,
    place: Place,
    /// Whether each node, up to the last one so far, has had its supply.
    supplied: Vec<bool>,
}

impl Problem {
    /// Adds arcs for as long as their lines are plain and right, and returns where it stopped.
    fn add_plain_arcs(&mut self, text: &[u8], mut at: usize) -> usize {
        while let Some((numbers, length)) = plain_arc(&text[at..]) {
            let [from, to, lower, upper, cost] = numbers;
            let ends = self.node(from).zip(self.node(to));
            if ends
                .is_none_or(|ends| self.network.add_edge(edge(ends, lower, upper, cost)).is_err())
            {
                break;
            }
            at += length;
        }
        at
    }

    #[inline]
    fn node(&self, number: i64) -> Option<usize> {
        let node = usize::try_from(number).ok()?.checked_sub(1)?;
        (node < self.network.node_count()).then_some(node)
    }

    fn finish(self) -> Result<Network> {
        let found = self.network.edge_count();
        if found == self.arcs {
            return Ok(self.network);
        }
        let cause =
            format!("this line promises {}, but the file has {found}", count(self.arcs, "arc"));
        Err(ReadError::new(cause, "correct the count, or check that the file is whole")
            .at(self.place))
    }
}

#[inline]
fn edge((from, to): (usize, usize), lower: i64, upper: i64, cost: i64) -> Edge {
    let edge = Edge::new(from, to, cost).with_lower(lower);
    if upper == -1 && lower >= 0 { edge } else { edge.with_upper(upper) }
}

/// The five numbers of an arc as programs write it, and the length of its line.
#[inline]
fn plain_arc(text: &[u8]) -> Option<([i64; 5], usize)> {
    let mut rest = text.strip_prefix(b"a")?;
    let mut numbers = [0; 5];
    for number in &mut numbers {
        rest = rest.strip_prefix(b" ")?;
        while let [b' ', after @ ..] = rest {
            rest = after;
        }
        (*number, rest) = number::plain_prefix(rest)?;
    }
    let rest = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
    Some((numbers, text.len() - rest.len()))
}

/// A line on the careful path.
struct Line<'a> {
    file: &'a str,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn apply(&self, problem: &mut Option<Problem>) -> Result<()> {
        let Some(kind) = self.text.split_whitespace().next() else { return Ok(()) };
        match (kind, problem) {
            _ if kind.starts_with(['c', 'C', '#']) || is_fence(self.text) => {}
            ("p" | "P", problem @ None) => *problem = Some(self.problem()?),
            ("p" | "P", Some(first)) => {
                let cause =
                    format!("there is a problem line already, on line {}", first.place.line);
                return Err(ReadError::new(cause, "give each problem its own file"));
            }
            ("n" | "N", Some(problem)) => self.supply(problem)?,
            ("a" | "A", Some(problem)) => self.arc(problem)?,
            ("n" | "N" | "a" | "A", None) => {
                return Err(ReadError::new(
                    "no problem line has come yet",
                    format!("start with {PROBLEM}"),
                ));
            }
            _ => {
                let cause =
                    format!("a line of a DIMACS problem cannot start with {}", quoted(kind));
                return Err(ReadError::new(cause, "start it with c (a comment), p, n or a"));
            }
        }
        Ok(())
    }

    fn problem(&self) -> Result<Problem> {
        let [kind, nodes_word, arcs] = self.fields(PROBLEM)?;
        if !kind.eq_ignore_ascii_case("min") {
            let cause = format!("the problem is {}, not a minimum-cost flow", quoted(kind));
            return Err(ReadError::new(cause, format!("write {PROBLEM}")).at(self.place(kind)));
        }
        let (nodes, arcs): (usize, usize) = (self.number(nodes_word)?, self.number(arcs)?);
        if nodes > SPARE_NODES + self.file.len() {
            let cause = format!("{nodes} nodes are far more than a file of this size can mention");
            let mend = "correct the count, or number the nodes without gaps";
            return Err(ReadError::new(cause, mend).at(self.place(nodes_word)));
        }
        let place = self.place(self.text);
        Ok(Problem { network: Network::new(nodes)?, arcs, place, supplied: Vec::new() })
    }

    fn supply(&self, problem: &mut Problem) -> Result<()> {
        let [word, supply] = self.fields(NODE)?;
        let node = self.node(word, problem)?;
        problem.supplied.resize(problem.supplied.len().max(node + 1), false);
        if std::mem::replace(&mut problem.supplied[node], true) {
            let cause = format!("node {} has a supply already", node + 1);
            return Err(ReadError::new(cause, "add the two up in one line").at(self.place(word)));
        }
        Ok(problem.network.set_supply(node, self.number(supply)?)?)
    }

    fn arc(&self, problem: &mut Problem) -> Result<()> {
        let [from, to, lower_word, upper, cost] = self.fields(ARC)?;
        let ends = (self.node(from, problem)?, self.node(to, problem)?);
        let edge = edge(ends, self.number(lower_word)?, self.number(upper)?, self.number(cost)?);
        if let Some(upper) = edge.upper().filter(|&upper| upper < edge.lower()) {
            let cause =
                format!("the lower bound {} is above the upper bound {upper}", edge.lower());
            return Err(
                ReadError::new(cause, format!("the order is {ARC}")).at(self.place(lower_word))
            );
        }
        problem.network.add_edge(edge)?;
        Ok(())
    }

    /// The words after the first, which must be as many as in `form`.
    fn fields<const N: usize>(&self, form: &str) -> Result<[&'a str; N]> {
        let mut words = self.text.split_whitespace().skip(1);
        let fields: [&str; N] = std::array::from_fn(|_| words.next().unwrap_or_default());
        if fields.contains(&"") || words.next().is_some() {
            let found = count(self.text.split_whitespace().count() - 1, "field");
            return Err(ReadError::new(
                format!("this line has {found}, not {N}"),
                format!("write {form}"),
            ));
        }
        Ok(fields)
    }

    fn node(&self, word: &str, problem: &Problem) -> Result<usize> {
        let number = self.number(word)?;
        problem.node(number).ok_or_else(|| {
            let nodes = count(problem.network.node_count(), "node");
            let mend = format!("the problem line gives {nodes}, which are numbered from 1");
            ReadError::new(format!("there is no node {number}"), mend).at(self.place(word))
        })
    }

    fn number<T: TryFrom<i128>>(&self, word: &str) -> Result<T> {
        number::whole(word).map_err(|error| error.at(self.place(word)))
    }

    fn place(&self, part: &str) -> Place {
        Place::of_part(self.file, part)
    }
}
