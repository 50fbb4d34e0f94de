//! Trees, growing sideways from their centre, with a row for each leaf.

use super::regular;
use crate::picture::diagram::{CARD_GAP, Card, Diagram};
use crate::picture::geometry::{Path, point};
use crate::picture::scene::Scene;

/// From a card to the upright that its branches share.
const STEM: f64 = 18.0;
/// With more leaves than this, half of the branches grow to the left.
const TALLEST_ONE_SIDED: usize = 14;

/// Each tree by itself, unless the neighbours form a cycle.
pub(super) fn forest(scene: &Scene, neighbours: &[Vec<usize>]) -> Option<Diagram> {
    let mut parts = vec![regular::loners(scene, neighbours)];
    let mut is_drawn: Vec<bool> = neighbours.iter().map(Vec::is_empty).collect();
    for seat in 0..neighbours.len() {
        if is_drawn[seat] {
            continue;
        }
        let members: Vec<usize> =
            by_distance(neighbours, seat).into_iter().map(|(member, _)| member).collect();
        let degrees = || members.iter().map(|&member| neighbours[member].len());
        if degrees().sum::<usize>() != 2 * (members.len() - 1) {
            return None;
        }
        members.iter().for_each(|&member| is_drawn[member] = true);
        parts.push(if degrees().all(|degree| degree <= 2) {
            let end = members.iter().find(|&&member| neighbours[member].len() < 2)?;
            regular::line(scene, &regular::walk(neighbours, *end))
        } else {
            let depth =
                |&&root: &&usize| by_distance(neighbours, root).pop().map(|(_, depth)| depth);
            Tree { scene, neighbours, diagram: Diagram::default() }
                .grow(*members.iter().min_by_key(depth)?)
        });
    }
    Some(Diagram::packed(parts))
}

/// The seats that `start` reaches, with their distances in links, nearest first.
pub(super) fn by_distance(neighbours: &[Vec<usize>], start: usize) -> Vec<(usize, usize)> {
    let (mut reached, mut is_reached) = (vec![(start, 0)], vec![false; neighbours.len()]);
    is_reached[start] = true;
    let mut done = 0;
    while let Some(&(seat, distance)) = reached.get(done) {
        let new = neighbours[seat]
            .iter()
            .filter(|&&next| !std::mem::replace(&mut is_reached[next], true));
        reached.extend(new.map(|&next| (next, distance + 1)));
        done += 1;
    }
    reached
}

/// Recursion is safe here: a drawn scene has a few hundred seats at most.
struct Tree<'a> {
    scene: &'a Scene,
    neighbours: &'a [Vec<usize>],
    diagram: Diagram,
}

impl Tree<'_> {
    fn grow(mut self, root: usize) -> Diagram {
        let mut sides = [(1.0, Vec::new(), 0), (-1.0, Vec::new(), 0)];
        let is_two_sided = self.leaves(root, root) > TALLEST_ONE_SIDED;
        let mut branches = self.neighbours[root].clone();
        if is_two_sided {
            branches.sort_by_key(|&branch| std::cmp::Reverse(self.leaves(branch, root)));
        }
        for branch in branches {
            let side = &mut sides[usize::from(is_two_sided && sides[1].2 < sides[0].2)];
            side.1.push(branch);
            side.2 += self.leaves(branch, root);
        }
        let card = self.diagram.place(self.scene, root, point(0.0, 0.0));
        for (direction, branches, _) in sides {
            self.branch_out(card, &branches, direction);
        }
        self.diagram
    }

    fn children(&self, seat: usize, parent: usize) -> Vec<usize> {
        self.neighbours[seat].iter().copied().filter(|&next| next != parent).collect()
    }

    fn leaves(&self, seat: usize, parent: usize) -> usize {
        self.children(seat, parent)
            .into_iter()
            .map(|child| self.leaves(child, seat))
            .sum::<usize>()
            .max(1)
    }

    /// Gives each child a band as tall as its leaves need, with the child in the middle.
    fn branch_out(&mut self, parent: Card, children: &[usize], direction: f64) {
        let (scene, origin) = (self.scene, parent.area.centre);
        let band =
            |&child: &usize| self.leaves(child, parent.seat) as f64 * (scene.card.y + CARD_GAP);
        let bands: Vec<f64> = children.iter().map(band).collect();
        let mut top = origin.y - bands.iter().sum::<f64>() / 2.0;
        for (&child, band) in children.iter().zip(bands) {
            let centre = point(origin.x + direction * (scene.pitch.x + STEM), top + band / 2.0);
            let card = self.diagram.place(scene, child, centre);
            top += band;
            if children.len() == 1 {
                self.diagram.join(scene, parent, card);
            } else {
                self.fork(parent, card, direction);
            }
            self.branch_out(card, &self.children(child, parent.seat), direction);
        }
    }

    /// The arrow keeps to the child's own branch, where no sibling's can hide it.
    fn fork(&mut self, parent: Card, child: Card, direction: f64) {
        let edge = parent.area.centre + point(direction * self.scene.card.x / 2.0, 0.0);
        let upright = edge + point(direction * STEM, 0.0);
        let corner = point(upright.x, child.area.centre.y);
        self.diagram.join_along(self.scene, parent, child, Path(vec![corner, child.area.centre]));
        let lines = match self.scene.flow_between(parent.seat, child.seat) {
            Some(_) => &mut self.diagram.trunks,
            None => &mut self.diagram.idle_links,
        };
        lines.push(Path(vec![edge, upright, corner]));
    }
}
