//! A problem as a mixed-integer program, for other solvers.

use std::fmt;

use coin_core::internal::setting;
use coin_core::{Budget, Decimal, Error, ErrorKind, Problem};

use crate::model::{FAR, Hinge, Lanes, Model, PackedProduct};

/// A mixed-integer program that prints in free MPS format.
///
/// Column `x_P_L` is the packs of product P on lane L, and `y_L` is that lane's vehicles. A lane is
/// named by its two seats and any link, all counted from 1. Each `x` is tied to its `y` by the least
/// bound that keeps a cheapest plan. Under best effort a missing coin costs more than any plan.
#[derive(Clone, Debug, Default)]
pub struct Program {
    columns: Vec<Column>,
    /// Each row is at most its number.
    rows: Vec<i64>,
}

#[derive(Clone, Debug)]
struct Column {
    name: String,
    cost: Decimal,
    range: [i64; 2],
    is_whole: bool,
    entries: Vec<(usize, i64)>,
}

/// The program whose optimum is that of `problem`.
///
/// # Errors
/// A fair goal is not linear, and gives [`InvalidInput`](ErrorKind::InvalidInput). The program has a
/// column for each product on each lane, and must fit into the budget.
pub fn export(problem: &Problem, budget: &Budget) -> Result<Program, Error> {
    if problem.instance(0).is_fair() {
        let (fair, best) = (setting("goal", "fair"), setting("goal", "best-effort"));
        let message = format!("{fair} is not linear, and cannot be exported; use {best}");
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    let products = 0..problem.products().len();
    let lanes = Lanes::whole(problem, products.clone(), budget)?;
    let model = Model::new(problem, products, &lanes, &[], budget)?;
    let mut writer = Writer { problem, model: &model, program: Program::default() };
    writer.add_routes();
    writer.add_nodes();
    Ok(writer.program)
}

type Terms = Vec<(usize, i64)>;

struct Writer<'a> {
    problem: &'a Problem,
    model: &'a Model,
    program: Program,
}

impl Writer<'_> {
    fn column(&mut self, name: String, cost: i128, range: [i64; 2], is_whole: bool) -> usize {
        let cost =
            Decimal::new(cost / i128::from(self.model.units.scale), self.problem.cost_decimals());
        self.program.columns.push(Column { name, cost, range, is_whole, entries: Vec::new() });
        self.program.columns.len() - 1
    }

    fn at_most(&mut self, terms: impl IntoIterator<Item = (usize, i64)>, most: i64) {
        for (column, factor) in terms.into_iter().filter(|term| term.1 != 0) {
            self.program.columns[column].entries.push((self.program.rows.len(), factor));
        }
        self.program.rows.push(most);
    }

    fn lane_name(&self, route: usize) -> String {
        let lane = self.model.routes[route].lane;
        let parts = [Some(lane.from()), Some(lane.to()), lane.link(), lane.product()];
        parts.into_iter().flatten().map(|part| (part + 1).to_string()).collect::<Vec<_>>().join("_")
    }

    /// The first columns are the arcs, in order.
    fn add_routes(&mut self) {
        let model = self.model;
        for (index, arc) in model.arcs.iter().enumerate() {
            let name = format!(
                "x_{}_{}",
                model.good_of(index).product + 1,
                self.lane_name(arc.route as usize)
            );
            self.column(name, arc.cost.into(), [0, arc.upper], true);
        }
        let mut in_use = Terms::new();
        for (index, route) in model.routes.iter().enumerate() {
            let name = self.lane_name(index);
            let vehicles =
                self.column(format!("y_{name}"), route.fixed.into(), [0, route.vehicles], true);
            let mut used = vehicles;
            if route.vehicles > 1 && model.max_lanes < FAR {
                used = self.column(format!("used_{name}"), 0, [0, 1], true);
                self.at_most([(used, 1), (vehicles, -1)], 0);
            }
            in_use.push((used, 1));
            let arcs = || {
                model
                    .on_route
                    .of(index)
                    .iter()
                    .map(|&arc| (arc as usize, model.good_of(arc as usize)))
            };
            for (arc, good) in arcs() {
                let (upper, mut tie) = (model.arcs[arc].upper, used);
                if good.least > 1 {
                    tie = self.column(format!("any_{}_{name}", good.product + 1), 0, [0, 1], true);
                    self.at_most([(tie, good.least), (arc, -1)], 0);
                    self.at_most([(tie, 1), (used, -1)], 0);
                }
                self.at_most([(arc, 1), (tie, -upper)], 0);
            }
            if route.is_tight {
                self.at_most(
                    arcs().map(|(arc, good)| (arc, good.weight)).chain([(vehicles, -route.load)]),
                    0,
                );
            }
            if route.limit < FAR {
                self.at_most(
                    arcs().map(|(arc, good)| (arc, good.pack)).chain([(used, -route.limit)]),
                    0,
                );
            }
        }
        if model.max_lanes < FAR {
            self.at_most(in_use, model.max_lanes);
        }
    }

    /// A node's net, times `sign`.
    fn net(&self, node: usize, sign: i64) -> Terms {
        let term = |&arc: &u32| {
            (
                arc as usize,
                if self.model.arcs[arc as usize].tail as usize == node { sign } else { -sign },
            )
        };
        self.model.at_node.of(node).iter().map(term).collect()
    }

    /// The most that some terms of arcs can add up to.
    fn highest(&self, terms: &Terms) -> i64 {
        terms.iter().map(|&(arc, factor)| factor.max(0) * self.model.arcs[arc].upper).sum()
    }

    fn add_nodes(&mut self) {
        let model = self.model;
        let (mut constant, mut moved) = (model.base, Terms::new());
        for (good, index) in
            model.goods.iter().flat_map(|good| good.nodes.clone().map(move |node| (good, node)))
        {
            let (node, name) = (
                &model.nodes[index],
                format!("{}_{}", good.product + 1, model.nodes[index].place + 1),
            );
            constant -= node.cost(0);
            for (sign, most, hinge, kind) in [
                (1, node.range[1], node.shortage, "short"),
                (-1, -node.range[0], node.excess, "over"),
            ] {
                let net = self.net(index, sign);
                if self.highest(&net) > most {
                    self.at_most(net.clone(), most);
                }
                self.add_hinge(net, hinge, format!("{kind}_{name}"));
            }
            if node.twin > 0 && node.range[1] > 0 {
                self.add_relay_rule([index, node.twin as usize], &name);
            }
            moved.extend(self.add_moved(good, index, &name));
        }
        if model.max_moved < FAR {
            self.at_most(moved, model.max_moved);
        }
        self.column("constant".into(), constant, [1, 1], false);
    }

    fn add_hinge(&mut self, mut net: Terms, hinge: Hinge, name: String) {
        let beyond = self.highest(&net) - hinge.at;
        if beyond > 0 {
            net.push((self.column(name.clone(), hinge.rest.into(), [0, beyond], false), -1));
            if hinge.first != hinge.rest {
                net.push((
                    self.column(format!("first_{name}"), hinge.first.into(), [0, 1], false),
                    -1,
                ));
            }
            self.at_most(net, hinge.at);
        }
    }

    /// A half goes beyond its allowance only if the other half moves nothing.
    fn add_relay_rule(&mut self, halves: [usize; 2], name: &str) {
        let flags = ["sends", "receives"]
            .map(|verb| self.column(format!("{verb}_{name}"), 0, [0, 1], true));
        self.at_most(flags.map(|flag| (flag, 1)), 1);
        for (side, sign) in [1, -1].into_iter().enumerate() {
            let (node, mut net) = (&self.model.nodes[halves[side]], self.net(halves[side], sign));
            let most = self.highest(&net).min(sign * node.range[1 - side]);
            let allowance = node.allowance.min(most);
            net.extend([(flags[side], allowance - most), (flags[1 - side], allowance)]);
            self.at_most(net, allowance);
        }
    }

    fn add_moved(
        &mut self,
        good: &PackedProduct,
        index: usize,
        name: &str,
    ) -> Option<(usize, i64)> {
        let node = &self.model.nodes[index];
        (self.model.max_moved < FAR && node.range[1] > 0).then(|| {
            let moved = self.column(format!("moved_{name}"), 0, [0, node.range[1]], false);
            self.at_most(
                [self.net(index, 1), self.net(node.twin as usize, 1), vec![(moved, -1)]].concat(),
                0,
            );
            (moved, good.pack)
        })
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "NAME coin\nROWS\n N cost")?;
        (0..self.rows.len()).try_for_each(|row| writeln!(f, " L r{row}"))?;
        writeln!(f, "COLUMNS")?;
        for is_whole in [true, false] {
            f.write_str(if is_whole {
                " start 'MARKER' 'INTORG'\n"
            } else {
                " end 'MARKER' 'INTEND'\n"
            })?;
            for Column { name, cost, entries, .. } in
                self.columns.iter().filter(|it| it.is_whole == is_whole)
            {
                writeln!(f, " {name} cost {cost}")?;
                entries
                    .iter()
                    .try_for_each(|(row, factor)| writeln!(f, " {name} r{row} {factor}"))?;
            }
        }
        writeln!(f, "RHS")?;
        let mut sides = self.rows.iter().enumerate().filter(|&(_, &most)| most != 0);
        sides.try_for_each(|(row, most)| writeln!(f, " rhs r{row} {most}"))?;
        writeln!(f, "BOUNDS")?;
        for Column { name, range: [low, high], .. } in &self.columns {
            writeln!(f, " {} bound {name} {high}", if low == high { "FX" } else { "UP" })?;
        }
        writeln!(f, "ENDATA")
    }
}
