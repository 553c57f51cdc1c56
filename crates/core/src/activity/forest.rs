//! Decision trees over rows of bytes, all in one flat array, and their vote on a row.
//!
//! Our own, because the tree crates that build for wasm train too slowly: see docs/recognition.md.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::recogniser::likeliest;
use crate::home::ActivityId;

/// A forest has fewer trees than this, so that a walk's lists fit on the stack.
const MAX_TREES: usize = 128;
/// Levels that a walk goes down before it first drops the trees that are done, and between later checks.
/// Set by hand. They change the speed, never the answer.
const FIRST_LEVELS: usize = 8;
const LATER_LEVELS: usize = 4;

/// A split, or a leaf that leads to itself, so that a walk needs no branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Node {
    feature: u16,
    /// Rows above it go to the right child, which follows the left. A leaf has 255, which no byte is above.
    threshold: u8,
    /// How many nodes further on the left child is. A leaf has 0.
    to_left: u16,
    /// A leaf's two likeliest classes.
    classes: [u8; 2],
    /// The first class's share of a leaf's 255 votes. The second has the rest.
    first_share: u8,
}

impl Node {
    pub fn split(feature: usize, threshold: u8, to_left: usize) -> Self {
        Self { feature: feature as u16, threshold, to_left: to_left as u16, ..Self::default() }
    }

    pub fn leaf(classes: [u8; 2], first_share: u8) -> Self {
        Self { feature: 0, threshold: 255, to_left: 0, classes, first_share }
    }

    fn is_leaf(&self) -> bool {
        self.to_left == 0
    }
}

/// The root comes first.
pub(super) type Tree = Vec<Node>;

/// Trees, the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Forest {
    nodes: Vec<Node>,
    /// Where each tree starts in `nodes`.
    roots: Vec<u32>,
}

impl Forest {
    pub fn of(trees: Vec<Tree>) -> Self {
        let mut forest = Self::default();
        forest.add(trees);
        forest
    }

    pub fn add(&mut self, trees: Vec<Tree>) {
        for tree in trees {
            self.roots.push(self.nodes.len() as u32);
            self.nodes.extend(tree);
        }
    }

    pub fn remove_oldest(&mut self, count: usize) {
        let removed_nodes = self.roots.get(count).map_or(self.nodes.len(), |root| *root as usize);
        self.nodes.drain(..removed_nodes);
        self.roots = self.roots.iter().skip(count).map(|root| root - removed_nodes as u32).collect();
    }

    pub fn trees(&self) -> usize {
        self.roots.len()
    }

    /// The class with the most votes.
    pub fn classify(&self, row: &[u8]) -> usize {
        let mut shares = [0.0; ActivityId::LIMIT];
        self.vote(row, &mut shares);
        likeliest(&shares)
    }

    /// Adds each class's share of the votes to `shares`.
    pub fn vote(&self, row: &[u8], shares: &mut [f32]) {
        self.vote_among(0..self.trees(), row, 1.0, shares);
    }

    /// The same for some of the trees, times `weight`.
    pub fn vote_among(&self, trees: Range<usize>, row: &[u8], weight: f32, shares: &mut [f32]) {
        let roots = &self.roots[trees];
        let mut leaves = [0; MAX_TREES];
        self.walk(roots, row, &mut leaves);
        // A place for every byte, so that a class needs no bounds check.
        let mut votes = [0_u16; 256];
        for leaf in &leaves[..roots.len()] {
            let Node { classes, first_share, .. } = self.nodes[*leaf as usize];
            votes[usize::from(classes[0])] += u16::from(first_share);
            votes[usize::from(classes[1])] += u16::from(255 - first_share);
        }
        let share_per_vote = weight / (255 * roots.len().max(1)) as f32;
        shares.iter_mut().zip(votes).for_each(|(share, votes)| *share += share_per_vote * f32::from(votes));
    }

    /// Fills the start of `leaves` with the leaf that the row reaches from each root, in the order of arrival.
    ///
    /// Which way a row turns cannot be predicted, so nothing here branches on it. All trees go down a level together,
    /// which lets the processor overlap their loads, and a tree that is at its leaf steps on the spot.
    #[inline]
    fn walk(&self, roots: &[u32], row: &[u8], leaves: &mut [u32; MAX_TREES]) {
        let mut walking = [0_u32; MAX_TREES];
        let mut still_walking = roots.len();
        walking[..still_walking].copy_from_slice(roots);
        let mut arrived = 0;
        let mut levels = FIRST_LEVELS;
        while still_walking > 0 {
            for _ in 0..levels {
                for at in &mut walking[..still_walking] {
                    let node = &self.nodes[*at as usize];
                    *at += u32::from(node.to_left) + u32::from(row[usize::from(node.feature)] > node.threshold);
                }
            }
            levels = LATER_LEVELS;
            // Each tree is written to both lists, and only the list where it belongs grows.
            let walked = still_walking;
            still_walking = 0;
            for index in 0..walked {
                let at = walking[index];
                let is_leaf = self.nodes[at as usize].is_leaf();
                walking[still_walking] = at;
                leaves[arrived] = at;
                still_walking += usize::from(!is_leaf);
                arrived += usize::from(is_leaf);
            }
        }
    }

    /// Whether every walk ends at a leaf and stays inside the row, as it may not in a damaged file.
    pub fn is_sound(&self, width: usize) -> bool {
        let roots_are_sound = self.roots.len() < MAX_TREES
            && self.roots.is_sorted()
            && self.roots.iter().all(|root| (*root as usize) < self.nodes.len());
        roots_are_sound && (0..self.nodes.len()).all(|at| self.is_node_sound(at, width))
    }

    fn is_node_sound(&self, at: usize, width: usize) -> bool {
        let node = &self.nodes[at];
        let right_child = at + usize::from(node.to_left) + 1;
        let stays_inside = if node.is_leaf() { node.threshold == 255 } else { right_child < self.nodes.len() };
        stays_inside && usize::from(node.feature) < width
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A tree that answers with the row's one byte, or with `depth` if that is less. Each class is a level deeper.
    fn ladder(depth: u8) -> Tree {
        let sure_of = |class| Node::leaf([class, 0], 255);
        let mut tree: Tree = (0..depth).flat_map(|level| [Node::split(0, level, 1), sure_of(level)]).collect();
        tree.push(sure_of(depth));
        tree
    }

    fn assert_vote(forest: &Forest, byte: u8, expected: &[(usize, f32)]) {
        let mut shares = [0.0; 32];
        forest.vote(&[byte], &mut shares);
        for (class, share) in expected {
            assert!((shares[*class] - share).abs() < 1e-6, "{shares:?}");
        }
    }

    #[test]
    fn shallow_and_deep_trees_each_reach_their_own_leaf() {
        let forest = Forest::of(vec![ladder(20), ladder(1), ladder(10), ladder(20)]);
        assert_vote(&forest, 0, &[(0, 1.0)]);
        assert_vote(&forest, 17, &[(1, 0.25), (10, 0.25), (17, 0.5)]);
        assert_vote(&forest, 255, &[(1, 0.25), (10, 0.25), (20, 0.5)]);
    }

    #[test]
    fn a_leaf_shares_its_vote_between_two_classes() {
        assert_vote(&Forest::of(vec![vec![Node::leaf([3, 5], 204)]]), 0, &[(3, 0.8), (5, 0.2)]);
    }

    #[test]
    fn removing_the_oldest_leaves_the_rest_whole() {
        let mut forest = Forest::of(vec![ladder(3), ladder(1), ladder(2)]);
        forest.remove_oldest(1);
        assert_eq!(forest, Forest::of(vec![ladder(1), ladder(2)]));
    }

    #[test]
    fn a_walk_that_would_leave_the_nodes_or_the_row_is_unsound() {
        let mut tree = ladder(2);
        assert!(Forest::of(vec![tree.clone()]).is_sound(1));
        assert!(!Forest::of(vec![tree.clone()]).is_sound(0));
        tree.pop();
        assert!(!Forest::of(vec![tree]).is_sound(1));
    }
}
