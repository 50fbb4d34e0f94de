//! A contest's statement: which cases are valid, how they are written, and what the answer is.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use coin_core::internal::{flag, setting};
use coin_core::{Budget, Error, ErrorKind, Goal, GoalKind, Instance, Objective, Shape};
use coin_core::{Targets, Topology};
use coin_solve::Options;

/// A case is held in memory, at up to 24 bytes a seat.
const MOST_SEATS: usize = 10_000_000;
/// Holdings and targets together then stay within the solvers' 63 bits.
const MOST_COINS: i128 = 1 << 62;

/// How a case is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// The holdings on one line.
    List,
    /// The number of seats, then the holdings.
    #[default]
    Counted,
    /// The number of seats, the holdings, then the targets.
    CountedRows,
    /// The number of seats, then a line with the holding and the target of each.
    CountedPairs,
}

/// What cases to make, and what to ask of them. Start from the default, which is 100 rings of up to
/// 8 seats with up to 20 coins each, to be levelled at the least cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Task {
    /// The seats of a case, up to ten million.
    pub seats: RangeInclusive<usize>,
    /// What a seat may hold, and what its target may be.
    pub coins: RangeInclusive<i64>,
    /// The average holding of every case, if the statement fixes it.
    pub average: Option<i64>,
    /// How many cases to make.
    pub cases: u64,
    /// The same seed gives the same cases on every machine.
    pub seed: u64,
    /// How each case is written.
    pub layout: Layout,
    /// Whether the input starts with the number of cases.
    pub has_case_count: bool,
    /// Whether the input ends with a count of 0.
    pub ends_with_zero: bool,
    /// A ring, a line or the complete shape.
    pub shape: Shape,
    /// Whether coins go only one way round a ring.
    pub is_one_way: bool,
    /// Where the seats must end.
    pub goal: GoalKind,
    /// What the answer is the least of.
    pub objective: Objective,
}

impl Default for Task {
    fn default() -> Self {
        Self {
            seats: 1..=8,
            coins: 0..=20,
            average: None,
            cases: 100,
            seed: 0,
            layout: Layout::default(),
            has_case_count: false,
            ends_with_zero: false,
            shape: Shape::Ring,
            is_one_way: false,
            goal: GoalKind::Exact,
            objective: Objective::Cost,
        }
    }
}

/// One input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// What each seat holds.
    pub holdings: Vec<i64>,
    /// What each is due. It is empty if the layout has no targets, and the split is equal.
    pub targets: Vec<i64>,
}

impl Task {
    /// Fails if no case fits the bounds, or if the settings make no sense together.
    pub fn check(&self) -> Result<(), Error> {
        let (&least, &most) = (self.coins.start(), self.coins.end());
        let largest = i128::from(least.unsigned_abs().max(most.unsigned_abs()));
        let [seats, min, max] = ["seats", "min", "max"].map(flag);
        let fault = if *self.seats.start() == 0 || !(1..=MOST_SEATS).contains(self.seats.end()) {
            format!("a case has from 1 to {MOST_SEATS} seats; change {seats}")
        } else if self.seats.is_empty() {
            format!("{} is above {seats}; lower it", flag("min-seats"))
        } else if least > most {
            format!("{min} is above {max}; lower it")
        } else if largest * *self.seats.end() as i128 >= MOST_COINS {
            format!("the holdings could add up to 2^62 or more; lower {seats} or {max}")
        } else if self.average.is_some_and(|average| !self.coins.contains(&average)) {
            format!("{} must lie between {min} and {max}", flag("average"))
        } else if self.average.unwrap_or(most) < self.least_target() {
            format!("rounds need targets of at least 1; raise {max}, and any {}", flag("average"))
        } else if self.layout == Layout::List && (self.has_case_count || self.ends_with_zero) {
            format!("a list has no counts; use {}", setting("layout", "counted"))
        } else if self.has_case_count && self.ends_with_zero {
            let [count, zero] = ["case-count", "until-zero"].map(flag);
            format!("{count} and {zero} both say where the input ends; give one")
        } else if self.is_one_way && self.shape != Shape::Ring {
            format!("{} is for a ring, where every case still has a solution", flag("one-way"))
        } else if least < 0 && matches!(self.goal, GoalKind::BestEffort | GoalKind::Fair) {
            format!("best effort takes no debts; raise {min} to 0")
        } else if least < 0 && !matches!(self.objective, Objective::Cost | Objective::Transfers) {
            format!("{} takes no debts; raise {min} to 0", self.objective.option())
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::InvalidInput, fault))
    }

    pub(crate) fn has_targets(&self) -> bool {
        matches!(self.layout, Layout::CountedRows | Layout::CountedPairs)
    }

    pub(crate) fn least_target(&self) -> i64 {
        let least = *self.coins.start();
        if self.objective.has_rounds() { least.max(1) } else { least }
    }

    /// Writes `count` cases as one input.
    pub fn write(
        &self,
        out: &mut dyn Write,
        count: u64,
        cases: impl IntoIterator<Item = Case>,
    ) -> io::Result<()> {
        if self.has_case_count {
            writeln!(out, "{count}")?;
        }
        for Case { holdings, targets } in cases {
            if self.layout != Layout::List {
                writeln!(out, "{}", holdings.len())?;
            }
            match self.layout {
                Layout::CountedPairs => {
                    holdings.iter().zip(&targets).try_for_each(|(a, b)| writeln!(out, "{a} {b}"))
                }
                _ => write_row(out, &holdings).and_then(|()| write_row(out, &targets)),
            }?;
        }
        if self.ends_with_zero { writeln!(out, "0") } else { Ok(()) }
    }

    /// The least cost of a case, or the least value of the objective. Fails as
    /// [`coin_solve::solve`] does.
    pub fn answer(&self, case: &Case, budget: &Budget) -> Result<u128, Error> {
        let seats = case.holdings.len();
        let topology = match self.shape {
            Shape::Ring if self.is_one_way => Topology::ring(seats)?.one_way(),
            Shape::Ring => Topology::ring(seats)?,
            Shape::Line => Topology::line(seats)?,
            Shape::Complete => Topology::complete(seats)?,
            _ => {
                return Err(unsupported(
                    "a count of seats makes a ring, a line or the complete shape",
                ));
            }
        };
        let targets = if self.has_targets() {
            Targets::given(case.targets.clone())
        } else {
            Targets::equal()
        };
        let goal = match self.goal {
            GoalKind::Exact => Goal::exact(targets),
            GoalKind::Near => Goal::near(targets),
            GoalKind::AtLeast => Goal::at_least(targets),
            GoalKind::BestEffort => Goal::best_effort(targets),
            GoalKind::Fair => Goal::fair(targets),
            _ => return Err(unsupported("this goal has no generated cases")),
        };
        let instance = Instance::builder(topology, &case.holdings[..]).with_goal(goal).build()?;
        let options = Options::default().with_objective(self.objective).with_budget(budget.clone());
        let solution = coin_solve::solve(instance, &options)?;
        Ok(solution.plan().objective_value().unwrap_or(solution.plan().cost()))
    }
}

fn unsupported(message: &str) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

/// An empty row takes no line.
fn write_row(out: &mut dyn Write, numbers: &[i64]) -> io::Result<()> {
    let Some((last, others)) = numbers.split_last() else { return Ok(()) };
    others.iter().try_for_each(|number| write!(out, "{number} "))?;
    writeln!(out, "{last}")
}
