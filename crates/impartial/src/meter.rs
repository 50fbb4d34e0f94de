//! Keeping to a budget without reading the clock at every step.

use ahash::AHashMap;
use coin_core::{Budget, Error, ErrorKind, Progress};

/// What the allocator adds to each allocation, roughly.
pub(crate) const ALLOCATION: usize = 16;
/// The most steps between two checks, and so the most that a collection grows unseen.
const STEPS: usize = 1024;
/// The bytes handled, or the simple operations, that take about as long as a step.
const STEP: usize = 64;

pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    unit: &'static str,
    /// Since the last check, in parts of a step.
    effort: usize,
    /// The steps that are left of a turn, when methods take turns.
    turn: u64,
    /// The bytes that another method holds meanwhile.
    set_aside: usize,
    /// What `work` reports.
    done: usize,
    held: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &'a Budget, unit: &'static str) -> Self {
        Self { budget, unit, effort: 0, turn: u64::MAX, set_aside: 0, done: 0, held: 0 }
    }

    /// Stops the work after about this many steps, and leaves some of the memory to others.
    pub(crate) fn for_turn(self, steps: u64, set_aside: usize) -> Self {
        Self { turn: steps, set_aside, ..self }
    }

    /// Whether the work stopped because its turn was over, rather than the budget.
    pub(crate) fn turn_is_over(&self) -> bool {
        self.turn == 0
    }

    pub(crate) fn budget(&self) -> &'a Budget {
        self.budget
    }

    pub(crate) fn check(&mut self, done: usize, bytes: usize) -> Result<(), Error> {
        let progress = Progress::new(self.unit, done as u64);
        self.budget.check_memory(bytes.saturating_add(self.set_aside) as u64, progress)?;
        self.budget.check(progress)?;
        self.turn = self.turn.saturating_sub((std::mem::take(&mut self.effort) / STEP) as u64);
        if self.turn_is_over() {
            return Err(Error::new(ErrorKind::Cancelled, "the turn is over"));
        }
        Ok(())
    }

    /// Counts one step that handled a position owning `weight` bytes, and checks now and then.
    #[inline]
    pub(crate) fn step(
        &mut self,
        weight: usize,
        done: usize,
        bytes: impl FnOnce() -> usize,
    ) -> Result<(), Error> {
        self.effort += STEP + weight;
        if self.effort < STEPS * STEP { Ok(()) } else { self.check(done, bytes()) }
    }

    /// Sets the progress and the bytes that `work` and `hold` start from.
    pub(crate) fn restart(&mut self, done: usize, held: usize) {
        (self.done, self.held) = (done, held);
    }

    /// Asks for more bytes, before they are allocated.
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), Error> {
        self.held = self.held.saturating_add(bytes);
        self.check(self.done, self.held)
    }

    /// Runs work that frees whatever it comes to hold.
    pub(crate) fn briefly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.held;
        let result = work(self);
        self.held = held;
        result
    }

    /// Counts simple operations, and checks now and then.
    #[inline]
    pub(crate) fn work(&mut self, operations: usize) -> Result<(), Error> {
        self.work_holding(operations, || 0)
    }

    /// The same, with some bytes beyond those that are held.
    #[inline]
    pub(crate) fn work_holding(
        &mut self,
        operations: usize,
        bytes: impl FnOnce() -> usize,
    ) -> Result<(), Error> {
        self.effort += operations;
        if self.effort < STEPS * STEP { Ok(()) } else { self.check(self.done, self.held + bytes()) }
    }
}

/// A table of equal entries, or an error if the system has no room for it.
pub(crate) fn filled<T: Clone>(length: usize, entry: T) -> Result<Vec<T>, Error> {
    let mut table = Vec::new();
    reserve(&mut table, length)?;
    table.resize(length, entry);
    Ok(table)
}

/// Makes room for exactly this many more entries, if the system has it.
pub(crate) fn reserve<T>(table: &mut Vec<T>, more: usize) -> Result<(), Error> {
    table.try_reserve_exact(more).map_err(|_| refused(table.len().saturating_add(more)))
}

#[cold]
pub(crate) fn refused(entries: usize) -> Error {
    let message = format!("the system has no memory for a table of {entries} entries");
    Error::new(ErrorKind::MemoryLimit, message)
}

/// The length of a table with the entries 0 to `last`, if the budget has room for it.
pub(crate) fn table_length<T>(last: u64, budget: &Budget) -> Result<usize, Error> {
    let room = budget.max_memory().min(isize::MAX as u64) / size_of::<T>() as u64;
    if last < room {
        return Ok(last as usize + 1);
    }
    let message = format!(
        "the work was not started: it needs an entry for every size up to {last}, and the memory \
         bound has room for {room}"
    );
    Err(Error::new(ErrorKind::MemoryLimit, message))
}

/// The bytes of a list, counting the growth that may come before the next check.
pub(crate) fn list_bytes<T>(list: &Vec<T>) -> usize {
    let grows = list.len() + STEPS > list.capacity();
    list.capacity() * size_of::<T>() * if grows { 2 } else { 1 }
}

/// The same for a hash table of `T`, which holds its old slots while it fills twice as many.
pub(crate) fn table_bytes<T>(length: usize, capacity: usize) -> usize {
    let grows = length + STEPS > capacity;
    capacity / 7 * 8 * (size_of::<T>() + 1) * if grows { 3 } else { 1 }
}

pub(crate) fn map_bytes<K, V>(map: &AHashMap<K, V>) -> usize {
    table_bytes::<(K, V)>(map.len(), map.capacity())
}
