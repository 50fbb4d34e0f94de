//! The outcome of a DIMACS problem. Nodes have the file's numbers, and arcs count from 1.

use std::io::{self, Write};

use coin_core::Decimal;
use coin_core::internal::{count, listed};
use coin_flow::{Cut, Cycle, Outcome, Solution};
use serde::Serialize;

use super::Format;
use super::json::{self, Exact, Stream};
use crate::flow_problem::{FlowProblem, Question};

/// Writes the outcome of solving the problem's network. Text is a DIMACS solution: `s` and the cost
/// (for `p max`, the flow's value), then `f FROM TO FLOW` for every arc in order. If there is no
/// answer, it is one `c` line.
pub fn write_flow(
    out: &mut dyn Write,
    problem: &FlowProblem,
    outcome: &Outcome,
    format: Format,
) -> io::Result<()> {
    match (format, outcome) {
        (Format::Json, _) => json::line(out, &answer(problem, outcome)),
        (Format::Cost, Outcome::Optimal(solution)) => writeln!(out, "{}", value(problem, solution)),
        (Format::Cost, Outcome::Infeasible(_)) => writeln!(out, "impossible"),
        (Format::Cost, Outcome::Unbounded(_)) => writeln!(out, "unbounded"),
        (_, Outcome::Optimal(solution)) => write_dimacs(out, problem, solution),
        _ => writeln!(out, "c {}", problem.obstacle(outcome).unwrap_or_default()),
    }
}

impl FlowProblem {
    /// Why the problem has no answer, in one sentence; `None` if it has one.
    pub fn obstacle(&self, outcome: &Outcome) -> Option<String> {
        match answer(self, outcome) {
            Answer::Infeasible { reason, .. } | Answer::Unbounded { reason, .. } => Some(reason),
            Answer::Optimal { .. } | Answer::Greatest { .. } => None,
        }
    }

    fn node_list(&self, nodes: &[usize]) -> String {
        listed("node", nodes, |node| (node + self.first_node).to_string())
    }
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Answer<'a> {
    Optimal {
        cost: Exact,
        flows: &'a [i64],
        prices: Stream<'a, Exact>,
    },
    #[serde(rename = "optimal")]
    Greatest {
        value: Exact,
        flows: &'a [i64],
        /// The nodes on the source's side of a least cut.
        cut: Stream<'a, usize>,
    },
    Infeasible {
        reason: String,
        nodes: Vec<usize>,
        arcs: Vec<usize>,
        shortfall: u128,
    },
    Unbounded {
        reason: String,
        arcs: Vec<usize>,
    },
}

fn answer<'a>(problem: &'a FlowProblem, outcome: &'a Outcome) -> Answer<'a> {
    let solution = match outcome {
        Outcome::Optimal(solution) => solution,
        Outcome::Infeasible(cut) => return infeasible(problem, cut),
        Outcome::Unbounded(cycle) => return unbounded(problem, cycle),
    };
    let (flows, prices) = (&solution.flows()[..problem.arcs], &solution.prices()[..problem.nodes]);
    let value = Exact(value(problem, solution));
    if let Question::GreatestFlow { source } = problem.question {
        let side = (0..prices.len()).filter(move |&node| prices[node] <= prices[source]);
        let cut = Stream::new(side.map(|node| node + problem.first_node));
        return Answer::Greatest { value, flows, cut };
    }
    let prices = prices.iter().map(|&price| Exact(Decimal::new(price, problem.places)));
    Answer::Optimal { cost: value, flows, prices: Stream::new(prices) }
}

fn value(problem: &FlowProblem, solution: &Solution) -> Decimal {
    match problem.question {
        Question::GreatestFlow { .. } => Decimal::new(-solution.cost(), 0),
        _ => Decimal::new(solution.cost(), problem.places),
    }
}

fn write_dimacs(out: &mut dyn Write, problem: &FlowProblem, solution: &Solution) -> io::Result<()> {
    writeln!(out, "s {}", value(problem, solution))?;
    let (mut line, mut digits) = (Vec::new(), itoa::Buffer::new());
    for (edge, &flow) in problem.network.edges().zip(&solution.flows()[..problem.arcs]) {
        line.clear();
        line.push(b'f');
        let [from, to] = [edge.from(), edge.to()].map(|node| (node + problem.first_node) as i64);
        for number in [from, to, flow] {
            line.push(b' ');
            line.extend_from_slice(digits.format(number).as_bytes());
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

fn infeasible<'a>(problem: &FlowProblem, cut: &Cut) -> Answer<'a> {
    let (reason, nodes, arcs) = match &problem.question {
        Question::Assignment { is_left } => {
            let (reason, nodes) = too_few_partners(problem, cut, is_left);
            (reason, nodes, Vec::new())
        }
        _ => (blocked(problem, cut), cut.nodes().to_vec(), own_arcs(problem, cut.edges())),
    };
    let nodes = nodes.into_iter().map(|node| node + problem.first_node).collect();
    Answer::Infeasible { reason, nodes, arcs, shortfall: cut.shortfall() }
}

fn blocked(problem: &FlowProblem, cut: &Cut) -> String {
    let (nodes, supply) = (problem.node_list(cut.nodes()), cut.supply());
    let verb = if cut.has_excess() { "out" } else { "in" };
    let obstacle = match &own_arcs(problem, cut.edges())[..] {
        [] => "no arc leads to or from any other node".to_owned(),
        arcs => format!("the bounds of {} let too little {verb}", arc_list(arcs)),
    };
    let short = count(cut.shortfall(), "unit");
    format!("the net supply of {nodes} is {supply}, and {obstacle}: {short} short")
}

/// The side of the cut that has only the file's nodes holds some that need a partner, and all the
/// partners that they could have.
fn too_few_partners(problem: &FlowProblem, cut: &Cut, is_left: &[bool]) -> (String, Vec<usize>) {
    let is_turned = cut.nodes().last() == Some(&problem.nodes);
    let is_inside = |node: &usize| cut.nodes().binary_search(node).is_ok() != is_turned;
    let nodes: Vec<usize> = (0..problem.nodes).filter(is_inside).collect();
    let left_is_needy = cut.has_excess() != is_turned;
    let (needy, partners): (Vec<usize>, Vec<usize>) =
        nodes.iter().partition(|&&node| is_left[node] == left_is_needy);
    let needy = problem.node_list(&needy);
    let reason = match &partners[..] {
        [] => format!("no arc gives a partner to {needy}"),
        _ => format!("{needy} can be paired only with {}", problem.node_list(&partners)),
    };
    (reason, nodes)
}

fn unbounded<'a>(problem: &FlowProblem, cycle: &Cycle) -> Answer<'a> {
    let arcs = own_arcs(problem, cycle.edges());
    let (list, cost) = (arc_list(&arcs), Decimal::new(cycle.cost(), problem.places));
    let reason = match problem.question {
        Question::GreatestFlow { .. } => {
            format!("the flow is unbounded: the path over {list} has no limit")
        }
        _ => format!(
            "the cost is unbounded: the cycle over {list} costs {cost} a unit and has no limit"
        ),
    };
    Answer::Unbounded { reason, arcs }
}

/// The numbers of those edges that are arcs of the file.
fn own_arcs(problem: &FlowProblem, edges: &[usize]) -> Vec<usize> {
    edges.iter().filter(|&&edge| edge < problem.arcs).map(|edge| edge + 1).collect()
}

fn arc_list(arcs: &[usize]) -> String {
    listed("arc", arcs, |arc| arc.to_string())
}
