//! Merging the elements that no product tells apart, as Moore minimises an automaton.

use ahash::AHashMap;
use coin_core::{Error, ErrorKind};

use super::candidate::Candidate;
use super::monoid::Monoid;
use super::{Element, bits};
use crate::meter::Meter;

/// A monoid whose elements are numbered in the order of their least sums.
pub(super) struct Unreduced {
    /// For each element, that of its least sum without the largest heap, and that heap.
    pub(super) least: Vec<(u32, u32)>,
    pub(super) losing: Vec<bool>,
    /// Each heap that occurs in `least`, in order, and its product with every element.
    pub(super) generators: Vec<(u32, Vec<u32>)>,
    pub(super) of_heap: Vec<u32>,
}

/// A reduced monoid, before its table of products is filled in.
pub(super) struct Merged {
    least: Vec<(Element, u32)>,
    losing: Vec<u64>,
    generators: Vec<(u32, Vec<Element>)>,
    of_heap: Vec<Element>,
}

impl Merged {
    pub(super) fn order(&self) -> usize {
        self.least.len()
    }

    pub(super) fn into_candidate(self, meter: &mut Meter) -> Result<Candidate, Error> {
        let Self { least, losing, generators, of_heap } = self;
        let times =
            |heap| &generators[generators.partition_point(|&(other, _)| other < heap)].1[..];
        Ok(Candidate { monoid: Monoid::new(least, &losing, times, meter)?, elements: of_heap })
    }
}

pub(super) fn too_large() -> Error {
    Error::new(ErrorKind::MemoryLimit, "a candidate for the quotient has too many elements")
}

pub(super) fn merge(monoid: Unreduced, meter: &mut Meter) -> Result<Merged, Error> {
    let classes = classes(&monoid, meter)?;
    let class = |element: u32| classes[element as usize];
    let mut firsts: Vec<usize> = Vec::new();
    for (element, &class) in classes.iter().enumerate() {
        firsts.extend((usize::from(class) == firsts.len()).then_some(element));
    }

    let mut losing = vec![0; bits::words(firsts.len())];
    for (class, _) in firsts.iter().enumerate().filter(|&(_, &first)| monoid.losing[first]) {
        bits::insert(&mut losing, class);
    }
    let least = firsts.iter().map(|&first| monoid.least[first]);
    let least = least.map(|(smaller, heap)| (class(smaller), heap)).collect();
    let reduced = |times: &[u32]| firsts.iter().map(|&first| class(times[first])).collect();
    let generators = monoid.generators.iter().map(|(heap, all)| (*heap, reduced(all))).collect();
    let of_heap = monoid.of_heap.iter().map(|&element| class(element)).collect();
    Ok(Merged { least, losing, generators, of_heap })
}

/// The class of each element. Classes are numbered in the order of their first elements.
fn classes(monoid: &Unreduced, meter: &mut Meter) -> Result<Vec<Element>, Error> {
    let mut classes: Vec<Element> = monoid.losing.iter().map(|&losing| losing.into()).collect();
    let mut finer = classes.clone();
    let mut numbers: AHashMap<u32, Element> = AHashMap::new();
    let (mut count, mut idle) = (0, 0);
    for (_, times) in monoid.generators.iter().cycle() {
        meter.work(8 * classes.len())?;
        numbers.clear();
        for ((finer, &class), &product) in finer.iter_mut().zip(&classes).zip(times) {
            let next = Element::try_from(numbers.len()).map_err(|_| too_large())?;
            let key = u32::from(class) << 16 | u32::from(classes[product as usize]);
            *finer = *numbers.entry(key).or_insert(next);
        }
        std::mem::swap(&mut classes, &mut finer);
        idle = if numbers.len() == count { idle + 1 } else { 0 };
        count = numbers.len();
        if idle == monoid.generators.len() {
            break;
        }
    }
    Ok(classes)
}
