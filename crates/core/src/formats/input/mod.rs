//! From bytes to cells, for every format alike.
//!
//! `archive` opens an input and takes off any compression, `lines` decodes and numbers its lines, and `cells` splits
//! one line.

mod archive;
mod cells;
mod lines;

pub(super) use archive::{BUFFER_BYTES, Member, each_member, natural_order};
pub use archive::{Input, Source};
pub(super) use cells::Cells;
pub(super) use lines::{Line, Lines, decode};
