//! The loop that Dijkstra's method and A* share. They differ only in their queue.

use ahash::RandomState;
use coin_core::{Error, ErrorKind};

use crate::meter::{BYTES_PER_CHECK, Meter, no_path};
use crate::outcome::{Path, Statistics};
use crate::queue::{Queue, Reached};
use crate::space::WeightedSpace;
use crate::table::StateTable;

const NO_PARENT: u32 = u32::MAX;

/// How many states are queued or expanded between two looks at the budget. Either may be slow.
const STEPS_PER_CHECK: usize = 64;

/// The last move of the cheapest path known to a state.
#[derive(Clone, Copy)]
struct Arrival {
    cost: u64,
    parent: u32,
    depth: u32,
}

struct Search<'a, S: WeightedSpace, Q> {
    space: &'a S,
    meter: &'a Meter<'a>,
    hasher: RandomState,
    table: StateTable<S::State, Arrival>,
    queue: Q,
    /// The successors to be stored, each with its hash.
    successors: Vec<(u64, S::State, Arrival)>,
    stored: Statistics,
    /// The states queued or expanded since the last look at the budget.
    steps: usize,
    /// Whether a path was dropped because its cost outgrew 64 bits.
    has_overflowed: bool,
}

pub(crate) fn run<S: WeightedSpace>(
    space: &S,
    start: S::State,
    mut is_goal: impl FnMut(&S::State) -> bool,
    queue: impl Queue<S::State>,
    meter: &Meter<'_>,
) -> Result<Path<S::State>, Error> {
    let hasher = RandomState::new();
    let arrival = Arrival { cost: 0, parent: NO_PARENT, depth: 0 };
    let mut search = Search {
        space,
        meter,
        successors: vec![(hasher.hash_one(&start), start, arrival)],
        hasher,
        table: StateTable::new(),
        queue,
        stored: Statistics::default(),
        steps: STEPS_PER_CHECK,
        has_overflowed: false,
    };
    let mut parents = Vec::new();
    loop {
        search.store()?;
        parents.clear();
        search.queue.pop_into(&mut parents);
        if parents.is_empty() {
            return Err(search.dead_end());
        }
        // A state waits once for each time that a cheaper path to it turned up.
        parents.retain(|parent| parent.cost == search.table.notes[parent.number as usize].cost);
        for parent in &parents {
            let number = parent.number as usize;
            search.stored.depth = search.stored.depth.max(search.table.notes[number].depth.into());
            if is_goal(&search.table.states[number]) {
                return Ok(search.path(*parent));
            }
        }
        search.expand(&parents)?;
    }
}

impl<S: WeightedSpace, Q: Queue<S::State>> Search<'_, S, Q> {
    fn state_bytes(&self, state: &S::State) -> usize {
        StateTable::<S::State, Arrival>::BYTES_PER_STATE + self.space.owned_bytes(state)
    }

    /// The work so far, with room for the queue and for a path as deep as the search.
    fn statistics(&self) -> Statistics {
        let path_bytes = self.stored.depth as usize * self.state_bytes(&self.table.states[0]);
        self.stored.with_more_bytes(self.queue.bytes() + path_bytes)
    }

    #[inline]
    fn expand(&mut self, parents: &[Reached]) -> Result<(), Error> {
        let each =
            StateTable::<S::State, Arrival>::BYTES_PER_STATE + size_of::<(S::State, [u64; 5])>();
        let so_far = self.statistics();
        let room = self.meter.memory().saturating_sub(so_far.bytes as usize);
        let (mut bytes, mut admitted) = (0, BYTES_PER_CHECK.min(room));
        for &Reached { cost, number: parent } in parents {
            let depth = self.table.notes[parent as usize].depth + 1;
            self.space.successors(&self.table.states[parent as usize], |state, step| {
                let Some(cost) = cost.checked_add(step) else {
                    self.has_overflowed = true;
                    return;
                };
                // One state may have so many successors that the budget runs out among them.
                bytes += each + self.space.owned_bytes(&state);
                if bytes > admitted {
                    if self.meter.has_failed() || !self.meter.admits(so_far, bytes) {
                        return;
                    }
                    admitted = (bytes + BYTES_PER_CHECK).min(room);
                }
                let arrival = Arrival { cost, parent, depth };
                self.successors.push((self.hasher.hash_one(&state), state, arrival));
            });
        }
        self.steps += parents.len();
        self.check_now_and_then()?;
        self.meter.settle()
    }

    #[inline]
    fn check_now_and_then(&mut self) -> Result<(), Error> {
        if self.steps < STEPS_PER_CHECK {
            return Ok(());
        }
        self.steps = 0;
        self.meter.admits(self.statistics(), 0);
        self.meter.settle()
    }

    #[inline]
    fn store(&mut self) -> Result<(), Error> {
        self.table.warm(self.successors.iter().map(|&(hash, ..)| hash));
        let mut successors = std::mem::take(&mut self.successors);
        for (hash, state, arrival) in successors.drain(..) {
            let (number, is_new) = self.table.insert(hash, state, arrival, &self.hasher);
            let state = &self.table.states[number as usize];
            if is_new {
                self.stored.states += 1;
                self.stored.bytes += self.state_bytes(state) as u64;
            } else if arrival.cost < self.table.notes[number as usize].cost {
                self.table.notes[number as usize] = arrival;
            } else {
                continue;
            }
            self.queue.push(state, Reached { cost: arrival.cost, number });
            self.steps += 1;
            self.check_now_and_then()?;
        }
        self.successors = successors;
        Ok(())
    }

    fn path(&self, goal: Reached) -> Path<S::State> {
        let parent = |&number: &u32| {
            Some(self.table.notes[number as usize].parent).filter(|&parent| parent != NO_PARENT)
        };
        let numbers = std::iter::successors(Some(goal.number), parent);
        let mut states: Vec<_> = numbers.map(|at| self.table.states[at as usize].clone()).collect();
        states.reverse();
        Path { states, cost: goal.cost, statistics: self.statistics() }
    }

    fn dead_end(&self) -> Error {
        if !self.has_overflowed {
            return no_path(self.stored);
        }
        let message = "no path that costs less than 2^64 leads to the goal; use larger units";
        Error::new(ErrorKind::Overflow, message)
    }
}
