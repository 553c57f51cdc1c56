//! Bounds that keep a damaged or hostile file from using up the memory.
//!
//! Each was set by hand, far above what a real home needs. `docs/formats.md` lists them, and some messages spell
//! them out, so change those too.

pub(super) const MAX_EVENTS: usize = 20_000_000;
/// Distinct labels, and also the entries of name tables.
pub(super) const MAX_LABELS: usize = 10_000;
/// A line, or one vector of a JSON stream.
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
/// The name of a sensor or a label.
pub(super) const MAX_NAME_BYTES: usize = 1_000;
/// How many times its own size an archive may expand to.
pub(super) const MAX_EXPANSION: u64 = 500;
/// What any archive may expand to, however small it is.
pub(super) const FREE_EXPANSION_BYTES: u64 = 1 << 24;
/// From the first event to the last.
pub(super) const MAX_SPAN_YEARS: i64 = 100;
/// Skipped and repaired lines that the report lists. Beyond it, lines are only counted.
pub(super) const MAX_LISTED_LINES: usize = 100_000;
