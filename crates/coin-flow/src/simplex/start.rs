//! The first tree: any forest, made strongly feasible.
//!
//! Leaves are peeled off one by one, each passing its excess to its parent. Where an edge cannot
//! take that with room to spare towards the root, it takes what it can and leaves the tree, and the
//! node hangs from the root by an artificial edge.

use super::paths::Paths;
use super::pricing::{PricedEdge, Pricing};
use super::tour::Tour;
use super::word::Word;
use super::{ARTIFICIAL, Node, Scale, Simplex};
use crate::graph::{Graph, Incidence, Span, State};

/// A node's excess, and the edges of the forest that are left to carry it away.
#[derive(Clone, Copy)]
struct Imbalance<W> {
    excess: W,
    degree: u32,
    /// The exclusive or of its edges, which is the edge itself once there is only one.
    edges: u32,
}

/// A rooted tree, with every node listed before its parent.
struct Tree<W> {
    order: Vec<u32>,
    parents: Vec<u32>,
    nodes: Vec<Node<W>>,
    /// Each node's price less its parent's.
    steps: Vec<W>,
}

impl<'a, W: Word> Simplex<'a, W> {
    pub(super) fn new(graph: &'a dyn Graph, scale: Scale, mut states: Vec<State>) -> Self {
        let warm = states.iter().any(|state| state.is_in_tree());
        let tree = Tree::peel(graph, W::narrow(scale.penalty()), &mut states);
        let labels = tree.preorder();
        let (parents, nodes, tour) = tree.relabelled(&labels);
        let relabel = |span: Span| Span {
            from: labels[span.from as usize],
            to: labels[span.to as usize],
            ..span
        };
        let originals = match warm {
            true => Incidence::new(labels.len(), || graph.spans().map(relabel).map(home).zip(0..))
                .into_edges(),
            false => (0..states.len() as u32).collect(),
        };
        let mut tree_edges = vec![ARTIFICIAL; labels.len()];
        let mut edges = Vec::with_capacity(originals.len());
        for &original in &originals {
            let (span, state) = (relabel(graph.span(original as usize)), states[original as usize]);
            if state.is_in_tree() {
                // A child comes after its parent in preorder.
                tree_edges[span.from.max(span.to) as usize] = edges.len() as u32;
            }
            edges.push(PricedEdge::new(span, state));
        }
        let entries = (0..labels.len() as u32).map(|node| 2 * node).collect();
        let (pricing, paths) = (Pricing::new(edges.len(), warm), Paths::new(parents));
        Self {
            graph,
            states,
            labels,
            originals,
            edges,
            pricing,
            nodes,
            entries,
            tree_edges,
            tour,
            paths,
        }
    }
}

/// The node beside which an edge is listed, so that pricing sweeps the graph a region at a time.
/// A one-way edge goes with its tail, as its head may gather from everywhere.
fn home(span: Span) -> u32 {
    if span.back.is_open() { span.from.max(span.to) } else { span.from }
}

fn imbalances<W: Word>(graph: &dyn Graph, states: &[State]) -> Vec<Imbalance<W>> {
    let fresh = |node| Imbalance { excess: W::narrow(graph.supply(node)), degree: 0, edges: 0 };
    let mut imbalances: Vec<_> = (0..graph.node_count()).map(fresh).collect();
    for (edge, &state) in states.iter().enumerate().filter(|&(_, &state)| state != State::Empty) {
        let span = graph.span(edge);
        let flow = W::narrow(state.flow(span));
        for (node, inflow) in [(span.from, -flow), (span.to, flow)] {
            let imbalance = &mut imbalances[node as usize];
            imbalance.excess += inflow;
            if state.is_in_tree() {
                imbalance.degree += 1;
                imbalance.edges ^= edge as u32;
            }
        }
    }
    imbalances
}

impl<W: Word> Tree<W> {
    /// Peeling in the order that leaves appear roots each tree at its centre.
    fn peel(graph: &dyn Graph, penalty: W, states: &mut [State]) -> Self {
        let root = graph.node_count();
        let mut imbalances = imbalances::<W>(graph, states);
        let loose = Node { up: W::ZERO, down: W::ZERO };
        let mut parents = vec![root as u32; root + 1];
        let (mut nodes, mut steps) = (vec![loose; root + 1], vec![W::ZERO; root + 1]);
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
                parent.excess += W::narrow(sent);
                parent.degree -= 1;
                parent.edges ^= edge;
                order.extend((parent.degree == 1).then_some(way.to));
                excess -= W::narrow(sent);
                if excess == W::ZERO && sent < way.along.room {
                    states[edge as usize] = node.hang(id, span, W::narrow(flow));
                    let rise = PricedEdge::<W>::new(span, states[edge as usize]).most;
                    (parents[id as usize], *step) = (way.to, if turned { rise } else { -rise });
                    continue;
                }
                states[edge as usize] = State::at_rest(flow);
            }
            (node.up, node.down, *step) = match excess >= W::ZERO {
                true => (W::ENDLESS, excess, -penalty),
                false => (-excess, W::ENDLESS, penalty),
            };
        }
        Self { order, parents, nodes, steps }
    }

    /// Each node's place in a preorder, which makes every subtree a range.
    fn preorder(&self) -> Vec<u32> {
        let parent = |node: u32| self.parents[node as usize] as usize;
        // First the size of each subtree, then where its next child goes.
        let mut cursors = vec![1; self.nodes.len()];
        self.order.iter().for_each(|&node| cursors[parent(node)] += cursors[node as usize]);
        cursors[self.order.len()] = 0;
        let mut labels = vec![0; self.order.len()];
        for &node in self.order.iter().rev() {
            let label = cursors[parent(node)];
            cursors[parent(node)] += cursors[node as usize];
            (labels[node as usize], cursors[node as usize]) = (label, label + 1);
        }
        labels
    }

    /// The nodes and their tour, numbered by the preorder `labels`.
    fn relabelled(self, labels: &[u32]) -> (Vec<u32>, Vec<Node<W>>, Tour<W>) {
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
        (parents, nodes, Tour::new(&tokens, &prices))
    }
}

/// Each value moved to the place that its label gives. The root's, which has none, stays last.
fn permuted<T: Copy>(values: Vec<T>, labels: &[u32]) -> Vec<T> {
    let mut moved = values.clone();
    labels.iter().zip(values).for_each(|(&label, value)| moved[label as usize] = value);
    moved
}
