//! The stages of a search on one model: a bound, a plan, a better plan, and a proof.

use coin_core::{Budget, Error, ErrorKind, Progress};

use crate::bound::{Ascent, Multipliers};
use crate::branch::Branching;
use crate::model::{Domain, Model};
use crate::pace::Pace;
use crate::search::{Best, Chain, Schedule};
use crate::state::{State, Totals};

/// The steps of each chain at an effort of 1, on a model of the usual size. That is some seconds.
const WORK: f64 = 3.5e8;
/// Sizes count arcs and nodes.
const USUAL_SIZE: f64 = 3500.0;
/// On a larger model, branching would gain next to nothing.
const BRANCHING_SIZE: f64 = 1500.0;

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
        let mut state = State::new(model);
        self.standing.best.offer(&state);
        state.solve_apart(&|| (self.check)(&self.standing))?;
        self.standing.best.offer(&state);
        if state.totals.outside > 0 {
            self.standing.bound = i128::MAX;
            return Ok(());
        }
        let ascent = self.ascend(&state)?;
        if self.standing.is_closed() {
            return Ok(());
        }
        state.follow(&ascent, &|| (self.check)(&self.standing))?;
        self.standing.best.offer(&state);
        let schedule = Schedule::new(&state, &|| (self.check)(&self.standing))?;
        let chain = |state, seed| Chain::new(state, &ascent, &schedule, seed);
        let mut chains = [chain(state.clone(), 1), chain(state, 2)];
        let share = self.size() / USUAL_SIZE;
        let work = self.effort * WORK * share.min(share.sqrt().sqrt()).min(2.0);
        if self.size() > BRANCHING_SIZE {
            drop(ascent);
            return self.anneal(&mut chains, &schedule, self.pace.part(work, 1.0));
        }
        // The short annealing and the first branching prove most small cases.
        let mut branching = Branching::new(ascent, model, self.max_memory);
        self.anneal(
            &mut chains,
            &schedule,
            self.pace.part((1000.0 * self.size()).min(work), 0.05),
        )?;
        self.branch(&mut branching, self.pace.part(0.1 * WORK * self.effort.min(1.0), 0.1))?;
        self.anneal(&mut chains, &schedule, self.pace.part(work, 0.7))?;
        self.branch(&mut branching, self.pace.part(0.7 * WORK * self.effort, 1.0))
    }

    fn size(&self) -> f64 {
        (self.model.arcs.len() + self.model.nodes.len()) as f64
    }

    fn raise_bound(&mut self, bound: i128) {
        let bound =
            if bound > self.model.ceiling { i128::MAX } else { self.model.rounded_up(bound) };
        self.standing.bound = self.standing.bound.max(bound).min(self.standing.best.cost);
    }

    /// Raises the bound, from the prices of flows that were solved apart.
    fn ascend(&mut self, apart: &State<'a>) -> Result<Ascent<'a>, Error> {
        let (mut ascent, domain) = (Ascent::new(self.model), Domain::whole(self.model));
        let prices = Multipliers { nodes: apart.prices.clone(), ..ascent.best.clone() };
        let steps = (10.0 * self.size()).min(1.2e5 / self.size().sqrt()).clamp(200.0, 1500.0);
        let pace = self.pace.part((steps * self.effort.sqrt().min(2.0)).max(20.0), 0.3);
        ascent.restart(&domain, &prices, apart.totals.cost + apart.totals.cost / 50, pace.work);
        let mut steps = 0;
        loop {
            self.raise_bound(ascent.bound);
            let checked = (self.check)(&self.standing);
            if self.standing.is_closed()
                || ascent.is_stalled()
                || pace.is_over(steps)
                || checked.is_err()
            {
                self.standing.root = Some((ascent.bound, ascent.best.clone()));
                return checked.map(|()| ascent);
            }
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

    /// Runs two chains side by side, whatever the number of threads.
    fn anneal(
        &mut self,
        chains: &mut [Chain<'a>; 2],
        schedule: &Schedule,
        pace: Pace,
    ) -> Result<(), Error> {
        let work = |chains: &[Chain<'a>; 2]| (chains[0].state.work + chains[1].state.work) / 2;
        let (epoch, start) = ((pace.work / 1000).clamp(10_000, 500_000), work(chains));
        let (mut before, finish) = (0.0, 100 * self.size() as u64);
        while before < 1.0 && !self.standing.is_closed() && !self.model.arcs.is_empty() {
            let now = pace.fraction(work(chains) - start);
            let check = || (self.check)(&self.standing);
            let advance = |chain: &mut Chain<'a>| match now < 1.0 {
                true => chain.advance(schedule, [before, now], epoch, &check),
                false => chain.finish(finish, &check),
            };
            let [one, other] = chains;
            let ends = rayon::join(|| advance(one), || advance(other));
            chains.iter().for_each(|chain| self.standing.best.merge(&chain.best));
            ends.0.and(ends.1)?;
            (before, self.standing.fraction) = (now, now);
            (self.check)(&self.standing)?;
        }
        Ok(())
    }
}
