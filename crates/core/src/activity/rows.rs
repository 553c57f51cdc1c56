//! Rows of features with their classes, ready to learn from, and how to thin them out by weight.

use rand::Rng;

use crate::random::Random;

/// Rounds of correction in [`keep_factor`]. Set by hand; more would come closer to the wanted number.
const CORRECTIONS: usize = 6;

/// A labelled row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Example {
    /// Its number in [`Rows`].
    pub row: u32,
    pub class: u8,
    pub weight: f32,
}

/// Rows of one width, end to end.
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

/// Some items that weigh the same.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub weight_each: f32,
    pub items: f32,
}

/// The factor that turns weights into chances of being kept, so that about `wanted` items are.
pub(super) fn keep_factor(groups: impl Iterator<Item = Group> + Clone, wanted: usize) -> f32 {
    let total_weight: f64 = groups.clone().map(|group| f64::from(group.weight_each * group.items)).sum();
    let mut factor = wanted as f64 / total_weight;
    // A chance stops at 1, so heavy items yield fewer than their weight promised. The others make up for that.
    for _ in 0..CORRECTIONS {
        let kept_of = |group: Group| (f64::from(group.weight_each) * factor).min(1.0) * f64::from(group.items);
        let kept: f64 = groups.clone().map(kept_of).sum();
        factor *= wanted as f64 / kept;
    }
    factor as f32
}

/// Draws random subsets of some examples, keeping the heavy ones more often.
pub(super) struct Thinner<'a> {
    examples: &'a [Example],
    keep_factor: f32,
}

impl<'a> Thinner<'a> {
    pub fn new(examples: &'a [Example], wanted: usize) -> Self {
        let groups = examples.iter().map(|example| Group { weight_each: example.weight, items: 1.0 });
        Self { examples, keep_factor: keep_factor(groups, wanted) }
    }

    /// About as many as were wanted. Each survivor has the weight of those that it stands for.
    pub fn draw(&self, random: &mut Random) -> Vec<Example> {
        let mut kept = Vec::new();
        for example in self.examples {
            let chance = example.weight * self.keep_factor;
            if random.random::<f32>() < chance {
                kept.push(Example { weight: chance.max(1.0), ..*example });
            }
        }
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_items_share_the_wanted_number() {
        let factor = keep_factor([Group { weight_each: 2.0, items: 100.0 }].into_iter(), 10);
        assert!((factor - 0.05).abs() < 1e-6);
    }

    #[test]
    fn a_heavy_item_is_kept_once_and_the_light_ones_fill_the_rest() {
        let groups = [Group { weight_each: 1_000.0, items: 1.0 }, Group { weight_each: 1.0, items: 100.0 }];
        assert!((keep_factor(groups.into_iter(), 11) - 0.1).abs() < 1e-3);
    }
}
