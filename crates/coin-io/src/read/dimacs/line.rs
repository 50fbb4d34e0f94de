//! The careful path: one line of any kind, with the place and the fix of what is wrong in it.

use coin_flow::Network;
use coin_table::chars::{is_fence, trim};
use coin_table::error::{ReadError, Result, count, quoted};
use coin_table::limits::DECIMALS;
use coin_table::number::{self, Flaw, Mark, Number};
use coin_table::place::Place;
use coin_table::undecodable;

use super::draft::{Draft, Fraction};
use super::plain::{Dialect, Kind, edge, line_end};

/// Nodes of a problem beyond one for each byte of its file. Each costs the solver memory.
const SPARE_NODES: usize = 1 << 20;

pub(super) const PROBLEM: &str = "p min NODES ARCS";
const ARC: &str = "a FROM TO LOWER UPPER COST";

pub(super) struct Reader<'a> {
    pub(super) file: &'a [u8],
    pub(super) draft: Option<Draft>,
    /// The line on which a node 0 was met. A draft that begins after that counts nodes from 0.
    pub(super) zero_line: Option<u64>,
}

impl Reader<'_> {
    /// Applies the line that starts at `start`, and says where the next one does.
    pub(super) fn read_line(&mut self, start: usize) -> Result<usize> {
        let (file, end) = (self.file, line_end(self.file, start));
        let chunk = file[start..end].utf8_chunks().next();
        if let Some(chunk) = chunk.filter(|chunk| !is_comment(chunk.valid())) {
            if !chunk.invalid().is_empty() {
                let place = Place::START.after(&file[..start + chunk.valid().len()]);
                return Err(undecodable().at(place));
            }
            let mut line = Line { file, text: trim(chunk.valid()), zero_line: &mut self.zero_line };
            line.apply(&mut self.draft).map_err(|error| error.at(line.place(line.text)))?;
        }
        Ok(end + 1)
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    trim(line).starts_with(['c', 'C', '#'])
}

struct Line<'a> {
    file: &'a [u8],
    text: &'a str,
    zero_line: &'a mut Option<u64>,
}

impl<'a> Line<'a> {
    fn apply(&mut self, draft: &mut Option<Draft>) -> Result<()> {
        let Some(kind) = self.text.split_whitespace().next() else { return Ok(()) };
        match (kind, draft) {
            _ if is_fence(self.text) => {}
            ("p" | "P", draft @ None) => *draft = Some(self.problem()?),
            ("p" | "P", Some(first)) => {
                let cause =
                    format!("there is a problem line already, on line {}", first.place.line);
                return Err(ReadError::new(cause, "give each problem its own file"));
            }
            ("n" | "N", Some(draft)) => self.describe_node(draft)?,
            ("a" | "A", Some(draft)) => self.arc(draft)?,
            ("n" | "N" | "a" | "A", None) => {
                let fix = format!("start with {PROBLEM}");
                return Err(ReadError::new("no problem line has come yet", fix));
            }
            _ => {
                let cause =
                    format!("a line of a DIMACS problem cannot start with {}", quoted(kind));
                return Err(ReadError::new(cause, "start it with c (a comment), p, n or a"));
            }
        }
        Ok(())
    }

    fn problem(&self) -> Result<Draft> {
        let [name, nodes_word, arcs] = self.fields(PROBLEM)?;
        let kind = match &*name.to_ascii_lowercase() {
            "min" => Kind::Min,
            "max" => Kind::Max,
            "asn" => Kind::Assignment,
            _ => {
                let cause = format!("the problem is {}, which is no flow problem", quoted(name));
                let fix =
                    "write min (the cheapest flow), max (the greatest) or asn (an assignment)";
                return Err(ReadError::new(cause, fix).at(self.place(name)));
            }
        };
        let (nodes, arcs): (usize, usize) = (self.number(nodes_word)?, self.number(arcs)?);
        if nodes > SPARE_NODES + self.file.len() {
            let cause = format!("{nodes} nodes are far more than a file of this size can mention");
            let fix = "correct the count, or number the nodes without gaps";
            return Err(ReadError::new(cause, fix).at(self.place(nodes_word)));
        }
        Ok(Draft {
            dialect: Dialect { kind, nodes, first_node: usize::from(self.zero_line.is_none()) },
            network: Network::new(nodes)?,
            arcs,
            place: self.place(self.text),
            is_listed: Vec::new(),
            terminals: [None; 2],
            fractions: Vec::new(),
        })
    }

    fn describe_node(&mut self, draft: &mut Draft) -> Result<()> {
        let ([word, value], fix) = match draft.dialect.kind {
            Kind::Min => (self.fields("n NODE SUPPLY")?, "add the two up in one line"),
            Kind::Max => (self.fields("n NODE s, or n NODE t")?, "name two different nodes"),
            Kind::Assignment => ([self.fields::<1>("n NODE")?[0], ""], "list it once"),
        };
        let node = self.node(word, draft.dialect)?;
        draft.is_listed.resize(draft.is_listed.len().max(node + 1), false);
        if std::mem::replace(&mut draft.is_listed[node], true) {
            let cause = format!("node {} has a line already", node + draft.dialect.first_node);
            return Err(ReadError::new(cause, fix).at(self.place(word)));
        }
        match draft.dialect.kind {
            Kind::Min => draft.network.set_supply(node, self.number(value)?)?,
            Kind::Max => {
                let role = ["s", "t"].iter().position(|role| value.eq_ignore_ascii_case(role));
                if role.is_none_or(|role| draft.terminals[role].replace(node).is_some()) {
                    let cause = format!("{} is not the first s or the first t", quoted(value));
                    let fix =
                        "name one source s and one sink t, and join any others to them by arcs";
                    return Err(ReadError::new(cause, fix).at(self.place(value)));
                }
            }
            Kind::Assignment => {}
        }
        Ok(())
    }

    fn arc(&mut self, draft: &mut Draft) -> Result<()> {
        let [from, to, lower_word, upper, cost] = match draft.dialect.kind {
            Kind::Min => self.fields(ARC)?,
            Kind::Max => {
                self.fields("a FROM TO UPPER").map(|[a, b, upper]| [a, b, "0", upper, "0"])?
            }
            Kind::Assignment => {
                self.fields("a FROM TO COST").map(|[a, b, cost]| [a, b, "0", "inf", cost])?
            }
        };
        let ends = [self.node(from, draft.dialect)?, self.node(to, draft.dialect)?];
        let lower = self.number(lower_word)?;
        let unsigned = upper.strip_prefix('+').unwrap_or(upper);
        let is_endless = ["inf", "infinity"].iter().any(|word| unsigned.eq_ignore_ascii_case(word));
        let upper = if is_endless { None } else { Some(self.number(upper)?) };
        let (digits, places) = self.cost(cost)?;
        let edge = edge(ends, lower, upper, digits);
        if let Some(upper) = edge.upper().filter(|&upper| upper < lower) {
            let cause = format!("the lower bound {lower} is above the upper bound {upper}");
            let fix = format!("the order is {ARC}");
            return Err(ReadError::new(cause, fix).at(self.place(lower_word)));
        }
        let arc = draft.network.add_edge(edge)?;
        if places > 0 {
            draft.fractions.push(Fraction { arc, places, offset: self.offset(cost) });
        }
        Ok(())
    }

    /// The digits of a cost, and how many of them are decimal places.
    fn cost(&self, word: &str) -> Result<(i64, u32)> {
        let fraction = Number::parse(word, Mark::Point).ok().filter(|cost| cost.places() > 0);
        let Some(cost) = fraction else { return Ok((self.number(word)?, 0)) };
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
            let cause = format!("this line has {found}, not {N}");
            return Err(ReadError::new(cause, format!("write {form}")));
        }
        Ok(fields)
    }

    fn node(&mut self, word: &str, dialect: Dialect) -> Result<usize> {
        let number = self.number(word)?;
        dialect.node(number).ok_or_else(|| {
            let (nodes, place) = (count(dialect.nodes, "node"), self.place(word));
            let first = match *self.zero_line {
                Some(line) => format!("0, as line {line} shows"),
                None => "1".to_owned(),
            };
            *self.zero_line = self.zero_line.or((number == 0).then_some(place.line));
            let fix = format!("the problem line gives {nodes}, which are numbered from {first}");
            ReadError::new(format!("there is no node {number}"), fix).at(place)
        })
    }

    /// In this format a point never stands between thousands, so `5.000` is 5.
    fn number<T: TryFrom<i128>>(&self, word: &str) -> Result<T> {
        let read = match word.contains('.') {
            true => Number::parse(word, Mark::Point)
                .and_then(|number| number.scaled(0))
                .map_err(|flaw| flaw.error(&quoted(word))),
            false => number::whole(word),
        };
        read.map_err(|error| error.at(self.place(word)))
    }

    fn place(&self, part: &str) -> Place {
        Place::START.after(&self.file[..self.offset(part)])
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.file.as_ptr().addr()
    }
}
