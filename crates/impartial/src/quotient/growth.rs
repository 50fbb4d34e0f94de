//! The quotient, grown heap by heap until its period is proved.

use coin_core::{Budget, Error};

use super::candidate::Candidate;
use super::expansion::refine;
use super::monoid::Monoid;
use super::transitions::Transitions;
use super::{Element, Presentation, Sum, bits};
use crate::heap::prove;
use crate::meter::Meter;
use crate::{HeapGame, Outcome, Period, fault};

/// The misère quotient of a heap game: a finite monoid in which each heap has an element, such that
/// the product of its heaps' elements tells the misère outcome of any sum.
///
/// It covers the heaps up to [`last_heap`](Self::last_heap), or all once it has a
/// [`period`](Self::period), and is verified on every sum of those, however many they are. Elements
/// are numbers below the order; 0 is the identity.
///
/// ```
/// use impartial::{Budget, HeapGame, Outcome, Quotient};
///
/// let mut kayles = Quotient::new(HeapGame::octal("0.77")?);
/// kayles.extend_to(u64::MAX, &Budget::default())?;
/// assert_eq!(kayles.order(), 40);
/// assert_eq!(kayles.period().map(|proved| proved.period()), Some(12));
/// assert_eq!(kayles.outcome(&[1 << 60, 1 << 60]), Some(Outcome::Loss));
/// # Ok::<(), impartial::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Quotient {
    pub(super) game: HeapGame,
    pub(super) verified: Candidate,
    transitions: Transitions,
    /// The latest candidate for one more heap, so that stopped work can go on.
    pending: Option<Candidate>,
    period: Option<Period>,
    next_proof: usize,
}

impl Quotient {
    /// The quotient that covers no heap yet but the empty one.
    pub fn new(game: HeapGame) -> Self {
        let monoid = Monoid::trivial();
        let transitions = Transitions::new(&monoid);
        let verified = Candidate { monoid, elements: vec![0] };
        Self { game, verified, transitions, pending: None, period: None, next_proof: 2 }
    }

    /// Adds heaps until `heap` is covered. Many quotients grow for ever, and the time for one more
    /// heap can grow exponentially with the order, so give the budget a time bound.
    ///
    /// # Errors
    /// An exhausted budget, or a candidate with more than 65,535 elements. The message says how far
    /// the work got; what was verified stays, and a second call goes on from there.
    pub fn extend_to(&mut self, heap: u64, budget: &Budget) -> Result<(), Error> {
        self.cover(heap, &mut Meter::new(budget, "heaps"))
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.verified.monoid.order()
    }

    /// The largest heap that has been worked out.
    pub fn last_heap(&self) -> u64 {
        self.verified.elements.len() as u64 - 1
    }

    /// The proved period of the heaps' elements. With one, the quotient covers every heap.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The element of a heap, if it is covered.
    pub fn element(&self, heap: u64) -> Option<usize> {
        self.covers(heap).then(|| self.of_heap(heap).into())
    }

    /// The product of two elements, or `None` if either is not below the order.
    pub fn product(&self, a: usize, b: usize) -> Option<usize> {
        let monoid = &self.verified.monoid;
        (a.max(b) < self.order()).then(|| monoid.product(a as Element, b as Element).into())
    }

    /// Whether the mover loses the sums that have this element.
    pub fn is_losing(&self, element: usize) -> bool {
        element < self.order() && self.verified.monoid.is_losing(element as Element)
    }

    /// The misère outcome of a sum, if all its heaps are covered, in linear time.
    pub fn outcome(&self, heaps: &[u64]) -> Option<Outcome> {
        let covered = heaps.iter().all(|&heap| self.covers(heap));
        covered.then(|| Outcome::won(!self.verified.monoid.is_losing(self.of_sum(heaps))))
    }

    /// Generators and relations, and a name for each element.
    pub fn presentation(&self) -> Presentation {
        Presentation::new(&self.verified)
    }

    pub(crate) fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap <= self.last_heap()
    }

    pub(super) fn of_heap(&self, heap: u64) -> Element {
        self.verified.elements[self.period.map_or(heap, |period| period.reduce(heap)) as usize]
    }

    pub(super) fn of_sum(&self, heaps: &[u64]) -> Element {
        heaps.iter().fold(0, |rest, &heap| self.verified.monoid.product(rest, self.of_heap(heap)))
    }

    pub(crate) fn bytes(&self) -> usize {
        let pending = self.pending.as_ref().map_or(0, Candidate::bytes);
        self.verified.bytes() + self.transitions.bytes() + pending
    }

    pub(crate) fn cover(&mut self, heap: u64, meter: &mut Meter) -> Result<(), Error> {
        while !self.covers(heap) {
            self.advance(meter).map_err(|error| {
                let (last, order) = (self.last_heap(), self.order());
                error.reworded(|cause| {
                    format!("{cause}: the misère quotient has order {order} up to heap {last}, and no period yet")
                })
            })?;
            let known = self.verified.elements.len();
            if known >= self.next_proof {
                self.period = prove(&self.game, &self.verified.elements);
                self.next_proof = known + 1 + known / 16;
            }
        }
        Ok(())
    }

    /// Tries the next heap in the present monoid, or else the next candidate.
    fn advance(&mut self, meter: &mut Meter) -> Result<(), Error> {
        meter.restart(self.last_heap() as usize, self.bytes());
        let Some(candidate) = &self.pending else { return self.place_next_heap(meter) };
        let (transitions, failure) = candidate.verify(&self.game, meter)?;
        if let Some(failure) = failure {
            meter.hold(transitions.bytes())?;
            self.pending = Some(refine(&self.game, candidate, &transitions, &failure, meter)?);
        } else if let Some(verified) = self.pending.take() {
            (self.verified, self.transitions) = (verified, transitions);
        }
        Ok(())
    }

    /// Most heaps behave as some element does already. For the others, the element that stays right
    /// longest makes the first candidate.
    fn place_next_heap(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let Self { game, verified, transitions, .. } = self;
        let heap = u32::try_from(verified.elements.len())
            .map_err(|_| fault::overflow("no period shows in the first 2^32 heaps"))?;
        let Some(beside) = verified.winning_beside(game, heap, meter)? else {
            transitions.add_idle_heap();
            verified.elements.push(0);
            return Ok(());
        };
        let monoid = &verified.monoid;
        meter.work(monoid.order())?;
        let mut best: (Sum, Element) = (Vec::new(), 0);
        for element in monoid.elements() {
            if bits::first_common(&beside, monoid.partners(element)).is_some() {
                continue;
            }
            let Some(failure) = transitions.add_heap(monoid, element, &beside, meter)? else {
                verified.elements.push(element);
                return Ok(());
            };
            best = best.max((failure, element));
        }
        meter.hold(verified.bytes())?;
        self.pending.insert(verified.clone()).elements.push(best.1);
        Ok(())
    }
}
