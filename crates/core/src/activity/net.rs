//! A network with one hidden layer. It errs in other places than the trees do, and learns from one label at a time.
//!
//! Its loops run over arrays of a fixed length and do not branch, so that the compiler vectorises them.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{home::ActivityId, random::Random};

/// Units in the hidden layer. Set by hand, to a whole number of vectors; time and size grow in step with it.
const HIDDEN: usize = 48;
/// New weights are drawn evenly from within this distance of zero. Set by hand.
const FIRST_INPUT_WEIGHT: f32 = 0.1;
const FIRST_OUTPUT_WEIGHT: f32 = 0.2;
/// An example whose class lacks less than this of probability 1 is skipped, to save time. Set by hand.
const NEGLIGIBLE_ERROR: f32 = 0.02;

/// A number for each hidden unit.
type Layer = [f32; HIDDEN];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Net {
    /// A [`Layer`] of biases, then a layer of weights for each feature.
    input: Vec<f32>,
    /// A layer of weights for each class.
    output: Vec<f32>,
    class_biases: Vec<f32>,
}

#[derive(Clone, Copy, Debug)]
struct Input {
    /// Which layer of `Net::input` it multiplies.
    layer: u32,
    value: f32,
}

const BIAS_INPUT: Input = Input { layer: 0, value: 1.0 };

/// Room for the features that are not zero, which in a large home is few. Kept between calls to save allocating.
#[derive(Clone, Debug, Default)]
pub(super) struct Inputs(Vec<Input>);

impl Inputs {
    /// The bias, then each feature that is not zero and that `keeps` allows, times `scale`.
    fn gather(&mut self, row: &[u8], scale: f32, keeps: impl Fn(usize) -> bool) -> &[Input] {
        self.0.resize(row.len() + 1, BIAS_INPUT);
        let mut count = 1;
        for (feature, byte) in row.iter().enumerate() {
            // Every feature is written, and the next overwrites one that is not wanted. That spares a branch.
            self.0[count] = Input { layer: feature as u32 + 1, value: f32::from(*byte) * scale };
            count += usize::from((*byte != 0) & keeps(feature));
        }
        &self.0[..count]
    }
}

/// Hides a random quarter of the features from one step of learning, so that none is leaned on.
/// It has a bit for each feature, and repeats in rows that are longer.
struct Dropout([u64; 8]);

impl Dropout {
    /// The chance that either of two random bits is set.
    const KEPT_SHARE: f32 = 0.75;

    fn draw(random: &mut Random) -> Self {
        let mut words = [0; 8];
        words.fill_with(|| random.random::<u64>() | random.random::<u64>());
        Self(words)
    }

    fn keeps(&self, feature: usize) -> bool {
        (self.0[feature / 64 % self.0.len()] >> (feature % 64)) & 1 == 1
    }
}

impl Net {
    /// Makes room for more features and classes, and keeps what it has learned.
    pub fn grow(&mut self, width: usize, classes: usize, random: &mut Random) {
        self.input.resize_with((width + 1) * HIDDEN, || random.random_range(-FIRST_INPUT_WEIGHT..FIRST_INPUT_WEIGHT));
        self.output.resize_with(classes * HIDDEN, || random.random_range(-FIRST_OUTPUT_WEIGHT..FIRST_OUTPUT_WEIGHT));
        self.class_biases.resize(classes, 0.0);
    }

    /// Weight decay.
    pub fn shrink(&mut self, factor: f32) {
        self.input.iter_mut().chain(&mut self.output).for_each(|weight| *weight *= factor);
    }

    /// Whether it has the size for these rows and classes, as it may not in a damaged file.
    pub fn is_sound(&self, width: usize, classes: usize) -> bool {
        self.input.len() == (width + 1) * HIDDEN
            && self.output.len() == classes * HIDDEN
            && self.class_biases.len() == classes
    }

    /// Overwrites `chances` with each class's probability.
    pub fn predict(&self, row: &[u8], inputs: &mut Inputs, chances: &mut [f32]) {
        let hidden = self.hidden(inputs.gather(row, 1.0 / 255.0, |_| true));
        self.softmax(&hidden, chances);
    }

    /// One step of gradient descent on the cross-entropy of one example.
    pub fn learn(&mut self, row: &[u8], class: usize, rate: f32, inputs: &mut Inputs, random: &mut Random) {
        let dropout = Dropout::draw(random);
        let inputs = inputs.gather(row, 1.0 / Dropout::KEPT_SHARE / 255.0, |feature| dropout.keeps(feature));
        let hidden = self.hidden(inputs);
        let errors = &mut [0.0; ActivityId::LIMIT][..self.class_biases.len()];
        self.softmax(&hidden, errors);
        errors[class] -= 1.0;
        if errors[class] > -NEGLIGIBLE_ERROR {
            return;
        }

        let mut hidden_step: Layer = [0.0; HIDDEN];
        let class_weights = self.output.as_chunks_mut().0;
        for ((weights, bias), error) in class_weights.iter_mut().zip(&mut self.class_biases).zip(errors) {
            add_scaled(&mut hidden_step, weights, -rate * *error);
            add_scaled(weights, &hidden, -rate * *error);
            *bias -= rate * *error;
        }
        // A unit that was off had no part in the error.
        hidden_step.iter_mut().zip(hidden).for_each(|(step, unit)| *step = if unit > 0.0 { *step } else { 0.0 });
        let layers = self.input.as_chunks_mut().0;
        for input in inputs {
            add_scaled(&mut layers[input.layer as usize], &hidden_step, input.value);
        }
    }

    /// The hidden units, with those below zero switched off (ReLU).
    fn hidden(&self, inputs: &[Input]) -> Layer {
        let layers = self.input.as_chunks().0;
        let mut hidden = [0.0; HIDDEN];
        for input in inputs {
            add_scaled(&mut hidden, &layers[input.layer as usize], input.value);
        }
        hidden.iter_mut().for_each(|unit| *unit = if *unit > 0.0 { *unit } else { 0.0 });
        hidden
    }

    /// Overwrites `chances` with the probabilities that these hidden units give.
    fn softmax(&self, hidden: &Layer, chances: &mut [f32]) {
        for ((chance, weights), bias) in chances.iter_mut().zip(self.output.as_chunks().0).zip(&self.class_biases) {
            *chance = bias + dot(weights, hidden);
        }
        let highest = chances.iter().copied().fold(f32::MIN, f32::max);
        chances.iter_mut().for_each(|chance| *chance = rough_exp(*chance - highest));
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
    }
}

/// e^x as (1 + x/256)^256, by squaring eight times. That is close enough for x below zero, and it vectorises.
fn rough_exp(x: f32) -> f32 {
    // Below this the result is as good as zero, and far below it the formula fails.
    const LOWEST: f32 = -20.0;
    let x = if x > LOWEST { x } else { LOWEST };
    (0..8).fold(1.0 + x / 256.0, |power, _| power * power)
}

fn add_scaled(sum: &mut Layer, layer: &Layer, scale: f32) {
    sum.iter_mut().zip(layer).for_each(|(sum, value)| *sum += value * scale);
}

/// Summed in four lanes, in a fixed order: that vectorises, and gives the same bits everywhere.
fn dot(a: &Layer, b: &Layer) -> f32 {
    let mut lanes = [0.0; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        (0..4).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    lanes.iter().sum()
}
