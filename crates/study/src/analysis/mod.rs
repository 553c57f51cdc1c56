//! From a user's files to predictions.

mod fill_in;

pub use fill_in::fill_in_with_guess;
