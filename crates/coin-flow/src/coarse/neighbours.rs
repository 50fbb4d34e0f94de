//! The two-way edges at each node, over which clusters grow.

use crate::graph::{Graph, Incidence, Span};

/// A node with more edges than this, such as a depot, stays alone: its neighbours are no region.
const MOST_EDGES: usize = 128;
/// Enough for a square or cubic lattice. Looking for corners takes the square of this.
const MOST_EDGES_IN_LATTICE: usize = 6;

/// An edge, and its span turned to leave the node that it was reached from.
pub(super) type Step = (u32, Span);

pub(super) struct Neighbours<'a> {
    graph: &'a dyn Graph,
    two_way: Incidence,
}

impl<'a> Neighbours<'a> {
    pub(super) fn new(graph: &'a dyn Graph) -> Self {
        let two_way = Incidence::new(graph.node_count(), || {
            let edges = (0..).zip(graph.spans()).filter(|(_, span)| span.is_two_way());
            edges.flat_map(|(edge, span)| [(span.from, edge), (span.to, edge)])
        });
        Self { graph, two_way }
    }

    fn degree(&self, node: u32) -> usize {
        self.two_way.at(node as usize).len()
    }

    pub(super) fn steps(&self, node: u32) -> impl Iterator<Item = Step> {
        let edges =
            if self.degree(node) <= MOST_EDGES { self.two_way.at(node as usize) } else { &[] };
        edges.iter().filter_map(move |&edge| {
            let span = self.graph.span(edge as usize);
            let way = span.turned(span.from != node);
            (self.degree(way.to) <= MOST_EDGES).then_some((edge, way))
        })
    }

    /// Every node, breadth first. All but the first of a component follow one of their neighbours.
    pub(super) fn breadth_first(&self) -> Vec<u32> {
        let nodes = self.graph.node_count();
        let (mut order, mut seen) = (Vec::with_capacity(nodes), vec![false; nodes]);
        let mut is_new = |node: &u32| !std::mem::replace(&mut seen[*node as usize], true);
        let mut firsts = 0..nodes as u32;
        for place in 0..nodes {
            if place == order.len() {
                order.extend(firsts.find(&mut is_new));
            }
            order.extend(self.steps(order[place]).map(|(_, way)| way.to).filter(&mut is_new));
        }
        order
    }

    /// The last steps to the nodes that `centre` reaches in two steps by two equally cheap routes.
    ///
    /// With these corners a cluster in a grid is a square, and the coarse graph is a grid again.
    /// Other shapes make some directions dearer than others, which misplaces the long hauls.
    pub(super) fn corners(&self, centre: u32) -> Vec<Step> {
        let sparse =
            |node| self.steps(node).filter(move |_| self.degree(node) <= MOST_EDGES_IN_LATTICE);
        let mut routes = Vec::new();
        for (_, first) in sparse(centre) {
            let onward = sparse(first.to).filter(|(_, second)| second.to != centre);
            routes.extend(onward.map(|(edge, second)| Route {
                end: second.to,
                cost: first.dearest() + second.dearest(),
                middle: first.to,
                last_step: (edge, second),
            }));
        }
        routes.sort_by_key(|route| (route.end, route.cost));
        let are_tied = |a: &Route, b: &Route| a.end == b.end && a.cost == b.cost;
        let tied = routes.array_windows().filter(|[a, b]| are_tied(a, b) && a.middle != b.middle);
        tied.map(|[route, _]| route.last_step).collect()
    }
}

/// Two steps away from a centre.
struct Route {
    end: u32,
    cost: u64,
    middle: u32,
    last_step: Step,
}
