//! Where a run starts: from a forest, or from a flow and prices that are nearly optimal.
//!
//! In such a flow, the edges that are neither empty nor full make the forest. Those that would close
//! a cycle are loose: they keep their flow outside the tree until a pivot takes them. Each tree
//! hangs from the root at its own price, by an artificial edge that can never carry anything.

use super::word::Word;
use crate::graph::{Graph, Partition, State};

pub(crate) struct Start {
    /// The tree edges need not span, nor be able to carry the flow. A loose edge is `Empty`.
    pub(super) states: Vec<State>,
    /// The loose edges in order, with their flows.
    pub(super) loose: Vec<(u32, i128)>,
    pub(super) guide: Option<Guide>,
    /// Whether the start is right but for local faults.
    pub(super) is_warm: bool,
    /// The run gives up if its cycles have more nodes than this on average.
    pub(super) mean_cycle: Option<i64>,
}

/// What is known of the optimal prices.
pub(super) struct Guide {
    /// The greatest is 0.
    pub(super) prices: Vec<i128>,
    /// An edge that is further than this from being worth a pivot will probably never be.
    pub(super) reach: i128,
}

impl Start {
    pub(crate) fn forest(states: Vec<State>) -> Self {
        Self { states, loose: Vec::new(), guide: None, is_warm: false, mean_cycle: None }
    }

    /// A forest that has the long hauls about right.
    pub(crate) fn warm(states: Vec<State>) -> Self {
        let is_warm = states.iter().any(|state| state.is_in_tree());
        Self { is_warm, ..Self::forest(states) }
    }

    pub(crate) fn while_cycles_are_short(self, mean_cycle: u64) -> Self {
        Self { mean_cycle: Some(mean_cycle as i64), ..self }
    }

    /// `flows` must meet every supply and bound. `prices` may be anything.
    pub(crate) fn near<F: Word>(
        graph: &dyn Graph,
        flows: &[F],
        mut prices: Vec<i128>,
        reach: i128,
    ) -> Self {
        let mut states = vec![State::Empty; flows.len()];
        let mut inner = Vec::new();
        for (edge, &flow) in (0_u32..).zip(flows).filter(|&(_, &flow)| flow != F::ZERO) {
            let (span, flow) = (graph.span(edge as usize).turned(flow < F::ZERO), flow.into());
            if flow.abs() == span.along.room {
                states[edge as usize] = State::at_rest(flow);
            } else {
                let rise = prices[span.to as usize] - prices[span.from as usize];
                let error = u64::try_from(rise.abs_diff(span.along.cost.into()));
                inner.push((error.unwrap_or(u64::MAX), edge, [span.from, span.to]));
            }
        }
        // Kruskal's method: the edges that best agree with the prices come first.
        inner.sort_unstable_by_key(|&(error, edge, _)| (error, edge));
        let (mut parts, mut loose) = (Partition::new(graph.node_count()), Vec::new());
        for (_, edge, [from, to]) in inner {
            match parts.join(from, to) {
                true => states[edge as usize] = State::TreeAlong,
                false => loose.push((edge, flows[edge as usize].into())),
            }
        }
        loose.sort_unstable();
        let greatest = prices.iter().copied().max().unwrap_or(0);
        prices.iter_mut().for_each(|price| *price -= greatest);
        Self {
            states,
            loose,
            guide: Some(Guide { prices, reach }),
            is_warm: true,
            mean_cycle: None,
        }
    }
}
