//! The stages of a search on one model: a bound, a plan, a better plan, and a proof.

use coin_core::{Budget, Error, ErrorKind, Progress};

use crate::bound::{Ascent, Multipliers};
use crate::branch::Branching;
use crate::knob;
use crate::model::{Domain, Model};
use crate::pace::Pace;
use crate::search::{Best, Chain};
use crate::state::{State, Totals};

/// What a run knows so far.
#[derive(Debug)]
pub(crate) struct Standing {
    pub(crate) best: Best,
    /// No plan costs less. `i128::MAX` if there is none.
    pub(crate) bound: i128,
    /// The part of the work that is done.
    pub(crate) fraction: f64,
    /// The bound before any branching or rounding, and its multipliers.
    pub(crate) root: Option<(i128, Multipliers)>,
}

impl Standing {
    pub(crate) fn is_closed(&self) -> bool {
        self.bound >= self.best.cost
    }
}

/// Reports a standing, and fails if the run must stop.
pub(crate) type Check<'a> = &'a (dyn Fn(&Standing) -> Result<(), Error> + Sync);

pub(crate) struct Run<'a> {
    pub(crate) model: &'a Model,
    pub(crate) effort: f64,
    pub(crate) pace: Pace,
    pub(crate) max_memory: u64,
    pub(crate) check: Check<'a>,
    pub(crate) standing: Standing,
}

/// The totals of any plan that a short search finds.
pub(crate) fn first_plan(model: &Model, budget: &Budget) -> Option<Totals> {
    let check = |standing: &Standing| match standing.best.cost {
        i128::MAX => budget.check(Progress::new("plans", 0)),
        _ => Err(Error::new(ErrorKind::Cancelled, "one plan is enough")),
    };
    let mut run = Run::new(model, 0.1, Pace::new(1.0, None), budget.max_memory(), &check);
    // However the run ends, its standing says whether there is a plan.
    let _ = run.search();
    let mut state = State::new(model);
    state.adopt(&run.standing.best.flows);
    (run.standing.best.cost < i128::MAX).then_some(state.totals)
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        model: &'a Model,
        effort: f64,
        pace: Pace,
        max_memory: u64,
        check: Check<'a>,
    ) -> Self {
        let standing = Standing { best: Best::NONE, bound: 0, fraction: 0.0, root: None };
        Self { model, effort, pace, max_memory, check, standing }
    }

    /// Runs until the work is done or the best plan is proved. After a failure the standing holds.
    pub(crate) fn search(&mut self) -> Result<(), Error> {
        let model = self.model;
        let t0 = std::time::Instant::now();
        let trace = |what: &str, standing: &Standing, work: u64| {
            if knob("TRACE", 0.0) > 0.0 {
                let s = i128::from(model.units.scale);
                eprintln!(
                    "{:.2}s {what}: best {} bound {} work {}M",
                    t0.elapsed().as_secs_f64(),
                    standing.best.cost / s,
                    standing.bound / s,
                    work / 1000000
                );
            }
        };
        if knob("TRACE", 0.0) > 0.0 {
            eprintln!(
                "arcs {} nodes {} routes {} {:?}",
                model.arcs.len(),
                model.nodes.len(),
                model.routes.len(),
                model.units
            );
        }
        let mut state = State::new(model);
        self.standing.best.offer(&state);
        state.solve_apart(&|| (self.check)(&self.standing))?;
        self.standing.best.offer(&state);
        if state
            .nets
            .iter()
            .zip(&model.nodes)
            .any(|(net, node)| !(node.range[0]..=node.range[1]).contains(net))
        {
            self.standing.bound = i128::MAX;
            return Ok(());
        }
        trace("apart", &self.standing, state.work);
        let ascent = self.ascend(&state)?;
        trace("ascent", &self.standing, ascent.relaxation.work);
        if self.standing.is_closed() {
            return Ok(());
        }
        state.follow(&ascent, &|| (self.check)(&self.standing))?;
        self.standing.best.offer(&state);
        trace("follow", &self.standing, state.work);
        let mut chains = [1, 2].map(|seed| {
            Chain::new(state.clone(), &ascent.mean, seed + 2 * knob("SEED", 0.0) as u64)
        });
        drop(state);
        let size = (model.arcs.len() + model.nodes.len()) as f64;
        let mut branching = (size < 3000.0).then(|| Branching::new(ascent, model, self.max_memory));
        if let Some(branching) = &mut branching {
            self.anneal(&mut chains, self.pace.part(2000.0 * size, 0.05))?;
            trace("quick", &self.standing, chains[0].state.work);
            self.branch(branching, self.pace.part(3e7 * self.effort.min(1.0), 0.1))?;
            trace(&format!("branch {}", branching.parts), &self.standing, branching.work());
        }
        let work = self.effort
            * knob("WORK", 4e8)
            * (size / 5000.0).min(1.0)
            * (size / 5000.0).max(1.0).sqrt().sqrt();
        self.anneal(
            &mut chains,
            self.pace.part(work, if branching.is_some() { 0.6 } else { 1.0 }),
        )?;
        trace("anneal", &self.standing, chains[0].state.work);
        if knob("TRACE", 0.0) > 0.0 {
            eprintln!(
                "chains {:?}",
                chains.each_ref().map(|c| c.best.cost / i128::from(model.units.scale))
            );
        }
        if let Some(branching) = &mut branching {
            self.branch(branching, self.pace.part(3e8 * self.effort, 1.0))?;
            trace(&format!("branch {}", branching.parts), &self.standing, branching.work());
        }
        Ok(())
    }

    fn raise_bound(&mut self, bound: i128) {
        let bound =
            if bound > self.model.ceiling { i128::MAX } else { self.model.rounded_up(bound) };
        self.standing.bound = self.standing.bound.max(bound).min(self.standing.best.cost);
    }

    /// Raises the bound, from the prices of flows that were solved apart.
    fn ascend(&mut self, apart: &State<'a>) -> Result<Ascent<'a>, Error> {
        let (model, domain) = (self.model, Domain::whole(self.model));
        let mut ascent = Ascent::new(model);
        let prices = Multipliers { nodes: apart.prices.clone(), ..ascent.best.clone() };
        let size = (model.arcs.len() + model.nodes.len()) as f64;
        let steps = knob("ASCENT", 1.0)
            * (10.0 * size).min(2000.0).min(2e6 / size.sqrt() / 6.0)
            * self.effort.sqrt().min(3.0);
        let pace = self.pace.part(steps.max(20.0), 0.3);
        ascent.restart(&domain, &prices, apart.totals.cost + apart.totals.cost / 50, pace.work);
        let mut steps = 0;
        loop {
            self.raise_bound(ascent.bound);
            if self.standing.is_closed() || pace.is_over(steps) {
                self.standing.root = Some((ascent.bound, ascent.best.clone()));
                return Ok(ascent);
            }
            (self.check)(&self.standing)?;
            ascent.step(&domain);
            steps += 1;
        }
    }

    fn branch(&mut self, branching: &mut Branching<'a>, pace: Pace) -> Result<(), Error> {
        let start = branching.work();
        while !self.standing.is_closed() && !pace.is_over(branching.work() - start) {
            branching.advance(&mut self.standing.best)?;
            self.raise_bound(branching.bound());
            (self.check)(&self.standing)?;
        }
        Ok(())
    }

    fn anneal(&mut self, chains: &mut [Chain<'a>; 2], pace: Pace) -> Result<(), Error> {
        let model = self.model;
        if self.standing.is_closed() || model.arcs.is_empty() {
            return Ok(());
        }
        let state = &chains[0].state;
        let vehicles: i64 = state.cargoes.iter().map(|cargo| cargo.needed).sum();
        let unit = state.totals.fixed as f64 / vehicles.max(1) as f64;
        let epoch = (pace.work / 200).clamp(1, 2_000_000);
        let between = |hot: f64, cold: f64, part: f64| hot * libm::pow(cold / hot, part);
        let (x0, x1, v0, v1, f) =
            (knob("X0", 0.2), knob("X1", 0.01), knob("V0", 0.1), knob("V1", 0.01), knob("F", 0.5));
        let (r0, r1, mix) = (knob("R0", 0.5), knob("R1", 0.02), knob("MIX", 0.0));
        let mut done = 0;
        let mut tenth = 0;
        while !pace.is_over(done) && !self.standing.is_closed() {
            let part = pace.fraction(done);
            let check = || (self.check)(&self.standing);
            let advance = |chain: &mut Chain<'a>| {
                chain.adjust_tolls();
                if part < f {
                    chain.exchange(
                        unit * between(x0, x1, part / f),
                        between(r0, r1, part / f),
                        epoch,
                    );
                    return Ok(());
                }
                let t = unit * between(v0, v1, (part - f) / (1.0 - f));
                if mix > 0.0 {
                    chain.exchange(
                        t * knob("MIXT", 0.3),
                        knob("MIXR", 1e-9),
                        (epoch as f64 * mix) as u64,
                    );
                }
                chain.shift_vehicles(t, (epoch as f64 * (1.0 - mix)) as u64, &check)
            };
            let [one, other] = chains;
            let ends = rayon::join(|| advance(one), || advance(other));
            chains.iter().for_each(|chain| self.standing.best.merge(&chain.best));
            ends.0.and(ends.1)?;
            done += epoch;
            self.standing.fraction = part;
            if knob("TRACE", 0.0) > 1.0 && (part * 20.0) as u32 >= tenth {
                tenth += 1;
                let s = i128::from(model.units.scale);
                eprintln!(
                    "{part:.2} now {:?} best {} lanes {} fixed {}",
                    chains.each_ref().map(|c| c.state.totals.cost / s),
                    self.standing.best.cost / s,
                    chains[0].state.totals.lanes,
                    chains[0].state.totals.fixed / s
                );
            }
            (self.check)(&self.standing)?;
        }
        for chain in chains {
            chain.exchange(0.0, 1e-9, epoch);
            self.standing.best.merge(&chain.best);
        }
        Ok(())
    }
}
