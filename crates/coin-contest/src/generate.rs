//! Making cases: numbers are drawn in a pattern, then nudged until the case has a solution.

use std::ops::RangeInclusive;

use coin_core::{Error, GoalKind};
use fastrand::Rng;

use crate::task::{Case, Task};

#[derive(Clone, Copy, PartialEq)]
enum Pattern {
    Random,
    FewestSeats,
    /// Nothing needs to move.
    Level,
    /// The greatest cost, which shows an overflow.
    FullHalf,
    OnePile,
    AllFull,
    Alternating,
    Ascending,
    Extremes,
}

/// Every second case is one of these, in turn.
const EDGE_CASES: [Pattern; 8] = [
    Pattern::FewestSeats,
    Pattern::FullHalf,
    Pattern::Level,
    Pattern::OnePile,
    Pattern::AllFull,
    Pattern::Alternating,
    Pattern::Ascending,
    Pattern::Extremes,
];

impl Task {
    /// The cases, each with a solution, made as they are asked for. The first is random and has the
    /// most seats, and every second one is an edge case. Fails as [`check`](Self::check) does.
    pub fn cases(&self) -> Result<impl Iterator<Item = Case> + '_, Error> {
        self.check()?;
        let mut random = Rng::with_seed(self.seed);
        Ok((0..self.cases).map(move |index| {
            let edge = EDGE_CASES[(index / 2 % EDGE_CASES.len() as u64) as usize];
            let pattern = if index % 2 == 0 { Pattern::Random } else { edge };
            let (&fewest, &most) = (self.seats.start(), self.seats.end());
            let is_first_round = index < 2 * EDGE_CASES.len() as u64;
            let seats = match pattern {
                Pattern::FewestSeats => fewest,
                _ if index == 0 || (is_first_round && pattern != Pattern::Random) => most,
                // A draw of `usize` would differ between 32-bit and 64-bit machines.
                _ => random.u64(fewest as u64..=most as u64) as usize,
            };
            self.draw(pattern, seats, &mut random)
        }))
    }

    pub(crate) fn random_case(&self, seats: usize, random: &mut Rng) -> Case {
        self.draw(Pattern::Random, seats, random)
    }

    fn draw(&self, pattern: Pattern, seats: usize, random: &mut Rng) -> Case {
        let (&least, &most) = (self.coins.start(), self.coins.end());
        let (level, pile) = (random.i64(least..=most), random.u64(..seats as u64) as usize);
        let full_if = |is_full: bool| if is_full { most } else { least };
        let mut draw = |seat: usize| match pattern {
            Pattern::Random | Pattern::FewestSeats | Pattern::Ascending => random.i64(least..=most),
            Pattern::Level => level,
            Pattern::FullHalf => full_if(seat < seats / 2),
            Pattern::OnePile => full_if(seat == pile),
            Pattern::AllFull => most,
            Pattern::Alternating => full_if(seat.is_multiple_of(2)),
            Pattern::Extremes => full_if(random.bool()),
        };
        let mut holdings: Vec<i64> = (0..seats).map(&mut draw).collect();
        let targets = (0..if self.has_targets() { seats } else { 0 }).rev().map(draw).collect();
        if pattern == Pattern::Ascending {
            holdings.sort_unstable();
        }
        self.fit(Case { holdings, targets })
    }

    /// A case near this one that is within the bounds and has a solution; itself, if it is one.
    pub(crate) fn fit(&self, Case { mut holdings, mut targets }: Case) -> Case {
        let (seats, held) = (holdings.len() as i64, holdings.iter().sum::<i64>());
        let must_divide = self.goal == GoalKind::Exact && !self.has_targets();
        let total = match self.average {
            Some(average) => average * seats,
            None if must_divide => held - held % seats,
            None => held,
        };
        let total = total.max(self.least_target() * seats);
        adjust(&mut holdings, total, self.coins.clone());
        let due = match (self.goal, targets.iter().sum::<i64>()) {
            (GoalKind::BestEffort | GoalKind::Fair, due) => due,
            (GoalKind::AtLeast, due) => due.min(total),
            _ => total,
        };
        adjust(&mut targets, due, self.least_target()..=*self.coins.end());
        Case { holdings, targets }
    }
}

/// Brings the numbers within `range` and their sum to `total`, spreading the change evenly.
fn adjust(numbers: &mut [i64], total: i64, range: RangeInclusive<i64>) {
    let (least, most) = range.into_inner();
    numbers.iter_mut().for_each(|number| *number = (*number).clamp(least, most));
    let mut missing = total - numbers.iter().sum::<i64>();
    loop {
        let has_room = |number: i64| if missing > 0 { number < most } else { number > least };
        let open = numbers.iter().filter(|&&number| has_room(number)).count() as i64;
        if missing == 0 || open == 0 {
            return;
        }
        let share = if missing / open == 0 { missing.signum() } else { missing / open };
        for number in numbers.iter_mut() {
            let change =
                if missing == 0 { 0 } else { share.clamp(least - *number, most - *number) };
            *number += change;
            missing -= change;
        }
    }
}
