//! The peer's form of a ring of ten seats: five bits for each, in one word.

const SEATS: usize = 10;
const BITS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PackedRing(u64);

impl PackedRing {
    pub(crate) fn new(holdings: [i64; SEATS]) -> Self {
        Self(holdings.iter().rev().fold(0, |word, &holding| word << BITS | holding as u64))
    }

    /// Each move with its cost, from what each seat pays to pass a coin onwards and back.
    pub(crate) fn priced(self, costs: &[[u64; 2]; SEATS]) -> impl Iterator<Item = (Self, u64)> {
        let coin_on = |seat: usize| 1 << (seat % SEATS * BITS);
        let (mut moves, mut count) = ([(self, 0); 2 * SEATS], 0);
        for (seat, &[onwards, back]) in costs.iter().enumerate() {
            let lifted = self.0.wrapping_sub(coin_on(seat));
            moves[count] = (Self(lifted.wrapping_add(coin_on(seat + 1))), onwards);
            moves[count + 1] = (Self(lifted.wrapping_add(coin_on(seat + SEATS - 1))), back);
            count += 2 * usize::from(self.0 >> (seat * BITS) & 31 != 0);
        }
        moves.into_iter().take(count)
    }

    pub(crate) fn successors(self) -> impl Iterator<Item = Self> {
        let coin_on = |seat: usize| 1 << (seat % SEATS * BITS);
        let (mut moves, mut count) = ([self; 2 * SEATS], 0);
        for seat in 0..SEATS {
            let lifted = self.0.wrapping_sub(coin_on(seat));
            moves[count] = Self(lifted.wrapping_add(coin_on(seat + 1)));
            moves[count + 1] = Self(lifted.wrapping_add(coin_on(seat + SEATS - 1)));
            count += 2 * usize::from(self.0 >> (seat * BITS) & 31 != 0);
        }
        moves.into_iter().take(count)
    }
}
