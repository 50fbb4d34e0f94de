//! A binary tree in level order, as LeetCode prints it: `[1,0,0,null,3]`.

use coin_table::chars::is_one_of;
use coin_table::error::{ReadError, Result};
use coin_table::list::{Amounts, MarkChoice, Sink};
use coin_table::place::Place;

/// After the root, each node that exists has two slots in turn, for its children.
#[derive(Debug, Default)]
pub(super) struct LevelOrder {
    pub(super) values: Amounts,
    /// From the parent of each node but the root.
    pub(super) links: Vec<[u32; 2]>,
    /// The slots that have been read.
    slots: usize,
}

impl LevelOrder {
    pub(super) fn new(values: Amounts) -> Self {
        Self { values, ..Self::default() }
    }
}

impl Sink for LevelOrder {
    fn word(&mut self, word: &str, place: Place) -> Result<()> {
        let parent = self.slots.checked_sub(1).map(|slot| slot / 2);
        self.slots += 1;
        if is_one_of(word, &["null", "none", "nil", "nullptr"]) {
            return Ok(());
        }
        let node = self.values.len();
        self.values.word(word, place)?;
        match parent {
            Some(parent) if parent >= node => {
                let fix = "list children only for nodes that exist, and none for a null";
                return Err(ReadError::new("this node has no parent", fix));
            }
            Some(parent) => self.links.push([parent as u32, node as u32]),
            None => {}
        }
        Ok(())
    }

    fn decimals(&self) -> MarkChoice {
        self.values.decimals()
    }

    fn expect_points(&mut self) {
        self.values.expect_points();
    }
}
