//! A finite commutative monoid, some of whose elements are losing.

use coin_core::Error;

use super::{Element, Sum, bits};
use crate::meter::{Meter, filled};

/// Elements are numbered in the order of the least sums that have them.
#[derive(Clone, Debug)]
pub(super) struct Monoid {
    /// For each element, that of its least sum without the largest heap, and that heap.
    least: Vec<(Element, u32)>,
    /// Row by row.
    products: Vec<Element>,
    /// For each element, the set of those with which its product is losing.
    partners: Vec<u64>,
}

impl Monoid {
    /// The quotient of the game with no moves.
    pub(super) fn trivial() -> Self {
        Self { least: vec![(0, 0)], products: vec![0], partners: vec![0] }
    }

    /// `times(heap)` gives, for each heap in `least`, its product with every element.
    pub(super) fn new<'a>(
        least: Vec<(Element, u32)>,
        losing: &[u64],
        times: impl Fn(u32) -> &'a [Element],
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let (order, words) = (least.len(), bits::words(least.len()));
        let bytes = order * (2 * order + 8 * words);
        meter.hold(bytes)?;
        let (mut products, mut partners) = (filled(order * order, 0)?, filled(order * words, 0)?);
        products.iter_mut().zip(0..order).for_each(|(product, other)| *product = other as Element);
        for (element, &(smaller, heap)) in least.iter().enumerate().skip(1) {
            meter.work(order)?;
            let (known, row) = products.split_at_mut(element * order);
            let times = times(heap);
            for (product, &partial) in
                row.iter_mut().zip(&known[usize::from(smaller) * order..][..order])
            {
                *product = times[usize::from(partial)];
            }
        }
        for (row, partners) in products.chunks(order).zip(partners.chunks_mut(words)) {
            meter.work(order)?;
            bits::pull_back(losing, row, partners);
        }
        Ok(Self { least, products, partners })
    }

    pub(super) fn order(&self) -> usize {
        self.least.len()
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        (0..self.order()).map(|element| element as Element)
    }

    /// The length of a set of elements.
    pub(super) fn words(&self) -> usize {
        bits::words(self.order())
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.products[..]) + size_of_val(&self.partners[..])
    }

    #[inline]
    pub(super) fn product(&self, a: Element, b: Element) -> Element {
        self.products[usize::from(a) * self.order() + usize::from(b)]
    }

    /// The products of `element` with all the elements.
    #[inline]
    pub(super) fn row(&self, element: Element) -> &[Element] {
        &self.products[usize::from(element) * self.order()..][..self.order()]
    }

    /// The elements whose product with this one is losing.
    #[inline]
    pub(super) fn partners(&self, element: Element) -> &[u64] {
        &self.partners[usize::from(element) * self.words()..][..self.words()]
    }

    #[inline]
    pub(super) fn is_losing(&self, element: Element) -> bool {
        bits::contains(&self.partners, element.into())
    }

    /// Whether two copies of this element make the identity.
    pub(super) fn cancels(&self, element: Element) -> bool {
        self.product(element, element) == 0
    }

    /// The least sum that has this element.
    pub(super) fn least_sum(&self, mut element: Element) -> Sum {
        let mut sum = Vec::new();
        while element != 0 {
            let (smaller, heap) = self.least[usize::from(element)];
            sum.push(heap);
            element = smaller;
        }
        sum
    }
}
