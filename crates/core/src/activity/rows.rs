//! Feature rows with their classes, ready to learn from.

use rand::Rng;

use crate::random::Random;

#[derive(Clone, Copy, Debug)]
pub(super) struct Example {
    pub row: u32,
    pub class: u8,
    pub weight: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Rows {
    pub width: usize,
    bytes: Vec<u8>,
}

impl Rows {
    pub fn new(width: usize) -> Self {
        Self { width, bytes: Vec::new() }
    }

    /// Adds a row of zeros to be filled in, and gives its number.
    pub fn push(&mut self) -> (u32, &mut [u8]) {
        let start = self.bytes.len();
        self.bytes.resize(start + self.width, 0);
        ((start / self.width) as u32, &mut self.bytes[start..])
    }

    pub fn get_mut(&mut self, row: u32) -> &mut [u8] {
        &mut self.bytes[row as usize * self.width..][..self.width]
    }

    pub fn get(&self, row: u32) -> &[u8] {
        &self.bytes[row as usize * self.width..][..self.width]
    }
}

/// The factor that turns weights into chances of being kept, so that about `wanted` of the `(weight, count)` items are.
pub(super) fn keep_factor(items: impl Iterator<Item = (f32, f32)> + Clone, wanted: usize) -> f32 {
    let mut factor = wanted as f64 / items.clone().map(|(weight, count)| f64::from(weight * count)).sum::<f64>();
    for _ in 0..6 {
        let kept: f64 =
            items.clone().map(|(weight, count)| (f64::from(weight) * factor).min(1.0) * f64::from(count)).sum();
        factor *= wanted as f64 / kept;
    }
    factor as f32
}

/// Keeps heavy examples more often, and leaves each survivor the weight of those that it stands for.
pub(super) fn thin(examples: &[Example], factor: f32, random: &mut Random) -> Vec<Example> {
    let kept = examples.iter().filter(|example| random.random::<f32>() < example.weight * factor);
    kept.map(|example| Example { weight: (example.weight * factor).max(1.0), ..*example }).collect()
}
