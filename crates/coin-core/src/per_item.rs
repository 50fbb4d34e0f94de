//! A value for each seat or link, stored once when all are alike.

use std::sync::Arc;

use crate::Error;
use crate::wording::count;

#[derive(Clone, Debug)]
pub(crate) enum PerItem<T> {
    Same(T),
    /// Shared, so that many instances can have one topology.
    Each(Arc<Vec<T>>),
}

impl<T: Copy + PartialEq> PerItem<T> {
    /// Takes one value for all, or one for each of `items` things called `item`.
    pub(crate) fn new(values: Vec<T>, what: &str, items: usize, item: &str) -> Result<Self, Error> {
        if values.len() != 1 && values.len() != items {
            return Err(Error::invalid(format!(
                "{} for {}; give one for each {item}, or one for all",
                count(values.len(), what),
                count(items, item),
            )));
        }
        Ok(Self::from_each(values))
    }

    pub(crate) fn from_each(values: Vec<T>) -> Self {
        match values.first() {
            Some(&first) if values.iter().all(|&value| value == first) => Self::Same(first),
            _ => Self::Each(Arc::new(values)),
        }
    }

    /// Each value changed by `change`, unless that fails for one.
    pub(crate) fn try_map<U: Copy + PartialEq>(
        &self,
        change: impl Fn(T) -> Option<U>,
    ) -> Option<PerItem<U>> {
        let changed = self.stored().iter().map(|&value| change(value));
        changed.collect::<Option<_>>().map(PerItem::from_each)
    }

    #[inline]
    pub(crate) fn get(&self, item: usize) -> T {
        match self {
            Self::Same(value) => *value,
            Self::Each(values) => values[item],
        }
    }

    pub(crate) fn same(&self) -> Option<T> {
        match self {
            Self::Same(value) => Some(*value),
            Self::Each(_) => None,
        }
    }

    /// The values as stored: one, or one each.
    pub(crate) fn stored(&self) -> &[T] {
        match self {
            Self::Same(value) => std::slice::from_ref(value),
            Self::Each(values) => values,
        }
    }
}
