//! Splitting seats, of which no two cancel, into the most groups that each add up to 0.
//!
//! The search starts from an upper bound, and lowers it until a split meets it. It takes groups in
//! the order of the catalogue, so the next is the smallest of those to come, and the last is
//! whatever is left. Only when that leaves room for groups beyond the catalogue does it grow.
//!
//! A seat whose smallest possible group has s members counts for at most 1/s of a group, and the sum
//! of these prunes the search.

use coin_core::{Budget, Error, ErrorKind, Progress};

use super::catalogue::{Catalogue, Group};
use super::kinds::{Fields, Kind, Set};

/// The first split looks for triples among this many kinds, in quadratic time.
const MOST_KINDS_FOR_TRIPLES: usize = 4096;
const WORK_PER_CHECK: usize = 1 << 16;
/// One whole group, in the fixed point of the bound.
const WHOLE: u64 = 1 << 32;

pub(super) struct Split<'a> {
    kinds: &'a [Kind],
    seats: usize,
    /// The best split found, as the kind of each member. Any seats left over are one more group.
    pub(super) groups: Vec<Vec<usize>>,
    /// No split has more groups.
    pub(super) most: usize,
    pub(super) has_searched: bool,
    tried: u64,
}

/// The seats that are left after taking some groups.
struct Rest {
    seats: Group,
    /// The groups that they contain, from the last one taken on, and the next of them to try.
    options: Vec<Group>,
    next: usize,
}

enum Outcome {
    Met,
    Impossible,
    NeedsLargerGroups,
}

impl<'a> Split<'a> {
    /// `kinds` are in the order of their surplus.
    pub(super) fn new(kinds: &'a [Kind]) -> Self {
        let seats: usize = kinds.iter().map(|kind| kind.seats).sum();
        let givers: usize =
            kinds.iter().filter(|kind| kind.surplus > 0).map(|kind| kind.seats).sum();
        let most = givers.min(seats - givers).min(seats / 3);
        Self { kinds, seats, groups: Vec::new(), most, has_searched: false, tried: 0 }
    }

    /// The number of groups in the best split found.
    pub(super) fn found(&self) -> usize {
        let grouped: usize = self.groups.iter().map(Vec::len).sum();
        self.groups.len() + usize::from(grouped < self.seats)
    }

    /// Goes on until the split is a best one. After an error, it and the bound still hold.
    pub(super) fn improve(&mut self, budget: &Budget) -> Result<(), Error> {
        if self.found() < self.most && self.kinds.len() <= MOST_KINDS_FOR_TRIPLES {
            self.take_triples(budget)?;
        }
        if self.found() == self.most {
            return Ok(());
        }
        self.has_searched = true;
        let Some(fields) = &Fields::new(self.kinds) else {
            let message = format!(
                "{} seats with {} different surpluses do not pair off, which is more than an \
                 exact search can take",
                self.seats,
                self.kinds.len(),
            );
            return Err(Error::new(ErrorKind::SizeLimit, message));
        };
        let mut catalogue = Catalogue::new(fields);
        while self.found() < self.most {
            match self.meet_bound(fields, &catalogue, budget)? {
                Outcome::Met => break,
                Outcome::Impossible => self.most -= 1,
                Outcome::NeedsLargerGroups => catalogue.extend(budget)?,
            }
            let bound =
                most_groups(fields, fields.everyone, &catalogue.groups, catalogue.largest + 1);
            self.most = self.most.min(bound);
        }
        Ok(())
    }

    fn take_triples(&mut self, budget: &Budget) -> Result<(), Error> {
        let kinds = self.kinds;
        let mut left: Vec<usize> = kinds.iter().map(|kind| kind.seats).collect();
        for first in 0..kinds.len() {
            budget.check(Progress::new("surpluses", first as u64))?;
            let sign = kinds[first].surplus.signum();
            for second in
                (first..kinds.len()).take_while(|&kind| kinds[kind].surplus.signum() == sign)
            {
                let sum = -i128::from(kinds[first].surplus) - i128::from(kinds[second].surplus);
                let Ok(third) = kinds.binary_search_by_key(&sum, |kind| kind.surplus.into()) else {
                    continue;
                };
                while left[first] > usize::from(first == second)
                    && left[second].min(left[third]) > 0
                {
                    [first, second, third].iter().for_each(|&kind| left[kind] -= 1);
                    self.groups.push(vec![first, second, third]);
                }
            }
        }
        Ok(())
    }

    /// Looks for a split into [`most`](Self::most) groups, depth first.
    fn meet_bound(
        &mut self,
        fields: &Fields<'_>,
        catalogue: &Catalogue<'_>,
        budget: &Budget,
    ) -> Result<Outcome, Error> {
        let unlisted = catalogue.largest + 1;
        let seats = Group { set: fields.everyone, size: self.seats };
        let mut path = vec![Rest { seats, options: catalogue.groups.clone(), next: 0 }];
        let (mut found, mut listed, mut work) =
            (self.found(), catalogue.groups.len(), WORK_PER_CHECK);
        loop {
            let depth = path.len();
            let Some(rest) = path.last_mut() else { return Ok(Outcome::Impossible) };
            if work >= WORK_PER_CHECK {
                let bytes = catalogue.bytes() + 2 * listed * size_of::<Group>();
                budget.check_memory(bytes as u64, catalogue.progress(self.tried))?;
                budget.check(catalogue.progress(self.tried))?;
                work = 0;
            }
            let needed = self.most + 1 - depth;
            let is_small = |group: &&Group| group.size <= rest.seats.size / needed;
            let Some(&group) = rest.options.get(rest.next).filter(is_small) else {
                if rest.seats.size / needed >= unlisted {
                    return Ok(Outcome::NeedsLargerGroups);
                }
                listed -= rest.options.len();
                path.pop();
                continue;
            };
            let seats =
                Group { set: rest.seats.set - group.set, size: rest.seats.size - group.size };
            // Of the groups still to come, all but the largest have at most this many seats.
            let largest = (seats.size - needed.saturating_sub(3) * group.size) / 2;
            let later = rest.options[rest.next..].iter().take_while(|other| other.size <= largest);
            let later = later.inspect(|_| work += 1);
            let options: Vec<Group> =
                later.filter(|other| fields.contains(seats.set, other.set)).copied().collect();
            (rest.next, work, self.tried) = (rest.next + 1, work + 16, self.tried + 1);

            let smallest_other = unlisted.min(largest + 1).max(group.size);
            let can_meet = most_groups(fields, seats.set, &options, smallest_other) >= needed - 1;
            let is_end = needed == 2 || !can_meet || options.is_empty();
            if is_end && depth >= found {
                let taken = path.iter().map(|rest| rest.options[rest.next - 1].set);
                (self.groups, found) = (taken.map(|set| fields.members(set)).collect(), depth + 1);
            }
            if needed == 2 {
                return Ok(Outcome::Met);
            }
            if can_meet {
                listed += options.len();
                path.push(Rest { seats, options, next: 0 });
            }
        }
    }
}

/// An upper bound on the groups that `seats` make, where any not among `options` has at least
/// `smallest_other` members. A seat in a group of k is a kth of a group.
fn most_groups(fields: &Fields<'_>, seats: Set, options: &[Group], smallest_other: usize) -> usize {
    let (mut open, mut total) = (fields.present(seats), 0);
    let others = Group { set: seats, size: smallest_other };
    for group in options.iter().chain([&others]) {
        let mut first_seen = fields.present(group.set) & open;
        open ^= first_seen;
        while let Some(kind) = fields.last_kind(first_seen) {
            total += fields.count(seats, kind) as u64 * WHOLE.div_ceil(group.size as u64);
            first_seen &= fields.one(kind) - 1;
        }
        if open == 0 {
            break;
        }
    }
    (total / WHOLE) as usize
}
