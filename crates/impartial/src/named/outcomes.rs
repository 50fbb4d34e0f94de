//! A finished table of outcomes.

use coin_core::{Budget, Error};

use crate::meter::{Meter, reserve, table_length};
use crate::{HeapGame, Outcome};

/// The result of [`Solver::outcomes`](crate::Solver::outcomes): who wins each single heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutcomeTable {
    first_heap: u64,
    /// From heap 0 on.
    wins: Vec<bool>,
}

impl OutcomeTable {
    pub(super) fn new(
        game: &HeapGame,
        last: u64,
        budget: &Budget,
        mover_wins: impl Fn(u64) -> bool,
    ) -> Result<Self, Error> {
        let (mut meter, mut wins) = (Meter::new(budget, "heaps"), Vec::new());
        reserve(&mut wins, table_length::<bool>(last, budget)?)?;
        for heap in 0..=last {
            meter.step(0, wins.len(), || 0)?;
            wins.push(mover_wins(heap));
        }
        Ok(Self { first_heap: game.first_heap(), wins })
    }

    /// The smallest heap in the table: 1 in the divisor games, else 0.
    pub fn first_heap(&self) -> u64 {
        self.first_heap
    }

    /// The largest heap in the table.
    pub fn last_heap(&self) -> u64 {
        self.wins.len() as u64 - 1
    }

    /// The outcome of one heap, or `None` outside the table.
    pub fn get(&self, heap: u64) -> Option<Outcome> {
        let is_listed = (self.first_heap..=self.last_heap()).contains(&heap);
        is_listed.then(|| Outcome::won(self.wins[heap as usize]))
    }

    /// The outcomes in order, starting with that of [`OutcomeTable::first_heap`].
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> + Clone {
        self.wins[self.first_heap as usize..].iter().map(|&wins| Outcome::won(wins))
    }
}
