//! Scores a command parser on Domux, a benchmark of English smart-home commands.
//!
//! Each command has a *gold* (right) output: a line of seven fields for each thing to do. A line is an *intent*, and
//! a field is a *slot*. `read` reads the benchmark's files, `score` compares one output with its gold, and `summary`
//! adds the rows up into the benchmark's metrics. `figures` gives those as people are shown them.

mod figures;
mod read;
mod score;
mod summary;

pub use figures::{Figure, Figures, Undefined};
pub use read::{CaseError, read_cases, read_results};
pub use score::{Case, ScoredRow, paired_lines};
pub use summary::{PUBLISHED_CAVEAT, Summary, Totals, WARM_UP_ROWS, published_accuracy};
