//! What a plan does to each seat.

use super::Plan;

/// One seat's part in a [`Plan`]. The default is that of a seat which holds and moves nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Balance {
    before: i64,
    after: i64,
    sent: u128,
    short: u64,
    over: u64,
}

impl Balance {
    /// What it holds at the start.
    pub fn before(&self) -> i64 {
        self.before
    }

    /// What it holds at the end.
    pub fn after(&self) -> i64 {
        self.after
    }

    /// The coins that leave it, with those that it passes on.
    pub fn sent(&self) -> u128 {
        self.sent
    }

    /// The coins that reach it, with those that it passes on.
    pub fn received(&self) -> u128 {
        self.sent.wrapping_add_signed(i128::from(self.after) - i128::from(self.before))
    }

    /// How far it ends below its lowest holding.
    pub fn short(&self) -> u64 {
        self.short
    }

    /// How far it ends above its highest holding.
    pub fn over(&self) -> u64 {
        self.over
    }
}

impl Plan<'_> {
    /// Each seat's part, in order. Takes O(n + m) time and 16 bytes a seat.
    pub fn balances(&self) -> impl Iterator<Item = Balance> + '_ {
        let instance = self.instance;
        let mut sent = vec![0; instance.seat_count()];
        self.net_transfers().for_each(|step| sent[step.from()] += u128::from(step.amount()));
        self.final_holdings().zip(sent).enumerate().map(move |(seat, (after, sent))| {
            let [short, over] = instance.short_and_over(seat, after);
            Balance { before: instance.holdings()[seat], after, sent, short, over }
        })
    }

    /// The coins that end at another seat than they started at. O(n + m).
    pub fn moved(&self) -> u128 {
        if !self.instance.allows_relays() {
            return self.net_transfers().map(|transfer| u128::from(transfer.amount())).sum();
        }
        let seats = self.final_holdings().zip(self.instance.holdings());
        seats.map(|(after, &before)| u128::from(after.max(before).abs_diff(before))).sum()
    }

    /// A lower bound on the number of [`transfers`](Self::transfers), found in O(n + m) without
    /// making them. It is exact unless capacities split them.
    #[doc(hidden)]
    pub fn transfer_count_bound(&self) -> u128 {
        let instance = self.instance;
        let lots = self.net_transfers().map(|transfer| {
            let to = transfer.to();
            let emptiest = instance.floor(to).min(instance.holdings()[to]);
            let room = instance.capacity(to).map_or(u64::MAX, |most| most.abs_diff(emptiest));
            u128::from(transfer.amount().div_ceil(room.max(1)))
        });
        lots.sum()
    }
}
