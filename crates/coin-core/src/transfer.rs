//! Coins sent over one link.

use std::num::NonZeroU64;

/// Some coins sent from one seat to a neighbour.
///
/// It names its link, which keeps parallel links and the two links of a two-seat ring apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transfer {
    from: usize,
    to: usize,
    amount: u64,
    link: Option<usize>,
    round: Option<NonZeroU64>,
}

impl Transfer {
    /// A transfer over the cheapest link between the two seats that has room for it.
    #[inline]
    pub fn new(from: usize, to: usize, amount: u64) -> Self {
        Self { from, to, amount, link: None, round: None }
    }

    /// Names the link to use.
    #[inline]
    #[must_use]
    pub fn with_link(self, link: usize) -> Self {
        Self { link: Some(link), ..self }
    }

    /// The same between two other seats.
    #[inline]
    #[must_use]
    pub fn with_ends(self, from: usize, to: usize) -> Self {
        Self { from, to, ..self }
    }

    /// Puts it in a round, counted from 1; 0 stands for none.
    #[inline]
    #[must_use]
    pub fn with_round(self, round: u64) -> Self {
        Self { round: NonZeroU64::new(round), ..self }
    }

    /// The sender.
    #[inline]
    pub fn from(&self) -> usize {
        self.from
    }

    /// The receiver.
    #[inline]
    pub fn to(&self) -> usize {
        self.to
    }

    /// How many coins are sent.
    #[inline]
    pub fn amount(&self) -> u64 {
        self.amount
    }

    /// The link. A [`Plan`](crate::Plan) always names it, unless the shape numbers no links.
    #[inline]
    pub fn link(&self) -> Option<usize> {
        self.link
    }

    /// The round, counted from 1, in a plan that [has rounds](crate::Objective::has_rounds).
    #[inline]
    pub fn round(&self) -> Option<u64> {
        self.round.map(NonZeroU64::get)
    }

    #[inline]
    pub(crate) fn with_amount(self, amount: u64) -> Self {
        Self { amount, ..self }
    }
}
