//! The careful path: one line of any kind, with the place and the fix of what is wrong in it.

use coin_flow::Network;

use super::plain::{self, edge, line_end};
use super::{Fraction, Problem};
use coin_table::chars::{is_fence, trim};
use coin_table::error::{ReadError, Result, count, quoted};
use coin_table::limits::DECIMALS;
use coin_table::number::{self, Flaw, Mark, Number};
use coin_table::place::Place;
use coin_table::undecodable;

/// Nodes of a problem beyond one for each byte of its file. Each costs the solver memory.
const SPARE_NODES: usize = 1 << 20;

pub(super) const PROBLEM: &str = "p min NODES ARCS";
const NODE: &str = "n NODE SUPPLY";
const ARC: &str = "a FROM TO LOWER UPPER COST";

/// Applies the line that starts at `start`, and says where the next one does.
pub(super) fn read_line(
    file: &[u8],
    start: usize,
    problem: &mut Option<Problem>,
    allows_decimals: bool,
) -> Result<usize> {
    let end = line_end(file, start);
    if let Some(chunk) =
        file[start..end].utf8_chunks().next().filter(|chunk| !is_comment(chunk.valid()))
    {
        if !chunk.invalid().is_empty() {
            return Err(undecodable().at(Place::START.after(&file[..start + chunk.valid().len()])));
        }
        let line = Line { file, text: trim(chunk.valid()), allows_decimals };
        line.apply(problem).map_err(|error| error.at(line.place(line.text)))?;
    }
    Ok(end + 1)
}

pub(super) fn is_comment(line: &str) -> bool {
    trim(line).starts_with(['c', 'C', '#'])
}

struct Line<'a> {
    file: &'a [u8],
    text: &'a str,
    allows_decimals: bool,
}

impl<'a> Line<'a> {
    fn apply(&self, problem: &mut Option<Problem>) -> Result<()> {
        let Some(kind) = self.text.split_whitespace().next() else { return Ok(()) };
        match (kind, problem) {
            _ if is_fence(self.text) => {}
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
            let fix = "correct the count, or number the nodes without gaps";
            return Err(ReadError::new(cause, fix).at(self.place(nodes_word)));
        }
        let place = self.place(self.text);
        let network = Network::new(nodes)?;
        Ok(Problem { network, arcs, place, supplied: Vec::new(), fractions: Vec::new() })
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
        let ends = [self.node(from, problem)?, self.node(to, problem)?];
        let (lower, upper) = (self.number(lower_word)?, self.number(upper)?);
        let (digits, places) = self.cost(cost)?;
        let edge = edge(ends, lower, upper, digits);
        if let Some(upper) = edge.upper().filter(|&upper| upper < edge.lower()) {
            let cause =
                format!("the lower bound {} is above the upper bound {upper}", edge.lower());
            return Err(
                ReadError::new(cause, format!("the order is {ARC}")).at(self.place(lower_word))
            );
        }
        let arc = problem.network.add_edge(edge)?;
        if places > 0 {
            problem.fractions.push(Fraction { arc, places, offset: self.offset(cost) });
        }
        Ok(())
    }

    /// The digits of a cost, and how many of them are decimal places.
    fn cost(&self, word: &str) -> Result<(i64, u32)> {
        let fraction = Number::parse(word, Mark::Point).ok().filter(|cost| cost.places() > 0);
        let Some(cost) = fraction.filter(|_| self.allows_decimals) else {
            // A column of prices such as 1.250 and 2.000 has no thousands separators.
            let plain = word.strip_suffix(".000").filter(|_| self.allows_decimals);
            return Ok((self.number(plain.filter(|whole| !whole.is_empty()).unwrap_or(word))?, 0));
        };
        let digits =
            if cost.places() > DECIMALS { Err(Flaw::TooFine) } else { cost.scaled(cost.places()) };
        Ok((digits.map_err(|flaw| flaw.error(&quoted(word)).at(self.place(word)))?, cost.places()))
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
        plain::node(number, problem.network.node_count()).ok_or_else(|| {
            let nodes = count(problem.network.node_count(), "node");
            let fix = format!("the problem line gives {nodes}, which are numbered from 1");
            ReadError::new(format!("there is no node {number}"), fix).at(self.place(word))
        })
    }

    fn number<T: TryFrom<i128>>(&self, word: &str) -> Result<T> {
        number::whole(word).map_err(|error| error.at(self.place(word)))
    }

    fn place(&self, part: &str) -> Place {
        Place::START.after(&self.file[..self.offset(part)])
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.file.as_ptr().addr()
    }
}
