//! Winning moves from a quotient.

use std::collections::BTreeMap;

use coin_core::Error;

use super::presentation::word;
use super::{Element, Quotient};
use crate::Period;
use crate::heap::Finds;

impl Quotient {
    /// Looks for moves to losing sums, among heaps that are all covered.
    pub(crate) fn find_moves(&self, heaps: &[u64], finds: &mut Finds) -> Result<(), Error> {
        let monoid = &self.verified.monoid;
        // A monoid has no division, so the other heaps' product is kept from both sides.
        let mut later: Vec<Element> = vec![0; heaps.len() + 1];
        for (part, &heap) in heaps.iter().enumerate().rev() {
            later[part] = monoid.product(later[part + 1], self.of_heap(heap));
        }
        if monoid.is_losing(later[0]) {
            return Ok(());
        }
        let mut earlier = 0;
        for (part, &heap) in heaps.iter().enumerate() {
            let others = monoid.product(earlier, later[part + 1]);
            let wins = |left: &[u64]| monoid.is_losing(monoid.product(others, self.of_sum(left)));
            if finds.wants(heap)? {
                finds.among(&self.game, part, heap, self.period(), wins)?;
            }
            earlier = monoid.product(earlier, self.of_heap(heap));
        }
        Ok(())
    }

    /// How the outcome of a sum of covered heaps follows.
    pub(crate) fn working(&self, heaps: &[u64]) -> Working {
        let elements: Vec<Element> = heaps.iter().map(|&heap| self.of_heap(heap)).collect();
        let (product, generators) = (self.of_sum(heaps), self.verified.generators());
        let mut names = BTreeMap::new();
        for &element in elements.iter().chain([&product]) {
            let sum = || self.verified.monoid.least_sum(element);
            names.entry(element).or_insert_with(|| word(&sum(), &generators));
        }
        let (order, last_heap, period) = (self.order(), self.last_heap(), self.period());
        Working { order, last_heap, period, elements, product, names }
    }
}

/// The elements of a sum's heaps, and their product.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Working {
    /// The order of the quotient.
    pub order: usize,
    /// The largest heap that was worked out.
    pub last_heap: u64,
    /// The period of the heaps' elements, if it is proved.
    pub period: Option<Period>,
    /// The element of each heap.
    pub elements: Vec<u16>,
    /// Their product.
    pub product: u16,
    /// The names of all those.
    pub names: BTreeMap<u16, String>,
}
