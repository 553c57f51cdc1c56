//! Fits the trees and the network to examples: the steps that first training and later learning share.

use std::ops::Range;

use rand::Rng;
use rand_distr::weighted::WeightedAliasIndex;

use super::{
    forest::Tree,
    grow::{Splitter, grow_trees},
    net::{Inputs, Net},
    rows::{Example, Rows, Thinner},
};
use crate::random::Random;

/// The trees of a recogniser. More did not help on validation days.
pub(super) const TREES: u32 = 48;
/// About how many rows each of them is grown on. Set by hand; more make a tree larger and slower to grow.
pub(super) const ROWS_PER_TREE: usize = 6_000;
/// The network's rate at the start of training. Set by hand; higher learns faster and less steadily.
pub(super) const LEARNING_RATE: f32 = 0.012;
/// How fast weights shrink, per step and unit of rate. Set by hand; higher gives a smoother network.
const WEIGHT_DECAY: f32 = 0.003;
/// Decay touches every weight, so it is saved up over this many steps.
const STEPS_PER_DECAY: usize = 500;

/// An extremely randomised tree for each of the numbers, each on its own draw of the examples.
pub(super) fn random_trees(rows: &Rows, examples: &[Example], rows_per_tree: usize, numbers: Range<u32>) -> Vec<Tree> {
    let thinner = Thinner::new(examples, rows_per_tree);
    grow_trees(numbers, rows, Splitter::Random, |random| thinner.draw(random))
}

/// Stochastic gradient descent on examples drawn by weight, with a rate that falls to zero.
pub(super) fn train_net(net: &mut Net, rows: &Rows, examples: &[Example], steps: usize, random: &mut Random) {
    let weights = examples.iter().map(|example| example.weight).collect();
    let Ok(by_weight) = WeightedAliasIndex::new(weights) else { return };
    let mut inputs = Inputs::default();
    for step in 0..steps {
        let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
        if step % STEPS_PER_DECAY == 0 {
            net.shrink(1.0 - WEIGHT_DECAY * rate * STEPS_PER_DECAY as f32);
        }
        let Example { row, class, .. } = examples[random.sample(&by_weight)];
        net.learn(rows.get(row), class.into(), rate, &mut inputs, random);
    }
}
