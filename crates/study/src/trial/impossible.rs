//! The error of a trial that cannot be set up.

/// Why a novelty cannot be put into a home honestly.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(pub String);
