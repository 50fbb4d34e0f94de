//! The outcome of a minimum-cost flow problem. Nodes and arcs count from 1, as in DIMACS.

use std::io::{self, Write};

use coin_core::Decimal;
use coin_core::internal::{count, listed};
use coin_flow::{Cut, Cycle, Network, Outcome, Solution};

use super::Format;
use super::json::Object;

/// Writes the outcome of solving `network`. Text is a DIMACS solution: `s COST`, then
/// `f FROM TO FLOW` for every arc in order, or one `c` line if there is no cheapest flow.
pub fn write_flow(
    out: &mut dyn Write,
    network: &Network,
    outcome: &Outcome,
    format: Format,
) -> io::Result<()> {
    write_decimal_flow(out, network, outcome, 0, format)
}

/// As [`write_flow`], for a network whose costs count in units of 10^-`places`.
pub fn write_decimal_flow(
    out: &mut dyn Write,
    network: &Network,
    outcome: &Outcome,
    places: u32,
    format: Format,
) -> io::Result<()> {
    match (format, outcome) {
        (Format::Json, _) => write_json(out, outcome, places),
        (Format::Cost, Outcome::Optimal(solution)) => {
            writeln!(out, "{}", Decimal::new(solution.cost(), places))
        }
        (Format::Cost, Outcome::Infeasible(_)) => writeln!(out, "impossible"),
        (Format::Cost, Outcome::Unbounded(_)) => writeln!(out, "unbounded"),
        (_, Outcome::Optimal(solution)) => write_dimacs(out, network, solution, places),
        (_, Outcome::Infeasible(cut)) => writeln!(out, "c {}", cut_reason(cut)),
        (_, Outcome::Unbounded(cycle)) => writeln!(out, "c {}", cycle_reason(cycle, places)),
    }
}

/// Why there is no cheapest flow, in one sentence; `None` if there is one.
pub fn flow_obstacle(outcome: &Outcome, places: u32) -> Option<String> {
    match outcome {
        Outcome::Optimal(_) => None,
        Outcome::Infeasible(cut) => Some(cut_reason(cut)),
        Outcome::Unbounded(cycle) => Some(cycle_reason(cycle, places)),
    }
}

fn write_dimacs(
    out: &mut dyn Write,
    network: &Network,
    solution: &Solution,
    places: u32,
) -> io::Result<()> {
    writeln!(out, "s {}", Decimal::new(solution.cost(), places))?;
    let (mut line, mut digits) = (Vec::new(), itoa::Buffer::new());
    for (edge, &flow) in network.edges().zip(solution.flows()) {
        line.clear();
        line.push(b'f');
        for number in [edge.from() as i64 + 1, edge.to() as i64 + 1, flow] {
            line.push(b' ');
            line.extend_from_slice(digits.format(number).as_bytes());
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

fn write_json(out: &mut dyn Write, outcome: &Outcome, places: u32) -> io::Result<()> {
    let mut object = Object::start(out)?;
    match outcome {
        Outcome::Optimal(solution) => {
            object.string("status", "optimal")?;
            object.literal("cost", Decimal::new(solution.cost(), places))?;
            object.literals("flows", solution.flows())?;
            let prices = solution.prices().iter().map(|&price| Decimal::new(price, places));
            object.literals("prices", prices)?;
        }
        Outcome::Infeasible(cut) => {
            object.string("status", "infeasible")?;
            object.string("reason", &cut_reason(cut))?;
            object.literals("nodes", from_one(cut.nodes()))?;
            object.literals("arcs", from_one(cut.edges()))?;
            object.literal("shortfall", cut.shortfall())?;
        }
        Outcome::Unbounded(cycle) => {
            object.string("status", "unbounded")?;
            object.string("reason", &cycle_reason(cycle, places))?;
            object.literals("arcs", from_one(cycle.edges()))?;
        }
    }
    object.end_line()
}

fn cut_reason(cut: &Cut) -> String {
    let (nodes, supply) = (listed("node", cut.nodes(), number), cut.supply());
    let verb = if cut.has_excess() { "out" } else { "in" };
    let obstacle = match cut.edges() {
        [] => "no arc leads to or from any other node".to_owned(),
        edges => format!("the bounds of {} let too little {verb}", listed("arc", edges, number)),
    };
    let short = count(cut.shortfall(), "unit");
    format!("the net supply of {nodes} is {supply}, and {obstacle}: {short} short")
}

fn cycle_reason(cycle: &Cycle, places: u32) -> String {
    let (arcs, cost) = (listed("arc", cycle.edges(), number), Decimal::new(cycle.cost(), places));
    format!("the cost is unbounded: the cycle over {arcs} costs {cost} a unit and has no limit")
}

fn from_one(items: &[usize]) -> impl Iterator<Item = usize> + '_ {
    items.iter().map(|item| item + 1)
}

fn number(index: usize) -> String {
    (index + 1).to_string()
}
