//! The fewest transfers on the complete shape, where seats may round their targets down or up.
//!
//! Put the seats in an order, and let each round as it joins. Whenever the surpluses so far add up
//! to 0, a group is complete. That sum depends only on which seats have joined and on how many of
//! them rounded up, so those two are the state of a dynamic programme: O(2^n · n²) time for n seats.
//! Seats with the same surplus and the same choice are counted, not told apart.

use std::collections::BTreeMap;

use coin_core::internal::{count, match_in_order};
use coin_core::{Budget, Error, ErrorKind, Instance, Objective, Plan, Progress};

use crate::objectives::Argued;

/// A score counts groups in this unit, less one for each seat that rounds away from its holding.
/// Each of those moves half a coin more, so the best score has the fewest transfers, then cost.
const GROUP: i64 = 1 << 32;
const UNREACHED: i64 = i64::MIN / 2;
const SETS_PER_CHECK: usize = 1 << 10;

/// Seats that are alike.
struct Kind {
    /// The holding less the lower target.
    surplus: i64,
    may_round_up: bool,
    seats: Vec<usize>,
    /// A set of seats is numbered by its count of each kind, and this is the kind's place value.
    place: usize,
}

impl Kind {
    fn count_in(&self, set: usize) -> usize {
        set / self.place % (self.seats.len() + 1)
    }

    /// Each way to round, as 0 for down and 1 for up, with its change to the score.
    fn roundings(&self) -> impl Iterator<Item = (usize, i64)> {
        let nearer = usize::from(self.may_round_up && self.surplus > 0);
        (0..=usize::from(self.may_round_up)).map(move |up| (up, -i64::from(up != nearer)))
    }
}

/// The best score of each set of seats, for each number of them that round up.
struct Scores {
    kinds: Vec<Kind>,
    /// One more than the number of seats that round up in the end.
    width: usize,
    scores: Vec<i64>,
}

pub(in crate::objectives) fn settle_near<'a>(
    instance: &'a Instance<'a>,
    budget: &Budget,
) -> Argued<'a> {
    let seats = instance.seat_count();
    let room = |seat| Some(i128::from(instance.highest(seat)?) - i128::from(instance.lowest(seat)));
    if let Some(seat) = (0..seats).find(|&seat| !matches!(room(seat), Some(0 | 1))) {
        return Err(Objective::Transfers.refusal(format_args!(
            "lets a seat round its target down or up, but seat {} has a wider choice",
            instance.seat_name(seat)
        )));
    }
    // This fails, with the reason, if no rounding fits the total.
    crate::direct(instance)?;

    // Where most seats round up, the mirror image has the smaller table.
    let surplus = |seat| i128::from(instance.holdings()[seat]) - i128::from(instance.lowest(seat));
    let (rounded_up, choosers): (i128, i128) =
        ((0..seats).map(surplus).sum(), (0..seats).filter_map(room).sum());
    let is_mirrored = 2 * rounded_up > choosers;
    let mut alike = BTreeMap::<_, Vec<usize>>::new();
    for seat in (0..seats).rev() {
        let room = room(seat).unwrap_or(0);
        let surplus = if is_mirrored { room - surplus(seat) } else { surplus(seat) };
        let surplus = i64::try_from(surplus).map_err(|_| crate::errors::cost_overflow())?;
        alike.entry((surplus, room == 1)).or_default().push(seat);
    }
    let width = rounded_up.min(choosers - rounded_up) as usize + 1;
    let (order, groups) = Scores::fill(alike, width, budget)?.best_order();

    let side = |gives: bool| {
        let is_on_side = move |&&(_, surplus): &&(usize, i128)| {
            surplus != 0 && (surplus > 0) == (gives != is_mirrored)
        };
        order
            .iter()
            .filter(is_on_side)
            .map(|&(seat, surplus)| (seat, surplus.unsigned_abs() as u64))
    };
    let transfers = match_in_order(side(true), side(false)).collect();
    let reason = format!(
        "Transfers join the {seats} seats into groups that each settle among themselves, and a group \
         of k seats needs k - 1 of them. A seat that takes no part is a group of one. Over every \
         way to round the targets, these seats make at most {}. So no plan has fewer than \
         {seats} - {groups} = {}.",
        count(groups, "group"),
        seats - groups,
    );
    Ok((Plan::from_pairs(instance, transfers, vec![0; seats])?, reason))
}

impl Scores {
    fn fill(
        alike: BTreeMap<(i64, bool), Vec<usize>>,
        width: usize,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (mut kinds, mut sets) = (Vec::new(), 1_usize);
        for ((surplus, may_round_up), seats) in alike {
            let place = sets;
            sets = sets.saturating_mul(seats.len() + 1);
            kinds.push(Kind { surplus, may_round_up, seats, place });
        }
        let (cells, mut scores) = (sets.saturating_mul(width), Vec::new());
        let bytes = cells.saturating_mul(size_of::<i64>()) as u64;
        let with_advice = |error: Error| {
            error.reworded(|cause| {
                format!(
                    "{cause}; choosing how {} different surpluses round is too much work, which \
                     whole targets would spare",
                    kinds.len()
                )
            })
        };
        budget.check_memory(bytes, Progress::new("sets of seats", 0)).map_err(with_advice)?;
        scores.try_reserve_exact(cells).map_err(|_| {
            with_advice(Error::new(ErrorKind::MemoryLimit, "the system has too little memory"))
        })?;
        scores.resize(width, UNREACHED);
        scores[0] = 0;
        for set in 1..sets {
            if set % SETS_PER_CHECK.div_ceil(width.div_ceil(16)) == 0 {
                let progress = Progress::new("sets of seats", set as u64).with_total(sets as u64);
                budget.check(progress).map_err(with_advice)?;
            }
            scores.resize((set + 1) * width, UNREACHED);
            let (smaller, row) = scores.split_at_mut(set * width);
            for kind in kinds.iter().filter(|kind| kind.count_in(set) > 0) {
                let before = &smaller[(set - kind.place) * width..][..width];
                for (up, change) in kind.roundings() {
                    let steps = row[up..].iter_mut().zip(before);
                    steps.for_each(|(score, before)| *score = (before + change).max(*score));
                }
            }
            if let Some(score) = balancing(&kinds, set).and_then(|ups| row.get_mut(ups)) {
                *score += GROUP;
            }
        }
        Ok(Self { kinds, width, scores })
    }

    /// Each seat with its surplus over its rounded target, group by group; and the number of groups.
    fn best_order(self) -> (Vec<(usize, i128)>, usize) {
        let Self { kinds, width, scores } = self;
        let (mut set, mut ups) = (scores.len() / width - 1, width - 1);
        let (mut order, mut groups) = (Vec::new(), 0);
        loop {
            let steps = kinds.iter().filter(|kind| kind.count_in(set) > 0).flat_map(|kind| {
                kind.roundings().filter(|&(up, _)| up <= ups).map(move |step| (kind, step))
            });
            let best = steps.max_by_key(|(kind, (up, change))| {
                scores[(set - kind.place) * width + ups - up] + change
            });
            let Some((kind, (up, _))) = best else { return (order, groups) };
            groups += usize::from(balancing(&kinds, set) == Some(ups));
            order.push((kind.seats[kind.count_in(set) - 1], i128::from(kind.surplus) - up as i128));
            (set, ups) = (set - kind.place, ups - up);
        }
    }
}

/// How many seats of `set` would have to round up for its surpluses to add up to 0.
fn balancing(kinds: &[Kind], set: usize) -> Option<usize> {
    let surpluses = kinds.iter().map(|kind| i128::from(kind.surplus) * kind.count_in(set) as i128);
    surpluses.sum::<i128>().try_into().ok()
}
