//! `coin.flow`.

use coin_core::internal::{count, listed};
use coin_core::{Decimal, Error, ErrorKind};
use coin_flow::{Cut, Edge, Network, Outcome};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::job::{Job, Remarks};
use crate::source::column;

/// The cost, the flows, the prices in units of cost, and the places of that unit.
type Flow = (String, Vec<i64>, Vec<i128>, u32);

/// `arcs` has the tails, the heads and the lower and upper bounds, of equal lengths, with `i64::MAX`
/// for no limit.
#[pyfunction]
pub(crate) fn flow(
    job: &Bound<'_, PyAny>,
    arcs: [PyReadonlyArray1<'_, i64>; 4],
    costs: &Bound<'_, PyAny>,
    supplies: PyReadonlyArray1<'_, i64>,
) -> PyResult<(Flow, Remarks)> {
    let [tails, heads, lower, upper] = arcs.map(|array| array.as_array().to_vec());
    let (costs, supplies) = (column(costs)?, supplies.as_array().to_vec());
    Job::run(job, move |job| {
        let (costs, places, note) = coin_io::read_costs("costs", &costs, job.number("round")?)?;
        job.remark(note.as_slice(), &[])?;
        let mut network = Network::new(supplies.len())?;
        for (node, &supply) in supplies.iter().enumerate() {
            network.set_supply(node, supply)?;
        }
        for (arc, &cost) in costs.iter().enumerate() {
            let edge =
                Edge::new(tails[arc] as usize, heads[arc] as usize, cost).with_lower(lower[arc]);
            network.add_edge(if upper[arc] == i64::MAX {
                edge
            } else {
                edge.with_upper(upper[arc])
            })?;
        }
        match network.solve(&job.start())? {
            Outcome::Optimal(best) => {
                let cost = Decimal::new(best.cost(), places).to_string();
                Ok((cost, best.flows().to_vec(), best.prices().to_vec(), places))
            }
            Outcome::Infeasible(cut) => Err(no_solution(blocked(&cut))),
            Outcome::Unbounded(cycle) => {
                let arcs = positions("arc", cycle.edges());
                Err(no_solution(format!(
                    "the cost falls without end round {arcs}; give one an upper bound"
                )))
            }
        }
    })
}

fn blocked(cut: &Cut) -> String {
    let (nodes, units) = (positions("node", cut.nodes()), count(cut.shortfall(), "unit"));
    let (amount, way) = if cut.has_excess() { ("many", "out") } else { ("few", "in") };
    match cut.edges() {
        [] => format!("at {nodes} there are {units} too {amount}, and no arc leads {way}"),
        arcs => format!(
            "at {nodes} there are {units} too {amount} for the bounds of {}",
            positions("arc", arcs)
        ),
    }
}

fn positions(noun: &str, items: &[usize]) -> String {
    listed(noun, items, |item| item.to_string())
}

fn no_solution(reason: String) -> Failure {
    Error::new(ErrorKind::NoSolution, reason).into()
}
