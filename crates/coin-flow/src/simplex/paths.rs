//! The tree's shape, and the cycle that an edge closes in it.

use super::tour::position;

const BATCH: usize = 16;

/// The cycle last traced is kept as the nodes from each end of its edge up to, but not including,
/// their common ancestor.
pub(crate) struct Paths {
    /// The root is last, and is its own parent. Climbing is most of a pivot's time, so this array
    /// holds nothing else.
    pub(crate) parents: Vec<u32>,
    /// Flow comes down this side to the edge.
    pub(crate) falling: Vec<u32>,
    /// It goes back up this one.
    pub(crate) rising: Vec<u32>,
    /// For each node, which climb came by last.
    marks: Vec<u16>,
    last_mark: u16,
}

impl Paths {
    pub(crate) fn new(parents: Vec<u32>) -> Self {
        let marks = vec![0; parents.len()];
        Self { parents, falling: Vec::new(), rising: Vec::new(), marks, last_mark: 0 }
    }

    /// Climbs from both ends in step, until one meets the other's marks. The two chains of loads
    /// overlap, and no depths or sizes have to be kept up.
    #[inline(never)]
    pub(crate) fn trace(&mut self, mut from: u32, mut to: u32) {
        if self.last_mark >= u16::MAX - 2 {
            self.marks.fill(0);
            self.last_mark = 0;
        }
        let (left, right) = (self.last_mark + 1, self.last_mark + 2);
        self.last_mark = right;
        let parents = &self.parents[..];
        let marks = &mut self.marks[..parents.len()];
        self.falling.clear();
        self.rising.clear();
        let ancestor = loop {
            // A batch at a time, so that the inner loop never has to grow a vector.
            let (mut falling, mut rising, mut met) = ([0; BATCH], [0; BATCH], None);
            for step in 0..BATCH {
                (falling[step], rising[step]) = (from, to);
                if std::mem::replace(&mut marks[from as usize], left) == right {
                    met = Some(from);
                    break;
                }
                if std::mem::replace(&mut marks[to as usize], right) == left {
                    met = Some(to);
                    break;
                }
                (from, to) = (parents[from as usize], parents[to as usize]);
            }
            self.falling.extend_from_slice(&falling);
            self.rising.extend_from_slice(&rising);
            if let Some(ancestor) = met {
                break ancestor;
            }
        };
        for path in [&mut self.falling, &mut self.rising] {
            path.truncate(position(path, ancestor));
        }
    }
}
