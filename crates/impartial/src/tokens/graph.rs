//! The vertices and their moves.

use std::ops::ControlFlow;
use std::sync::Arc;

use coin_core::Error;

use crate::meter::{ALLOCATION, filled};
use crate::{Ruleset, fault};

/// Leaves the largest numbers free to mark vertices that have no value.
const MOST: usize = 1 << 31;

/// For each vertex, the vertices that it leads to, in the order in which they were given.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Adjacency {
    first: Vec<u32>,
    heads: Vec<u32>,
}

impl Adjacency {
    /// Takes fewer than 2^32 arcs, between vertices that exist.
    pub(crate) fn new(
        vertices: usize,
        arcs: impl Iterator<Item = [u32; 2]> + Clone,
    ) -> Result<Self, Error> {
        let mut first = filled(vertices + 2, 0)?;
        arcs.clone().for_each(|[tail, _]| first[tail as usize + 2] += 1);
        (2..first.len()).for_each(|vertex| first[vertex] += first[vertex - 1]);
        let mut heads = filled(first[vertices + 1] as usize, 0)?;
        arcs.for_each(|[tail, head]| {
            let next = &mut first[tail as usize + 1];
            heads[*next as usize] = head;
            *next += 1;
        });
        first.pop();
        Ok(Self { first, heads })
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.first.len() - 1
    }

    pub(crate) fn arc_count(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub(crate) fn of(&self, vertex: u32) -> &[u32] {
        &self.heads[self.first[vertex as usize] as usize..self.first[vertex as usize + 1] as usize]
    }
}

/// A game given by its table of moves. Tokens stand on vertices, which count from 0, and a move
/// takes one token along one arc. There may be cycles, and so draws.
///
/// Without cycles, [`Solver`](crate::Solver) values all V vertices in O(V + E) time. With them it
/// takes O((V + E)(G + 1)), where G < √(2E) is the largest finite value. Any number of tokens then
/// needs only those values. Misère play searches all the positions of the tokens together.
///
/// ```
/// use impartial::{Budget, GameGraph, Options, Outcome, Solver};
///
/// let graph = GameGraph::new(4, [(0, 1), (1, 0), (2, 3)])?;
/// let mut solver = Solver::new(graph.into(), &Options::default())?;
/// assert_eq!(solver.analyse(&[2], &Budget::default())?.outcome(), Outcome::Win);
/// assert_eq!(solver.analyse(&[0, 2], &Budget::default())?.outcome(), Outcome::Draw);
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameGraph(Arc<Adjacency>);

impl GameGraph {
    /// The graph with these moves `(from, to)`, in linear time. A repeated move counts once.
    ///
    /// # Errors
    /// A move that names a vertex outside the graph; 2^31 vertices or moves, or more.
    pub fn new(
        vertices: usize,
        moves: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        let moves = moves.into_iter();
        let mut arcs = Vec::with_capacity(moves.size_hint().0.min(1 << 24));
        for (from, to) in moves.take(MOST) {
            if from.max(to) >= vertices {
                return Err(fault::invalid(format!(
                    "the move ({from}, {to}) leaves a graph whose vertices are below {vertices}"
                )));
            }
            arcs.push([from as u32, to as u32]);
        }
        if vertices.max(arcs.len()) >= MOST {
            return Err(fault::overflow("a graph must have fewer than 2^31 vertices and moves"));
        }
        Ok(Self(Arc::new(Adjacency::new(vertices, arcs.iter().copied())?)))
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.0.vertex_count()
    }

    pub(crate) fn arcs(&self) -> &Adjacency {
        &self.0
    }

    /// The vertices of a position that is within the graph.
    pub(crate) fn tokens(&self, position: &[i128]) -> Result<Vec<u32>, Error> {
        let vertex = |&number: &i128| {
            let vertex = u32::try_from(number).ok();
            vertex.filter(|&vertex| (vertex as usize) < self.vertex_count()).ok_or_else(|| {
                let vertices = self.vertex_count();
                fault::invalid(format!(
                    "there is no vertex {number}: all are from 0 and below {vertices}"
                ))
            })
        };
        position.iter().map(vertex).collect()
    }
}

/// All the tokens as one position, in ascending order, for the general solvers.
#[derive(Debug)]
pub(crate) struct Together(pub(crate) GameGraph);

impl Ruleset for Together {
    type Position = Vec<u32>;

    fn moves(&self, tokens: &Vec<u32>, visit: impl FnMut(&[Vec<u32>])) {
        crate::engine::all_moves(self, tokens, visit);
    }

    fn moves_until(
        &self,
        tokens: &Vec<u32>,
        mut visit: impl FnMut(&[Vec<u32>]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut after = [Vec::new()];
        for token in (0..tokens.len()).filter(|&at| at == 0 || tokens[at - 1] != tokens[at]) {
            for &head in self.0.arcs().of(tokens[token]) {
                after[0].clone_from(tokens);
                after[0][token] = head;
                after[0].sort();
                visit(&after)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn owned_bytes(&self, tokens: &Vec<u32>) -> usize {
        size_of_val(&tokens[..]) + ALLOCATION
    }
}
