//! A finished table of Grundy values.

use super::{HeapGame, Values};
use crate::Nimber;
use crate::meter::{Meter, reserve, table_length};
use crate::{Budget, Error, Memo};

/// The Grundy values of all heaps from a game's first to a chosen last.
#[derive(Debug)]
pub struct GrundyTable {
    first_heap: u64,
    last_heap: u64,
    source: Source,
}

#[derive(Debug)]
enum Source {
    Values(Values),
    /// From the first heap on.
    Listed(Vec<Nimber>),
}

impl GrundyTable {
    pub(crate) fn from_values(
        game: &HeapGame,
        mut values: Values,
        last_heap: u64,
        budget: &Budget,
    ) -> Result<Self, Error> {
        // Even a formula is held to a byte a heap, so that a mistyped size is not printed for ever.
        table_length::<u8>(last_heap, budget)?;
        values.cover(game, last_heap, budget)?;
        Ok(Self { first_heap: game.first_heap(), last_heap, source: Source::Values(values) })
    }

    pub(crate) fn by_memo(game: &HeapGame, last_heap: u64, budget: &Budget) -> Result<Self, Error> {
        let mut meter = Meter::new(budget, "heaps");
        let mut values = Vec::new();
        reserve(&mut values, table_length::<Nimber>(last_heap, budget)?)?;
        let mut memo = Memo::new(game);
        for heap in game.first_heap()..=last_heap {
            meter.step(0, values.len(), || 8 * values.capacity() + memo.bytes())?;
            values.push(memo.grundy(&heap, budget)?);
        }
        Ok(Self { first_heap: game.first_heap(), last_heap, source: Source::Listed(values) })
    }

    /// The smallest heap in the table: 1 in the divisor games, else 0.
    pub fn first_heap(&self) -> u64 {
        self.first_heap
    }

    /// The largest heap in the table.
    pub fn last_heap(&self) -> u64 {
        self.last_heap
    }

    /// The value of one heap, or `None` outside the table.
    pub fn get(&self, heap: u64) -> Option<Nimber> {
        (self.first_heap..=self.last_heap).contains(&heap).then(|| self.value(heap))
    }

    /// The values in order, starting with that of [`GrundyTable::first_heap`].
    pub fn values(&self) -> impl Iterator<Item = Nimber> + Clone {
        (self.first_heap..self.last_heap + 1).map(|heap| self.value(heap))
    }

    #[inline]
    fn value(&self, heap: u64) -> Nimber {
        match &self.source {
            Source::Values(values) => values.get(heap),
            Source::Listed(values) => values[(heap - self.first_heap) as usize],
        }
    }
}
