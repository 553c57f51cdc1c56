//! From bytes to cells, for every format alike.
//!
//! `archive` opens an input and takes off any compression, `lines` decodes and numbers its lines, and `cells` splits
//! one line. `names` reads the names of files, and puts them in order.

mod archive;
mod cells;
mod lines;
mod names;

pub(super) use archive::{BUFFER_BYTES, Member, each_member};
pub use archive::{Input, Source};
pub(super) use cells::Cells;
pub(super) use lines::{Line, Lines, decode};
pub(super) use names::{base_name, folder_name, is_readme, reading_order, stem};
