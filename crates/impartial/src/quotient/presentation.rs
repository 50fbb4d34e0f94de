//! Generators and relations.
//!
//! Each element is named after its least sum. A sum that is not the least with its element, though
//! all its parts are, gives a relation. Applying those from left to right names any product.

use super::Sum;
use super::candidate::Candidate;

/// A [`Quotient`](crate::Quotient) written out. Generators are the letters from `a` on (after `z`
/// come `(a1)`, `(b1)`, …), the identity is `1`, and a product looks like `ab^2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Presentation {
    generators: Vec<(String, u64)>,
    relations: Vec<(String, String)>,
    names: Vec<String>,
}

impl Presentation {
    pub(super) fn new(quotient: &Candidate) -> Self {
        let (monoid, heaps) = (&quotient.monoid, quotient.generators());
        let least: Vec<Sum> = monoid.elements().map(|element| monoid.least_sum(element)).collect();
        let names: Vec<String> = least.iter().map(|sum| word(sum, &heaps)).collect();
        // Least sums are in order.
        let is_least = |sum: &Sum| least.binary_search(sum).is_ok();
        let mut relations = Vec::new();
        for &heap in &heaps {
            let smaller = monoid.elements().zip(&least);
            for (element, rest) in smaller.take_while(|(_, rest)| rest.first() <= Some(&heap)) {
                let sum = [&[heap], &rest[..]].concat();
                let without = |part: usize| [&sum[..part], &sum[part + 1..]].concat();
                if !is_least(&sum) && (1..sum.len()).all(|part| is_least(&without(part))) {
                    let product = monoid.product(element, quotient.elements[heap as usize]);
                    relations.push((word(&sum, &heaps), names[usize::from(product)].clone()));
                }
            }
        }
        let generators = heaps.iter().enumerate();
        let generators = generators.map(|(place, &heap)| (letter(place), heap.into())).collect();
        Self { generators, relations, names }
    }

    /// Each generator, and the first heap that has it as its element.
    pub fn generators(&self) -> impl ExactSizeIterator<Item = (&str, u64)> {
        self.generators.iter().map(|(name, heap)| (name.as_str(), *heap))
    }

    /// Pairs of equal products. Replacing the first by the second, for as long as one applies, turns
    /// any product into the name of its element.
    pub fn relations(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.relations.iter().map(|(left, right)| (left.as_str(), right.as_str()))
    }

    /// The name of an element, or `None` if it is not below the order.
    pub fn name(&self, element: usize) -> Option<&str> {
        self.names.get(element).map(String::as_str)
    }
}

impl Candidate {
    /// The heaps that no smaller sum can stand for.
    pub(super) fn generators(&self) -> Vec<u32> {
        let least = self.monoid.elements().map(|element| self.monoid.least_sum(element));
        least.filter(|sum| sum.len() == 1).map(|sum| sum[0]).collect()
    }
}

/// A sum of generators as a product of letters.
pub(super) fn word(sum: &[u32], generators: &[u32]) -> String {
    let power = |run: &[u32]| {
        let letter = letter(generators.partition_point(|&heap| heap < run[0]));
        if run.len() == 1 { letter } else { format!("{letter}^{}", run.len()) }
    };
    if sum.is_empty() { "1".into() } else { sum.chunk_by(|a, b| a == b).rev().map(power).collect() }
}

fn letter(place: usize) -> String {
    let letter = char::from(b'a' + (place % 26) as u8);
    if place < 26 { letter.into() } else { format!("({letter}{})", place / 26) }
}
