//! Seeded randomness that gives the same draws on every platform.

use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;

pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// An independent generator for each `stream` of one seed, so that work can be done in any order.
pub fn seeded(seed: u64, stream: u64) -> Random {
    Random::seed_from_u64(Random::seed_from_u64(seed).random::<u64>() ^ stream)
}

pub(crate) fn normal(random: &mut Random, mean: f64, deviation: f64) -> f64 {
    mean + deviation * random.sample::<f64, _>(StandardNormal)
}

/// A log-normal draw: how the lengths of everyday things are spread.
pub(crate) fn around(random: &mut Random, median: f64, spread: f64) -> f64 {
    median * libm::exp(normal(random, 0.0, spread))
}
