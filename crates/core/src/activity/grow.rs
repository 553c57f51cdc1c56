//! Grows trees: extremely randomised ones for the recogniser, and the standard kind for the baselines.

use std::{collections::VecDeque, ops::Range};

use rand::Rng;

use super::{
    forest::{Forest, Node, Tree},
    rows::{Example, Rows},
    split::{Split, best_split, by_class, random_split, total_weight},
};
use crate::{
    home::ActivityId,
    random::{Random, seeded},
};

/// Arbitrary.
const SEED: u64 = 0x7233;
/// A node with fewer rows becomes a leaf. Set by hand; higher gives smaller, coarser trees.
const FEWEST_ROWS_FOR_RANDOM_SPLIT: usize = 10;
const FEWEST_ROWS_FOR_BEST_SPLIT: usize = 20;
/// The trees of a baseline, as in the designs that they follow.
const STANDARD_TREES: u32 = 100;
/// A node holds the distance to its children in 16 bits.
const MAX_NODES: usize = u16::MAX as usize;

/// How a node's question is chosen.
#[derive(Clone, Copy)]
pub(super) enum Splitter {
    /// By [`random_split`].
    Random,
    /// By [`best_split`].
    Best,
}

impl Splitter {
    /// `None` if these examples, grouped by class, should stay together in a leaf.
    fn split(self, rows: &Rows, examples: &[Example], random: &mut Random) -> Option<Split> {
        let is_one_class = examples.first()?.class == examples.last()?.class;
        if is_one_class {
            return None;
        }
        match self {
            Self::Random if examples.len() >= FEWEST_ROWS_FOR_RANDOM_SPLIT => random_split(rows, examples, random),
            Self::Best if examples.len() >= FEWEST_ROWS_FOR_BEST_SPLIT => best_split(rows, examples, random),
            _ => None,
        }
    }
}

/// Grows a tree for each of the numbers, on the examples that `draw` gives it.
/// A tree's number seeds its own generator, so threads do not change it.
pub(super) fn grow_trees(
    numbers: Range<u32>,
    rows: &Rows,
    splitter: Splitter,
    draw: impl Fn(&mut Random) -> Vec<Example> + Sync,
) -> Vec<Tree> {
    #[cfg(feature = "parallel")]
    use rayon::prelude::*;
    #[cfg(feature = "parallel")]
    let numbers = numbers.into_par_iter();
    let grow_one = |number| {
        let mut random = seeded(SEED, u64::from(number));
        grow(rows, draw(&mut random), splitter, &mut random)
    };
    numbers.map(grow_one).collect()
}

/// An ordinary random forest, in which each class counts alike.
pub(super) fn standard_forest(rows: &Rows, examples: &[Example]) -> Forest {
    let mut class_sizes = [0.0; ActivityId::LIMIT];
    for example in examples {
        class_sizes[usize::from(example.class)] += 1.0;
    }
    let draw = |random: &mut Random| balanced_bootstrap(examples, &class_sizes, random);
    Forest::of(grow_trees(0..STANDARD_TREES, rows, Splitter::Best, draw))
}

/// As many examples again, drawn with replacement, and weighted so that each class counts about the same.
fn balanced_bootstrap(examples: &[Example], class_sizes: &[f32], random: &mut Random) -> Vec<Example> {
    let size = examples.len();
    let mut times_drawn = vec![0.0; size];
    for _ in 0..size {
        times_drawn[random.random_range(0..size)] += 1.0;
    }
    let mut drawn = Vec::new();
    for (example, times) in examples.iter().zip(times_drawn) {
        if times > 0.0 {
            let weight = times * size as f32 / class_sizes[usize::from(example.class)];
            drawn.push(Example { weight, ..*example });
        }
    }
    drawn
}

/// Breadth first. Each node that waits has its place in the tree, and its own stretch of `examples`.
fn grow(rows: &Rows, mut examples: Vec<Example>, splitter: Splitter, random: &mut Random) -> Tree {
    // Partitions are stable, so this keeps every node's examples grouped by class.
    examples.sort_by_key(|example| example.class);
    let mut spare = examples.clone();
    let mut tree = vec![Node::default()];
    let mut waiting = VecDeque::from([(0, 0..examples.len())]);
    while let Some((at, stretch)) = waiting.pop_front() {
        let own = &mut examples[stretch.clone()];
        let has_room = tree.len() + 2 <= MAX_NODES;
        let split = if has_room { splitter.split(rows, own, random) } else { None };
        let Some(split) = split else {
            tree[at] = leaf(own);
            continue;
        };
        let middle = stretch.start + partition(rows, own, split, &mut spare);
        let left_child = tree.len();
        tree[at] = Node::split(split.feature, split.threshold, left_child - at);
        tree.extend([Node::default(); 2]);
        waiting.push_back((left_child, stretch.start..middle));
        waiting.push_back((left_child + 1, middle..stretch.end));
    }
    tree
}

/// Moves the examples above the threshold to the end, keeping the order on each side. Gives the number of the others.
fn partition(rows: &Rows, examples: &mut [Example], split: Split, spare: &mut [Example]) -> usize {
    let mut below = 0;
    let mut above = 0;
    for index in 0..examples.len() {
        let example = examples[index];
        let is_above = rows.get(example.row)[split.feature] > split.threshold;
        // Written to both sides, of which only the right one grows: a branch here could not be predicted.
        examples[below] = example;
        spare[above] = example;
        below += usize::from(!is_above);
        above += usize::from(is_above);
    }
    examples[below..].copy_from_slice(&spare[..above]);
    below
}

#[derive(Clone, Copy, Default)]
struct ClassWeight {
    class: u8,
    weight: f32,
}

/// A leaf that votes for the two heaviest classes.
fn leaf(examples: &[Example]) -> Node {
    let mut first = ClassWeight::default();
    let mut second = ClassWeight::default();
    for of_class in by_class(examples) {
        let next = ClassWeight { class: of_class[0].class, weight: total_weight(of_class) };
        if next.weight > first.weight {
            second = first;
            first = next;
        } else if next.weight > second.weight {
            second = next;
        }
    }
    let first_share = (255.0 * first.weight / (first.weight + second.weight)).round() as u8;
    Node::leaf([first.class, second.class], first_share)
}
