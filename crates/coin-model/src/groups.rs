//! Tables in which a seat has a row for each case.

use coin_table::names::Register;

/// Stands between the values of a key. Cells lose it at their ends.
pub(crate) const BETWEEN_KEYS: &str = "\0";

/// Items sorted into numbered buckets, in their order within each.
#[derive(Debug, Default)]
pub(crate) struct Buckets {
    items: Vec<u32>,
    ends: Vec<usize>,
}

impl Buckets {
    /// `keys` has the bucket of each item.
    pub(crate) fn new(keys: &[u32], buckets: usize) -> Self {
        let mut ends = vec![0; buckets];
        keys.iter().for_each(|&key| ends[key as usize] += 1);
        let mut start = 0;
        ends.iter_mut().for_each(|end| start += std::mem::replace(end, start));
        let mut items = vec![0; keys.len()];
        for (item, &key) in keys.iter().enumerate() {
            items[ends[key as usize]] = item as u32;
            ends[key as usize] += 1;
        }
        Self { items, ends }
    }

    pub(crate) fn get(
        &self,
        bucket: usize,
    ) -> impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone {
        let start = bucket.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        self.items[start..self.ends[bucket]].iter().map(|&item| item as usize)
    }
}

/// The seat and the case of each row. No two rows have both alike.
#[derive(Debug)]
pub(crate) struct Groups {
    pub(crate) headers: Vec<String>,
    /// The values of each case, joined by [`BETWEEN_KEYS`].
    pub(crate) keys: Register,
    pub(crate) seat_of_row: Vec<u32>,
    pub(crate) case_of_row: Vec<u32>,
}

impl Groups {
    pub(crate) fn key(&self, case: usize) -> Vec<String> {
        self.keys.name(case).splitn(self.headers.len(), BETWEEN_KEYS).map(str::to_owned).collect()
    }

    pub(crate) fn rows(&self) -> Buckets {
        Buckets::new(&self.case_of_row, self.keys.len())
    }
}

/// A key as people read it.
pub(crate) fn title(key: &str) -> String {
    key.replace(BETWEEN_KEYS, ", ")
}
