//! Decision trees over rows of bytes, in flat arrays.
//!
//! Our own, because the tree crates that build for wasm train too slowly: see docs/recognition.md.

use serde::{Deserialize, Serialize};

/// A split, or a leaf that points at itself so that several trees can be walked in step without a branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Node {
    pub feature: u16,
    /// Rows above it go to `left + 1`. A leaf has 255.
    pub threshold: u8,
    pub left: u16,
    /// A leaf's two likeliest classes, and the first one's share of 255.
    pub classes: [u8; 2],
    pub first_share: u8,
}

pub(super) type Tree = Vec<Node>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Forest {
    pub trees: Vec<Tree>,
}

impl Forest {
    /// Adds each class's share of the votes, times `weight`.
    pub fn vote(&self, row: &[u8], weight: f32, shares: &mut [f32]) {
        const ABREAST: usize = 8;
        let unit = weight / (255.0 * self.trees.len() as f32);
        for group in self.trees.chunks(ABREAST) {
            let trees: [&[Node]; ABREAST] = std::array::from_fn(|lane| &group[lane.min(group.len() - 1)][..]);
            let mut at = [0; ABREAST];
            loop {
                let mut moved = 0;
                for (at, tree) in at.iter_mut().zip(trees) {
                    let node = &tree[*at];
                    let next = usize::from(node.left) + usize::from(row[usize::from(node.feature)] > node.threshold);
                    moved |= next ^ std::mem::replace(at, next);
                }
                if moved == 0 {
                    break;
                }
            }
            for (tree, at) in group.iter().zip(at) {
                let Node { classes, first_share, .. } = tree[at];
                shares[usize::from(classes[0])] += unit * f32::from(first_share);
                shares[usize::from(classes[1])] += unit * f32::from(255 - first_share);
            }
        }
    }

    /// Whether every walk ends at a leaf and stays inside these sizes, as it may not in a damaged file.
    pub fn is_sound(&self, width: usize, classes: usize) -> bool {
        let is_sound = |tree: &Tree, at: usize, node: &Node| {
            let left = usize::from(node.left);
            let leads_on = if node.threshold == 255 { left == at } else { left > at && left + 1 < tree.len() };
            leads_on && usize::from(node.feature) < width && node.classes.iter().all(|class| usize::from(*class) < classes)
        };
        self.trees.iter().all(|tree| !tree.is_empty() && tree.iter().enumerate().all(|(at, node)| is_sound(tree, at, node)))
    }
}
