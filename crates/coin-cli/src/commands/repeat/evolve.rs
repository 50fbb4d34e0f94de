//! `coin repeat evolve`.

use std::path::PathBuf;

use coin_core::Topology;
use coin_io::LinkTable;
use coin_io::spec::{Alike, Assignment, Hidden, Mark, Parse, Spec};
use coin_repeated::{Donation, Fraction, Population};

use super::open;
use crate::budget::BudgetArgs;
use crate::failure::{Failure, Status, note, worded};
use crate::instance::choice;
use crate::output::ReportArgs;

const AFTER_HELP: &str = "\
Each seat is a passer or a keeper. On each of its links a passer pays C and the neighbour gets B; a
seat's payoff is the mean over its links, and its fitness is 1 + S x payoff. In each step a random
seat copies a neighbour, drawn in proportion to fitness. Both go by any weights of the links.

Examples:
  coin repeat evolve --seats 12
  coin repeat evolve --seats 12 --benefit 5 --cost 1 --selection 0.1
  coin repeat evolve --links friends.csv --format json";

/// Any network: whether one passer can win over all the seats
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(group = clap::ArgGroup::new("graph").required(true).args(["seats", "links"]))]
pub(crate) struct EvolveArgs {
    /// The number of seats, joined as --shape says
    #[arg(long, value_name = "N")]
    seats: Option<usize>,

    /// How the seats are joined
    #[arg(long, value_enum, default_value_t, conflicts_with = "links")]
    shape: Shape,

    /// Any graph: a table with the columns from, to and perhaps weight, which names its own seats
    #[arg(long, value_name = "FILE")]
    links: Option<PathBuf>,

    /// Gives a column of --links the role from, to or weight; weight= ignores the weights
    #[arg(long, value_name = "ROLE=HEADER", conflicts_with = "seats", value_parser = Assignment::parse)]
    column: Vec<Assignment>,

    /// Whether names that differ only in letter case or the like are one seat
    #[arg(long, value_name = "WHAT", value_parser = choice::<Alike>(), conflicts_with = "seats")]
    #[arg(hide_short_help = true)]
    alike: Option<Alike>,

    /// The decimal mark of weights that have two readings, such as 2.400
    #[arg(long, value_name = "MARK", value_parser = choice::<Mark>(), conflicts_with = "seats")]
    #[arg(hide_short_help = true)]
    decimal: Option<Mark>,

    /// What to do with the rows and columns that a sheet hides or filters out
    #[arg(long, value_name = "WHAT", value_parser = choice::<Hidden>(), conflicts_with = "seats")]
    #[arg(hide_short_help = true)]
    hidden: Option<Hidden>,

    /// The encoding of --links, such as gbk or windows-1252 [default: UTF-8 or UTF-16]
    #[arg(long, value_name = "NAME", conflicts_with = "seats")]
    encoding: Option<String>,

    /// What a passer's neighbour gets; negative for a harm
    #[arg(long, value_name = "B", allow_hyphen_values = true, requires = "cost")]
    benefit: Option<Fraction>,

    /// What a passer pays
    #[arg(long, value_name = "C", allow_hyphen_values = true, requires = "benefit")]
    cost: Option<Fraction>,

    /// How much the payoff matters to fitness; adds the chance that one passer takes over
    #[arg(long, value_name = "S", allow_hyphen_values = true, requires = "benefit")]
    selection: Option<Fraction>,

    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Shape {
    #[default]
    Ring,
    Line,
    Complete,
}

impl EvolveArgs {
    pub(crate) fn run(self) -> Result<Status, Failure> {
        let (donation, network) = (self.donation()?, self.network()?);
        let seats = self.seats.unwrap_or_default();
        let evolution = self.budget.run(|budget| {
            let population = match (&network, self.shape) {
                (Some(network), _) => network.population(budget),
                (None, Shape::Ring) => Population::new(&Topology::ring(seats)?, None, budget),
                (None, Shape::Line) => Population::new(&Topology::line(seats)?, None, budget),
                (None, Shape::Complete) => {
                    Population::new(&Topology::complete(seats)?, None, budget)
                }
            };
            population?.evolve(donation.as_ref(), budget)
        })?;
        let format = self.report.format();
        self.report.output.write(|out| coin_io::write_evolution(out, &evolution, format))?;
        Ok(Status::Answered)
    }

    fn donation(&self) -> Result<Option<Donation>, Failure> {
        let Some((benefit, cost)) = self.benefit.clone().zip(self.cost.clone()) else {
            return Ok(None);
        };
        let donation = Donation::new(benefit, cost);
        Ok(Some(match self.selection.clone() {
            Some(selection) => donation.with_selection(selection)?,
            None => donation,
        }))
    }

    fn network(&self) -> Result<Option<LinkTable>, Failure> {
        let Some(path) = &self.links else { return Ok(None) };
        let columns = Assignment::collect(self.column.iter().cloned()).map_err(Failure::usage)?;
        let Self { alike, decimal, hidden, .. } = *self;
        let options = Spec { columns, alike, decimal, hidden, ..Spec::default() };
        let network = coin_io::read_links(open(path, self.encoding.as_deref())?, &options)?;
        network.notes().iter().for_each(|message| note(worded(message)));
        Ok(Some(network))
    }
}
