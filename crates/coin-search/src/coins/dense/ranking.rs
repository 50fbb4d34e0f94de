//! Numbering the ways to share coins among seats, in dictionary order.
//!
//! There are W(s, c) = C(c + s − 1, s − 1) ways to share c coins among s seats, and W(s, c − h)
//! of them give the first seat h or more. So W(s, c) − W(s, c − h) come before any that gives it h.

/// W, tabulated.
pub(super) struct Ranking {
    /// Indexed by seats, then coins.
    ways: Vec<Vec<usize>>,
}

impl Ranking {
    pub(super) fn new(seats: usize, coins: usize) -> Self {
        let no_seats = (0..=coins).map(|coins| usize::from(coins == 0)).collect();
        let mut ways: Vec<Vec<usize>> = vec![no_seats];
        for fewer in 0..seats {
            let running_sums = ways[fewer].iter().scan(0, |sum, ways| {
                *sum += ways;
                Some(*sum)
            });
            ways.push(running_sums.collect());
        }
        Self { ways }
    }

    pub(super) fn ways(&self, seats: usize, coins: usize) -> usize {
        self.ways[seats][coins]
    }

    /// The rank of the sharing that gives `leading` to the first seats and the rest of `coins` to
    /// one more.
    pub(super) fn rank(&self, leading: &[u64], mut coins: usize) -> usize {
        let mut rank = 0;
        for (seat, &holding) in leading.iter().enumerate() {
            let ways = &self.ways[leading.len() + 1 - seat];
            rank += ways[coins] - ways[coins - holding as usize];
            coins -= holding as usize;
        }
        rank
    }

    /// The inverse of [`rank`](Self::rank). Returns the coins left for the last seat.
    pub(super) fn unrank(&self, mut rank: usize, mut coins: usize, leading: &mut [u64]) -> usize {
        let seats = leading.len() + 1;
        for (seat, holding) in leading.iter_mut().enumerate() {
            let ways = &self.ways[seats - seat];
            let from_the_end = ways[coins] - rank;
            let rest = ways.partition_point(|&ways| ways < from_the_end);
            *holding = (coins - rest) as u64;
            rank = ways[rest] - from_the_end;
            coins = rest;
        }
        coins
    }
}
