//! A network with one hidden layer. It errs in other places than the trees do, and learns from one label at a time.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{home::ActivityId, random::Random};

const HIDDEN: usize = 48;
type Layer = [f32; HIDDEN];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Net {
    /// `HIDDEN` biases, then as many weights for each feature.
    input: Vec<f32>,
    /// `HIDDEN` weights for each class.
    output: Vec<f32>,
    class_biases: Vec<f32>,
}

/// The features that are not zero, which in a large home is few of them. Kept between calls to save allocating.
#[derive(Clone, Debug, Default)]
pub(super) struct Inputs(Vec<(u32, f32)>);

impl Inputs {
    fn gather(&mut self, row: &[u8], scale: f32, keeps: impl Fn(usize) -> bool) -> &[(u32, f32)] {
        self.0.resize(row.len() + 1, (0, 1.0));
        let mut count = 1;
        for (feature, byte) in row.iter().enumerate() {
            self.0[count] = (feature as u32 + 1, f32::from(*byte) * scale);
            count += usize::from((*byte != 0) & keeps(feature));
        }
        &self.0[..count]
    }
}

impl Net {
    /// Makes room for more features and classes.
    pub fn grow(&mut self, width: usize, classes: usize, random: &mut Random) {
        self.input.resize_with((width + 1) * HIDDEN, || random.random_range(-0.1..0.1));
        self.output.resize_with(classes * HIDDEN, || random.random_range(-0.2..0.2));
        self.class_biases.resize(classes, 0.0);
    }

    /// Weight decay.
    pub fn shrink(&mut self, factor: f32) {
        self.input.iter_mut().chain(&mut self.output).for_each(|weight| *weight *= factor);
    }

    pub fn is_sound(&self, width: usize, classes: usize) -> bool {
        (self.input.len(), self.output.len(), self.class_biases.len())
            == ((width + 1) * HIDDEN, classes * HIDDEN, classes)
    }

    /// Overwrites `chances` with each class's probability.
    pub fn predict(&self, row: &[u8], inputs: &mut Inputs, chances: &mut [f32]) {
        let hidden = self.hidden(inputs.gather(row, 1.0 / 255.0, |_| true));
        self.classify(&hidden, chances);
    }

    /// One step of gradient descent, with a random quarter of the features hidden so that none is leaned on.
    pub fn learn(&mut self, row: &[u8], class: usize, rate: f32, inputs: &mut Inputs, random: &mut Random) {
        let mut masks = [0_u64; 8];
        masks.fill_with(|| random.random::<u64>() | random.random::<u64>());
        let inputs =
            inputs.gather(row, 1.0 / 0.75 / 255.0, |feature| (masks[feature / 64 % 8] >> (feature % 64)) & 1 == 1);
        let hidden = self.hidden(inputs);
        let errors = &mut [0.0; ActivityId::LIMIT][..self.class_biases.len()];
        self.classify(&hidden, errors);
        errors[class] -= 1.0;
        if errors[class] > -0.02 {
            return;
        }
        let mut step: Layer = [0.0; HIDDEN];
        for ((weights, bias), error) in self.output.as_chunks_mut().0.iter_mut().zip(&mut self.class_biases).zip(errors)
        {
            add_scaled(&mut step, weights, -rate * *error);
            add_scaled(weights, &hidden, -rate * *error);
            *bias -= rate * *error;
        }
        step.iter_mut().zip(hidden).for_each(|(step, unit)| *step = if unit > 0.0 { *step } else { 0.0 });
        let layers = self.input.as_chunks_mut().0;
        for (feature, value) in inputs {
            add_scaled(&mut layers[*feature as usize], &step, *value);
        }
    }

    fn hidden(&self, inputs: &[(u32, f32)]) -> Layer {
        let (layers, mut hidden) = (self.input.as_chunks().0, [0.0; HIDDEN]);
        for (feature, value) in inputs {
            add_scaled(&mut hidden, &layers[*feature as usize], *value);
        }
        hidden.iter_mut().for_each(|unit| *unit = if *unit > 0.0 { *unit } else { 0.0 });
        hidden
    }

    fn classify(&self, hidden: &Layer, chances: &mut [f32]) {
        for ((chance, weights), bias) in chances.iter_mut().zip(self.output.as_chunks().0).zip(&self.class_biases) {
            *chance = bias + dot(weights, hidden);
        }
        let highest = chances.iter().copied().fold(f32::MIN, f32::max);
        chances.iter_mut().for_each(|chance| *chance = rough_exp(*chance - highest));
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
    }
}

/// (1 + x/256)^256: close enough for x below zero, and it vectorises.
fn rough_exp(x: f32) -> f32 {
    (0..8).fold(1.0 + if x > -20.0 { x } else { -20.0 } / 256.0, |power, _| power * power)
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
