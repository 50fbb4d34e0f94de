//! Everything that makes a row of holdings an instance.

use coin_core::internal::GoalPart;
use coin_core::{Decimal, Error, ErrorKind, GoalBuilder, GoalKind, Instance, Shape, Topology};

use super::error::{ReadError, Result, count, flag, setting};
use super::links::{Costs, Links};
use super::options::ReadOptions;
use super::seats::Details;

/// An instance, or why it has no solution.
pub(super) type Built = std::result::Result<Box<Instance<'static>>, Error>;

/// How the seats are joined.
#[derive(Debug)]
pub(super) enum Joins {
    /// A shape of any size, with the seats in each row of a grid.
    Regular {
        shape: Shape,
        columns: usize,
        costs: Option<Costs>,
    },
    /// The same for every case, whose clones share their storage.
    Shared(Topology),
    ByCase(Links),
}

/// What all the cases have in common.
#[derive(Debug)]
pub(super) struct Recipe {
    pub(super) joins: Joins,
    pub(super) options: ReadOptions,
}

impl Recipe {
    /// The inner error is a case without a solution. Any other fault is bad input.
    pub(super) fn build(
        &self,
        case: usize,
        holdings: Vec<i64>,
        mut details: Details,
    ) -> Result<Built> {
        let (seats, options) = (holdings.len(), &self.options);
        if let Some(targets) =
            options.target.as_ref().filter(|list| ![1, seats].contains(&list.len()))
        {
            let cause = format!("{} for {}", count(targets.len(), "value"), count(seats, "seat"));
            return Err(ReadError::new(cause, "give one for each seat, or one for all")
                .in_file(&flag("target")));
        }
        let mut topology = self.topology(case, seats)?;
        if let Some(costs) =
            details.handling.take().or(options.handling.map(|cost| vec![Some(cost)]))
        {
            topology = topology
                .with_handling(costs.into_iter().map(Option::unwrap_or_default).collect())?;
        }
        // An option's price is not for the seats that must end with nothing.
        let for_all = |price: Decimal| {
            let mut prices = vec![Some(price); if details.absent.is_empty() { 1 } else { seats }];
            details.absent.iter().for_each(|&seat| prices[seat] = None);
            prices
        };
        let shortage = details.shortage.or_else(|| options.shortage.map(for_all));
        let excess = details.excess.or_else(|| options.excess.map(for_all));

        let mut goal = GoalBuilder::default().with_absent(details.absent);
        goal = options.goal.into_iter().fold(goal, GoalBuilder::with_kind);
        goal = details
            .target
            .or_else(|| options.target.clone())
            .into_iter()
            .fold(goal, GoalBuilder::with_targets);
        goal = details.share.into_iter().fold(goal, GoalBuilder::with_shares);
        goal = details.min.into_iter().fold(goal, GoalBuilder::with_min);
        goal = details.max.into_iter().fold(goal, GoalBuilder::with_max);
        let goal =
            if options.is_goalless { goal.build_open(&holdings) } else { goal.build(seats)? };

        let mut builder =
            Instance::builder(topology, holdings).with_goal(goal).with_relays(!options.no_relay);
        builder = details
            .capacity
            .into_iter()
            .fold(builder, |builder, most| builder.with_capacities(most));
        builder =
            details.names.into_iter().fold(builder, |builder, names| builder.with_names(names));
        builder =
            shortage.into_iter().fold(builder, |builder, prices| builder.with_shortage(prices));
        builder = excess.into_iter().fold(builder, |builder, prices| builder.with_excess(prices));
        match builder.build() {
            Ok(instance) => Ok(Ok(Box::new(instance))),
            Err(error) if error.kind() == ErrorKind::NoSolution => Ok(Err(error)),
            Err(error) => Err(error.into()),
        }
    }

    fn topology(&self, case: usize, seats: usize) -> Result<Topology> {
        let (shape, columns, costs) = match &self.joins {
            Joins::Shared(topology) => return Ok(topology.clone()),
            Joins::ByCase(links) => return links.topology(seats, case),
            Joins::Regular { shape, columns, costs } => (*shape, *columns, costs),
        };
        let mut topology = match shape {
            Shape::Line => Topology::line(seats),
            Shape::Grid => Topology::grid(seats / columns, columns),
            Shape::Complete => Topology::complete(seats),
            _ => Topology::ring(seats),
        }?;
        if let Some(costs) = costs.clone() {
            if shape != Shape::Complete {
                costs.check_length(topology.link_count())?;
            }
            topology = topology.with_costs(costs.forward)?.with_cost_decimals(costs.places)?;
            if let Some(back) = costs.back {
                topology = topology.with_costs_back(back)?;
            }
        }
        Ok(if self.options.one_way { topology.one_way() } else { topology })
    }
}

/// Words the rules of goals in terms of columns and options, before any case is built.
///
/// `has_targets` says that the layout brings its own.
pub(super) fn check_goal(
    options: &ReadOptions,
    details: &Details,
    has_targets: bool,
) -> Result<()> {
    let option = |name: String| (name.clone(), format!("leave out {name}"));
    let columns = |roles: &[&str]| {
        let off: Vec<String> =
            roles.iter().map(|role| setting("column", format!("{role}="))).collect();
        let noun = if roles.len() == 1 { "column" } else { "columns" };
        (format!("the {} {noun}", roles.join(" and ")), format!("add {}", off.join(" ")))
    };
    let listed = options.target.as_ref().map(|_| option(flag("target")));
    let own = match has_targets {
        true => Some(("the layout's targets".into(), "give the holdings alone".into())),
        false => details.target.as_ref().map(|_| columns(&["target"])),
    };
    // What gives a part, and how to withdraw it.
    let source = |part| match part {
        GoalPart::Targets => listed.clone().or(own.clone()),
        GoalPart::Shares => details.share.as_ref().map(|_| columns(&["share"])),
        GoalPart::Ranges => match (&details.min, &details.max) {
            (Some(_), Some(_)) => Some(columns(&["min", "max"])),
            (Some(_), None) => Some(columns(&["min"])),
            (None, max) => max.as_ref().map(|_| columns(&["max"])),
        },
        GoalPart::Kind => options.goal.map(|_| option(flag("goal"))),
        GoalPart::Near => {
            (options.goal == Some(GoalKind::Near)).then(|| option(setting("goal", "near")))
        }
    };
    let conflict = GoalPart::conflict(|part| source(part).is_some());
    let conflict = listed
        .clone()
        .zip(own.clone())
        .or_else(|| conflict.and_then(|[one, other]| source(one).zip(source(other))));
    conflict.map_or(Ok(()), |((one, mend), (other, other_mend))| {
        let cause = format!("{one} and {other} each say where the seats must end");
        let mut mend = format!("{mend}, or {other_mend}");
        if options.goal == Some(GoalKind::BestEffort) && source(GoalPart::Ranges).is_some() {
            mend += &format!("; {} lets a seat end below its min, at a price", flag("shortage"));
        }
        Err(ReadError::new(cause, mend))
    })
}
