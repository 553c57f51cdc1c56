//! Decision trees over rows of bytes, all in one flat array.
//!
//! Our own, because the tree crates that build for wasm train too slowly: see docs/recognition.md.

use std::ops::Range;

use serde::{Deserialize, Serialize};

const MAX_TREES: usize = 128;

/// A split, or a leaf that leads to itself, so that a walk needs no branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Node {
    pub feature: u16,
    /// Rows above it go to the node after the left child. A leaf has 255.
    pub threshold: u8,
    /// How many nodes further on the left child is. A leaf has 0.
    pub to_left: u16,
    /// A leaf's two likeliest classes, and the first one's share of 255.
    pub classes: [u8; 2],
    pub first_share: u8,
}

pub(super) type Tree = Vec<Node>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Forest {
    nodes: Vec<Node>,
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
        let removed = self.roots.get(count).map_or(self.nodes.len(), |root| *root as usize);
        self.nodes.drain(..removed);
        self.roots = self.roots.iter().skip(count).map(|root| root - removed as u32).collect();
    }

    pub fn trees(&self) -> usize {
        self.roots.len()
    }

    /// Adds each class's share of the votes.
    pub fn vote(&self, row: &[u8], shares: &mut [f32]) {
        self.vote_among(0..self.trees(), row, 1.0, shares);
    }

    /// The same for some of the trees, times `weight`.
    pub fn vote_among(&self, trees: Range<usize>, row: &[u8], weight: f32, shares: &mut [f32]) {
        let roots = &self.roots[trees];
        // All trees go down a level together, so that the processor overlaps their loads.
        // Every few levels, those that have reached a leaf drop out.
        let (mut walking, mut votes) = ([0_u32; MAX_TREES], [0_u16; 256]);
        let (mut still_walking, mut levels) = (roots.len(), 8);
        walking[..still_walking].copy_from_slice(roots);
        let (mut leaves, mut arrived) = ([0_u32; MAX_TREES], 0);
        while still_walking > 0 {
            for _ in 0..std::mem::replace(&mut levels, 4) {
                for at in &mut walking[..still_walking] {
                    let node = &self.nodes[*at as usize];
                    *at += u32::from(node.to_left) + u32::from(row[usize::from(node.feature)] > node.threshold);
                }
            }
            for index in 0..std::mem::take(&mut still_walking) {
                let at = walking[index];
                let is_leaf = self.nodes[at as usize].to_left == 0;
                (walking[still_walking], leaves[arrived]) = (at, at);
                (still_walking, arrived) = (still_walking + usize::from(!is_leaf), arrived + usize::from(is_leaf));
            }
        }
        for Node { classes, first_share, .. } in leaves[..arrived].iter().map(|leaf| self.nodes[*leaf as usize]) {
            votes[usize::from(classes[0])] += u16::from(first_share);
            votes[usize::from(classes[1])] += u16::from(255 - first_share);
        }
        let unit = weight / (255 * roots.len().max(1)) as f32;
        shares.iter_mut().zip(votes).for_each(|(share, votes)| *share += unit * f32::from(votes));
    }

    /// Whether every walk ends at a leaf and stays inside the row, as it may not in a damaged file.
    pub fn is_sound(&self, width: usize) -> bool {
        let is_sound = |(at, node): (usize, &Node)| {
            usize::from(node.feature) < width
                && if node.to_left == 0 {
                    node.threshold == 255
                } else {
                    at + usize::from(node.to_left) + 1 < self.nodes.len()
                }
        };
        self.roots.len() < MAX_TREES
            && self.roots.is_sorted()
            && self.roots.iter().all(|root| (*root as usize) < self.nodes.len())
            && self.nodes.iter().enumerate().all(is_sound)
    }
}
