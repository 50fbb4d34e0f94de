//! One pivot: find the cycle, send flow round it, and swap the blocking edge for the new one.

use super::word::Word;
use super::{Above, Node, Simplex, narrow_room};
use crate::graph::{ResidualArc, Span, State};

/// The edge that stops the flow round a cycle.
#[derive(Clone, Copy)]
enum Block {
    Entering,
    Falling(usize),
    Rising(usize),
}

impl<P: Word, F: Word> Simplex<'_, P, F> {
    /// Brings `edge` into the tree, or returns its cycle if nothing blocks that.
    pub(super) fn pivot(&mut self, edge: usize) -> Option<Vec<ResidualArc>> {
        let (priced, lanes) = (self.edges[edge], self.lanes(edge));
        let rise = priced.rise(&self.tour);
        let forward = rise > priced.most;
        let [tail, head] =
            if forward { [priced.from, priced.to] } else { [priced.to, priced.from] };
        self.paths.trace(tail, head);

        let span = lanes.span(priced);
        let way = span.turned(!forward);
        let flow = self.take_flow(edge, span);
        let onward = if forward { flow } else { -flow };
        let room = match onward < F::ZERO {
            true => -onward,
            false => narrow_room::<F>(way.along.room) - onward,
        };
        let (amount, block) = self.bottleneck(room);
        if amount >= F::FLOW_BOUND {
            return Some(self.cycle(edge, !forward));
        }
        if amount > F::ZERO {
            self.send(amount);
        }
        let flow = flow + if forward { amount } else { -amount };
        let (top, parent, leaving) = match block {
            Block::Entering => {
                self.set_state(edge, span, State::at_rest(flow.into()));
                return None;
            }
            Block::Falling(index) => (way.from, way.to, self.paths.falling[index]),
            Block::Rising(index) => (way.to, way.from, self.paths.rising[index]),
        };

        // The old edge is rarely in the cache, so it is read early and used last.
        let (Above { edge: old, entry }, rooms) =
            (self.above[leaving as usize], self.nodes[leaving as usize]);
        let old_edge =
            self.edges.get(old as usize).map(|&priced| (priced, self.lanes(old as usize)));
        self.reverse_stem(block);
        self.paths.parents[top as usize] = parent;
        self.above[top as usize] = Above { edge: edge as u32, entry };
        let state = self.nodes[top as usize].hang(top, span, flow);
        self.set_state(edge, span, state);

        let gap = rise - self.edges[edge].most;
        let tokens = [entry, entry ^ 1].map(|entry| self.root() + 1 + entry);
        self.tour.regraft(tokens, top, parent, if top == span.from { gap } else { -gap });
        if let Some((priced, lanes)) = old_edge {
            let state = State::at_rest(rooms.flow(priced.from == leaving, lanes.state).into());
            self.set_state(old as usize, lanes.span(priced), state);
        }
        None
    }

    /// The flow of an edge outside the tree. If it was loose, it no longer is.
    #[inline(always)]
    fn take_flow(&mut self, edge: usize, span: Span) -> F {
        let state = self.state(edge);
        let loose = state.is_in_tree().then(|| self.loose_place(self.originals[edge])).flatten();
        F::narrow(loose.map_or(state.flow(span), |place| std::mem::take(&mut self.loose[place].1)))
    }

    /// Of several blocking edges the last one on the way round from the common ancestor leaves,
    /// which keeps the tree strongly feasible.
    fn bottleneck(&self, room: F) -> (F, Block) {
        let (mut amount, mut block) = (room, Block::Entering);
        for (index, &node) in self.paths.falling.iter().enumerate() {
            let down = self.nodes[node as usize].down;
            if down < amount {
                (amount, block) = (down, Block::Falling(index));
                // No edge is ever full on the way up.
                if down == F::ZERO {
                    return (amount, block);
                }
            }
        }
        for (index, &node) in self.paths.rising.iter().enumerate() {
            let up = self.nodes[node as usize].up;
            if up <= amount {
                (amount, block) = (up, Block::Rising(index));
            }
        }
        (amount, block)
    }

    fn send(&mut self, amount: F) {
        for (path, upward) in [(&self.paths.falling, -amount), (&self.paths.rising, amount)] {
            for &node in path {
                let node = &mut self.nodes[node as usize];
                node.up -= upward;
                node.down += upward;
            }
        }
    }

    /// Turns over the edges between the new edge and the blocking one.
    fn reverse_stem(&mut self, block: Block) {
        let stem = match block {
            Block::Entering => return,
            Block::Falling(index) => &self.paths.falling[..=index],
            Block::Rising(index) => &self.paths.rising[..=index],
        };
        for &[child, parent] in stem.array_windows().rev() {
            let Node { up, down, .. } = self.nodes[child as usize];
            self.nodes[parent as usize] = Node { up: down, down: up };
            self.paths.parents[parent as usize] = child;
            let Above { edge, entry } = self.above[child as usize];
            self.above[parent as usize] = Above { edge, entry: entry ^ 1 };
        }
    }

    /// The cycle that was last traced, which `edge` closes.
    fn cycle(&self, edge: usize, back: bool) -> Vec<ResidualArc> {
        let way = |edge: usize, back: bool| ResidualArc::new(self.originals[edge] as usize, back);
        let above = |node: u32, upward: bool| {
            let edge = self.edge_above(node) as usize;
            way(edge, (self.edges[edge].from == node) != upward)
        };
        let rising = self.paths.rising.iter().map(|&node| above(node, true));
        let falling = self.paths.falling.iter().rev().map(|&node| above(node, false));
        rising.chain(falling).chain([way(edge, back)]).collect()
    }
}

impl<F: Word> Node<F> {
    /// The flow on the edge above this node, which starts at this node if `leads_up`.
    #[inline(always)]
    pub(super) fn flow(self, leads_up: bool, state: State) -> F {
        let (along, back) = if leads_up { (self.up, self.down) } else { (self.down, self.up) };
        if state == State::TreeAlong { back } else { -along }
    }

    /// Takes `span` with `flow` as the edge above this node, whose number is `node`. An empty edge
    /// uses the lane that leads up.
    #[inline(always)]
    pub(super) fn hang(&mut self, node: u32, span: Span, flow: F) -> State {
        let turned = span.from != node;
        let (way, upward) = (span.turned(turned), if turned { -flow } else { flow });
        (self.up, self.down) = match upward >= F::ZERO {
            true => (narrow_room::<F>(way.along.room) - upward, upward),
            false => (-upward, narrow_room::<F>(way.back.room) + upward),
        };
        if (upward >= F::ZERO) == turned { State::TreeBack } else { State::TreeAlong }
    }
}
