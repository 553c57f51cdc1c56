//! Grows trees: extremely randomised ones for the recogniser, and the standard kind for the window forest.

use std::ops::Range;

use rand::Rng;

use super::{
    forest::{Node, Tree},
    rows::{Example, Rows},
};
use crate::{
    home::ActivityId,
    random::{Random, seeded},
};

const CANDIDATES: usize = 16;
/// A big node's splits are compared on this many of its rows.
const JUDGES: usize = 160;

#[derive(Clone, Copy)]
pub(super) enum Splitter {
    /// The best of a few random cuts, by Gini impurity.
    Random,
    /// The best cut of a few random features, by entropy; nodes under 20 rows are left whole.
    Best,
}

type Weights = [f32; ActivityId::LIMIT];

/// Grows the trees with these numbers. Each has its own generator, so threads do not change them.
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
        let mut random = seeded(0x7233, u64::from(number));
        grow(rows, draw(&mut random), splitter, &mut random)
    };
    numbers.map(grow_one).collect()
}

fn grow(rows: &Rows, mut examples: Vec<Example>, splitter: Splitter, random: &mut Random) -> Tree {
    // Stable partitions keep every node's examples grouped by class.
    examples.sort_by_key(|example| example.class);
    let mut spare = examples.clone();
    let mut tree = vec![Node::default()];
    let mut waiting = std::collections::VecDeque::from([(0, 0..examples.len())]);
    while let Some((at, range)) = waiting.pop_front() {
        let node = &mut examples[range.clone()];
        let is_mixed = node.first().map(|first| first.class) != node.last().map(|last| last.class);
        let split = match splitter {
            _ if !is_mixed || tree.len() + 2 > usize::from(u16::MAX) => None,
            Splitter::Random if node.len() >= 10 => random_split(rows, node, random),
            Splitter::Best if node.len() >= 20 => best_split(rows, node, random),
            _ => None,
        };
        let Some((feature, threshold)) = split else {
            tree[at] = leaf(node);
            continue;
        };
        let (mut below, mut above) = (0, 0);
        for index in 0..node.len() {
            let example = node[index];
            let is_above = rows.get(example.row)[feature] > threshold;
            (node[below], spare[above]) = (example, example);
            below += usize::from(!is_above);
            above += usize::from(is_above);
        }
        node[below..].copy_from_slice(&spare[..above]);
        tree[at] = Node { feature: feature as u16, threshold, to_left: (tree.len() - at) as u16, ..Node::default() };
        waiting
            .extend([(tree.len(), range.start..range.start + below), (tree.len() + 1, range.start + below..range.end)]);
        tree.extend([Node::default(); 2]);
    }
    tree
}

fn by_class(examples: &[Example]) -> impl Iterator<Item = &[Example]> {
    examples.chunk_by(|a, b| a.class == b.class)
}

fn leaf(examples: &[Example]) -> Node {
    let mut best = [(0.0, 0); 2];
    for class in by_class(examples) {
        let entry = (class.iter().map(|example| example.weight).sum::<f32>(), class[0].class);
        if entry.0 > best[0].0 {
            best = [entry, best[0]];
        } else if entry.0 > best[1].0 {
            best[1] = entry;
        }
    }
    let first_share = (255.0 * best[0].0 / (best[0].0 + best[1].0)).round() as u8;
    Node { feature: 0, threshold: 255, to_left: 0, classes: best.map(|(_, class)| class), first_share }
}

fn random_split(rows: &Rows, examples: &[Example], random: &mut Random) -> Option<(usize, u8)> {
    // A cut between two rows' values is sure to part them, and needs no pass to find a feature's range.
    let (mut features, mut thresholds, mut found) = ([0; CANDIDATES], [255; CANDIDATES], 0);
    let pick = |bits: u64, limit: usize| (((bits & 0xffff) * limit as u64) >> 16) as usize;
    for _ in 0..CANDIDATES * 8 {
        let bits: u64 = random.random();
        let feature = pick(bits, rows.width);
        let value = |shift: u32| rows.get(examples[pick(bits >> shift, examples.len())].row)[feature];
        let (a, b) = (value(16), value(32));
        (features[found], thresholds[found]) = (feature, a.min(b) + pick(bits >> 48, usize::from(a.abs_diff(b))) as u8);
        found += usize::from(a != b);
        if found == CANDIDATES {
            break;
        }
    }

    let stride = examples.len().div_ceil(JUDGES);
    let mut judges = examples.iter().skip(random.random_range(0..stride)).step_by(stride).peekable();
    let (mut total, mut above_total) = (0.0, [0.0; CANDIDATES]);
    let (mut below_squares, mut above_squares) = ([0.0; CANDIDATES], [0.0; CANDIDATES]);
    while let Some(class) = judges.peek().map(|example| example.class) {
        let (mut weight, mut above) = (0.0, [0.0_f32; CANDIDATES]);
        while let Some(example) = judges.next_if(|example| example.class == class) {
            let row = rows.get(example.row);
            let mut values = [0; CANDIDATES];
            values.iter_mut().zip(&features).for_each(|(value, feature)| *value = row[*feature]);
            weight += example.weight;
            for lane in 0..CANDIDATES {
                above[lane] += f32::from(u8::from(values[lane] > thresholds[lane])) * example.weight;
            }
        }
        total += weight;
        for lane in 0..CANDIDATES {
            above_total[lane] += above[lane];
            above_squares[lane] += above[lane] * above[lane];
            below_squares[lane] += (weight - above[lane]) * (weight - above[lane]);
        }
    }
    let purity: [f32; CANDIDATES] = std::array::from_fn(|lane| {
        above_squares[lane] / above_total[lane].max(1e-3) + below_squares[lane] / (total - above_total[lane]).max(1e-3)
    });
    (0..found).max_by(|a, b| purity[*a].total_cmp(&purity[*b])).map(|lane| (features[lane], thresholds[lane]))
}

fn best_split(rows: &Rows, examples: &[Example], random: &mut Random) -> Option<(usize, u8)> {
    let x_log_x = |x: f32| if x > 1e-3 { x * libm::logf(x) } else { 0.0 };
    let class_totals: Vec<f32> =
        by_class(examples).map(|class| class.iter().map(|example| example.weight).sum()).collect();
    let (classes, total) = (class_totals.len(), class_totals.iter().sum::<f32>());
    let mut histogram = vec![0.0; 256 * classes];
    let mut best: Option<(f32, usize, u8)> = None;
    for _ in 0..rows.width.isqrt() {
        let feature = random.random_range(0..rows.width);
        let mut occurs = [false; 256];
        for (class, examples) in by_class(examples).enumerate() {
            for example in examples {
                let value = usize::from(rows.get(example.row)[feature]);
                histogram[value * classes + class] += example.weight;
                occurs[value] = true;
            }
        }
        let (mut below, mut below_total, mut previous): (Weights, f32, Option<usize>) = ([0.0; _], 0.0, None);
        let mut terms: Weights = std::array::from_fn(|class| class_totals.get(class).map_or(0.0, |all| x_log_x(*all)));
        for value in (0..256).filter(|value| occurs[*value]) {
            if let Some(previous) = previous.replace(value) {
                let entropy =
                    x_log_x(below_total) + x_log_x(total - below_total) - terms[..classes].iter().sum::<f32>();
                if best.is_none_or(|(least, ..)| entropy < least) {
                    best = Some((entropy, feature, ((previous + value - 1) / 2) as u8));
                }
            }
            for (class, weight) in histogram[value * classes..][..classes].iter_mut().map(std::mem::take).enumerate() {
                if weight > 0.0 {
                    below[class] += weight;
                    below_total += weight;
                    terms[class] = x_log_x(below[class]) + x_log_x(class_totals[class] - below[class]);
                }
            }
        }
    }
    best.map(|(_, feature, threshold)| (feature, threshold))
}
