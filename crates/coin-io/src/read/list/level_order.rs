//! A binary tree in level order, as LeetCode prints it: `[1,0,0,null,3]`.

use coin_core::Link;

use super::Sink;
use super::values::Values;
use crate::read::error::{ReadError, Result};
use crate::read::number;
use crate::read::place::Place;
use crate::read::table::extras::is_one_of;

/// After the root, each node that exists has two slots in turn, for its children.
#[derive(Debug, Default)]
pub(in crate::read) struct LevelOrder {
    pub(in crate::read) values: Values,
    /// From the parent of each node but the root.
    pub(in crate::read) links: Vec<Link>,
    /// The slots that have been read.
    slots: usize,
}

impl Sink for LevelOrder {
    fn word(&mut self, word: &str, _: Place) -> Result<()> {
        let parent = self.slots.checked_sub(1).map(|slot| slot / 2);
        self.slots += 1;
        if is_one_of(word, &["null", "none", "nil", "nullptr"]) {
            return Ok(());
        }
        let node = self.values.0.len();
        self.values.extend(&[number::whole(word)?])?;
        match parent {
            Some(parent) if parent >= node => {
                let mend = "list children only for nodes that exist, and none for a null";
                return Err(ReadError::new("this node has no parent", mend));
            }
            Some(parent) => self.links.push(Link::new(parent, node, 1)),
            None => {}
        }
        Ok(())
    }
}
