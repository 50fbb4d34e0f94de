//! The names of seats.

/// A name for each seat, in one allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    text: String,
    ends: Vec<usize>,
}

impl Names {
    /// Names the next seat. Keeping names distinct is up to the caller.
    #[inline]
    pub fn push(&mut self, name: &str) {
        self.text.push_str(name);
        self.ends.push(self.text.len());
    }

    /// The name of `seat`, if there is such a seat.
    #[inline]
    pub fn get(&self, seat: usize) -> Option<&str> {
        let end = *self.ends.get(seat)?;
        let start = seat.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        Some(&self.text[start..end])
    }

    /// The names of these seats alone, in this order. A seat that has none is skipped.
    #[must_use]
    pub fn select(&self, seats: impl Iterator<Item = usize>) -> Self {
        seats.filter_map(|seat| self.get(seat)).collect()
    }

    /// How many seats are named.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether no seat is named.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(source: I) -> Self {
        let mut names = Self::default();
        source.into_iter().for_each(|name| names.push(name.as_ref()));
        names
    }
}
