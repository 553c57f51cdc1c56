//! Seeded randomness that gives the same draws on every platform.

use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;

/// The one generator that Hearth uses. It is named, since `rand`'s own choice varies by platform and release.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// An independent generator for each `stream` of one seed, so that work can be done in any order.
pub fn seeded(seed: u64, stream: u64) -> Random {
    Random::seed_from_u64(Random::seed_from_u64(seed).random::<u64>() ^ stream)
}

/// A draw from the normal distribution.
pub(crate) fn normal(random: &mut Random, mean: f64, deviation: f64) -> f64 {
    mean + deviation * random.sample::<f64, _>(StandardNormal)
}

/// A log-normal draw: how the lengths of everyday things are spread. `spread` is the deviation of the logarithm.
pub(crate) fn around(random: &mut Random, median: f64, spread: f64) -> f64 {
    median * libm::exp(normal(random, 0.0, spread))
}
