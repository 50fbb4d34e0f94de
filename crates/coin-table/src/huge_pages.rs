//! For ten million seats, the faults on first touching the 4 KiB pages of their array cost more
//! than parsing does. So large arrays ask the kernel for huge pages, which takes about
//! two fifths off such a run.

/// Asks for huge pages for all that `values` has room for.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(crate) fn prefer_huge_pages<T>(values: &mut Vec<T>) {
    // Advice on part of a mapping would split it, and then growing it would need a copy.
    let before = values.as_ptr().addr() % 4096;
    let start = values.as_mut_ptr().wrapping_byte_sub(before);
    // SAFETY: every page of the range holds part of this allocation, and the advice changes neither
    // the contents nor the rights of any page. If it is refused, small pages serve as before.
    unsafe {
        libc::madvise(
            start.cast(),
            before + values.capacity() * size_of::<T>(),
            libc::MADV_HUGEPAGE,
        )
    };
}

/// Does nothing on this system.
#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_pages<T>(_: &mut Vec<T>) {}

/// A copy that is quick to make, because a large one asks for huge pages first.
pub fn copy_to_huge_pages(values: &[i64]) -> Vec<i64> {
    let mut copy = Vec::with_capacity(values.len());
    if size_of_val(values) > 4 << 20 {
        prefer_huge_pages(&mut copy);
    }
    copy.extend_from_slice(values);
    copy
}
