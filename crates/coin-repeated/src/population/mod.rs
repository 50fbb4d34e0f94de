//! Does passing spread? Death–birth updating on a graph.

mod donation;
mod evolution;
mod fixation;
mod graph;
mod ratio;
mod weights;

use coin_core::internal::{count, flag, quoted};
use coin_core::{Budget, Error, ErrorKind, Names, Shape, Topology};

pub use self::donation::Donation;
pub use self::evolution::Evolution;
pub use self::fixation::Fixation;
use self::graph::Graph;
use crate::{Fraction, invalid};

/// Seats on a connected graph, each a passer or a keeper.
///
/// On each of its links a passer pays a cost, and the neighbour gets a benefit. A seat's payoff is
/// the mean over its links, and its fitness is 1 + selection × payoff. In each step a seat, drawn
/// uniformly, copies a neighbour drawn in proportion to fitness.
///
/// ```
/// use coin_repeated::coin_core::Topology;
/// use coin_repeated::{Budget, Donation, Population};
///
/// let budget = Budget::default();
/// let ring = Population::new(&Topology::ring(12)?, None, &budget)?;
/// assert_eq!(ring.critical_ratio(&budget)?, Some(2.5));
///
/// let donation = Donation::new(5.into(), 1.into()).with_selection("0.1".parse()?)?;
/// assert!(ring.fixation(&donation, &budget)?.chance() > 1.0 / 12.0);
/// # Ok::<(), coin_repeated::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Population {
    seats: usize,
    structure: Structure,
}

#[derive(Clone, Debug)]
enum Structure {
    /// Of four seats or more.
    Ring,
    Complete,
    Other(Graph),
}

impl Population {
    /// The seats of a topology. Parallel links count once each; costs, directions and loops play no
    /// part. `names` serve the messages. A ring or complete shape takes no memory.
    ///
    /// # Errors
    /// There is one seat only, the graph is in pieces, its costs are by pair and not by link, or
    /// the budget is spent.
    pub fn new(
        topology: &Topology,
        names: Option<&Names>,
        budget: &Budget,
    ) -> Result<Population, Error> {
        Self::with_whole_weights(topology, None, names, budget)
    }

    /// The same with a weight for each link, as in Allen and others. A seat's payoff is the weighted
    /// mean over its links, and it copies a neighbour in proportion to fitness times weight.
    /// Parallel links add up, and a link of weight 0 is none.
    ///
    /// Weights are exact if, as the smallest whole numbers in the same proportions, they add up to
    /// at most 2^60. Otherwise each is rounded to nine digits or more.
    ///
    /// # Errors
    /// As [`new`](Self::new); there is not one weight for each link; a weight is negative, or too
    /// small to keep nine digits.
    pub fn weighted(
        topology: &Topology,
        weights: &[Fraction],
        names: Option<&Names>,
        budget: &Budget,
    ) -> Result<Population, Error> {
        if weights.len() != topology.link_count() || !topology.has_numbered_links() {
            let (links, weights) = (count(topology.link_count(), "link"), weights.len());
            return Err(invalid(format!("give a weight for each of the {links}, not {weights}")));
        }
        Self::with_whole_weights(topology, Some(&weights::whole_weights(weights)?), names, budget)
    }

    fn with_whole_weights(
        topology: &Topology,
        weights: Option<&[u64]>,
        names: Option<&Names>,
        budget: &Budget,
    ) -> Result<Population, Error> {
        let seats = topology.seat_count();
        if seats < 2 {
            return Err(invalid("one seat has no neighbour to copy; give two seats or more"));
        }
        match topology.shape() {
            Shape::Ring if seats > 3 && weights.is_none() => {
                return Ok(Self { seats, structure: Structure::Ring });
            }
            Shape::Complete => return Ok(Self { seats, structure: Structure::Complete }),
            _ if topology.has_numbered_links() => {}
            _ => {
                let message = "a matrix or distances do not say who is whose neighbour; give links";
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
        }
        let graph = Graph::new(topology, |link| weights.map_or(1, |all| all[link]), budget)?;
        if let Some((pieces, apart)) = graph.pieces() {
            let name = |seat: usize| {
                names.and_then(|names| names.get(seat)).map_or((seat + 1).to_string(), quoted)
            };
            return Err(invalid(format!(
                "the graph is in {}: no path joins seat {} to seat {}, so no passer can take \
                 over; link the pieces, or give one at a time",
                count(pieces, "piece"),
                name(0),
                name(apart)
            )));
        }
        let structure = match graph.even_neighbour_count() {
            Some(neighbours) if neighbours == seats - 1 => Structure::Complete,
            Some(2) => Structure::Ring,
            _ => Structure::Other(graph),
        };
        Ok(Self { seats, structure })
    }

    /// The number of seats.
    pub fn seat_count(&self) -> usize {
        self.seats
    }

    /// The ratio of benefit to cost at which one passer, placed uniformly, takes over with chance
    /// 1/N to first order in the selection. It is within a relative 10^-10, and is negative where
    /// only harming pays. `None` proves that there is none.
    ///
    /// A regular graph takes O(links). Any other takes O(N³) at worst, on the ambient thread pool,
    /// and up to 96 N² bytes.
    ///
    /// # Errors
    /// The budget is spent; or [`ErrorKind::SizeLimit`], if a graph of more than 64 seats has
    /// either no ratio or one too large to tell from none.
    pub fn critical_ratio(&self, budget: &Budget) -> Result<Option<f64>, Error> {
        let seats = self.seats as f64;
        match &self.structure {
            Structure::Ring => Ok((self.seats > 4).then(|| 2.0 * (seats - 2.0) / (seats - 4.0))),
            Structure::Complete => Ok((self.seats > 2).then_some(1.0 - seats)),
            Structure::Other(graph) => ratio::critical_ratio(graph, budget),
        }
    }

    /// The chance that one passer, placed uniformly, takes over, from the Markov chain itself.
    ///
    /// A ring takes O(1), a complete graph O(N), and any other graph a chain of 2^N states.
    ///
    /// # Errors
    /// The donation has no selection, or the budget is spent; or [`ErrorKind::SizeLimit`], if any
    /// other graph has more than 16 seats, or has more than 10 and a selection so strong that
    /// floats cannot give nine digits.
    pub fn fixation(&self, donation: &Donation, budget: &Budget) -> Result<Fixation, Error> {
        let Some(fitness) = donation.fitness() else {
            return Err(invalid(format!("a chance of taking over needs {}", flag("selection"))));
        };
        match &self.structure {
            Structure::Ring => Ok(fixation::on_ring(self.seats, &fitness)),
            Structure::Complete => fixation::on_complete(self.seats, &fitness, budget),
            Structure::Other(graph) => fixation::on_graph(graph, &fitness, budget),
        }
    }
}
