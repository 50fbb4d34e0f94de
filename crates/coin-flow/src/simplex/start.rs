//! The first tree: any forest, made strongly feasible.
//!
//! Leaves are peeled off one by one, each passing its excess to its parent. Where an edge cannot
//! take that with room to spare towards the root, it takes what it can and leaves the tree, and the
//! node hangs from the root by an artificial edge.

use super::paths::Paths;
use super::pricing::{PricedEdge, Pricing};
use super::sifting::Sifting;
use super::tour::Tour;
use super::word::Word;
use super::{ARTIFICIAL, Above, Node, Scale, Simplex, Start};
use crate::graph::{Graph, State};

/// A node's excess, and the edges of the forest that are left to carry it away.
#[derive(Clone, Copy)]
struct Imbalance<F> {
    excess: F,
    degree: u32,
    /// The exclusive or of its edges, which is the edge itself once there is only one.
    edges: u32,
}

/// A rooted tree, with every node listed before its parent.
struct Tree<P, F> {
    order: Vec<u32>,
    parents: Vec<u32>,
    nodes: Vec<Node<F>>,
    /// Each node's price less its parent's.
    steps: Vec<P>,
}

impl<'a, P: Word, F: Word> Simplex<'a, P, F> {
    pub(super) fn new(graph: &'a dyn Graph, scale: Scale, mut start: Start) -> Self {
        let tree = Tree::<P, F>::peel(graph, P::narrow(scale.penalty()), &mut start);
        let labels = tree.preorder();
        let (parents, nodes, tour) = tree.relabelled(&labels);
        let Start { mut states, loose, guide, is_warm, mean_cycle } = start;
        for &(edge, flow) in &loose {
            states[edge as usize] = if flow < 0 { State::TreeBack } else { State::TreeAlong };
        }
        let sifting = guide.map(|guide| Sifting {
            reach: P::narrow(guide.reach.min(scale.penalty())),
            is_admitted: vec![false; states.len()],
        });
        let mut simplex = Self {
            graph,
            states,
            originals: Vec::new(),
            lanes: (sifting.is_some() || !is_warm).then(Vec::new),
            edges: Vec::new(),
            pricing: Pricing::new(0, is_warm),
            nodes,
            above: (0..labels.len() as u32)
                .map(|node| Above { edge: ARTIFICIAL, entry: 2 * node })
                .collect(),
            labels,
            tour,
            paths: Paths::new(parents),
            loose,
            sifting,
            work: 20 * scale.nodes,
            pivots: 0,
            patience: mean_cycle.map_or(i64::MAX, |mean| mean * (scale.nodes as i64 / 4 + 1000)),
            mean_cycle: mean_cycle.unwrap_or(0),
        };
        if simplex.sifting.is_some() {
            simplex.admit_near();
        } else {
            simplex.admit_all(is_warm);
        }
        simplex.pricing = Pricing::new(simplex.edges.len(), is_warm);
        simplex
    }
}

fn imbalances<F: Word>(graph: &dyn Graph, start: &Start) -> Vec<Imbalance<F>> {
    let fresh = |node| Imbalance { excess: F::narrow(graph.supply(node)), degree: 0, edges: 0 };
    let mut imbalances: Vec<_> = (0..graph.node_count()).map(fresh).collect();
    for (edge, &state) in
        start.states.iter().enumerate().filter(|&(_, &state)| state != State::Empty)
    {
        let span = graph.span(edge);
        let flow = F::narrow(state.flow(span));
        for (node, inflow) in [(span.from, -flow), (span.to, flow)] {
            let imbalance = &mut imbalances[node as usize];
            imbalance.excess += inflow;
            if state.is_in_tree() {
                imbalance.degree += 1;
                imbalance.edges ^= edge as u32;
            }
        }
    }
    for &(edge, flow) in &start.loose {
        let span = graph.span(edge as usize);
        imbalances[span.from as usize].excess -= F::narrow(flow);
        imbalances[span.to as usize].excess += F::narrow(flow);
    }
    imbalances
}

impl<P: Word, F: Word> Tree<P, F> {
    /// Peeling in the order that leaves appear roots each tree at its centre.
    fn peel(graph: &dyn Graph, penalty: P, start: &mut Start) -> Self {
        let root = graph.node_count();
        let mut imbalances = imbalances::<F>(graph, start);
        let states = &mut start.states;
        let unset = Node { up: F::ZERO, down: F::ZERO };
        let mut parents = vec![root as u32; root + 1];
        let (mut nodes, mut steps) = (vec![unset; root + 1], vec![P::ZERO; root + 1]);
        let mut order = Vec::with_capacity(root);
        order.extend((0..root as u32).filter(|&node| imbalances[node as usize].degree <= 1));

        for place in 0..root {
            let id = order[place];
            let (node, step) = (&mut nodes[id as usize], &mut steps[id as usize]);
            let Imbalance { mut excess, degree, edges: edge } = imbalances[id as usize];
            if degree == 1 {
                let span = graph.span(edge as usize);
                let turned = span.from != id;
                let way = span.turned(turned);
                let sent = excess.into().clamp(-way.back.room, way.along.room);
                let flow = if turned { -sent } else { sent };
                let parent = &mut imbalances[way.to as usize];
                parent.excess += F::narrow(sent);
                parent.degree -= 1;
                parent.edges ^= edge;
                order.extend((parent.degree == 1).then_some(way.to));
                excess -= F::narrow(sent);
                if excess == F::ZERO && sent < way.along.room {
                    states[edge as usize] = node.hang(id, span, F::narrow(flow));
                    let rise = PricedEdge::<P>::new(span, states[edge as usize]).most;
                    (parents[id as usize], *step) = (way.to, if turned { rise } else { -rise });
                    continue;
                }
                states[edge as usize] = State::at_rest(flow);
            }
            (node.up, node.down, *step) = match excess >= F::ZERO {
                true => (F::ENDLESS, excess, -penalty),
                false => (-excess, F::ENDLESS, penalty),
            };
            if let Some(guide) = &start.guide {
                *step += P::narrow(guide.prices[id as usize]);
            }
        }
        Self { order, parents, nodes, steps }
    }

    /// Each node's place in a preorder, which makes every subtree a range. Siblings keep the
    /// graph's order, in which neighbours are often close.
    fn preorder(&self) -> Vec<u32> {
        let (root, parent) = (self.order.len(), |node: u32| self.parents[node as usize] as usize);
        let mut sizes = vec![1; root + 1];
        self.order.iter().for_each(|&node| sizes[parent(node)] += sizes[node as usize]);
        // First each node's place after its parent's.
        let (mut labels, mut cursors) = (vec![0; root + 1], vec![1; root + 1]);
        cursors[root] = 0;
        for node in 0..root {
            let cursor = &mut cursors[parent(node as u32)];
            (labels[node], *cursor) = (*cursor, *cursor + sizes[node]);
        }
        self.order.iter().rev().for_each(|&node| labels[node as usize] += labels[parent(node)]);
        labels.pop();
        labels
    }

    /// The nodes and their tour, numbered by the preorder `labels`.
    fn relabelled(self, labels: &[u32]) -> (Vec<u32>, Vec<Node<F>>, Tour<P>) {
        let root = labels.len() as u32;
        let mut parents = permuted(self.parents, labels);
        parents.iter_mut().for_each(|node| *node = *labels.get(*node as usize).unwrap_or(&root));
        let (nodes, mut prices) = (permuted(self.nodes, labels), permuted(self.steps, labels));
        let mut tokens = Vec::with_capacity(3 * labels.len() + 1);
        tokens.push(root);
        let entry = |node: u32| root + 1 + 2 * node;
        for node in 0..root {
            let parent = parents[node as usize];
            prices[node as usize] = prices[node as usize].wrapping_add(prices[parent as usize]);
            tokens.extend([entry(node), node]);
            // Leave every subtree that the next node is not in.
            let (mut last, next_parent) = (node, parents[node as usize + 1]);
            while last != next_parent {
                tokens.push(entry(last) + 1);
                last = parents[last as usize];
            }
        }
        (parents, nodes, Tour::threaded(&tokens, &prices))
    }
}

/// Each value moved to the place that its label gives. The root's, which has none, stays last.
fn permuted<T: Copy>(values: Vec<T>, labels: &[u32]) -> Vec<T> {
    let mut moved = values.clone();
    labels.iter().zip(values).for_each(|(&label, value)| moved[label as usize] = value);
    moved
}
