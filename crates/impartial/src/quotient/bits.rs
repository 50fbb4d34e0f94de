//! Sets of elements, as words of bits.

pub(super) fn words(elements: usize) -> usize {
    elements.div_ceil(64)
}

#[inline]
pub(super) fn contains(set: &[u64], element: usize) -> bool {
    set[element / 64] >> (element % 64) & 1 != 0
}

#[inline]
pub(super) fn insert(set: &mut [u64], element: usize) {
    set[element / 64] |= 1 << (element % 64);
}

#[inline]
pub(super) fn unite(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

#[inline]
pub(super) fn is_subset(set: &[u64], other: &[u64]) -> bool {
    set.iter().zip(other).all(|(word, other)| word & !other == 0)
}

/// The least element that is in both sets.
#[inline]
pub(super) fn first_common(set: &[u64], other: &[u64]) -> Option<usize> {
    let mut common = set.iter().zip(other).map(|(word, other)| word & other).enumerate();
    common.find(|&(_, word)| word != 0).map(|(at, word)| 64 * at + word.trailing_zeros() as usize)
}

/// Makes `preimage` the elements that `map` takes into `set`.
#[inline]
pub(super) fn pull_back(set: &[u64], map: &[u16], preimage: &mut [u64]) {
    for (word, images) in preimage.iter_mut().zip(map.chunks(64)) {
        let push = |word: u64, &image: &u16| word << 1 | u64::from(contains(set, image.into()));
        *word = images.iter().rfold(0, push);
    }
}
