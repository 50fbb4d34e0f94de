//! The few partners of each node that the simplex looks at between searches of all pairs.

use std::hint::select_unpredictable;

use coin_core::Error;

use super::basis::Basis;
use super::prices::{Prices, WIDTH};
use crate::simplex::{Meter, Word};

/// One node's partners on the other side. An empty place costs [`Word::ENDLESS`].
#[derive(Clone, Copy)]
pub(super) struct Shortlist<W> {
    pub(super) partners: [u32; WIDTH],
    pub(super) costs: [W; WIDTH],
}

impl<W: Word> Shortlist<W> {
    pub(super) const EMPTY: Self = Self { partners: [0; WIDTH], costs: [W::ENDLESS; WIDTH] };

    /// The most that `worth` less cost comes to, and that partner.
    #[inline(always)]
    fn best(&self, worth: impl Fn(u32) -> W) -> (W, u32) {
        let at =
            |place: usize| (worth(self.partners[place]) - self.costs[place], self.partners[place]);
        (1..WIDTH)
            .map(at)
            .fold(at(0), |best, next| select_unpredictable(next.0 > best.0, next, best))
    }
}

/// A pivot that might be made: on a pair, or on a node's edge to the root if both ends are the same.
#[derive(Clone, Copy)]
struct Candidate<W> {
    gain: W,
    ends: [u32; 2],
}

impl<W: Word> Candidate<W> {
    #[inline(always)]
    fn best_at(basis: &Basis<'_, W, impl Prices<W>>, lists: &[Shortlist<W>], node: u32) -> Self {
        let own = Self { gain: basis.discontent(node), ends: [node; 2] };
        let Some(list) = lists.get(node as usize) else { return own };
        let price = |node: u32| basis.prices.get(node);
        let pair = if (node as usize) < basis.rows() {
            let (worth, column) = list.best(price);
            Self { gain: worth - price(node), ends: [node, column] }
        } else {
            let (worth, row) = list.best(|row| -price(row));
            Self { gain: worth + price(node), ends: [row, node] }
        };
        own.or(pair)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        select_unpredictable(other.gain > self.gain, other, self)
    }

    /// Pivots if that gains, and tells whether it did.
    #[inline(always)]
    fn take(
        self,
        basis: &mut Basis<'_, W, impl Prices<W>>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Error> {
        match self.ends {
            _ if self.gain <= W::ZERO => return Ok(false),
            [node, same] if node == same => basis.enter_node(node),
            [row, column] => basis.enter_pair(row, column, self.gain),
        }
        meter.count_pivot().map(|()| true)
    }
}

/// Makes up to `most` pivots at `node`, and returns how many.
#[inline]
pub(super) fn pivot_at<W: Word>(
    basis: &mut Basis<'_, W, impl Prices<W>>,
    lists: &[Shortlist<W>],
    node: u32,
    most: usize,
    meter: &mut Meter<'_>,
) -> Result<usize, Error> {
    let mut pivots = 0;
    while pivots < most && Candidate::best_at(basis, lists, node).take(basis, meter)? {
        pivots += 1;
    }
    Ok(pivots)
}

/// Makes the best pivot in each `block` of nodes, again and again, until a sweep of all nodes makes
/// no more than `few`. The last nodes may lack a list.
pub(super) fn sweep<W: Word>(
    basis: &mut Basis<'_, W, impl Prices<W>>,
    lists: &[Shortlist<W>],
    block: usize,
    few: usize,
    meter: &mut Meter<'_>,
) -> Result<(), Error> {
    loop {
        let mut pivots = 0;
        for start in (0..basis.root()).step_by(block) {
            let nodes = start..basis.root().min(start + block as u32);
            let none = Candidate { gain: W::ZERO, ends: [0; 2] };
            let best =
                nodes.fold(none, |best, node| best.or(Candidate::best_at(basis, lists, node)));
            pivots += usize::from(best.take(basis, meter)?);
        }
        meter.check()?;
        if pivots <= few {
            return Ok(());
        }
    }
}
