//! Which case a part of a plan file is for.

use ahash::HashMap;
use coin_model::{Cases, Directory};
use coin_table::error::{ReadError, Result, quoted};
use coin_table::names::Register;

use super::names::{Lookup, Spelling};

/// The cases that a file may have plans for.
pub(super) struct Keys {
    pub(super) count: usize,
    pub(super) by: Vec<String>,
    /// The values of each of those columns.
    values: Vec<Register>,
    /// Each case, by the position of its value in each column.
    cases: HashMap<Vec<usize>, usize>,
}

impl Keys {
    pub(super) fn numbered(count: usize) -> Self {
        Self { count, by: Vec::new(), values: Vec::new(), cases: HashMap::default() }
    }

    pub(super) fn of(cases: &Cases) -> Self {
        let mut keys = Self { by: cases.by().to_vec(), ..Self::numbered(cases.keys().len()) };
        keys.values.resize_with(keys.by.len(), Register::default);
        for (case, key) in cases.keys().enumerate().take_while(|(_, key)| !key.is_empty()) {
            let positions = keys.values.iter_mut().zip(&key).filter_map(|(values, value)| {
                _ = values.enter(value, 0);
                Directory::named(values).get(value)
            });
            keys.cases.insert(positions.collect(), case);
        }
        keys
    }

    /// Whether any one label will do, as when one case is checked out of many.
    pub(super) fn is_any_one(&self) -> bool {
        self.count <= 1 && self.by.is_empty()
    }

    /// A function from a case's values, or its number, to its index.
    pub(super) fn finder(&self, spelling: Spelling) -> impl Fn(&[&str]) -> Result<usize> {
        let lookup = |values| Lookup::new(values, self.count, spelling);
        let (numbers, columns) = (lookup(None), self.values.iter().map(Some).map(lookup));
        let columns: Vec<_> = columns.collect();
        move |key| {
            let positions = columns.iter().zip(key).map(|(column, value)| column.get(value));
            let case = match key {
                [number] if columns.is_empty() => numbers.get(number),
                _ if key.len() != columns.len() => None,
                _ => positions
                    .collect::<Option<Vec<_>>>()
                    .and_then(|it| self.cases.get(&it).copied()),
            };
            case.ok_or_else(|| {
                let cause = format!("the input has no case {}", quoted(&key.join(", ")));
                ReadError::new(cause, "give the input and the options that the plan was made from")
            })
        }
    }
}

pub(super) fn several_cases() -> ReadError {
    ReadError::new("this file has the plans of several cases", "keep one, or give the input of all")
}
