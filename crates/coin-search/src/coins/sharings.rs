//! Every way to share some coins so that each seat is within its range.

/// How many there are with no ranges, or `None` from about 2^64.
pub(super) fn ways(seats: usize, coins: u64) -> Option<u64> {
    (1..seats as u128).try_fold(1, |ways: u64, bar| {
        u64::try_from(u128::from(ways).checked_mul(u128::from(coins) + bar)? / bar).ok()
    })
}

/// Lists them in dictionary order, in O(n) each.
pub(super) struct Sharings {
    ranges: Vec<(u64, u64)>,
    holdings: Vec<u64>,
    /// The coins to share, until the first sharing has been made.
    unshared: Option<u64>,
    is_finished: bool,
}

impl Sharings {
    pub(super) fn new(ranges: Vec<(u64, u64)>, coins: u64) -> Self {
        let holdings = ranges.iter().map(|&(low, _)| low).collect();
        Self { ranges, holdings, unshared: Some(coins), is_finished: false }
    }

    pub(super) fn advance(&mut self) -> Option<&[u64]> {
        self.is_finished = self.is_finished || self.spare_coins().is_none_or(|c| !self.pour(c));
        (!self.is_finished).then_some(&self.holdings)
    }

    /// Gives a coin to the last seat that can take one from the seats after it, and returns what
    /// else those seats held above their lowest.
    fn spare_coins(&mut self) -> Option<u64> {
        if let Some(coins) = self.unshared.take() {
            return coins.checked_sub(self.holdings.iter().sum());
        }
        let mut spare = 0;
        for (holding, &(low, high)) in self.holdings.iter_mut().zip(&self.ranges).rev() {
            if spare > 0 && *holding < high {
                *holding += 1;
                return Some(spare - 1);
            }
            spare += std::mem::replace(holding, low) - low;
        }
        None
    }

    /// Fills the seats from the last, and says whether there was room.
    fn pour(&mut self, mut coins: u64) -> bool {
        for (holding, &(_, high)) in self.holdings.iter_mut().zip(&self.ranges).rev() {
            if coins == 0 {
                break;
            }
            let poured = coins.min(high - *holding);
            *holding += poured;
            coins -= poured;
        }
        coins == 0
    }
}
