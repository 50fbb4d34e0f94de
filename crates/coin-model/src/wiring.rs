//! How the seats are joined, and the topology that this gives each case.

use coin_core::{CostShift, Decimal, Distance, LaneRules, Shape, Topology};
use coin_table::error::{ReadError, Result, count, flag};
use coin_table::{Document, Rounding, Source};

use crate::context::Context;
use crate::links::{self, LinkCosts, Links};
use crate::reading::switching_off;
use crate::role::{HANDLING, LINKS};
use crate::seats::{OwnLinks, Seats, or_other_layout};
use crate::spec::{Choice, Spec};
use crate::step::Step;
use crate::{doubts, matrix};

#[derive(Debug)]
enum Kind {
    /// A shape of any size, with the seats in each row of a grid.
    Regular { shape: Shape, columns: usize, costs: Option<LinkCosts> },
    /// A distance or a matrix, before its rate.
    Pairs(Topology),
    /// Links that cases or lanes still need one by one.
    Links(Links),
    /// Links of which only the topology is left.
    Graph(Topology),
}

#[derive(Debug)]
pub(crate) struct Wiring {
    kind: Kind,
    /// What joins the seats, unless it is their shape or their own file.
    pub(crate) description: Option<String>,
    pub(crate) shift: Option<CostShift>,
    /// The file of links, if the least cost has yet to show that their directions do not matter.
    pub(crate) open_directions: Option<String>,
    /// Whether the links have rules that make a run one problem.
    pub(crate) has_lane_rules: bool,
}

impl Wiring {
    fn of(kind: Kind, description: Option<String>) -> Self {
        Self { kind, description, shift: None, open_directions: None, has_lane_rules: false }
    }

    pub(crate) fn from_links(
        document: &Document,
        file: &str,
        seats: &Seats,
        step: Step,
        context: &mut Context,
    ) -> Result<Self> {
        let table = links::read(document, file, seats, step, context);
        let table =
            table.map_err(|error| or_other_layout(error, document, &LINKS).in_file(file))?;
        let (links, spec) = (table.links, &context.spec);
        let has_lane_rules = links.have_vehicles()
            || links.have_limits() && !spec.by.is_empty() && context.purpose.infers_links();
        let is_needed = has_lane_rules
            || spec.lane_option().is_some()
            || links.differ_by_case()
            || seats.details.has(HANDLING);
        let kind = match is_needed {
            true => Kind::Links(links),
            false => Kind::Graph(links.topology(seats.count, 0, spec.handling.as_slice())?),
        };
        let open_directions = table.are_directions_open.then(|| file.to_owned());
        Ok(Self { open_directions, has_lane_rules, ..Self::of(kind, Some(table.description)) })
    }

    pub(crate) fn from_matrix(
        source: Source,
        seats: &Seats,
        context: &mut Context,
    ) -> Result<Self> {
        let file = source.name().to_owned();
        let topology = source.content(|content, part| match seats.senders() {
            Some(_) => matrix::read_for_sides(content, part, &file, seats, context),
            None => matrix::read(content, part, &file, &seats.directories()[0], context),
        })?;
        Ok(Self::of(Kind::Pairs(topology), Some("a matrix of costs".into())))
    }

    /// The links that the seats' own file, or the options, give.
    pub(crate) fn from_seats(seats: &mut Seats, context: &mut Context) -> Result<Self> {
        let own = std::mem::take(&mut seats.own_links);
        if let OwnLinks::Matrix(topology, shift) = own {
            return Ok(Self { shift, ..Self::of(Kind::Pairs(topology), None) });
        }
        if let Some(distance) = context.spec.distance {
            let missing = || {
                ReadError::new("only one of the tables has coordinates", "give both the same kind")
            };
            let topology = seats
                .positions
                .as_ref()
                .ok_or_else(missing)?
                .topology(distance, context.spec.round)?;
            let description = match distance {
                Distance::Geo => "great-circle distances in metres".into(),
                _ => format!(
                    "{} distances to {}",
                    distance.word(),
                    count(topology.cost_decimals(), "decimal place")
                ),
            };
            return Ok(Self::of(Kind::Pairs(topology), Some(description)));
        }
        doubts::unjoined_seats(if seats.names.is_empty() { 0 } else { seats.count }, context)?;
        let spec = &context.spec;
        let (costs, rounded) =
            Rounding::read(spec.round, |rounding| LinkCosts::new([None, None], spec, rounding))?;
        context.notes.extend(rounded);
        let kind = match own {
            OwnLinks::Tree(pairs) => Kind::Links(Links::new(pairs, costs)?),
            own => Kind::Regular {
                shape: spec.shape.unwrap_or(Shape::Ring),
                columns: if let OwnLinks::Grid(columns) = own { columns } else { 1 },
                costs: (spec.cost.is_some() || spec.cost_back.is_some()).then_some(costs),
            },
        };
        Ok(Self::of(kind, None))
    }

    /// The shape, and the seats in a row of a grid, if the seats are joined by nothing else.
    pub(crate) fn shape(&self) -> Option<(Shape, usize)> {
        let Kind::Regular { shape, columns, .. } = self.kind else { return None };
        Some((shape, columns))
    }

    /// Whether a case of so many seats can do without the others, since no coin gains by passing them.
    pub(crate) fn can_leave_out_seats(&self, seats: usize) -> bool {
        const LARGEST_COPY: usize = 256;
        match self.kind {
            Kind::Regular { shape, .. } => shape == Shape::Complete,
            Kind::Pairs(_) => seats <= LARGEST_COPY,
            _ => false,
        }
    }

    /// `only` lists the seats, if the case leaves out others. `handling` has a price for each seat, one
    /// for all, or none.
    pub(crate) fn topology(
        &self,
        case: usize,
        seats: usize,
        only: Option<&[usize]>,
        handling: Vec<Decimal>,
        spec: &Spec,
    ) -> Result<Topology> {
        let topology = match &self.kind {
            Kind::Graph(graph) => graph.clone(),
            Kind::Links(links) => links.topology(seats, case, &handling)?,
            Kind::Pairs(pairs) => {
                let pairs =
                    only.map_or_else(|| Ok(pairs.clone()), |only| restricted(pairs, only))?;
                let pairs = spec.cost_rate().into_iter().try_fold(pairs, Topology::with_rate)?;
                return Ok(if handling.is_empty() {
                    pairs
                } else {
                    pairs.with_handling(handling)?
                });
            }
            Kind::Regular { .. } if !handling.is_empty() => {
                let fix = format!(
                    "add it to {}, or switch a column off with {}",
                    flag("cost"),
                    switching_off(HANDLING)
                );
                return Err(ReadError::new(
                    "handling needs a distance, a matrix or a table of links",
                    fix,
                ));
            }
            Kind::Regular { shape, columns, costs } => regular(*shape, seats, *columns, costs)?,
        };
        Ok(if spec.one_way { topology.one_way() } else { topology })
    }

    pub(crate) fn has_own_lanes(&self) -> bool {
        matches!(&self.kind, Kind::Links(links) if links.differ_by_case())
    }

    pub(crate) fn lane_rules(&self, case: usize, spec: &Spec) -> Result<LaneRules> {
        let rules = LaneRules::default()
            .with_fixed(vec![spec.fixed.unwrap_or_default()])
            .with_loads(vec![spec.load])
            .with_vehicles(vec![spec.vehicles]);
        match (&self.kind, spec.fixed_rate) {
            (Kind::Links(links), _) => links.lane_rules(case, spec),
            (_, None) => Ok(rules),
            (Kind::Pairs(distances), Some(rate)) => {
                Ok(rules.with_fixed_rate(rate, distances.clone()))
            }
            _ => {
                let cause = format!(
                    "{} needs a distance, a matrix or a table of links",
                    flag("fixed-rate")
                );
                Err(ReadError::new(
                    cause,
                    format!("give the whole cost of a vehicle with {}", flag("fixed")),
                ))
            }
        }
    }
}

fn regular(
    shape: Shape,
    seats: usize,
    columns: usize,
    costs: &Option<LinkCosts>,
) -> Result<Topology> {
    let topology = match shape {
        Shape::Line => Topology::line(seats),
        Shape::Grid => Topology::grid(seats / columns, columns),
        Shape::Complete => Topology::complete(seats),
        _ => Topology::ring(seats),
    }?;
    let Some(costs) = costs.clone() else { return Ok(topology) };
    if shape != Shape::Complete {
        costs.check_length(topology.link_count())?;
    }
    let topology = topology.with_costs(costs.forward)?.with_cost_decimals(costs.places)?;
    Ok(costs.back.into_iter().try_fold(topology, Topology::with_costs_back)?)
}

fn restricted(pairs: &Topology, seats: &[usize]) -> Result<Topology> {
    let from = |&from: &usize| seats.iter().map(move |&to| pairs.pair_cost(from, to));
    Ok(Topology::matrix(seats.len(), seats.iter().flat_map(from))?
        .with_cost_decimals(pairs.cost_decimals())?)
}
