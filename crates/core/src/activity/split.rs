//! Two ways to choose the question that a tree's node asks. Both need the node's examples grouped by class.

use rand::Rng;

use super::rows::{Example, Rows};
use crate::{home::ActivityId, random::Random};

/// Random cuts that are compared at a node. Set by hand, to a whole number of vectors; more make trees more alike.
const CANDIDATES: usize = 16;
/// Tries at finding them, since most features are the same in any two rows. Set by hand.
const MAX_DRAWS: usize = CANDIDATES * 8;
/// To save time, a big node's cuts are compared on at most this many of its rows. Set by hand.
const MAX_COMPARED_ROWS: usize = 160;
/// A weight that is only rounding error.
const NEGLIGIBLE_WEIGHT: f32 = 1e-3;
const BYTE_VALUES: usize = 256;

/// "Is this feature above this threshold?"
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Split {
    pub feature: usize,
    pub threshold: u8,
}

/// The examples of each class in turn.
pub(super) fn by_class(examples: &[Example]) -> impl Iterator<Item = &[Example]> {
    examples.chunk_by(|a, b| a.class == b.class)
}

pub(super) fn total_weight(examples: &[Example]) -> f32 {
    examples.iter().map(|example| example.weight).sum()
}

/// The best of a few random cuts, by Gini impurity. `None` if no cut was found that parts the rows.
pub(super) fn random_split(rows: &Rows, examples: &[Example], random: &mut Random) -> Option<Split> {
    let candidates = Candidates::draw(rows, examples, random);
    let stride = examples.len().div_ceil(MAX_COMPARED_ROWS);
    let compared = examples.iter().skip(random.random_range(0..stride)).step_by(stride);
    let purities = candidates.purities(rows, compared);
    let best = (0..candidates.found).max_by(|a, b| purities[*a].total_cmp(&purities[*b]))?;
    Some(Split { feature: candidates.features[best], threshold: candidates.thresholds[best] })
}

/// Cuts side by side, one in each *lane* of the arrays, so that vector instructions try them all on a row at once.
struct Candidates {
    features: [usize; CANDIDATES],
    thresholds: [u8; CANDIDATES],
    /// The lanes from here on hold nothing of use. They are worked on all the same, to keep the loops' length fixed.
    found: usize,
}

impl Candidates {
    /// A cut between two rows' values is sure to part them, and needs no pass to find a feature's range.
    fn draw(rows: &Rows, examples: &[Example], random: &mut Random) -> Self {
        // One draw makes four choices, from 16 bits each: the feature, two rows, and a place between their values.
        let pick = |bits: u64, limit: usize| (((bits & 0xffff) * limit as u64) >> 16) as usize;
        let mut features = [0; CANDIDATES];
        let mut thresholds = [255; CANDIDATES];
        let mut found = 0;
        for _ in 0..MAX_DRAWS {
            let bits: u64 = random.random();
            let feature = pick(bits, rows.width);
            let value = |bits: u64| rows.get(examples[pick(bits, examples.len())].row)[feature];
            let a = value(bits >> 16);
            let b = value(bits >> 32);
            features[found] = feature;
            thresholds[found] = a.min(b) + pick(bits >> 48, usize::from(a.abs_diff(b))) as u8;
            // Equal values make no cut, and the next draw overwrites the lane. That spares a branch.
            found += usize::from(a != b);
            if found == CANDIDATES {
                break;
            }
        }
        Self { features, thresholds, found }
    }

    /// For each cut, the sum over its two sides of Σ(class weight²) / side weight. Higher is less Gini impurity.
    fn purities<'a>(&self, rows: &Rows, examples: impl Iterator<Item = &'a Example>) -> [f32; CANDIDATES] {
        let mut examples = examples.peekable();
        let mut total = 0.0;
        let mut above_total = [0.0_f32; CANDIDATES];
        let mut above_squares = [0.0; CANDIDATES];
        let mut below_squares = [0.0; CANDIDATES];
        while let Some(class) = examples.peek().map(|example| example.class) {
            let mut class_weight = 0.0;
            let mut above = [0.0_f32; CANDIDATES];
            while let Some(example) = examples.next_if(|example| example.class == class) {
                // The scattered loads come first, so that the loop after them is plain arithmetic and vectorises.
                let row = rows.get(example.row);
                let mut values = [0; CANDIDATES];
                values.iter_mut().zip(&self.features).for_each(|(value, feature)| *value = row[*feature]);
                class_weight += example.weight;
                for lane in 0..CANDIDATES {
                    above[lane] += f32::from(u8::from(values[lane] > self.thresholds[lane])) * example.weight;
                }
            }
            total += class_weight;
            for lane in 0..CANDIDATES {
                above_total[lane] += above[lane];
                above_squares[lane] += above[lane] * above[lane];
                below_squares[lane] += (class_weight - above[lane]) * (class_weight - above[lane]);
            }
        }
        std::array::from_fn(|lane| {
            let below_total = total - above_total[lane];
            above_squares[lane] / above_total[lane].max(NEGLIGIBLE_WEIGHT)
                + below_squares[lane] / below_total.max(NEGLIGIBLE_WEIGHT)
        })
    }
}

/// The best cut of √width random features, by entropy. `None` if each of them is the same in all the rows.
pub(super) fn best_split(rows: &Rows, examples: &[Example], random: &mut Random) -> Option<Split> {
    let mut histogram = Histogram::new(examples);
    let mut best = BestSoFar::default();
    for _ in 0..rows.width.isqrt() {
        let feature = random.random_range(0..rows.width);
        histogram.fill(rows, examples, feature);
        histogram.drain_cuts(|threshold, entropy| best.offer(Split { feature, threshold }, entropy));
    }
    best.split
}

/// The first split of those with the least entropy.
#[derive(Default)]
struct BestSoFar {
    split: Option<Split>,
    entropy: f32,
}

impl BestSoFar {
    fn offer(&mut self, split: Split, entropy: f32) {
        if self.split.is_none() || entropy < self.entropy {
            *self = Self { split: Some(split), entropy };
        }
    }
}

/// The weight of each class at each value of one feature. Classes are numbered among those that the node has.
struct Histogram {
    class_totals: Vec<f32>,
    total: f32,
    /// By value, then by class.
    weights: Vec<f32>,
    occurs: [bool; BYTE_VALUES],
}

impl Histogram {
    fn new(examples: &[Example]) -> Self {
        let class_totals: Vec<f32> = by_class(examples).map(total_weight).collect();
        Self {
            total: class_totals.iter().sum(),
            weights: vec![0.0; BYTE_VALUES * class_totals.len()],
            occurs: [false; BYTE_VALUES],
            class_totals,
        }
    }

    fn fill(&mut self, rows: &Rows, examples: &[Example], feature: usize) {
        let classes = self.class_totals.len();
        for (class, examples) in by_class(examples).enumerate() {
            for example in examples {
                let value = usize::from(rows.get(example.row)[feature]);
                self.weights[value * classes + class] += example.weight;
                self.occurs[value] = true;
            }
        }
    }

    /// Offers the threshold midway between each two values that occur, with its entropy. Leaves the histogram empty.
    ///
    /// A side's entropy times its weight is `x_log_x(side) - Σ x_log_x(class)`. Moving the cut past a value changes
    /// the terms of only the classes that have that value.
    fn drain_cuts(&mut self, mut offer: impl FnMut(u8, f32)) {
        let classes = self.class_totals.len();
        let mut below = [0.0; ActivityId::LIMIT];
        let mut below_total = 0.0;
        let mut class_terms: [f32; ActivityId::LIMIT] =
            std::array::from_fn(|class| self.class_totals.get(class).map_or(0.0, |all| x_log_x(*all)));
        let mut previous_value = None;
        for value in (0..BYTE_VALUES).filter(|value| self.occurs[*value]) {
            if let Some(previous) = previous_value {
                let side_terms = x_log_x(below_total) + x_log_x(self.total - below_total);
                offer(((previous + value - 1) / 2) as u8, side_terms - class_terms[..classes].iter().sum::<f32>());
            }
            previous_value = Some(value);
            for (class, weight) in self.weights[value * classes..][..classes].iter_mut().enumerate() {
                let weight = std::mem::take(weight);
                if weight > 0.0 {
                    below[class] += weight;
                    below_total += weight;
                    class_terms[class] = x_log_x(below[class]) + x_log_x(self.class_totals[class] - below[class]);
                }
            }
        }
        self.occurs.fill(false);
    }
}

fn x_log_x(x: f32) -> f32 {
    if x > NEGLIGIBLE_WEIGHT { x * libm::logf(x) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::seeded;

    /// Rows of one feature, from `(value, class)`.
    fn node(labelled_values: &[(u8, u8)]) -> (Rows, Vec<Example>) {
        let mut rows = Rows::new(1);
        let mut examples = Vec::new();
        for &(value, class) in labelled_values {
            let (row, bytes) = rows.push();
            bytes[0] = value;
            examples.push(Example { row, class, weight: 1.0 });
        }
        (rows, examples)
    }

    #[test]
    fn the_best_split_falls_midway_between_the_classes() {
        let (rows, examples) = node(&[(10, 0), (20, 0), (41, 1), (50, 1)]);
        assert_eq!(best_split(&rows, &examples, &mut seeded(0, 0)), Some(Split { feature: 0, threshold: 30 }));
    }

    #[test]
    fn a_cut_between_the_classes_is_purer_than_one_through_a_class() {
        let (rows, examples) = node(&[(10, 0), (20, 0), (41, 1), (50, 1)]);
        let mut candidates = Candidates { features: [0; CANDIDATES], thresholds: [255; CANDIDATES], found: 2 };
        candidates.thresholds[..2].copy_from_slice(&[30, 15]);
        assert_eq!(candidates.purities(&rows, examples.iter())[..2], [4.0, 5.0 / 3.0 + 1.0]);
    }

    #[test]
    fn equal_rows_have_no_split() {
        let (rows, examples) = node(&[(7, 0), (7, 1)]);
        assert_eq!(random_split(&rows, &examples, &mut seeded(0, 0)), None);
        assert_eq!(best_split(&rows, &examples, &mut seeded(0, 0)), None);
    }
}
