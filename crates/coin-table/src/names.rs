//! Finding names, and telling when two spellings are one name.

use std::borrow::Cow;

use ahash::RandomState;
use coin_core::Names;
use hashbrown::HashTable;
use unicode_normalization::UnicodeNormalization;

use crate::chars::{fold, is_invisible};
use crate::number::all_digits;

/// Distinct names, in the order in which they came. Looking one up takes constant time.
#[derive(Clone, Debug, Default)]
pub struct Register {
    names: Names,
    positions: HashTable<u32>,
    hasher: RandomState,
}

impl Register {
    /// Fails with the first two positions that share a name.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Self, [usize; 2]> {
        let mut register = Self::default();
        for (position, name) in names.into_iter().enumerate() {
            let first = register.enter(name, 0) as usize;
            if first != position {
                return Err([first, position]);
            }
        }
        Ok(register)
    }

    /// The names, in order.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Each name, in order.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        all(&self.names)
    }

    /// The name at `position`, or an empty one past the end.
    pub fn name(&self, position: usize) -> &str {
        self.names.get(position).unwrap_or_default()
    }

    /// How many names there are.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The position of a name.
    #[inline]
    pub fn get(&self, name: &str) -> Option<usize> {
        let is_named = |&at: &u32| self.names.get(at as usize) == Some(name);
        self.positions.find(self.hasher.hash_one(name), is_named).map(|&at| at as usize)
    }

    /// As [`get`](Self::get), where the name before was at `latest`. Rows tend to keep an order, and
    /// a right guess spares three cache misses.
    #[inline]
    pub fn get_after(&self, name: &str, latest: usize) -> Option<usize> {
        let guessed = [latest, latest + 1].into_iter().find(|&at| self.names.get(at) == Some(name));
        guessed.or_else(|| self.get(name))
    }

    /// The position of a name, which is added if it is new. `latest` is that of the one before.
    #[inline]
    pub fn enter(&mut self, name: &str, latest: u32) -> u32 {
        if let Some(known) = self.get_after(name, latest as usize) {
            return known as u32;
        }
        let (new, Self { names, positions, hasher }) = (self.len() as u32, self);
        names.push(name);
        let hash = |at: &u32| hasher.hash_one(names.get(*at as usize).unwrap_or_default());
        positions.insert_unique(hash(&new), new, hash);
        new
    }
}

/// Each name, in order.
pub fn all(names: &Names) -> impl Iterator<Item = &str> {
    (0..names.len()).filter_map(|at| names.get(at))
}

/// Without the differences that come from keyboards and editors, such as curled quotes.
#[inline]
pub fn standard_spelling(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return name.into();
    }
    let visible = name.chars().filter(|&c| !is_invisible(c));
    visible.map(|c| if c.is_whitespace() { ' ' } else { fold(c) }).nfc().collect()
}

/// One spelling for a thing that only its mentions define. A data frame may write 7 as `7.0`.
#[inline]
pub fn standard_label(name: &str) -> Cow<'_, str> {
    let whole = name.strip_suffix(".0").filter(|whole| all_digits(whole));
    whole.map_or_else(|| standard_spelling(name), Cow::from)
}

/// What names have in common that differ only in letter case, a double space or a last full stop.
pub fn likeness(name: &str) -> String {
    standard_spelling(name).to_lowercase().trim_end_matches('.').replace("  ", " ")
}
