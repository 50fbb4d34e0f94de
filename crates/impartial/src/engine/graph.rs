//! Every position that can be reached, numbered, with its moves in flat arrays.

use std::ops::Range;

use coin_core::Error;

use super::store::{Id, Store};
use super::{Ruleset, try_moves};
use crate::fault;
use crate::meter::{Meter, list_bytes, refused};

pub(super) struct Graph<R: Ruleset> {
    rules: R,
    store: Store<R::Position, ()>,
    edges: Edges,
}

struct Edges {
    /// Position `p` has the moves `first_move[p]..first_move[p + 1]`.
    first_move: Vec<u32>,
    /// Move `m` leaves `parts[first_part[m]..first_part[m + 1]]`.
    first_part: Vec<u32>,
    parts: Vec<Id>,
}

impl Edges {
    fn bytes(&self) -> usize {
        [&self.first_move, &self.first_part, &self.parts].map(list_bytes).iter().sum()
    }

    /// Keeps the moves of the first `positions`.
    fn truncate(&mut self, positions: usize) {
        self.first_move.truncate(positions + 1);
        let moves = self.first_move[positions] as usize;
        self.first_part.truncate(moves + 1);
        self.parts.truncate(self.first_part[moves] as usize);
    }
}

impl<R: Ruleset> Graph<R> {
    pub(super) fn new(rules: R) -> Self {
        let edges = Edges { first_move: vec![0], first_part: vec![0], parts: Vec::new() };
        Self { rules, store: Store::new(), edges }
    }

    /// Adds all that can be reached from `start`. An error leaves the graph as it was.
    pub(super) fn explore(&mut self, start: &R::Position, meter: &mut Meter) -> Result<Id, Error> {
        self.rules.admit(start, meter.budget())?;
        let known = self.len();
        let id = self.store.number(&self.rules, start)?;
        let mut position = start.clone();
        while self.edges.first_move.len() <= self.len() {
            position.clone_from(self.position(self.edges.first_move.len() as Id - 1));
            self.expand(&position, meter).inspect_err(|_| {
                self.store.truncate(&self.rules, known);
                self.edges.truncate(known);
            })?;
        }
        Ok(id)
    }

    fn expand(&mut self, position: &R::Position, meter: &mut Meter) -> Result<(), Error> {
        let Self { rules, store, edges } = self;
        let weight = rules.owned_bytes(position);
        try_moves(rules, position, |parts| {
            if edges.first_part.len() + edges.parts.len() + parts.len() > u32::MAX as usize {
                return Err(fault::overflow("the game has too many moves to number in 32 bits"));
            }
            let moves = edges.first_part.len();
            let room = edges.parts.try_reserve(parts.len()).and(edges.first_part.try_reserve(1));
            room.map_err(|_| refused(moves))?;
            for part in parts {
                edges.parts.push(store.number(rules, part)?);
            }
            edges.first_part.push(edges.parts.len() as u32);
            meter.step(weight, store.len(), || store.bytes() + edges.bytes())
        })?;
        edges.first_move.push(edges.first_part.len() as u32 - 1);
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.store.len()
    }

    pub(super) fn move_count(&self) -> usize {
        self.edges.first_part.len() - 1
    }

    pub(super) fn bytes(&self) -> usize {
        self.store.bytes() + self.edges.bytes()
    }

    pub(super) fn id(&self, position: &R::Position) -> Option<Id> {
        self.store.find(position)
    }

    pub(super) fn position(&self, id: Id) -> &R::Position {
        self.store.position(id)
    }

    /// The numbers of a position's moves.
    pub(super) fn moves(&self, id: Id) -> Range<u32> {
        self.edges.first_move[id as usize]..self.edges.first_move[id as usize + 1]
    }

    /// What a move leaves.
    pub(super) fn parts(&self, step: u32) -> &[Id] {
        let first = &self.edges.first_part[step as usize..];
        &self.edges.parts[first[0] as usize..first[1] as usize]
    }
}
