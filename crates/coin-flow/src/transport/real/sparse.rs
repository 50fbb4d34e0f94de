//! Costs for some pairs only, as a network.

use coin_assign::{Sense, Sparse};
use coin_core::{Budget, Error};

use super::coupling::Coupling;
use super::masses::{Masses, stuck, unserved};
use super::rounding::{Quantum, Range, precisely};
use crate::{Edge, Network, Outcome};

pub(super) fn solve(
    masses: &Masses<'_>,
    starts: &[usize],
    sinks: &[u32],
    costs: &[f64],
    budget: &Budget,
) -> Result<Coupling, Error> {
    let (range, shape) = (Range::of(costs), masses.shape());
    if let Some(mass) = masses.one_to_one().filter(|_| !range.is_whole) {
        let allowed = |&cost: &f64| if cost.is_finite() { cost } else { f64::INFINITY };
        let costs: Vec<f64> = costs.iter().map(allowed).collect();
        return match Sparse::new(shape[1], starts, sinks, &costs)?
            .assign(Sense::Minimize, budget)?
        {
            coin_assign::Outcome::Assigned(best) => Ok(Coupling::of_assignment(&best, mass)),
            coin_assign::Outcome::Stuck(rows) => Err(stuck(&rows, shape[1])),
        };
    }
    let of_source = |source: usize| {
        (starts[source]..starts[source + 1]).map(move |at| (source as u32, sinks[at], costs[at]))
    };
    let pairs: Vec<_> =
        (0..shape[0]).flat_map(of_source).filter(|pair| pair.2.is_finite()).collect();
    // The scaling engine multiplies costs by the nodes, and paths add them up.
    let narrow = 58_u32.saturating_sub(2 * (shape[0] + shape[1]).ilog2()).clamp(36, 50);
    precisely(range, masses.is_whole, [narrow, 62], |quantum| {
        let quantum = if range.is_whole {
            Quantum { unit: quantum.unit.max(1.0), ..quantum }
        } else {
            quantum
        };
        match over_network(masses, &pairs, quantum, false, budget) {
            Err(error) if error.kind() == crate::ErrorKind::NoSolution && !masses.is_whole => {
                over_network(masses, &pairs, quantum, true, budget)
            }
            outcome => outcome,
        }
    })
}

/// The nodes are the sources, the sinks, and one that takes what the sources keep.
fn over_network(
    masses: &Masses<'_>,
    pairs: &[(u32, u32, f64)],
    quantum: Quantum,
    is_lenient: bool,
    budget: &Budget,
) -> Result<Coupling, Error> {
    let ([sources, sinks], (coins, unit)) = (masses.shape(), masses.in_coins(is_lenient));
    let (rest, mut total) = (sources + sinks, 0);
    let mut network = Network::new(rest + 1)?;
    for &(source, sink, cost) in pairs {
        let units = (cost / quantum.unit).min(quantum.most()).round() as i64;
        network.add_edge(Edge::new(source as usize, sources + sink as usize, units))?;
    }
    for (node, &coins) in coins.iter().enumerate() {
        let supply = if node < sources { coins as i64 } else { -(coins as i64) };
        network.set_supply(node, supply)?;
        total += supply;
        if node < sources {
            network.add_edge(Edge::new(node, rest, 0))?;
        }
    }
    network.set_supply(rest, -total)?;
    let best = match network.solve(budget)? {
        Outcome::Optimal(best) => best,
        Outcome::Infeasible(cut) => {
            let mut is_short = vec![cut.has_excess(); rest + 1];
            cut.nodes().iter().for_each(|&node| is_short[node] = !cut.has_excess());
            let is_wanting = |sink: &usize| is_short[sources + sink] && coins[sources + sink] > 0;
            return Err(unserved(&(0..sinks).filter(is_wanting).collect::<Vec<_>>()));
        }
        Outcome::Unbounded(_) => unreachable!("the network has no cycle"),
    };
    // Unless some source keeps something, the last node's price says nothing.
    let least = best.prices()[..sources].iter().min().copied().unwrap_or(0);
    let price = |price: &i128| (price - least) as f64 * quantum.unit;
    let of_sources = best.prices()[..sources].iter().map(|it| -price(it)).collect();
    let prices = [of_sources, best.prices()[sources..rest].iter().map(price).collect()];
    let mut coupling = Coupling::new(Vec::new(), prices, |_, _| 0.0);
    for (&(source, sink, cost), &flow) in pairs.iter().zip(best.flows()).filter(|it| *it.1 > 0) {
        coupling.shipments.push((source, sink, flow as f64 * unit));
        coupling.cost += flow as f64 * unit * cost;
        coupling.dearest = coupling.dearest.max(cost.abs());
    }
    Ok(coupling)
}
