//! The bounded store of labelled rows that a recogniser keeps, so that it can learn more without forgetting.

use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{
    row_layout::{changed_last, sensor_block},
    rows::{Example, Rows, Thinner},
};
use crate::random::Random;

/// Bounds on the memory, which is part of the model file. Set by hand; higher makes the file larger.
const MAX_BYTES: usize = 3_000_000;
const MAX_ROWS_PER_CLASS: usize = 600;
/// Neighbouring events say much the same, so a full memory takes in few of them. Set by hand; higher forgets sooner.
const CHANCE_TO_REMEMBER: f32 = 0.12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Memory {
    /// By class. A row from before a sensor was added is short, and reads as if that sensor had never fired.
    rows: Vec<Vec<Vec<u8>>>,
    /// Rows taken in since trees were last grown.
    pub fresh_rows: u32,
    /// A sensor or an activity came or went, so no tree is right any more.
    pub is_outdated: bool,
    /// Labels learned since training. It seeds each lesson's draws.
    pub lessons: u64,
    /// Trees grown since training. It gives each new tree a seed of its own.
    pub trees_regrown: u32,
}

/// The most rows that each class may have.
fn capacity(width: usize, classes: usize) -> usize {
    (MAX_BYTES / width / classes).clamp(1, MAX_ROWS_PER_CLASS)
}

impl Memory {
    /// Keeps a sample of each class's training rows.
    pub fn of(rows: &Rows, examples: &[Example], classes: usize, random: &mut Random) -> Self {
        let capacity = capacity(rows.width, classes);
        let mut memory = Self::default();
        for class in 0..classes {
            let own: Vec<_> = examples.iter().copied().filter(|example| usize::from(example.class) == class).collect();
            let kept = Thinner::new(&own, capacity).draw(random);
            memory.rows.push(kept.iter().take(capacity).map(|example| rows.get(example.row).to_vec()).collect());
        }
        memory
    }

    /// Whether it fits these rows and classes, as it may not in a damaged file.
    pub fn is_sound(&self, width: usize, classes: usize) -> bool {
        self.rows.len() == classes && self.rows.iter().flatten().all(|row| row.len() <= width)
    }

    pub fn row_count(&self) -> u32 {
        self.rows.iter().map(Vec::len).sum::<usize>() as u32
    }

    pub fn add_class(&mut self) {
        self.rows.push(Vec::new());
    }

    pub fn random_row(&self, class: usize, random: &mut Random) -> Option<&[u8]> {
        self.rows[class].choose(random).map(Vec::as_slice)
    }

    /// Keeps a full-width row if its class has room, and otherwise now and then, in place of a random one.
    pub fn offer(&mut self, row: &[u8], class: usize, random: &mut Random) {
        let capacity = capacity(row.len(), self.rows.len());
        let rows = &mut self.rows[class];
        if rows.len() < capacity || random.random::<f32>() < CHANCE_TO_REMEMBER {
            // More than one goes if new sensors or classes have lowered the capacity.
            while rows.len() >= capacity {
                rows.swap_remove(random.random_range(0..rows.len()));
            }
            rows.push(row.to_vec());
            self.fresh_rows += 1;
        }
    }

    /// Drops the rows of this sensor's own events, and blanks it in the rest.
    pub fn forget_sensor(&mut self, slot: usize) {
        for rows in &mut self.rows {
            rows.retain(|row| !changed_last(row, slot));
            for row in rows {
                if let Some(block) = row.get_mut(sensor_block(slot)) {
                    block.fill(0);
                }
            }
        }
        self.is_outdated = true;
    }

    /// All that it holds, ready to learn from, with short rows padded to `width`.
    pub fn to_examples(&self, width: usize) -> (Rows, Vec<Example>) {
        let mut rows = Rows::new(width);
        let mut examples = Vec::new();
        for (class, of_class) in self.rows.iter().enumerate() {
            for remembered in of_class {
                let (row, bytes) = rows.push();
                bytes[..remembered.len()].copy_from_slice(remembered);
                examples.push(Example { row, class: class as u8, weight: 1.0 });
            }
        }
        (rows, examples)
    }
}
