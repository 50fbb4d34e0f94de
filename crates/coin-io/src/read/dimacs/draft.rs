//! A problem whose lines are still being read, and how it becomes a minimum-cost flow.

use coin_flow::{Edge, Network};
use coin_table::error::{ReadError, Result, count};
use coin_table::place::Place;

use super::plain::{Dialect, Kind};
use crate::flow_problem::{FlowProblem, Question};

pub(super) struct Draft {
    pub(super) dialect: Dialect,
    pub(super) network: Network,
    /// What the problem line claims, and where.
    pub(super) arcs: usize,
    pub(super) place: Place,
    /// Whether each node, up to the last one so far, has had its line `n`.
    pub(super) is_listed: Vec<bool>,
    /// The source and the sink of `p max`.
    pub(super) terminals: [Option<usize>; 2],
    /// The costs that are not whole, in order. Until the end, the network has their digits.
    pub(super) fractions: Vec<Fraction>,
}

pub(super) struct Fraction {
    pub(super) arc: usize,
    pub(super) places: u32,
    /// Of the cost, in the text.
    pub(super) offset: usize,
}

impl Draft {
    pub(super) fn finish(mut self, text: &[u8]) -> Result<FlowProblem> {
        let (Dialect { kind, nodes, first_node }, arcs) = (self.dialect, self.arcs);
        let found = self.network.edge_count();
        if found != arcs {
            let cause =
                format!("this line promises {}, but the file has {found}", count(arcs, "arc"));
            let fix = "correct the count, or check that the file is whole";
            return Err(ReadError::new(cause, fix).at(self.place));
        }
        let finest = self.fractions.iter().max_by_key(|fraction| fraction.places);
        let places = finest.map_or(0, |finest| finest.places);
        if let Some(&Fraction { offset, .. }) = finest {
            let locate = |error: ReadError| error.at(Place::START.after(&text[..offset]));
            self.network = self.in_one_unit(places).map_err(locate)?;
        }
        let question = match kind {
            Kind::Min => Ok(Question::LeastCost),
            Kind::Max => self.close_the_circuit(),
            Kind::Assignment => self.pair_off(),
        };
        let question = question.map_err(|error| error.at(self.place))?;
        Ok(FlowProblem { network: self.network, question, places, first_node, nodes, arcs })
    }

    fn in_one_unit(&self, places: u32) -> Result<Network> {
        let mut network = Network::new(self.network.node_count())?;
        for node in 0..self.is_listed.len() {
            network.set_supply(node, self.network.supply(node))?;
        }
        let mut fractions = self.fractions.iter().peekable();
        for (arc, edge) in self.network.edges().enumerate() {
            let own = fractions.next_if(|next| next.arc == arc).map_or(0, |own| own.places);
            let cost = edge.cost().checked_mul(10_i64.pow(places - own)).ok_or_else(|| {
                let arc = arc + 1;
                let cause = format!(
                    "this cost needs a unit so fine that the cost of arc {arc} is too large for 64 bits"
                );
                ReadError::new(cause, "use fewer decimal places")
            })?;
            let scaled = Edge::new(edge.from(), edge.to(), cost).with_lower(edge.lower());
            network.add_edge(edge.upper().map_or(scaled, |upper| scaled.with_upper(upper)))?;
        }
        Ok(network)
    }

    fn close_the_circuit(&mut self) -> Result<Question> {
        let [Some(source), Some(sink)] = self.terminals else {
            let cause = "this problem needs a source and a sink";
            return Err(ReadError::new(cause, "add the lines n NODE s and n NODE t"));
        };
        // With room to spare the edge is never full, so the prices show a least cut.
        let leaving = |edge: &Edge| edge.from() == source;
        let add = |sum: i64, edge: Edge| sum.checked_add(edge.upper()?);
        let ample = self.network.edges().filter(leaving).try_fold(1, add);
        let back = Edge::new(sink, source, -1);
        self.network.add_edge(ample.map_or(back, |ample| back.with_upper(ample)))?;
        Ok(Question::GreatestFlow { source })
    }

    /// Each node of the smaller side gets one partner.
    fn pair_off(&mut self) -> Result<Question> {
        let (nodes, mut is_left) = (self.dialect.nodes, std::mem::take(&mut self.is_listed));
        is_left.resize(nodes, false);
        let left = is_left.iter().filter(|&&is_left| is_left).count() as i64;
        let right = nodes as i64 - left;
        let mut network = Network::new(nodes + usize::from(left != right))?;
        for (arc, edge) in (1..).zip(self.network.edges()) {
            if !is_left[edge.from()] || is_left[edge.to()] {
                let [from, to] = [edge.from(), edge.to()].map(|n| n + self.dialect.first_node);
                let cause = format!("arc {arc} joins nodes {from} and {to} the wrong way");
                let fix = "lead each arc from a node that has a line n to one that has none";
                return Err(ReadError::new(cause, fix));
            }
            network.add_edge(edge)?;
        }
        for (node, &is_left) in is_left.iter().enumerate() {
            let (spoke, supply, is_spare) = match is_left {
                true => (Edge::new(nodes, node, 0), 1, left > right),
                false => (Edge::new(node, nodes, 0), -1, left < right),
            };
            if is_spare {
                network.add_edge(spoke.with_upper(1))?;
            } else {
                network.set_supply(node, supply)?;
            }
        }
        if left != right {
            network.set_supply(nodes, if left > right { right } else { -left })?;
        }
        self.network = network;
        Ok(Question::Assignment { is_left })
    }
}
